"""What is remembered between changes must never differ from what is worked out afresh."""

import random
from contextlib import suppress

from hypothesis import given

from tests.projection.dungeons import COLUMNS, FEWER, ROWS, SEEDS, dungeon
from tests.sketches import sketch
from vtt.engine.command import Command
from vtt.engine.creatures.roster import PlaceCreatures
from vtt.engine.knowledge.fog import FogRoom, SetAmbient, SetFog
from vtt.engine.map.walls import RetypeWall, ToggleDoor
from vtt.errors import VttError
from vtt.memo import forget_all
from vtt.projection.gm.view import gm_view
from vtt.projection.players.view import player_view
from vtt.session.session import Session
from vtt.tactics.sight.party import visible_ids
from vtt.tactics.sight.regions import optics
from vtt.tactics.sight.sees import sees


class Dig(Command, frozen=True):
    row: int

    def run(self, draft):
        rows = list(draft.scene.terrain)
        rows[self.row] = rows[self.row].replace("#", ".", 1)
        draft.change_scene(terrain=tuple(rows))


def edit(session, choice):
    scene = session.game.scene
    square, wall = (choice.randrange(COLUMNS), choice.randrange(ROWS)), choice.choice(scene.walls).id
    commands = [
        PlaceCreatures((session.game.who("Ansa").id,), square),
        PlaceCreatures((choice.choice(scene.creatures).id,), square),
        ToggleDoor(choice.choice([w.id for w in scene.walls if w.opens] or [wall])),
        RetypeWall((wall,), choice.choice(["wall", "door", "window", "secret"])),
        FogRoom((square[0] + 0.5, square[1] + 0.5), cover=choice.random() < 0.5),
        choice.choice([SetAmbient("dark"), SetAmbient("dim"), SetFog("sight")]),
        Dig(square[1]),
        None,
    ]
    with suppress(VttError):
        command = choice.choice(commands)
        session.do(command, force=True) if command else session.undo()


@FEWER
@given(SEEDS)
def test_views_after_any_edits_and_undos_equal_fresh_ones(seed):
    session, choice, cached = Session(dungeon(seed, seed)), random.Random(seed), []
    for _ in range(6):
        edit(session, choice)
        cached.append((session.game, gm_view(session.game), player_view(session.game)))
    for game, *views in cached:
        forget_all()
        assert [gm_view(game), player_view(game)] == views


@given(SEEDS)
def test_the_players_map_has_exactly_the_creatures_that_one_of_the_party_sees(seed):
    game = dungeon(seed, seed, "sight")
    shown = tuple(c for c in game.scene.creatures if not c.hidden)
    game = game.with_scene(game.scene.but(creatures=shown))
    party = [c for c in shown if c.side == "party"]
    assert visible_ids(game) == {c.id for c in shown if c in party or any(sees(game, own, c) for own in party)}


def test_a_door_sweeps_again_only_for_the_eyes_that_it_concerns():
    session = Session(sketch("A...#B..", walls=[((2, 0), (2, 1), "door"), ((0, 0), (8, 0)), ((0, 1), (8, 1))]))
    before = [optics(session.game.scene).look(eye) for eye in ((0.5, 0.5), (5.5, 0.5))]
    session.do(ToggleDoor(1))
    after = [optics(session.game.scene).look(eye) for eye in ((0.5, 0.5), (5.5, 0.5))]
    assert [old is new for old, new in zip(before, after, strict=True)] == [False, True]
