"""Facts about what is being done. For a defence, the attack is the one that is coming in."""

import math
import re
from itertools import chain
from typing import TYPE_CHECKING

from vtt.combat.facts.fact import Fact, field_count, of_ability
from vtt.combat.harm.defences import types_in
from vtt.geometry.squares import FEET_PER_SQUARE
from vtt.model.abilities import ability_key, follow_ups_of, given_by, named_field, takes_slot
from vtt.model.creature import Attack
from vtt.model.gear import weapons_of
from vtt.rules.abilities import Ability
from vtt.rules.effects import Add, Do, Save, Together

if TYPE_CHECKING:
    from vtt.combat.facts.situation import Situation


def damage_types(ability: Ability) -> list[str]:
    return [kind for part in ability.damage for kind in types_in(part.type)]


def _wielded(s: "Situation", tag: str) -> list[bool]:
    weapons = weapons_of(s.game.rules, s.who)
    return [tag in weapons[place].tags for place in s.wielded]


def _is_aimed(s: "Situation", ability: Ability) -> bool:
    at_someone = s.target is not None and s.target.id != s.who.id
    return at_someone and (ability.attack is not None or ability.target == "creature")


def _does(ability: Ability, what: str) -> bool:
    """It has that kind of effect, or that mechanism."""
    effects = [*ability.effects, *ability.on_hit, *ability.outcomes.get("success", ())]
    effects += chain(*(variant.effects + variant.on_hit for variant in ability.variants.values()))
    for effect in effects:
        effects += effect.together if isinstance(effect, Together) else ()
    return any(what == (e.do if isinstance(e, Do) else type(e).__name__.lower()) for e in effects)


def inflicted(ability: Ability) -> list[str]:
    """The conditions that it can give to another."""
    effects = [*ability.on_hit, *chain(*ability.outcomes.values(), *ability.after_save.values())]
    effects += [effect for effect in ability.effects if effect.to != "self"]
    effects += chain(*(variant.on_hit for variant in ability.variants.values()))
    found: list[str] = []
    for effect in effects:
        if isinstance(effect, Add) and effect.add not in found:
            own = ability.conditions.get(effect.add)
            found += (effect.add, *(own.implies if own else ()))
            effects += own.worsens if own else ()
        effects += effect.together if isinstance(effect, Together) else ()
        effects += effect.outcomes.get("failure", ()) if isinstance(effect, Save) else ()
    return list(dict.fromkeys(found))


def _follows_up(s: "Situation") -> bool:
    return s.use.action in follow_ups_of(s.who) or given_by(s.game.rules, s.use.cause, s.use.action) is not None


def _edge(s: "Situation") -> int:
    return s.edge if s.use.edge is None else s.use.edge


def _is_called(weapon: Attack | None, name: str) -> bool:
    return weapon is not None and f"_{ability_key(name)}_" in f"_{ability_key(weapon.name)}_"


def _names(formula: str, key: str) -> bool:
    return key in re.findall(r"\w+", formula)


def _trait_is(s: "Situation", ability: Ability, key: str) -> bool:
    traits, kinds = s.game.rules.attack.traits, (*ability.tags, ability.attack)
    return ability.attack is not None and next((traits[kind] for kind in kinds if kind in traits), "") == key


def _anyone_acted(s: "Situation") -> bool:
    fight = s.game.scene.fight
    return fight is None or fight.round > 1 or bool(fight.early) or fight.opening_given


