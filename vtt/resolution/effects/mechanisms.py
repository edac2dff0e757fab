"""The named mechanisms that an effect can call on with `do`."""

import math
from collections.abc import Callable

from vtt.combat.conditions.lifetime import lose, lower
from vtt.combat.harm.health import drain, drop, heal, hurt, kill
from vtt.combat.triggers import emit
from vtt.dice.notation import Dice, Term
from vtt.model.conditions import rule_for
from vtt.model.events import Rested, Shaken
from vtt.model.record import without
from vtt.model.stats import condition_level
from vtt.model.tasks import Rolled, Use
from vtt.resolution.effects import areas, detection, forms, moving, turn_order
from vtt.resolution.effects.context import Doing
from vtt.rules.effects import Do, Mechanism
from vtt.turns.limits import refresh, restore_slots
from vtt.turns.underway import interrupt

_USAGE_DICE = (20, 12, 10, 8, 6, 4)
_DEPLETES_ON = 2
_DISPEL_DC = 10  # with the tier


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


def _deplete(doing: Doing, _: Do) -> None:
    who, use, ability = doing.subject, doing.use, doing.situation.ability
    if ability and use.action in who.abilities:
        doing.play.change(who.id, spent={**who.spent, use.action: max(1, ability.uses)})
        doing.play.say(f"{who.name}'s {ability.label} is depleted.")


def _restore(doing: Doing, effect: Do) -> None:
    """Every use of its abilities, or of those that `of` names by kind or by counter; or its slots."""
    who = doing.subject
    if effect.of == "slots":
        restore_slots(doing.play, who.id, doing.amount(effect.level) if effect.level else None)
        return
    named = {a.counter or key: a for key, a in who.abilities.items() if effect.of in ("", key, a.like, a.counter)}
    back = doing.amount(effect.level) if effect.level else math.inf
    left = {key: n - back if key in named or not effect.of else n for key, n in who.spent.items()}
    if (kept := {key: int(n) for key, n in left.items() if n > 0}) != who.spent:
        doing.play.change(who.id, spent=kept)
        labels = (ability.label for key, ability in named.items() if key in who.spent)
        doing.play.say(f"{who.name} can use {', '.join(labels) or 'everything'} again.")


def _rest(doing: Doing, effect: Do) -> None:
    """So many rounds go by, and the uses come back that a short rest restores, or a long one."""
    play, who, rounds = doing.play, doing.subject.id, doing.amount(effect.level)
    lose(play, who, lambda condition: condition.until is not None and condition.until.count <= rounds)
    areas = play.game.scene.areas
    play.draft.change_scene(
        areas=without(areas, (a.id for a in areas if a.owner == who and a.until and a.until.count <= rounds))
    )
    if back := refresh(play, who, ("turn", "short", "short_one", effect.of)):
        play.say(f"{doing.subject.name} can use {', '.join(dict.fromkeys(back))} again.")
    if effect.of == "long":
        restore_slots(play, who)
    emit(play, Rested(who), Use(who, variant=effect.of))


def _end(doing: Doing, _: Do) -> None:
    """The one cause that the effect, or the ability, comes from."""
    if cause := doing.use.cause:
        same = cause.but(level=0, until=None)
        lose(doing.play, doing.subject.id, lambda condition: condition.but(level=0, until=None) == same)


def _dispel(doing: Doing, effect: Do) -> None:
    """Whatever abilities with the tag `of` keep on it, up to the tier `level`. A higher one takes a check."""
    play, subject, tier = doing.play, doing.subject, doing.amount(effect.level or "tier")
    for condition in subject.conditions:
        if condition.origin is None or effect.of not in condition.origin.tags:
            continue
        if condition.tier > tier:
            rolled = play.roll(f"dispel {condition.by}", doing.actor.id, doing.dice(effect.roll), doing.label)
            play.say(f"{doing.label} at {condition.origin.label}: {rolled} against {_DISPEL_DC + condition.tier}.")
            if rolled.total < _DISPEL_DC + condition.tier:
                continue
        lose(play, subject.id, condition.__eq__)


def _revive(doing: Doing, effect: Do) -> None:
    if doing.subject.has(doing.play.rules.dying.dead):
        heal(doing.play, doing.subject.id, max(1, doing.amount(effect.level)))


def _disrupt(doing: Doing, _: Do) -> None:
    doing.play.change(doing.subject.id, so_far=doing.subject.so_far.but(disrupted=True))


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
    "pull": moving.pull,
    "teleport": moving.teleport,
    "flee": moving.compel,
    "approach": moving.compel,
    "revive": _revive,
    "end": _end,
    "shake": lambda doing, _: emit(doing.play, Shaken(doing.subject.id)),
    "rest": _rest,
    "dispel": _dispel,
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
