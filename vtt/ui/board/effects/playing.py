"""The clock of the effects that are under way. The view already holds their results, so nothing waits for them."""

import math
import time
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QObject, Qt, QTimer, Signal

from vtt.geometry.squares import Point
from vtt.ui.board.stamps import Stamp, Surface
from vtt.ui.board.tokens.walking import Walks
from vtt.view.board import BoardView, TokenView
from vtt.view.story import BeatView

if TYPE_CHECKING:
    from vtt.view.cues import Cue

_LUNGE, _RECOIL = 0.34, 0.13  # squares
_MOST_SHOWS = 4


class _Show(Struct):
    """One command's cues."""

    cues: list["Cue"]
    before: dict[int, TokenView]
    began: float | None = None
    now: float = -1  # seconds into it


class Effects(QObject):
    stepped = Signal()

    def __init__(self, walks: Walks, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._walks = walks
        self._shows: list[_Show] = []
        self._held: tuple[BoardView, dict[int, TokenView], BoardView] | None = None
        self._timer = QTimer(self, interval=16, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self.step)

    @property
    def active(self) -> bool:
        return bool(self._shows)

    def play(self, beats: Sequence[BeatView], before: Sequence[TokenView], still: bool) -> None:
        from vtt.view.cues import cues

        if found := cues(beats, still):
            self._shows = [*self._shows, _Show(found, {token.key: token for token in before})][-_MOST_SHOWS:]
            self._timer.start()

    def clear(self) -> None:
        self._shows, self._held = [], None
        self._timer.stop()

    def so_far(self, view: BoardView) -> BoardView:
        """A token looks as it did until the blow reaches it."""
        held = {}
        for show in reversed(self._shows):
            for cue in show.cues:
                if cue.kind == "impact" and show.now < cue.start and cue.target in show.before:
                    held[cue.target] = show.before[cue.target]
        if not held:
            self._held = None
            return view
        if self._held is None or self._held[0] is not view or self._held[1] != held:
            tokens = tuple(_unhurt(token, held[token.key]) if token.key in held else token for token in view.tokens)
            self._held = view, held, replace(view, tokens=tokens)
        return self._held[2]

    def places(self, tokens: Sequence[TokenView]) -> dict[int, Point]:
        """Who is lunging or reeling. A ring stays under its miniature."""
        shifts: dict[int | None, Point] = {}
        for cue, done in self._running():
            if cue.kind == "strike" and not cue.still:
                shifts[cue.who] = _toward(cue, _LUNGE * math.sin(math.pi * done) ** 2)
            elif cue.kind == "impact" and done < 0.6:
                shifts[cue.target] = _toward(cue, _RECOIL * math.sin(done / 0.6 * 3 * math.pi) * (1 - done))
        if not shifts:
            return {}
        moved = (token for token in tokens if token.key in shifts and not token.ring)
        return {t.key: (t.at[0] + shifts[t.key][0], t.at[1] + shifts[t.key][1]) for t in moved}

    def stamps(self, view: BoardView, screen: Surface) -> list[Stamp]:
        """Of those whose targets are still on this map."""
        if not self._shows:
            return []
        from vtt.ui.board.effects.drawing import cue_stamps

        keys = {None, *(token.key for token in view.tokens)}
        return cue_stamps([each for each in self._running() if each[0].target in keys], screen)

    def _running(self) -> Iterator[tuple["Cue", float]]:
        """Each with how much of it is done, from 0 to 1."""
        for show in self._shows:
            for cue in show.cues:
                if cue.start <= show.now < cue.end:
                    yield cue, 0.5 if cue.still else (show.now - cue.start) / cue.seconds

    def step(self) -> None:
        now = time.monotonic()
        for show in self._shows:
            if show.began is None and not self._walks.active:  # whoever walks up to strike gets there first
                show.began = now
            if show.began is not None:
                show.now = now - show.began
        self._shows = [show for show in self._shows if any(show.now < cue.end for cue in show.cues)]
        if not self._shows:
            self._timer.stop()
        self.stepped.emit()


def _unhurt(token: TokenView, was: TokenView) -> TokenView:
    healthy = replace(token, health=was.health, health_text=was.health_text, wellness=was.wellness)
    return replace(healthy, down=was.down, dying=was.dying, conditions=was.conditions)


def _toward(cue: "Cue", length: float) -> Point:
    angle = math.atan2(cue.at[1] - cue.source[1], cue.at[0] - cue.source[0])
    return length * math.cos(angle), length * math.sin(angle)
