"""A party that walks into creatures that it didn't know of."""

import random
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from tests.sketches import sketch
from vtt.engine.apply import apply
from vtt.engine.play.move import Move
from vtt.errors import Refusal
from vtt.tactics.movement.space import crowding


def marched(game, to):
    party = sorted((c for c in game.scene.creatures if c.side == "party"), key=lambda c: c.name)
    return apply(game, Move(tuple(c.id for c in party), (to,))).game


def test_a_file_that_is_stopped_lines_up():
    game = marched(sketch("CBA...d....", d={"hidden": True}), (10, 0))
    assert [game.who(name).at for name in "CBA"] == [(3, 0), (4, 0), (5, 0)]


@given(st.integers(0, 10**6))
def test_nobody_ends_on_top_of_another(seed):
    dice, squares = random.Random(seed), list("ABCDef###" + "." * 15)
    dice.shuffle(squares)
    grid = " ".join("".join(squares[row * 8 : row * 8 + 8]) for row in range(3))
    game = sketch(grid, e={"hidden": True}, f={"hidden": True})
    with suppress(Refusal):
        game = marched(game, (dice.randrange(8), dice.randrange(3)))
    assert not any(crowding(game, creature) for creature in game.scene.creatures)
