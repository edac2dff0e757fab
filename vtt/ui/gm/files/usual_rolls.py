"""How this table rolls its dice, carried from one game to the next."""

from msgspec.structs import asdict

from vtt.model.fight import TableRolls
from vtt.model.game import Game
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.settings import settings


def note_rolls(rolls: TableRolls) -> None:
    stored = settings()
    for key, on in asdict(rolls).items():
        stored.setValue(f"rolls/{key}", "on" if on else "off")


def with_usual_rolls(desk: Desk, game: Game) -> Game:
    """Those of the open game, or else of the last one. Not for a saved game, which has its own."""
    if game.rolls != TableRolls():
        return game
    if desk.playing:
        return game.but(rolls=desk.game.rolls)
    stored = settings()
    noted = {key: value == "on" for key in asdict(game.rolls) if (value := stored.value(f"rolls/{key}"))}
    return game.but(rolls=TableRolls(**noted))
