"""Movement that a creature doesn't choose or pay for: pushes, falls, being carried."""

from vtt.combat.conditions.bonds import held_by
from vtt.combat.conditions.lifetime import set_down
from vtt.combat.harm.health import hurt, roll_damage
from vtt.combat.play import Play
from vtt.dice.notation import parse
from vtt.dice.rolling import Roll
from vtt.geometry.squares import FEET_PER_SQUARE, Square
from vtt.geometry.steps import DIRECTIONS
from vtt.model.creature import Creature
from vtt.model.draft import Walked
from vtt.model.stats import formula
from vtt.tactics.distance import apart
from vtt.tactics.movement.space import crowding, free_square_near
from vtt.tactics.movement.steps import steps
from vtt.turns.lingering import areas_met, meet_areas

_COMPASS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
_FEET_A_FALL_DIE = 10
_MOST_FALL_DICE = 20


def away_from(origin: Creature, other: Creature) -> Square:
    dx, dy = (b - a for a, b in zip(origin.centre, other.centre, strict=True))
    longer = max(abs(dx), abs(dy)) or 1
    return round(dx / longer), round(dy / longer)


def roll_direction(play: Play, who: int) -> tuple[Roll, Square]:
    rolled = play.roll("way", who, parse("1d8"), "Direction (1 is north)")
    return rolled, _COMPASS[(rolled.total - 1) % len(_COMPASS)]


def push(play: Play, who: int, way: Square, feet: int) -> None:
    """In a straight line, until a wall or a creature stops it."""
    creature = before = play.creature(who)
    path, legal = [creature.at], steps(play.game.scene, creature.span)
    while way in DIRECTIONS and creature.carried_by is None and len(path) <= feet // FEET_PER_SQUARE:
        x, y = creature.at
        moved = creature.but(at=(x + way[0], y + way[1]))
        if not legal.masks.item(y, x) >> DIRECTIONS.index(way) & 1 or crowding(play.game, moved):
            break
        creature = moved
        path.append(moved.at)
    play.say(f"{creature.name} is moved {play.rules.grid.length((len(path) - 1) * FEET_PER_SQUARE)}.")
    if len(path) > 1:
        arrive(play, creature, tuple(path))
        were = areas_met(play.game, before)
        meet_areas(play, creature, [area for area in areas_met(play.game, creature) if area not in were])


def arrive(play: Play, mover: Creature, path: tuple[Square, ...]) -> None:
    """Put it at the end of the path, with whoever it carries or drags."""
    play.change(mover.id, at=mover.at, squeezing=mover.squeezing, diagonals=mover.diagonals)
    play.draft.events.append(Walked(mover.id, path))
    carry(play, mover.id, path)
    for held in held_by(play.game, mover):
        if held.carried_by is None and apart(mover, held) > 1:
            behind = free_square_near(play.game, held, path[-2]) or held.at
            play.change(held.id, at=behind)
            play.draft.events.append(Walked(held.id, (held.at, *path[:-2], behind)))


def carry(play: Play, who: int, path: tuple[Square, ...] = ()) -> None:
    carriers, scene = [play.creature(who)], play.game.scene
    for carrier in carriers:
        for rider in scene.creatures:
            if rider.carried_by == carrier.id and all(rider.id != c.id for c in carriers):
                at = min(carrier.at[0], scene.columns - rider.span), min(carrier.at[1], scene.rows - rider.span)
                carriers.append(play.change(rider.id, at=at, elevation=carrier.elevation))
                if path:
                    play.draft.events.append(Walked(rider.id, (*path[:-1], at)))


def share_space(play: Play, who: int, carrier: int) -> None:
    if who != carrier:
        if play.creature(carrier).carried_by == who:
            set_down(play, carrier)
        play.change(who, carried_by=carrier)
        carry(play, carrier)


def come_down(play: Play, who: int, share: float) -> None:
    """To the ground, with this share of the damage of a fall from where it is."""
    creature, movement = play.creature(who), play.rules.movement
    if creature.elevation <= 0:
        return
    dice = formula(play.rules, creature, movement.fall_damage)
    dice = dice.with_more(min(_MOST_FALL_DICE, creature.elevation // _FEET_A_FALL_DIE))
    play.say(f"{creature.name} falls {play.rules.grid.length(creature.elevation)}.")
    if share and dice.count:
        _, total, _, why = roll_damage(play, None, dice, movement.fall_type, "Falling")
        hurt(play, who, int(total * share), movement.fall_type, why)
    landed = play.change(who, elevation=0, carried_by=None)
    if crowding(play.game, landed):
        set_down(play, who)
    carry(play, who)
