"""Finding the grid that is drawn on a map's picture.

Every pitch is tried on each axis, at several line thicknesses, for dark and for light lines. Pairs that stand out from
chance are then checked edge by edge, because a grid, unlike planks, bricks and walls, is everywhere and alike both ways.
The best is divided for as long as the places between its lines have lines that are no fainter.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from PySide6.QtGui import QImage

from vtt.geometry.squares import Point
from vtt.pictures.combs import FEWEST_SQUARES, Comb, Sweep, profile, refined, sweep
from vtt.pictures.evidence import Axis
from vtt.pictures.ridges import Floats, ridges, strips

_LEVELS = 4
_SMALLEST_SQUARE = 7  # pixels
_PEAKS = 6
_MULTIPLES = (1, 2, 3, 4)
_DIVISORS = (2, 3, 5, 7)
_MOST_STRETCH = 1.34  # between the axes
_FEWEST_SAMPLES = 24
_HAND = 1.08  # how far out a drag may be

# Set on seeded cases other than those whose figures the docs give. Scores are in standard deviations.
_LEAST_SCORE, _SURE_SCORE, _STRETCHED_SCORE = 3.6, 5.0, 4.8
_LEAST_STRENGTH, _SURE_STRENGTH = 0.11, 0.5
_LEAST_AGREEMENT, _STRETCHED_AGREEMENT = 0.56, 0.78
_LEAST_BALANCE = 0.45
_SNAP_SCORE = 4.5


@dataclass(frozen=True)
class Grid:
    square: tuple[float, float]  # pixels, on each axis
    offset: Point  # the first line on each axis


@dataclass(frozen=True)
class _Candidate:
    combs: tuple[Comb, ...]
    axes: tuple[Axis, ...]
    profiles: tuple[Floats, ...]
    sign: int  # 1 for dark lines, -1 for light

    def settled(self) -> "_Candidate":
        parts = zip(self.combs, self.profiles, self.axes, strict=True)
        return replace(self, combs=tuple(refined(comb, self.sign * scores, axis.step) for comb, scores, axis in parts))


def find_grid(
    image: QImage, hints: Sequence[float] = (), progress: Callable[[float], object] = lambda fraction: None
) -> Grid | None:
    """None if no grid shows. `hints` are likely pixels a square; they only settle doubts between multiples."""
    best, best_merit = None, 0.0
    for candidate in _candidates(image, progress):
        if (merit := _merit(candidate)) > best_merit:
            best, best_merit = candidate, merit
    if best is None:
        return None
    best = best.settled()
    while parts := next((parts for parts in _DIVISORS if _divides(best, parts, hints)), 0):
        best = replace(best, combs=tuple(replace(comb, pitch=comb.pitch / parts) for comb in best.combs)).settled()
    if min(comb.pitch for comb in best.combs) < _SMALLEST_SQUARE:
        return None  # a weave or a hatching
    return _tidied(best.combs, (image.width(), image.height()), best.axes[0].step)


def snap_grid(image: QImage, square: float) -> Grid | None:
    """The lines that are about this far apart, however little of the picture they cover: the user has seen them."""
    found = []
    for axes, profiles, sign, sweeps in _views(image, lambda fraction: None):
        x, y = (each.best(square / _HAND, square * _HAND) for each in sweeps)
        if x and y and min(x.score, y.score) >= _SNAP_SCORE:
            found.append(_Candidate((x, y), axes, profiles, sign))
    if not found:
        return None
    best = max(found, key=lambda each: sum(comb.score for comb in each.combs)).settled()
    return _tidied(best.combs, (image.width(), image.height()), best.axes[0].step)


def _candidates(image: QImage, progress: Callable[[float], object]) -> Iterator[_Candidate]:
    for axes, profiles, sign, (xs, ys) in _views(image, progress):
        pairs = [*_pairs(xs, ys, axes[1]), *(pair[::-1] for pair in _pairs(ys, xs, axes[0]))]
        yield from (_Candidate(pair, axes, profiles, sign) for pair in dict.fromkeys(pairs))


def _views(
    image: QImage, progress: Callable[[float], object]
) -> Iterator[tuple[tuple[Axis, Axis], tuple[Floats, Floats], int, tuple[Sweep, Sweep]]]:
    """Both axes at each thickness of line, dark and then light."""
    levels = min(_LEVELS, (min(image.width(), image.height()) // _FEWEST_SAMPLES).bit_length())
    upright, level = strips(image)
    for done, (across, down) in enumerate(zip(ridges(upright, levels), ridges(level, levels), strict=True)):
        progress(1 - 0.6 ** (done + 1))
        axes = Axis(upright, across, image.height()), Axis(level, down, image.width())
        profiles = profile(across), profile(down)
        for sign, xs, ys in zip((1, -1), *(sweep(scores, across.step) for scores in profiles), strict=True):
            yield axes, profiles, sign, (xs, ys)


def _pairs(first: Sweep, second: Sweep, second_axis: Axis) -> Iterator[tuple[Comb, Comb]]:
    """Each peak and its multiples, with the best comb of the other axis: of the same pitch, and of a stretched one."""
    same = 1.002 + 2 * second_axis.step / second_axis.length
    for peak in first.peaks(_PEAKS):
        for multiple in _MULTIPLES:
            comb = first.best(peak.pitch * multiple / same, peak.pitch * multiple * same)
            for slack in (same, 1.06, _MOST_STRETCH) if comb else ():
                if comb and (other := second.best(comb.pitch / slack, comb.pitch * slack)):
                    yield comb, other


def _merit(candidate: _Candidate) -> float:
    """Zero for what is not a grid."""
    scores = [comb.score for comb in candidate.combs]
    stretch = abs(math.log(candidate.combs[0].pitch / candidate.combs[1].pitch))
    stretched = stretch > 0.008
    if min(scores) < (_STRETCHED_SCORE if stretched else _LEAST_SCORE):
        return 0
    supports = [axis.support(comb, candidate.sign) for axis, comb in zip(candidate.axes, candidate.combs, strict=True)]
    weaker, stronger = sorted(support.strength for support in supports)
    agreement = min(support.agreement for support in supports)
    score = sum(scores) / 2
    if weaker < max(
        _LEAST_STRENGTH if score >= _SURE_SCORE else _SURE_STRENGTH, _LEAST_BALANCE * stronger, 2 * stretch
    ) or agreement < (_STRETCHED_AGREEMENT if stretched else _LEAST_AGREEMENT):
        return 0
    # More lines are more proof only up to a point, or the finest floor pattern would always win.
    return math.sqrt(weaker * stronger) * agreement**2 * min(score, 7.5) * (0.92 - stretch if stretched else 1)


def _divides(candidate: _Candidate, parts: int, hints: Sequence[float]) -> bool:
    """Whether the grid is really `parts` times finer, and doesn't just lie over smaller floor tiles."""
    pitch = candidate.combs[0].pitch
    if pitch / parts < 4 * candidate.axes[0].step:
        return False
    pairs = zip(candidate.axes, candidate.combs, strict=True)
    between = [axis.between(comb, candidate.sign, parts) for axis, comb in pairs]
    rarer, commoner = sorted(each.presence for each in between)
    thinness = min(each.thinness for each in between)
    coarse, fine = (any(math.isclose(hint, size, rel_tol=0.015) for hint in hints) for size in (pitch, pitch / parts))
    if rarer < 0.4 or commoner < 0.62:
        return False
    if fine or parts > 3:
        return True
    if coarse:
        return thinness < 0.1 and commoner > 0.9
    if parts == 3:
        return commoner > 0.7 or thinness < 0.4
    return thinness < (0.16 if commoner < 0.9 else 0.4)


