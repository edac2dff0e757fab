import pytest
from msgspec.structs import replace

from tests.sketches import changed, sketch, table
from vtt.model.features import Light, Prop
from vtt.tactics.sight.light import light_at
from vtt.tactics.sight.party import as_party_knows, in_view, visible_ids
from vtt.tactics.sight.sees import sees

TORCH = {"light": [20, 40]}


def a_sees_b(*args, **kwargs):
    return table(*args, **kwargs)("sees A b")["sees"]


def row_of_light(game, y=0):
    return "".join({"bright": "B", "dim": "d", "dark": "."}[light_at(game, (x, y))] for x in range(game.scene.columns))


def seen(game):
    return {c.key for c in game.scene.creatures if c.id in visible_ids(game)}


@pytest.mark.parametrize(
    ("kind", "clear"),
    [
        ("wall", False),
        ("door", False),
        ("secret", False),
        ("curtain", False),
        ("window", True),
        ("bars", True),
        ("railing", True),
    ],
)
def test_each_kind_of_wall_blocks_sight_or_lets_it_through(kind, clear):
    assert a_sees_b("A.b", walls=[((1, 0), (1, 1), kind)]) is clear


def test_an_open_door_low_obstacles_and_creatures_hide_nothing():
    assert a_sees_b("A.=cb", walls=[((1, 0), (1, 1), "door", True)])


def test_one_corner_in_view_is_enough():
    assert a_sees_b("A.... ..#.b")
    assert not a_sees_b("..... A.#.b .....")


def test_nothing_is_seen_between_two_solid_squares_that_touch_at_a_corner():
    assert not a_sees_b("A# #b")


def test_a_big_creature_looks_from_each_of_its_squares_and_is_seen_in_any():
    assert a_sees_b("AA#.b AA... .....", walls=[((2, 1), (3, 1))])
    assert a_sees_b("A#bb ..bb", walls=[((0, 0), (1, 0))]) is False
    assert a_sees_b("A..bb ..#bb")


def test_a_torch_lights_to_the_edge_of_each_radius():
    assert row_of_light(sketch("A..........", light="dark", A=TORCH)) == "BBBBBdddd.."


def test_light_goes_by_straight_distance_and_not_by_the_diagonal_rule():
    game = sketch("A.... ..... ..... ..... .....", "dnd5e", light="dark", A={"light": [25, 25]})
    assert (light_at(game, (3, 4)), light_at(game, (4, 4))) == ("bright", "dark")


def test_a_big_creature_carries_its_light_at_its_centre():
    assert row_of_light(sketch("AA.... AA....", light="dark", A={"light": [10, 15]})) == "BBBd.."


def test_the_best_light_counts_and_two_dim_ones_are_still_dim():
    assert row_of_light(sketch("A...B", light="dark", A={"light": [0, 20]}, B={"light": [5, 20]})) == "dddBB"
    assert row_of_light(sketch("A....", light="dim", A={"light": [5, 10]})) == "BBddd"


def test_light_passes_a_window_and_stops_at_a_curtain():
    walls = [((1, 0), (1, 1), "window"), ((3, 0), (3, 1), "curtain")]
    assert row_of_light(sketch("A....", light="dark", A=TORCH, walls=walls)) == "BBB.."


def test_a_light_that_is_off_gives_none():
    game = changed(sketch("...", light="dark"), lights=(Light(1, (0.5, 0.5), on=False),))
    assert row_of_light(game) == "..."


@pytest.mark.parametrize(
    ("ambient", "darkvision", "answer"),
    [("dark", 0, "dark"), ("dark", 15, "dim"), ("dark", 10, "dark"), ("dim", 15, "bright"), ("dim", 10, "dim")],
)
def test_darkvision_adds_one_level_within_its_range(ambient, darkvision, answer):
    said = table("A..b", light=ambient, A={"darkvision": darkvision})("sees A b")
    assert (said["light"], said["sees"]) == (answer, answer != "dark")


def test_one_in_darkness_sees_one_in_the_light_but_is_not_seen():
    say = table("A........b", light="dark", b={"light": [5, 10]})
    assert say("sees A b")["sees"]
    assert not say("sees b A")["sees"]


