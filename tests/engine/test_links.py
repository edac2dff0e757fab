import pytest

from tests.floors import Dungeon, two_floors
from vtt.engine.apply import apply
from vtt.engine.map.resizing import ResizeMap
from vtt.engine.scenes import AddScenes
from vtt.errors import FileProblem, Refusal, VttError
from vtt.importers.sketch.reading import read_sketch
from vtt.model.links import End
from vtt.projection.gm.view import gm_view
from vtt.projection.players.copy import player_safe
from vtt.projection.players.view import player_view
from vtt.storage.validation import validate
from vtt.storage.vttmap import game_json

CASTER = {"level": 5, "spell_dc": 17, "spell_mod": 3, "spell_slots": [4, 3, 3], "hp": 40}


def ends(dungeon):
    return [(link["from"]["at"], link["to"]["scene"], link["to"]["at"]) for link in dungeon("links")["links"]]


def test_a_line_links_two_scenes_both_ways_and_a_hero_keeps_what_it_has():
    d = Dungeon("...A", "....", A={"hp": 12})
    d("scene new Deep vault 6x6", "scene Hall", "link 2,0 to Deep vault 5,5", "damage A 5", "condition A prone")
    before = d.game
    d("travel A")
    assert (d.floor_of("A"), d.at("A"), d.hp("A"), d.conditions("A")) == ("Deep vault", (5, 5), 7, {"prone"})
    assert d.screens == ("Deep vault", "Deep vault")
    d("travel A")
    assert (d.floor_of("A"), d.at("A"), d.screens) == ("Hall", (2, 0), ("Hall", "Hall"))
    d("undo", "undo")
    assert d.game is before


@pytest.mark.parametrize(
    ("line", "because"),
    [
        ("link 0,0 to Cellar 1,0", "already leads to A1 in Cellar"),
        ("link 1,0 to Cellar 3,0", "D1 in Cellar is solid"),
        ("link 1,0 to Cellar 9,0", "off the map"),
        ("link 1,0 to Attic 1,0", "No scene is called Attic"),
        ("link 1,0 to Hall 1,0", "two different squares"),
        ("link 1,0 remove", "No link is at B1"),
        ("travel B", "B is not on or beside"),
        ("travel A B", "B is not on or beside the stairs"),
    ],
)
def test_what_makes_no_sense_is_refused_with_its_cause(line, because):
    with pytest.raises(VttError, match=because):
        Dungeon(".A.B", "...#")(line)


def test_a_wall_keeps_one_from_the_stairs_and_a_full_floor_takes_nobody():
    with pytest.raises(Refusal, match="not on or beside"):
        Dungeon(".A", "..", walls=[{"from": [1, 0], "to": [1, 1]}])("travel A")
    with pytest.raises(Refusal, match="no room for A"):
        Dungeon(".A", "ab")("travel A")


def test_the_party_walks_up_in_file_and_comes_out_on_free_squares_with_both_floors_explored():
    d = Dungeon(".A.... #####. ..CB..", "a.. ... ...", fog="sight")
    d("travel party")
    assert {d.floor_of(who) for who in "ABC"} == {"Cellar"}
    assert len({d.at(who) for who in "ABCa"}) == 4
    assert d("fog")["explored"] == 9
    d("scene Hall")
    assert d("fog")["explored"] >= 13


def test_one_way_and_secret_links():
    d = Dungeon(".A a.", "...", link={"secret": True, "one_way": True, "kind": "trapdoor"})
    d("force travel a")
    assert d.screens == ("Cellar", "Hall") and not player_view(d.game).board.links
    d.refuses("travel a", "no way back through the trapdoor")
    d("travel A")
    assert not player_view(d.game).board.links
    d("scene Hall", "present")
    assert [link.kind for link in player_view(d.game).board.links] == ["trapdoor"]


