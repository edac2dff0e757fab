"""Only the party's movement or the GM's own reveal shows the players more."""

import pytest
from msgspec.structs import replace

from tests.sketches import sketch
from tests.ui.driver import SHIFT
from tests.ui.gm.table.fields import open_screen
from tests.ui.pixels import differing, grabbed
from vtt.engine.apply import apply
from vtt.engine.play.move import Move
from vtt.engine.play.rules import ChangeRules
from vtt.engine.play.table import ShowScene
from vtt.engine.scenes import AddScenes, DeleteScene
from vtt.model.draft import Rewound
from vtt.projection.players.exposure import exposure, shows_more
from vtt.rules.conditions import ConditionRule
from vtt.session.restore import RestoreVersion
from vtt.ui.gm.table.curtain import Curtain


def dungeon(fog="off", rules="skirmish"):
    return sketch("A....... ........ ..o....b", rules, fog=fog, walls=[((4, 1), (4, 3))], o={"name": "Orc"})


@pytest.fixture
def tv(gm, presenter):
    gm.open(dungeon("sight"))
    return open_screen(gm, presenter)


def stays_black_until_b(gm, tv):
    gm.settle()
    said = "black" in gm.toasts  # now, as the message may time out while a background job ends
    gm.wait()
    black = not grabbed(tv).any()
    gm.key("B")
    return black and said and grabbed(tv).any()


def test_undoing_the_fog_of_a_newly_opened_map(gm, tv):
    gm.open(dungeon())
    gm.line("fog sight")
    gm.key("B")
    assert grabbed(tv).any()
    gm.key("Ctrl+Z")
    assert gm.game.scene.fog.mode == "off"
    assert stays_black_until_b(gm, tv)


def test_restoring_a_version_without_fog(gm, tv):
    gm.desk.do(RestoreVersion(dungeon()))
    assert stays_black_until_b(gm, tv)


def test_presenting_a_new_import_but_only_the_first_time(gm, tv):
    gm.desk.do(AddScenes(dungeon()))
    gm.line("present")
    assert stays_black_until_b(gm, tv)
    gm.key("Ctrl+Z", "Ctrl+Shift+Z")
    assert gm.game.shown == gm.game.current != 1
    assert grabbed(tv).any()


def test_a_scene_with_its_fog_set_is_presented_at_once(gm, presenter, tv):
    gm.desk.do(AddScenes(dungeon("sight")))
    gm.line("present")
    assert gm.game.shown != 1
    assert not presenter.blackout


def test_a_new_import_is_not_taken_for_a_deleted_one_that_was_shown(gm, tv):
    gm.desk.do(AddScenes(dungeon()))
    gm.line("present")
    gm.key("B")
    for command in (ShowScene(1), DeleteScene(2), AddScenes(dungeon()), ShowScene(2)):
        assert gm.desk.do(command)
    assert stays_black_until_b(gm, tv)


@pytest.mark.parametrize("line", ["hide Orc", "condition Orc invisible", "conceal all"])
def test_undoing_what_hid_something(gm, tv, line):
    gm.line("reveal all", "fog hand", line)
    gm.key("Ctrl+Z")
    assert stays_black_until_b(gm, tv)


@pytest.mark.parametrize("made", ["prop chest 2,0", "paint water 2,0", "height 10 2,0", "wall 2,0 2,1"])
def test_undoing_back_to_a_map_that_they_were_never_shown(gm, tv, made):
    gm.key("B")
    gm.line(made, "erase 2,0.5" if "wall" in made else "paint solid 2,0")
    gm.key("B", "Ctrl+Z")
    assert stays_black_until_b(gm, tv)


@pytest.mark.parametrize("lines", [["reveal all"], ["remove b", "remove Orc", "reveal all", "prop chest 5,2"]])
def test_fog_by_hand_would_show_what_is_now_in_a_remembered_room(gm, tv, lines):
    gm.key("B")
    gm.line(*lines)
    gm.key("B")
    assert grabbed(tv).any()
    gm.line("fog hand")
    assert stays_black_until_b(gm, tv)


def test_fog_by_hand_that_shows_nothing_new_needs_no_blackout(gm, presenter, tv):
    gm.line("remove b", "fog hand")
    assert not presenter.blackout


@pytest.mark.parametrize("line", ["fog hand", "reveal all"])
def test_redoing_what_would_bring_a_remembered_room_up_to_date(gm, tv, line):
    gm.line("remove b", "reveal all", "prop chest 5,2")
    assert gm.game.scene.fog.remembered
    gm.key("B")
    gm.line(line)
    gm.key("Ctrl+Z", "B", "Ctrl+Shift+Z")
    assert stays_black_until_b(gm, tv)


def test_undoing_a_change_to_unexplored_ground_needs_no_blackout(gm, presenter, tv):
    gm.key("B")
    gm.line("prop chest 5,2", "erase 5.5,2.5")
    gm.key("B", "Ctrl+Z")
    assert gm.game.scene.props
    assert not presenter.blackout


def test_rules_under_which_a_secret_condition_is_none(gm, tv):
    gm.open(dungeon(rules="dnd5e"))
    gm.line("condition Orc hidden")
    gm.key("B")
    rules = gm.game.rules
    gm.desk.do(ChangeRules(replace(rules, conditions=rules.conditions | {"hidden": ConditionRule()})))
    assert stays_black_until_b(gm, tv)


@pytest.mark.parametrize(
    "line",
    [
        *("move A 6,0", "move Orc 5,2", "remove Orc", "damage Orc 3", "condition Orc prone", "reveal all"),
        *("rules pf2e", "prop chest 2,0", "paint water 2,0", "erase 4,1.5"),
    ],
)
def test_ordinary_play_is_undone_and_redone_without_a_blackout(gm, presenter, tv, line):
    gm.line(line)
    after = gm.game
    gm.key("Ctrl+Z", "Ctrl+Shift+Z")
    assert gm.game is after
    assert not presenter.blackout


def test_an_undo_and_a_redo_between_two_frames_cast_no_doubt_on_the_next_move():
    curtain, game = Curtain(), dungeon("sight")
    moved = apply(game, Move((game.who("A").id,), ((7, 0),))).game
    assert shows_more(moved, exposure(game))
    curtain.objection(game)
    curtain.changed(game, game, (Rewound(),))
    assert (curtain.objection(game), curtain.objection(moved)) == ("", "")


def test_the_ruler_is_the_gms_own_until_it_is_shown(gm, tv):
    gm.key("R")
    bare = grabbed(tv)
    gm.drag("A", (3, 1))
    assert "ft" in gm.captions
    assert not differing(grabbed(tv), bare).any()
    gm.drag("A", (3, 1), modifiers=SHIFT)
    with_shift = grabbed(tv)
    assert differing(with_shift, bare).any()
    gm.push("Players see it")
    assert not differing(grabbed(tv), bare).any()
    gm.drag("A", (3, 1))
    assert not differing(grabbed(tv), with_shift).any()
