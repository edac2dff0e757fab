"""Beginning and ending turns, whoever the scheduler gives them to."""

from collections.abc import Iterable

from vtt.combat.play import Play
from vtt.model.creature import TurnSoFar
from vtt.model.tasks import Moment
from vtt.rules.turns import MOVEMENT
from vtt.turns.fighters import followers, phase_of, sits_out
from vtt.turns.lingering import rearm_areas
from vtt.turns.pools import refilled


def end_turns(play: Play, ids: Iterable[int]) -> None:
    ending = list(ids)
    led = [id for id, leader in followers(play.game).items() if leader in ending and id in play.fight.acting]
    play.then(*(Moment("turn_end", id) for id in dict.fromkeys(ending + led)))


def is_untouched(play: Play, ids: Iterable[int]) -> bool:
    return not any(c.so_far.acted or c.so_far.moved or c.so_far.attacks for c in play.anywhere(ids))


def put_back(play: Play, ids: Iterable[int]) -> None:
    """Their turns wait, to go on later without starting again."""
    fight, led, waiting = play.fight, followers(play.game), set(ids)
    paused = tuple(id for id in fight.acting if id in waiting or led.get(id) in waiting)
    play.change_fight(
        acting=tuple(id for id in fight.acting if id not in paused), begun=(*fight.begun, *paused), picked=None
    )


def _forget_last_turn(play: Play) -> None:
    """With any movement that was given out of turn."""
    for _ in play.draft.each_floor():
        for creature in play.present(play.fight.this_turn):
            if creature.id not in play.fight.acting + play.fight.begun and creature.pools.get(MOVEMENT):
                play.change(creature.id, pools={**creature.pools, MOVEMENT: 0})
    if play.fight.this_turn:
        play.change_fight(this_turn={})


def begin_turns(play: Play, ids: Iterable[int], *, quiet: bool = False) -> None:
    starting = list(ids)
    starting += [id for id, leader in followers(play.game).items() if leader in starting and id not in starting]
    _forget_last_turn(play)
    fight, phase = play.fight, phase_of(play.game)
    fresh = [id for id in starting if id not in fight.begun]
    play.change_fight(acting=(*fight.acting, *starting), begun=tuple(id for id in fight.begun if id not in starting))
    if phase is None or phase.turns:
        for _ in play.draft.each_floor():
            for creature in play.present(fresh):
                pools = refilled(play.game, creature, "turn")
                play.change(creature.id, pools=pools, diagonals=0, so_far=TurnSoFar())
            rearm_areas(play)
        play.then(*(Moment("turn_start", id) for id in fresh))
    names = [c.name for c in play.anywhere(starting) if not sits_out(play.game, c) and c.id not in followers(play.game)]
    if names and phase is None and not quiet:
        play.say(f"{' and '.join(names)}'s turn.")
    play.then(Moment("settle"))