def _tidied(combs: Sequence[Comb], size: tuple[int, int], step: int) -> Grid:
    """Where the fit can't tell the difference, squares are square and a whole map is a whole number of them."""
    doubt = 0.6 + 0.6 * step  # pixels, at either end of the picture
    middles = [
        comb.start + round((side / 2 - comb.start) / comb.pitch) * comb.pitch
        for comb, side in zip(combs, size, strict=True)
    ]
    pitches = [comb.pitch for comb in combs]
    shared = sum(pitch * side**3 for pitch, side in zip(pitches, size, strict=True)) / sum(side**3 for side in size)
    for simpler in (round(shared), shared):
        if all(abs(simpler / pitch - 1) * side / 2 <= doubt / 2 for pitch, side in zip(pitches, size, strict=True)):
            pitches = [float(simpler)] * 2
            break
    square, offset = [], []
    for pitch, middle, side in zip(pitches, middles, size, strict=True):
        near = min(doubt, pitch / 25)
        first = (middle + near) % pitch - near
        squares = round((side - first) / pitch)
        if abs(first) <= near:
            if squares >= FEWEST_SQUARES and abs(first + squares * pitch - side) <= near and not pitch.is_integer():
                pitch = side / squares
            first = 0.0
        square.append(pitch)
        offset.append(first)
    return Grid((square[0], square[1]), (offset[0], offset[1]))
