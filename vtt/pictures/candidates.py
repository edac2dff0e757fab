"""Pairs of combs, one on each axis, that might be a picture's grid."""

import itertools
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from PySide6.QtGui import QImage

from vtt.pictures.combs import Comb, CombsByPitch, profile, refined, sweep
from vtt.pictures.evidence import Axis, Support
from vtt.pictures.ridges import Floats, ridges, strips, without_pattern

_LEVELS, _CLEANED_LEVELS = 4, 2
_FLOOR_SCORE, _FEWEST_JOINTS = 6.0, 18
_SAME_PITCH, _AS_PLAIN = 0.004, 0.7
_FEWEST_SAMPLES = 24
_PEAKS = 6
_MULTIPLES = (1, 2, 3, 4)
_STRETCHES = (1.06, 1.34)  # between the axes


@dataclass(frozen=True, eq=False)
class View:
    """Both axes of a picture, for lines of one thickness and one shade."""

    axes: tuple[Axis, Axis]
    profiles: tuple[Floats, Floats]
    sweeps: tuple[CombsByPitch, CombsByPitch]
    sign: int  # 1 for dark lines, -1 for light
    cleaned: bool  # of planks or bricks
    floors: tuple[float | None, float | None]  # the pitch of planks or bricks that are still in it

    @property
    def step(self) -> int:
        return self.axes[0].step


@dataclass(frozen=True)
class Candidate:
    view: View
    combs: tuple[Comb, ...]

    @property
    def by_axis(self) -> list[tuple[Axis, Comb]]:
        return list(zip(self.view.axes, self.combs, strict=True))

    @property
    def pitch(self) -> float:
        return min(comb.pitch for comb in self.combs)

    def axes_on_joints(self) -> int:
        """On how many axes its lines are just every so many of the floor's joints, and no plainer than the rest."""
        return sum(
            abs(math.remainder(comb.pitch, floor)) < _SAME_PITCH * comb.pitch
            and axis.presence(comb, self.view.sign, round(comb.pitch / floor)) > _AS_PLAIN
            for (axis, comb), floor in zip(self.by_axis, self.view.floors, strict=True)
            if floor and comb.pitch > 1.5 * floor
        )

    def supports(self) -> list[Support]:
        return [axis.support(comb, self.view.sign) for axis, comb in self.by_axis]

    def settled(self) -> "Candidate":
        view = self.view
        parts = zip(self.combs, view.profiles, strict=True)
        return Candidate(view, tuple(refined(comb, view.sign * scores, view.step) for comb, scores in parts))

    def divided(self, parts: int) -> "Candidate":
        return Candidate(self.view, tuple(replace(comb, pitch=comb.pitch / parts) for comb in self.combs))


@dataclass(frozen=True)
class _Lines:
    """One axis at one thickness."""

    axis: Axis
    profile: Floats
    sweeps: tuple[CombsByPitch, CombsByPitch]  # for dark lines, and for light


def views(image: QImage, progress: Callable[[float], object]) -> Iterator[View]:
    """The picture as it is; then, if it has planks or bricks, with those rubbed out of either axis or both."""
    levels = min(_LEVELS, (min(image.width(), image.height()) // _FEWEST_SAMPLES).bit_length())
    both, lengths = strips(image), (image.height(), image.width())
    plain = []
    for done, (brightness, along) in enumerate(zip(both, lengths, strict=True)):
        progress(0.1 + 0.3 * done)
        plain.append(_lines(brightness, along, levels))
    floors = _floors(*plain) if levels else (None, None)
    choices = [[(lines, floor)] for lines, floor in zip(plain, floors, strict=True)]
    for choice, floor, brightness, along in zip(choices, floors, both, lengths, strict=True):
        progress(0.7)
        if floor:
            choice.append((_lines(without_pattern(brightness, floor), along, min(levels, _CLEANED_LEVELS)), None))
    for (across, x_floor), (down, y_floor) in itertools.product(*choices):
        cleaned = across is not plain[0] or down is not plain[1]
        for x, y in zip(across, down, strict=False):
            for sign, xs, ys in zip((1, -1), x.sweeps, y.sweeps, strict=True):
                yield View((x.axis, y.axis), (x.profile, y.profile), (xs, ys), sign, cleaned, (x_floor, y_floor))


def _lines(brightness: Floats, along: int, levels: int) -> list[_Lines]:
    found = []
    for level in ridges(brightness, levels):
        scores = profile(level)
        found.append(_Lines(Axis(brightness, level, along), scores, sweep(scores, level.step)))
    return found


def _floors(across: list[_Lines], down: list[_Lines]) -> tuple[float | None, float | None]:
    """The pitch of each axis's plainest lines, where the other axis has none like them."""

    def floor(own: list[_Lines], other: list[_Lines]) -> float | None:
        peaks = [
            (peak, lines, twin) for lines, twin in zip(own, other, strict=True) for peak in lines.sweeps[0].peaks(1)
        ]
        if not peaks:
            return None
        peak, lines, twin = max(peaks, key=lambda each: each[0].score)
        alike = twin.sweeps[0].best(peak.pitch, _STRETCHES[0])
        if peak.score < _FLOOR_SCORE or (alike and alike.score > 0.75 * peak.score):
            return None
        if lines.axis.length < _FEWEST_JOINTS * peak.pitch:
            return None
        return refined(peak, lines.profile, lines.axis.step).pitch

    return floor(across, down), floor(down, across)


def candidates(view: View) -> list[Candidate]:
    xs, ys = view.sweeps
    same = 1.002 + 2 * view.step / min(axis.length for axis in view.axes)
    pairs = [*_pairs(xs, ys, same), *((x, y) for y, x in _pairs(ys, xs, same))]
    return [Candidate(view, pair) for pair in dict.fromkeys(pairs)]


def _pairs(first: CombsByPitch, second: CombsByPitch, same: float) -> Iterator[tuple[Comb, Comb]]:
    """Each peak and its multiples, with the best comb of the other axis: of the same pitch, and of a stretched one."""
    for peak in first.peaks(_PEAKS):
        for multiple in _MULTIPLES:
            if comb := first.best(peak.pitch * multiple, same):
                yield from ((comb, other) for slack in (same, *_STRETCHES) if (other := second.best(comb.pitch, slack)))
