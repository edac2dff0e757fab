"""All that the players' window is given."""

from msgspec import Struct

from vtt.geometry.squares import Square
from vtt.view.board import BoardView
from vtt.view.turn import PublicTurn


class PlayerView(Struct, frozen=True):
    board: BoardView
    turn: PublicTurn | None = None
    explanation: tuple[str, ...] = ()  # a heading, then reasons


class Walk(Struct, frozen=True):
    """The part of a move that the players see."""

    token: int  # `TokenView.key`
    path: tuple[Square, ...]
