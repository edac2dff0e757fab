"""Who may act now, under each scheduler: a list, sides in phases, or a free order."""

from vtt.combat.bonds import leaders
from vtt.memo import memo
from vtt.model.creature import Creature
from vtt.model.fight import Fight, Slot
from vtt.model.game import Game
from vtt.model.traits import held, traits
from vtt.rules.turns import Phase


def phase_of(game: Game) -> Phase | None:
    fight, turns = game.scene.fight, game.rules.turns
    if fight is None or turns.scheduler != "phases" or not 0 <= fight.phase < len(turns.phases):
        return None
    return turns.phases[fight.phase]


def fighters(game: Game) -> list[Creature]:
    """Those in the fight, in its order."""
    by_id = {creature.id: creature for creature in game.scene.creatures}
    return [by_id[slot.id] for slot in (game.scene.fight or Fight()).order if slot.id in by_id]


def in_fight(game: Game, id: int) -> bool:
    fight = game.scene.fight
    return fight is not None and id in _ids(fight.order)


@memo(4)
def _ids(order: tuple[Slot, ...]) -> frozenset[int]:
    return frozenset(slot.id for slot in order)


def sits_out(game: Game, creature: Creature) -> bool:
    """Its turn starts and ends, for the sake of its timers, but play doesn't stop there."""
    loses_turn = any(rule.loses_turn for _, rule in held(game.rules, creature))
    return creature.hp <= 0 or loses_turn or traits(game.rules, creature).gone


def followers(game: Game) -> dict[int, int]:
    return {follower: leader for follower, leader in leaders(game).items() if in_fight(game, leader)}


def waiting(game: Game) -> list[Slot]:
    """Those with a turn of their own still to come."""
    fight = game.scene.fight or Fight()
    skipped = {*fight.done, *fight.acting, *followers(game)}
    present = {creature.id for creature in game.scene.creatures}
    return [slot for slot in fight.order if slot.id in present and slot.id not in skipped]


def eligible(game: Game) -> list[int]:
    """Who could have the next turn, in a list or in a free order."""
    slots = waiting(game)
    if game.rules.turns.scheduler == "list":
        return [slot.id for slot in slots if slot is slots[0] or 0 != slot.group == slots[0].group]
    ids = {slot.id for slot in slots} | set((game.scene.fight or Fight()).acting)
    unhindered = [slot for slot in slots if slot.after not in ids] or slots
    if due := [slot.id for slot in unhindered if slot.after is not None]:
        return due[:1]
    first = next((slot for slot in unhindered if slot.initiative is not None), None)
    return [slot.id for slot in unhindered if slot.initiative is None or slot is first]


@memo(8)
def on_turn(game: Game) -> tuple[int, ...]:
    """Who may spend from their own pools, or from their side's."""
    fight, turns = game.scene.fight, game.rules.turns
    if fight is None:
        return ()
    ids = set(fight.acting if fight.picked is None else (fight.picked,))
    if turns.scheduler == "free" and not ids:
        ids = set(eligible(game))
    led = followers(game)
    answers = fight.opening_given and any(fight.shared.values())
    able = [
        c for c in fighters(game) if (c.id in ids or (answers and c.side == turns.answering_side)) and c.id not in led
    ]
    return tuple(c.id for c in sorted(able, key=lambda c: c.id not in ids) if not sits_out(game, c))


@memo(8)
def on_the_floor(game: Game) -> tuple[int, ...]:
    """In a phase of single turns: the one whom the GM has named, or else those who have begun to act."""
    fight, phase = game.scene.fight, phase_of(game)
    if fight is None or phase is None or not phase.one_by_one:
        return ()
    if fight.picked is not None:
        return (fight.picked,)
    return tuple(c.id for c in fighters(game) if c.id in fight.acting and (c.so_far.acted or c.so_far.moved))


def whose_turn(game: Game) -> str:
    """For the end of a refusal."""
    if phase := phase_of(game):
        return f"this is the {phase.name} phase"
    names = [game.scene.creature(id).name for id in on_turn(game)]
    return f"it is {' or '.join(names[:3])}'s" if names else "nobody is acting"
