"""Pools: what a creature has left, and when they refill."""

from typing import get_args

from vtt.combat.play import Play
from vtt.combat.rolls.plans import plain_attack
from vtt.memo import memo
from vtt.model.conditions import held, level_of
from vtt.model.creature import Creature, Side
from vtt.model.game import Game
from vtt.model.stats import number
from vtt.model.traits import traits
from vtt.rules.ruleset import Ruleset
from vtt.rules.turns import MOVEMENT
from vtt.turns.fighters import fighters, phase_of

MOST_POINTS = 100_000


def own_pools(rules: Ruleset, creature: Creature) -> tuple[str, ...]:
    return _by_side(rules)[creature.side]


@memo(8)
def _by_side(rules: Ruleset) -> dict[str, tuple[str, ...]]:
    return {side: tuple(key for key, pool in rules.pools.items() if side in pool.sides) for side in get_args(Side)}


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
    labels = {key: rule.label if (rule := rules.pools.get(key) or rules.fields.get(key)) else key for key in cost}
    single = {key for key in cost if key in rules.pools and rules.pools[key].amount == "1" and cost[key] == 1}
    parts = []
    for key, points in cost.items():
        label = labels[key].removesuffix("s") if points == 1 else labels[key]
        parts += [label if key in single else f"{points} {label}"] if points else []
    return " + ".join(parts)


@memo(8)
def attack_cost(rules: Ruleset) -> dict[str, int]:
    action = rules.actions.get(plain_attack(rules))
    return {key: points for key, points in action.cost.items() if isinstance(points, int)} if action else {}


def in_own_pools(rules: Ruleset, creature: Creature, cost: dict[str, int]) -> dict[str, int]:
    """The cost, with a stand-in for each pool that the creature lacks."""
    own = own_pools(rules, creature)
    return {
        k if k in own else next((o for o in own if rules.pools[o].pays_for == k), k): n for k, n in cost.items() if n
    }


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
            pools[key] = min(MOST_POINTS, full(game.rules, creature, key) + (pools.get(key, 0) if pool.carries else 0))
    return pools | (phase.pools if phase and moment == "turn" else {})


def lapsed(rules: Ruleset, creature: Creature) -> dict[str, int]:
    """Its pools once its turn is over."""
    lasting = {key for key, pool in rules.pools.items() if pool.kept or pool.carries or pool.refill == "round"}
    return {key: points if key in lasting else 0 for key, points in creature.pools.items() if key in rules.pools}
