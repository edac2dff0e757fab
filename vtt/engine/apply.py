"""The one way that a game changes."""

from vtt.engine.command import Command
from vtt.engine.floors.following import keep_floors_up
from vtt.engine.knowledge.explore import explore
from vtt.engine.knowledge.noticing import notice_traps
from vtt.engine.knowledge.story import tell_story
from vtt.model.draft import Draft, Event
from vtt.model.game import Game
from vtt.model.log import LogEntry
from vtt.model.record import Record
from vtt.resolution.upkeep import keep_up


class Applied(Record, frozen=True):
    game: Game
    events: tuple[Event, ...]


def apply(game: Game, command: Command, *, force: bool = False, watched: bool = True) -> Applied:
    """The game after the command. Raises a `Refusal` instead; `force` overrules those that rest on a rule.

    A game that is not `watched`, such as a rehearsal, keeps no account of what the party has seen.
    """
    draft = Draft(game, forced=force, watched=watched)
    command.run(draft)
    (keep_floors_up if len(draft.game.scenes) > 1 else keep_up)(draft, game)
    if watched:
        explore(draft, game)
        notice_traps(draft)
        tell_story(draft, game)
    said = tuple(event for event in draft.events if isinstance(event, LogEntry))
    return Applied(draft.game.with_logged(said), tuple(draft.events))
