"""The next step of a creature's turn."""

import math
from collections.abc import Iterator
from itertools import chain

from vtt.advice.allowed import bill_for, why_busy, why_not
from vtt.advice.choices import candidates, uses_of
from vtt.combat.rolls.plans import Plan
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.traits import traits
from vtt.tactician import errands
from vtt.tactician.costs import attack_pools
from vtt.tactician.footing import Footing
from vtt.tactician.leads import Lead, leads
from vtt.tactician.options import Option, is_slight, looked_into
from vtt.tactician.repertoire import Purpose
from vtt.tactician.supposing import after_paying, enemies_of
from vtt.tactician.temperament import MANNERS, temperament_of
from vtt.tactics.cover.grades import cover
from vtt.tactics.distance import distance
from vtt.tactics.sight.sees import sees
from vtt.turns.fighters import fighters_here
from vtt.turns.order import on_turn
from vtt.turns.pools import full, left, own_pools

_WORTH_A_TURN: tuple[Purpose, ...] = ("harms", "frees", "other")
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
    if footing.manner.keeps_off and id in on_turn(game) and footing.nearest > 1:
        yield from errands.reload(footing)
    every = leads(footing)
    main = [lead for lead in every if lead.purpose in _WORTH_A_TURN and not is_slight(footing, lead.plan, lead.gain)]
    found = _unless_kept_back(footing, looked_into(footing, main, wanted))
    worthy = [option for option in found if option.plan and not is_slight(footing, option.plan, option.worth.value)]
    yield from _before(footing, worthy[0], every) if worthy else ()
    yield from worthy
    if id in on_turn(game) and (game.scene.fight is None or not _only_interrupts(game)):
        yield from errands.arm(footing)
        if not (footing.manner.keeps_off and (who.so_far.acted or _has_a_shot(footing))):
            yield from errands.close_in(footing)
        yield from errands.step_clear(footing)
        yield from _with_what_is_left(footing, every, threatened=not floor and footing.nearest <= 2)


def _before(footing: Footing, blow: Option, every: list[Lead]) -> Iterator[Option]:
    """Standing up, taking aim and the like, if the blow can still be paid for."""
    if blow.plan and blow.plan.is_attack and len(blow.commands) == 1:
        for option in looked_into(footing, (lead for lead in every if lead.purpose in ("aims", "frees")), len(every)):
            if option.plan and not why_not(Plan(after_paying(option.plan), blow.plan.use)):
                yield option


def _with_what_is_left(footing: Footing, every: list[Lead], *, threatened: bool) -> Iterator[Option]:
    """From where it stands. Only one who could do nothing else in its turn throws a stone."""
    idle = not (footing.who.so_far.moved or footing.who.so_far.acted)
    purposes = _WORTH_A_TURN if threatened else ("harms",)
    for wanted in (purposes, ("improvised",)) if idle else (purposes,):
        found = looked_into(footing.rooted, (lead for lead in every if lead.purpose in wanted))
        yield from _unless_kept_back(footing, found)


def _unless_kept_back(footing: Footing, options: list[Option]) -> list[Option]:
    return [option for option in options if not _is_kept_back(footing, option)]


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


def _is_left_open(footing: Footing, plan: Plan) -> bool:
    """An action that runs on leaves it defenceless, and is lost to the first blow. It waits, if that will do."""
    if not (bill_for(plan).runs_on and footing.is_in_reach(plan.who.at)):
        return False
    prices = (Plan(footing.game, use).cost for use in uses_of(footing.game, footing.who, plan.use.action, None))
    return any(
        all(n <= full(plan.rules, plan.who, key) for key, n in cost.items() if key in plan.rules.pools)
        for cost in prices
    )


def _is_kept_back(footing: Footing, option: Option) -> bool:
    """Where reacting takes from the pool that attacks do, one who has struck keeps enough for that.

    Only a guardian gives up a fair chance of another hit.
    """
    game, who, plan = footing.game, footing.who, option.plan
    if plan and _is_left_open(footing, plan):
        return True
    if not (plan and who.so_far.attacks and (footing.manner.guards or option.worth.chance < _POOR_CHANCE)):
        return False
    if footing.nearest > 1:
        return False
    main, spend = attack_pools(game, who), bill_for(plan).spend
    answers = (Plan(game, use) for trigger in ("hit", "provoked") for use in candidates(game, who, trigger))
    for key, points in (each for answer in answers for each in answer.cost.items() if each[0] in main):
        has = left(plan.game, plan.who, key)
        if not game.rules.pools[key].shared and has >= points > has - spend.get(key, 0):
            return True
    return False
