"""Small pictures of maps. They are made on a worker's thread and kept between runs."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QWidget

from vtt import __version__
from vtt.errors import FileProblem
from vtt.model.game import Game
from vtt.pictures.decoding import decode, encode, picture_size
from vtt.pictures.formats import picture_format
from vtt.pictures.turning import upright
from vtt.projection.gm.view import gm_view
from vtt.storage.atomic import write_atomically
from vtt.ui.board.image import render_image
from vtt.ui.theme import icon, theme

_WIDTH = 640
_MOST_KEPT = 60


class Thumbnail(Struct, frozen=True):
    image: QImage
    name: str
    facts: str


def thumbnail_of(game: Game) -> Thumbnail:
    scene = game.scene
    square = _WIDTH / max(scene.columns, scene.rows / 2)
    view = replace(gm_view(game), pins=())
    size = f"{scene.columns} × {scene.rows}" if len(game.scenes) == 1 else f"{len(game.scenes)} scenes"
    facts = f"{game.rules.title or game.rules.name} · {size}"
    return Thumbnail(render_image(view, square, grid=square > 10), scene.name, facts)


def thumbnail_of_file(path: Path, home: Path) -> Thumbnail:
    try:
        stat = path.stat()
    except OSError as error:
        raise FileProblem("Moved or deleted") from error
    key = hashlib.sha256(os.fsencode(f"{path} {stat.st_size} {stat.st_mtime_ns} {__version__}")).hexdigest()
    kept = home / "thumbnails" / f"{key[:32]}.png"
    if not (image := QImage(str(kept))).isNull():
        return Thumbnail(image, image.text("name"), image.text("facts"))
    thumbnail = _drawn_afresh(path)
    thumbnail.image.setText("name", thumbnail.name)
    thumbnail.image.setText("facts", thumbnail.facts)
    with suppress(OSError, FileProblem):
        kept.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(kept, encode(thumbnail.image))
        for old in sorted(kept.parent.iterdir(), key=os.path.getmtime)[:-_MOST_KEPT]:
            old.unlink()
    return thumbnail


def _drawn_afresh(path: Path) -> Thumbnail:
    from vtt.importers.common.beside import is_zip, read_file
    from vtt.importers.common.opened import Parts
    from vtt.importers.opening import open_file

    data = b"" if path.is_dir() or is_zip(path) else read_file(path)
    if picture_format(data):  # opening it as a map would search it for a grid
        data = upright(data)
        width, height = picture_size(data)
        return Thumbnail(decode(data, _WIDTH), path.stem, f"Picture · {width} × {height} pixels")
    del data
    game = open_file(path, choose=lambda _: Parts(frozenset({0}), actors=False)).game
    if game is None:
        raise FileProblem("A list of creatures")
    return thumbnail_of(game)


def paint_thumbnail(painter: QPainter, box: QRectF, image: QImage | None) -> None:
    """Fills the box, trimming the picture's edges. With no picture yet, a map icon stands in."""
    if image is None:
        painter.fillRect(box, QColor(theme().field))
        middle = box.center().toPoint()
        icon("mdi6.map-outline", "line").paint(painter, middle.x() - 20, middle.y() - 20, 40, 40)
        return
    part = QRectF()
    part.setSize(box.size().scaled(image.size().toSizeF(), Qt.AspectRatioMode.KeepAspectRatio))
    part.moveCenter(QRectF(image.rect()).center())
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(box, image, part)


class ThumbnailView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._image: QImage | None = None

    def show_image(self, image: QImage | None) -> None:
        self._image = image
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        outline = QPainterPath()
        outline.addRoundedRect(QRectF(self.rect()), 8, 8)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setClipPath(outline)
            paint_thumbnail(painter, QRectF(self.rect()), self._image)
