"""A move, step by step. It pauses for a reaction, a check to get past an enemy, or an area that it enters."""

from vtt.combat.conditions.lifetime import end_on
from vtt.combat.play import Play
from vtt.combat.rolls.plans import Plan
from vtt.geometry.squares import square_label
from vtt.model.creature import Creature
from vtt.model.fight import PlacedArea
from vtt.model.tasks import Deed, Pace, React, Walk
from vtt.model.traits import traits
from vtt.resolution.movement.forced import arrive
from vtt.resolution.strikes import check
from vtt.tactics.movement.space import crowding
from vtt.turns.fighters import in_fight
from vtt.turns.lingering import areas_met, meet_areas
from vtt.turns.movement_cost import spend_feet


def walk(play: Play, task: Walk) -> None:
    mover = play.creature(task.who)
    now = traits(play.rules, mover)
    stopped = (mover.at, now.can_act, bool(now.speed), now.crawling) != (task.at, *task.able)
    if not task.paces or stopped:
        _finish(play, task, cut_short=bool(task.paces))
        return
    first = task.paces[0]
    if watchers := [id for id in first.provokes if id not in task.asked]:
        reason = f"{mover.name} provokes by leaving {square_label(mover.at)}"
        play.then(
            *(React(id, mover.id, "provoked", reason) for id in watchers), task.but(asked=(*task.asked, *watchers))
        )
    elif first.forces is not None and first.forces not in task.forced:
        _force(play, task, first)
    else:
        _go(play, task, mover)


def _force(play: Play, task: Walk, pace: Pace) -> None:
    key = play.rules.grid.passing.force_action
    plan = Plan(play.game, Deed(task.who, key, target=pace.forces)) if key in play.rules.actions else None
    if plan and plan.target and plan.trial and not check(play, plan, plan.trial).success:
        spend_feet(play, task.who, pace.feet)
        _finish(play, task, cut_short=True)
    else:
        play.then(task.but(forced=(*task.forced, pace.forces)))


def _go(play: Play, task: Walk, mover: Creature) -> None:
    counts_diagonals = in_fight(play.game, mover.id)
    path, feet, rest = [mover.at], 0.0, task.rest
    inside = areas_met(play.game, mover)
    entered: list[PlacedArea] = []
    for pace in task.paces:
        unasked = set(pace.provokes) - set(task.asked) or pace.forces not in (None, *task.forced)
        if entered or unasked:
            break
        mover = mover.but(
            at=pace.to, squeezing=pace.squeezing, diagonals=mover.diagonals + (pace.diagonal and counts_diagonals)
        )
        path.append(pace.to)
        feet += pace.feet
        rest = rest if pace.squeezing or crowding(play.game, mover) else pace.to
        met = areas_met(play.game, mover)
        inside, entered = met, [area for area in met if area not in inside]
    arrive(play, mover, tuple(path))
    spend_feet(play, mover.id, feet)
    meet_areas(play, play.creature(mover.id), entered)
    play.then(task.but(paces=task.paces[len(path) - 1 :], at=mover.at, rest=rest, feet=task.feet + feet))


def _finish(play: Play, task: Walk, *, cut_short: bool) -> None:
    mover = play.creature(task.who)
    if cut_short and mover.at == task.at != task.rest and crowding(play.game, mover):
        arrive(play, mover.but(at=task.rest, squeezing=False), (mover.at, task.rest))
    end_on(play, task.who, "walked")
    where, length = square_label(play.creature(task.who).at), play.rules.grid.length(task.feet)
    if cut_short or task.bumps:
        play.say(
            f"{mover.name} is stopped at {where}, after {length}.", ["Something is in the way."] if task.bumps else []
        )
    else:
        play.say(f"{mover.name} moves {length} to {where}.")
