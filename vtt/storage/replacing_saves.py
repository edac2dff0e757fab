"""Writing a `.vttmap` outside the window's Save, without losing the one that it replaces."""

import os
from pathlib import Path

from vtt.errors import FileProblem
from vtt.model.game import Game
from vtt.storage import vttmap
from vtt.storage.home import home
from vtt.storage.saving import save_keeping_previous
from vtt.storage.versions import Versions


def write_game(game: Game, path: Path) -> None:
    """A file that it replaces goes under Earlier versions, or else stays."""
    path = Path(os.path.realpath(path))
    if _holds_something(path):
        save_keeping_previous(game, path, Versions(home()), must_keep=True)
    else:
        vttmap.save(game, path)


def write_players_copy(copy: Game, path: Path) -> None:
    """It replaces only an earlier copy: two names given the wrong way round must not cost the GM a game."""
    path = Path(os.path.realpath(path))
    if _holds_something(path) and not vttmap.is_players_copy(path):
        raise FileProblem(f"{path.name} may be a GM's game, so no player-safe copy replaces it. Choose another name.")
    vttmap.save(copy, path, players_copy=True)


def _holds_something(path: Path) -> bool:
    try:
        return path.is_file() and path.stat().st_size > 0
    except OSError:  # the write that follows says what is wrong
        return False
