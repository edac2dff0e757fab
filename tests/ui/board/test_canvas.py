import random

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QImage, QNativeGestureEvent, QPointingDevice, QRegion, QWheelEvent
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from tests.ui.board.views import backdrop, board, floor, token, walls
from tests.ui.pixels import differing, on_screen, pixels
from vtt.geometry.sight_mask import EMPTY
from vtt.limits import MAP_SIDE
from vtt.ui.board.camera import Camera
from vtt.ui.board.canvas import Canvas
from vtt.ui.board.map_painter import MapPainter
from vtt.ui.board.renderer import Renderer
from vtt.ui.board.stamps import painting
from vtt.view.board import DoorView, LabelView, Pin, PropView, StrokeView
from vtt.view.marks import Badge, Caption, Ghost, Legend, Path, Ring, Squares
from vtt.view.shade import Shade

Button, NO_KEYS = Qt.MouseButton, Qt.KeyboardModifier.NoModifier


class Watched(Canvas):
    def __init__(self):
        super().__init__()
        self.painted = []

    def paintEvent(self, event):
        self.painted.append(QRegion(event.region()))
        super().paintEvent(event)


@pytest.fixture
def canvas(qtbot):
    canvas = Watched()
    qtbot.addWidget(canvas)
    canvas.resize(640, 440)
    canvas.show_view(board(floor(18, 12), tokens=[token((2, 2))]))
    with qtbot.waitExposed(canvas):
        canvas.show()
    settle(qtbot, canvas)
    return canvas


def settle(qtbot, canvas):
    QApplication.processEvents()
    qtbot.waitUntil(lambda: not any(timer.isActive() for timer in canvas.findChildren(QTimer)), timeout=30_000)
    QApplication.processEvents()


