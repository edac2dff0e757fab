"""Plays the GM's window with real mouse and key events, and counts the gestures."""

from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from vtt.console.lines import run_line
from vtt.view.marks import Caption

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
PLAIN, SHIFT = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ShiftModifier
CTRL, ALT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.AltModifier


class Driver:
    """A place is a creature's letter or name, a square (two ints) or a point (floats)."""

    def __init__(self, window, qtbot=None, size=(1366, 768)):
        self.window, self.desk, self.qtbot = window, window.desk, qtbot
        self.canvas = self.desk.canvas
        self.gestures = 0
        window.showNormal()
        window.resize(*size)
        self.activate()

    @property
    def game(self):
        return self.desk.game

    @property
    def toasts(self):
        return " ".join(self.desk.toasts.texts)

    @property
    def captions(self):
        """The words on the GM's map, in lower case."""
        marks = self.canvas.view.marks
        return " ".join(line for mark in marks if isinstance(mark, Caption) for line in mark.lines).lower()

    def shows(self, name):
        return any(widget.isVisible() and widget.accessibleName() == name for widget in QApplication.allWidgets())

    def who(self, name):
        return self.game.who(name)

    def line(self, *texts):
        """Set a scene up, or ask about it, without a gesture. Gives the last answer."""
        for text in texts:
            answer = run_line(self.desk.session, text).data
            self.settle()
        return answer

    def activate(self):
        self.window.activateWindow()
        QTest.qWaitForWindowActive(self.window)
        self.settle()

    def open(self, game):
        self.desk.open(game)
        self.settle()
        self.gestures = 0
        return self

    def settle(self):
        for _ in range(4):
            QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def wait(self):
        """Until background jobs are over."""
        self.settle()
        while self.desk.jobs.busy:
            QTest.qWait(2)
            self.settle()
        self.settle()

    def pixel(self, place):
        if isinstance(place, str):
            place = self.who(place).centre
        elif all(isinstance(part, int) for part in place):
            place = (place[0] + 0.5, place[1] + 0.5)
        return self.canvas.camera.to_screen(place).toPoint()

    def point(self, place, modifiers=PLAIN):
        """Move the pointer; while a button is held this drags."""
        QTest.mouseEvent(QTest.MouseAction.MouseMove, self._handle, Qt.MouseButton.NoButton, modifiers, self._at(place))
        self.settle()

    def press(self, place, modifiers=PLAIN, button=LEFT):
        self.gestures += 1
        self.point(place, modifiers)
        QTest.mousePress(self._handle, button, modifiers, self._at(place))
        self.settle()

    def release(self, place, modifiers=PLAIN, button=LEFT):
        QTest.mouseRelease(self._handle, button, modifiers, self._at(place))
        self.settle()

    def click(self, place, modifiers=PLAIN, button=LEFT):
        self.press(place, modifiers, button)
        self.release(place, modifiers, button)

    def double_click(self, place):
        self.gestures += 1
        self.point(place)
        QTest.mouseDClick(self._handle, LEFT, PLAIN, self._at(place))
        self.settle()

    def drag(self, start, *places, modifiers=PLAIN):
        self.press(start, modifiers)
        for place in places:
            self.point(place, modifiers)
        self.release(places[-1], modifiers)

    def key(self, *keys):
        """Keys such as "Ctrl+Z", each a gesture, sent to whatever has the focus."""
        for key in keys:
            self.gestures += 1
            combination = QKeySequence(key)[0]
            QTest.keyClick(self._focus, combination.key(), combination.keyboardModifiers())
            self.settle()

    def type(self, text):
        """One value, typed: one gesture. A new line is Enter."""
        self.gestures += 1
        for character in text:
            if character == "\n":
                QTest.keyClick(self._focus, Qt.Key.Key_Return)
            elif character.isascii():
                QTest.keyClicks(self._focus, character)
            else:
                for kind in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):  # QTest garbles it in older PySide
                    QApplication.sendEvent(self._focus, QKeyEvent(kind, Qt.Key.Key_unknown, PLAIN, character))
            self.settle()

    def find(self, name):
        """The visible control with this accessible name, or else whose name starts so."""
        shown = [w for w in QApplication.allWidgets() if isinstance(w, QWidget) and w.isVisible()]
        found = [w for w in shown if w.accessibleName() == name]
        found = found or [w for w in shown if w.accessibleName().startswith(name)]
        assert found, f"nothing is called {name!r} among {sorted({w.accessibleName() for w in shown})}"
        return found[0]

    def push(self, name):
        self.gestures += 1
        QTest.mouseClick(self.find(name), LEFT)
        self.settle()

    def choose(self, text):
        """Click an entry of the open context menu, or else pick it from the menu bar."""
        self.gestures += 1
        menu = QApplication.activePopupWidget()
        if isinstance(menu, QMenu):
            (entry,) = [action for action in menu.actions() if action.text() == text]
            QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(entry).center())
        else:
            self.desk.actions.refresh()
            self.desk.actions.named(text).trigger()
        self.settle()

    def drop(self, what, place=None):
        """Drop a file, or QMimeData, on the window."""
        self.gestures += 1
        data = what
        if not isinstance(what, QMimeData):
            data = QMimeData()
            data.setUrls([QUrl.fromLocalFile(str(what))])
        at = self._at(place) if place else QPoint(400, 300)
        QApplication.sendEvent(self.window, QDragEnterEvent(at, Qt.DropAction.CopyAction, data, LEFT, PLAIN))
        QApplication.sendEvent(self.window, QDropEvent(QPointF(at), Qt.DropAction.CopyAction, data, LEFT, PLAIN))
        self.wait()

    def close(self):
        self.desk.may_discard = lambda: True
        if QApplication.mouseButtons() & LEFT:
            QTest.mouseRelease(self._handle, LEFT)
        while popup := QApplication.activePopupWidget():
            popup.close()
        self.window.close()
        self.settle()
        self.window.deleteLater()
        self.settle()

    @property
    def _handle(self):
        return self.window.windowHandle()

    @property
    def _focus(self):
        return QApplication.focusWidget() or QApplication.activePopupWidget() or self.window

    def _at(self, place):
        return self.canvas.mapTo(self.window, self.pixel(place))
