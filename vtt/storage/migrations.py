"""Bringing an older file's JSON up to the present format."""

from collections.abc import Callable
from typing import Any

from vtt.model.game import Game
from vtt.storage.format_2.games import upgraded_game
from vtt.storage.format_2.questions import asked_again

VERSION = 3

# MIGRATIONS[n] turns the `game.json` of version n into that of version n + 1. A new field with a default needs none.
# None changes its argument, whose parts the steps of a journal share.
MIGRATIONS: dict[int, Callable[[Any], Any]] = {
    # Version 2 keeps most of a long log in `log_pages`, which a reader of version 1 would drop without a word.
    1: lambda game: game,
    2: upgraded_game,
}

# What a migration raises for JSON that no version wrote.
MISSHAPEN = (LookupError, TypeError, AttributeError, ValueError)


def migrate(game: Any, version: int) -> Any:
    for step in range(version, VERSION):
        game = MIGRATIONS[step](game)
    return game


def resumed(game: Game, version: int) -> Game:
    """The last step, which needs a game that has been found sound."""
    return asked_again(game) if version <= 2 else game
