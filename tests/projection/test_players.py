import pytest

from tests.sketches import changed, sketch, table
from vtt.engine.creatures.roster import RemoveCreatures, SetHidden
from vtt.engine.map.walls import ToggleDoor
from vtt.engine.play.actions import TakeOffer
from vtt.engine.play.areas import PlaceArea
from vtt.engine.play.health import AddCondition
from vtt.engine.play.move import Move
from vtt.engine.scenes import NewScene
from vtt.geometry.walls import Wall
from vtt.model.area import Area
from vtt.model.features import Backdrop, Light, Stroke
from vtt.projection.gm.view import gm_view
from vtt.projection.players.copy import player_safe
from vtt.projection.players.view import player_view, public_walks
from vtt.projection.previews import Aiming, Checking, Measuring, Moving, Outlook
from vtt.view.marks import Badge, Ghost, Path, Squares

GOBLINS = {letter: {"name": f"Goblin {number}"} for number, letter in enumerate("bcd", 1)}


def view(say, *previews):
    return player_view(say.session.game, previews)


def names(say):
    return sorted(token.name for token in view(say).board.tokens if token.side == "foe")


def order(say):
    return [slot.name for slot in view(say).turn.slots]


def hide(say, who, **how):
    say.session.do(SetHidden((say.session.game.who(who).id,), **{"hidden": True} | how))


def test_goblin_3_does_not_betray_a_hidden_goblin_2():
    say = table("A.bcd", **GOBLINS)
    hide(say, "c")
    assert names(say) == ["Goblin 1", "Goblin 2"]
    assert [token.number for token in gm_view(say.session.game).tokens] == ["", "1", "2", "3 (2)"]


def test_a_lone_goblin_has_no_number():
    assert names(table("A.b#cd", fog="sight", **GOBLINS)) == ["Goblin"]


def test_both_screens_agree_on_numbers_when_nothing_is_secret():
    game = sketch("A.dcb", **GOBLINS)
    assert [t.number for t in gm_view(game).tokens] == [t.number for t in player_view(game).board.tokens]


def test_numbers_stand_for_the_whole_fight_and_newcomers_take_the_next():
    say = table("A.bcd", **GOBLINS)
    hide(say, "b")
    say("start")
    hide(say, "b", hidden=False)
    say.session.do(RemoveCreatures((say.session.game.who("c").id,)))
    assert {token.at[0]: token.name for token in view(say).board.tokens} == {0: "A", 4: "Goblin 2", 2: "Goblin 3"}


def test_a_foe_that_turns_invisible_leaves_the_map_and_keeps_its_turn():
    say = table("A.b.c", "dnd5e", c={"conditions": ["invisible"]})
    say("start A=20 b=10 c=5")
    say.session.do(AddCondition((say.session.game.who("b").id,), "invisible"))
    assert (names(say), order(say)) == ([], ["A", "b"])


def test_hidden_and_unknown_are_two_states():
    say = table("A.b")
    say("start A=20 b=10")
    hide(say, "b", known=True)
    assert (names(say), order(say)) == ([], ["A", "b"])
    hide(say, "b", known=False)
    assert (names(say), order(say)) == ([], ["A"])


def test_monsters_placed_before_the_fog_went_on_are_not_known():
    say = table("A..#b")
    say("move A 1,0", "fog sight", "start A=20 b=10")
    assert order(say) == ["A"]


def test_the_players_get_a_public_name_and_only_a_rough_state_of_health():
    game = sketch("A.b", A={"hp": 7, "max_hp": 20}, b={"name": "Lich", "public_name": "Old man", "hp": 7, "max_hp": 20})
    own, foe = player_view(game).board.tokens
    assert (own.health_text, foe.name, foe.health, foe.health_text) == ("7/20", "Old man", 0.5, "")


def test_a_hidden_creatures_torch_lights_nothing_for_the_players():
    lurking = sketch("A...bc", light="dark", fog="sight", c={"hidden": True, "light": [20, 40]})
    assert player_view(lurking) == player_view(sketch("A...b.", light="dark", fog="sight"))
    assert gm_view(lurking).shade.glows


def test_a_public_route_does_not_bend_round_an_unseen_creature():
    drag = Moving((1,), ((4, 0),))
    lurking, alone = table("A.b.. .....", b={"hidden": True}), table("A.... .....")
    assert view(lurking, drag) == view(alone, drag)
    (ghost,) = [mark for mark in view(alone, drag).board.marks if isinstance(mark, Ghost)]
    assert ghost.token == view(alone).board.tokens[0].key


def test_a_public_route_does_not_betray_a_short_cut_through_unexplored_ground():
    through, sealed = table("A#. .#. ... .#. ..."), table("A#. .#. .#. .#. ...")
    for say in (through, sealed):
        say("reveal all", "conceal brush 1 B3")
    drag = Moving((1,), ((2, 0),))
    assert any(isinstance(mark, Path) for mark in view(through, drag).board.marks)
    assert view(through, drag).board.marks == view(sealed, drag).board.marks


