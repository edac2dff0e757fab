"""Marks that lie on the map: squares, lines and rings."""

import math
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QImage, QPainter, QPainterPath, QPen, QTransform

from vtt.geometry.squares import Square
from vtt.geometry.terrain import outline
from vtt.ui.board.ink import box_round, disc, outlined, pen, polyline, tint
from vtt.ui.board.roles import LOOKS, dash_image, pattern_image
from vtt.ui.board.scenery.noise import Field
from vtt.ui.board.scenery.shapes import row_runs
from vtt.ui.board.stamps import Stamp, Surface, blank, painting, saved
from vtt.view.marks import Mark, Path, Ring, Role, Squares

_CASING = tint("#0b0d12", 0.6)
_LARGEST_SPRITE = 160  # device pixels of a ring's radius
_UNDER_TOKENS = ("route", "selected", "area", "splash")


class _Region(NamedTuple):
    runs: Field  # left, top, right, bottom
    edges: Field
    box: QRectF


def lies_under_tokens(mark: Mark) -> bool:
    if isinstance(mark, Path | Ring):
        return mark.filled or mark.role in _UNDER_TOKENS
    return isinstance(mark, Squares)


def line_width(role: Role, surface: Surface) -> float:
    return LOOKS[role].weight * min(max(1.2, surface.camera.scale / 22), 1.6 * surface.text_scale + 1.4)


def role_pens(role: Role, width: float, dashed: bool = False) -> tuple[QPen, QPen]:
    """A dark casing, then the line."""
    look = LOOKS[role]
    dashes = [length * width for length in look.dashes or ((2.5, 2) if dashed else ())]
    line = pen(look.colour, width, dashes)
    if dashes:
        line.setCapStyle(Qt.PenCapStyle.FlatCap)
    return pen(_CASING, width + 2), line


def role_brush(role: Role, surface: Surface) -> QBrush:
    look, camera = LOOKS[role], surface.camera
    if not look.pattern:
        return QBrush(tint(look.colour, look.fill))
    return _fixed_to_map(pattern_image(role, round(min(max(12, camera.scale / 2), 48) * surface.ratio)), surface)


def look_brushes(look: str, surface: Surface) -> tuple[QBrush, QBrush]:
    """The fill and the edge of an area of fire, say."""
    from vtt.ui.board.effects.textures import STUFFS, texture  # few first frames have one

    fill = _fixed_to_map(texture(look, surface.camera.scale * surface.ratio), surface)
    return fill, QBrush(tint(STUFFS[look].bright, 0.85))


def _fixed_to_map(image: QImage, surface: Surface) -> QBrush:
    """A brush that doesn't swim in a pan."""
    brush, origin, pixel = QBrush(image), surface.camera.to_screen((0, 0)) * surface.ratio, 1 / surface.ratio
    x, y = round(origin.x()) % image.width(), round(origin.y()) % image.height()
    brush.setTransform(QTransform(pixel, 0, 0, pixel, x * pixel, y * pixel))
    return brush


def shape_stamp(mark: Mark, surface: Surface) -> Stamp | None:
    if isinstance(mark, Squares) and mark.squares:
        return _blocks_stamp(mark, surface)
    if isinstance(mark, Path) and _is_frame(mark):
        return _blocks_stamp(mark, surface)
    if isinstance(mark, Path) and mark.points:
        return _path_stamp(mark, surface)
    if isinstance(mark, Ring):
        at, radius = surface.camera.to_screen(mark.at), mark.radius * surface.camera.scale
        if not mark.filled and radius * surface.ratio <= _LARGEST_SPRITE:
            return surface.place(_ring_sprite(mark.role, radius, line_width(mark.role, surface), surface.ratio), at)
        ring = disc(at.x(), at.y(), radius)
        return _line_stamp(mark, ring, ring if mark.filled else None, None, surface)
    return None


def squares_box(mark: Squares, surface: Surface) -> QRectF:
    """It holds them and their edges."""
    reach = line_width(mark.role, surface) * surface.ratio + 3
    box = surface.camera.transform.mapRect(box_round(mark.squares).adjusted(0, 0, 1, 1))
    return box.adjusted(-reach, -reach, reach, reach)


@lru_cache(maxsize=32)
def _ring_sprite(role: Role, radius: float, width: float, ratio: float) -> QImage:
    """Stroking a curve costs far more than copying one, and many tokens may be ringed at once."""
    side = 2 * math.ceil(radius + width / 2 + 2)
    image = blank(side, side, ratio)
    with painting(image, centred=True) as painter:
        for stroke in role_pens(role, width):
            painter.strokePath(disc(0, 0, radius), stroke)
    return image


@lru_cache(maxsize=64)
def _region(squares: frozenset[Square]) -> _Region:
    cells = np.array(list(squares))
    low, size = cells.min(axis=0), np.ptp(cells, axis=0) + 1
    mask = np.zeros(size[::-1], bool)
    mask[tuple((cells - low).T[::-1])] = True
    y, left, right = row_runs(mask)
    shift = np.tile(low, 2)
    runs = np.column_stack((left, y, right, y + 1)).astype(float)
    return _Region(runs + shift, outline(mask) + shift, QRectF(*low.tolist(), *size.tolist()))


