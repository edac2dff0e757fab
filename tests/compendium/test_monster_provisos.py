"""The small print of stat blocks. The figures are the SRD's."""

import pytest

from tests.compendium.test_monsters import HERO, fight
from vtt.errors import Refusal
from vtt.importers.creature_summary import stat_lines
from vtt.rulesets import compendium

TOAD = "aaB...... aa......."
SWALLOW = ("attack a B dice 19 1 1 1", "next", "next", "use a Swallow B")


@pytest.mark.parametrize("name", ["Green Hag", "Imp", "Quasit", "Sprite"])
def test_invisibility_for_itself_is_for_nobody_else(name):
    duel = fight("ab......C", a=name, b="Wolf")
    with pytest.raises(Refusal, match="takes no target"):
        duel("use a Invisibility b")
    duel("use a Invisibility")
    assert "invisible" in duel.conditions("a")


@pytest.mark.parametrize(("name", "line"), [("Succubus", "Shape-Shift"), ("Phase Spider", '"Ethereal Jaunt"')])
def test_going_back_takes_the_bonus_action_again(name, line):
    duel = fight("a.......B", a=name)
    duel(f"use a {line}")
    duel.refuses("use a dismiss", "effect that lasts")


def most(duel, who):
    return next(c.max_hp for c in duel.game.scene.creatures if c.key == who)


def test_a_death_dogs_poison_wastes_its_victim_until_it_saves():
    duel = fight("aB.......", a="Death Dog")
    duel("attack a B dice 19 1 1", "end", "use B long_rest dice 11 7", "use B long_rest dice 11 3")
    assert most(duel, "B") == 90
    duel("use B long_rest dice 12")
    assert (most(duel, "B"), duel.conditions("B")) == (100, set())


def test_a_rest_does_not_mend_what_an_otyughs_bite_takes():
    duel = fight(TOAD, a="Otyugh")
    duel("attack a B with Bite dice 19 1 1", "end", "use B long_rest dice 14 6")
    assert most(duel, "B") == 94


def test_mummy_rot_takes_more_each_day():
    duel = fight("aB.......", a="Mummy")
    duel("attack a B dice 19 1 1 1 1", "end", "use B long_rest dice 1 1 1", "use B long_rest dice 6 6 6")
    assert most(duel, "B") == 79


def test_one_who_teleports_out_of_a_stomach_is_free():
    duel = fight(TOAD, a="Giant Toad", B=HERO | {"spells": [{"from": "Dimension Door", "uses": 1}]})
    duel(*SWALLOW, "move a 3,1", "next")
    assert "swallowed" in duel.conditions("B")
    duel('use B "Dimension Door" 8,0')
    assert duel.conditions("B") == set()


def test_a_remorhazs_heat_does_not_reach_its_own_stomach():
    duel = fight("aaaB..... aaa...... aaa......", a="Remorhaz")
    duel("attack a B dice 15 1 1 1 1 1 1", "use a Swallow B dice 2", "next")
    assert duel.hp("B") == 100 - 9 - 4


@pytest.mark.parametrize(("start", "left"), [("...aB....", 5), ("..a.B....", 0)])
def test_detaching_takes_five_feet_of_what_is_left(start, left):
    duel = fight(start, a="Stirge")
    duel(*["move a 3,0"] * (not left), "attack a B dice 19 1", "use a Detach")
    assert (duel.pools("a").get("movement", 0), duel.pools("a").get("move", 0)) == (left, 0)


def test_an_allosaurus_bites_only_the_one_that_it_has_run_down():
    duel = fight("aa......B aa......C", a="Allosaurus")
    duel("move a 6,0", "attack a B with Claws dice 15 1")
    duel.refuses("attack a C with Bite", "run down")
    duel("attack a B with Bite dice 15 15 1 1")
    assert duel.hp("B") == 100 - 5 - 6


def test_curing_a_pseudodragons_poison_wakes_the_sleeper():
    duel = fight("aBC......", a="Pseudodragon", C=HERO | {"spells": [{"from": "Lesser Restoration", "uses": 1}]})
    duel("use a Sting B dice 1 1 2")
    assert "unconscious" in duel.conditions("B")
    duel("next", "next", 'use C "Lesser Restoration" B as poisoned')
    assert duel.conditions("B") == {"prone"}


def test_a_wisp_that_attacks_has_nothing_left_to_concentrate_on():
    duel = fight("aB.......", a="Will-o'-Wisp")
    duel("use a Vanish", "attack a B")
    assert duel.conditions("a") == set()


@pytest.mark.parametrize(("before", "hp"), [((), 95), (("use a Etherealness", "next", "next"), 100)])
def test_a_ghost_scares_only_those_on_its_own_plane(before, hp):
    duel = fight("a..B.....", a="Ghost")
    duel(*before, 'use a "Horrific Visage" toward 8.5,0.5' + " dice 1 1 1" * (not before))
    assert duel.hp("B") == hp


def test_info_gives_the_usual_speed_too():
    creatures = [compendium.creature("dnd5e", name) for name in ("Bandit", "Wolf")]
    assert [each["speed"] for each in stat_lines(creatures)] == [30, 40]
