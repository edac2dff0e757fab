import struct
import zlib

import pytest
from PySide6.QtGui import QImage

from tests.importers.files import picture
from vtt.errors import FileProblem
from vtt.pictures.decoding import decode, encode, picture_size


def test_a_cameras_turn_is_applied_to_the_size_and_the_pixels():
    exif = b"Exif\0\0MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 0x112, 3, 1, 6, 0, 0)
    jpeg = picture(60, 20, "jpeg")
    turned = jpeg[:2] + b"\xff\xe1" + struct.pack(">H", len(exif) + 2) + exif + jpeg[2:]
    assert picture_size(turned) == decode(turned).size().toTuple() == (20, 60)
    assert decode(turned, 30).size().toTuple() == (10, 30)


@pytest.mark.parametrize("format", ["png", "webp"])
def test_transparency_survives(format):
    image = QImage(8, 8, QImage.Format.Format_ARGB32)
    image.fill(0)
    assert decode(encode(image, format)).pixelColor(3, 3).alpha() == 0


def test_the_longest_side_allowed_decodes():
    assert decode(picture(16384, 4)).width() == 16384


def test_a_header_that_claims_too_many_pixels_is_refused_unread():
    png = picture(4, 4)
    header = b"IHDR" + struct.pack(">II", 60_000, 60_000) + png[24:29]
    with pytest.raises(FileProblem, match=r"60000 × 60000 pixels; the limit is 16384"):
        decode(png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:])


@pytest.mark.parametrize(
    "data", [b"", b"GIF89a", picture(64, 64)[:60], picture(64, 64, "webp")[:30], b"\xff\xd8\xff\0"]
)
@pytest.mark.qt_log_ignore("JPEG", extend=True)
def test_anything_else_is_our_own_error(data):
    with pytest.raises(FileProblem):
        decode(data)
