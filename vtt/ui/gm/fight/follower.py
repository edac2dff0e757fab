"""Keeps the GM's attention where the fight is: selects who is next, and says what just happened."""

from vtt.model.draft import Event
from vtt.model.log import LogEntry
from vtt.model.record import find
from vtt.projection.turn import turn_view
from vtt.turns.queries import ready
from vtt.ui.gm.shell.desk import Desk
from vtt.view.marks import Ring

_LINES = 5


class Follower:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._ready: tuple[int, ...] = ()
        self._fighting = False
        self._rolled = desk.game.dice_rolled
        self._health: dict[int, tuple[int, int]] = {}

    def __call__(self, events: tuple[Event, ...]) -> None:
        desk, game = self._desk, self._desk.game
        before, self._ready = self._ready, ready(game)
        if self._ready and self._ready != before and not set(desk.selection) & set(self._ready):
            desk.select(self._ready[:1])
            desk.canvas.reveal(game.scene.creature(self._ready[0]).centre)
        self._point_at_prompt()
        # The order of a fight that has just begun is in the panel.
        fighting, self._fighting = self._fighting, game.scene.fight is not None
        self._tell([e for e in events if isinstance(e, LogEntry) and fighting >= self._fighting], events)

    def _point_at_prompt(self) -> None:
        desk, scene = self._desk, self._desk.game.scene
        prompt = turn_view(desk.game).prompt if scene.pending else None
        asked = find(scene.creatures, prompt.who) if prompt else None
        desk.mark(*([Ring(asked.centre, asked.span / 2 + 0.12, "warning")] if asked else []), owner="prompt")
        if prompt:
            desk.panels.open("Fight")

    def _tell(self, entries: list[LogEntry], events: tuple[Event, ...]) -> None:
        """What the map doesn't show by itself: a plain step or a door needs no words."""
        game = self._desk.game
        health = {creature.id: (creature.hp, creature.temp_hp) for creature in game.scene.creatures}
        hurt = any(self._health.get(id, now) != now for id, now in health.items())
        rolled = game.dice_rolled != self._rolled
        self._health, self._rolled = health, game.dice_rolled
        walked = len(entries) != len(events)
        if entries and (hurt or rolled or (not walked and any(entry.why for entry in entries))):
            lines = [entry.text for entry in entries]
            if len(lines) > _LINES:
                lines[1 : 2 - _LINES] = [f"… {len(lines) - _LINES + 1} more in the log"]
            self._desk.toasts.show("\n".join(lines), key="line")
        else:
            self._desk.toasts.dismiss("line")
