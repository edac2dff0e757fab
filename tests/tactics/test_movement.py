import pytest

from tests.sketches import sketch
from tests.strategies import Turned, with_grid
from vtt.advice.routes.finding import reachable, route, why_no_way
from vtt.advice.routes.formation import group_routes
from vtt.model.fight import Fight
from vtt.tactics.movement.space import crowding

OPEN = "A.... ..... ..... ..... ....."
GAP = "AA...#.. AA...... .....#.."


def way(game, *waypoints, who="A", **options):
    return route(game, game.who(who), waypoints, **options)


def feet(game, *waypoints, **options):
    found = way(game, *waypoints, **options)
    return found and found.feet


def provoked(game, *waypoints, **options):
    return [game.scene.creature(id).name for id in way(game, *waypoints, **options).provokes]


def changed(game, who, **changes):
    return game.with_creature(game.who(who).but(**changes))


def in_a_fight(game):
    return game.with_scene(game.scene.but(fight=Fight()))


@pytest.mark.parametrize(
    ("rule", "costs"),
    [
        ("alternating", (30, 20, 20)),
        ("equal", (20, 15, 20)),
        ("manhattan", (40, 30, 25)),
        ("euclidean", (28.284, 21.213, 22.071)),
    ],
)
def test_diagonals_cost_what_the_rule_says(rule, costs):
    game = with_grid(sketch(OPEN), diagonals=rule)
    assert [feet(game, to) for to in ((4, 4), (3, 3), (4, 1))] == pytest.approx(costs, abs=1e-3)


def test_the_search_tracks_odd_and_even_diagonals():
    game = sketch("A...... .~~~~~.")
    assert (feet(game, (5, 1)), feet(game, (6, 1))) == (30, 30)


def test_the_count_of_diagonals_runs_across_waypoints_and_earlier_moves():
    game = sketch(OPEN)
    assert feet(game, (1, 1), (2, 1), (3, 2)) == 20
    assert feet(changed(game, "A", diagonals=1), (1, 1)) == 10


def test_a_waypoint_is_reached_in_the_way_that_suits_the_next_leg():
    game = changed(sketch(OPEN), "A", diagonals=1)
    assert feet(game, (1, 1), (2, 2)) == 15


def test_no_diagonal_cuts_a_solid_corner():
    game = sketch("A#. ...", "dnd5e")
    assert (feet(game, (1, 1)), feet(game, (2, 0))) == (10, 20)


def test_no_step_slips_past_the_end_of_a_wall():
    game = sketch("A. ..", "crawler", walls=[((1, 0), (1, 1))])
    assert (feet(game, (1, 0)), feet(game, (1, 1))) == (15, 10)


@pytest.mark.parametrize(("end", "cost"), [(0.5, None), (0.499, 5)])
def test_a_wall_off_the_grid_blocks_a_step_that_it_only_touches(end, cost):
    assert feet(sketch("A.", walls=[((1.2, 0), (0.9, end))]), (1, 0)) == cost


@pytest.mark.parametrize(
    ("wall", "cost"),
    [
        *((wall, None) for wall in (("wall",), ("door",), ("secret",), ("window",), ("bars",))),
        (("curtain",), 5),
        (("door", True), 5),
    ],
)
def test_each_kind_of_wall_stops_movement_or_lets_it_by(wall, cost):
    assert feet(sketch("A.", walls=[((1, 0), (1, 1), *wall)]), (1, 0)) == cost


def test_extra_costs_do_not_stack():
    game = changed(sketch("A#B #~. ..."), "B", at=(1, 1))
    assert feet(game, (2, 2)) is None
    game = changed(sketch("A.B .~. ..."), "B", at=(1, 1))
    assert [step.cost for step in way(game, (1, 1), (2, 1)).steps] == [10, 5]
    assert way(changed(game, "A", diagonals=1), (1, 1), (2, 1)).steps[0].cost == 15


def test_a_big_creature_pays_only_for_squares_that_it_newly_enters():
    assert [step.cost for step in way(sketch("AA~... AA...."), (4, 0)).steps] == [10, 5, 5, 5]


@pytest.mark.parametrize(("ground", "speed"), [("%", "swim"), ("^", "climb")])
def test_swimming_and_climbing_are_difficult_without_that_speed(ground, speed):
    game = sketch(f"A{ground}{ground}")
    assert feet(game, (2, 0)) == 20
    assert feet(changed(game, "A", speeds={speed: 30}), (2, 0)) == 10


def test_crawling_is_difficult_without_that_speed():
    game = sketch("A.~", "scribe", A={"conditions": ["prone"]})
    assert feet(game, (2, 0)) == 20
    assert feet(changed(game, "A", speeds={"crawl": 30}), (2, 0)) == 15


