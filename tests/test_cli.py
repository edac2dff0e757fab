import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import pytest
from PySide6.QtGui import QImage

from tests.fuzz.documents import png
from vtt import __version__
from vtt.api import Encounter, VttError
from vtt.cli import main
from vtt.storage import vttmap
from vtt.storage.versions import Versions
from vtt.ui import system_libraries
from vtt.ui.sharing import share

SKETCH = '''
fog = "sight"
grid = """
A...b.
....#c
"""
walls = [{ from = [5, 0], to = [5, 1] }, { from = [2, 1], to = [2, 2], kind = "door" }]
[tokens.A]
name = "Zoë 竜"
'''


@pytest.fixture
def vtt(qapp, tmp_path, monkeypatch, capsys):
    """Runs a command in a folder that holds `map.toml`, and gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    (tmp_path / "map.toml").write_text(SKETCH, "utf-8")

    def run(line, typed=b""):
        with tempfile.TemporaryFile() as script:
            script.write(typed)
            script.seek(0)
            monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=script))
            return main(line.split()), *capsys.readouterr()

    return run


def child(*arguments, typed=b"", **environment):
    kept = {key: value for key, value in os.environ.items() if not key.startswith(("DISPLAY", "WAYLAND", "QT_QPA"))}
    kept["PYTHONPATH"] = str(Path(__file__).parents[1])
    return subprocess.run([sys.executable, *arguments], input=typed, capture_output=True, env=kept | environment)


def test_info_gives_the_public_keys(vtt):
    status, out, _ = vtt("info map.toml --json")
    wanted = {"columns": 6, "rows": 2, "walls": 1, "doors": 1, "lights": 0, "tokens": 3, "warnings": []}
    assert status == 0 and json.loads(out).items() >= (wanted | {"pixels_per_square": None}).items()
    assert "columns: 6\n" in vtt("info map.toml")[1]


@pytest.mark.parametrize("suffix", ["vttmap", "dd2vtt"])
def test_a_converted_map_keeps_its_size_and_door_and_is_told_by_content(vtt, tmp_path, suffix):
    assert vtt(f"convert map.toml out.{suffix}")[0] == 0
    (tmp_path / f"out.{suffix}").rename(tmp_path / "misnamed.png")
    assert json.loads(vtt("info misnamed.png --json")[1]).items() >= {"columns": 6, "rows": 2, "doors": 1}.items()


def test_render_draws_the_whole_map_for_either_audience(vtt):
    for view in ("gm", "players"):
        assert vtt(f"render map.toml {view}.png --view {view} --square 20")[0] == 0
    assert QImage("gm.png").size().toTuple() == (120, 40)
    assert QImage("gm.png") != QImage("players.png")


@pytest.mark.parametrize("command", ["info {}", "convert {} out.vttmap", "render {} out.png", "run {}"])
@pytest.mark.parametrize("content", [None, b"", b"\0\1\2", b"PK\3\4 cut", b'{"a": ', b'grid = "A?"'])
def test_an_unreadable_file_gives_one_plain_message_and_status_2(vtt, tmp_path, command, content):
    if content is not None:
        (tmp_path / "bad").write_bytes(content)
    status, out, errors = vtt(command.format("bad"))
    assert (status, out, errors.count("\n")) == (2, "", 1) and "bad" in errors
    assert not list(tmp_path.glob("out.*"))


@pytest.mark.parametrize(
    "line",
    ["convert map.toml a.txt", "convert map.toml no/a.vttmap", "render map.toml a.gif", "render map.toml no/a.pdf",
     "render map.toml no/a.png", "run map.toml no-script", "run map.toml --out a.txt", "inof"],
)  # fmt: skip
def test_a_name_that_cannot_be_used_gives_status_2(vtt, line):
    status, _, errors = vtt(line)
    assert (status, errors.count("\n")) == (2, 1)


def test_a_refused_line_changes_nothing_and_the_script_goes_on(vtt, tmp_path):
    script = b"# a comment\n\n  damage b 3\ndamage nobody 3\nshow b\n"
    status, out, _ = vtt("run map.toml --json --out end.vttmap", script)
    _, refused, shown = map(json.loads, out.splitlines())
    assert status == 1 and list(refused) == ["error"]
    assert shown["hp"] == vttmap.load(tmp_path / "end.vttmap").game.who("b").hp == 7
    assert vtt("run map.toml", script)[2].startswith("line 4: ")


@pytest.mark.parametrize(
    ("encoding", "end"),
    [("utf-8", "\r"), ("utf-8-sig", "\n"), ("utf-16", "\r\n"), ("utf-16-le", "\n"), ("cp1252", "\r\n")],
)
def test_a_script_is_read_however_it_was_saved(vtt, tmp_path, encoding, end):
    (tmp_path / "script").write_bytes(f"# é{end}show Zoë{end}show b".encode(encoding))
    status, out, _ = vtt("run map.toml --json script")
    assert (status, [json.loads(line)["at"] for line in out.splitlines()]) == (0, [[0, 0], [4, 0]])


def test_a_seed_repeats_the_dice_and_without_one_they_differ(vtt):
    def rolls(option):
        return vtt(f"run map.toml {option}", b"roll 30d20")[1]

    assert rolls("--seed 1") == rolls("--seed 1") != rolls("--seed 2")
    assert rolls("") != rolls("")


def test_the_version_is_printed(vtt, capsys):
    with pytest.raises(SystemExit):
        vtt("--version")
    assert __version__ in capsys.readouterr().out


def test_a_script_on_a_sketch_loads_no_qt_and_answers_in_utf_8_under_any_locale(vtt):
    narrow = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": "ascii"}
    done = child("-X", "importtime", "-m", "vtt", "run", "map.toml", typed="damage Zoë 1".encode(), **narrow)
    assert done.returncode == 0 and "Zoë 竜" in done.stdout.decode()
    assert not [heavy for heavy in (b"PySide6", b"scipy") if heavy in done.stderr]


def test_a_damaged_picture_gives_only_our_own_message(vtt, tmp_path):
    (tmp_path / "bad.png").write_bytes(png()[:60])
    done = child("-m", "vtt", "info", "bad.png")
    assert (done.returncode, done.stderr.count(b"\n"), done.stderr[:5]) == (2, 1, b"vtt: ")


def test_rendering_needs_no_display_and_has_the_systems_fonts(vtt, tmp_path):
    render = "import vtt.cli; vtt.cli.main(['render', 'map.toml', 'map.pdf'])"
    done = child("-c", render + "; from PySide6.QtGui import QFontDatabase; print(len(QFontDatabase.families()))")
    assert (done.returncode, done.stderr) == (0, b"") and int(done.stdout)
    assert (tmp_path / "map.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack them")
def test_a_missing_display_or_library_is_explained(vtt, monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.delenv("DISPLAY", raising=False)
    assert "no display" in vtt("map.toml")[2]

    def load(name):
        if name in ("libxcb-cursor.so.0", "libEGL.so.1"):
            raise OSError(name)

    monkeypatch.setenv("DISPLAY", "none")
    monkeypatch.setattr(system_libraries.ctypes, "CDLL", load)
    assert vtt("map.toml")[2].endswith("sudo apt install libxcb-cursor0\n")

    def import_qt():
        raise ImportError("libEGL.so.1: cannot open shared object file: No such file or directory")

    monkeypatch.setattr("vtt.ui.sharing.start_qt", import_qt)
    assert vtt("render map.toml a.png")[::2] == (
        2,
        "vtt: Qt needs libEGL.so.1, which this system lacks. On Debian or Ubuntu: sudo apt install libegl1\n",
    )


def contents(folder):
    return {path: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@pytest.fixture
def inputs(vtt, tmp_path):
    """One of each thing that a command reads. A file is told by its content, so some have an output's name."""
    (tmp_path / "sub").mkdir()
    for name in ("art.png", "art.vttmap"):
        (tmp_path / name).write_bytes(png())
    scene = {"name": "Yard", "width": 400, "height": 400, "grid": 100, "walls": [], "img": "maps/art.png"}
    (tmp_path / "scene.json").write_text(json.dumps(scene))
    (tmp_path / "script.vttmap").write_text("damage b 1")
    (tmp_path / "rules.vttmap").write_text('extends = "skirmish"')
    (tmp_path / "housed.toml").write_text('rules = "rules.vttmap"\ngrid = "A."')
    for line in ("map.toml map.dd2vtt", "map.toml game.vttmap", "art.png painted.vttmap"):
        assert vtt(f"convert {line}")[0] == 0
    return contents(tmp_path)


