"""Paying for movement. Move actions buy feet, as they are needed."""

from vtt.combat.conditions.bonds import held_by
from vtt.combat.facts.situation import Situation
from vtt.combat.play import Play
from vtt.combat.triggers import emit
from vtt.geometry.squares import FEET_PER_SQUARE
from vtt.memo import memo
from vtt.model.conditions import causes, level_of
from vtt.model.creature import Creature
from vtt.model.events import MoveBegun
from vtt.model.game import Game
from vtt.model.stats import number
from vtt.model.traits import disabling, free_move, traits
from vtt.rules.ruleset import Ruleset
from vtt.rules.turns import MOVEMENT
from vtt.turns.bills import Bill, bill, pay
from vtt.turns.fighters import in_fight, phase_of
from vtt.turns.order import as_if_begun, on_turn
from vtt.turns.pools import adjust, left

_MOST_MOVES = 100


@memo(64)
def feet_a_move(rules: Ruleset, creature: Creature) -> int:
    movement = rules.movement
    if not (speed := traits(rules, creature).speed):
        return 0
    feet = max(0, number(rules, creature, movement.feet))
    return (
        max(feet, FEET_PER_SQUARE) if feet >= speed else feet
    ) + movement.step  # its whole speed is at least a square


def drag_cost(game: Game, creature: Creature) -> int:
    cost = game.rules.movement.drag_cost
    free, captives = game.rules.movement.drag_free, held_by(game, creature) if cost > 1 else ()
    return cost if any(not (free and Situation(game, creature, c).holds(free)) for c in captives) else 1


def banked(rules: Ruleset, creature: Creature) -> int:
    """Feet that are paid for and not yet walked. They follow any change of speed since."""
    return max(0, _balance(rules, creature))


def _balance(rules: Ruleset, creature: Creature) -> int:
    """Where a turn's movement is one sum, it may have gone further than a slower speed would have let it."""
    feet, so_far = creature.pools.get(MOVEMENT, 0), creature.so_far
    if not traits(rules, creature).speed:
        return 0
    change = feet_a_move(rules, creature) - so_far.pace if so_far.pace else 0
    return feet + change * max(1, so_far.moves) if rules.movement.lasts == "turn" else max(0, feet + change)


def moves_left(game: Game, creature: Creature) -> int:
    """How many more move actions it can pay for."""
    phase, cost = phase_of(game), game.rules.movement.cost
    stand_ins = any(pool.pays_for for pool in game.rules.pools.values())
    if not (creature.conditions or stand_ins) and creature.id not in on_turn(game) and in_fight(game, creature.id):
        return 0  # the usual case, asked of everyone whenever the order is shown
    due = bill(game, creature, cost, moving=True)
    if due.why_not:
        return 0
    if phase and phase.interrupts:
        return int(creature.so_far.stride is None and game.rules.movement.step > 0)
    if due.grant:
        grants = ((c, rule) for c, rule in causes(game.rules, creature) if c.name == due.grant[0].name)
        return sum(level_of(condition, rule) for condition, rule in grants) // max(1, due.grant[1])
    begun = as_if_begun(game, creature)
    return min([_MOST_MOVES, *(left(game, begun, key) // points for key, points in due.spend.items() if points)])


def feet_bought(game: Game, creature: Creature) -> int:
    """By a move action now. Where only interrupts are taken, it is no more than the step that comes before one."""
    feet, phase = feet_a_move(game.rules, creature), phase_of(game)
    return min(feet, game.rules.movement.step) if phase and phase.interrupts else feet


def feet_paid_for(game: Game, creature: Creature) -> int:
    """With all the move actions that it could still buy."""
    return max(0, _balance(game.rules, creature) + moves_left(game, creature) * feet_bought(game, creature))


def feet_left(game: Game, creature: Creature) -> int:
    paid = feet_paid_for(game, creature)
    return max(paid, free_move(game.rules, creature)) if creature.conditions else paid


def why_not_move(game: Game, creature: Creature, feet: float) -> str:
    if not in_fight(game, creature.id):
        return ""
    now, length = traits(game.rules, creature), game.rules.grid.length
    if not now.can_move or not now.speed:
        states = " and ".join(disabling(game.rules, creature, moving=True))
        return f"{creature.name} can't move{f' while {states}' if states else ''}."
    if feet <= feet_left(game, creature):
        return ""
    if creature.id not in on_turn(game) and (
        why := bill(game, creature, game.rules.movement.cost, moving=True).why_not
    ):
        return why
    return f"That takes {length(feet)}, and {creature.name} has {length(feet_left(game, creature))} of movement left."


def spend_feet(play: Play, who: int, feet: float) -> None:
    """Take them from what is paid for, and buy move actions for the rest, as far as the pools go."""
    if not in_fight(play.game, who) or feet <= 0:
        return
    owed = round(feet)
    for _ in range(_MOST_MOVES):
        creature = play.creature(who)
        paid, so_far, each = _balance(play.rules, creature), creature.so_far, feet_a_move(play.rules, creature)
        taken = min(owed, paid)
        owed -= taken
        so_far = so_far.but(moved=True, stride=so_far.stride if so_far.stride is None else so_far.stride + taken)
        play.change(who, pools={**creature.pools, MOVEMENT: paid - taken}, so_far=so_far.but(pace=so_far.pace and each))
        if not owed or not moves_left(play.game, creature) or not each:
            return
        pay(play, who, _bill_for_a_move(play.game, creature, in_one=feet <= each))
        adjust(play, who, MOVEMENT, feet_bought(play.game, creature))
        play.change(who, so_far=so_far.but(stride=0, pace=each, moves=so_far.moves * bool(so_far.pace) + 1))
        emit(play, MoveBegun(who))


def _bill_for_a_move(game: Game, creature: Creature, *, in_one: bool) -> Bill:
    """Sooner than break into something longer that it has readied, it spends a reaction that is enough."""
    due = bill(game, creature, game.rules.movement.cost, moving=True)
    other = bill(game, creature, game.rules.movement.cost) if due.grant and in_one else due
    return due if other.grant or other.why_not else other


def close_move(play: Play, who: int) -> None:
    closed = with_move_closed(play.creature(who))
    play.change(who, pools=closed.pools, so_far=closed.so_far)


def with_move_closed(creature: Creature) -> Creature:
    """The open move action is over, and what it had left is lost."""
    if creature.so_far.stride is None:
        return creature
    return creature.but(pools={**creature.pools, MOVEMENT: 0}, so_far=creature.so_far.but(stride=None, pace=0))


def step_after_action(play: Play, who: int, stepped: int) -> None:
    creature, movement = play.creature(who), play.rules.movement
    if movement.lasts != "turn":
        pools = {**creature.pools, MOVEMENT: max(0, movement.step - stepped)}
        play.change(who, pools=pools, so_far=creature.so_far.but(stride=None, pace=0))
