"""When each part of what has happened is shown on the map."""

import math
from collections import Counter
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from vtt.geometry.squares import Point, Square
from vtt.view.story import BeatView

Kind = Literal["strike", "missile", "charm", "burst", "impact", "guard", "mend", "fall", "words"]
Tone = Literal["", "harm", "critical", "heal", "miss", "guard", "condition", "fall"]

LONGEST = 3.6  # seconds, however much one command did
STRIKE_LANDS = 0.45  # of a strike's time
_SECONDS: dict[Kind, float] = {"strike": 0.42, "burst": 1.25, "guard": 0.6, "mend": 1.0, "fall": 1.1, "words": 1.6}
_BETWEEN_DEEDS, _BETWEEN_WORDS, _STILL = 0.45, 0.16, 1.8
_MOST_WORDS, _MOST_CUES = 4, 160  # over one token; in all


class Cue(Struct, frozen=True):
    kind: Kind
    start: float  # seconds
    seconds: float
    at: Point
    source: Point
    span: int = 1
    who: int | None = None
    target: int | None = None
    look: str = ""
    tone: Tone = ""
    text: str = ""
    squares: tuple[Square, ...] = ()
    still: bool = False  # it is shown, and then taken away, with no movement

    @property
    def end(self) -> float:
        return self.start + self.seconds


def cues(beats: Iterable[BeatView], still: bool = False) -> list[Cue]:
    """Each deed in turn, with what came of it as it lands."""
    script = _Script()
    for beat in beats:
        if beat.at is not None:
            script.add(beat, beat.at)
    found = script.cues[:_MOST_CUES]
    if still:
        kept = ("strike", "missile", "charm", "burst", "words")
        return [replace(cue, start=0, seconds=_STILL, still=True) for cue in found if cue.kind in kept]
    last = max((cue.start for cue in found), default=0)
    hurry = min(1, (LONGEST - _SECONDS["words"]) / last) if last else 1
    return [replace(cue, start=cue.start * hurry) for cue in found]


class _Script:
    def __init__(self) -> None:
        self.cues: list[Cue] = []
        self._landed = 0.0  # when the last deed did
        self._deed: BeatView | None = None
        self._began = 0.0
        self._rows = Counter[int | None]()
        self._critical: set[int | None] = set()
        self._fallen: set[int | None] = set()

    def add(self, beat: BeatView, at: Point) -> None:
        match beat.kind:
            case "use" if beat.squares:
                self._area(beat, at)
            case "attack":
                self._attack(beat, at)
            case "use" | "check" if beat.source:
                self._send(beat, "missile" if beat.types else "charm", at)
            case "damage":
                critical = beat.target in self._critical
                self._critical.discard(beat.target)
                if beat.amount:
                    self._cue(beat, "impact", tone="critical" if critical else "", seconds=0.7 if critical else 0.45)
                    self._say(beat, str(beat.amount), "critical" if critical else "harm")
                else:
                    self._say(beat, "No harm", "miss")
            case "wound":
                self._say(beat, "Wound!", "fall")
            case "heal" | "rise":
                self._cue(beat, "mend", look="healing")
                if beat.amount:
                    self._say(beat, f"+{beat.amount}", "heal")
            case "endure":
                self._cue(beat, "guard")
                self._say(beat, "Still up!", "guard")
            case "save" | "foiled" if beat.success or beat.kind == "foiled":
                self._cue(beat, "guard")
                self._say(beat, "Saved" if beat.kind == "save" else "Avoided", "guard")
            case "down" | "death":
                self._cue(beat, "fall", start=self._landed + 0.35, text=beat.kind)
                self._fallen.add(beat.target)
            case "condition" if beat.label and beat.target not in self._fallen:  # the fall says it all
                self._say(beat, beat.label[:1].upper() + beat.label[1:24], "condition")

    def _attack(self, beat: BeatView, at: Point) -> None:
        if beat.source:
            self._send(beat, "missile" if beat.reach == "ranged" else "strike", at, "" if beat.success else "miss")
        if not beat.success:
            self._say(beat, "Miss", "miss")
        elif beat.critical:
            self._critical.add(beat.target)
            self._say(beat, "Critical!", "critical")

    def _area(self, beat: BeatView, at: Point) -> None:
        # A cone or a line pours from its user; anything else is thrown to where it bursts.
        source = beat.source or at
        beside = min(math.dist(source, (x + 0.5, y + 0.5)) for x, y in beat.squares) <= 2.5
        if (beat.shape in ("cone", "line") and beside) or math.dist(source, at) < 1.5:
            self._begin(beat)
            self._landed, origin = self._began, source if beat.shape in ("cone", "line") else at
        else:
            self._send(beat, "missile" if beat.types else "charm", at)
            origin = at
        self._cue(replace(beat, source=origin), "burst", squares=beat.squares)
        if beat.critical:
            self._say(beat, "Critical!", "critical")
        self._landed += 0.3

    def _begin(self, beat: BeatView) -> None:
        last, self._deed = self._deed, beat
        together = last and (last.kind, last.who, last.label) == ("use", beat.who, beat.label) and not beat.squares
        if last:
            self._began = self._began + 0.06 if together else self._landed + _BETWEEN_DEEDS

    def _send(self, beat: BeatView, kind: Kind, at: Point, tone: Tone = "") -> None:
        self._begin(beat)
        flight = min(0.5, 0.2 + 0.022 * math.dist(beat.source or at, at))
        self._cue(beat, kind, start=self._began, seconds=_SECONDS.get(kind, flight), tone=tone)
        self._landed = self._began + (_SECONDS["strike"] * STRIKE_LANDS if kind == "strike" else flight)

    def _say(self, beat: BeatView, text: str, tone: Tone) -> None:
        row = self._rows[beat.target]
        if row < _MOST_WORDS or tone not in ("miss", "condition"):
            self._rows[beat.target] += 1
            start = self._landed + min(row, 2) * _BETWEEN_WORDS
            self._cue(beat, "words", start=start, text=text, tone=tone)

    def _cue(self, beat: BeatView, kind: Kind, **parts: object) -> None:
        assert beat.at is not None
        source, seconds = beat.source or beat.at, _SECONDS.get(kind, 0)
        cue = Cue(kind, self._landed, seconds, beat.at, source, beat.span, beat.who, beat.target, beat.look)
        self.cues.append(replace(cue, **parts))
