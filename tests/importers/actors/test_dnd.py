import json

import pytest
import yaml

from tests.importers.actors import sheets
from tests.importers.actors.sheets import beyond, beyond_class, beyond_item, effect, foundry_hero, item, modifier, said
from tests.sketches import sketch
from vtt.console.lines import run_line
from vtt.engine.apply import apply
from vtt.engine.creatures.roster import AddCreature
from vtt.errors import FileProblem
from vtt.model.stats import field_value
from vtt.rulesets.loading import load_ruleset
from vtt.session.session import Session


def stats(creature, *keys):
    return [field_value(load_ruleset("dnd5e"), creature, key) for key in keys]


def dealt(ability):
    return [(part["dice"], part["type"]) for part in ability["damage"]]


def test_a_beyond_character_has_the_totals_that_its_modifiers_come_to(read):
    hero, abilities, report = read(beyond())
    assert (hero.side, hero.max_hp, hero.darkvision, hero.slots) == ("party", 10 + 3 * 6 + 4 * (2 + 1), 120, (3,))
    assert stats(hero, "ac", "athletics", "str_save", "cha_save", "spell_dc") == [18, 5, 3, 4, 12]
    assert (abilities["Longsword"]["to_hit"], dealt(abilities["Longsword"])) == (5, [("1d8+3", "slashing")])
    assert [abilities[name]["runs"] for name in ("Bless", "Oath of the Ford")] == ["yes", "no"]
    assert hero.abilities["oath_of_the_ford"].text == "Of Oath of the Ford." and "Oath of the Ford" in report
    assert "Command" not in abilities and "Not prepared: Command" in hero.notes and "Command" in report


def test_a_feature_counts_only_from_its_level_and_only_once(read):
    young, old = read(beyond(4))[0], read(beyond(6))[0]
    assert stats(young, "attacks_per_action") == [1] and "aura_of_protection" not in young.abilities
    assert stats(old, "attacks_per_action", "dex_save") == [2, 1] and "aura_of_protection" in old.abilities


@pytest.mark.parametrize(("weapon", "sapped"), [("Longsword", True), ("Flail", False)])
def test_a_mastery_works_only_with_the_weapon_that_was_mastered(read, weapon, sapped):
    game = apply(sketch(".a", "dnd5e"), AddCreature(read(beyond())[0], (0, 0))).game
    session = Session(game)
    run_line(session, f"attack Maud a with {weapon} dice 19 1")
    assert session.game.who("a").has("sapped") == sapped


@pytest.mark.parametrize(("attuned", "ac", "to_hit"), [(True, 12, 6), (False, 11, 5)])
def test_an_item_counts_only_while_it_is_worn_and_attuned(read, attuned, ac, to_hit):
    granted = [modifier("bonus", "armor-class", 1), modifier("set", "strength-score", 19)]
    ring = beyond_item(
        "Ring", True, attuned, grantedModifiers=[each | {"requiresAttunement": True} for each in granted]
    )
    packed = beyond_item("Plate", False, armorTypeId=3, armorClass=18)
    hero, abilities, _ = read(beyond(inventory=[ring, packed, sheets.beyond_weapon("Flail", 8, "Bludgeoning")]))
    assert (hero.fields["ac"], abilities["Flail"]["to_hit"]) == (ac, to_hit)


def test_what_the_player_typed_over_the_sheet_wins(read):
    typed = [{"typeId": 1, "value": 21}, {"typeId": 26, "value": 4, "valueId": "14"}]
    hero = read(beyond(characterValues=typed, overrideHitPoints=50, overrideStats=[{"id": 5, "value": 16}]))[0]
    assert (hero.max_hp, *stats(hero, "ac", "perception")) == (50, 21, 3 + 4)


def test_a_second_class_gives_its_features_at_its_own_level_and_no_saves(read):
    document = beyond()
    document["data"]["classes"].append(beyond_class("Fighter", 1, 10, (9, "Second Wind", 1), first=False))
    saves = modifier("proficiency", "constitution-saving-throws", by=9, availableToMulticlass=False)
    document["data"]["modifiers"]["class"].append(saves)
    hero, abilities, _ = read(document)
    assert stats(hero, "proficiency", "con_save") == [3, 2] and abilities["Second Wind"]["uses"] == 2
    session = Session(apply(sketch(".a", "dnd5e"), AddCreature(hero.but(hp=1), (0, 0))).game)
    run_line(session, 'use Maud "Second Wind" dice 5')
    assert session.game.who("Maud").hp == 1 + 5 + 1


def test_a_namesake_that_was_another_rule_in_2014_stays_text(read):
    feat = {"definition": {"id": 3, "name": "Grappler"}}
    assert read(beyond(feats=[feat]))[0].abilities["grappler"].save
    hero, abilities, report = read(beyond(feats=[feat], classes=[beyond_class("Fighter", 1, 10)]))
    assert abilities["Grappler"]["runs"] == "no" and not hero.abilities["grappler"].save and "2014" in report


def test_a_foundry_character_has_the_totals_that_foundry_works_out(read):
    hero, abilities, _ = read(foundry_hero())
    assert (hero.max_hp, hero.speed, hero.darkvision, hero.slots) == (8 + 5 + 2 + 4 + 4 + 5, 30, 60, (3,))
    assert stats(hero, "ac", "stealth", "spell_dc", "sneak_dice") == [15, 9, 13, 2]
    assert (abilities["Rapier"]["to_hit"], dealt(abilities["Rapier"])) == (7, [("1d8+4", "piercing")])
    assert hero.attacks[0].tags == ("finesse", "vex") and {"Vex", "Magic Missile"} <= abilities.keys()


