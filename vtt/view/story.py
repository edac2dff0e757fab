"""What has just happened, for the map to show and for the players to read."""

from typing import Literal

from msgspec import Struct

from vtt.geometry.squares import Point, Square

Tone = Literal["plain", "critical", "fall", "heal", "miss"]


class BeatView(Struct, frozen=True):
    """A `model.story.Beat`, with token keys for ids."""

    kind: str
    who: int | None = None
    target: int | None = None
    source: Point | None = None
    at: Point | None = None
    span: int = 1  # of the target
    amount: int = 0
    success: bool = False
    critical: bool = False
    reach: str = ""
    types: tuple[str, ...] = ()
    squares: tuple[Square, ...] = ()
    label: str = ""
    look: str = ""
    shape: str = ""


class StoryLine(Struct, frozen=True):
    text: str
    tone: Tone = "plain"
