"""One scene in the list."""

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QFrame, QLineEdit

from vtt.engine.play.table import ShowScene
from vtt.engine.scenes import DuplicateScene, GoToScene, RenameScene
from vtt.model.scene import Scene
from vtt.ui.gm.files.thumbnails import ThumbnailView
from vtt.ui.gm.scenes import deeds
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.theme import icon
from vtt.ui.widgets import ElidedLabel, button, column, context_menu, describe, icon_button, label, row

_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space, Qt.Key.Key_F2, Qt.Key.Key_Delete)


def _facts(scene: Scene) -> str:
    party = sum(creature.side == "party" for creature in scene.creatures)
    others = len(scene.creatures) - party
    facts = (
        f"{scene.columns} × {scene.rows}",
        scene.fight and f"round {scene.fight.round}",
        party and "party",
        others and f"{others} creature{'' if others == 1 else 's'}",
    )
    return " · ".join(fact for fact in facts if isinstance(fact, str))


class SceneCard(QFrame):
    """A click goes to the scene, a double-click renames it, and a drag moves it in the list."""

    dragged = Signal(QPoint)  # to this place on the screen
    dropped = Signal(QPoint)

    def __init__(self, desk: Desk, id: int) -> None:
        super().__init__()
        self.id, self._desk = id, desk
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._pressed: QPoint | None = None
        self._dragging = False
        self.picture = ThumbnailView()
        self.picture.setFixedSize(104, 72)
        self._name, self._facts = ElidedLabel(look="strong"), ElidedLabel(look="small")
        self._editor = QLineEdit(self)
        self._editor.hide()
        describe(self._editor, "New name of the scene")
        self._editor.editingFinished.connect(self._renamed)
        self._on_table = label("● On the table", "strong")
        self._show = button("Show", lambda: desk.do(ShowScene(id)), icon="mdi6.television")
        self._more = icon_button(
            "mdi6.dots-horizontal", "More", lambda: self._open_menu(self._more.mapToGlobal(QPoint()))
        )
        foot = row(self._on_table, self._show, None, self._more)
        self.setLayout(
            row(self.picture, column(self._name, self._editor, self._facts, foot, spacing=2), margin=7, spacing=9)
        )

    def fill(self, scene: Scene, *, current: bool, shown: bool) -> None:
        self._name.setText(scene.name)
        self._facts.setText(_facts(scene))
        self._on_table.setVisible(shown)
        self._show.setVisible(not shown)
        describe(self, f"Scene {scene.name}", f"{scene.name}\nClick to go there; the players' screen stays as it is.")
        describe(self._show, f"Show {scene.name} on the table")
        describe(self._more, f"More about {scene.name}")
        look = "notice" if current else "card"
        if self.property("look") != look:
            self.setProperty("look", look)
            self.style().polish(self)

    def rename(self) -> None:
        self._editor.setText(self._name.text())
        self._name.hide()
        self._editor.show()
        self._editor.selectAll()
        self._editor.setFocus()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = event.globalPosition().toPoint() if event.button() == Qt.MouseButton.LeftButton else None
        self._dragging = False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = event.globalPosition().toPoint()
        if self._pressed is not None:
            self._dragging |= (at - self._pressed).manhattanLength() > QApplication.startDragDistance()
        if self._dragging:
            self.dragged.emit(at)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, dragging = self._pressed, self._dragging
        self._pressed, self._dragging = None, False
        if dragging:
            self.dropped.emit(event.globalPosition().toPoint())
        elif pressed is not None:
            self._desk.do(GoToScene(self.id))
            self._desk.canvas.setFocus()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.rename()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._open_menu(event.globalPos())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and event.key() in _KEYS:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self._editor.isVisible():
            self._editor.setText(self._name.text())
            self._renamed()
        elif event.key() not in _KEYS or not self.hasFocus():
            event.ignore()
        elif event.key() == Qt.Key.Key_F2:
            self.rename()
        elif event.key() == Qt.Key.Key_Delete:
            deeds.delete(self._desk, self.id)
        else:
            self._desk.do(GoToScene(self.id))

    def _renamed(self) -> None:
        if self._name.isHidden():
            self._name.show()
            if self._editor.hasFocus():
                self._desk.canvas.setFocus()
            self._editor.hide()
            self._desk.do(RenameScene(self.id, self._editor.text()))

    def _open_menu(self, at: QPoint) -> None:
        desk, id = self._desk, self.id
        menu = context_menu(self.window())
        menu.addAction(icon("mdi6.pencil"), "Rename", self.rename)
        menu.addAction(icon("mdi6.content-duplicate"), "Duplicate", lambda: desk.do(DuplicateScene(id)))
        scenes = desk.game.scenes
        up = menu.addAction(icon("mdi6.arrow-up"), "Move up", lambda: deeds.move(desk, id, -1))
        up.setEnabled(id != scenes[0].id)
        down = menu.addAction(icon("mdi6.arrow-down"), "Move down", lambda: deeds.move(desk, id, 1))
        down.setEnabled(id != scenes[-1].id)
        menu.addSeparator()
        menu.addAction(icon("mdi6.trash-can-outline"), "Delete", lambda: deeds.delete(desk, id)).setEnabled(
            len(scenes) > 1
        )
        menu.popup(at)
