import pytest

from tests.importers.files import written
from vtt.importers.opening import open_file


@pytest.fixture
def load(tmp_path):
    """Write a document, text or bytes to a file, and open it."""
    return lambda content, name="map.json", **options: open_file(written(tmp_path, content, name), **options)
