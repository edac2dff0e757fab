"""The best places for an ability's area, counting only those whom it would affect."""

import math
from itertools import permutations

from vtt.combat.rolls.plans import Plan
from vtt.combat.rolls.victims import COMPASS, why_passed_by
from vtt.geometry.squares import FEET_PER_SQUARE
from vtt.model.area import Area
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.record import find
from vtt.model.tasks import Use
from vtt.projection.turn.offers import helps
from vtt.tactics.areas.best_placement import MOST_PLACEMENTS, placements
from vtt.tactics.areas.catch import area_ruling
from vtt.tactics.cover.total import has_line_to
from vtt.tactics.distance import distance
from vtt.view.turn import AreaTemplate

_MOST_ENDS = 8  # a wall is tried between each pair of the nearest so many


def best_placements(
    game: Game, caster: Creature, template: AreaTemplate, range: int | None, use: Use | None = None
) -> list[Area]:
    """Most foes and no ally; or, for what helps, the other way round."""
    aimer = caster
    if use and find(game.scene.creatures, caster.id):
        plan = Plan(game, use)
        kept = tuple(c for c in game.scene.creatures if c.id == caster.id or not why_passed_by(plan, c))
        if helps(plan):
            aimer = caster.but(side="party" if caster.side == "foe" else "foe")
        if plan.ability.affects:
            game = game.with_scene(game.scene.but(creatures=kept))
    area = Area(
        template.shape,
        template.feet,
        caster=caster.id,
        splash=template.splash,
        width=template.width,
        high=template.high,
    )
    if template.placed:
        return _ranked(game, aimer, _walls(game, aimer, area, range))
    if template.from_caster and template.shape == "cube":
        (x, y), far = caster.centre, caster.span + template.feet / FEET_PER_SQUARE / 2
        return _ranked(game, aimer, [area.but(toward=(x + dx * far, y + dy * far)) for dx, dy in COMPASS])
    found = placements(game, aimer, template.shape, template.feet, range)
    found = [each.but(splash=area.splash, width=area.width, high=area.high) for each in found]
    return _ranked(game, aimer, found) if area.shape == "line" and area.width != FEET_PER_SQUARE else found


def _walls(game: Game, aimer: Creature, area: Area, range: int | None) -> list[Area]:
    """From the square of one foe towards another, or else across the caster's view of it."""
    foes = sorted(filter(aimer.opposes, game.scene.creatures), key=lambda c: math.dist(c.centre, aimer.centre))
    foes = [c for c in foes[:_MOST_ENDS] if range is None or distance(game, aimer, c) <= range]
    foes = [c for c in foes if has_line_to(game, aimer, c.at)]
    ways = [(a.centre, b.centre) for a, b in permutations(foes, 2) if a.centre != b.centre]
    ways += [(c.centre, (c.centre[0] + dx, c.centre[1] + dy)) for c in foes for dx, dy in COMPASS[::2]]
    return [area.but(at=at, toward=toward) for at, toward in ways]


def _ranked(game: Game, aimer: Creature, areas: list[Area]) -> list[Area]:
    found: dict[tuple[int, ...], Area] = {}
    for area in areas:
        caught = area_ruling(game, area).caught
        if caught and all(game.scene.creature(id).opposes(aimer) for id in caught):
            found.setdefault(caught, area)
    return [found[caught] for caught in sorted(found, key=len, reverse=True)[:MOST_PLACEMENTS]]
