"""What a creature without wings can climb."""

from vtt.geometry.steps import DIRECTIONS
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.tactics.ground import altitude, ground
from vtt.tactics.movement.steps import steps


def has_handholds(game: Game, creature: Creature) -> bool:
    """It is on a square that is climbed, or beside a wall, rock or a cliff that reaches its height."""
    scene, floor, level = game.scene, ground(game.scene), altitude(game.scene, creature)
    masks = steps(scene, 1).masks
    for x, y in creature.squares:
        beside = [(bit, x + dx, y + dy) for bit, (dx, dy) in enumerate(DIRECTIONS) if scene.holds((x + dx, y + dy))]
        if floor.climb[y, x] or any(not masks[y, x] >> bit & 1 or floor.height[v, u] >= level for bit, u, v in beside):
            return True
    return False
