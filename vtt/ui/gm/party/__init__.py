"""The party as a whole: its overview, rolls asked of a group, and rests."""

from functools import partial

from vtt.ui.gm.party.resting import rest, rest_name
from vtt.ui.gm.party.results import Results
from vtt.ui.gm.shell.actions import Action
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.gm.shell.panels import Panel


def install(desk: Desk) -> None:
    results = Results(desk)

    def build() -> Panel:
        from vtt.ui.gm.party.panel import PartyPanel

        return PartyPanel(desk, ask)

    def ask() -> None:
        from vtt.ui.gm.party.roll_form import RollForm

        RollForm(desk, results)

    def rest_action(length: str) -> Action:
        def offered() -> bool:
            return length in desk.game.rules.rests

        text = f"{length.capitalize()} rest"
        return Action(
            "Fight", text, partial(rest, desk, length), (), "", 15, offered, None, lambda: rest_name(desk, length)
        )

    def peopled() -> bool:
        return bool(desk.game.scene.creatures)

    desk.panels.add("Party", "mdi6.account-group-outline", build, 15)
    desk.actions.add(
        Action("Fight", "Ask for a save or a check…", ask, ("Shift+S",), "mdi6.dice-multiple-outline", 15, peopled),
        rest_action("short"),
        rest_action("long"),
    )
