import errno
import threading

import pytest

from tests.importers.files import MARKUP
from tests.sketches import sketch
from tests.storage.faults import failing
from vtt.engine.play.health import Damage
from vtt.storage import saving, vttmap
from vtt.storage.recovery import recoverable
from vtt.storage.versions import Versions


def hurt(gm):
    gm.desk.do(Damage((gm.who("A").id,), 1))
    gm.settle()
    return gm.game


@pytest.fixture
def path(gm, picks, tmp_path):
    """The file of the open game, which has one unsaved change."""
    gm.open(sketch("A.b"))
    picks.append(tmp_path / f"{MARKUP}Zoë 竜")
    gm.key("Ctrl+S")
    gm.wait()
    hurt(gm)
    return tmp_path / f"{MARKUP}Zoë 竜.vttmap"


def test_the_first_save_asks_for_a_name_and_later_ones_do_not(gm, path):
    assert "•" in gm.window.windowTitle()
    gm.key("Ctrl+S")
    gm.wait()
    assert vttmap.load(path).game == gm.game
    assert gm.window.windowTitle().startswith(f"{MARKUP}Zoë 竜 –")
    gm.key("Ctrl+Z")
    assert gm.desk.session.unsaved


def test_play_goes_on_during_a_save_and_a_second_save_waits_its_turn(gm, path, monkeypatch):
    disk, save = threading.Event(), vttmap.save
    monkeypatch.setattr(saving.vttmap, "save", lambda *args: disk.wait() and save(*args))
    for again in (False, True):
        disk.clear()
        before = gm.game
        gm.key("Ctrl+S")
        hurt(gm)
        if again:
            gm.key("Ctrl+S")
        disk.set()
        gm.wait()
        assert vttmap.load(path).game == (gm.game if again else before)
        assert gm.desk.session.unsaved != again


def test_a_full_disk_leaves_the_game_unsaved_and_offers_another_place(gm, path, picks):
    with failing(0, errno.ENOSPC, lasting=True):
        gm.key("Ctrl+S")
        gm.wait()
    assert "disk is full" in gm.toasts and gm.desk.session.unsaved
    picks.append(path.with_name("other.vttmap"))
    gm.push("Save as…")
    gm.wait()
    assert vttmap.load(path.with_name("other.vttmap")).game == gm.game
    assert "disk is full" not in gm.toasts and not gm.desk.session.unsaved


def test_a_file_changed_by_someone_else_is_replaced_only_when_the_gm_says_so(gm, path):
    theirs = sketch("Z")
    vttmap.save(theirs, path)
    gm.key("Ctrl+S")
    gm.wait()
    assert "changed by another" in gm.toasts and vttmap.load(path).game == theirs
    gm.push("Replace it")
    gm.wait()
    assert vttmap.load(path).game == gm.game


def test_a_name_typed_without_its_suffix_never_replaces_a_file_unasked(gm, path, picks):
    other = path.with_name("other.vttmap")
    other.write_bytes(b"precious")
    picks.append(path.with_name("other"))
    gm.key("Ctrl+Shift+S")
    gm.wait()
    assert other.read_bytes() == b"precious" and "already exists" in gm.toasts


@pytest.mark.parametrize("key", ["Ctrl+N", "Ctrl+W", "Ctrl+Q"])
def test_cancelling_the_question_keeps_the_game(gm, path, answer, key):
    game = gm.game
    answer("Cancel")
    gm.key(key)
    assert answer.asked == [f"Save the changes to {MARKUP}Zoë 竜?"]
    assert gm.game is game and gm.desk.playing and gm.window.isVisible()


def test_answering_save_saves_and_then_goes_on(gm, path, answer, home):
    game = gm.game
    answer("Save")
    gm.key("Ctrl+Q")
    assert vttmap.load(path).game == game and not gm.window.isVisible()
    assert list((home / "recovery").iterdir()) == []


def test_if_that_save_fails_the_window_stays(gm, path, answer):
    path.chmod(0o444)
    answer("Save")
    gm.key("Ctrl+Q")
    assert gm.window.isVisible() and "read-only" in gm.toasts


def test_not_saving_leaves_nothing_to_recover_but_keeps_a_copy(gm, path, answer, home):
    game = gm.game
    answer("Don't save")
    gm.key("Ctrl+Q")
    assert recoverable(home) == [] and vttmap.load(path).game != game
    assert Versions(home).load(Versions(home).all()[0]).game == game


def test_a_failed_load_changes_nothing(gm, path, picks, answer):
    game, broken = gm.game, path.with_name("broken.vttmap")
    broken.write_bytes(path.read_bytes()[:100])
    picks.append(broken)
    answer("Don't save")
    gm.key("Ctrl+O")
    gm.wait()
    assert "broken.vttmap" in gm.toasts
    assert gm.game is game and gm.desk.session.path == path and gm.desk.session.unsaved


def test_an_earlier_version_of_the_open_game_comes_back_as_one_undoable_step(gm, path):
    first = vttmap.load(path).game
    gm.key("Ctrl+S")
    gm.wait()
    latest = hurt(gm)
    gm.choose("Earlier versions…")
    gm.wait()
    gm.push("Restore")
    gm.wait()
    assert gm.game == first and gm.desk.session.path == path
    gm.choose("Undo")
    assert gm.game is latest


def test_an_earlier_version_of_another_game_opens_as_a_copy(gm, path):
    first = vttmap.load(path).game
    gm.key("Ctrl+S", "Ctrl+W")
    gm.wait()
    gm.push("Earlier versions…")
    gm.push("Restore")
    gm.wait()
    assert (gm.game, gm.desk.session.path, gm.desk.session.unsaved) == (first, None, True)


def test_a_new_map_keeps_the_rules_and_has_dice_of_its_own(gm):
    gm.open(sketch("A", "pf2e"))
    seeds = set()
    for _ in range(2):
        gm.key("Ctrl+N")
        seeds.add(gm.game.seed)
    assert (gm.game.rules.name, gm.game.scene.creatures, len(seeds)) == ("pf2e", (), 2)


def test_a_slow_save_can_be_cancelled_and_leaves_the_old_file(gm, path, monkeypatch, qtbot):
    before, disk, write = path.read_bytes(), threading.Event(), vttmap.write
    monkeypatch.setattr(vttmap, "write", lambda *args: disk.wait() and write(*args))
    gm.key("Ctrl+S")
    try:
        qtbot.waitUntil(lambda: gm.shows("Cancel"))
        gm.push("Cancel")
    finally:
        disk.set()
    gm.wait()
    assert path.read_bytes() == before and gm.desk.session.unsaved and "cancelled" in gm.toasts


def test_opening_the_open_games_own_file_and_answering_save_opens_what_was_saved(gm, path, picks, answer):
    game = gm.game
    picks.append(path)
    answer("Save")
    gm.key("Ctrl+O")
    gm.wait()
    assert gm.game.scenes == vttmap.load(path).game.scenes == game.scenes


def test_a_file_that_changes_while_the_question_is_up_is_read_again(gm, path, picks, monkeypatch):
    other, theirs = path.with_name("other.vttmap"), sketch("Z..")
    vttmap.save(sketch("Y"), other)
    monkeypatch.setattr(gm.desk, "may_discard", lambda: vttmap.save(theirs, other) or True)
    picks.append(other)
    gm.key("Ctrl+O")
    gm.wait()
    assert gm.game.scenes == theirs.scenes
