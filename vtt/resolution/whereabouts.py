"""Each task runs on the floor of the creature that it is about."""

from vtt.model import tasks
from vtt.model.draft import Draft


def go_to_task(draft: Draft, task: tasks.AnyTask) -> None:
    """One that is about nobody runs where the last one did."""
    home = draft.game.home_of(_subject(task))
    if home and home.id != draft.game.current:
        draft.go_to(home.id)


def _subject(task: tasks.AnyTask) -> int | None:
    match task:
        case tasks.Defend() | tasks.Deal():
            return task.blows[0].who if task.blows else None
        case tasks.Suffer():
            return task.blow.who
        case tasks.Perform() | tasks.JoinIn() | tasks.Apply() | tasks.Down():
            return task.use.who or task.use.target
        case tasks.Open():
            return next((id for id in (*task.who, None) if id not in task.totals), None) or next(iter(task.who), None)
    return getattr(task, "who", None)
