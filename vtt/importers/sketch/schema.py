"""The keys of a sketch, and plain words for what is wrong with them."""

import difflib
import math
import re
from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta

from vtt import limits
from vtt.errors import FileProblem
from vtt.geometry.walls import WallKind
from vtt.model.creature import Attack, Side, Temperament
from vtt.model.features import PropCover, PropKind
from vtt.model.links import LinkKind
from vtt.model.scene import LightLevel, Style
from vtt.rules.abilities import Shape
from vtt.rules.conditions import Sense
from vtt.rules.grid import Size, Table
from vtt.rulesets.compendium import attack_table
from vtt.rulesets.loading import DEFAULT_RULES

T = TypeVar("T")

LARGEST_NUMBER = 1_000_000

Feet = Annotated[int, Meta(ge=0, le=limits.FEET)]
Radius = Annotated[float, Meta(ge=0, le=limits.FEET)]
Amount = Annotated[int, Meta(ge=0, le=LARGEST_NUMBER)]
Signed = Annotated[int, Meta(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]
Coordinate = Annotated[float, Meta(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]
Place = tuple[Coordinate, Coordinate]
Length = Annotated[int, Meta(ge=1, le=limits.MAP_SIDE)]
Colour = Annotated[str, Meta(pattern="^(#[0-9a-fA-F]{6})?$")]


class SketchWall(Table, frozen=True):
    start: Place = msgspec.field(name="from")
    to: Place
    kind: WallKind = "wall"
    open: bool = False
    locked: bool = False
    gate: bool = False


class SketchLight(Table, frozen=True):
    at: Place
    bright: Radius = 20
    dim: Radius | None = None
    colour: Colour = ""
    on: bool = True


class SketchProp(Table, frozen=True):
    at: tuple[int, int]
    kind: PropKind = "crate"
    cover: PropCover = "lower"
    size: tuple[Length, Length] = (1, 1)
    turns: Annotated[int, Meta(ge=0, le=3)] = 0


class SketchNote(Table, frozen=True):
    at: Place
    text: str
    title: str = ""


class SketchTrap(Table, frozen=True):
    based_on: str = msgspec.field(name="from", default="")
    at: Place | None = None
    size: tuple[Length, Length] = (1, 1)
    squares: tuple[tuple[int, int], ...] = ()
    shape: Shape | None = None
    feet: Feet = 5
    toward: Place | None = None
    name: str = ""
    hidden: bool = True
    ability: dict[str, Any] | None = None
    text: str | None = None
    notice: Amount | None = None
    disarm: Amount | None = None
    skill: str | None = None
    resets: bool | None = None
    floor: bool | None = None
    sides: tuple[Side, ...] | None = None


class SketchHeight(Table, frozen=True):
    at: tuple[int, int]
    feet: Annotated[int, Meta(ge=-limits.FEET, le=limits.FEET)]
    size: tuple[Length, Length] = (1, 1)


class SketchLink(Table, frozen=True):
    at: tuple[int, int]
    to: str = ""  # a floor's name; by default its own
    arrive: tuple[int, int] | None = None  # by default the same square
    kind: LinkKind = "stairs"
    down: bool | None = None  # by default, to a floor that comes later
    secret: bool = False
    one_way: bool = False


class SketchToken(Table, frozen=True):
    based_on: str = msgspec.field(name="from", default="")
    name: Annotated[str, Meta(min_length=1)] | None = None
    side: Side | None = None
    temperament: Temperament | None = None
    size: Size | None = None
    speed: Feet | None = None
    speeds: dict[Literal["fly", "swim", "climb", "burrow", "crawl"], Feet] = {}
    reach: Feet | None = None
    elevation: Feet = 0
    hp: Signed | None = None
    max_hp: Annotated[int, Meta(ge=1, le=LARGEST_NUMBER)] | None = None
    hit_dice: str = ""
    temp_hp: Amount = 0
    dr: Signed = 0
    resist: tuple[str, ...] = ()
    vulnerable: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    absorb: tuple[str, ...] = ()
    attacks: tuple[dict[str, Any], ...] = ()
    abilities: tuple[str | dict[str, Any], ...] = ()
    spells: tuple[str | dict[str, Any], ...] = ()
    features: tuple[str | dict[str, Any], ...] = ()
    spell_slots: Annotated[tuple[Annotated[int, Meta(ge=0, le=99)], ...], Meta(max_length=20)] = ()
    senses: dict[Sense, Feet] = {}
    forms: dict[str, dict[str, Any]] = {}
    stowed: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()
    hidden: bool = False
    known: bool = False
    public_name: str = ""
    light: tuple[Feet, Feet] | None = None
    light_colour: Colour = ""
    darkvision: Feet = 0
    icon: str = ""
    notes: str = ""


class Sketch(Table, frozen=True):
    grid: str
    name: str = ""
    rules: str = DEFAULT_RULES
    style: Style = "dungeon"
    light: LightLevel = "bright"
    fog: Literal["off", "sight", "hand"] = "off"
    walls: Annotated[tuple[SketchWall, ...], Meta(max_length=limits.WALLS)] = ()
    lights: Annotated[tuple[SketchLight, ...], Meta(max_length=limits.LIGHTS)] = ()
    props: tuple[SketchProp, ...] = ()
    notes: tuple[SketchNote, ...] = ()
    traps: tuple[SketchTrap, ...] = ()
    heights: tuple[SketchHeight, ...] = ()
    tokens: dict[str, Any] = {}
    links: Annotated[tuple[SketchLink, ...], Meta(max_length=limits.LINKS)] = ()
    floors: Annotated[tuple[dict[str, Any], ...], Meta(max_length=limits.SCENES - 1)] = ()  # each with these keys


def tidied(value: Any, place: str = "") -> Any:
    """The TOML with `30.0` as 30. Refuses NaN and the infinities wherever they are."""
    if isinstance(value, dict):
        return {key: tidied(part, f"{place}.{key}".lstrip(".")) for key, part in value.items()}
    if isinstance(value, list):
        return [tidied(part, f"{place}[{index}]") for index, part in enumerate(value)]
    if isinstance(value, float):
        if not math.isfinite(value):
            raise FileProblem(f"{place} should be a finite number, but is {value}.")
        return int(value) if value.is_integer() else value
    return value


def shaped(value: Any, shape: type[T], place: str = "") -> T:
    try:
        return msgspec.convert(_in_any_case(value, _described(shape)), shape)
    except msgspec.ValidationError as error:
        problem, _, path = str(error).partition(" - at ")
        path = path.rpartition("`$")[2].rstrip("`")
        where = (place + path).lstrip(".") or "The sketch"
        raise FileProblem(f"{where}: {_plainly(problem, _shape_at(shape, path))}") from error


_described: Callable[[type], msgspec.inspect.Type] = cache(msgspec.inspect.type_info)


def _in_any_case(value: Any, shape: msgspec.inspect.Type | None) -> Any:
    """A word from a fixed choice as the choice spells it, so that "DIM" is "dim". Free text is left alone."""
    match shape, value:
        case msgspec.inspect.LiteralType(values=words), str() if (word := value.strip().lower()) in words:
            return word
        case msgspec.inspect.UnionType(types=types), _:
            for each in types:
                value = _in_any_case(value, each)
        case msgspec.inspect.VarTupleType(item_type=item), list():
            return [_in_any_case(part, item) for part in value]
        case msgspec.inspect.DictType(key_type=keys, value_type=values), dict():
            return {_in_any_case(key, keys): _in_any_case(part, values) for key, part in value.items()}
        case msgspec.inspect.StructType(fields=fields), dict():
            shapes = {field.encode_name: field.type for field in fields}
            return {key: _in_any_case(part, shapes.get(key)) for key, part in value.items()}
    return value


def attack(given: dict[str, Any], place: str) -> Attack:
    for key in given.keys() - set(Attack.__struct_fields__):
        raise FileProblem(f"{place}: {_unknown(key, Attack.__struct_fields__)}")
    return shaped(attack_table(given), Attack, place)


def _shape_at(shape: type, path: str) -> msgspec.inspect.Type:
    found = _described(shape)
    for key in re.findall(r"\.(\w+)|\[[^]]*\]", path):
        if isinstance(found, msgspec.inspect.StructType):
            found = next(field.type for field in found.fields if field.encode_name == key)
        elif isinstance(found, msgspec.inspect.VarTupleType):
            found = found.item_type
        if isinstance(found, msgspec.inspect.UnionType):
            found = found.types[0]
    return found.key_type if isinstance(found, msgspec.inspect.DictType) else found


_WORDS = {
    "int": "a whole number",
    "float": "a number",
    "str": "text in quotes",
    "bool": "true or false",
    "array": "a list",
    "object": "a table",
}


def _plainly(problem: str, shape: msgspec.inspect.Type) -> str:
    if isinstance(shape, msgspec.inspect.StructType) and (match := re.search("unknown field `(.*)`", problem, re.S)):
        return _unknown(match[1], tuple(field.encode_name for field in shape.fields))
    if match := re.search("missing required field `(.*)`", problem):
        return f"the key {match[1]} is missing."
    if isinstance(shape, msgspec.inspect.LiteralType) and (match := re.search("enum value (.*)", problem, re.S)):
        return f"{match[1]} is not one of {', '.join(map(str, shape.values))}."
    if "regex" in problem:
        return 'expected a colour such as "#ffcc88".'
    problem = re.sub(r"`(\w+)( \| null)?`", lambda match: _WORDS.get(match[1], match[1]), problem)
    return problem[0].lower() + problem[1:].replace(">=", "of at least").replace("<=", "of at most") + "."


def _unknown(key: str, known: tuple[str, ...]) -> str:
    close = difflib.get_close_matches(key.lower(), known, 1)
    return f"there is no key {key}. " + (f"Did you mean {close[0]}?" if close else f"The keys are {', '.join(known)}.")
