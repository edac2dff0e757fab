"""The main job, from a downloaded map to a friend's machine."""

import pytest

from tests.importers.files import points, uvtt, written
from tests.ui.driver import RIGHT, Driver
from vtt.ui.app import start
from vtt.ui.gm.table.presenter import Presenter


@pytest.fixture
def download(tmp_path):
    """Two rooms on a 16 by 10 picture, parted by a wall with a door at row 4."""
    walls, door = ([(8, 0), (8, 4)], [(8, 5), (8, 10)]), {"bounds": points((8, 4), (8, 5)), "closed": True}
    return written(tmp_path, uvtt(*walls, size=(16, 10), pixels=(320, 200), portals=[door]), "crypt.dd2vtt")


def test_a_fight_on_a_downloaded_map_on_two_screens_reaches_a_friend(gm, qtbot, download, tmp_path, picks, monkeypatch):
    gm.drop(download)
    gm.push("Players' screen")
    gm.activate()
    tv = gm.desk.findChild(Presenter).displays.window

    for square, entry in (((4, 4), "party member"), ((6, 1), "party member"), ((5, 4), "foe"), ((12, 4), "foe")):
        gm.click(square, button=RIGHT)
        gm.choose(f"Add a {entry} here")
    first, second, near, far = (creature.name for creature in gm.game.scene.creatures)
    gm.key("H")
    assert len(tv.view.board.tokens) == 3

    gm.push(f"Roll of {first}")
    gm.type("29\n")
    gm.type("30\n")
    assert gm.line("turn")["ready"] == [second] and tv.view.turn.round == 1

    gm.drag(second, (6, 4))
    assert gm.line(f"show {second}")["pools"]["movement"] == 15
    gm.point(near)
    assert "flank" in gm.captions

    gm.click((8.0, 4.5))
    gm.key("Space")
    gm.point(far)
    assert "cover" in gm.captions and "no cover" not in gm.captions
    assert gm.line(f"check {first} {far}")["cover"] == "cover"

    gm.key("A", "[", "[")
    gm.click((12.0, 4.0))
    gm.type("6\n")
    assert gm.who(far).hp < 10 and gm.who(near).hp == 10

    saved = tmp_path / "crypt.vttmap"
    picks.append(saved)
    gm.key("Ctrl+S")
    gm.wait()
    download.unlink()
    monkeypatch.setenv("VTT_HOME", str(tmp_path / "friend"))
    friend = Driver(start(saved), qtbot)
    friend.wait()
    assert friend.game == gm.game
    friend.close()
