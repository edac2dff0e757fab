"""Whom a power reaches, from the words that come before its save or its damage."""

import re

from vtt.importers.creatures.prose.words import (
    FEET,
    NATURE,
    OWNER,
    SIZE,
    Match,
    N,
    Table,
    pattern,
    rule_words,
    sentences,
)

_WIDE = rf"(?P<wide>{N}){FEET}[- ]wide"
_SHAPES = (
    ("line", rf"(?P<feet>{N}){FEET}(?:[- ]long)?,? (?:and |by )?{_WIDE} line"),
    ("line", rf"{_WIDE},? (?P<feet>{N}){FEET}(?:[- ]long)? line"),
    ("line", rf"(?P<feet>{N}){FEET}(?:[- ]long)? line(?: of [a-z ]{{1,30}}?)?(?:,? (?:that is )?{_WIDE})?"),
    ("line", rf"line (?:of [a-z ]{{1,30}}? )?(?:that is )?(?P<feet>{N}){FEET} long(?:,? and {_WIDE})?"),
    ("cone", rf"(?P<feet>{N}){FEET}(?:[- ]long)? cone"),
    ("cube", rf"(?P<feet>{N}){FEET} cube"),
    ("burst", rf"(?P<feet>{N}){FEET} emanation(?: originating from {OWNER}(?=[.,]|$))?"),
    ("round", rf"(?P<feet>{N}){FEET}[- ]radius(?: sphere)?"),
    ("blast", rf"within (?P<feet>{N}){FEET} of (?:that|the|this) (?:point|spot)"),
)
_OF_OWNER = rf"(?: of (?:{OWNER}|him|her|itself)(?= (?:that|who|and|must|which)\b| ?[.,]| *$))?"
_WITHIN = rf"(?:that (?:is|are) )?(?:within|up to) (?P<feet>{N}){FEET}(?: away)?{_OF_OWNER}"
_POINT = r"(?:centered )?(?:on|at) (?:a|that) (?:point|spot)"
_ROUND_OWNER = rf"(?:centered on|around) (?:itself|him|her|{OWNER})(?= ?[.,]| *$)"
_MANY = r"\b(?:each|all|every|any|those|creatures|targets|everyone)\b"
_ONE = r"\b(?:one|an?) (?:[\w-]+ ){0,4}?(?:creature|target|humanoid|enemy)\b"
_FEW = r"\b(?:two|three|four|five|six|seven|eight|nine|ten|[0-9]+) (?!f[eo]|ft)(?:\w+ )?(?:creatures|targets)\b"
_CHOSEN = rf"\bof (?:its|his|her|{OWNER}'s) choice|\b(?:enem(?:y|ies)|foes?|hostile)\b"
_IN_IT = (
    r"\b(?:caught )?(?:in|within) (?:(?:that|the|this|its) (?:affected )?(?:area(?: of effect)?"
    r"|line|cone|path|sphere|cube|cloud|radius)|it)\b"
)
_FILLER = (
    r"\b(?:each|all|every|any|those|everyone|one|an?|the|other|creatures?|targets?|there|in|that|is|are|and|then)\b"
)
_SHOWY = (
    r"\b(?:exhales?|breathes?|spits?|spews?|sprays?|squirts?|vomits?|belch(?:es)?|beats?|emits?|releases?|unleashes"
    r"|hurls?|throws?|drops?|fills?|shoots?|fires?|launches|lets? (?:out|loose)|targets?|chooses|points|roars?|howls?"
    r"|screams?|shrieks?|wails?|explodes|bursts?|projects?|blasts?|expels?|fixes|slams?|stomps?|discharges)\b"
)
_ANYONE = r"\b(?:an?|one) +(?:creature|target) *\.?$"
_NARROWING = r"\b(?:creatures?|target|humanoid|beast|two|three|four|five|either|choosing|following|must|objects?)\b"
_STRIKES_FIRST = r"\bmakes? (?:an?|one) [\w ]{0,30}attack\b"  # the save is for one that it hits
_LATER = r"\b(?:when(?:ever)?|starts?|ends?|enters?|beginning|after|touch(?:es)?)\b"
_BY_LOT = r"\brolls? (?:an? |1)d[0-9]|\bat random\b"  # what follows is only the first of several effects


