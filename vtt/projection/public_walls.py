"""The walls that the players have seen, in a form that says nothing of how they were drawn or what they hide."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from vtt.geometry.sight_mask import Mask
from vtt.geometry.terrain import SOLID, Terrain, codes
from vtt.geometry.walls import Wall, WallKind
from vtt.memo import memo

_KINDS: tuple[WallKind, ...] = ("wall", "window", "bars", "curtain")
_DIGITS = 6


@dataclass(frozen=True, eq=False)
class _Runs:
    """Straight runs of wall, each cut into pieces at the grid lines that it crosses."""

    walls: NDArray[np.object_]
    run: NDArray[np.intp]  # of each piece
    pieces: NDArray[np.float64]  # x1, y1, x2, y2
    probes: NDArray[np.float64]  # points near both ends of each piece
    on_grid: NDArray[np.intp]  # the pieces of plain wall that lie along a grid line
    beside: NDArray[np.intp]  # the two squares that each of those parts, counted from 1


def public_walls(walls: tuple[Wall, ...], known: Mask | None, terrain: Terrain) -> tuple[Wall, ...]:
    """Of walls whose secret doors are already disguised. Runs are joined, so there is no seam, and have no ids."""
    runs = _runs(walls)
    return _known(runs, _shown(runs, known, terrain))


@memo(4)
def _shown(runs: _Runs, known: Mask | None, terrain: Terrain) -> bytes:
    """A wall along the face of rock is left out: it would stand out from the rock on either side of it."""
    shown = np.ones(len(runs.run), bool) if known is None else np.logical_or(*known.holds(runs.probes))
    solid = np.pad(codes(terrain) == ord(SOLID), 1)
    x, y = runs.beside[..., 0].clip(0, solid.shape[1] - 1), runs.beside[..., 1].clip(0, solid.shape[0] - 1)
    shown[runs.on_grid[solid[y, x].any(axis=0)]] = False
    return shown.tobytes()


@memo(4)
def _known(runs: _Runs, flags: bytes) -> tuple[Wall, ...]:
    seen = np.frombuffer(flags, bool)
    joined = seen[:-1] & seen[1:] & (runs.run[:-1] == runs.run[1:])
    first, last = np.flatnonzero(seen & np.append(True, ~joined)), np.flatnonzero(seen & np.append(~joined, True))
    walls = runs.walls[runs.run[first]]
    for index in np.flatnonzero(last + 1 - first != np.bincount(runs.run)[runs.run[first]]).tolist():
        (x1, y1), (x2, y2) = runs.pieces[first[index], :2].tolist(), runs.pieces[last[index], 2:].tolist()
        walls[index] = Wall(0, (x1, y1), (x2, y2), walls[index].kind, outline=walls[index].outline)
    return tuple(walls)


@memo(4)
def _runs(walls: tuple[Wall, ...]) -> _Runs:
    rows = [(*w.a, *w.b, _KINDS.index(w.kind) * 2 + w.outline) for w in walls if not w.opens and w.a != w.b]
    lines, looks = _joined(np.array(rows, np.float64).reshape(-1, 5))
    whole = np.empty(len(lines), object)
    whole[:] = [
        Wall(0, (x1, y1), (x2, y2), _KINDS[look // 2], outline=bool(look % 2))
        for (x1, y1, x2, y2), look in zip(lines.tolist(), looks.tolist(), strict=True)
    ]
    run, pieces = _cut(lines)
    a, b = pieces[:, :2], pieces[:, 2:]
    across = (a == b) & (a % 1 == 0)
    on_grid = np.flatnonzero(across.any(axis=1) & (looks[run] == 0))
    after = np.floor((a + b)[on_grid] / 2).astype(np.intp) + 1
    probes = np.stack((a + (b - a) * 0.25, a + (b - a) * 0.75))
    return _Runs(whole, run, pieces, probes, on_grid, np.stack((after, after - across[on_grid])))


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
    joined: list[list[float]] = []
    looks, last_key, reached = [], None, 0.0
    for line, key, start, end in zip(*(part[order].tolist() for part in (lines, keys, starts, ends)), strict=True):
        if key != last_key or start > reached + 1e-5:
            joined.append(line)
            looks.append(key[0])
            last_key, reached = key, end
        elif end > reached:
            joined[-1][2:], reached = line[2:], end
    return np.array(joined, np.float64).reshape(-1, 4), np.array(looks, np.intp)


def _cut(lines: NDArray[np.float64]) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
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