def test_reach_and_areas_are_cut_to_explored_ground():
    say = table("A.........", light="dark", fog="sight", A={"light": [5, 10]})
    for preview in (Outlook(1), Aiming(Area("blast", 30, (1.5, 0.5)))):
        shown = [mark.squares for mark in view(say, preview).board.marks if isinstance(mark, Squares)]
        assert set().union(*shown) == {(0, 0), (1, 0), (2, 0)}


@pytest.mark.parametrize(
    "preview",
    [
        Moving((1,), ((8, 0),)),
        Moving((2,), ((8, 0),)),
        Outlook(2),
        Aiming(Area("blast", 30, (8, 0.5))),
        Measuring(((8, 0), (0, 0)), private=False),
    ],
)
def test_a_preview_in_the_dark_or_of_a_foes_options_is_not_shown(preview):
    say = table("A.b.......", light="dark", fog="sight", A={"light": [5, 10]})
    assert gm_view(say.session.game, [preview]).marks
    assert view(say, preview) == view(say)


def test_what_the_gm_does_on_another_scene_is_not_shown():
    say = table("A.b")
    before = view(say)
    say.session.do(NewScene("Lair", 9, 9))
    assert view(say, Measuring(((0.5, 0.5), (2, 0.5)), private=False)) == before


@pytest.mark.parametrize("fog", ["off", "sight"])
def test_a_secret_door_is_one_with_its_wall(fog):
    door = [((2, 0), (2, 1)), ((2, 2), (2, 1), "secret"), ((2, 2), (2, 3))]
    rooms = "A... .... ...."
    assert player_view(sketch(rooms, walls=door, fog=fog)) == player_view(
        sketch(rooms, walls=[((2, 0), (2, 3))], fog=fog)
    )


def test_a_secret_door_in_rock_looks_like_rock():
    tunnel = sketch("A.### ..... ..###", walls=[((2, 1), (2, 2), "secret")], fog="sight")
    assert player_view(tunnel) == player_view(sketch("A.### ..### ..###", fog="sight"))


@pytest.mark.parametrize("light", ["bright", "dark"])
@pytest.mark.parametrize(
    ("near", "far"),
    [
        ("...# ...# .... ...# ...#", "### ### ... ### ###"),
        ("..## ..## .... ..## ..##", "### ##. ... ##. ###"),
        ("...# ...# .... ...# ...#", "... ... ... ... ..."),
        ("...# ...# .... .... ...#", "### ### ... ### ###"),
    ],
    ids=["a tunnel", "a deep alcove", "a room", "a wide alcove"],
)
def test_a_secret_door_at_the_back_of_an_alcove_looks_like_rock_from_anywhere(near, far, light):
    def seen(beyond, walls, x, y):
        rows = [list(a + b) for a, b in zip(near.split(), beyond.split(), strict=True)]
        rows[y][x] = "A"
        say = table(" ".join(map("".join, rows)), walls=walls, fog="sight", light=light)
        say("set A light 10 15")
        return view(say), player_safe(say.session.game).scene

    for x, y in [(x, y) for y, row in enumerate(near.split()) for x, square in enumerate(row) if square == "."]:
        assert seen(far, [((4, 2), (4, 3), "secret")], x, y) == seen(far.replace(".", "#"), [], x, y), (x, y)


def test_a_closet_between_two_secret_doors_is_floor_to_one_who_stands_in_it():
    say = table("..#.. A.... ..#..", walls=[((2, 1), (2, 2), "secret"), ((3, 1), (3, 2), "secret")], fog="sight")
    assert view(say) == player_view(sketch("..#.. A.#.. ..#..", fog="sight"))
    say("force place A 2,1")
    assert view(say).board.map.terrain[1][2] == "."


def test_a_secret_door_is_a_door_while_it_stands_open():
    say = table("A...", walls=[((2, 0), (2, 1), "secret")], fog="sight")
    say.session.do(ToggleDoor(1))
    assert [(door.kind, door.open) for door in view(say).board.doors] == [("door", True)]


def test_a_door_that_swings_out_of_sight_stays_as_it_was_last_seen():
    say = table("A..... .##### .#####", walls=[((4, 0), (4, 1), "door")], fog="sight")
    say("move A 0,2")
    before = view(say)
    say.session.do(ToggleDoor(1))
    assert view(say) == before
    say("move A 0,0")
    assert [door.open for door in view(say).board.doors] == [True]


def test_remembered_ground_has_no_creatures_in_it():
    say = table("A...b .#### .####", fog="sight")
    assert names(say) == ["b"]
    say("move A 0,2")
    assert names(say) == []
    assert view(say).board.shade.explored.holds((4.5, 0.5))


def test_walls_and_drawings_stop_where_the_known_ground_does():
    game = sketch(
        "A........... ............", light="dark", fog="sight", A={"light": [5, 10]}, walls=[((0, 1), (12, 1))]
    )
    map = player_view(changed(game, strokes=(Stroke(1, ((0.5, 0.5), (11, 0.5))),))).board.map
    assert map.walls == (Wall(0, (0, 1), (3, 1)),)
    assert [stroke.points[-1][0] for stroke in map.strokes] == [pytest.approx(3.1, abs=0.25)]


