"""What an ability looks like on the map. It bears on no rule."""

from collections.abc import Iterable
from typing import Literal

Look = Literal[
    "",
    "fire",
    "frost",
    "lightning",
    "acid",
    "poison",
    "radiance",
    "decay",
    "arcane",
    "mind",
    "wind",
    "water",
    "earth",
    "mire",
    "thorns",
    "web",
    "darkness",
    "fog",
    "healing",
]

_WORDS: dict[Look, str] = {
    "fire": "fire heat",
    "frost": "frost cold ice",
    "lightning": "lightning electric electricity",
    "acid": "acid",
    "poison": "poison",
    "radiance": "radiant holy vitality spirit",
    "decay": "necrotic void unholy",
    "arcane": "force arcane",
    "mind": "psychic mental",
    "wind": "wind air thunder sonic",
    "water": "water",
    "earth": "earth stone",
    "thorns": "plant",
    "web": "web",
    "darkness": "darkness shadow",
    "fog": "fog smoke",
    "healing": "healing",
}
_MEANT = {word: look for look, words in _WORDS.items() for word in words.split()}


def look_meant(words: Iterable[str]) -> Look:
    """By the first of these damage types or tags that suggests one."""
    return next((_MEANT[word] for word in map(str.lower, words) if word in _MEANT), "")
