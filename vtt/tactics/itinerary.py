"""A route that a search found, step by step with its costs and reasons."""

import math
from collections import Counter
from itertools import zip_longest

from vtt.geometry.squares import FEET_PER_SQUARE
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.tactics.distance import tidy
from vtt.tactics.prices import reasons
from vtt.tactics.provoking import provoked
from vtt.tactics.rulings import Route, Step
from vtt.tactics.search import SPREADING_COST, Hop, Node, Search
from vtt.tactics.wording import counted, listed

Leg = tuple[Search, Node]

_DEAR_DIAGONALS = {"alternating": "second diagonal", "euclidean": "diagonal", "manhattan": "diagonal"}


def itemise(game: Game, mover: Creature, legs: list[Leg]) -> Route:
    steps: list[Step] = []
    total = 0.0
    for found, end in legs:
        hops = found.hops(end)
        stood = found.source
        for hop, following in zip_longest(hops, hops[1:]):
            shrinks = hop.end.squeezed > hop.start.squeezed
            if shrinks and following and following.end.squeezed:
                continue  # It is part of the step that follows.
            squares, why, forces = (0.0, (), None) if shrinks else _price(game, found, hop)
            foes = []
            if hop.provokes or stood.squeezed != hop.end.squeezed:
                before, after = found.forms[stood.squeezed].zones, found.forms[hop.end.squeezed].zones
                foes = provoked(game.rules.grid, before, stood[2:], after, hop.end[2:])
            total += squares * FEET_PER_SQUARE
            cost, squeezing = tidy(squares * FEET_PER_SQUARE), bool(hop.end.squeezed)
            steps.append(Step(hop.end[2:], cost, tidy(total), _diagonal(hop), why, tuple(foes), forces, squeezing))
            stood = hop.end
    return Route(mover.at, tuple(steps), _summary(game, steps))


def _diagonal(hop: Hop) -> bool:
    return hop.start.x != hop.end.x and hop.start.y != hop.end.y and hop.start.squeezed == hop.end.squeezed


def _price(game: Game, found: Search, hop: Hop) -> tuple[float, tuple[str, ...], int | None]:
    if hop.start.squeezed != hop.end.squeezed:
        return SPREADING_COST, ("squeezing",), None
    rule = game.rules.grid.diagonals
    squares = 1.0
    if _diagonal(hop):
        squares = {"equal": 1, "alternating": 1 + hop.start.odd, "euclidean": math.sqrt(2), "manhattan": 2}[rule]
    why: tuple[str, ...] = (_DEAR_DIAGONALS[rule],) if squares > 1 else ()
    if not hop.extra and game.rules.grid.passing.force_cost:
        return squares, why, None
    causes, forced = reasons(game, found.forms[hop.end.squeezed].mover, hop.start[2:], hop.end[2:])
    return squares + hop.extra, why + causes * bool(hop.extra), forced[0].id if forced else None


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
