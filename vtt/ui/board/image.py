"""A map, or part of one, as a picture. These block until it is drawn, and may run in a background job."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QImage

from vtt.errors import Refusal
from vtt.ui.board.camera import Camera
from vtt.ui.board.renderer import Renderer
from vtt.ui.board.stamps import painting
from vtt.ui.jobs import Progress
from vtt.view.board import BoardView

_STRIP = 1024  # pixels


def render_image(
    view: BoardView, pixels_per_square: float, *, grid: bool = True, progress: Progress | None = None
) -> QImage:
    camera = _whole(view, pixels_per_square)
    image = _image(camera.width, camera.height)
    renderer = Renderer(grid=grid, edge_labels=False, blocking=True, text_scale=max(1, pixels_per_square / 70))
    with painting(image) as painter:
        for top in range(0, camera.height, _STRIP):
            if progress:
                progress(top / camera.height, "Drawing the map")
            painter.setClipRect(0, top, camera.width, _STRIP)
            renderer.paint(painter, view, camera)
    return image


def render_part(renderer: Renderer, view: BoardView, pixels_per_square: int, squares: QRect) -> QImage:
    """Cut from the whole map's picture, so that names and captions match where two parts meet."""
    image = _image(squares.width() * pixels_per_square, squares.height() * pixels_per_square)
    with painting(image) as painter:
        painter.setClipRect(image.rect())
        painter.translate(-squares.topLeft() * pixels_per_square)
        renderer.paint(painter, view, _whole(view, pixels_per_square))
    return image


def _whole(view: BoardView, scale: float) -> Camera:
    width, height = max(1, round(view.map.columns * scale)), max(1, round(view.map.rows * scale))
    return Camera((width / 2 / scale, height / 2 / scale), scale, width, height)


def _image(width: int, height: int) -> QImage:
    image = QImage(width, height, QImage.Format.Format_RGB32)
    if image.isNull():
        raise Refusal("There is not enough memory for a picture of that size.")
    return image
