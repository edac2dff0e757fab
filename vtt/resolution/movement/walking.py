"""Every move, step by step: on foot, up and down, chosen or not. It pauses for reactions, checks and areas."""

import math

from vtt.combat.play import Play
from vtt.combat.rolls.plans import Plan
from vtt.combat.triggers import emit
from vtt.geometry.counting import SLACK
from vtt.geometry.squares import Square, square_label
from vtt.model.creature import Creature
from vtt.model.draft import Walked
from vtt.model.events import Moved
from vtt.model.fight import PlacedArea
from vtt.model.game import Game
from vtt.model.tasks import Pace, React, Use, Walk
from vtt.model.traits import free_move, hostile, traits
from vtt.resolution.effects.detection import look_round
from vtt.resolution.movement.passengers import following, passengers
from vtt.resolution.pipeline.performing import check
from vtt.resolution.traps import spring
from vtt.rules.effects import Watch
from vtt.tactics.cover.grades import cover
from vtt.tactics.movement.space import crowding, free_square_near
from vtt.tactics.reach import in_reach
from vtt.tactics.sight.sees import sees
from vtt.tactics.traps import trodden
from vtt.turns.fighters import in_fight
from vtt.turns.lingering import areas_met, keep_zones, meet_areas, newly_reached, zones_round
from vtt.turns.movement_cost import close_move, feet_left, spend_feet
from vtt.turns.order import on_turn
from vtt.turns.swimming import swims_to, take_up_speed

_LONGEST_RUN = 13  # squares, for a charge of 60 ft


def walk(play: Play, task: Walk) -> None:
    mover = play.creature(task.who)
    now = traits(play.rules, mover)
    hindered = task.able is not None and task.able != (now.can_move, bool(now.speed), now.crawling)
    if not task.paces or mover.at != task.at or hindered or mover.so_far.halted:
        _finish(play, task, cut_short=bool(task.paces))
        return
    first = task.paces[0]
    mover = take_up_speed(play, mover.id, first.to) if first.elevation is None else mover
    if first.feet > _can_pay(play, task, mover):
        _finish(play, task, cut_short=True)
    elif watchers := [id for id in first.provokes if id not in task.asked]:
        reason = f"{mover.name} provokes by leaving {square_label(mover.at)}"
        play.then(
            *(React(id, mover.id, "provoked", reason) for id in watchers), task.but(asked=(*task.asked, *watchers))
        )
    elif first.forces is not None and first.forces not in task.forced:
        _force(play, task, first)
    else:
        _go(play, task, mover)


def _can_pay(play: Play, task: Walk, mover: Creature) -> float:
    """It could pay for all of it when it set out, but may have been slowed since."""
    paused = task.able is not None and not task.overruled and (task.feet or task.asked or task.forced)
    return feet_left(play.game, mover) + SLACK if paused and in_fight(play.game, mover.id) else math.inf


def _force(play: Play, task: Walk, pace: Pace) -> None:
    key = play.rules.grid.passing.force_action
    plan = Plan(play.game, Use(task.who, key, target=pace.forces)) if key in play.rules.actions else None
    if plan and plan.target and plan.trial and not check(play, plan, plan.trial).success:
        spend_feet(play, task.who, pace.feet)
        _finish(play, task, cut_short=True)
    else:
        play.then(task.but(forced=(*task.forced, pace.forces)))


