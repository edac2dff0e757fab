import numpy as np
import pytest
import shapely

from vtt.ui.board.scenery.noise import blurred, noise, noise_grid
from vtt.ui.board.scenery.shapes import organic


@pytest.mark.parametrize("seed", range(12))
def test_rough_ground_has_the_same_outline_whatever_lies_more_than_a_square_away(seed):
    mask = np.random.default_rng(seed).random((18, 18)) < 0.2 + seed * 0.05
    whole, near = organic(mask, (9, -3), 0.08), organic(mask[2:-2, 2:-2], (11, -1), 0.08)
    chunk = shapely.box(12, 0, 24, 12)
    assert (whole & chunk).area > 10 and ((whole ^ near) & chunk).area < 1e-6


@pytest.mark.parametrize("period", [4, 64])
def test_noise_over_a_grid_is_the_noise_at_each_of_its_points(period):
    xs, ys = np.linspace(-70, 70, 37), np.linspace(-3, 200, 23)
    assert noise_grid(xs, ys, period) == pytest.approx(noise(*np.meshgrid(xs, ys), period))


@pytest.mark.parametrize("radius", [1, 4])
def test_a_blur_spreads_a_spot_evenly_where_it_is_and_loses_none_of_it(radius):
    spot = np.zeros((21, 31))
    spot[10, 12] = 1
    tent = np.convolve(*[np.full(2 * radius + 1, 1 / (2 * radius + 1))] * 2)
    expected = np.zeros_like(spot)
    expected[10 - 2 * radius : 11 + 2 * radius, 12 - 2 * radius : 13 + 2 * radius] = np.outer(tent, tent)
    assert blurred(spot, radius) == pytest.approx(expected, abs=1e-6) and spot.sum() == 1
