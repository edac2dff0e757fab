"""The map as far as the players have seen it."""

from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from vtt.engine.seen_doors import doors_as_seen, doors_by_id, doors_in
from vtt.geometry.arrays import Flags
from vtt.geometry.sight_mask import Mask
from vtt.geometry.squares import Point
from vtt.geometry.terrain import FLOOR, SOLID, Terrain, codes
from vtt.geometry.walls import Wall
from vtt.memo import memo
from vtt.model.area import Area
from vtt.model.features import Label, Prop, Stroke
from vtt.model.fight import PlacedArea
from vtt.model.game import Game
from vtt.projection.map_views import backdrop_view, height_names, label_view, prop_view, stroke_view
from vtt.projection.public_walls import public_walls
from vtt.projection.shading import explored
from vtt.projection.steady import Steady
from vtt.tactics.sight_ground import charted
from vtt.tactics.sight_party import disguised, in_view
from vtt.tactics.sight_regions import WALL_FACE
from vtt.tactics.sight_rock import rock
from vtt.view.board import DoorView, MapView

_steady = Steady[MapView]()


def public_map(game: Game) -> MapView:
    scene, known, backdrop = game.scene, explored(game), backdrop_view(game)
    squares = known_squares(game)
    heights = known_heights(scene.heights, squares)
    view = MapView(
        terrain=public_terrain(game),
        style=scene.style,
        heights=heights,
        height_names=height_names(game.rules.grid, heights),
        backdrop=backdrop,
        walls=() if backdrop else known_walls(game),
        props=tuple(map(prop_view, known_props(scene.props, squares))),
        strokes=tuple(map(stroke_view, known_strokes(scene.strokes, known))),
        labels=tuple(map(label_view, known_labels(scene.labels, known))),
    )
    return _steady.keep(view)


def believed_open(game: Game) -> frozenset[int]:
    """A door that swings out of sight stays as the party last saw it."""
    scene = game.scene
    return doors_as_seen(scene, in_view(game)) if scene.fog.mode == "sight" else scene.opened


def believed_walls(game: Game) -> tuple[Wall, ...]:
    return disguised(game.scene.walls, believed_open(game))


def known_doors(game: Game) -> tuple[Wall, ...]:
    walls, known = believed_walls(game), explored(game)
    return _chosen_doors(walls, None if known is None else doors_in(walls, known))


@memo(4)
def _chosen_doors(walls: tuple[Wall, ...], ids: frozenset[int] | None) -> tuple[Wall, ...]:
    return tuple(door for door in doors_by_id(walls).values() if ids is None or door.id in ids)


def public_doors(game: Game) -> tuple[DoorView, ...]:
    return _door_views(known_doors(game), believed_open(game))


@memo(4)
def _door_views(doors: tuple[Wall, ...], opened: frozenset[int]) -> tuple[DoorView, ...]:
    """Nobody can tell by looking that a door is locked."""
    return tuple(DoorView(d.a, d.b, "bars" if d.gate else "door", d.id in opened) for d in doors)


def known_squares(game: Game) -> Flags | None:
    """Indexed [y, x]; None where there is no fog."""
    known = explored(game)
    return None if known is None else charted(game.scene, known)


def known_walls(game: Game) -> tuple[Wall, ...]:
    return public_walls(believed_walls(game), explored(game), public_terrain(game))


def known_areas(game: Game, seen: frozenset[int]) -> tuple[PlacedArea, ...]:
    return tuple(placed for placed in game.scene.areas if not placed.hidden and starts_in_view(game, placed.area, seen))


def starts_in_view(game: Game, area: Area, seen: frozenset[int]) -> bool:
    known = explored(game)
    if area.caster is not None and area.caster not in seen:
        return False
    if known is None or area.at is None:
        return True
    # A point on the map's far edge belongs to the last square.
    return bool(known.holds(np.minimum(area.at, (game.scene.columns - 1e-3, game.scene.rows - 1e-3))))


def public_terrain(game: Game) -> Terrain:
    known, squares, scene = explored(game), known_squares(game), game.scene
    if known is None or squares is None:
        return scene.terrain
    return _terrain(scene.terrain, known, squares, rock(scene).plugs)


@memo(4)
def _terrain(terrain: Terrain, known: Mask, squares: Flags, plugs: Flags | None) -> Terrain:
    """What is unknown is plain floor, which has no edges to draw at the rim of the fog."""
    kinds = codes(terrain)
    rows, columns = kinds.shape
    shown = np.where(squares, kinds, np.uint8(ord(FLOOR)))
    if plugs is not None:
        shown[plugs & ~squares & known.squares((columns, rows), WALL_FACE)] = ord(SOLID)
    text = shown.tobytes().decode()
    return tuple(text[start : start + columns] for start in range(0, len(text), columns))


@memo(4)
def known_heights(heights: tuple[tuple[int, int, int], ...], squares: Flags | None) -> tuple[tuple[int, int, int], ...]:
    return heights if squares is None else tuple(height for height in heights if squares[height[1], height[0]])


@memo(4)
def known_props(props: tuple[Prop, ...], squares: Flags | None) -> tuple[Prop, ...]:
    if squares is None or not props:
        return props
    (x, y), (width, depth) = np.array([prop.at for prop in props]).T, np.array([prop.size for prop in props]).T
    sums = np.pad(squares.cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))
    right, bottom = np.minimum(x + width, squares.shape[1]), np.minimum(y + depth, squares.shape[0])
    return tuple(props[i] for i in np.flatnonzero(sums[bottom, right] - sums[y, right] - sums[bottom, x] + sums[y, x]))


@memo(4)
def known_labels(labels: tuple[Label, ...], known: Mask | None) -> tuple[Label, ...]:
    return tuple(label for label in labels if not label.secret and (known is None or known.holds(label.at)))


@memo(4)
def known_strokes(strokes: tuple[Stroke, ...], known: Mask | None) -> tuple[Stroke, ...]:
    return tuple(
        stroke if points is stroke.points else stroke.but(points=points)
        for stroke in strokes
        if not stroke.secret
        for points in known_parts(stroke.points, known)
    )


def known_parts(points: tuple[Point, ...], known: Mask | None) -> list[tuple[Point, ...]]:
    """The stretches of a line that run over known ground, to within a quarter of a square."""
    if known is None or not points:
        return [points]
    fine, corner = _in_quarters(points)
    inside = known.holds(fine)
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
def _in_quarters(points: tuple[Point, ...]) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    """Points along a line, and which of them are its own."""
    corners = np.array(points, np.float64)
    legs = np.diff(corners, axis=0)
    counts = np.maximum(1, np.ceil(np.hypot(*legs.T) * 4)).astype(np.intp)
    leg = np.repeat(np.arange(len(legs)), counts)
    step = np.arange(len(leg)) - (np.cumsum(counts) - counts)[leg]
    fine = corners[leg] + legs[leg] * (step / counts[leg])[:, None]
    return np.vstack((fine, corners[-1:])), np.append(step == 0, True)
