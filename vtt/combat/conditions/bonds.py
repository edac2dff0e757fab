"""Ties between creatures: mounts, summons and holds."""

from itertools import chain
from operator import attrgetter

from vtt.memo import memo
from vtt.model.conditions import causes
from vtt.model.creature import Creature
from vtt.model.floors import everyone
from vtt.model.game import Game
from vtt.model.record import find
from vtt.model.traits import traits
from vtt.rules.ruleset import Ruleset


def held_by(game: Game, holder: Creature) -> list[Creature]:
    """Those that it has seized, and drags along when it moves."""
    conditions = chain.from_iterable(map(attrgetter("conditions"), game.scene.creatures))
    if holder.id not in map(attrgetter("source"), conditions):
        return []  # the usual case, asked of everyone in an area
    return [c for c in game.scene.creatures if c.conditions and holder.id in holders_of(game, c)]


def holders_of(game: Game, creature: Creature) -> list[int]:
    sources = (c.source for c, rule in causes(game.rules, creature) if rule.dragged)
    return [source for source in sources if source is not None and source != creature.id]


def encloser_of(rules: Ruleset, creature: Creature) -> int | None:
    """One who is away is inside nobody, and has a number that no creature has."""
    if not creature.conditions:
        return None
    inside = (c.source for c, rule in causes(rules, creature) if rule.enclosed)
    return -creature.id if traits(rules, creature).away else next(inside, None)


def kept_apart(rules: Ruleset, one: Creature, other: Creature) -> Creature | None:
    """Whichever of the two is inside a third creature, or away, where the other isn't."""
    first, second = encloser_of(rules, one), encloser_of(rules, other)
    if first == second or first == other.id or second == one.id:
        return None
    return one if first is not None else other


def riders_of(game: Game, mount: Creature) -> list[Creature]:
    return [c for c in game.scene.creatures if c.carried_by == mount.id and mount_of(game, c)]


def mount_of(game: Game, rider: Creature) -> Creature | None:
    if rider.carried_by is None or rider.carried_by in holders_of(game, rider):
        return None
    return find(everyone(game), rider.carried_by)


@memo(4)
def leaders(game: Game) -> dict[int, int]:
    """For each summon and mount that acts only when commanded, the creature in whose turn it does."""
    found: dict[int, int] = {}
    for creature in everyone(game):
        if creature.summoner is None and creature.carried_by is None:
            continue
        summoner = find(everyone(game), creature.summoner) if creature.summoner is not None else None
        if summoner and not traits(game.rules, summoner).gone:
            found[creature.id] = summoner.id
        mount = mount_of(game, creature) if game.rules.turns.mounts_share_turn else None
        if mount and traits(game.rules, creature).can_act:
            found.setdefault(mount.id, creature.id)
    return {follower: leader for follower, leader in found.items() if leader not in found}
