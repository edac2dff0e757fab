"""Whose turn Next would end."""

from vtt.model.game import Game
from vtt.turns.fighters import followers
from vtt.turns.order import on_the_floor
from vtt.turns.queries import spotlit


def holders(game: Game) -> tuple[int, ...]:
    """With the mounts and summons that act in it, and any who have fallen during it."""
    if (fight := game.scene.fight) is None:
        return ()
    own = on_the_floor(game) or (fight.acting if fight.picked is None else (fight.picked,))
    led = followers(game)
    return (*own, *(id for id in spotlit(game) if id not in own and led.get(id) in own))
