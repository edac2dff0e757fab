"""Which squares an area takes in, and who is caught."""

import math
from collections.abc import Hashable

import numpy as np

from vtt.geometry.arrays import Flags, Floats, Ints, as_array, as_squares, rectangle
from vtt.geometry.counting import SLACK, count, gap, round_up
from vtt.geometry.figures import Aimed, Figure, Rounded, outline_of, shares
from vtt.geometry.lines import join
from vtt.geometry.squares import FEET_PER_SQUARE
from vtt.geometry.walls import EFFECTS
from vtt.memo import memo_by, stamp
from vtt.model.area import Area
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.standing import apart_from_turns
from vtt.rules.grid import GridRules
from vtt.tactics.areas.figures import CONE_CORNER, Placing, placing
from vtt.tactics.barriers import barriers, map_stamp
from vtt.tactics.crowd import standing_in
from vtt.tactics.ground import altitude, ground
from vtt.tactics.rulings import AreaRuling
from vtt.tactics.wording import listed

_WHICH_SQUARES = {
    "centre": "A square counts if its centre is in the shape.",
    "half": "A square counts if half of it or more is in the shape.",
    "touch": "A square counts if any of it is in the shape.",
    "grid": "Squares are counted out from the origin, like distance.",
}


def laid_over(game: Game, area: Area) -> Hashable:
    return area, stamp(game.rules), map_stamp(game.scene), stamp(apart_from_turns(game.scene.creatures))


@memo_by(laid_over, 32)
def area_ruling(game: Game, area: Area) -> AreaRuling:
    if area.painted:
        return _painted(game, area)
    scene, grid, placed = game.scene, game.rules.grid, placing(game, area)
    outline = outline_of(placed.figure) if area.feet else ()
    left, top, right, bottom = _bounds(area, placed.figure)
    box = max(0, left), max(0, top), min(scene.columns, right), min(scene.rows, bottom)
    squares = rectangle(*box)
    squares = squares[~ground(scene).solid[squares[:, 1], squares[:, 0]]]
    full, splash = zones_of(grid, area, placed.figure, squares)
    squares, full = squares[full | splash], full[full | splash]
    shut = barriers(scene).blocked(join(np.array(placed.source), squares + 0.5), EFFECTS)
    own = set(placed.spared.squares if placed.spared else ())
    inner, outer = frozenset(as_squares(squares[full & ~shut])), frozenset(as_squares(squares[~full & ~shut]))
    walled_off = frozenset(as_squares(squares[shut])) - own

    caught: list[Creature] = []
    splashed: list[Creature] = []
    why = []
    for creature, able in standing_in(game, *box):
        if able.buried or (placed.spared and creature.id == placed.spared.id):
            continue
        under = [square for square in creature.squares if square in inner or square in outer]
        rise = _rise(game, area, placed, creature)
        hit, grazed = not inner.isdisjoint(under), bool(under)
        if under and rise:
            hit, grazed = (bool(zone.any()) for zone in zones_of(grid, area, placed.figure, as_array(under), rise))
        if hit or grazed:
            (caught if hit else splashed).append(creature)
        elif under:
            why.append(f"{creature.name} is too far above or below it.")
        elif not walled_off.isdisjoint(creature.squares):
            why.append(f"{creature.name} is sheltered: no line from the origin gets there.")
    inner, outer = inner - own, outer - own
    ids = [tuple(creature.id for creature in group) for group in (caught, splashed)]
    words = _words(grid, area, caught, splashed)
    return AreaRuling(placed.origin, outline, inner, outer, ids[0], ids[1], (*words, *why))


def _painted(game: Game, area: Area) -> AreaRuling:
    squares, (xs, ys) = frozenset(area.painted), zip(*area.painted, strict=True)
    near = standing_in(game, min(xs), min(ys), max(xs) + 1, max(ys) + 1)
    caught = tuple(c.id for c, able in near if not able.buried and not squares.isdisjoint(c.squares))
    return AreaRuling(area.at or area.painted[0], (), squares, frozenset(), caught, ())


