import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from shapely import Polygon

from vtt.ui.player.mount import Mount, display_key, load_mount, save_mount
from vtt.ui.settings import settings


def test_a_mounting_is_remembered(qapp):
    mount = Mount(42.5, metric=True, turns=3, facing=("top", "left")).with_corner(2, (0.9, 0.95))
    save_mount(qapp.primaryScreen(), mount)
    assert load_mount(qapp.primaryScreen()) == mount


@pytest.mark.parametrize(
    "text",
    ["", "junk", "[]", '{"diagonal":0}', '{"turns":7}', '{"facing":[]}', '{"corners":[[1,1],[1,0],[1,1],[0,1]]}'],
)
def test_damaged_settings_count_as_an_unmeasured_display(qapp, text):
    settings().setValue(f"displays/{display_key(qapp.primaryScreen())}", text)
    assert load_mount(qapp.primaryScreen()) == Mount()


@given(st.lists(st.tuples(st.floats(), st.floats()), min_size=4, max_size=4))
def test_no_drag_of_the_corners_folds_the_picture(points):
    mount = Mount()
    for index, point in enumerate(points):
        mount = mount.with_corner(index, point)
    quad = Polygon(mount.corners)
    assert quad.is_valid
    assert math.isclose(quad.area, quad.convex_hull.area)
