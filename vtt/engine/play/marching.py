"""Those who move together go step for step, so all stop when one of them notices a trap or sets one off."""

from itertools import pairwise

from vtt.engine.knowledge.noticing import steps_to_notice
from vtt.engine.play.unseen_blockers import queued
from vtt.model.game import Game
from vtt.model.tasks import Walk
from vtt.tactics.traps import trodden


def stopped_by_traps(game: Game, walks: list[Walk]) -> list[Walk]:
    if not any(placed.trap for placed in game.scene.areas):
        return walks
    safe = {walk.who: steps for walk in walks if (steps := _safe_steps(game, walk)) is not None}
    stops = [(steps + 1, who) for who, steps in safe.items()] if len(walks) > 1 else []
    for walk in walks:
        sooner = min([len(walk.paces), *safe.values(), *(steps - 1 for steps, _ in stops)])
        if noticed := steps_to_notice(game, walk.but(paces=walk.paces[:sooner])):
            stops.append((noticed, walk.who))
    if not stops:
        return walks
    steps, first = min(stops, key=lambda stop: stop[0])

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
