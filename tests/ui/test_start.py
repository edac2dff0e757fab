"""What the start leaves for later must be left, and must load when it is wanted."""

import ast
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import vtt

PACKAGE = Path(vtt.__file__).parent


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("start")
    command = [sys.executable, "-m", "tests.ui.first_uses", folder, "perf_counter"]
    env = os.environ | {"VTT_HOME": str(folder / "home"), "QT_QPA_PLATFORM": "offscreen"}
    done = subprocess.run(command, cwd=PACKAGE.parent, env=env, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def imported_inside_functions(folder):
    trees = [ast.parse(path.read_text("utf-8")) for path in folder.rglob("*.py")]
    functions = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    return {node.module for function in functions for node in ast.walk(function) if isinstance(node, ast.ImportFrom)}


def test_a_bundled_map_is_painted_without_the_parts_that_only_a_later_click_needs(run):
    later = {"vtt.console", "vtt.importers.uvtt", "vtt.importers.creatures", "vtt.pictures.grid_finding", "numpy.ma"}
    assert not later & set(run["at start"])


def test_everything_that_the_window_loads_late_opens_in_a_fresh_process(run):
    late = imported_inside_functions(PACKAGE / "ui" / "gm")
    assert len(late) > 10 and late <= set(run["at end"])
    assert run["faults"] == []
