"""The numbers and the words that rise from a token."""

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
_ROW = 0.76
_POP = 0.1  # of its time


def words_stamp(cue: Cue, done: float, screen: Surface) -> Stamp:
    """As large as the tokens allow, and never too small to read."""
    camera, room, figure = screen.camera, screen.room, cue.text[-1].isdigit() and cue.tone != "condition"
    unit = min(max(camera.scale, 34 * screen.text_scale), 90 * screen.text_scale)
    size = unit * ((1.05 if cue.tone == "critical" else 0.8) if figure else _WORD_SIZES.get(cue.tone, 0.55))
    sprite = _lettered(cue.text, cue.tone, round(size), screen.ratio)
    pop = 1 + 0.6 * (1 - eased(done / _POP))
    box = QRectF(QPointF(), sprite.deviceIndependentSize() * pop)
    token = camera.to_screen(cue.at)
    height = camera.scale * cue.span * 0.35 + unit * (0.1 + 0.35 * eased(done) + _ROW * cue.row)
    box.moveCenter(token - QPointF(0, height))
    if room.contains(token):
        if token.y() - height < room.top() + unit * 0.3 and cue.row:  # no room above, so it goes below
            box.moveCenter(token + QPointF(0, height - unit * _ROW))
        box.moveLeft(max(room.left(), min(box.left(), room.right() - box.width())))
        box.moveTop(max(room.top(), min(box.top(), room.bottom() - box.height())))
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
