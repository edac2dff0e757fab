import errno
import itertools
import queue
import shutil
import threading

import pytest

from tests.saves.write import sample
from tests.storage.faults import failing
from tests.storage.games import MAP_PICTURE, Step, pictured, with_pictured_scenes
from vtt.console.lines import run_line
from vtt.errors import FileProblem
from vtt.geometry.walls import Wall
from vtt.model.game import picture_key
from vtt.model.record import find
from vtt.session import recorder as recorder_module
from vtt.session.recorder import UNDO_STEPS_KEPT, Recorder
from vtt.session.session import Session
from vtt.storage import journal
from vtt.storage.journal import read_snapshot
from vtt.storage.kept_pictures import KeptPictures
from vtt.storage.recovery import RecoverySlot, claim, recoverable
from vtt.storage.versions import Versions


class Table:
    def __init__(self, home, game=None):
        self.home, self.reports = home, []
        self.session = Session(game or pictured())
        self.recorder = Recorder(self.session, home, self.reports.append)

    def play(self, *numbers):
        for number in numbers:
            self.session.do(Step(number))
            self.recorder.flush()

    @property
    def folder(self):
        (folder,) = (self.home / "recovery").iterdir()
        return folder

    @property
    def stored(self):
        return read_snapshot(self.folder)[0]


@pytest.fixture
def table(home):
    table = Table(home)
    table.recorder.flush()
    yield table
    table.recorder.close()


def test_the_store_follows_every_action_undo_and_redo(table, monkeypatch):
    monkeypatch.setattr(journal, "SLACK_BYTES", 1000)
    session = table.session
    for number in range(70):
        table.play(number)
        for _ in range(number % 7 == 6 and 3):
            session.undo()
        if number % 14 == 6:
            session.redo()
        table.recorder.flush()
        stored = table.stored
        assert stored.game == session.game
        assert list(stored.history) == session.history[-len(stored.history) :]


