"""The map as it is for one who passes through walls, or between bars."""

from vtt.geometry.terrain import LOW, SOLID, Terrain
from vtt.geometry.walls import Wall
from vtt.memo import memo
from vtt.model.features import Prop
from vtt.model.game import Game
from vtt.model.traits import Traits


def as_it_passes(game: Game, able: Traits) -> Game:
    return _without_walls(game) if able.phasing else _without_bars(game) if able.amorphous else game


@memo(2)
def _without_bars(game: Game) -> Game:
    walls = _all_but_bars(game.scene.walls)
    return game if walls is game.scene.walls else game.with_scene(game.scene.but(walls=walls))


@memo(2)
def _all_but_bars(walls: tuple[Wall, ...]) -> tuple[Wall, ...]:
    kept = tuple(wall for wall in walls if wall.kind != "bars")
    return walls if len(kept) == len(walls) else kept


@memo(2)
def _without_walls(game: Game) -> Game:
    """What was solid is only an obstacle."""
    scene = game.scene
    terrain, props = _softened(scene.terrain, scene.props)
    return game.with_scene(scene.but(walls=(), opened=frozenset(), terrain=terrain, props=props))


@memo(2)
def _softened(terrain: Terrain, props: tuple[Prop, ...]) -> tuple[Terrain, tuple[Prop, ...]]:
    lowered = (prop.but(cover="higher") if prop.cover == "total" else prop for prop in props)
    return tuple(row.replace(SOLID, LOW) for row in terrain), tuple(lowered)
