import json

import pytest

from tests.importers.actors.sheets import pathbuilder, pf2e_hero, pf2e_monster
from tests.sketches import sketch
from vtt.console.lines import run_line
from vtt.engine.apply import apply
from vtt.engine.creatures.roster import AddCreature
from vtt.session.session import Session


def fields(creature, *keys):
    return [creature.fields[key] for key in keys]


def strikes(creature):
    return {each.name: (int(each.bonus), each.damage, each.range) for each in creature.attacks}


def test_a_pathbuilder_character(read):
    hero, abilities, report = read(pathbuilder())
    assert (hero.side, hero.size, hero.max_hp, hero.speed) == ("party", "small", 6 + 3 * (10 + 1 + 1) + 2, 30)
    assert fields(hero, "ac", "perception", "reflex", "will", "stealth", "athletics") == [20, 9, 12, 8, 10, 1]
    assert strikes(hero) == {
        "Shortbow": (10, "2d6", 60),
        "Hatchet": (6, "1d6+1", 0),
        "Hatchet (thrown)": (9, "1d6+1", 10),
        "Eel Hook": (6, "1d8+1", 0),
    }
    assert "agile" in hero.attacks[1].tags and hero.fields["low_light"] and abilities["Hunted Shot"]["runs"] == "no"
    assert "until you edit them: Eel Hook." in report


def test_a_pathbuilder_caster_has_its_prepared_spells_and_one_pool_of_focus(read):
    caster = {"ability": "wis", "proficiency": 2, "perDay": [5, 3, 2, 0]}
    caster["spells"] = [{"spellLevel": 1, "list": ["Mend", "Mire"]}]
    caster["prepared"] = [{"spellLevel": 2, "list": ["Mire", "Mire"]}]
    focus = {"primal": {"wis": {"focusSpells": ["Thorn", "Bark"]}}}
    hero = read(pathbuilder(spellCasters=[caster], focus=focus, focusPoints=2))[0]
    assert (hero.slots, hero.fields["spell_dc"], hero.abilities["mire"].tier) == ((3, 2), 17, 2)
    assert "mend" not in hero.abilities and "Mend" in hero.notes
    assert {(hero.abilities[key].uses, hero.abilities[key].counter) for key in ("thorn", "bark")} == {(2, "focus")}


def test_a_foundry_character_is_worked_out_from_boosts_ranks_runes_and_rules(read):
    hero = read(pf2e_hero())[0]
    assert fields(hero, "str_mod", "dex_mod", "con_mod", "wis_mod", "cha_mod") == [4, 2, 4, 3, -1]
    assert (hero.max_hp, hero.speed, bool(hero.darkvision)) == (10 + 7 * 14 + 7, 15, True)
    assert fields(hero, "ac", "fortitude", "reflex", "will", "perception", "athletics") == [26, 15, 13, 14, 14, 17]
    assert fields(hero, "shield", "hardness", "shield_hp", "shield_bt") == [2, 5, 20, 10]
    assert strikes(hero) == {"Axe": (18, "2d8+7", 0), "Fist": (15, "1d4+6", 0)}


def test_a_foundry_monster(read):
    heron, abilities, report = read(pf2e_monster())
    assert (heron.max_hp, heron.speeds, heron.immune, heron.vulnerable) == (75, {"fly": 50}, ("cold",), ("fire 5",))
    assert fields(heron, "ac", "will", "stealth", "type", "reactive_strike") == [21, 9, 11, "beast", True]
    gust, spark = abilities["Gust"], abilities["Spark"]
    assert [gust[key] for key in ("runs", "shape", "feet", "save", "dc")] == ["partly", "cone", 30, "reflex", 22]
    assert heron.abilities["gust"].text.endswith("30-foot cone (DC 22 basic Reflex save). It waits 1d4 rounds.")
    assert (spark["dc"], spark["damage"]) == (21, [{"dice": "4d4", "type": "electricity"}])
    assert abilities["Glare"] == {"name": "Glare", "runs": "no"} and "Sleet Heron, Glare" in report


def test_a_critical_strike_doubles_its_damage_and_adds_its_deadly_die_once(read):
    game = sketch("..a ...", "pf2e")
    game = apply(
        game.with_creature(game.who("a").but(hp=99, max_hp=99)), AddCreature(read(pf2e_monster())[0], (0, 0))
    ).game
    session = Session(game)
    run_line(session, "attack Sleet a with Beak dice 20 1 1 1 7")
    victim = session.game.who("a")
    assert victim.hp == 99 - 2 * (2 + 4 + 1) - 7 and victim.has("persistent fire")


@pytest.mark.parametrize("wrapping", ["Here is mine:\n```json\n%s\n```\n", "```\n%s\n```", "// Odo\n%s", "# Odo\n\n%s"])
@pytest.mark.parametrize("indent", [None, 2])
def test_a_sheet_in_a_code_fence_or_under_a_comment_reads_as_a_bare_one(read, wrapping, indent):
    hero, *_ = found = read(wrapping % json.dumps(pathbuilder(), indent=indent))
    assert (hero.side, hero.max_hp) == ("party", 44) and found == read(pathbuilder())
