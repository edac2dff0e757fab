"""What a creature does when no ability is worth using: it arms itself, closes in, opens doors, backs off or flees."""

from collections.abc import Iterator
from itertools import islice, pairwise

import shapely

from vtt.advice.allowed import why_not
from vtt.advice.choices import candidates
from vtt.advice.routes.finding import route
from vtt.combat.rolls.plans import Plan
from vtt.engine.map.walls import ToggleDoor
from vtt.engine.play.actions import TakeOffer
from vtt.engine.play.move import Elevate, Move
from vtt.geometry.squares import FEET_PER_SQUARE, Square, centre
from vtt.geometry.walls import Wall
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.gear import in_hand, weapon_state
from vtt.model.traits import traits
from vtt.rules.effects import Do, Gain, Gear
from vtt.rules.turns import MOVEMENT
from vtt.tactician.footing import Footing
from vtt.tactician.options import Option
from vtt.tactician.temperament import MANNERS, temperament_of
from vtt.tactician.worth import flattened
from vtt.tactics.distance import apart
from vtt.tactics.ground import altitude
from vtt.tactics.reach import in_reach, places_in_reach
from vtt.tactics.rulings import Route
from vtt.turns.movement_cost import why_not_move

_NEAR = 10  # feet; what reaches so far takes in the diagonals under any rule
_TRIED = 3  # enemies, for a way to one of them


def evade(footing: Footing) -> Iterator[Option]:
    """Where a save has to be bought before the attacks that were announced land."""
    game, who = footing.game, footing.who
    if game.scene.fight and any(who.id in use.aimed_at for use in game.scene.fight.declared):
        bought = {save.bought_by for save in game.rules.saves.values() if not who.has(save.needs)}
        for plan in (Plan(game, use) for use in candidates(game, who) if use.action in bought):
            if not why_not(plan):
                yield Option(1, (TakeOffer(who.id, plan.use.action),), plan, why=f"{plan.label}: an attack is coming")


def arm(footing: Footing) -> Iterator[Option]:
    """Reloads, or takes up a weapon, where none is ready."""
    game, who = footing.game, footing.who
    states = {attack.name: weapon_state(who, place) for place, attack in enumerate(who.attacks)}
    if any(state.in_hand and not state.unloaded for state in states.values()) and not footing.manner.keeps_off:
        return
    for use in candidates(game, who) if who.gear else ():
        plan = Plan(game, use)
        changes = {effect.gear for effect in flattened(plan.ability.effects) if isinstance(effect, Gear)}
        for name, state in states.items():
            near = state.place == "stowed" or (state.place == "dropped" and state.at in (None, *who.squares))
            needed = "loaded" if state.unloaded and state.in_hand else "held" if near and not state.broken else ""
            if needed in changes and plan.ability.timing == "turn" and not why_not(Plan(game, use.but(text=name))):
                yield Option(1, (TakeOffer(who.id, use.action, text=name),), plan, why=f"Readies its {name}")


def reload(footing: Footing) -> Iterator[Option]:
    """Only that: it comes before walking up with a knife."""
    if any(weapon_state(footing.who, place).unloaded for place in in_hand(footing.who)):
        yield from islice(arm(footing), 1)


def flee(footing: Footing) -> Iterator[Option]:
    who = footing.who
    if footing.manner.flees and who.hp * 2 <= who.max_hp and footing.enemies:

        def clearance(at: Square) -> float:
            return min(apart(who.but(at=at), enemy) for enemy in footing.enemies)

        furthest = sorted(footing.costs, key=lambda at: (-clearance(at), footing.costs[at]))[:8]
        to = max(furthest, key=lambda at: clearance(at) - footing.risk(at) / 4)
        if clearance(to) > clearance(who.at):
            yield Option(1, (Move((who.id,), (to,)),), why="Flees, badly hurt")


def step_clear(footing: Footing) -> Iterator[Option]:
    """Out of a hazard or another's space, or back from its enemies, if that costs less than staying."""
    who = footing.who
    crowded = footing.game.rules.grid.passing.end_turn_only and footing.is_crowded(who.at)
    staying = footing.risk(who.at) + footing.exposure(who.at)
    if footing.feet and (staying or crowded):
        places = [at for at in footing.costs if at != who.at]
        places.sort(key=lambda at: (len(footing.provoking.get(at, ())), footing.exposure(at), footing.costs[at]))
        to = min(places[: 24 if footing.risk(who.at) else 4], key=footing.price, default=None)
        if to and (crowded or footing.price(to) < staying - 0.2):
            why = "Makes room" if crowded else "Gets out of the area" if footing.risk(who.at) else "Keeps its distance"
            yield Option(1, (Move((who.id,), (to,)),), why=why)


