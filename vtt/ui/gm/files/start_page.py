"""What the window shows while no game is open."""

import tomllib
from functools import cache, partial
from pathlib import Path

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QHideEvent, QIcon, QShowEvent
from PySide6.QtWidgets import QWidget

from vtt import __version__
from vtt.errors import VttError
from vtt.resources import ASSETS, MAPS
from vtt.storage.home import home
from vtt.storage.recovery import Recoverable
from vtt.ui.gm.files import recent
from vtt.ui.gm.files.cards import LARGE, SMALL, CardGrid, MapCard
from vtt.ui.gm.files.games import Games
from vtt.ui.gm.files.thumbnails import Thumbnail, thumbnail_of_file
from vtt.ui.gm.files.wording import describe_game
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.widgets import ElidedLabel, button, clear, column, context_menu, frame, label, row, scrolling

_JOB = "thumbnail"
_BREATH_MS = 120  # before thumbnails begin, so that the window and any file named at the start come first
_DROP_HINT = "A map picture, a Universal VTT file, a Foundry scene, a Watabou or donjon dungeon, or a Fivefoot map."


@cache
def _name_and_rules(bundled: Path) -> tuple[str, str]:
    sketch = tomllib.loads(bundled.read_text("utf-8"))
    return sketch["name"], sketch["rules"]


class StartPage(QWidget):
    def __init__(self, desk: Desk, games: Games) -> None:
        super().__init__()
        self._desk, self._games = desk, games
        self._waiting: list[MapCard] = []
        self._shelves = column(spacing=12)
        self._shelves.setContentsMargins(32, 24, 32, 24)
        self.setLayout(row(self._side(), scrolling(frame(self._shelves)), spacing=0))
        self._timer = QTimer(self, singleShot=True, interval=_BREATH_MS)
        self._timer.timeout.connect(self._next_thumbnail)
        games.offers_changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._stop()
        clear(self._shelves)  # with their thumbnails, which are drawn again when it is next shown

    def _side(self) -> QWidget:
        games = self._games
        logo, name = label(), label("Fivefoot")
        logo.setPixmap(QIcon(str(ASSETS / "icon.png")).pixmap(52))
        font = name.font()
        font.setPixelSize(28)
        font.setBold(True)
        name.setFont(font)
        buttons = (
            button("New blank map", games.new, icon="mdi6.plus", tip="Ctrl+N", look="primary"),
            button("Open a file…", games.choose_file, icon="mdi6.folder-open-outline", tip="Ctrl+O"),
            button("Earlier versions…", games.browse_versions, icon="mdi6.history", tip="Autosaves and previous saves"),
        )
        for each in buttons:
            each.setMinimumHeight(38)
        hint = column(label("Or drop a file here", "strong"), label(_DROP_HINT, "muted", wrap=True), margin=14)
        side = column(row(logo, name, None, spacing=12), label("The battle map that knows the rules.", "muted"))
        side.addSpacing(22)
        side.addLayout(column(*buttons, spacing=8))
        side.addSpacing(14)
        side.addWidget(frame(hint, "card"))
        side.addStretch()
        side.addWidget(label(f"Version {__version__} · F1 lists the keys", "small"))
        side.setContentsMargins(28, 28, 28, 16)
        panel = frame(side, "rail")
        panel.setFixedWidth(310)
        return panel

    def _refresh(self) -> None:
        self._stop()
        clear(self._shelves)
        if not self.isVisible():
            return
        if offers := self._games.recoverable():
            self._shelve("Pick up where you left off", *map(self._offer, offers))
        mine = [self._card(path, path.stem) for path in recent.recent_files()]
        for card in mine:
            card.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            card.customContextMenuRequested.connect(partial(self._card_menu, card))
        if mine:
            self._shelve("Recent", CardGrid(mine, SMALL))
        paths = sorted(MAPS.glob("*.toml"))
        bundled = [self._bundled_card(path) for path in paths]
        self._shelve("Ready to play", CardGrid(bundled, SMALL if mine or offers else LARGE))
        self._shelves.addStretch()
        self._waiting = mine + bundled
        self._timer.start()

    def _shelve(self, heading: str, *widgets: QWidget) -> None:
        for widget in (label(heading, "title"), *widgets):
            self._shelves.addWidget(widget)
        self._shelves.addSpacing(10)

    def _offer(self, found: Recoverable) -> QWidget:
        about = found.about
        state = "saved" if not about.unsaved else "unsaved changes" if about.path else "never saved"
        words = column(ElidedLabel(about.title, "strong"), ElidedLabel(f"{describe_game(about)} · {state}", "muted"))
        discard = button("Discard", partial(self._games.discard, found), tip="It stays under Earlier versions.")
        recover = button("Recover", partial(self._games.recover, found), icon="mdi6.restore", look="primary")
        discard.setAccessibleName(f"Discard {about.title}")
        recover.setAccessibleName(f"Recover {about.title}")
        return frame(row(words, discard, recover, spacing=8, margin=12), "notice")

    def _card(self, path: Path, title: str) -> MapCard:
        card = MapCard(path, title)
        card.clicked.connect(lambda: self._desk.open_path(path))
        return card

    def _bundled_card(self, path: Path) -> MapCard:
        """Named at once, as its thumbnail may take a while."""
        name, rules = _name_and_rules(path)
        card = self._card(path, name)
        card.fill(name, rules.capitalize(), None)
        return card

    def _card_menu(self, card: MapCard, at: QPoint) -> None:
        def forget() -> None:
            recent.forget(card.path)
            self._refresh()

        menu = context_menu(self)
        menu.addAction("Remove from this list", forget)
        menu.popup(card.mapToGlobal(at))

    def _stop(self) -> None:
        self._timer.stop()
        self._desk.jobs.cancel_key(_JOB)

    def _next_thumbnail(self) -> None:
        if not self._waiting:
            return
        if self._desk.jobs.busy:
            self._timer.start()
            return
        card = self._waiting.pop(0)
        path, folder = card.path, home()

        def done(thumbnail: Thumbnail) -> None:
            card.fill(thumbnail.name if path.is_relative_to(MAPS) else card.title, thumbnail.facts, thumbnail.image)
            self._next_thumbnail()

        def failed(error: VttError) -> None:
            card.fill(card.title, str(error), None)
            self._next_thumbnail()

        self._desk.jobs.run("", lambda _: thumbnail_of_file(path, folder), done, failed=failed, key=_JOB)
