"""Damage, healing and conditions, typed beside the token."""

import re

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from vtt.engine.play.health import AddCondition, Damage, GiveTempHp, Heal, RemoveCondition
from vtt.model.conditions import MOST_LEVELS, listed
from vtt.model.creature import Until
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.popup import Popup
from vtt.ui.theme import icon
from vtt.ui.widgets import button, combo_box, label, plain_tip, row, spin_box


def split_damage(text: str) -> tuple[str, str]:
    """`8d6 + 2 fire` as its amount and its type."""
    match = re.fullmatch(r"(.*?[0-9)])\s+([^\W\d][^0-9+]*)", text.strip())
    return (match[1], match[2].strip().lower()) if match else (text.strip(), "")


def _title(desk: Desk) -> str:
    return ", ".join(creature.name for creature in desk.selected)


class HealthForm(Popup):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, _title(desk))
        first = desk.selected[0]
        self._who = desk.selection
        self._amount = self.line("Amount", "7 fire, 2d6, or +5 to heal")
        self._rounds = spin_box("Rounds of temporary hit points", 0, 0, MOST_LEVELS)
        self._rounds.setSpecialValueText("until they are lost")
        self._rounds.setPrefix("for ")
        self._rounds.setSuffix(" rounds")
        self._amount.returnPressed.connect(lambda: self._apply("heal" if self._text().startswith("+") else "damage"))
        self.open(
            self._amount,
            row(
                button("Damage", lambda: self._apply("damage"), look="primary"),
                button("Heal", lambda: self._apply("heal")),
            ),
            row(button("Temporary", lambda: self._apply("temporary"), tip="Give temporary hit points"), self._rounds),
            beside=first.centre,
            clear=first.span / 2,
        )

    def _text(self) -> str:
        return self._amount.text().strip()

    def _apply(self, how: str) -> None:
        text, kind = split_damage(self._text().lstrip("+-"))
        amount: int | str = int(text) if re.fullmatch("[0-9]{1,9}", text) else text
        if not text:
            self.complain("Type a number or dice.")
        elif how == "damage":
            self.do(Damage(self._who, amount, kind))
        elif how == "heal":
            self.do(Heal(self._who, amount))
        else:
            self.do(GiveTempHp(self._who, amount, rounds=self._rounds.value()))


class ConditionPopup(Popup):
    """Typing finds a condition. `for 3` is rounds, and so is a bare number, unless the condition has levels."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, _title(desk))
        first = desk.selected[0]
        self._who = desk.selection
        self._held = {held.name for creature in desk.selected for held in listed(desk.game.rules, creature)}
        self._until: Until | None = None
        self._line = self.line("Condition", "prone, or blinded for 2")
        self._line.textChanged.connect(self._filter)
        self._line.returnPressed.connect(self._apply)
        self._line.installEventFilter(self)
        self._list = QListWidget()
        self._list.setAccessibleName("Conditions")
        self._list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._list.setFixedHeight(190)
        self._list.itemClicked.connect(self._apply)
        self._list.currentRowChanged.connect(self._describe)
        self._meaning = label(look="small", wrap=True)
        self._meaning.setFixedHeight(44)
        self._meaning.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._filter()
        self.open(
            self._line,
            self._list,
            self._meaning,
            combo_box("How long", self._endings(), None, self._choose_ending),
            beside=first.centre,
            clear=first.span / 2,
        )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        pressed = event.type() == QEvent.Type.KeyPress
        if pressed and isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._list.keyPressEvent(event)
            return True
        return False

    def _endings(self) -> list[tuple[Until | None, str]]:
        scene = self.desk.game.scene
        endings: list[tuple[Until | None, str]] = [(None, "Its usual time, or as typed")]
        if scene.fight:
            for id in dict.fromkeys((self._who[0], *scene.fight.acting[:1])):
                name = self.desk.game.anyone(id).name
                endings.append((Until("turn_start", id), f"Until {name}'s turn starts"))
                endings.append((Until("turn_end", id), f"Until {name}'s turn ends"))
            endings.append((Until("round_end"), "Until the round ends"))
        return endings

    def _choose_ending(self, until: Until | None) -> None:
        self._until = until
        self._line.setFocus()

    def _parts(self) -> tuple[str, int, int]:
        pattern = r"(.*?)(?:\s+([0-9]{1,4}))?(?:\s+for(?:\s+([0-9]{1,4}))?)?(?:\s+rounds?)?"
        match = re.fullmatch(pattern, " ".join(self._line.text().lower().split()))
        assert match is not None
        return match[1], int(match[2] or 0), int(match[3] or 0)

    def _filter(self) -> None:
        typed, rules = self._parts()[0], self.desk.game.rules.conditions
        names = [name for name in {*rules, *self._held} if typed in name]
        names.sort(key=lambda name: (name != typed, not name.startswith(typed), name not in self._held, name))
        self._list.clear()
        for name in names or [typed]:
            rule = rules.get(name)
            item = QListWidgetItem(f"{name.capitalize()}{'  – remove' if name in self._held else ''}", self._list)
            item.setIcon(icon(rule.icon if rule else "", "accent" if name in self._held else "text"))
            item.setData(Qt.ItemDataRole.UserRole, name)
            item.setToolTip(plain_tip(rule.text if rule else ""))
        self._list.setCurrentRow(0)

    def _chosen(self) -> str:
        item = self._list.currentItem()
        return str(item.data(Qt.ItemDataRole.UserRole)) if item else ""

    def _describe(self) -> None:
        known = self.desk.game.rules.conditions
        rule = known.get(self._chosen()) or known.get(re.sub(r" [0-9]*d[0-9].*", "", self._chosen()))
        self._meaning.setText(rule.text if rule else "A marker of your own, which changes no rule.")

    def _apply(self) -> None:
        name, (_, number, rounds) = self._chosen(), self._parts()
        rule, fight = self.desk.game.rules.conditions.get(name), self.desk.game.scene.fight
        level = number if rule and rule.levels != "none" else 0
        if name in self._held and not (number or rounds or self._until):
            self.do(RemoveCondition(self._who, name))
            return
        source = next((id for id in (fight.acting if fight else ()) if id not in self._who), None)
        self.do(AddCondition(self._who, name, level, source, rounds or number - level, self._until))
