import shutil

import pytest
from PySide6.QtGui import QColor

from tests.sketches import sketch
from tests.storage.faults import failing
from tests.storage.games import Step
from tests.ui.driver import Driver
from vtt.resources import MAPS
from vtt.session.recorder import Recorder
from vtt.session.session import Session
from vtt.storage import vttmap
from vtt.storage.recovery import recoverable
from vtt.storage.versions import Versions
from vtt.ui.app import start
from vtt.ui.gm.files import start_page
from vtt.ui.gm.files.cards import MapCard
from vtt.ui.gm.files.start_page import StartPage
from vtt.ui.gm.files.thumbnails import thumbnail_of_file


@pytest.fixture
def _thumbnails():
    """Here they are drawn, as in the app."""


@pytest.fixture
def crashed(home, tmp_path):
    """A session that was left with two unsaved steps, the second undone."""
    path = tmp_path / "Crypt & co.vttmap"
    vttmap.save(sketch("A.b. .... ...."), path)
    session = Session(vttmap.load(path).game, path)
    recorder = Recorder(session, home)
    for number in (1, 2):
        session.do(Step(number))
    session.undo()
    recorder.close()
    return session


def cards(gm):
    return [card for card in gm.window.findChildren(MapCard) if card.isVisible()]


def test_one_click_recovers_a_game_with_its_history_and_its_file(crashed, gm):
    gm.push("Recover Crypt & co")
    gm.wait()
    session = gm.desk.session
    assert gm.desk.playing and session.unsaved
    assert (session.history, session.cursor, session.path) == (crashed.history, crashed.cursor, crashed.path)
    gm.key("Ctrl+S")
    gm.wait()
    assert vttmap.load(crashed.path).game == crashed.game


def test_a_recovered_game_is_offered_until_it_is_discarded(crashed, gm, home):
    gm.push("New blank map")
    gm.key("Ctrl+W")
    gm.push("Discard Crypt & co")
    gm.wait()
    assert recoverable(home) == []
    assert Versions(home).load(Versions(home).all()[0]).game == crashed.game


def test_opening_the_file_itself_points_to_what_the_crash_left(crashed, qtbot):
    gm = Driver(start(crashed.path), qtbot)
    gm.wait()
    assert gm.game != crashed.game
    gm.push("Recover it")
    gm.wait()
    assert gm.game == crashed.game
    gm.close()


def test_the_gm_is_told_while_recovery_cannot_write(gm, qtbot):
    gm.open(sketch("A.b. .... ...."))
    with failing(0, lasting=True):
        gm.desk.do(Step(1))
        qtbot.waitUntil(lambda: "Crash recovery can't write" in gm.toasts)
    gm.desk.do(Step(2))
    qtbot.waitUntil(lambda: "working again" in gm.toasts)


@pytest.fixture
def no_thumbnails_yet(monkeypatch):
    monkeypatch.setattr(start_page, "_BREATH_MS", 10**9)


def test_a_bundled_encounter_opens_before_its_thumbnail_is_ready(no_thumbnails_yet, gm):
    assert len(cards(gm)) == len(list(MAPS.glob("*.toml"))) > 0
    assert cards(gm)[-1].image is None
    gm.push(cards(gm)[-1].title)
    gm.wait()
    assert gm.desk.playing and gm.game.scene.creatures and gm.desk.session.path is None


def test_recent_files_come_first_and_one_that_has_gone_says_so(gm, qtbot, tmp_path):
    for name in ("gone", "here"):
        vttmap.save(sketch("A"), tmp_path / f"{name}.vttmap")
        gm.drop(tmp_path / f"{name}.vttmap")
    (tmp_path / "gone.vttmap").unlink()
    gm.key("Ctrl+W")
    here, gone = cards(gm)[:2]
    qtbot.waitUntil(lambda: bool(gone.facts), timeout=30_000)
    assert (here.title, here.image is None, gone.facts) == ("here", False, "Moved or deleted")
    menu = gm.desk.actions.menu("File/Open recent")
    menu.aboutToShow.emit()
    menu.actions()[0].trigger()
    gm.wait()
    assert gm.desk.session.path == tmp_path / "here.vttmap"


def test_a_thumbnail_is_kept_until_its_file_changes(qapp, home, tmp_path):
    path = tmp_path / "a.vttmap"
    vttmap.save(sketch("A."), path)
    first = thumbnail_of_file(path, home)
    (kept,) = (home / "thumbnails").iterdir()
    first.image.fill(QColor("red"))
    first.image.save(str(kept))
    again = thumbnail_of_file(path, home)
    assert (again.image.pixelColor(5, 5), again.facts) == (QColor("red"), first.facts)
    shutil.copy(next(MAPS.glob("*.toml")), path)
    assert thumbnail_of_file(path, home).facts != first.facts


def test_starting_with_a_file_that_will_not_open_leads_to_the_start_page(qtbot, tmp_path):
    (tmp_path / "notes.json").write_text("{}")
    gm = Driver(start(tmp_path / "notes.json"), qtbot)
    gm.wait()
    assert "Couldn't open notes.json" in gm.toasts
    assert gm.window.findChild(StartPage).isVisible()
    gm.close()
