"""A whole map as one picture."""

from PySide6.QtGui import QImage

from vtt.errors import Refusal
from vtt.ui.board.camera import Camera
from vtt.ui.board.renderer import Renderer
from vtt.ui.board.stamps import painting
from vtt.view.board import BoardView


def render_image(view: BoardView, pixels_per_square: float, *, grid: bool = True) -> QImage:
    """Blocks until every picture is decoded and every tile drawn."""
    columns, rows = view.map.columns, view.map.rows
    width, height = max(1, round(columns * pixels_per_square)), max(1, round(rows * pixels_per_square))
    image = QImage(width, height, QImage.Format.Format_RGB32)
    if image.isNull():
        raise Refusal("There is not enough memory for a picture of that size.")
    camera = Camera((columns / 2, rows / 2), pixels_per_square, width, height)
    with painting(image) as painter:
        Renderer(grid=grid, edge_labels=False, blocking=True).paint(painter, view, camera)
    return image
