"""The map as it is for one who passes through walls."""

from vtt.geometry.terrain import LOW, SOLID, Terrain
from vtt.memo import memo
from vtt.model.features import Prop
from vtt.model.game import Game


@memo(2)
def without_walls(game: Game) -> Game:
    """What was solid is only an obstacle."""
    scene = game.scene
    terrain, props = _softened(scene.terrain, scene.props)
    return game.with_scene(scene.but(walls=(), opened=frozenset(), terrain=terrain, props=props))


@memo(2)
def _softened(terrain: Terrain, props: tuple[Prop, ...]) -> tuple[Terrain, tuple[Prop, ...]]:
    lowered = (prop.but(cover="higher") if prop.cover == "total" else prop for prop in props)
    return tuple(row.replace(SOLID, LOW) for row in terrain), tuple(lowered)
