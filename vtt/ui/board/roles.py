"""How each role of mark looks. No two differ by colour alone."""

from functools import lru_cache
from itertools import accumulate
from typing import Literal, NamedTuple

from PySide6.QtGui import QImage

from vtt.geometry.squares import Point
from vtt.ui.board.ink import disc, pen, polyline, tint
from vtt.ui.board.stamps import blank, painting
from vtt.view.marks import Role

Pattern = Literal["", "dots", "rising", "falling", "crossed", "level", "plus"]


class Look(NamedTuple):
    colour: str
    fill: float  # opacity
    pattern: Pattern = ""
    dashes: tuple[float, ...] = ()  # in line widths
    weight: float = 1.0


LOOKS: dict[Role, Look] = {
    "near": Look("#ffffff", 0.17),
    "far": Look("#ffffff", 0.07, "", (5, 2)),
    "furthest": Look("#ffffff", 0.0, "", (1.2, 1.8)),
    "route": Look("#ffffff", 0.18, weight=1.5),
    "good": Look("#5fe08a", 0.24, "plus", weight=1.2),
    "warning": Look("#ffb02e", 0.14, "falling", (4, 2), 1.2),
    "bad": Look("#ff5c5c", 0.14, "crossed", (1.8, 1.1), 1.2),
    "area": Look("#ff7a33", 0.36, weight=1.7),
    "splash": Look("#ffa866", 0.15, "dots", (2, 2)),
    "threat": Look("#ff4d6a", 0.2, "rising"),
    "threat_soon": Look("#ff94a6", 0.07, "falling", (2, 3), 0.8),
    "shelter": Look("#a5e85d", 0.14, "level", (6, 1.5, 1, 1.5)),
    "suggested": Look("#5ff5d9", 0.25, "", (2.6, 1), 1.6),
    "measure": Look("#f4f1e6", 0.1, "", (3, 1.5)),
    "selected": Look("#8be9ff", 0.1, weight=1.25),
    "guide": Look("#ff4fd8", 0.1, "", (), 0.4),
    "edit": Look("#5ec8ff", 0.22, "", (5, 1.5), 1.1),
}

_CELLS = 6  # repeats in a pattern's image, as Qt copies a wide one faster


@lru_cache(maxsize=96)
def pattern_image(role: Role, step: int) -> QImage:
    """The role's fill, repeating every `step` device pixels. Each line has a dark twin, to show on a bright map."""
    look, image = LOOKS[role], blank(step * _CELLS, step * _CELLS)
    image.fill(tint(look.colour, look.fill))
    span = range(-_CELLS, 2 * _CELLS)
    lines: dict[str, list[tuple[Point, Point]]] = {
        "rising": [((n, 0), (n - _CELLS, _CELLS)) for n in span],
        "falling": [((n, 0), (n + _CELLS, _CELLS)) for n in span],
        "level": [((-1, n + 0.5), (_CELLS + 1, n + 0.5)) for n in range(_CELLS)],
    }
    lines["crossed"] = lines["rising"] + lines["falling"]
    paths = [polyline(line) for line in lines.get(look.pattern, ())]
    for x, y in ((x + 0.5, y + 0.5) for x in range(_CELLS) for y in range(_CELLS)):
        if look.pattern == "dots":
            paths.append(disc(x, y, 0.04))
        elif look.pattern == "plus" and (x + y) % 2:
            paths += (polyline(((x - 0.2, y), (x + 0.2, y))), polyline(((x, y - 0.2), (x, y + 0.2))))
    with painting(image) as painter:
        painter.scale(step, step)
        strength = min(0.5, 0.25 + look.fill)
        for edge in (pen(tint("black", strength * 0.2), 0.11), pen(tint(look.colour, strength), 0.055)):
            for path in paths:
                painter.strokePath(path, edge)
    return image


@lru_cache(maxsize=96)
def dash_image(role: Role, thickness: int, across: bool) -> QImage:
    """Stripes that turn a level or an upright bar, `thickness` pixels thick, into the role's dashed line."""
    look = LOOKS[role]
    ends = [round(end * thickness) for end in accumulate(look.dashes * _CELLS, initial=0)]
    image = blank(ends[-1], 32) if across else blank(32, ends[-1])
    with painting(image) as painter:
        for start, end in zip(ends[::2], ends[1::2], strict=False):
            box = (start, 0, end - start, 32) if across else (0, start, 32, end - start)
            painter.fillRect(*box, tint(look.colour, 1))
    return image
