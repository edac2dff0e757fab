"""A report as charts. Each is also told of the reports beside it, so that they share a scale."""

from collections import Counter
from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from vtt.rehearsal.report import Fate, Report
from vtt.rehearsal.wording import margin, percent
from vtt.tactics.wording import counted
from vtt.ui.theme import theme

_LEFT, _RIGHT, _MIDDLE = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight, Qt.AlignmentFlag.AlignHCenter
_PAD = 10
_MOST_DEALERS = 9
_MOST_COLUMNS = 12


class Chart(QWidget):
    """A card with a title. It is laid out in lines of text, so it grows with the font."""

    title = ""

    def __init__(self) -> None:
        super().__init__()
        self._report: Report | None = None
        self._all: Sequence[Report] = ()
        self.setAccessibleName(self.title)
        self.setMinimumWidth(270)

    def show_report(self, report: Report | None, beside: Sequence[Report]) -> None:
        self._report, self._all = report, beside
        self.setAccessibleDescription(self.words(report) if report else "")
        self.setMinimumHeight(round(self._line * (1.2 + (self.lines(report) if report else 3))) + 2 * _PAD)
        self.update()

    def lines(self, report: Report) -> float:
        raise NotImplementedError

    def words(self, report: Report) -> str:
        """What it shows, for a screen reader."""
        raise NotImplementedError

    def draw(self, painter: QPainter, box: QRectF, report: Report) -> None:
        """`box` is the first line under the title."""
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            _bar(painter, QRectF(self.rect()), theme().card, 6)
            box = QRectF(_PAD, _PAD - 2, self.width() - 2 * _PAD, self._line)
            _write(painter, box, self.title, bold=True)
            box.translate(0, 1.2 * self._line + 2)
            if self._report:
                self.draw(painter, box, self._report)
            else:
                _write(painter, box, "No fight has ended yet.", theme().muted)

    @property
    def _line(self) -> int:
        return self.fontMetrics().height() + 2

    def _key(self, painter: QPainter, *entries: tuple[str, str | QColor]) -> None:
        """Beside the title."""
        right = float(self.width() - _PAD)
        for text, colour in reversed(entries):
            right -= (width := self.fontMetrics().horizontalAdvance(text) + 2)
            _write(painter, QRectF(right, _PAD - 2, width, self._line), text, theme().muted)
            _bar(painter, QRectF(right - 12, _PAD - 6 + self._line / 2, 8, 8), colour)
            right -= 20

    def _row(self, painter: QPainter, box: QRectF, name: str, figures: str, widest: str) -> QRectF:
        """Writes both ends of a row, and gives the room for its bar."""
        names, room = min(150, box.width() * 0.36), self.fontMetrics().horizontalAdvance(widest) + 6
        _write(painter, QRectF(box.x(), box.y(), names - 6, box.height()), name)
        _write(painter, box, figures, align=_RIGHT)
        return box.adjusted(names, 4, -room, -4)


class ChanceChart(Chart):
    title = "The party wins"

    def lines(self, report: Report) -> float:
        return 3.9

    def words(self, report: Report) -> str:
        return f"{percent(report.party_wins, report.runs)}, {margin(report)}. {self._tally(report)}"

    def draw(self, painter: QPainter, box: QRectF, report: Report) -> None:
        line, figure = box.height(), percent(report.party_wins, report.runs)
        top = box.adjusted(0, -4, 0, 0.8 * line - 4)
        _write(painter, top, figure, bold=True, scale=2)
        _write(painter, top, margin(report), align=_RIGHT)
        track = QRectF(box.x(), box.y() + 1.9 * line, box.width(), 0.7 * line)
        _bar(painter, track, theme().hover)
        _bar(painter, _part(track, 0, report.party_wins / report.runs), theme().good)
        whisker, middle = _part(track, *report.chance), track.center().y()
        _bar(painter, QRectF(whisker.x(), middle - 1, whisker.width(), 2), theme().text, 0)
        for x in (whisker.left(), whisker.right() - 2):
            _bar(painter, QRectF(x, track.y() - 3, 2, track.height() + 6), theme().text, 0)
        _write(painter, box.translated(0, 2.9 * line), self._tally(report), theme().muted)

    def _tally(self, report: Report) -> str:
        undecided = f", {report.undecided} undecided" if report.undecided else ""
        return f"{report.party_wins} won, {report.foes_win} lost{undecided}"


