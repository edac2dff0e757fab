"""Routes, and the squares that a creature can get to."""

from collections.abc import Iterable, Sequence

import numpy as np

from vtt.advice.routes.itinerary import itemise
from vtt.advice.routes.search import ONE_MOVE, RADII, Node, Search, can_shrink, search
from vtt.advice.routes.shores import ShoreSearch, Spent, legs_by_shores, meets_a_shore, shore_search
from vtt.advice.routes.step_costs import Leeway, feared_by
from vtt.geometry.arrays import cut
from vtt.geometry.counting import SLACK
from vtt.geometry.squares import FEET_PER_SQUARE, Square
from vtt.memo import memo
from vtt.model.conditions import rule_for
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.record import without
from vtt.model.traits import free_move, traits
from vtt.tactics.crowd import space_of
from vtt.tactics.distance import tidy
from vtt.tactics.knowledge.ground import off_limits
from vtt.tactics.movement.phasing import as_it_passes
from vtt.tactics.movement.space import crowding, in_the_way, may_share, passing_cost
from vtt.tactics.movement.steps import steps
from vtt.tactics.rulings import Route
from vtt.tactics.traps import is_on, shunned
from vtt.turns.fighters import in_fight
from vtt.turns.movement_cost import drag_cost, feet_a_move, feet_left
from vtt.turns.swimming import efforts, pays_for, swims_freely_for

Leg = tuple[Search, Node]

_NOBODY: frozenset[int] = frozenset()


def route(
    game: Game,
    mover: Creature,
    waypoints: Sequence[Square],
    *,
    safest: bool = False,
    share: bool = False,
    ignored: frozenset[int] = _NOBODY,
) -> Route | None:
    """The cheapest route through the waypoints, the last of which is its end; None if there is none.

    An earlier waypoint on an enemy forces its square, and one without room for the mover squeezes. `safest` puts
    provoking before cost. `share` lets it end in anyone's space. `ignored` creatures will be out of the way.
    """
    if not all(game.scene.holds(square) for square in (mover.at, *waypoints)):
        return None
    able = traits(game.rules, mover)
    if able.phasing and not (waypoints and steps(game.scene, mover.span).fits(waypoints[-1])):
        return None
    game = as_it_passes(game, able)
    game, found = _round_traps(game, mover, waypoints, share, ignored)
    free = free_move(game.rules, mover)
    if found and "swim" in mover.speeds and not _squeezes(mover, found):
        feet = free or (feet_left(game, mover) if in_fight(game, mover.id) else feet_a_move(game.rules, mover))
        found = _at_two_speeds(game, mover, waypoints, found, feet, _leeway(game, mover, waypoints, share, ignored))
    if found and free and not pays_for(game, mover, found, free):
        paid = route(game, paying(game, mover), waypoints, safest=safest, share=share, ignored=ignored)
        return paid and paid.but(forfeits=True)
    if safest and found and found.provokes:
        safer = _route(game, mover, waypoints, True, share, ignored)
        if safer and len(safer.provokes) < len(found.provokes):
            return safer.but(forfeits=bool(free) and not pays_for(game, mover, safer, free))
    return found


def _squeezes(mover: Creature, way: Route) -> bool:
    return mover.squeezing or (mover.span > 1 and any(step.squeezing for step in way.steps))


def _at_two_speeds(
    game: Game, mover: Creature, waypoints: Sequence[Square], shortest: Route, feet: float, leeway: Leeway
) -> Route:
    """Where that is as good, a swimmer too takes the shortest way, which is the straightest."""
    if not meets_a_shore(game, mover, feet, beyond=True):
        return shortest
    if not (legs := legs_by_shores(game, mover, _source(game, mover), waypoints, feet, leeway)):
        return shortest
    ways = shortest, itemise(game, mover, legs)
    return min(ways, key=lambda way: (efforts(game, mover, way, feet)[-1:], len(way.provokes), way.feet))


def _round_traps(
    game: Game, mover: Creature, waypoints: Sequence[Square], share: bool, ignored: frozenset[int]
) -> tuple[Game, Route | None]:
    """It crosses a trap that it knows of only at a waypoint, or for want of another way. The game lacks those."""
    traps = shunned(game, mover)

    def under(squares: Sequence[Square]) -> frozenset[int]:
        return frozenset(trap.id for trap in traps if any(is_on(trap, mover.but(at=at)) for at in squares))

    def crossing(ids: frozenset[int]) -> tuple[Game, Route | None]:
        opened = _without_areas(game, ids) if ids else game
        return opened, _route(opened, mover, waypoints, False, share, ignored)

    chosen, every = under(waypoints), frozenset(trap.id for trap in traps)
    best = crossing(chosen)
    if best[1] or chosen == every or not (direct := crossing(every)[1]):
        return best
    needed = under(direct.path)
    for id in sorted(needed - chosen) if len(needed - chosen) > 1 else ():
        needed = needed - {id} if crossing(needed - {id})[1] else needed
    return crossing(needed)


