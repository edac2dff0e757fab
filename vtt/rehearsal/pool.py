"""Many runs, shared among the machine's cores."""

import multiprocessing
import os
import random
from collections.abc import Iterator

from vtt.errors import Refusal
from vtt.model.game import Game
from vtt.model.traits import is_down
from vtt.rehearsal.run import Outcome, Run, staged

_WORTH_A_PROCESS = 4  # runs

_game: Game  # in a worker


def outcomes(game: Game, runs: int, seed: int, cores: int | None = None) -> Iterator[Outcome]:
    """In an order that the number of cores doesn't change. Closing it stops the work."""
    game, dice = staged(game), random.Random(seed)
    if len({c.side == "foe" for c in game.scene.creatures if not is_down(game.rules, c)}) < 2:
        raise Refusal("A rehearsal needs someone of the party and a foe, both on their feet.")
    seeds = [dice.getrandbits(48) for _ in range(runs)]
    workers = min(cores or os.cpu_count() or 1, runs // _WORTH_A_PROCESS)
    if workers < 2 and cores is not None:
        yield from (Run(game, each).outcome() for each in seeds)
        return
    # Spawned, as a forked copy of a process with Qt's threads in it may hang.
    with multiprocessing.get_context("spawn").Pool(max(1, workers), _start, (game,)) as pool:
        yield from pool.imap(_play, seeds)


def _start(game: Game) -> None:
    global _game
    _game = game


def _play(seed: int) -> Outcome:
    return Run(_game, seed).outcome()
