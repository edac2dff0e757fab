"""Lines that draw on the map."""

import math
from typing import cast, get_args

from vtt import limits
from vtt.console.parsing.verb import Answer, Verb
from vtt.console.parsing.words import Words
from vtt.engine.command import Command, Together
from vtt.engine.map.adjusting import Erase
from vtt.engine.map.building import DrawRoom, DrawWalls, oval, rectangle
from vtt.engine.map.doorways import PlaceDoor, doorway_at
from vtt.engine.map.features import LIGHT_PRESETS, USUAL_COVER, PutFeature
from vtt.engine.map.gaps import SealGaps, find_gaps
from vtt.engine.map.picking import wall_near
from vtt.engine.map.resizing import ResizeMap
from vtt.engine.map.selection import feature_near, picked_in, picking, thing_near
from vtt.engine.map.terrain import PaintGround, SetHeight, SetStyle, squares_between
from vtt.engine.map.walls import WALL_TYPES, RetypeWall, ToggleDoor
from vtt.errors import BadLine, Refusal
from vtt.geometry.squares import Point, Square, parse_label, square_at, square_label
from vtt.geometry.terrain import TERRAIN_NAMES
from vtt.model.features import Label, Light, Note, Prop, PropCover, PropKind
from vtt.model.scene import Style

_GROUNDS = {name.split()[0]: kind for kind, name in TERRAIN_NAMES.items()}
_WALL_TYPES = {name.split()[0]: type for name, type in WALL_TYPES.items()}
# From a square's centre this takes in its four edges.
_REACH = 0.75


def _at_a_place(words: Words) -> bool:
    return bool(words) and ("," in words.left[0] or parse_label(words.left[0]) is not None)


def _points(words: Words, fewest: int) -> tuple[Point, ...]:
    points = [words.point() for _ in range(fewest)]
    while _at_a_place(words):
        points.append(words.point())
    return tuple(points)


def _box(words: Words) -> frozenset[Square]:
    first = words.square()
    return squares_between(first, words.square() if words else first)


def _corners(first: Point, second: Point) -> tuple[Point, Point]:
    """Out to the grid lines, so that two labels take in both their squares."""
    (left, right), (top, bottom) = sorted((first[0], second[0])), sorted((first[1], second[1]))
    return (math.floor(left), math.floor(top)), (math.ceil(right), math.ceil(bottom))


def _wall(words: Words) -> Command:
    points = _points(words, 2)
    return DrawWalls(points, *_WALL_TYPES[words.one_of(_WALL_TYPES) if words else "wall"])


def _room(words: Words) -> Command:
    points = _points(words, 2)
    if len(points) == 2:
        points = (oval if words.take("round") else rectangle)(*_corners(*points))
    return DrawRoom(points, words.take("join"))


def _door(words: Words) -> Command:
    scene, point = words.game.scene, words.point()
    if words.take("new"):
        doorway = doorway_at(scene, point)
        if doorway is None:
            raise Refusal("There is no wall, rock face or corridor there to put a door in.")
        name = words.one_of((*_WALL_TYPES, "archway")) if words else "door"
        return PlaceDoor(doorway, None) if name == "archway" else PlaceDoor(doorway, *_WALL_TYPES[name])
    wish = words.one_of(("open", "shut", "close", "lock", "unlock")) if words else ""
    door = wall_near(scene, point, _REACH, only_doors=True)
    if door is None:
        raise Refusal("There is no door there.")
    if wish in ("lock", "unlock"):
        shut = (ToggleDoor(door.id),) if wish == "lock" and door.id in scene.opened else ()
        return Together((RetypeWall((door.id,), door.kind, wish == "lock", door.gate), *shut))
    if wish and (wish == "open") == (door.id in scene.opened):
        raise Refusal(f"That door is already {'open' if wish == 'open' else 'shut'}.")
    return ToggleDoor(door.id)


def _retype(words: Words) -> Command:
    wall = wall_near(words.game.scene, words.point(), _REACH)
    if wall is None:
        raise Refusal("There is no wall there.")
    return RetypeWall((wall.id,), *_WALL_TYPES[words.one_of(_WALL_TYPES)])


def _paint(words: Words) -> Command:
    kind = _GROUNDS[words.one_of(_GROUNDS)]
    return PaintGround(_box(words), kind)


def _height(words: Words) -> Command:
    feet = words.number("a height in feet", -limits.FEET, limits.FEET)
    return SetHeight(_box(words), feet)


