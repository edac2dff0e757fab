import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from tests.pictures.painted import TOLERANCE, painted, ruled, worn
from vtt.importers.opening import open_bytes
from vtt.importers.summary import summary
from vtt.pictures.decoding import decode, encode
from vtt.pictures.grid_finding import find_grid, snap_grid
from vtt.pictures.ridges import without_pattern


@pytest.mark.parametrize(
    ("floor", "lines"),
    [
        ("bare", "faint"),
        ("cobbles", "dotted"),
        ("planks", "light on dark"),
        ("half tiles", "solid"),
        ("half tiles", "dotted"),
        ("bricks", "dashed"),
        ("bare", "floor only"),
    ],
)
def test_a_grid_is_found_after_cropping_rescaling_and_compression(floor, lines):
    rng = np.random.default_rng(5)
    known, data = worn(rng, painted(rng, floor, lines, square=47.3, squares=(18, 16)))
    grid = find_grid(decode(data))
    assert known.error(grid.square, grid.offset) <= TOLERANCE


@pytest.mark.parametrize(
    ("floor", "lines"),
    [("planks", "floor only"), ("planks", "corner marks"), ("bricks", "corner marks"), ("half tiles", "floor only")],
)
def test_lines_that_show_only_among_a_floors_own_are_mostly_found(floor, lines):
    rng, right = np.random.default_rng(5), 0
    for _ in range(4):
        known, data = worn(rng, painted(rng, floor, lines, square=47.3, squares=(16, 14)))
        grid = find_grid(decode(data))
        right += grid is not None and known.error(grid.square, grid.offset) <= TOLERANCE
    assert right >= 3


def test_rubbing_out_planks_leaves_the_lines_that_run_with_them():
    planks = np.full((4, 600), 150, np.float32)
    planks[:, ::13] -= 60
    planks[:, 7::50] -= 10
    shade = without_pattern(planks, 13).mean(axis=0)
    assert np.median(shade[7::50]) < np.median(shade[::13]) - 8


@pytest.mark.parametrize("floor", ["bare", "planks", "cobbles", "bricks"])
def test_walls_and_floors_alone_are_no_grid(floor):
    rng = np.random.default_rng(5)
    assert find_grid(decode(worn(rng, painted(rng, floor, None, square=47.3, squares=(18, 16)))[1])) is None


@pytest.mark.parametrize("size", [(1, 1), (3, 900), (30, 30), (400, 300)])
def test_a_blank_picture_of_any_shape_has_no_grid(size):
    image = QImage(*size, QImage.Format.Format_RGB32)
    image.fill(0)
    assert find_grid(image) is None


def test_each_axis_has_its_own_fractional_size_and_offset():
    grid = find_grid(ruled(37.4, 39.1, (12.3, 30.6)))
    assert grid.square == pytest.approx((37.4, 39.1), abs=0.04)
    assert grid.offset == pytest.approx((12.3, 30.6), abs=0.4)


@pytest.mark.parametrize("ink", [0, 255])
def test_lines_on_a_transparent_ground_are_seen(ink):
    assert find_grid(ruled(50, 50, ground="transparent", ink=ink)).square == (50, 50)


def test_info_gives_the_first_line_inside_the_picture_though_the_map_starts_before_it():
    opened = open_bytes(encode(ruled(40, 40, (25, 3))), "cave")
    facts = summary(opened)
    assert facts["grid_offset"] == pytest.approx([25, 3], abs=0.3)
    assert opened.game.scene.backdrop.offset == pytest.approx((-15, 3), abs=0.3)
    assert (facts["columns"], facts["rows"]) == (16, 13)


@pytest.mark.parametrize("name", ["cave 6x5", "cave_100ppi", "cave 24x20", "cave 70dpi"])
def test_a_misleading_name_does_not_beat_the_pixels(name):
    assert summary(open_bytes(encode(ruled(50, 50)), name))["pixels_per_square"] == 50


def test_a_name_alone_is_only_a_starting_point_for_the_manual_fit():
    opened = open_bytes(encode(ruled(9999, 9999, (-5, -5))), "inn 12x10")
    assert summary(opened)["pixels_per_square"] is None
    assert (opened.game.scene.columns, opened.game.scene.rows) == (12, 10)


def test_a_rough_size_is_snapped_to_the_lines_only_if_they_are_near_it():
    assert snap_grid(ruled(41.5, 41.5), 43).square == pytest.approx((41.5, 41.5), abs=0.03)
    assert snap_grid(ruled(41.5, 41.5), 51) is None


@pytest.mark.parametrize("square", [12, 20, 24])
def test_a_dungeons_walls_on_every_other_line_do_not_double_the_square(samples, square):
    whole = decode((samples / "images" / "grid-donjon.png").read_bytes())
    for corner in range(3, 120, 23):
        part = whole.copy(corner, corner + 9, 720, 640)
        part = part.scaledToWidth(45 * square, Qt.TransformationMode.SmoothTransformation)
        assert find_grid(decode(encode(part, "jpeg", 70))).square == pytest.approx((square, square), abs=0.05)
