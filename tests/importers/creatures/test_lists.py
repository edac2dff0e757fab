"""Creature lists in JSON, and the wording of their attacks."""

import json

import pytest

from vtt.errors import FileProblem
from vtt.importers.creatures import read_creatures
from vtt.importers.creatures.attacks import read_attacks
from vtt.importers.opening import open_bytes
from vtt.importers.summary import summary
from vtt.model.creature import Attack

BITE = "Melee Weapon Attack: +5 to hit, reach 10 ft., one target. Hit: 7 (1d8 + 3) piercing damage."
BITS = {
    "name": "Marsh Newt",
    "size": "Large",
    "armor_class": [{"type": "natural", "value": 14}, {"type": "spell", "value": 17}],
    "hit_points": 30,
    "hit_dice": "4d10",
    "speed": {"walk": "20 ft.", "swim": "40 ft.", "hover": False},
    "dexterity": 15,
    "proficiencies": [{"value": 4, "proficiency": {"index": "saving-throw-dex", "name": "Saving Throw: DEX"}}],
    "damage_resistances": ["cold"],
    "condition_immunities": [{"index": "prone", "name": "Prone"}],
    "senses": {"darkvision": "60 ft."},
    "actions": [{"name": "Bite", "desc": BITE}],
}
OPEN5E_1 = BITS | {
    "armor_class": 14,
    "hit_dice": "4d10+8",
    "speed": {"walk": 20, "swim": 40},
    "proficiencies": None,
    "dexterity_save": 4,
    "damage_resistances": "cold",
    "condition_immunities": "prone",
    "senses": "darkvision 60 ft., passive Perception 10",
    "reactions": "",
}
OPEN5E_2 = {
    "name": "Marsh Newt",
    "size": {"key": "large", "name": "Large"},
    "armor_class": 14,
    "hit_points": 30,
    "hit_dice": "4d10 + 8",
    "speed": {"unit": "feet", "walk": 20.0, "swim": 40.0},
    "ability_scores": {"dexterity": 15},
    "saving_throws": {"dexterity": 4},
    "resistances_and_immunities": {
        "damage_resistances": [{"name": "Cold"}],
        "condition_immunities": [{"key": "prone"}],
    },
    "darkvision_range": 60.0,
    "actions": [
        {"name": "Bite", "desc": BITE, "action_type": "ACTION", "attacks": [{"damage_type": {"key": "thunder"}}]},
        {"name": "Snap", "desc": BITE, "action_type": "LEGENDARY_ACTION"},
    ],
}
IMPROVED = {
    "Name": "Marsh Newt",
    "Type": "Large beast, unaligned",
    "HP": {"Value": "30", "Notes": "(4d10+8)"},
    "AC": {"Value": 14, "Notes": "(natural armor)"},
    "InitiativeModifier": 1,
    "Speed": ["20 ft.", "swim 40 ft."],
    "Abilities": {"Dex": 15},
    "Saves": [{"Name": "Dex", "Modifier": 4}],
    "DamageResistances": ["Cold"],
    "ConditionImmunities": ["Prone"],
    "Senses": ["darkvision 60 ft."],
    "Actions": [{"Name": "Bite", "Content": BITE.replace("Hit:", "*Hit:*"), "Usage": ""}],
}


def read(document):
    return read_creatures(json.dumps(document).encode())


@pytest.mark.parametrize("block", [BITS, OPEN5E_1, OPEN5E_2, IMPROVED])
@pytest.mark.parametrize("wrap", [lambda b: b, lambda b: [b], lambda b: {"results": [b]}, lambda b: {"newt": b}])
def test_every_source_gives_the_same_creature_however_it_is_wrapped(block, wrap):
    (newt,), _ = read(wrap(block))
    assert (newt.name, newt.size, newt.hp, newt.max_hp, newt.hit_dice) == ("Marsh Newt", "large", 30, 30, "4d10+8")
    assert (newt.speed, newt.speeds, newt.darkvision) == (20, {"swim": 40}, 60)
    assert (newt.resist, newt.immune) == (("cold",), ("prone",))
    assert {"ac": 14, "dex_mod": 2, "dex_save": 4}.items() <= newt.fields.items()
    assert newt.attacks == (Attack("Bite", "5", "1d8+3", "piercing", reach=10),)


