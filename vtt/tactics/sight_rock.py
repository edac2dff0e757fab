"""Rock as it looks from outside: a wall across a tunnel's mouth passes for more rock, so it shows no seam."""

import numpy as np
from numpy.typing import NDArray

from vtt.geometry.walls import Wall
from vtt.memo import memo
from vtt.model.scene import Scene
from vtt.tactics.ground import Ground, ground

_WIDEST_MOUTH = 4


def rock(scene: Scene) -> NDArray[np.bool_]:
    """The solid squares, and the first squares of each tunnel that a wall or a secret door stops up."""
    return _rock(scene.walls, ground(scene))


@memo(4)
def _rock(walls: tuple[Wall, ...], squares: Ground) -> NDArray[np.bool_]:
    if not squares.solid.any():
        return squares.solid
    stopped = np.zeros_like(squares.solid)
    for wall in walls:
        if wall.kind in ("wall", "secret"):
            if wall.a[1] == wall.b[1]:
                _stop_up(squares.solid, stopped, wall.a[1], wall.a[0], wall.b[0])
            elif wall.a[0] == wall.b[0]:
                _stop_up(squares.solid.T, stopped.T, wall.a[0], wall.a[1], wall.b[1])
    return squares.solid | stopped if stopped.any() else squares.solid


def _stop_up(solid: NDArray[np.bool_], stopped: NDArray[np.bool_], line: float, a: float, b: float) -> None:
    """For a wall along a row's edge: mark each gap in the rock beside it that it closes from side to side."""
    if line % 1:
        return
    rows, columns = solid.shape
    first, last = max(1, int(np.ceil(min(a, b)))), min(columns - 1, int(max(a, b)))
    for y in (int(line) - 1, int(line)):
        if 0 <= y < rows and first < last:
            jambs = np.flatnonzero(solid[y, first - 1 : last + 1]) + first - 1
            for left, right in zip(jambs[:-1].tolist(), jambs[1:].tolist(), strict=True):
                if 1 < right - left <= _WIDEST_MOUTH + 1:
                    stopped[y, left + 1 : right] = True