def _go(play: Play, task: Walk, mover: Creature) -> None:
    """As far as the next thing that someone must answer."""
    game, start, budget = play.game, mover, _can_pay(play, task, mover)
    counts_diagonals = task.able is not None and in_fight(game, mover.id)
    party = [mover, *passengers(game, mover, drags=not task.alone)]
    paths = {each.id: [each.at] for each in party}
    inside = {each.id: areas_met(game, each, "enter") for each in party}
    zones, crossed, reached = zones_round(game, mover), False, list[tuple[int, PlacedArea]]()
    auras = [a for a in game.scene.areas if a.area.at is None and a.area.caster == mover.id and "reached" in a.zone.on]
    watchers = _watchers(game, mover) if task.able is not None else []
    noticed = [_notices(game, *watcher, mover) for watcher in watchers]
    feet, rest, asked, taken = 0.0, task.rest, task.asked, 0
    entered: dict[int, list[PlacedArea]] = {}
    alerted: list[tuple[Creature, Watch]] = []
    sprung: dict[int, Creature] = {}  # who set each trap off, as it stood a step earlier
    for pace in task.paces:
        unasked = set(pace.provokes) - set(asked) or pace.forces not in (None, *task.forced)
        if any(entered.values()) or crossed or reached or alerted or sprung or unasked or feet + pace.feet > budget:
            break
        if pace.elevation is None and swims_to(game, mover, pace.to) != mover.afloat:
            break
        before, mover, earlier = mover, _stepped(mover, pace, counts_diagonals), party
        party, feet, taken = [mover, *following(game, before, mover, party[1:])], feet + pace.feet, taken + 1
        rest = rest if pace.squeezing or crowding(game, mover) else pace.to
        # Where every square left provokes, a foe is asked once in a move. Elsewhere, each time that it is left behind.
        asked = asked if game.rules.grid.provoke == "leave_square" else ()
        for each in party:
            paths[each.id].append(each.at)
            met = areas_met(game, each, "enter")
            entered[each.id] = [area for area in met if area not in inside[each.id]] + areas_met(game, each, "step")
            inside[each.id] = met
        for was, now_at in zip(earlier, party, strict=True) if game.scene.areas else ():
            sprung = {trap.id: was for trap in trodden(game, was, now_at)} | sprung
        crossed = zones_round(game, mover) != zones
        reached = [
            (id, a) for a in auras for id in newly_reached(game.with_creature(before), game.with_creature(mover), a)
        ]
        was_noticed, noticed = noticed, [_notices(game, *watcher, mover) for watcher in watchers]
        alerted = [watcher for watcher, was, now in zip(watchers, was_noticed, noticed, strict=True) if now > was]
    paid = feet if task.able is not None and not free_move(game.rules, start) else 0
    # It pays at the speed that it has in the air, whether it takes off or lands.
    spend_feet(play, mover.id, paid if mover.elevation < start.elevation else 0)
    _arrive(play, party, paths)
    spend_feet(play, mover.id, 0 if mover.elevation < start.elevation else paid)
    if crossed:
        keep_zones(play)
    if task.able is not None:
        so_far = play.creature(mover.id).so_far
        run = (*(so_far.run or (start.at,)), *paths[mover.id][1:])[-_LONGEST_RUN:]
        play.change(mover.id, so_far=so_far.but(run=run) if in_fight(game, mover.id) else so_far)
    for id, areas in (*entered.items(), *((id, [aura]) for id, aura in reached)):
        meet_areas(play, play.creature(id), areas)
    for id, was in sprung.items():
        play.change(mover.id, so_far=play.creature(mover.id).so_far.but(halted=True))
        spring(play, id, play.creature(was.id), was.centre)
    for watcher, watch in alerted:
        play.then(React(watcher.id, mover.id, "readied", f"{mover.name} comes into {watcher.name}'s {watch}"))
    climbed = task.climbed or mover.elevation != start.elevation
    play.then(
        task.but(paces=task.paces[taken:], at=mover.at, rest=rest, feet=task.feet + feet, asked=asked, climbed=climbed)
    )


def _stepped(mover: Creature, pace: Pace, counts_diagonals: bool) -> Creature:
    return mover.but(
        at=pace.to,
        elevation=mover.elevation if pace.elevation is None else pace.elevation,
        squeezing=pace.squeezing,
        diagonals=mover.diagonals + (pace.diagonal and counts_diagonals),
        carried_by=None,
    )


def _watchers(game: Game, mover: Creature) -> list[tuple[Creature, Watch]]:
    """The enemies that have readied something for it."""
    waiting = (c for c in game.scene.creatures if c.conditions) if game.scene.fight else ()
    watches = ((c, watch) for c in waiting for watch in dict.fromkeys(each.watch for each in c.conditions) if watch)
    return [(c, watch) for c, watch in watches if hostile(game.rules, c, mover) and traits(game.rules, c).can_react]


def _notices(game: Game, watcher: Creature, watch: Watch, mover: Creature) -> bool:
    if watch == "reach":
        return in_reach(game, watcher, mover)
    there = game.with_creature(mover)
    return sees(there, watcher, mover) and cover(there, watcher, mover).grade != "total"


def _arrive(play: Play, party: list[Creature], paths: dict[int, list[Square]]) -> None:
    for each in party:
        placing = {name: getattr(each, name) for name in ("at", "elevation", "squeezing", "diagonals", "carried_by")}
        play.change(each.id, **placing)
        path = [at for before, at in zip([None, *paths[each.id]], paths[each.id], strict=False) if at != before]
        if len(path) > 1:
            play.draft.events.append(Walked(each.id, tuple(path)))


def _finish(play: Play, task: Walk, *, cut_short: bool) -> None:
    mover = play.change(task.who, so_far=play.creature(task.who).so_far.but(halted=False))
    others = passengers(play.game, mover)
    if cut_short and mover.at == task.at != task.rest and crowding(play.game, mover):
        back = mover.but(at=task.rest, squeezing=False)
        party = [back, *following(play.game, mover, back, others)]
        _arrive(play, party, {new.id: [old.at, new.at] for old, new in zip([mover, *others], party, strict=True)})
    for captive in play.present(other.id for other in others):
        if captive.carried_by is None and crowding(play.game, captive):
            play.change(captive.id, at=free_square_near(play.game, captive, captive.at) or captive.at)
    if task.able is not None:
        if in_fight(play.game, mover.id) and mover.id not in on_turn(play.game):
            close_move(play, mover.id)
        why = ("Something is in the way.",) if task.bumps else ()
        emit(play, Moved(mover.id, task.feet, cut_short or task.bumps, task.climbed), why=why)
        look_round(play, mover.id)
