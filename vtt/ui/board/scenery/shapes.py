"""From squares and walls to outlines, and from outlines to Qt's paths."""

from typing import cast

import numpy as np
import shapely
from numpy.typing import NDArray
from PySide6.QtCore import QByteArray, QDataStream
from PySide6.QtGui import QPainterPath
from shapely.geometry.base import BaseGeometry

from vtt.geometry.arrays import Flags
from vtt.geometry.squares import Square
from vtt.geometry.terrain import outline
from vtt.ui.board.scenery.noise import Field, noise

NOTHING: BaseGeometry = shapely.Polygon()
_ELEMENT = np.dtype([("kind", ">i4"), ("x", ">f8"), ("y", ">f8")])


def path_of(points: Field, starts: NDArray[np.bool_]) -> QPainterPath:
    """Lines through the points, lifted at each start. Qt's stream format builds it with no call for each point."""
    path = QPainterPath()
    if len(points):
        elements = np.empty(len(points), _ELEMENT)
        elements["kind"], elements["x"], elements["y"] = ~starts, points[:, 0], points[:, 1]
        last_start = int(np.flatnonzero(starts)[-1])
        data = QByteArray(len(points).to_bytes(4) + elements.tobytes() + last_start.to_bytes(4) + bytes(4))
        QDataStream(data) >> path
    return path


def segments_path(segments: Field) -> QPainterPath:
    return path_of(segments.reshape(-1, 2), np.arange(2 * len(segments)) % 2 == 0)


def to_path(shape: BaseGeometry) -> QPainterPath:
    """Its polygons, or its lines if it has none."""
    if shape.is_empty:
        return QPainterPath()
    if isinstance(shape, shapely.Polygon | shapely.MultiPolygon):
        lines = shapely.get_parts(shapely.boundary(shape))
    else:
        parts = shapely.get_parts(shapely.get_parts(shape))
        lines = rings if len(rings := shapely.get_rings(parts)) else parts
    points, owner = shapely.get_coordinates(lines, return_index=True)
    return path_of(points, np.concatenate(([True], owner[1:] != owner[:-1])))


def row_runs(mask: Flags) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.intp]]:
    """For each run of marked squares in a row: its row, its first column, and the column after its last."""
    padded = np.zeros((len(mask), mask.shape[1] + 2), bool)
    padded[:, 1:-1] = mask
    y, x = np.nonzero(padded[:, 1:] != padded[:, :-1])
    return y[::2], x[::2], x[1::2]


def rows_path(mask: Flags, origin: Square) -> QPainterPath:
    """The marked squares as a rectangle for each run in a row: quick, and good for filling only."""
    if not mask.any():
        return QPainterPath()
    y, left, right = row_runs(mask)
    corners = np.column_stack((left, y, right, y, right, y + 1, left, y + 1, left, y)).reshape(-1, 2)
    return path_of(corners + np.array(origin, float), np.arange(len(corners)) % 5 == 0)


def region(mask: Flags, origin: Square) -> BaseGeometry:
    return cast(BaseGeometry, shapely.multipolygons(_faces(mask, origin))) if mask.any() else NOTHING


def _faces(mask: Flags, origin: Square) -> NDArray[np.object_]:
    """A polygon for each patch of marked squares."""
    edges = shapely.linestrings(outline(mask).reshape(-1, 2, 2) + origin)
    faces = shapely.get_parts(shapely.polygonize(np.asarray(edges)))
    x, y = (shapely.get_coordinates(shapely.point_on_surface(faces)) - origin).astype(int).T
    marked: NDArray[np.object_] = faces[mask[y, x]]
    return marked


