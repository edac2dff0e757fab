"""The creatures of a sketch: letters in its grid, and their `[tokens.X]` tables."""

import difflib
import re
from typing import Any

from msgspec.structs import asdict

from vtt.errors import FileProblem
from vtt.geometry.squares import Square, block, square_label
from vtt.importers.sketch.schema import LARGEST_NUMBER, SketchToken, ability, attack, shaped
from vtt.model.abilities import ability_key
from vtt.model.creature import Condition, Creature, FieldValue, Gear
from vtt.model.game import Game
from vtt.rules.grid import SPANS, Size

_SIZE_OF_SPAN: dict[int, Size] = {1: "medium", 2: "large", 3: "huge"}
_DAMAGE_LISTS = ("resist", "vulnerable", "immune", "absorb")
_DEFAULT_HP = Creature(0, "").hp


def read_tokens(rows: list[str], tables: dict[str, Any]) -> tuple[Creature, ...]:
    letters: dict[str, list[Square]] = {}
    for y, row in enumerate(rows):
        for match in re.finditer("[A-Za-z]", row):
            letters.setdefault(match[0], []).append((match.start(), y))
    for letter in tables:
        if letter not in letters:
            raise FileProblem(f"tokens.{letter}: the grid has no letter {letter}.")
    creatures = []
    for id, (letter, squares) in enumerate(letters.items(), 1):
        creature = _creature(id, letter, squares, tables.get(letter, {}))
        x, y = creature.at
        if x + creature.span > len(rows[0]) or y + creature.span > len(rows):
            raise FileProblem(f"tokens.{letter}.size: a {creature.size} creature there would be partly off the map.")
        creatures.append(creature)
    return tuple(creatures)


def likely_slips(game: Game) -> list[str]:
    """Any key may be a house rule's field, so one that is nearly ours earns a warning and not an error."""
    known = (*SketchToken.__struct_fields__, *game.rules.fields)
    return [
        f"tokens.{creature.key}.{key} means nothing under these rules. Did you mean {close[0]}?"
        for creature in game.scene.creatures
        for key in creature.fields
        if key not in known and (close := difflib.get_close_matches(key.lower(), known, 1, 0.75))
    ]


def _creature(id: int, letter: str, squares: list[Square], table: Any, place: str = "") -> Creature:
    place = place or f"tokens.{letter}"
    span = round(len(squares) ** 0.5)
    if tuple(squares) != block(squares[0], span):
        where = ", ".join(map(square_label, squares[:6])) + (", …" if len(squares) > 6 else "")
        raise FileProblem(f"grid: the letter {letter} ({where}) is not one square block. Give each creature its own.")
    if not isinstance(table, dict):
        raise FileProblem(f"{place}: expected a table.")
    given = {key: value for key, value in table.items() if key in SketchToken.__struct_fields__}
    given |= {key: given[key].lower() for key in ("size", "side") if isinstance(given.get(key), str)}
    token = shaped(given, SketchToken, place)
    if token.light and token.light[0] > token.light[1] > 0:
        raise FileProblem(f"{place}.light: both are outer radii, so the dim one can't be the smaller.")

    size = token.size or _SIZE_OF_SPAN.get(span, "gargantuan")
    hp = (token.max_hp or _DEFAULT_HP) if token.hp is None else token.hp
    own = [ability(each, f"{place}.abilities[{index}]") for index, each in enumerate(token.abilities)]
    abilities = {ability_key(each.label): each for each in own}
    stowed = (ability_key(name) if ability_key(name) in abilities else name.lower() for name in token.stowed)
    forms = {name: _creature(0, name, [(0, 0)], form, f"{place}.forms.{name}") for name, form in token.forms.items()}
    return Creature(id, letter, squares[0], key=letter if id else "").but(
        **{key: value for key, value in asdict(token).items() if key != "stowed"}
        | {"abilities": abilities, "forms": forms, "gear": dict.fromkeys(stowed, Gear("stowed"))}
        | {key: tuple(kind.strip().lower() for kind in getattr(token, key)) for key in _DAMAGE_LISTS}
        | {
            "name": token.name or letter,
            "side": token.side or ("party" if letter.isupper() else "foe"),
            "size": size,
            "wide": span if span > SPANS[size] else 0,
            "hp": hp,
            "max_hp": token.max_hp or (hp if hp > 0 else _DEFAULT_HP),
            "light": token.light and (token.light[0], max(token.light)),
            "attacks": tuple(attack(each, f"{place}.attacks[{index}]") for index, each in enumerate(token.attacks)),
            "conditions": tuple(_condition(text, place) for text in token.conditions),
            "fields": {key: _field(value, f"{place}.{key}") for key, value in table.items() if key not in given},
        }
    )


def _condition(text: str, place: str) -> Condition:
    """`prone`, or with its level, `frightened 2`."""
    words = text.lower().split()
    if not words:
        raise FileProblem(f"{place}.conditions: a condition needs a name.")
    if len(words) > 1 and re.fullmatch("[0-9]{1,3}", words[-1]):
        return Condition(" ".join(words[:-1]), int(words[-1]))
    return Condition(" ".join(words))


def _field(value: Any, place: str) -> FieldValue:
    if isinstance(value, float):
        return f"{value:g}"
    if not isinstance(value, int | str):
        raise FileProblem(f"{place}: there is no such key, and a ruleset's own field is a number, text, true or false.")
    if isinstance(value, int) and abs(value) > LARGEST_NUMBER:
        raise FileProblem(f"{place}: expected a number of at most {LARGEST_NUMBER}.")
    return value
