"""A suggested turn and the Next that follows it, as one step."""

from vtt.engine.command import Command
from vtt.engine.play.fight import NextTurn
from vtt.errors import AgainstRules
from vtt.model.draft import Draft
from vtt.model.game import Game
from vtt.resolution.runner import need_quiet
from vtt.resolution.upkeep import keep_up
from vtt.tactician.turns import PlayTurn
from vtt.turns.holders import holders
from vtt.turns.order import may_begin
from vtt.turns.queries import spotlit


class PlayAndPass(PlayTurn, frozen=True):
    """The turn stays if a question is open, or if others share it."""

    def run(self, draft: Draft) -> None:
        start = draft.game
        need_quiet(draft)
        keep_up(draft, start)
        super().run(draft)
        if draft.scene.pending or _moment(draft.game) != _moment(start):
            return
        played, told = draft.game, len(draft.events)
        try:
            self._pass(draft)
        except AgainstRules:
            # What was played stands, and the next try says why the turn can't end.
            if played is start:
                raise
            draft.game = played
            del draft.events[told:]

    def _pass(self, draft: Draft) -> None:
        if may_begin(draft.game, self.who[0]) and self.who[0] not in holders(draft.game):
            _run(draft, NextTurn(self.who[0], sparing=True))  # it did nothing, so its turn never began
        held = set(holders(draft.game))
        others = held.intersection(spotlit(draft.game)).difference(self.who)
        if held.intersection(self.who) and not others and not draft.scene.pending:
            _run(draft, NextTurn(sparing=True))


def _run(draft: Draft, command: Command) -> None:
    before = draft.game
    command.run(draft)
    keep_up(draft, before)


def _moment(game: Game) -> tuple[int, int] | None:
    fight = game.scene.fight
    return (fight.round, fight.phase) if fight else None
