"""The numbers and the words that rise from a token."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QLinearGradient, QPainter, QPainterPath

from vtt.ui.board.effects.blows import eased, fading
from vtt.ui.board.ink import INK, font, pen
from vtt.ui.board.stamps import Stamp, Surface, blank, painting, saved
from vtt.ui.image_cache import image_cache
from vtt.view.cues import Cue, Tone

# The colours at a letter's top and foot.
_COLOURS: dict[Tone, tuple[str, str]] = {
    "harm": ("#ffffff", "#ff5a45"),
    "critical": ("#fffbd6", "#ffb000"),
    "heal": ("#eafff0", "#35d878"),
    "miss": ("#ffffff", "#c3c9d4"),
    "guard": ("#ffffff", "#7cc8ff"),
    "condition": ("#ffffff", "#c9a0ff"),
    "fall": ("#ffd9d2", "#ff3b30"),
}
_WORD_SIZES = {"guard": 0.38, "condition": 0.38}  # neighbours often get these together
_POP = 0.1  # of its time


def words_stamps(rising: Sequence[tuple[Cue, float]], screen: Surface) -> Iterator[Stamp]:
    """Given oldest first. Figures keep closest to their tokens, then the newest words, and the rest make way."""
    taken: list[QRectF] = []
    for cue, done in sorted(rising, key=lambda each: _is_figure(each[0]))[::-1]:
        sprite, box = _over_its_token(cue, done, screen)
        taken.append(_clear_of(taken, box, screen.room))
        yield _stamp(sprite, taken[-1], done)


def _is_figure(cue: Cue) -> bool:
    return cue.text[-1].isdigit() and cue.tone != "condition"


def _over_its_token(cue: Cue, done: float, screen: Surface) -> tuple[QImage, QRectF]:
    """As large as the tokens allow, and never too small to read."""
    camera, room, figure = screen.camera, screen.room, _is_figure(cue)
    unit = min(max(camera.scale, 34 * screen.text_scale), 90 * screen.text_scale)
    size = unit * ((1.05 if cue.tone == "critical" else 0.8) if figure else _WORD_SIZES.get(cue.tone, 0.55))
    sprite = _lettered(cue.text, cue.tone, round(size), screen.ratio)
    box = QRectF(QPointF(), sprite.deviceIndependentSize())
    token = camera.to_screen(cue.at)
    height = camera.scale * cue.span * 0.35 + unit * (0.1 + 0.35 * eased(done))
    box.moveCenter(token - QPointF(0, height))
    if room.contains(token):
        box.moveLeft(max(room.left(), min(box.left(), room.right() - box.width())))
        box.moveTop(max(room.top(), min(box.top(), room.bottom() - box.height())))
    return sprite, box


def _clear_of(taken: list[QRectF], box: QRectF, room: QRectF) -> QRectF:
    """Above those in its way, or below them where there is no room. Side by side, 12 and 7 would read as 127."""
    gap = box.height() / 2
    widened = (other.adjusted(-gap, 0, gap, 0) for other in taken)
    column = [other for other in widened if other.left() < box.right() and box.left() < other.right()]
    above, below = QRectF(box), QRectF(box)
    for other in sorted(column, key=QRectF.bottom, reverse=True):
        if other.intersects(above):
            above.moveBottom(other.top() - 1)
    if above.top() >= min(room.top(), box.top()):
        return above
    for other in sorted(column, key=QRectF.top):
        if other.intersects(below):
            below.moveTop(other.bottom() + 1)
    return below


def _stamp(sprite: QImage, place: QRectF, done: float) -> Stamp:
    box = QRectF(QPointF(), place.size() * (1 + 0.6 * (1 - eased(done / _POP))))
    box.moveCenter(place.center())
    box.moveTo(round(box.left()), round(box.top()))
    opacity = round(fading(done, 0.8), 2)

    def draw(painter: QPainter) -> None:
        with saved(painter):
            painter.setOpacity(opacity)
            painter.drawImage(box, sprite)

    return Stamp((sprite.cacheKey(), box.getRect(), opacity), box, draw)


@image_cache(megabytes=6)
def _lettered(text: str, tone: Tone, pixels: int, ratio: float) -> QImage:
    path, edge = QPainterPath(), pixels * 0.2
    path.setFillRule(Qt.FillRule.WindingFill)
    path.addText(0, 0, font(pixels, bold=True), text)
    box = path.boundingRect()
    path.translate(-box.center())
    shading = QLinearGradient(0, -box.height() / 2, 0, box.height() / 2)
    shading.setStops([(0.1, QColor(_COLOURS[tone][0])), (0.75, QColor(_COLOURS[tone][1]))])
    image = blank(box.width() + edge + 4, box.height() + edge + 4, ratio)
    with painting(image, centred=True) as painter:
        painter.strokePath(path, pen(INK, edge))
        painter.fillPath(path, QBrush(shading))
    return image
