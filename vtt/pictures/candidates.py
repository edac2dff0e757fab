"""Pairs of combs, one on each axis, that might be a picture's grid."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from PySide6.QtGui import QImage

from vtt.pictures.combs import Comb, Sweep, profile, refined, sweep
from vtt.pictures.evidence import Axis, Support
from vtt.pictures.ridges import Floats, ridges, strips

_LEVELS = 4
_FEWEST_SAMPLES = 24
_PEAKS = 6
_MULTIPLES = (1, 2, 3, 4)
_STRETCHES = (1.06, 1.34)  # between the axes


@dataclass(frozen=True, eq=False)
class View:
    """Both axes of a picture, for lines of one thickness and one shade."""

    axes: tuple[Axis, Axis]
    profiles: tuple[Floats, Floats]
    sweeps: tuple[Sweep, Sweep]
    sign: int  # 1 for dark lines, -1 for light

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

    def supports(self) -> list[Support]:
        return [axis.support(comb, self.view.sign) for axis, comb in self.by_axis]

    def settled(self) -> "Candidate":
        view = self.view
        parts = zip(self.combs, view.profiles, strict=True)
        return Candidate(view, tuple(refined(comb, view.sign * scores, view.step) for comb, scores in parts))

    def divided(self, parts: int) -> "Candidate":
        return Candidate(self.view, tuple(replace(comb, pitch=comb.pitch / parts) for comb in self.combs))


def views(image: QImage, progress: Callable[[float], object]) -> Iterator[View]:
    levels = min(_LEVELS, (min(image.width(), image.height()) // _FEWEST_SAMPLES).bit_length())
    upright, level = strips(image)
    for done, (across, down) in enumerate(zip(ridges(upright, levels), ridges(level, levels), strict=True)):
        progress(1 - 0.6 ** (done + 1))
        axes = Axis(upright, across, image.height()), Axis(level, down, image.width())
        profiles = profile(across), profile(down)
        for sign, xs, ys in zip((1, -1), *(sweep(scores, across.step) for scores in profiles), strict=True):
            yield View(axes, profiles, (xs, ys), sign)


def candidates(view: View) -> list[Candidate]:
    xs, ys = view.sweeps
    same = 1.002 + 2 * view.step / min(axis.length for axis in view.axes)
    pairs = [*_pairs(xs, ys, same), *((x, y) for y, x in _pairs(ys, xs, same))]
    return [Candidate(view, pair) for pair in dict.fromkeys(pairs)]


def _pairs(first: Sweep, second: Sweep, same: float) -> Iterator[tuple[Comb, Comb]]:
    """Each peak and its multiples, with the best comb of the other axis: of the same pitch, and of a stretched one."""
    for peak in first.peaks(_PEAKS):
        for multiple in _MULTIPLES:
            if comb := first.best(peak.pitch * multiple, same):
                yield from ((comb, other) for slack in (same, *_STRETCHES) if (other := second.best(comb.pitch, slack)))
