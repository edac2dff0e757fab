"""A fight reaches another floor, and takes in any that is being fought there."""

from vtt.combat.play import Play
from vtt.model.fight import Fight
from vtt.turns.opening import place
from vtt.turns.pools import MOST_POINTS
from vtt.turns.schedulers import scheduler_of


def spread(play: Play, scene: int) -> None:
    draft, floors = play.draft, play.fight.floors or (play.game.current,)
    if scene in floors:
        return
    host = play.game.host_of(scene)
    other = host.fight if host else None
    play.change_fight(floors=tuple(sorted({*floors, scene, *(other.floors if other else ())})))
    if host and other:
        draft.game = draft.game.with_scene(host.but(fight=None))
        _merge(play, other)


def _merge(play: Play, other: Fight) -> None:
    """The turn under way here goes on, and so does this fight's count of rounds."""
    fight = play.fight
    groups = max((slot.group for slot in fight.order), default=0)
    for slot in other.order:
        place(play, slot.but(group=slot.group and slot.group + groups))
    shared = {k: min(MOST_POINTS, fight.shared.get(k, 0) + other.shared.get(k, 0)) for k in fight.shared | other.shared}
    play.change_fight(
        shared=shared,
        early=fight.early + other.early,
        declared=fight.declared + other.declared,
        underway=fight.underway + other.underway,
        left_out=tuple(sorted(fight.left_out + other.left_out)),
        unspent=fight.unspent | other.unspent,
        absent=fight.absent | other.absent,
        this_turn=fight.this_turn | other.this_turn,
    )
    play.say("The two fights are now one.")
    scheduler_of(play.rules).merged(play, other)
