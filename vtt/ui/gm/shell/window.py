"""Lays out the GM's window and keeps it in step with the desk."""

from PySide6.QtCore import QByteArray, QCoreApplication, QEvent, QPointF, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QMainWindow, QSplitter, QStackedWidget, QWidget

from vtt.geometry.squares import square_label
from vtt.model.draft import Event, Walked
from vtt.projection.gm.view import gm_beats, gm_view
from vtt.ui.board.camera import Camera
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.panels import PANEL_WIDTH
from vtt.ui.gm.shell.tool import Pointer
from vtt.ui.settings import settings
from vtt.ui.widgets import ElidedLabel, column, context_menu, frame, label, row
from vtt.view.board import BoardView

_ROOMY = QSize(1600, 900)


class GmWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        desk = self.desk = Desk(self)
        self._hint = ElidedLabel(look="muted")
        self._hint.setAccessibleName("Hint")
        self._place = label(look="muted")
        self._splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        self._pages = QStackedWidget()
        self._map_page = self._build_map_page()
        self._start_page: QWidget | None = None
        self._pages.addWidget(self._map_page)
        self.setCentralWidget(self._pages)
        self.setAcceptDrops(True)

        self._scene_shown: int | None = None
        self._cameras: dict[int, Camera] = {}
        self._walks: list[Walked] = []
        self._panels_show: object = None
        desk.changed.connect(self._note_walks)
        desk.opened.connect(self._game_opened)
        desk.page_changed.connect(self._turn_page)
        desk.settled.connect(self._draw)
        desk.tools.switched.connect(desk.actions.refresh)
        desk.canvas.handled.connect(self._show_hint)
        desk.canvas.menu_wanted.connect(self._context_menu)

    def restore_layout(self) -> None:
        saved = settings()
        geometry, split, panel = (saved.value(f"window/{key}") for key in ("geometry", "split", "panel"))
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            room = self.screen().availableSize()
            self.resize((room * 0.9).boundedTo(_ROOMY))
            if room.width() <= _ROOMY.width():
                self.setWindowState(Qt.WindowState.WindowMaximized)
        if not (isinstance(split, QByteArray) and self._splitter.restoreState(split)):
            self._splitter.setSizes([self.width(), PANEL_WIDTH])
        titles = self.desk.panels.titles
        self.desk.panels.open(panel if isinstance(panel, str) and panel in titles else titles[0])

    def wait_for_file(self) -> None:
        """A bare page while the first file opens. The start page is built only if no map comes of it."""
        bare = QWidget()
        self._pages.addWidget(bare)
        self._pages.setCurrentWidget(bare)
        self.desk.toasts.float_over(self._pages)
        self.desk.actions.refresh()
        fallback = QTimer(bare, singleShot=True, interval=0)
        fallback.timeout.connect(lambda: self._turn_page() if self._pages.currentWidget() is bare else None)
        self.desk.jobs.ended.connect(lambda: fallback.start())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Escape from anywhere comes back to the map."""
        if event.key() == Qt.Key.Key_Escape and self.desk.playing and not self.desk.canvas.hasFocus():
            self.desk.canvas.setFocus()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.desk.may_discard():
            event.ignore()
            return
        saved = settings()
        saved.setValue("window/geometry", self.saveGeometry())
        saved.setValue("window/split", self._splitter.saveState())
        saved.setValue("window/panel", self.desk.panels.current)
        self.desk.closing.emit()
        self.desk.jobs.finish()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        canvas = self.desk.canvas
        pixel = canvas.mapFrom(self, event.position().toPoint())
        on_map = canvas.isVisible() and canvas.rect().contains(pixel)
        pointer = canvas.pointer_at(QPointF(pixel), event.modifiers()) if on_map else None
        if any(handler(event.mimeData(), pointer) for handler in self.desk.drop_handlers):
            event.acceptProposedAction()

    def _build_map_page(self) -> QWidget:
        desk = self.desk
        top = desk.top
        top.setStretch(0, 1)
        top.setContentsMargins(12, 0, 8, 0)
        top_bar = frame(top, "top")
        top_bar.setFixedHeight(40)
        bottom = row(self._hint, self._place, desk.footer, spacing=16)
        bottom.setContentsMargins(12, 0, 6, 0)
        desk.map_column.addWidget(desk.canvas, 1)
        board = row(desk.tools, frame(desk.map_column), spacing=0)
        board.setStretch(1, 1)
        self._splitter.addWidget(frame(board))
        self._splitter.addWidget(desk.panels)
        self._splitter.setStretchFactor(0, 1)
        page = column(top_bar, self._splitter, frame(bottom, "bottom"), spacing=0)
        page.setStretch(1, 1)
        return frame(page)

    def _turn_page(self) -> None:
        if self.desk.playing:
            self._pages.setCurrentWidget(self._map_page)
            # The canvas takes its final size now, or the map would be laid out twice.
            QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            self.desk.canvas.setFocus()
        else:
            if self._start_page is None:
                self._start_page = self.desk.build_start_page()
                self._pages.addWidget(self._start_page)
            self._pages.setCurrentWidget(self._start_page)
        self.desk.toasts.float_over(self.desk.canvas if self.desk.playing else self._pages)
        self.desk.actions.refresh()

    def _game_opened(self) -> None:
        self._scene_shown = None
        self._cameras.clear()
        self._draw()

    def _note_walks(self, events: tuple[Event, ...]) -> None:
        self._walks += [event for event in events if isinstance(event, Walked)]
        self.desk.canvas.renderer.play(gm_beats(self.desk.game, events))

    def _draw(self) -> None:
        desk, canvas = self.desk, self.desk.canvas
        self._show_title()
        if not desk.playing:
            return
        game = desk.game
        for walk in self._walks:
            canvas.animate(walk.who, walk.path)
        self._walks.clear()
        view = gm_view(game, desk.previews, desk.marks)
        if game.current == self._scene_shown:
            canvas.show_view(view)
        else:
            self._look_at_scene(game.current, view)
        state = (id(game), desk.session.cursor, desk.selection)
        if state != self._panels_show:
            self._panels_show = state
            desk.actions.refresh()
            desk.panels.refresh()
        self._show_hint()

    def _look_at_scene(self, id: int, view: BoardView) -> None:
        canvas = self.desk.canvas
        if self._scene_shown is not None:
            self._cameras[self._scene_shown] = canvas.camera
        self._scene_shown = id
        canvas.renderer.effects.clear()
        canvas.view = view  # `show_view` would first lay it out under the last scene's camera
        if last := self._cameras.get(id):
            canvas.set_camera(Camera(last.centre, last.scale, canvas.width(), canvas.height()))
        else:
            canvas.fit()
        canvas.refresh()

    def _show_title(self) -> None:
        session = self.desk.session
        self.setWindowTitle(
            f"{session.title}{' •' if session.unsaved else ''} – Fivefoot" if self.desk.playing else "Fivefoot"
        )

    def _show_hint(self) -> None:
        game, pointer = self.desk.game, self.desk.canvas.pointer
        self._hint.setText(self.desk.tools.active.hint())
        square = square_label(pointer.square) if pointer and game.scene.holds(pointer.square) else ""
        self._place.setText(square)

    def _context_menu(self, pointer: Pointer) -> None:
        menu = context_menu(self)
        for build in self.desk.menu_builders:
            build(menu, pointer)
            menu.addSeparator()
        if menu.isEmpty():  # Qt would neither show nor close it, so it would never be deleted
            menu.deleteLater()
            return
        self.desk.actions.refresh()
        self.desk.actions.draw_icons()
        menu.popup(self.desk.canvas.mapToGlobal(pointer.pixel.toPoint()))
