"""Traps and triggers: what sets them off, whom they stop, and what the GM is told."""

import pytest

from tests.fights import Fight
from vtt.advice.routes.finding import reachable
from vtt.api import Encounter
from vtt.engine.apply import apply
from vtt.engine.floors.travel import Travel
from vtt.engine.map.resizing import ResizeMap
from vtt.engine.play.move import Move
from vtt.errors import FileProblem, Refusal
from vtt.importers.sketch.reading import read_sketch
from vtt.model.draft import TrapNews, Walked
from vtt.projection.players.view import player_view
from vtt.rulesets.loading import bundled_names
from vtt.rulesets.ready_traps import trap_names

HALL = ".........\nA........\n........."
SPIKES = {"name": "Spikes", "at": [4, 1], "ability": {"damage": "5"}}


def laid(grid=HALL, rules="dnd5e", trap=None, **more):
    tokens = {key: {"hp": 50, **more.pop(key, {})} for key in grid if key.isalpha()}
    return Fight(grid, rules, traps=[SPIKES | (trap or {})], **tokens, **more)


def move(fight, who, *squares):
    return fight.session.do(Move(tuple(fight.game.who(key).id for key in who), squares)).events


def path(events):
    return [square for event in events if isinstance(event, Walked) for square in event.path]


def news(events):
    return [event.text for event in events if isinstance(event, TrapNews)]


def state(fight):
    return fight("traps")["traps"][0]["state"]


@pytest.mark.parametrize("fighting", [False, True])
def test_it_stops_the_move_goes_off_once_and_is_then_plain(fighting):
    fight = laid()
    if fighting:
        fight("start A=10")
    fight("move A 6,1")
    assert (fight.at("A"), fight.hp("A"), state(fight)) == ((4, 1), 45, "spent")
    assert "Spikes" in repr(player_view(fight.game))
    fight("move A 5,1", "move A 4,1")
    assert fight.hp("A") == 45
    fight("undo", "undo", "undo")
    assert (fight.hp("A"), state(fight)) == (50, "armed")
    assert "Spikes" not in repr(player_view(fight.game))


def test_one_that_resets_goes_off_at_each_entry_but_not_at_each_square():
    fight = laid(trap={"resets": True, "size": [2, 1]})
    fight("move A 6,1", "move A 6,1")
    assert (fight.at("A"), fight.hp("A")) == ((6, 1), 45)
    fight("move A 5,1")
    assert fight.hp("A") == 40


def test_a_file_stops_behind_its_leader():
    fight = laid("CBA.......", trap={"at": [5, 0]})
    move(fight, "CBA", (7, 0))
    assert [(fight.at(key), fight.hp(key)) for key in "ABC"] == [((5, 0), 45), ((4, 0), 50), ((3, 0), 50)]


def test_of_two_abreast_only_the_first_sets_it_off():
    fight = laid("A.......\nB.......", trap={"at": [4, 0], "size": [1, 2], "resets": True})
    move(fight, "AB", (7, 0))
    assert [(fight.at(key), fight.hp(key)) for key in "AB"] == [((4, 0), 45), ((3, 1), 50)]


def test_a_blast_finds_the_others_where_they_stopped():
    fight = laid("BA........", trap={"at": [6, 0], "ability": {"damage": "5", "area": {"shape": "blast", "feet": 10}}})
    move(fight, "AB", (9, 0))
    assert (fight.hp("A"), fight.hp("B")) == (45, 45)


def test_a_flier_passes_a_floor_trap_until_it_lands_on_it():
    flier = {"elevation": 10, "speeds": {"fly": 60}}
    fight = laid(A=flier)
    fight("move A 8,1", "move A 4,1")
    assert fight.hp("A") == 50
    fight("elevate A 0")
    assert fight.hp("A") == 45
    ward = laid(trap={"floor": False}, A=flier)
    ward("move A 8,1")
    assert (ward.at("A"), ward.hp("A")) == ((4, 1), 45)


def test_only_the_sides_named_set_it_off():
    fight = laid(trap={"sides": ["foe"]})
    fight("move A 8,1")
    assert (fight.at("A"), state(fight)) == ((8, 1), "armed")


