"""A move in the making: its route, its running cost and who it provokes."""

from collections.abc import Iterable
from itertools import pairwise

from vtt.advice.routes.finding import paying, route, why_no_way
from vtt.advice.routes.formation import group_routes
from vtt.advice.routes.paid_for import Band, bands_of
from vtt.advice.routes.provoking import provoked, zones
from vtt.engine.play.move import as_mover_knows
from vtt.geometry.squares import Point, block, centre
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.record import find
from vtt.projection.previews import Moving
from vtt.tactics.movement.space import in_the_way, may_share
from vtt.tactics.rulings import Route
from vtt.tactics.wording import listed
from vtt.turns.swimming import goes_by_swim_speed, pays_for, steps_paid_for
from vtt.view.marks import Badge, Caption, Ghost, Mark, Path, Ring, Role

_MOST_BADGES = 12


def as_movers_know(game: Game, *movers: Creature) -> Game:
    """With themselves in it: the party doesn't see one of its own that the GM has hidden."""
    known = as_mover_knows(game, movers[0])
    for mover in movers:
        known = known if find(known.scene.creatures, mover.id) else known.with_creature(mover)
    return known


def routes_of(game: Game, moving: Moving) -> list[tuple[Creature, Route | None]]:
    """The leader's comes first."""
    movers = [mover for id in moving.who if (mover := find(game.scene.creatures, id))]
    game = as_movers_know(game, *movers)
    if len(movers) == 1:
        return [(movers[0], route(game, movers[0], moving.waypoints, safest=moving.safest))]
    found = group_routes(game, movers, moving.waypoints)
    return [(mover, found[mover.id]) for mover in movers if mover.id in found]


def moving_marks(game: Game, moving: Moving) -> tuple[Mark, ...]:
    (leader, way), *others = routes_of(game, moving)
    end = centre(moving.waypoints[-1], leader.span)
    pins = [Ring(centre(square, leader.span), 0.16, "route", filled=True) for square in moving.waypoints[:-1]]
    if way is None:
        refusal = ("No way there", why_no_way(as_mover_knows(game, leader), leader, moving.waypoints))
        return (*pins, Ring(end, leader.span / 2 - 0.08, "bad"), Caption(end, refusal, "bad", leader.span / 2))
    if not way.steps:
        return ()
    marks: list[Mark] = []
    for mover, its_way in others:
        if its_way is None:
            marks.append(Ring(mover.centre, mover.span / 2 + 0.05, "bad"))
        elif its_way.steps:
            points = (mover.centre, *_points(mover, its_way))
            marks += [Path(points, "measure", arrow=True), Ghost(mover.id, its_way.path[-1])]
    role, lines = verdict(game, leader, way, moving)
    if stuck := [mover.name for mover, its_way in others if its_way is None]:
        lines += (f"No way there for {listed(stuck)}",)
    marks += [*_line(game, leader, way), *pins, Ghost(leader.id, way.path[-1]), *_events(game, leader, way)]
    return (*marks, Caption(end, lines, role, leader.span / 2))


def verdict(game: Game, mover: Creature, way: Route, moving: Moving) -> tuple[Role, tuple[str, ...]]:
    """A heading with the cost and what pays for it, then whatever the mover should know before going."""
    length = game.rules.grid.length
    heading, too_far = length(way.feet), False
    if game.scene.fight:
        bands = _bands(game, mover, way)
        paid_by = next((band.label for band in bands if pays_for(game, band.mover, way, band.feet)), None)
        too_far, (_, most, payer) = paid_by is None, bands[-1]
        if goes_by_swim_speed(game.rules, mover):
            most = (0, *(step.total for step in way.steps))[steps_paid_for(game, payer, way, most)]
        short = f"{length(way.feet - most)} too far" if most else "no movement left"
        heading += f" · {paid_by or short}"
    lines = [heading]
    if way.provokes and game.scene.fight:
        lines.append(f"Provokes {_names(game, way.provokes)}")
    if forced := [step.forces for step in way.steps if step.forces is not None]:
        lines.append(f"Forces past {_names(game, forced)}")
    if any(step.squeezing for step in way.steps):
        lines.append("Squeezes")
    lines += _surprises(game, mover, way)
    warned = len(lines) > 1
    if moving.safest and len(moving.who) == 1:
        cheapest = route(as_mover_knows(game, mover), mover, moving.waypoints) or way
        if avoided := [id for id in cheapest.provokes if id not in way.provokes]:
            lines.append(f"Safest: +{length(way.feet - cheapest.feet)} to avoid {_names(game, avoided)}")
        else:
            lines.append("No route is safer")
    return "bad" if too_far else "warning" if warned else "route", tuple(lines)


