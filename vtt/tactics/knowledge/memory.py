"""A room that changes out of the party's sight stays on their map as they last saw it."""

from itertools import count
from typing import TypeVar

import numpy as np
import shapely
from msgspec.structs import asdict, replace
from numpy.typing import NDArray

from vtt.geometry.arrays import Flags
from vtt.geometry.sight_mask import Mask
from vtt.geometry.terrain import Terrain, codes
from vtt.geometry.tuple_changes import differing
from vtt.geometry.wall_index import as_lines, as_segments, meeting_box
from vtt.geometry.walls import Wall
from vtt.memo import memo
from vtt.model.fog import Fog, Layout
from vtt.model.scene import Scene
from vtt.tactics.knowledge.faces import open_ground
from vtt.tactics.knowledge.ground import charted, in_rows, props_on
from vtt.tactics.knowledge.walls import cut_at_grid, probes_of

T = TypeVar("T")

_HAIR = 1e-3  # squares


def as_remembered(scene: Scene) -> Scene:
    """With what the party last saw in place of what has changed since. Unexplored ground is as it really is."""
    layout = scene.fog.remembered
    return scene if layout is None else scene.but(**asdict(layout), fog=scene.fog.but(remembered=None))


def layout_of(scene: Scene) -> Layout:
    return Layout(scene.terrain, scene.heights, scene.walls, scene.props)


def after_a_look(old: Scene, scene: Scene, seen: Mask) -> Fog:
    """The scene's fog once the party, whose picture of the map was `old`, has looked at a region."""
    return _with_lost_doors_apart(scene.fog.but(remembered=_remembered_after(old, scene, seen)), scene.walls)


def _with_lost_doors_apart(fog: Fog, true: tuple[Wall, ...]) -> Fog:
    """A door that is only remembered takes an id below zero, as a new door may be given its own."""
    if fog.remembered is None or fog.remembered.walls is true:
        return fog
    walls = fog.remembered.walls
    ids = _ids_for_lost_doors(walls, true)
    if not ids:
        return fog
    moved = {door.id: id for door, id in ids.items()}
    return fog.but(
        remembered=fog.remembered.but(walls=tuple(replace(w, id=ids[w]) if w in ids else w for w in walls)),
        seen_open=frozenset(moved.get(id, id) for id in fog.seen_open),
    )


@memo(4)
def _ids_for_lost_doors(walls: tuple[Wall, ...], true: tuple[Wall, ...]) -> dict[Wall, int]:
    doors, changed = [wall for wall in walls if wall.opens], differing(walls, true)
    free = count(min([0, *(door.id for door in doors)]) - 1, -1)
    return {door: next(free) for door in doors if door.id >= 0 and door in changed}


def _remembered_after(old: Scene, scene: Scene, seen: Mask) -> Layout | None:
    """What is left of the `old` picture; None if nothing is out of date."""
    layout = true = layout_of(scene)
    if old.walls is not scene.walls:
        layout = layout.but(walls=_walls(old, scene, seen))
    if _may_know_of_a_change(old, scene):
        stale = charted(old, scene.fog.explored) & ~(looked_at := charted(scene, seen))
        heights, props = differing(old.heights, scene.heights), tuple(differing(old.props, scene.props))
        layout = layout.but(
            terrain=_terrain(old.terrain, scene.terrain, stale),
            heights=_merged(old.heights, scene.heights, {each for each in heights if stale[each[1], each[0]]}),
            props=_merged(old.props, scene.props, {*props_on(props, stale)} - {*props_on(props, looked_at)}),
        )
    if layout == true:
        return None
    return scene.fog.remembered if layout == scene.fog.remembered else layout


def _may_know_of_a_change(old: Scene, scene: Scene) -> bool:
    """To the ground or the props. Most are far from all that they have explored, and then need no chart."""
    left, top, right, bottom = scene.fog.explored.box
    places = [(x, y, 1, 1) for x, y, _ in differing(old.heights, scene.heights)]
    places += [(*prop.at, *prop.size) for prop in differing(old.props, scene.props)]
    if any(x < right and y < bottom and x + wide > left and y + deep > top for x, y, wide, deep in places):
        return True
    rows = zip(old.terrain[top:bottom], scene.terrain[top:bottom], strict=False)
    return old.terrain is not scene.terrain and any(was[left:right] != now[left:right] for was, now in rows)