def test_a_trigger_stops_the_party_and_speaks_to_the_gm_alone():
    fight = Fight(HALL, traps=[{"at": [3, 0], "size": [1, 3], "text": "The idol turns."}])
    assert news(move(fight, "A", (8, 1))) == ["A sets off Trigger.\nThe idol turns."]
    assert fight.at("A") == (3, 1)
    assert "Trigger" not in repr(player_view(fight.game))
    assert all(entry.secret for entry in fight.game.log if "Trigger" in entry.text)


def test_a_monster_goes_round_its_own_trap_and_a_hero_only_round_a_revealed_one():
    monster = laid(HALL.replace("A", "b"))
    assert (4, 1) not in path(move(monster, "b", (8, 1)))
    assert monster.at("b") == (8, 1)
    fight = laid()
    assert (4, 1) in reachable(fight.game, fight.game.who("A"), 30)
    fight("trap 1 reveal")
    assert (4, 1) not in reachable(fight.game, fight.game.who("A"), 30)
    assert (4, 1) not in path(move(fight, "A", (8, 1)))
    fight("trap 1 disarm")
    assert (4, 1) in path(move(fight, "A", (0, 1)))
    assert fight.hp("A") == 50


def test_a_revealed_trap_is_crossed_when_there_is_no_other_way():
    fight = laid("A........", trap={"at": [4, 0], "hidden": False})
    fight("move A 8,0")
    assert (fight.at("A"), fight.hp("A")) == ((4, 0), 45)


def test_a_follower_takes_no_place_on_a_revealed_trap():
    fight = laid("A.......\nB.......\n........", trap={"hidden": False})
    move(fight, "AB", (4, 0))
    assert (fight.at("A"), state(fight)) == ((4, 0), "armed")


def test_the_gm_is_told_once_whose_passive_score_is_enough_as_each_comes_to_see_it():
    grid = "AB..#....\nC...#....\n....#....\n........."
    fight = laid(grid, trap={"at": [5, 0], "notice": 14}, B={"perception": 4}, C={"perception": 3})
    assert news(move(fight, "A", (0, 2))) == []
    assert news(move(fight, "A", (8, 3))) == ["Spikes, DC 14 to notice: the Passive Perception of A (10) is too low."]
    assert news(move(fight, "C", (7, 3))) == []
    assert news(move(fight, "B", (6, 3))) == ["Spikes, DC 14 to notice: the Passive Perception of B (14) is enough."]
    assert news(move(fight, "B", (6, 2))) == []
    assert all(entry.secret for entry in fight.game.log if "Spikes" in entry.text)


def test_without_a_passive_score_noticing_is_left_to_the_gm():
    assert "yours to rule" in news(move(laid(rules="gloom", trap={"notice": 12}), "A", (1, 1)))[0]


def test_the_roll_to_disarm():
    fight = laid(trap={"disarm": 15}, A={"sleight_of_hand": 5})
    fight("trap 1 disarm A dice 9")
    assert state(fight) == "armed"
    fight("trap 1 disarm A dice 10")
    assert state(fight) == "disarmed"
    fight("trap 1 reset", "move A 4,1")
    assert fight.hp("A") == 45


def test_in_pathfinder_a_critical_failure_sets_it_off():
    fight = laid(rules="pf2e", trap={"disarm": 15, "ability": {"damage": "5", "target": "creature"}})
    fight("trap 1 disarm A dice 6")
    assert fight.hp("A") == 50
    fight("trap 1 disarm A dice 5")
    assert (fight.hp("A"), state(fight)) == (45, "spent")


def test_where_the_rules_name_no_check_the_gm_does():
    fight = laid(rules="skirmish", trap={"disarm": 12}, A={"thievery": 2})
    with pytest.raises(Refusal, match="leave the check to you"):
        fight("trap 1 disarm A")
    fight("trap 1 disarm A with thievery dice 10")
    assert state(fight) == "disarmed"


