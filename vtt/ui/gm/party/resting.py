"""The party's short and long rests."""

from vtt.engine.play.groups import Rest
from vtt.model.draft import Event
from vtt.model.log import LogEntry
from vtt.ui.gm.fight.follower import digest
from vtt.ui.gm.shell.desk import Desk


def rest_name(desk: Desk, length: str) -> str:
    """What the ruleset calls it."""
    rules = desk.game.rules
    action = rules.actions.get(rules.rests.get(length, ""))
    return action.label if action else f"{length.capitalize()} rest"


def rest(desk: Desk, length: str) -> None:
    """The overview then shows what came back, and what there is to spend."""
    said: list[str] = []

    def listen(events: tuple[Event, ...]) -> None:
        said.extend(event.text for event in events if isinstance(event, LogEntry))

    desk.changed.connect(listen)
    try:
        done = desk.do(Rest(length))
    finally:
        desk.changed.disconnect(listen)
    if done and desk.game.scene.pending is None:
        desk.panels.open("Party")
        desk.toasts.show(digest(said), key="line")
