"""How well a picture bears out a comb, judged one square's edge at a time."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from vtt.pictures.combs import Comb
from vtt.pictures.ridges import Floats, Ridges

Doubles = NDArray[np.float64]

_NOTICEABLE = 0.02  # a vote
_LEAST_SHARE = 0.4  # of the picture: a blank surround is forgiven, but not without limit
_BOLDER = 1.25
_LEAST_INK = 0.5  # grey levels times pixels


@dataclass(frozen=True)
class Support:
    strength: float  # the mean vote along the lines, 0..1
    agreement: float  # edges for, less edges against, as a share of those that show anything


@dataclass(frozen=True)
class Between:
    """How the places between a comb's teeth compare with the teeth."""

    presence: float  # near 1 where they have lines just as often
    thinness: float  # the share of edges where they are clearly the thinner, less that where they are the bolder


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
        if not votes.size:
            return Support(0, 0)
        showing = np.abs(votes) > _NOTICEABLE
        agreement = np.sign(votes[showing]).sum() / max(1, showing.sum())
        return Support(float(votes.mean() / max(showing.mean(), _LEAST_SHARE)), float(agreement))

    def between(self, comb: Comb, sign: int, parts: int) -> Between:
        """For the comb that has `parts` times as many teeth."""
        pitch = comb.pitch / parts
        own = comb.teeth(self.length, 2 * self.step)
        fine = Comb(pitch, comb.start, 0).teeth(self.length, 2 * self.step)
        others = fine[np.rint((fine - comb.start) / pitch) % parts != 0]
        if not len(own) or not len(others):
            return Between(0, 1)
        presence = (sign * self._votes_at(others, pitch)).mean() / max((sign * self._votes_at(own, pitch)).mean(), 1e-6)

        neighbours = own[np.abs(others[:, None] - own).argmin(axis=1)]
        edges = self._edges(pitch)
        runs = np.add.reduceat(self._brightness, edges[:-1], axis=0) / np.diff(edges)[:, None]
        totals = np.pad(runs.cumsum(axis=1), ((0, 0), (1, 0)))
        reach = max(1.5, pitch / 12)
        bold, thin = (sign * _ink(totals, places, reach) for places in (neighbours, others))
        lead = int((bold > _BOLDER * thin + _LEAST_INK).sum()) - int((thin > _BOLDER * bold + _LEAST_INK).sum())
        return Between(float(presence), lead / max(1, int((np.maximum(bold, thin) > _LEAST_INK).sum())))

    def _edges(self, pitch: float) -> NDArray[np.intp]:
        """Strips grouped into runs about a square long."""
        strips = len(self._brightness)
        return np.linspace(0, strips, min(strips, max(1, round(self._along / pitch))) + 1).astype(np.intp)

    def _votes_at(self, places: Doubles, pitch: float) -> Doubles:
        edges = self._edges(pitch)
        return np.diff(_sample(self._votes, places / self.step - 0.5)[edges], axis=0) / np.diff(edges)[:, None]


def _sample(rows: Floats | Doubles, places: Doubles) -> Doubles:
    places = np.clip(places, 0, rows.shape[1] - 1.001)
    before = places.astype(np.intp)
    return np.asarray(rows[:, before] * (1 + before - places) + rows[:, before + 1] * (places - before))


def _ink(totals: Doubles, places: Doubles, reach: float) -> Doubles:
    """The darkness summed across each line, which resampling leaves alone though it blurs some lines and not others."""
    wide, narrow = (_sample(totals, places + each) - _sample(totals, places - each) for each in (2 * reach, reach))
    return wide - 2 * narrow
