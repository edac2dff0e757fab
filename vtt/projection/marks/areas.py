"""Areas: one being aimed, and those that stay on the map."""

import math
from collections.abc import Hashable
from itertools import product

from vtt.combat.rolls.plans import Plan
from vtt.combat.rolls.victims import why_passed_by
from vtt.geometry.squares import FEET_PER_SQUARE, Point, Square, centre, square_at
from vtt.memo import memo, memo_by, stamp
from vtt.model.abilities import abilities_of
from vtt.model.area import Area
from vtt.model.creature import Creature
from vtt.model.fight import PlacedArea
from vtt.model.game import Game
from vtt.model.looks import look_of
from vtt.model.record import find
from vtt.model.stats import NOBODY
from vtt.model.tasks import Use
from vtt.projection.previews import Aiming, applies_to
from vtt.tactics.areas.catch import area_ruling
from vtt.tactics.barriers import map_stamp
from vtt.tactics.distance import distance
from vtt.tactics.ground import ground
from vtt.tactics.rulings import AreaRuling
from vtt.tactics.wording import listed
from vtt.view.marks import Badge, Caption, Mark, Path, Ring, Squares
from vtt.view.turn import Offer

_MOST_NAMES = 5
_LONGEST_DRAWN = 60  # feet


def aiming_marks(game: Game, area: Area, action: str = "") -> tuple[Mark, ...]:
    ruling, caster = area_ruling(game, area), find(game.scene.creatures, area.caster)
    known = caster is not None and action in abilities_of(game.rules, caster)
    plan = Plan(game, Use(caster.id, action, area=area)) if caster and known else None
    inside = [game.scene.creature(id) for id in (*ruling.caught, *ruling.splashed)]
    spared = [c for c in inside if plan and plan.ability.affects and why_passed_by(plan, c)]
    caught, splashed = (
        [c for c in inside if c.id in ids and c not in spared] for ids in (ruling.caught, ruling.splashed)
    )
    harms = plan is None or _harms(plan)
    allies = [creature for creature in (*caught, *splashed) if harms and caster and not creature.opposes(caster)]
    marks = [*_squares(ruling), Path(ruling.outline, "measure", closed=True), Ring(ruling.origin, 0.08, "area", True)]
    marks += [Ring(c.centre, c.span / 2 + 0.05, "area") for c in caught]
    marks += [Ring(c.centre, c.span / 2 + 0.05, "splash") for c in splashed]
    marks += [Badge((c.at[0] + 0.1, c.at[1] + 0.1), "warning", "mdi6.alert") for c in allies]
    lines = [title(game, area), f"Catches {_names(caught) or 'nobody'}"]
    if splashed:
        lines.append(f"Splashes {_names(splashed)}")
    if spared:
        lines.append(f"Spares {_names(spared)}")
    if allies:
        lines.append(f"Friendly fire: {_names(allies)}")
    middle, radius = extent(ruling)
    return (*marks, Caption(middle, tuple(lines), "warning" if allies else "area", radius))


def _harms(plan: Plan) -> bool:
    """Of a foe's ability, the players know too little to rule that out."""
    ability = plan.ability
    return bool(plan.is_attack or ability.damage or ability.save or ability.stays or not ability.on_hit)


def squares_in_range(game: Game, user: Creature, offer: Offer) -> frozenset[Square]:
    """By distance alone. None where the range is too long to be worth drawing."""
    if not 0 < offer.feet <= _LONGEST_DRAWN:
        return frozenset()
    body = NOBODY.but(at=square_at(offer.origin)) if offer.origin else user
    (x, y), far = body.at, offer.feet // FEET_PER_SQUARE
    near = product(range(x - far, x + far + body.span), range(y - far, y + far + body.span))
    floor = (at for at in near if game.scene.holds(at) and ground(game.scene).has_floor(centre(at)))
    return frozenset(at for at in floor if distance(game, body, NOBODY.but(at=at)) <= offer.feet)


def area_marks(game: Game, placed: PlacedArea) -> tuple[Mark, ...]:
    """The same object until the walls change or its caster moves."""
    if placed.trap or placed.area.painted:
        return _trap_marks(placed.area.painted, placed.name, bool(placed.trap and placed.trap.state == "disarmed"))
    if not applies_to(game, Aiming(placed.area)):
        return ()
    return _drawn(game, placed)


def _as_drawn(game: Game, placed: PlacedArea) -> Hashable:
    caster = find(game.scene.creatures, placed.area.caster)
    own = placed.area, placed.name, look_of(placed.ability), caster and (caster.at, caster.span)
    return map_stamp(game.scene), stamp(game.rules), own


@memo_by(_as_drawn, 512)
def _drawn(game: Game, placed: PlacedArea) -> tuple[Mark, ...]:
    ruling = area_ruling(game, placed.area)
    label = [Caption(_label_at(ruling.squares), (placed.name,), "area", 0)] if placed.name and ruling.squares else []
    return (*_squares(ruling, look_of(placed.ability)), *label)


@memo(256)
def _trap_marks(painted: tuple[Square, ...], name: str, disarmed: bool) -> tuple[Mark, ...]:
    squares = frozenset(painted)
    caption = Caption(_label_at(squares), (f"{name} (disarmed)" if disarmed else name,), "measure", 0)
    return Squares(squares, "measure" if disarmed else "warning"), caption


def title(game: Game, area: Area) -> str:
    length = game.rules.grid.length
    wide = f", {length(area.width)} wide" if area.shape == "line" and area.width != FEET_PER_SQUARE else ""
    return f"{length(area.feet)} {area.shape}{wide}" + (f", {length(area.splash)} splash" if area.splash else "")


def _squares(ruling: AreaRuling, look: str = "") -> list[Mark]:
    both = Squares(ruling.splash, "splash"), Squares(ruling.squares, "area", look)
    return [mark for mark in both if mark.squares]


def _names(creatures: list[Creature]) -> str:
    names = [creature.name for creature in creatures]
    if len(names) > _MOST_NAMES:
        names[_MOST_NAMES - 1 :] = [f"{len(names) - _MOST_NAMES + 1} more"]
    return listed(names)


def extent(ruling: AreaRuling) -> tuple[Point, float]:
    """A circle round the squares that it takes in, for the caption to keep clear of."""
    squares = ruling.squares | ruling.splash
    if not squares:
        return ruling.origin, 0.5
    xs, ys = zip(*squares, strict=True)
    middle = (min(xs) + max(xs) + 1) / 2, (min(ys) + max(ys) + 1) / 2
    return middle, (max(max(xs) - min(xs), max(ys) - min(ys)) + 1) / 2


def _label_at(squares: frozenset[Square]) -> Point:
    """On its top edge, where it hides nobody in the middle."""
    top = min(y for _, y in squares)
    xs = [x + 0.5 for x, y in squares if y == top]
    return math.fsum(xs) / len(xs), top
