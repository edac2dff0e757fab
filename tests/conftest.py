import gc
import os
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from vtt.memo import forget_all

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # each core has its own worker
os.environ["WAKEPY_FAKE_SUCCESS"] = "yes"  # no test talks to the real desktop
if sys.platform == "win32":  # offscreen, Qt has to be told where its fonts are
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))

settings.register_profile(
    "quick", max_examples=30, deadline=None, derandomize=True, database=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile("long", settings.get_profile("quick"), max_examples=1000, derandomize=False)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


def pytest_collection_finish():
    """As in the app, the collector passes over what was loaded to stay."""
    gc.freeze()
    gc.set_threshold(20_000, 10, 50)


@pytest.fixture(scope="module", autouse=True)
def _earlier_tests_freed():
    """Closed windows and their pictures are cycles, which only a full collection frees, and that comes too rarely."""
    forget_all()
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Settings, the creature library and recovery files go to a fresh folder, never to the user's own."""
    folder = Path(tempfile.mkdtemp(dir=tmp_path_factory.getbasetemp()))  # `mktemp` would list the thousands before it
    monkeypatch.setenv("VTT_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def samples():
    """Other people's real files, which are not part of the project."""
    folder = os.environ.get("VTT_SAMPLES")
    if not folder or not Path(folder).is_dir():
        pytest.skip("VTT_SAMPLES does not name a folder of sample files")
    return Path(folder)
