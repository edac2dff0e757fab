"""What the map asks about the turn."""

from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.traits import traits
from vtt.turns.fighters import followers, in_fight, phase_of
from vtt.turns.movement_cost import banked, feet_a_move, feet_bought, feet_paid_for, moves_left
from vtt.turns.order import may_begin, on_the_floor, on_turn
from vtt.turns.pools import attack_cost, cost_text, full, in_own_pools

_BANDS = 3


def ready(game: Game) -> tuple[int, ...]:
    """Who may act now, in the fight's order, but first those who are about to be attacked."""
    if game.scene.fight is None:
        return ()
    aimed_at = {id for use in game.scene.fight.declared for id in use.aimed_at}
    return tuple(sorted(on_turn(game), key=lambda id: id not in aimed_at))


def spotlit(game: Game) -> tuple[int, ...]:
    """Those of the ready whose turn it is: not a side that may only answer, nor those who wait while another acts."""
    fight, able = game.scene.fight, ready(game)
    if fight is None or phase_of(game) is None:
        return able
    floor, own = on_the_floor(game), {*(on_the_floor(game) or fight.acting), *followers(game)}
    return tuple(id for id in able if id in own or (not floor and may_begin(game, id)))


def move_bands(game: Game, creature: Creature) -> tuple[tuple[str, float], ...]:
    """How far it can still go at each price, cheapest first. Out of a fight, one move."""
    movement, each = game.rules.movement, feet_bought(game, creature)
    if not traits(game.rules, creature).can_move or not each:
        return ()
    if not in_fight(game, creature.id):
        return ((movement.label, each),)
    if movement.lasts == "turn":
        bands = [(movement.label, feet_paid_for(game, creature))]
    else:
        paid, moves = banked(game.rules, creature), moves_left(game, creature)
        cost = in_own_pools(game.rules, creature, movement.cost)
        counts = ([0] if paid else []) + list(range(1, moves + 1))
        counts = counts[: _BANDS - 1] + counts[_BANDS - 1 :][-1:]
        prices = (cost_text(game.rules, {key: points * n for key, points in cost.items()}) for n in counts)
        bands = [(price or "Paid for", paid + n * each) for price, n in zip(prices, counts, strict=True)]
    return tuple((label, feet) for label, feet in bands if feet)


def next_turn_feet(game: Game, creature: Creature) -> int:
    """How far it can move on a fresh turn and still attack."""
    rules = game.rules
    if not traits(rules, creature).can_move or not feet_a_move(game.rules, creature):
        return 0
    strike = in_own_pools(rules, creature, attack_cost(rules))
    cost = in_own_pools(rules, creature, rules.movement.cost)
    spare = [(full(rules, creature, key) - strike.get(key, 0)) // n for key, n in cost.items() if key in rules.pools]
    return max(0, min(spare, default=1)) * feet_a_move(game.rules, creature) + rules.movement.step
