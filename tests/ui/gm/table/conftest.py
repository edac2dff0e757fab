import pytest

from vtt.ui.gm.table.presenter import Presenter


@pytest.fixture
def presenter(gm):
    return gm.desk.findChild(Presenter)
