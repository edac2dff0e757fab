"""Events as sentences for the log."""

from typing import NamedTuple

from vtt.geometry.squares import square_label
from vtt.model import events
from vtt.model.conditions import is_marker, level_of, rule_for, takes_amount
from vtt.model.creature import Condition, Creature
from vtt.model.game import Game
from vtt.model.record import find
from vtt.rules.ruleset import Ruleset
from vtt.tactics.wording import counted


class Sentence(NamedTuple):
    text: str
    secret: bool = False


def shown_in(rules: Ruleset, condition: Condition) -> str:
    rule = rule_for(rules, condition)
    level = level_of(condition, rule)
    if condition.amount and takes_amount(rule):
        return f"{condition.name} {condition.amount}"
    return (
        f"{condition.name} {rule.level_name.replace('{}', str(level))}"
        if rule.levels != "none" and level
        else condition.name
    )


def name_of(condition: Condition) -> str:
    return condition.origin.label if condition.origin and condition.origin.label else f"being {condition.name}"


def sentence(game: Game, event: events.Happened) -> Sentence | None:
    """In the game as the event has left it. None for those that the log passes over."""
    who, rules = find(game.scene.creatures, event.who), game.rules
    match event if who else None, who:
        case events.Damaged(amount=amount, types=types, wounds=wounds), Creature() as who:
            taken = f"{amount or 'no'} {' and '.join(types)}".strip()
            cost = f", and loses {counted(wounds, 'wound')}" if wounds else ""
            return Sentence(f"{who.name} takes {taken} damage{cost}: {who.hp} of {who.max_hp} HP.")
        case events.Healed(amount=amount), Creature() as who:
            return Sentence(f"{who.name} regains {amount} HP: {who.hp} of {who.max_hp}.")
        case events.ConditionGained(condition=condition), Creature() as who:
            rule, note = rule_for(rules, condition), f": {condition.note}" if condition.note else ""
            verb = "has" if rule.noun else "is"
            note += " (a marker, with no rules)" if is_marker(rules, condition) else ""
            return Sentence(f"{who.name} {verb} {shown_in(rules, condition)}{note}.", rule.secret)
        case events.ConditionsLost(names=names, secret=secret), Creature() as who:
            return Sentence(f"Ended for {who.name}: {', '.join(names)}.", secret)
        case events.Moved() as moved, Creature() as who:
            return Sentence(_moved(rules, who, moved))
    return None


def _moved(rules: Ruleset, who: Creature, moved: events.Moved) -> str:
    length = rules.grid.length
    where = f"a height of {length(who.elevation)}" if moved.climbed else square_label(who.at)
    if moved.cut_short:
        return f"{who.name} is stopped at {where}, after {length(moved.feet)}."
    return f"{who.name} is at {where}." if moved.climbed else f"{who.name} moves {length(moved.feet)} to {where}."