@pytest.mark.parametrize(
    "line",
    ["render art.png art.png", "render art.png sub/../art.png", "render scene.json art.png",
     "render painted.vttmap art.png", "convert map.dd2vtt map.dd2vtt", "convert art.vttmap art.vttmap",
     "convert housed.toml rules.vttmap", "run map.dd2vtt --out map.dd2vtt", "run map.toml --out rules.vttmap",
     "run map.toml script.vttmap --out script.vttmap", "convert game.vttmap game.vttmap --view players",
     "convert painted.vttmap game.vttmap --view players", "render art.png gone/../art.png",
     "convert painted.vttmap gone/../game.vttmap --view players"],
)  # fmt: skip
def test_no_command_replaces_what_it_reads(vtt, tmp_path, inputs, line):
    status, _, errors = vtt(line, b"rules rules.vttmap")
    assert status == 2 and "another name" in errors
    assert contents(tmp_path) == inputs


@pytest.mark.skipif(sys.platform == "win32", reason="a link needs a privilege there")
@pytest.mark.parametrize("line", ["render map.toml link.png", "render link.png link.png"])
def test_an_input_is_known_through_a_link(vtt, tmp_path, line):
    (tmp_path / "link.png").symlink_to("map.toml")
    assert vtt(line)[0] == 2 and (tmp_path / "map.toml").read_text("utf-8") == SKETCH