def read_aim(lead: str) -> tuple[Table, list[str]] | None:
    """The keys that say it, and the sentences that say more. None unless there is one clear reading."""
    if pattern(f"{_LATER}|{_BY_LOT}|{_STRIKES_FIRST}").search(lead):
        return None
    said = sentences(lead)
    rest = list(said)

    def cut(expected: str) -> list[Match]:
        found = [match for each in rest for match in pattern(expected).finditer(each)]
        rest[:] = [pattern(expected).sub("", each) for each in rest]
        return found

    areas = [(shape, match) for shape, expected in _SHAPES for match in cut(expected)]
    seen = cut(rf"(?:that |which )?{OWNER} can see(?= within| ?[.,]| *$)")
    point, around = cut(_POINT), cut(_ROUND_OWNER)
    held = cut(rf"(?:that is )?grappled by {OWNER}(?= ?[.,]| *$)")
    ranges = {int(match["feet"]) for match in cut(_WITHIN)}
    if not said or len({(shape, match["feet"]) for shape, match in areas}) > 1 or len(ranges) > 1 or 0 in ranges:
        return None
    feet, many = next(iter(ranges), 0), pattern(_MANY).search(said[-1])
    table: Table = {}
    if pattern(_FEW).search(said[-1]) or (areas and pattern(r"\bone\b").search(said[-1])):
        return None
    if areas:
        shape, match = areas[0]
        if pattern(rf"{FEET} of [^.,]* or (?:with)?in\b").search(said[-1]):  # either of two places
            return None
        if shape == "round":
            shape = "blast" if point else "burst" if around else ""
        if not shape or not int(match["feet"]) or (shape in ("blast", "cube")) != bool(feet):
            return None
        width = {"width": int(wide)} if (wide := match.groupdict().get("wide")) else {}
        table = {"area": {"shape": shape, "feet": int(match["feet"])} | width} | ({"range": feet} if feet else {})
    elif feet and many and not point and pattern(_WITHIN).search(said[-1]) and not _is_elsewhere(said[-1], lead):
        table = {"area": {"shape": "burst", "feet": feet}}
    elif feet and not many and not point and pattern(_ONE).search(lead):
        table = {"target": "creature", "range": feet}
    elif held and not many and not point and pattern(_ONE).search(lead):
        table = {"target": "creature", "range": "anywhere"}
    else:
        return None
    if seen and "range" in table:
        table["sighted"] = True
    facts = [f"not target.is:{match[1].lower()}" for match in cut(rf"\bnon-?({NATURE})\b")]
    facts += [f"target.is:{match[1].lower()}" for match in cut(r"(?:(?<=one )|(?<=each ))(humanoid|beast)\b(?!,| or)")]
    facts += [f"target.at_most:{match[1].lower()}" for match in cut(rf"\b({SIZE}) or smaller")]
    facts += ["made:grappled"] * bool(held)
    facts += ["not ally"] * bool(cut(_CHOSEN) and "area" in table)
    if facts:
        table["affects" if "area" in table else "requires"] = facts
    cut(_IN_IT)
    left = [whole for whole, each in zip(said[:-1], rest, strict=False) if not is_flavour(each)]
    if re.search(r"\w", pattern(_FILLER).sub("", rest[-1])) or (seen and "range" not in table):
        left.append(f"{said[-1].rstrip(' ,.')}…")
    return table, left


def _is_elsewhere(subject: str, lead: str) -> bool:
    """The distance may be from something other than its user."""
    return bool(
        pattern(rf"{FEET} of (?:that|the (?:target|creature)|an?|where|each)\b").search(subject)
        or pattern(r"\b(?:point|spot|space|hurls?|throws?|launches)\b").search(lead)
    )


def is_flavour(sentence: str) -> bool:
    """Not if it says which creature, how many, or that there is a choice."""
    narrows = pattern(_NARROWING).search(pattern(_ANYONE).sub("", sentence))
    return bool(pattern(_SHOWY).search(sentence)) and not rule_words(sentence) and not narrows
