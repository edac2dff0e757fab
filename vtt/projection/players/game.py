"""The game as the players believe it to be, with the names that they use."""

from vtt.memo import memo
from vtt.model.creature import Creature
from vtt.model.floors import known_cast
from vtt.model.game import Game
from vtt.projection.players.names import public_names
from vtt.tactics.knowledge.game import believed
from vtt.tactics.sight.party import visible_ids


@memo(4)
def public_game(game: Game, seen: frozenset[int]) -> Game:
    names, known = public_names(known_cast(game), visible_ids(game)), believed(game, seen)
    return known.with_scene(known.scene.but(creatures=tuple(_called(c, names[c.id]) for c in known.scene.creatures)))


@memo(1024)
def _called(creature: Creature, name: str) -> Creature:
    return creature if creature.name == name else creature.but(name=name)
