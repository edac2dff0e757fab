"""A creature comes or goes, perhaps while something else is waiting for an answer."""

from vtt.combat.conditions.lifetime import let_go
from vtt.model.draft import Draft
from vtt.model.tasks import Open
from vtt.resolution.runner import forget_tasks_of, playing
from vtt.turns.fighters import in_fight
from vtt.turns.roster import withdraw


def join(draft: Draft, id: int, total: int | None = None) -> None:
    if draft.scene.fight and not in_fight(draft.game, id):
        with playing(draft) as play:
            play.then(Open((draft.creature(id).id,), {} if total is None else {id: total}, joining=True))


def leave(draft: Draft, id: int) -> None:
    """Out of the fight, and out of everything else that names it. Call it before removing a creature."""
    forget_tasks_of(draft, id)
    with playing(draft) as play:
        let_go(play, id)
        for other in draft.scene.creatures:
            if other.carried_by == id:
                play.change(other.id, carried_by=None)
            if other.summoner == id or id in other.detection or any(c.source == id for c in other.conditions):
                play.change(
                    other.id,
                    summoner=None if other.summoner == id else other.summoner,
                    detection={key: state for key, state in other.detection.items() if key != id},
                    conditions=tuple(
                        c.but(source=None) if c.source == id else c for c in play.creature(other.id).conditions
                    ),
                )
        if any(id in (area.owner, area.area.caster) for area in draft.scene.areas):
            kept = (a for a in draft.scene.areas if a.area.caster != id or a.area.at is not None)
            areas = (a.but(area=a.area.but(caster=None)) if a.area.caster == id else a for a in kept)
            draft.change_scene(areas=tuple(a.but(owner=None) if a.owner == id else a for a in areas))
        withdraw(play, id)
