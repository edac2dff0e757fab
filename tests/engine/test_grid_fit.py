import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.sketches import sketch
from vtt.engine.apply import apply
from vtt.engine.map.grid_fit import FitGrid
from vtt.errors import Refusal
from vtt.model.features import Backdrop, Light
from vtt.storage.validation import validate


def pictured():
    game = sketch("~..... .A.... ...bb. ...bb.", walls=[((2, 1), (2, 3), "door", True)])
    backdrop = Backdrop("key", (600, 400), (100, 100), fitted=False)
    return game.with_scene(game.scene.but(backdrop=backdrop, lights=(Light(1, (3, 1)),))).but(pictures={"key": b"1"})


def test_everything_keeps_its_place_on_the_picture():
    game = apply(pictured(), FitGrid((50, 50), (0, 0))).game
    scene = game.scene
    assert (scene.columns, scene.rows, scene.backdrop.fitted) == (12, 8, True)
    assert (scene.walls[0].a, scene.opened, scene.lights[0].at) == ((4, 2), {1}, (6, 2))
    assert [row[:3] for row in scene.terrain[:3]] == ["~~.", "~~.", "..."]
    assert game.who("b").centre == (8, 6)


def test_confirming_the_grid_as_it_is_changes_nothing_else():
    before = pictured().scene
    assert apply(pictured(), FitGrid((100, 100), (200, 300))).game.scene == before.but(
        backdrop=before.backdrop.but(fitted=True)
    )


@given(st.floats(15, 120), st.floats(15, 120), st.floats(-300, 300), st.floats(-300, 300))
def test_any_fit_covers_the_picture_and_loses_nobody(across, down, x, y):
    game = apply(pictured(), FitGrid((across, down), (x, y))).game
    validate(game)
    scene, backdrop = game.scene, game.scene.backdrop
    assert -1 < backdrop.offset[0] / across < 0.15 and -0.15 <= scene.columns - (600 - backdrop.offset[0]) / across < 1
    assert backdrop.offset[0] + scene.lights[0].at[0] * across == pytest.approx(300)
    assert len({square for creature in scene.creatures for square in creature.squares}) == 5


@pytest.mark.parametrize("square", [(0, 50), (math.nan, 50), (0.5, 0.5), (math.inf, 1)])
def test_an_impossible_square_is_refused(square):
    with pytest.raises(Refusal):
        apply(pictured(), FitGrid(square, (0, 0)))