def close_in(footing: Footing) -> Iterator[Option]:
    game, who = footing.game, footing.who
    enemies = footing.enemies
    if not enemies:
        yield from _search(footing)
    if not enemies or in_reach(game, who, enemies[0]) or who.carried_by is not None:
        return
    for enemy in enemies[:_TRIED]:
        if found := _change_height(footing, enemy) or _towards(footing, enemy):
            yield found
            return


def _change_height(footing: Footing, enemy: Creature) -> Option | None:
    game, who = footing.game, footing.who
    now, rise = traits(game.rules, who), altitude(game.scene, enemy) - altitude(game.scene, who)
    if not now.flies or abs(rise) <= now.reach or apart(who, enemy) * FEET_PER_SQUARE > now.speed:
        return None
    for feet in range(abs(rise) - now.reach + (-abs(rise) % FEET_PER_SQUARE), 0, -FEET_PER_SQUARE):
        height = max(0, who.elevation + (feet if rise > 0 else -feet))
        cost = feet * (game.rules.movement.climb_cost if rise > 0 else 1)
        if height != who.elevation and not why_not_move(game, who.but(elevation=max(height, who.elevation)), cost):
            return Option(1, (Elevate(who.id, height),), why=f"Flies {'up' if rise > 0 else 'down'} to {enemy.name}")
    return None


def _towards(footing: Footing, enemy: Creature) -> Option | None:
    game, who = footing.game, footing.who
    shut = [w for w in game.scene.walls if w.kind == "door" and not w.locked and w.id not in game.scene.opened]
    way = _way(game, who, enemy)
    if way is None and shut:
        way = _way(game.with_scene(game.scene.but(opened=game.scene.opened | {w.id for w in shut})), who, enemy)
    if way is None:
        return None
    path, door = _as_far_as_a_door(way.path, who.span, shut)
    open_places = [at for at in path[1:] if at in footing.costs]
    safe = [at for at in open_places if footing.risk(at) <= footing.risk(who.at)]
    if footing.walking_share(footing.feet) and not footing.is_in_reach(who.at) and _fights_up_close(game, enemy):
        # It would arrive with nothing to strike with, so the last step is left for its enemy to pay for.
        short = [at for at in safe if not footing.is_in_reach(at)]
        if short != safe and (short or who.so_far.moved or who.so_far.acted):
            safe = open_places = short
            if not short:
                return None
    # Where it would only stand about for good, it takes the risk.
    if to := next(reversed(safe or ([] if who.so_far.moved or who.so_far.acted else open_places)), None):
        return Option(1, (Move((who.id,), (to,)),), why=f"Closes in on {enemy.name}")
    if door and len(path) == 1:
        return Option(1, (ToggleDoor(door.id),), why=f"Opens the door on its way to {enemy.name}")
    return None if open_places or (footing.feet >= FEET_PER_SQUARE * 2) else _hurry(footing, enemy)


def _fights_up_close(game: Game, enemy: Creature) -> bool:
    return not MANNERS[temperament_of(game.rules, enemy)].keeps_off


def _way(game: Game, who: Creature, enemy: Creature) -> Route | None:
    """As if nobody stood in it, since they may have moved by then."""
    others = frozenset(c.id for c in game.scene.creatures if c.id != who.id)
    level = who.but(elevation=enemy.elevation)
    reached = places_in_reach(game, enemy, level, max(FEET_PER_SQUARE, min(_NEAR, traits(game.rules, who).reach)))
    beside = [at for at in reached if apart(who.but(at=at), enemy) == 1]
    beside.sort(key=lambda at: (abs(at[0] - who.at[0]) + abs(at[1] - who.at[1]), at))
    ways = (route(game, who, [at], ignored=ignored) for ignored in (frozenset[int](), others) for at in beside[:3])
    return next(filter(None, ways), None)


def _as_far_as_a_door(path: tuple[Square, ...], span: int, shut: list[Wall]) -> tuple[tuple[Square, ...], Wall | None]:
    for place, (start, end) in enumerate(pairwise(path) if shut else ()):
        swept = shapely.LineString((centre(start, span), centre(end, span))).buffer(span / 2 - 0.45, cap_style="square")
        if door := next((w for w in shut if swept.intersects(shapely.LineString((w.a, w.b)))), None):
            return path[: place + 1], door
    return path, None


def _hurry(footing: Footing, enemy: Creature) -> Option | None:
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
