"""Small pictures of the scenes, made one at a time in the background and only when they are wanted."""

from PySide6.QtCore import QObject, QRect, QTimer, Signal
from PySide6.QtGui import QImage

from vtt.model.features import Backdrop
from vtt.model.game import Game
from vtt.model.scene import Scene
from vtt.pictures.decoding import decode
from vtt.projection.map_views import door_view, prop_view, stroke_view
from vtt.ui.board.image import render_image
from vtt.ui.gm.shell.desk import Desk
from vtt.view.board import BoardView, MapView

_LONGEST = 360  # pixels
_REST_MS = 500  # after the last stroke on a map, before its picture is made again


def _looks(scene: Scene) -> tuple[object, ...]:
    return scene.terrain, scene.style, scene.heights, scene.backdrop, scene.walls, scene.props, scene.strokes


def thumbnail(game: Game, scene: Scene) -> QImage:
    if scene.backdrop:
        return _cropped(game.pictures[scene.backdrop.picture], scene.backdrop, scene)
    view = MapView(
        scene.terrain,
        scene.style,
        scene.heights,
        walls=tuple(wall for wall in scene.walls if not wall.opens),
        props=tuple(map(prop_view, scene.props)),
        strokes=tuple(map(stroke_view, scene.strokes)),
    )
    doors = tuple(door_view(wall, False) for wall in scene.walls if wall.opens)
    return render_image(BoardView(view, doors), _LONGEST / max(scene.columns, scene.rows), grid=False)


def _cropped(picture: bytes, backdrop: Backdrop, scene: Scene) -> QImage:
    image = decode(picture, _LONGEST)
    shrunk = image.width() / backdrop.pixels[0]
    pixels = *backdrop.offset, backdrop.square[0] * scene.columns, backdrop.square[1] * scene.rows
    part = QRect(*(round(max(-_LONGEST, min(length * shrunk, 2 * _LONGEST))) for length in pixels))
    return image.copy(part & image.rect())


class Thumbnails(QObject):
    arrived = Signal()

    def __init__(self, desk: Desk, parent: QObject) -> None:
        super().__init__(parent)
        self._desk = desk
        self._made: dict[int, tuple[tuple[object, ...], QImage | None]] = {}
        self._working = False
        self._wanted = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._make_next)
        desk.opened.connect(self._made.clear)
        desk.closing.connect(self.stop)

    def image(self, id: int) -> QImage | None:
        """The last one made, even if the map has changed since."""
        return self._made[id][1] if id in self._made else None

    def catch_up(self) -> None:
        scenes = {scene.id for scene in self._desk.game.scenes}
        for id in self._made.keys() - scenes:
            del self._made[id]
        self._wanted = True
        if scene := self._next():
            self._timer.start(_REST_MS if scene.id in self._made else 0)

    def stop(self) -> None:
        self._wanted = False
        self._timer.stop()

    def _next(self) -> Scene | None:
        stale = [s for s in self._desk.game.scenes if s.id not in self._made or self._made[s.id][0] != _looks(s)]
        return min(stale, key=lambda scene: scene.id in self._made, default=None)

    def _make_next(self) -> None:
        game, scene = self._desk.game, self._next()
        if scene is None or self._working:
            return

        def done(image: QImage | None) -> None:
            self._working = False
            self._made[scene.id] = _looks(scene), image
            self.arrived.emit()
            if self._wanted:
                self.catch_up()

        self._working = True
        self._desk.jobs.run("", lambda _: thumbnail(game, scene), done, failed=lambda _: done(None))
