"""Laying the grid on a map's picture."""

import math

from msgspec import Struct

from vtt.engine.checks import check_size
from vtt.engine.command import Command
from vtt.engine.creatures.arrivals import room_for
from vtt.engine.creatures.roster import bring_riders
from vtt.engine.floors.links import carry_links
from vtt.engine.map.resizing import ResizeMap
from vtt.engine.map.wall_merging import moved
from vtt.errors import Refusal
from vtt.geometry.squares import Point, Square, centre
from vtt.model.area import Area, painted_area
from vtt.model.creature import Creature
from vtt.model.draft import Draft
from vtt.model.features import Backdrop
from vtt.model.fog import Fog
from vtt.model.scene import Scene

# A strip at the picture's edge that is thinner than this, in squares, is not worth a row of its own.
_SLIVER = 0.15


def squares_across(length: float) -> int:
    return max(1, math.ceil(length - _SLIVER))


def first_line(offset: float, square: float) -> float:
    """Where the map starts, in the picture's pixels, given any one of its grid lines."""
    offset %= square
    return offset if offset < _SLIVER * square else offset - square


def fitted(backdrop: Backdrop, square: tuple[float, float], line: Point) -> Backdrop:
    """`line` is any corner of the grid, in the picture's pixels."""
    offset = first_line(line[0], square[0]), first_line(line[1], square[1])
    return backdrop.but(square=square, offset=offset, fitted=True)


def covering(backdrop: Backdrop) -> tuple[int, int]:
    """The columns and rows from the map's corner to the picture's far edges."""
    across, down = (
        squares_across((side - start) / square)
        for side, start, square in zip(backdrop.pixels, backdrop.offset, backdrop.square, strict=True)
    )
    return across, down


class _Regridding(Struct, frozen=True):
    """From one grid's squares to another's, by way of the picture."""

    old: Backdrop
    new: Backdrop

    def point(self, point: Point) -> Point:
        old, new = self.old, self.new
        x, y = ((point[i] * old.square[i] + old.offset[i] - new.offset[i]) / new.square[i] for i in (0, 1))
        return round(x, 9), round(y, 9)

    def block(self, at: Square, size: tuple[int, int], scene: Scene) -> Square:
        """Where a block of squares goes, keeping its middle as nearly as it can while staying on the map."""
        x, y = self.point((at[0] + size[0] / 2, at[1] + size[1] / 2))
        return (
            max(0, min(round(x - size[0] / 2), scene.columns - size[0])),
            max(0, min(round(y - size[1] / 2), scene.rows - size[1])),
        )

    def area(self, area: Area, scene: Scene) -> Area:
        if area.painted:
            return painted_area(self.block(square, (1, 1), scene) for square in area.painted)
        points = {"at": area.at, "toward": area.toward, "pointer": area.pointer}
        placed = {name: self.point(point) for name, point in points.items() if point is not None}
        return area.but(**{name: (round(2 * x) / 2, round(2 * y) / 2) for name, (x, y) in placed.items()})


