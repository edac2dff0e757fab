"""The bundled spells are those of 2024, which the card of an older creature has to say."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from vtt.rules.abilities import Ability

_WORDING_OF_2024 = re.compile(r"Attack Roll:|Saving Throw: DC", re.IGNORECASE)


def is_old(texts: Iterable[str]) -> bool:
    return not any(map(_WORDING_OF_2024.search, texts))


def newer_spell(spell: Ability) -> Ability:
    return replace(spell, text=f"{spell.text} This is the spell of 2024, which may differ from that of 2014.".strip())


def admission(what: str = "spells") -> dict[str, Ability]:
    manual = f"Its {what} play as in 2024 (SRD 5.2), and may differ from those of 2014."
    return {"edition": Ability("Edition", manual=manual, like="trait")}
