"""A suggested turn and the Next that follows it, as one step."""

from contextlib import suppress

from vtt.engine.apply import apply
from vtt.engine.command import Command
from vtt.engine.play.fight import NextTurn
from vtt.errors import AgainstRules
from vtt.model.draft import Draft
from vtt.model.floors import beside
from vtt.model.game import Game
from vtt.model.record import find
from vtt.resolution.runner import need_quiet
from vtt.resolution.upkeep import keep_up
from vtt.tactician.turns import PlayTurn, suggestions
from vtt.turns.holders import holders
from vtt.turns.order import may_begin
from vtt.turns.queries import spotlit


class PlayAndPass(PlayTurn, frozen=True):
    """The turn stays if a question is open, if others share it, or if passing could take the screens off its deeds."""

    def run(self, draft: Draft) -> None:
        start = draft.game
        need_quiet(draft)
        keep_up(draft, start)
        quiet = draft.game
        super().run(draft)
        if draft.scene.pending or _moment(draft.game) != _moment(start):
            return
        if draft.game.scenes != quiet.scenes and _could_go_unseen(draft.game):
            return
        if (floor := self._floor_still_to_act(draft.game)) is not None:
            draft.go_to(floor)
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

    def _floor_still_to_act(self, game: Game) -> int | None:
        """Another, where a monster that shares the turn has something to do."""
        far = ((id, beside(game, id)) for id in _monsters_elsewhere(game))
        return next((there.current for id, there in far if any(suggestions(there, id))), None)

    def _pass(self, draft: Draft) -> None:
        if may_begin(draft.game, self.who[0]) and self.who[0] not in holders(draft.game):
            _run(draft, NextTurn(self.who[0], sparing=True))  # it did nothing, so its turn never began
        held = set(holders(draft.game))
        others = held.intersection(spotlit(draft.game)).difference(self.who, _monsters_elsewhere(draft.game))
        if held.intersection(self.who) and not others and not draft.scene.pending:
            _run(draft, NextTurn(sparing=True))


def _monsters_elsewhere(game: Game) -> list[int]:
    return [id for id in holders(game) if not find(game.scene.creatures, id) and game.anyone(id).side == "foe"]


def _could_go_unseen(game: Game) -> bool:
    """Heroes are on this floor, and the players' screen is on another, or would be called to one by the next turn."""
    fight = game.scene.fight
    if not (fight and fight.floors and any(c.side == "party" and not c.hidden for c in game.scene.creatures)):
        return False
    with suppress(AgainstRules):
        return {game.shown, apply(game, NextTurn(sparing=True), watched=False).game.shown} != {game.current}
    return False


def _run(draft: Draft, command: Command) -> None:
    before = draft.game
    command.run(draft)
    keep_up(draft, before)


def _moment(game: Game) -> tuple[int, int] | None:
    fight = game.scene.fight
    return (fight.round, fight.phase) if fight else None
