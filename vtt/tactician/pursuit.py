"""Following the fight to another floor, once there is no enemy to get at on this one."""

from collections.abc import Iterator
from typing import NamedTuple

from vtt.engine.floors.travel import Travel, is_beside
from vtt.geometry.squares import FEET_PER_SQUARE, Square
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.links import Link, Way, ways_from
from vtt.model.stats import NOBODY
from vtt.resolution.movement.crossing import company, landed
from vtt.tactician.closing_in import hurry, towards
from vtt.tactician.footing import Footing
from vtt.tactician.options import Option
from vtt.tactician.supposing import enemies_elsewhere
from vtt.tactician.ways import way_to
from vtt.tactics.distance import apart
from vtt.tactics.rulings import Route
from vtt.turns.movement_cost import drag_cost


class _Chase(NamedTuple):
    hops: int  # links to take
    feet: float
    way: Way  # the first of them
    path: Route | None  # to that, unless it is there
    quarry: Creature


def pursue(footing: Footing) -> Iterator[Option]:
    game, who = footing.game, footing.who
    if not game.links or footing.manner.flees or who.carried_by is not None:
        return
    if footing.enemies and (who.so_far.acted or any(way_to(game, who, enemy) for enemy in footing.enemies)):
        return
    if (chase := min(_chases(game, who), key=lambda each: each[:2], default=None)) is None:
        return
    _, _, way, path, quarry = chase
    if path:
        found = towards(footing, _marker(way), path, _as_far_as_it_can)
    elif _is_full(game, who, way):
        found = None
    elif footing.feet < FEET_PER_SQUARE * drag_cost(game, who):
        found = hurry(footing, _marker(way))
    else:
        found = Option(1, (Travel((who.id,), way.link.id, way.back),), why=f"Follows {quarry.name} {way.words}")
    yield from [found] if found else []


def held_up(game: Game, who: Creature) -> list[str]:
    """Why one who has come to the stairs doesn't take them."""
    ways = (chase.way for chase in _chases(game, who) if chase.path is None) if game.links else ()
    full = [way for way in ways if _is_full(game, who, way)]
    return [f"No room at the other end of the {way.link.kind}." for way in full[:1]]


def _is_full(game: Game, who: Creature, way: Way) -> bool:
    return landed(game, company(game, who), way.there) is None


def _marker(way: Way) -> Creature:
    return NOBODY.but(name=f"the {way.link.kind}", at=way.here.at)


def _as_far_as_it_can(footing: Footing, goal: Creature, places: list[Square]) -> tuple[Square, str]:
    """It doesn't stop in a harmful area if it can help it."""
    return next((at for at in reversed(places) if not footing.risk(at)), places[-1]), f"Makes for {goal.name}"


def _chases(game: Game, who: Creature) -> Iterator[_Chase]:
    quarries = enemies_elsewhere(game, who)
    links = [link for link in game.links if who.side == "foe" or not link.secret]  # monsters know their lair
    for way in (way for way in ways_from(links, game.current) if not way.barred):
        floor, hops = next(((f, n) for f, n in _floors_past(links, way) if f in quarries), (None, 0))
        if floor is None:
            continue
        is_there = is_beside(game, who, way)
        if (path := None if is_there else way_to(game, who, _marker(way))) or is_there:
            beyond = apart(quarries[floor], NOBODY.but(at=way.there.at)) * FEET_PER_SQUARE if hops == 1 else 0
            yield _Chase(hops, (path.feet if path else 0) + beyond, way, path, quarries[floor])


def _floors_past(links: list[Link], way: Way) -> Iterator[tuple[int, int]]:
    """Each with how many links lead to it, fewest first. None is reached by coming back here."""
    found = [(way.there.scene, 1)] if way.there.scene != way.here.scene else []
    for floor, hops in found:
        yield floor, hops
        onward = {each.there.scene for each in ways_from(links, floor) if not each.barred}
        found += ((each, hops + 1) for each in sorted(onward - {way.here.scene, *dict(found)}))
