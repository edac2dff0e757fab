"""Telling the GM, at all times, what the players' screen is doing."""

from collections.abc import Callable

from msgspec import Struct
from PySide6.QtCore import QObject

from vtt.engine.play.table import ShowHandout, ShowScene
from vtt.model.record import find
from vtt.ui.gm.table.presenter import Presenter
from vtt.ui.widgets import button, column, describe, frame, icon_button, label

_LONGEST_NAME = 32
_MAY_SLEEP = "Fivefoot can't keep the display awake. Turn off screen blanking in the desktop's settings."


class Status(Struct, frozen=True):
    """Why the players don't simply see the GM's scene, and the way to put that right."""

    brief: str  # for the header's button, which stays in view when the side bar is shut
    text: str
    remedy: str
    run: Callable[[], object]


def status(presenter: Presenter) -> Status | None:
    desk, displays = presenter.desk, presenter.displays
    game, see = desk.game, "see" if displays.is_open else "would see"
    if displays.unplugged:
        return Status("Unplugged", "The players' display is unplugged.", "Stop waiting for it", displays.close)
    if displays.is_open and presenter.blackout:
        return Status("Players", "The players' screen is black.", "Show it (B)", lambda: presenter.set_blackout(False))
    if handout := find(game.table.handouts, game.table.handout):
        return Status(
            "Handout",
            f"The players {see} {_short(handout.name)}.",
            "Back to the map",
            lambda: desk.do(ShowHandout(None)),
        )
    if not presenter.on_stage:
        text = f"The players {see} {_short(game.scene_by_id(game.shown).name)}, not this scene."
        return Status("Other scene", text, "Show this one", lambda: desk.do(ShowScene(desk.game.current)))
    if presenter.overview:
        return Status(
            "Overview", "The players see the whole map.", "Go back (U)", lambda: presenter.set_overview(False)
        )
    if displays.is_open and presenter.action_lost:
        bring = desk.actions.named("Bring the action on screen")
        return Status("Players", "The action is off the players' screen.", "Bring it on (Z)", bring.trigger)
    return None


def _short(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"


class StatusBar(QObject):
    """Two buttons in the header, and a notice under the panels for as long as there is a `Status`.

    It is off the map, so that no click meant for the map can put something in front of the players.
    """

    def __init__(self, presenter: Presenter, toggle_screen: Callable[[], object]) -> None:
        super().__init__(presenter)
        self._presenter = presenter
        desk = presenter.desk
        tip = "Open or close the players' screen (Ctrl+T)"
        self._screen = icon_button("mdi6.television", "Players' screen", toggle_screen, tip=tip, text="Players")
        self._black = icon_button(
            "mdi6.eye-off-outline",
            "Black out",
            lambda: presenter.set_blackout(not presenter.blackout),
            tip="Black out the players' screen, or show it again (B)",
            text="Black out",
        )
        for each in (self._screen, self._black):
            each.setCheckable(True)
            desk.header.addWidget(each)
        self._status: Status | None = None
        self._words, self._remedy = label("", "strong", wrap=True), button("", self._put_right)
        self._notice = frame(column(self._words, self._remedy, margin=10), "notice")
        side_bar = desk.panels.layout()
        assert side_bar is not None
        side_bar.addWidget(self._notice)
        self._notice.hide()
        self._state: object = None
        self._may_sleep = False
        presenter.presented.connect(self._refresh)

    def warn_of_sleep(self, warn: bool = True) -> None:
        """It stays until it is read, as the GM is looking at the other display when that opens."""
        self._may_sleep = warn
        self._refresh()

    def _refresh(self) -> None:
        presenter = self._presenter
        self._screen.setChecked(presenter.displays.is_open)
        self._black.setChecked(presenter.blackout)
        self._black.setText("Blacked out" if presenter.blackout else "Black out")
        state = (presenter.displays.is_open, presenter.blackout, presenter.overview, presenter.minis.outlines)
        if state != self._state:
            self._state = state
            presenter.desk.actions.refresh()
        now = status(presenter)
        if now is None and self._may_sleep and presenter.displays.is_open:
            now = Status("Players", _MAY_SLEEP, "OK", lambda: self.warn_of_sleep(False))
        before, self._status = self._status, now
        if (before and before.text) == (now and now.text):
            return
        self._screen.setText(now.brief if now else "Players")
        self._notice.setAccessibleName(now.text if now else "")
        if now is not None:
            self._words.setText(now.text)
            self._remedy.setText(now.remedy)
            describe(self._remedy, now.remedy)
        self._notice.setVisible(now is not None)

    def _put_right(self) -> None:
        if self._status:
            self._status.run()