def test_a_ledge_is_climbed():
    game = sketch("A..")
    game = game.with_scene(game.scene.but(heights=((1, 0, 10), (2, 0, 10))))
    assert way(game, (2, 0)).steps[0].why == ("climbing 10 ft up",)
    assert feet(game, (2, 0)) == 25
    assert feet(changed(game, "A", speeds={"climb": 20}), (2, 0)) == 15
    assert feet(changed(game, "A", elevation=15), (2, 0)) == 10


def test_a_flier_ignores_the_ground_and_those_on_it_but_not_walls():
    game = sketch("A~=%b.#.", A={"elevation": 10})
    assert [feet(game, (x, 0)) for x in (4, 5, 7)] == [20, 25, None]
    assert provoked(game, (5, 0)) == []


@pytest.mark.parametrize("rules", ["crawler", "scribe", "frames", "gloom", "dnd5e", "pf2e", "skirmish"])
def test_an_ally_may_be_passed_and_a_foe_plugs_a_corridor(rules):
    assert feet(sketch("AB.", rules), (2, 0)) == (15 if rules == "skirmish" else 10)
    assert feet(sketch("AB.", rules), (1, 0)) is None
    assert feet(sketch("Ab.", rules), (2, 0)) is None
    assert feet(sketch("Ab c.", rules), (1, 1)) == 5


@pytest.mark.parametrize(
    ("rules", "mover", "foe", "cost"),
    [
        ("dnd5e", "medium", {"size": "tiny"}, 10),
        ("dnd5e", "tiny", {"size": "medium"}, 15),
        ("dnd5e", "small", {"size": "medium"}, None),
        ("dnd5e", "medium", {"conditions": ["incapacitated"]}, 15),
        ("scribe", "medium", {"size": "tiny"}, 10),
        ("scribe", "small", {"size": "tiny"}, None),
        ("pf2e", "small", {"size": "tiny"}, 10),
        ("pf2e", "tiny", {"size": "small"}, 10),
        ("skirmish", "medium", {"size": "tiny"}, None),
        ("crawler", "tiny", {"size": "medium"}, None),
    ],
)
def test_the_ruleset_says_which_enemies_may_be_passed(rules, mover, foe, cost):
    assert feet(sketch("Ab.", rules, A={"size": mover}, b=foe), (2, 0)) == cost


@pytest.mark.parametrize(
    ("rules", "size", "cost"), [("dnd5e", "medium", 35), ("pf2e", "medium", None), ("pf2e", "small", 20)]
)
def test_a_huge_enemy_may_be_passed_by_someone_small_enough(rules, size, cost):
    assert feet(sketch("Abbb. .bbb. .bbb.", rules, A={"size": size}), (4, 0)) == cost


def test_tiny_creatures_share_squares():
    tiny = {"size": "tiny"}
    assert feet(sketch("AB", "dnd5e", A=tiny, B=tiny), (1, 0)) == 5
    assert feet(sketch("AB", "dnd5e", A=tiny), (1, 0)) == 5
    assert feet(sketch("Ab", "dnd5e", b=tiny), (1, 0)) == 5


@pytest.mark.parametrize(("rules", "cost"), [("scribe", 5), ("pf2e", 5), ("dnd5e", None)])
def test_in_some_fights_only_the_turn_must_end_on_a_free_square(rules, cost):
    game = in_a_fight(sketch("AB.c", rules))
    assert feet(game, (1, 0)) == cost
    assert ((1, 0) in reachable(game, game.who("A"), 30)) == bool(cost)
    assert feet(game, (3, 0)) is None
    assert crowding(game, game.who("A").but(at=(1, 0))) == (game.who("B"),)


def test_the_gm_may_let_a_move_end_in_another_space():
    assert feet(sketch("Ab", "crawler"), (1, 0), share=True) == 10


def test_a_rider_is_not_in_its_mounts_way():
    game = sketch("AA.. AA.B")
    game = changed(game, "B", at=(1, 0), carried_by=game.who("A").id)
    assert feet(game, (1, 0)) == 5
    assert crowding(game, game.who("A")) == crowding(game, game.who("B")) == ()
    assert list(group_routes(game, [game.who("A"), game.who("B")], [(2, 0)])) == [game.who("A").id]


def test_a_waypoint_forces_an_enemys_square_where_the_rules_have_a_way():
    game = sketch("Ab.")
    forced = way(game, (1, 0), (2, 0))
    assert (forced.feet, [step.forces for step in forced.steps]) == (15, [game.who("b").id, None])
    assert feet(sketch("Ab.", "crawler"), (1, 0), (2, 0)) is None


def test_a_large_creature_fits_two_squares_not_one():
    game = sketch(GAP)
    assert [feet(game, to) for to in ((3, 1), (6, 0), (5, 1))] == [15, None, None]
    assert "too narrow" in why_no_way(game, game.who("A"), [(6, 0)])


def test_a_wall_never_splits_a_large_creature():
    assert feet(sketch("AA.... AA....", walls=[((3, 1), (4, 1))]), (4, 0)) is None