@pytest.mark.parametrize("rules", bundled_names())
def test_every_ready_made_trap_works_under_every_ruleset(rules):
    hapless = [
        "dodge",
        "endurance",
        "agility",
        "quick",
        "grit",
        "body",
        "dex_save",
        "con_save",
        "reflex",
        "fortitude",
        "ac",
        "defence",
    ]
    game = Fight(HALL, rules, A={"hp": 90, "slots": 90, **dict.fromkeys(hapless, -30)}).game
    fight = Fight("A", rules)
    for kind in trap_names():
        fight.session.open(game, None)
        fight(f"trap {kind} 2,1", "move A 4,1")
        while fight.options:
            fight(f"answer {fight.options[-1]}")
        assert fight.at("A") == (2, 1), kind
        assert kind in ("Alarm", "Trigger") or fight.hp("A") < 90 or fight.conditions("A"), kind


def test_an_attack_by_a_trap_takes_no_account_of_range_or_cover_and_can_be_answered():
    darts = {"attack": "ranged", "bonus": 5, "damage": "5"}
    wizard = {"ac": 15, "spells": ["Shield"], "spell_slots": [1]}
    fight = laid("#########\nA........", trap={"ability": darts, "resets": True}, A=wizard)
    fight("start A=10", "move A 4,1 dice 10", "answer shield")
    assert (fight.hp("A"), fight("show A")["spell_slots"]) == (50, [0])
    fight("move A 3,1", "move A 4,1 dice 15")
    assert fight.hp("A") == 45


def test_a_trap_is_saved_and_keeps_its_ground_when_the_map_grows(tmp_path):
    fight = laid(trap={"text": "Rusty", "size": [2, 1]})
    fight.session.do(ResizeMap(2, 0, 0, 0))
    assert fight("traps")["traps"][0]["squares"] == [[6, 1], [7, 1]]
    game = Encounter.sketch('grid = "A....."\n[[traps]]\nfrom = "Alarm"\nat = [3, 0]')
    game.save(tmp_path / "game.vttmap")
    opened = Encounter.open(tmp_path / "game.vttmap")
    opened.run("move A 5,0")
    assert opened.run("show A")["at"] == [3, 0]


@pytest.mark.parametrize(
    ("keys", "problem"),
    [
        ('from = "Pitt"\nat = [1, 0]', "Did you mean Pit"),
        ("at = [9, 0]", "off the map"),
        ('name = "Pit"', "give it at, or squares"),
        ('at = [1, 0]\nability = { save = "luck" }', "ability.save"),
        ('at = [1, 0]\nskill = "juggling"', "no skill or stat called juggling"),
    ],
)
def test_a_slip_in_a_sketch_is_named(keys, problem):
    with pytest.raises(FileProblem, match=rf"traps\[0\]: .*{problem}"):
        read_sketch(f'grid = "A.."\n[[traps]]\n{keys}')


def test_a_trap_can_be_dodged():
    fight = laid(rules="skirmish", trap={"ability": {"attack": "ranged", "damage": "5"}})
    fight("start A=10", "move A 4,1 dice 12", "answer dodge dice 18")
    assert fight.hp("A") == 50


def test_one_who_is_pushed_onto_it_sets_it_off_and_goes_no_further():
    gust = {"name": "Gust", "target": "creature", "on_hit": [{"to": "target", "do": "push", "level": 20}]}
    fight = laid("Ab......", trap={"at": [3, 0]}, A={"abilities": [gust]})
    fight("use A gust b")
    assert (fight.at("b"), fight.hp("b")) == ((3, 0), 45)


def test_a_trigger_on_the_stairs_stops_those_who_walk_up_to_go_down():
    game = read_sketch("""
        grid = "A..."
        links = [{ at = [3, 0], to = "Cellar", arrive = [0, 0] }]
        traps = [{ at = [3, 0] }]
        floors = [{ name = "Cellar", grid = "....", traps = [{ from = "Pit", at = [2, 0] }] }]
    """)
    going = Travel((1,), game.links[0].id, walk=True)
    stopped = apply(game, going).game
    assert (stopped.current, stopped.who("A").at) == (game.current, (3, 0))
    assert [placed.name for placed in apply(stopped, going).game.scene.areas] == ["Pit"]