def test_info_gives_the_five_figures():
    listed = summary(open_bytes(json.dumps([BITS]).encode(), "newts"))["creatures"]
    assert [list(each.items())[:5] for each in listed] == [
        [("name", "Marsh Newt"), ("size", "large"), ("hp", 30), ("ac", 14), ("speed", 20)]
    ]


def test_the_initiative_modifier_is_added_to_dexterity():
    assert read([IMPROVED])[0][0].fields["initiative"] == 3


@pytest.mark.parametrize("prefix", ["", "ImprovedInitiative.", "ImprovedInitiative.ImprovedInitiative."])
@pytest.mark.parametrize("pack", [lambda value: value, json.dumps, lambda value: json.dumps(json.dumps(value))])
def test_a_backup_is_read_without_its_index(prefix, pack):
    creatures, warnings = read(
        {
            f"{prefix}Creatures": "[]",
            f"{prefix}Creatures.a1": pack(IMPROVED),
            "Other.Creatures.a1": pack(IMPROVED),
            f"{prefix}Creatures.torn": '{"Name": "To',
            f"{prefix}PersistentCharacters.p": pack({"Name": "Zoë", "StatBlock": IMPROVED | {"Player": "player"}}),
            f"{prefix}SavedEncounters.e": pack({"Name": "Ambush", "Combatants": [{"StatBlock": IMPROVED}]}),
            f"{prefix}User.Settings": "{}",
        }
    )
    assert [(creature.name, creature.side) for creature in creatures] == [("Marsh Newt", "foe"), ("Zoë", "party")]
    assert "Ambush" in " ".join(warnings) and "torn" in " ".join(warnings)


def test_a_translated_block_keeps_its_size_and_speeds():
    french = IMPROVED | {"Type": "Dragon de taille TG", "Speed": ["7,5 m, vol 24 m"], "Challenge": "10 (5900 PX)"}
    (dragon,), _ = read([french])
    assert (dragon.size, dragon.speed, dragon.speeds) == ("huge", 25, {"fly": 80})
    assert dragon.notes.startswith("CR 10 (5900 PX)")


def test_what_is_left_out_is_said():
    odd = BITS | {"image": "/newt.png", "damage_immunities": ["slashing from nonmagical attacks"]}
    creatures, warnings = read({"next": "page=2", "results": [odd, {"name": "Fireball"}, BITS | {"name": ""}]})
    assert len(creatures) == 1 and "slashing from nonmagical attacks" in creatures[0].notes
    for word in ("other pages", "Fireball", "entry 3", "picture", "proviso"):
        assert word in " ".join(warnings)


@pytest.mark.parametrize("document", [[], {}, [1, 2], [{"name": "Fireball", "level": 3}], {"name": "app", "size": 3}])
def test_other_json_is_not_taken_for_creatures(document):
    assert read(document) is None