@pytest.mark.parametrize("fog", ["off", "sight"])
def test_a_secret_link_and_the_floor_behind_it_change_nothing_for_the_players(fog):
    d = Dungeon(".A.", "..Pa", fog=fog, link={"secret": True}, P={"name": "Prisoner"})
    plain = d.game.but(links=(), scenes=d.game.scenes[:1])
    assert gm_view(d.game) != gm_view(plain)
    assert player_view(d.game) == player_view(plain)
    assert player_safe(d.game) == player_safe(plain)
    d("link 0,0 reveal")
    assert [(link.at, link.text) for link in player_view(d.game).board.links] == [((0, 0), "")]
    copy = player_safe(d.game)
    assert [prop.kind for prop in copy.scene.props] == ["stairs"]
    assert b"Cellar" not in game_json(copy) and b"Prisoner" not in game_json(copy)


def test_stairs_in_unexplored_ground_are_not_shown():
    assert not player_view(two_floors(".#A", "..", fog="sight")).board.links


def test_a_mount_a_captive_and_an_aura_go_along_and_a_dropped_weapon_stays():
    horse = {"side": "npc", "size": "large"}
    sword = [{"name": "Sword", "damage": "1d8"}]
    d = Dungeon(
        "...... .AHH.. .bHH..",
        "..... ..... .....",
        "dnd5e",
        A=CASTER | {"spells": ["Spirit Guardians"], "attacks": sword},
        H=horse,
    )
    d("temp b 90", 'use A "Spirit Guardians"', "gear A sword dropped", "do A mount H")
    d("condition b grappled from H", "link 4,1 to Cellar 2,1", "travel A")
    assert {d.floor_of(who) for who in "AHb"} == {"Cellar"}
    assert d.game.who("A").carried_by == d.game.who("H").id
    assert "grappled" in d.conditions("b") and "concentrating" in d.conditions("A")
    assert [area["name"] for area in d("areas")["areas"]] == ["Spirit Guardians"]
    assert d.game.scenes[0].areas == ()
    assert d.game.who("A").gear["sword"].scene == 1


def test_a_spell_lasts_across_floors_until_its_caster_stops_concentrating_but_a_hold_does_not():
    d = Dungeon(".B Ac", "...", "dnd5e", A=CASTER | {"spells": ["Bless"]})
    d("use A Bless B", "condition B grappled from c", "force travel B", "move A 0,0")
    assert (d.conditions("A"), d.conditions("B")) == ({"concentrating"}, {"blessed"})
    d("condition A concentrating off")
    assert not d.conditions("B")


def test_an_area_keeps_its_owners_dc_when_that_has_left():
    d = Dungeon(".A....... ........b", "...", "dnd5e", A=CASTER | {"spells": ["Moonbeam"]}, b={"hp": 90})
    d("use A Moonbeam at 4,1", "travel A", "move b 4,1")
    assert d.hp("b") < 90
    assert "against 17" in d.log


def test_a_trap_at_the_far_end_goes_off():
    d = Dungeon(".A", "..", A={"hp": 90})
    d("scene Cellar", "trap Alarm 0,0", "travel A")
    assert "A sets off Alarm" in d.log


def test_a_portal_within_one_scene_keeps_the_fight_there():
    d = Dungeon("...A#..b", "..", "dnd5e")
    d("link 2,0 to Hall 5,0 portal", "start A=20 b=1", "travel A")
    assert (d.at("A"), d.pools("A")["movement"], d.game.scene.fight.floors) == ((5, 0), 25, ())


def test_links_stay_sound_when_a_scene_is_resized_copied_or_deleted():
    d = Dungeon("A...", "....")
    d("link 3,0 to Cellar 3,0", "link 1,0 to Hall 2,0 portal")
    d.session.do(ResizeMap(left=2, right=-1))
    assert ends(d) == [([2, 0], "Cellar", [0, 0]), ([3, 0], "Hall", [4, 0])]
    assert "Cut off: 1 link" in d.log
    d("scene duplicate")
    assert ends(d)[2:] == [([3, 0], "Hall 2", [4, 0])]
    d("scene delete Cellar")
    assert len(ends(d)) == 2
    validate(d.game)


