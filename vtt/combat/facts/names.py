"""What the formulas of an ability, and of its effects, may name beside the stat block."""

import re

from vtt.dice.notation import Dice
from vtt.model.abilities import named_field
from vtt.model.creature import Creature
from vtt.model.stats import attack_names, formula, names_of_cause, own_dice
from vtt.model.tasks import Use
from vtt.rules.abilities import Ability
from vtt.rules.ruleset import Ruleset

_TYPED_BONUS = re.compile(r"(?<!\w)[-+] ?[0-9]{1,4}\b")


def names_in(
    rules: Ruleset, who: Creature, target: Creature | None, ability: Ability | None, use: Use
) -> dict[str, int | Dice]:
    own_tier = ability.tier if ability else 0
    names: dict[str, int | Dice] = dict.fromkeys(("bonus", "trait", "damage_trait", "named", "dc"), 0)
    names |= {"number": max(1, use.number), "other": int(target is not None and target.id != who.id)}
    names |= {"tier": max(own_tier, use.tier), "upcast": max(0, use.tier - own_tier)}
    names |= {"amount": 0, "taken": use.amount, "last_taken": use.last_amount, "total": use.total}
    if use.cause:
        names |= names_of_cause(rules, use.cause)
    if ability and not names["dc"]:
        names["dc"] = own_dice(rules, target if use.cause and target else who, ability.dc, names).constant
    if use.dc:
        names["dc"] = use.dc
    if ability and (ability.attack or ability.tags):
        names |= attack_names(rules, who, ability)
    if use.text:
        typed = sum(int(bonus.replace(" ", "")) for bonus in _TYPED_BONUS.findall(use.text))
        key = named_field(rules, use.text)
        names["named"] = formula(rules, who, key if key and rules.fields[key].type == "number" else "").constant + typed
    return names
