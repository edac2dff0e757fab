"""A players' copy holds the pixels that they can see, and nothing else of a picture's file."""

import base64
import json

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QFileDialog

from tests.sketches import sketch
from tests.ui.pixels import pixels
from vtt.model.features import Backdrop
from vtt.model.game import picture_key
from vtt.pictures.decoding import decode, encode
from vtt.projection.players.view import player_view
from vtt.storage.vttmap import load
from vtt.ui.board.image import render_image
from vtt.ui.sharing import share

pytestmark = pytest.mark.usefixtures("qapp")


def painted(size, *vaults, format="png"):
    """Grey, but for green boxes that must never be seen."""
    image = QImage(*size, QImage.Format.Format_RGB32)
    image.fill(QColor("#909090"))
    with QPainter(image) as painter:
        for vault in vaults:
            painter.fillRect(*vault, QColor("#00ff00"))
    image.setText("Description", "Xyzzy")
    return encode(image, format, 100 if format == "jpeg" else -1)


def green(image):
    shot = pixels(image)
    return int((shot[..., 1] - np.maximum(shot[..., 0], shot[..., 2]) > 12).sum())


def pictured(game, data, size, square=50, offset=(0.0, 0.0)):
    backdrop = Backdrop(picture_key(data), size, (square, square), offset)
    return game.with_scene(game.scene.but(backdrop=backdrop)).but(pictures={backdrop.picture: data})


def copy_of(game, folder):
    share(game, folder / "copy.vttmap", "players")
    assert b"Xyzzy" not in (folder / "copy.vttmap").read_bytes()
    return load(folder / "copy.vttmap").game


@pytest.mark.parametrize("format", ["png", "jpeg"])
def test_a_picture_is_cut_down_to_the_map(tmp_path, format):
    gap = 2 if format == "jpeg" else 0  # Qt 6.8 halves a JPEG's colour, which would paint green on the map itself
    data = painted((500, 160), (0, 0, 48 - gap, 160), (256 + gap, 0, 244, 160), format=format)
    copy = copy_of(pictured(sketch("A... ...."), data, (500, 160), 52, (48.0, 16.0)), tmp_path)
    backdrop = copy.scene.backdrop
    assert (backdrop.pixels, backdrop.offset, backdrop.square) == ((208, 104), (0, 0), (52, 52))
    image = decode(copy.pictures[backdrop.picture])
    assert (image.size().toTuple(), green(image)) == ((208, 104), 0)


def test_a_portrait_is_the_disc_that_its_token_shows(tmp_path):
    data, game = painted((300, 100), (0, 0, 98, 100), (100, 0, 8, 8)), sketch("A.b")
    game = game.with_creature(game.who("b").but(picture=picture_key(data))).but(pictures={picture_key(data): data})
    (kept,) = copy_of(game, tmp_path).pictures.values()
    assert (green(decode(kept)), decode(kept).pixelColor(128, 128).name()) == (0, "#909090")


@pytest.mark.parametrize("scale", [6, 13, 24, 70, 150])
@pytest.mark.parametrize("wall", [3, 3.33])
def test_nothing_shows_from_behind_a_painted_wall_two_pixels_thick(scale, wall):
    data = painted((300, 150), (round(wall * 50) + 1, 0, 300, 150))
    game = pictured(sketch("A..... ...... ......", fog="sight", walls=[((wall, 0), (wall, 3))]), data, (300, 150))
    board = player_view(game).board
    shot = render_image(replace(board, tokens=()), scale, grid=False)
    assert green(shot) == 0
    if scale >= 24:  # and the wall is there to see
        assert 50 < shot.pixelColor(round(wall * scale), scale).lightness() < 100


def test_a_players_export_for_other_tools_is_made_from_the_copy(tmp_path):
    game = sketch("A..... ......", fog="sight", walls=[((3, 0), (3, 2)), ((5, 0), (5, 2))])
    share(pictured(game, painted((300, 100), (151, 0, 149, 100)), (300, 100)), tmp_path / "map.dd2vtt", "players")
    exported = json.loads((tmp_path / "map.dd2vtt").read_text())
    assert green(decode(base64.b64decode(exported["image"]))) == 0
    assert {point["x"] for line in exported["line_of_sight"] for point in line} == {3}


@pytest.mark.parametrize("entry", ["Player-safe copy of this scene…", "Picture of the players' map…"])
def test_the_suggested_name_says_nothing_of_the_scene(gm, monkeypatch, entry):
    asked, game = [], sketch("A.")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *args: asked.append(args[2]) or ("", ""))
    gm.open(game.with_scene(game.scene.but(name="Xyzzy's vault"))).choose(entry)
    assert "Players' map." in asked[0]
    assert "Xyzzy" not in asked[0]