def zones_of(grid: GridRules, area: Area, figure: Figure, squares: Ints, rise: float = 0) -> tuple[Flags, Flags]:
    """Which squares are in the full area and which in the splash, walls aside, at `rise` squares from its level."""
    full = _covers(grid, area, figure, squares, rise, 0) if area.feet else np.zeros(len(squares), bool)
    splash = np.zeros(len(squares), bool)
    if area.splash:
        splash[~full] = _covers(grid, area, figure, squares[~full], rise, area.splash / FEET_PER_SQUARE)
    return full, splash


def rise_to(level: Floats | float, feet: int, span: int) -> Floats:
    """Squares of height from a level to the nearest square of a creature whose base is at `feet`."""
    return gap(np.divide(level, FEET_PER_SQUARE), 1, feet / FEET_PER_SQUARE, span)


def _rise(game: Game, area: Area, placed: Placing, creature: Creature) -> float:
    feet = altitude(game.scene, creature)
    if feet == placed.level:
        return 0
    if area.high:
        return 0 if -creature.span * FEET_PER_SQUARE < feet - placed.level < area.high else math.inf
    if area.shape == "burst" and placed.spared:
        # As on the flat, from the edge of the caster's space to the centre of a square.
        squares = gap(placed.level / FEET_PER_SQUARE, placed.spared.span, feet / FEET_PER_SQUARE, creature.span)
        return max(0, float(squares) - 0.5)
    return float(rise_to(placed.level, feet, creature.span))


def _covers(grid: GridRules, area: Area, figure: Figure, squares: Ints, rise: float, grown: float) -> Flags:
    rule, size, centres = grid.areas.squares, area.feet / FEET_PER_SQUARE, squares + 0.5
    sphere = area.shape in ("blast", "burst")
    if rise > size + grown + SLACK:
        return np.zeros(len(squares), bool)
    if rule == "grid" and not grown and area.shape != "cube":
        across, down = figure.offsets(centres)
        near = (
            count(grid.diagonals, round_up(across), round_up(down), round_up(rise if sphere else 0.0)) <= size + SLACK
        )
        return near & (figure.profile.faces(*figure.local(centres)) <= SLACK) if isinstance(figure, Aimed) else near
    if sphere and isinstance(figure, Rounded):
        figure, grown = Rounded(figure.box, math.sqrt(max(0, (size + grown) ** 2 - rise**2))), 0
    if rule in ("centre", "grid"):
        return figure.gap(centres) <= grown + SLACK
    return shares(figure, squares, grown) >= (0.5 - 1e-7 if rule == "half" else SLACK)


def _bounds(area: Area, figure: Figure) -> tuple[int, int, int, int]:
    left, top, right, bottom = figure.box if isinstance(figure, Rounded) else (*figure.start, *figure.start)
    size = 0 if area.shape == "cube" else area.feet * (1 if isinstance(figure, Rounded) else CONE_CORNER)
    margin = (size + area.splash + area.width) / FEET_PER_SQUARE
    return math.floor(left - margin), math.floor(top - margin), math.ceil(right + margin), math.ceil(bottom + margin)


def _words(grid: GridRules, area: Area, caught: list[Creature], splashed: list[Creature]) -> list[str]:
    """No count of squares: on the players' screen it would tell of walls that they haven't seen."""
    words = [f"It catches {listed(c.name for c in caught) or 'nobody'}."]
    if area.splash:
        names = listed(c.name for c in splashed) or "nobody"
        words.append(f"Its splash goes {grid.length(area.splash)} further, for half damage, and reaches {names}.")
    rule = "A cube is locked to the grid." if area.shape == "cube" else _WHICH_SQUARES[grid.areas.squares]
    return [*words, rule, "Each square also needs an open line from the origin to its centre."]