@pytest.mark.parametrize("turn", range(8))
def test_a_big_token_finds_a_corridor_and_squeezes_alike_in_every_direction(turn):
    wide = Turned(sketch("AA.##... AA...... ........ ...##..."), turn)
    assert feet(wide.game, wide.square((6, 2), 2)) == 35
    narrow = Turned(sketch(GAP), turn)
    squeezed = way(narrow.game, narrow.square((5, 1)), narrow.square((6, 0), 2))
    assert squeezed.feet == 45
    assert [step.squeezing for step in squeezed.steps] == [False] * 3 + [True, True, False]


def test_a_creature_may_stop_squeezed_and_go_on_later():
    game = sketch(GAP)
    assert way(game, (5, 1), (5, 1)).steps[-1].squeezing
    game = changed(game, "A", at=(5, 1), squeezing=True)
    assert feet(game, (6, 0)) == 20
    assert not way(game, (6, 0)).steps[-1].squeezing
    for square, cost in reachable(game, game.who("A"), 40).items():
        assert feet(game, square) == cost


def test_squeezing_takes_off_one_size_only():
    assert feet(sketch("AAA#... AAA.... AAA#..."), (3, 1), (4, 0)) is None


def test_among_equal_routes_the_one_that_provokes_least_wins():
    game = sketch("....... A...... ...b...", "dnd5e")
    assert (feet(game, (6, 1)), provoked(game, (6, 1))) == (30, [])


def test_a_foe_counts_once_however_many_steps_provoke_it():
    armed = {"reactive_strike": True}
    game = sketch("..bbb.. ..bbb.. ..bbb.. ....... A#####. ....... .#c#d#.", "pf2e", b=armed, c=armed, d=armed)
    game = game.with_scene(game.scene.but(terrain=(*game.scene.terrain[:6], "#" * 2 + ".#.##")))
    assert provoked(game, (6, 4)) == ["b"]


def test_then_the_straightest_wins():
    game = sketch("....... A...... .......", "crawler")
    assert way(game, (6, 1)).path == tuple((x, 1) for x in range(7))
    assert all(abs(y - 1 - x / 6) <= 0.5 for x, y in way(game, (6, 2)).path)


@pytest.mark.parametrize(
    ("rules", "circling", "leaving"),
    [("skirmish", [], ["b"]), ("scribe", [], ["b"]), ("dnd5e", [], ["b"]), ("pf2e", ["b"], ["b"])]
    + [(rules, [], []) for rules in ("crawler", "frames", "gloom")],
)
def test_the_ruleset_says_which_steps_provoke(rules, circling, leaving):
    game = sketch(".Ab ...", rules, b={"reactive_strike": True} if rules == "pf2e" else {})
    assert (provoked(game, (1, 1)), provoked(game, (0, 0))) == (circling, leaving)


def test_long_reach_matters_for_leaving_reach_but_not_for_engagement():
    for rules, first, second in (("dnd5e", [], ["b"]), ("skirmish", ["b"], [])):
        game = sketch("..Ab", rules, b={"reach": 10})
        assert provoked(game, (1, 0)) == first
        assert provoked(changed(game, "A", at=(1, 0)), (0, 0)) == second


def test_a_foe_behind_a_wall_or_unable_to_act_is_not_provoked():
    assert provoked(sketch(".Ab", walls=[((2, 0), (2, 1))]), (0, 0)) == []
    assert provoked(sketch(".Ab", b={"conditions": ["incapacitated"]}), (0, 0)) == []


def test_the_safest_route_pays_to_avoid_a_foe():
    game = sketch("..b.. A.... .###. .....", "dnd5e")
    assert (feet(game, (4, 1)), provoked(game, (4, 1))) == (20, ["b"])
    assert (feet(game, (4, 1), safest=True), provoked(game, (4, 1), safest=True)) == (40, [])
    assert feet(sketch("..b.. A....", "dnd5e"), (4, 1), safest=True) == 20


def test_a_long_way_round_is_found_beyond_the_first_window():
    game = sketch(f"A{'.' * 59} {'#' * 59}. {'.' * 60}", "crawler")
    assert feet(game, (0, 2)) == 5 * 120
    assert reachable(game, game.who("A"), 600)[0, 2] == 600


def test_a_sealed_room_needs_no_search_across_the_map(monkeypatch):
    game = sketch(f"A{'.' * 57}#.")
    monkeypatch.setattr("vtt.advice.routes.search.far_distances", None)
    assert way(game, (59, 0)) is None


def test_a_drag_searches_once(monkeypatch):
    game = sketch(OPEN)
    way(game, (1, 0))
    monkeypatch.setattr("vtt.advice.routes.search.near_distances", None)
    assert [feet(game, (x, 0)) for x in range(5)] == [0, 5, 10, 15, 20]