def test_an_action_is_stored_even_if_whatever_shows_it_fails(table):
    table.session.listeners.insert(0, lambda events: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        table.session.do(Step(1))
    table.recorder.flush()
    assert table.stored.game == table.session.game != pictured()


def test_undoing_past_the_stored_history_is_followed_too(table):
    table.play(*range(UNDO_STEPS_KEPT + 10))
    assert len(table.stored.history) == UNDO_STEPS_KEPT + 1
    while table.session.cursor:
        table.session.undo()
    table.recorder.flush()
    assert list(table.stored.history) == table.session.history[: UNDO_STEPS_KEPT + 1]


def test_an_action_on_a_big_map_writes_a_few_hundred_bytes_and_no_picture(home):
    game = pictured()
    walls = tuple(Wall(id, (0.0, id / 1e4), (1.0, 1.0)) for id in range(1, 10_001))
    table = Table(home, game.with_scene(game.scene.but(walls=walls)))
    table.recorder.flush()
    picture = table.folder / "pictures" / picture_key(MAP_PICTURE)
    written, size = picture.stat(), (table.folder / "journal").stat().st_size
    table.play(*range(20))
    assert (table.folder / "journal").stat().st_size - size < 20 * 600
    assert (picture.stat().st_ino, picture.stat().st_mtime_ns) == (written.st_ino, written.st_mtime_ns)
    history = table.stored.history
    assert history[0][1].scene.walls[5000] is find(history[-1][1].scene.walls, 5001), (
        "recovered steps share their walls"
    )
    table.recorder.close()


def test_play_does_not_wait_for_a_stalled_disk(table, monkeypatch):
    disk, append = threading.Event(), journal.checksummed.append
    monkeypatch.setattr(journal.checksummed, "append", lambda *args: disk.wait() and append(*args))
    for number in range(5):
        table.session.do(Step(number))
    assert table.stored.game == pictured()
    disk.set()
    table.recorder.flush()
    assert list(table.stored.history) == table.session.history


@pytest.mark.parametrize("unsaved", [False, True])
def test_what_is_unsaved_never_waits_for_the_first_frame(home, monkeypatch, unsaved):
    monkeypatch.setattr(recorder_module, "FIRST_FRAME_SECONDS", 600)
    written = queue.SimpleQueue()
    monkeypatch.setattr(RecoverySlot, "write", lambda slot, snapshot: written.put(snapshot.game))
    session = Session(pictured())
    session.open(session.game, unsaved=unsaved)
    recorder = Recorder(session, home)
    try:
        if not unsaved:
            session.do(Step(1))
        assert session.game in (written.get(timeout=60) for _ in range(2))
    finally:
        recorder.close()


def test_a_journal_cut_or_spoiled_anywhere_gives_the_last_whole_action(table, tmp_path):
    ends = [(table.folder / "journal").stat().st_size]
    for number in range(3):
        table.play(number)
        ends.append((table.folder / "journal").stat().st_size)
    copy = shutil.copytree(table.folder, tmp_path / "copy", ignore=shutil.ignore_patterns("lock"))
    data = (copy / "journal").read_bytes()
    for cut in range(ends[0], ends[-1], 13):
        for rest in (b"", bytes(500), bytes([data[cut] ^ 1]) + data[cut + 1 :]):
            (copy / "journal").write_bytes(data[:cut] + rest)
            whole = sum((data[:cut] + rest).startswith(data[:end]) for end in ends)
            assert read_snapshot(copy)[0].game == table.session.history[whole - 1][1]


@pytest.mark.parametrize("afresh", [False, True])
def test_whichever_step_fails_the_store_holds_a_true_game_and_catches_up(tmp_path, monkeypatch, afresh):
    monkeypatch.setattr(journal, "SLACK_BYTES", -(10**9) if afresh else 10**9)
    monkeypatch.setattr(recorder_module, "AUTOSAVE_SECONDS", 0)
    new_picture = next(n for n in itertools.count() if len(Session(pictured()).do(Step(n)).game.pictures) == 3)
    told = 0
    for step in itertools.count():
        table = Table(tmp_path / str(step))
        table.recorder.flush()
        with failing(step) as faults:
            table.play(new_picture)
        assert table.stored.game in ([pictured(), table.session.game] if table.reports else [table.session.game])
        table.play(100)
        assert list(table.stored.history) == table.session.history
        assert not table.reports or ("no space" in table.reports[0] and table.reports[1:] == [None])
        kept = Versions(table.home)
        assert all(not kept.load(version).warnings for version in kept.all())
        told += bool(table.reports)
        table.recorder.close()
        if not faults.struck:
            break
    assert told >= 6


def test_a_failed_write_is_tried_again_without_another_action(home, monkeypatch):
    monkeypatch.setattr(recorder_module, "RETRY_SECONDS", 0.01)
    session, mended = Session(pictured()), threading.Event()
    recorder = Recorder(session, home, lambda trouble: trouble or mended.set())
    recorder.flush()
    with failing(0, errno.EIO):
        session.do(Step(1))
        assert mended.wait(30)
    recorder.close()
    assert read_snapshot(recoverable(home)[0].folder)[0].game == session.game


def test_large_pictures_follow_the_journal_and_are_tried_again_until_they_are_in(home, monkeypatch):
    monkeypatch.setattr(recorder_module, "RETRY_SECONDS", 0.01)
    room, keep, reports = threading.Event(), KeptPictures.keep, queue.SimpleQueue()

    def keep_if_there_is_room(*args):
        if not room.is_set():
            raise OSError(errno.ENOSPC, "No space")
        keep(*args)

    monkeypatch.setattr(KeptPictures, "keep", keep_if_there_is_room)
    session = Session(with_pictured_scenes(pictured(), 2, journal.QUICK_BYTES))
    recorder = Recorder(session, home, reports.put)
    for line in ("damage A 1", "damage A 2"):
        run_line(session, line)
        recorder.flush()
    (folder,) = home.glob("recovery/*")
    assert "no space" in reports.get_nowait() and reports.empty()
    assert read_snapshot(folder)[0].game.who("A").hp == 7
    room.set()
    assert reports.get(timeout=60) is None
    assert list(read_snapshot(folder)[0].history) == session.history
    recorder.close()


def test_a_store_that_is_deleted_in_mid_game_is_written_again(table):
    shutil.rmtree(table.home / "recovery", ignore_errors=True)
    table.play(1)
    assert table.stored.game == table.session.game
    assert recoverable(table.home) == []


def test_two_copies_keep_their_own_games_and_neither_offers_the_others(table):
    other = Table(table.home)
    table.play(1)
    other.play(2, 3)
    assert recoverable(table.home) == []
    other.recorder.close()
    (found,) = recoverable(table.home)
    assert read_snapshot(found.folder)[0].game == other.session.game
    slot = claim(found.folder)
    with pytest.raises(FileProblem, match="another Fivefoot window"):
        claim(found.folder)
    slot.release()


def test_a_recovered_game_stays_in_the_store_until_it_is_saved(table, tmp_path):
    table.play(1, 2)
    table.recorder.close()
    for save in (False, True):
        (found,) = recoverable(table.home)
        again = Table(table.home)
        again.recorder.resume(claim(found.folder), read_snapshot(found.folder)[0])
        assert again.session.unsaved and again.session.history == table.session.history
        if save:
            again.session.mark_saved(again.session.game, tmp_path / "a.vttmap", "")
        again.recorder.close()
    assert list((table.home / "recovery").iterdir()) == []


def test_opening_another_game_leaves_an_unsaved_one_on_offer(table):
    table.play(1)
    left = table.session.game
    table.session.open(pictured())
    table.recorder.flush()
    assert [read_snapshot(found.folder)[0].game for found in recoverable(table.home)] == [left]


def test_a_discarded_game_is_not_offered_but_can_still_be_restored(table):
    table.play(1)
    table.recorder.discard()
    table.recorder.close()
    kept = Versions(table.home)
    assert recoverable(table.home) == []
    assert [(version.kind, kept.load(version).game) for version in kept.all()] == [("discarded", table.session.game)]


def test_a_damaged_picture_in_the_store_costs_only_itself(table):
    table.play(1)
    (table.folder / "pictures" / picture_key(MAP_PICTURE)).write_bytes(b"?")
    snapshot, warnings = read_snapshot(table.folder)
    assert snapshot.game.scene == table.session.game.scene.but(backdrop=None)
    assert len(warnings) == 1


def test_a_fight_comes_back_with_its_pending_reaction_fog_and_the_tables_view(home):
    table = Table(home, sample())
    for line in ("frame locked at 2,2 across 6", "answer no", "move Zoë 5,7", "undo", "undo"):
        run_line(table.session, "force " + line)
        table.recorder.flush()
    assert table.stored.game.scene.pending and table.stored.game.scene.frame.mode == "locked"
    assert list(table.stored.history) == table.session.history
    table.recorder.close()
