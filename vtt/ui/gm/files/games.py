"""Putting a game on the desk, whether new, recovered or restored, and taking it off."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt, Signal

from vtt.errors import VttError
from vtt.memo import forget_all
from vtt.model.game import new_game
from vtt.rulesets.loading import bundled_names, load_ruleset
from vtt.session.picture_sources import pictures_from_sources
from vtt.session.recorder import Recorder
from vtt.session.restore import RestoreVersion
from vtt.session.seeds import freshly_seeded
from vtt.storage import recovery
from vtt.storage.home import home
from vtt.storage.journal import Snapshot, read_snapshot
from vtt.storage.recovery import Recoverable
from vtt.storage.versions import Version, Versions
from vtt.storage.vttmap import Loaded
from vtt.ui.gm.files.pickers import ask_to_open
from vtt.ui.gm.files.saver import Saver
from vtt.ui.gm.files.usual_rolls import note_rolls, with_usual_rolls
from vtt.ui.gm.files.wording import describe_game
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.image_cache import forget_images
from vtt.ui.settings import settings

_LAST_RULES = "files/last_rules"


class Games(QObject):
    offers_changed = Signal()
    _trouble = Signal(object)

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk = desk
        self._home = home()
        self._first_opening = True
        self._trouble.connect(self._show_trouble, Qt.ConnectionType.QueuedConnection)
        self.versions = Versions(self._home)
        self.recorder = Recorder(desk.session, self._home, self._trouble.emit)
        self.saver = Saver(desk, self.recorder, self.versions)
        desk.opened.connect(self._remind)
        desk.opened.connect(self._measure)
        desk.closing.connect(self._closing)

    def recoverable(self) -> list[Recoverable]:
        return recovery.recoverable(self._home)

    def new(self) -> None:
        """Under the rules that were last played."""
        if not self._desk.may_discard():
            return
        last = settings().value(_LAST_RULES)
        known = load_ruleset(str(last)) if last in bundled_names() else load_ruleset()
        game = new_game(self._desk.game.rules if self._desk.playing else known)
        self._desk.open(freshly_seeded(with_usual_rolls(self._desk, game)))

    def choose_file(self) -> None:
        if path := ask_to_open(self._desk.window):
            self._desk.open_path(path)

    def close(self) -> None:
        desk = self._desk
        if desk.may_discard():
            self._note_rules()
            self._replace(partial(desk.session.open, new_game(desk.game.rules)), playing=False)
            forget_all()
            forget_images()

    def recover(self, found: Recoverable) -> None:
        def loaded(result: tuple[Snapshot, tuple[str, ...]]) -> None:
            if not self._desk.may_discard():
                return
            snapshot, warnings = result
            try:
                slot = recovery.claim(found.folder)
            except VttError as error:
                self._failed(error)
                return
            self._first_opening = False
            self._replace(partial(self.recorder.resume, slot, snapshot))
            self._desk.toasts.show(
                " ".join((f"Recovered {found.about.title}{'' if warnings else ', as you left it'}.", *warnings))
            )

        work = partial(read_snapshot, found.folder, pictures_from_sources)
        self._desk.jobs.run(
            f"Recovering {found.about.title}", lambda _: work(), loaded, failed=self._failed, key="open"
        )

    def discard(self, found: Recoverable) -> None:
        def discarded(_: None) -> None:
            self.offers_changed.emit()
            self._desk.toasts.show(f"Discarded {found.about.title}.", ("Earlier versions…", self.browse_versions))

        work = partial(recovery.discard, found.folder, self.versions, pictures_from_sources)
        self._desk.jobs.run("Discarding", lambda _: work(), discarded, failed=self._failed, cancellable=False)

    def browse_versions(self) -> None:
        from vtt.ui.gm.files.versions_dialog import VersionsDialog

        VersionsDialog(self._desk, self).show()

    def is_of_open_game(self, version: Version) -> bool:
        return self._desk.playing and version.game in self.recorder.identities

    def restore(self, version: Version) -> None:
        """A version of the open game is one step of its history. Any other opens as a copy, so no file is at risk."""
        desk = self._desk

        def loaded(result: Loaded) -> None:
            if self.is_of_open_game(version):
                desk.do(RestoreVersion(result.game))
                text = "Restored the earlier version. Undo takes it back."
            elif desk.may_discard():
                title = f"{version.about.title} (restored)"
                self._replace(partial(desk.session.open, result.game, title=title, unsaved=True))
                text = f"Opened {title} as a copy. Save it to keep it."
            else:
                return
            desk.toasts.show(" ".join((text, *result.warnings)))

        desk.jobs.run("Restoring", lambda _: self.versions.load(version), loaded, key="open")

    def _replace(self, start: Callable[[], None], *, playing: bool = True) -> None:
        desk = self._desk
        desk.select(())
        desk.tools.use()
        start()
        desk.show_page(playing=playing)
        desk.opened.emit()

    def _measure(self) -> None:
        """Or the first action on a campaign would wait while all of it is measured."""
        session = self._desk.session
        if len(session.game.scenes) > 1:
            work = partial(session.save_check.size, session.game)
            self._desk.jobs.run("", lambda _: work(), lambda _: None, key="measuring")

    def _remind(self) -> None:
        """Opening a file by a double click skips the start page, and the file may be older than what a crash left."""
        desk = self._desk
        desk.toasts.dismiss("recover")
        first, self._first_opening = self._first_opening, False
        waiting = self.recoverable() if desk.playing else []
        same = [found for found in waiting if found.about.file and found.about.file == desk.session.path]
        for found in (same or (waiting if first else []))[:1]:
            text = f"{found.about.title} was not closed properly. {describe_game(found.about)}"
            desk.toasts.show(text, ("Recover it", partial(self.recover, found)), stay=bool(same), key="recover")

    def _failed(self, error: VttError) -> None:
        self._desk.report(error)
        self.offers_changed.emit()

    def _show_trouble(self, trouble: str | None) -> None:
        if trouble:
            self._desk.toasts.show(trouble, error=True, stay=True, key="recovery")
        else:
            self._desk.toasts.show("Crash recovery is working again.", key="recovery")

    def _note_rules(self) -> None:
        if self._desk.playing:
            settings().setValue(_LAST_RULES, self._desk.game.rules.name)
            note_rolls(self._desk.game.rolls)

    def _closing(self) -> None:
        self._note_rules()
        self.recorder.close()
