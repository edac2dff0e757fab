"""The main job, from a downloaded map to a friend's machine."""

import base64
import json

import pytest
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFileDialog

from tests.ui.driver import RIGHT, Driver
from vtt.ui.app import start
from vtt.ui.gm.table.presenter import Presenter


@pytest.fixture
def download(tmp_path):
    """Two rooms on a 16 by 10 picture, parted by a wall with a door at row 4."""
    image, png = QImage(16 * 32, 10 * 32, QImage.Format.Format_RGB32), QBuffer()
    image.fill(0x8A7F6A)
    image.save(png, "PNG")

    def points(*pairs):
        return [{"x": x, "y": y} for x, y in pairs]

    path = tmp_path / "crypt.dd2vtt"
    document = {
        "format": 0.3,
        "resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 16, "y": 10}, "pixels_per_grid": 32},
        "line_of_sight": [points((8, 0), (8, 4)), points((8, 5), (8, 10))],
        "portals": [{"bounds": points((8, 4), (8, 5)), "closed": True}],
        "lights": [],
        "image": base64.b64encode(png.data().data()).decode(),
    }
    path.write_text(json.dumps(document))
    return path


def test_a_fight_on_a_downloaded_map_on_two_screens_reaches_a_friend(gm, qtbot, download, tmp_path, monkeypatch):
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
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(saved), ""))
    gm.key("Ctrl+S")
    gm.wait()
    download.unlink()
    monkeypatch.setenv("VTT_HOME", str(tmp_path / "friend"))
    friend = Driver(start(saved), qtbot)
    friend.wait()
    assert friend.game == gm.game
    friend.close()
