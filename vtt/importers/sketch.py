"""Sketches: maps typed as TOML."""

import tomllib
from pathlib import Path

import msgspec

from vtt.geometry.terrain import FLOOR
from vtt.geometry.walls import Wall
from vtt.model.creature import Creature
from vtt.model.fog import Fog
from vtt.model.game import Game, new_game
from vtt.model.scene import Scene
from vtt.rules.loading import DEFAULT_RULES, load_ruleset

_SIZE_OF_SPAN = {1: "medium", 2: "large", 3: "huge"}


def read_sketch(text: str, folder: Path | None = None) -> Game:
    sketch = tomllib.loads(text)
    rows = sketch["grid"].split()
    letters: dict[str, list[tuple[int, int]]] = {}
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            if letter.isalpha():
                letters.setdefault(letter, []).append((x, y))
    creatures = []
    for id, (letter, squares) in enumerate(letters.items(), 1):
        given = dict(sketch.get("tokens", {}).get(letter, {}))
        span = round(len(squares) ** 0.5)
        given["conditions"] = [{"name": name} for name in given.get("conditions", [])]
        own = {key: given.pop(key) for key in list(given) if key not in Creature.__struct_fields__}
        side = "party" if letter.isupper() else "foe"
        base = {"id": id, "name": letter, "key": letter, "at": squares[0], "side": side, "fields": own}
        base |= {"size": _SIZE_OF_SPAN.get(span, "gargantuan"), "max_hp": given.get("hp", 10)}
        creatures.append(msgspec.convert(base | given, Creature))
    drawn = list(enumerate(sketch.get("walls", []), 1))
    scene = Scene(
        1,
        "Sketch",
        tuple("".join(FLOOR if letter.isalpha() else letter for letter in row) for row in rows),
        walls=tuple(Wall(id, tuple(w["from"]), tuple(w["to"]), w.get("kind", "wall")) for id, w in drawn),
        opened=frozenset(id for id, w in drawn if w.get("open")),
        ambient=sketch.get("light", "bright"),
        fog=Fog(sketch.get("fog", "off")),
        creatures=tuple(creatures),
    )
    return new_game(load_ruleset(sketch.get("rules", DEFAULT_RULES), folder), scene)
