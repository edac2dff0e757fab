"""Who may act now."""

from vtt.memo import memo
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.turns.fighters import phase_of
from vtt.turns.pools import refilled
from vtt.turns.schedulers import scheduler_of


@memo(8)
def on_turn(game: Game) -> tuple[int, ...]:
    """Who may spend from their own pools, or from their side's."""
    return scheduler_of(game.rules).on_turn(game, game.scene.fight) if game.scene.fight else ()


def on_the_floor(game: Game) -> tuple[int, ...]:
    """In a phase of single turns, those who are taking theirs."""
    return scheduler_of(game.rules).on_the_floor(game, game.scene.fight) if game.scene.fight else ()


def whose_turn(game: Game) -> str:
    """For the end of a refusal."""
    if phase := phase_of(game):
        return f"this is the {phase.name} phase"
    names = [game.anyone(id).name for id in on_turn(game)]
    return f"it is {' or '.join(names[:3])}'s" if names else "nobody is acting"


def may_begin(game: Game, id: int) -> bool:
    """Its turn would start if it acted now."""
    return id in _may_begin(game)


@memo(8)
def _may_begin(game: Game) -> frozenset[int]:
    return frozenset(scheduler_of(game.rules).may_begin(game, game.scene.fight) if game.scene.fight else ())


def as_if_begun(game: Game, creature: Creature) -> Creature:
    """With the pools that it would have to act with."""
    fight = game.scene.fight
    if fight is None or not may_begin(game, creature.id) or creature.id in fight.begun:
        return creature
    pools = refilled(game, creature, "turn")
    return creature if pools == creature.pools else creature.but(pools=pools)


def as_shown(game: Game, creature: Creature) -> Creature:
    """While nobody has the floor, its meters show what it would start with. Otherwise, what it has to react with."""
    return creature if game.scene.fight and game.scene.fight.acting else as_if_begun(game, creature)
