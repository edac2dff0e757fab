"""The creature that the Fight panel and its keys are about."""

from vtt.model.creature import Creature
from vtt.model.record import find
from vtt.turns.queries import ready
from vtt.ui.gm.shell.desk import Desk


def in_focus(desk: Desk) -> Creature | None:
    """Whose actions are on offer: the selected creature's, or else those of the first who may act."""
    if selected := desk.selected:
        return selected[0]
    return next(filter(None, (find(desk.game.scene.creatures, id) for id in ready(desk.game))), None)