def organic(mask: Flags, origin: Square, wobble: float = 0.13, wear: int = 3) -> BaseGeometry:
    """The region with worn corners and a wandering edge. Squares that meet at a corner stay joined."""
    if not mask.any():
        return NOTHING
    # Every corner lies on a lattice of fifths, so each chunk samples a shared edge at the same points.
    fifths = mask.repeat(5, axis=0).repeat(5, axis=1)
    meeting = (mask[1:, 1:] == mask[:-1, :-1]) & (mask[1:, :-1] == mask[:-1, 1:]) & (mask[1:, 1:] != mask[1:, :-1])
    for y, x in (np.argwhere(meeting) * 5 + 5).tolist():
        fifths[y - 1 : y + 1, x - 1 : x + 1] = True
    rings, polygon = shapely.get_rings(shapely.segmentize(_faces(fifths, (0, 0)), 1.001), return_index=True)
    points, ring = shapely.get_coordinates(rings, return_index=True)
    open_ring = np.diff(ring, append=-1) == 0
    points, ring = points[open_ring] / 5 + origin, ring[open_ring]
    counts = np.bincount(ring)
    first, count = (counts.cumsum() - counts)[ring], counts[ring]
    place = np.arange(len(ring)) - first
    steps = np.arange(-wear, wear + 1)[:, None]
    near, weights = first + (place + steps) % count, (wear + 1 - np.abs(steps)) / (wear + 1) ** 2
    u, v = ((axis.take(near) * weights).sum(axis=0) for axis in points.T)
    shifts = np.array([[0], [17]])  # one for x and one for y
    drift = noise(u * 0.9 + shifts, v * 0.9) + 0.45 * noise(u * 2.6, v * 2.6 + shifts)
    rings = np.asarray(shapely.linearrings(((u, v) + wobble * drift).T, indices=ring))
    worn = cast(BaseGeometry, shapely.multipolygons(np.asarray(shapely.polygons(rings, indices=polygon))))
    return worn if worn.is_valid else shapely.make_valid(worn, method="structure", keep_collapsed=False)


def as_lines(segments: Field) -> shapely.MultiLineString:
    lines = np.asarray(shapely.linestrings(segments.reshape(-1, 2, 2)))
    return cast(shapely.MultiLineString, shapely.multilinestrings(lines))


def joined(segments: Field) -> BaseGeometry:
    """Walls as long lines, the same however they were split, so that nothing shows where two meet."""
    if not len(segments):
        return shapely.MultiLineString()
    lines = as_lines(segments)
    return shapely.normalize(shapely.simplify(shapely.line_merge(lines), 1e-4, preserve_topology=False))


def grown(shape: BaseGeometry, by: float, square: bool = False) -> BaseGeometry:
    if square:
        return shapely.buffer(shape, by, cap_style="square", join_style="mitre", mitre_limit=1.5)
    return shapely.buffer(shape, by, quad_segs=3)


def joints(lines: BaseGeometry, spacing: float, reach: float) -> Field:
    """Short segments across the lines, at places set by position alone."""
    if lines.is_empty:
        return np.empty((0, 4))
    points, owner = shapely.get_coordinates(shapely.get_parts(lines), return_index=True)
    a, b = points[:-1][owner[1:] == owner[:-1]], points[1:][owner[1:] == owner[:-1]]
    length = np.hypot(*(b - a).T)
    a, b, length = a[length > 0.3], b[length > 0.3], length[length > 0.3]
    along = (b - a) / length[:, None]
    backward = (along @ (1, 1e-3) < 0)[:, None]
    a, along = np.where(backward, b, a), np.where(backward, -along, along)
    start = (a * along).sum(axis=1)
    first = np.ceil((start + 0.12) / spacing - 0.5)
    counts = np.maximum(0, np.floor((start + length - 0.12) / spacing - 0.5) - first + 1).astype(int)
    line = np.repeat(np.arange(len(a)), counts)
    step = first[line] + np.arange(len(line)) - (counts.cumsum() - counts)[line]
    at = a[line] + along[line] * ((step + 0.5) * spacing - start[line])[:, None]
    at += along[line] * 0.08 * noise(at[:, 0] * 3.1, at[:, 1] * 3.1)[:, None]
    across = along[line][:, ::-1] * (reach, -reach)
    return np.hstack((at - across, at + across))


def spread(mask: Flags) -> Flags:
    """The marked squares and their eight neighbours."""
    padded = np.zeros((len(mask) + 2, mask.shape[1] + 2), bool)
    padded[1:-1, 1:-1] = mask
    rows = padded[:-2] | padded[1:-1] | padded[2:]
    return rows[:, :-2] | rows[:, 1:-1] | rows[:, 2:]
