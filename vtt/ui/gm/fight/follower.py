"""Keeps the GM's attention where the fight is: selects who is next, and says what just happened."""

from vtt.model.draft import Event
from vtt.model.log import LogEntry
from vtt.turns.queries import ready
from vtt.ui.gm.shell.desk import Desk

_LINES = 5


class Follower:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._ready: tuple[int, ...] = ()
        self._rolled = desk.game.dice_rolled
        self._health: dict[int, tuple[int, int]] = {}

    def __call__(self, events: tuple[Event, ...]) -> None:
        desk, game = self._desk, self._desk.game
        before, self._ready = self._ready, ready(game)
        if self._ready and self._ready != before and not set(desk.selection) & set(self._ready):
            desk.select(self._ready[:1])
            desk.canvas.reveal(game.scene.creature(self._ready[0]).centre)
        if game.scene.pending is not None:
            desk.panels.open("Fight")
        self._tell([event for event in events if isinstance(event, LogEntry)], events)

    def _tell(self, entries: list[LogEntry], events: tuple[Event, ...]) -> None:
        """What the map doesn't show by itself: a plain step or a door needs no words."""
        game = self._desk.game
        health = {creature.id: (creature.hp, creature.temp_hp) for creature in game.scene.creatures}
        hurt = any(self._health.get(id, now) != now for id, now in health.items())
        rolled = game.dice_rolled != self._rolled
        self._health, self._rolled = health, game.dice_rolled
        walked = len(entries) != len(events)
        if entries and (hurt or rolled or (not walked and any(entry.why for entry in entries))):
            lines = [entry.text for entry in entries[-_LINES:]]
            why = ("Why?", lambda: self._desk.panels.open("Log"))
            self._desk.toasts.show("\n".join(lines), why, key="line")
        else:
            self._desk.toasts.dismiss("line")
