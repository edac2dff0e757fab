"""Effects that move a creature, or tie it to another."""

from vtt import limits
from vtt.advice.choices import answers, answers_for
from vtt.advice.routes.finding import reachable, route
from vtt.advice.routes.provoking import provoked_between
from vtt.combat.conditions.bonds import held_by, mount_of
from vtt.combat.conditions.lifetime import let_go, lose
from vtt.combat.play import Play
from vtt.geometry.squares import FEET_PER_SQUARE, centre, square_label
from vtt.model.conditions import rule_for
from vtt.model.record import find
from vtt.model.tasks import Apply, Fall, Pace, Perform, Use
from vtt.model.traits import traits
from vtt.resolution.effects.context import Doing
from vtt.resolution.movement.forced import away_from, moved, pushed, roll_direction, vertical
from vtt.resolution.movement.passengers import share_space
from vtt.resolution.reactions import choose
from vtt.resolution.traps import spring
from vtt.rules.effects import Do
from vtt.tactics.distance import apart, distance, spaces
from vtt.tactics.movement.space import free_square_near
from vtt.tactics.traps import trodden
from vtt.turns.fighters import followers, idle_followers, in_fight
from vtt.turns.lingering import areas_met, meet_areas
from vtt.turns.turn import begin_turns


def push(doing: Doing, effect: Do) -> None:
    """Away from an area's centre or the actor, or else towards the square that was named."""
    area, square, here = doing.use.area, doing.use.square, doing.subject.centre
    way = away_from(here, centre(square)) if square else away_from((area and area.at) or doing.actor.centre, here)
    pushed(doing.play, doing.subject, way, doing.amount(effect.level or "5", "Push"))


def pull(doing: Doing, effect: Do) -> None:
    """Towards the actor, and no further than beside it."""
    subject, actor = doing.subject, doing.actor
    feet = min(doing.amount(effect.level or "5", "Pull"), (apart(subject, actor) - 1) * FEET_PER_SQUARE)
    if feet > 0:
        pushed(doing.play, subject, away_from(subject.centre, actor.centre), feet)


def teleport(doing: Doing, _: Do) -> None:
    """To the square that was named, or as near to it as there is room."""
    play, subject, square = doing.play, doing.subject, doing.use.square
    loose = subject.but(carried_by=None, squeezing=False)
    if square and (at := free_square_near(play.game, loose, square)):
        for other in [c for c in play.game.scene.creatures if c.carried_by == subject.id]:
            play.change(other.id, carried_by=None)
        were = areas_met(play.game, subject, "enter")
        there = play.change(subject.id, at=at, carried_by=None, squeezing=False, so_far=subject.so_far.but(run=()))
        play.say(f"{subject.name} teleports to {square_label(at)}.")
        meet_areas(play, there, [area for area in areas_met(play.game, there, "enter") if area not in were])
        for trap in trodden(play.game, subject, there):
            spring(play, trap.id, there, subject.centre)


def compel(doing: Doing, effect: Do) -> None:
    """It walks as far from the other party as it can, or as near, within `level` feet or its speed. That provokes."""
    play, game, subject = doing.play, doing.play.game, doing.subject
    other, now = find(game.scene.creatures, doing.other), traits(play.rules, subject)
    if other is None or not (now.can_move and now.speed):
        return
    sign, feet = -1 if effect.do == "flee" else 1, doing.amount(effect.level) if effect.level else now.speed
    walker, aloft = subject, subject.but(elevation=FEET_PER_SQUARE)
    if sign < 0 and now.flies and not subject.elevation and (faster := traits(play.rules, aloft).speed) > now.speed:
        # It takes off. A distance that is counted in speeds grows with that.
        subject, feet = aloft, feet * faster // now.speed if "speed" in (effect.level or "speed") else feet
    places = reachable(game, subject, feet - (subject.elevation - walker.elevation)) | {subject.at: 0}
    best = min(places, key=lambda at: (sign * distance(game, subject.but(at=at), other), places[at], at))
    if best != subject.at and (way := route(game, subject, [best])):
        provoking = in_fight(game, subject.id)
        play.say(
            f"{subject.name} {'flees from' if sign < 0 else 'goes to'} {other.name}, as far as {square_label(best)}."
        )
        paces = (Pace(s.to, s.cost, s.diagonal, s.provokes * provoking, squeezing=s.squeezing) for s in way.steps)
        play.change(subject.id, so_far=subject.so_far.but(moved=True))
        play.then(moved(walker, [*vertical(walker, subject.elevation), *paces]))