def fresh(view, camera, ratio=1.0):
    image = QImage(round(camera.width * ratio), round(camera.height * ratio), QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(ratio)
    with painting(image) as painter:
        Renderer(blocking=True).paint(painter, view, camera)
    return image


def scroll(canvas, at, angle=(0, 0), moved=(0, 0), keys=NO_KEYS, phase=Qt.ScrollPhase.NoScrollPhase):
    event = QWheelEvent(at, at, QPoint(*moved), QPoint(*angle), Button.NoButton, keys, phase, False)
    QApplication.sendEvent(canvas, event)


def drag(qtbot, canvas, button, start, end):
    qtbot.mousePress(canvas, button, pos=QPoint(*start))
    qtbot.mouseMove(canvas, QPoint(*end))
    qtbot.mouseRelease(canvas, button, pos=QPoint(*end))


def changed(view, chance):
    """The view after one edit of any kind."""
    map = view.map
    x, y = chance.randrange(map.columns), chance.randrange(map.rows)
    here, there = (x + 0.5, y + 0.5), (x + chance.uniform(-3, 3), y + chance.uniform(-3, 3))
    row = (map.terrain[y][:x] + chance.choice("##~%=^") * 2 + map.terrain[y][x + 2 :])[: map.columns]
    to_map = [
        {"terrain": (*map.terrain[:y], row, *map.terrain[y + 1 :])},
        {"walls": map.walls[-3:] + walls((x, y), there, kind=chance.choice(["wall", "wall", "bars", "curtain"]))},
        {"props": (*map.props[-1:], PropView(chance.choice(["tree", "table"]), (x, y), (1, 1)))},
        {"labels": (LabelView(here, "A very long hall", "#ffffff", 1),)},
        {"strokes": (StrokeView((here, there), "#ff0000", 0.2),)},
        {"heights": (*map.heights[-1:], (x, y, 10))},
    ]
    squares = frozenset((x + chance.randrange(3), y + chance.randrange(3)) for _ in range(6))
    marks = [
        Squares(squares, chance.choice(["near", "far", "threat"])),
        Path((here, there), chance.choice(["route", "bad"]), arrow=True),
        Ring(here, 1.5, "area", filled=True),
        Badge(here, "warning", "mdi6.sword", "2"),
        Caption(here, ("15 ft", "a reason")),
        Ghost(1, (x, y)),
        Legend((("near", "One move"),)),
    ]
    mover = token((x, y), chance.randrange(3), "Hobgoblin", "foe", acting=chance.random() < 0.3, health=chance.random())
    to_view = [
        {"tokens": (*(other for other in view.tokens if other.key != mover.key), mover)},
        {"doors": (DoorView((x, y), (x + chance.choice([1, 2, 9]), y), "door", chance.random() < 0.5),)},
        {"pins": (Pin(here, "mdi6.note", "Trap"),)},
        {"marks": tuple(chance.sample(marks, 3))},
        {"marks": view.marks[::-1]},
    ]
    return replace(view, **chance.choice(to_view + [{"map": replace(map, **edit)} for edit in to_map]))


@pytest.mark.parametrize("look", [{"style": "cave"}, {"style": "outdoors"}, {"backdrop": backdrop("tan", 18, 12)}, {}])
def test_a_window_repainted_bit_by_bit_equals_a_fresh_picture(qtbot, canvas, look):
    chance, views = random.Random(len(str(look))), [board(floor(18, 12), **look)]
    for step in range(1, 25):
        views.append(chance.choice(views) if step % 7 == 0 else changed(views[-1], chance))
        canvas.show_view(views[-1])
        if step % 10 == 0:
            canvas.zoom_by(1.3)
            canvas.pan_by(QPointF(31, -17))
        QApplication.processEvents()
        if step % 4 == 0:
            settle(qtbot, canvas)
            assert not differing(on_screen(canvas), pixels(fresh(canvas.view, canvas.camera)), 8).any(), step


def test_a_window_that_slides_through_pans_and_changes_equals_a_fresh_picture(qtbot, canvas):
    chance = random.Random(5)
    canvas.zoom_by(1.7)
    for step in range(40):
        for _ in range(chance.randint(1, 3)):
            if chance.random() < 0.3:
                canvas.show_view(changed(canvas.view, chance))
            canvas.pan_by(QPointF(chance.uniform(-25, 25), chance.uniform(-25, 25)))
        settle(qtbot, canvas)
        assert not differing(on_screen(canvas), pixels(fresh(canvas.view, canvas.camera)), 8).any(), step
    assert any(not region.contains(canvas.rect().center()) for region in canvas.painted[-20:])


@pytest.mark.parametrize("own", [True, False], ids=["a card of its own", "a toast"])
def test_a_pan_under_a_card_slides_the_rest_and_leaves_no_copy_of_the_card(qtbot, own):
    qtbot.addWidget(window := QWidget())
    canvas = Watched()
    canvas.setParent(window)
    canvas.setGeometry(20, 10, 640, 440)
    canvas.show_view(board(floor(18, 12), tokens=[token((2, 2))]))
    card = QLabel("Saved.", canvas if own else window, autoFillBackground=True)
    card.setGeometry(400, 380, 120, 30)
    with qtbot.waitExposed(window):
        window.show()
    canvas.zoom_by(1.7)
    settle(qtbot, canvas)
    canvas.painted.clear()
    for _ in range(4):
        canvas.pan_by(QPointF(-9, -7))
        QApplication.processEvents()
    for spared in (canvas.rect().center(), QPoint(200, 385)):  # above the card, and beside it
        assert any(not region.contains(spared) for region in canvas.painted)
    card.hide()
    settle(qtbot, canvas)
    assert not differing(on_screen(canvas), pixels(fresh(canvas.view, canvas.camera)), 8).any()


@pytest.mark.parametrize("ratio", [1.25, 2])
def test_the_damage_holds_every_pixel_that_changes_at_any_screen_scaling(qapp, ratio):
    chance, view, camera = random.Random(3), board(floor(14, 9)), Camera((7.1, 4.3), 27.7, 360, 260)
    renderer, image = Renderer(blocking=True), fresh(view, camera, ratio)
    renderer.damage(view, camera, ratio)
    for step in range(16):
        view = changed(view, chance)
        region = renderer.damage(view, camera, ratio)
        with painting(image) as painter:
            painter.setClipRegion(region)
            renderer.paint(painter, view, camera, region)
        assert not differing(pixels(image), pixels(fresh(view, camera, ratio)), 8).any(), step


def test_a_token_s_step_repaints_only_round_the_token(qtbot, canvas):
    canvas.painted.clear()
    canvas.show_view(replace(canvas.view, tokens=(token((3, 2)),)))
    settle(qtbot, canvas)
    [box] = [region.boundingRect() for region in canvas.painted]
    assert box.width() < 3 * canvas.camera.scale and box.height() < 2 * canvas.camera.scale


def test_an_edit_draws_again_only_the_tiles_near_it_and_a_short_pan_none(qtbot, canvas, monkeypatch):
    canvas.show_view(board(floor(60, 60)))
    canvas.set_camera(Camera((30, 30), 64, 0, 0))
    settle(qtbot, canvas)
    tiles, paint = [], MapPainter.paint
    monkeypatch.setattr(MapPainter, "paint", lambda *args: tiles.append(args[2]) or paint(*args))
    canvas.show_view(board(floor(60, 60), walls=walls((2, 2), (3, 3))))
    canvas.pan_by(QPointF(5, 5))
    settle(qtbot, canvas)
    assert tiles == []
    canvas.show_view(board(floor(60, 60), walls=walls((2, 2), (3, 3)) + walls((28, 28), (28.5, 28))))
    settle(qtbot, canvas)
    assert len(tiles) == 4
    # A wall's shadow reaches three squares.
    assert sum(part.width() * part.height() for part in tiles) <= 7 * 6 * 64**2


def test_no_frame_waits_for_the_map_under_black_fog_which_is_drawn_when_it_is_uncovered(qtbot, canvas, monkeypatch):
    drawn, paint = [], MapPainter.paint
    monkeypatch.setattr(MapPainter, "paint", lambda *args: drawn.append(args[2]) or paint(*args))
    canvas.show_view(board(floor(18, 12), style="cave"))
    canvas.show_view(replace(canvas.view, shade=Shade((18, 12), explored=EMPTY)))
    canvas.repaint()
    assert drawn == [] and not canvas.renderer.busy
    canvas.show_view(replace(canvas.view, shade=None))
    settle(qtbot, canvas)
    assert not differing(on_screen(canvas), pixels(fresh(canvas.view, canvas.camera)), 8).any()


@pytest.mark.parametrize("role", ["near", "area"])
def test_marked_squares_are_repainted_only_round_one_that_they_gain(qtbot, canvas, role):
    squares = frozenset((x, y) for x in range(1, 12) for y in range(1, 10))
    canvas.show_view(replace(canvas.view, marks=(Squares(squares, role),)))
    settle(qtbot, canvas)
    canvas.painted.clear()
    canvas.show_view(replace(canvas.view, marks=(Squares(squares | {(12, 5)}, role),)))
    settle(qtbot, canvas)
    [box] = [region.boundingRect() for region in canvas.painted]
    assert max(box.width(), box.height()) < 2 * canvas.camera.scale
    assert not differing(on_screen(canvas), pixels(fresh(canvas.view, canvas.camera)), 8).any()


def test_nothing_is_drawn_when_idle_or_for_an_equal_view(qtbot, canvas):
    canvas.painted.clear()
    canvas.show_view(board(floor(18, 12), tokens=[token((2, 2))]))
    QApplication.processEvents()
    assert canvas.painted == []
    assert not any(timer.isActive() for timer in canvas.findChildren(QTimer))


def test_a_token_walks_its_route_and_then_the_timer_stops(qtbot, canvas):
    canvas.show_view(replace(canvas.view, tokens=(token((8, 8)),)))
    places = []
    canvas.renderer.walks.stepped.connect(
        lambda: places.extend(canvas.renderer.walks.places(canvas.view.tokens).values())
    )
    canvas.animate(1, [(2, 2), (8, 2), (8, 8)])
    canvas.refresh()
    assert canvas.renderer.walks.places(canvas.view.tokens) == {1: (2, 2)}
    assert differing(on_screen(canvas), pixels(fresh(canvas.view, canvas.camera))).any()
    settle(qtbot, canvas)
    assert places and all(y == 2 or x == 8 for x, y in places)
    assert not differing(on_screen(canvas), pixels(fresh(canvas.view, canvas.camera))).any()


def test_an_undo_cuts_a_walk_short(canvas):
    canvas.animate(1, [(2, 2), (5, 2), (8, 8)])
    assert canvas.renderer.walks.places(canvas.view.tokens) == {}


def test_the_wheel_zooms_about_the_pointer_within_limits(canvas):
    at = QPointF(200, 150)
    under, scale = canvas.camera.to_map(at), canvas.camera.scale
    scroll(canvas, at, angle=(0, 240))
    assert canvas.camera.scale > scale
    assert canvas.camera.to_map(at) == pytest.approx(under)
    for turn in (1, -1):
        scroll(canvas, at, angle=(0, turn * 12_000))
        assert scale / 4 < canvas.camera.scale <= 320


def test_two_fingers_pan_and_a_pinch_zooms(canvas):
    at, before = QPointF(200, 150), canvas.camera
    scroll(canvas, at, angle=(60, 40), moved=(30, 20), phase=Qt.ScrollPhase.ScrollUpdate)
    assert canvas.camera == before.panned(QPointF(30, 20))
    pinch = Qt.NativeGestureType.ZoomNativeGesture
    event = QNativeGestureEvent(pinch, QPointingDevice.primaryPointingDevice(), 2, at, at, at, 0.25, QPointF())
    QApplication.sendEvent(canvas, event)
    assert canvas.camera.scale == pytest.approx(before.scale * 1.25)
    scroll(canvas, at, (0, -120), (0, -60), Qt.KeyboardModifier.ControlModifier, Qt.ScrollPhase.ScrollUpdate)
    assert canvas.camera.scale < before.scale * 1.25


@pytest.mark.parametrize(
    ("button", "pans"), [(Button.MiddleButton, True), (Button.RightButton, True), (Button.LeftButton, False)]
)
def test_the_middle_and_right_buttons_drag_the_map(qtbot, canvas, button, pans):
    before = canvas.camera
    with qtbot.assertNotEmitted(canvas.right_clicked):
        drag(qtbot, canvas, button, (100, 100), (160, 130))
    assert canvas.camera == (before.panned(QPointF(60, 30)) if pans else before)


def test_a_right_click_with_a_shaky_hand_is_still_a_click(qtbot, canvas):
    with qtbot.waitSignal(canvas.right_clicked):
        drag(qtbot, canvas, Button.RightButton, (100, 100), (102, 101))
    assert canvas.fitted


def test_the_map_cannot_be_dragged_out_of_sight(canvas):
    canvas.pan_by(QPointF(1e5, -1e5))
    assert canvas.camera.bounds.right() > 1 and canvas.camera.bounds.top() < 11


def test_the_map_fits_the_window_until_the_user_moves_it(canvas):
    scale = canvas.camera.scale
    canvas.resize(900, 700)
    assert canvas.camera.scale > scale and canvas.camera.bounds.contains(0, 0)
    canvas.zoom_by(2)
    scale = canvas.camera.scale
    canvas.resize(500, 400)
    assert (canvas.camera.scale, canvas.camera.width) == (scale, 500)


def test_edge_labels_stay_at_the_window_s_edge_and_the_background_follows_the_theme(canvas):
    canvas.renderer.blocking = True
    canvas.set_background("#fafafa")
    assert tuple(pixels(canvas.grab().toImage())[-1, -1]) == (250, 250, 250)
    canvas.zoom_by(3)
    labelled = pixels(canvas.grab().toImage())
    canvas.renderer.edge_labels = False
    labels = differing(labelled, pixels(canvas.grab().toImage()))
    assert labels[8].all() and labels[:, 8].all() and not labels[30:, 30:].any()
    assert labelled[:16].min() < 120


def test_the_largest_map_seen_whole_is_finished_and_then_left_alone(qtbot, canvas):
    canvas.show_view(board((".#" * (MAP_SIDE // 2) + " ") * MAP_SIDE))
    settle(qtbot, canvas)
    assert not differing(on_screen(canvas), pixels(fresh(canvas.view, canvas.camera))).any()