OF_USE: dict[str, Fact] = {
    "action": Fact("the action is {}", lambda s, key: s.use.action == key, "action"),
    "variant": Fact("it chooses {}", lambda s, key: s.use.variant == key, "variant"),
    "names": Fact("it names {}", lambda s, key: named_field(s.game.rules, s.use.text) == key, "field"),
    "says": Fact("the GM names {}", lambda s, word: word in s.use.text.lower(), "word"),
    "wielded": Fact("a weapon in use is {}", lambda s, tag: sum(_wielded(s, tag)), "tag", "own stat block"),
    "wielded_not": Fact(
        "a weapon in use is not {}", lambda s, tag: _wielded(s, tag).count(False), "tag", "own stat block"
    ),
    "weapons": Fact(
        "it has enough weapons for it",
        lambda s, _: len(s.wieldable),
        secret="own stat block",
        many="it has {n} weapons or free hands",
    ),
    "earlier_attacks": Fact("it has already attacked this turn", lambda s, _: s.use.earlier),
    "anyone_acted": Fact("someone has acted or passed", lambda s, _: _anyone_acted(s)),
    "willed": Fact("a creature is behind it", lambda s, _: bool(s.use.who)),
    "advantage": Fact("the roll has advantage", lambda s, _: _edge(s) > 0),
    "disadvantage": Fact("the roll has disadvantage", lambda s, _: _edge(s) < 0),
    "took": Fact("the damage is {}", lambda s, kind: kind in s.use.types, "damage type"),
    "taken": Fact("damage was taken", lambda s, _: s.use.amount, many="the damage is {n} or more"),
    "with": Fact(
        "the weapon is a {}", lambda s, name: bool(s.weapon) and _is_called(s.weapon, name), "word", "own stat block"
    ),
    "inflicts": of_ability("it would leave one {}", lambda s, a, name: name in inflicted(a), "word", "own stat block"),
    "rolls": of_ability("the roll adds {}", lambda s, a, key: _names(a.roll, key) or _trait_is(s, a, key), "field"),
    "against": of_ability("the roll is against {}", lambda s, ability, key: _names(ability.against, key), "field"),
    "slotted": of_ability("it takes a slot", lambda s, ability, _: takes_slot(ability), secret="own stat block"),
    "critical": Fact("the blow is a critical hit", lambda s, _: s.use.critical),
    "rolled_one": Fact("a die showed 1", lambda s, _: s.use.rolled_one),
    "past_range": Fact(
        "the target is past the attack's range",
        lambda s, _: s.range and max(0, math.ceil((s.feet - s.range) / FEET_PER_SQUARE)),
    ),
    "range_increments": Fact(
        "the target is past the first range increment",
        lambda s, _: s.range and max(0, math.ceil(s.feet / s.range) - 1),
    ),
    "under_requirement": Fact(
        "it falls short of what the weapon requires",
        lambda s, _: (
            s.weapon is not None and s.weapon.requires > field_count(s, s.who, s.game.rules.attack.requirement)
        ),
        secret="own stat block",
    ),
    "bare_handed": Fact("it strikes with no weapon of its own", lambda s, _: s.use.weapon == len(s.who.attacks)),
    "tag": of_ability("the attack is {}", lambda s, ability, tag: tag in ability.tags, "tag", "own stat block"),
    "type": of_ability(
        "the attack deals {} damage", lambda s, a, kind: kind in damage_types(a), "damage type", "own stat block"
    ),
    "like": of_ability("it is a kind of {}", lambda s, ability, kind: ability.like == kind, "kind", "own stat block"),
    "tier": of_ability("its tier is high enough", lambda s, a, _: max(a.tier, s.use.tier), secret="own stat block"),
    "against_defence": of_ability("it is an attack", lambda s, ability, _: ability.attack is not None),
    "melee": of_ability("it is a melee attack", lambda s, ability, _: ability.attack == "melee"),
    "ranged": of_ability("it is a ranged attack", lambda s, ability, _: ability.attack == "ranged"),
    "harms": of_ability("it deals damage", lambda s, ability, _: bool(ability.damage) and not ability.no_damage),
    "heals": of_ability("it heals", lambda s, ability, _: _does(ability, "heal")),
    "does": of_ability("it is to {}", lambda s, ability, what: _does(ability, what), "word", "own stat block"),
    "costs": of_ability("it takes the {}", lambda s, ability, key: bool(ability.cost.get(key)), "word"),
    "casts": of_ability("it is a spell being cast", lambda s, ability, _: ability.slot and not _follows_up(s)),
    "doubles": Fact("two of its damage dice match", lambda s, _: s.use.doubles),
    "fatal": Fact("the blow kills outright", lambda s, _: s.use.fatal),
    "aimed": of_ability("it is aimed at another creature", lambda s, ability, _: _is_aimed(s, ability)),
    "reaction": of_ability("it is a reaction", lambda s, ability, _: ability.is_reaction),
}
