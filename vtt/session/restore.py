"""Going back to an earlier version of the open game."""

from vtt.engine.command import Command
from vtt.model.draft import Draft, Rewound
from vtt.model.game import Game


class RestoreVersion(Command, frozen=True):
    game: Game

    def run(self, draft: Draft) -> None:
        draft.game = self.game
        draft.events.append(Rewound())
