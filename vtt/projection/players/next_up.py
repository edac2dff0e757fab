"""Who or what comes after the present turn, as far as the party can tell."""

from collections.abc import Mapping, Sequence

from vtt.engine.knowledge.spotlight import Spotlight
from vtt.model.creature import Creature
from vtt.model.fight import Fight
from vtt.model.floors import known_cast
from vtt.model.game import Game
from vtt.rules.turns import Phase
from vtt.tactics.knowledge.game import public_conditions
from vtt.tactics.sight.party import visible_ids
from vtt.turns.fighters import followers, phase_of, sits_out
from vtt.turns.schedulers import scheduler_of

_LONGEST = 20  # letters of several names that the strip has room for


def in_touch(game: Game) -> frozenset[int]:
    """Those whom they see here, and their own on other floors."""
    elsewhere = known_cast(game)[len(game.scene.creatures) :]
    return visible_ids(game).union(c.id for c in elsewhere if c.side == "party" and not c.hidden)


def who_is_next(
    game: Game, now: Spotlight, listed: Sequence[Creature], names: Mapping[int, str]
) -> tuple[set[int], str]:
    """Those to mark in the order, and the words for them. `listed` are those that it shows."""
    fight, phase, seen = game.scene.fight or Fight(), phase_of(game), in_touch(game)
    led = {id for id, leader in followers(game).items() if leader in names}
    able = [c for c in listed if c.id not in led and not (c.id in seen and _plainly_sits_out(game, c))]
    waiting = [c.id for c in able if c.id not in now.acting and c.id not in now.done]
    if phase:
        waiting = [c.id for c in able if c.id in waiting and c.side in phase.sides]
        if not waiting:
            return set(), _next_phase(game, fight.phase, able)
    elif not scheduler_of(game.rules).has_conflicts:
        waiting = _in_order(game, fight, waiting, able)
        return set(waiting), names[waiting[0]] + " and others" * bool(waiting[1:]) if waiting else ""
    if not waiting:
        return set(), "anyone in gold" if len(now.acting) > 1 else f"round {now.round + 1}"
    *others, last = (names[id] for id in waiting)
    named = f"{', '.join(others)} or {last}" if others else last
    return set(waiting), named if len(named) <= _LONGEST or not waiting[1:] else f"one of {len(waiting)} yet to act"


def _plainly_sits_out(game: Game, creature: Creature) -> bool:
    if not sits_out(game, creature):
        return False
    return creature.side == "party" or sits_out(game, creature.but(conditions=public_conditions(game.rules, creature)))


def _in_order(game: Game, fight: Fight, waiting: list[int], able: list[Creature]) -> list[int]:
    """The first who waits, in this round or the next, with any who share its turn."""
    ids = set(waiting) or {creature.id for creature in able}
    order = fight.order if waiting else scheduler_of(game.rules).for_new_round(game, fight)
    slots = [slot for slot in order if slot.id in ids]
    slots = [slot for slot in slots if slot.after not in ids or not waiting] or slots
    return [slot.id for slot in slots if slot is slots[0] or (slot.group and slot.group == slots[0].group)]


def _next_phase(game: Game, place: int, able: list[Creature]) -> str:
    phases, sides = game.rules.turns.phases, {creature.side for creature in able}
    later = (*phases[place + 1 :], *phases[: place + 1])
    return next((_called(phase) for phase in later if not phase.opening and sides.intersection(phase.sides)), "")


def _called(phase: Phase) -> str:
    whose = "party" if "party" in phase.sides else "foes" if "foe" in phase.sides else "allies"
    return f"{phase.name.capitalize()} ({whose})"
