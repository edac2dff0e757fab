"""Creature lists in JSON, and the wording of their attacks."""

import json

import pytest

from vtt.errors import FileProblem
from vtt.importers.creatures import read_creatures
from vtt.importers.opening import open_bytes, open_file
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
    odd = BITS | {"image": "/newt.png", "damage_immunities": ["slashing from copper blades"]}
    creatures, warnings = read({"next": "page=2", "results": [odd, {"name": "Fireball"}, BITS | {"name": ""}]})
    assert len(creatures) == 1 and "slashing from copper blades" in creatures[0].notes
    for word in ("other pages", "Fireball", "entry 3", "picture", "proviso"):
        assert word in " ".join(warnings)


@pytest.mark.parametrize("document", [[], {}, [1, 2], [{"name": "Fireball", "level": 3}], {"name": "app", "size": 3}])
def test_other_json_is_not_taken_for_creatures(document):
    assert read(document) is None


def test_an_index_of_monsters_is_named_for_what_it_is():
    with pytest.raises(FileProblem, match="only an index"):
        read({"count": 1, "results": [{"index": "newt", "name": "Newt", "url": "/api/monsters/newt"}]})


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


def test_limits_that_a_source_keeps_in_fields_are_played():
    usages = [{"type": "recharge on roll", "min_value": 5}, {"type": "per day", "times": 2}, "3/Day"]
    (newt,), _ = read(
        [BITS | {"actions": [{"name": f"Bite {n}", "desc": BITE, "usage": u} for n, u in enumerate(usages)]}]
    )
    bites = [newt.abilities[f"bite_{n}"] for n in range(3)]
    assert [(each.recharge, each.uses) for each in bites] == [(5, 0), (0, 2), (0, 3)]


def test_open5es_own_tables_are_joined_and_a_missing_one_is_named(tmp_path):
    rows = {
        "Creature": {"pk": "ox", "fields": {"name": "Ox", "hit_points": 9}},
        "CreatureAction": {"fields": {"parent": "ox", "name": "Bite", "desc": BITE, "action_type": "ACTION"}},
    }
    for name, row in rows.items():
        (tmp_path / f"{name}.json").write_text(json.dumps([row | {"model": f"api_v2.{name.lower()}"}]))
    opened = open_file(tmp_path / "Creature.json")
    assert opened.creatures[0].attacks[0].damage == "1d8+3" and "CreatureTrait.json" in " ".join(opened.warnings)
    with pytest.raises(FileProblem, match=r"Open Creature\.json"):
        open_file(tmp_path / "CreatureAction.json")


@pytest.mark.parametrize("form", ["```json\n{}\n```", "Here they are:\n\n```\n{}\n```\nEnjoy."])
def test_a_list_in_a_code_fence_is_read(form):
    assert open_bytes(form.format(json.dumps([BITS])).encode(), "newts").creatures == read([BITS])[0]


def test_pathfinders_three_saves_come_in():
    saves = [{"Name": name, "Modifier": bonus} for name, bonus in (("Fort", 7), ("Ref", -1), ("Will", 4))]
    (newt,), _ = read([IMPROVED | {"Saves": saves}])
    assert {"fortitude": 7, "reflex": -1, "will": 4}.items() <= newt.fields.items()


def test_what_a_list_keeps_beside_armour_class_speed_and_senses_is_read(load):
    block = {"name": "Newt", "hit_points": 9, "armor_class": 13, "armor_desc": "leather; 15 with a lid"}
    block |= {"speed": {"walk": 20, "skating": 50}, "passive_perception": 17}
    (newt,) = load([block]).creatures
    assert (newt.speed, newt.fields["ac"], newt.fields["armoured"], newt.fields["passive_perception"]) == (
        20,
        13,
        True,
        17,
    )
    assert "15 with a lid" in newt.abilities["armour_class"].manual and "skating 50" in newt.abilities["speed"].manual
