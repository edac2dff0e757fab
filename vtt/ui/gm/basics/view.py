"""The View menu."""

from PySide6.QtCore import Qt

from vtt.ui.gm.shell.actions import Action
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.settings import settings
from vtt.ui.theme import DARK, LIGHT, apply_theme, theme

_ZOOM_STEP = 1.3


def install(desk: Desk) -> None:
    canvas, panels = desk.canvas, desk.panels

    def switch_theme() -> None:
        apply_theme(DARK if theme() is LIGHT else LIGHT)
        settings().setValue("window/theme", theme().name)
        canvas.set_background(theme().backdrop)
        panels.refresh()

    def switch_focus() -> None:
        if canvas.hasFocus():
            panels.open(panels.current)
            panels.setFocus()
            panels.focusNextChild()
        else:
            canvas.setFocus(Qt.FocusReason.ShortcutFocusReason)

    canvas.set_background(theme().backdrop)
    desk.actions.add(
        Action("View", "Zoom in", lambda: canvas.zoom_by(_ZOOM_STEP), ("+", "=", "Ctrl++"), "mdi6.magnify-plus", 0),
        Action("View", "Zoom out", lambda: canvas.zoom_by(1 / _ZOOM_STEP), ("-", "Ctrl+-"), "mdi6.magnify-minus", 0),
        Action("View", "Fit the map", canvas.fit, ("Home", "Ctrl+0"), "mdi6.fit-to-screen-outline", 0),
        _layer(desk, "Grid lines", "grid"),
        _layer(desk, "Edge labels", "edge_labels"),
        _layer(desk, "Less motion", "less_motion", default=False),
        Action(
            "View",
            "Side bar",
            lambda: panels.setVisible(panels.isHidden()),
            ("F9",),
            group=20,
            checked=lambda: not panels.isHidden(),
        ),
        Action("View", "Between the map and the side bar", switch_focus, ("F6",), group=20),
        Action("View", "Light theme", switch_theme, group=90, checked=lambda: theme() is LIGHT, needs_game=False),
    )


def _layer(desk: Desk, text: str, option: str, default: bool = True) -> Action:
    renderer = desk.canvas.renderer
    setattr(renderer, option, settings().value(f"window/{option}", default, bool))

    def switch() -> None:
        setattr(renderer, option, not getattr(renderer, option))
        settings().setValue(f"window/{option}", getattr(renderer, option))
        desk.canvas.refresh()

    return Action("View", text, switch, group=10, checked=lambda: bool(getattr(renderer, option)))
