"""What a creature does where no ability is worth using: it arms itself, backs off, takes cover or flees."""

from collections.abc import Iterator
from itertools import islice

from vtt.advice.allowed import why_not
from vtt.advice.choices import candidates
from vtt.combat.rolls.plans import Plan
from vtt.engine.play.actions import TakeOffer
from vtt.geometry.arrays import as_array
from vtt.geometry.squares import FEET_PER_SQUARE, Square
from vtt.model.gear import in_hand, weapon_state
from vtt.rules.effects import Gear
from vtt.tactician.footing import Footing
from vtt.tactician.options import Option
from vtt.tactician.temperament import everyday_range, fights_up_close
from vtt.tactician.worth import flattened
from vtt.tactics.cover.grades import cover, in_the_open
from vtt.tactics.distance import apart

_TO_COVER = 15  # feet
_TRIED = 3  # shooters, and places to hide from one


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
                why = f"{'Reloads' if needed == 'loaded' else 'Readies'} the {name}"
                yield Option(1, (TakeOffer(who.id, use.action, text=name),), plan, why=why)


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
            yield Option(1, (footing.move_to(to),), why="Flees, badly hurt")


def step_clear(footing: Footing) -> Iterator[Option]:
    """Out of a hazard or another's space, or back from its enemies, if that costs less than staying."""
    who = footing.who
    crowded = footing.game.rules.grid.passing.end_turn_only and footing.is_crowded(who.at)
    staying = footing.risk(who.at) + footing.exposure(who.at)
    came_up = who.so_far.moved and not who.so_far.acted and not (footing.risk(who.at) or footing.is_in_reach(who.at))
    if footing.feet and ((staying and not came_up) or crowded):
        places = [at for at in footing.costs if at != who.at]
        if not (crowded or footing.risk(who.at) or footing.is_in_reach(who.at)):
            places = still_in_range(footing, places)
        if footing.enemies and not footing.manner.keeps_off:
            places.sort(key=lambda at: apart(who.but(at=at), footing.enemies[0]))
        places.sort(key=lambda at: (len(footing.provoking.get(at, ())), footing.exposure(at), footing.costs[at]))
        to = min(places[: 24 if footing.risk(who.at) else 4], key=footing.price, default=None)
        clear = to and (footing.risk(who.at) or not footing.is_in_reach(to)) and footing.price(to) < staying - 0.2
        if to and (crowded or clear):
            why = "Makes room" if crowded else "Gets out of the area" if footing.risk(who.at) else "Backs off"
            yield Option(1, (footing.move_to(to),), why=why)


def still_in_range(footing: Footing, places: list[Square]) -> list[Square]:
    """Of its nearest enemy, or it would only walk back next turn."""
    who, feet = footing.who, everyday_range(footing.game.rules, footing.who)
    if footing.manner.flees or not footing.enemies:
        return places
    return [at for at in places if apart(who.but(at=at), footing.enemies[0]) * FEET_PER_SQUARE <= feet]


def take_cover(footing: Footing) -> Iterator[Option]:
    """A few steps, out of the line of the nearest enemy who shoots, once it has nothing better to do."""
    game, who = footing.game, footing.who
    shooters = [enemy for enemy in footing.enemies[:_TRIED] if not fights_up_close(game.rules, enemy)]
    if not (shooters and who.so_far.acted and footing.feet) or cover(game, shooters[0], who).grade != "none":
        return
    near = [at for at, feet in footing.costs.items() if 0 < feet <= _TO_COVER and not footing.is_in_reach(at)]
    bare = in_the_open(game, shooters[0], who, as_array(near), fixed_attacks=True).tolist()
    # Behind something, not just behind a friend.
    places = sorted((at for at, is_bare in zip(near, bare, strict=True) if not is_bare), key=footing.price)[:_TRIED]
    for at in (at for at in places if footing.risk(at) <= footing.risk(who.at)):
        ruling = cover(game, shooters[0], who.but(at=at))
        names = {creature.name for creature in game.scene.creatures}
        if ruling.grade != "none" and any(line.blocked_by and line.blocked_by not in names for line in ruling.lines):
            yield Option(1, (footing.move_to(at),), why=f"Takes cover from {shooters[0].name}")
            return