def test_scenes_that_are_added_to_a_game_bring_their_links():
    game = apply(two_floors("A.", ".."), AddScenes(two_floors("..", ".."))).game
    assert [(link.id, link.start.scene, link.end.scene) for link in game.links] == [(1, 1, 2), (2, 3, 4)]


@pytest.mark.parametrize("end", [End(9, (0, 0)), End(2, (5, 0))])
def test_a_save_with_a_link_to_nowhere_is_refused(end):
    game = two_floors("A.", "..")
    with pytest.raises(FileProblem, match=r"links\[0\].end"):
        validate(game.but(links=(game.links[0].but(end=end),)))


@pytest.mark.parametrize(
    ("text", "because"),
    [
        ('links = [{at = [0, 0], to = "Attic"}]', r"links\[0\].to: Attic should be the name of one floor"),
        (
            '[[floors]]\ngrid = "#"\nlinks = [{at = [0, 0], to = "Sketch"}]',
            r"floors\[0\].links\[0\]: A1 in Floor 2 is solid",
        ),
        ('[[floors]]\ngrid = "?"', r"floors\[0\].grid: row 1"),
        ('[[floors]]\ngrid = "A"', "A is on an earlier floor"),
        ('[[floors]]\ngrid = "."\nrules = "gloom"', "belongs at the top"),
    ],
)
def test_a_slip_in_a_sketchs_floors_is_named(text, because):
    with pytest.raises(FileProblem, match=because):
        read_sketch(f'grid = ".A"\n{text}')


@pytest.mark.parametrize("line", ["rest long", "rest long A B"])
def test_a_split_party_rests_on_every_floor(line):
    d = Dungeon(".A.B", "...c", "dnd5e", A={"hp": 12}, B={"hp": 12}, c={"hp": 12})
    d("damage A 5", "damage B 5", "damage c 5", "travel A", "scene Hall", line)
    assert [d.hp(who) for who in "ABc"] == [12, 12, 7] and d.screens[0] == "Hall"


def test_a_hero_who_is_fighting_on_another_floor_does_not_rest():
    d = Dungeon(".A..", ".B.c", "dnd5e", A={"hp": 12}, B={"hp": 12})
    d("damage A 5", "damage B 5", "start c=20 B=5", "scene Hall")
    assert "B doesn't rest." in d("rest long")["log"]
    assert [d.hp(who) for who in "AB"] == [12, 7]


def test_a_misspelt_option_of_a_link_is_named():
    with pytest.raises(VttError, match="not secert"):
        Dungeon("...A", "....")("link 2,0 to Cellar 2,0 secert")


def test_a_trap_needs_a_square_that_can_be_stepped_on():
    d = Dungeon(".#.A", "....")
    d.refuses("trap pit 1,0", "B1 is solid")
    d("trap pit 1,0 2,0")
    assert len(d("traps")["traps"]) == 1


@pytest.mark.parametrize("cellar", ["BC#..", "ab..."])
def test_nobody_arrives_past_rock_or_past_an_enemy(cellar):
    with pytest.raises(Refusal, match="no room for A"):
        Dungeon(".A", cellar)("travel A")


def test_one_arrives_past_friends_and_a_big_one_squeezes_sooner_than_go_far():
    d = Dungeon(".A", "BC...")
    d("travel A")
    assert d.at("A") == (2, 0)
    d = Dungeon(".AA .AA", "...... ####..")
    d("travel A")
    assert (d.at("A"), d.game.who("A").squeezing) == ((0, 0), True)


def test_the_gm_may_overrule_a_full_landing():
    d = Dungeon(".A", "ab...")
    d("force travel A")
    assert d.at("A") == (2, 0)
