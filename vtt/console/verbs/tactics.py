"""Questions about the map."""

from collections.abc import Iterable
from typing import get_args

from vtt.advice.allowed import why_busy
from vtt.advice.routes.finding import reachable, route, why_no_way
from vtt.advice.routes.paid_for import affordable, bands_of
from vtt.combat.conditions.bonds import mount_of
from vtt.console.parsing.verb import Answer, Verb
from vtt.console.parsing.words import Words
from vtt.errors import BadLine, Refusal
from vtt.geometry.squares import Point, Square, square_label
from vtt.model.area import Area, Shape
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.traits import traits
from vtt.tactics.areas.best_placement import placements
from vtt.tactics.areas.catch import area_ruling
from vtt.tactics.check import check
from vtt.tactics.distance import tidy
from vtt.tactics.wording import counted, listed
from vtt.turns.fighters import followers, in_fight
from vtt.turns.queries import ready

SHAPES: tuple[Shape, ...] = get_args(Shape)


def _mover(words: Words) -> Creature:
    """A rider goes where its mount can."""
    creature = words.who()
    return mount_of(words.game, creature) or creature


def _route(words: Words) -> Answer:
    game, mover, waypoints = words.game, _mover(words), words.waypoints()
    found = route(game, mover, waypoints, safest=words.take("safest"))
    if found is None:
        why = why_no_way(game, mover, waypoints)
        return Answer(f"No way there. {why}", {"feet": None, "path": [], "provokes": [], "why": [why]})
    heading = f"{game.rules.grid.length(found.feet)}: {' '.join(map(square_label, found.path))}"
    data = {"feet": found.feet, "path": list(map(list, found.path)), "provokes": _names(game, found.provokes)}
    return Answer("\n".join((heading, *found.why)), data | {"why": list(found.why)})


def _reachable(words: Words) -> Answer:
    game, mover = words.game, _mover(words)
    feet, within = (words.feet(), reachable) if words else (_one_move(game, mover), affordable)
    squares = within(game, mover, feet)
    text = f"With {game.rules.grid.length(feet)}, {mover.name} can end a move on {counted(len(squares), 'square')}."
    return Answer(text, {"squares": _sorted(squares), "feet": feet})


def _one_move(game: Game, mover: Creature) -> float:
    """Its speed, with any step, or as much of that as it can pay for, where moving now is open to its kind."""
    speed = traits(game.rules, mover).speed
    speed += game.rules.movement.step if speed and game.scene.fight else 0
    now = 0 if why_busy(game, mover) else max((band.feet for band in bands_of(game, mover)), default=0)
    on_turn = mover.id in ready(game) or followers(game).get(mover.id) in ready(game)
    may_react = any(
        pool.pays_for and mover.side in pool.sides and not pool.shared for pool in game.rules.pools.values()
    )
    return min(speed, now) if now or on_turn or (may_react and in_fight(game, mover.id)) else speed


def _check(words: Words) -> Answer:
    attacker, target = words.who(), words.who()
    ruling = check(words.game, attacker, target)
    data = {"feet": ruling.feet, "in_reach": ruling.in_reach, "flanking": ruling.flank is not None}
    return Answer("\n".join(ruling.why), data | {"cover": ruling.cover.grade, "why": list(ruling.why)})


def read_area(words: Words, caster: Creature | None = None) -> Area:
    """SHAPE FEET (at X,Y | from WHO) [toward X,Y] [splash FEET] [height FEET]. It stops at any other word."""
    area = Area(_shape(words), words.feet(), caster=caster.id if caster else None)
    while True:
        if words.take("at"):
            area = area.but(at=_on_map(words))
        elif words.take("from"):
            area = area.but(caster=words.who().id)
        elif words.take("toward") or words.take("towards"):
            area = area.but(toward=words.point())
        elif words.take("splash"):
            area = area.but(splash=words.feet())
        elif words.take("height"):
            area = area.but(elevation=words.feet())
        else:
            break
    start = area.at or (None if area.caster is None else words.game.scene.creature(area.caster).centre)
    if start is None:
        raise BadLine("Say where it starts: at X,Y or from WHO.")
    if area.shape in ("cone", "line") and area.toward in (None, start):
        raise BadLine(f"A {area.shape} needs a direction: toward X,Y, a point other than its start.")
    return area


def _area(words: Words) -> Answer:
    game = words.game
    ruling = area_ruling(game, read_area(words))
    squares = {"squares": _sorted(ruling.squares), "splash": _sorted(ruling.splash)}
    names = {"caught": _names(game, ruling.caught), "splashed": _names(game, ruling.splashed)}
    heading = counted(len(ruling.squares), "square") + (f", {len(ruling.splash)} of splash" if ruling.splash else "")
    return Answer("\n".join((heading, *ruling.why)), {**squares, **names, "why": list(ruling.why)})


def _aim(words: Words) -> Answer:
    game, caster, shape, feet = words.game, words.who(), _shape(words), words.feet()
    found = placements(game, caster, shape, feet, words.feet() if words.take("range") else None)
    if not found:
        return Answer("No placement catches a foe and no ally.", {"at": None, "toward": None, "caught": []})
    ruling = area_ruling(game, found[0])
    at, toward = _point(ruling.origin), _point(found[0].toward) if found[0].toward else None
    caught = _names(game, ruling.caught)
    where = "At {},{}".format(*at) if found[0].at else f"From {caster.name}"
    where += " toward {},{}".format(*toward) if toward else ""
    return Answer(f"{where} it catches {listed(caught)}.", {"at": at, "toward": toward, "caught": caught})


def _shape(words: Words) -> Shape:
    word = words.one_of(SHAPES)
    return next(shape for shape in SHAPES if shape == word)


def _on_map(words: Words) -> Point:
    (x, y), scene = words.point(), words.game.scene
    if not (0 <= x <= scene.columns and 0 <= y <= scene.rows):
        raise Refusal(f"{x:g},{y:g} is off the map.")
    return x, y


def _point(point: Point) -> list[float]:
    return [tidy(point[0]), tidy(point[1])]


def _sorted(squares: Iterable[Square]) -> list[list[int]]:
    return list(map(list, sorted(squares)))


def _names(game: Game, ids: Iterable[int]) -> list[str]:
    return [game.scene.creature(id).name for id in ids]


VERBS: tuple[Verb, ...] = (
    Verb("route WHO X,Y [X,Y ...] [safest]", "The cheapest route, its cost, and who it provokes.", _route),
    Verb("reachable WHO [FEET]", "The squares where a move may end.", _reachable),
    Verb("check WHO TARGET", "Distance, reach, flanking and cover, with the reasons.", _check),
    Verb(
        "area SHAPE FEET (at X,Y | from WHO) [toward X,Y] [splash FEET] [height FEET]",
        "The squares of a blast, burst, cone, line or cube, and who is caught.",
        _area,
    ),
    Verb("aim WHO SHAPE FEET [range FEET]", "The placement that catches most foes and no ally.", _aim),
)
