"""What a creature can do right now, once its ruleset and conditions are counted: all that the map needs to know."""

from vtt.model.creature import Creature
from vtt.model.record import Record
from vtt.rules.ruleset import Ruleset


class Traits(Record, frozen=True):
    speed: int
    reach: int  # its longest melee reach, in feet
    range: int  # how far its furthest attack carries, in feet
    can_act: bool
    threatens: bool  # it can make a melee attack, so it can flank
    can_react: bool  # a step that provokes it gives it an attack
    provokes: bool  # False once it has disengaged
    crawling: bool
    flying: bool
    blind: bool
    invisible: bool
    gone: bool  # dead or defeated: it neither holds its space nor gives cover


def traits(rules: Ruleset, creature: Creature) -> Traits:
    held = [rules.conditions[c.name] for c in creature.conditions if c.name in rules.conditions]
    grid = rules.grid
    speed = float(grid.speed if creature.speed is None else creature.speed)
    for condition in held:
        speed *= condition.speed_factor
    reach = grid.reach_by_size.get(creature.size, grid.reach) if creature.reach is None else creature.reach
    can_act = creature.hp > 0 and not any(c.incapacitated for c in held)
    return Traits(
        speed=int(speed),
        reach=reach,
        range=max([reach, *(attack.range for attack in creature.attacks)]),
        can_act=can_act,
        threatens=can_act,
        can_react=can_act,
        provokes=True,
        crawling=any(c.crawling for c in held),
        flying=creature.elevation > 0,
        blind=any(c.blind for c in held),
        invisible=any(c.invisible for c in held),
        gone=creature.hp <= 0 and creature.side == "foe",
    )
