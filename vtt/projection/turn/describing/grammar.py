"""Joining words."""

import re
from collections.abc import Iterable

_JOINED = re.compile(r", | and | or (?!smaller|more|fewer|less|higher|lower)")


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}{'' if text.endswith(('.', '!', '?', '…')) else '.'}" if text else ""


def sentences(*texts: object) -> str:
    return " ".join(sentence(text) for text in said(*texts))


def said(*parts: object) -> list[str]:
    """Those that are words, so that `key and "its words"` can stand in a list."""
    return [part for part in parts if part and isinstance(part, str)]


def series(parts: Iterable[str], word: str = "and") -> str:
    *first, last = list(parts) or [""]
    long = any(_JOINED.search(part) for part in first)
    return f"{', '.join(first)}{',' * long} {word} {last}" if first else last


def either(parts: Iterable[str]) -> str:
    return series(parts, "or")


def a(noun: str) -> str:
    vowel = noun.lower().startswith((*"aeiou8", "11-", "18-"))
    return f"{'an' if vowel else 'a'} {noun}"


def whose(party: str) -> str:
    return "its" if party == "it" else f"{party}'s"


def signed(amount: str) -> str:
    return amount if amount.startswith("-") else f"+{amount}"


def spaced(key: str) -> str:
    return key.replace("_", " ")


def titled(key: str) -> str:
    return " ".join(word if word in ("of", "the", "a", "on") else word.capitalize() for word in spaced(key).split())


def distinct(labels: Iterable[str]) -> list[str]:
    """Without one such as "A or B" where A is there too."""
    found = list(dict.fromkeys(labels))
    return [label for label in found if not (" or " in label and set(label.split(" or ")) & set(found))]
