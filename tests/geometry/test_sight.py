import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from vtt.geometry.sight import HORIZON, sweep

SEEDS = st.integers(0, 2**32)


def look(segments, eye, radius=200):
    segments = np.array(segments, float).reshape(-1, 4)
    tree = shapely.STRtree(shapely.linestrings(segments.reshape(-1, 2, 2)))
    return sweep(segments, lambda box: tree.query(shapely.box(*box)), eye, radius)


def obviously_open(segments, eye, points):
    """Every line against every wall."""
    walls = shapely.multilinestrings(segments.reshape(-1, 2, 2))
    return ~shapely.intersects(walls, shapely.linestrings([(eye, point) for point in points]))


def scattered(random):
    starts = random.uniform(0, 60, (random.integers(1, 150), 2))
    return np.hstack((starts, starts + random.normal(0, random.choice([0.5, 3, 20]), starts.shape)))


def on_the_grid(random):
    """These overlap, meet in Ts, and point straight at the eye."""
    starts = random.integers(20, 40, (random.integers(1, 120), 2))
    return np.hstack((starts, starts + random.integers(-1, 2, starts.shape) * random.integers(1, 5, (len(starts), 1))))


def jagged_cave(random):
    angles = np.sort(random.uniform(0, 2 * np.pi, 200))
    ring = 30 + np.column_stack((np.cos(angles), np.sin(angles))) * random.uniform(10, 28, (200, 1))
    return np.hstack((ring, np.roll(ring, 1, axis=0)))


@pytest.mark.parametrize("walls", [scattered, on_the_grid, jagged_cave])
@given(seed=SEEDS)
def test_sight_agrees_with_a_line_test_against_every_wall(walls, seed):
    random = np.random.default_rng(seed)
    segments = walls(random).astype(float)
    eye = (random.integers(22, 38) + 0.5, random.integers(22, 38) + 0.25)
    points = np.vstack((random.uniform(-10, 70, (200, 2)), eye + random.normal(0, 4, (200, 2))))
    inside = shapely.contains_xy(shapely.Polygon(look(segments, eye).polygon), *points.T)
    assert (inside == obviously_open(segments, eye, points)).all()


@given(seed=SEEDS)
def test_each_piece_lies_on_the_wall_that_it_names(seed):
    segments = scattered(np.random.default_rng(seed))
    seen = look(segments, (30.5, 30.5))
    named = seen.rows != HORIZON
    walls = shapely.linestrings(segments[seen.rows[named]].reshape(-1, 2, 2))
    for end in (seen.pieces[named, :2], seen.pieces[named, 2:]):
        assert (shapely.distance(walls, shapely.points(end)) < 1e-6).all()


@given(seed=SEEDS)
def test_turning_or_mirroring_the_walls_leaves_as_much_in_view(seed):
    segments, eye = scattered(np.random.default_rng(seed)) - 30, (0, 0)
    areas = [
        shapely.Polygon(look(changed, eye, 40).polygon).area
        for changed in (segments, segments[:, (1, 0, 3, 2)], segments * (-1, 1, -1, 1), -segments)
    ]
    assert areas == pytest.approx([areas[0]] * 4)


def test_with_no_walls_sight_ends_at_its_radius():
    assert look([], (3, 4), 5).box == pytest.approx((-2, -1, 8, 9))


def test_no_ray_slips_through_where_a_wall_ends_on_a_slanted_one():
    room = [(0, 0, 9, 3), (0, 0, 0, 7), (0, 7, 7, 7), (7, 7, 7, 7 / 3)]
    for x in np.linspace(0.5, 6.5, 40):
        assert look(room, (x, 5.1)).box == pytest.approx((0, 0, 7, 7))
