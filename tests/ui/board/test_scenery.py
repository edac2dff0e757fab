import math
from itertools import combinations
from typing import get_args

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtGui import QColor, QImage

from tests.ui.board.views import backdrop, board, drawn, floor, walls
from tests.ui.pixels import differing, pixels
from vtt.geometry.terrain import TERRAIN_NAMES
from vtt.geometry.walls import Wall
from vtt.model.features import PropKind
from vtt.pictures.decoding import encode
from vtt.ui.board import backdrop as backdrops
from vtt.ui.board.camera import Camera
from vtt.ui.board.canvas import Canvas
from vtt.ui.board.renderer import Renderer
from vtt.ui.board.scenery.chunk import SIDE
from vtt.view.board import BackdropView, DoorView, LabelView, Picture, PropView, StrokeView

pytestmark = pytest.mark.usefixtures("qapp")

STYLES = ("dungeon", "cave", "outdoors")


def all_differ(pictures):
    return all(differing(a, b, 12).sum() > 20 for a, b in combinations(pictures, 2))


@pytest.mark.parametrize("look", [*({"style": style} for style in STYLES), {"backdrop": backdrop("#808080", 3, 3)}])
def test_every_kind_of_square_has_a_pattern_of_its_own(look):
    greys = [drawn(board(f"... .{kind}. ...", **look)).mean(axis=2, keepdims=True) for kind in TERRAIN_NAMES]
    assert all_differ([grey - grey[40:80, 40:80].mean() for grey in greys])


@pytest.mark.parametrize("look", [{}, {"backdrop": backdrop("#808080", 3, 3)}])
def test_every_kind_of_wall_and_door_looks_different(look):
    ends = (1, 1), (2, 1)
    views = [
        board(floor(3, 3), walls=walls(*ends, kind=k), **look) for k in ("wall", "window", "bars", "curtain", "railing")
    ]
    views += [
        board(floor(3, 3), doors=(DoorView(*ends, kind, open, locked),), **look)
        for kind in ("door", "secret", "bars", "window")
        for open, locked in ((False, False), (True, False), (False, True))
    ]
    assert all_differ([drawn(view) for view in views])


def test_every_kind_of_prop_looks_different():
    assert all_differ([drawn(board(floor(3, 3), props=(PropView(k, (1, 1), (1, 1)),))) for k in get_args(PropKind)])


@pytest.mark.parametrize("under", "#=")
def test_a_prop_stands_on_floor_whatever_its_square_counts_as(under):
    props = (PropView("barrel", (1, 1), (1, 1)),)
    assert not differing(drawn(board(f"... .{under}. ...", props=props)), drawn(board(floor(3, 3), props=props))).any()


@pytest.mark.parametrize("square", [5, 40])
@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("line", [((1, 2), (3.3, 2), (4.3, 2), (7, 2)), ((1, 1), (2.5, 1.5), (4, 2), (7, 3))])
def test_a_wall_shows_no_seam_where_two_segments_meet(style, line, square):
    pieces = walls(*line[:2]) + walls(*line[:1:-1]) + walls(*line[1:3])
    whole, split = (board(floor(8, 4), style, walls=given) for given in (walls(line[0], line[-1]), pieces))
    assert not differing(drawn(whole, square), drawn(split, square)).any()


@pytest.mark.parametrize("square", [5, 40])
@pytest.mark.parametrize("style", ["dungeon", "cave"])
def test_a_wall_along_a_face_of_rock_cannot_be_told_from_the_rock(style, square):
    grid = "##### #...# #...# #####"
    lined = walls((2, 1), (3, 1)) + walls((4, 2.6), (4, 1.2)) + walls((1, 1), (1, 3), (4, 3))
    assert not differing(drawn(board(grid, style, walls=lined), square), drawn(board(grid, style), square)).any()


@pytest.mark.parametrize("style", ["dungeon", "cave"])
def test_the_floor_of_a_round_room_follows_its_wall_and_not_its_squares(style):
    grid = " ".join("".join(".#"[math.hypot(x - 5.5, y - 5.5) > 4.2] for x in range(12)) for y in range(12))
    ring = [(6 + 4.2 * math.cos(n * math.tau / 32), 6 + 4.2 * math.sin(n * math.tau / 32)) for n in (*range(32), 0)]
    light = drawn(board(grid, style, walls=walls(*ring)), grid=False).mean(axis=2)
    radius = np.hypot(*(np.mgrid[:480, :480] + 0.5 - 240)) / 40
    assert np.percentile(light[(radius > 3.5) & (radius < 3.8)], 1) > 70
    assert np.percentile(light[(radius > 4.6) & (radius < 5)], 99) < 85


@pytest.mark.parametrize("style", STYLES)
def test_no_line_shows_where_the_blocks_that_a_map_is_drawn_in_meet(style):
    rows = ["#" * 24, "#" * 24, "." * 24, "%" * 24, "%" * 24, "." * 24, "=" * 24, "." * 24]
    picture = drawn(board(" ".join(rows), style, walls=walls((2, 2.2), (22, 2.9))), 37.3, grid=False)
    jumps = np.abs(np.diff(picture, axis=1)).mean(axis=(0, 2))
    at = round(SIDE * 37.3) - 1
    assert jumps[at] <= max(jumps[round(n * 37.3) - 1] for n in range(1, 24) if n != SIDE) * 1.3


