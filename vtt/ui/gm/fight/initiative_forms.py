"""Typing initiative in mid-fight."""

from vtt.engine.play.fight import Conflict, SetInitiative
from vtt.projection.turn.view import turn_view
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.popup import Popup
from vtt.ui.widgets import button, check_box, column, frame, label, row, scrolling


def ask_initiative(desk: Desk, id: int) -> None:
    popup = Popup(desk, f"Initiative of {desk.game.scene.creature(id).name}")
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

    def go() -> None:
        totals = {id: int(line.text()) for id, line in lines.items() if line.hasAcceptableInput()}
        popup.do(Conflict(tuple(id for id, tick in ticks.items() if tick.isChecked() or id in totals), totals))

    def entered() -> None:
        blank = [line for id, line in lines.items() if ticks[id].isChecked() and not line.text()]
        if blank and not blank[0].hasFocus():
            blank[0].setFocus()
        else:
            go()

    for line in lines.values():
        line.setFixedWidth(64)
        line.entered.connect(entered)
    rows = (row(tick, None, *([lines[id]] if id in lines else [])) for id, tick in ticks.items())
    advice = label("Tick those whose actions clash. Blank totals are rolled.", "small", wrap=True)
    popup.open(advice, scrolling(frame(column(*rows, None, spacing=3))), button("Roll", go, look="primary"))
