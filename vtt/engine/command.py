"""The base of every change to a game."""

import re

from vtt.model.draft import Draft
from vtt.model.record import Record


class Command(Record, frozen=True):
    def run(self, draft: Draft) -> None:
        """Make the change, or raise a `Refusal`. No I/O."""
        raise NotImplementedError

    @property
    def label(self) -> str:
        """What follows "Undo" in the menu."""
        return re.sub(r"(?<!^)(?=[A-Z])", " ", type(self).__name__).lower()


class Together(Command, frozen=True):
    """Several commands as one step of history: all of them happen, or none."""

    commands: tuple[Command, ...]

    def run(self, draft: Draft) -> None:
        for command in self.commands:
            command.run(draft)

    @property
    def label(self) -> str:
        return self.commands[0].label if self.commands else "nothing"
