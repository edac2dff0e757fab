"""A paragraph that rolls to hit."""

import re
from copy import deepcopy

from vtt import dice
from vtt.importers.creatures.phrases import as_feet
from vtt.importers.creatures.prose.effects import EffectReader
from vtt.importers.creatures.prose.words import (
    AMOUNT,
    CLAUSE_END,
    HARM,
    OWNER,
    ROLL,
    SIZE,
    TYPE,
    Cursor,
    Match,
    N,
    Table,
    part,
    pattern,
    unread,
)

_OPENING = (
    r"(?P<kind>[a-z/ ]{0,60}?)[:.,]* ?(?P<bonus>(?:[-+] ?)?\b[0-9]{1,2})(?![0-9]"
    r"|d[0-9])(?P<to_hit> ?to hit(?! with spell))?"
)
_KIND_WORDS = {"melee", "ranged", "range", "or", "weapon", "spell", "magic", "magical", "attack", "roll", "damage"}
_UNIT = r"[- ]?(?:feet|foot|ft\b\.?|'|(?P<metres>m\b))"
_DISTANCE = (
    rf"(?:or |and )?(?:(?P<word>reach|ranged?):? )?(?P<near>{N}(?:[.,]5(?= ?m))?)(?P<unit>{_UNIT})?"
    rf"(?: ?/ ?(?P<far>{N})(?:{_UNIT.replace('metres', 'far_metres')})?)?(?: (?P<after>reach|range)\b(?! [0-9]))?"
)
_TARGET = (
    rf"\b(?:one|1|a single) (?:(?P<size>{SIZE}) or smaller )?(?:target|creature)\b"
    rf"(?P<inside> in {OWNER}'s space)?(?= ?(?:[.,:]|$))"
)
_FIRST_HARM = rf"(?<![\w/])(?:{HARM}|{N} ?\( ?{ROLL} ?\)|{ROLL})"
_KINDS = rf"{TYPE}(?:,? (?:or )?{TYPE})+"
_ANY_HARM = rf"{AMOUNT} ?(?:points of )?(?P<magical>magical )?(?:(?P<kinds>{_KINDS})|{TYPE})?(?: ?damage)?"
_WOUNDED = rf"if {OWNER} (?:has half (?:of )?its (?:hit points|hp) or (?:fewer|less)|is bloodied)"
_TWO_HANDS = r"(?:if|when) (?:used|wielded) (?:with|in) (?:two|both) hands(?: to make a melee attack| in melee)?"
_AT_RANGE = r"(?:at range|(?:when|if) thrown)"


def read_attack(text: str) -> list[Table] | None:
    """One table for each way of making it, with a `way` for all but the first. None if it is no attack."""
    found = next(filter(_is_opening, pattern(_OPENING).finditer(text[:200])), None)
    if found is None:
        return None
    words, rest = re.findall("[a-z]+", found["kind"].lower()), text[found.end() :]
    label = pattern(r"(?<!to )\bHit ?:+ ?|(?-i:\bHit[. ]+)(?=[0-9])").search(rest[:250])
    harm = pattern(_FIRST_HARM).search(rest[: label.start() if label else 250])
    stop = re.search(r"\. |(?<=ft) (?=[A-Z])", rest)
    if label:
        end, start = label.span()
    elif harm and not (stop and stop.end() < harm.start() and not pattern(_TARGET).match(rest, stop.end())):
        end = start = harm.start()
    else:
        end, start = stop.span() if stop else (len(rest), len(rest))
    attack: Table = {"bonus": str(int(found["bonus"].replace(" ", ""))), "rider": {}, "tags": []}
    if {"spell", "magic", "magical"} & set(words) and not {"weapon", "or", "spell"} <= set(words):
        attack["tags"].append("magical")
    kind = " ".join(each for each in ("melee", "ranged") if any(word.startswith(each[:5]) for word in words))
    left = [text[: found.start()] + found["kind"] * bool(set(words) - _KIND_WORDS), *_aim(attack, rest[:end], kind)]
    cursor = Cursor(rest[start:])
    ways = _damage(attack, cursor, left)
    if not ways and not cursor.rest:
        left.append("No damage is given.")
    left.append(EffectReader(attack["rider"], cursor).read(mid_sentence=bool(ways)))
    if manual := unread(*left):
        attack["rider"]["manual"] = manual
    return _each_way(attack, ways or {"": {"dice": "", "type": ""}})


def _is_opening(found: Match) -> bool:
    named = pattern("melee|range").search(found["kind"])
    if found["to_hit"]:
        return bool(named) or (not found.start() and len(found["kind"].split()) <= 2)
    return bool(named and pattern("attack(?: roll)?:").search(found[0]))


