"""Who may pass through, or stop in, whose space."""

from collections.abc import Collection, Iterator, Mapping
from functools import cache

from vtt.geometry.squares import FEET_PER_SQUARE, Square, block
from vtt.geometry.steps import DIRECTIONS
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.traits import Traits, traits
from vtt.rules.grid import SIZES
from vtt.rules.ruleset import Ruleset
from vtt.tactics.crowd import by_square, space_of, standing_in
from vtt.tactics.movement.steps import steps

_STRAIGHT_FIRST = [(1 << bit, *DIRECTIONS[bit]) for bit in (0, 1, 4, 5, 2, 3, 6, 7)]


def in_the_way(game: Game, mover: Creature, box: tuple[int, int, int, int]) -> list[tuple[Creature, Traits]]:
    """The creatures in the box that the mover would meet: not one that it carries, nor one above or below it."""
    return [(other, able) for other, able in standing_in(game, *box) if _would_meet(mover, other)]


def _would_meet(mover: Creature, other: Creature) -> bool:
    if mover.id in (other.id, other.carried_by):
        return False
    rise = other.elevation - mover.elevation
    return not rise or -other.span * FEET_PER_SQUARE < rise < mover.span * FEET_PER_SQUARE


def may_share(rules: Ruleset, a: Creature, b: Creature) -> bool:
    one, other = traits(rules, a), traits(rules, b)
    return "tiny" in (a.size, b.size) or one.shares_space or other.shares_space or one.away


def crowding(game: Game, creature: Creature) -> tuple[Creature, ...]:
    """The creatures that keep it from staying where it is. Tiny ones, its mount and its riders don't."""
    others = (other for other, _ in in_the_way(game, creature, space_of(creature)))
    return tuple(c for c in others if not may_share(game.rules, creature, c) and c.id != creature.carried_by)


def passing_cost(ruleset: Ruleset, mover: Creature, other: Creature, able: Traits) -> int | None:
    """Extra squares to enter the other's space. None if the mover can't without force."""
    rules, own = ruleset.grid.passing, traits(ruleset, mover)
    if own.shares_space or able.shares_space or own.away:
        return 0
    if own.phasing:
        return 1
    if not mover.opposes(other) or mover.id in able.friends:
        return rules.ally_cost
    if (rules.enemy_tiny and other.size == "tiny") or (rules.tiny_mover and mover.size == "tiny"):
        return 0
    sizes_apart = abs(SIZES.index(mover.size) - SIZES.index(other.size))
    if rules.enemy_size_gap is not None and sizes_apart >= rules.enemy_size_gap:
        return rules.enemy_cost
    return rules.enemy_cost if rules.enemy_incapacitated and not able.can_act else None


def free_square_near(
    game: Game, creature: Creature, square: Square, taken: Collection[Square] = frozenset()
) -> Square | None:
    """The nearest place where it fits and nobody stands, on the same side of every wall if there is one.

    `taken` are further squares to keep off.
    """
    return next(free_squares_near(game, creature, square, by_square(game.scene.creatures), taken), None)


def way_in(game: Game, creature: Creature, square: Square) -> Creature | None:
    """As it would stand on coming in there, which is past no wall and no enemy. It squeezes sooner than go far."""
    occupants, walk = by_square(game.scene.creatures), steps(game.scene, 1)
    forms = [creature, *([creature.but(squeezing=True)] if creature.span > 1 else [])]

    def is_barred(at: Square) -> bool:
        met = ((other, traits(game.rules, other)) for other in occupants.get(at, ()) if _would_meet(creature, other))
        return at != square and any(not now.gone and now.can_act and other.opposes(creature) for other, now in met)

    seen, queue = {square}, [square]
    for x, y in queue:
        for form in forms:
            places = (form.but(at=(x - dx, y - dy)) for dx, dy in block((0, 0), form.span))
            fitting = (each for each in places if steps(game.scene, form.span).fits(each.at))
            if found := next((each for each in fitting if not in_the_way(game, each, space_of(each))), None):
                return found
        for bit, dx, dy in _STRAIGHT_FIRST:
            if (to := (x + dx, y + dy)) not in seen and walk.masks.item(y, x) & bit and not is_barred(to):
                seen.add(to)
                queue.append(to)
    return None


def free_squares_near(
    game: Game,
    creature: Creature,
    square: Square,
    occupants: Mapping[Square, list[Creature]],
    taken: Collection[Square] = frozenset(),
) -> Iterator[Square]:
    """That place, each time it is asked. More `occupants` may arrive in between."""
    scene, span = game.scene, creature.span
    room, walk = steps(scene, span), steps(scene, 1)
    start = min(max(square[0], 0), scene.columns - 1), min(max(square[1], 0), scene.rows - 1)
    offsets, steps_at = block((0, 0), span), walk.masks.item

    def is_held(square: Square) -> bool:
        for other in occupants.get(square, ()):
            if _would_meet(creature, other) and not (traits(game.rules, other).gone or traits(game.rules, other).away):
                return True
        return square in taken

    remembered = cache(is_held)
    held = remembered if span > 1 else is_held
    for through_walls in (False, True):
        seen, queue = {start}, [start]
        for x, y in queue:
            if not held((x, y)):
                for at in ((x - dx, y - dy) for dx, dy in offsets):
                    while room.fits(at) and not any(held((at[0] + dx, at[1] + dy)) for dx, dy in offsets):
                        yield at
                        remembered.cache_clear()
            for bit, dx, dy in _STRAIGHT_FIRST:
                to = x + dx, y + dy
                if to not in seen and (scene.holds(to) if through_walls else steps_at(y, x) & bit):
                    seen.add(to)
                    queue.append(to)
