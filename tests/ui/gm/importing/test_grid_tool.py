import base64

import pytest

from tests.importers.files import picture, uvtt, written
from tests.pictures.painted import ruled
from tests.ui.driver import ALT, PLAIN, SHIFT
from vtt.pictures.decoding import encode


def test_a_gridless_picture_is_fitted_by_typing_its_columns(gm, tmp_path):
    gm.drop(written(tmp_path, picture(600, 400), "inn.png"))
    assert "No grid" in gm.toasts and "Type how many squares wide" in gm.toasts and "Map >" not in gm.toasts
    unfitted = gm.game
    gm.type("7,5")
    assert gm.game is unfitted and len(gm.desk.marks) == 8 + 6
    gm.type("\n")
    assert (gm.game.scene.backdrop.square, gm.game.scene.backdrop.fitted) == ((80, 80), True)
    assert gm.desk.tools.active is gm.desk.tools.default and gm.canvas.renderer.grid
    gm.key("Ctrl+Z")
    assert gm.game is unfitted


@pytest.fixture
def fitting(gm, tmp_path):
    """The tool is out on a picture with 50-pixel squares, whose map has 100-pixel ones."""
    image = encode(ruled(50, 50))
    gm.drop(written(tmp_path, uvtt(size=(6, 5), pixels=None, image=base64.b64encode(image).decode())))
    gm.key("Ctrl+G")
    return gm


@pytest.mark.parametrize(("modifiers", "square"), [(PLAIN, 50), (ALT, 52)])
def test_a_rough_drag_is_finished_from_the_pictures_lines_unless_alt_is_held(fitting, modifiers, square):
    fitting.drag((1.0, 1.0), (2.56, 2.56), modifiers=modifiers)
    fitting.wait()
    fitting.key("Return")
    assert fitting.game.scene.backdrop.square == pytest.approx((square, square), abs=0.4)


def test_the_grid_slides_by_shift_drag_and_by_arrows(fitting):
    fitting.drag((1.0, 1.0), (1.0, 1.5), modifiers=SHIFT)
    fitting.key("Right", "Right", "Return")
    assert fitting.game.scene.backdrop.offset == pytest.approx((2, -50), abs=1)


def test_find_proposes_and_escape_leaves_the_map_as_it_was(fitting):
    before = fitting.game
    fitting.push("Find")
    fitting.wait()
    assert fitting.find("Columns").value() == 12
    fitting.key("Esc")
    assert fitting.game is before and not fitting.desk.marks
