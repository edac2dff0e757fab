import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication


@pytest.fixture
def answer():
    """`answer("Save")` presses that button of the next question. `answer.asked` has the questions so far."""

    def press(text):
        def when_asked():
            box = QApplication.activeModalWidget()
            if box is None:
                timer.start()
                return
            press.asked.append(box.text())
            try:
                (choice,) = (each for each in box.buttons() if each.text() == text)
                QTest.mouseClick(choice, Qt.MouseButton.LeftButton)
            finally:
                box.hide()  # a missing button fails the test, and doesn't hang it

        timer = QTimer(singleShot=True, interval=1)
        timer.timeout.connect(when_asked)
        timer.start()
        timers.append(timer)

    timers, press.asked = [], []
    yield press
    for timer in timers:
        timer.stop()
