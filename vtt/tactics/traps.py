"""Who sets a trap off, who keeps clear of it, and who would notice it."""

from collections.abc import Iterable

from vtt.geometry.squares import Square
from vtt.memo import memo
from vtt.model.creature import Creature
from vtt.model.fight import PlacedArea, Trap
from vtt.model.game import Game
from vtt.model.stats import number
from vtt.model.traits import traits
from vtt.rules.ruleset import Ruleset


@memo(256)
def squares_of(painted: tuple[Square, ...]) -> frozenset[Square]:
    return frozenset(painted)


def is_on(placed: PlacedArea, creature: Creature) -> bool:
    return not squares_of(placed.area.painted).isdisjoint(creature.squares)


def touches(rules: Ruleset, trap: Trap, creature: Creature) -> bool:
    """Whether it would, on the trap's squares."""
    able = traits(rules, creature)
    return not (able.gone or able.away or able.buried or (trap.floor and (able.flying or able.leaping)))


def _sets_off(rules: Ruleset, trap: Trap, creature: Creature) -> bool:
    return trap.state == "armed" and creature.side in trap.sides and touches(rules, trap, creature)


def trodden(game: Game, before: Creature, after: Creature) -> list[PlacedArea]:
    """The traps that a step sets off. To go on across one's squares is not to set it off again."""

    def presses(placed: PlacedArea, creature: Creature) -> bool:
        return placed.trap is not None and is_on(placed, creature) and _sets_off(game.rules, placed.trap, creature)

    return [placed for placed in game.scene.areas if presses(placed, after) and not presses(placed, before)]


def shunned(game: Game, mover: Creature) -> list[PlacedArea]:
    """Those that its routes go round. A revealed one is feared whether or not it has reset, which nobody can see."""

    def fears(placed: PlacedArea, trap: Trap) -> bool:
        if placed.hidden:
            return mover.side == "foe" and _sets_off(game.rules, trap, mover)
        return trap.state != "disarmed" and touches(game.rules, trap, mover)

    return [p for p in game.scene.areas if p.trap and fears(p, p.trap) and not is_on(p, mover)]


def shunned_squares(game: Game, mover: Creature) -> frozenset[Square]:
    return frozenset(square for placed in shunned(game, mover) for square in placed.area.painted)


def passive_score(rules: Ruleset, creature: Creature) -> int | None:
    return number(rules, creature, rules.traps.passive) if rules.traps.passive else None


def is_keen(rules: Ruleset, trap: Trap, creature: Creature) -> bool:
    score = passive_score(rules, creature)
    return score is not None and score >= trap.notice > 0


def with_scores(rules: Ruleset, creatures: Iterable[Creature]) -> list[str]:
    return [f"{creature.name} ({passive_score(rules, creature)})" for creature in creatures]
