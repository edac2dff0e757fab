"""The table of ability scores, in whatever order copying has left its cells."""

import re
from collections.abc import Callable
from itertools import groupby

from vtt.importers.creatures.sheet import ABILITIES

# Small capitals come out of a PDF as "S tr".
_NAMES = "|".join((*ABILITIES.values(), *(" ?".join(short) for short in ABILITIES)))
_CELL = re.compile(rf"(?:{_NAMES})(?![a-z])|\( ?[-+—]? ?\d{{1,2}} ?\)|[-+—] ?\d{{1,2}}(?!\d)|\d{{1,2}}(?!\d)", re.I)
_FILLING = re.compile(r"abilit(?:y|ies)|scores?|mod(?:ifier)?|save|[\s:,;/]", re.I)


def cells_in(line: str) -> list[str] | None:
    """None if the line holds anything but parts of the table."""
    if len(line) > 300 or re.search(r"\d{3}", line) or _FILLING.sub("", _CELL.sub("", line)):
        return None
    return [cell.replace(" ", "").replace("—", "-").lower() for cell in _CELL.findall(line)]


def read_scores(cells: list[str], note: Callable[[str], None]) -> dict[str, str] | None:
    """The scores, and the saves that differ from their modifiers. None if the figures don't fit the names."""
    runs = [list(run) for _, run in groupby(cells, str.isalpha)]
    found: dict[str, str] = {}
    for names, figures in zip(runs[::2], runs[1::2], strict=False):
        if not names[0].isalpha() or (columns := _columns(figures, len(names))) is None:
            return None
        for name, (score, *rest) in zip(names, columns, strict=True):
            if name[:3] in found:
                return None
            found[name[:3]] = score
            if rest and _value(rest[0]) != _modifier(score):
                note("A modifier doesn't match its ability score, and the score was used")
            if rest[1:] and _value(rest[1]) != _modifier(score):
                found[f"{name[:3]}_save"] = f"{_value(rest[1]):+}"
    return None if len(runs) % 2 else found


def _columns(figures: list[str], count: int) -> list[list[str]] | None:
    """Each ability's score, modifier and save, as far as they are given."""
    each, over = divmod(len(figures), count)
    if over or each > 3:
        return None
    if each == 1:  # scores, or else modifiers
        alike = len({figure.isdigit() for figure in figures if figure != "0"}) < 2
        return [[figure.strip("()")] for figure in figures] if alike else None
    together = [figures[at * each : (at + 1) * each] for at in range(count)]
    in_rows = [figures[at::count] for at in range(count)]
    fitting = [columns for columns in (together, in_rows) if all(column[0].isdigit() for column in columns)]
    return max(fitting, key=lambda columns: sum(_value(c[1]) == _modifier(c[0]) for c in columns), default=None)


def _value(figure: str) -> int:
    return int(figure.strip("()"))


def _modifier(score: str) -> int:
    return (int(score) - 10) // 2
