"""Feet that are paid for already, and would lapse: to get clear of an ally under fire, or else nearer the fray."""

from collections.abc import Callable, Iterator

from vtt.geometry.squares import FEET_PER_SQUARE, Square
from vtt.tactician.closing_in import close_in
from vtt.tactician.errands import still_in_range
from vtt.tactician.footing import Footing
from vtt.tactician.options import Option
from vtt.tactician.temperament import furthest, widest_blast
from vtt.tactics.distance import apart, distance
from vtt.turns.movement_cost import banked, feet_a_move


def with_spare_feet(footing: Footing, *, advances: bool) -> Iterator[Option]:
    """Straight after an action, so that it never takes back a walk."""
    game, who, step = footing.game, footing.who, footing.game.rules.movement.step
    spare = banked(game.rules, who)
    walked = spare < step if step else who.so_far.run
    # One who is in melee stays there, unless its next action comes with a step back in.
    if walked or not (spare and who.so_far.acted) or (footing.nearest <= 1 and not step):
        return
    footing, bunched = footing.within(spare), _bunched(footing)
    if bunched(who.at):
        yield from _spread_out(footing, bunched)
    elif advances:
        yield from (option for option in close_in(footing) if option.to and not bunched(option.to))


def _bunched(footing: Footing) -> Callable[[Square], int]:
    """How many squares too near an ally a place is, for the widest blast that an enemy could throw at it."""
    game, who, rules = footing.game, footing.who, footing.game.rules
    bombers = filter(widest_blast, footing.enemies)
    # One who would have to walk back to its foe leaves it only for an enemy that has the range already.
    ranges = ((b, furthest(rules, b) + (feet_a_move(rules, b) if footing.nearest > 1 else 0)) for b in bombers)
    near = (bomber for bomber, feet in ranges if distance(game, bomber, who) <= feet)
    across = 2 * max(map(widest_blast, near), default=0) // FEET_PER_SQUARE
    allies = [ally for ally in footing.allies if ally.id != who.id] if across else []
    return lambda at: max([0, *(across + 1 - apart(who.but(at=at), ally) for ally in allies)])


def _spread_out(footing: Footing, bunched: Callable[[Square], int]) -> Iterator[Option]:
    who, now = footing.who, bunched(footing.who.at)
    clearer = (at for at in footing.costs if bunched(at) < now)
    safe = [at for at in clearer if footing.risk(at) + footing.exposure(at) <= footing.exposure(who.at)]
    if footing.nearest <= 1:
        most = 1 + footing.game.rules.movement.step // FEET_PER_SQUARE
        safe = [at for at in safe if apart(who.but(at=at), footing.enemies[0]) <= most]
    else:
        safe = [at for at in still_in_range(footing, safe) if not footing.is_in_reach(at)]
    if to := min(safe, key=lambda at: (bunched(at), footing.costs[at]), default=None):
        yield Option(1, (footing.move_to(to),), why="Spreads out, so that the next blast catches fewer")
