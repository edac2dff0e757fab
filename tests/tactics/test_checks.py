import pytest

from tests.sketches import sketch
from tests.strategies import with_grid
from vtt.model.features import Prop
from vtt.tactics.check import check
from vtt.tactics.distance import measure


def ruling(game, who="A", target="b"):
    return check(game, game.who(who), game.who(target))


def facts(game, who="A", target="b"):
    found = ruling(game, who, target)
    return found.feet, found.in_reach, found.flank is not None, found.cover.grade


def grade(game, who="A", target="b"):
    return ruling(game, who, target).cover.grade


@pytest.mark.parametrize(("rule", "feet"), [("equal", 20), ("alternating", 25), ("euclidean", 25), ("manhattan", 35)])
def test_distance_follows_the_diagonal_rule_and_ignores_the_ground(rule, feet):
    assert ruling(with_grid(sketch("A~~~~ ~~#~~ ~~~~~ ~~~~b"), diagonals=rule)).feet == feet


@pytest.mark.parametrize(("rules", "feet"), [("dnd5e", 20), ("skirmish", 25)])
def test_elevation_is_a_third_axis(rules, feet):
    assert ruling(sketch("A.. ... ..b", rules, b={"elevation": 20})).feet == feet


def test_a_big_creature_is_as_tall_as_it_is_wide():
    assert facts(sketch("AAb AA.", b={"elevation": 10}))[:2] == (5, True)
    assert facts(sketch("Ab", b={"elevation": 10}))[:2] == (10, False)


def test_a_tiny_token_measures_from_its_whole_square():
    assert ruling(sketch("A.b", A={"size": "tiny"}, b={"size": "tiny"})).feet == 10


@pytest.mark.parametrize(("rules", "reached"), [("pf2e", True), ("skirmish", False)])
def test_ten_feet_of_reach_takes_in_two_diagonals_where_the_rules_say_so(rules, reached):
    assert facts(sketch("A.. ... ..b", rules, A={"reach": 10}))[:2] == (15, reached)
    assert not ruling(sketch("A..b", rules, A={"reach": 10})).in_reach


@pytest.mark.parametrize(
    ("grid", "flanking"),
    [
        ("AbB", True),
        ("A.. .b. ..B", True),
        ("..B Ab.", False),
        ("Abb. .bbB", True),
        ("Abb .bb ..B", False),
        ("Abc", False),
    ],
)
def test_flanking_needs_a_line_through_opposite_edges(grid, flanking):
    assert facts(sketch(grid)) == (5, True, flanking, "none")


def test_there_is_no_reach_or_flank_through_a_wall():
    game = sketch("AbB", walls=[((2, 0), (2, 1))])
    assert facts(game) == (5, True, False, "none")
    assert facts(game, "B") == (5, False, False, "total")


@pytest.mark.parametrize("who", "AB")
def test_both_must_be_able_to_act(who):
    assert ruling(sketch("AbB", **{who: {"conditions": ["incapacitated"]}})).flank is None


@pytest.mark.parametrize("rules", ["skirmish", "crawler", "scribe", "frames", "gloom", "dnd5e", "pf2e"])
def test_only_some_rulesets_have_flanking(rules):
    assert facts(sketch("AbB", rules))[2] == (rules in ("skirmish", "scribe", "pf2e"))


@pytest.mark.parametrize(("rules", "reached"), [("scribe", True), ("skirmish", False)])
def test_size_alone_gives_reach_only_where_the_rules_say_so(rules, reached):
    assert facts(sketch("AA.b.BB AA...BB", rules)) == (10, reached, reached, "none")


def test_a_pillars_corner_covers_and_its_middle_blocks():
    game = sketch("A#b.. ..c.d")
    assert [facts(game, target=name) for name in "bcd"] == [
        (10, False, False, "total"),
        (10, False, False, "cover"),
        (20, False, False, "total"),
    ]
    assert grade(sketch("A#... ....b", "crawler")) == "cover"


def test_creatures_and_low_obstacles_only_cover():
    game = sketch("A.B.b =.... c....")
    assert (facts(game), facts(game, target="c")) == ((20, False, False, "cover"), (10, False, False, "cover"))
    assert ruling(game).cover.lines[0].blocked_by == "B"


def test_a_line_that_only_touches_a_body_is_clear_but_one_that_touches_a_wall_is_not():
    assert [grade(sketch(f"A{between} .b")) for between in "c=#"] == ["none", "none", "cover"]


