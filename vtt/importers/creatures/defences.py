"""Resistances and immunities, with their provisos."""

import re
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from vtt.importers.common.terms import PHYSICAL
from vtt.importers.creatures.prose.words import CONDITION, TYPE
from vtt.rulesets.loading import bundled_names, load_ruleset

_METAL = r"(?:silver(?:ed)?|adamantine)"
_MUNDANE = re.compile(
    rf"(?:from |with )?non-? ?magical(?:,? non-?{_METAL})?(?: (?:attacks?|weapons?))?"
    rf"(?: (?:that (?:aren't|are not)|not made with) {_METAL}(?: or {_METAL})?(?: weapons?)?)?"
)
_SPELLINGS = {
    "blinded": "blind blindness",
    "charmed": "charm",
    "deafened": "deaf deafness",
    "exhaustion": "exhausted",
    "frightened": "fear",
    "paralyzed": "paralysis paralysed",
    "petrified": "petrification",
    "stunned": "stun",
    "unconscious": "unconsciousness",
}
_USUAL = {word: usual for usual, words in _SPELLINGS.items() for word in words.split()}
_CODES = {"res": "resist", "imm": "immune", "immu": "immune", "weak": "vulnerable", "vul": "vulnerable"}


class Defences(NamedTuple):
    entries: tuple[str, ...]
    unread: tuple[str, ...]  # clauses with a proviso that isn't played, or a kind that no rules have


def read_defences(text: str, *, conditions: bool = False) -> Defences:
    usual = _USUAL | ({"poison": "poisoned"} if conditions else {})
    entries, unread = [], []
    for clause in filter(None, map(str.strip, text.lower().replace("’", "'").rstrip(".").split(";"))):
        mundane = _MUNDANE.search(clause)
        rest = clause.replace(mundane[0], " ") if mundane else clause
        rest = re.sub(r"\(\s*\)", "", rest)
        plain, *proviso = re.split(r" (?:from|that|while|except|not made|unless|if|when)\b|\(", rest, maxsplit=1)
        plain, marks = re.subn(r"\bmagical", "", plain)
        parts = (
            re.sub(r"\b(?:damage|attacks|weapons)\b|[^\w -]", "", each).strip()
            for each in re.split(r"[,/|\n]|\band\b|\bor\b", plain)
        )
        words = [usual.get(word, word) for word in parts if word]
        listed = [each.strip() for each in clause.split(",")]  # a kind of the GM's own, and no scrap of a phrase
        kinds = [word for word in words if _is_known(word) or (word in listed and len(word.split()) <= 2)]
        # As in "piercing, poison and slashing from nonmagical attacks", where the proviso may be the poison's too.
        among = mundane and any(a in PHYSICAL and b not in PHYSICAL for a, b in pairwise(kinds))
        if mundane:
            metals = [metal for metal in ("silvered", "adamantine") if metal[:6] in mundane[0]]
            # A list with no semicolon in it may start with kinds that have no proviso.
            hedged = [kind for kind in kinds if kind in PHYSICAL] or kinds
            kinds = [f"{kind} unless {' or '.join(('magical', *metals))}" if kind in hedged else kind for kind in kinds]
        entries += kinds
        if proviso or marks or among or not all(map(_is_known, words)) or not kinds:
            unread.append(clause)
    return Defences(tuple(dict.fromkeys(entries)), tuple(unread))


def _is_known(word: str) -> bool:
    kind = re.sub(r" [0-9]+$", "", word)
    return bool(re.fullmatch(f"{TYPE}|{CONDITION}|exhaustion|all", kind)) or kind in _of_any_game()


@cache
def _of_any_game() -> frozenset[str]:
    games = [load_ruleset(name) for name in bundled_names()]
    groups = (each.group for rules in games for each in rules.damage.types.values() if each.group)
    return frozenset(groups).union(*({*rules.damage.types, *rules.conditions} for rules in games))


def spelt_out(codes: str) -> tuple[dict[str, str], list[str]]:
    """A column of "Fireres, Poisonimmu", as the text of each heading; and the codes that aren't known."""
    lists: dict[str, list[str]] = {}
    unknown = []
    for code in filter(None, map(str.strip, re.split("[,;]", codes))):
        found = re.fullmatch(rf"({TYPE}|{CONDITION}|exhaustion|nonmagical) ?({'|'.join(_CODES)})", code.lower())
        if found:
            kind = f"{', '.join(PHYSICAL)} from nonmagical attacks" if found[1] == "nonmagical" else found[1]
            lists.setdefault(_CODES[found[2]], []).append(kind)
        else:
            unknown.append(code)
    return {key: "; ".join(kinds) for key, kinds in lists.items()}, unknown
