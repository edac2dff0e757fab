"""Whom a turn is suggested for. It is asked after every change, so it leaves the tactician unloaded."""

from typing import NamedTuple

from vtt.model.game import Game
from vtt.model.record import find
from vtt.model.traits import is_down
from vtt.projection.turn.reminders import answering
from vtt.turns.holders import holders
from vtt.turns.order import may_begin
from vtt.turns.queries import spotlit


class Cast(NamedTuple):
    who: tuple[int, ...]
    in_turn: bool = True  # if not, only the first who has something to do acts, and the turn stays where it is


def monsters_up(game: Game, selection: tuple[int, ...]) -> Cast | None:
    """All who share the turn, or one who could take it, or those who may answer another's. The selected come first."""

    def foes(ids: tuple[int, ...]) -> tuple[int, ...]:
        found = (id for id in ids if (here := find(game.scene.creatures, id)) and here.side == "foe")
        return tuple(sorted(found, key=lambda id: id not in selection))

    if sharing := foes(holders(game)):
        return Cast(tuple(id for id in sharing if not is_down(game.rules, game.scene.creature(id))) or sharing[:1])
    if free := foes(tuple(id for id in spotlit(game) if may_begin(game, id))):
        return Cast(free[:1])
    return Cast(able, in_turn=False) if (able := foes(answering(game))) else None


def asked_for(game: Game, ids: tuple[int, ...]) -> Cast:
    if sharing := tuple(id for id in ids if id in holders(game)):
        return Cast(sharing)
    free = tuple(id for id in ids if may_begin(game, id))
    return Cast(free[:1]) if free else Cast(ids, in_turn=False)
