"""What an ability would take from which pools, and paying it."""

from collections.abc import Callable

from msgspec import Struct

from vtt.combat.conditions.lifetime import lose
from vtt.combat.harm.health import change_field
from vtt.combat.play import Play
from vtt.model.conditions import level_of, rule_for
from vtt.model.creature import Condition, Creature
from vtt.model.game import Game
from vtt.model.record import find
from vtt.model.stats import number
from vtt.model.traits import hindrances
from vtt.turns.fighters import followers, idle_followers, in_fight
from vtt.turns.order import as_if_begun, on_turn, whose_turn
from vtt.turns.pools import adjust, in_own_pools, left, own_pools


class Bill(Struct):
    spend: dict[str, int] = {}
    fields: dict[str, int] = {}  # such as mana, which is paid out of a fight too
    grant: tuple[Condition, int] | None = None  # the condition that pays, and how many levels of it
    runs_on: int = 0  # points still owed, to be paid next turn
    stepped: int = 0  # feet already walked as this action's step
    why_not: str = ""


IsAt = Callable[[int | None], bool]


def bill(
    game: Game,
    creature: Creature,
    cost: dict[str, int],
    *,
    any_time: bool = False,
    moving: bool = False,
    timeless: bool = False,
    is_at: IsAt = lambda _: False,
) -> Bill:
    """How the creature would pay. With `why_not` it can't, and the rest is what an overruling takes.

    `is_at` tells whether what is paid for deals with a creature. What is `timeless` takes nothing from its pools.
    """
    rules = game.rules
    pools = {key: points for key, points in cost.items() if key in rules.pools}
    due = (
        _from_pools(game, creature, pools, any_time, moving, is_at)
        if in_fight(game, creature.id) and not timeless
        else Bill()
    )
    due.fields = {key: points for key, points in cost.items() if points and key not in pools}
    for key, points in due.fields.items():
        if (has := number(rules, creature, key)) < points and not due.why_not:
            due.why_not = f"{creature.name} has {max(0, has) or 'no'} {rules.fields[key].label} and needs {points}."
    return due


def _from_pools(
    game: Game, creature: Creature, cost: dict[str, int], any_time: bool, moving: bool, is_at: IsAt
) -> Bill:
    spend = in_own_pools(game.rules, creature, cost)
    if any_time and creature.id not in idle_followers(game):
        return _as_reaction(game, creature, spend)
    if creature.id not in on_turn(game):
        return _out_of_turn(game, creature, cost, moving, is_at)
    creature, movement, stride = as_if_begun(game, creature), game.rules.movement, creature.so_far.stride
    if spend and not moving and stride is not None and stride <= movement.step > 0:
        # The move action went no further than a step, so it was this action's step, taken first.
        spend = {key: points - movement.cost.get(key, 0) for key, points in spend.items()}
        return _checked(game, creature, Bill(spend, stepped=stride))
    due = _checked(game, creature, Bill(spend), may_run_on=not moving)
    granted = _granted(game, creature, cost, moving, is_at) if creature.conditions and not moving else None
    fleeting = granted and granted.grant and rule_for(game.rules, granted.grant[0]).riposte  # so it is spent first
    return granted if granted and (due.why_not or due.runs_on or fleeting) else due


def _as_reaction(game: Game, creature: Creature, spend: dict[str, int]) -> Bill:
    if any(hindrance.no_reactions for _, hindrance in hindrances(game.rules, creature)):
        return Bill(spend, why_not=f"{creature.name} can't react now.")
    return _checked(game, creature, Bill(spend))


def _out_of_turn(game: Game, creature: Creature, cost: dict[str, int], moving: bool, is_at: IsAt) -> Bill:
    """From what was readied for it, or else from a pool that stands in, or else from something readied for more."""
    rules, spend = game.rules, in_own_pools(game.rules, creature, cost)
    spare = {pool.pays_for: key for key, pool in rules.pools.items() if key in own_pools(rules, creature)}
    granted, stand_in = _granted(game, creature, cost, moving, is_at), None
    if spend and all(key in spare for key in spend):
        stand_in = _as_reaction(game, creature, {spare[key]: points for key, points in spend.items()})
    wasteful = granted and granted.grant and granted.grant[1] > sum(cost.values())
    if stand_in and (granted is None or (wasteful and not stand_in.why_not)):
        return _with_riposte_explained(game, creature, stand_in)
    return granted or Bill(spend, why_not=_why_not_its_turn(game, creature))


def _with_riposte_explained(game: Game, creature: Creature, due: Bill) -> Bill:
    for condition in creature.conditions if due.why_not else ():
        if rule_for(game.rules, condition).riposte and (giver := find(game.scene.creatures, condition.source)):
            due.why_not += f" Its {condition.name} is only against {giver.name}."
    return due


def _why_not_its_turn(game: Game, creature: Creature) -> str:
    fight, why = game.scene.fight, f"It isn't {creature.name}'s turn: {whose_turn(game)}."
    if leader := followers(game).get(creature.id):
        return f"{why} It acts only when {game.anyone(leader).name} commands it."
    if fight and creature.side == game.rules.turns.answering_side:
        return (
            f"{why} It may act once someone has acted or passed."
            if any(fight.shared.values())
            else f"{why} Its side has nothing to spend."
        )
    if grant := next((c.name for c in creature.conditions if rule_for(game.rules, c).grants), ""):
        return f"{why} Being {grant} doesn't pay for that."
    return why


def _checked(game: Game, creature: Creature, due: Bill, *, may_run_on: bool = False) -> Bill:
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


def _granted(game: Game, creature: Creature, cost: dict[str, int], moving: bool, is_at: IsAt) -> Bill | None:
    """Paid by a condition such as `readied`, the smallest that will do. What was readied can always be a move."""
    grants = [
        (condition, rule) for condition in creature.conditions if (rule := rule_for(game.rules, condition)).grants
    ]
    for condition, rule in sorted(grants, key=lambda grant: level_of(*grant)):
        points, level = cost.get(rule.grants, int(moving)), level_of(condition, rule)
        if (moving or set(cost) <= {rule.grants}) and points <= level and (not rule.riposte or is_at(condition.source)):
            levels = level if rule.grant_once and not moving else points
            due = _checked(game, creature, Bill(dict(rule.grant_cost), grant=(condition, levels)))
            if not due.why_not:
                return due
    return None


def pay(play: Play, who: int, due: Bill) -> None:
    for key, points in due.spend.items():
        adjust(play, who, key, -points)
    for key, points in due.fields.items():
        change_field(play, who, key, -points)
    if due.grant and due.grant[1]:
        (condition, levels), held = due.grant, play.creature(who).conditions
        paying = next((c for c in held if c == condition), None)
        if (level := level_of(condition, rule_for(play.rules, condition)) - levels) > 0:
            play.change(who, conditions=tuple(c.but(level=level) if c is paying else c for c in held))
        else:
            lose(play, who, lambda c: c is paying, quiet=True)
