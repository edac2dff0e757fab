import struct
import zlib

import pytest
from PySide6.QtGui import QColor, QImage

from vtt.importers.opening import open_bytes
from vtt.pictures.decoding import decode, encode, picture_size
from vtt.pictures.turning import upright


def tags(orientation):
    return b"MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 0x0112, 3, 1, orientation, 0, 0)


def tagged(format, exif):
    """60 by 20, and black but for a white top-left corner."""
    image = QImage(60, 20, QImage.Format.Format_RGB32)
    image.fill(0)
    for x in range(10):
        for y in range(10):
            image.setPixelColor(x, y, QColor("white"))
    data = encode(image, format, 90)
    if format == "png":
        chunk = b"eXIf" + exif
        return data[:33] + struct.pack(">I", len(exif)) + chunk + struct.pack(">I", zlib.crc32(chunk)) + data[33:]
    header = b"WEBPVP8X" + struct.pack("<II", 10, 8) + (59).to_bytes(3, "little") + (19).to_bytes(3, "little")
    body = header + data[data.index(b"VP8 ") :] + b"EXIF" + struct.pack("<I", len(exif)) + exif
    return b"RIFF" + struct.pack("<I", len(body)) + body


@pytest.mark.parametrize("format", ["png", "webp"])
@pytest.mark.parametrize(
    ("orientation", "size", "white"),
    [
        (2, (60, 20), (57, 2)),
        (3, (60, 20), (57, 17)),
        (4, (60, 20), (2, 17)),
        (5, (20, 60), (2, 2)),
        (6, (20, 60), (17, 2)),
        (7, (20, 60), (17, 57)),
        (8, (20, 60), (2, 57)),
    ],
)
def test_a_picture_comes_in_turned_as_its_camera_says(format, orientation, size, white):
    game = open_bytes(tagged(format, tags(orientation)), "photo").game
    image = decode(game.pictures[game.scene.backdrop.picture])
    assert game.scene.backdrop.pixels == (image.width(), image.height()) == size
    assert image.pixelColor(*white).lightness() > 200


@pytest.mark.parametrize("format", ["png", "webp"])
@pytest.mark.parametrize("exif", [tags(1), b"MM\0*\xff\xff\xff\xff"])
def test_a_picture_with_no_turn_or_damaged_tags_keeps_its_bytes(format, exif):
    assert upright(tagged(format, exif)) == tagged(format, exif)


def test_a_picture_already_in_a_game_stays_as_its_walls_were_laid():
    assert picture_size(tagged("png", tags(6))) == (60, 20)
