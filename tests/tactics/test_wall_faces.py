"""The rim that shows a wall's face holds nothing of what is behind it."""

import random
from itertools import pairwise

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from tests.sketches import sketch, table
from vtt.geometry.sight_mask import CELLS
from vtt.geometry.walls import Wall
from vtt.model.features import Prop
from vtt.projection.players.copy import player_safe
from vtt.projection.players.view import player_view
from vtt.tactics.knowledge.map import explored, known_ground


def cells(game):
    ys, xs = np.mgrid[: game.scene.rows * CELLS, : game.scene.columns * CELLS]
    return (np.column_stack((xs.ravel(), ys.ravel())) + 0.5) / CELLS


@given(st.integers(0, 2**32))
def test_a_sealed_room_of_any_shape_stays_unknown_however_it_is_walked_round(seed):
    choice = random.Random(seed)
    # It straddles the line between two bands of rows, and may have corners as sharp as 40 degrees.
    turns = np.linspace(0, 2 * np.pi, choice.randrange(3, 8), endpoint=False) + choice.random() * 7
    room = shapely.Polygon([(5 + r * np.cos(t), 16 + r * np.sin(t)) for t in turns for r in [choice.uniform(2.4, 3)]])
    corners = room.exterior.coords
    rows = ["." * 10] * 11 + ["A........B"] + ["." * 10] * 8 + ["C........D"]
    game = sketch(" ".join(rows), fog="sight")
    walls = tuple(Wall(id + 1, corners[id], corners[id + 1]) for id in range(len(turns)))
    game = game.with_scene(game.scene.but(walls=walls))
    points = cells(game)
    inside, gap = shapely.contains_xy(room, *points.T), shapely.distance(room, shapely.points(points))
    floor = known_ground(game).holds(points)
    assert explored(game).holds(points)[inside].any()
    assert not floor[inside].any()
    assert floor[(gap > 0.1) & (gap < 0.2)].mean() > 0.9


def test_a_passage_too_narrow_for_its_own_faces_is_still_ground():
    game = sketch("A.....", fog="sight", walls=[((1, y), (6, y)) for y in (0.32, 0.68)])
    assert known_ground(game).holds([(x / 4, 0.5) for x in range(24)]).all()
    assert not known_ground(game).holds([(5, 0.2), (5, 0.8)]).any()


@pytest.mark.parametrize("fog", ["sight", "hand"])
@pytest.mark.parametrize(
    ("line", "near", "far"),
    [
        ("label {},1 Treasure vault", 2.98, 3.02),
        ("label {},1 Treasure vault", 2.8, 3.2),
        ("light {},1", 2.98, 3.2),
        ("linger cube 5 at {},1", 2, 3),
        ("linger blast 10 at {},1", 2.9, 3.2),
        ("wall {0},0.5 {0},1.5 door", 2.8, 3.2),
        ("wall {0},0.5 {0},1.5", 2.7, 3.2),
    ],
)
def test_only_what_is_on_this_side_of_a_wall_is_shown_or_copied(fog, line, near, far):
    def shown(*lines):
        say = table("A..... ...... ......", fog=fog, walls=[((3, 0), (3, 3))])
        say("reveal room 0,0", *lines)
        board, copy = player_view(say.session.game).board, player_safe(say.session.game).scene
        return board, (copy.labels, copy.lights, copy.areas, copy.walls)

    assert shown(line.format(far)) == shown()
    assert shown(line.format(near))[1] != shown()[1]


def test_a_creature_just_behind_a_wall_that_is_off_the_grid_is_not_revealed_with_the_room():
    def names(wall):
        say = table("A..b.", fog="hand", walls=[((wall, 0), (wall, 1))], b={"name": "Orc"})
        say("reveal room 0,0")
        return [token.name for token in player_view(say.session.game).board.tokens]

    assert (names(3.4), names(3.52)) == (["A"], ["A", "Orc"])


def test_a_door_behind_a_wall_stays_as_it_was_last_seen():
    say = table("A.... .....", fog="sight", walls=[((3, 0), (3, 2)), ((3, 1), (4, 1), "door")])
    say("reveal all", "door 3.5,1 open")
    assert [door.open for door in player_view(say.session.game).board.doors] == [False]


@pytest.mark.parametrize("kind", ["door", "window", "wall"])
def test_a_curtain_hides_what_hangs_an_inch_behind_it(kind):
    curtain, behind = ((3, 0), (3, 2), "curtain"), ((3.02, 0), (3.02, 1), kind)
    one, other = (sketch("A.... .....", fog="sight", walls=walls) for walls in ([curtain], [curtain, behind]))
    assert player_view(one) == player_view(other)


@pytest.mark.parametrize("width", [0.25, 0.5])
def test_a_sealed_gap_is_no_ground_even_when_both_of_its_sides_are(width):
    walls = [((x, 0), (x, 3)) for x in (3.5 - width / 2, 3.5 + width / 2)]
    floor = known_ground(sketch("....... A.....B .......", fog="sight", walls=walls))
    assert floor.holds([(3.1, 1.5), (3.5, 1.5), (3.9, 1.5)]).tolist() == [True, False, True]


@pytest.mark.parametrize("base", [0.4, 0.7, 1, 1.5, 2.5])
@pytest.mark.parametrize("y", [3, 3.1, 3.35])
def test_a_long_sealed_wedge_is_no_ground_past_the_lines_of_its_walls(base, y):
    wedge = shapely.Polygon([(2, y), (14, y), (14, y + base)])
    rows = ["A" + "." * 14 + "B", *["." * 16] * 5, "C" + "." * 14 + "D"]
    game = sketch(" ".join(rows), fog="sight", walls=list(pairwise(wedge.exterior.coords)))
    points = cells(game)
    inside = shapely.contains_xy(wedge.buffer(-1 / CELLS), *points.T)
    assert explored(game).holds(points)[inside].any()
    assert not known_ground(game).holds(points)[inside].any()


def test_revealing_everything_leaves_no_face():
    say = table("....... .......", fog="hand", walls=[((x, 0), (x, 2)) for x in (3.3, 3.7)])
    say("reveal all")
    assert known_ground(say.session.game) == explored(say.session.game)


@pytest.mark.parametrize(("wall", "props"), [(3.4, 0), (3.6, 1)])
def test_a_prop_on_a_square_that_a_wall_runs_through_goes_with_the_squares_centre(wall, props):
    game = sketch("A....", fog="sight", walls=[((wall, 0), (wall, 1))])
    game = game.with_scene(game.scene.but(props=(Prop(1, (3, 0), "chest"),)))
    assert len(player_view(game).board.map.props) == props
