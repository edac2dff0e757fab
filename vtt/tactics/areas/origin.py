"""Cover against an area, which is measured from its origin."""

import math
from collections import defaultdict
from collections.abc import Iterable

from vtt.geometry.arrays import as_array
from vtt.geometry.squares import square_at
from vtt.model.area import Area
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.record import find
from vtt.model.stats import NOBODY
from vtt.tactics.areas.figures import Placing, placing
from vtt.tactics.cover.grades import HIGHER, grade_name, levels_at, light_level


def origin_for(game: Game, area: Area, victim: Creature) -> Creature:
    """A stand-in on the square that the area starts from. Of the squares round a corner, the victim's side counts."""
    return _stand_in(game, area, _placing(game, area), victim)


def cover_against(game: Game, area: Area, victims: Iterable[Creature]) -> dict[int, str]:
    """The grade of each, all at once, as a blast can catch a crowd. Whoever is caught has less than total cover."""
    placed, found = _placing(game, area), {}
    groups: dict[object, list[tuple[Creature, Creature]]] = defaultdict(list)
    for victim in victims:
        origin = _stand_in(game, area, placed, victim)
        groups[origin.at, victim.size, victim.span, victim.elevation].append((origin, victim))
    for group in groups.values():
        origin, first = group[0]
        levels = levels_at(game, origin, first.but(id=0), as_array(victim.at for _, victim in group))
        for (_, victim), level in zip(group, levels.tolist(), strict=True):
            found[victim.id] = grade_name(
                game.rules.grid.cover, min(HIGHER, max(level, light_level(game, origin, victim)))
            )
    return found


def _placing(game: Game, area: Area) -> Placing | None:
    return (
        None
        if area.at is None
        else placing(game, area if find(game.scene.creatures, area.caster) else area.but(caster=None))
    )


def _stand_in(game: Game, area: Area, placed: Placing | None, victim: Creature) -> Creature:
    caster = find(game.scene.creatures, area.caster)
    if placed is None:
        return caster or victim
    lean = 0.01 if placed.source == placed.origin else 0
    x, y = (at + math.copysign(lean, to - at) for at, to in zip(placed.source, victim.centre, strict=True))
    at = square_at((min(max(x, 0), game.scene.columns - 0.5), min(max(y, 0), game.scene.rows - 0.5)))
    return NOBODY.but(name="the origin", at=at, elevation=area.elevation, darkvision=(caster or NOBODY).darkvision)
