"""Who may act now."""

from vtt.memo import memo
from vtt.model.game import Game
from vtt.turns.fighters import phase_of
from vtt.turns.schedulers import scheduler_of


@memo(8)
def on_turn(game: Game) -> tuple[int, ...]:
    """Who may spend from their own pools, or from their side's."""
    return scheduler_of(game.rules).on_turn(game, game.scene.fight) if game.scene.fight else ()


@memo(8)
def on_the_floor(game: Game) -> tuple[int, ...]:
    """In a phase of single turns, those who are taking theirs."""
    return scheduler_of(game.rules).on_the_floor(game, game.scene.fight) if game.scene.fight else ()


def whose_turn(game: Game) -> str:
    """For the end of a refusal."""
    if phase := phase_of(game):
        return f"this is the {phase.name} phase"
    names = [game.scene.creature(id).name for id in on_turn(game)]
    return f"it is {' or '.join(names[:3])}'s" if names else "nobody is acting"
