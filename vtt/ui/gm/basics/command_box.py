"""One box that finds any menu action and takes typed lines."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QFrame, QHeaderView, QLineEdit, QPlainTextEdit, QTreeWidget, QTreeWidgetItem

from vtt.console.lines import is_line, run_line
from vtt.console.parsing.completion import completions, usages_for
from vtt.errors import AgainstRules, VttError
from vtt.ui.gm.shell.actions import Action
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.keys import ENTER
from vtt.ui.theme import theme
from vtt.ui.widgets import column, label

_WIDTH = 620
_ROWS = 9
_INVITATION = "Find a command, or type a line such as: check Ansa Goblin. Tab completes; help lists the lines."


class CommandBox(QFrame):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.window, Qt.WindowType.Popup)
        self.setProperty("look", "float")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setFixedWidth(_WIDTH)
        self._desk = desk
        self._picks: list[Callable[[], object]] = []
        self._line = QLineEdit(placeholderText="What do you want to do?")
        self._line.setAccessibleName("Command")
        self._line.installEventFilter(self)
        self._line.textChanged.connect(self._suggest)
        self._usage = label(look="small", wrap=True)
        self._answer = QPlainTextEdit(readOnly=True)
        self._answer.setAccessibleName("Answer")
        self._list = QTreeWidget(columnCount=2)
        self._list.setHeaderHidden(True)
        self._list.setRootIsDecorated(False)
        self._list.setAccessibleName("Suggestions")
        self._list.header().setStretchLastSection(False)
        self._list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self._list.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self._list.itemClicked.connect(self._enter)
        for widget in (self._answer, self._list):
            widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(column(self._line, self._usage, self._answer, self._list, margin=8))
        self._answer.hide()

    def open(self) -> None:
        window = self._desk.window
        self._suggest("")
        self.move(
            window.mapToGlobal(window.rect().topLeft()).x() + (window.width() - _WIDTH) // 2, window.geometry().y() + 70
        )
        self.show()
        self._line.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        key = event.key()
        if key in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self._picks:
            index = self._index() + 1 if key == Qt.Key.Key_Down else max(self._index(), 0) - 1
            self._highlight(index % len(self._picks))
        elif key == Qt.Key.Key_Tab:
            if lines := self._completions(self._line.text()):
                self._line.setText(lines[self._index() if 0 <= self._index() < len(lines) else 0])
        elif key in ENTER:
            self._enter()
        else:
            return False
        return True

    def _index(self) -> int:
        return self._list.currentIndex().row()

    def _highlight(self, index: int) -> None:
        self._list.setCurrentIndex(self._list.model().index(index, 0))

    def _completions(self, text: str) -> list[str]:
        return completions(self._desk.game, text) if self._desk.playing else []

    def _matching(self, text: str) -> list[Action]:
        words, actions = text.casefold().split(), self._desk.actions
        found = [
            action
            for action in actions.all
            if all(word in f"{action.text} {action.menu}".casefold() for word in words) and actions.available(action)
        ]
        return sorted(found, key=lambda action: not action.text.casefold().startswith(text.casefold()))

    def _suggest(self, text: str) -> None:
        self._list.clear()
        self._picks = []
        lines, actions = self._completions(text), self._matching(text)
        for line in lines:
            self._add(line, "Tab", partial(self._line.setText, line))
        for action in actions:
            keys = QKeySequence(action.keys[0] if action.keys else "").toString(QKeySequence.SequenceFormat.NativeText)
            self._add(action.text, f"{action.menu.replace('/', ' › ')}    {keys}", partial(self._run_action, action))
        if actions and not (self._desk.playing and is_line(self._desk.game, text)):
            self._highlight(len(lines))
        usages = usages_for(text) if self._desk.playing else []
        self._usage.setText("\n".join(f"{usage}  –  {help}" for usage, help in usages[:3]) or _INVITATION)
        self._list.setVisible(bool(self._picks))
        self._list.setFixedHeight(min(len(self._picks), _ROWS) * max(self._list.sizeHintForRow(0), 1) + 2)
        self.adjustSize()

    def _add(self, text: str, aside: str, pick: Callable[[], object]) -> None:
        item = QTreeWidgetItem(self._list, [text, aside])
        item.setForeground(1, QColor(theme().muted))
        item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._picks.append(pick)

    def _enter(self) -> None:
        if self._index() >= 0:
            self._picks[self._index()]()
        elif self._desk.playing:
            self._run_line(self._line.text())

    def _run_action(self, action: Action) -> None:
        self.close()
        self._desk.actions.run(action)

    def _run_line(self, line: str) -> None:
        before = self._desk.game
        if (
            line.lower().split() in (["trace"], ["force", "trace"])
            and before.scene.backdrop
            and not before.scene.tracing
        ):
            self.close()
            self._desk.trace_and_accept()  # it takes seconds, so not on this thread
            return
        try:
            text = run_line(self._desk.session, line, self._desk.find_in_library).text
        except VttError as error:
            text = f"{error} Start the line with force to overrule." if isinstance(error, AgainstRules) else str(error)
        if self._desk.game is not before:
            self._desk.toasts.show(text, key="line")
            self.close()
            return
        self._answer.setPlainText(text)
        self._answer.setFixedHeight(
            min(260, 24 + self.fontMetrics().lineSpacing() * (text.count("\n") + 1 + len(text) // 90))
        )
        self._answer.show()
        self._list.hide()
        self._line.selectAll()
        self.adjustSize()
