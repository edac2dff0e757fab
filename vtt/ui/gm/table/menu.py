"""The Table menu."""

from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu

from vtt.engine.play.table import SetTable, ShowHandout, ShowScene
from vtt.model.table import FrameMode
from vtt.ui.gm.shell.actions import Action
from vtt.ui.gm.table.handouts import choose_handouts
from vtt.ui.gm.table.presenter import Presenter
from vtt.ui.gm.table.steering import SWITCHES, Steering
from vtt.ui.player.mount import display_name
from vtt.ui.widgets import no_mnemonic

_MODES: dict[FrameMode, str] = {
    "fit": "Fit the whole map on the screen",
    "follow": "Follow the action",
    "free": "Leave the frame where I put it",
    "locked": "Lock the frame under the minis",
}


def toggle_screen(presenter: Presenter) -> None:
    desk, displays = presenter.desk, presenter.displays
    displays.toggle()
    if not displays.is_open:
        return
    if displays.screen not in displays.others:
        desk.toasts.show("There is one display, so the players have a window. Drag it to a TV and press F11.")
    elif displays.stage.mount.diagonal is None:
        text = f"The players' screen is on {display_name(displays.screen)}."
        desk.toasts.show(text, ("Make a square one inch", lambda: _ask_diagonal(presenter)))


def _ask_diagonal(presenter: Presenter) -> None:
    from vtt.ui.gm.table.panel import TablePanel

    panel = presenter.desk.panels.open("Table")
    assert isinstance(panel, TablePanel)
    panel.diagonal.setFocus()
    panel.diagonal.selectAll()


def _set_up(presenter: Presenter) -> None:
    from vtt.ui.gm.table.setup import open_setup

    open_setup(presenter)


def add_menu(presenter: Presenter, steering: Steering) -> None:
    desk = presenter.desk
    desk.actions.add(*_screen_actions(presenter), *_frame_actions(presenter, steering), *_scene_actions(presenter))
    displays = desk.actions.menu("Table/Display", 10)
    displays.aboutToShow.connect(lambda: _list_displays(displays, presenter))


def _screen_actions(presenter: Presenter) -> list[Action]:
    displays, action = presenter.displays, partial(Action, "Table", group=10)
    return [
        action("Players' screen", lambda: toggle_screen(presenter), ("Ctrl+T",), checked=lambda: displays.is_open),
        action(
            "Black out",
            lambda: presenter.set_blackout(not presenter.blackout),
            ("B",),
            checked=lambda: presenter.blackout,
            needs_game=False,
        ),
        action("Players' window full screen", displays.toggle_full_screen, ("F11",), "mdi6.fullscreen"),
        action("Set up the display: scale, turn, keystone…", lambda: _set_up(presenter), icon="mdi6.ruler-square"),
    ]


def _frame_actions(presenter: Presenter, steering: Steering) -> list[Action]:
    desk, minis, action = presenter.desk, presenter.minis, partial(Action, "Table")

    def mode(mode: FrameMode, text: str) -> Action:
        return action(text, lambda: steering.set_mode(mode), group=30, checked=lambda: steering.framing.mode == mode)

    def switch(setting: str, name: str) -> Action:
        def on() -> bool:
            return bool(getattr(desk.game.table, setting))

        text = f"{name} for the players"
        return action(text, lambda: desk.do(SetTable().but(**{setting: not on()})), group=40, checked=on)

    return [
        action("Bring the action on screen", steering.bring_action, ("Z",), "mdi6.target", 20),
        action(
            "Overview",
            lambda: presenter.set_overview(not presenter.overview),
            ("U",),
            group=20,
            checked=lambda: presenter.overview,
        ),
        *(mode(*each) for each in _MODES.items()),
        action(
            "Miniatures",
            lambda: steering.set_miniatures(not desk.game.table.miniatures),
            group=40,
            checked=lambda: desk.game.table.miniatures,
        ),
        action("Show where the minis belong", minis.toggle_outlines, group=40, checked=lambda: minis.outlines),
        *(switch(*each) for each in SWITCHES.items()),
    ]


def _scene_actions(presenter: Presenter) -> list[Action]:
    desk, action = presenter.desk, partial(Action, "Table", group=50)
    return [
        action(
            "Show this scene to the players",
            lambda: desk.do(ShowScene(desk.game.current)),
            icon="mdi6.presentation",
            enabled=lambda: not presenter.on_stage,
        ),
        action("Add a handout…", lambda: choose_handouts(desk), icon="mdi6.image-plus"),
        action(
            "Put the handout away",
            lambda: desk.do(ShowHandout(None)),
            enabled=lambda: desk.game.table.handout is not None,
        ),
    ]


def _list_displays(menu: QMenu, presenter: Presenter) -> None:
    displays = presenter.displays
    menu.clear()
    for screen in QGuiApplication.screens():
        name = display_name(screen) if screen in displays.others else "A window on this display"
        item = menu.addAction(no_mnemonic(name))
        item.setCheckable(True)
        item.setChecked(displays.showing and screen is displays.screen)
        item.triggered.connect(lambda _=False, screen=screen: displays.open(screen))
