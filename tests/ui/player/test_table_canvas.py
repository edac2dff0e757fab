import itertools
import math

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, QPointF, QRectF
from PySide6.QtGui import QPainter, QRegion

from tests.sketches import sketch
from tests.ui.pixels import grabbed, on_screen, red_centre
from vtt.projection.players.view import player_view
from vtt.ui.player.mount import SIDES, Mount
from vtt.ui.player.placards import lay_out
from vtt.ui.player.stage import Stage, shift_words
from vtt.ui.player.staging import Shot, Staging
from vtt.ui.player.table_canvas import TableCanvas
from vtt.ui.player.turn_strip import slots_that_fit
from vtt.view.board import Picture, TokenView
from vtt.view.marks import Caption, Legend
from vtt.view.story import StoryLine
from vtt.view.turn import HeroCard, Meter, PublicSlot, PublicTurn, Tag

GAME = sketch("A......... ..~~...... .....#..b. .......... ..........")
SKEWED = ((0.1, 0.05), (0.95, 0.1), (1.0, 1.0), (0.0, 0.9))
HERO = HeroCard(TokenView(0, (0, 0), 1, "<b>竜</b>", "party"), 0.5, "5/10", meters=(Meter("AP", 2, 3),))
TURN = PublicTurn(
    2,
    "Players",
    (
        PublicSlot("<b>竜</b>", "party", ready=True),
        PublicSlot("Orc", "foe", down=True),
    ),
    waiting="Zoë rolls to hit",
    rolls=("Orc: 14",),
    party=(HERO,),
)


def stage(**mounting):
    return Stage(Mount(diagonal=20, **mounting), 640, 360, math.hypot(640, 360))


class Paints(QObject):
    def __init__(self, widget):
        super().__init__(widget)
        self.region = QRegion()
        widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self.region += event.region()
        return False


@pytest.fixture
def canvas(qtbot):
    widget = TableCanvas()
    qtbot.addWidget(widget)
    widget.resize(640, 360)
    widget.renderer.blocking = True
    widget.set_stage(stage())
    with qtbot.waitExposed(widget):
        widget.show()
    return widget


def dot(canvas, point, centre=(5, 2)):
    canvas.show_view(player_view(GAME), Staging(Shot(centre), pointer=point))
    return red_centre(grabbed(canvas))


@pytest.mark.parametrize(("turns", "mirrored", "side"), list(itertools.product(range(4), (False, True), SIDES)))
def test_the_words_for_a_shift_are_the_way_that_the_picture_moves_for_their_reader(canvas, turns, mirrored, side):
    canvas.set_stage(stage(turns=turns, mirrored=mirrored))
    x, y = (dot(canvas, (5, 2), centre=(7, 3)) - dot(canvas, (5, 2))) / canvas.stage.square
    x = -x if mirrored else x  # seen through the screen
    right, toward = {"bottom": (x, y), "left": (y, -x), "top": (-x, -y), "right": (-y, x)}[side]
    assert canvas.stage.seen_from(side, (-2, -1)) == (round(right), round(toward))


def test_a_shift_reads_as_a_sentence():
    assert shift_words((-6, 0)) == "Move the minis 6 squares left"
    assert shift_words((0, 1)) == "Move the minis 1 square down"
    assert shift_words((2, -3)) == "Move the minis 2 squares right and 3 up"


@pytest.mark.parametrize("turns", range(4))
def test_a_turned_and_mirrored_picture_keeps_its_scale(canvas, turns):
    canvas.set_stage(stage(turns=turns, mirrored=True))
    step = (dot(canvas, (8, 2)) - dot(canvas, (2, 2))) / 6
    expected = [(-1, 0), (0, 1), (1, 0), (0, -1)][turns]
    assert step == pytest.approx(np.array(expected) * math.hypot(640, 360) / 20, abs=0.3)


def test_keystone_takes_the_picture_to_its_four_corners_and_is_black_outside(canvas):
    canvas.set_stage(stage(corners=SKEWED))
    picture, transform = canvas.stage.picture, canvas.stage.picture_to_window
    corners = (picture.topLeft(), picture.topRight(), picture.bottomRight(), picture.bottomLeft())
    for corner, (x, y) in zip(corners, SKEWED, strict=True):
        assert transform.map(corner).toTuple() == pytest.approx((x * 640, y * 360), abs=1e-6)
    canvas.show_view(player_view(GAME), Staging(Shot((5, 2.5), across=6), pointer=(5, 2.5)))
    shot = grabbed(canvas)
    assert red_centre(shot) == pytest.approx(transform.map(picture.center()).toTuple(), abs=1)
    assert not shot[:15].any()
    assert shot[40:300, 100:560].any(axis=2).all()


