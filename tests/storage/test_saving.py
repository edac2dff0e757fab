import errno
import itertools
import os
import sys
from contextlib import nullcontext
from pathlib import Path

import pytest

from tests.storage.faults import failing, refuse
from tests.storage.games import pictured
from vtt.errors import FileProblem
from vtt.storage import atomic, vttmap
from vtt.storage.saving import ChangedElsewhere, fingerprint, save_keeping_previous
from vtt.storage.versions import Versions

OLD = pictured()
NEW = OLD.but(seed=1)


@pytest.fixture
def path(tmp_path):
    vttmap.save(OLD, tmp_path / "a.vttmap")
    return tmp_path / "a.vttmap"


@pytest.mark.parametrize("lasting", [False, True])
def test_whichever_step_of_a_save_fails_the_file_is_the_old_or_the_new_and_the_gm_is_told_which(path, home, lasting):
    outcomes = set()
    for step in itertools.count():
        vttmap.save(OLD, path)
        with failing(step, errno.EIO, lasting=lasting) as faults:
            try:
                save_keeping_previous(NEW, path, Versions(home / str(step)))
                expected = NEW
            except FileProblem:
                expected = OLD
        assert vttmap.load(path).game == expected
        assert lasting or list(path.parent.iterdir()) == [path]
        kept = Versions(home / str(step))
        assert all(kept.load(version).game == OLD for version in kept.all())
        outcomes.add(expected is NEW)
        if not faults.struck:
            break
    assert step > 15 and outcomes == {False, True}


@pytest.mark.parametrize(
    ("code", "words"),
    [(errno.ENOSPC, "disk is full"), (errno.EROFS, "read-only"), (errno.EACCES, "read-only"), (errno.EIO, "somewhere")],
)
def test_each_kind_of_failure_names_its_cause_and_a_way_out(path, code, words):
    with failing(0, code), pytest.raises(FileProblem, match=words):
        vttmap.save(NEW, path)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a cap on file size")
def test_a_disk_that_really_fills_leaves_the_old_file(path):
    import resource

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, before[1]))
    try:
        with pytest.raises(FileProblem, match="disk is full"):
            vttmap.save(NEW, path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert vttmap.load(path).game == OLD
    assert list(path.parent.iterdir()) == [path]


def test_a_missing_folder_a_folder_and_a_read_only_file_are_each_explained(path):
    path.chmod(0o444)
    for target, words in ((path / ".." / "no" / "a", "isn't there"), (path.parent, "a folder"), (path, "read-only")):
        with pytest.raises(FileProblem, match=words):
            vttmap.save(NEW, target)


@pytest.mark.parametrize(("refusals", "saved"), [(3, True), (99, False)])
def test_a_locked_file_is_tried_again_before_giving_up(path, monkeypatch, refusals, saved):
    tries, replace = itertools.count(), Path.replace

    def locked(draft, target):
        if next(tries) < refusals:
            raise PermissionError(errno.EACCES, "in use")
        replace(draft, target)

    monkeypatch.setattr(Path, "replace", locked)
    monkeypatch.setattr(atomic.time, "sleep", lambda seconds: None)
    if saved:
        vttmap.save(NEW, path)
    else:
        with pytest.raises(FileProblem, match="locked"):
            vttmap.save(NEW, path)
    assert vttmap.load(path).game == (NEW if saved else OLD)


@pytest.mark.skipif(sys.platform != "win32", reason="elsewhere an open file can be replaced")
def test_a_file_that_is_really_held_open_is_called_locked_until_it_is_let_go(path, monkeypatch):
    with path.open("rb") as held:
        monkeypatch.setattr(atomic.time, "sleep", lambda seconds: None)
        with pytest.raises(FileProblem, match="locked"):
            vttmap.save(NEW, path)
        assert vttmap.load(path).game == OLD and list(path.parent.iterdir()) == [path]
        monkeypatch.setattr(atomic.time, "sleep", lambda seconds: held.close())
        vttmap.save(NEW, path)
    assert vttmap.load(path).game == NEW


@pytest.mark.parametrize("refused", [["replace"], ["replace", "open"]])
def test_what_another_program_writes_while_it_has_the_file_locked_is_not_lost(path, home, monkeypatch, refused):
    opened, theirs = fingerprint(path), OLD.but(seed=2)

    def their_write_ends(seconds):
        lock.undo()
        vttmap.save(theirs, path)

    monkeypatch.setattr(atomic.time, "sleep", their_write_ends)
    with monkeypatch.context() as lock, pytest.raises(ChangedElsewhere):
        refuse(lock, path, *refused)
        save_keeping_previous(NEW, path, Versions(home), opened)
    assert vttmap.load(path).game == theirs


def test_a_file_that_cannot_be_read_is_not_taken_for_absent(path, home, monkeypatch):
    monkeypatch.setattr(atomic.time, "sleep", lambda seconds: None)
    with monkeypatch.context() as lock, pytest.raises(FileProblem, match="locked"):
        refuse(lock, path, "open")
        save_keeping_previous(NEW, path, Versions(home), "as it was opened")
    assert vttmap.load(path).game == OLD


@pytest.mark.parametrize("locked", [False, True])
def test_saving_again_and_again_does_not_crowd_out_the_previous_saves(path, home, monkeypatch, locked):
    kept = Versions(home)
    for seed in (1, 2, 3):
        save_keeping_previous(OLD.but(seed=seed), path, kept)
    monkeypatch.setattr(atomic.time, "sleep", lambda seconds: None)
    if locked:
        refuse(monkeypatch, path, "replace")
    for _ in range(6):
        with pytest.raises(FileProblem, match="locked") if locked else nullcontext():
            save_keeping_previous(OLD.but(seed=3), path, kept)
    assert sorted(kept.load(version).game.seed for version in kept.all()) == [OLD.seed, 1, 2, 3]


@pytest.mark.skipif(sys.platform == "win32", reason="needs links and modes")
def test_a_save_keeps_a_link_and_the_files_permissions(path):
    link = path.with_name("link.vttmap")
    link.symlink_to(path)
    path.chmod(0o640)
    vttmap.save(NEW, link)
    assert link.is_symlink() and path.stat().st_mode & 0o777 == 0o640
    assert vttmap.load(path).game == NEW


def test_a_file_changed_by_someone_else_is_replaced_only_on_request_and_their_version_is_kept(path, home):
    opened, theirs, kept = fingerprint(path), OLD.but(seed=2), Versions(home)
    vttmap.save(theirs, path)
    with pytest.raises(ChangedElsewhere):
        save_keeping_previous(NEW, path, kept, opened)
    assert vttmap.load(path).game == theirs
    save_keeping_previous(NEW, path, kept)
    assert [kept.load(version).game for version in kept.all()] == [theirs]


def test_a_file_that_was_only_touched_or_was_deleted_is_no_conflict(path, home):
    opened = fingerprint(path)
    os.utime(path, (5, 5))
    opened = save_keeping_previous(NEW, path, Versions(home), opened)
    path.unlink()
    assert save_keeping_previous(NEW, path, Versions(home), opened) == opened
