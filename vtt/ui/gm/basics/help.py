"""The sheet of shortcuts, and the credits."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QGridLayout, QLayout

from vtt import __version__
from vtt.rulesets.loading import bundled_names, load_ruleset
from vtt.ui.gm.shell.actions import Action
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.widgets import button, column, frame, label, row, scrolling

_ON_THE_MAP = (
    ("Wheel", "Zoom"),
    ("Right-drag", "Pan"),
    ("Shift+click", "Select several"),
    ("Tab", "Next creature, or next target"),
    ("Arrows", "Step"),
    ("Shift+arrows", "Plan a route; Enter goes"),
    ("Space", "While dragging: a waypoint"),
    ("Alt+drag", "Lift and put down, with no rules"),
    ("1 to 9", "The acting creature's actions"),
    ("Esc", "Cancel"),
)
_COLUMNS = 3


def install(desk: Desk) -> None:
    desk.actions.add(
        Action("Help", "Keyboard shortcuts", lambda: _shortcuts(desk), ("F1",), "mdi6.keyboard", needs_game=False),
        Action("Help", "About Fivefoot", lambda: _about(desk), icon="mdi6.information-outline", needs_game=False),
    )


def _shortcuts(desk: Desk) -> None:
    sections: dict[str, list[tuple[str, str]]] = {"On the map": list(_ON_THE_MAP)}
    for action in desk.actions.all:
        if action.keys:
            keys = QKeySequence(action.keys[0]).toString(QKeySequence.SequenceFormat.NativeText)
            sections.setdefault(action.menu.split("/")[0], []).append((keys, action.text.rstrip("…")))
    columns = [QGridLayout() for _ in range(_COLUMNS)]
    for title, entries in sections.items():
        grid = min(columns, key=QGridLayout.rowCount)
        heading = label(title.upper(), "heading")
        heading.setContentsMargins(0, 8, 0, 0)
        grid.addWidget(heading, grid.rowCount(), 0, 1, 2)
        for keys, text in entries:
            line = grid.rowCount()
            grid.addWidget(label(keys, "key"), line, 0, Qt.AlignmentFlag.AlignRight)
            grid.addWidget(label(text), line, 1)
    for grid in columns:
        grid.setSpacing(4)
        grid.setColumnStretch(1, 1)
        grid.setRowStretch(grid.rowCount(), 1)
    _sheet(desk, "Keyboard shortcuts", row(*columns, spacing=24, margin=12), (1120, 660))


def _about(desk: Desk) -> None:
    credits = dict.fromkeys(rules.credit for rules in (*map(load_ruleset, bundled_names()), desk.game.rules))
    page = column(
        label(f"Fivefoot {__version__}", "title"),
        label("An offline battle map that knows the rules. Free software under the MIT licence.", wrap=True),
        label("Built with Qt for Python (LGPL 3) and Material Design Icons (Apache 2.0).", "muted", wrap=True),
        *(label(credit.strip(), "small", wrap=True) for credit in credits if credit),
        None,
        spacing=10,
        margin=12,
    )
    _sheet(desk, "About Fivefoot", page, (560, 420))


def _sheet(desk: Desk, title: str, page: QLayout, size: tuple[int, int]) -> None:
    dialog = QDialog(desk.window)
    dialog.setWindowTitle(title)
    dialog.setAccessibleName(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setLayout(column(scrolling(frame(page)), row(None, button("Close", dialog.close)), margin=8))
    dialog.resize(*size)
    dialog.show()
