"""Encoded pictures to pixels and back. Safe in any thread, and with no application object."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QBuffer, QByteArray, QIODevice, QSize, Qt
from PySide6.QtGui import QImage, QImageIOHandler, QImageReader, QImageWriter

from vtt import limits
from vtt.errors import FileProblem
from vtt.pictures.formats import picture_format

_PIECE = 1 << 20

# In megabytes. Qt's own limit stops at 8192 pixels a side; a 16-bit PNG takes eight bytes a pixel.
QImageReader.setAllocationLimit(limits.PICTURE_SIDE**2 * 8 // 2**20 + 1)


def picture_size(data: bytes) -> tuple[int, int]:
    """Width and height as shown, with a camera's EXIF turn applied. Reads only the header."""
    with _reader(data) as reader:
        size = reader.size()
        if reader.transformation() & QImageIOHandler.Transformation.TransformationRotate90:
            size.transpose()
        return size.width(), size.height()


def transformation(data: bytes) -> QImageIOHandler.Transformation:
    with _reader(data) as reader:
        return reader.transformation()


def decode(data: bytes, longest: int | None = None) -> QImage:
    """The picture the right way up, with its alpha; shrunk to `longest` pixels a side if it is larger."""
    with _reader(data) as reader:
        size = reader.size()
        if longest and max(size.width(), size.height()) > longest:
            fitted = size.scaled(longest, longest, Qt.AspectRatioMode.KeepAspectRatio)
            reader.setScaledSize(fitted.expandedTo(QSize(1, 1)))
        image = reader.read()
        if image.isNull():
            raise _damaged(data)
        return image


def encode(image: QImage, format: str = "png", quality: int = -1) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QImageWriter(buffer, QByteArray(format.encode()))
    writer.setQuality(quality)
    if not writer.write(image):
        raise FileProblem(f"The picture can't be stored as {format.upper()}: {writer.errorString()}.")
    return bytes(buffer.data().data())


@contextmanager
def _reader(data: bytes) -> Iterator[QImageReader]:
    format = picture_format(data)
    if format is None:
        raise FileProblem("The picture is not a PNG, JPEG or WebP.")
    buffer = QBuffer()
    buffer.setData(_copied(data))
    buffer.open(QIODevice.OpenModeFlag.ReadOnly)
    reader = QImageReader(buffer, QByteArray(format.lower().encode()))
    try:
        reader.setAutoTransform(True)
        size = reader.size()
        if size.isEmpty():
            raise _damaged(data)
        if max(size.width(), size.height()) > limits.PICTURE_SIDE:
            raise FileProblem(
                f"The picture is {size.width()} × {size.height()} pixels; the limit is {limits.PICTURE_SIDE} a side."
            )
        yield reader
    finally:
        reader.setDevice(None)  # type: ignore[arg-type]  # the reader must not outlive its buffer


def _copied(data: bytes) -> QByteArray:
    """A piece at a time, as the window waits for the interpreter during each."""
    copy = QByteArray()
    copy.reserve(len(data))
    for start in range(0, len(data), _PIECE):
        copy.append(QByteArray(data[start : start + _PIECE]))
    return copy


def _damaged(data: bytes) -> FileProblem:
    return FileProblem(f"The {picture_format(data)} picture is damaged or cut short.")
