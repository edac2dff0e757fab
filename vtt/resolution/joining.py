"""A creature comes or goes, perhaps while something else is waiting for an answer."""

from vtt.model.draft import Draft
from vtt.model.tasks import Open
from vtt.resolution.departures import depart
from vtt.resolution.runner import forget_tasks_of, playing
from vtt.turns.fighters import in_fight


def join(draft: Draft, id: int, total: int | None = None) -> None:
    if draft.scene.fight and not in_fight(draft.game, id):
        with playing(draft) as play:
            play.then(Open((draft.creature(id).id,), {} if total is None else {id: total}, joining=True))


def leave(draft: Draft, id: int) -> None:
    """Out of the fight, and out of everything else that names it. Call it before removing a creature."""
    forget_tasks_of(draft, id)
    with playing(draft) as play:
        depart(play, id)
