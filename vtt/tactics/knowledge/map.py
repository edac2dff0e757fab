"""The map as far as the party has seen it."""

import numpy as np

from vtt.geometry.arrays import Flags
from vtt.geometry.sight_mask import EMPTY, Mask
from vtt.geometry.terrain import FLOOR, SOLID, Terrain, codes
from vtt.geometry.walls import Wall
from vtt.memo import memo
from vtt.model.features import Prop
from vtt.model.game import Game
from vtt.tactics.knowledge.district import district_of, walls_in
from vtt.tactics.knowledge.doors import doors_as_seen, doors_by_id, doors_in
from vtt.tactics.knowledge.faces import open_ground
from vtt.tactics.knowledge.ground import charted, in_rows, props_on, taken_for_rock
from vtt.tactics.knowledge.memory import as_remembered
from vtt.tactics.knowledge.walls import seen_walls
from vtt.tactics.sight.party import disguised, in_view
from vtt.tactics.sight.rock import Rock, rock

Heights = tuple[tuple[int, int, int], ...]


@memo(4)
def explored(game: Game) -> Mask | None:
    """The ground that is on the players' map, with the faces of its walls; None if all of it is."""
    fog = game.scene.fog
    if fog.mode == "off":
        return None
    return _joined(fog.explored, in_view(game)) if fog.mode == "sight" else fog.explored


@memo(4)
def _joined(remembered: Mask, seen: Mask) -> Mask:
    return remembered | seen if seen - remembered else remembered


def known_ground(game: Game) -> Mask | None:
    """The same without the faces, so nothing in it is beyond a wall."""
    known = explored(game)
    return None if known is None else open_ground(as_remembered(game.scene), known)


@memo(4)
def known_squares(game: Game) -> Flags | None:
    """Indexed [y, x]; None where there is no fog."""
    known = explored(game)
    return None if known is None else charted(as_remembered(game.scene), known)


@memo(4)
def believed_open(game: Game) -> frozenset[int]:
    """A door that swings out of sight stays as the party last saw it."""
    scene = as_remembered(game.scene)
    return doors_as_seen(scene, in_view(game), game) if scene.fog.mode == "sight" else scene.opened


def believed_walls(game: Game) -> tuple[Wall, ...]:
    """With the unexplored ones close by."""
    walls, known = as_remembered(game.scene).walls, explored(game)
    return disguised(walls if known is None else walls_in(walls, district_of(known)), believed_open(game))


def known_doors(game: Game) -> tuple[Wall, ...]:
    walls, floor = believed_walls(game), known_ground(game)
    return _chosen_doors(walls, None if floor is None else doors_in(walls, floor))


@memo(4)
def _chosen_doors(walls: tuple[Wall, ...], ids: frozenset[int] | None) -> tuple[Wall, ...]:
    return tuple(door for door in doors_by_id(walls).values() if ids is None or door.id in ids)


def known_walls(game: Game) -> tuple[Wall, ...]:
    """Those that don't open."""
    known = explored(game)
    plugs = EMPTY if known is None else _plugs(rock(as_remembered(game.scene)), known)
    return seen_walls(believed_walls(game), known_ground(game), known_terrain(game), plugs)


@memo(4)
def _plugs(solid: Rock, known: Mask) -> Mask:
    return solid.mouths.plugs(known)


def known_terrain(game: Game, unknown: str = FLOOR) -> Terrain:
    """Plain floor has no edges to draw at the rim of the fog."""
    known, squares, scene = explored(game), known_squares(game), as_remembered(game.scene)
    if known is None or squares is None:
        return scene.terrain
    return _terrain(scene.terrain, squares, taken_for_rock(scene, known), unknown)


@memo(4)
def _terrain(terrain: Terrain, squares: Flags, plugs: Flags | None, unknown: str) -> Terrain:
    kinds = codes(terrain)
    shown = np.where(squares, kinds, np.uint8(ord(unknown)))
    if plugs is not None:
        shown[plugs] = ord(SOLID)
    return in_rows(shown.tobytes(), len(terrain[0]))


def known_heights(game: Game) -> Heights:
    heights = as_remembered(game.scene).heights
    return heights and _heights(heights, known_squares(game))


@memo(4)
def _heights(heights: Heights, squares: Flags | None) -> Heights:
    return heights if squares is None else tuple(height for height in heights if squares[height[1], height[0]])


def known_props(game: Game) -> tuple[Prop, ...]:
    return props_on(as_remembered(game.scene).props, known_squares(game))
