"""Small pieces of the sentences that rulings give."""

from collections.abc import Iterable

from vtt.geometry.counting import Diagonals

DIAGONAL_WORDS: dict[Diagonals, str] = {
    "equal": "a diagonal counts as one square",
    "alternating": "every second diagonal counts as two",
    "euclidean": "distance is measured in a straight line",
    "manhattan": "a diagonal counts as two squares",
}


def listed(names: Iterable[str]) -> str:
    """Such as "A, B and C", each once."""
    *first, last = list(dict.fromkeys(names)) or [""]
    return f"{', '.join(first)} and {last}" if first else last


def counted(number: float, noun: str) -> str:
    plural = noun + ("es" if noun.endswith(("s", "ch")) else "s")
    return f"{number:,{'d' if isinstance(number, int) else 'g'}} {noun if number == 1 else plural}"
