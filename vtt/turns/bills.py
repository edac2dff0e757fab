"""What an action would take from which pools, and paying it."""

from msgspec import Struct

from vtt.combat.conditions.lifetime import lower
from vtt.combat.play import Play
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.traits import held, level_of
from vtt.turns.fighters import followers, in_fight
from vtt.turns.order import on_the_floor, on_turn, whose_turn
from vtt.turns.pools import adjust, in_own_pools, left, own_pools


class Bill(Struct):
    spend: dict[str, int] = {}
    grant: tuple[str, int] | None = None  # the condition that pays, and how many levels of it
    runs_on: int = 0  # points still owed, to be paid next turn
    stepped: int = 0  # feet already walked as this action's step
    why_not: str = ""


def bill(game: Game, creature: Creature, cost: dict[str, int], *, any_time: bool = False, moving: bool = False) -> Bill:
    """How the creature would pay. With `why_not` it can't, and `spend` is what an overruling takes."""
    if not in_fight(game, creature.id):
        return Bill()
    rules, spend = game.rules, in_own_pools(game.rules, creature, cost)
    may = (any_time and creature.id not in followers(game)) or creature.id in on_turn(game)
    if not may:
        granted = _granted(game, creature, cost)
        spare = {pool.pays_for: key for key, pool in rules.pools.items() if key in own_pools(rules, creature)}
        if granted:
            return granted
        if moving or not spend or any(key not in spare for key in spend):
            return Bill(spend, why_not=f"It isn't {creature.name}'s turn: {whose_turn(game)}.")
        spend, any_time = {spare[key]: points for key, points in spend.items()}, True
    if any_time and any(rule.no_reactions for _, rule in held(rules, creature)):
        return Bill(spend, why_not=f"{creature.name} can't react now.")
    fight, floor = game.scene.fight, on_the_floor(game)
    others_first = fight and fight.round == 1 and floor and creature.id not in floor
    if any_time and fight and others_first and creature.id in fight.acting and creature.id not in fight.early:
        return Bill(spend, why_not=f"{creature.name} hasn't had a first turn.")
    stride = creature.so_far.stride
    if spend and not moving and stride is not None and stride <= rules.movement.step > 0:
        # The move action went no further than a step, so it was this action's step, taken first.
        spend = {key: points - rules.movement.cost.get(key, 0) for key, points in spend.items()}
        return _checked(game, creature, Bill(spend, stepped=stride), False)
    return _checked(game, creature, Bill(spend), not any_time and not moving)


def _checked(game: Game, creature: Creature, due: Bill, may_run_on: bool) -> Bill:
    for key, points in due.spend.items():
        has, pool = left(game, creature, key), game.rules.pools.get(key)
        if points > has and may_run_on and has and pool and pool.runs_on:
            due.runs_on = points - has
        elif points > has:
            label = pool.label if pool else key
            due.why_not = f"{creature.name} has {has or 'no'} {label} left" + (
                f" and needs {points}." if points > 1 else "."
            )
    return due


def _granted(game: Game, creature: Creature, cost: dict[str, int]) -> Bill | None:
    """Paid by a condition such as `readied`."""
    for condition, rule in held(game.rules, creature):
        points = cost.get(rule.grants, 0)
        if rule.grants and set(cost) <= {rule.grants} and points <= level_of(condition, rule):
            levels = level_of(condition, rule) if rule.grant_once else points
            due = _checked(game, creature, Bill(dict(rule.grant_cost), (condition.name, levels)), False)
            if not due.why_not:
                return due
    return None


def pay(play: Play, who: int, due: Bill) -> None:
    for key, points in due.spend.items():
        adjust(play, who, key, -points)
    if due.grant and due.grant[1]:
        lower(play, who, *due.grant, quiet=True)
