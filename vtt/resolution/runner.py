"""Runs tasks until none is left or one needs an answer. What is left waits in the scene, so it saves and undoes."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from vtt.combat.harm import health
from vtt.combat.play import Play, Vanished, Wait
from vtt.errors import Refusal
from vtt.model import tasks
from vtt.model.draft import Draft
from vtt.model.tasks import Pending, Reply
from vtt.resolution import acting, reactions, traps
from vtt.resolution.effects import applying as effects
from vtt.resolution.movement import crossing, forced, walking
from vtt.resolution.pipeline import dealing, defending, performing
from vtt.resolution.whereabouts import go_to_task
from vtt.turns import cycle, opening, underway
from vtt.turns.fighters import followers
from vtt.turns.order import may_begin, on_turn
from vtt.turns.turn import begin_turns

_MOST_TASKS = 50_000

_HANDLERS: dict[type, Callable[[Play, Any], None]] = {
    tasks.Walk: walking.walk,
    tasks.Cross: crossing.cross,
    tasks.React: reactions.react,
    tasks.Fall: forced.fall,
    tasks.JoinIn: acting.join_in,
    tasks.Perform: performing.perform,
    tasks.Defend: defending.defend,
    tasks.Deal: dealing.deal,
    tasks.Suffer: dealing.suffer,
    tasks.Apply: effects.apply_effect,
    tasks.Disarm: traps.disarm,
    tasks.Down: health.down,
    tasks.Concentrate: underway.concentrate,
    tasks.Open: opening.open_fight,
    tasks.Moment: cycle.moment,
}


@contextmanager
def playing(draft: Draft, dice: Sequence[int] = ()) -> Iterator[Play]:
    """Whatever the block leaves to follow runs as it ends, ahead of anything that was already waiting."""
    play = Play(draft, dice)
    yield play
    run(play)


def run(play: Play) -> None:
    _work_through(play)
    play.tell_rolls()


def _work_through(play: Play) -> None:
    draft = play.draft
    stack = list(draft.scene.pending.stack) if draft.scene.pending else []
    if stack:
        draft.change_scene(pending=None)
    roams, play.floor = len(draft.game.scenes) > 1, draft.game.current
    for _ in range(_MOST_TASKS):
        stack += reversed(play.following)
        play.following = []
        if not stack:
            if draft.game.current != play.floor:
                draft.go_to(play.floor)
            return
        waiting = stack.pop()
        if roams:
            go_to_task(draft, waiting.task)
        game, events, play.replies = draft.game, len(draft.events), dict(waiting.replies)
        rolls, play.depth = len(play.untold), waiting.depth
        try:
            _HANDLERS[type(waiting.task)](play, waiting.task)
        except Vanished:
            continue
        except Wait as wait:
            draft.game, play.following = game.but(dice_rolled=draft.game.dice_rolled), []
            del draft.events[events:], play.untold[rolls:]
            stack.append(waiting.but(replies=play.replies))
            draft.change_scene(pending=Pending(tuple(stack), wait.prompt, play.real_dice.left(wait.depth)))
            return
    raise Refusal("These rules set off effects that never end.")


def answer(draft: Draft, reply: Reply, dice: Sequence[int] = ()) -> None:
    pending = draft.scene.pending
    if pending is None or not pending.stack:
        raise Refusal("Nothing is waiting for an answer.")
    *below, top = pending.stack
    top = top.but(replies={**top.replies, pending.prompt.key: reply})
    draft.change_scene(pending=pending.but(stack=(*below, top)))
    run(Play(draft, dice))


def settle(draft: Draft, dice: Sequence[int] = ()) -> None:
    """Decline every open choice and make every open roll."""
    run(Play(draft, dice, unattended=True))


def ask_again(draft: Draft) -> None:
    """After a change that the open question may rest on. It stays only if it still applies."""
    if draft.scene.pending:
        run(Play(draft))


def decline_in_passing(draft: Draft, dice: Sequence[int] = ()) -> None:
    """An offer of help is declined by going on with the game."""
    while (pending := draft.scene.pending) and pending.prompt.passing:
        answer(draft, Reply(pending.prompt.options[-1].key), dice)
        dice = ()


def need_quiet(draft: Draft) -> None:
    """For what can't begin in the middle of something else."""
    decline_in_passing(draft)
    if pending := draft.scene.pending:
        draft.against_rules(f"Answer this first: {pending.prompt.text}")
        settle(draft)


def forget_tasks_of(draft: Draft, id: int) -> None:
    def stands(task: tasks.AnyTask) -> bool:
        if isinstance(task, tasks.Moment):
            return task.who != id or task.name == "advance"
        if isinstance(task, tasks.Defend | tasks.Deal | tasks.Suffer):
            return True  # each passes over whoever has gone
        about = task.use if isinstance(task, tasks.JoinIn | tasks.Perform | tasks.Apply | tasks.Down) else task
        return id not in (getattr(about, "who", None), getattr(about, "target", None))

    if pending := draft.scene.pending:
        kept = [waiting for waiting in pending.stack if stands(waiting.task)]
        for index, waiting in enumerate(kept):
            if isinstance(waiting.task, tasks.Open):
                kept[index] = waiting.but(
                    task=waiting.task.but(who=tuple(who for who in waiting.task.who if who != id))
                )
        draft.change_scene(pending=pending.but(stack=tuple(kept)) if kept else None)


def take_the_floor(draft: Draft, who: int) -> bool:
    """Where turns have no order, acting starts one's own. False if that leaves something to answer first."""
    id = followers(draft.game).get(who, who)
    if may_begin(draft.game, id) and id in on_turn(draft.game):
        with playing(draft) as play:
            begin_turns(play, [id], quiet=play.fight.picked == id)
        if draft.scene.pending:
            draft.say(f"{draft.game.anyone(id).name}'s turn starts with something to answer. Then try again.")
    return draft.scene.pending is None
