"""What the Abilities page does to an ability. The form shows it with its kind filled in, and stores the difference."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, Literal

import msgspec
from msgspec.structs import asdict, replace

from vtt.model.abilities import ability_key, of_its_kind
from vtt.rules.abilities import Ability
from vtt.rules.conditions import ConditionRule
from vtt.rules.effects import Add, AnyEffect, Do, Shift, Summon
from vtt.rules.ruleset import Ruleset
from vtt.rulesets.checking import ability_problem
from vtt.turns.pools import attack_cost

Place = Literal["effects", "on_hit", "success"]
Placed = tuple[Place, AnyEffect]

_BLANK = asdict(Ability(""))
_UNBIDDEN = ("turn_start", "turn_end", "dropped", "died")  # nobody chooses these moments, so they start out free
_UNPRICED = ("hitting", "failing")  # they are part of a roll, and take no reaction
_ON_THE_FORM = {
    "like": "Kind",
    "dc": "DC",
    "bonus": "To hit",
    "upcast": "Damage",
    "after_save": "Effects",
    "conditions": "Its condition",
    "follow_ups": "Its condition",
    "passive": "Trait",
    "darts": "How many",
    "targets": "How many",
    "on_hit": "Effects",
    "outcomes": "Effects",
}


def new_ability(rules: Ruleset, label: str) -> Ability:
    kind = next((key for key, kind in rules.kinds.items() if not kind.attack), "")
    return Ability(label, like=kind, cost={} if kind else {**attack_cost(rules)})


def kind_of(rules: Ruleset, ability: Ability) -> Ability:
    return rules.kinds.get(ability.like) or rules.actions.get(ability.like) or Ability("")


def with_values(rules: Ruleset, ability: Ability, **values: Any) -> Ability:
    """What its kind gives anyway is left to the kind, so that a house rule on the kind reaches it."""
    kind = kind_of(rules, ability)
    return replace(ability, **{key: _BLANK[key] if new == getattr(kind, key) else new for key, new in values.items()})


def with_kind(rules: Ruleset, ability: Ability, like: str) -> Ability:
    """The pools are the new kind's to price. Without a kind it goes on costing what an attack does."""
    cost = {key: points for key, points in ability.cost.items() if key not in rules.pools}
    timing = "turn" if like and ability.timing == "always" else ability.timing
    ability = replace(ability, like=like, timing=timing, cost=cost if like else attack_cost(rules) | cost)
    return _paid_as_reaction(rules, ability) if ability.is_reaction and ability.trigger not in _UNPRICED else ability


def with_moment(rules: Ruleset, ability: Ability, timing: str, trigger: str | None) -> Ability:
    """Its price in pools follows, as an action's pool is seldom there to spend on another's turn."""
    timed = replace(ability, timing=timing, trigger=trigger)
    usual = kind_of(rules, ability).timing
    if timing == "always":
        return replace(
            timed, like=next((key for key, kind in rules.kinds.items() if kind.timing == timing), ""), cost={}
        )
    if usual == "always" or (timing == "turn" != usual and not trigger):  # a kind's timing can't be unsaid
        return with_kind(rules, timed, new_ability(rules, "").like)
    if trigger in (*_UNBIDDEN, *_UNPRICED):
        return replace(timed, like="", cost={key: n for key, n in ability.cost.items() if key not in rules.pools})
    same_price = timed.is_reaction == ability.is_reaction and ability.trigger not in (*_UNBIDDEN, *_UNPRICED)
    return timed if same_price else with_kind(rules, timed, ability.like)


def _paid_as_reaction(rules: Ruleset, ability: Ability) -> Ability:
    reactions = (each for each in rules.actions.values() if each.trigger in ("hit", "provoked") and each.cost)
    price, now = next((each.cost for each in reactions), {}), of_its_kind(rules, ability).cost
    if price.keys() <= now.keys():
        return ability
    cost = {key: points for key, points in ability.cost.items() if key not in rules.pools}
    waived = {key: 0 for key in kind_of(rules, ability).cost if key in rules.pools}
    return replace(ability, cost=cost | waived | price)


def placed_effects(ability: Ability) -> list[Placed]:
    lists: dict[Place, tuple[AnyEffect, ...]] = {
        "effects": ability.effects,
        "on_hit": ability.on_hit,
        "success": ability.outcomes.get("success", ()),
    }
    return [(place, effect) for place, effects in lists.items() for effect in effects]


