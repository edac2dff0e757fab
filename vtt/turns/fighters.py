"""Who is in the fight, and who has a turn to come."""

from vtt.combat.conditions.bonds import leaders
from vtt.memo import memo
from vtt.model.conditions import held
from vtt.model.creature import Creature
from vtt.model.fight import Fight, Slot
from vtt.model.floors import everyone
from vtt.model.game import Game
from vtt.model.traits import traits
from vtt.rules.turns import Phase


def phase_of(game: Game) -> Phase | None:
    return game.rules.turns.phase(game.scene.fight.phase) if game.scene.fight else None


def fighters(game: Game) -> tuple[Creature, ...]:
    """Those in the fight, in its order, on whatever floor."""
    return _in_order((game.scene.fight or Fight()).order, everyone(game))


def fighters_here(game: Game) -> tuple[Creature, ...]:
    return _in_order((game.scene.fight or Fight()).order, game.scene.creatures)


@memo(4)
def _in_order(order: tuple[Slot, ...], creatures: tuple[Creature, ...]) -> tuple[Creature, ...]:
    by_id = {creature.id: creature for creature in creatures}
    return tuple(by_id[slot.id] for slot in order if slot.id in by_id)


def in_fight(game: Game, id: int) -> bool:
    fight = game.scene.fight
    return fight is not None and id in _ids(fight.order)


@memo(4)
def _ids(order: tuple[Slot, ...]) -> frozenset[int]:
    return frozenset(slot.id for slot in order)


def sits_out(game: Game, creature: Creature) -> bool:
    """Its turn starts and ends, for the sake of its timers, but play doesn't stop there."""
    now = traits(game.rules, creature)
    return creature.hp <= 0 or now.loses_turn or now.gone


def followers(game: Game) -> dict[int, int]:
    return {follower: leader for follower, leader in leaders(game).items() if in_fight(game, leader)}


def idle_followers(game: Game) -> set[int]:
    """The mounts and summons that have not been commanded."""
    led = map(game.anyone, followers(game))
    commands = any(rule.commanded for rule in game.rules.conditions.values()) if followers(game) else False
    waits = (c for c in led if commands or c.summoner is not None)
    return {c.id for c in waits if not any(rule.commanded for _, rule in held(game.rules, c))}


def waiting(game: Game) -> list[Slot]:
    """Those with a turn of their own still to come."""
    fight = game.scene.fight or Fight()
    skipped = {*fight.done, *fight.acting, *followers(game)}
    present = {creature.id for creature in everyone(game)}
    return [slot for slot in fight.order if slot.id in present and slot.id not in skipped]
