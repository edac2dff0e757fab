"""The walls that the players have seen, in a form that says nothing of how they were drawn or what they hide."""

from itertools import chain
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from vtt import limits
from vtt.geometry.sight_mask import Mask
from vtt.geometry.terrain import SOLID, Terrain, codes
from vtt.geometry.walls import Wall, WallKind
from vtt.memo import memo
from vtt.tactics.knowledge.faces import in_front, unscreened

_KINDS: tuple[WallKind, ...] = ("wall", "window", "bars", "curtain", "railing")
_DIGITS = 6
_APART = 8.0 * limits.MAP_SIDE


class _Probes(NamedTuple):
    points: NDArray[np.float64]
    untested: NDArray[np.bool_]  # the pieces whose points may yet lie beyond another wall


class _Runs(Struct, frozen=True, eq=False):
    """Straight runs of wall, each cut into pieces at the grid lines that it crosses."""

    drawn: tuple[Wall, ...]
    lines: NDArray[np.float64]  # x1, y1, x2, y2
    looks: NDArray[np.intp]  # twice the place of its kind, and 1 more for an outline
    walls: NDArray[np.object_]  # None until it has been seen whole
    run: NDArray[np.intp]  # of each piece
    pieces: NDArray[np.float64]  # x1, y1, x2, y2
    probes: list[_Probes]  # just one, swapped whole as more are tested, since other threads read it
    on_grid: NDArray[np.intp]  # the pieces of plain wall that lie along a grid line
    beside: NDArray[np.intp]  # the two squares that each of those parts, counted from 1


def seen_walls(walls: tuple[Wall, ...], floor: Mask | None, terrain: Terrain, plugs: Mask) -> tuple[Wall, ...]:
    """Of walls whose secret doors are already disguised. Runs are joined, so there is no seam, and have no ids."""
    runs = _runs(walls)
    return _known(runs, _shown(runs, floor, terrain, plugs))


@memo(4)
def _shown(runs: _Runs, floor: Mask | None, terrain: Terrain, plugs: Mask) -> bytes:
    """A wall along the face of rock is left out: it would stand out from the rock on either side of it."""
    shown = np.ones(len(runs.run), bool) if floor is None else _facing(runs, floor)
    solid = np.pad(codes(terrain) == ord(SOLID), 1)
    x, y = runs.beside[..., 0].clip(0, solid.shape[1] - 1), runs.beside[..., 1].clip(0, solid.shape[0] - 1)
    shown[runs.on_grid[(solid[y, x] | plugs.holds(runs.beside - 0.5)).any(axis=0)]] = False
    return shown.tobytes()


def _facing(runs: _Runs, floor: Mask) -> NDArray[np.bool_]:
    """A wall may hide another an inch behind it. Testing for that is slow, so it waits until a piece seems seen."""
    points, untested = runs.probes[0]
    found = np.asarray(floor.holds(points).any(axis=(0, 1)))
    if (new := found & untested).any():
        points = points.copy()
        points[:, :, new] = unscreened(runs.drawn, points[:, :, new])
        runs.probes[0] = _Probes(points, untested & ~new)
        found[new] = floor.holds(points[:, :, new]).any(axis=(0, 1))
    return found


@memo(4)
def _known(runs: _Runs, flags: bytes) -> tuple[Wall, ...]:
    seen = np.frombuffer(flags, bool)
    joined = seen[:-1] & seen[1:] & (runs.run[:-1] == runs.run[1:])
    first, last = np.flatnonzero(seen & np.append(True, ~joined)), np.flatnonzero(seen & np.append(~joined, True))
    run = runs.run[first]
    whole = last + 1 - first == np.bincount(runs.run)[run]
    for index in run[whole & ~runs.walls[run].astype(bool)].tolist():
        runs.walls[index] = _wall(runs.lines[index].tolist(), int(runs.looks[index]))
    walls = runs.walls[run]
    for index in np.flatnonzero(~whole).tolist():
        ends = runs.pieces[first[index], :2].tolist() + runs.pieces[last[index], 2:].tolist()
        walls[index] = _wall(ends, int(runs.looks[run[index]]))
    return tuple(walls.tolist())


