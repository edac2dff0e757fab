"""A camera's turn in a PNG or a WebP. Qt applies only a JPEG's."""

from PySide6.QtGui import QImage, QImageIOHandler, QTransform

from vtt.pictures.decoding import decode, encode, transformation
from vtt.pictures.formats import exif_chunk, picture_format

_QUALITY = 92
_MOST_EXIF = 65_000  # what a JPEG's segment holds; the turn is among the first tags
_Turn = QImageIOHandler.Transformation


def upright(data: bytes) -> bytes:
    """The same bytes, unless they need turning.

    This is for a picture on its way in. One in a saved game has had its grid and walls laid on it as it is.
    """
    if not (exif := exif_chunk(data)) or (turn := _turn(exif)) == _Turn.TransformationNone:
        return data
    across, down = (-1 if turn & flag else 1 for flag in (_Turn.TransformationMirror, _Turn.TransformationFlip))
    quarter = QTransform().rotate(90 if turn & _Turn.TransformationRotate90 else 0)
    image = decode(data).transformed(QTransform.fromScale(across, down) * quarter)
    return encode(image) if picture_format(data) == "PNG" else encode(image, "webp", _QUALITY)


def _turn(exif: bytes) -> _Turn:
    """Qt reads the tags once they are in a JPEG."""
    dot = QImage(1, 1, QImage.Format.Format_RGB32)
    dot.fill(0)
    jpeg, segment = encode(dot, "jpeg"), b"Exif\0\0" + exif.removeprefix(b"Exif\0\0")[:_MOST_EXIF]
    return transformation(jpeg[:2] + b"\xff\xe1" + (len(segment) + 2).to_bytes(2) + segment + jpeg[2:])
