"""Links from what Foundry has for them: regions that teleport or change level, and the Levels and Stairways modules."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple, cast

import shapely

from vtt.engine.floors.links import AddLink
from vtt.errors import FileProblem, Refusal
from vtt.geometry.squares import Point
from vtt.importers.common.opened import Import
from vtt.importers.common.values import Value
from vtt.importers.foundry.floors import Floor, span_of
from vtt.importers.foundry.measures import Measures
from vtt.model.draft import Draft
from vtt.model.game import Game
from vtt.model.links import End, Link, LinkKind

_DRAWING_MODES = {"2": "stair", "3": "elevator", "21": "stairDown", "22": "stairUp"}
_SCRIPT = re.compile(r"RegionHandler\.(stairDown|stairUp|stair|elevator)\b")
_NEAR = 2  # squares: two one-way jumps that end so near each other's starts are one flight
_MOST = 1000


class Site(NamedTuple):
    """One of Foundry's scenes, whose floors are ours from the id `first` on."""

    scene: Value
    floors: list[Floor]
    measures: Measures
    first: int = 0


class _Spot(NamedTuple):
    end: End
    height: float
    name: str


class _Jump(NamedTuple):
    start: _Spot
    goal: _Spot
    secret: bool = False


def is_stair(thing: Value) -> bool:
    """Of a region or a drawing."""
    return bool(_climb(thing) or _destinations(thing))


def with_stairs(game: Game, sites: list[Site], job: Import) -> Game:
    regions = [(site, region) for site in sites for region in _listed(site.scene["regions"])]
    climbs = [(site, each) for site in sites for each in _listed(site.scene["drawings"]) if is_stair(each)]
    pads = [(site, pad) for site in sites for pad in _pads(site.scene)]
    things = [*((site, each) for site, each in regions if is_stair(each)), *climbs, *pads]
    jumps: list[_Jump] = []
    lost = len(things[_MOST:])
    for place, (site, thing) in enumerate(things[:_MOST]):
        found: list[_Jump] = []
        with suppress(FileProblem):
            is_pad = place >= len(things) - len(pads)
            found += (
                _stairway(site, thing, pads) if is_pad else (*_teleports(site, thing, regions), *_flights(site, thing))
            )
        jumps, lost = jumps + found, lost + (not found)
    draft = Draft(game)
    lost += sum(not _added(draft, link) for link in _paired(jumps[: 2 * _MOST]))
    job.tell(lost, "way", "Left out {} to a place that is not in this file. The Stairs tool can link it.")
    return draft.game


def _listed(value: Value) -> list[Value]:
    return value.items() if isinstance(value.raw, list) else []


def _behaviours(region: Value) -> list[Value]:
    return [each for each in _listed(region["behaviors"]) if not each["disabled"].flag()]


def _destinations(region: Value) -> list[str]:
    systems = (each["system"] for each in _behaviours(region) if each["type"].words() == "teleportToken")
    return [
        to.words()
        for system in systems
        for to in (system["destination"], *_listed(system["destinations"]))
        if to.words()
    ]


def _climb(thing: Value) -> str:
    """How it joins the floors of its own scene, by the Levels module's name for that."""
    for behaviour in _behaviours(thing):
        if behaviour["type"].words() == "changeLevel":
            return "stair"
        if match := _SCRIPT.search(behaviour["system"]["source"].words()):
            return match[1]
    return _DRAWING_MODES.get(thing["flags"]["levels"]["drawingMode"].words(), "")


def _pads(scene: Value) -> list[Value]:
    flag = scene["flags"]["stairways"]
    return _listed(flag) or _listed(flag["data"]) or _listed(scene["stairways"])


def _teleports(site: Site, region: Value, regions: list[tuple[Site, Value]]) -> Iterator[_Jump]:
    for uuid in _destinations(region)[:1]:
        parts = uuid.split(".")
        named = [(there, goal) for there, goal in regions if goal["_id"].words() == parts[-1]]
        # A copy of a scene keeps its regions' ids, and an export has no id of its own.
        named.sort(key=lambda each: (each[0].scene["_id"].words() not in parts, each[0] is not site))
        for there, goal in named[:1]:
            yield _Jump(_spot(site, region, _floors(site, region)[0]), _spot(there, goal, _floors(there, goal)[0]))


