"""The map as a PDF: on one page, or tiled over paper at one inch a square."""

import math
from pathlib import Path
from typing import Literal, NamedTuple

from PySide6.QtCore import QBuffer, QIODevice, QLineF, QMarginsF, QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPageLayout, QPageSize, QPainter, QPdfWriter

from vtt.errors import Refusal
from vtt.geometry.squares import column_label, square_label
from vtt.storage.atomic import write_atomically
from vtt.ui.board.image import render_image, render_part
from vtt.ui.board.ink import font, pen
from vtt.ui.board.renderer import Renderer
from vtt.ui.jobs import Progress
from vtt.view.board import BoardView

Paper = Literal["A4", "Letter"]

_INCH = 600  # the writer's dots
_PRINT_PIXELS = 150  # a square
_ONE_PAGE_PIXELS = 6000  # along its longer side, at most
_LARGEST_PAGE = 200  # inches; readers refuse more
_MOST_PAGES = 1000
_ON_A_PAGE = (7, 10)  # squares that fit either paper with half an inch to spare all round
_PAPERS = {"A4": QPageSize.PageSizeId.A4, "Letter": QPageSize.PageSizeId.Letter}
_GREY = "#555555"


class _Tiling(NamedTuple):
    width: int  # squares on a page
    height: int
    across: int  # pages
    down: int


def write_pdf(view: BoardView, path: Path, paper: Paper | None = None, progress: Progress | None = None) -> None:
    """With no paper, one page the size of the map."""
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setCreator("Fivefoot")
    writer.setTitle(path.stem)
    writer.setResolution(_INCH)
    if paper is None:
        _one_page(writer, view, progress)
    else:
        _tiled(writer, view, paper, progress)
    write_atomically(path, bytes(buffer.data().data()))


def _one_page(writer: QPdfWriter, view: BoardView, progress: Progress | None) -> None:
    columns, rows = view.map.columns, view.map.rows
    image = render_image(view, min(_PRINT_PIXELS, _ONE_PAGE_PIXELS // max(columns, rows)), progress=progress)
    inches = QSizeF(columns, rows) * min(1, _LARGEST_PAGE / max(columns, rows))
    writer.setPageSize(QPageSize(inches, QPageSize.Unit.Inch, matchPolicy=QPageSize.SizeMatchPolicy.ExactMatch))
    writer.setPageMargins(QMarginsF())
    with QPainter(writer) as painter:
        painter.drawImage(QRectF(0, 0, inches.width() * _INCH, inches.height() * _INCH), image)


def _tiled(writer: QPdfWriter, view: BoardView, paper: Paper, progress: Progress | None) -> None:
    columns, rows = view.map.columns, view.map.rows
    ways = (_Tiling(w, h, math.ceil(columns / w), math.ceil(rows / h)) for w, h in (_ON_A_PAGE, _ON_A_PAGE[::-1]))
    tiling = min(ways, key=lambda way: way.across * way.down)
    pages = tiling.across * tiling.down
    if pages > _MOST_PAGES:
        raise Refusal(f"At one inch a square this map needs {pages} pages; the limit is {_MOST_PAGES}.")
    turn = QPageLayout.Orientation.Landscape if tiling.width > tiling.height else QPageLayout.Orientation.Portrait
    writer.setPageLayout(QPageLayout(QPageSize(_PAPERS[paper]), turn, QMarginsF()))
    renderer = Renderer(edge_labels=False, blocking=True, text_scale=1.5)
    with QPainter(writer) as painter:
        painter.setFont(font(_INCH * 0.11))
        for page in range(pages):
            if progress:
                progress(page / pages, f"Page {page + 1} of {pages}")
            if page:
                writer.newPage()
            row, column = divmod(page, tiling.across)
            squares = QRect(column * tiling.width, row * tiling.height, tiling.width, tiling.height)
            squares &= QRect(0, 0, columns, rows)
            left, top = (writer.width() - tiling.width * _INCH) // 2, (writer.height() - tiling.height * _INCH) // 2
            place = QRectF(left, top, squares.width() * _INCH, squares.height() * _INCH)
            painter.drawImage(place, render_part(renderer, view, _PRINT_PIXELS, squares))
            _draw_margins(painter, place, squares)
            first, last = (
                square_label((squares.left(), squares.top())),
                square_label((squares.right(), squares.bottom())),
            )
            caption = (
                f"Page {page + 1} of {pages}  ·  row {row + 1}, column {column + 1}  ·  {first} to {last}  ·  "
                "Print at 100%: a square is one inch."
            )
            painter.drawText(round(left + _INCH * 0.1), round(place.bottom() + _INCH * 0.2), caption)


def _draw_margins(painter: QPainter, place: QRectF, squares: QRect) -> None:
    """Trim marks at the corners, and the map's edge labels."""
    near, far, centred = _INCH * 0.04, _INCH * 0.25, Qt.AlignmentFlag.AlignCenter
    painter.setPen(pen("black", _INCH / 200, flat=True))
    for x, out_x in ((place.left(), -1), (place.right(), 1)):
        for y, out_y in ((place.top(), -1), (place.bottom(), 1)):
            painter.drawLine(QLineF(x + out_x * near, y, x + out_x * far, y))
            painter.drawLine(QLineF(x, y + out_y * near, x, y + out_y * far))
    painter.setPen(QColor(_GREY))
    for n in range(squares.width()):
        box = QRectF(place.left() + n * _INCH, place.top() - far, _INCH, far)
        painter.drawText(box, centred, column_label(squares.left() + n))
    for n in range(squares.height()):
        box = QRectF(place.left() - far * 1.4, place.top() + n * _INCH, far * 1.4, _INCH)
        painter.drawText(box, centred, str(squares.top() + n + 1))