def _merged(old: tuple[T, ...], true: tuple[T, ...], unseen: set[T]) -> tuple[T, ...]:
    """The same tuple as before wherever it can be, so that caches keyed on it stay valid."""
    if not unseen:
        return true
    if not (seen := differing(old, true) - unseen):
        return old
    return (*(each for each in old if each not in seen), *(each for each in true if each in seen))


def _terrain(old: Terrain, true: Terrain, stale: Flags) -> Terrain:
    if old is true:
        return true
    kinds = np.where(stale, codes(old), codes(true))
    same = (each for each in (true, old) if np.array_equal(kinds, codes(each)))
    return next(same, None) or in_rows(kinds.tobytes(), len(true[0]))


def _walls(old: Scene, scene: Scene, seen: Mask) -> tuple[Wall, ...]:
    # Most edits are in view or on unexplored ground, which can be told without making a wall of each piece.
    if not _out_of_sight(old, scene, seen, _changed_segments(old.walls, scene.walls, scene.fog.explored.box)).any():
        return scene.walls
    before, after, changed, gone = _in_pieces(old.walls, scene.walls)
    segments = as_segments(changed)
    unseen = _out_of_sight(old, scene, seen, segments)
    if not unseen.any():
        return scene.walls
    if unseen.all():
        return old.walls
    # What replaces a piece comes with its going, or a secret door off the grid would leave a gap.
    lines = as_lines(segments)
    cleared = shapely.union_all(shapely.buffer(lines[gone & ~unseen], _HAIR, cap_style="flat"))
    unseen &= gone | (shapely.length(shapely.intersection(lines, cleared)) < 10 * _HAIR)
    return _merged(before, after, {changed[index] for index in np.flatnonzero(unseen)})


def _out_of_sight(old: Scene, scene: Scene, seen: Mask, pieces: NDArray[np.float64]) -> NDArray[np.bool_]:
    """The pieces that stand on remembered ground, with neither side in view."""
    probes = probes_of(pieces)
    found = np.asarray(scene.fog.explored.holds(probes).any(axis=(0, 1)))
    if found.any():
        found &= ~open_ground(scene, seen).holds(probes).any(axis=(0, 1))
    if found.any():
        found &= open_ground(old, scene.fog.explored).holds(probes).any(axis=(0, 1))
    return found


@memo(4)
def _changed_segments(old: tuple[Wall, ...], true: tuple[Wall, ...], near: tuple[int, ...]) -> NDArray[np.float64]:
    segments, (left, top, right, bottom) = as_segments(tuple(differing(old, true))), near
    return cut_at_grid(segments[meeting_box(segments, (left - 1, top - 1, right + 1, bottom + 1))])[1]


@memo(4)
def _in_pieces(
    old: tuple[Wall, ...], true: tuple[Wall, ...]
) -> tuple[tuple[Wall, ...], tuple[Wall, ...], tuple[Wall, ...], NDArray[np.bool_]]:
    """Both, with changed walls cut up, as only one end may be in view; then what differs, and which of that is gone."""
    changed = differing(old, true)
    before, after = _cut(old, changed), _cut(true, changed)
    unlike = differing(before, after)
    gone, come = ([wall for wall in walls if wall in unlike] for walls in (before, after))
    return before, after, (*gone, *come), np.arange(len(gone) + len(come)) < len(gone)


def _cut(walls: tuple[Wall, ...], changed: frozenset[Wall]) -> tuple[Wall, ...]:
    fixed = tuple(wall for wall in walls if wall in changed and not wall.opens)
    if not fixed:
        return walls
    owners, pieces = cut_at_grid(as_segments(fixed))
    cut = (
        Wall(0, (x1, y1), (x2, y2), fixed[owner].kind, outline=fixed[owner].outline)
        for owner, (x1, y1, x2, y2) in zip(owners.tolist(), pieces.tolist(), strict=True)
    )
    return (*(wall for wall in walls if wall.opens or wall not in changed), *cut)
