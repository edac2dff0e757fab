"""Many runs, shared among the machine's cores."""

import os
import random
from collections.abc import Generator

from vtt.errors import Refusal
from vtt.model.game import Game
from vtt.model.traits import is_down
from vtt.rehearsal.run import Outcome, Run, staged
from vtt.rehearsal.workers import Heed, attempt, in_workers

_WORTH_A_PROCESS = 4  # runs
_MOST_WORKERS = 60  # Windows can't wait on many more


def check_sides(game: Game) -> None:
    sides = {creature.side for creature in game.scene.creatures if not is_down(game.rules, creature)}
    if "foe" not in sides or len(sides) < 2:
        raise Refusal("A rehearsal needs someone of the party and a foe, both on their feet.")


def outcomes(
    game: Game, runs: int, seed: int, cores: int | None = None, heed: Heed | None = None
) -> Generator[Outcome, None, None]:
    """In an order that the number of cores doesn't change. Closing it stops the work."""
    check_sides(game)
    game, dice = staged(game), random.Random(seed)
    seeds = [dice.getrandbits(48) for _ in range(runs)]
    workers = min(cores or os.cpu_count() or 1, runs // _WORTH_A_PROCESS, _MOST_WORKERS)
    if workers < 2 and cores is not None:
        yield from (attempt(_play, game, each) for each in seeds)
    else:
        yield from in_workers(_play, game, seeds, max(1, workers), heed)


def replay(game: Game, seed: int, heed: Heed | None = None) -> tuple[Game, ...]:
    """The run with an outcome's seed: the game as it begins, and after each turn."""
    (turns,) = in_workers(_turns, staged(game), [seed], 1, heed)
    return turns


def _play(game: Game, seed: int) -> Outcome:
    return Run(game, seed).outcome()


def _turns(game: Game, seed: int) -> tuple[Game, ...]:
    run = Run(game, seed)
    turns = tuple(run.turns())
    # A fight may end between turns, as when a fire burns the last foe.
    return turns if run.game is turns[-1] else (*turns, run.game)
