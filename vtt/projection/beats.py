"""The story's beats with the keys of one audience's tokens."""

from collections.abc import Iterable, Mapping

from vtt.model.draft import Event
from vtt.model.record import find
from vtt.model.scene import Scene
from vtt.model.story import Beat, Told
from vtt.rules.looks import look_meant
from vtt.view.story import BeatView


def new_beats(events: Iterable[Event], scene: int) -> list[Beat]:
    return [beat for event in events if isinstance(event, Told) and event.scene == scene for beat in event.beats]


def beat_views(scene: Scene, beats: Iterable[Beat], keys: Mapping[int, int] | None = None) -> tuple[BeatView, ...]:
    """Without `keys`, ids serve."""

    def view(beat: Beat) -> BeatView:
        who, target = (id if keys is None or id is None else keys[id] for id in (beat.who, beat.target))
        creature = find(scene.creatures, beat.target)
        return BeatView(
            beat.kind,
            who,
            target,
            beat.source,
            beat.at,
            creature.span if creature else 1,
            beat.amount,
            beat.success,
            beat.critical,
            beat.reach,
            beat.types,
            beat.squares,
            beat.label,
            look=beat.look or look_meant(beat.types),
            shape=beat.shape,
        )

    return tuple(map(view, beats))
