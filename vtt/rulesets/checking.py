"""Mistakes in a ruleset that its types don't catch: names that lead nowhere, and formulas that don't parse."""

import difflib
from collections.abc import Collection, Iterable, Iterator
from itertools import chain
from typing import Any

import msgspec
from msgspec.structs import replace

from vtt import limits
from vtt.combat.facts.fact import Names
from vtt.combat.facts.of_creature import GEAR_STATES
from vtt.combat.facts.predicates import alternatives, questions
from vtt.combat.facts.situation import ANYWHERE
from vtt.dice.notation import parse, read_terms
from vtt.errors import BadLine, FileProblem
from vtt.memo import memo
from vtt.model.abilities import ability_key
from vtt.model.creature import Creature
from vtt.model.gear import weapons_of
from vtt.rules.abilities import Ability
from vtt.rules.conditions import ConditionRule
from vtt.rules.effects import EVERYONE, Do, Effect
from vtt.rules.grid import SIZES
from vtt.rules.harm import FieldRule
from vtt.rules.ruleset import Ruleset
from vtt.rules.turns import MOVEMENT
from vtt.rulesets.set_keys import set_keys

BUILT_IN = ("speed", "reach", "hp", "max_hp", "dr", "size", "slot", "weapon_skill", "darkvision", "attacks_made")
_NEAR = 0.75  # as alike as "fier" is to "fire"
_OF_A_USE: tuple[str, ...] = ("bonus", "trait", "damage_trait", "number", "named", "other", "tier", "upcast", "dc")
_OF_A_USE += ("amount", "taken", "last_taken", "total")

_AMOUNTS = ("level", "damage", "dice_times", "heal", "temp")
_OF_FIELDS = ("healing_bonus", "fields", "least", "floor", "sets")
_OF_SPELLS = ("uses", "takes", "lasts", "targets", "darts", "guard", "explodes")

# What the strings under each key must name, by table.
_FORMULAS = {
    "Effect": (*_AMOUNTS, "roll", "gain", "change", "rounds", "dc", "amount", "feet", "sets"),
    "Higher": ("lasts",),
    "Degree": ("bonus",),
    "Modifier": ("bonus", "defence", "damage", "gate", "aura", "dice"),
    "Ability": ("feet_cost", "range", "roll", "against", "armour", "cost", "bonus", "dc", "upcast", *_OF_SPELLS),
    "Part": ("dice",),
    "SaveRule": ("roll",),
    "TrapRules": ("passive",),
    "AttackRules": (
        "roll",
        "against",
        "damage_bonus",
        "unarmed_damage",
        "unarmed_bonus",
        "unrolled_against",
        "scatter_squares",
        "per_action",
    ),
    "TurnRules": ("roll", "tie", "opening_target"),
    "PoolRule": ("amount",),
    "MovementRules": ("feet", "fall_damage"),
    "ConditionRule": ("slow_die", "limit_less", "dc", "speeds", "soaks", *_OF_FIELDS),
    "DamageRules": ("slots",),
    "FieldRule": ("meter", "cases", "times", "best_of", "least_of"),
}
_EXTRA_NAMES = {
    "Effect": (_FORMULAS["Effect"], _OF_A_USE),
    "Ability": (("roll", "against", "armour", "cost", "dc", "upcast", *_OF_SPELLS[1:]), _OF_A_USE),
    "Modifier": (_FORMULAS["Modifier"], _OF_A_USE),
    "ConditionRule": (("soaks", *_OF_FIELDS), _OF_A_USE),
    "Higher": (("lasts",), _OF_A_USE),
    "Part": (("dice",), _OF_A_USE),
    "AttackRules": (("roll", "against", "damage_bonus", "unrolled_against"), _OF_A_USE),
    "TurnRules": (("roll", "tie"), ("bonus", "trait")),
}
_FACTS: tuple[str, ...] = (
    "when",
    "requires",
    "shown_if",
    "heals_if",
    "times",
    "unless",
    "revive_if",
    "finds",
    "allows",
)
_FACTS += (
    "affects",
    "proof",
    "forbids",
    "harms_if",
    "drag_free",
    "falls_if",
    "hides_if",
    "advised_if",
    "ends_if",
    "immune_when",
)
_REFERENCES = {
    "conditions": (
        "Effect.add",
        "Effect.lower",
        "Effect.remove",
        "Effect.conditions",
        "ConditionRule.implies",
        "SaveRule.needs",
        "TurnRules.surprised",
        "TurnRules.busy",
        "TurnRules.concentration",
        "Zone.inside",
        "DyingRules.conditions",
    ),
    "actions": ("Effect.perform", "SaveRule.bought_by"),
    "pools": (
        "Effect.gain",
        "Ability.cost",
        "MovementRules.cost",
        "PoolRule.pays_for",
        "Phase.pools",
        "ConditionRule.grants",
        "ConditionRule.grant_cost",
        "ConditionRule.pools_per_level",
    ),
    "fields": (
        "Effect.change",
        "Effect.drain",
        "ConditionRule.fields",
        "ConditionRule.least",
        "ConditionRule.floor",
        "ConditionRule.sets",
        "Effect.sets",
        "FieldRule.by_field",
        "AttackRules.requirement",
        "MovementRules.swimmers",
        "DamageType.drains",
        "DamageRules.nature_field",
        "DamageRules.no_criticals",
        "DyingRules.wounds",
        "TrapRules.disarm",
    ),
    "saves": (
        "SaveRule.either",
        "AttackRules.unrolled_save",
        "Ability.save",
        "Effect.save",
        "ConditionRule.save",
        "Modifier.gate_save",
    ),
    "degrees": ("Ability.scale",),
    "kinds": ("Ability.like",),
}
_MUST_NAME = {place: table for table, places in _REFERENCES.items() for place in places}


