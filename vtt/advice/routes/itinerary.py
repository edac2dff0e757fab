"""A route that a search found, step by step with its costs and reasons."""

from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

from vtt.advice.routes.provoking import Grip, provoked, zones
from vtt.advice.routes.search import Hop, Node, Search
from vtt.advice.routes.shores import ShoreSearch
from vtt.advice.routes.step_costs import Prices, reasons
from vtt.advice.routes.weights import DIAGONAL_SQUARES
from vtt.geometry.squares import FEET_PER_SQUARE
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.tactics.distance import tidy
from vtt.tactics.ground import ground
from vtt.tactics.rulings import Route, Step
from vtt.tactics.wording import counted, listed
from vtt.turns.movement_cost import drag_cost
from vtt.turns.swimming import swims_freely_for

_DEAR_DIAGONALS = {"alternating": "second diagonal", "euclidean": "diagonal", "manhattan": "diagonal"}


def itemise(game: Game, mover: Creature, legs: Sequence[tuple[Search | ShoreSearch, Node]]) -> Route:
    steps: list[Step] = []
    grid = game.rules.grid
    total: float = 0
    drag, freely = drag_cost(game, mover), swims_freely_for(game, mover)
    for found, end in legs:
        hops = found.hops(end)
        stood = found.source
        for hop, following in zip_longest(hops, hops[1:]):
            start, to = hop.start, hop.end
            shrinks = to.squeezed > start.squeezed
            if shrinks and following and following.end.squeezed:
                continue  # It is part of the step that follows.
            diagonal = start.x != to.x and start.y != to.y and start.squeezed == to.squeezed
            squares, why, forces = (0, (), None) if shrinks else _price(game, found, hop, diagonal)
            if squares and total + squares * FEET_PER_SQUARE * drag > freely and ground(game.scene).water[to.y, to.x]:
                squares, why = squares + 1, (*why, "swimming past its swim speed")
            foes = []
            if hop.provokes or stood.squeezed != to.squeezed:
                before, after = (_zones(game, found.forms[each.squeezed], stood) for each in (stood, to))
                foes = provoked(grid, before, stood[2:], after, to[2:])
            feet, why = squares * FEET_PER_SQUARE * drag, why + ("dragging",) * (drag > 1 and not shrinks)
            total += feet
            steps.append(Step(to[2:], tidy(feet), tidy(total), diagonal, why, tuple(foes), forces, bool(to.squeezed)))
            stood = to
    return Route(mover.at, tuple(steps), _summary(game, steps))


def _zones(game: Game, form: Prices, near: Node) -> dict[int, Grip]:
    return form.zones if form.asked else zones(game, form.mover, (near.x, near.y, near.x, near.y))


def _price(
    game: Game, found: Search | ShoreSearch, hop: Hop, diagonal: bool
) -> tuple[float, tuple[str, ...], int | None]:
    if hop.start.squeezed != hop.end.squeezed:
        return found.forms[0].spreading, ("squeezing",), None
    rule = game.rules.grid.diagonals
    squares = DIAGONAL_SQUARES[rule][hop.start.odd] if diagonal else 1
    why: tuple[str, ...] = (_DEAR_DIAGONALS[rule],) if squares > 1 else ()
    form, extra = found.forms[hop.end.squeezed], hop.extra
    if not extra and game.rules.grid.passing.force_cost:
        return squares, why, None
    causes, forced = reasons(game, form, hop.start[2:], hop.end[2:])
    return squares + extra, why + (causes if extra else ()), forced[0].id if forced else None


def _summary(game: Game, steps: list[Step]) -> tuple[str, ...]:
    if not steps:
        return ()
    length = game.rules.grid.length
    why = [f"{counted(len(steps), 'step')}: {length(len(steps) * FEET_PER_SQUARE)}."]
    extras: Counter[str] = Counter()
    feet: dict[str, float] = {}
    for step in steps:
        if step.why:
            cause = " with ".join(step.why)
            extras[cause] += 1
            feet[cause] = feet.get(cause, 0) + step.cost - FEET_PER_SQUARE
    why += [
        f"{cause[0].upper()}{cause[1:]}, {counted(n, 'step')}: +{length(feet[cause])}." for cause, n in extras.items()
    ]
    if foes := [game.scene.creature(id).name for step in steps for id in step.provokes]:
        why.append(f"It provokes {listed(foes)}.")
    return tuple(why)
