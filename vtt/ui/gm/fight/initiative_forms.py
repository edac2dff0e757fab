"""Typing initiative in mid-fight."""

from functools import partial

from PySide6.QtWidgets import QWidget

from vtt.engine.play.fight import Conflict, SetInitiative
from vtt.model.creature import Creature
from vtt.projection.turn.party import checks
from vtt.projection.turn.view import turn_view
from vtt.rules.ruleset import Ruleset
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.popup import Popup
from vtt.ui.widgets import button, check_box, column, combo_box, frame, label, narrowed, row, scrolling

_TOTAL_WIDTH, _LIST_WIDTH = 64, 400


def ask_initiative(desk: Desk, id: int) -> None:
    popup = Popup(desk, f"Initiative of {desk.game.anyone(id).name}")
    line = popup.number_line("Initiative", "The total")
    line.returnPressed.connect(lambda: popup.do(SetInitiative(id, int(line.text()))))
    popup.open(line)


def ask_conflict(desk: Desk) -> None:
    """In a free order, those whose actions clash roll to see who goes first. The selected come ticked."""
    slots = [slot for slot in turn_view(desk.game).slots if not slot.down and not slot.done]
    slots.sort(key=lambda slot: slot.id not in desk.selection)
    popup = Popup(desk, "Who goes first?")
    ticks = {slot.id: check_box(slot.name, slot.id in desk.selection, lambda _: None) for slot in slots}
    lines = {slot.id: popup.number_line(f"Roll of {slot.name}", "roll") for slot in slots if slot.side == "party"}
    using: dict[int, str] = {}

    def go() -> None:
        totals = {id: int(line.text()) for id, line in lines.items() if line.hasAcceptableInput()}
        who = tuple(id for id, tick in ticks.items() if tick.isChecked() or id in totals)
        popup.do(Conflict(who, totals, using={id: name for id, name in using.items() if name and id in who}))

    def declare(id: int, name: str) -> None:
        using[id] = name
        ticks[id].setChecked(True)

    def entered() -> None:
        blank = [line for id, line in lines.items() if ticks[id].isChecked() and not line.text()]
        if blank and not blank[0].hasFocus():
            blank[0].setFocus()
        else:
            go()

    for line in lines.values():
        line.setFixedWidth(_TOTAL_WIDTH)
        line.entered.connect(entered)
    rows = []
    for id, tick in ticks.items():
        creature = desk.game.anyone(id)
        box = combo_box(f"What {creature.name} uses", _uses(desk.game.rules, creature), "", partial(declare, id))
        rows.append(row(tick, None, narrowed(box, 140), lines.get(id) or _gap()))
    advice = label(
        "Tick those whose actions clash, and say what each uses. Blank totals are rolled.", "small", wrap=True
    )
    area = scrolling(frame(column(*rows, None, spacing=3)))
    area.setMinimumWidth(_LIST_WIDTH)
    popup.open(advice, area, button("Roll", go, look="primary"))


def _gap() -> QWidget:
    gap = label()
    gap.setFixedWidth(_TOTAL_WIDTH)
    return gap


def _uses(rules: Ruleset, creature: Creature) -> list[tuple[str, str]]:
    """Its attacks, of which the first needs no naming, then its abilities and its stats."""
    first, *others = [attack.name for attack in creature.attacks] or [rules.attack.unarmed]
    rolled = (*rules.attack.traits.values(), *checks(rules))
    stats = {key: rules.fields[key].label for key in rolled if key in rules.fields}
    own = {key: ability.label for key, ability in creature.abilities.items()}
    return [("", first), *((name, name) for name in others), *own.items(), *stats.items()]
