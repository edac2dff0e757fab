"""The creatures of a sketch: letters in its grid, and their `[tokens.X]` tables."""

import difflib
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from msgspec.structs import asdict

from vtt.errors import FileProblem
from vtt.geometry.squares import Square, block, square_label
from vtt.importers.sketch.schema import LARGEST_NUMBER, SketchToken, attack, shaped
from vtt.model.abilities import ability_key
from vtt.model.creature import Condition, Creature, FieldValue, Gear
from vtt.model.game import Game
from vtt.rules.grid import SPANS, size_of_span
from vtt.rules.harm import DAMAGE_LISTS
from vtt.rulesets import compendium

_KEYS = SketchToken.__struct_encode_fields__


def read_tokens(rows: list[str], tables: dict[str, Any], ruleset: str) -> tuple[Creature, ...]:
    """`ruleset` is the bundled one whose creatures and spells they may name."""
    letters: dict[str, list[Square]] = {}
    for y, row in enumerate(rows):
        for match in re.finditer("[A-Za-z]", row):
            letters.setdefault(match[0], []).append((match.start(), y))
    for letter in tables:
        if letter not in letters:
            raise FileProblem(f"tokens.{letter}: the grid has no letter {letter}.")
    creatures = []
    for id, (letter, squares) in enumerate(letters.items(), 1):
        creature = _creature(ruleset, id, letter, squares, tables.get(letter, {}))
        x, y = creature.at
        if x + creature.span > len(rows[0]) or y + creature.span > len(rows):
            raise FileProblem(f"tokens.{letter}.size: a {creature.size} creature there would be partly off the map.")
        creatures.append(creature)
    return _numbered(creatures)


def _numbered(creatures: list[Creature]) -> tuple[Creature, ...]:
    """Those that share the name of a bundled creature are told apart."""
    count, seen = Counter(c.name for c in creatures), Counter[str]()
    for place, creature in enumerate(creatures):
        if creature.kind and count[creature.name] > 1:
            seen[creature.name] += 1
            creatures[place] = creature.but(name=f"{creature.name} {seen[creature.name]}")
    return tuple(creatures)


def likely_slips(game: Game) -> list[str]:
    """Any key may be a house rule's field, so one that is nearly ours earns a warning and not an error."""
    known = (*_KEYS, *game.rules.fields)
    return [
        f"tokens.{creature.key}.{key} means nothing under these rules. Did you mean {close[0]}?"
        for creature in game.scene.creatures
        for key in creature.fields
        if key not in known and (close := difflib.get_close_matches(key.lower(), known, 1, 0.75))
    ]


def _creature(ruleset: str, id: int, letter: str, squares: list[Square], table: Any, place: str = "") -> Creature:
    place = place or f"tokens.{letter}"
    span = round(len(squares) ** 0.5)
    if tuple(squares) != block(squares[0], span):
        where = ", ".join(map(square_label, squares[:6])) + (", …" if len(squares) > 6 else "")
        raise FileProblem(f"grid: the letter {letter} ({where}) is not one square block. Give each creature its own.")
    if not isinstance(table, dict):
        raise FileProblem(f"{place}: expected a table.")
    given = {key: value for key, value in table.items() if key in _KEYS}
    given |= {key: given[key].lower() for key in ("size", "side", "temperament") if isinstance(given.get(key), str)}
    token = shaped(given, SketchToken, place)
    if token.light and token.light[0] > token.light[1] > 0:
        raise FileProblem(f"{place}.light: both are outer radii, so the dim one can't be the smaller.")

    with _at(f"{place}.from: "):
        base = compendium.creature(ruleset, token.based_on) if token.based_on else Creature(0, letter)
    size = token.size or (base.size if token.based_on else size_of_span(span))
    hp = (token.max_hp or base.hp) if token.hp is None else token.hp
    own = _abilities(ruleset, token, place)
    abilities = base.abilities | own.abilities
    stowed = (ability_key(name) if ability_key(name) in abilities else name.lower() for name in token.stowed)
    forms = {
        name: _creature(ruleset, 0, name, [(0, 0)], form, f"{place}.forms.{name}") for name, form in token.forms.items()
    }
    read = (
        asdict(token)
        | {key: tuple(kind.strip().lower() for kind in getattr(token, key)) for key in DAMAGE_LISTS}
        | {
            "light": token.light and (token.light[0], max(token.light)),
            "attacks": tuple(attack(each, f"{place}.attacks[{index}]") for index, each in enumerate(token.attacks)),
            "conditions": tuple(_condition(text, place) for text in token.conditions),
        }
    )
    fields = {key: _field(value, f"{place}.{key}") for key, value in table.items() if key not in given}
    return base.but(**{key: read[key] for key in given if key in Creature.__struct_fields__}).but(
        id=id,
        at=squares[0],
        key=letter if id else "",
        kind=_kind(ruleset, base.name) if token.based_on else "",
        side=token.side or ("party" if letter.isupper() else "foe"),
        size=size,
        wide=span if span > SPANS[size] else 0,
        hp=hp,
        max_hp=token.max_hp or (max(hp, base.max_hp) if token.based_on else hp if hp > 0 else base.hp),
        abilities=abilities,
        forms=base.forms | own.forms | forms,
        slots=token.spell_slots or base.slots,
        gear=dict.fromkeys(stowed, Gear("stowed")),
        fields=base.fields | fields,
    )


def _abilities(ruleset: str, token: SketchToken, place: str) -> compendium.AbilityBundle:
    bundles = []
    lists: dict[str, compendium.Section] = {"abilities": "features", "features": "features", "spells": "spells"}
    for key, section in lists.items():
        for index, each in enumerate(getattr(token, key)):
            if isinstance(each, dict) and each.keys().isdisjoint(("name", "label", "from")):
                raise FileProblem(f"{place}.{key}[{index}]: the key name is missing.")
            with _at(f"{place}.{key}[{index}]{': ' if isinstance(each, str) or 'from' in each else '.'}"):
                bundles.append(compendium.bundle(ruleset, each, section))
    return compendium.gathered(bundles)


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except FileProblem as error:
        raise FileProblem(f"{place}{error}") from error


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


def _kind(ruleset: str, name: str) -> str:
    from vtt.storage.bestiary import bundled_key  # late, as most sketches need nothing of the library

    return bundled_key(ruleset, name)
