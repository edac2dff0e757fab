"""The next step of a creature's turn."""

import math
from collections.abc import Iterator
from itertools import chain

from vtt.advice.allowed import bill_for, why_busy, why_not
from vtt.advice.choices import candidates
from vtt.combat.rolls.plans import Plan
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.traits import traits
from vtt.tactician import errands
from vtt.tactician.footing import Footing
from vtt.tactician.options import Option, is_for_a_blow, is_improvised, is_slight, readies, uses
from vtt.tactician.supposing import after_paying, enemies_of
from vtt.tactician.temperament import MANNERS, temperament_of
from vtt.tactics.cover.grades import cover
from vtt.tactics.distance import apart, distance
from vtt.tactics.sight.sees import sees
from vtt.turns.fighters import fighters_here
from vtt.turns.order import on_turn
from vtt.turns.pools import attack_cost, in_own_pools, left, own_pools

_POOR_CHANCE = 0.45
_LEAST_SHARE = 2  # points of a side's pool: a move and an attack


def next_steps(game: Game, id: int, floor: dict[str, int], wanted: int = 1) -> Iterator[Option]:
    """Best first, in the game as it knows it. `floor` is what it leaves of its side's pools for the others."""
    who = game.scene.creature(id)
    if not traits(game.rules, who).can_act or why_busy(game, who):
        return
    if any(left(game, who, key) <= points for key, points in floor.items()):
        return
    footing = Footing(game, who, MANNERS[temperament_of(game.rules, who)])
    yield from chain(errands.evade(footing), errands.flee(footing))
    if footing.manner.flees and who.hp * 2 <= who.max_hp and who.so_far.moved:
        return
    if footing.manner.keeps_off and id in on_turn(game) and all(apart(who, enemy) > 1 for enemy in footing.enemies):
        yield from errands.reload(footing)
    found = [option for option in uses(footing, wanted) if option.score > 0 and not _is_kept_back(footing, option)]
    yield from _in_turn(footing, found)
    if id in on_turn(game) and (game.scene.fight is None or not _only_interrupts(game)):
        yield from errands.arm(footing)
        if not (footing.manner.keeps_off and (who.so_far.acted or _has_a_shot(footing))):
            yield from errands.close_in(footing)
        yield from errands.step_clear(footing)
        threatened = not floor and any(apart(who, enemy) <= 2 for enemy in footing.enemies)
        spare = (o for o in found if is_slight(footing, o) and len(o.commands) == 1 and not _lapses_unused(o))
        yield from (option for option in spare if (threatened or _strikes(option)) and not _is_a_last_resort(option))


def _in_turn(footing: Footing, found: list[Option]) -> Iterator[Option]:
    """Before a blow come standing up, taking aim and the like, if the blow can still be paid for."""
    worthy = [option for option in found if not (is_slight(footing, option) or _lapses_unused(option))]
    if worthy and (blow := worthy[0].plan) and blow.is_attack and len(worthy[0].commands) == 1:
        for option in found:
            if option.plan and readies(option.plan) and not why_not(Plan(after_paying(option.plan), blow.use)):
                yield option
    yield from worthy


def _strikes(option: Option) -> bool:
    return bool(option.plan and option.plan.deals_damage)


def _is_a_last_resort(option: Option) -> bool:
    return bool(option.plan and option.plan.deals_damage and is_improvised(option.plan))


def _lapses_unused(option: Option) -> bool:
    return bool(option.plan and not _strikes(option) and is_for_a_blow(option.plan))


def _has_a_shot(footing: Footing) -> bool:
    game, who = footing.game, footing.who
    near = (enemy for enemy in footing.enemies if distance(game, who, enemy) <= traits(game.rules, who).range)
    return any(sees(game, who, enemy) and cover(game, who, enemy).grade != "total" for enemy in near)


def _only_interrupts(game: Game) -> bool:
    phase = game.scene.fight and game.rules.turns.phase(game.scene.fight.phase)
    return bool(phase and (phase.interrupts or phase.resolves))


def fair_share(game: Game, who: Creature) -> dict[str, int]:
    """For each pool that its side shares, what it should leave: most of all for those who are nearer the fray."""
    floor = {}
    for key in (key for key in own_pools(game.rules, who) if game.rules.pools[key].shared):
        sides, points = game.rules.pools[key].sides, left(game, who, key)
        able = [c for c in fighters_here(game) if c.side in sides and traits(game.rules, c).can_act]
        gap = _gap(game, who)
        nearer = sum(not (c.so_far.acted or c.so_far.moved) and _gap(game, c) < gap for c in able)
        floor[key] = max(nearer * _LEAST_SHARE, points - max(_LEAST_SHARE, -(-points // max(1, len(able)))))
    return floor


def _gap(game: Game, who: Creature) -> float:
    """The moves that it needs before it can strike."""
    now = traits(game.rules, who)
    feet = min((distance(game, who, enemy) for enemy in enemies_of(game, who)), default=0) - now.range
    return math.ceil(max(0, feet) / max(1, now.speed))


def _is_kept_back(footing: Footing, option: Option) -> bool:
    """Where reacting takes from the pool that attacks do, one who has struck keeps enough for that.

    Only a guardian gives up a fair chance of another hit.
    """
    game, who, plan = footing.game, footing.who, option.plan
    if not (plan and who.so_far.attacks and (footing.manner.guards or option.worth.chance < _POOR_CHANCE)):
        return False
    if not any(apart(who, enemy) <= 1 for enemy in footing.enemies):
        return False
    main, spend = in_own_pools(game.rules, who, attack_cost(game.rules)), bill_for(plan).spend
    answers = (Plan(game, use) for trigger in ("hit", "provoked") for use in candidates(game, who, trigger))
    for key, points in (each for answer in answers for each in answer.cost.items() if each[0] in main):
        has = left(plan.game, plan.who, key)
        if not game.rules.pools[key].shared and has >= points > has - spend.get(key, 0):
            return True
    return False
