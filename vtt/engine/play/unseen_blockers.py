"""What creatures that the party doesn't know of do to its moves. Its routes are found without them."""

from vtt.advice.routes.provoking import provoked, zones
from vtt.model.creature import Creature
from vtt.model.game import Game
from vtt.model.tasks import Pace, Walk
from vtt.tactics.movement.space import crowding, may_share
from vtt.tactics.sight.party import as_party_knows


def with_strangers(game: Game, mover: Creature, paces: list[Pace], fighting: bool) -> list[Pace]:
    """They still stop it, and still react."""
    known = {creature.id for creature in as_party_knows(game).scene.creatures}
    if len(known) == len(game.scene.creatures):
        return paces
    xs, ys = zip(mover.at, *(pace.to for pace in paces), strict=True)
    grips = zones(game, mover, (min(xs), min(ys), max(xs), max(ys))) if fighting else {}
    grips = {id: zone for id, zone in grips.items() if id not in known}
    walked: list[Pace] = []
    free, at = 0, mover.at
    for pace in paces:
        met = crowding(game, mover.but(at=pace.to, squeezing=pace.squeezing))
        if any(other.id not in known for other in met):
            return walked[:free]
        walked.append(pace.but(provokes=(*pace.provokes, *provoked(game.rules.grid, grips, at, grips, pace.to))))
        free, at = free if met else len(walked), pace.to
    return walked


def queued(game: Game, walks: list[Walk]) -> list[Walk]:
    """Several who are stopped at one place line up behind each other."""
    by_id = {walk.who: walk for walk in walks}

    def end(walk: Walk) -> Creature:
        mover = game.scene.creature(walk.who)
        return mover.but(at=walk.paces[-1].to, squeezing=walk.paces[-1].squeezing) if walk.paces else mover

    def must_give_way(walk: Walk) -> bool:
        if not walk.paces:
            return False
        there = end(walk)
        if walk.bumps and any(other.id not in by_id for other in crowding(game, there)):
            return True
        rivals = (
            other for other in by_id.values() if other is not walk and not may_share(game.rules, there, end(other))
        )
        met = (other for other in rivals if not set(there.squares).isdisjoint(end(other).squares))
        return any(walk.bumps or (other.bumps and not other.paces) for other in met)

    if any(walk.bumps for walk in walks):
        while late := next(filter(must_give_way, reversed(by_id.values())), None):
            by_id[late.who] = late.but(paces=late.paces[:-1], bumps=True)
    return list(by_id.values())
