"""What a kind of line consists of."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from vtt.console.parsing.words import Words
from vtt.engine.command import Command
from vtt.model.game import Game


@dataclass(frozen=True)
class Answer:
    text: str
    data: dict[str, Any] = field(default_factory=dict)  # its keys are public: scripts rely on them


@dataclass(frozen=True)
class Verb:
    """A question answers at once. A change gives a command, which is applied once the whole line has been read."""

    usage: str  # starts with the verb
    help: str
    read: Callable[[Words], Answer | Command]
    tells: Callable[[Command, Game], dict[str, Any]] | None = None  # more keys, from a change and the game before it

    @property
    def name(self) -> str:
        return self.usage.split()[0]
