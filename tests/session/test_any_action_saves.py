"""Whatever is accepted leaves a game that saves and reopens. The action that would cross a limit is refused."""

import io
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.engine.test_any_edit import Blanks, edit_at_random
from tests.sketches import sketch, table
from tests.storage.games import Chatter, with_pictured_scenes
from tests.strategies import random_game
from vtt import limits
from vtt.console.lines import run_line
from vtt.engine.command import Command
from vtt.engine.creatures.roster import EditCreature
from vtt.engine.knowledge.fog import FogAll
from vtt.engine.play.table import AddHandout
from vtt.engine.scenes import AddScenes
from vtt.errors import FileProblem, Refusal, VttError
from vtt.importers.opening import open_bytes
from vtt.model.creature import Attack
from vtt.rulesets.loading import bundled_names
from vtt.session.session import Session
from vtt.storage import vttmap
from vtt.storage.json_bounds import count_values

LINES = (
    "scene duplicate",
    "scene duplicate",
    "height 10 0,0 {s}",
    "add 9 Orc at {s}",
    "set {who} notes {long}",
    "set {who} public_name {long}",
    "condition {who} {long}",
    "damage {who} 3 {long}",
    "label {p} {long}",
    "linger blast 10 at {p} damage 1d4 named {long}",
    "resolve blast 20 at {p} damage 2d6",
    "rules {rules}",
    "next",
    "redo",
)


def act_at_random(dice, session):
    scene = session.game.scene
    blanks = Blanks(dice, scene)
    blanks |= {"long": dice.choice('é,x["') * dice.choice((9, 900, 2100)), "rules": dice.choice(bundled_names())}
    odd = dice.choice((5, -5, 10**10, 2.5, float("nan")))
    who = dice.choice(scene.creatures) if scene.creatures else None
    match dice.randrange(9):
        case 0:
            session.do(AddHandout(blanks["long"], dice.randbytes(dice.choice((10, 3000)))))
        case 1:
            session.do(AddScenes(with_pictured_scenes(sketch("a"), 1, 3000, dice.random())))
        case 2:
            session.do(Chatter(0, dice.choice((3, 30, 700))))
        case 3 if who:
            attacks = (Attack("Bow", range=odd),)
            session.do(EditCreature(dice.choice((who.but(dr=odd), who.but(attacks=attacks)))))
        case 4 | 5 | 6:
            run_line(session, dice.choice(LINES).format_map(blanks))
        case _:
            edit_at_random(dice, session)


def reopened(game):
    file = io.BytesIO()
    vttmap.write(game, file)
    return vttmap.read(file).game


@given(st.integers(0, 10**6), st.sampled_from(bundled_names()))
def test_with_every_limit_close_at_hand_each_accepted_action_saves_and_reopens(seed, rules):
    dice, session = Random(seed), Session(random_game(seed, rules))
    text = vttmap.game_json(session.game)
    with pytest.MonkeyPatch.context() as patch:
        for name, most in {
            "JSON_BYTES": len(text) + dice.choice((3000, 300_000)),
            "JSON_VALUES": count_values(text) + dice.choice((500, 30_000)),
            "PICTURE_BYTES": 7000,
            "SAVE_BYTES": len(text) + 310_000,
            "ZIP_MEMBERS": 6,
            "WALLS": len(session.game.scene.walls) + 30,
            "TEXT_LENGTH": 2000,
            "LOG_BYTES": 100_000,
        }.items():
            patch.setattr(limits, name, most)
        for _ in range(15):
            with suppress(VttError):
                act_at_random(dice, session)
                game, text = session.game, vttmap.game_json(session.game)
                assert session.save_check.size(game) == (len(text), count_values(text))
        for _, game in session.history:
            assert reopened(game) == game.but(pictures={key: game.pictures[key] for key in game.pictures_in_use()})
    assert len(session.history) > 1


def test_a_very_long_text_is_refused_and_the_longest_allowed_is_kept():
    session = Session(sketch("A"))
    with pytest.raises(Refusal, match="the value of notes is longer than 1,000,000 characters"):
        session.do(EditCreature(session.game.who("A").but(notes="é" * 1_000_001)))
    session.do(EditCreature(session.game.who("A").but(notes="é" * 1_000_000)))
    assert session.cursor == 1 and reopened(session.game) == session.game


def test_a_game_that_is_full_of_pictures_has_room_again_once_a_scene_is_deleted(monkeypatch):
    monkeypatch.setattr(limits, "PICTURE_BYTES", 2 << 20)
    say = table("A")
    first, second = (AddScenes(with_pictured_scenes(sketch("a"), 2, 1 << 20, seed)) for seed in range(2))
    say.session.do(first)
    with pytest.raises(Refusal, match="pictures come to at most 2 MB"):
        say.session.do(second)
    say("scene delete Map 2", "scene delete Map 3")
    say.session.do(second)
    assert len(reopened(say.session.game).pictures) == 2


def test_a_recovered_game_that_is_too_large_can_be_cut_down_until_it_saves(monkeypatch):
    say = table("A" + "." * 29 + (" " + "." * 30) * 29)
    say("height 10 0,0 29,29")
    monkeypatch.setattr(limits, "JSON_VALUES", count_values(vttmap.game_json(say.session.game)) + 1000)
    with pytest.raises(Refusal, match="too large to save"):
        say("scene duplicate")
    game = say.session.game
    say.session.open(game.but(scenes=(game.scene, *(game.scene.but(id=id, creatures=()) for id in (2, 3)))))
    say("scene 3", "scene delete", "scene 2", "scene delete")
    assert reopened(say.session.game) == say.session.game


def test_a_map_that_could_not_be_saved_is_not_imported(monkeypatch):
    monkeypatch.setattr(limits, "JSON_VALUES", 100)
    with pytest.raises(FileProblem, match="too large to save"):
        open_bytes(b'grid = "A.b"', "Sketch")


class Change(Command, frozen=True):
    changes: dict

    def run(self, draft):
        draft.change_creature(1, **self.changes)


def test_a_faulty_command_is_held_to_the_rules_of_a_file():
    session = Session(sketch("A."))
    deep = session.game.who("A")
    for _ in range(limits.NESTING):
        deep = deep.but(true_form=deep)
    for changes in ({"at": (2, 0)}, {"carried_by": 1}, {"picture": "x"}, {"side": "up"}, {"true_form": deep}):
        with pytest.raises(Refusal, match="could not be saved"):
            session.do(Change(changes))


def test_a_map_that_the_party_only_remembers_is_measured_as_it_comes_and_goes():
    session = Session(sketch("A...\n....", fog="sight", walls=[((2, 0), (2, 2))]))
    session.do(FogAll())
    for line in ("height 10 3,0 3,1", "undo"):
        run_line(session, line)
        assert (session.game.scene.fog.remembered is None) == (line == "undo")
        text = vttmap.game_json(session.game)
        assert session.save_check.size(session.game) == (len(text), count_values(text))
