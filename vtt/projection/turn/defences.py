"""The top of a stat block: what it takes to hit a creature, how it moves and sees, and what it shrugs off."""

import re

from vtt.errors import BadLine
from vtt.model.conditions import held
from vtt.model.creature import Creature
from vtt.model.stats import formula
from vtt.model.traits import speeds_of, traits, walking_speed
from vtt.rules.effects import Do
from vtt.rules.ruleset import Ruleset
from vtt.view.sheet import Entry, Section

_NAME = re.compile(r"\b[a-z_][a-z_0-9]*")
_PASSIVE = re.compile(r"[0-9]+ \+ ([a-z_]+)")


def fields_in(rules: Ruleset, text: str) -> list[str]:
    return [name for name in _NAME.findall(text) if name in rules.fields]


def figure(rules: Ruleset, creature: Creature, text: str, *, signed: bool = False) -> str:
    try:
        return format(formula(rules, creature, text).constant, "+" if signed else "")
    except BadLine:
        return "?"


def has_defence(rules: Ruleset, side: str) -> bool:
    """Not where the number to hit is the same for everyone, or where its enemies don't roll."""
    enemy = "party" if side == "foe" else "foe"
    return bool(fields_in(rules, rules.attack.against)) and enemy not in rules.attack.unrolled_sides


def defence_text(rules: Ruleset, creature: Creature) -> str:
    """Such as "AC 15, DR 2"."""
    rolled = has_defence(rules, creature.side)
    parts = (
        rolled and f"{rules.attack.defence_name} {figure(rules, creature, rules.attack.against)}",
        creature.dr and f"{rules.damage.dr_name} {creature.dr}",
    )
    return ", ".join(str(part) for part in parts if part)


def searching(rules: Ruleset) -> list[str]:
    """The field with which hiders are found, if there is one."""
    for action in rules.actions.values():
        done = (each for listed in action.outcomes.values() for each in listed)
        if any(isinstance(each, Do) and each.do == "reveal" for each in done):
            return fields_in(rules, action.roll)[:1]
    return []


def passive_fields(rules: Ruleset) -> list[str]:
    """Those that are a plain number above that field: what it notices without looking."""
    bases, active = {key: _PASSIVE.fullmatch(str(rule.default)) for key, rule in rules.fields.items()}, searching(rules)
    return [key for key, base in bases.items() if base and base[1] in active and not rules.fields[key].derived]


def own_saves(rules: Ruleset, side: str) -> dict[str, str]:
    """The roll of each by its short name, without those that are only the best of others."""
    found = {}
    for save in rules.saves.values():
        if side in save.sides and not any(rules.fields[key].best_of for key in fields_in(rules, save.roll)):
            first, _, rest = save.label.partition(" ")
            found[first if " " not in rest else save.label] = save.roll
    return found


def defence_sections(rules: Ruleset, creature: Creature) -> list[Section]:
    length, now, conditions = rules.grid.length, traits(rules, creature), [rule for _, rule in held(rules, creature)]
    walking = walking_speed(rules, creature)
    modes = {mode: feet for mode, feet in speeds_of(rules, creature).items() if feet}
    slowed = [] if now.speed in (walking, *modes.values()) else [f"now {length(now.speed)}"]
    senses = (("darkvision", creature.darkvision), *now.senses.items())
    hovers = " (hover)" * ("hover" in rules.fields and creature.fields.get("hover") is True)
    speeds = (f"{mode} {length(feet)}{hovers * (mode == 'fly')}" for mode, feet in modes.items())
    lists = {
        "Speed": [length(walking), *speeds, *slowed],
        "Saves": [
            f"{name}{figure(rules, creature, roll, signed=True)}"
            for name, roll in own_saves(rules, creature.side).items()
        ],
        "Resists": [*creature.resist, *(kind for rule in conditions for kind in rule.resist)],
        "Immune": [*creature.immune, *(kind for rule in conditions for kind in rule.immune)],
        "Vulnerable": [*creature.vulnerable, *(kind for rule in conditions for kind in rule.vulnerable)],
        "Absorbs": list(creature.absorb),
        "Senses": [
            *(f"{sense.replace('_', ' ')} {length(feet)}" for sense, feet in senses if feet),
            *(f"{rules.fields[key].label} {figure(rules, creature, key)}" for key in passive_fields(rules)),
        ],
    }
    return [
        Section("words", title, (Entry(("  " if title == "Saves" else ", ").join(dict.fromkeys(parts))),), runs_on=True)
        for title, parts in lists.items()
        if parts
    ]
