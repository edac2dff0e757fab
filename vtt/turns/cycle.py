"""The turn cycle: rounds, phases and turns begin and end, and what hangs on each moment follows."""

from collections.abc import Iterable

from vtt.combat.conditions import own_deed, tick
from vtt.combat.play import Play
from vtt.model.creature import TurnSoFar
from vtt.model.record import find
from vtt.model.stats import field_value
from vtt.model.tasks import Apply, Deed, Moment, Perform
from vtt.model.traits import held, traits
from vtt.rules.effects import Effect
from vtt.rules.turns import MOVEMENT, Phase
from vtt.turns.hazards import meet_areas, rearm_areas
from vtt.turns.order import eligible, fighters, followers, phase_of, sits_out, waiting
from vtt.turns.pools import MOST_POINTS, lapsed, refilled, side_full
from vtt.turns.underway import count_turn, resume

_NAMED = 4


def moment(play: Play, task: Moment) -> None:
    if play.game.scene.fight and task.name in _MOMENTS:
        _MOMENTS[task.name](play, task.who)


def end_turns(play: Play, ids: Iterable[int]) -> None:
    ending = list(ids)
    led = [id for id, leader in followers(play.game).items() if leader in ending and id in play.fight.acting]
    play.then(*(Moment("turn_end", id) for id in dict.fromkeys(ending + led)))


def begin_turns(play: Play, ids: Iterable[int], *, quiet: bool = False) -> None:
    starting = list(ids)
    starting += [id for id, leader in followers(play.game).items() if leader in starting and id not in starting]
    fight, phase = play.fight, phase_of(play.game)
    fresh = [id for id in starting if id not in fight.begun]
    play.change_fight(acting=(*fight.acting, *starting), begun=tuple(id for id in fight.begun if id not in starting))
    if phase is None or phase.turns:
        for creature in play.present(fresh):
            pools = refilled(play.game, creature, "turn")
            play.change(creature.id, pools=pools, diagonals=0, so_far=TurnSoFar())
        rearm_areas(play)
        play.then(*(Moment("turn_start", id) for id in fresh))
    names = [c.name for c in play.present(starting) if not sits_out(play.game, c) and c.id not in followers(play.game)]
    if names and phase is None and not quiet:
        play.say(f"{' and '.join(names)}'s turn.")
    play.then(Moment("settle"))


def _advance(play: Play, wanted: int | None) -> None:
    """Give out the next turn, if nobody has one."""
    fight, scheduler = play.fight, play.rules.turns.scheduler
    if fight.acting or not fight.order or scheduler == "phases":
        return
    choices, slots = eligible(play.game), waiting(play.game)
    able = [c.id for c in play.present(choices) if not sits_out(play.game, c)]
    if not choices:
        # With everyone down, one Next is one round.
        if not play.began_round:
            play.began_round = True
            play.then(Moment("round_end"), Moment("round_start"), Moment("advance", wanted))
    elif wanted is not None and (slot := find(slots, wanted)):
        begin_turns(play, [other.id for other in slots if other is slot or 0 != other.group == slot.group])
    elif scheduler == "list":
        begin_turns(play, choices)
    elif not able:
        begin_turns(play, choices[:1])
    elif len(able) == 1 and all(slot.initiative is None for slot in slots if slot.id == able[0]):
        # One whom initiative has reached may still delay, so its turn starts only when it acts.
        begin_turns(play, able)
    else:
        names = [c.name for c in play.present(able[:_NAMED])] + ["others"] * (len(able) > _NAMED)
        play.say(f"Next to act: {' or '.join(names)}.")


def _settle(play: Play, _: int | None) -> None:
    """Move on from a turn in which nobody can do anything."""
    acting = play.present(play.fight.acting)
    if phase_of(play.game) is None and all(sits_out(play.game, creature) for creature in acting):
        for creature in acting:
            if creature.hp > 0 and not traits(play.rules, creature).gone:
                play.say(f"{creature.name} loses this turn.")
        end_turns(play, play.fight.acting)
        play.then(Moment("advance"))


def _turn_start(play: Play, who: int | None) -> None:
    creature = play.creature(who)
    tick(play, "turn_start", who)
    _hooks(play, creature.id, "turn_start")
    meet_areas(play, play.creature(who))
    resume(play, creature.id)


