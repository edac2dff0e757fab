"""The game as the players believe it to be. What they are shown of a ruling is worked out on this."""

from vtt.memo import memo
from vtt.model.creature import Condition, Creature
from vtt.model.fight import Fight
from vtt.model.game import Game
from vtt.projection.public_map import believed_open, believed_walls
from vtt.projection.public_names import public_names
from vtt.projection.shading import explored
from vtt.rules.ruleset import Ruleset
from vtt.tactics.sight_party import knowing_only, visible_ids


@memo(4)
def public_game(game: Game, seen: frozenset[int]) -> Game:
    names = public_names(game.scene.creatures, visible_ids(game))
    scene, known = knowing_only(game, seen).scene, explored(game)
    return game.with_scene(
        scene.but(
            walls=believed_walls(game),
            opened=believed_open(game),
            creatures=tuple(_as_seen(game.rules, creature, names[creature.id], seen) for creature in scene.creatures),
            fog=scene.fog if known is None else scene.fog.with_explored(known).but(confines=True),
            fight=_among(scene.fight, seen) if scene.fight else None,
            pending=None,
        )
    )


def public_conditions(rules: Ruleset, creature: Creature) -> tuple[Condition, ...]:
    return tuple(
        c for c in creature.conditions if c.name not in rules.conditions or not rules.conditions[c.name].secret
    )


@memo(512)
def _as_seen(rules: Ruleset, creature: Creature, name: str, seen: frozenset[int]) -> Creature:
    conditions = public_conditions(rules, creature)
    return creature.but(
        name=name,
        conditions=tuple(c if c.source in seen else c.but(source=None) for c in conditions),
        summoner=creature.summoner if creature.summoner in seen else None,
    )


def _among(fight: Fight, seen: frozenset[int]) -> Fight:
    return fight.but(
        order=tuple(slot for slot in fight.order if slot.id in seen),
        acting=tuple(id for id in fight.acting if id in seen),
        done=tuple(id for id in fight.done if id in seen),
        picked=fight.picked if fight.picked in seen else None,
        early=tuple(id for id in fight.early if id in seen),
        declared=tuple(deed for deed in fight.declared if deed.who in seen),
        underway=tuple(each for each in fight.underway if each.deed.who in seen),
    )