def test_the_blind_see_nothing_and_the_invisible_are_not_seen():
    assert not a_sees_b("A.b", "dnd5e", A={"conditions": ["blinded"]})
    assert not a_sees_b("A.b", "dnd5e", b={"conditions": ["invisible"]})
    assert a_sees_b("A.b", "dnd5e", A={"conditions": ["invisible"]}, b={"conditions": ["blinded"]})


def test_a_creature_that_would_move_takes_its_torch_along():
    game = sketch("A..........b", light="dark", A=TORCH)
    assert not sees(game, game.who("A"), game.who("b"))
    assert sees(game, game.who("A").but(at=(4, 0)), game.who("b"))


@pytest.mark.parametrize("wall", [((1.5, 0), (1.5, 3)), ((0, 0), (3, 3)), ((3, 0), (0, 3)), ((0, 1.5), (3, 1.5))])
def test_an_eye_on_a_wall_sees_one_side_only(wall):
    game = sketch(".b. dAe .c.", walls=[wall], fog="sight")
    sides = [(1.5, 0.5), (1.5, 2.5)] if wall[0][0] != wall[1][0] else [(0.5, 1.5), (2.5, 1.5)]
    assert in_view(game).holds(sides).sum() == 1
    assert {c.key for c in game.scene.creatures if sees(game, game.who("A"), c)} == seen(game)


def test_a_light_on_a_wall_lights_one_side_only():
    game = changed(sketch("....", light="dark", walls=[((2, 0), (2, 1))]), lights=(Light(1, (2, 0.5)),))
    assert row_of_light(game) in ("BB..", "..BB")


@pytest.mark.parametrize(("grid", "lit"), [("..##", "BB.."), ("##..", "..BB")])
def test_a_sconce_on_rock_shines_into_the_room(grid, lit):
    assert row_of_light(changed(sketch(grid, light="dark"), lights=(Light(1, (2, 0.5)),))) == lit


def test_the_party_sees_what_any_of_them_sees_but_not_what_an_npc_does():
    assert seen(sketch("Ab#Cd#Ef", fog="sight", E={"side": "npc"})) == set("AbCd")


def test_without_fog_only_the_hidden_and_the_invisible_are_kept_back():
    game = sketch("A#bcd", "dnd5e", light="dark", c={"hidden": True}, d={"conditions": ["invisible"]})
    assert seen(game) == set("Ab")


def test_the_face_of_a_wall_is_in_view_and_the_floor_behind_it_is_not():
    region = in_view(sketch("##A..", walls=[((3, 0), (3, 1))], fog="sight"))
    assert region.holds([(1.6, 0.5), (3.15, 0.5)]).all()
    assert not region.holds([(1.5, 0.5), (3.3, 0.5)]).any()


def test_furniture_and_pillars_are_seen_whole_and_still_cast_shadows():
    corners = [(3, 1), (5, 1), (5, 2), (3, 2)]
    game = sketch(
        "........ A....... ........", walls=list(zip(corners, corners[1:] + corners[:1], strict=True)), fog="sight"
    )
    outlined = changed(game, walls=tuple(replace(wall, outline=True) for wall in game.scene.walls))
    statue = changed(game, walls=(), props=(Prop(1, (3, 1), "statue", "total", (2, 1)),))
    assert not in_view(game).holds((4.5, 1.5))
    for furnished in (outlined, statue):
        assert in_view(furnished).holds([(4.9, 1.5), (5.5, 1.5)]).tolist() == [True, False]


def test_as_the_party_knows_it_a_secret_door_is_a_wall_and_an_unseen_torch_still_shines():
    walls = [((0, 2), (1, 2), "secret")]
    game = sketch("A..... #####. #####b", light="dark", fog="sight", walls=walls, b=TORCH)
    known = as_party_knows(game)
    assert [c.key for c in known.scene.creatures] == ["A"]
    assert [wall.kind for wall in known.scene.walls] == ["wall"]
    assert row_of_light(known) == row_of_light(game) != "......"


def test_the_partys_view_reaches_a_thousand_feet():
    region = in_view(sketch("A" + "." * 299, fog="sight"))
    assert region.holds([(200.2, 0.5), (201.5, 0.5)]).tolist() == [True, False]
