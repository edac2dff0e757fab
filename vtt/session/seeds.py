"""Where luck enters a game."""

import secrets

from vtt.model.game import Game


def freshly_seeded(game: Game) -> Game:
    """A game that has rolled no dice gets a seed of its own, or every copy of a map would roll alike."""
    return game if game.dice_rolled else game.but(seed=secrets.randbits(48))


def seeded(game: Game, seed: int | None) -> Game:
    """With a seed the dice repeat, whatever the game has rolled before."""
    return freshly_seeded(game) if seed is None else game.but(seed=seed, dice_rolled=0)
