"""Ways round the lingering areas that would harm a creature on entering them."""

from itertools import pairwise

from vtt.advice.routes.finding import route
from vtt.geometry.squares import Square
from vtt.model.area import painted_area
from vtt.model.creature import Creature
from vtt.model.fight import PlacedArea, Trap
from vtt.model.game import Game
from vtt.model.record import next_id
from vtt.tactics.areas.catch import area_ruling
from vtt.tactics.rulings import Route
from vtt.turns.lingering import areas_met

ON_THE_WAY = ("enter", "step")


def is_harmful(placed: PlacedArea) -> bool:
    return bool(placed.ability and (placed.ability.damage or placed.ability.on_hit))


def fenced_off(game: Game, who: Creature) -> Game | None:
    """With a trap laid over each such area, as routes go round those. None if there is none."""
    fences, scene = list[PlacedArea](), game.scene
    for placed in filter(is_harmful, scene.areas):
        squares = tuple(sorted(area_ruling(game, placed.area).squares)) if {*placed.zone.on} & {*ON_THE_WAY} else ()
        if squares and placed in areas_met(game, who.but(at=squares[len(squares) // 2]), *ON_THE_WAY):
            fences.append(PlacedArea(next_id((*scene.areas, *fences)), painted_area(squares), trap=Trap(floor=False)))
    return game.with_scene(scene.but(areas=(*scene.areas, *fences))) if fences else None


def waypoints_for(game: Game, who: Creature, way: Route) -> tuple[Square, ...]:
    """As few as will keep it to that way."""
    path = way.path
    headings = [(x2 - x1, y2 - y1) for (x1, y1), (x2, y2) in pairwise(path)]
    corners = tuple(at for at, (came, goes) in zip(path[1:], pairwise(headings), strict=False) if came != goes)
    for waypoints in (path[-1:], (*corners, path[-1])):
        if (found := route(game, who, waypoints)) and found.path == path:
            return waypoints
    return path[1:]