@pytest.mark.parametrize(
    ("trap", "told"),
    [
        ({"ability": {"attack": "ranged", "bonus": 30, "damage": "5"}}, ["Spikes trap hits A: 5"]),
        ({"name": "Bear trap"}, ["Bear trap goes off", "A takes 5"]),
        ({"ability": {"on_hit": [{"to": "target", "add": "prone"}]}}, ["Spikes trap goes off", "A is prone"]),
    ],
)
def test_the_story_names_a_trap_that_is_revealed_by_going_off(trap, told):
    assert laid(trap=trap)("move A 4,1 dice 10" if "hits" in told[0] else "move A 4,1", "story")["lines"] == told


def test_the_story_does_not_name_one_that_stays_hidden():
    fight = laid("A...b", trap={"at": [3, 0], "ability": {"attack": "ranged", "bonus": 30, "damage": "5"}})
    assert fight("move b 3,0 dice 10", "story")["lines"] == ["Something hits b: 5"]


def test_a_teleport_sets_it_off_and_the_gms_placing_does_not():
    blink = {"name": "Blink", "target": "square", "range": 60, "effects": [{"do": "teleport"}]}
    fight = laid(A={"abilities": [blink]})
    fight("place A 4,1", "place A 0,1", "use A blink 6,1")
    assert (fight.at("A"), fight.hp("A"), state(fight)) == ((6, 1), 50, "armed")
    fight("use A blink 4,1")
    assert (fight.hp("A"), state(fight)) == (45, "spent")


def test_one_who_comes_down_the_stairs_onto_it_sets_it_off():
    game = read_sketch("""
        grid = "A."
        tokens.A = { hp = 50 }
        links = [{ at = [0, 0], to = "Cellar", arrive = [1, 0] }]
        floors = [{ name = "Cellar", grid = "....", traps = [{ at = [1, 0], ability = { damage = "5" } }] }]
    """)
    after = apply(game, Travel((1,), game.links[0].id)).game
    assert (after.scene.name, after.who("A").hp) == ("Cellar", 45)


BEND = "BA...\n####.\n.....\n#####"  # the lower passage can be seen only from its corner


@pytest.mark.parametrize(("who", "fighting"), [("A", False), ("A", True), ("AB", False)])
def test_a_keen_hero_stops_where_it_comes_to_see_it_and_only_once(who, fighting):
    fight = laid(BEND, trap={"at": [1, 2], "notice": 14}, A={"perception": 4, "speed": 60})
    if fighting:
        fight("start A=20 B=10")
    (told,) = news(move(fight, who, (0, 2)))
    assert "A (14) is enough" in told and (fight.at("A"), fight.hp("A"), state(fight)) == ((4, 2), 50, "armed")
    assert fight.at("B") == ((4, 1) if "B" in who else (0, 0)) and "Spikes" not in repr(player_view(fight.game))
    move(fight, "A", (0, 2))
    assert (fight.at("A"), fight.hp("A")) == ((1, 2), 45)


def test_a_dull_hero_walks_on_into_it():
    fight = laid(BEND, trap={"at": [1, 2], "notice": 14}, A={"perception": 3})
    move(fight, "A", (0, 2))
    assert (fight.at("A"), fight.hp("A")) == ((1, 2), 45)


def test_in_the_dark_a_keen_hero_stops_when_its_own_torch_reaches_it():
    fight = laid("A" + "." * 19, trap={"at": [15, 0], "notice": 10})
    fight("ambient dark")
    fight.session.open(fight.game.with_creature(fight.game.who("A").but(light=(20, 40))), None)
    assert "is enough" in news(move(fight, "A", (19, 0)))[0] and fight.at("A") == (7, 0)


def test_a_typed_line_gives_the_text_of_a_trap_that_goes_off():
    said = laid(trap={"text": "A bell rings below."})("move A 6,1")["log"]
    assert said.count("A sets off Spikes.") == 1
    assert said[said.index("A sets off Spikes.") + 1] == "A bell rings below."
