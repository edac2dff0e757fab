"""Movement that a creature doesn't choose or pay for. It takes the same steps as any other."""

from collections.abc import Sequence
from itertools import pairwise

from vtt.combat.conditions.bonds import held_by
from vtt.combat.conditions.lifetime import falls_if_unsupported, set_down
from vtt.combat.harm.health import hurt, roll_damage
from vtt.combat.play import Play
from vtt.combat.rolls.victims import COMPASS
from vtt.combat.triggers import emit
from vtt.dice.notation import Dice, parse
from vtt.dice.rolling import Roll
from vtt.geometry.squares import FEET_PER_SQUARE, Point, Square
from vtt.geometry.steps import DIRECTIONS
from vtt.model.creature import Creature
from vtt.model.events import Pushed
from vtt.model.stats import formula
from vtt.model.tasks import Apply, Fall, Pace, Use, Walk
from vtt.rules.effects import Do
from vtt.tactics.ground import altitude
from vtt.tactics.movement.space import crowding
from vtt.tactics.movement.steps import steps

_FEET_A_FALL_DIE = 10
_MOST_FALL_DICE = 20


def away_from(origin: Point, other: Point) -> Square:
    dx, dy = (b - a for a, b in zip(origin, other, strict=True))
    longer = max(abs(dx), abs(dy)) or 1
    return round(dx / longer), round(dy / longer)


def roll_direction(play: Play, who: int, label: str = "Direction", why: Sequence[str] = ()) -> tuple[Roll, Square]:
    rolled = play.roll("way", who, parse("1d8"), f"{label} (1 is north)", why)
    return rolled, COMPASS[(rolled.total - 1) % len(COMPASS)]


def moved(creature: Creature, paces: Sequence[Pace]) -> Walk:
    return Walk(creature.id, tuple(paces), creature.at, None, creature.at)


def vertical(creature: Creature, height: int) -> list[Pace]:
    """Straight up or down, a square at a time."""
    way = FEET_PER_SQUARE if height > creature.elevation else -FEET_PER_SQUARE
    levels = [*range(creature.elevation, height, way), height]
    return [
        Pace(creature.at, abs(to - start), squeezing=creature.squeezing, elevation=to) for start, to in pairwise(levels)
    ]


def pushed(play: Play, creature: Creature, way: Square, feet: int) -> None:
    """In a straight line, until a wall, a creature or higher ground stops it. Over a ledge, it falls."""
    scene, now, paces = play.game.scene, creature, list[Pace]()
    masks, level = steps(scene, creature.span).masks, altitude(scene, creature)
    while way in DIRECTIONS and creature.carried_by is None and len(paces) < feet // FEET_PER_SQUARE:
        x, y = now.at
        if not masks.item(y, x) >> DIRECTIONS.index(way) & 1:
            break
        there = now.but(at=(x + way[0], y + way[1]), elevation=0)
        drop = level - altitude(scene, there)
        there = there.but(elevation=drop if now.elevation or drop >= _FEET_A_FALL_DIE else 0)
        if (drop <= -FEET_PER_SQUARE and now.elevation >= 0) or crowding(play.game, there):
            break
        now, level = there, altitude(scene, there)
        paces.append(Pace(now.at, FEET_PER_SQUARE, squeezing=now.squeezing, elevation=now.elevation))
    far = play.rules.grid.length(len(paces) * FEET_PER_SQUARE)
    play.say(f"{creature.name} is moved {far}." if paces else f"{creature.name} can't be moved that way.")
    if paces:
        emit(play, Pushed(creature.id))
    play.then(moved(creature, paces).but(alone=True))
    if now.elevation > 0 >= creature.elevation:
        play.then(Apply(Do("fall", when=("not can_fly or immobile",)), Use(creature.id)))


def fall(play: Play, task: Fall) -> None:
    creature = play.creature(task.who)
    if task.feet:
        _land(play, creature, task)
    elif creature.elevation > 0:
        play.say(f"{creature.name} falls {play.rules.grid.length(creature.elevation)}.")
        play.then(moved(creature, vertical(creature, 0)), task.but(feet=creature.elevation))
        # Whoever it holds comes down with it. A rider has a fall of its own, and its own chance to stop it.
        held = held_by(play.game, creature)
        play.then(*(Fall(other.id, task.share, feet=other.elevation) for other in held if other.elevation > 0))
        for other in [c for c in play.game.scene.creatures if c.carried_by == creature.id and c not in held]:
            play.change(other.id, carried_by=None)
            play.then(*falls_if_unsupported(play, other.id))


def _land(play: Play, creature: Creature, task: Fall) -> None:
    movement = play.rules.movement
    dice = formula(play.rules, creature, movement.fall_damage)
    times = task.feet // max(1, movement.fall_each) if task.feet > movement.safe_fall else 0
    dice = Dice(dice.with_more(min(_MOST_FALL_DICE, times)).terms if times else (), dice.constant * times)
    if crowding(play.game, creature):
        set_down(play, creature.id)
    if task.share and dice.most:
        rolled, _, why = roll_damage(play, "damage", None, dice, movement.fall_type, "Falling")
        if hurt(play, creature.id, [rolled.but(amount=int(rolled.amount * task.share))], why).lost:
            play.then_apply(movement.on_fall, Use(creature.id))
