"""Changes to the library that came with a step of the game, and undo and redo with it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from vtt.errors import VttError
from vtt.model.draft import Event, Rewound
from vtt.model.game import Game
from vtt.storage.library import Entries, Library, LibraryEdit
from vtt.ui.gm.shell.desk import Desk


@dataclass
class _Step:
    before: Game
    after: Game
    undoings: tuple[LibraryEdit, ...]  # as the messages hold them
    reversal: list[LibraryEdit]  # what takes the library to the other side of the step, from the last to the first
    left: Entries  # the library as the step left it
    done: bool = True


class LibrarySteps:
    def __init__(self, desk: Desk, library: Library, changed: Callable[[tuple[str, ...]], object]) -> None:
        self._desk, self._library, self._changed = desk, library, changed
        self._steps: list[_Step] = []
        self._undoings: list[LibraryEdit] | None = None
        self._game = desk.game
        desk.session.listeners.append(self._follow)

    def write(self, change: LibraryEdit) -> LibraryEdit:
        """Gives the change that undoes it."""
        undoing = self._library.change(change)
        if self._undoings is not None:
            self._undoings.append(undoing)
        self._changed(tuple(change.put))
        return undoing

    @contextmanager
    def together(self) -> Iterator[None]:
        """What is written inside goes with the one step that the game takes there, if it takes one."""
        before, undoings = self._desk.game, list[LibraryEdit]()
        self._undoings = undoings
        try:
            yield
        finally:
            self._undoings = None
        if undoings and self._desk.game is not before:
            kept = {id(game) for _, game in self._desk.session.history}
            self._steps = [step for step in self._steps if id(step.after) in kept]
            self._steps.append(_Step(before, self._desk.game, tuple(undoings), undoings, self._library.read()))

    def came_with_last_step(self, undoing: LibraryEdit) -> bool:
        return any(step.after is self._game and undoing in step.undoings for step in self._steps)

    def _follow(self, events: tuple[Event, ...]) -> None:
        last, self._game = self._game, self._desk.game
        for step in self._steps if any(isinstance(event, Rewound) for event in events) else ():
            if (last is step.after and self._game is step.before) if step.done else self._game is step.after:
                try:
                    self._reverse(step)
                except VttError as error:
                    self._desk.report(error)

    def _reverse(self, step: _Step) -> None:
        """An entry that has been edited since stays as it is."""
        now = self._library.read()

        def untouched(key: str) -> bool:
            return now.get(key) == step.left.get(key)

        step.reversal = [
            self.write(
                LibraryEdit(
                    {key: entry for key, entry in change.put.items() if untouched(key)},
                    tuple(filter(untouched, change.drop)),
                    {key: parts for key, parts in change.origins.items() if untouched(key)},
                )
            )
            for change in reversed(step.reversal)
        ]
        step.left, step.done = self._library.read(), not step.done