@memo(8)
def _without_areas(game: Game, ids: frozenset[int]) -> Game:
    return game.with_scene(game.scene.but(areas=without(game.scene.areas, ids)))


def why_no_way(game: Game, mover: Creature, waypoints: Sequence[Square]) -> str:
    """One sentence, for waypoints that have no route."""
    there = mover.but(at=waypoints[-1])
    if not (game.scene.holds(there.at) and game.scene.holds(mover.at)):
        return "That is off the map."
    for condition, source in feared_by(game, mover):
        if route(game, fearless(game, mover), waypoints):
            return f"{mover.name} is {condition} and can't go closer to {source.name}."
    if off_limits(game.scene) is not None:
        return "The party knows of no way."  # Any other reason could tell of ground that they haven't seen.
    if not steps(game.scene, 1).fits(there.at):
        return "That square is solid."
    walls = steps(game.scene, mover.span)
    if not walls.fits(there.at):
        return f"{mover.name} doesn't fit there. A waypoint squeezes it in."
    if not may_stand(game, there, _NOBODY, through=_may_end_crowded(game)):
        others = crowding(game, there) or [other for other, _ in in_the_way(game, there, space_of(there))]
        return f"{others[0].name} is in that space."
    if not steps(game.scene, 1).joined(mover.at, there.at):
        return "Walls or shut doors are in the way."
    if not walls.joined(mover.at, there.at):
        return f"The way is too narrow for {mover.name}. A waypoint in the gap squeezes it through."
    if not all(steps(game.scene, 1).joined(mover.at, square) for square in waypoints if game.scene.holds(square)):
        return "A waypoint can't be reached."
    forcing = " A waypoint on one forces its square." if game.rules.grid.passing.force_action else ""
    return f"Enemies are in the way.{forcing}"


def fearless(game: Game, mover: Creature) -> Creature:
    """As it moves when the GM overrules its fear."""
    feared = {source.id for _, source in feared_by(game, mover)}
    return mover.but(conditions=tuple(c.but(source=None) if c.source in feared else c for c in mover.conditions))


def paying(game: Game, mover: Creature) -> Creature:
    """As it makes a move that is too long to be free."""
    return mover.but(conditions=tuple(c for c in mover.conditions if not rule_for(game.rules, c).free_move))


def reachable(game: Game, mover: Creature, feet: float) -> dict[Square, float]:
    """The cost of each square where a move of at most so many feet may end, the present one included."""
    searched = search_within(game, mover, feet, two_speeds=swims_freely_for(game, mover) < feet)
    return places_within(game, mover, searched, feet)


def places_within(game: Game, mover: Creature, found: Search | ShoreSearch, feet: float) -> dict[Square, float]:
    drag = drag_cost(game, mover)
    room = steps(game.scene, mover.span).room if traits(game.rules, mover).phasing else None
    left, top, _, _ = found.window
    cost = np.full(found.forms[0].room.shape, np.inf)
    # Where it has room, a move ends at full size.
    for form, squares in reversed(list(zip(found.forms, found.squares(), strict=True))):
        may_end = form.room if _may_end_crowded(game) else form.free
        cost[may_end] = squares[may_end] * FEET_PER_SQUARE * drag
    if room is not None:
        cost[~cut(room, *found.window)] = np.inf
    ys, xs = np.nonzero(np.isfinite(cost) & (cost <= feet + SLACK))
    places = zip((xs + left).tolist(), (ys + top).tolist(), strict=True)
    amounts = cost[ys, xs].tolist()
    tidied = {amount: tidy(amount) for amount in set(amounts)}
    return dict(zip(places, map(tidied.__getitem__, amounts), strict=True)) | {mover.at: 0}


def search_within(game: Game, mover: Creature, feet: float, *, two_speeds: bool = False) -> Search | ShoreSearch:
    """With `two_speeds` they are feet at its present speed, which may come to more or fewer beyond a shore."""
    game, source = as_it_passes(game, traits(game.rules, mover)), _source(game, mover)
    if two_speeds and not source.squeezed and meets_a_shore(game, mover, feet):
        return shore_search(game, mover, source, Spent(), feet, False, Leeway())
    feet /= drag_cost(game, mover)
    radius = next((radius for radius in (ONE_MOVE, *RADII) if feet < (radius + 1) * FEET_PER_SQUARE), RADII[-1])
    return search(game, mover, source, radius, bool(source.squeezed))


