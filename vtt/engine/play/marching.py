"""Several who move together go step for step, so all stop when one of them sets off a trap."""

from itertools import pairwise

from vtt.engine.play.unseen_blockers import queued
from vtt.model.game import Game
from vtt.model.tasks import Walk
from vtt.tactics.traps import trodden


def stopped_by_traps(game: Game, walks: list[Walk]) -> list[Walk]:
    if len(walks) < 2 or not any(placed.trap for placed in game.scene.areas):
        return walks
    safe = {walk.who: steps for walk in walks if (steps := _safe_steps(game, walk)) is not None}
    if not safe:
        return walks
    first = min(safe, key=safe.__getitem__)
    steps = safe[first] + 1

    def cut(walk: Walk) -> Walk:
        if walk.who == first:
            return walk.but(paces=walk.paces[:steps], bumps=False)
        return walk.but(paces=walk.paces[: min(steps, safe.get(walk.who, steps))], bumps=True)

    lined_up = [walk.but(bumps=False) for walk in queued(game, [cut(walk) for walk in walks]) if walk.paces]
    # It goes last, so that the trap finds the others where they stop.
    return sorted(lined_up, key=lambda walk: walk.who == first)


def _safe_steps(game: Game, walk: Walk) -> int | None:
    mover = game.scene.creature(walk.who)
    places = [mover, *(mover.but(at=pace.to, squeezing=pace.squeezing) for pace in walk.paces)]
    return next((index for index, step in enumerate(pairwise(places)) if trodden(game, *step)), None)
