"""The map stays readable under its marks and its fog."""

from functools import partial

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QImage

from tests.sketches import sketch
from tests.ui.board.views import board, drawn, floor
from tests.ui.pixels import differing, pixels
from vtt.projection.gm.view import gm_view
from vtt.ui.board.camera import Camera
from vtt.ui.board.renderer import Renderer
from vtt.ui.board.stamps import painting
from vtt.view.marks import Caption, Legend, Path

pytestmark = pytest.mark.usefixtures("qapp")


def marked(ground, centre, *marks):
    image = QImage(520, 400, QImage.Format.Format_RGB32)
    with painting(image) as painter:
        Renderer(blocking=True).paint(painter, board(ground, marks=marks), Camera(centre, 40, 520, 400))
    return pixels(image)


def test_the_legend_and_captions_keep_off_the_edge_labels():
    shot = partial(marked, floor(10, 9), (5, 4.4))
    changed = differing(shot(), shot(Legend((("near", "Move: 30 ft"),)), Caption((0.5, 4.5), ("A long caption",))))
    assert changed[:, 60:].any()
    assert not changed[:, 38:55].any()  # the row numbers, left of the map's edge at 60


def test_the_gm_can_read_a_dark_room_under_fog():
    walls = [((2, 0), (2, 1), "wall"), ((6, 0), (6, 1), "door")]
    view = gm_view(sketch("A........", fog="sight", light="dark", walls=walls))
    dark, plain = drawn(view), drawn(replace(view, shade=None))
    assert dark[10:30, 170:190].mean() > 0.55 * plain[10:30, 170:190].mean()
    assert (dark[17:23, 239:241] == plain[17:23, 239:241]).all()  # the door


def test_a_caption_keeps_off_the_suggested_turn_that_it_explains():
    shot = partial(marked, floor(13, 10), (6.5, 5))
    way, caption = Path(((6.5, 5.5), (6.5, 0.5)), "suggested"), Caption((6.5, 5.5), ("Closes in",), "suggested")
    assert differing(shot(), shot(caption))[:200, 260].any()
    changed = differing(shot(way), shot(way, caption))
    assert changed.any() and not changed[:200, 260].any()