def _leeway(game: Game, mover: Creature, waypoints: Sequence[Square], share: bool, ignored: frozenset[int]) -> Leeway:
    through = [*(waypoints[:-1] if game.rules.grid.passing.force_action else ()), *(waypoints[-1:] if share else ())]
    return Leeway(frozenset(_blockers(game, mover, through)), ignored)


def _route(
    game: Game, mover: Creature, waypoints: Sequence[Square], safest: bool, share: bool, ignored: frozenset[int]
) -> Route | None:
    leeway = _leeway(game, mover, waypoints, share, ignored)
    # The count of diagonals runs on, so a waypoint keeps the best way to arrive with an odd and with an even count.
    ways: dict[Node, tuple[tuple[float, ...], list[Leg]]] = {_source(game, mover): ((0, 0, 0), [])}
    for index, square in enumerate(waypoints, 1):
        last = index == len(waypoints)
        onward: dict[Node, tuple[tuple[float, ...], list[Leg]]] = {}
        for source, (so_far, legs) in ways.items():
            for found, end in _arrivals(game, mover, source, square, last, share, safest, leeway):
                total = tuple(a + b for a, b in zip(so_far, found.rank(end)[:3], strict=True))
                if end not in onward or total < onward[end][0]:
                    onward[end] = total, [*legs, (found, end)]
        ways = onward
    if not ways:
        return None
    return itemise(game, mover, min(ways.values(), key=lambda way: _order(*way))[1])


def _order(total: tuple[float, ...], legs: list[Leg]) -> tuple[tuple[float, ...], list[int]]:
    return total, legs[-1][0].rank(legs[-1][1])[3] if legs else []


def _arrivals(
    game: Game,
    mover: Creature,
    source: Node,
    square: Square,
    last: bool,
    share: bool,
    safest: bool,
    leeway: Leeway,
) -> list[Leg]:
    """The searches and nodes that end one leg: at full size if it can, and squeezed only if that was asked for."""
    asked = can_shrink(mover) and (bool(source.squeezed) or not last)
    attempts = (
        [(0, bool(source.squeezed))]
        + ([(0, True)] if asked and not source.squeezed else [])
        + ([(1, True)] if asked else [])
    )
    staying = square == source[2:]
    for squeezed, may_squeeze in [(source.squeezed, bool(source.squeezed))] if staying else attempts:
        there = mover.but(at=square, squeezing=bool(squeezed))
        if not (staying and square == mover.at):
            if not steps(game.scene, there.span).fits(square):
                continue
            if not may_stand(game, there, leeway.ignored | leeway.forced, through=True):
                continue
            if last and not share and not may_stand(game, there, leeway.ignored, through=_may_end_crowded(game)):
                continue
        least = max(abs(square[0] - source.x), abs(square[1] - source.y))
        # The look-ahead has usually searched one move already.
        radii = (ONE_MOVE, *RADII) if last and not (safest or may_squeeze) else RADII
        for radius in (radius for radius in radii if radius >= least):
            narrowest = steps(game.scene, mover.but(squeezing=may_squeeze).span)
            if radius > RADII[0] and not narrowest.joined(source[2:], square):
                break
            found = search(game, mover, source, radius, may_squeeze, safest, leeway)
            if ends := found.arrivals(square, squeezed):
                return [(found, end) for end in ends]
            if found.whole:
                break
    return []


def _source(game: Game, mover: Creature) -> Node:
    odd = mover.diagonals % 2 if game.rules.grid.diagonals == "alternating" else 0
    return Node(int(mover.squeezing and can_shrink(mover)), odd, *mover.at)


def _may_end_crowded(game: Game) -> bool:
    return game.rules.grid.passing.end_turn_only and game.scene.fight is not None


def may_stand(game: Game, mover: Creature, ignored: frozenset[int], *, through: bool = False) -> bool:
    """Whether it may stop where it is or, with `through`, at least pass."""
    return steps(game.scene, mover.span).fits(mover.at) and all(
        other.id in ignored
        or (
            passing_cost(game.rules, mover, other, able) is not None
            and (through or may_share(game.rules, mover, other))
        )
        for other, able in in_the_way(game, mover, space_of(mover))
    )


def _blockers(game: Game, mover: Creature, squares: Iterable[Square]) -> Iterable[int]:
    for square in squares:
        for other, able in in_the_way(game, mover, space_of(mover.but(at=square))):
            if passing_cost(game.rules, mover, other, able) is None:
                yield other.id
