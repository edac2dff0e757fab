"""Checks an installed or frozen `vtt` from outside the checkout: `python3 packaging/smoke.py PATH/TO/vtt`."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from run import ROOT

_WINDOW_SECONDS = 120
_SKETCH = '''
name = "Smoke test"
rules = "{rules}"
fog = "sight"
grid = """
A..~~.........
.#.~~.bb......
B.=...bb......
{floor}"""
walls = [{{ from = [5, 0], to = [5, 1] }}, {{ from = [5, 1], to = [5, 2], kind = "door" }}]
'''
_SCRIPT = """
route A 13,11
reachable A
check A b
area blast 10 at 7,2
aim A blast 5
sees A b
roll 2d6
start
turn
"""


def expect(holds: object, failure: str) -> None:
    if not holds:
        sys.exit(f"Smoke test failed: {failure}")


def smoke(vtt: Path, bundled: Path, windowed: Path | None = None) -> None:
    """`bundled` is the installed folder that holds `assets` and `maps`. `windowed` is `vtt` without a console."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        environment = {key: value for key, value in os.environ.items() if not key.startswith("PYTHON")}
        environment["VTT_HOME"] = str(folder / "home")
        if sys.platform == "linux":  # the others always have a display, so their own plugin gets tried
            environment.setdefault("QT_QPA_PLATFORM", "offscreen")

        def run(*arguments: str, script: str = "") -> str:
            done = subprocess.run(
                [vtt, *arguments], cwd=folder, env=environment, input=script.encode(), capture_output=True
            )
            said = (done.stdout + done.stderr).decode(errors="replace")
            expect(done.returncode == 0, f"vtt {' '.join(arguments)}\n{said}")
            return done.stdout.decode()

        for rules in sorted(path.stem for path in (ROOT / "assets" / "rulesets").glob("*.toml")):
            (folder / "map.toml").write_text(_SKETCH.format(rules=rules, floor=("." * 14 + "\n") * 9))
            run("run", "map.toml", "--json", "--seed", "1", "--out", "game.vttmap", script=_SCRIPT)
        run("info", str(ROOT / "tests" / "saves" / "version-1.vttmap"))  # needs the first release's rulesets
        maps = sorted(path.name for path in (ROOT / "maps").glob("*.toml"))
        expect(maps, "the checkout has no maps")
        for each in maps:
            expect(json.loads(run("info", str(bundled / "maps" / each), "--json"))["tokens"], f"{each} has no tokens")
        run("render", str(bundled / "maps" / maps[0]), "map.png", "--square", "40")
        expect((folder / "map.png").stat().st_size > 20_000, "the rendered map is blank")
        expect(json.loads(run("info", "map.png", "--json"))["picture"], "the rendered map doesn't open as a picture")
        expect(json.loads(run("run", "map.png", "--json", script="trace"))["walls"], "no walls were traced in it")
        compendium = json.loads(run("info", "--bundled", "dnd5e", "--json"))
        expect(compendium["creatures"] and compendium["spells"], "the bestiary is empty")
        rehearsed = json.loads(run("simulate", str(bundled / "maps" / maps[0]), "--runs", "8", "--json"))
        expect(rehearsed["party_wins"] + rehearsed["foes_win"], "no rehearsed fight was decided")
        run("render", "game.vttmap", "map.pdf", "--view", "players")
        expect((folder / "map.pdf").read_bytes().startswith(b"%PDF"), "no PDF was written")
        run("convert", "game.vttmap", "map.dd2vtt")
        expect(json.loads(run("info", "map.dd2vtt", "--json"))["doors"] == 1, "Universal VTT lost the door")
        _open_window(windowed or vtt, folder, environment)
    print(f"Smoke test passed: {vtt}")


def _open_window(vtt: Path, folder: Path, environment: dict[str, str]) -> None:
    """The window has opened the game once the game's name shows up in the recovery store."""
    home, deadline = folder / "home", time.monotonic() + _WINDOW_SECONDS
    with subprocess.Popen([vtt, "game.vttmap"], cwd=folder, env=environment) as window:
        try:
            while not _is_recorded(home):
                expect(window.poll() is None and time.monotonic() < deadline, "the window did not open the game")
                time.sleep(0.2)
            time.sleep(2)  # for its first paints
            expect(window.poll() is None, "the window closed by itself")
        finally:
            window.kill()
    log = home / "errors.log"
    expect(not log.exists(), log.read_text("utf-8") if log.exists() else "")


def _is_recorded(home: Path) -> bool:
    try:
        return any(b"Smoke test" in journal.read_bytes() for journal in home.glob("recovery/*/journal"))
    except OSError:  # the journal of the blank game is removed as this one opens
        return False


if __name__ == "__main__":
    smoke(Path(sys.argv[1]).absolute(), Path(sys.argv[2]).absolute() if sys.argv[2:] else ROOT)
