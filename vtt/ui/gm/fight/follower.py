"""Keeps the GM's attention where the fight is: selects whose turn begins, and says what just happened."""

from vtt.model.draft import Event, Rewound, Walked
from vtt.model.game import Game
from vtt.model.log import LogEntry
from vtt.model.record import find
from vtt.projection.gm.log import log_length
from vtt.projection.turn.out_of_turn import owed
from vtt.projection.turn.reminders import reminders
from vtt.projection.turn.view import turn_view
from vtt.turns.queries import ready, spotlit
from vtt.ui.gm.fight.last_result import LastResult
from vtt.ui.gm.shell.desk import Desk
from vtt.view.marks import Badge, Mark, Ring

_LINES = 7
_FOR_THE_GM = "For the GM, "  # how the log begins the part of an ability that isn't played
_BADGES = {"seen": "mdi6.help", "points": "mdi6.lightning-bolt"}


def digest(lines: list[str]) -> str:
    more = [f"… {len(lines) - _LINES + 1} more in the log"]
    return "\n".join(more + lines[1 - _LINES :] if len(lines) > _LINES else lines)


class Follower:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._before = desk.game
        self._turn: object = None
        self._owed: tuple[int, ...] = ()
        self._newcomers: set[int] = set()
        self._result = LastResult(desk)
        self._to_reveal: int | None = None
        desk.map_column.addWidget(self._result)
        desk.settled.connect(self._reveal)  # once the floor is drawn, as each has a camera of its own

    def __call__(self, events: tuple[Event, ...]) -> None:
        desk, game = self._desk, self._desk.game
        before, self._before = self._before, game
        last_turn, self._turn = self._turn, _turn(game)
        were_owed, self._owed = self._owed, owed(game)
        # What it was allowed out of turn is a small turn of its own, and that is over.
        paid = any(id in desk.selection and id not in self._owed for id in were_owed)
        if self._turn != last_turn or paid or not events:
            self._select_who_acts(new_floor=game.current != before.current)
        self._point_at_prompt()
        self._point_at_reminders()
        events = tuple(event for event in events if not isinstance(event, Rewound))
        entries = [event for event in events if isinstance(event, LogEntry)]
        if left_over := [entry.text for entry in entries if entry.text.startswith(_FOR_THE_GM)]:
            desk.toasts.show("\n".join(dict.fromkeys(left_over)), stay=True, key="manual")
        elif self._turn != last_turn or not events:
            desk.toasts.dismiss("manual")
        told = [entry for entry in entries if entry.text not in left_over] if _is_news(before, game, events) else []
        if events:
            self._result.note(log_length(before), told, goes_on=before.scene.pending is not None)
        self._result.refresh()
        lines = [entry.text for entry in told]
        if lines and not self._result.has_room_for("  ".join(lines)):
            desk.toasts.show(digest(lines), key="line")
        else:
            desk.toasts.dismiss("line")

    def _select_who_acts(self, *, new_floor: bool) -> None:
        desk = self._desk
        able = [id for id in spotlit(desk.game) or ready(desk.game) if find(desk.game.scene.creatures, id)]
        settled = desk.selection and set(desk.selection) <= set(able)
        if able and (new_floor or not settled):
            self._to_reveal = who = next((id for id in able if id in desk.selection), able[0])
            desk.select(desk.selection if settled else (who,))

    def _reveal(self) -> None:
        who, self._to_reveal = find(self._desk.game.scene.creatures, self._to_reveal), None
        if who:
            self._desk.canvas.reveal(who.centre)

    def _point_at_reminders(self) -> None:
        desk, scene = self._desk, self._desk.game.scene
        marks: list[Mark] = []
        for reminder in reminders(desk.game):
            for creature in filter(
                None, (find(scene.creatures, id) for id in reminder.who if reminder.kind in _BADGES)
            ):
                marks.append(Ring(creature.centre, creature.span / 2 + 0.06, "warning"))
                marks.append(Badge((creature.at[0] + 0.1, creature.at[1] + 0.1), "warning", _BADGES[reminder.kind]))
        desk.mark(*marks, owner="reminders")
        known, self._newcomers = self._newcomers, {i for r in reminders(desk.game) if r.kind == "seen" for i in r.who}
        if self._newcomers - known:
            desk.panels.open("Fight")

    def _point_at_prompt(self) -> None:
        desk, scene = self._desk, self._desk.game.scene
        prompt = turn_view(desk.game).prompt if scene.pending else None
        asked = find(scene.creatures, prompt.who) if prompt else None
        desk.mark(*([Ring(asked.centre, asked.span / 2 + 0.12, "warning")] if asked else []), owner="prompt")
        if prompt:
            desk.panels.open("Fight")


def _turn(game: Game) -> object:
    """Differs only once a turn has begun or ended, or a conflict has settled who goes first."""
    if (fight := game.scene.fight) is None:
        return None
    totals = [] if fight.acting else [slot.initiative for slot in fight.order if slot.initiative is not None]
    return game.current, fight.round, fight.phase, fight.acting, fight.picked, len(fight.done), totals


def _is_news(before: Game, game: Game, events: tuple[Event, ...]) -> bool:
    """The order of a fight that has just begun is in the panel, and a plain step or a door needs no words."""
    if not events or (before.scene.fight is None and game.scene.fight is not None and _has_order(game)):
        return False
    struck = game.dice_rolled != before.dice_rolled or _hurt(before, game)
    return struck or _explained(events) or _announced(game) > _announced(before)


def _hurt(before: Game, after: Game) -> bool:
    known = {creature.id: creature for creature in before.scene.creatures}
    changed = [(was, now) for now in after.scene.creatures if (was := known.get(now.id, now)) is not now]
    return any((was.hp, was.temp_hp) != (now.hp, now.temp_hp) for was, now in changed)


def _explained(events: tuple[Event, ...]) -> bool:
    walked = any(isinstance(event, Walked) for event in events)
    return not walked and any(isinstance(event, LogEntry) and event.why for event in events)


def _has_order(game: Game) -> bool:
    return any(slot.initiative is not None for slot in turn_view(game).slots)


def _announced(game: Game) -> int:
    return len(game.scene.fight.underway + game.scene.fight.declared) if game.scene.fight else 0