def test_an_earlier_output_is_replaced(vtt, inputs):
    for square in (10, 20):
        assert vtt(f"render map.toml out.png --square {square}")[0] == 0
    assert QImage("out.png").width() == 120


@pytest.mark.parametrize(
    "line",
    [
        "run game.vttmap --out game.vttmap",
        "run map.toml --out sub/../game.vttmap",
        "convert art.png game.vttmap",
        "convert art.png gone/../game.vttmap",
    ],
)
def test_a_replaced_save_is_kept_under_earlier_versions(vtt, tmp_path, inputs, home, line):
    old = vttmap.load(tmp_path / "game.vttmap").game
    assert vtt(line, b"damage b 3")[0] == 0 and vttmap.load(tmp_path / "game.vttmap").game != old
    (kept,) = Versions(home).all()
    assert (Versions(home).load(kept).game, kept.about.file) == (old, tmp_path / "game.vttmap")


def test_a_save_that_cannot_be_kept_is_not_replaced(vtt, tmp_path, inputs, monkeypatch):
    monkeypatch.setenv("VTT_HOME", str(tmp_path / "art.png" / "home"))
    status, _, errors = vtt("convert art.png game.vttmap")
    assert status == 2 and "can't be kept under Earlier versions" in errors
    assert contents(tmp_path) == inputs


def test_python_saves_over_a_save_and_over_nothing_else_that_it_read(tmp_path, inputs, home, monkeypatch):
    housed, pictured, played = map(Encounter.open, ("housed.toml", "scene.json", "game.vttmap"))
    played.run("rules rules.vttmap")
    monkeypatch.chdir("sub")
    for fight, name in (
        (housed, "housed.toml"),
        (housed, "rules.vttmap"),
        (pictured, "art.png"),
        (played, "rules.vttmap"),
    ):
        with pytest.raises(VttError, match="another name"):
            fight.save(f"../{name}")
    assert contents(tmp_path) == inputs
    old = vttmap.load(tmp_path / "game.vttmap").game
    played.save("../game.vttmap")
    assert [Versions(home).load(kept).game for kept in Versions(home).all()] == [old]


def test_a_players_copy_is_the_windows_and_replaces_an_earlier_copy(vtt, tmp_path, inputs):
    assert vtt("convert painted.vttmap copy.vttmap --view players")[0] == 0
    assert vtt("convert game.vttmap copy.vttmap --view players")[0] == 0
    share(vttmap.load(tmp_path / "game.vttmap").game, tmp_path / "window.vttmap", "players")
    assert (tmp_path / "copy.vttmap").read_bytes() == (tmp_path / "window.vttmap").read_bytes()
    assert [creature.at for creature in vttmap.load(tmp_path / "copy.vttmap").game.scene.creatures] == [(0, 0), (4, 0)]


def test_a_players_copy_is_of_the_scene_that_they_are_shown(vtt, tmp_path):
    assert vtt("run map.toml --out game.vttmap", b"scene new Lair")[0] == 0
    assert vtt("convert game.vttmap copy.vttmap --view players")[0] == 0
    assert vttmap.load(tmp_path / "copy.vttmap").game.scene.columns == 6


def test_universal_vtt_is_not_passed_off_as_player_safe(vtt, tmp_path):
    assert vtt("convert map.toml out.dd2vtt --view players")[0] == 2 and not (tmp_path / "out.dd2vtt").exists()
