"""What a creature's conditions and fields stood for, where the corrected rules keep that another way."""

import msgspec

from vtt.combat.facts.situation import Situation
from vtt.model.conditions import rule_of
from vtt.model.creature import BY_RULE, Condition, Creature
from vtt.model.game import new_game
from vtt.model.gear import IN_HAND, is_melee, weapon_keys
from vtt.resolution.effects.gear import changed, items_of
from vtt.rules.effects import Gear, GearChange
from vtt.rules.ruleset import Ruleset
from vtt.rulesets.tables import Tables, table_at
from vtt.storage.plain import plain
from vtt.storage.values import check_values

_GEAR_STATES: tuple[GearChange, ...] = ("broken", "dropped", "unloaded")


def upgraded_creature(saved: Tables, old: Tables, rules: Ruleset) -> Tables:
    if kept := _flags_by_default(saved, old, rules):
        saved = saved | {"fields": saved.get("fields", {}) | kept}
    if not saved.get("conditions"):
        return saved
    try:
        before = creature = msgspec.convert(saved, Creature)
    except msgspec.ValidationError:
        return saved  # to be refused with its place
    check_values(creature)
    for place in range(len(creature.conditions)):
        creature, condition = _carried_over(creature, creature.conditions[place], old, rules)
        creature = creature.but(conditions=(*creature.conditions[:place], condition, *creature.conditions[place + 1 :]))
    return saved if creature == before else dict(plain(creature))


def ended_with_dying(name: str, old: Tables, rules: Ruleset) -> bool:
    """Revival ended it whatever its cause. Now only the cause that came with dropping ends."""
    return name in table_at(old, "dying").get("conditions", ()) and name not in rules.dying.conditions


def _flags_by_default(saved: Tables, old: Tables, rules: Ruleset) -> Tables:
    """A character keeps a skill that it has been played with, though the rules no longer give it to everyone."""
    flags = (key for key, rule in rules.fields.items() if rule.type == "flag" and not rule.default)
    had = (key for key in flags if table_at(old, "fields", key).get("default") is True)
    return {key: True for key in had if saved.get("side", "foe") != "foe" and key not in saved.get("fields", ())}


def _carried_over(creature: Creature, condition: Condition, old: Tables, rules: Ruleset) -> tuple[Creature, Condition]:
    rule, was = rule_of(rules, condition.name), table_at(old, "conditions", condition.name)
    is_down = creature.hp <= 0 or any(map(creature.has, rules.dying.conditions))
    if is_down and ended_with_dying(condition.name, old, rules):
        condition = condition.but(while_down=True)
    if rule.no_provoking:
        condition = condition.but(source=None)  # it held against everyone
    if rule.commanded and (pool := was.get("grants")):
        # Its level was what the command had left to spend, which now comes from the creature's own pool.
        creature = creature.but(pools=creature.pools | {pool: max(1, condition.level)})
        condition = condition.but(level=0) if rule.levels == "none" else condition
    for state in _GEAR_STATES:
        if f"gear:{state}" in rule.when and (key := _item(creature, condition, state, rules)):
            gear = changed(creature, creature.gear.get(key, IN_HAND), state)
            creature = creature.but(gear=creature.gear | {key: gear})
    if rule.when and Situation(new_game(rules), creature).holds(rule.when):
        condition = condition.but(by=BY_RULE)
    return creature, condition


def _item(creature: Creature, condition: Condition, state: GearChange, rules: Ruleset) -> str:
    """The condition didn't say which, so it is the one that the same mishap would take now."""
    items = items_of(rules, creature)
    attacks = dict(zip(weapon_keys(creature), creature.attacks, strict=True))
    if state == "unloaded":
        return next((key for key in items if key in attacks and "firearm" in attacks[key].tags), "")
    weapons = [key for key in items if key not in rules.fields and key not in creature.abilities]
    weapons.sort(key=lambda key: state == "broken" and key in attacks and not is_melee(attacks[key]))
    gained = rule_of(rules, condition.name).on.get("gained", ())
    kinds = next((effect.items for effect in gained if isinstance(effect, Gear)), ("weapon",))
    keys = (key for kind in kinds for key in (weapons if kind == "weapon" else [kind]) if key in items)
    return next((key for key in keys if creature.gear.get(key, IN_HAND).in_hand), "")
