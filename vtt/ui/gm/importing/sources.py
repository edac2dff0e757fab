"""What a drop or the clipboard holds that could be opened."""

from pathlib import Path

from msgspec import Struct
from PySide6.QtCore import QMimeData
from PySide6.QtGui import QImage, QPixmap

from vtt.geometry.squares import Point
from vtt.importers.stat_blocks import may_hold_creatures
from vtt.pictures.decoding import encode
from vtt.pictures.formats import picture_format

_PICTURE_TYPES = ("image/png", "image/webp", "image/jpeg")


class Pasted(Struct, frozen=True):
    name: str
    content: bytes | QImage
    at: Point | None = None  # where its creatures go on the map

    def data(self) -> bytes:
        """Encoding a large picture is slow, so call this in the background."""
        return self.content if isinstance(self.content, bytes) else encode(self.content)


Source = Path | Pasted


def sources_in(mime: QMimeData, at: Point | None = None) -> list[Source]:
    if files := [Path(url.toLocalFile()) for url in mime.urls() if url.isLocalFile()]:
        return list(files)
    if may_hold_creatures(mime.text()):  # before pictures, as a word processor offers one of its text too
        return [Pasted("Pasted text", mime.text().encode("utf-8-sig", "replace"), at)]
    for kind in filter(mime.hasFormat, _PICTURE_TYPES):
        if picture_format(data := bytes(mime.data(kind).data())):
            return [Pasted("Pasted map", data)]
    picture = mime.imageData() if mime.hasImage() else None
    image = picture.toImage() if isinstance(picture, QPixmap) else picture
    if isinstance(image, QImage) and not image.isNull():
        return [Pasted("Pasted map", image)]
    if "grid" in mime.text():
        from vtt.importers.sketch.reading import is_sketch

        if is_sketch(mime.text()):
            return [Pasted("Pasted sketch", mime.text().encode("utf-8", "replace"))]
    return []
