"""The rail of tools, and the bar that holds the active one's options."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QFrame, QSizePolicy, QToolButton

from vtt.ui.gm.shell.actions import Action, Actions
from vtt.ui.gm.shell.tool import Tool
from vtt.ui.widgets import clear, column, frame, icon_button, label, row

_GROUPS = 3


class Tools(QFrame):
    switching = Signal()  # between the old tool's leaving and the new one's entering
    switched = Signal()

    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self.setProperty("look", "rail")
        self.setAccessibleName("Tools")
        self._actions = actions
        self._buttons: dict[Tool, QToolButton] = {}
        self._active: Tool | None = None
        self._groups = [column(spacing=2) for _ in range(_GROUPS)]
        layout = column(spacing=5, margin=4)
        for index, group in enumerate(self._groups):
            if index:
                line = frame(row(), "rule")
                line.setFixedHeight(1)
                layout.addWidget(line)
            layout.addLayout(group)
        layout.addStretch()
        self.setLayout(layout)
        self._options = row(spacing=14)
        self.options_bar = frame(self._options)
        self.options_bar.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    @property
    def active(self) -> Tool:
        assert self._active is not None
        return self._active

    @property
    def all(self) -> list[Tool]:
        return list(self._buttons)

    @property
    def default(self) -> Tool:
        return next(iter(self._buttons))

    def add(self, *tools: Tool) -> None:
        """Put tools on the rail and in the Tools menu. A tool that is only used for a moment needs neither."""
        for tool in tools:
            self._add(tool)

    def named(self, name: str) -> Tool:
        return next(tool for tool in self._buttons if tool.name == name)

    def use(self, tool: Tool | None = None) -> None:
        """With no tool, go back to the default one."""
        tool = tool or self.default
        if self._active is not None:
            self._active.leave()
        self._active = tool
        self.switching.emit()
        for each, button in self._buttons.items():
            button.setChecked(each is tool)
        tool.enter()
        self.refresh_options()
        self.switched.emit()

    def refresh_options(self) -> None:
        clear(self._options)
        self._options.addWidget(label(self.active.name, "strong"))
        if options := self.active.options():
            self._options.addWidget(options, 0, Qt.AlignmentFlag.AlignVCenter)
        self._options.addStretch()

    def _add(self, tool: Tool) -> None:
        tip = f"{tool.name} ({tool.key})" if tool.key else tool.name
        button = icon_button(tool.icon, f"{tool.name} tool", lambda: self.use(tool), tip=tip)
        button.setCheckable(True)
        button.setIconSize(QSize(22, 22))
        button.setFixedSize(36, 34)
        self._buttons[tool] = button
        self._groups[tool.group].addWidget(button)
        keys = (tool.key,) if tool.key else ()
        self._actions.add(Action("Tools", f"{tool.name} tool", lambda: self.use(tool), keys, tool.icon, tool.group))
