import pytest

from tests.ui.driver import Driver
from vtt.ui.app import start


@pytest.fixture
def gm(qtbot):
    """The whole GM window at 1366x768, on its start page, with a driver that counts gestures."""
    driver = Driver(start(), qtbot)
    yield driver
    driver.close()
