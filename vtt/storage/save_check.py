"""Whether a game would save and open again, at a cost that goes with what an action changed."""

from functools import cache
from itertools import chain
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import astuple

from vtt import limits
from vtt.errors import FileProblem, Refusal
from vtt.geometry.tuple_changes import unshared
from vtt.geometry.walls import Wall
from vtt.memo import memo, recent
from vtt.model.fog import Layout
from vtt.model.game import Game
from vtt.rules.ruleset import Ruleset
from vtt.storage.changed_parts import ChangedPart, changed_parts
from vtt.storage.json_bounds import check_nesting, count_values
from vtt.storage.patches import field_types
from vtt.storage.plain import as_json, encoded
from vtt.storage.stored_rules import stored_rules
from vtt.storage.validation import validate, validate_structure
from vtt.storage.values import check_field
from vtt.storage.vttmap import OTHER_MEMBERS, game_json
from vtt.tactics.knowledge.memory import layout_of

_WALL_KEYS = sum(len(f'"{name}":') for name in Wall.__struct_encode_fields__)
_WAY_OUT = "Delete a scene that you no longer need, or go on in a new game."
_measured = recent(1)  # walls, and their size


class JsonSize(NamedTuple):
    """Of `game.json`."""

    bytes: int
    values: int


class SaveCheck:
    """Works each game's size out from the last one's. Any thread may use it."""

    def __init__(self) -> None:
        self._last: tuple[Game, JsonSize] | None = None

    def size(self, game: Game) -> JsonSize:
        if last := self._last:
            size = last[1]
            for part in _changes(last[0], game):
                size = _resized(size, part, _size(part.new))
        else:
            size = _size_of(game_json(game))
            _walls_size(game.scene.walls)  # now, while the game opens, and not at the first edit out of sight
        self._last = game, size
        return size

    def require(self, before: Game, after: Game) -> None:
        """Raises a `Refusal`. A game that is too large already, as an old recovery store may hold, can still shrink."""
        size = earlier = self.size(before)
        try:
            for part in _changes(before, after):
                size = _resized(size, part, _checked_size(part, after))
            validate_structure(after, since=before)
        except FileProblem as problem:
            raise Refusal(f"That would leave a game that could not be saved: {problem}") from problem
        if excess := _excess(_needs(after, size), _needs(before, earlier)):
            raise Refusal(f"There is no room for that: {excess}. {_WAY_OUT}")
        self._last = after, size


def check_import(game: Game) -> None:
    """Raises a `FileProblem` unless the game is safe to play and can be saved."""
    validate(game)
    if excess := _excess(_needs(game, _size_of(game_json(game))), (0, 0, 0, 0)):
        raise FileProblem(f"There is no room for it: {excess}.")


def _needs(game: Game, size: JsonSize) -> tuple[int, ...]:
    sizes = list(map(len, game.pictures.values()))
    if sum(sizes) > limits.PICTURE_BYTES or len(sizes) + OTHER_MEMBERS > limits.ZIP_MEMBERS:
        sizes = [len(game.pictures[key]) for key in game.pictures_in_use()]  # a save leaves the others out
    return *size, sum(sizes), len(sizes)


def _excess(needs: tuple[int, ...], earlier: tuple[int, ...]) -> str | None:
    pictures = limits.ZIP_MEMBERS - OTHER_MEMBERS
    bounds = (
        (limits.JSON_BYTES, "the game would be too large to save"),
        (limits.JSON_VALUES, "the game would be too large to save"),
        (limits.PICTURE_BYTES, f"a game's pictures come to at most {limits.PICTURE_BYTES >> 20:,} MB"),
        (pictures, f"a game holds at most {pictures:,} pictures"),
    )
    over = (why for now, was, (most, why) in zip(needs, earlier, bounds, strict=True) if now > max(was, most))
    return next(over, None)


def _changes(old: Game, new: Game) -> list[ChangedPart]:
    rules = [] if new.rules is old.rules else [ChangedPart(Game, "rules", 1, old.rules, new.rules)]
    return [*rules, *changed_parts(old, new.but(pictures=old.pictures, rules=old.rules))]


def _size(value: Any) -> JsonSize:
    if isinstance(value, Layout):
        return _layout_size(value)
    return _size_of(as_json(stored_rules(value) if isinstance(value, Ruleset) else value))


@memo(2)
def _layout_size(layout: Layout) -> JsonSize:
    rest, walls = _size_of(as_json(layout.but(walls=()))), _walls_size(layout.walls)
    comma = bool(layout.walls)  # the last has none
    return JsonSize(rest.bytes + walls.bytes - comma, rest.values + walls.values - comma)


def _walls_size(walls: tuple[Wall, ...]) -> JsonSize:
    """Each with a comma after it. They are nearly all the same walls as were last measured."""
    old, size = next(iter(tuple(_measured)), ((), JsonSize(0, 0)))
    went, came = map(_each_wall, unshared(old, walls))
    size = JsonSize(size.bytes + came.bytes - went.bytes, size.values + came.values - went.values)
    _measured.append((walls, size))
    return size


def _each_wall(walls: tuple[Wall, ...]) -> JsonSize:
    """Their values are measured as one bare list, which is much quicker. Their keys and braces are counted in."""
    bare = _size_of(encoded([*chain.from_iterable(map(astuple, walls)), 0], msgspec.json.encode)[1:-2])
    return JsonSize(bare.bytes + len(walls) * (_WALL_KEYS + len("{}")), bare.values + len(walls))


def _checked_size(part: ChangedPart, game: Game) -> JsonSize:
    """The new part goes through what the whole file would."""
    if isinstance(part.new, Layout):  # nearly all of it is the very map of its scene, which is checked as that
        scene = next(scene for scene in game.scenes if scene.fog.remembered is part.new)
        for own in changed_parts(layout_of(scene), part.new, part.depth + 1):
            _checked_size(own, game)
        return _size(part.new)
    check_field(part.record, part.field, part.new)
    text = as_json(part.new)
    is_rules = isinstance(part.new, Ruleset)
    check_nesting(text, part.depth + is_rules)
    try:
        _decoder(part.record, part.field).decode(text)
    except msgspec.ValidationError as error:
        raise FileProblem(f"the value of {part.field} is wrong. {str(error).replace('`', '')[:200]}.") from error
    return _size(part.new) if is_rules else _size_of(text)


@cache
def _decoder(record: type[msgspec.Struct], field: str) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(field_types(record)[field])


def _resized(size: JsonSize, part: ChangedPart, new: JsonSize) -> JsonSize:
    old = _size(part.old)
    comma = bool(part.new) - bool(part.old) if part.kept else 0  # between those items and the ones that were kept
    return JsonSize(size.bytes + new.bytes - old.bytes + comma, size.values + new.values - old.values + comma)


def _size_of(text: bytes) -> JsonSize:
    return JsonSize(len(text), count_values(text))
