import json
import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent


def screen(name, x, width, height, scaling):
    dpi = {"logicalDpi": round(96 * scaling), "logicalBaseDpi": 96, "dpr": 1}
    return {"name": name, "x": x, "y": 0, "width": width, "height": height, **dpi}


def test_the_players_window_on_two_screens_with_different_scaling(tmp_path):
    """Qt reads its screens once, so these tests need a process of their own."""
    screens = [screen("Laptop", 0, 2880, 1800, scaling=2), screen("TV", 2880, 3840, 2160, scaling=1.5)]
    (tmp_path / "screens.json").write_text(json.dumps({"screens": screens, "windowFrameMargins": False}))
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", str(HERE / "on_two_screens.py")]
    # The path is relative because a colon, as after a drive letter, would end Qt's option.
    environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen:configfile=screens.json"}
    result = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr
