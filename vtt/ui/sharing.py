"""Writing a game for other people and other tools, from the window or from the command line."""

from pathlib import Path
from typing import Literal

from PySide6.QtWidgets import QApplication

from vtt.importers.uvtt_export import to_uvtt
from vtt.model.game import Game
from vtt.projection.gm import gm_view
from vtt.projection.players import player_view
from vtt.storage.atomic import write_atomically
from vtt.ui.exports.pdf import write_pdf
from vtt.ui.exports.pictures import write_png
from vtt.view.board import BoardView

Audience = Literal["gm", "players"]
Paper = Literal["A4", "Letter"]

_USUAL_SQUARE = 70
_USUAL_SIDE = 8192


def start_qt() -> None:
    """Fonts and icons need an application, even with no window."""
    if QApplication.instance() is None:
        QApplication([])


def whole_view(game: Game, audience: Audience) -> BoardView:
    return gm_view(game) if audience == "gm" else player_view(game.but(shown=game.current)).board


def write_picture(view: BoardView, path: Path, square: int | None = None, paper: Paper | None = None) -> None:
    if path.suffix.lower() == ".pdf":
        write_pdf(view, path, paper)
    else:
        write_png(view, path, square or _USUAL_SQUARE)


def write_universal(game: Game, path: Path) -> None:
    write_atomically(path, to_uvtt(game))