def _bands(game: Game, mover: Creature, way: Route) -> list[Band]:
    mover = paying(game, mover) if way.forfeits else mover
    return bands_of(game, mover) or [Band("", 0, mover)]


def _surprises(game: Game, mover: Creature, way: Route) -> list[str]:
    """What creatures that the mover doesn't know of will do to its route."""
    known = as_mover_knows(game, mover).scene.creatures
    if len(known) == len(game.scene.creatures):
        return []
    ids, (xs, ys) = {creature.id for creature in known}, zip(*way.path, strict=True)
    box = min(xs), min(ys), max(xs) + mover.span, max(ys) + mover.span
    strangers = [other for other, _ in in_the_way(game, mover, box) if other.id not in ids]
    held = {square: other for other in strangers if not may_share(game.rules, mover, other) for square in other.squares}
    grips = {id: zone for id, zone in zones(game, mover, box).items() if id not in ids} if game.scene.fight else {}
    foes: list[int] = []
    stops = []
    for at, to in pairwise(way.path):
        if stops := [held[square].name for square in block(to, mover.span) if square in held]:
            break
        foes += provoked(game.rules.grid, grips, at, grips, to)
    provokes = [f"Provokes {_names(game, foes)} (unseen)"] if foes else []
    return provokes + [f"Stops at {name} (unseen)" for name in stops[:1]]


def _names(game: Game, ids: Iterable[int]) -> str:
    return listed(game.scene.creature(id).name for id in ids)


def _points(mover: Creature, way: Route) -> list[Point]:
    full = mover.but(squeezing=False).span
    return [centre(step.to, max(1, full - step.squeezing)) for step in way.steps]


def _line(game: Game, mover: Creature, way: Route) -> list[Mark]:
    """The part that it can't pay for is drawn differently."""
    points = (mover.centre, *_points(mover, way))
    bands = _bands(game, mover, way) if game.scene.fight else ()
    paid = max((steps_paid_for(game, band.mover, way, band.feet) for band in bands), default=len(way.steps))
    if paid == len(way.steps):
        return [Path(points, "route", arrow=True)]
    return [*([Path(points[: paid + 1], "route")] if paid else []), Path(points[paid:], "bad", arrow=True)]


def _events(game: Game, mover: Creature, way: Route) -> list[Mark]:
    """The running cost at each dear step, and a line to each foe from where it would strike."""
    points = (mover.centre, *_points(mover, way))
    marks: list[Mark] = []
    struck: set[int] = set()
    for step, start, end in zip(way.steps, points, points[1:], strict=False):
        fresh = [id for id in step.provokes if id not in struck] if game.scene.fight else []
        for foe in map(game.scene.creature, fresh):
            marks += [Path((foe.centre, start), "warning"), Ring(foe.centre, foe.span / 2 + 0.05, "warning")]
        if fresh:
            marks.append(Badge(((start[0] + end[0]) / 2, (start[1] + end[1]) / 2), "warning", "mdi6.sword"))
        struck.update(fresh)
    dear = [(step, at) for step, at in zip(way.steps[:-1], points[1:], strict=False) if step.why]
    if len(dear) <= _MOST_BADGES and game.rules.grid.diagonals != "euclidean":
        marks += [Badge(at, "route", text=game.rules.grid.length(step.total).split()[0]) for step, at in dear]
    return marks
