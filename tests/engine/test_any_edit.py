"""Whatever is edited, in whatever order, the game stays one that can be saved, opened and shown."""

import io
from contextlib import suppress
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from tests.strategies import random_game
from vtt.console.lines import run_line
from vtt.engine.map.adjusting import Erase, MoveCorner, Shift
from vtt.engine.map.clips import Paste, copy
from vtt.engine.map.features import PutFeature
from vtt.engine.map.selection import picked_in
from vtt.engine.scenes import AddScenes
from vtt.errors import VttError
from vtt.model.features import Stroke
from vtt.projection.gm.view import gm_view
from vtt.projection.players.view import player_view
from vtt.rulesets.loading import bundled_names
from vtt.session.session import Session
from vtt.storage import vttmap
from vtt.storage.validation import validate

LINES = (
    """
room {p} {p}|room {p} {p} {p} join|room {p} {p} round join|wall {p} {p} {p}|wall {p} {p} {type}|door {p} new {type}
door {p} new archway|door {p}|door {p} lock|retype {p} {type}|paint {ground} {s} {s}|height {n}0 {s} {s}|light {p}
prop table {s} {s}|prop pillar {s}|label {p} Hall|note {p} Trap|erase {p} {p}|gaps seal|resize left {n} bottom {n}
resize top {n} right {n}|add 2 Orc at {s}|add Ogre at {s} size large|duplicate {who}|remove {who}|place {who} {s}
set {who} size huge|hide {who}|scene duplicate|scene new Cave 8x7 solid|scene 1|scene delete|party {s}|start|next
fog sight|undo
""".strip()
    .replace("\n", "|")
    .split("|")
)


class Blanks(dict):
    def __init__(self, dice, scene):
        self.dice, self.scene = dice, scene

    def point(self):
        step = self.dice.choice((1, 1, 0.5, 0.01))
        return tuple(round(self.dice.uniform(0, side) / step) * step for side in (self.scene.columns, self.scene.rows))

    def square(self):
        return self.dice.randrange(self.scene.columns), self.dice.randrange(self.scene.rows)

    def __missing__(self, blank):
        choice = self.dice.choice
        return {
            "p": "{:.2f},{:.2f}".format(*self.point()),
            "s": "{},{}".format(*self.square()),
            "n": self.dice.randint(-3, 3),
            "type": choice(("wall", "door", "secret", "window", "portcullis", "curtain", "casement", "railing")),
            "ground": choice(("floor", "solid", "water", "low")),
            "who": choice([creature.name for creature in self.scene.creatures] or ["nobody"]),
        }[blank]


def edit_at_random(dice, session):
    game, scene = session.game, session.game.scene
    blanks = Blanks(dice, scene)
    if dice.random() < 0.75:
        run_line(session, dice.choice(LINES).format_map(blanks))
        return
    (left, right), (top, bottom) = (sorted(axis) for axis in zip(blanks.point(), blanks.point(), strict=True))
    picked = picked_in(scene, (left, top, right, bottom), ground=dice.random() < 0.5)
    commands = (
        Erase(picked),
        Shift(picked, (dice.randint(-2, 2), dice.randint(-2, 2)), dice.random() < 0.5),
        Paste(copy(game, picked, [creature.id for creature in scene.creatures[:2]]), blanks.square()),
        MoveCorner(dice.choice([wall.a for wall in scene.walls] or [(0, 0)]), blanks.point()),
        PutFeature(Stroke(0, (blanks.point(), blanks.point(), blanks.point()))),
        AddScenes(game.but(scenes=(scene,))),
    )
    session.do(dice.choice(commands))


@given(st.integers(0, 10**6), st.sampled_from(bundled_names()))
def test_any_edits_leave_a_game_that_is_valid_and_can_be_shown_and_saved(seed, rules):
    dice, session = Random(seed), Session(random_game(seed, rules))
    for _ in range(25):
        with suppress(VttError):
            edit_at_random(dice, session)
        validate(session.game)
    assert session.cursor > 0
    assert gm_view(session.game).map.terrain == session.game.scene.terrain
    player_view(session.game)
    file = io.BytesIO()
    vttmap.write(session.game, file)
    file.seek(0)
    assert vttmap.read(file).game == session.game