def _turn_end(play: Play, who: int | None) -> None:
    fight, phase = play.fight, phase_of(play.game)
    if who is None or who not in fight.acting:
        return
    play.change_fight(
        acting=tuple(id for id in fight.acting if id != who),
        done=(*fight.done, who),
        picked=None if fight.picked == who else fight.picked,
    )
    if play.rules.turns.scheduler == "free":
        play.change_fight(order=tuple(s.but(initiative=None, after=None) if s.id == who else s for s in fight.order))
    creature = play.creature(who)
    pools = lapsed(play.rules, creature) if phase is None or phase.turns else {**creature.pools, MOVEMENT: 0}
    play.change(who, pools=pools, diagonals=0, so_far=TurnSoFar())
    if phase is None or phase.turns:
        _hooks(play, who, "turn_end")
        tick(play, "turn_end", who)
        hover = play.rules.movement.fliers_must_move
        aloft = hover and creature.elevation > 0 and creature.carried_by is None and not creature.so_far.moved
        if aloft and not field_value(play.rules, creature, hover):
            play.say(f"{creature.name} is in the air, and has neither moved nor hovered.")
            play.then(*[Apply(Effect(do="fall"), Deed(who, ""))] * ("fly" in creature.speeds))
        if not play.fight.acting and not traits(play.rules, creature).gone:
            count_turn(play)


def _hooks(play: Play, who: int, name: str) -> None:
    creature = play.creature(who)
    if not traits(play.rules, creature).gone:
        due = [Apply(e, own_deed(who, c)) for c, rule in held(play.rules, creature) for e in getattr(rule, name)]
        play.then(*sorted(due, key=lambda task: not task.effect.heal))  # healing first is kindest


def _round_end(play: Play, _: int | None) -> None:
    for creature in fighters(play.game):
        _hooks(play, creature.id, "round_end")
    tick(play, "round_end")


def _round_start(play: Play, _: int | None) -> None:
    play.change_fight(round=play.fight.round + 1, done=(), begun=())
    if play.rules.turns.scheduler == "free":
        places = {c.id: (c.side != "party", c.side == "foe", c.id) for c in fighters(play.game)}
        play.change_fight(order=tuple(sorted(play.fight.order, key=lambda slot: places.get(slot.id, ()))))
    _refill_round(play, None)


def _refill_round(play: Play, _: int | None) -> None:
    play.say(f"Round {play.fight.round}.")
    for creature in fighters(play.game):
        play.change(creature.id, pools=refilled(play.game, creature, "round"))
    for key, pool in play.rules.pools.items():
        if pool.shared:
            points = min(MOST_POINTS, side_full(play.game, key) + play.fight.shared.get(key, 0) * pool.carries)
            play.change_fight(shared={**play.fight.shared, key: points})
            play.say(f"{pool.label}: {points}.", secret="party" not in pool.sides)


def _next_phase(play: Play, _: int | None) -> None:
    phases, leaving = play.rules.turns.phases, phase_of(play.game)
    later = [index for index in range(play.fight.phase + 1, len(phases)) if not phases[index].opening]
    if not later:
        play.then(*[Moment("round_end")] * (not any(phase.ends_round for phase in phases)), Moment("round_start"))
    elif leaving and leaving.opening:
        play.then(Moment("refill_round"))
    first = next(index for index, phase in enumerate(phases) if not phase.opening)
    play.change_fight(phase=later[0] if later else first, acting=(), done=(), picked=None, opening_given=False)
    play.then(Moment("enter_phase"))


def members(play: Play, phase: Phase) -> list[int]:
    return [
        c.id for c in fighters(play.game) if c.side in phase.sides and (c.id in play.fight.early or not phase.opening)
    ]


def _enter_phase(play: Play, _: int | None) -> None:
    phase = phase_of(play.game)
    if phase is None:
        return
    ids = members(play, phase)
    skippable = phase.skip_empty and not all(other.skip_empty or other.opening for other in play.rules.turns.phases)
    if skippable and all(traits(play.rules, creature).gone for creature in play.present(ids)):
        play.then(Moment("next_phase"))
        return
    play.say(f"Phase: {phase.name}.")
    if phase.resolves:
        play.then(*map(Perform, play.fight.declared))
        play.change_fight(declared=())
    if phase.ends_round:
        play.then(Moment("round_end"))
    begin_turns(play, ids)


def _pick(play: Play, who: int | None) -> None:
    phase = phase_of(play.game)
    if phase and phase.one_by_one and who in play.fight.acting:
        play.change_fight(picked=who)
        play.say(f"{play.creature(who).name}'s turn.")


def _reopen(play: Play, who: int | None) -> None:
    play.change_fight(done=tuple(id for id in play.fight.done if id != who))


def _idle_turn(play: Play, who: int | None) -> None:
    """The whole turn of one who sits out."""
    if who is not None:
        play.change_fight(acting=(*play.fight.acting, who))
        play.then(Moment("turn_start", who), Moment("turn_end", who))


_MOMENTS = {
    "pick": _pick,
    "reopen": _reopen,
    "idle_turn": _idle_turn,
    "advance": _advance,
    "settle": _settle,
    "turn_start": _turn_start,
    "turn_end": _turn_end,
    "round_end": _round_end,
    "round_start": _round_start,
    "refill_round": _refill_round,
    "next_phase": _next_phase,
    "enter_phase": _enter_phase,
}
