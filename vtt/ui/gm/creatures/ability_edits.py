"""What the Abilities page does to an ability. The form shows it with its kind filled in, and stores the difference."""

import re
from typing import Any, Literal

import msgspec
from msgspec.structs import asdict, replace

from vtt.model.abilities import of_its_kind
from vtt.rules.abilities import Ability
from vtt.rules.effects import AnyEffect, Do, Shift, Summon, Together
from vtt.rules.ruleset import Ruleset
from vtt.rulesets.checking import ability_problem
from vtt.turns.pools import attack_cost

Place = Literal["effects", "on_hit", "success"]
Placed = tuple[Place, AnyEffect]

_BLANK = asdict(Ability(""))
_UNBIDDEN = ("turn_start", "turn_end", "dropped", "died")  # nobody chooses these moments, so they start out free
_ON_THE_FORM = {
    "like": "Kind",
    "dc": "DC",
    "bonus": "To hit",
    "upcast": "Each higher tier",
    "on_hit": "Effects",
    "outcomes": "Effects",
}


def new_ability(rules: Ruleset, label: str) -> Ability:
    kind = next((key for key, kind in rules.kinds.items() if not kind.attack), "")
    return Ability(label, like=kind, cost={} if kind else {**attack_cost(rules)})


def kind_of(rules: Ruleset, ability: Ability) -> Ability:
    return rules.kinds.get(ability.like) or Ability("")


def with_values(rules: Ruleset, ability: Ability, **values: Any) -> Ability:
    """What its kind gives anyway is left to the kind, so that a house rule on the kind reaches it."""
    kind = kind_of(rules, ability)
    return replace(ability, **{key: _BLANK[key] if new == getattr(kind, key) else new for key, new in values.items()})


def with_kind(rules: Ruleset, ability: Ability, like: str) -> Ability:
    """The pools are the new kind's to price. Without a kind it goes on costing what an attack does."""
    cost = {key: points for key, points in ability.cost.items() if key not in rules.pools}
    ability = replace(ability, like=like, cost=cost if like else attack_cost(rules) | cost)
    return _paid_as_reaction(rules, ability) if ability.is_reaction else ability


def with_moment(rules: Ruleset, ability: Ability, timing: str, trigger: str | None) -> Ability:
    """Its price in pools follows, as an action's pool is seldom there to spend on another's turn."""
    timed = replace(ability, timing=timing, trigger=trigger)
    if trigger in _UNBIDDEN:
        return replace(timed, like="", cost={key: n for key, n in ability.cost.items() if key not in rules.pools})
    same_price = timed.is_reaction == ability.is_reaction and ability.trigger not in _UNBIDDEN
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


def forms_named(ability: Ability) -> set[str]:
    """In lower case, as they are looked up."""
    waiting = [*ability.effects, *ability.on_hit, *(e for effects in ability.outcomes.values() for e in effects)]
    waiting += [effect for variant in ability.variants.values() for effect in (*variant.effects, *variant.on_hit)]
    names = set()
    while waiting:
        effect = waiting.pop()
        if isinstance(effect, Together):
            waiting += effect.together
        elif isinstance(effect, Summon | Shift):
            names.add((effect.summon if isinstance(effect, Summon) else effect.shift).casefold())
    return names


def problem_with(rules: Ruleset, ability: Ability, before: Ability | None) -> str:
    """Of what has changed: the rest may have been written for another ruleset."""
    whole, old = of_its_kind(rules, ability), before or Ability("")
    effects = [effect for _, effect in placed_effects(ability)]
    if "" in forms_named(ability):
        return "Choose the creature that it summons, or turns into."
    if whole.area and not whole.area.feet:
        return "Give the area a size."
    if any(map(lingers, effects)) and not whole.area:
        return "Only an area can stay on the map. Make its target an area."
    if whole.attack == "ranged" and not (whole.range or whole.area or whole.needs_weapon):
        return "Give a ranged attack a range."
    if whole.upcast and not any(part.dice for part in whole.damage):
        return "A higher tier adds to the first damage, and there is none."
    known = [effect for _, effect in placed_effects(old)]
    new = Ability("", **{key: v for key, v in asdict(ability).items() if key != "label" and v != getattr(old, key)})
    new = replace(
        new,
        cost={key: points for key, points in ability.cost.items() if points != old.cost.get(key)},
        damage=tuple(part for part in ability.damage if part not in old.damage),
        effects=(),
        on_hit=tuple(effect for effect in effects if effect not in known),
        outcomes={},
    )
    try:
        msgspec.json.decode(msgspec.json.encode(new), type=Ability)
    except msgspec.ValidationError:
        return "A number in it is too large."
    path, _, problem = ability_problem(rules, new).partition(": ")
    key = re.split(r"\W", path)[0]
    return problem and f"{_ON_THE_FORM.get(key, key.capitalize())}: {problem}"
