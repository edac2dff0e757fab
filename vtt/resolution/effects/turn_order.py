"""Effects on whose turn it is, and on what has been announced."""

from vtt.advice.aiming import why_not_aimed
from vtt.advice.areas import area_at
from vtt.advice.choices import unprovoked
from vtt.advice.routes.finding import reachable
from vtt.combat.play import Play
from vtt.combat.rolls.plans import Plan
from vtt.geometry.squares import FEET_PER_SQUARE, Square
from vtt.model.creature import Creature
from vtt.model.record import find, without
from vtt.model.tasks import Moment, Pace, React, Use
from vtt.model.traits import traits
from vtt.resolution.acting import announced
from vtt.resolution.effects.context import Doing
from vtt.resolution.movement.forced import moved
from vtt.rules.effects import Do
from vtt.tactics.reach import in_reach
from vtt.turns.fighters import followers, phase_of
from vtt.turns.movement_cost import spend_feet
from vtt.turns.roster import unpin
from vtt.turns.schedulers import scheduler_of
from vtt.turns.turn import end_turns


def delay(doing: Doing, _: Do) -> None:
    play, who, fight = doing.play, doing.subject.id, doing.play.fight
    own, ahead = find(fight.order, who), find(fight.order, doing.use.target)
    slot = scheduler_of(play.rules).delayed(own, ahead) if own and ahead and own is not ahead else None
    if ahead is None or slot is None:
        return
    unpin(play, who)
    order = list(without(fight.order, [who]))
    order.insert(order.index(ahead) + 1, slot)
    paused = [id for id in fight.acting if who in (id, followers(play.game).get(id))]
    acting = tuple(id for id in fight.acting if id not in paused)
    play.change_fight(order=tuple(order), acting=acting, begun=(*fight.begun, *paused), picked=None)
    play.then(Moment("advance"))


def reorder(doing: Doing, _: Do) -> None:
    """Its place in the order moves to just before the turn under way, so that a whole round passes before its own."""
    play, who, fight = doing.play, doing.subject.id, doing.play.game.scene.fight
    own, now = (find(fight.order, id) for id in (who, *fight.acting[:1])) if fight and fight.acting else (None, None)
    if not (fight and own and now and play.rules.turns.order_repeats) or who in fight.acting:
        return
    unpin(play, who)
    order = list(without(fight.order, [who]))
    order.insert(order.index(now), own.but(initiative=now.initiative, group=0))
    begun = tuple(id for id in fight.begun if id != who)
    play.change_fight(order=tuple(order), done=tuple(dict.fromkeys((*fight.done, who))), begun=begun)


def end_turn(doing: Doing, _: Do) -> None:
    play = doing.play
    if doing.subject.id in play.fight.acting and not phase_of(play.game):
        end_turns(play, [doing.subject.id])
        play.then(Moment("advance"))


def opportunity(doing: Doing, effect: Do) -> None:
    giver = doing.play.creature(doing.other)
    if not effect.of and {None, doing.subject.id} & unprovoked(doing.play.rules, giver):
        return
    doing.play.then(React(doing.subject.id, giver.id, effect.of or "provoked", f"{giver.name} leaves an opening"))


def catch(doing: Doing, _: Do) -> None:
    play, subject, declared = doing.play, doing.subject, list(doing.play.fight.declared)
    index = next((i for i, use in enumerate(declared) if doing.use.target in use.aimed_at), None)
    if index is not None:
        _step_beside(play, subject, play.creature(doing.use.target))
        declared[index] = _caught_by(declared[index], subject.id, doing.use.target)
        play.change_fight(declared=tuple(declared))
        play.say(f"{subject.name} will take {play.creature(declared[index].who).name}'s attack.")


def _caught_by(use: Use, catcher: int, ally: int | None) -> Use:
    """Of an area, it takes the ally's share, or its own if that is the larger."""
    caught, splashed = ([id for id in ids or () if id not in (ally, catcher)] for ids in (use.caught, use.splashed))
    (caught if {ally, catcher} & set(use.caught or ()) else splashed).insert(0, catcher)
    return use.but(
        target=catcher,
        caught_by=True,
        caught=tuple(caught) if use.area else None,
        splashed=tuple(splashed if use.area else ()),
    )


def _step_beside(play: Play, mover: Creature, ally: Creature) -> None:
    within = sorted((feet, at) for at, feet in reachable(play.game, mover, play.rules.movement.step).items())
    beside = ((feet, at) for feet, at in within if in_reach(play.game, mover.but(at=at), ally, FEET_PER_SQUARE))
    feet, at = next(beside, (0, None))
    if at is None:
        play.draft.against_rules(f"{mover.name} can't step beside {ally.name}.")
    elif at != mover.at:
        play.then(moved(mover, [Pace(at, feet)]))
        spend_feet(play, mover.id, feet)


def draw_attacks(doing: Doing, _: Do) -> None:
    """The attacker takes its step, if it must. An attack that still can't get at the subject stays as it was."""
    play, subject, mob = doing.play, doing.subject, doing.play.creature(doing.use.target)
    own = [use for use in play.fight.declared if use.who == mob.id]

    def drawn(at: Square) -> dict[int, Use]:
        game, found = play.game.with_creature(mob.but(at=at)), {}
        for use in own:
            area = area_at(Plan(game, use), subject)
            turned = announced(game, use.but(target=subject.id, area=area, caught_by=False))
            if not why_not_aimed(Plan(game, turned)) and subject.id in turned.aimed_at:
                found[id(use)] = turned
        return found

    at, turned = mob.at, drawn(mob.at)
    for _feet, place in sorted((feet, at) for at, feet in reachable(play.game, mob, play.rules.movement.step).items()):
        if len(turned) < len(own) and traits(play.rules, mob).speed and len(more := drawn(place)) > len(turned):
            at, turned = place, more
    play.change_fight(declared=tuple(turned.get(id(use), use) for use in play.fight.declared))
    play.then(*([moved(mob, [Pace(at, 0)])] if at != mob.at else []))
    play.say(f"{mob.name} turns on {subject.name}." if turned else f"{mob.name} can't get at {subject.name}.")
