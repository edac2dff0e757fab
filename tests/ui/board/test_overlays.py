from itertools import combinations
from typing import get_args

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtGui import QColor

from tests.ui.board.views import backdrop, board, drawn, floor, plain_picture, token
from tests.ui.pixels import differing, pixels
from vtt.ui.board.camera import Camera
from vtt.ui.board.captions import caption_stamps
from vtt.ui.board.effects.figures import words_stamps
from vtt.ui.board.ink import icon_shape
from vtt.ui.board.roles import LOOKS
from vtt.ui.board.stamps import Surface
from vtt.ui.board.tokens import emblems
from vtt.ui.board.tokens.seats import Crowd, seats, token_at, token_icon
from vtt.view.board import ConditionView, Picture
from vtt.view.cues import Cue
from vtt.view.marks import Caption, Path, Role, Squares

pytestmark = pytest.mark.usefixtures("qapp")

SCREEN = Surface(Camera((6, 4), 44, 528, 352))


def alone(square=60, **look):
    return drawn(board(floor(3, 3), tokens=[token((1, 1), **look)]), square)


@pytest.mark.parametrize("pictured", [False, True])
def test_sides_differ_in_outline_and_not_only_in_colour(pictured):
    picture = plain_picture("#00ff00", 50, 50) if pictured else None
    icons = [token_icon(token((0, 0), side=side, picture=picture), 64).toImage() for side in ("party", "foe", "npc")]
    outlines = [
        np.array([[icon.pixelColor(x, y).alpha() > 128 for x in range(64)] for y in range(64)]) for icon in icons
    ]
    assert all((a != b).sum() > 100 for a, b in combinations(outlines, 2))


@pytest.mark.parametrize(("side", "share"), [("party", 0.95), ("foe", 0.5), ("npc", 0.5)])
def test_a_token_with_a_picture_is_round_on_any_side(side, share):
    icon = token_icon(token((0, 0), side=side, picture=plain_picture("#00ff00", 50, 50)), 256).toImage()
    rays = np.exp(1j * np.radians(np.arange(0, 360, 3)))[:, None] * np.arange(127) + 128 + 128j
    radii = np.array([sum(icon.pixelColor(int(p.real), int(p.imag)).alpha() > 200 for p in ray) for ray in rays])
    assert (radii <= radii.min() + 2).mean() > share


def test_every_state_of_a_token_shows():
    looks = [
        {},
        {"number": "3"},
        {"number": "8"},
        {"health": 1.0},
        {"health": 0.6},
        {"conditions": (ConditionView("prone", "mdi6.arrow-down"),)},
        {"conditions": (ConditionView("hexed"),)},
        {"elevation": "10 ft"},
        {"acting": True},
        {"down": True},
        {"faint": True},
        {"ring": True},
        {"scale": 0.6},
        {"icon": "mdi6.sword"},
    ]
    assert all(differing(a, b, 30).sum() > 8 for a, b in combinations([alone(**look) for look in looks], 2))


@pytest.mark.parametrize(("square", "shown"), [(40, False), (100, True)])
def test_hit_points_are_written_on_the_bar_once_there_is_room(square, shown):
    assert differing(*(alone(square, health=0.5, health_text=text) for text in ("5/10", "9/18"))).any() == shown


def test_a_picture_fills_the_token_and_a_damaged_one_or_an_unknown_icon_gives_way_to_initials():
    assert tuple(alone(picture=plain_picture("#00ff00", 50, 90))[90, 90]) == (0, 255, 0)
    for look in ({"picture": Picture("bad", b"no picture")}, {"icon": "mdi6.no-such"}, {"icon": "x.y"}, {"icon": "?"}):
        assert not differing(alone(**look), alone()).any()


@pytest.mark.parametrize("side", ["party", "foe", "npc"])
def test_a_ring_and_its_badges_leave_the_miniature_s_base_clear(side):
    held = (ConditionView("prone"),) * 2
    ring = alone(100, ring=True, side=side, acting=True, health=0.5, number="2", conditions=held, elevation="5 ft")
    changed = differing(ring, drawn(board(floor(3, 3)), 100))
    radius = np.hypot(*(np.mgrid[:300, :300] + 0.5 - 150))
    assert not changed[radius < 49].any()
    assert changed[(radius > 52) & (radius < 54)].all()


@pytest.mark.parametrize(
    ("name", "like"), [("Goblin Archer 3", "archer"), ("Giant Rat", "rat"), ("SKELETONS", "skeleton")]
)
def test_a_name_suggests_an_icon(name, like):
    assert emblems.emblem(name) == emblems.emblem(like) != ""


def test_every_suggested_icon_exists():
    assert [icon for icon in emblems._WORDS if icon_shape(icon) is None] == []


@pytest.mark.parametrize("count", [2, 3, 4, 7])
def test_each_of_the_tokens_in_one_square_can_be_seen_and_picked(count):
    tokens = tuple(token((2, 2), key) for key in range(count))
    assert [token_at(tokens, seat.centre) for seat in seats(tokens)] == list(tokens)
    assert token_at(tokens, (3.1, 2.5)) is None


def test_a_rider_is_picked_before_its_mount():
    rider, mount = token((1, 1), 1, scale=0.7), token((1, 1), 2, span=2)
    assert [token_at((rider, mount), point) for point in ((1.5, 1.5), (2.5, 2.5))] == [rider, mount]


names = st.sampled_from(["Al", "Hobgoblin Captain of the Watch", "竜", "<b>Orc</b>", "Goblin 12"])


