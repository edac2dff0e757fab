"""Puts the layers of a view together."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QObject, QPoint, QPointF, QRect, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QPainter, QRegion

from vtt.geometry.squares import Point
from vtt.ui.board.camera import Camera
from vtt.ui.board.edge_labels import edge_stamps
from vtt.ui.board.effects.playing import Effects
from vtt.ui.board.layers import Layout, floating_stamps, lay_out, layout_differences, sheet_under
from vtt.ui.board.shade.layer import ShadeLayer
from vtt.ui.board.stamps import (
    SMOOTH,
    Stamp,
    Surface,
    differences,
    fill_region,
    map_pixels,
    rectangles,
    saved,
    screen_pixels,
)
from vtt.ui.board.tiles import Tiles
from vtt.ui.board.tokens.walking import Walks
from vtt.view.board import BoardView
from vtt.view.story import BeatView

# Time spent on tiles: in a frame, between frames, and on those just out of view.
_FRAME_SECONDS = 0.008
_CATCH_UP_SECONDS = 0.016
_AHEAD_SECONDS = 0.003
_ZOOM_REST_MS = 70
_POLL_MS = 25
_MOST_BOXES = 96  # in a region; past that, one box round them all is quicker


class _Frame(Struct, frozen=True):
    layout: Layout
    screen: Surface
    options: tuple[object, ...]
    corner: QPointF  # of the layout's sheet
    words: list[Stamp]
    effects: list[Stamp]
    edges: list[Stamp]

    @property
    def floating(self) -> list[Stamp]:
        return self.words + self.effects + self.edges


class Renderer(QObject):
    """Draws views for one window, and keeps what makes the next frame cheap.

    With `blocking`, every frame is finished. Without, a frame may hold stand-ins, and `updated` asks for another.
    """

    updated = Signal(QRegion)  # the part of the screen that held them

    def __init__(
        self,
        parent: QObject | None = None,
        *,
        grid: bool = True,
        edge_labels: bool = True,
        blocking: bool = False,
        text_scale: float = 1.0,
        background: QColor | None = None,
    ) -> None:
        super().__init__(parent)
        self.grid = grid
        self.edge_labels = edge_labels
        self.blocking = blocking
        self.text_scale = text_scale
        self.least_name = 0
        self.background = background or QColor("#101216")
        self.free: QRectF | None = None  # labels, captions and the legend keep inside it
        self.busy = False  # whether a frame held stand-ins that `updated` has yet to ask to replace
        self.less_motion = False
        self.walks = Walks(self)
        self.effects = Effects(self.walks, self)
        self._tiles = Tiles()
        self._shade, self._faces = ShadeLayer(), ShadeLayer()
        self._frame: _Frame | None = None
        self._reported: _Frame | None = None
        self._spoiled: list[QRectF] | None = None  # squares of the map that changed since then; None is all
        self._reshaded = QRegion()  # and the map's pixels whose shade did
        self._unfinished: list[QRectF] = []  # squares of the map that were shown as stand-ins
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._catch_up)

    def walk(self, key: int, path: Sequence[Point]) -> None:
        if not self.less_motion:
            self.walks.start(key, path)

    def play(self, beats: Sequence[BeatView]) -> None:
        """Show these happening. Call it before the view that they lead to is drawn."""
        if beats:
            self.effects.play(beats, self._frame.layout.view.tokens if self._frame else (), self.less_motion)

    def paint(self, painter: QPainter, view: BoardView, camera: Camera, region: QRegion | None = None) -> None:
        """Fill the camera's rectangle. `region` is the part that needs it, where the painter is clipped to one."""
        frame = self._lay_out(view, camera, painter.device().devicePixelRatioF())
        screen = frame.screen
        with saved(painter):
            painter.setClipRect(screen.rect.toRect(), Qt.ClipOperation.IntersectClip)
            wanted = QRegion(painter.clipBoundingRect().toAlignedRect())
            wanted = wanted if region is None else wanted & region
            on_map = screen.camera.transform.mapRect(QRectF(0, 0, view.map.columns, view.map.rows))
            outside = QRegion(wanted.boundingRect().adjusted(-1, -1, 1, 1))
            fill_region(painter, outside - QRegion(on_map.toAlignedRect().adjusted(2, 2, -2, -2)), self.background)
            # Nothing is drawn that the next layer would hide, which on the players' screen is often most of it.
            pixels = map_pixels(wanted, screen)
            shade = self._shade.patch(pixels)
            pixels = shade.showing(pixels)
            faces = self._faces.patch(pixels)
            pixels = faces.showing(pixels)
            self._draw_tiles(pixels)
            self._tiles.paint(painter, screen, pixels, self.blocking)
            faces.paint(painter, screen)
            if sheer := view.shade is not None and view.shade.sheer:  # it hides nothing, so doors keep their colours
                shade.paint(painter, screen)
            with saved(painter):
                # The shade covers only the map, so nothing that it should hide may pass the map's edge.
                painter.setClipRect(on_map, Qt.ClipOperation.IntersectClip)
                _draw(painter, frame.layout.doors, frame.corner, wanted)
            if not sheer:
                shade.paint(painter, screen)
            _draw(painter, frame.layout.above, frame.corner, wanted)
            _draw(painter, frame.floating, QPointF(), wanted)

    def damage(self, view: BoardView, camera: Camera, ratio: float) -> QRegion:
        """The part of the screen in which this frame differs from the one last asked about."""
        old, new = self._reported, self._lay_out(view, camera, ratio)
        spoiled, self._spoiled, self._reported = self._spoiled, [], new
        reshaded, self._reshaded = self._reshaded, QRegion()
        whole = QRegion(0, 0, camera.width, camera.height)
        if old is None or spoiled is None or (old.screen, old.options) != (new.screen, new.options):
            return whole
        on_sheet = layout_differences(old.layout, new.layout)
        boxes = [new.screen.camera.transform.mapRect(box) for box in spoiled]
        boxes += [box.translated(new.corner) for box in on_sheet] + differences(old.floating, new.floating)
        region = _covering(boxes, new.screen) + screen_pixels(reshaded, new.screen)
        return whole & (QRegion(region.boundingRect()) if region.rectCount() > _MOST_BOXES else region)

    def slide(self, view: BoardView, camera: Camera, ratio: float) -> tuple[QPoint, QRegion] | None:
        """In place of `damage`, where a frame is the last one moved: how far, and what did not move with it."""
        if (old := self._reported) is None or old.screen.camera == _on_whole_pixels(camera, ratio):
            return None
        new = self._lay_out(view, camera, ratio)
        if old.layout is not new.layout or old.options != new.options or self._spoiled != []:
            return None
        moved = new.corner - old.corner
        offset = moved.toPoint()
        if offset.isNull() or ratio % 1 or (moved - QPointF(offset)).manhattanLength() > 1e-3:
            return None
        self._reported, region = new, QRegion()
        for box in [stamp.box.translated(moved) for stamp in old.floating] + [stamp.box for stamp in new.floating]:
            region += box.toAlignedRect().adjusted(-1, -1, 1, 1)
        return offset, region

    def _lay_out(self, view: BoardView, camera: Camera, ratio: float) -> _Frame:
        screen, last = (
            Surface(_on_whole_pixels(camera, ratio), ratio, self.text_scale, self.free, self.least_name),
            self._frame,
        )
        options = (self.grid, self.edge_labels, self.background.rgba())
        sheet, corner = sheet_under(screen)
        view = self.effects.so_far(view)
        places = self.effects.places(view.tokens) | self.walks.places(view.tokens)
        layout, effects = lay_out(view, places, sheet, last.layout if last else None), self.effects.stamps(view, screen)
        if last and last.layout is layout and (last.screen, last.options) == (screen, options):
            self._frame = replace(last, effects=effects) if effects or last.effects else last
            return self._frame
        spoiled = self._tiles.show(view.map, self.grid, screen)
        if spoiled is None or self._spoiled is None or len(self._spoiled) > 256:
            self._spoiled = None
        else:
            self._spoiled += spoiled
        seen = map_pixels(QRegion(0, 0, camera.width, camera.height), screen).boundingRect()
        for layer, shade in ((self._shade, view.shade), (self._faces, view.faces)):
            self._reshaded += layer.show(shade, camera.scale * ratio, seen)
        edges = [*edge_stamps(view.map.columns, view.map.rows, self.background, screen)] if self.edge_labels else []
        words = [*floating_stamps(layout, corner, [strip.box for strip in edges], screen)]
        self._frame = _Frame(layout, screen, options, corner, words, effects, edges)
        return self._frame

    def _draw_tiles(self, pixels: QRegion) -> None:
        if self.blocking:
            self._tiles.ready(None)
            return
        self._tiles.need(pixels)
        if not self._tiles.ready(0) or self._tiles.zooming:
            self.busy = True
            self._timer.start(_ZOOM_REST_MS)
        else:
            self.busy |= not self._tiles.draw_missing(_FRAME_SECONDS)
            self._timer.start(0)
        if self.busy:
            self._unfinished += self._tiles.lacking()

    def _catch_up(self) -> None:
        if not self._tiles.ready(0):
            self._timer.start(_POLL_MS)
        elif self.busy and self._frame:
            screen, boxes = self._frame.screen, [*self._unfinished, *self._tiles.lacking()]
            self.busy = not self._tiles.draw_missing(_CATCH_UP_SECONDS)
            self._unfinished = self._tiles.lacking()
            self._timer.start(0)
            to_screen = screen.camera.transform.mapRect
            region = _covering(map(to_screen, boxes), screen) - _covering(map(to_screen, self._unfinished), screen)
            if not region.isEmpty():
                self.updated.emit(region)
            elif not self.busy:
                self.updated.emit(QRegion(screen.rect.toRect()))
        elif not self._tiles.draw_missing(_AHEAD_SECONDS, ahead=True):
            self._timer.start(0)


