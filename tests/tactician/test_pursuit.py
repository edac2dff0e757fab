"""Monsters whose enemies have left by the stairs, which are at the top left of both floors."""

import pytest

from tests.fights import arms
from tests.floors import Dungeon
from vtt.projection.marks.suggested import propose
from vtt.projection.turn.cast import Cast, monsters_up
from vtt.rulesets.loading import bundled_names

SWORD = {"hp": 400, "attacks": arms(("Sword", "1d8", {"bonus": 5}))}


def fled(hall, rules="skirmish", **more):
    """A has gone down to the cellar, and it is b's turn."""
    fight = Dungeon(hall, "..... .....", rules, A=SWORD, **{"b": SWORD} | more)
    fight("start A=20 b=10", "travel A", "next")
    return fight


def test_it_follows_down_the_stairs_and_fights_on():
    fight = fled(".A.b. .....")
    assert fight("suggest b")["why"] == ["Makes for the stairs.", "Follows A down the stairs."]
    assert fight("suggest b")["lines"][-1] == "travel b"
    fight("play b")
    assert fight.floor_of("b") == "Cellar" and "b, Sword at A" in fight.log
    fight("undo")
    assert fight.floor_of("b") == "Hall"


def test_it_opens_a_door_on_the_way():
    fight = fled(".A.b. ..###", walls=[{"from": [3, 0], "to": [3, 1], "kind": "door"}])
    assert fight("suggest b")["lines"][0].startswith("door")


def test_it_stays_for_an_enemy_who_is_still_here():
    fight = Dungeon(".A.bC .....", "..... .....", A=SWORD, b=SWORD, C=SWORD)
    fight("start A=20 b=10 C=5", "travel A", "next", "play b")
    assert fight.floor_of("b") == "Hall"


def test_a_coward_lets_them_go():
    assert fled(".A.b. .....", b=SWORD | {"temperament": "coward"})("suggest b")["lines"] == []


def test_it_doesnt_follow_one_whom_it_has_lost():
    fight = Dungeon(".A.b. .....", "..... .....", A=SWORD, b=SWORD)
    fight("start A=20 b=10", "travel A", "hide A", "next")
    assert "travel b" not in fight("suggest b")["lines"]


def test_each_of_a_group_follows():
    fight = Dungeon(".A.b. ...c.", "..... .....", "crawler", A=SWORD, b=SWORD, c=SWORD)
    fight("travel A", "undo", "start", "force travel A", "scene Hall")
    while fight.game.who("b").name not in fight.ready:
        fight("next")
    fight("play b c")
    assert (fight.floor_of("b"), fight.floor_of("c")) == ("Cellar", "Cellar")


@pytest.mark.parametrize("rules", bundled_names())
def test_the_key_alone_brings_it_to_the_other_floor(rules):
    fight = Dungeon(".A.......b ..........", "..... .....", rules, A=SWORD, b=SWORD)
    fight("start", "force travel A")
    id = fight.game.scene_by_id(1).creatures[0].id
    for _ in range(20):
        while fight.game.scene.pending:
            fight("answer")
        if fight.floor_of("b") == "Hall":
            fight("scene Hall")
            if (found := propose(fight.game, Cast((id,), in_turn=False))) is not None:
                fight.session.do(found.command)
        fight("next")
    assert fight.floor_of("b") == "Cellar"


def test_it_follows_the_others_when_it_cant_get_at_the_one_who_is_here():
    fight = Dungeon(".A.b.#C .....##", "..... .....", A=SWORD, b=SWORD, C=SWORD)
    fight("start A=20 b=10 C=5", "travel A", "next", "play b")
    assert fight.floor_of("b") == "Cellar"


def test_it_takes_the_stairs_that_are_nearest_on_foot():
    """Those at the top left are nearer as the crow flies."""
    fight = fled(".A#b.... ..#####. ........")
    fight("scene Hall", "link 7,0 to Cellar 0,1")
    assert fight("suggest b")["lines"] == ["move b 6,0", "travel b"]


def test_it_waits_at_the_top_while_the_landing_is_full():
    fight = Dungeon(".Ab B..", "..#.. ###..", A=SWORD, B=SWORD, b=SWORD)
    fight("start A=20 B=15 b=10", "travel A", "next", "travel B", "next", "move b 1,0")
    assert propose(fight.game, monsters_up(fight.game, ())).why == ("No room at the other end of the stairs.",)


def press(fight):
    """The key that plays the suggestion."""
    fight.session.do(propose(fight.game, monsters_up(fight.game, ())).command)


def test_the_table_sees_a_blow_on_arriving_before_the_turn_moves_to_another_floor():
    fight = Dungeon(".Ab..c ..B...", "..... .....", "dnd5e", A=SWORD, b=SWORD, c=SWORD)
    fight("start A=20 B=15 b=10 c=5", "travel A", "next", "damage B 10", "next")
    assert fight.screens == ("Hall", "Hall")
    press(fight)
    assert (fight.ready, fight.screens) == (["b"], ("Cellar", "Cellar")) and fight("story")["lines"]
    press(fight)
    assert fight.ready == ["c"]


def test_a_turn_that_is_shared_over_two_floors_is_played_on_both_and_then_passes():
    fight = Dungeon(".Ab" + "." * 12 + "c", "..... .....", "dnd5e", A=SWORD, b=SWORD, c=SWORD)
    fight("start A=20 b=10 c=10", "group b c", "travel A", "next")
    for _ in range(8):
        fight("next") if fight.ready == ["A"] else press(fight)
    assert (fight.floor_of("c"), fight.when[0] > 2) == ("Cellar", True)


def test_threat_is_shared_with_a_monster_on_another_floor():
    fight = Dungeon(".A.Bc", ".d...", "gloom", A=SWORD, B=SWORD, c=SWORD, d=SWORD)
    fight("start", "force travel A", "join d")
    while fight.when[1] != "threat":
        fight("next")
    for _ in range(20):
        if fight.options:
            fight("answer")
        elif fight.when[1] == "threat":
            press(fight)
    assert "c, Sword at B" in fight.log and "d, Sword at A" in fight.log
