"""How much of the bundled stat blocks is played without the GM."""

from collections import defaultdict

from vtt.model.abilities import ability_key, runs
from vtt.rulesets import compendium
from vtt.turns.routines import options

NAMES = compendium.names("dnd5e", "creatures")
KINDS = {
    "action": ("action", "spell", "long_spell"),
    "bonus action": ("bonus_action", "bonus_spell", "hide"),
    "reaction": ("reaction", "reaction_spell"),
    "legendary action": ("legendary", "legendary_spell"),
}


def entries(name):
    """Kind, name and whether it runs whole, for all but its traits. "Roar (First)" is a part of "Roar"."""
    creature, parts = compendium.creature("dnd5e", name), defaultdict(list)
    for attack in creature.attacks:
        parts["action", attack.name].append(not (attack.rider and attack.rider.manual))
    for ability in creature.abilities.values():
        like = "action" if ability.multiattack else ability.like
        listed = like in ("spell", "long_spell") and "spellcasting" in creature.abilities
        for kind in (kind for kind, likes in KINDS.items() if like in likes):
            parts[kind, "Spellcasting" if listed else ability.label.partition(" (")[0]].append(runs(ability) == "yes")
    return [(kind, label, all(whole)) for (kind, label), whole in parts.items()]


def test_nine_in_ten_entries_run_whole():
    """A Spellcasting is one entry, and is whole only if all its spells are."""
    whole = [whole for name in NAMES for _, _, whole in entries(name)]
    assert len(NAMES) == 331 and len(whole) == 989
    assert sum(whole) >= 0.9 * len(whole)


def test_a_multiattack_names_only_what_its_owner_has():
    for creature in (compendium.creature("dnd5e", name) for name in NAMES):
        known = {*creature.abilities, *(ability_key(attack.name) for attack in creature.attacks)}
        slots = (slot for each in creature.abilities.values() for routine in each.multiattack for slot in routine)
        assert {key for slot in slots for key in options(slot)} <= known, creature.name
