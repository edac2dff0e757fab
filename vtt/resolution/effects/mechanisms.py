"""The named mechanisms that an effect can call on with `do`."""

from collections.abc import Callable

from vtt.combat.conditions.lifetime import lose, lower
from vtt.combat.harm.health import drain, drop, hurt, kill
from vtt.dice.notation import Dice, Term
from vtt.model.stats import condition_level
from vtt.model.tasks import Rolled
from vtt.model.traits import rule_of
from vtt.resolution.effects import areas, detection, forms, moving, turn_order
from vtt.resolution.effects.context import Doing
from vtt.rules.effects import Do, Mechanism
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
    lose(doing.play, doing.subject.id, lambda c: not (c.name in kept or c.while_down or rule_of(rules, c.name).when))


def _deplete(doing: Doing, _: Do) -> None:
    who, use, ability = doing.subject, doing.use, doing.situation.ability
    if ability and use.action in who.abilities:
        doing.play.change(who.id, spent={**who.spent, use.action: max(1, ability.uses)})
        doing.play.say(f"{who.name}'s {ability.label} is depleted.")


def _restore(doing: Doing, effect: Do) -> None:
    """Every use of its abilities, or of those of the kind that `of` names."""
    who = doing.subject
    kept = {
        key: n
        for key, n in who.spent.items()
        if effect.of and key in who.abilities and who.abilities[key].like != effect.of
    }
    if kept != who.spent:
        doing.play.change(who.id, spent=kept)
        back = (ability.label for key, ability in who.abilities.items() if key in who.spent and key not in kept)
        doing.play.say(f"{who.name} can use {', '.join(back) or 'everything'} again.")


def _recover(doing: Doing, effect: Do) -> None:
    """So much of the damage to each field, or all of it."""
    for key, taken in doing.subject.drained.items():
        drain(
            doing.play,
            doing.subject.id,
            key,
            -(doing.amount(effect.level, f"Recovery, {key}") if effect.level else taken),
        )


MECHANISMS: dict[Mechanism, Callable[[Doing, Do], None]] = {
    "kill": lambda doing, _: kill(doing.play, doing.subject.id),
    "drop": lambda doing, _: drop(doing.play, doing.subject.id),
    "push": moving.push,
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
    "reveal": detection.search,
    "notice": detection.search,
    "linger": areas.linger,
    "move_area": areas.move_area,
    "usage_die": _usage_die,
    "clear_conditions": _clear_conditions,
    "deplete": _deplete,
    "restore": _restore,
    "recover": _recover,
    "dismiss": forms.dismiss,
    "vanish": forms.vanish,
    "revert": lambda doing, effect: forms.revert(doing.play, doing.subject, partly=effect.of == "weapons"),
}
