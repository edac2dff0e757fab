"""The squares that the players have on their map."""

from vtt.geometry.arrays import Flags
from vtt.geometry.sight_mask import MapSize, Mask
from vtt.memo import memo
from vtt.model.scene import Scene
from vtt.tactics.sight_regions import WALL_FACE
from vtt.tactics.sight_rock import Rock, rock


def charted(scene: Scene, explored: Mask) -> Flags:
    """Indexed [y, x]. The face of a wall tells nothing of the square behind it."""
    return _charted(explored, rock(scene), (scene.columns, scene.rows))


def off_limits(scene: Scene) -> Flags | None:
    """Squares that no route may enter. There are none, except in the copy that the players' previews are ruled on."""
    return _inverse(charted(scene, scene.fog.explored)) if scene.fog.confines else None


@memo(4)
def _charted(explored: Mask, solid: Rock, size: MapSize) -> Flags:
    squares = explored.squares(size, WALL_FACE)
    if solid.plugs is not None:
        squares &= ~solid.plugs | (explored & solid.hollow).squares(size)
    return squares


@memo(2)
def _inverse(squares: Flags) -> Flags:
    return ~squares
