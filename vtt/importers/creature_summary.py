"""Creatures and their abilities as the keys of `vtt info`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from vtt.combat.facts.of_use import inflicted
from vtt.combat.facts.situation import ANYWHERE
from vtt.errors import FileProblem
from vtt.model.abilities import armed, of_its_kind, runs
from vtt.model.conditions import rule_of
from vtt.model.creature import Attack, Creature
from vtt.model.stats import NOBODY, attack_names
from vtt.model.traits import reach_of, walking_speed
from vtt.projection.turn.describing.voice import Voice, gathered
from vtt.rules.abilities import Ability
from vtt.rules.effects import AnyEffect, Damage, Effects, Save, Together
from vtt.rules.ruleset import Ruleset
from vtt.rulesets import compendium
from vtt.rulesets.loading import bundled_names, load_ruleset
from vtt.turns.limits import most_uses

Keys = dict[str, Any]

_STRIKE = Ability(attack="any")
_RUNS = {"yes": "whole", "partly": "partly", "no": "not at all"}


def stat_lines(creatures: Sequence[Creature]) -> list[Keys]:
    rules = _rules_for(creatures)
    return [_creature(rules, creature) for creature in creatures]


def bundled(ruleset: str) -> Keys:
    """What comes with a ruleset."""
    if ruleset not in bundled_names():
        raise FileProblem(f"No ruleset called {ruleset} is bundled. There are {', '.join(bundled_names())}.")
    rules = load_ruleset(ruleset)
    creatures = (compendium.creature(ruleset, name) for name in compendium.names(ruleset, "creatures"))
    sections: tuple[compendium.Section, ...] = ("spells", "features")
    return {"rules": ruleset, "creatures": [_creature(rules, creature) for creature in creatures]} | {
        section: [_unowned(rules, section, name) for name in compendium.names(ruleset, section)] for section in sections
    }


def counts(facts: Keys) -> Iterator[str]:
    """Of what `bundled` gives, how much is played."""
    creatures = facts["creatures"]
    whole = sum(all(each["runs"] == "yes" for each in creature["abilities"]) for creature in creatures)
    yield f"creatures: {len(creatures)}, of which {whole} run whole"
    theirs = [ability for creature in creatures for ability in creature["abilities"]]
    for label, abilities in (("their abilities", theirs), ("spells", facts["spells"]), ("features", facts["features"])):
        count = Counter(ability["runs"] for ability in abilities)
        yield f"{label}: {len(abilities)}, of which {', '.join(f'{count[key]} {word}' for key, word in _RUNS.items())}"


def _rules_for(creatures: Sequence[Creature]) -> Ruleset:
    """A list names no ruleset. It gets the one that knows most of its words, or else one that has creatures."""
    words = {key for creature in creatures for key in creature.fields}
    words |= {each.like for creature in creatures for each in creature.abilities.values()}
    words |= {each.save for creature in creatures for each in creature.attacks}

    def fit(rules: Ruleset) -> tuple[int, int]:
        known = {*rules.fields, *rules.kinds, *rules.saves}
        return len(words & known), len(compendium.names(rules.name, "creatures"))

    return max(map(load_ruleset, bundled_names()), key=fit)


def _creature(rules: Ruleset, creature: Creature) -> Keys:
    attacks = (_ability(rules, creature, armed(_STRIKE, each), each) for each in creature.attacks)
    own = (_ability(rules, creature, of_its_kind(rules, each)) for each in creature.abilities.values())
    return {
        "name": creature.name,
        "size": creature.size,
        "hp": creature.max_hp,
        "ac": creature.fields.get("ac"),
        "speed": walking_speed(rules, creature),
        "side": creature.side,
        "senses": {
            name: feet for name, feet in (("darkvision", creature.darkvision), *creature.senses.items()) if feet
        },
        "abilities": [*attacks, *own],
    }


def _unowned(rules: Ruleset, section: compendium.Section, name: str) -> Keys:
    """With the dice of a creature whose stats are the defaults, and without the numbers that are its user's."""
    ability = of_its_kind(rules, next(iter(compendium.bundle(rules.name, name, section).abilities.values())))
    users = {"to_hit": ability.bonus, "dc": ability.dc, "uses": str(ability.uses)}
    keys = _ability(rules, NOBODY, ability)
    return {key: value for key, value in keys.items() if users.get(key, "0").isdecimal()}


def _ability(rules: Ruleset, who: Creature, ability: Ability, weapon: Attack | None = None) -> Keys:
    tier = max(ability.tier, ability.at_tier)
    voice = Voice(
        rules, ability, who, attack_names(rules, who, ability) | {"tier": tier, "upcast": tier - ability.tier}
    )
    voice = voice.but(names=voice.names | {"dc": voice.dice(ability.dc).constant})
    keys: Keys = {"name": weapon.name if weapon else ability.label, "runs": runs(ability, rules)}
    if ability.attack and not ability.save and (weapon or not ability.needs_weapon):
        keys["to_hit"] = voice.dice(ability.roll or rules.attack.roll).constant
    keys |= _distances(voice, who, weapon)
    if area := ability.area:
        keys |= {"shape": area.shape, "feet": area.feet + area.more_feet * (tier - ability.tier)}
    saves = (each for each in _landing(ability.on_hit, always=False) if isinstance(each, Save))
    if save := ability if ability.save else next(saves, None):
        keys |= {"save": save.save, "dc": voice.dice(save.dc).constant}
    conditions = [name for name in inflicted(ability) if not ability.conditions.get(name, rule_of(rules, name)).secret]
    uses = ability.uses and ability.refresh != "turn" and most_uses(rules, who, ability)
    rest = {"damage": _damage(voice), "conditions": conditions, "recharge": ability.recharge, "uses": uses}
    return keys | {key: value for key, value in rest.items() if value}


def _distances(voice: Voice, who: Creature, weapon: Attack | None) -> Keys:
    ability = voice.ability
    if ability.range == ANYWHERE or (ability.needs_weapon and not weapon):
        return {}
    reach = {"reach": reach_of(voice.rules, who, weapon)}
    if not ability.range:
        return reach if (ability.attack or ability.target == "creature") and not ability.area else {}
    feet = {"reach" if ability.attack == "melee" else "range": voice.dice(ability.range).constant}
    return reach | feet if weapon and weapon.melee_too else feet


def _damage(voice: Voice) -> list[Keys]:
    """What a hit or a failed save always deals. Of several types to choose from, the first."""
    ability = voice.ability
    chosen = next((each.type for each in ability.variants.values()), "") if ability.choose else ""
    parts = [(voice.dice(p.dice), p.type or chosen) for p in ability.damage if p.dice and not p.when]
    if parts:
        more = [ability.upcast] * voice.dice("upcast").constant + [voice.rules.attack.damage_bonus] * bool(
            ability.attack
        )
        parts[0] = sum(map(voice.dice, more), parts[0][0]), parts[0][1]
    for each in _landing((*ability.on_hit, *ability.after_save.get("failure", ())), always=True):
        if isinstance(each, Damage):
            parts.append((voice.dice(each.damage), each.type))
    dealt = [] if ability.no_damage else parts
    return [{"dice": str(gathered(dice)), "type": kind} for dice, kind in dealt if dice.most]


def _landing(effects: Effects, *, always: bool) -> Iterator[AnyEffect]:
    """Those for a victim who fails every save."""
    for effect in (each for each in effects if not (always and each.when)):
        if isinstance(effect, Together):
            yield from _landing(effect.together, always=always)
        elif effect.to == "target":
            yield effect
            yield from _landing(effect.outcomes.get("failure", ()) if isinstance(effect, Save) else (), always=always)
