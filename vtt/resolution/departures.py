"""Untying a creature from everything that names it, before it leaves the map."""

from vtt.combat.conditions.lifetime import falls_if_unsupported, let_go, lose
from vtt.combat.play import Play
from vtt.model.creature import Condition
from vtt.model.floors import tied_floors
from vtt.turns.roster import withdraw


def depart(play: Play, id: int) -> None:
    let_go(play, id)
    for creature in play.present([id]):
        lose(play, creature.id, lambda condition: condition.name == play.rules.turns.concentration)
    for _ in play.draft.each_floor(tied_floors(play.game, id)):
        _untie(play, id)
    withdraw(play, id)


def _untie(play: Play, id: int) -> None:
    def untied(condition: Condition) -> Condition:
        condition = condition.but(maker=None, by="") if condition.maker == id else condition
        return condition.but(source=None) if condition.source == id else condition

    for other in play.game.scene.creatures:
        if other.carried_by == id:
            play.change(other.id, carried_by=None)
            play.then(*falls_if_unsupported(play, other.id))
        if other.summoner == id or id in other.detection or any(id in (c.source, c.maker) for c in other.conditions):
            play.change(
                other.id,
                summoner=None if other.summoner == id else other.summoner,
                detection={key: state for key, state in other.detection.items() if key != id},
                conditions=tuple(map(untied, play.creature(other.id).conditions)),
            )
    if any(id in (area.owner, area.area.caster) for area in play.game.scene.areas):
        kept = (a for a in play.game.scene.areas if a.area.caster != id or a.area.at is not None)
        areas = (a.but(area=a.area.but(caster=None)) if a.area.caster == id else a for a in kept)
        play.draft.change_scene(areas=tuple(a.but(owner=None) if a.owner == id else a for a in areas))
