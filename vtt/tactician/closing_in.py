"""Getting at an enemy that is too far off: round walls, through doors, and stopping where it is wise to."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

from vtt.advice.allowed import why_not
from vtt.advice.choices import candidates
from vtt.advice.routes.finding import paying, route
from vtt.combat.rolls.plans import Plan
from vtt.engine.apply import apply
from vtt.engine.map.walls import ToggleDoor
from vtt.engine.play.actions import TakeOffer
from vtt.engine.play.move import Elevate, Move
from vtt.errors import VttError
from vtt.geometry.squares import FEET_PER_SQUARE, Square
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.gear import in_hand
from vtt.model.traits import traits
from vtt.rules.effects import Do, Gain, Heal
from vtt.rules.turns import MOVEMENT
from vtt.tactician.costs import attack_pools
from vtt.tactician.footing import Footing
from vtt.tactician.options import Option
from vtt.tactician.supposing import enemies_elsewhere
from vtt.tactician.temperament import everyday_range, fights_up_close, furthest
from vtt.tactician.ways import NEAR, as_far_as_a_door, way_to
from vtt.tactician.worth import flattened
from vtt.tactics.cover.grades import cover
from vtt.tactics.distance import apart, distance
from vtt.tactics.ground import altitude
from vtt.tactics.movement.space import crowding
from vtt.tactics.reach import in_reach, within_reach
from vtt.tactics.rulings import Route
from vtt.tactics.sight.sees import sees
from vtt.turns.fighters import fighters_here
from vtt.turns.movement_cost import why_not_move
from vtt.turns.pools import left
from vtt.turns.swimming import why_not_go

# Of the places on the way that it can get to, nearest first: which one, and why.
Stopping = Callable[[Footing, Creature, list[Square]], tuple[Square | None, str]]

_NEARER = 0.75
_TRIED = 3  # enemies, for a way to one of them


def close_in(footing: Footing) -> Iterator[Option]:
    game, who = footing.game, footing.who
    enemies = footing.enemies
    if not (any(map(who.opposes, fighters_here(game))) or enemies_elsewhere(game, who)):  # not even a fallen one
        yield from _search(footing)
    if not enemies or in_reach(game, who, enemies[0]) or who.carried_by is not None:
        return
    if who.so_far.acted and who.so_far.run and in_reach(game, who.but(at=who.so_far.run[0]), enemies[0]):
        return  # it has just stepped away
    if found := _change_height(footing, enemies[0]):
        yield found
        return
    # It turns from the nearest only sooner than do nothing at all.
    ways = islice(_nearest_on_foot(game, who, enemies[:_TRIED]), 1 if who.so_far.acted or who.so_far.moved else None)
    yield from islice(filter(None, (towards(footing, enemy, way, _where_to_stop) for way, enemy in ways)), 1)
    if who.span > 1 and not who.squeezing and not any(way_to(game, who, enemy) for enemy in enemies[:_TRIED]):
        yield from islice(filter(None, (_squeeze_towards(footing, enemy) for enemy in enemies[:_TRIED])), 1)


def _squeeze_towards(footing: Footing, enemy: Creature) -> Option | None:
    """For one who is too big for every way there."""
    game, who = footing.game, footing.who
    if (way := way_to(game, who, enemy, squeezes=True)) is None:
        return None
    path, door = as_far_as_a_door(game, way.path, who.span - 1)
    if door and path[-1] in who.squares:
        return Option(1, (ToggleDoor(door.id),), why="Opens the door")
    near = [at for at in path[1:] if apart(who, who.but(at=at)) * FEET_PER_SQUARE <= footing.feet]
    for at in reversed(near):
        part = route(game, who, (at, at))
        if part and part.steps and _can_go(game, who, part):
            how = "Squeezes through towards" if any(step.squeezing for step in part.steps) else "Closes in on"
            return Option(1, (Move((who.id,), (at, at)),), why=f"{how} {enemy.name}")
    return None


def _can_go(game: Game, who: Creature, way: Route) -> bool:
    """With no check to force a square, and with room to stay."""
    there = who.but(at=way.path[-1], squeezing=way.steps[-1].squeezing)
    if any(step.forces is not None for step in way.steps) or crowding(game, there):
        return False
    return not why_not_go(game, paying(game, who) if way.forfeits else who, way)


def _nearest_on_foot(game: Game, who: Creature, enemies: list[Creature]) -> Iterator[tuple[Route, Creature]]:
    """They are given nearest first as the crow flies, which no way is shorter than. So most need no search."""
    ways: list[tuple[Route, Creature]] = []
    for enemy in enemies:
        while ways and ways[0][0].feet <= (apart(who, enemy) - 1) * FEET_PER_SQUARE:
            yield ways.pop(0)
        if way := way_to(game, who, enemy):
            ways = sorted([*ways, (way, enemy)], key=lambda each: each[0].feet)
    yield from ways


def _change_height(footing: Footing, enemy: Creature) -> Option | None:
    game, who = footing.game, footing.who
    now, rise = traits(game.rules, who), altitude(game.scene, enemy) - altitude(game.scene, who)
    if not now.flies or abs(rise) <= now.reach or apart(who, enemy) * FEET_PER_SQUARE > now.speed:
        return None
    for feet in range(abs(rise) - now.reach + (-abs(rise) % FEET_PER_SQUARE), 0, -FEET_PER_SQUARE):
        height = max(0, who.elevation + (feet if rise > 0 else -feet))
        cost = feet * (game.rules.movement.climb_cost if rise > 0 else 1)
        if height != who.elevation and not why_not_move(game, who.but(elevation=max(height, who.elevation)), cost):
            with suppress(VttError):  # fear may forbid it, or someone be in the way
                apply(game, flight := Elevate(who.id, height), watched=False)
                return Option(1, (flight,), why=f"Flies {'up' if rise > 0 else 'down'} to {enemy.name}")
    return None


def towards(footing: Footing, enemy: Creature, way: Route, where_to_stop: Stopping) -> Option | None:
    game, who = footing.game, footing.who
    path, door = as_far_as_a_door(game, footing.round_harm(way).path, who.span)
    places = [at for at in path[1:] if at in footing.costs]
    if door and len(path) == 1:
        return Option(1, (ToggleDoor(door.id),), why="Opens the door")
    if not places:
        return None if footing.feet >= FEET_PER_SQUARE * 2 else hurry(footing, enemy)
    to, why = where_to_stop(footing, enemy, places)
    if to is None or to == who.at or (who.so_far.moved and footing.costs[to] <= FEET_PER_SQUARE and to != path[-1]):
        return None  # one more step would only be a shuffle
    return Option(1, (footing.move_to(to),), why=why)


def _where_to_stop(footing: Footing, enemy: Creature, places: list[Square]) -> tuple[Square | None, str]:
    who, closing = footing.who, f"Closes in on {enemy.name}"
    if not footing.manner.caution:
        return places[-1], closing
    begun, places = who.so_far.moved or who.so_far.acted, _hangs_back(footing, enemy, places)
    safe = [at for at in places if not footing.risk(at) or footing.risk(at) < footing.risk(who.at)]
    if footing.manner.keeps_off:
        if found := _to_shoot_from(footing, enemy, safe):
            return found
    elif shooting := _with_a_shot_left(footing, enemy, safe):
        return shooting[-1], closing
    elif _would_arrive_spent(footing, enemy) and (short := [at for at in safe if not footing.is_in_reach(at)]) != safe:
        if short and footing.costs[short[-1]] > FEET_PER_SQUARE:
            return short[-1], f"Stops short, so that {enemy.name} must come to it"
        if begun:
            return None, ""
    # Where it would only stand about for good, it takes the risk.
    return next(reversed(safe or ([] if begun else places)), None), closing


def _to_shoot_from(footing: Footing, enemy: Creature, places: list[Square]) -> tuple[Square, str] | None:
    """If it is in range already and has no shot worth taking, it tries from a good deal nearer."""
    game, who = footing.game, footing.who
    away, far, seen = distance(game, who, enemy), everyday_range(game.rules, who), sees(game, who, enemy)
    feet = far if away > far or not seen else max(NEAR, away * _NEARER)
    in_range = within_reach(game, enemy, who, places, feet) if places else []
    to = next((at for at in in_range if sees(game, who.but(at=at), enemy)), None)
    how = "within range of" if away > far else "nearer to" if seen else "in sight of"
    return to and (to, f"Comes {how} {enemy.name}")


def _with_a_shot_left(footing: Footing, enemy: Creature, places: list[Square]) -> list[Square]:
    """Where moving costs attacks, it goes no further than one move from the enemy, if it can then still shoot."""
    game, who = footing.game, footing.who
    if not (footing.move_share and any(who.attacks[place].range for place in in_hand(who))):
        return []
    now = traits(game.rules, who)
    near = (at for at in (who.at, *places) if distance(game, who.but(at=at), enemy) <= now.speed + now.reach)
    paid = (at for at in near if not footing.is_in_reach(at) and _could_pay_at(footing, at))
    return [at for at in paid if cover(game, who.but(at=at), enemy).grade != "total"]


def _could_pay_at(footing: Footing, at: Square) -> bool:
    """For a plain attack, once it has gone there."""
    there = footing.after_walking(at)[0]
    mover = there.scene.creature(footing.who.id)
    return all(left(there, mover, key) >= points for key, points in attack_pools(there, mover).items())


def _shares_a_pool(game: Game, who: Creature) -> bool:
    return any(key in game.rules.pools and game.rules.pools[key].shared for key in attack_pools(game, who))


def _would_arrive_spent(footing: Footing, enemy: Creature) -> bool:
    """With nothing to strike with until its next turn. A side's pool may yet give it a blow before then."""
    game, who = footing.game, footing.who
    dear = footing.move_share and not (_shares_a_pool(game, who) or game.rules.movement.step)
    theirs = traits(game.rules, enemy)
    busy = any(ally.hp > 0 and apart(ally, enemy) <= 1 for ally in footing.allies)  # it won't come, and they need help
    return bool(dear) and not (busy or footing.is_in_reach(who.at)) and furthest(game.rules, enemy) <= theirs.reach


