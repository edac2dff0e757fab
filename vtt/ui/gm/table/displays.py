"""Which display each window is on, while cables come and go."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QLockFile, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QScreen

from vtt.errors import Refusal
from vtt.storage.home import home as data_folder
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.table.window_places import connected, lies_on, move_to, plain_place
from vtt.ui.player.mount import Mount, display_key, save_mount
from vtt.ui.player.stage import Stage, screen_stage
from vtt.ui.settings import settings

if TYPE_CHECKING:
    from vtt.ui.player.window import PlayerWindow

_LAST_DISPLAY = "displays/players"
# Window managers go on shuffling windows for a moment after a cable moves, so the places are checked several times.
_CHECK_MS, _CHECKS = 250, 6
_KEY_EVENTS = (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress, QEvent.Type.KeyRelease)


class Displays(QObject):
    changed = Signal()
    created = Signal(object)  # the PlayerWindow, which is not built until it is wanted
    appeared = Signal()
    opening = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.window: PlayerWindow | None = None
        self.is_open = False  # as the GM left it, even while its display is unplugged
        self._desk = desk
        self._home: str | None = None  # its display, where that is not the GM's
        self._full = False
        self._gm_minimised = False
        self._checks_left = 0
        self._stage: Stage | None = None
        # Held while the screen is open. One that nobody holds was left by a crash.
        self._lock = QLockFile(str(data_folder() / "players-screen.lock"))
        self._lock.setStaleLockTime(0)
        self._check = QTimer(self, singleShot=True, interval=_CHECK_MS)
        self._check.timeout.connect(self._check_places)
        self._adopt = QTimer(self, singleShot=True, interval=2 * _CHECK_MS)
        self._adopt.timeout.connect(self._adopt_place)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        for signal in (app.screenAdded, app.screenRemoved, app.primaryScreenChanged):
            signal.connect(self._cables_moved)
        desk.window.installEventFilter(self)
        desk.opened.connect(self._reopen_after_crash)
        desk.closing.connect(self._shut_down)

    @property
    def showing(self) -> bool:
        return self.window is not None and self.window.isVisible()

    @property
    def unplugged(self) -> bool:
        return self.is_open and not self.showing

    @property
    def others(self) -> list[QScreen]:
        return [screen for screen in QGuiApplication.screens() if screen is not self._desk.window.screen()]

    @property
    def screen(self) -> QScreen:
        """The display that the players' window is on, or would open on."""
        if self.window is not None and self.showing:
            return self.window.screen()
        last = connected(str(settings().value(_LAST_DISPLAY, "")))
        return last if last and last in self.others else next(iter(self.others), self._desk.window.screen())

    @property
    def stage(self) -> Stage:
        """While its display is unplugged this stays as it was, and so does the frame."""
        if self.window is not None and self.showing and not self._astray:
            self._stage = self.window.stage
        elif self._stage is None:
            screen = self.screen
            self._stage = screen_stage(screen, (screen if screen in self.others else plain_place(screen)).size())
        return self._stage

    def require_plugged_in(self) -> None:
        if self.unplugged:
            raise Refusal("The players' display is unplugged. Plug it in to set it up.")

    def mount(self, mount: Mount) -> None:
        self.require_plugged_in()
        save_mount(self.screen, mount)
        if self.window is not None and self.showing:
            self.window.remount()
        else:
            self._stage = None
            self.changed.emit()

    def open(self, screen: QScreen | None = None) -> None:
        """Full screen on another display, or a plain window on the GM's own."""
        screen = screen or self.screen
        self.is_open = True
        self.opening.emit()
        if not self._lock.isLocked():
            self._lock.tryLock(0)
        self._full = screen in self.others
        self._set_home(screen if self._full else None)
        self._watch_layout()
        self._place(screen)

    def close(self) -> None:
        self.is_open, self._home, self._stage = False, None, None
        self._lock.unlock()
        self._hide()

    def toggle(self) -> None:
        if self.is_open:
            self.close()
        else:
            self.open()

    def toggle_full_screen(self) -> None:
        """On whichever display it has been dragged to, as some desktops let no program place a window."""
        if self.window is None or not self.showing:
            self.open()
            return
        self._full = not self.window.isFullScreen()
        self._set_home(self.window.screen() if self.window.screen() in self.others else None)
        if self._full:
            self.window.showFullScreen()
        else:
            self.window.showNormal()
            self.window.setGeometry(plain_place(self.window.screen()))
        self.changed.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show and watched is self._desk.window and not event.spontaneous():
            if self.others and self._desk.window.screen() is connected(str(settings().value(_LAST_DISPLAY, ""))):
                move_to(self._desk.window, self.others[0])
            self._stage = None
        elif event.type() in _KEY_EVENTS and watched is self.window and isinstance(event, QKeyEvent):
            self._key(event)
            return True
        elif event.type() == QEvent.Type.WindowActivate and watched is self.window and self._full:
            self._focus_gm()
        return False

    def _reopen_after_crash(self) -> None:
        """Unasked only on the TV that it was on. The presenter keeps it black until the GM is ready."""
        if self.is_open or not self._desk.playing or not Path(self._lock.fileName()).exists():
            return
        if self._lock.tryLock(0):
            self._lock.unlock()
            if (last := connected(str(settings().value(_LAST_DISPLAY, "")))) in self.others:
                self.open(last)
            else:
                self._desk.toasts.show("The players' screen was open last time.", ("Open it again", self.open))

    def _key(self, event: QKeyEvent) -> None:
        """The GM's shortcuts are on the players' window too. The other keys are for the tool in hand."""
        covering = self._full and self._home is None
        if covering and event.type() == QEvent.Type.KeyPress and event.key() == Qt.Key.Key_Escape:
            self.toggle_full_screen()
        elif self._desk.playing:
            self._desk.canvas.event(event)
        if event.type() == QEvent.Type.KeyRelease:
            self._focus_gm()

    def _focus_gm(self) -> None:
        """Not where the two share a display, as that would raise the GM's window in front of the players."""
        if self._home is not None and self._desk.window.screen() is not connected(self._home):
            self._desk.window.activateWindow()

    def _place(self, screen: QScreen) -> None:
        window = self.window or self._create()
        window.hide()
        window.setWindowState(Qt.WindowState.WindowNoState)
        window.setScreen(screen)
        window.setGeometry(screen.geometry() if self._full else plain_place(screen))
        if self._full:
            window.showFullScreen()
        else:
            window.show()
        self.appeared.emit()
        self.changed.emit()

    def _create(self) -> "PlayerWindow":
        from vtt.ui.player.window import PlayerWindow

        window = self.window = PlayerWindow()
        window.addActions(list(self._desk.actions.all.values()))
        window.installEventFilter(self)
        window.restaged.connect(self._window_restaged)
        window.closed.connect(self.close)
        window.double_clicked.connect(self.toggle_full_screen)
        self.created.emit(window)
        return window

    def _hide(self) -> None:
        if self.window is not None:
            self.window.go_black()
            self.window.hide()
        self.changed.emit()

    def _set_home(self, screen: QScreen | None) -> None:
        self._home = display_key(screen) if screen else None
        if self._home is not None:
            settings().setValue(_LAST_DISPLAY, self._home)

    @property
    def _astray(self) -> bool:
        """Full screen on the GM's display, where nobody asked for it."""
        if self.window is None or self._home is None:
            return False
        return self.window.isFullScreen() and self.window.screen() is self._desk.window.screen()

    def _window_restaged(self) -> None:
        if self.showing and not self._checks_left:
            self._adopt.start()
        self.changed.emit()

    def _adopt_place(self) -> None:
        """No cable has moved, so the window is where the GM has put it."""
        if self.window is not None and self.showing:
            self._full = self.window.isFullScreen()
            self._set_home(self.window.screen() if self.window.screen() in self.others else None)

    def _watch_layout(self) -> None:
        """Rearranging the displays can swap what lies under each window, with no cable moved."""
        for screen in QGuiApplication.screens():
            screen.geometryChanged.connect(self._cables_moved, Qt.ConnectionType.UniqueConnection)

    def _cables_moved(self) -> None:
        self._watch_layout()
        self._adopt.stop()
        if not self.is_open:
            self._stage = None
        self._checks_left = _CHECKS
        self._check_places()

    def _check_places(self) -> None:
        self._checks_left -= 1
        if self._checks_left:
            self._check.start()
        if self.is_open and self._home is not None and self.window is not None:
            home = connected(self._home)
            if home is None:
                self._hide()
                return
            self._keep_gm_off(home)
            if not self.showing or self.window.screen() is not home:
                self._place(home)
        self.changed.emit()

    def _keep_gm_off(self, home: QScreen) -> None:
        gm = self._desk.window
        elsewhere = next((screen for screen in QGuiApplication.screens() if screen is not home), None)
        if elsewhere is None:
            self._gm_minimised = True
            gm.showMinimized()
            return
        if lies_on(gm, home):
            move_to(gm, elsewhere)
        if self._gm_minimised:
            self._gm_minimised = False
            gm.setWindowState(gm.windowState() & ~Qt.WindowState.WindowMinimized)
            gm.activateWindow()

    def _shut_down(self) -> None:
        self.close()
        self._check.stop()
        self._adopt.stop()
        if self.window is not None:
            self.window.deleteLater()
            self.window = None
