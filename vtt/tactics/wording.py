"""Small pieces of the sentences that rulings give."""

from collections.abc import Iterable


def listed(names: Iterable[str]) -> str:
    """Such as "A, B and C", each once."""
    *first, last = list(dict.fromkeys(names)) or [""]
    return f"{', '.join(first)} and {last}" if first else last


def counted(number: float, noun: str) -> str:
    return f"{number:g} {noun}" + ("" if number == 1 else "s")