def _hangs_back(footing: Footing, enemy: Creature, places: list[Square]) -> list[Square]:
    """One who has just shot stays out of reach, and a healer behind whoever fights for it."""
    game, who = footing.game, footing.who
    if who.so_far.attacks and who.last_weapon < len(who.attacks) and who.attacks[who.last_weapon].range:
        places = [at for at in places if not footing.is_in_reach(at)]
    if any(isinstance(e, Heal) and e.to == "target" for a in who.abilities.values() for e in (*a.effects, *a.on_hit)):
        fighting = (ally for ally in footing.allies if ally.hp > who.hp or (ally.hp > 0 and apart(ally, enemy) <= 1))
        front = min((apart(ally, enemy) for ally in fighting if fights_up_close(game.rules, ally)), default=0)
        places = [at for at in places if apart(who.but(at=at), enemy) >= front]
    return places


def hurry(footing: Footing, enemy: Creature) -> Option | None:
    """An action that gives more movement."""
    game, who = footing.game, footing.who
    gives = {MOVEMENT, *game.rules.movement.cost}
    for plan in (Plan(game, use) for use in candidates(game, who)) if traits(game.rules, who).speed else ():
        gains = any(isinstance(e, Gain) and gives & e.gain.keys() for e in flattened(plan.ability.effects))
        if (
            gains
            and plan.ability.timing == "turn"
            and plan.ability.target == "none"
            and plan.cost
            and not why_not(plan)
        ):
            return Option(1, (TakeOffer(who.id, plan.use.action),), plan, why=f"Hurries towards {enemy.name}")
    return None


def _search(footing: Footing) -> Iterator[Option]:
    game, who = footing.game, footing.who
    for plan in (Plan(game, use) for use in candidates(game, who)):
        ability = plan.ability
        finds = any(isinstance(e, Do) and e.do == "reveal" for e in flattened(ability.outcomes.get("success", ())))
        if finds and ability.target in ("none", "number") and not why_not(plan):
            count = int(ability.target == "number")
            yield Option(
                1, (TakeOffer(who.id, plan.use.action, number=count),), plan, why="Searches, as it knows of no enemy"
            )
