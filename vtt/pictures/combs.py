"""Evenly spaced peaks along one axis. Positions are in pixels, counted from the picture's edge."""

import math
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from vtt.pictures.ridges import Floats, Ridges

FEWEST_SQUARES = 3

# In samples. A line is at most a sixth of its square, and thinner than 1/300 only if a finer level sees it.
_SHORTEST, _LONGEST = 6, 300


@dataclass(frozen=True)
class Comb:
    pitch: float
    start: float  # of any one tooth
    score: float  # standard deviations above what chance gives

    def teeth(self, length: float, margin: float = 0) -> NDArray[np.float64]:
        first = (self.start - margin) % self.pitch + margin
        return np.arange(first, length - margin, self.pitch)


@dataclass(frozen=True)
class CombsByPitch:
    """The best comb at every pitch, in order of pitch."""

    pitch: NDArray[np.float64]
    start: NDArray[np.float64]
    score: NDArray[np.float64]

    def best(self, pitch: float, slack: float) -> Comb | None:
        """Within a factor `slack` of this pitch."""
        low, high = np.searchsorted(self.pitch, (pitch / slack, pitch * slack))
        return self._comb(low + int(self.score[low:high].argmax())) if high > low else None

    def peaks(self, count: int) -> list[Comb]:
        score, found = self.score.copy(), []
        for _ in range(min(count, len(score))):
            found.append(self._comb(int(score.argmax())))
            score[np.abs(self.pitch / found[-1].pitch - 1) < 0.02] = -np.inf
        return found

    def _comb(self, index: int) -> Comb:
        return Comb(float(self.pitch[index]), float(self.start[index]), float(self.score[index]))


def profile(ridges: Ridges) -> Floats:
    """How line-like each position is, by rank, so that a few bold walls can't outvote many faint lines."""
    votes = ridges.vote.mean(axis=0)
    order = np.sort(votes)
    ranks = (np.searchsorted(order, votes, "left") + np.searchsorted(order, votes, "right")) / 2
    return np.array(list(map(NormalDist().inv_cdf, (ranks / len(votes)).tolist())), np.float32)


def sweep(scores: Floats, step: int) -> tuple[CombsByPitch, CombsByPitch]:
    """Fold the profile at every pitch that it can tell apart: for dark lines, and for light ones."""
    length = len(scores)
    pitches, starts, peaks = [np.empty(0)], [np.empty((2, 0))], [np.empty((2, 0))]
    for whole in range(_SHORTEST, min(_LONGEST, length // FEWEST_SQUARES) + 1):
        teeth = -(-length // whole)
        pitch = whole + np.arange(0, 1, 1 / math.ceil(teeth / 1.5))
        rows = np.minimum(np.rint(pitch[:, None] * np.arange(teeth)).astype(np.intp), length)
        windows = sliding_window_view(np.concatenate((scores, np.zeros(whole + 1, np.float32))), whole + 1)
        folded = windows[rows].sum(axis=1) / np.sqrt(length / pitch)[:, None]
        pitches.append(pitch)
        starts.append(np.stack((folded.argmax(axis=1), folded.argmin(axis=1))))
        peaks.append(np.stack((folded.max(axis=1), -folded.min(axis=1))))
    every, start, score = np.concatenate(pitches) * step, (np.hstack(starts) + 0.5) * step, np.hstack(peaks)
    return CombsByPitch(every, start[0], score[0]), CombsByPitch(every, start[1], score[1])


def refined(comb: Comb, scores: Floats, step: int) -> Comb:
    """The comb slid and stretched, by fractions of a sample, to sit on the middles of its peaks."""
    positions = (np.arange(len(scores)) + 0.5) * step
    smooth = np.convolve(scores, (0.25, 0.5, 0.25), "same")
    teeth = comb.teeth(len(scores) * step)
    if len(teeth) < 2:
        return comb
    share = np.linspace(0, 1, len(teeth))
    for reach in (1.5 * step, 0.3 * step):
        shifts = np.linspace(-reach, reach, 11)
        tried = teeth + shifts[:, None, None] * (1 - share) + shifts[None, :, None] * share
        fit = np.interp(tried, positions, smooth).sum(axis=2) - 1e-6 * np.abs(tried - teeth).sum(axis=2)
        teeth = tried[np.unravel_index(fit.argmax(), fit.shape)]
    return Comb(float(teeth[-1] - teeth[0]) / (len(teeth) - 1), float(teeth[0]), comb.score)