class LengthChart(Chart):
    title = "How long it takes"

    def lines(self, report: Report) -> float:
        return 4.6

    def words(self, report: Report) -> str:
        return f"usually {counted(report.median_rounds, 'round')}"

    def draw(self, painter: QPainter, box: QRectF, report: Report) -> None:
        line = box.height()
        _write(painter, box.translated(0, -1.2 * line - 2), self.words(report), theme().muted, _RIGHT)
        first, last = min(min(each.rounds) for each in self._all), max(max(each.rounds) for each in self._all)
        step = (last - first) // _MOST_COLUMNS + 1

        def shares(of: Report) -> dict[int, float]:
            counts = Counter((rounds - first) // step for rounds in Counter(of.rounds).elements())
            return {column: count / of.runs for column, count in counts.items()}

        tallest = max(max(shares(each).values()) for each in self._all)
        own, columns, floor = shares(report), (last - first) // step + 1, box.y() + 3.6 * line
        width = min(64, box.width() / columns)
        _bar(painter, QRectF(box.x(), floor, box.width(), 1), theme().line, 0)
        for column in range(columns):
            x, height = box.center().x() + (column - columns / 2) * width, own.get(column, 0) / tallest * 2.7 * line
            usual = column == (report.median_rounds - first) // step
            colour = theme().accent if usual else _pale(theme().accent)
            _bar(painter, QRectF(x + 2, floor - height, width - 4, height), colour)
            least = first + column * step
            if step == 1 or width > 44 or column % 2 == 0:
                name = f"{least}–{least + step - 1}" if step > 1 else str(least)
                _write(painter, QRectF(x - 20, floor + 1, width + 40, line), name, theme().muted, _MIDDLE, scale=0.9)
            if height and (usual or width > 32):
                above = QRectF(x - 10, floor - height - line, width + 20, line)
                _write(painter, above, percent(own[column], 1), theme().muted, _MIDDLE, scale=0.9)


class HeroesChart(Chart):
    title = "Each hero"

    def lines(self, report: Report) -> float:
        return max(1, len(_heroes(report)))

    def words(self, report: Report) -> str:
        return "; ".join(
            f"{fate.name} drops {percent(fate.dropped, report.runs)}, dies {percent(fate.died, report.runs)}"
            for fate in _heroes(report)
        )

    def draw(self, painter: QPainter, box: QRectF, report: Report) -> None:
        self._key(painter, ("drops", _pale(theme().danger)), ("dies", theme().danger))
        for fate in _heroes(report):
            figures = f"{percent(fate.dropped, report.runs)} / {percent(fate.died, report.runs)}"
            track = self._row(painter, box, fate.name, figures, "100% / 100%")
            _bar(painter, track, theme().hover)
            _bar(painter, _part(track, 0, fate.dropped / report.runs), _pale(theme().danger))
            _bar(painter, _part(track, 0, fate.died / report.runs), theme().danger)
            box.translate(0, box.height())


class DamageChart(Chart):
    title = "Damage in a fight"

    def lines(self, report: Report) -> float:
        return len(_dealers(report))

    def words(self, report: Report) -> str:
        return "; ".join(f"{name} {_amount(dealt)}" for name, dealt, _ in _dealers(report))

    def draw(self, painter: QPainter, box: QRectF, report: Report) -> None:
        self._key(painter, ("party", theme().good), ("foes", theme().danger))
        most = max(dealt for each in self._all for _, dealt, _ in _dealers(each)) or 1
        for name, dealt, colour in _dealers(report):
            track = self._row(painter, box, name, _amount(dealt), "0000")
            _bar(painter, _part(track, 0, dealt / most), colour)
            box.translate(0, box.height())


CHARTS = (ChanceChart, LengthChart, HeroesChart, DamageChart)


def _heroes(report: Report) -> list[Fate]:
    return [fate for fate in report.fates if fate.side == "party"]


def _dealers(report: Report) -> list[tuple[str, float, str]]:
    """The party first. In a crowd, those who do least share a row."""
    ranked = sorted(report.fates, key=lambda fate: -fate.dealt)
    named = len(ranked) if len(ranked) <= _MOST_DEALERS + 1 else _MOST_DEALERS
    rows = [
        (fate.name, fate.dealt, theme().danger if fate.side == "foe" else theme().good)
        for fate in sorted(ranked[:named], key=lambda fate: fate.side == "foe")
    ]
    if rest := ranked[named:]:
        rows.append((f"{len(rest)} others", sum(fate.dealt for fate in rest), theme().muted))
    return rows


def _amount(dealt: float) -> str:
    return f"{dealt:.1f}" if 0 < dealt < 9.95 else f"{dealt:.0f}"


def _pale(colour: str) -> QColor:
    pale = QColor(colour)
    pale.setAlphaF(0.45)
    return pale


def _part(track: QRectF, start: float, end: float) -> QRectF:
    return QRectF(track.x() + start * track.width(), track.y(), (end - start) * track.width(), track.height())


def _bar(painter: QPainter, box: QRectF, colour: str | QColor, corner: float = 2) -> None:
    if not box.isEmpty():
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colour))
        painter.drawRoundedRect(box, corner, corner)


def _write(
    painter: QPainter,
    box: QRectF,
    text: str,
    colour: str = "",
    align: Qt.AlignmentFlag = _LEFT,
    *,
    bold: bool = False,
    scale: float = 1,
) -> None:
    plain = QFont(painter.font())
    font = QFont(plain)
    font.setPixelSize(round(painter.fontInfo().pixelSize() * scale))
    font.setBold(bold)
    painter.setFont(font)
    painter.setPen(QColor(colour or theme().text))
    shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, round(box.width()))
    painter.drawText(box, align | Qt.AlignmentFlag.AlignVCenter, shown)
    painter.setFont(plain)
