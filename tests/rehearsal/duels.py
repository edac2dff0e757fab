"""Fights that take a moment."""

import tomli_w

from vtt.importers.sketch.reading import read_sketch

SURE = {"hp": 100, "attacks": [{"name": "Maul", "bonus": 30, "damage": "12"}]}
DOOMED = {"hp": 1, "attacks": [{"name": "Twig", "bonus": 0, "damage": "1"}]}
EVEN = {"hp": 8, "ac": 10, "attacks": [{"name": "Club", "bonus": 3, "damage": "1d6"}]}


def duel_text(hero=EVEN, foe=EVEN, grid="Ab.", rules="dnd5e"):
    tokens = {"A": {"name": "Ansa"} | hero, "b": {"name": "Brute"} | foe}
    return tomli_w.dumps({"rules": rules, "grid": grid, "tokens": {key: tokens[key] for key in tokens if key in grid}})


def duel(*args, **kwargs):
    return read_sketch(duel_text(*args, **kwargs))
