"""Moving together, and finding room."""

from tests.sketches import sketch
from vtt.advice.routes.formation import group_routes
from vtt.tactics.movement.space import free_square_near


def group(game, letters, *waypoints):
    found = group_routes(game, [game.who(letter) for letter in letters], waypoints)
    return [each and each.path[-1] for each in found.values()]


def test_a_group_keeps_its_formation_and_may_step_into_its_own_places():
    assert group(sketch("AB.. C..."), "ABC", (1, 0)) == [(1, 0), (2, 0), (1, 1)]


def test_each_of_a_group_is_routed_and_none_passes_a_wall():
    game = sketch("A... B...", walls=[((0, 1), (1, 1)), ((1, 1), (1, 2))])
    assert group(game, "AB", (3, 0)) == [(3, 0), None]


def test_a_group_falls_into_file_in_a_corridor():
    leader, *others = group(sketch("B.#### A..... C.####"), "ABC", (5, 1))
    assert (leader, sorted(others)) == ((5, 1), [(3, 1), (4, 1)])


def test_room_is_found_on_the_same_side_of_a_wall():
    game = sketch("..BA.", walls=[((4, 0), (4, 1))])
    assert free_square_near(game, game.who("A").but(id=9), (3, 0)) == (1, 0)
    assert free_square_near(game, game.who("A").but(id=9, size="large"), (3, 0)) is None
