"""Following the fight to another floor, once no enemy is left on this one."""

from collections.abc import Iterator

from vtt.engine.floors.travel import Travel, gap_to, is_beside
from vtt.geometry.squares import FEET_PER_SQUARE, Square
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.links import Way, ways_from
from vtt.model.stats import NOBODY
from vtt.tactician.closing_in import hurry, towards
from vtt.tactician.footing import Footing
from vtt.tactician.options import Option
from vtt.tactician.supposing import enemies_elsewhere
from vtt.tactician.ways import way_to
from vtt.turns.movement_cost import drag_cost


def pursue(footing: Footing) -> Iterator[Option]:
    game, who = footing.game, footing.who
    if footing.enemies or footing.manner.flees or who.carried_by is not None or not game.links:
        return
    for way, quarry in _ways_after(game, who):
        goal = NOBODY.but(name=f"the {way.link.kind}", at=way.here.at)
        if is_beside(game, who, way):
            going = Option(1, (Travel((who.id,), way.link.id, way.back),), why=f"Follows {quarry.name} {way.words}")
            found = going if footing.feet >= FEET_PER_SQUARE * drag_cost(game, who) else hurry(footing, quarry)
        elif path := way_to(game, who, goal):
            found = towards(footing, goal, path, _as_far_as_it_can)
        else:
            continue
        yield from [found] if found else []
        return


def _as_far_as_it_can(footing: Footing, goal: Creature, places: list[Square]) -> tuple[Square, str]:
    """It doesn't stop in a harmful area if it can help it."""
    return next((at for at in reversed(places) if not footing.risk(at)), places[-1]), f"Makes for {goal.name}"


def _ways_after(game: Game, who: Creature) -> list[tuple[Way, Creature]]:
    """Each with the enemy whom it leads to. Those with the fewest links to go are first, and of them the nearest."""
    quarries = enemies_elsewhere(game, who)
    links = [link for link in game.links if who.side == "foe" or not link.secret]  # monsters know their lair
    found = []
    for first in (way for way in ways_from(links, game.current) if not way.barred):
        steps = {game.current: 0, first.there.scene: 1}
        floors = [first.there.scene] if first.there.scene != game.current else []
        for floor in floors:
            for onward in (way.there.scene for way in ways_from(links, floor) if not way.barred):
                if onward not in steps:
                    steps[onward] = steps[floor] + 1
                    floors.append(onward)
        if (floor_of_one := next((floor for floor in floors if floor in quarries), None)) is not None:
            found.append((steps[floor_of_one], gap_to(who, first), first, quarries[floor_of_one]))
    return [(way, quarry) for _, _, way, quarry in sorted(found, key=lambda each: each[:2])]
