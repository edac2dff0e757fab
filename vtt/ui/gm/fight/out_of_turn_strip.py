"""A quiet strip of what others could do in this turn. It asks nothing, and play goes on without it."""

from vtt.projection.turn.out_of_turn import out_of_turn
from vtt.ui.gm.fight.sheet_view import SheetView
from vtt.ui.gm.fight.targeting import take_entry
from vtt.ui.gm.shell.desk import Desk
from vtt.view.sheet import Entry


class OutOfTurnStrip(SheetView):
    def __init__(self, desk: Desk) -> None:
        super().__init__(self._use)
        self._desk = desk
        self.setAccessibleName("Out of turn")
        self.hide()

    def refresh(self, *, wanted: bool) -> None:
        sections = out_of_turn(self._desk.game) if wanted else ()
        self.show_sections(self._desk.game, sections)
        self.setVisible(bool(sections))

    def _use(self, entry: Entry, choosing: bool) -> None:
        desk = self._desk
        if entry.key:
            take_entry(desk, entry, choosing)
        else:
            # Movement is taken on the map, as any other is.
            desk.tools.use()
            desk.select((entry.who,))
            desk.canvas.reveal(desk.game.scene.creature(entry.who).centre)
            desk.toasts.show(f"Drag {desk.game.scene.creature(entry.who).name}, or use the arrows.", key="refusal")
