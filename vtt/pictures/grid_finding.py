"""Finding the grid that is drawn on a map's picture.

Every pitch is tried on each axis, at several line thicknesses, for dark and for light lines. Pairs that stand out from
chance are checked edge by edge, because a grid, unlike planks and walls, is everywhere and alike both ways. The best is
divided down to the finest lines there are, and multiplied back up if those turn out to be floor tiles under a grid.
Planks and bricks drown out the lines that run with them, so the search is made again with their pattern rubbed out.

The thresholds were set on seeded cases other than those whose figures the docs give.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from PySide6.QtGui import QImage

from vtt.geometry.squares import Point
from vtt.pictures.candidates import Candidate, candidates, views
from vtt.pictures.combs import FEWEST_SQUARES, Comb
from vtt.pictures.evidence import Axis

_SMALLEST_SQUARE, _UNLIKELY_SQUARE = 7, 12  # pixels
_FINEST = 4  # samples
_MOST_PARTS = 12
_FEWEST_WHEN_CLEANED = 6  # lines: what is left of a floor gives a few by chance
_TRIED = 40
_HAND = 1.08  # how far out a drag may be

# In standard deviations above chance: for the weaker axis, then for the mean of both, then for the stronger.
_LED_SCORE, _LEAST_SCORE, _SNAP_SCORE, _STRETCHED_SCORE = 3.3, 4.0, 4.5, 4.8
_SURE_SCORE, _PATCH_SCORE, _AMPLE_SCORE = 5.0, 5.9, 7.5
_LEADING_SCORE = 6.5

_FAINTEST, _LEAST_STRENGTH, _SURE_STRENGTH = 0.085, 0.11, 0.45
_LED_AGREEMENT, _LEAST_AGREEMENT, _STRETCHED_AGREEMENT, _FULL_AGREEMENT = 0.45, 0.56, 0.78, 0.93
_PATCH_COHESION = 0.68
_LEAST_BALANCE = 0.45
_DOUBT = 0.8
_STEADY_SCORE, _LEAST_BOLDNESS = 5.5, 1.12


@dataclass(frozen=True)
class Grid:
    square: tuple[float, float]  # pixels, on each axis
    offset: Point  # the first line on each axis


def find_grid(
    image: QImage, hints: Sequence[float] = (), progress: Callable[[float], object] = lambda fraction: None
) -> Grid | None:
    """None if no grid shows. `hints` are likely pixels a square; they only settle doubts between multiples."""
    rated = [(_merit(each), each) for view in views(image, progress) for each in candidates(view)]
    for merit, rough in sorted(rated, key=lambda pair: -pair[0])[:_TRIED]:
        candidate = rough.settled() if merit else None
        if candidate and not _is_bond(candidate):
            found = _over_tiles(_finest(candidate), hints)
            return _tidied(found) if found.pitch >= _SMALLEST_SQUARE else None
    return None


def snap_grid(image: QImage, square: float, progress: Callable[[float], object] = lambda fraction: None) -> Grid | None:
    """The lines that are about this far apart, however little of the picture they cover: the user has seen them."""
    found = []
    for view in views(image, progress):
        x, y = (sweep.best(square, _HAND) for sweep in view.sweeps)
        if x and y and min(x.score, y.score) >= _SNAP_SCORE:
            found.append((x.score + y.score, Candidate(view, (x, y))))
    return _tidied(max(found, key=lambda pair: pair[0])[1].settled()) if found else None


def _merit(candidate: Candidate) -> float:
    """Zero for what is not a grid."""
    x, y = candidate.combs
    stretch = abs(math.log(x.pitch / y.pitch))
    stretched = stretch > 0.008
    least, score = min(x.score, y.score), (x.score + y.score) / 2
    # Once one axis is beyond doubt, the other has only its offset to prove, which planks may be drowning out.
    led = not stretched and max(x.score, y.score) >= _LEADING_SCORE
    if least < (_LED_SCORE if led else _STRETCHED_SCORE if stretched else _LEAST_SCORE):
        return 0
    supports = candidate.supports()
    weaker, stronger = sorted(support.strength for support in supports)
    agreement, best_agreement = sorted(support.agreement for support in supports)
    led = led and best_agreement >= _FULL_AGREEMENT
    doubtful = stretched and (stretch > 0.06 or least < _SURE_SCORE)
    everywhere = agreement >= (_LED_AGREEMENT if led else _STRETCHED_AGREEMENT if doubtful else _LEAST_AGREEMENT)
    on_floors = score >= _PATCH_SCORE and stretch < 0.06 and min(s.cohesion for s in supports) >= _PATCH_COHESION
    needed = _FAINTEST if least >= _LEADING_SCORE else _LEAST_STRENGTH if score >= _SURE_SCORE else _SURE_STRENGTH
    if not (everywhere or on_floors) or weaker < max(needed, _LEAST_BALANCE * stronger, 2 * stretch):
        return 0
    on_joints = candidate.axes_on_joints()
    lines = min(support.lines for support in supports)
    if on_joints + stretched > 1 or (candidate.view.cleaned and lines < _FEWEST_WHEN_CLEANED):
        return 0
    trust = (0.82 - 2 * stretch if stretched else 1) * _DOUBT ** (on_joints + candidate.view.cleaned)
    # A few lines may be a lucky pick; but more are more proof only up to a point, or the finest floor would always win.
    proof = min(score, _AMPLE_SCORE) * lines / (lines + 2)
    return math.sqrt(weaker * stronger) * max(agreement, 0.1) ** 2 * proof * trust


def _is_bond(candidate: Candidate) -> bool:
    """Whether its lines on either axis are just some of the joints of brickwork or of a hex grid."""
    view = candidate.view
    if all(each.agreement >= _FULL_AGREEMENT and each.strength >= _SURE_STRENGTH for each in candidate.supports()):
        return False
    return any(
        (parts == 1 or axis.presence(comb, view.sign, parts) > 0.75)
        and axis.staggered(replace(comb, pitch=comb.pitch / parts), view.sign)
        for axis, comb in candidate.by_axis
        for parts in range(1, _MOST_PARTS + 1)
        if comb.pitch / parts >= _FINEST * view.step
    )


def _finest(candidate: Candidate) -> Candidate:
    view = candidate.view
    for parts in range(min(_MOST_PARTS, int(candidate.pitch / _FINEST / view.step)), 1, -1):
        rarer, commoner = sorted(axis.presence(comb, view.sign, parts) for axis, comb in candidate.by_axis)
        if rarer > 0.3 and commoner > 0.6 and rarer + commoner > 1.05:
            return _finest(candidate.divided(parts).settled())
    return candidate


def _over_tiles(fine: Candidate, hints: Sequence[float]) -> Candidate:
    """The grid of which these lines are halves, thirds or quarters; or else these lines themselves."""

    def hinted(candidate: Candidate) -> bool:
        return any(math.isclose(hint, candidate.combs[0].pitch, rel_tol=0.015) for hint in hints)

    best, best_case = fine, 1.6 if hinted(fine) else 1.0
    double = _boldest(fine, 2)
    for coarse, parts, weight in ((double, 2, 1.0), (_boldest(fine, 3), 3, 0.85), (_boldest(double, 2), 2, 0.9)):
        case = _case_for(coarse, parts) * (2.0 if hinted(coarse) else weight)
        if case > best_case:
            best, best_case = coarse, case
    return best if best is fine else best.settled()


def _boldest(candidate: Candidate, every: int) -> Candidate:
    """Every second or third line, starting from whichever gives the boldest."""
    sign = candidate.view.sign

    def boldest(axis: Axis, comb: Comb) -> Comb:
        choices = (Comb(comb.pitch * every, comb.start + skip * comb.pitch, comb.score) for skip in range(every))
        return max(choices, key=lambda each: axis.between(each, sign, every).lead)

    return Candidate(candidate.view, tuple(boldest(axis, comb) for axis, comb in candidate.by_axis))


def _case_for(coarse: Candidate, parts: int) -> float:
    """Above 1 if the lines between its own are thinner, or missing from part of the picture, on both axes."""
    lines = min(len(comb.teeth(axis.length)) for axis, comb in coarse.by_axis)
    if lines < FEWEST_SQUARES:
        return 0
    x, y = (axis.between(comb, coarse.view.sign, parts) for axis, comb in coarse.by_axis)
    steady = min(x.steadiness, y.steadiness) / _STEADY_SCORE
    if min(x.lead, y.lead) < 0.12:
        return 0
    thinness, vacancy = (min(pair) / 2 + sum(pair) / 4 for pair in ((x.thinness, y.thinness), (x.vacancy, y.vacancy)))
    # Walls on every other line make those look bolder too, but leave the lines on the floor alike.
    bolder = thinness / 0.42 if min(x.boldness, y.boldness) > _LEAST_BOLDNESS else 0
    patchy = vacancy / 0.2 + min(thinness, 0.3) + 0.2 * min(max(steady, 0), 1)
    if coarse.pitch / parts < _UNLIKELY_SQUARE:
        patchy *= 1.25
    case = max(bolder, patchy, min(steady, 1.3))
    return case * min(1.2, 1.39 * lines / (lines + 4))  # a few lines may differ by chance, and few maps are so small


def _tidied(candidate: Candidate) -> Grid:
    """Where the fit can't tell the difference, squares are square and a whole map is a whole number of them."""
    doubt = 0.6 + 0.6 * candidate.view.step  # pixels, at either end of the picture
    sides = [axis.length for axis in candidate.view.axes]
    pitches = [comb.pitch for comb in candidate.combs]
    shared = sum(pitch * side**3 for pitch, side in zip(pitches, sides, strict=True)) / sum(side**3 for side in sides)
    for simpler in (round(shared), shared):
        if all(abs(simpler / pitch - 1) * side <= doubt for pitch, side in zip(pitches, sides, strict=True)):
            pitches = [float(simpler)] * 2
            break
    square, offset = [], []
    for comb, pitch, side in zip(candidate.combs, pitches, sides, strict=True):
        middle = comb.start + round((side / 2 - comb.start) / comb.pitch) * comb.pitch
        near = min(doubt, pitch / 25)
        first = (middle + near) % pitch - near
        squares = round((side - first) / pitch)
        whole = abs(first) <= near and abs(first + squares * pitch - side) <= near
        square.append(side / squares if whole and not pitch.is_integer() else pitch)
        offset.append(first if first > near else 0.0)
    return Grid((square[0], square[1]), (offset[0], offset[1]))
