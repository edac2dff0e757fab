"""What `vtt info` says of creatures and spells. The figures are the SRD's."""

import json

import pytest

from vtt.cli import main
from vtt.importers.creature_summary import bundled, counts, stat_lines
from vtt.model.creature import Attack, Creature
from vtt.rules.abilities import Ability, Part
from vtt.rules.effects import Add, Damage, Save


@pytest.fixture(scope="module")
def srd():
    return bundled("dnd5e")


def named(things, name):
    return next(each for each in things if each["name"] == name)


def test_a_dragon(srd):
    dragon = named(srd["creatures"], "Young Red Dragon")
    assert (dragon["side"], dragon["senses"]) == ("foe", {"darkvision": 120, "blindsight": 30})
    assert named(dragon["abilities"], "Rend") == {
        "name": "Rend", "runs": "yes", "to_hit": 10, "reach": 10,
        "damage": [{"dice": "2d6+6", "type": "slashing"}, {"dice": "1d6", "type": "fire"}],
    }  # fmt: skip
    assert named(dragon["abilities"], "Fire Breath") == {
        "name": "Fire Breath", "runs": "yes", "shape": "cone", "feet": 30, "save": "dex", "dc": 17,
        "damage": [{"dice": "16d6", "type": "fire"}], "recharge": 5,
    }  # fmt: skip
    assert named(named(srd["creatures"], "Wolf")["abilities"], "Bite")["conditions"] == ["prone"]


def test_a_spell_has_no_numbers_of_a_caster(srd):
    assert named(srd["spells"], "Fireball") == {
        "name": "Fireball", "runs": "yes", "range": 150, "shape": "blast", "feet": 20, "save": "dex",
        "damage": [{"dice": "8d6", "type": "fire"}],
    }  # fmt: skip
    bolt = named(srd["spells"], "Fire Bolt")
    assert "to_hit" not in bolt and bolt["damage"] == [{"dice": "1d10", "type": "fire"}]


def test_names_are_worked_out_for_the_creature():
    venom = Save("con", "12", to="target", outcomes={"failure": (Damage("2d4", type="poison", to="target"),)})
    rider = Ability(damage=(Part("1d4", "piercing", ("advantage",)),), on_hit=(venom, Add("prone", to="target")))
    dagger = Attack(
        "Dagger", "dex_mod + proficiency", "1d4 + dex_mod", "piercing", range=20, melee_too=True, rider=rider
    )
    own = {
        "bolt": Ability("Bolt", like="spell", attack="ranged", range="120", damage=(Part("1d10 per cantrip", "fire"),)),
        "glare": Ability("Glare", like="spell", save="wis", uses="proficiency", manual="It also blinks."),
        "lore": Ability("Lore", manual="It knows things."),
    }
    fields = {"level": 5, "dex_mod": 2, "spell_mod": 4}
    (line,) = stat_lines([Creature(0, "Tam", side="party", fields=fields, attacks=(dagger,), abilities=own)])
    assert line["side"] == "party"
    assert line["abilities"] == [
        {
            "name": "Dagger", "runs": "yes", "to_hit": 5, "reach": 5, "range": 20, "save": "con", "dc": 12,
            "damage": [{"dice": "1d4+2", "type": "piercing"}, {"dice": "2d4", "type": "poison"}],
            "conditions": ["prone"],
        },
        {"name": "Bolt", "runs": "yes", "to_hit": 7, "range": 120, "damage": [{"dice": "2d10", "type": "fire"}]},
        {"name": "Glare", "runs": "partly", "save": "wis", "dc": 15, "uses": 3},
        {"name": "Lore", "runs": "no"},
    ]  # fmt: skip


def test_an_attack_that_deals_nothing_lists_no_damage():
    (line,) = stat_lines([Creature(0, "Gladiator", attacks=(Attack("Net", "5", "0", range=5, inflicts="restrained"),))])
    assert line["abilities"] == [{"name": "Net", "runs": "yes", "to_hit": 5, "range": 5, "conditions": ["restrained"]}]


def test_the_count():
    yes, partly, no = ({"runs": word} for word in ("yes", "partly", "no"))
    facts = {"creatures": [{"abilities": [yes]}, {"abilities": [yes, no]}], "spells": [partly], "features": []}
    assert list(counts(facts))[:3] == [
        "creatures: 2, of which 1 run whole",
        "their abilities: 3, of which 2 whole, 0 partly, 1 not at all",
        "spells: 1, of which 0 whole, 1 partly, 0 not at all",
    ]


def test_the_command(srd, capsys):
    assert main(["info", "--bundled", "dnd5e", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == srd
    assert main(["info", "--bundled", "dnd5e"]) == 0
    assert capsys.readouterr().out.splitlines() == list(counts(srd))
    assert main(["info", "--bundled", "chess"]) == 2
    assert "No ruleset called chess" in capsys.readouterr().err


@pytest.mark.parametrize("words", [[], ["list.json", "--bundled", "dnd5e"]])
def test_it_takes_a_file_or_a_ruleset(words, capsys):
    with pytest.raises(SystemExit):
        main(["info", *words])
    assert "either FILE or --bundled" in capsys.readouterr().err