ends = st.tuples(*[st.one_of(st.integers(0, 6), st.floats(0, 6, width=16))] * 2)


@given(
    st.text("..##~=%^", min_size=36, max_size=36),
    st.sampled_from(STYLES),
    st.lists(
        st.builds(
            Wall,
            st.just(0),
            ends,
            ends,
            st.sampled_from(["wall", "wall", "window", "bars", "curtain"]),
            outline=st.booleans(),
        ),
        max_size=8,
    ),
    st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5), st.sampled_from([-10, 5, 10])), max_size=4),
)
def test_any_jumble_of_squares_and_walls_is_drawn_the_same_whatever_the_order_of_its_walls(text, style, given, heights):
    grid = " ".join(text[n : n + 6] for n in range(0, 36, 6))
    given = [wall for wall in given if wall.kind == "wall"], [wall for wall in given if wall.kind != "wall"]
    one, other = (
        drawn(board(grid, style, walls=(*given[0][::way], *given[1]), heights=tuple(heights)), 16) for way in (1, -1)
    )
    assert differing(one, other, 40).mean() < 0.01


def test_strokes_labels_and_heights_are_drawn_where_they_lie():
    bare = drawn(board(floor(9, 3)))
    extras = (
        {"strokes": (StrokeView(((4.2, 1.5), (4.8, 1.5)), "#ff0000", 0.1),)},
        {"strokes": (StrokeView(((4.5, 1.5),), "#ff0000", 0.3),)},
        {"labels": (LabelView((4.5, 1.5), "Zoë", "#ffffff", 0.4),)},
        {"heights": ((4, 1, 10),)},
    )
    for extra in extras:
        y, x = np.nonzero(differing(bare, drawn(board(floor(9, 3), **extra)), 10))
        assert math.dist((x.mean() / 40, y.mean() / 40), (4.5, 1.5)) < 0.3


@pytest.mark.parametrize("colour", ["#000000", "#808080", "#ffffff"])
def test_the_grid_shows_on_a_picture_of_any_brightness(colour):
    picture = drawn(board(floor(3, 3), backdrop=backdrop(colour, 3, 3)))
    assert np.abs(picture[20, 38:42] - picture[20, 20]).max() >= 40


@pytest.mark.parametrize("square", [4, 20, 130])
def test_a_picture_lies_on_the_grid_at_any_zoom(square):
    image = QImage(1301, 703, QImage.Format.Format_RGB32)
    image.fill(QColor("blue"))
    view = np.frombuffer(image.bits(), np.uint32).reshape(703, 1301)
    view[30 + 2 * 80 : 30 + 3 * 80, 50 + 7 * 100 : 50 + 8 * 100] = 0xFFFF0000
    laid = BackdropView(Picture("one red square", encode(image)), (1301, 703), (100, 80), (50, 30))
    y, x = np.nonzero(drawn(board(floor(12, 8), backdrop=laid), square, grid=False)[..., 0] > 128)
    assert (x.min(), x.max() + 1, y.min(), y.max() + 1) == pytest.approx(np.array((7, 8, 2, 3)) * square, abs=1)


@pytest.mark.parametrize("format", ["Grayscale8", "Indexed8", "Mono", "ARGB32", "RGBA64"])
@pytest.mark.parametrize("square", [10, 200])
def test_a_picture_of_any_pixel_format_is_drawn(format, square):
    image = QImage(600, 600, QImage.Format.Format_RGB32)
    image.fill(QColor("white"))
    picture = Picture(format, encode(image.convertToFormat(QImage.Format[f"Format_{format}"])))
    view = board(floor(3, 3), backdrop=BackdropView(picture, (600, 600), (200, 200), (0, 0)))
    assert drawn(view, square, grid=False).min() == 255


def test_a_damaged_picture_is_drawn_as_plain_floor():
    good = backdrop("red", 4, 3)
    damaged = BackdropView(Picture("damaged", good.picture.data[:60]), good.pixels, good.square, good.offset)
    assert not differing(drawn(board(floor(4, 3), backdrop=damaged)), drawn(board(floor(4, 3)))).any()


def test_two_windows_share_one_decoding_of_a_picture(monkeypatch):
    decoded, decode = [], backdrops.decode
    monkeypatch.setattr(backdrops, "decode", lambda data: decoded.append(data) or decode(data))
    view, renderers = board(floor(4, 3), backdrop=backdrop("#123456", 4, 3)), [Renderer(), Renderer()]
    for renderer in renderers:
        renderer.damage(view, Camera((2, 1), 20, 100, 100), 1)
    drawn(view)
    assert len(decoded) == 1


def test_a_door_on_the_edge_of_the_map_draws_nothing_beyond_it(qtbot):
    shots = []
    for doors in ((), (DoorView((0, 1), (0, 2), "door", open=True),)):
        canvas = Canvas()
        qtbot.addWidget(canvas)
        canvas.renderer.blocking = True
        canvas.show_view(board(floor(3, 3), doors=doors))
        shots.append(pixels(canvas.grab().toImage()))
    assert np.nonzero(differing(*shots))[1].min() == round(canvas.camera.to_screen((0, 0)).x())