def test_over_a_picture_the_players_get_doors_and_no_wall_guides_and_painted_light_no_second_tint():
    game = sketch("A...", walls=[((1, 0), (1, 1), "door"), ((3, 0), (3, 1))], light="dark").but(pictures={"map": b"."})
    lamp = Light(1, (0.5, 0.5), colour="#ff0000")
    board = player_view(changed(game, backdrop=Backdrop("map", (4, 1), (1, 1), lit=True), lights=(lamp,))).board
    assert (board.map.walls, len(board.doors), [glow.colour for glow in board.shade.glows]) == ((), 1, [""])


def test_a_foe_that_walks_out_of_the_dark_is_first_seen_at_the_edge_of_the_light():
    session = table("A........b", light="dark", fog="sight", A={"light": [5, 15]}).session
    before = session.game
    applied = session.do(Move((2,), ((1, 0),)))
    (walk,) = public_walks(before, applied.game, applied.events)
    assert walk.path == ((3, 0), (2, 0), (1, 0))
    gone = session.do(Move((2,), ((9, 0),)))
    assert all(x <= 3 for walk in public_walks(applied.game, gone.game, gone.events) for x, _ in walk.path)


def test_through_the_acting_creatures_eyes_the_players_see_only_what_it_sees():
    say = table("Ab#Cd", "dnd5e", fog="sight")
    say("eyes acting", "start A=20 C=15 b=10 d=5")
    assert (names(say), order(say)) == (["b"], ["A", "C", "b", "d"])
    assert [token.name for token in gm_view(say.session.game).tokens if token.faint] == ["d"]
    say("next")
    assert names(say) == ["d"]
    say("next")
    assert names(say) == ["b", "d"]


def test_with_miniatures_the_players_tokens_are_rings_and_the_gms_are_not():
    say = table("A.b")
    say("screen minis on")
    assert all(token.ring for token in view(say).board.tokens)
    assert not any(token.ring for token in gm_view(say.session.game).tokens)


def test_the_map_and_the_shade_stay_the_same_objects_while_they_look_the_same():
    say = table("A.#b", fog="sight", light="dark", A={"light": [5, 10]})
    before = view(say).board, gm_view(say.session.game)
    say("damage b 3")
    for old, new in zip(before, (view(say).board, gm_view(say.session.game)), strict=True):
        assert (old.map is new.map, old.shade is new.shade) == (True, True)


def test_a_players_copy_never_holds_an_original_picture():
    game = changed(sketch("A.#.").but(pictures={"map": b"whole"}), backdrop=Backdrop("map", (4, 1), (1, 1)))
    assert player_safe(game).pictures == {}


def test_a_dead_end_that_is_only_partly_in_view_is_not_taken_for_rock():
    game = sketch("#A..# #.#.# #...# #...# #####", walls=[((1, 4), (4, 4))], fog="sight")
    assert player_view(game).board.map.terrain[3][1:4] == "..."


@pytest.mark.parametrize("hidden", [False, True])
def test_the_gm_can_tell_a_hidden_area_from_one_that_the_players_have(hidden):
    say = table("A...")
    say.session.do(PlaceArea(Area("blast", 5, (2.5, 0.5)), hidden=hidden))
    flagged = any(isinstance(mark, Badge) and "eye-off" in mark.icon for mark in gm_view(say.session.game).areas)
    assert (flagged, not view(say).board.areas) == (hidden, hidden)


@pytest.mark.parametrize("fog", ["off", "sight"])
def test_a_foe_is_on_the_map_unless_it_has_slipped_every_watchers_notice(fog):
    game = sketch("AB.c", "scribe", fog=fog)
    for missed_by, shown in (((1,), 3), ((1, 2), 2)):
        sneaking = game.with_creature(game.who("c").but(detection=dict.fromkeys(missed_by, "undetected")))
        assert len(player_view(sneaking).board.tokens) == shown


@pytest.mark.parametrize("hidden", [False, True])
def test_the_explanation_of_an_attack_has_its_modifiers_unless_they_rest_on_a_secret(hidden):
    game = sketch("AbC", b={"name": "Lich", "public_name": "Old man", "ac": 19}, C={"hidden": hidden})
    attack = next(key for key, action in game.rules.actions.items() if action.attack)
    lines = player_view(game, [Checking(1, 2, attempt=TakeOffer(1, attack, 2))], explain=True).explanation
    assert any(line.startswith("Flanking: advantage") for line in lines) is not hidden
    assert not any(secret in line for line in lines for secret in ("Lich", "19", "%"))


def test_heights_are_named_in_the_tables_units():
    game = changed(sketch("A..", "gloom"), heights=((1, 0, 10),))
    assert gm_view(game).map.height_names == player_view(game).board.map.height_names == ((10, "3 m"),)
