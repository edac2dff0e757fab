"""The story of the turn, with the names that the party uses."""

from collections.abc import Iterable, Mapping

from vtt.model.draft import Event
from vtt.model.floors import known_cast
from vtt.model.game import Game
from vtt.model.story import Beat
from vtt.projection.beats import beat_views, new_beats
from vtt.projection.players.names import public_keys, public_names
from vtt.projection.players.sentences import story_lines
from vtt.tactics.sight.party import visible_ids
from vtt.view.story import BeatView, StoryLine


def public_beats(after: Game, events: Iterable[Event]) -> tuple[BeatView, ...]:
    """Those that a command has just added, for the map to play once."""
    beats = new_beats(events, after.shown)
    if not beats:
        return ()
    after = after.at(after.shown)
    names = public_names(known_cast(after), visible_ids(after))
    return beat_views(after.scene, still_known(beats, names), public_keys(names))


def public_story(game: Game, names: Mapping[int, str]) -> tuple[StoryLine, ...]:
    return story_lines(still_known(game.scene.story.beats, names), names)


def still_known(beats: Iterable[Beat], names: Mapping[int, str]) -> list[Beat]:
    """Without those whom the GM has hidden since."""
    kept = []
    for beat in beats:
        if beat.who is not None and beat.who not in names:
            if beat.kind in ("attack", "damage", "foiled") and beat.target in names:
                kept.append(beat.but(who=None, source=None, label=""))
        elif beat.target is None or beat.target in names:
            kept.append(beat)
    return kept
