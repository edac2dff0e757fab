"""The next step of a creature's turn."""

from collections.abc import Iterator
from itertools import chain

from vtt.advice.allowed import bill_for, why_busy
from vtt.advice.choices import candidates
from vtt.combat.rolls.plans import Plan
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.traits import traits
from vtt.tactician import errands
from vtt.tactician.footing import Footing
from vtt.tactician.options import Option, is_slight, uses
from vtt.tactician.temperament import MANNERS, temperament_of
from vtt.tactics.distance import apart
from vtt.turns.fighters import fighters
from vtt.turns.order import on_turn
from vtt.turns.pools import attack_cost, in_own_pools, left, own_pools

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
    found = [option for option in uses(footing, wanted) if option.score > 0 and not _is_kept_back(footing, option)]
    yield from (option for option in found if not is_slight(footing, option))
    if id in on_turn(game) and (game.scene.fight is None or not _only_interrupts(game)):
        yield from errands.arm(footing)
        if not (who.so_far.attacks and footing.manner.keeps_off):
            yield from errands.close_in(footing)
        yield from errands.step_clear(footing)
        threatened = any(apart(who, enemy) <= 2 for enemy in footing.enemies)
        yield from (o for o in found if threatened and is_slight(footing, o) and len(o.commands) == 1 and not floor)


def _only_interrupts(game: Game) -> bool:
    phase = game.scene.fight and game.rules.turns.phase(game.scene.fight.phase)
    return bool(phase and (phase.interrupts or phase.resolves))


def fair_share(game: Game, who: Creature) -> dict[str, int]:
    """For each pool that its side shares, what it should leave."""
    floor = {}
    for key in (key for key in own_pools(game.rules, who) if game.rules.pools[key].shared):
        sides, points = game.rules.pools[key].sides, left(game, who, key)
        able = sum(c.side in sides and traits(game.rules, c).can_act for c in fighters(game))
        floor[key] = max(0, points - max(_LEAST_SHARE, -(-points // max(1, able))))
    return floor


def _is_kept_back(footing: Footing, option: Option) -> bool:
    """Where reacting takes from the pool that attacks do, a guardian who has struck keeps enough for that."""
    game, who, plan = footing.game, footing.who, option.plan
    if not (plan and footing.manner.guards and who.so_far.attacks):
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
