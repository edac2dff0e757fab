"""Bringing an older file's JSON up to the present format."""

from collections.abc import Callable
from typing import Any

VERSION = 2

# MIGRATIONS[n] turns the `game.json` of version n into that of version n + 1. A new field with a default needs none.
MIGRATIONS: dict[int, Callable[[Any], Any]] = {
    # Version 2 keeps most of a long log in `log_pages`, which a reader of version 1 would drop without a word.
    1: lambda game: game,
}


def migrate(game: Any, version: int) -> Any:
    for step in range(version, VERSION):
        game = MIGRATIONS[step](game)
    return game
