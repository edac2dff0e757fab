"""Writing the GM's present scene for other people and other tools, from the window or from the command line."""

import sys
from pathlib import Path
from typing import Literal

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from vtt.importers.uvtt.writing import lost_in_export, to_uvtt
from vtt.model.floors import by_itself
from vtt.model.fog import Fog
from vtt.model.game import Game
from vtt.model.links import renumbered
from vtt.model.table import TableSettings
from vtt.pictures.decoding import encode
from vtt.projection.gm.view import gm_view
from vtt.projection.players.copy import player_safe
from vtt.projection.players.view import player_view
from vtt.storage import vttmap
from vtt.storage.atomic import write_atomically
from vtt.storage.replacing_saves import write_game, write_players_copy
from vtt.ui.board.image import render_image
from vtt.ui.exports.pdf import Paper, write_pdf
from vtt.ui.exports.pictures import write_png
from vtt.ui.exports.redrawing import REDRAWING
from vtt.ui.jobs import Progress
from vtt.view.board import BoardView

# "table" is the bare map, to lay under miniatures: all of it, lit, with no creatures and no secrets.
Audience = Literal["gm", "players", "table"]

_USUAL_SQUARE = 70
_USUAL_SIDE = 8192


def start_qt() -> None:
    """Fonts and icons need an application, even with no window."""
    if QApplication.instance() is None:
        QApplication.setDesktopSettingsAware(False)  # an exported map owes nothing to the desktop's theme
        # Offscreen, Qt finds none of Windows' fonts.
        QApplication(["vtt", "-platform", "windows"] if sys.platform == "win32" else [])


def share(
    game: Game,
    path: Path,
    audience: Audience = "gm",
    square: int | None = None,
    paper: Paper | None = None,
    progress: Progress = lambda fraction, text: None,
) -> tuple[str, ...]:
    """The suffix picks the format: `.vttmap`, `.png`, `.pdf`, or else Universal VTT. Returns what that loses.

    `progress` may raise `Cancelled`, and then nothing is written.
    """
    match path.suffix.lower():
        case vttmap.SUFFIX:
            copy = _scene_alone(game) if audience == "gm" else player_safe(game, REDRAWING)
            progress(0.9, "")
            (write_game if audience == "gm" else write_players_copy)(copy, path)
        case ".png":
            write_png(_view(game, audience), path, square or _usual_square(game), progress)
        case ".pdf":
            write_pdf(_view(game, audience), path, paper, progress)
        case _:
            game = player_safe(game, REDRAWING) if audience == "players" else game
            data = to_uvtt(game, None if game.scene.backdrop else _drawn(game, progress))
            progress(1, "")
            write_atomically(path, data)
            return lost_in_export(game.scene)
    return ()


def _scene_alone(game: Game) -> Game:
    """The log and the handouts belong to the whole game, and may tell of other scenes."""
    table = game.table.but(handouts=(), handout=None)
    links = renumbered(game.links, {game.current: game.current}, 1)
    return game.but(scenes=(by_itself(game),), shown=game.current, log=(), log_pages=(), table=table, links=links)


def _view(game: Game, audience: Audience) -> BoardView:
    if audience == "gm":
        return gm_view(game)
    if audience == "table":
        bare = game.scene.but(creatures=(), areas=(), lights=(), fight=None, pending=None, fog=Fog(), ambient="bright")
        game = game.with_scene(bare).but(table=TableSettings())
    return player_view(game.but(shown=game.current, table=game.table.but(miniatures=False))).board


def _usual_square(game: Game) -> int:
    return min(_USUAL_SQUARE, _USUAL_SIDE // max(game.scene.columns, game.scene.rows))


def _drawn(game: Game, progress: Progress) -> bytes:
    """Other tools need a picture, and draw their own grid and doors on it."""
    bare = replace(_view(game, "table"), doors=())
    return encode(render_image(bare, _usual_square(game), grid=False, progress=progress))