def _flights(site: Site, thing: Value) -> Iterator[_Jump]:
    how = _climb(thing)
    for low, high in pairwise(_spot(site, thing, floor) for floor in (_floors(site, thing) if how else ())):
        yield from [_Jump(high, low)] * (how != "stairUp") + [_Jump(low, high)] * (how != "stairDown")


def _stairway(site: Site, pad: Value, pads: list[tuple[Site, Value]]) -> Iterator[_Jump]:
    """Its partner has the same name."""
    wanted = pad["scene"].words("null")  # which stands for its own

    def is_meant(there: Site) -> bool:
        return there is site if wanted == "null" else there.scene["_id"].words(wanted) == wanted

    named = [(there, p) for there, p in pads if p is not pad and p["name"].raw == pad["name"].raw and is_meant(there)]
    for there, other in named[:1] if not pad["disabled"].flag() else ():
        start, goal = _spot(site, pad, _floors(site, pad)[0]), _spot(there, other, _floors(there, other)[0])
        yield _Jump(start, goal, pad["hidden"].flag())


def _floors(site: Site, thing: Value) -> list[int]:
    """The places in the site of those that it is on, from the lowest up. There is always one."""
    upward = sorted(range(len(site.floors)), key=lambda index: site.floors[index].base)
    levels = {level.words() for level in _listed(thing["levels"])}
    if named := [index for index in upward if site.floors[index].id in levels]:
        return named
    bottom, top = span_of(thing)
    if not math.isfinite(bottom) and not _climb(thing):
        return [0]
    start = max((place for place, index in enumerate(upward) if site.floors[index].base <= bottom), default=0)
    # The Levels module ends a flight one unit below the floor that it leads to.
    return [upward[start], *(index for index in upward[start + 1 :] if site.floors[index].base <= top + 1)]


def _spot(site: Site, thing: Value, floor: int) -> _Spot:
    x, y = site.measures.place(*_middle(thing))
    name = thing["label"].otherwise(thing["text"], thing["name"]).words().casefold()
    return _Spot(End(site.first + floor, (math.floor(x), math.floor(y))), site.floors[floor].base, name)


def _middle(thing: Value) -> Point:
    shape = next((each for each in _listed(thing["shapes"]) if not each["hole"].flag()), None)
    if shape is None:
        size = thing["shape"].otherwise(thing) if _climb(thing) else Value(None)
        return thing["x"].number() + size["width"].number(0) / 2, thing["y"].number() + size["height"].number(0) / 2
    if len(numbers := [each.number() for each in _listed(shape["points"])]) >= 6:
        inside = shapely.make_valid(shapely.Polygon(zip(numbers[::2], numbers[1::2], strict=False))).point_on_surface()
        return inside.x, inside.y
    width, height = (
        shape[side].number(0) * (0.5 - shape[a].number(0)) for side, a in (("width", "anchorX"), ("height", "anchorY"))
    )
    return shape["x"].number() + width, shape["y"].number() + height


def _paired(jumps: list[_Jump]) -> Iterator[Link]:
    def near(one: _Spot, other: _Spot) -> bool:
        return one.end.scene == other.end.scene and math.dist(one.end.at, other.end.at) <= _NEAR

    while jumps:
        there = jumps.pop(0)
        back = next((j for j in jumps if near(j.start, there.goal) and near(j.goal, there.start)), None)
        if back:
            jumps.remove(back)
        start, end = there.start, back.start if back else there.goal
        secret = there.secret or bool(back and back.secret)
        yield Link(0, start.end, end.end, _kind(start.name), _leads_down(start, end), secret, back is None)


def _kind(name: str) -> LinkKind:
    match = re.search("ladder|trapdoor|portal", name.replace("trap door", "trapdoor").replace("teleport", "portal"))
    return cast(LinkKind, match[0] if match else "stairs")


def _leads_down(start: _Spot, end: _Spot) -> bool:
    if start.height != end.height:
        return end.height < start.height
    said = re.search(r"\b(up|down)", start.name)
    return said[1] == "down" if said else end.end.scene >= start.end.scene


def _added(draft: Draft, link: Link) -> bool:
    """A stairwell that goes on to a third floor does so from the next square."""
    for steps in ((a, b) for a in (0, 1, -1) for b in (0, 1, -1)):
        ends = (
            end.but(at=(end.at[0] + step, end.at[1])) for end, step in zip((link.start, link.end), steps, strict=True)
        )
        with suppress(Refusal):
            AddLink(link.but(start=next(ends), end=next(ends))).run(draft)
            return True
    return False
