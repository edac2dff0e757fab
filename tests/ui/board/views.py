"""Views made by hand, and pixels as arrays."""

from itertools import pairwise

from PySide6.QtGui import QColor, QImage

from tests.ui.pixels import pixels
from vtt.geometry.walls import Wall
from vtt.pictures.decoding import encode
from vtt.ui.board.image import render_image
from vtt.view.board import BackdropView, BoardView, MapView, Picture, TokenView


def board(grid, style="dungeon", *, doors=(), tokens=(), marks=(), areas=(), **map):
    return BoardView(
        MapView(tuple(grid.split()), style, **map), doors=doors, tokens=tuple(tokens), marks=tuple(marks), areas=areas
    )


def floor(columns, rows):
    return ("." * columns + " ") * rows


def walls(*points, kind="wall"):
    return tuple(Wall(0, a, b, kind) for a, b in pairwise(points))


def token(at, key=1, name="Ansa", side="party", span=1, **rest):
    return TokenView(key, at, span, name, side, **rest)


def plain_picture(colour, width, height):
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(QColor(colour))
    return Picture(f"{colour} {width} {height}", encode(image))


def backdrop(colour, columns, rows):
    size = columns * 10, rows * 10
    return BackdropView(plain_picture(colour, *size), size, (10, 10), (0, 0))


def drawn(view, square=40, **options):
    return pixels(render_image(view, square, **options))
