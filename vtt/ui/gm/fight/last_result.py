"""The last result and its arithmetic, under the map until there is another."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFrame

from vtt.model.log import LogEntry
from vtt.projection.gm.log import log_length
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.widgets import ElidedLabel, column, describe, icon_button, row

_KEPT = 100  # for undo to come back to
_MOST_LINES = 40
_NOTHING_YET = "The last result stays here, with its arithmetic."


class LastResult(QFrame):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.setProperty("look", "bottom")
        self._results: list[tuple[int, tuple[LogEntry, ...]]] = []  # each with the length of the log after it
        self._shown: tuple[LogEntry, ...] | None = None
        self._what, self._why = ElidedLabel(), ElidedLabel(look="small")
        log = icon_button("mdi6.text-long", "All of it, in the log", lambda: desk.panels.open("Log"))
        layout = row(column(self._what, self._why, spacing=0), log)
        layout.setContentsMargins(12, 2, 6, 2)
        self.setLayout(layout)
        self.hide()
        desk.opened.connect(self._forget)

    def has_room_for(self, text: str) -> bool:
        return self._what.fontMetrics().horizontalAdvance(text) <= self._desk.canvas.width() - self.height()

    def note(self, start: int, entries: Sequence[LogEntry], *, goes_on: bool) -> None:
        """After a step that began with a log of that length. One that `goes_on` is the rest of the last result."""
        results = [each for each in self._results[-_KEPT:] if each[0] <= start]
        earlier = results[-1][1] if goes_on and results and results[-1][0] == start else ()
        self._results = [*results, (log_length(self._desk.game), (*earlier, *entries))] if entries else results

    def refresh(self) -> None:
        game = self._desk.game
        length = log_length(game)
        entries = next((entries for end, entries in reversed(self._results) if end <= length), ())
        # It takes its room as the fight starts, so that the map doesn't shift under the first attack.
        self.setVisible(bool(entries or game.scene.fight))
        if entries != self._shown:
            self._shown, told = entries, entries[:_MOST_LINES]
            self._what.setText("  ".join(entry.text for entry in told))
            self._why.setText("  ".join(line for entry in told for line in entry.why) if told else _NOTHING_YET)
            lines = [line for entry in told for line in (entry.text, *(f"    {why}" for why in entry.why))]
            describe(self, "Last result", "\n".join(lines[:_MOST_LINES]))

    def _forget(self) -> None:
        self._results = []
        self.refresh()