def stagger(doing: Doing, _: Do) -> None:
    rolled, way = roll_direction(doing.play, doing.subject.id)
    doing.play.say(f"{doing.subject.name} staggers: {rolled}, counted clockwise from north.")
    pushed(doing.play, doing.subject, way, FEET_PER_SQUARE)


def fall(doing: Doing, _: Do) -> None:
    play, subject = doing.play, doing.subject
    if subject.elevation > 0:
        plans = answers(play.game, subject, "falling", None)
        plans += answers_for(play.game, play.present(play.draft.census.witnesses_of("falling")), subject, "falling")
        if plan := choose(play, "falling", plans, f"{subject.name} is falling.", "Fall"):
            with play.reacting():
                play.then(Perform(plan.use.but(target=subject.id) if plan.ability.target == "creature" else plan.use))
        else:
            play.then(Fall(subject.id))


def land(doing: Doing, effect: Do) -> None:
    doing.play.then(Fall(doing.subject.id, doing.amount(effect.level, "Share") / 100))


def sink(doing: Doing, effect: Do) -> None:
    play, subject = doing.play, doing.subject
    height = max(0, subject.elevation - doing.amount(effect.level, "Sinking"))
    play.say(f"{subject.name} sinks to a height of {play.rules.grid.length(height)}.")
    play.then(moved(subject, vertical(subject, height)))


def rise(doing: Doing, effect: Do) -> None:
    play, subject = doing.play, doing.subject
    height = min(limits.FEET, subject.elevation + doing.amount(effect.level, "Rising"))
    play.say(f"{subject.name} rises to a height of {play.rules.grid.length(height)}.")
    play.then(moved(subject, vertical(subject, height)))


def halt(doing: Doing, _: Do) -> None:
    doing.play.change(doing.subject.id, so_far=doing.subject.so_far.but(halted=True))


def mount(doing: Doing, _: Do) -> None:
    """On to the target, or else off what it rides."""
    play, rider, game = doing.play, doing.subject, doing.play.game
    if doing.use.target is not None and not mount_of(game, rider):
        share_space(play, rider.id, play.creature(doing.use.target).id)
        _share_turn(play, rider.id, doing.use.target)
    elif rider.carried_by is not None:
        afoot = rider.but(carried_by=None)
        afoot = afoot.but(at=doing.use.square or free_square_near(game, afoot, afoot.at) or afoot.at)
        provokes = provoked_between(game, spaces(game, rider, rider)[0], afoot) if in_fight(game, rider.id) else ()
        play.then(moved(rider, [Pace(afoot.at, 0, provokes=provokes)]))
        play.then(*([Apply(Do("fall", when=("not can_fly",)), Use(rider.id))] if rider.elevation > 0 else []))


def _share_turn(play: Play, rider: int, mount: int) -> None:
    """One that needs no command has its turn from now on with its rider's."""
    fight, led = play.game.scene.fight, followers(play.game).get(mount) == rider
    if (
        fight
        and led
        and rider in fight.acting
        and mount not in {*fight.acting, *fight.done, *idle_followers(play.game)}
    ):
        this_turn = fight.this_turn
        begin_turns(play, [mount], quiet=True)
        play.change_fight(this_turn=this_turn)


def hold(doing: Doing, _: Do) -> None:
    share_space(doing.play, doing.subject.id, doing.use.who)


def release(doing: Doing, _: Do) -> None:
    """It lets go of whoever it holds, and is free of whoever holds it."""
    play, subject = doing.play, doing.subject
    if held_by(play.game, subject):
        let_go(play, subject.id)
    else:
        lose(play, subject.id, lambda condition: rule_for(play.rules, condition).needs_source)
