"""Windows, bars, railings and curtains, and the thin guides that stand for walls over a picture."""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import shapely
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainterPath

from vtt.geometry.walls import WallKind
from vtt.ui.board.ink import INK, pen, tint
from vtt.ui.board.scenery.chunk import Chunk, Coat
from vtt.ui.board.scenery.shapes import grown, joined, joints, segments_path, to_path

GUIDES: dict[WallKind, tuple[str, tuple[int, ...]]] = {
    "wall": ("#ffdf9e", ()),
    "window": ("#7fd8ff", (6, 2)),
    "bars": ("#e4e8f0", (1, 2)),
    "curtain": ("#ff8fb0", (3, 3)),
    "railing": ("#b5e08a", (6, 2, 1, 2)),
}


def fitting_coats(chunk: Chunk) -> Iterator[Coat]:
    if len(windows := chunk.walls("window")):
        path = segments_path(windows)
        for colour, width in ((INK, 0.2), ("#8b8e97", 0.15), ("#27566e", 0.095), ("#aee3f7", 0.06)):
            yield Coat(path, pen(colour, width, flat=True))
        yield Coat(segments_path(joints(joined(windows), 1.0, 0.08)), pen(INK, 0.03, flat=True))
    if len(bars := chunk.walls("bars")):
        rods = QPainterPath()
        for x1, y1, x2, y2 in bars.tolist():
            count = max(1, round(math.dist((x1, y1), (x2, y2)) * 4))
            for part in ((n + 0.5) / count for n in range(min(count, 4000))):
                rods.addEllipse(x1 + (x2 - x1) * part - 0.05, y1 + (y2 - y1) * part - 0.05, 0.1, 0.1)
        yield Coat(rods.translated(0.04, 0.05), tint("black", 0.3))
        yield Coat(segments_path(bars), pen(INK, 0.055))
        yield from (Coat(rods, QColor("#aab0bb")), Coat(rods, pen(INK, 0.03)))
    if len(railings := chunk.walls("railing")):
        rail, posts = segments_path(railings), QPainterPath()
        posts.setFillRule(Qt.FillRule.WindingFill)  # two lengths that meet share a post
        for x1, y1, x2, y2 in railings.tolist():
            count = max(1, round(math.dist((x1, y1), (x2, y2))))
            for part in (n / count for n in range(count + 1)):
                posts.addRect(x1 + (x2 - x1) * part - 0.06, y1 + (y2 - y1) * part - 0.06, 0.12, 0.12)
        yield Coat(rail.translated(0.04, 0.05), pen(tint("black", 0.25), 0.08))
        yield from (Coat(rail, pen(INK, 0.1)), Coat(rail, pen("#c99a5b", 0.05)))
        yield from (Coat(posts, QColor("#8a5a2b")), Coat(posts, pen(INK, 0.03)))
    if len(curtains := chunk.walls("curtain")):
        folds = []
        for a, b in curtains.reshape(-1, 2, 2):
            length = math.dist(a, b)
            along = np.linspace(0, 1, min(4000, max(1, round(length * 3)) * 8) + 1)[:, None]
            sway = np.sin(np.arange(len(along)) * math.tau / 8)[:, None] * 0.05 / length
            folds.append(shapely.LineString(a + (b - a) * along + (b - a)[::-1] * (1, -1) * sway))
        cloth = shapely.MultiLineString(folds)
        path = to_path(grown(cloth, 0.055))
        yield from (Coat(path.translated(0.04, 0.06), tint("black", 0.28)), Coat(path, QColor("#3a1018")))
        yield Coat(to_path(grown(cloth, 0.034)), QColor("#b23a4a"))


def guide_coats(chunk: Chunk, scale: float) -> Iterator[Coat]:
    """Lines a pixel or two wide at any zoom. Each kind has its own dashes."""
    width = (1.0 if scale < 24 else 1.5 if scale < 90 else 2.2) / scale
    for kind, path in _guides(chunk):
        colour, dashes = GUIDES[kind]
        yield Coat(path, pen(tint("black", 0.55), width * 2.3, flat=True))
        yield Coat(path, pen(colour, width, [length * width for length in dashes], flat=True))


@lru_cache(maxsize=1024)
def _guides(chunk: Chunk) -> list[tuple[WallKind, QPainterPath]]:
    return [(kind, segments_path(lines)) for kind in GUIDES if chunk.wall_bytes and len(lines := chunk.walls(kind))]
