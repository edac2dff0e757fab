"""The named mechanisms that an effect can call on with `do`."""

from collections.abc import Callable

from vtt.combat.conditions.lifetime import caused_by, lose, lower
from vtt.combat.harm.health import MAX_HP, drain, drop, heal, hurt, kill
from vtt.combat.rolls.plans import Plan
from vtt.combat.triggers import emit
from vtt.combat.wording import name_of
from vtt.dice.notation import Dice, Term
from vtt.model.conditions import held, rule_for
from vtt.model.creature import ANY_ACTION
from vtt.model.events import Shaken
from vtt.model.stats import condition_level
from vtt.model.tasks import Perform, Rolled, Use
from vtt.resolution.effects import areas, detection, ending, forms, moving, resting, turn_order
from vtt.resolution.effects.context import Doing
from vtt.resolution.picking import enemies_of, pick
from vtt.rules.effects import Damage, Do, Mechanism, Together
from vtt.tactics.cover.total import has_line_to
from vtt.tactics.distance import distance
from vtt.turns.underway import interrupt

_USAGE_DICE = (20, 12, 10, 8, 6, 4)
_DEPLETES_ON = 2


def _usage_die(doing: Doing, effect: Do) -> None:
    """The condition's level is the size of its die. What it shows is damage, and a low face makes it smaller."""
    play, subject = doing.play, doing.subject
    level = condition_level(play.rules, subject, effect.of)
    faces = min(max(level, 1), max(_USAGE_DICE))
    if subject.has(effect.of):
        rolled = play.roll("usage", subject.id, Dice((Term(1, faces),)), f"{effect.of.capitalize()} damage")
        hurt(play, subject.id, [Rolled(rolled.total, effect.type)], [f"Usage die: {rolled}."])
        if rolled.total <= _DEPLETES_ON:
            lower(play, subject.id, effect.of, level - next((size for size in _USAGE_DICE if size < faces), 0))


def _clear_conditions(doing: Doing, _: Do) -> None:
    """But for dying and death, and for those that only tell of something else, as a broken weapon does."""
    rules, kept = doing.play.rules, (doing.play.rules.dying.dead, *doing.play.rules.dying.conditions)
    lose(doing.play, doing.subject.id, lambda c: not (c.name in kept or c.while_down or rule_for(rules, c).when))


def _revive(doing: Doing, effect: Do) -> None:
    if doing.subject.has(doing.play.rules.dying.dead):
        heal(doing.play, doing.subject.id, max(1, doing.amount(effect.level)))


def _kill(doing: Doing, _: Do) -> None:
    play, subject = doing.play, doing.subject
    ward = next((c for c in subject.conditions if "kill" in rule_for(play.rules, c).shrugs), None)
    if ward and subject.hp > 0:
        play.say(f"{subject.name} lives, because of {name_of(ward)}.")
        lose(play, subject.id, ward.__eq__)
    else:
        kill(play, subject.id)


def _disrupt(doing: Doing, effect: Do) -> None:
    doing.play.change(doing.subject.id, so_far=doing.subject.so_far.but(disrupted=effect.of or ANY_ACTION))


def _leap(doing: Doing, effect: Do) -> None:
    """It strikes anew at one within `feet` of the target, up to `level` times, and at nobody twice."""
    play, use, last = doing.play, doing.use, doing.situation.target
    if last is None or use.struck >= doing.amount(effect.level):
        return
    near = (c for c in enemies_of(Plan(play.game, use)) if distance(play.game, last, c) <= doing.amount(effect.feet))
    exposed = [other for other in near if has_line_to(play.game, last, other.at)]
    if id := pick(play, "leap", use.who, f"Does {doing.label} leap on from {last.name}?", exposed, "It stops"):
        on = Use(use.who, use.action, target=id, variant=use.variant, tier=use.tier, struck=use.struck + 1)
        play.then(Perform(on.but(targets=(*use.targets, last.id)), one_blow=True))


def _hasten(doing: Doing, _: Do) -> None:
    """The damage that its conditions do as its turn ends comes now."""
    for condition, rule in held(doing.play.rules, doing.subject):
        effects = rule.on.get("turn_end", ())
        if any(isinstance(part, Damage) for e in effects for part in (e.together if isinstance(e, Together) else (e,))):
            doing.play.then_apply(effects, caused_by(doing.subject.id, condition))


def _recover(doing: Doing, effect: Do) -> None:
    """So much of the damage, or all of it: to `max_hp`, to the "fields", or to both."""
    for key, taken in doing.subject.drained.items():
        if effect.of in ("", MAX_HP if key == MAX_HP else "fields"):
            back = doing.amount(effect.level, f"Recovery, {key}") if effect.level else taken
            drain(doing.play, doing.subject.id, key, -back)


MECHANISMS: dict[Mechanism, Callable[[Doing, Do], None]] = {
    "kill": _kill,
    "drop": lambda doing, _: drop(doing.play, doing.subject.id),
    "push": moving.push,
    "pull": moving.pull,
    "teleport": moving.teleport,
    "flee": moving.compel,
    "approach": moving.compel,
    "revive": _revive,
    "end": ending.end,
    "assist": ending.assist,
    "leap": _leap,
    "hasten": _hasten,
    "rise": moving.rise,
    "reorder": turn_order.reorder,
    "shake": lambda doing, _: emit(doing.play, Shaken(doing.subject.id)),
    "rest": resting.rest,
    "dispel": ending.dispel,
    "disrupt": _disrupt,
    "stagger": moving.stagger,
    "fall": moving.fall,
    "land": moving.land,
    "sink": moving.sink,
    "halt": moving.halt,
    "mount": moving.mount,
    "hold": moving.hold,
    "release": moving.release,
    "delay": turn_order.delay,
    "end_turn": turn_order.end_turn,
    "catch": turn_order.catch,
    "draw_attacks": turn_order.draw_attacks,
    "opportunity": turn_order.opportunity,
    "interrupt": lambda doing, _: interrupt(doing.play, doing.subject.id),
    "hide": detection.hide,
    "sneak": detection.sneak,
    "reveal": detection.search,
    "notice": detection.search,
    "linger": areas.linger,
    "move_area": areas.move_area,
    "usage_die": _usage_die,
    "clear_conditions": _clear_conditions,
    "deplete": resting.deplete,
    "restore": resting.restore,
    "recover": _recover,
    "dismiss": forms.dismiss,
    "vanish": forms.vanish,
    "revert": lambda doing, effect: forms.revert(doing.play, doing.subject, partly=effect.of == "weapons"),
}
