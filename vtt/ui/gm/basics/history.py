"""Undo, redo and overruling."""

from collections.abc import Callable

from vtt.ui.gm.shell.actions import Action
from vtt.ui.gm.shell.desk import Desk
from vtt.ui.widgets import icon_button, plain_tip


def install(desk: Desk) -> None:
    session = desk.session
    _add_step(desk, "Undo", ("Ctrl+Z",), session.undo, lambda: session.undo_label, place=0)
    _add_step(desk, "Redo", ("Ctrl+Shift+Z", "Ctrl+Y"), session.redo, lambda: session.redo_label, place=1)
    desk.actions.add(
        Action("Edit", "Overrule the last refusal", desk.overrule, ("!",), "mdi6.gavel", 0, lambda: desk.can_overrule)
    )


def _add_step(
    desk: Desk, verb: str, keys: tuple[str, ...], step: Callable[[], None], what: Callable[[], str | None], place: int
) -> None:
    def wording() -> str:
        return f"{verb} {what() or ''}".strip()

    def run() -> None:
        done = wording()
        desk.tools.active.cancel()
        step()
        desk.toasts.show(done.replace(verb, f"{verb[:-1]}id", 1) + ".", key="history")

    action = Action("Edit", verb, run, keys, f"mdi6.{verb.lower()}", 0, lambda: what() is not None, wording=wording)
    desk.actions.add(action)
    button = icon_button(action.icon, verb, lambda: desk.actions.run(action))
    desk.header.insertWidget(place, button)

    def follow() -> None:
        button.setEnabled(what() is not None)
        button.setToolTip(plain_tip(f"{wording()} ({keys[0]})"))

    desk.changed.connect(follow)