def _wall(ends: list[float], look: int) -> Wall:
    return Wall(0, (ends[0], ends[1]), (ends[2], ends[3]), _KINDS[look // 2], outline=bool(look % 2))


@memo(4)
def _runs(walls: tuple[Wall, ...]) -> _Runs:
    rows = ((*w.a, *w.b, _KINDS.index(w.kind) * 2 + w.outline) for w in walls if not w.opens and w.a != w.b)
    lines, looks = _joined(np.fromiter(chain.from_iterable(rows), np.float64).reshape(-1, 5))
    run, pieces = cut_at_grid(lines)
    a, b = pieces[:, :2], pieces[:, 2:]
    across = (a == b) & (a % 1 == 0)
    on_grid = np.flatnonzero(across.any(axis=1) & (looks[run] == 0))
    after = np.floor((a + b)[on_grid] / 2).astype(np.intp) + 1
    beside = np.stack((after, after - across[on_grid]))
    probes = [_Probes(probes_of(pieces), np.ones(len(run), bool))]
    return _Runs(walls, lines, looks, np.full(len(lines), None), run, pieces, probes, on_grid, beside)


def _joined(rows: NDArray[np.float64]) -> tuple[NDArray[np.float64], NDArray[np.intp]]:
    """Segments that look alike and touch along one line become one."""
    lines = rows[:, :4].round(_DIGITS)
    backwards = (lines[:, 0] > lines[:, 2]) | ((lines[:, 0] == lines[:, 2]) & (lines[:, 1] > lines[:, 3]))
    lines = np.where(backwards[:, None], lines[:, (2, 3, 0, 1)], lines) + 0.0
    x1, y1, x2, y2 = lines.T
    angle = np.arctan2(y2 - y1, x2 - x1)
    cos, sin = np.cos(angle), np.sin(angle)
    keys = np.column_stack((rows[:, 4], angle.round(4), (x1 * sin - y1 * cos).round(3)))
    starts, ends = x1 * cos + y1 * sin, x2 * cos + y2 * sin
    order = np.lexsort((starts, *keys.T))
    lines, keys = lines[order], keys[order]
    # Laid end to end, far apart, so that one running maximum serves every line.
    offset = np.cumsum(np.diff(keys, axis=0, prepend=keys[:1]).any(axis=1)) * _APART
    starts, ends = starts[order] + offset, ends[order] + offset
    reached = np.maximum.accumulate(ends)
    furthest = np.maximum.accumulate(np.where(ends == reached, np.arange(len(ends)), 0))
    first = np.flatnonzero(starts > np.append(-np.inf, reached[:-1]) + 1e-5)
    last = np.append(first[1:], len(lines))[: len(first)] - 1
    return np.hstack((lines[first, :2], lines[furthest[last], 2:])), keys[first, 0].astype(np.intp)


def probes_of(pieces: NDArray[np.float64]) -> NDArray[np.float64]:
    """Points on either side of each piece, near both of its ends."""
    a, b = pieces[:, :2], pieces[:, 2:]
    return in_front(np.stack((a + (b - a) * 0.25, a + (b - a) * 0.75)), b - a)


def cut_at_grid(lines: NDArray[np.float64]) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    """Each line cut where its longer axis crosses the grid."""
    a, b = lines[:, :2], lines[:, 2:]
    axis = np.abs(b - a).argmax(axis=1)
    start, end = a[np.arange(len(a)), axis], b[np.arange(len(a)), axis]
    sign = np.where(end < start, -1.0, 1.0)
    start, end = start * sign, end * sign
    counts = np.maximum(1, np.ceil(end) - np.floor(start)).astype(np.intp)
    run = np.repeat(np.arange(len(lines)), counts)
    grid = np.floor(start)[run] + np.arange(len(run)) - (np.cumsum(counts) - counts)[run]
    length = np.maximum(end - start, 1e-9)[run]
    shares = [((grid + step - start[run]) / length).clip(0, 1)[:, None] for step in (0, 1)]
    return run, np.hstack([a[run] + (b - a)[run] * share for share in shares]).round(_DIGITS) + 0.0