class FitGrid(Command, frozen=True):
    """Whatever is on the map keeps its place on the picture."""

    square: tuple[float, float]  # pixels, on each axis
    line: Point  # any corner of the grid, in the picture's pixels

    def run(self, draft: Draft) -> None:
        old = draft.scene
        if old.backdrop is None:
            raise Refusal("This map has no picture to fit a grid to.")
        if not all(map(math.isfinite, (*self.square, *self.line))) or min(self.square) < 1:
            raise Refusal("A square must be at least one pixel wide.")
        new = fitted(old.backdrop, self.square, self.line)
        columns, rows = covering(new)
        check_size(columns, rows)
        if math.dist(new.square + new.offset, old.backdrop.square + old.backdrop.offset) < 1e-6:
            draft.change_scene(backdrop=old.backdrop.but(fitted=True))
            return
        if old.pending is not None:
            raise Refusal("Something in the fight is waiting for an answer. Settle that first.")

        # First onto a map big enough for both the picture and the old map; resizing then trims it and says what went.
        change = _Regridding(old.backdrop, new)
        (left, top), (right, bottom) = change.point((0, 0)), change.point((old.columns, old.rows))
        left, top = min(0, math.floor(left)), min(0, math.floor(top))
        right, bottom = max(columns, math.ceil(right)), max(rows, math.ceil(bottom))
        check_size(max(1, right - left - 2), max(1, bottom - top - 2))
        roomy = new.but(offset=(new.offset[0] + left * new.square[0], new.offset[1] + top * new.square[1]))
        _carry(draft, _Regridding(old.backdrop, roomy), right - left, bottom - top)
        if not _was_grown(old, old.backdrop):
            ResizeMap(left, top, columns - right, rows - bottom).run(draft)
            draft.change_scene(backdrop=new)
        check_size(draft.scene.columns, draft.scene.rows)
        forgotten = " What the party had explored is hidden again." if old.fog.tiles else ""
        draft.say(f"Fitted the grid at {new.square[0]:.4g} pixels a square.{forgotten}", secret=True)


def _was_grown(scene: Scene, backdrop: Backdrop) -> bool:
    columns, rows = covering(backdrop)
    margins = (-start / square for start, square in zip(backdrop.offset, backdrop.square, strict=True))
    return scene.columns > columns or scene.rows > rows or max(margins) >= 1


def _carry(draft: Draft, change: _Regridding, columns: int, rows: int) -> None:
    old, back = draft.scene, _Regridding(change.new, change.old)
    xs = [max(0, min(int(back.point(centre((x, 0)))[0]), old.columns - 1)) for x in range(columns)]
    ys = [max(0, min(int(back.point(centre((0, y)))[1]), old.rows - 1)) for y in range(rows)]
    feet = {(x, y): height for x, y, height in old.heights}
    scene = old.but(terrain=tuple("".join(old.terrain[y][x] for x in xs) for y in ys))
    props = (prop.but(size=(min(prop.size[0], columns), min(prop.size[1], rows))) for prop in old.props)
    draft.change_scene(
        terrain=scene.terrain,
        backdrop=change.new,
        heights=tuple(
            (x, y, feet[was_x, was_y])
            for y, was_y in enumerate(ys if feet else ())
            for x, was_x in enumerate(xs)
            if (was_x, was_y) in feet
        ),
        walls=tuple(moved(wall, change.point(wall.a), change.point(wall.b)) for wall in old.walls),
        tracing=tuple(moved(wall, change.point(wall.a), change.point(wall.b)) for wall in old.tracing),
        props=tuple(prop.but(at=change.block(prop.at, prop.size, scene)) for prop in props),
        lights=tuple(light.but(at=change.point(light.at)) for light in old.lights),
        labels=tuple(label.but(at=change.point(label.at)) for label in old.labels),
        notes=tuple(note.but(at=change.point(note.at)) for note in old.notes),
        strokes=tuple(stroke.but(points=tuple(map(change.point, stroke.points))) for stroke in old.strokes),
        areas=tuple(placed.but(area=change.area(placed.area, scene)) for placed in old.areas),
        frame=old.frame.but(centre=old.frame.centre and change.point(old.frame.centre)),
        fog=Fog(old.fog.mode),
        creatures=(),
    )
    carry_links(draft, lambda at: change.block(at, (1, 1), scene))
    settled: dict[int, Creature] = {}
    for creature in old.creatures:
        placed = creature.but(at=change.block(creature.at, (creature.span, creature.span), scene))
        settled[creature.id] = placed if placed.carried_by else placed.but(at=room_for(draft.game, placed, placed.at))
        if not placed.carried_by:
            draft.game = draft.game.with_creature(settled[creature.id])
    draft.change_scene(creatures=tuple(settled.values()))
    for mount in {creature.carried_by for creature in old.creatures if creature.carried_by}:
        bring_riders(draft, draft.creature(mount))
