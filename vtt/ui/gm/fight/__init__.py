"""Running a fight: the turn panel and the Fight menu."""

from collections.abc import Callable
from functools import partial

from vtt.engine.play.actions import AnswerPrompt, SetRolls
from vtt.engine.play.fight import Group, JoinFight, LeaveFight, NextTurn
from vtt.projection.turn.view import turn_view
from vtt.ui.gm.fight.dice_form import ask_for_dice
from vtt.ui.gm.fight.focus import in_focus
from vtt.ui.gm.fight.follower import Follower
from vtt.ui.gm.fight.initiative_forms import ask_conflict, ask_initiative
from vtt.ui.gm.fight.panel import FightPanel, end_fight, go_on
from vtt.ui.gm.fight.sheet_view import KEYED
from vtt.ui.gm.fight.suggester import ANOTHER_KEY, ASK_KEY, PLAY_KEY, Suggester
from vtt.ui.gm.fight.suggestion_bar import SuggestionBar
from vtt.ui.gm.fight.targeting import take_entry
from vtt.ui.gm.shell.actions import Action
from vtt.ui.gm.shell.desk import Desk

_ROLL_SETTINGS = {
    "players_roll": "Players roll their own dice",
    "gm_rolls": "I roll my own dice too",
    "open_rolls": "Show my rolls to the players",
    "foes_defend": "Ask whether monsters defend themselves",
}


def install(desk: Desk) -> None:
    def fighting() -> bool:
        return desk.game.scene.fight is not None

    def waiting() -> bool:
        return desk.game.scene.pending is not None

    def start() -> None:
        panel = desk.panels.open("Fight")
        assert isinstance(panel, FightPanel)
        panel.refresh()
        panel.muster.begin()

    def initiative() -> None:
        if turn_view(desk.game).free_order:
            ask_conflict(desk)
        else:
            ask_initiative(desk, desk.selection[0])

    def for_selection(text: str, run: Callable[[], object], key: str = "") -> Action:
        keys = (key,) if key else ()
        return Action("Creature/In the fight", text, run, keys, "", 25, lambda: fighting() and bool(desk.selection))

    desk.panels.add("Fight", "mdi6.sword-cross", lambda: FightPanel(desk), order=10)
    desk.changed.connect(Follower(desk))
    suggester = Suggester(desk)
    desk.top.insertWidget(1, SuggestionBar(desk, suggester), 100)
    desk.actions.add(
        Action("Fight", "Start the fight", start, ("F5",), "mdi6.sword-cross", 0, lambda: not fighting()),
        Action(
            "Fight",
            "Next turn",
            lambda: go_on(desk),
            ("Space", "N"),
            "mdi6.skip-next",
            0,
            lambda: fighting() or waiting(),
        ),
        Action("Fight", "End the fight", lambda: end_fight(desk), ("Shift+F5",), "mdi6.flag-checkered", 0, fighting),
        Action("Fight", "Play the suggested turn", suggester.play, (PLAY_KEY,), "mdi6.play", 10, suggester.usable),
        Action("Fight", "Suggest another turn", suggester.another, (ANOTHER_KEY,), "", 10, suggester.usable),
        Action("Fight", "Suggest a turn for the selected", suggester.ask, (ASK_KEY,), "", 10, suggester.usable),
        Action("Fight", "Suggest the monsters' turns", suggester.toggle, group=10, checked=lambda: suggester.automatic),
        Action("Fight", "Roll dice…", lambda: ask_for_dice(desk), ("Ctrl+R",), "mdi6.dice-d20-outline", 20),
        *(_roll_setting(desk, field, text) for field, text in _ROLL_SETTINGS.items()),
        for_selection("Give it the turn", lambda: desk.do(NextTurn(desk.selection[0], sparing=True)), "Shift+Space"),
        for_selection("Initiative…", initiative, "I"),
        for_selection("Share one turn, or leave its group", lambda: desk.do(Group(desk.selection))),
        for_selection("Join the fight", lambda: desk.do(JoinFight(desk.selection))),
        for_selection("Leave the fight", lambda: desk.do(LeaveFight(desk.selection))),
    )
    for number in range(1, KEYED + 1):
        desk.actions.add_key(str(number), partial(_take_numbered, desk, number - 1))


def _roll_setting(desk: Desk, field: str, text: str) -> Action:
    def on() -> bool:
        return bool(getattr(desk.game.rolls, field))

    return Action(
        "Fight", text, lambda: desk.do(SetRolls(desk.game.rolls.but(**{field: not on()}))), group=20, checked=on
    )


def _take_numbered(desk: Desk, index: int) -> None:
    """A number key answers the open question, or else takes one of the acting creature's offers."""
    if prompt := turn_view(desk.game).prompt:
        if index < len(prompt.numbered):
            desk.do(AnswerPrompt(prompt.numbered[index].key))
    elif creature := in_focus(desk):
        panel = desk.panels.panel("Fight")
        assert isinstance(panel, FightPanel)
        if index < len(entries := panel.card.numbered(creature)):
            desk.panels.open("Fight")
            take_entry(desk, entries[index])
