"""How well a picture bears out a comb, judged one square's edge at a time."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from vtt.pictures.combs import Comb
from vtt.pictures.ridges import Floats, Ridges

Doubles = NDArray[np.float64]

_NOTICEABLE = 0.02  # a vote
_CLEAR = 0.35
_STAGGERED = 0.72
_LEAST_SHARE = 0.4  # of the picture: a blank surround is forgiven, but not without limit
_SLIGHTLY_BOLDER, _PLAINLY_BOLDER, _BOLDER = 1.05, 1.18, 1.25
_LEAST_INK = 0.5  # grey levels times pixels


@dataclass(frozen=True)
class Support:
    strength: float  # the mean vote along the lines, 0..1
    agreement: float  # edges for, less edges against, as a share of those that show anything
    cohesion: float  # how often a clear edge has another opposite it: a floor's lines do, and walls don't
    lines: int


@dataclass(frozen=True)
class Between:
    """How the places between a comb's teeth compare with the teeth."""

    thinness: float  # the share of edges where they are clearly the thinner, less that where they are the bolder
    vacancy: float  # the share where they have no line though the tooth beside them has, less the reverse
    steadiness: float  # standard deviations by which they are thinner, however slightly, where both show
    boldness: float  # the tooth's ink over theirs, as a median, where they show at all

    @property
    def lead(self) -> float:
        return self.thinness + self.vacancy


class Axis:
    """The lines that cross one axis of a picture, at one thickness."""

    def __init__(self, brightness: Floats, ridges: Ridges, along: int) -> None:
        self.step = ridges.step
        self.length = brightness.shape[1]
        self._along = along
        self._brightness = brightness
        self._votes = np.pad(ridges.vote.cumsum(axis=0), ((1, 0), (0, 0)))

    def support(self, comb: Comb, sign: int) -> Support:
        votes = sign * self._votes_at(comb.teeth(self.length, 2 * self.step), comb.pitch)
        if votes.shape[1] < 2:
            return Support(0, 0, 0, 0)
        showing = np.abs(votes) > _NOTICEABLE
        agreement = np.sign(votes[showing]).sum() / max(1, showing.sum())
        clear = votes > _CLEAR
        cohesion = (clear[:, 1:] & clear[:, :-1]).sum() / max(1, clear.sum())
        strength = votes.mean() / max(showing.mean(), _LEAST_SHARE)
        return Support(float(strength), float(agreement), float(cohesion), votes.shape[1])

    def presence(self, comb: Comb, sign: int, parts: int) -> float:
        """Near 1 if a comb with `parts` times as many teeth has lines just as often."""
        own, others = self._split(comb, parts)
        if not len(own) or not len(others):
            return 0
        bold, thin = (sign * self._votes_at(places, math.inf).mean() for places in (own, others))
        return float(thin / max(bold, 1e-6))

    def staggered(self, comb: Comb, sign: int) -> bool:
        """Whether each line shows just where its neighbours don't, as in brickwork and hexagons."""
        votes = sign * np.diff(_sample(self._votes, comb.teeth(self.length) / self.step - 0.5), axis=0)
        if min(votes.shape) < 6:
            return False
        # In a grid, neighbouring lines are at least as alike as those two apart.
        clear = votes > _CLEAR
        next_door, next_but_one = ((clear[:, apart:] & clear[:, :-apart]).mean() for apart in (1, 2))
        return bool(next_door < _STAGGERED * next_but_one and next_but_one > 0.4 * clear.mean())

    def between(self, comb: Comb, sign: int, parts: int) -> Between:
        """For the comb that has `parts` times as many teeth."""
        pitch = comb.pitch / parts
        own, others = self._split(comb, parts)
        if not len(own) or not len(others):
            return Between(0, 0, 0, 1)
        neighbours = own[np.abs(others[:, None] - own).argmin(axis=1)]
        on, off = (sign * self._votes_at(places, pitch) for places in (neighbours, others))
        usual = np.quantile((on, off), 0.75)
        there, absent = max(0.3 * usual, _NOTICEABLE), 0.15 * usual
        vacancy = ((on > there) & (off <= absent)).mean() - ((off > there) & (on <= absent)).mean()

        edges = self._edges(pitch)
        runs = np.add.reduceat(self._brightness, edges[:-1], axis=0) / np.diff(edges)[:, None]
        totals = np.pad(runs.cumsum(axis=1), ((0, 0), (1, 0)))
        reach = max(1.5, pitch / 12)
        bold, thin = (sign * _ink(totals, places, reach) for places in (neighbours, others))
        lead = int((bold > _BOLDER * thin + _LEAST_INK).sum()) - int((thin > _BOLDER * bold + _LEAST_INK).sum())
        thinness = lead / max(1, int((np.maximum(bold, thin) > _LEAST_INK).sum()))

        both = (np.minimum(on, off) > 0.5 * usual) & (np.minimum(bold, thin) > 0)
        # At a whole number of pixels, resampling and JPEG blocks can also favour every other line a little.
        locked = abs(math.remainder(comb.pitch, 1)) * len(own) < 0.5
        steadiness = _steadiness(bold[both], thin[both], _PLAINLY_BOLDER if locked else _SLIGHTLY_BOLDER)
        showing = (off > there) & (thin > 0)
        boldness = np.median(bold[showing] / thin[showing]) if showing.any() else math.inf
        return Between(thinness, float(vacancy), steadiness, float(boldness))

    def _split(self, comb: Comb, parts: int) -> tuple[Doubles, Doubles]:
        """The comb's teeth, and the places that part the spaces between them."""
        fine = Comb(comb.pitch / parts, comb.start, 0).teeth(self.length, 2 * self.step)
        own = np.rint((fine - comb.start) * parts / comb.pitch) % parts == 0
        return fine[own], fine[~own]

    def _edges(self, pitch: float) -> NDArray[np.intp]:
        """Strips grouped into runs about a square long."""
        strips = len(self._brightness)
        return np.linspace(0, strips, min(strips, max(1, round(self._along / pitch))) + 1).astype(np.intp)

    def _votes_at(self, places: Doubles, pitch: float) -> Doubles:
        edges = self._edges(pitch)
        return np.diff(_sample(self._votes, places / self.step - 0.5)[edges], axis=0) / np.diff(edges)[:, None]


def _steadiness(bold: Doubles, thin: Doubles, least: float) -> float:
    if not len(bold) or np.median(bold / thin) < least:
        return 0
    return float(np.sign(bold - thin).sum() / math.sqrt(len(bold)))


def _sample(rows: Floats | Doubles, places: Doubles) -> Doubles:
    places = np.clip(places, 0, rows.shape[1] - 1.001)
    before = places.astype(np.intp)
    return np.asarray(rows[:, before] * (1 + before - places) + rows[:, before + 1] * (places - before))


def _ink(totals: Doubles, places: Doubles, reach: float) -> Doubles:
    """The darkness summed across each line, which resampling leaves alone though it blurs some lines and not others."""
    wide, narrow = (_sample(totals, places + each) - _sample(totals, places - each) for each in (2 * reach, reach))
    return wide - 2 * narrow
