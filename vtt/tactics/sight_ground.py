"""The squares that the players have on their map."""

import numpy as np
from numpy.typing import NDArray

from vtt.geometry.sight_mask import Mask
from vtt.memo import memo
from vtt.model.scene import Scene
from vtt.tactics.ground import ground
from vtt.tactics.sight_regions import ROCK_FACE, WALL_FACE
from vtt.tactics.sight_rock import rock

Squares = NDArray[np.bool_]


def charted(scene: Scene, explored: Mask) -> Squares:
    """Indexed [y, x]. The face of a wall tells nothing of the square behind it."""
    return _charted(explored, rock(scene), ground(scene).solid)


def off_limits(scene: Scene) -> Squares | None:
    """Squares that no route may enter. There are none, except in the copy that the players' previews are ruled on."""
    return _inverse(charted(scene, scene.fog.explored)) if scene.fog.confines else None


@memo(4)
def _charted(explored: Mask, looks_solid: Squares, solid: Squares) -> Squares:
    size = solid.shape[1], solid.shape[0]
    squares = explored.squares(size, WALL_FACE)
    if looks_solid is not solid:
        squares &= ~looks_solid | solid | explored.squares(size, ROCK_FACE)
    return squares


@memo(2)
def _inverse(squares: Squares) -> Squares:
    return ~squares