def _covering(boxes: Iterable[QRectF], screen: Surface) -> QRegion:
    region, whole = QRegion(), screen.rect
    for box in filter(whole.intersects, boxes):
        region += (box & whole).toAlignedRect().adjusted(-1, -1, 1, 1)
    return region


def _draw(painter: QPainter, stamps: list[Stamp], corner: QPointF, region: QRegion) -> None:
    near = QRectF(region.boundingRect()).translated(-corner).adjusted(-1, -1, 1, 1)
    # Asking a region lets a background job take the interpreter, so that is left for the boxes that need it.
    patchy = region.translated(-corner.toPoint()) if region.rectCount() > 1 else None
    rest = QRegion() if patchy is None else QRegion(near.toRect()) - patchy
    widest = max(rectangles(rest), key=lambda gap: gap.width() * gap.height(), default=QRect())
    spared = QRectF(widest).adjusted(4, 4, -4, -4)
    spares = spared.isValid()  # in a pan, it is most of the window
    with saved(painter):
        painter.setRenderHints(SMOOTH)
        painter.translate(corner)
        for _, box, draw, _ in stamps:
            if spares and spared.contains(box):
                continue
            if near.intersects(box) and (patchy is None or patchy.intersects(box.toRect().adjusted(-3, -3, 3, 3))):
                draw(painter)


def _on_whole_pixels(camera: Camera, ratio: float) -> Camera:
    origin = camera.to_screen((0, 0))
    return camera.panned(QPointF(round(origin.x() * ratio), round(origin.y() * ratio)) / ratio - origin)
