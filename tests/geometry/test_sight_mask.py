import numpy as np
import shapely
from hypothesis import given
from hypothesis import strategies as st
from scipy.ndimage import distance_transform_edt

from vtt.geometry.sight_mask import CELLS, EMPTY, of_disc, of_polygon, of_shapes, of_squares, of_views, union

SIZE = (13, 9)
SEEDS = st.integers(0, 2**32)


def bits(mask, rim=0):
    y, x = (np.mgrid[-rim : SIZE[1] * CELLS + rim, -rim : SIZE[0] * CELLS + rim] + 0.5) / CELLS
    return mask.holds(np.stack((x, y), axis=-1))


def triangle(random):
    return random.uniform(-3, 15, (3, 2))


@given(SEEDS)
def test_a_polygon_holds_the_cells_whose_centres_are_inside_it(seed):
    corners = triangle(np.random.default_rng(seed))
    y, x = (np.mgrid[: SIZE[1] * CELLS, : SIZE[0] * CELLS] + 0.5) / CELLS
    shape, filled = shapely.Polygon(corners), bits(of_polygon(corners, SIZE))
    assert filled[shapely.contains_xy(shape.buffer(-1e-4), x, y)].all()
    assert not filled[~shapely.contains_xy(shape.buffer(1e-4), x, y)].any()


@given(SEEDS)
def test_masks_combine_as_sets_do(seed):
    random = np.random.default_rng(seed)
    a, b = of_polygon(triangle(random), SIZE), of_disc(tuple(random.uniform(0, 12, 2)), 3, SIZE)
    assert (bits(a | b) == bits(a) | bits(b)).all()
    assert (bits(a & b) == bits(a) & bits(b)).all()
    assert (bits(a - b) == bits(a) & ~bits(b)).all()
    assert union((a - b, a & b)) == a
    assert a ^ b == (a - b) | (b - a)
    assert a - a == EMPTY


@given(SEEDS, st.integers(-9, 9), st.integers(-3, 3))
def test_a_shifted_mask_holds_the_shifted_points(seed, columns, rows):
    random = np.random.default_rng(seed)
    mask, points = of_polygon(triangle(random), SIZE), random.uniform(-1, 14, (200, 2))
    assert (mask.shifted(columns, rows).holds(np.add(points, (columns, rows))) == mask.holds(points)).all()
    assert mask.shifted(columns, rows).shifted(-columns, -rows) == mask


@given(SEEDS)
def test_growing_adds_the_same_rim_in_every_direction(seed):
    mask = of_disc(tuple(np.random.default_rng(seed).uniform(0, 9, 2)), 2, SIZE)
    away, grown = distance_transform_edt(~bits(mask, 8)), bits(mask.grown(4), 8)
    assert grown[away <= 4].all()
    assert not grown[away > 4.5].any()


def test_the_two_sides_of_a_diagonal_wall_share_no_cell():
    upper, lower = of_polygon([(0, 0), (8, 8), (8, 0)], SIZE), of_polygon([(0, 0), (8, 8), (0, 8)], SIZE)
    assert upper & lower == EMPTY
    assert upper | lower == of_shapes(np.array([shapely.box(0, 0, 8, 8)]), SIZE)


def test_a_rim_round_a_square_does_not_count_as_its_neighbours():
    marked = np.zeros(SIZE[::-1], bool)
    marked[4, 3] = True
    grown = of_squares(marked).grown(4)
    assert (grown.squares(SIZE, inset=4) == marked).all()
    assert grown.squares(SIZE).sum() == 9


@given(SEEDS, st.sampled_from((None, 0.75, 4.0)))
def test_many_views_at_once_equal_each_cut_to_its_disc(seed, radius):
    random = np.random.default_rng(seed)
    eyes = [tuple(random.uniform(-1, 14, 2)) for _ in range(5)]
    turns = (np.arange(9) + random.uniform(0, 1, (5, 9))) * 2 * np.pi / 9
    rays = np.stack((np.cos(turns), np.sin(turns)), axis=2) * random.uniform(0.1, 7, (5, 9, 1))
    stars = [eye + ray for eye, ray in zip(eyes, rays, strict=True)]
    each = [of_polygon(star, SIZE) for star in stars]
    if radius:
        each = [region & of_disc(eye, radius, SIZE) for region, eye in zip(each, eyes, strict=True)]
    assert of_views(stars, eyes, radius, SIZE) == union(each)


@given(SEEDS)
def test_a_big_region_grows_as_its_parts_do(seed):
    random = np.random.default_rng(seed)
    parts = [
        of_disc((x + random.uniform(), y + random.uniform()), 9, (99, 99)) for x in (9, 90) for y in range(0, 99, 13)
    ]
    assert union(parts).grown(4) == union(part.grown(4) for part in parts)
