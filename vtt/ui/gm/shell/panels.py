"""The side bar and its panels."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QToolButton, QWidget

from vtt.ui.widgets import column, icon_button, row

PANEL_WIDTH = 320


class Panel(QWidget):
    """Refreshed when the game or the selection changes, but only while it is in view."""

    def refresh(self) -> None: ...

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()


class Panels(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setMinimumWidth(PANEL_WIDTH)
        self.current = ""
        self._tabs = row(spacing=0)
        self._stack = QStackedWidget()
        self._entries: dict[str, tuple[int, QToolButton, Callable[[], Panel]]] = {}
        self._built: dict[str, Panel] = {}
        self.setLayout(column(self._tabs, self._stack, spacing=0))

    @property
    def titles(self) -> list[str]:
        return sorted(self._entries, key=lambda title: self._entries[title][0])

    def add(self, title: str, icon: str, build: Callable[[], Panel], order: int) -> None:
        """The panel is built when it is first wanted."""
        tab = icon_button(icon, f"{title} panel", lambda: self.open(title), text=title)
        tab.setProperty("look", "tab")
        tab.setCheckable(True)
        tab.setIconSize(QSize(18, 18))
        tab.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        tab.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._entries[title] = (order, tab, build)
        self._tabs.insertWidget(self.titles.index(title), tab)

    def panel(self, title: str) -> Panel:
        if title not in self._built:
            self._built[title] = self._entries[title][2]()
            self._stack.addWidget(self._built[title])
        return self._built[title]

    def open(self, title: str) -> Panel:
        self.current = title
        for each, (_, tab, _) in self._entries.items():
            tab.setChecked(each == title)
        panel = self.panel(title)
        self._stack.setCurrentWidget(panel)
        self.show()
        return panel

    def refresh(self) -> None:
        panel = self._stack.currentWidget()
        if isinstance(panel, Panel) and panel.isVisible():
            panel.refresh()
