"""Sections of buttons and words, packed tightly. It is refreshed at every step, so its widgets are kept and reused."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import QFontMetrics, QHelpEvent, QResizeEvent
from PySide6.QtWidgets import QLabel, QToolButton, QToolTip, QWidget

from vtt.model.game import Game
from vtt.projection.turn.sheet import entry_state, entry_tip
from vtt.ui.gm.fight.entry_button import CHIP_HEIGHT, PARTLY, TILE_HEIGHT, EntryButton, Take, chip_width, sized
from vtt.ui.theme import set_icon
from vtt.ui.widgets import icon_button, label, plain_tip
from vtt.view.sheet import Entry, EntryState, Section

KEYED = 9

_GAP = 2
_SPACE, _WIDE_SPACE = 4, 9  # between words, and before a title that shares a line
_FOLD_HEIGHT = 20
_WRAPPED = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop


class _Flow:
    """Hands out boxes from left to right, and then on a new line."""

    def __init__(self, width: int) -> None:
        self.width = width
        self.x = self.top = self.bottom = 0

    def new_line(self, gap: int = 0) -> None:
        self.x, self.top = 0, self.bottom and self.bottom + gap

    def take(self, width: int, height: int, space: int, gap: int = 0) -> QRect:
        if self.x and self.x + space + width > self.width:
            self.new_line(gap)
        box = QRect(self.x and self.x + space, self.top, min(width, self.width), height)
        self.x, self.bottom = box.right() + 1, max(self.bottom, self.top + height)
        return box


class SheetView(QWidget):
    def __init__(self, take: Take, fold: Callable[[], object] = lambda: None) -> None:
        super().__init__()
        self._take, self._fold = take, fold
        self._game: Game | None = None
        self._sections: tuple[Section, ...] = ()
        self._keyed = False
        self._font = sized(self.font(), 11)
        self._metrics = QFontMetrics(self._font)
        self._buttons: list[EntryButton] = []
        self._labels: dict[str, list[QLabel]] = {}  # by look
        self._used: dict[str, int] = {}
        self._told: dict[QWidget, Entry] = {}  # the words that have a tooltip
        self._folder: QToolButton | None = None
        self.setFixedHeight(0)

    def show_sections(self, game: Game, sections: tuple[Section, ...], *, keyed: bool = False) -> None:
        before, self._game = self._game, game
        if changed := (sections, keyed) != (self._sections, self._keyed):
            self._sections, self._keyed = sections, keyed
            self._arrange()
        for button in self._buttons[: self._used.get("button", 0)] if changed or game is not before else ():
            button.recheck()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._arrange()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            if (child := self.childAt(event.pos())) and (tip := self.tip_of(child)):
                QToolTip.showText(event.globalPos(), plain_tip(tip), self, child.geometry())
            return True
        return super().event(event)

    def tip_of(self, child: QWidget) -> str:
        """Written when it is wanted, as describing an ability takes far longer than listing it."""
        entry = child.entry if isinstance(child, EntryButton) else self._told.get(child)
        if entry is None or not entry.key or self._game is None:
            return ""
        name, *lines = entry_tip(self._game, entry)
        key = f" ({child.number})" if isinstance(child, EntryButton) and child.number else ""
        return "\n".join((name + key, *lines, *([f"Right-click: {entry.more.lower()}"] if entry.more else ())))

    def _judge(self, entry: Entry, priced: bool) -> EntryState:
        return entry_state(self._game, entry, priced=priced) if self._game and entry.key else EntryState()

    def _arrange(self) -> None:
        flow, tiles, style = _Flow(self.width()), 0, ""
        self._used, self._told = {}, {}
        for section in self._sections:
            if section.style == "tiles" and not section.entries:
                continue
            if not (section.runs_on and section.style == style and self._fits(flow, section)):
                flow.new_line(0 if section.style == style == "words" else _GAP + (section.style != style))
            style = section.style
            if style == "tiles":
                self._place_tiles(flow, section, tiles)
                tiles += len(section.entries)
            elif style == "chips":
                self._place_chips(flow, section)
            elif style == "words":
                self._place_words(flow, section)
            else:
                self._place_folder(flow, section)
        spare: list[QWidget] = [*self._buttons[self._used.get("button", 0) :]]
        spare += [each for look, labels in self._labels.items() for each in labels[self._used.get(look, 0) :]]
        spare += [self._folder] if self._folder and "folder" not in self._used else []
        for widget in spare:
            widget.hide()
        self.setFixedHeight(flow.bottom)

    def _fits(self, flow: _Flow, section: Section) -> bool:
        """All its words, or its first chip."""
        if section.style == "chips":
            rest = sum(chip_width(self.font(), entry) + _SPACE + 1 for entry in section.entries[:1])
        else:
            rest = sum(self._metrics.horizontalAdvance(entry.label + "  ") for entry in section.entries)
        return flow.x + _WIDE_SPACE + self._metrics.horizontalAdvance(section.title) + 1 + rest <= flow.width

    def _place_tiles(self, flow: _Flow, section: Section, earlier: int) -> None:
        if section.title:
            self._label(section.title.upper(), "heading", flow.take(flow.width, self._metrics.height() + 2, 0))
        entries, half = section.entries, (flow.width - _GAP) // 2
        for index, entry in enumerate(entries):
            opens = not flow.x or flow.x + _GAP + half > flow.width
            alone = entry.wide or (opens and (index + 1 == len(entries) or entries[index + 1].wide))
            number = earlier + index + 1
            box = flow.take(flow.width if alone else half, TILE_HEIGHT, _GAP, _GAP)
            self._button(entry, number if self._keyed and number <= KEYED else 0, box, chip=False)

    def _place_chips(self, flow: _Flow, section: Section) -> None:
        self._place_title(flow, section, CHIP_HEIGHT)
        for index, entry in enumerate(section.entries):
            box = flow.take(chip_width(self.font(), entry), CHIP_HEIGHT, _GAP if index else _SPACE + 1, _GAP)
            self._button(entry, 0, box, chip=True)

    def _place_words(self, flow: _Flow, section: Section) -> None:
        line = self._metrics.height()
        self._place_title(flow, section, line)
        for index, entry in enumerate(section.entries, 1):
            text = entry.label + PARTLY * entry.partly + "," * bool(entry.key and index < len(section.entries))
            width = self._metrics.horizontalAdvance(text) + 1
            room = flow.width - flow.x - _SPACE
            if width <= room or (entry.key and width <= flow.width and index > 1):
                box = flow.take(width, line, _SPACE)
            else:
                # It hangs beside its title if that leaves it most of the width.
                width = room if index == 1 and flow.x < flow.width / 2.5 else flow.width
                box = flow.take(width, self._metrics.boundingRect(0, 0, width - 2, 0, _WRAPPED, text).height(), _SPACE)
                flow.x = flow.width
            words = self._label(text, "words", box)
            words.setWordWrap(box.height() > line)
            self._told[words] = entry

    def _place_title(self, flow: _Flow, section: Section, height: int) -> None:
        if section.title:
            box = flow.take(self._metrics.horizontalAdvance(section.title) + 1, height, _WIDE_SPACE)
            self._label(section.title, "urgent" if section.urgent else "small", box)

    def _place_folder(self, flow: _Flow, section: Section) -> None:
        if self._folder is None:
            self._folder = icon_button("mdi6.chevron-right", section.title, self._fold, text=section.title)
            self._folder.setParent(self)
            self._folder.setFont(self._font)
        arrow = "mdi6.chevron-down" if section.style == "unfolded" else "mdi6.chevron-right"
        if self._folder.property("themed_icon") != f"{arrow} muted":
            set_icon(self._folder, arrow, "muted")
        self._used["folder"] = 1
        self._folder.setGeometry(flow.take(self._folder.sizeHint().width(), _FOLD_HEIGHT, 0))
        self._folder.show()

    def _next(self, kind: str) -> int:
        self._used[kind] = self._used.get(kind, 0) + 1
        return self._used[kind] - 1

    def _button(self, entry: Entry, number: int, box: QRect, *, chip: bool) -> None:
        if (place := self._next("button")) == len(self._buttons):
            self._buttons.append(EntryButton(self, self._take, self._judge))
            if place:
                QWidget.setTabOrder(*self._buttons[-2:])
        button = self._buttons[place]
        button.set_entry(entry, number, chip=chip)
        button.setGeometry(box)
        button.show()

    def _label(self, text: str, look: str, box: QRect) -> QLabel:
        labels = self._labels.setdefault(look, [])
        if (place := self._next(look)) == len(labels):
            labels.append(label(look=look))
            labels[-1].setParent(self)
        words = labels[place]
        words.setText(text)
        words.setGeometry(box)
        words.show()
        return words