def test_only_effects_that_last_are_in_its_figures(read):
    bonus = "system.attributes.ac.bonus"
    hero, _, report = read(
        foundry_hero(
            item("Cloak", "equipment", [effect(bonus, "+1")], equipped=True, attunement="required", attuned=True),
            item("Ring", "equipment", [effect(bonus, "+2")], equipped=True, attunement="required"),
            item("Ward", "feat", [effect(bonus, "+4", duration={"rounds": 1}), effect(bonus, "+8", disabled=True)]),
            item("Quick", "feat", [effect("system.attributes.movement.walk", "@prof + 7")]),
            item("Dueling", "feat"),
        )
    )
    assert (hero.fields["ac"], hero.speed) == (16, 40) and "Passing effects" in report and "Dueling" in report


def test_a_spell_with_no_namesake_has_the_roll_that_its_figures_give_or_else_only_text(read):
    figures = {"level": 1, "prepared": 1, "activation": {"type": "action"}, "range": {"value": 60, "units": "ft"}}
    figures |= {"save": {"ability": "con"}, "description": said("Or half as much.")}
    hail = item("Hail", "spell", damage={"parts": [["3d6", "cold"]]}, **figures)
    odd = item("Odd", "spell", damage={"parts": [["(@flags.luck)d6", "cold"]]}, **figures)
    abilities = read(foundry_hero(hail, odd))[1]
    assert [abilities["Hail"][key] for key in ("runs", "save", "dc", "range")] == ["partly", "con", 13, 60]
    assert abilities["Odd"] == {"name": "Odd", "runs": "no"}


@pytest.mark.parametrize("dump", [json.dumps, yaml.safe_dump])
def test_a_monsters_inline_commands_become_abilities(read, dump):
    newt, abilities, _ = read(dump(sheets.foundry_monster()))
    assert (newt.side, newt.size, newt.max_hp, newt.fields["ac"], newt.speeds) == ("foe", "large", 76, 15, {"swim": 40})
    assert newt.resist == ("cold", "slashing unless magical")
    bite, steam = abilities["Bite"], abilities["Steam"]
    assert (bite["to_hit"], bite["reach"], dealt(bite), bite["conditions"]) == (
        7,
        10,
        [("2d6+4", "piercing")],
        ["prone"],
    )
    assert [steam[key] for key in ("shape", "feet", "save", "dc", "recharge")] == ["cone", 30, "dex", 14, 5]
    assert dealt(steam) == [("6d6", "fire")] and newt.abilities["multiattack"].multiattack == (("Bite", "Bite"),)


def test_an_old_monsters_figures_win_over_its_stale_text_and_the_report_says_so(read):
    text = '<section class="secret"><p>Melee Weapon Attack: +3 to hit,, 5 ft., one target. Hit: 4 (1d6 + 1) slashing '
    text += "damage plus 3 (1d6) fire damage.</p></section><p>It swings.</p>"
    claw = {"actionType": "mwak", "activation": {"type": "action"}, "description": {"value": text}, "proficient": True}
    claw |= {"damage": {"parts": [["1d6 + @mod", "slashing"], ["1d6", "fire"]]}, "range": {"value": 10, "units": "ft"}}
    old = sheets.fifth("npc", (16, 10, 10, 10, 10, 10), attributes={"ac": {"value": 12}, "hp": {"max": 9}})
    old |= {"data": old.pop("system"), "items": [{"name": "Claw", "type": "weapon", "data": claw}]}
    _, abilities, report = read({key: value for key, value in old.items() if key != "system"})
    assert [abilities["Claw"][key] for key in ("runs", "to_hit", "reach")] == ["yes", 5, 10]
    assert dealt(abilities["Claw"]) == [("1d6+3", "slashing"), ("1d6", "fire")] and "disagree" in report


def test_a_pack_is_read_as_a_log_and_one_bad_actor_costs_only_itself(load):
    newt = sheets.foundry_monster()
    lines = [newt, newt | {"name": "Great Newt"}, newt | {"_id": "gone"}, {"_id": "gone", "$$deleted": True}]
    lines += [sheets.fifth("npc", (10,) * 6, name="Husk"), {"name": "Cart", "type": "vehicle", "system": {}}]
    opened = load("\n".join(map(json.dumps, lines)), "monsters.db")
    assert [creature.name for creature in opened.creatures] == ["Great Newt"]
    assert "Husk can't be read" in opened.warnings[0] and "1 other document" in opened.warnings[1]


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ({"id": 1, "success": False, "message": "Denied", "data": None}, "make the character public"),
        (beyond(stats=[]), "Maud Ferrier can't be read: data.stats.str is missing"),
        (beyond(99), "level should be from 1 to 30"),
        (foundry_hero() | {"_stats": {"systemId": "swade"}}, "for swade"),
        (foundry_hero() | {"items": ["abc"]}, "Export Data"),
        (foundry_hero() | {"items": []}, "no class yet"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(load, document, message):
    with pytest.raises(FileProblem, match=message):
        load(document)


def test_a_character_wears_armour_only_while_it_is_equipped(read):
    foundry, sheet = foundry_hero(), beyond()
    assert [read(each)[0].fields["armoured"] for each in (foundry, sheet)] == [True, True]
    for each in (*(thing["system"] for thing in foundry["items"]), *sheet.get("data", sheet)["inventory"]):
        each["equipped"] = False
    assert not any("armoured" in read(each)[0].fields for each in (foundry, sheet))
