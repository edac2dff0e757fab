"""Typing initiative in mid-fight."""

from functools import partial

from vtt.engine.fight import Conflict, SetInitiative
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.popup import Popup
from vtt.ui.widgets import ElidedLabel, button, row


def ask_initiative(desk: Desk, id: int) -> None:
    popup = Popup(desk, f"Initiative of {desk.game.scene.creature(id).name}")
    line = popup.number_line("Initiative", "The total")
    line.returnPressed.connect(lambda: popup.do(SetInitiative(id, int(line.text()))))
    popup.open(line)


def ask_conflict(desk: Desk) -> None:
    """In a free order, the selected creatures roll to see who goes first."""
    if len(desk.selection) < 2:
        desk.toasts.show("Shift+click the creatures whose actions clash, then press I.", key="refusal")
        return
    who, popup = desk.selection, Popup(desk, "Who goes first?")
    party = [creature for creature in desk.selected if creature.side == "party"]
    lines = {creature.id: popup.number_line(f"Roll of {creature.name}", "roll") for creature in party}

    def go() -> None:
        popup.do(Conflict(who, {id: int(line.text()) for id, line in lines.items() if line.hasAcceptableInput()}))

    fields = list(lines.values())
    for line, following in zip(fields, [*fields[1:], None], strict=False):
        line.setFixedWidth(64)
        line.entered.connect(partial(following.setFocus) if following else go)
    if party:
        rows = (row(ElidedLabel(creature.name), lines[creature.id]) for creature in party)
        popup.open(*rows, button("Roll the rest", go, look="primary"))
    else:
        go()
