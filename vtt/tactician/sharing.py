"""How a creature shares a pool, such as Threat, with the rest of its side."""

import math
from typing import NamedTuple

from vtt.model.creature import Creature
from vtt.model.floors import beside
from vtt.model.game import Game
from vtt.model.traits import traits
from vtt.tactician.costs import attack_pools
from vtt.tactician.supposing import allies_of, enemies_of
from vtt.tactics.distance import distance
from vtt.turns.fighters import fighters
from vtt.turns.pools import left, own_pools

_LEAST_SHARE = 2  # points: a move and an attack


class Share(NamedTuple):
    floor: int  # it begins nothing more once the pool is down to this
    owed: int  # to those who have yet to act, if they are nearer the fray or it has had a go: never spent


Shares = dict[str, Share]


def fair_shares(game: Game, who: Creature) -> Shares:
    """For each pool that its side shares, as its turn begins."""
    shares = {}
    for key in (key for key in own_pools(game.rules, who) if game.rules.pools[key].shared):
        sides, points = game.rules.pools[key].sides, left(game, who, key)
        able = [c for c in fighters(game) if c.side in sides and traits(game.rules, c).can_act]
        gap, each = _gap(game, who), max(_LEAST_SHARE, -(-points // max(1, len(able))))
        waiting = (c for c in able if not _has_begun(c) and (_has_begun(who) or _gap(game, c) < gap))
        owed = _LEAST_SHARE * len(list(waiting))
        shares[key] = Share(max(owed, points - each), owed)
    return shares


def has_had_its_share(game: Game, who: Creature, shares: Shares) -> bool:
    return any(left(game, who, key) <= share.floor for key, share in shares.items())


def without_what_is_owed(game: Game, shares: Shares) -> Game:
    fight = game.scene.fight
    if fight is None or not any(share.owed for share in shares.values()):
        return game
    spare = {key: max(0, fight.shared.get(key, 0) - share.owed) for key, share in shares.items()}
    return game.with_scene(game.scene.but(fight=fight.but(shared=fight.shared | spare)))


def with_a_blow_kept(game: Game, who: Creature, shares: Shares) -> Shares:
    """For one who would only walk. The last points go on a blow, if any of its side is placed to strike one."""
    if not (shares and any(ally.hp > 0 and not _gap(game, ally) for ally in allies_of(game, who))):
        return shares
    price = attack_pools(game, who)
    return {key: Share(share.floor, max(share.owed, price.get(key, 0))) for key, share in shares.items()}


def _has_begun(creature: Creature) -> bool:
    return creature.so_far.acted or creature.so_far.moved


def _gap(game: Game, who: Creature) -> float:
    """The moves that it needs before it can strike."""
    now, game = traits(game.rules, who), beside(game, who.id)
    if not (enemies := enemies_of(game, who)):
        return math.inf
    feet = min(distance(game, who, enemy) for enemy in enemies) - now.range
    return math.ceil(max(0, feet) / max(1, now.speed))
