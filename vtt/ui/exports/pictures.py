"""The whole map as a PNG."""

import math
from pathlib import Path

from vtt import limits
from vtt.errors import Refusal
from vtt.pictures.decoding import encode
from vtt.storage.atomic import write_atomically
from vtt.ui.board.image import render_image
from vtt.ui.jobs import Progress
from vtt.view.board import BoardView

_INCHES_A_METRE = 39.37


def png_bytes(view: BoardView, square: int, progress: Progress | None = None) -> bytes:
    """Exactly `square` pixels a square, marked so that it prints at an inch a square."""
    columns, rows = view.map.columns, view.map.rows
    if not math.isfinite(square) or square < 1:
        raise Refusal("A square must be at least 1 pixel wide.")
    if max(columns, rows) * square > limits.PICTURE_SIDE:
        raise Refusal(
            f"That picture would be {columns * square} × {rows * square} pixels; the limit is {limits.PICTURE_SIDE} "
            f"a side. For this map, use at most {limits.PICTURE_SIDE // max(columns, rows)} pixels a square."
        )
    image = render_image(view, square, progress=progress)
    image.setDotsPerMeterX(round(square * _INCHES_A_METRE))
    image.setDotsPerMeterY(round(square * _INCHES_A_METRE))
    return encode(image, "png")


def write_png(view: BoardView, path: Path, square: int, progress: Progress | None = None) -> None:
    data = png_bytes(view, square, progress)
    if progress:
        progress(1, "")  # the last chance to cancel
    write_atomically(path, data)
