"""Moves that go by one speed on land and by another in water."""

import math
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from vtt.combat.play import Play
from vtt.geometry.counting import SLACK
from vtt.geometry.squares import Square, square_label
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.traits import free_move, traits, walking_speed
from vtt.rules.ruleset import Ruleset
from vtt.tactics.ground import ground
from vtt.tactics.rulings import Route, Step
from vtt.turns.fighters import in_fight
from vtt.turns.movement_cost import banked, close_move, feet_a_move, feet_left, why_not_move
from vtt.turns.order import on_turn

_A_TURN = 1e9  # of effort, which is more feet than any move


class Gait(NamedTuple):
    """How a move at two speeds is paid for, in an effort that only grows along the way."""

    after: Callable[[float, float, bool, bool], float]  # the effort so far, a step's feet, from water, into water
    most: float  # that is paid for


def goes_by_swim_speed(rules: Ruleset, creature: Creature) -> bool:
    """While it is in water."""
    return rules.movement.swim_speed and "swim" in creature.speeds and not _outwalks_its_swimming(rules, creature)


def _outwalks_its_swimming(rules: Ruleset, creature: Creature) -> bool:
    """Where a turn's movement is one sum, it can go on by its walking speed once the other is spent."""
    if not (rules.movement.swim_speed and rules.movement.lasts == "turn" and "swim" in creature.speeds):
        return False
    return creature.speeds["swim"] < walking_speed(rules, creature)


def swims_freely_for(game: Game, creature: Creature) -> float:
    """Feet of its next move, after which water slows it as if it had no swim speed."""
    if not _outwalks_its_swimming(game.rules, creature) or creature.elevation:
        return math.inf
    if free := free_move(game.rules, creature):
        return math.inf if traits(game.rules, creature).leaping else feet_by(game, creature, free, afloat=True)
    limited = creature.id in on_turn(game) and in_fight(game, creature.id)
    return feet_left(game, creature.but(afloat=True)) if limited else math.inf


def may_cross_a_shore(rules: Ruleset, creature: Creature) -> bool:
    """And so change its speed, which a flier doesn't."""
    return goes_by_swim_speed(rules, creature) and creature.elevation <= 0


def has_two_speeds(rules: Ruleset, creature: Creature) -> bool:
    """For its next move. A free jump, or a free move on foot, is as long over any ground."""
    if not may_cross_a_shore(rules, creature):
        return False
    now = traits(rules, creature)
    return not free_move(rules, creature) or (now.swims and not now.leaping)


def swims_to(game: Game, creature: Creature, at: Square) -> bool:
    """Whether a step there goes by its swim speed."""
    return may_cross_a_shore(game.rules, creature) and bool(ground(game.scene).water[at[::-1]])


def is_afloat(game: Game, creature: Creature) -> bool:
    """Between moves. A stranded fish has no other speed to go by."""
    if not goes_by_swim_speed(game.rules, creature):
        return False
    return swims_to(game, creature, creature.at) or not traits(game.rules, creature.but(afloat=False)).speed


def take_up_speed(play: Play, who: int, at: Square) -> Creature:
    """For a step there. Where each move is an action of its own, the other speed takes another."""
    creature = play.creature(who)
    if (afloat := swims_to(play.game, creature, at)) == creature.afloat:
        return creature
    if play.rules.movement.lasts == "move":
        close_move(play, who)
    return play.change(who, afloat=afloat)


def stretches(game: Game, mover: Creature, way: Route) -> Iterator[tuple[bool, list[Step]]]:
    """Of land and of water in turn, each with whether it is swum."""
    for afloat, steps in groupby(way.steps, lambda step: swims_to(game, mover, step.to)):
        yield afloat, list(steps)


def feet_by(game: Game, mover: Creature, feet: float, *, afloat: bool) -> float:
    """What so many feet at its present speed come to. No feet are a choice to stay, unless it has spent them."""
    if afloat == mover.afloat:
        return feet
    other = mover.but(afloat=afloat)
    if game.rules.movement.lasts == "move":
        feet = max(0, feet - _left_over(game, mover))
    elif in_fight(game, mover.id) and not free_move(game.rules, mover):
        if has := feet_left(game, mover):
            return feet * feet_left(game, other) / has
        if not feet:
            return feet_left(game, other) if mover.so_far.moved else 0
    pace, other_pace = (feet_a_move(game.rules, each) for each in (mover, other))
    halved = feet == pace // 2 == free_move(game.rules, mover) > 0  # and rounded down
    return other_pace // 2 if halved else feet * other_pace / max(1, pace)