@pytest.mark.parametrize("mounting", [{}, {"turns": 1}, {"mirrored": True, "corners": SKEWED, "facing": SIDES}])
def test_repainting_only_what_changed_leaves_the_same_picture_as_a_fresh_one(canvas, qtbot, mounting):
    canvas.set_stage(stage(**mounting))
    moved = player_view(GAME.with_creature(GAME.who("A").but(at=(3, 3))))
    explained = replace(moved, turn=TURN, explanation=("Cover", "A pillar"))
    for view, staging in [
        (player_view(GAME), Staging(Shot((5, 2)), pointer=(1, 1))),
        (replace(moved, turn=TURN), Staging(Shot((5, 2)), outlines=True, shift=(1, 0))),
        (explained, Staging(Shot((5, 2)), pointer=(6, 3))),
        (moved, Staging(Shot((5, 2)))),
    ]:
        canvas.show_view(view, staging)
        patched = on_screen(canvas)
        fresh = TableCanvas()
        qtbot.addWidget(fresh)
        fresh.resize(640, 360)
        fresh.set_stage(canvas.stage)
        fresh.show_view(view, staging)
        assert (np.abs(patched - grabbed(fresh)).max(axis=2) > 48).sum() < 30


def test_a_small_change_repaints_little_and_no_change_repaints_nothing(canvas, qtbot):
    view = replace(player_view(GAME), turn=TURN)
    canvas.show_view(view, Staging(Shot((5, 2)), pointer=(1, 1)))
    on_screen(canvas)
    paints = Paints(canvas)
    canvas.show_view(view, Staging(Shot((5, 2)), pointer=(1, 1)))
    on_screen(canvas)
    assert paints.region.isEmpty()
    canvas.show_view(view, Staging(Shot((5, 2)), pointer=(1.5, 1)))
    qtbot.waitUntil(lambda: not paints.region.isEmpty())
    assert paints.region.boundingRect().width() < 60


def test_a_ping_shows_and_then_leaves_nothing_running(canvas, qtbot, clock):
    canvas.show_view(player_view(GAME), Staging())
    before = grabbed(canvas)
    canvas.pings.add((4, 3))
    assert (grabbed(canvas) != before).any()
    clock.run()
    qtbot.waitUntil(lambda: not canvas.moving, timeout=10_000)
    assert (on_screen(canvas) == before).all()


@pytest.mark.parametrize("mounting", [{}, {"turns": 2}])
@pytest.mark.parametrize("broken", ["paint", "damage"])
def test_a_fault_while_drawing_leaves_the_screen_black(canvas, qtbot, monkeypatch, broken, mounting):
    canvas.set_stage(stage(**mounting))
    works = getattr(canvas.renderer, broken)

    def halfway(*args):
        works(*args)
        raise RuntimeError("no fog")

    monkeypatch.setattr(canvas.renderer, broken, halfway)
    with qtbot.waitSignal(canvas.failed):
        canvas.show_view(player_view(GAME), Staging())
    assert not on_screen(canvas).any()


def test_a_damaged_handout_leaves_the_screen_black(canvas, qtbot):
    with qtbot.waitSignal(canvas.failed):
        canvas.show_view(player_view(GAME), Staging(handout=Picture("key", b"not a picture")))
    assert not on_screen(canvas).any()


@pytest.mark.parametrize("turns", [0, 1])
@pytest.mark.parametrize("facing", [("bottom",), ("left",), ("bottom", "top"), SIDES])
def test_strips_and_cards_stay_on_the_screen_and_off_each_other(qapp, facing, turns):
    wide = Stage(Mount(facing=facing, turns=turns), 1920, 1080, 2203)
    crowd = replace(TURN, slots=TURN.slots * 30)
    reasons = ("Ansa attacks the ogre", *["The pillar at C7 blocks two of the four lines, so half cover"] * 50)
    boxes = [stamp.box for stamp in lay_out(wide, Staging(), crowd, reasons, (), 1.0)]
    assert len(boxes) == 2 * len(facing) + len(crowd.party)
    assert all(wide.picture.contains(box) for box in boxes)
    assert not any(a.intersects(b) for a, b in itertools.combinations(boxes, 2))


def test_the_explanation_keeps_off_the_action(qapp):
    def card(*action):
        return lay_out(stage(), Staging(), None, ("Flanking", "Brom is opposite"), action, 1.0)[0].box

    busy = QRectF(card().center(), QPointF(640, 360))
    assert not card(busy).intersects(busy)


