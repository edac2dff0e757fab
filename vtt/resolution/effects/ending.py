"""Ending conditions and areas before their time."""

from vtt.combat.conditions.lifetime import end_sustained, lose
from vtt.combat.facts.situation import Situation
from vtt.combat.rolls.modifiers import tally
from vtt.combat.rolls.plans import Plan
from vtt.errors import Refusal
from vtt.model.abilities import follow_ups_of, of_its_kind
from vtt.model.conditions import rule_for
from vtt.model.record import without
from vtt.model.tasks import Option, Use
from vtt.resolution.effects.context import Doing
from vtt.resolution.trials import at_degree, attempt, report
from vtt.rules.abilities import Ability
from vtt.rules.effects import Do
from vtt.tactics.areas.catch import area_ruling

_DISPEL_DC = 10  # with the tier


def end(doing: Doing, effect: Do) -> None:
    """The one cause that the effect, or the ability, comes from; or "all" of its condition."""
    if cause := doing.use.cause:
        same = cause.but(level=0, until=None)
        lose(
            doing.play,
            doing.subject.id,
            lambda c: c.name == cause.name if effect.of == "all" else c.but(level=0, until=None) == same,
        )


def dispel(doing: Doing, effect: Do) -> None:
    """What abilities with the tag `of` have left: on the subject, or on the ground that this one is aimed at."""
    play, use, subject = doing.play, doing.use, doing.subject
    if effect.to != "self" or not (use.area or use.square):
        for condition in subject.conditions:
            kept_up = None if rule_for(play.rules, condition).stays else condition.origin
            if kept_up and _yields(doing, effect, kept_up, condition.tier, condition.by):
                lose(play, subject.id, condition.__eq__)
        return
    ground = set(area_ruling(play.game, use.area).squares) if use.area else {use.square}
    for placed in play.game.scene.areas:
        if placed.ability is None or ground.isdisjoint(area_ruling(play.game, placed.area).squares):
            continue
        if _yields(doing, effect, placed.ability, placed.tier, f"area {placed.id}"):
            end_sustained(play, placed.owner or 0, {placed.by})
            play.draft.change_scene(areas=without(play.game.scene.areas, [placed.id]))


def _yields(doing: Doing, effect: Do, ability: Ability, tier: int, key: str) -> bool:
    """Up to the tier `level` it does. A higher one takes the check, if there is one."""
    play, tier = doing.play, max(tier, ability.tier)
    if effect.of not in ability.tags:
        return False
    if tier <= doing.amount(effect.level or "tier") or not effect.roll:
        return tier <= doing.amount(effect.level or "tier")
    check = tally(Situation(play.game, doing.actor, ability=Ability(roll=effect.roll)), "check")
    dice = doing.dice(effect.roll).with_edge(check.edge) + check.bonus
    rolled = play.roll(f"dispel {key}", doing.actor.id, dice, doing.label, check.why)
    play.say(f"{doing.label} at {ability.label}: {rolled} against {_DISPEL_DC + tier}.")
    return rolled.total >= _DISPEL_DC + tier


def assist(doing: Doing, _: Do) -> None:
    """The actor makes the roll of a way out that one of the subject's conditions gives."""
    play, actor, subject = doing.play, doing.actor, doing.subject
    ways = {key: given for key, given in follow_ups_of(subject).items() if given[0].by_others}
    if not ways:
        raise Refusal(f"{subject.name} has nothing that another could free it from.")
    options = [Option(key, ability.label) for key, (ability, _) in ways.items()]
    key = play.ask("assist", actor.id, f"How does {actor.name} help?", options) if options[1:] else options[0].key
    ability, cause = of_its_kind(play.rules, ways[key][0]), ways[key][1]
    own, effects = Use(subject.id, key, target=cause.source, cause=cause), ability.effects
    if trial := Plan(play.game, own.but(who=actor.id, given=ability)).trial:
        result = attempt(play, trial)
        report(play, trial, result, f" for {subject.name}")
        effects += at_degree(ability.outcomes, result.degree)
    play.then_apply(effects, own)
