"""Tokens on their way along a route."""

import math
import time
from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np
from PySide6.QtCore import QObject, Qt, QTimer, Signal

from vtt.geometry.squares import Point
from vtt.view.board import TokenView

_SECONDS_A_SQUARE = 0.07
_SHORTEST, _LONGEST = 0.11, 0.8


class Walks(QObject):
    """The view already has each token at its goal; this says where to draw it meanwhile."""

    stepped = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._walks: dict[int, tuple[float | None, Sequence[Point]]] = {}
        self._places: dict[int, Point] = {}
        self._timer = QTimer(self, interval=16, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self.step)

    @property
    def active(self) -> bool:
        return self._timer.isActive()

    def start(self, key: int, path: Sequence[Point]) -> None:
        """`path` is the token's top-left square at each step, from start to goal. Call it before the view is drawn."""
        if len(path) > 1:
            self._walks[key] = (None, path)
            self._places[key] = path[0]
            if not self.active:
                self._timer.start()

    def places(self, tokens: Sequence[TokenView]) -> dict[int, Point]:
        """Where the walkers are. One that is no longer bound for its goal, as after an undo, is not among them."""
        if not self._walks:
            return {}
        walking = (token for token in tokens if token.key in self._walks)
        return {t.key: self._places[t.key] for t in walking if tuple(self._walks[t.key][1][-1]) == t.at}

    def step(self) -> None:
        before = dict(self._places)
        for key, (began, path) in list(self._walks.items()):
            if began is None:  # the time that its first frame took to draw is not part of a walk
                self._walks[key] = (time.monotonic(), path)
                continue
            lengths = [0.0, *accumulate(math.dist(a, b) for a, b in pairwise(path))]
            done = (time.monotonic() - began) / min(_LONGEST, max(_SHORTEST, lengths[-1] * _SECONDS_A_SQUARE))
            if done >= 1:
                del self._walks[key], self._places[key]
            else:
                eased = lengths[-1] * done * done * (3 - 2 * done)
                x, y = (float(np.interp(eased, lengths, axis)) for axis in zip(*path, strict=True))
                self._places[key] = (x, y)
        if not self._walks:
            self._timer.stop()
        if self._places != before:
            self.stepped.emit()