def with_effects(ability: Ability, placed: list[Placed]) -> Ability:
    def under(wanted: Place) -> tuple[AnyEffect, ...]:
        return tuple(effect for place, effect in placed if place == wanted)

    outcomes = {**ability.outcomes, "success": under("success")}
    if not outcomes["success"] and ability.outcomes.get("success") != ():
        del outcomes["success"]
    return replace(ability, effects=under("effects"), on_hit=under("on_hit"), outcomes=outcomes)


def place_for(effect: AnyEffect, is_attack: bool) -> Place:
    """An attack's success comes once for each who is hit, so what it does only once can't wait for that."""
    if effect.to == "target":
        return "on_hit"
    return "effects" if is_attack and (isinstance(effect, Summon | Shift) or lingers(effect)) else "success"


def lingers(effect: AnyEffect) -> bool:
    return isinstance(effect, Do) and effect.do == "linger"


def tables_in(value: object) -> Iterator[msgspec.Struct]:
    """At any depth."""
    if isinstance(value, msgspec.Struct):
        yield value
        value = msgspec.structs.astuple(value)
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, tuple) else ():
        if inner and not isinstance(inner, str):
            yield from tables_in(inner)


def forms_named(abilities: object) -> set[str]:
    """In lower case, as they are looked up."""
    effects = (each for each in tables_in(abilities) if isinstance(each, Summon | Shift))
    return {(effect.summon if isinstance(effect, Summon) else effect.shift).casefold() for effect in effects}


def with_names(ability: Ability, names: dict[str, str]) -> Ability:
    """Its multiattack and its weapon follow what was renamed. `names` has the new ones by the keys of the old."""

    def anew(entry: str) -> str:
        return "|".join(names.get(ability_key(name), name) for name in entry.split("|"))

    routines = tuple(tuple(map(anew, routine)) for routine in ability.multiattack)
    return replace(ability, multiattack=routines, weapon=ability.weapon and anew(ability.weapon))


def knowing(rules: Ruleset, abilities: Iterable[Ability]) -> Ruleset:
    """One ability may ask about the conditions of another."""
    brought = {name: ConditionRule() for ability in abilities for name in ability.conditions}
    return replace(rules, conditions=brought | rules.conditions) if brought else rules


def _gaps(rules: Ruleset, ability: Ability) -> Iterator[str]:
    whole, tables = of_its_kind(rules, ability), list(tables_in(ability))
    mechanisms = {each.do for each in tables if isinstance(each, Do)}
    if "" in forms_named(ability):
        yield "Choose the creature that it summons, or turns into."
    if any(isinstance(each, Add) and not each.add for each in tables):
        yield "Give its condition a name."
    if whole.area and not whole.area.feet:
        yield "Give the area a size."
    if "linger" in mechanisms and not whole.area:
        yield "Only an area can stay on the map. Make its target an area."
    if "teleport" in mechanisms and whole.target != "square":
        yield "A teleport goes to a square. Make its target a square."
    if whole.attack == "ranged" and not (whole.range or whole.area or whole.needs_weapon):
        yield "Give a ranged attack a range."
    if whole.upcast and not any(part.dice for part in whole.damage):
        yield f"A higher {rules.tier_name} adds to the first damage, and there is none."
    if not whole.save and any(rule.repeat and not rule.save for rule in whole.conditions.values()):
        yield "It calls for no save of its own, so say which save is repeated."
    if not all(whole.multiattack):
        yield "Add the attacks that it makes."


def problem_with(rules: Ruleset, ability: Ability, before: Ability | None) -> str:
    """Of what has changed: the rest may have been written for another ruleset."""
    old = before or Ability("")
    if gaps := [gap for gap in _gaps(rules, ability) if gap not in _gaps(rules, old)]:
        return gaps[0]
    rules, effects = knowing(rules, (ability,)), [effect for _, effect in placed_effects(ability)]
    known = [effect for _, effect in placed_effects(old)]
    new = Ability("", **{key: v for key, v in asdict(ability).items() if key != "label" and v != getattr(old, key)})
    new = replace(
        new,
        cost={key: points for key, points in ability.cost.items() if points != old.cost.get(key)},
        damage=tuple(part for part in ability.damage if part not in old.damage),
        effects=(),
        on_hit=tuple(effect for effect in effects if effect not in known),
        outcomes={},
        conditions=ability.conditions if new.conditions or new.follow_ups else {},
    )
    try:
        msgspec.json.decode(msgspec.json.encode(new), type=Ability)
    except msgspec.ValidationError:
        return "A number in it is too large."
    path, _, problem = ability_problem(rules, new).partition(": ")
    key = re.split(r"\W", path)[0]
    return problem and f"{_ON_THE_FORM.get(key, key.capitalize())}: {problem}"
