"""Effects that move a creature, or tie it to another."""

from vtt.advice.choices import answers
from vtt.advice.routes.provoking import provoked_between
from vtt.combat.conditions.bonds import held_by, mount_of
from vtt.combat.conditions.lifetime import let_go, lose
from vtt.geometry.squares import FEET_PER_SQUARE, centre
from vtt.model.tasks import Apply, Fall, Pace, Perform, Use
from vtt.model.traits import rule_of
from vtt.resolution.effects.context import Doing
from vtt.resolution.movement.forced import away_from, moved, pushed, roll_direction, vertical
from vtt.resolution.movement.passengers import share_space
from vtt.resolution.reactions import choose
from vtt.rules.effects import Do
from vtt.tactics.distance import spaces
from vtt.tactics.movement.space import free_square_near
from vtt.turns.fighters import in_fight


def push(doing: Doing, effect: Do) -> None:
    """Away from an area's centre or the actor, or else towards the square that was named."""
    area, square, here = doing.use.area, doing.use.square, doing.subject.centre
    way = away_from(here, centre(square)) if square else away_from((area and area.at) or doing.actor.centre, here)
    pushed(doing.play, doing.subject, way, doing.amount(effect.level or "5", "Push"))


def stagger(doing: Doing, _: Do) -> None:
    rolled, way = roll_direction(doing.play, doing.subject.id)
    doing.play.say(f"{doing.subject.name} staggers: {rolled}, counted clockwise from north.")
    pushed(doing.play, doing.subject, way, FEET_PER_SQUARE)


def fall(doing: Doing, _: Do) -> None:
    play, subject = doing.play, doing.subject
    if subject.elevation > 0:
        plans = answers(play.game, subject, "falling", None)
        if plan := choose(play, "falling", plans, f"{subject.name} is falling.", "Fall"):
            with play.reacting():
                play.then(Perform(plan.use))
        else:
            play.then(Fall(subject.id))


def land(doing: Doing, effect: Do) -> None:
    doing.play.then(Fall(doing.subject.id, doing.amount(effect.level, "Share") / 100))


def sink(doing: Doing, effect: Do) -> None:
    play, subject = doing.play, doing.subject
    height = max(0, subject.elevation - doing.amount(effect.level, "Sinking"))
    play.say(f"{subject.name} sinks to a height of {play.rules.grid.length(height)}.")
    play.then(moved(subject, vertical(subject, height)))


def halt(doing: Doing, _: Do) -> None:
    doing.play.change(doing.subject.id, so_far=doing.subject.so_far.but(halted=True))


def mount(doing: Doing, _: Do) -> None:
    """On to the target, or else off what it rides."""
    play, rider, game = doing.play, doing.subject, doing.play.game
    if doing.use.target is not None and not mount_of(game, rider):
        share_space(play, rider.id, play.creature(doing.use.target).id)
    elif rider.carried_by is not None:
        afoot = rider.but(carried_by=None)
        afoot = afoot.but(at=doing.use.square or free_square_near(game, afoot, afoot.at) or afoot.at)
        provokes = provoked_between(game, spaces(game, rider, rider)[0], afoot) if in_fight(game, rider.id) else ()
        play.then(moved(rider, [Pace(afoot.at, 0, provokes=provokes)]))
        play.then(*([Apply(Do("fall", when=("not can_fly",)), Use(rider.id))] if rider.elevation > 0 else []))


def hold(doing: Doing, _: Do) -> None:
    share_space(doing.play, doing.subject.id, doing.use.who)


def release(doing: Doing, _: Do) -> None:
    """It lets go of whoever it holds, and is free of whoever holds it."""
    play, subject = doing.play, doing.subject
    if held_by(play.game, subject):
        let_go(play, subject.id)
    else:
        lose(play, subject.id, lambda condition: rule_of(play.rules, condition.name).needs_source)
