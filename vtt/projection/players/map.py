"""The players' map: what the party has seen of it, and of what the GM has put on it."""

from itertools import compress, groupby

import numpy as np
import shapely
from numpy.typing import NDArray

from vtt.geometry.sight_mask import Mask
from vtt.geometry.squares import Point, centre
from vtt.geometry.walls import Wall
from vtt.memo import Steady, memo
from vtt.model.area import Area, painted_area
from vtt.model.features import Label, Light, Stroke
from vtt.model.fight import PlacedArea
from vtt.model.game import Game
from vtt.model.links import Way, ways_from
from vtt.projection.map_views import backdrop_view, door_look, height_names, label_view, prop_view, stroke_view
from vtt.projection.marks.previews import area_marks
from vtt.tactics.knowledge import map as known
from vtt.tactics.knowledge.ground import charted, on_explored_ground
from vtt.tactics.knowledge.memory import as_remembered
from vtt.tactics.sight.party import in_view
from vtt.view.board import DoorView, LinkView, MapView
from vtt.view.marks import Squares

_steady = Steady[MapView]()
_ROUND_A_CORNER = ((-1e-3, -1e-3), (1e-3, -1e-3), (-1e-3, 1e-3), (1e-3, 1e-3))


def public_map(game: Game) -> MapView:
    heights, backdrop = known.known_heights(game), backdrop_view(game)
    view = MapView(
        terrain=known.known_terrain(game),
        style=game.scene.style,
        heights=heights,
        height_names=height_names(game.rules.grid, heights),
        backdrop=backdrop,
        walls=() if backdrop else known.known_walls(game),
        props=tuple(map(prop_view, known.known_props(game))),
        strokes=tuple(map(stroke_view, known_strokes(game))),
        labels=tuple(map(label_view, known_labels(game))),
    )
    return _steady.keep(view)


def public_doors(game: Game) -> tuple[DoorView, ...]:
    return _door_views(known.known_doors(game), known.believed_open(game))


@memo(4)
def _door_views(doors: tuple[Wall, ...], opened: frozenset[int]) -> tuple[DoorView, ...]:
    """Nobody can tell by looking that a door is locked."""
    return tuple(DoorView(d.a, d.b, door_look(d), d.id in opened) for d in doors)


def known_areas(game: Game, seen: frozenset[int]) -> tuple[PlacedArea, ...]:
    """Like creatures, they come and go unseen, so they show only while some part of them is in view."""
    if not game.scene.areas:
        return ()
    region = _in_view(game)
    chart = None if region is None else charted(game.scene, region)

    def shows(placed: PlacedArea) -> bool:
        squares = (s for mark in area_marks(game, placed) if isinstance(mark, Squares) for s in mark.squares)
        return chart is None or any(chart[y, x] for x, y in squares)

    public = (_as_known(game, a) if a.trap else a for a in game.scene.areas if not a.hidden)
    return tuple(a for a in public if a and (a.trap or (starts_in_view(game, a.area, seen) and shows(a))))


def _as_known(game: Game, trap: PlacedArea) -> PlacedArea | None:
    """A revealed trap is part of the ground: it shows wherever they have been."""
    chart = known.known_squares(game)
    squares = [(x, y) for x, y in trap.area.painted if chart is None or chart[y, x]]
    if len(squares) == len(trap.area.painted):
        return trap
    return trap.but(area=painted_area(squares)) if squares else None


def starts_in_view(game: Game, area: Area, seen: frozenset[int]) -> bool:
    if area.caster is not None and area.caster not in seen:
        return False
    # A point on a wall, or on the map's edge, belongs to both sides.
    return area.at is None or any(_explored(game, [(area.at[0] + x, area.at[1] + y) for x, y in _ROUND_A_CORNER]))


def known_labels(game: Game) -> tuple[Label, ...]:
    labels = [label for label in game.scene.labels if not label.secret]
    return tuple(compress(labels, _explored(game, [label.at for label in labels])))


def known_ways(game: Game) -> list[Way]:
    """Where a one-way link comes out there is nothing to see."""
    ways = [way for way in ways_from(game.links, game.current) if not (way.link.secret or way.barred)]
    return list(compress(ways, _explored(game, [centre(way.here.at) for way in ways])))


def public_links(game: Game) -> tuple[LinkView, ...]:
    return tuple(LinkView(way.here.at, way.link.kind, way.down) for way in known_ways(game))


def known_lights(game: Game) -> tuple[Light, ...]:
    lights = [light for light in game.scene.lights if light.on]
    return tuple(compress(lights, _within(game, _in_view(game), [light.at for light in lights])))


def _in_view(game: Game) -> Mask | None:
    return in_view(game) if game.scene.fog.mode == "sight" else known.explored(game)


def _explored(game: Game, points: list[Point]) -> list[bool]:
    return _within(game, known.explored(game), points)


def _within(game: Game, region: Mask | None, points: list[Point]) -> list[bool]:
    if region is None or not points:
        return [True] * len(points)
    return list(on_explored_ground(as_remembered(game.scene), region, points).tolist())


def known_strokes(game: Game) -> tuple[Stroke, ...]:
    return _known_strokes(game.scene.strokes, known.known_ground(game), (game.scene.columns, game.scene.rows))


@memo(4)
def _known_strokes(strokes: tuple[Stroke, ...], floor: Mask | None, size: tuple[int, int]) -> tuple[Stroke, ...]:
    """What runs off the map is cut off first: it can't be seen, and it may be a hundred thousand squares long."""
    return tuple(
        stroke if points is stroke.points else stroke.but(points=points)
        for stroke in strokes
        if stroke.points and not stroke.secret
        for on_map in _on_map(stroke.points, size, stroke.width / 2)
        for points in _known_parts(on_map, floor)
    )


@memo(512)
def _on_map(points: tuple[Point, ...], size: tuple[int, int], margin: float) -> list[tuple[Point, ...]]:
    box = -margin, -margin, size[0] + margin, size[1] + margin
    if all(box[0] <= x <= box[2] and box[1] <= y <= box[3] for x, y in points):
        return [points]
    parts = shapely.get_parts(shapely.clip_by_rect(shapely.LineString(points), *box)) if len(points) > 1 else ()
    return [tuple(part.coords) for part in parts]


def _known_parts(points: tuple[Point, ...], floor: Mask | None) -> list[tuple[Point, ...]]:
    """The stretches of a line that run over known ground, to within an eighth of a square."""
    if floor is None:
        return [points]
    fine, corner = _in_eighths(points)
    inside = floor.holds(fine)
    if inside.all():
        return [points]
    parts = []
    for seen, group in groupby(range(len(fine)), inside.tolist().__getitem__):
        run = list(group)
        if seen and len(run) > 1:
            parts.append(
                tuple((float(fine[i, 0]), float(fine[i, 1])) for i in run if corner[i] or i in (run[0], run[-1]))
            )
    return parts


@memo(512)
def _in_eighths(points: tuple[Point, ...]) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    """Points along a line, and which of them are its own."""
    corners = np.array(points, np.float64)
    legs = np.diff(corners, axis=0)
    counts = np.maximum(1, np.ceil(np.hypot(*legs.T) * 8)).astype(np.intp)
    leg = np.repeat(np.arange(len(legs)), counts)
    step = np.arange(len(leg)) - (np.cumsum(counts) - counts)[leg]
    fine = corners[leg] + legs[leg] * (step / counts[leg])[:, None]
    return np.vstack((fine, corners[-1:])), np.append(step == 0, True)