def test_a_low_obstacle_gives_no_cover_to_or_from_whoever_stands_on_it():
    for rules in ("skirmish", "dnd5e"):
        game = sketch("A.b", rules)
        assert grade(game.with_scene(game.scene.but(terrain=("=.=",)))) == "none"


def test_the_dead_and_those_flying_overhead_give_no_cover():
    assert grade(sketch("Acb", "dnd5e", c={"hp": 0})) == grade(sketch("Acb", c={"elevation": 10})) == "none"


def test_cover_by_corners():
    game = sketch("A..... ..#.b. ..#... ....c. ...d..", "scribe")
    assert [facts(game, target=name) for name in "bcd"] == [
        (20, False, False, g) for g in ("lesser", "total", "greater")
    ]
    assert sum(bool(line.blocked_by) for line in ruling(game, target="d").cover.lines) == 3


def test_a_line_between_corners_may_run_along_a_wall():
    assert grade(sketch("#### A..b ####", "dnd5e")) == "none"


def test_the_higher_grade_needs_something_that_blocks_effects():
    assert grade(sketch("ABb", "dnd5e")) == grade(sketch("A=b", "dnd5e")) == "half"


@pytest.mark.parametrize(
    ("kind", "grades"),
    [
        ("window", ["total", "total", "total"]),
        ("secret", ["total", "total", "total"]),
        ("bars", ["cover", "lesser", "standard"]),
        ("curtain", ["none", "lesser", "none"]),
    ],
)
def test_each_kind_of_wall_gives_its_cover(kind, grades):
    games = (sketch("Ab", rules, walls=[((1, 0), (1, 1), kind)]) for rules in ("skirmish", "scribe", "pf2e"))
    assert list(map(grade, games)) == grades


def test_a_secret_door_is_explained_as_a_wall():
    door, wall = (sketch("Ab", walls=[((1, 0), (1, 1), kind)]) for kind in ("secret", "wall"))
    assert ruling(door) == ruling(wall)


def test_in_pathfinder_the_source_sets_the_grade():
    grids = "ABb", "A=b", "Accb .cc.", "Acccb .ccc. .ccc."
    assert [grade(sketch(grid, "pf2e")) for grid in grids] == ["lesser", "standard", "lesser", "standard"]
    assert grade(sketch("Acccbb .cccbb .ccc..", "pf2e")) == "lesser"


def test_the_attacker_picks_the_squares_that_give_least_cover():
    assert grade(sketch("AA#...b AA.....")) == grade(sketch("b...#AA .....AA")) == "none"
    assert grade(sketch("A#bb ..bb")) == "cover"


@pytest.mark.parametrize(
    ("cover", "expected"), [("none", "none"), ("lower", "half"), ("higher", "three-quarters"), ("total", "total")]
)
def test_a_prop_gives_its_own_grade(cover, expected):
    game = sketch("A.b", "dnd5e")
    assert grade(game.with_scene(game.scene.but(props=(Prop(1, (1, 0), "statue", cover),)))) == expected


def test_light_gives_cover_only_where_the_rules_say_so():
    assert facts(sketch("Ab", light="dim")) == (5, True, False, "cover")
    assert facts(sketch("Ab", light="dark")) == (5, False, False, "total")
    assert grade(sketch("Ab", light="dark", A={"darkvision": 30})) == "cover"
    assert grade(sketch("Ab", light="dark", A={"light": [10, 20]})) == "none"
    assert grade(sketch("Ab", "dnd5e", light="dark")) == "none"


def test_creatures_in_one_space_have_no_cover_from_each_other():
    game = sketch("Abc", walls=[((0, 0), (3, 0))], b={"size": "tiny"})
    game = game.with_creature(game.who("b").but(at=(0, 0)))
    assert facts(game) == (0, True, False, "none")
    assert grade(game, target="c") == "none"


def test_the_reasons_name_the_ally_and_the_obstacle():
    assert "from A to B" in " ".join(ruling(sketch("AbB")).why)
    assert "meets a low obstacle" in " ".join(ruling(sketch("A=b")).why)


def test_the_ruler_counts_diagonals_round_its_turns():
    assert measure(sketch("A").rules.grid, [(0.5, 0.5), (1.5, 1.5), (3.5, 1.5), (4.5, 2.5)]) == [5, 15, 25]
