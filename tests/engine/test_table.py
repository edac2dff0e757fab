import math

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.drawn import after
from tests.sketches import sketch, table
from vtt.engine.apply import apply
from vtt.engine.play.table import AddHandout, RemoveHandout, SetFrame, ShowHandout, ShowScene
from vtt.errors import BadLine, Refusal
from vtt.model.table import TableSettings

FIELD = " ".join(["A" + "." * 19] + ["." * 20] * 9)
places = st.tuples(st.floats(-100, 100), st.floats(-100, 100))


def with_second_scene(game):
    return game.with_scene(game.scene.but(id=2, name="The Crypt", creatures=()))


def test_showing_a_scene_leaves_the_gm_where_they_are():
    game = apply(with_second_scene(sketch(FIELD)), ShowScene(2)).game
    assert (game.current, game.shown) == (1, 2)


@pytest.mark.parametrize(
    "command",
    [
        ShowScene(9),
        SetFrame("free", (math.nan, 1)),
        SetFrame("free", (1, math.inf)),
        SetFrame("free", across=math.nan),
        SetFrame("free", across=0),
        SetFrame("free", scene=9),
        ShowHandout(1),
        RemoveHandout(1),
    ],
)
def test_what_is_not_in_the_game_is_refused(command):
    with pytest.raises(Refusal):
        apply(sketch(FIELD), command)


@given(places, places)
def test_a_locked_frame_moves_by_whole_squares_and_stays_on_the_map(first, second):
    locked = apply(sketch(FIELD), SetFrame("locked", first)).game
    before, after = locked.scene.frame.centre, apply(locked, SetFrame("locked", second)).game.scene.frame.centre
    for old, new, size in zip(before, after, (20, 10), strict=True):
        assert new - old == pytest.approx(round(new - old))
        assert 0 <= new <= size


def test_each_scene_has_its_own_frame():
    game = apply(with_second_scene(sketch(FIELD)), SetFrame("free", (3, 4), scene=2)).game
    assert (game.scene.frame.centre, game.scene_by_id(2).frame.centre) == (None, (3, 4))


def test_removing_the_handout_on_show_goes_back_to_the_map():
    game = after(sketch(FIELD), AddHandout("Letter", b"picture"), ShowHandout(1))
    assert msgspec.json.decode(msgspec.json.encode(game.table), type=TableSettings).handout == 1
    assert apply(game, RemoveHandout(1)).game.table == TableSettings()


def test_the_lines_set_the_screen_and_undo():
    say = table(FIELD)
    say.session.open(apply(with_second_scene(say.session.game), AddHandout("Old letter", b"picture")).game)
    screen = say("frame locked at C4 across 12", "screen minis on", "screen grid off", "handout old", "screen")
    assert (screen["frame"], screen["centre"], screen["across"]) == ("locked", [2.5, 3.5], 12)
    assert (screen["minis"], screen["grid"], screen["handout"]) == (True, False, "Old letter")
    assert say("present the crypt", "handout", "screen")["scene"] == "The Crypt"
    assert say("undo", "undo", "screen") == screen
    with pytest.raises(BadLine, match="one of on, off"):
        say("screen grid maybe")
    with pytest.raises(Refusal, match="No scene is called Attic"):
        say("present Attic")