def _aim(attack: Table, text: str, kind: str) -> list[str]:
    """Reach, range and target. Gives what is left."""
    left = re.findall(r"\([^()]*\)", text)
    text = re.sub(r" ?\([^()]*\)", "", text)
    if pattern(r"\breach [0-9].* or range [0-9]").search(text):
        kind = "melee ranged"

    def distance(found: Match) -> str:
        word = (found["word"] or found["after"] or "").lower()
        if not (word or found["unit"] or found["far"]) or re.search(r"(?:within|than|to) $", text[: found.start()]):
            return found[0]
        unit = found["metres"] or found["far_metres"]
        near, far = as_feet(found["near"], unit), as_feet(found["far"] or "0", unit)
        bare_melee = not word and kind != "ranged" and "reach" not in attack
        melee = (
            not far
            and kind != "ranged"
            and (word == "reach" or bare_melee or (kind == "melee" and "reach" not in attack))
        )
        if ("reach" if melee else "range") in attack or not (melee or near):
            return found[0]
        attack.update({"reach": near} if melee else {"range": near, "long_range": far})
        return ","

    def target(found: Match) -> str:
        if found["inside"] and attack.get("reach") != 0:
            return found[0]
        if found["size"]:
            attack["rider"]["requires"] = [f"target.at_most:{found['size'].lower()}"]
        return ""

    rest = pattern(_TARGET).sub(target, pattern(_DISTANCE).sub(distance, text).rstrip()).strip(" ,.;:")
    if "range" not in attack and "ranged" in kind:
        left.append("No range is given.")
        attack["anywhere"] = kind == "ranged"
    elif "reach" not in attack and ("range" not in attack or "melee" in kind):
        left.append("No reach is given, so it has the creature's own.")
    attack["melee_too"] = "range" in attack and ("reach" in attack or "melee" in kind)
    return [*left, rest]


def _damage(attack: Table, cursor: Cursor, left: list[str]) -> dict[str, Table]:
    """The first damage, by the way that the attack is made."""
    if not (first := _harm(attack, cursor, rf"(?:the target takes )?{_ANY_HARM}(?![\w/]| ?\()", left)):
        return {}
    ways, start = {"": first}, cursor.at
    cursor.take(r" in melee(?=,? or)")
    while found := cursor.peek(
        rf",? or (?P<harm>{HARM}) (?:(?P<two>{_TWO_HANDS})|(?P<far>{_AT_RANGE})|{_WOUNDED})(?:{CLAUSE_END}|(?=, or))"
    ):
        other = part(found["harm"])
        if not other["dice"] or (found["far"] and not attack["melee_too"]):
            break
        if found["two"] or found["far"]:
            ways["two hands" if found["two"] else "ranged"] = other | {"type": other["type"] or first["type"]}
        elif not _weakens(attack, first, other):
            break
        cursor.at = start = found.end()
    cursor.at = start
    while cursor.peek(rf",? (?:plus|and|\+) {AMOUNT} ?{_KINDS} damage{CLAUSE_END}"):
        if not (more := _harm(attack, cursor, rf",? (?:plus|and|\+) {_ANY_HARM}", left)):
            break
        attack["rider"].setdefault("damage", []).append(more)
    return ways


def _harm(attack: Table, cursor: Cursor, expected: str, left: list[str]) -> Table | None:
    if not (found := cursor.peek(expected)) or not (harm := part(found[0]))["dice"]:
        return None
    if harm["dice"].isdecimal() and not (harm["type"] or found[0].endswith("damage")):
        return None
    cursor.at = found.end()
    if found["magical"]:
        attack["tags"].append("magical")
    if found["kinds"]:
        left.append(f"The {harm['dice']} is dealt without a type: it is {found['kinds']}.")
        return harm | {"type": ""}
    if not harm["type"]:
        left.append(f"The {harm['dice']} is dealt without a type, as none was read.")
    return harm


def _weakens(attack: Table, whole: Table, hurt: Table) -> bool:
    full, less = dice.parse(whole["dice"]), dice.parse(hurt["dice"])
    if not (full.terms and less.terms) or hurt["type"] not in ("", whole["type"]):
        return False
    modifier = {"on": ["damage"], "when": ["bloodied"], "dice": str(dice.Dice(less.terms))}
    gap = less.constant - full.constant
    attack["rider"]["modifiers"] = [modifier | ({"damage": gap} if gap else {})]
    return True


def _each_way(attack: Table, ways: dict[str, Table]) -> list[Table]:
    tables = []
    for way, harm in ways.items():
        table = deepcopy(attack) | {"way": way, "damage": harm["dice"], "damage_type": harm["type"]}
        if way == "ranged":
            table |= {"reach": None, "melee_too": False}
        elif way or "ranged" in ways:
            table |= {"range": 0, "long_range": 0, "melee_too": False}
        tables.append(table)
    return tables