@given(st.lists(st.tuples(st.integers(2, 6), st.integers(2, 4), st.integers(1, 2), names), min_size=1, max_size=14))
def test_names_never_pile_up(crowd):
    tokens = tuple(token((x, y), key, name, span=span) for key, (x, y, span, name) in enumerate(crowd))
    plates = Crowd(tuple(tokens), {}, SCREEN).names
    assert not any(a.box.intersects(b.box) for a, b in combinations(plates, 2))


def test_everyone_in_a_packed_block_is_named():
    tokens = tuple(token((n % 3, n // 3), n, "Hobgoblin Captain") for n in range(9))
    assert len(Crowd(tuple(tokens), {}, SCREEN).names) == 9


@given(st.lists(st.tuples(st.floats(-20, 30), st.floats(-20, 30), names), min_size=1, max_size=4))
def test_captions_stay_on_screen_and_apart(wanted):
    captions = [Caption((x, y), (text, "reason")) for x, y, text in wanted]
    boxes = [stamp.box.adjusted(5, 5, -5, -5) for stamp in caption_stamps(captions, [], [], SCREEN)]
    assert len(boxes) == len(captions)
    assert all(map(SCREEN.rect.contains, boxes))
    assert not any(a.intersects(b) for a, b in combinations(boxes, 2))


def test_a_caption_shows_markup_as_typed_and_grows_with_the_text_scale():
    def width(text, surface=SCREEN):
        return next(caption_stamps([Caption((6, 4), (text,))], [], [], surface)).box.width()

    assert width("<b>Orc</b>") > width("Orc") + 40
    assert width("Orc", Surface(SCREEN.camera, text_scale=2.5)) > 2 * width("Orc")


def test_no_two_roles_differ_by_colour_alone():
    assert len({(look.pattern, look.dashes, look.weight) for look in LOOKS.values()}) == len(get_args(Role))


@pytest.mark.parametrize("colour", ["#000000", "#ffffff"])
def test_every_role_stands_out_on_black_and_on_white(colour):
    ground = backdrop(colour, 3, 3)
    for role in get_args(Role):
        for mark in (Squares(frozenset({(1, 1)}), role), Path(((0.5, 1.5), (2.5, 1.5)), role)):
            picture = drawn(board(floor(3, 3), backdrop=ground, marks=[mark]), grid=False)
            assert (np.abs(picture.mean(axis=2) - QColor(colour).red()) > 70).sum() > 60, mark


def test_squares_are_outlined_as_one_region():
    marks = [Squares(frozenset({(1, 1), (2, 1)}), "near")]
    row = drawn(board(floor(4, 3), backdrop=backdrop("black", 4, 3), marks=marks), grid=False)[60, :, 2]
    assert row[40] == row[120] == 255
    assert row[60] == row[80] == row[100] > row[20]


@pytest.mark.parametrize(
    "corners", [((1, 1), (4, 1), (4, 3), (1, 3)), ((4, 3), (4, 1), (1, 1), (1, 3)), ((1, 1), (4, 1), (4, 3), (1.02, 3))]
)
def test_a_frame_is_dashed_on_all_four_sides_and_empty_inside(corners):
    marks = [Path(corners, "measure", closed=True, dashed=True)]
    white = drawn(board(floor(5, 4), backdrop=backdrop("black", 5, 4), marks=marks), grid=False).min(axis=2) > 110
    for side in (white[38:42, 45:155], white[118:122, 45:155], white[45:115, 38:42].T, white[45:115, 158:162].T):
        assert 0.4 < side.any(axis=0).mean() < 0.9
    assert not white[45:115, 45:155].any()


def test_areas_lie_under_tokens_and_sight_lines_over_them():
    def middle(*marks):
        return tuple(drawn(board(floor(3, 3), tokens=[token((1, 1))], marks=marks))[60, 50])

    assert middle(Squares(frozenset({(1, 1)}), "area")) == middle()
    assert middle(Path(((0.5, 1.5), (2.5, 1.5)), "good")) == QColor(LOOKS["good"].colour).getRgb()[:3]


def test_a_list_icon_has_the_size_asked_for():
    assert pixels(token_icon(token((0, 0), span=3), 24).toImage()).shape[:2] == (24, 24)


def test_on_the_players_screen_everyone_in_a_melee_is_named():
    tokens = tuple(token((3 + n % 3, 2 + n // 3), n, f"Skeleton {n}") for n in range(9))
    screen = Surface(Camera((4.5, 3.5), 60, 1920, 1080), least_name=25)
    assert len(Crowd(tuple(tokens), {}, screen).names) == 9


def test_rising_words_never_overlap():
    said = [("Critical!", "critical", 4), ("12", "critical", 4), ("No harm", "miss", 5), ("Prone", "condition", 5)]
    for row in (0, 4):  # at the top of the screen there is no room above
        rising = [(Cue("words", 0, 1, (x, row), (0, 0), text=text, tone=tone), 0.5) for text, tone, x in said]
        boxes = [stamp.box for stamp in words_stamps(rising, Surface(Camera((5, 4), 50, 800, 450)))]
        assert len(boxes) == 4 and not any(a.intersects(b) for a, b in combinations(boxes, 2))


def test_figures_over_neighbours_do_not_read_as_one_number():
    rising = [(Cue("words", 0, 1, (x, 4), (0, 0), text=text, tone="harm"), 0.5) for text, x in (("12", 4), ("7", 5))]
    seven, twelve = (stamp.box for stamp in words_stamps(rising, Surface(Camera((5, 4), 50, 800, 450))))
    assert twelve.bottom() <= seven.top()
