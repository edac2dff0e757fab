"""From what the GM measures to a display's mounting."""

import re

from vtt.errors import BadLine, Refusal
from vtt.ui.player.mount import MM_PER_INCH, Mount
from vtt.ui.player.pattern import ruler_squares
from vtt.ui.player.stage import Stage

_INCHES = {"mm": 1 / MM_PER_INCH, "cm": 10 / MM_PER_INCH, "m": 1000 / MM_PER_INCH}
_LENGTH = re.compile(r'(\d{1,5}(?:[.,]\d{1,6})?)(?: +(\d{1,2})/([1-9]\d?))? *(mm|cm|m|in|inch|inches|["”″])?')


def read_inches(text: str, unit: str = "in") -> float:
    """A length such as `43`, `9 3/4"` or `109,2 cm`. `unit` is that of a bare number."""
    match = _LENGTH.fullmatch(text.strip().lower())
    if match is None:
        raise BadLine(f"Expected a length such as 43, 9 3/4 or 109 cm, not {text.strip() or 'nothing'}.")
    number = float(match[1].replace(",", ".")) + (int(match[2]) / int(match[3]) if match[2] else 0)
    return number * _INCHES.get(match[4] or unit, 1.0)


def with_diagonal(mount: Mount, text: str) -> Mount:
    return mount.but(diagonal=read_inches(text) if text.strip() else None, stretch=1.0)


def with_bar_across(stage: Stage, text: str) -> Mount:
    """The test card's level bar gives the scale, whatever the diagonal was said to be."""
    pixels_an_inch = ruler_squares(stage) * stage.square / _bar_inches(stage, text)
    return stage.mount.but(diagonal=stage.screen_diagonal / pixels_an_inch)


def with_bar_down(stage: Stage, text: str) -> Mount:
    """The upright bar puts right a picture that keystone or the display has stretched."""
    if stage.mount.diagonal is None:
        raise Refusal("Measure the bar across first.")
    wanted = ruler_squares(stage) * stage.mount.square_inches
    return stage.mount.but(stretch=stage.mount.stretch * _bar_inches(stage, text) / wanted)


def _bar_inches(stage: Stage, text: str) -> float:
    inches = read_inches(text, "mm" if stage.mount.metric else "in")
    if inches <= 0:
        raise BadLine("A bar can't measure nothing.")
    return inches


def diagonal_text(mount: Mount) -> str:
    return "" if mount.diagonal is None else f"{round(mount.diagonal, 2):g} in"
