"""Where cover against an area is measured from."""

import math

from vtt.geometry.squares import square_at
from vtt.model.area import Area
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.record import find
from vtt.model.stats import NOBODY
from vtt.tactics.areas.figures import placing
from vtt.tactics.crowd import standing_in


def origin_for(game: Game, area: Area, victim: Creature) -> Creature:
    """A stand-in on the square that the area starts from. Of the squares round a corner, the victim's side counts."""
    caster = find(game.scene.creatures, area.caster)
    if area.at is None:
        return caster or victim
    placed = placing(game, area if caster else area.but(caster=None))
    lean = 0.01 if placed.source == placed.origin else 0
    x, y = (at + math.copysign(lean, to - at) for at, to in zip(placed.source, victim.centre, strict=True))
    at = square_at((min(max(x, 0), game.scene.columns - 0.5), min(max(y, 0), game.scene.rows - 0.5)))
    if at in victim.squares:
        return victim
    # It takes the id of whoever stands there, who would otherwise give cover against it.
    there = next((creature.id for creature, _ in standing_in(game, *at, at[0] + 1, at[1] + 1)), 0)
    return NOBODY.but(
        id=there, name="the origin", at=at, elevation=area.elevation, darkvision=(caster or NOBODY).darkvision
    )
