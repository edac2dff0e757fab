import itertools

import numpy as np
import pytest
import shapely

from vtt.geometry.lines import touching
from vtt.geometry.steps import DIRECTIONS, crossings


def on_halves(dice, count, reach=3):
    """On a coarse lattice, so that ends touch and lines overlap all the time."""
    starts = dice.integers(-2, 18, (count, 2))
    return np.hstack((starts, starts + dice.integers(-2 * reach, 2 * reach + 1, (count, 2)))) / 2


def by_shapely(lines, segments):
    first, second = (shapely.convex_hull(shapely.multipoints(rows.reshape(-1, 2, 2))) for rows in (lines, segments))
    return set(zip(*np.nonzero(shapely.distance(first[:, None], second) < 1e-9), strict=True))


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(("count", "starts"), [(20, 20), (200, 1), (200, 4), (200, 200)])
def test_lines_touch_the_segments_that_shapely_says(seed, count, starts):
    dice = np.random.default_rng(seed)
    lines, segments = on_halves(dice, count), on_halves(dice, 60)
    lines[:, :2] = segments[dice.integers(0, 60, starts), :2].repeat(count // starts, axis=0)
    assert set(zip(*touching(lines, segments), strict=True)) == by_shapely(lines, segments)


@pytest.mark.parametrize("seed", range(5))
def test_a_segment_crosses_the_steps_that_shapely_says(seed):
    segments = on_halves(np.random.default_rng(seed), 40)
    steps = list(itertools.product(range(7), range(8), enumerate(DIRECTIONS)))
    lines = np.array([(x, y, x + dx, y + dy) for y, x, (_, (dx, dy)) in steps]) + 0.5
    expected = {(row, line // 8, 1 << line % 8) for line, row in by_shapely(lines, segments)}
    assert set(zip(*crossings(segments, 8, 7), strict=True)) == expected
