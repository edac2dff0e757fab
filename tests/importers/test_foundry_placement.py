"""Where a Foundry scene's picture comes from, and how it lies."""

import json

import pytest
from PySide6.QtGui import QColor, QImage

from tests.importers.files import foundry, picture, said, written
from vtt.importers.opening import open_file
from vtt.pictures.decoding import decode, encode

RED, BLUE, GREEN, BLACK = "#ff0000", "#0000ff", "#668844", "#000000"


@pytest.fixture(autouse=True)
def flag(tmp_path):
    """Blue, with a red top-left quarter."""
    image = QImage(100, 100, QImage.Format.Format_RGB32)
    image.fill(QColor(BLUE))
    for x in range(50):
        for y in range(50):
            image.setPixelColor(x, y, QColor(RED))
    written(tmp_path, encode(image), "flag.png")


def colours(opened, *places):
    backdrop = opened.game.scene.backdrop
    image = decode(opened.game.pictures[backdrop.picture])
    (across, down), (left, top) = backdrop.square, backdrop.offset
    pixels = [(int(left + x * across), int(top + y * down)) for x, y in places]
    return [image.pixelColor(*pixel).name() if image.valid(*pixel) else BLACK for pixel in pixels]


def level(**textures):
    return foundry(height=1000, levels=[{"_id": "a", "background": {"src": "flag.png"}, "textures": textures}])


@pytest.mark.parametrize(
    ("scene", "expected"),
    [
        (level(offsetX=200), {(1, 1): BLACK, (6.5, 1): RED, (7.5, 1): BLUE}),
        (level(scaleX=0.5, scaleY=0.5), {(2, 2): BLACK, (3, 3): RED, (7, 7): BLUE, (8, 8): BLACK}),
        (level(anchorX=0, anchorY=0), {(4, 4): BLACK, (9, 9): RED}),
        (level(rotation=90), {(2, 2): BLUE, (8, 2): RED}),
        (level(scaleY=-1), {(2, 2): BLUE, (2, 8): RED}),
        (level(offsetX=50, scaleX=1.2, scaleY=1.2, rotation=90), {(5.2, 2): BLUE, (5.8, 2): RED, (5.8, 5.3): BLUE}),
        (level(fit="contain") | {"width": 2000}, {(4, 2): BLACK, (9, 2): RED, (11, 2): BLUE, (16, 2): BLACK}),
        (foundry(background={"src": "flag.png", "anchorX": 0, "rotation": 180}), {(2, 2): BLUE, (8, 6): RED}),
    ],
)
def test_the_picture_lies_as_its_texture_says(load, scene, expected):
    assert colours(load(scene), *expected) == list(expected.values())


def tile(source="flag.png", **rest):
    return {"x": 0, "y": 0, "width": 1000, "height": 800, "texture": {"src": source}} | rest


@pytest.mark.parametrize(
    "scene",
    [
        foundry(tiles=[tile()]),
        foundry(padding=0.25, tiles=[{"x": 300, "y": 200, "width": 1000, "height": 800, "img": "flag.png"}]),
        foundry(levels=[{"_id": "a"}], tiles=[tile(x=500, y=400)]),
    ],
    ids=["by its corner", "old and padded", "by its anchor"],
)
def test_a_map_that_is_one_tile_gets_that_picture_untouched(load, tmp_path, scene):
    opened = load(scene)
    assert colours(opened, (0.1, 0.1), (4.8, 3.8), (5.2, 3.8), (9.9, 7.9)) == [RED, RED, BLUE, BLUE]
    assert list(opened.game.pictures.values()) == [(tmp_path / "flag.png").read_bytes()]
    assert "Left out" not in said(opened)


def test_a_map_in_several_tiles_is_joined_without_its_roofs_secrets_and_furniture(load, tmp_path):
    written(tmp_path, picture(50, 80), "east.png")
    others = [tile(hidden=True), tile(overhead=True), tile(elevation=20), tile(x=700, width=100, height=100)]
    opened = load(foundry(tiles=[tile("east.png", x=500, width=500), tile(width=500), *others]))
    assert colours(opened, (1, 1), (4, 1), (7.2, 0.2)) == [RED, BLUE, GREEN]
    assert "Left out 4 tiles" in said(opened)


def test_a_stray_tile_is_not_taken_for_the_map(load):
    assert load(foundry(tiles=[tile(width=100, height=100)])).game.scene.backdrop is None


def test_a_pack_finds_its_picture_by_the_path_within_its_module(tmp_path):
    for folder, width in (("maps/day", 100), ("maps/night", 200), ("packs", 300)):
        (tmp_path / "inn" / folder).mkdir(parents=True)
        written(tmp_path / "inn" / folder, picture(width, 80), "Big Yard.png")
    scene = foundry(background={"src": "modules/old-name/Maps/night/big%20yard.png"})
    opened = open_file(written(tmp_path / "inn" / "packs", json.dumps(scene), "scenes.db"))
    assert opened.game.scene.backdrop.pixels == (200, 80)
