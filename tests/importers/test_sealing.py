import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from vtt.importers.common import sealing
from vtt.importers.common.sealing import seal


def sealed(*segments):
    return seal(np.array(segments, float), np.ones(len(segments), bool))


def test_a_wall_that_stops_short_is_lengthened_along_its_own_line():
    result = sealed((0, 0, 1.96, 0.98), (2, -5, 2, 5))
    assert result.segments[0] == pytest.approx((0, 0, 2, 1))
    assert (len(result.patches), result.gaps) == (0, 1)


def test_walls_out_of_line_are_bridged_once_and_neither_moves():
    walls = [(0, 0, 2, 0), (2.05, 0.05, 4, 0.05)]
    result = sealed(*walls)
    assert result.segments.tolist() == [list(wall) for wall in walls]
    assert result.patches.tolist() == [[2, 0, 2.05, 0.05]]


@pytest.mark.parametrize(
    "walls",
    [
        [(0, 0, 2, 0), (2.3, 0, 4, 0)],
        [(0, 0, 2.05, 0), (2, -1, 2, 1)],
        [(0, 0, 2, 0), (2, -1, 2, 1)],
        [(0, 0, 0.03, 0), (0.03, 0, 0.06, 0.01), (0.06, 0.01, 0.09, 0.03)],
    ],
    ids=["an arrow slit", "an overshoot", "a clean join", "a fine curve"],
)
def test_what_is_no_gap_is_left_alone(walls):
    assert sealed(*walls).gaps == 0


@given(st.lists(st.floats(-0.03, 0.03), min_size=16, max_size=16))
def test_a_room_drawn_with_a_shaky_hand_is_closed_and_no_wall_bends(shakes):
    drawn = np.array([(0, 0, 4, 0), (4, 0, 4, 3), (4, 3, 0, 3), (0, 3, 0, 0)]) + np.reshape(shakes, (4, 4)).round(3)
    result = sealed(*drawn)
    lines = shapely.linestrings(np.concatenate((result.segments, result.patches)).reshape(-1, 2, 2))
    assert shapely.union_all(shapely.buffer(lines, 1e-7)).interiors
    sideways = np.abs(result.segments - drawn)[[0, 0, 1, 1, 2, 2, 3, 3], [1, 3, 0, 2, 1, 3, 0, 2]]
    assert sideways.max() < 0.015


def test_a_tangle_is_given_up_on_and_says_so(monkeypatch):
    monkeypatch.setattr(sealing, "_EFFORT", 1000)
    assert not sealed(*np.random.default_rng(1).uniform(0, 50, (1000, 4))).finished