@memo(8)
def check_ruleset(rules: Ruleset, source: str) -> None:
    """Raises a `FileProblem` that names the key of the first mistake."""
    for path, problem in (*_whole(rules), *_tables(_knowing(rules, rules), rules)):
        raise FileProblem(f"{source}: {path}: {problem}")


def _knowing(rules: Ruleset, *owners: object) -> Ruleset:
    """With the conditions that these abilities bring."""
    tables = (table for owner in owners for table, key, _, _ in set_keys(owner) if key == "conditions")
    brought = {name: ConditionRule() for table in tables if isinstance(table, Ability) for name in table.conditions}
    return replace(rules, conditions=brought | rules.conditions) if brought else rules


def creature_problem(rules: Ruleset, creature: Creature) -> str:
    """The first mistake in its abilities, or in what rides on its attacks, with its key. Empty if there is none."""
    own = {f"abilities[{place}]": ability for place, ability in enumerate(creature.abilities.values())}
    own |= {f"attacks[{place}].rider": each.rider for place, each in enumerate(creature.attacks) if each.rider}
    known = _knowing(rules, *own.values())
    usable = {*creature.abilities, *rules.actions, *(ability_key(each.name) for each in weapons_of(rules, creature))}
    usable.update(ability_key(a.label) for each in own.values() for given in each.follow_ups.values() for a in given)
    for place, ability in own.items():
        if problem := ability_problem(known, ability):
            return f"{place}.{problem}"
        for slot in filter(None, (*chain(*ability.multiattack), ability.weapon)):
            if missing := [name for name in slot.split("|") if ability_key(name) not in usable]:
                return f'{place}: {creature.name} has no attack or ability called "{missing[0]}".'
    return ""


def ability_problem(rules: Ruleset, ability: Ability) -> str:
    """The first mistake in a creature's own ability, with its key. Empty if there is none."""
    rules = _knowing(rules, ability)
    # It may give a condition of the GM's own naming, which is only a label, but not a misspelt one.
    named = {name for table, key, value, _ in set_keys(ability) if key in ("add", "remove") for name in _strings(value)}
    labels = {
        name: ConditionRule() for name in named if not difflib.get_close_matches(name, rules.conditions, 1, _NEAR)
    }
    known = replace(rules, conditions=rules.conditions | labels)
    return next((f"{path}: {problem}" for path, problem in _tables(known, ability)), "")


