"""The labelled lines at the head of a printed stat block, such as "Armor Class 14"."""

import re

_FIGURES = {
    "ac": "armou?r class|ac",
    "hp": "hit points|hp",
    "speed": "speed",
    "initiative": "initiative",
    "cr": "challenge rating|challenge|cr",
    "proficiency": r"proficiency bonus(?: \(pb\))?|proficiency",
}
_LISTS = {
    "saves": "saving throws?|saves",
    "skills": "skills?",
    "vulnerable": "(?:damage )?vulnerabilities|damage vulnerability|vulnerable",
    "resist": "(?:damage )?resistances|damage resistance|resistant",
    "immune_conditions": "condition immunit(?:ies|y)",
    "immune": "(?:damage )?immunities|damage immunity|immune",
    "senses": "senses",
    "Languages": "languages?",
    "Gear": "gear",
}
_WITH_COLON = {"name": "name|title", "size": "size", "type": "type", "hit_dice": "hit dice", "Alignment": "alignment"}


def _choice(labels: dict[str, str]) -> str:
    return "|".join(f"(?P<{key}>{spellings})" for key, spellings in labels.items())


_LABEL = re.compile(
    rf"(?:(?=(?-i:[A-Z]))(?:{_choice(_FIGURES | _LISTS)})(?![a-z])|(?:{_choice(_WITH_COLON)})(?=:))(?:[: ]+|$|(?=\d))",
    re.I,
)
_FURTHER = re.compile(rf"(?<= )(?=(?-i:[A-Z]))(?:{_choice(_FIGURES)})[: ]+(?=[-+]?\d)", re.I)
_OPEN_END = re.compile(
    r"(?:[,;(+/-]|\b(?:and|or|from|of|with|but|that|by|the|non-?magical)|\([^()]*|\b(?:from|that)\b[^;]{0,16})$", re.I
)
_BONUS = re.compile(r"[A-Za-z ]{3,20} [-+]\d+,?")
_ENDS_IN_A_FIGURE = ("saves", "skills", "senses", "speed")


def labelled(line: str) -> dict[str, str]:
    """The values on a line, by the sheet's heading. One with a capital is only for the notes."""
    if (label := _LABEL.match(line)) is None:
        return {}
    key, start = str(label.lastgroup), label.end()
    found: dict[str, str] = {}
    for further in _FURTHER.finditer(line, start, 400):
        aside = line.count("(", start, further.start()) > line.count(")", start, further.start())
        if further.lastgroup not in (key, *found) and not aside:
            found[key] = line[start : further.start()].strip(" ,;")
            key, start = str(further.lastgroup), further.end()
    return found | {key: line[start:]}


def runs_on(key: str, value: str, line: str) -> bool:
    """Whether the line is the rest of a value that was too long for its own."""
    if value and line.isdigit():  # a page's number, as a rule
        return key in _ENDS_IN_A_FIGURE and value[-1].isalpha() and bool(re.fullmatch(r"[123]?\d", line))
    if not value or _OPEN_END.search(value[-200:]):
        return True
    if key in _ENDS_IN_A_FIGURE and re.search(r"(?<!\bft)(?<!\bfeet)(?<!\bnone)(?<=[a-z])$", value[-20:], re.I):
        return True
    return not line[0].isupper() or (key in ("saves", "skills") and bool(_BONUS.fullmatch(line)))
