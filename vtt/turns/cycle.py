"""The turn cycle: what follows as a round or a turn begins or ends."""

from vtt.combat.conditions.lifetime import tick
from vtt.combat.play import Play
from vtt.combat.triggers import emit
from vtt.model.creature import TurnSoFar
from vtt.model.events import RoundEnded, TurnEnded, TurnStarted
from vtt.model.tasks import Apply, Moment, Use
from vtt.model.traits import traits
from vtt.rules.effects import Do
from vtt.rules.turns import MOVEMENT
from vtt.turns.fighters import fighters_here, phase_of
from vtt.turns.limits import recharge
from vtt.turns.lingering import act_for_owner, areas_met, meet_areas
from vtt.turns.pools import MOST_POINTS, lapsed, refilled, side_full
from vtt.turns.schedulers import scheduler_of
from vtt.turns.schedulers.scheduler import Moments
from vtt.turns.underway import count_turn, resume


def moment(play: Play, task: Moment) -> None:
    handler = _MOMENTS.get(task.name) or scheduler_of(play.rules).moments().get(task.name)
    if handler and play.game.scene.fight:
        handler(play, task.who)


def _turn_start(play: Play, who: int | None) -> None:
    creature = play.creature(who)
    tick(play, "turn_start", who)
    emit(play, TurnStarted(creature.id))
    meet_areas(play, play.creature(who), areas_met(play.game, play.creature(who), "turn_start"))
    for placed in play.game.scene.areas:
        if placed.owner == who and placed.zone.drifts:
            play.then(Apply(Do("move_area", feet=str(placed.zone.drifts)), Use(creature.id, number=placed.id)))
    act_for_owner(play, creature.id, "own_turn_start")
    if not traits(play.rules, play.creature(who)).gone:
        recharge(play, creature.id)
    play.then(Moment("resume", who))  # only now, as what has just been set off may interrupt it


def _turn_end(play: Play, who: int | None) -> None:
    fight, phase = play.fight, phase_of(play.game)
    if who is None or who not in fight.acting:
        return
    play.change_fight(
        acting=tuple(id for id in fight.acting if id != who),
        done=(*fight.done, who),
        picked=None if fight.picked == who else fight.picked,
        order=scheduler_of(play.rules).after_turn(fight, who),
    )
    creature = play.creature(who)
    if creature.side == "party":
        play.change_fight(unspent={**fight.unspent, who: creature.pools})
    pools = lapsed(play.rules, creature) if phase is None or phase.turns else {**creature.pools, MOVEMENT: 0}
    play.change(who, pools=pools, diagonals=0, so_far=creature.so_far.but(pace=0))
    if phase is None or phase.turns:
        meet_areas(play, play.creature(who), areas_met(play.game, play.creature(who), "turn_end"))
        act_for_owner(play, who, "own_turn_end")
        emit(play, TurnEnded(who))
        play.then(Moment("count_turn_end", who))  # only now, as a save at the turn's end may find its condition there
    play.then(Moment("turn_over", who))
    if (phase is None or phase.turns) and not play.fight.acting and not traits(play.rules, creature).gone:
        count_turn(play)


def _turn_over(play: Play, who: int | None) -> None:
    """Only now, as what happens at the end of a turn may ask what was done in it."""
    play.change(play.creature(who).id, so_far=TurnSoFar())


def _round_end(play: Play, _: int | None) -> None:
    for _floor in play.draft.each_floor():
        for creature in fighters_here(play.game):
            emit(play, RoundEnded(creature.id))
    tick(play, "round_end")


def _round_start(play: Play, _: int | None) -> None:
    order = scheduler_of(play.rules).for_new_round(play.game, play.fight)
    play.change_fight(round=play.fight.round + 1, done=(), begun=(), order=order, absent={})
    _refill_round(play, None)


def _refill_round(play: Play, _: int | None) -> None:
    play.say(f"Round {play.fight.round}.")
    for _floor in play.draft.each_floor():
        for creature in fighters_here(play.game):
            play.change(creature.id, pools=refilled(play.game, creature, "round"))
    for key, pool in play.rules.pools.items():
        if pool.shared:
            carried = play.fight.shared.get(key, 0) if pool.carries else 0
            points = min(MOST_POINTS, side_full(play.game, key) + carried)
            play.change_fight(shared={**play.fight.shared, key: points})
            play.say(f"{pool.label}: {points}.", secret="party" not in pool.sides)


_MOMENTS: Moments = {
    "turn_start": _turn_start,
    "resume": lambda play, who: resume(play, play.creature(who).id),
    "turn_end": _turn_end,
    "count_turn_end": lambda play, who: tick(play, "turn_end", who),
    "turn_over": _turn_over,
    "round_end": _round_end,
    "round_start": _round_start,
    "refill_round": _refill_round,
}