def _is_frame(path: Path) -> bool:
    """An empty upright box. It may be as large as the window, and Qt is slow to stroke so many dashes."""
    plain = path.closed and not (path.filled or path.arrow) and path.dashed <= bool(LOOKS[path.role].dashes)
    legs = pairwise((*path.points, *path.points[:1]))
    return plain and len(path.points) == 4 and all((a[0] == b[0]) != (a[1] == b[1]) for a, b in legs)


def _frame_region(path: Path) -> _Region:
    legs = np.array(list(pairwise((*path.points, path.points[0]))), float)
    return _Region(np.empty((0, 4)), np.hstack((legs.min(axis=1), legs.max(axis=1))), box_round(path.points))


@lru_cache(maxsize=64)
def _blocks_stamp(mark: Squares | Path, surface: Surface) -> Stamp:
    """Made of rectangles on whole device pixels, which Qt fills fastest."""
    region = _region(mark.squares) if isinstance(mark, Squares) else _frame_region(mark)
    camera, ratio = surface.camera, surface.ratio
    look, origin = mark.look if isinstance(mark, Squares) else "", camera.to_screen((0, 0))
    thickness = max(1, round(line_width(mark.role, surface) * ratio * (0.5 if look else 1)))

    def in_view(boxes: Field) -> list[list[float]]:
        pixels = np.round((boxes * camera.scale + (origin.x(), origin.y()) * 2) * ratio + 1e-3)
        beyond = camera.width * ratio + 9, camera.height * ratio + 9
        shown: list[list[float]] = pixels[((pixels[:, 2:] > -9) & (pixels[:, :2] < beyond)).all(axis=1)].tolist()
        return shown

    def rectangles(boxes: list[list[float]], spread: int) -> list[QRectF]:
        back = spread // 2
        return [
            QRectF((x - back) / ratio, (y - back) / ratio, (right - x + spread) / ratio, (bottom - y + spread) / ratio)
            for x, y, right, bottom in boxes
        ]

    edges = in_view(region.edges)
    fill, rim = look_brushes(look, surface) if look else (role_brush(mark.role, surface), None)
    coats = [(fill, rectangles(in_view(region.runs), 0))]
    if camera.scale >= 12 or isinstance(mark, Path):
        coats.append((QBrush(tint(_CASING, 0.45)), rectangles(edges, thickness + 2 * round(ratio))))
    for across in (True, False):
        bars = [edge for edge in edges if (edge[1] == edge[3]) == across]
        coats.append((rim or _dash_brush(mark.role, thickness, across, surface), rectangles(bars, thickness)))

    def draw(painter: QPainter) -> None:
        with saved(painter):
            painter.setRenderHints(painter.renderHints(), False)
            painter.setPen(Qt.PenStyle.NoPen)
            for brush, boxes in coats:
                if boxes:
                    painter.setBrush(brush)
                    painter.drawRects(boxes)

    reach = thickness + 2
    sides = tuple(rectangles(edges, 2 * math.ceil(reach * ratio))) if isinstance(mark, Path) else ()
    return Stamp(mark, camera.transform.mapRect(region.box).adjusted(-reach, -reach, reach, reach), draw, sides)


def _dash_brush(role: Role, thickness: int, across: bool, surface: Surface) -> QBrush:
    if not LOOKS[role].dashes:
        return QBrush(tint(LOOKS[role].colour, 1))
    return _fixed_to_map(dash_image(role, thickness, across), surface)


def _path_stamp(mark: Path, surface: Surface) -> Stamp:
    origin = surface.camera.to_screen((0, 0))
    points = (np.array(mark.points, float) * surface.camera.scale + (origin.x(), origin.y())).tolist()
    whole, head = polyline(points, mark.closed), None
    line = whole
    behind = next((point for point in reversed(points) if point != points[-1]), None)
    if mark.arrow and behind is not None:
        (x, y), length = points[-1], math.dist(behind, points[-1])
        size = line_width(mark.role, surface) * 2.6 + 5
        dx, dy = (x - behind[0]) / length * size, (y - behind[1]) / length * size
        wings = (x - dx - dy * 0.55, y - dy + dx * 0.55), (x - dx + dy * 0.55, y - dy - dx * 0.55)
        head = polyline(((x, y), wings[0], (x - dx * 0.75, y - dy * 0.75), wings[1]), closed=True)
        back = min(0.7, length / size)
        line = polyline([*points[:-1], (x - dx * back, y - dy * back)])
    return _line_stamp(mark, line, whole if mark.filled else None, head, surface)


def _line_stamp(
    mark: Path | Ring, line: QPainterPath, area: QPainterPath | None, head: QPainterPath | None, surface: Surface
) -> Stamp:
    width = line_width(mark.role, surface)

    def draw(painter: QPainter) -> None:
        if area is not None:
            painter.fillPath(area, role_brush(mark.role, surface))
        casing, edge = role_pens(mark.role, width, isinstance(mark, Path) and mark.dashed)
        painter.strokePath(line, casing)
        if head is not None:
            outlined(painter, head, _CASING, pen(_CASING, 2.5))
            painter.fillPath(head, edge.color())
        painter.strokePath(line, edge)

    reach = width * (3.6 if head else 0.5) + (8 if head else 2)
    return Stamp(mark, line.controlPointRect().adjusted(-reach, -reach, reach, reach), draw)
