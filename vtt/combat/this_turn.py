"""Keeping count of what each creature does and suffers in the turn under way, whoever's that is."""

from typing import Any

from vtt.combat.play import Play


def note(play: Play, who: int, **more: tuple[Any, ...]) -> None:
    """Adds to the fields of its `ThisTurn`."""
    if (fight := play.game.scene.fight) and any(more.values()):
        so_far = fight.so_far(who)
        rewrite(play, who, **{key: getattr(so_far, key) + added for key, added in more.items()})


def rewrite(play: Play, who: int, **changes: tuple[Any, ...]) -> None:
    if fight := play.game.scene.fight:
        play.change_fight(this_turn={**fight.this_turn, who: fight.so_far(who).but(**changes)})
