"""Asking which parts of a module to bring in."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QListWidget, QWidget

from vtt import limits
from vtt.importers.common.opened import Contents, Parts
from vtt.tactics.wording import counted
from vtt.ui.widgets import button, check_box, column, describe, label, row


class ModuleDialog(QDialog):
    def __init__(self, parent: QWidget, offer: Contents, chosen: Callable[[Parts], object]) -> None:
        super().__init__(parent)
        self.setWindowTitle(offer.title[:80])
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._scenes = QListWidget()
        describe(self._scenes, "Scenes of the module")
        self._scenes.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self._scenes.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scenes.setSpacing(2)
        self._scenes.addItems([" ".join(name.split())[:120] for name in offer.scenes])
        self._scenes.selectAll()
        text = f"Add its {counted(offer.actors, 'actor')} to the library"
        self._actors = check_box(text, offer.actors > 0, lambda _: self._count())
        self._open = button("Bring them in", self.accept, look="primary")
        self._open.setDefault(True)
        self._tally = label(look="muted")
        hint = label("Which scenes? Click one, and Ctrl-click or Shift-click for more.", wrap=True)
        foot = row(self._tally, None, button("Cancel", self.reject), self._open)
        self.setLayout(column(hint, self._scenes, self._actors, foot, spacing=10, margin=16))
        self._actors.setVisible(offer.actors > 0)
        self.resize(460, 440)

        self._scenes.itemSelectionChanged.connect(self._count)
        self._scenes.itemDoubleClicked.connect(self.accept)
        self.accepted.connect(lambda: chosen(self._parts))
        self._count()

    @property
    def _parts(self) -> Parts:
        return Parts(frozenset(index.row() for index in self._scenes.selectedIndexes()), self._actors.isChecked())

    def _count(self) -> None:
        scenes, actors = self._parts
        too_many = len(scenes) > limits.SCENES
        limit = f"; the limit is {limits.SCENES}" if too_many else ""
        self._tally.setText(f"{len(scenes)} of {counted(self._scenes.count(), 'scene')}{limit}")
        self._open.setEnabled(bool(scenes or actors) and not too_many)