def check_spelling(rules: Ruleset, base: Ruleset, source: str) -> None:
    """For a file, which its author can mend. A saved game opens with such a mistake, as the rule just never applies.

    `base` is what the file extends: a rule may still name an action that the file has taken out.
    """
    for path, problem in _misspelt(rules, base):
        raise FileProblem(f"{source}: {path}: {problem}")


def _whole(rules: Ruleset) -> Iterator[tuple[str, str]]:
    turns = rules.turns
    if turns.scheduler == "phases" and all(phase.opening for phase in turns.phases):
        yield "turns.phases", "the phases scheduler needs at least one phase that is not an opening."
    if any(phase.opening for phase in turns.phases[1:]):
        yield "turns.phases", "only the first phase can be an opening."
    if any(phase.declares for phase in turns.phases) and not any(phase.resolves for phase in turns.phases):
        yield "turns.phases", "attacks are declared, but no phase resolves them."
    for table, abilities in (("actions", rules.actions), ("kinds", rules.kinds)):
        yield from ((f"{table}.{key}", "it needs a label.") for key, each in abilities.items() if not each.label)
    for key, save in rules.saves.items():
        if any(other in rules.saves and rules.saves[other].either for other in save.either):
            yield f"saves.{key}.either", "it can name only plain saves."
    for length in rules.rests:
        if length not in ("short", "long"):
            yield f"rests.{length}", "a rest is short or long."
    for name, scale in rules.degrees.items():
        if not scale:
            yield f"degrees.{name}", "a scale needs at least one degree."
    for key, field in rules.fields.items():
        if (
            field.type == "number"
            and isinstance(field.default, str)
            and (problem := _formula_problem(rules, field.default, ()))
        ):
            yield f"fields.{key}.default", problem
        elif problem := _circle(rules, key, ()):
            yield f"fields.{key}.{'best_of' if field.best_of else 'default'}", problem
    for table, by_tag in (("traits", rules.attack.traits), ("damage_traits", rules.attack.damage_traits)):
        for tag, trait in by_tag.items():
            if problem := _formula_problem(rules, trait, ()):
                yield f"attack.{table}.{tag}", problem
    for path, value in _numbers(msgspec.to_builtins(rules.grid), "grid"):
        least, most = (1, 360) if path.endswith("degrees") else (0, limits.FEET if "speed" in path else 500)
        if not least <= value <= most:
            yield path, f"{value} is not from {least} to {most}."


