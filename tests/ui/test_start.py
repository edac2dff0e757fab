"""What the start leaves for later must be left, and must load when it is wanted."""

import ast
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import vtt
from tests.ui.first_uses import BUNDLED

PACKAGE = Path(vtt.__file__).parent


_HANDED_OVER = """
import sys
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication
from vtt.ui import app
def start(path, real=app.start):
    window = real(path)
    window.desk.opened.connect(lambda: (print(window.desk.game.scene.name), window.close()))
    QApplication.postEvent(QApplication.instance(), QFileOpenEvent(sys.argv[1]))
    return window
app.start = start
sys.exit(app.run())
"""


def python(folder, *arguments):
    command = [sys.executable, *arguments]
    env = os.environ | {"VTT_HOME": str(folder / "home"), "QT_QPA_PLATFORM": "offscreen"}
    done = subprocess.run(command, cwd=PACKAGE.parent, env=env, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("start")
    return json.loads(python(folder, "-m", "tests.ui.first_uses", folder, "perf_counter"))


def imported_inside_functions(folder):
    trees = [ast.parse(path.read_text("utf-8")) for path in folder.rglob("*.py")]
    functions = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    return {node.module for function in functions for node in ast.walk(function) if isinstance(node, ast.ImportFrom)}


def test_a_bundled_map_is_painted_without_the_parts_that_only_a_later_click_needs(run):
    later = {"vtt.console", "vtt.importers.uvtt", "vtt.importers.creatures", "vtt.pictures.grid_finding", "numpy.ma"}
    later |= {"chardet", "vtt.ui.player.window"}
    assert not later & set(run["at start"])


def test_everything_that_the_window_loads_late_opens_in_a_fresh_process(run):
    late = imported_inside_functions(PACKAGE / "ui" / "gm")
    assert len(late) > 10 and late <= set(run["at end"])
    assert run["faults"] == []


def test_a_file_that_the_system_hands_over_as_an_event_is_opened_and_the_app_ends_cleanly(tmp_path):
    assert python(tmp_path, "-c", _HANDED_OVER, BUNDLED).strip() == "The Salt Cellar"
