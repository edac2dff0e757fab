"""The test card: a grid and a ruler to measure, and four corners to square up."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from vtt.ui.board.stamps import SMOOTH, saved
from vtt.ui.player.lettering import CENTRE, DARK, GOLD, INK, MUTED, Type
from vtt.ui.player.stage import Stage
from vtt.ui.player.staging import Pattern

_LONGEST_RULER = 10  # squares: it fits a school ruler


def ruler_squares(stage: Stage) -> int:
    """How long the test card's two bars are."""
    return max(1, min(_LONGEST_RULER, int(80 * stage.unit / stage.square)))


def paint_pattern(painter: QPainter, stage: Stage, pattern: Pattern) -> None:
    table, unit, square, count = stage.table, stage.unit, stage.square, ruler_squares(stage)
    origin = table.center() - QPointF(count, count) * square / 2
    with saved(painter):
        painter.setRenderHints(SMOOTH)
        painter.setTransform(stage.table_to_picture, True)
        painter.fillRect(table, DARK)
        painter.setPen(QPen(QColor("#4a5163"), max(1.0, unit / 8)))
        for step in range(int(max(table.width(), table.height()) / square) + 1):
            x, y = origin.x() % square + step * square, origin.y() % square + step * square
            painter.drawLines([QLineF(x, 0, x, table.height()), QLineF(0, y, table.width(), y)])
        painter.setPen(QPen(INK, unit * 0.8))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(table)
        _bars(painter, origin, square, count, unit)
        length = f"{count * 25} mm" if stage.mount.metric else f"{count} inch{'' if count == 1 else 'es'}"
        words = QRectF(origin.x() + 3 * unit, table.center().y() - 7 * unit, 76 * unit, 7 * unit)
        Type(4 * unit, bold=True).line(painter, words, f"Each bar should be {length}", INK, CENTRE)
        Type(2.6 * unit).line(painter, words.translated(0, 6 * unit), "from end to end, on a ruler", MUTED, CENTRE)
        _corners(painter, table, unit, pattern.corner)


def _bars(painter: QPainter, origin: QPointF, square: float, count: int, unit: float) -> None:
    for step in range(count):
        colour = INK if step % 2 else GOLD
        painter.fillRect(QRectF(origin.x() + step * square, origin.y() - 3 * unit, square, 2 * unit), colour)
        painter.fillRect(QRectF(origin.x() - 3 * unit, origin.y() + step * square, 2 * unit, square), colour)


def _corners(painter: QPainter, table: QRectF, unit: float, chosen: int | None) -> None:
    for index, corner in enumerate((table.topLeft(), table.topRight(), table.bottomRight(), table.bottomLeft())):
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(GOLD if index == chosen else INK)
        radius = unit * (12 if index == chosen else 9)
        with saved(painter):
            painter.setClipRect(table, Qt.ClipOperation.IntersectClip)
            painter.drawEllipse(corner, radius, radius)
        inward = QPointF(1 if index in (0, 3) else -1, 1 if index < 2 else -1) * 4 * unit
        box = QRectF(0, 0, 6 * unit, 6 * unit)
        box.moveCenter(corner + inward)
        Type(4 * unit, bold=True).line(painter, box, str(index + 1), DARK, CENTRE)
