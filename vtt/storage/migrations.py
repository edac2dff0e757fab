"""Bringing an older file's JSON up to the present format."""

from collections.abc import Callable
from typing import Any

VERSION = 1

# MIGRATIONS[n] turns the `game.json` of version n into that of version n + 1. A new field with a default needs none.
MIGRATIONS: dict[int, Callable[[Any], Any]] = {}


def migrate(game: Any, version: int) -> Any:
    for step in range(version, VERSION):
        game = MIGRATIONS[step](game)
    return game
