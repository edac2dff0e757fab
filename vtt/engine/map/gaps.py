"""Cracks between walls that were meant to meet, through which light and sight would leak."""

import math

import numpy as np
import shapely

from vtt.engine.checks import check_range
from vtt.engine.command import Command
from vtt.engine.map.wall_merging import Segment
from vtt.engine.map.walls import set_walls
from vtt.geometry.squares import Point
from vtt.geometry.walls import Wall
from vtt.memo import memo
from vtt.model.draft import Draft
from vtt.model.record import next_id
from vtt.model.scene import Scene
from vtt.tactics.barriers import TOUCH, FixedBarriers, barriers

# Anything wider may well be a doorway.
WIDEST_GAP = 0.5


def find_gaps(scene: Scene, widest: float = WIDEST_GAP) -> tuple[Segment, ...]:
    """Each runs from a wall's loose end to the wall or rock that it stops short of."""
    return _gaps(barriers(scene).layout, scene.columns, scene.rows, widest)


def loose_ends(scene: Scene) -> list[Point]:
    """Where a wall stops without meeting anything."""
    layout = barriers(scene).layout
    return [(x, y) for x, y in layout.segments.reshape(-1, 2)[_loose(layout, scene.columns, scene.rows)].tolist()]


def _loose(layout: FixedBarriers, columns: int, rows: int) -> list[int]:
    ends = layout.segments[: len(layout.walls)].reshape(-1, 2)
    spots = np.asarray(shapely.points(ends))
    touching = np.bincount(layout.tree.query(spots, predicate="dwithin", distance=TOUCH)[0], minlength=len(ends))
    inland = (ends > 0).all(axis=1) & (ends < (columns, rows)).all(axis=1)
    return list(np.flatnonzero((touching == 1) & inland).tolist())


@memo(4)
def _gaps(layout: FixedBarriers, columns: int, rows: int, widest: float) -> tuple[Segment, ...]:
    ends = layout.segments.reshape(-1, 2)
    gaps: list[Segment] = []
    sealed: set[Point] = set()
    for index in _loose(layout, columns, rows):
        tip, tail = ((x, y) for x, y in ends[[index, index ^ 1]].tolist())
        if tip in sealed:
            continue
        lines, spot = layout.tree.geometries, shapely.Point(tip)
        near = lines[layout.tree.query(spot, predicate="dwithin", distance=widest)]
        apart = near[~shapely.dwithin(near, lines[index // 2], TOUCH)]
        feet = shapely.get_coordinates(shapely.shortest_line(spot, apart))[1::2].tolist()
        ahead = [(x, y) for x, y in feet if _is_ahead(tail, tip, (x, y)) and 0 <= x <= columns and 0 <= y <= rows]
        if ahead:
            foot = min(ahead, key=lambda point: math.dist(point, tip))
            gaps.append((tip, foot))
            sealed.add(foot)
    return tuple(gaps)


def _is_ahead(tail: Point, tip: Point, point: Point) -> bool:
    """What lies behind the tip is the same chain of walls curling back, and not a gap."""
    onward = (tip[0] - tail[0]) * (point[0] - tip[0]) + (tip[1] - tail[1]) * (point[1] - tip[1])
    return onward >= -0.3 * math.dist(tail, tip) * math.dist(tip, point)


class SealGaps(Command, frozen=True):
    widest: float = WIDEST_GAP
    near: Point | None = None  # only the gap nearest to this

    def run(self, draft: Draft) -> None:
        check_range("The width of a gap, in squares,", self.widest, 0, 2)
        scene, gaps = draft.scene, find_gaps(draft.scene, self.widest)
        if gaps and (near := self.near):
            gaps = (min(gaps, key=lambda gap: math.dist(gap[0], near)),)
        if not gaps:
            return
        seals = (Wall(id, a, b) for id, (a, b) in enumerate(gaps, next_id(scene.walls)))
        set_walls(draft, (*scene.walls, *seals))
        draft.say(f"Sealed {len(gaps)} {'gap' if len(gaps) == 1 else 'gaps'}.", secret=True)