def test_an_index_of_monsters_is_named_for_what_it_is():
    with pytest.raises(FileProblem, match="only an index"):
        read({"count": 1, "results": [{"index": "newt", "name": "Newt", "url": "/api/monsters/newt"}]})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Melee Attack Roll: +6, reach 5 ft. Hit: 6 (1d6 + 3) Slashing damage plus 2 (1d4) Acid damage.",
            [{"bonus": "6", "damage": "1d6+3+1d4", "damage_type": "slashing"}],
        ),
        (
            "Melee Attack Roll: +4, reach 5 ft. Hit: 5 (1d6 + 2) Slashing damage, plus 2 (1d4) Slashing "
            "damage if it had Advantage.",
            [{"damage": "1d6+2"}],
        ),
        (
            "Melee or Ranged Weapon Attack: +3 to hit, reach 5 ft. or range 20/60 ft. Hit: 1 piercing damage.",
            [{"range": 0, "damage": "1"}, {"range": 20, "long_range": 60}],
        ),
        (
            "Ranged Spell Attack: -1 to hit, range 30 ft./90 ft. Hit: The target is restrained.",
            [{"bonus": "-1", "long_range": 90, "damage": "0"}],
        ),
        ("+4 to hit. Hit: ٣ cold damage.", [{"damage": "3"}]),
        ("+4 to hit, 1d6+2 slashing", [{"bonus": "4", "damage": "1d6+2", "damage_type": "slashing"}]),
        (
            "It spits in a 30-foot line. Each creature there makes a DC 12 Dexterity saving throw, "
            "taking 9 (2d8) acid damage, or half on a success.",
            [{"shape": "line", "feet": 30, "save": "dex", "dc": 12, "half": True}],
        ),
        (
            "Constitution Saving Throw: DC 15, each creature in a 10-foot-radius Sphere within 60 feet. "
            "Failure: 7 (2d6) Cold damage.",
            [{"shape": "blast", "feet": 10, "range": 60, "half": False}],
        ),
        (
            "Each creature within 15 feet must succeed on a DC 11 Strength saving throw or be knocked prone.",
            [{"shape": "burst", "feet": 15, "inflicts": "prone"}],
        ),
        ("It casts a spell (spell save DC 13, +5 to hit with spell attacks).", []),
    ],
)
def test_attacks_are_read_from_their_wording(text, expected):
    attacks, _ = read_attacks("Move", text)
    assert len(attacks) == len(expected)
    for attack, facts in zip(attacks, expected, strict=True):
        assert {key: getattr(attack, key) for key in facts} == facts


def test_improved_initiatives_stand_in_for_hit_dice_is_no_roll():
    (newt,), _ = read([IMPROVED | {"HP": {"Value": 88, "Notes": "(1d1+0)"}}])
    assert (newt.max_hp, newt.hit_dice) == (88, "")


@pytest.mark.parametrize("combatants", [[], [{"StatBlock": IMPROVED}]])
def test_a_backups_encounter_in_progress_is_reported_if_anyone_is_in_it(combatants):
    fight = {"ImprovedInitiative.AutoSavedEncounters.default": json.dumps({"Combatants": combatants})}
    creatures, warnings = read({"Creatures.a": IMPROVED, "ImprovedInitiative.AutoSavedEncounters": '["a"]'} | fight)
    assert len(creatures) == 1 and ("in progress" in " ".join(warnings)) == bool(combatants)


@pytest.mark.parametrize(("text", "size"), [("Bestia Gargantuesca, neutral", "gargantuan"), ("Feérico Menudo", "tiny")])
def test_a_size_is_read_in_either_gender(text, size):
    assert read([IMPROVED | {"Type": text}])[0][0].size == size


def test_damage_is_found_without_the_word_hit():
    text = "Melee or Ranged Attack Roll: +3, reach 5 ft. or range 30/90 ft. 5 (1d6 + 2) Cold damage."
    (newt,), _ = read([IMPROVED | {"Actions": [{"Name": "Icicle", "Content": text}]}])
    assert [(each.damage, each.damage_type, each.range) for each in newt.attacks] == [
        ("1d6+2", "cold", 0),
        ("1d6+2", "cold", 30),
    ]


def test_pathfinders_three_saves_come_in():
    saves = [{"Name": name, "Modifier": bonus} for name, bonus in (("Fort", 7), ("Ref", -1), ("Will", 4))]
    (newt,), _ = read([IMPROVED | {"Saves": saves}])
    assert {"fortitude": 7, "reflex": -1, "will": 4}.items() <= newt.fields.items()