def _left_over(game: Game, mover: Creature) -> int:
    """Of the move action that is open. A free move is no part of that."""
    return 0 if free_move(game.rules, mover) else banked(game.rules, mover)


def at_either_speed(game: Game, mover: Creature, feet: float) -> float:
    """The most that so many feet at its present speed could come to."""
    if not has_two_speeds(game.rules, mover):
        return feet
    before_the_shore = min(feet, _left_over(game, mover)) if game.rules.movement.lasts == "move" else 0
    return max(feet, before_the_shore + feet_by(game, mover, feet, afloat=not mover.afloat))


def gait_of(game: Game, mover: Creature, feet: float) -> Gait:
    """For one who has so many feet at its present speed."""
    if not has_two_speeds(game.rules, mover):
        return Gait(lambda effort, step, _was, _wet: effort + step, feet + SLACK)
    speeds = [feet_a_move(game.rules, mover.but(afloat=afloat)) for afloat in (False, True)]
    limits = [feet_by(game, mover, feet, afloat=afloat) for afloat in (False, True)]
    action = max(1, speeds[0]) * max(1, speeds[1])  # so that a foot is a whole number at either speed
    a_foot = action / max(1, speeds[mover.afloat])
    paid = _left_over(game, mover) * a_foot

    def by_actions(effort: float, step: float, was: bool, wet: bool) -> float:
        """A shore loses what the action had left."""
        if was != wet:
            effort = paid + math.ceil(max(0, effort - paid) / action) * action
        return effort + (step * action / speeds[wet] if speeds[wet] else _A_TURN)

    def by_turns(effort: float, step: float, _was: bool, wet: bool) -> float:
        """What it has gone in a turn counts against either speed."""
        turns, gone = divmod(effort, _A_TURN)
        fits = gone + step <= (speeds[wet] if turns else limits[wet]) + SLACK
        return effort + step if fits else (turns + 1) * _A_TURN + step

    if game.rules.movement.lasts == "turn":
        return Gait(by_turns, _A_TURN)
    return Gait(by_actions, max(limit * action / max(1, pace) for limit, pace in zip(limits, speeds, strict=True)))


def efforts(game: Game, mover: Creature, way: Route, feet: float) -> list[float]:
    """After each step."""
    found, afloat, after = [0.0], mover.afloat, gait_of(game, mover, feet).after
    for step in way.steps:
        was, afloat = afloat, swims_to(game, mover, step.to)
        found.append(after(found[-1], step.cost, was, afloat))
    return found[1:]


def pays_for(game: Game, mover: Creature, way: Route, feet: float) -> bool:
    return steps_paid_for(game, mover, way, feet) == len(way.steps)


def steps_paid_for(game: Game, mover: Creature, way: Route, feet: float) -> int:
    """How many of its steps so many feet at the present speed pay for."""
    if not has_two_speeds(game.rules, mover):
        return sum(step.total <= feet + SLACK for step in way.steps)
    most = gait_of(game, mover, feet).most
    return sum(effort <= most for effort in efforts(game, mover, way, feet))


def why_not_go(game: Game, mover: Creature, way: Route) -> str:
    """As `why_not_move`, for a way that may cross a shore."""
    if free_move(game.rules, mover):  # it has kept that only if it covers the way
        return why_not_move(game, mover, 0)
    speeds = {afloat for afloat, _ in stretches(game, mover, way)}
    if speeds <= {mover.afloat} or not in_fight(game, mover.id):
        return why_not_move(game, mover, way.feet)
    if (paid := steps_paid_for(game, mover, way, feet_left(game, mover))) == len(way.steps):
        return why_not_move(game, mover, 0)
    stuck = "" if paid else why_not_move(game, mover.but(afloat=swims_to(game, mover, way.path[1])), way.feet)
    return stuck or f"At its speeds on land and in water, {mover.name} gets only to {square_label(way.path[paid])}."
