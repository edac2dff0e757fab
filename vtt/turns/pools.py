"""Pools: what a creature has left, what an action takes from which, and when they refill."""

from msgspec import Struct

from vtt.combat.conditions import lower
from vtt.combat.play import Play
from vtt.memo import memo
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.stats import number
from vtt.model.traits import held, level_of, traits
from vtt.rules.ruleset import Ruleset
from vtt.rules.turns import MOVEMENT
from vtt.turns.order import fighters, followers, in_fight, on_the_floor, on_turn, phase_of, whose_turn

MOST_POINTS = 100_000


class Bill(Struct):
    spend: dict[str, int] = {}
    grant: tuple[str, int] | None = None  # the condition that pays, and how many levels of it
    runs_on: int = 0  # points still owed, to be paid next turn
    stepped: int = 0  # feet already walked as this action's step
    why_not: str = ""


def own_pools(rules: Ruleset, creature: Creature) -> list[str]:
    return [key for key, pool in rules.pools.items() if creature.side in pool.sides]


def left(game: Game, creature: Creature, key: str) -> int:
    pool, fight = game.rules.pools.get(key), game.scene.fight
    return fight.shared.get(key, 0) if pool and pool.shared and fight else creature.pools.get(key, 0)


@memo(2048)
def full(rules: Ruleset, creature: Creature, key: str) -> int:
    """What it gets at a refill, or adds to its side's pool."""
    change = sum(rule.pools_per_level.get(key, 0) * level_of(c, rule) for c, rule in held(rules, creature))
    return min(MOST_POINTS, max(0, number(rules, creature, rules.pools[key].amount) + change))


def side_full(game: Game, key: str) -> int:
    sides = game.rules.pools[key].sides
    return sum(full(game.rules, c, key) for c in fighters(game) if c.side in sides and traits(game.rules, c).can_act)


def cost_text(rules: Ruleset, cost: dict[str, int]) -> str:
    labels = {key: rules.pools[key].label if key in rules.pools else key for key in cost}
    single = {key for key in cost if key in rules.pools and rules.pools[key].amount == "1" and cost[key] == 1}
    parts = []
    for key, points in cost.items():
        label = labels[key].removesuffix("s") if points == 1 else labels[key]
        parts += [label if key in single else f"{points} {label}"] if points else []
    return " + ".join(parts)


def in_own_pools(rules: Ruleset, creature: Creature, cost: dict[str, int]) -> dict[str, int]:
    """The cost, with a stand-in for each pool that the creature lacks."""
    own = own_pools(rules, creature)
    return {
        k if k in own else next((o for o in own if rules.pools[o].pays_for == k), k): n for k, n in cost.items() if n
    }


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


def adjust(play: Play, who: int, key: str, by: int) -> int:
    creature, pool = play.creature(who), play.rules.pools.get(key)
    if key != MOVEMENT and key not in own_pools(play.rules, creature):
        return 0
    value = min(MOST_POINTS, max(0, left(play.game, creature, key) + by))
    if pool and pool.shared:
        play.change_fight(shared={**play.fight.shared, key: value})
    else:
        play.change(who, pools={**creature.pools, key: value})
    return value


def first_pools(game: Game, creature: Creature, *, mid_round: bool) -> dict[str, int]:
    pools = {key: game.rules.pools[key] for key in own_pools(game.rules, creature)}
    return {
        key: full(game.rules, creature, key) if pool.starts_full or (mid_round and pool.refill == "round") else 0
        for key, pool in pools.items()
        if not pool.shared
    }


def refilled(game: Game, creature: Creature, moment: str) -> dict[str, int]:
    phase, pools = phase_of(game), dict(creature.pools)
    for key in own_pools(game.rules, creature):
        pool = game.rules.pools[key]
        if pool.refill == moment and not pool.shared:
            fresh = 0 if creature.hp <= 0 and moment == "round" else full(game.rules, creature, key)
            pools[key] = min(MOST_POINTS, fresh + pools.get(key, 0) * pool.carries)
    return pools | (phase.pools if phase and moment == "turn" else {})


def lapsed(rules: Ruleset, creature: Creature) -> dict[str, int]:
    """Its pools once its turn is over."""
    lasting = {key for key, pool in rules.pools.items() if pool.kept or pool.carries or pool.refill == "round"}
    return {key: points * (key in lasting) for key, points in creature.pools.items() if key in rules.pools}