def test_the_explanation_keeps_off_heroes_who_stand_in_every_corner(qapp):
    room = stage().picture
    heroes = [QRectF(x, y, 60, 60) for x in (40, room.width() - 100) for y in (room.top() + 30, room.bottom() - 90)]
    (card,) = lay_out(stage(), Staging(), None, ("Flanking", "Brom is opposite"), heroes, 1.0, heroes)
    assert room.contains(card.box) and not any(card.box.intersects(hero) for hero in heroes)


@pytest.mark.parametrize(
    "change",
    [
        {"round": 3},
        {"phase": "Monsters"},
        {"waiting": "Brom: your choice"},
        {"rolls": ("Orc: 15",)},
        {"shared": (Meter("Threat", 1, 4),)},
        {"next": "Orc"},
        {"story": (StoryLine("Orc falls"),)},
        {"party": (replace(HERO, meters=(Meter("AP", 1, 3),)),)},
        {"party": (replace(HERO, tags=(Tag("Prone"),)),)},
        {"party": (replace(HERO, health=0.2),)},
        {"party": (replace(HERO, slots=10),)},
        {"slots": (TURN.slots[0], replace(TURN.slots[1], next=True))},
        {"slots": (TURN.slots[0], replace(TURN.slots[1], note="3 frames to go"))},
        {"slots": (replace(TURN.slots[0], ready=False), TURN.slots[1])},
        {"slots": (TURN.slots[0], replace(TURN.slots[1], down=False))},
    ],
)
def test_every_part_of_the_public_turn_shows(canvas, change):
    canvas.show_view(replace(player_view(GAME), turn=TURN), Staging())
    before = grabbed(canvas)
    canvas.show_view(replace(player_view(GAME), turn=replace(TURN, **change)), Staging())
    assert (on_screen(canvas) != before).any()


def test_a_long_order_starts_at_whoever_may_act():
    slots = tuple(PublicSlot(str(index), "foe", ready=index == 8) for index in range(10))
    assert slots_that_fit(slots, [10] * 10, room=100, more=5) == list(range(10))
    assert slots_that_fit(slots, [10] * 10, room=45, more=5) == [8, 9, 0, 1]


@pytest.mark.parametrize("side", SIDES)
def test_the_turn_order_covers_no_label_caption_or_legend(qtbot, side):
    canvas = TableCanvas()
    qtbot.addWidget(canvas)
    canvas.resize(640, 360)
    canvas.set_stage(stage(facing=(side,)))
    view = player_view(GAME)
    corners = [Caption(point, ("5 ft",)) for point in ((0, 0), (10, 5))]
    board = replace(view.board, marks=(Legend((("near", "Move"),)), *corners))
    canvas.show_view(replace(view, board=board, turn=TURN), Staging(shot=Shot((5, 2.5), across=6), edge_labels=True))
    free = canvas.stage.clear(strips=True).adjusted(-1, -1, 1, 1)
    floating = canvas.renderer._frame.floating
    assert len(floating) == 6
    assert all(free.contains(stamp.box) for stamp in floating)


@pytest.mark.parametrize("height", [1080, 2160])
def test_every_word_of_the_story_the_strips_and_the_names_is_8_mm_tall_on_a_43_inch_tv(qtbot, monkeypatch, height):
    capitals, draw = {}, QPainter.drawText

    def measure(painter, *args):
        capitals[args[-1]] = painter.fontMetrics().tightBoundingRect("H").height() * 535 / height
        draw(painter, *args)

    monkeypatch.setattr(QPainter, "drawText", measure)
    canvas = TableCanvas()
    qtbot.addWidget(canvas)
    canvas.set_stage(Stage(Mount(43), height * 16 // 9, height, math.hypot(height * 16 / 9, height)))
    view = player_view(sketch("A...b", A={"name": "Hesper"}, b={"name": "Gnoll"}))
    party = (replace(HERO, tags=(Tag("Frightened"),)),) * 6
    turn = replace(TURN, slots=TURN.slots + TURN.slots[1:] * 40, party=party, story=(StoryLine("Gnoll falls"),) * 8)
    canvas.show_view(replace(view, turn=turn), Staging(Shot((2, 0))))
    assert {"Hesper", "Gnoll", "Orc", "Frightened", "Gnoll falls", "Zoë rolls to hit"} <= capitals.keys()
    assert min(capitals.values()) >= 8
