import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QLabel, QTabWidget


@pytest.fixture
def form(gm):
    return FormFiller(gm)


class FormFiller:
    def __init__(self, gm):
        self.gm = gm

    def fill(self, name, text):
        control = self.gm.find(name)
        control.window().activateWindow()
        self.gm.settle()
        control.setFocus()
        control.selectAll()
        self.gm.key("Backspace")
        self.gm.type(text)

    def pick(self, name, text):
        (box,) = [
            widget
            for widget in QApplication.allWidgets()
            if isinstance(widget, QComboBox) and widget.isVisible() and widget.accessibleName() == name
        ]
        assert box.findText(text) >= 0
        box.showPopup()
        box.view().setCurrentIndex(box.model().index(box.findText(text), 0))
        QTest.keyClick(box.view(), Qt.Key.Key_Return)
        self.gm.settle()

    def tab(self, index):
        bar = self.gm.find("Stat block").findChild(QTabWidget).tabBar()
        QTest.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(index).center())
        self.gm.settle()

    def words(self, name):
        return " ".join(each.text() for each in self.gm.find(name).findChildren(QLabel) if each.isVisible())