def _numbers(value: Any, path: str) -> Iterator[tuple[str, int]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _numbers(inner, f"{path}.{key}")
    elif isinstance(value, int):
        yield path, value


def _circle(rules: Ruleset, key: str, seen: tuple[str, ...]) -> str:
    field = rules.fields.get(key)
    if key in seen or len(seen) > 8:
        return f"it depends on itself, or on too long a chain of defaults, through {key}."
    if field is None or field.type != "number":
        return ""
    texts = (str(field.default), field.times, *field.best_of, *field.least_of, *field.cases.values())
    sound = (text for text in texts if text and not _formula_problem(rules, text, ()))
    names = {name for text in sound for term in read_terms(text)[0] for name in (term.name, term.per) if name}
    return next(filter(None, (_circle(rules, name, (*seen, key)) for name in sorted(names))), "")


def _tables(rules: Ruleset, part: msgspec.Struct | None = None) -> Iterator[tuple[str, str]]:
    for table, key, value, where in set_keys(part or rules):
        yield from ((where, problem) for problem in _problems(rules, table, key, value) if problem)


def _problems(rules: Ruleset, table: msgspec.Struct, key: str, value: Any) -> Iterator[str]:
    kind = "Effect" if isinstance(table, Effect) else type(table).__name__
    if key in _FORMULAS.get(kind, ()):
        keys, extra = _EXTRA_NAMES.get(kind, ((), ()))
        for text in (
            map(str, value.values())
            if isinstance(value, dict)
            else _strings(str(value) if isinstance(value, int) else value)
        ):
            yield "" if (key, text) == ("range", ANYWHERE) else _formula_problem(rules, text, extra * (key in keys))
    elif key in _FACTS:
        yield from (_fact_problem(rules, text) for text in _strings(value))
    if named := _MUST_NAME.get(f"{kind}.{key}"):
        also = {"Effect.gain": [MOVEMENT], "Effect.change": ["max_hp", "darkvision", "size"]}
        also |= {"Effect.drain": ["max_hp"], "Effect.sets": ["max_hp"]}
        also |= {"Ability.cost": list(rules.fields), "Ability.like": list(rules.actions)}
        known = [*getattr(rules, named), *also.get(f"{kind}.{key}", ())]
        yield from (_unknown(name, known, f"[{named}]") for name in _strings(value))
    if isinstance(table, Ability) and key == "phases":
        yield from (_unknown(name, [phase.name for phase in rules.turns.phases], "the phases") for name in value)
    if key in ("outcomes", "after_save"):
        degrees = ["success", "failure", "hurt", *(degree.key for scale in rules.degrees.values() for degree in scale)]
        yield from (_unknown(name, degrees, "the degrees") for name in value)
    if isinstance(table, Ability) and key == "higher":
        yield from ("" if tier.isdecimal() else f'"{tier}" is not a number.' for tier in value)
    if isinstance(table, Ability) and key == "follow_ups":
        yield from (_unknown(name, table.conditions, "its conditions") for name in value)
    if isinstance(table, Do) and key == "of" and table.do == "usage_die":
        yield _unknown(value, rules.conditions, "[conditions]")


def _strings(value: str | Iterable[str]) -> Iterable[str]:
    return [value] if isinstance(value, str) else value


def _unknown(name: str, known: Collection[str], where: str) -> str:
    return "" if name in known else f'"{name}" is not in {where}.'


def _formula_problem(rules: Ruleset, text: str, extra: tuple[str, ...]) -> str:
    known = {*rules.fields, *rules.numbers, *(name.replace(" ", "_") for name in rules.conditions), *BUILT_IN, *extra}
    try:
        parse(text or "0", lambda name: 0 if name in known else None)
    except BadLine as error:
        return str(error)
    return ""


def _fact_problem(rules: Ruleset, text: str) -> str:
    try:
        asked = [question for some in alternatives(text) for question in some]
    except BadLine as error:
        return str(error)
    for question in asked:
        if question.fact.names == "condition" and question.about not in rules.conditions:
            return _unknown(question.about, (), "[conditions]")
        if question.fact.names == "size" and question.about not in SIZES:
            return _unknown(question.about, (), "the sizes")
        if question.fact.names == "field" and question.about not in rules.fields | rules.numbers:
            return _unknown(question.about, (), "[fields]")
    return ""


def _misspelt(rules: Ruleset, base: Ruleset) -> Iterator[tuple[str, str]]:
    """An attack may have a tag or a type that no ruleset lists, so only a near miss of a listed name is a mistake."""
    inherited = _names(base)
    known = {kind: names | inherited[kind] for kind, names in _names(rules).items()}
    for table, key, value, where in set_keys(rules):
        for asked in questions(*_strings(value)) if key in _FACTS and not isinstance(table, FieldRule) else ():
            kind = asked.fact.names
            if kind is None or kind not in known or asked.about in known[kind]:
                continue
            if kind in ("side", "gear"):
                yield where, f'"{asked.about}" is not one of {", ".join(sorted(known[kind]))}.'
            elif close := difflib.get_close_matches(asked.about, sorted(known[kind]), 1, _NEAR):
                yield where, f'These rules have no {kind} called "{asked.about}". Did you mean "{close[0]}"?'


def _names(rules: Ruleset) -> dict[Names, set[str]]:
    return {
        "side": set(EVERYONE),
        "gear": set(GEAR_STATES),
        "kind": set(rules.kinds),
        "cover": {"none", rules.grid.cover.lower, rules.grid.cover.higher, "total"},
        # A save against an area counts as an action of that save's name.
        "action": {*rules.actions, *rules.saves},
        "variant": {key for action in rules.actions.values() for key in action.variants},
        "tag": {*rules.attack.tags, *rules.attack.tag_reach, *rules.attack.traits, *rules.attack.unarmed_tags},
        "damage type": set(rules.damage.types),
    }
