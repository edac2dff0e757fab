"""What a creature or an area remembers of other creatures, when it is copied to where their ids are different."""

from collections.abc import Mapping

from vtt.model.creature import Creature, TurnSoFar, Until
from vtt.model.fight import PlacedArea

NewIds = Mapping[int | None, int]


def _until(until: Until | None, ids: NewIds) -> Until | None:
    if until is None or until.who is None:
        return until
    return until.but(who=ids[until.who]) if until.who in ids else None


def retied(creature: Creature, ids: NewIds) -> Creature:
    """Tied to the same creatures under their new ids, and to no other. Its part in any fight is forgotten."""
    return creature.but(
        carried_by=ids.get(creature.carried_by),
        summoner=ids.get(creature.summoner),
        detection={ids[id]: state for id, state in creature.detection.items() if id in ids},
        conditions=tuple(
            c.but(source=ids.get(c.source), maker=ids.get(c.maker), until=_until(c.until, ids))
            for c in creature.conditions
        ),
        gear={key: gear.but(at=None, scene=0) for key, gear in creature.gear.items()},
        pools={},
        diagonals=0,
        so_far=TurnSoFar(),
    )


def retied_area(placed: PlacedArea, ids: NewIds) -> PlacedArea:
    area = placed.area.but(caster=ids.get(placed.area.caster))
    placed = placed.but(trap=placed.trap and placed.trap.but(seen_by=()))
    return placed.but(area=area, owner=ids.get(placed.owner), until=_until(placed.until, ids), struck=())
