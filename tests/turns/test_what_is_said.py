"""The words of questions, previews and the log, where they once misled."""

import pytest

from tests.compendium.test_at_the_table import caster, fight
from tests.compendium.test_features import hero, rogue
from tests.fights import Fight, arms
from vtt.combat.rolls.plans import Plan
from vtt.errors import Refusal
from vtt.importers.creature_summary import _unowned
from vtt.model.tasks import Use
from vtt.projection.gm.unseen import why_not_shown
from vtt.projection.turn.describing.abilities import in_full
from vtt.rulesets.loading import load_ruleset

KNOCK_OUT = "opportunity_attack:0@knock_out"


def asked(duel):
    return duel.game.scene.pending.prompt


def said(duel):
    return " ".join(entry.text for entry in duel.game.log)


def test_a_scatter_says_that_it_missed_and_names_the_square():
    bomb = arms(("Bomb", "13", {"range": 60, "shape": "blast", "feet": 5, "tags": ["scatters"]}))
    duel = Fight("A....b....", "crawler", A={"attacks": bomb}, b={"hp": 20})
    duel("rolls players on", "attack A b dice 5")
    assert "A miss scatters" in asked(duel).text and "Bomb misses" in asked(duel).why[-1]
    duel("answer 3", "answer 3")  # three squares east of F1
    assert "lands at I1." in said(duel)


def provoked(hp):
    duel = Fight("...aB", "dnd5e", a={"hp": hp, "ac": 12}, B={"attacks": arms(("Sword", "1d8", {"bonus": 5}))})
    duel("start a=20 B=10", "move a 0,0")
    return duel


def test_an_opportunity_attack_can_knock_out():
    duel = provoked(3)
    assert any(option.label.startswith("Opportunity attack: Sword, knock out") for option in asked(duel).options)
    duel(f"answer {KNOCK_OUT} dice 15 8")
    assert duel.hp("a") == 1 and "unconscious" in duel.conditions("a")


@pytest.mark.parametrize(("hp", "offered"), [(16, True), (17, False)])
def test_knocking_out_is_offered_only_if_a_critical_could_drop_the_target(hp, offered):
    assert (KNOCK_OUT in provoked(hp).options) == offered


def test_an_ability_that_is_only_text_does_not_run_for_having_a_price():
    assert _unowned(load_ruleset("dnd5e"), "features", "Fast Hands")["runs"] == "no"


def test_a_cunning_strike_is_offered_at_its_price():
    duel = fight("AbC", A=rogue("Cunning Strike"))
    duel("attack A b dice 10")
    labels = [option.label for option in asked(duel).options]
    assert "Trip Strike (1d6 of Sneak Attack)" in labels and "free" not in " ".join(labels)


@pytest.mark.parametrize(("features", "lesser"), [((), False), (("Cunning Strike",), True)])
def test_sneak_attack_is_described_without_the_strikes_that_the_rogue_lacks(features, lesser):
    game = fight("AbC", A=rogue(*features)).game
    who = next(each for each in game.scene.creatures if each.abilities)
    text = in_full(Plan(game, Use(who.id, action="sneak_attack")))
    assert "+3d6" in text and ("+2d6" in text) == lesser and "+0" not in text and "daze" not in text


def test_an_area_that_does_nothing_as_it_appears_has_no_odds():
    duel = fight("Ab", A=caster("Spirit Guardians", "Web", "Fireball"))
    assert duel("odds A b with Fireball")["expected"] > 0
    for spell in ('"Spirit Guardians"', "Web"):
        with pytest.raises(Refusal, match="Nothing is rolled"):
            duel(f"odds A b with {spell}")


def test_a_free_move_reads_as_one():
    duel = fight("Ab", A=hero("Second Wind", "Tactical Shift"))
    duel('use A "Second Wind"')
    assert "is free to slip away 15 ft." in said(duel)


@pytest.mark.parametrize(
    ("foe", "lines", "reason"),
    [
        ({}, ["fog sight", "ambient dark"], "dark"),
        ({"conditions": ["invisible"]}, [], "invisible"),
        ({"hidden": True}, [], "You have hidden it"),
        ({}, ["fog hand", "conceal all"], "not revealed"),
    ],
)
def test_the_gm_is_told_why_the_players_miss_a_foe(foe, lines, reason):
    duel = Fight("A....b", "dnd5e", b=foe)
    for line in lines:
        duel(line)
    own, other = sorted(duel.game.scene.creatures, key=lambda each: each.at)
    assert reason in why_not_shown(duel.game, other) and not why_not_shown(duel.game, own)


def test_the_fifth_edition_is_listed_by_the_name_that_people_know():
    assert "D&D 5e compatible" in load_ruleset("dnd5e").title
