"""The party at a glance, in a fight or out of one."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from vtt.projection.turn.party import party_view
from vtt.ui.gm.fight.order_list import health_colour, portrait
from vtt.ui.gm.fight.sheet_view import SheetView
from vtt.ui.gm.fight.targeting import take_entry
from vtt.ui.gm.party.resting import rest, rest_name
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.panels import Panel
from vtt.ui.theme import theme
from vtt.ui.widgets import ElidedLabel, button, clear, column, describe, frame, label, no_mnemonic, row, scrolling
from vtt.view.sheet import Member

_PORTRAIT = 26
_HEALTH, _FIGURE, _WIDE_FIGURE = 56, 30, 62
_MARGIN = 6
_MOST_MEMBERS = 40


def _cell(text: str, heading: str, look: str) -> QLabel:
    cell = label(text, look, wrap=look == "small")
    cell.setAlignment(Qt.AlignmentFlag.AlignCenter)
    cell.setFixedWidth(_HEALTH if heading == "HP" else _WIDE_FIGURE if len(heading) > 5 else _FIGURE)
    return cell


class _HealthBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.share = 1.0
        self.setFixedSize(_HEALTH, 3)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme().line))
            painter.fillRect(QRectF(0, 0, self.width() * self.share, self.height()), health_colour(self.share))


class _MemberCard(QFrame):
    def __init__(self, desk: Desk, columns: tuple[str, ...]) -> None:
        super().__init__()
        self.setProperty("look", "card")
        self._desk = desk
        self._who = 0
        self._portrait = QLabel(scaledContents=True)
        self._portrait.setFixedSize(_PORTRAIT, _PORTRAIT)
        self._name = ElidedLabel(look="strong")
        self._health = _cell("", "HP", "")
        self._bar = _HealthBar()
        self._figures = [_cell("", heading, "strong") for heading in columns]
        self._rest = SheetView(partial(take_entry, desk))
        head = row(self._portrait, self._name, column(self._health, self._bar, spacing=0), *self._figures, spacing=4)
        self.setLayout(column(head, self._rest, spacing=3, margin=_MARGIN))

    def show_member(self, member: Member) -> None:
        self._who = member.id
        self.setAccessibleName(f"Overview of {member.name}")
        self._portrait.setPixmap(portrait(self._desk, member.id, 2 * _PORTRAIT))
        self._name.setText(member.name)
        self._health.setText(f"{member.hp}+{member.temp_hp}" if member.temp_hp else f"{member.hp}/{member.max_hp}")
        self._bar.share = min(1, max(0, member.hp / max(1, member.max_hp)))
        self._bar.update()
        for cell, text in zip(self._figures, member.figures, strict=True):
            cell.setText(text)
        self._rest.show_sections(self._desk.game, member.sections)
        self._rest.setVisible(bool(member.sections))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._desk.seek(self._who)


class PartyPanel(Panel):
    def __init__(self, desk: Desk, ask: Callable[[], object]) -> None:
        super().__init__()
        self._desk = desk
        self.setAccessibleName("Party overview")
        self._columns: tuple[str, ...] | None = None
        self._cards: list[_MemberCard] = []
        self._headings = row(spacing=4)
        self._headings.setContentsMargins(_MARGIN, 0, _MARGIN, 0)
        self._members = column(spacing=4)
        self._note = label(look="muted", wrap=True)
        self._ask = button("Ask for a save or a check…", ask, icon="mdi6.dice-multiple-outline", tip="Shift+S")
        self._rests = {
            length: button(length, partial(rest, desk, length), icon=icon)
            for length, icon in (("short", "mdi6.campfire"), ("long", "mdi6.sleep"))
        }
        table = scrolling(frame(column(self._headings, self._members, self._note, None, spacing=2)))
        self.setLayout(column(self._ask, row(*self._rests.values()), table, margin=8))

    def refresh(self) -> None:
        game = self._desk.game
        view = party_view(game, _MOST_MEMBERS)
        self._ask.setEnabled(bool(game.scene.creatures))
        for length, each in self._rests.items():
            action, name = game.rules.actions.get(game.rules.rests.get(length, "")), rest_name(self._desk, length)
            each.setText(no_mnemonic(name))
            describe(each, name, action.text if action else "")
            each.setVisible(action is not None)
            each.setEnabled(bool(view.members))
        columns = ("HP", *view.columns) if view.members else ()
        if columns != self._columns:
            self._columns, self._cards = columns, []
            clear(self._members)
            clear(self._headings)
            self._headings.addStretch()
            for heading in columns:
                self._headings.addWidget(_cell(heading, heading, "small"))
        while len(self._cards) < len(view.members):
            self._cards.append(_MemberCard(self._desk, view.columns))
            self._members.addWidget(self._cards[-1])
        for place, card in enumerate(self._cards):
            card.setVisible(place < len(view.members))
        for card, member in zip(self._cards, view.members, strict=False):
            card.show_member(member)
        nobody = "None of the party is on this map. Right-click it to add a party member."
        self._note.setText(f"And {view.more} more." if view.more else "" if view.members else nobody)
