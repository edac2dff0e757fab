"""A roll of the GM's own."""

from functools import partial

from vtt.engine.play.actions import RollDice
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.popup import Popup
from vtt.ui.widgets import check_box, icon_button, row

_DICE = (4, 6, 8, 10, 12, 20, 100)


def ask_for_dice(desk: Desk) -> None:
    popup = Popup(desk, "Roll dice")
    line = popup.line("Dice", "2d20kh1+5")
    secret = check_box("Secret", False, lambda _: None, "Keep it off the players' screen")

    def roll(text: str) -> None:
        popup.do(RollDice(text, desk.selection[0] if desk.selection else None, secret.isChecked()))

    line.returnPressed.connect(lambda: roll(line.text()))
    quick = [icon_button("", f"Roll a d{sides}", partial(roll, f"d{sides}"), text=f"d{sides}") for sides in _DICE]
    popup.open(row(line, secret), row(*quick, spacing=0))