def _light(words: Words) -> Command:
    point = words.point()
    there = feature_near(words.game.scene, Light, point, 0)
    if words.peek() in ("on", "off"):
        if there is None:
            raise Refusal("There is no light there.")
        return PutFeature(there.but(on=words.one_of(("on", "off")) == "on"))
    if words.peek().isdecimal():
        light = Light(0, point, words.feet(), words.feet())
    else:
        light = LIGHT_PRESETS[words.one_of(LIGHT_PRESETS) if words else "torch"]
    colour = words.word("a colour") if words else light.colour
    return PutFeature(light.but(id=there.id if there else 0, at=point, colour=colour))


def _prop(words: Words) -> Command:
    kind = cast(PropKind, words.one_of(get_args(PropKind)))
    first = words.square()
    squares = squares_between(first, words.square() if _at_a_place(words) else first)
    (left, top), (right, bottom) = min(squares), max(squares)
    cover = cast(PropCover, words.one_of(get_args(PropCover))) if words else USUAL_COVER[kind]
    return PutFeature(Prop(0, (left, top), kind, cover, (right - left + 1, bottom - top + 1)))


def _label(words: Words) -> Command:
    secret = words.take("secret")
    return PutFeature(Label(0, words.point(), words.rest(), secret=secret))


def _erase(words: Words) -> Command:
    scene, points = words.game.scene, _points(words, 1)
    if len(points) > 2:
        raise BadLine("Expected one place, or two corners of a box.")
    if len(points) == 2:
        first, second = _corners(*points)
        picked = picked_in(scene, (*first, *second))
    else:
        thing = thing_near(scene, points[0], 0.25)
        picked = picking(thing) if thing else picking()
    if not picked:
        raise Refusal("There is nothing there to erase.")
    return Erase(picked)


def _gaps(words: Words) -> Answer | Command:
    gaps = find_gaps(words.game.scene)
    if words.take("seal") and gaps:
        return SealGaps()
    places = ", ".join(square_label(square_at(tip)) for tip, _ in gaps[:40])
    text = (
        f"{len(gaps)} in the walls: {places}{', …' if len(gaps) > 40 else '.'}" if gaps else "The walls have no gaps."
    )
    return Answer(text, {"gaps": [[list(tip), list(foot)] for tip, foot in gaps]})


def _resize(words: Words) -> Command:
    sides: dict[str, int] = {}
    while words or not sides:
        side = words.one_of(("left", "top", "right", "bottom"))
        sides[side] = words.number("a number of squares", -limits.MAP_SIDE, limits.MAP_SIDE)
    return ResizeMap(**sides)


VERBS = (
    Verb("room X,Y X,Y [X,Y ...] [round] [join]", "Wall a room by two corners or by all, and dig it out.", _room),
    Verb("wall X,Y X,Y [X,Y ...] [TYPE]", f"A chain of walls. Types: {', '.join(_WALL_TYPES)}.", _wall),
    Verb("door X,Y [open|shut|lock|unlock|new [TYPE]]", "Work the door there, or put a new one in the wall.", _door),
    Verb("retype X,Y TYPE", "Turn the wall, door or window there into another type.", _retype),
    Verb("paint GROUND X,Y [X,Y]", f"Paint a square or a box: {', '.join(_GROUNDS)}.", _paint),
    Verb("height FEET X,Y [X,Y]", "Raise or sink a square or a box.", _height),
    Verb(
        "light X,Y [PRESET | BRIGHT DIM | on | off] [#COLOUR]",
        f"Add a light, or change the one there. Presets: {', '.join(LIGHT_PRESETS)}.",
        _light,
    ),
    Verb("prop KIND X,Y [X,Y] [none|lower|higher|total]", f"Add a prop: {', '.join(get_args(PropKind))}.", _prop),
    Verb("label [secret] X,Y TEXT", "Write on the map.", _label),
    Verb("note X,Y TEXT", "Pin a note that only the GM sees.", lambda w: PutFeature(Note(0, w.point(), w.rest()))),
    Verb("erase X,Y [X,Y]", "Erase the wall, light, prop, drawing or note there, or all in a box.", _erase),
    Verb("gaps [seal]", "List the cracks between walls, or close them.", _gaps),
    Verb("resize SIDE N [SIDE N ...]", "Add squares on the left, top, right or bottom. Less than 0 crops.", _resize),
    Verb(
        "style dungeon|cave|outdoors",
        "How a map without a picture is drawn.",
        lambda words: SetStyle(cast(Style, words.one_of(get_args(Style)))),
    ),
)
