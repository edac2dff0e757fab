"""Attacks, read from the English wording of fifth-edition stat blocks, both that of 2014 and that of 2024."""

import re

from vtt import limits
from vtt.importers.creatures.phrases import DICE, LENGTH, as_feet, notation
from vtt.importers.creatures.sheet import ABILITIES
from vtt.model.area import Shape
from vtt.model.creature import Attack

_ABILITY = "|".join((*ABILITIES.values(), *ABILITIES))
_TO_HIT = re.compile(r"([-+] ?\d{1,3}) to hit(?! with spell)|attack(?: roll)?: ?([-+]? ?\d{1,3})\b")
_HARM = rf"(?:\d{{1,4}} ?\( ?(?P<dice>{DICE}) ?\)|(?P<bare>{DICE}|\d{{1,4}}))(?: (?P<type>(?!damage)[a-z]+))?"
_ON_HIT = re.compile(rf"\bhit: ?{_HARM}|to hit[,;] ?(?=\d*d\d){_HARM.replace('?P<', '?P<short_')}")
_UNLABELLED = re.compile(rf"(?:(?<=ft\. )|(?<=feet\. )|(?<=target\. )){_HARM}(?= damage)")  # Open5e drops "Hit:"
_DAMAGE = re.compile(rf"{_HARM} damage")
_EXTRA = re.compile(rf"\b(?:plus|and) {_HARM} damage(?!,? (?:if|when|against|on a|at the))")
_SAVE = re.compile(rf"dc ?(\d{{1,3}}) ({_ABILITY}) sav|({_ABILITY}) saving throw: dc (\d{{1,3}})")
_AREA = re.compile(
    r"(\d{1,4})[- ]{0,2}(?:foot|feet|ft\.?)[- ]{0,2}(?:long,? \d{1,3}[- ]?(?:foot|ft\.?)[- ]?wide )?"
    r"(cone|line|cube|radius|sphere|emanation)"
)
_SHAPES: dict[str, Shape] = {"cone": "cone", "line": "line", "cube": "cube", "emanation": "burst"}
_CONDITION = re.compile(
    r"(?:or (?:be|become|fall)(?: knocked| magically)?|target has the) "
    r"(blinded|charmed|deafened|frightened|paralyzed|poisoned|prone|restrained|stunned|unconscious)"
)
_NOT_ATTACKS = ("lair action", "regional effect", "swallow", "engulf")
_COUNTS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8}


def read_attacks(name: str, text: str) -> tuple[list[Attack], bool]:
    """The attacks that an action gives, and whether one of them mixes kinds of damage."""
    text = " ".join(text[:3000].lower().split())
    if name.lower().startswith(_NOT_ATTACKS):
        return [], False
    if to_hit := _TO_HIT.search(text[:160]):
        return _rolled(name, text, int((to_hit[1] or to_hit[2]).replace(" ", "")))
    if save := _SAVE.search(text):
        return _saved(name, text, (save[2] or save[3])[:3], int(save[1] or save[4]))
    return [], False


def attacks_an_action(text: str) -> int:
    match = re.search(rf"\bmakes? ({'|'.join(_COUNTS)}|[2-9])\b", text.lower())
    return _COUNTS.get(match[1]) or int(match[1]) if match else 1


def _rolled(name: str, text: str, bonus: int) -> tuple[list[Attack], bool]:
    hit = _ON_HIT.search(text) or _UNLABELLED.search(text)
    damage, kind, mixed = _harm(hit, text) if hit else ("0", "", False)
    attack = Attack(name, str(bonus), damage, kind)
    head = text[: hit.start()] if hit and hit[0].startswith("hit") else text
    reach = re.search(rf"reach {LENGTH}", head)
    far = re.search(rf"ranged? {LENGTH}(?: ?ft\.?)?(?: ?/ ?(\d{{1,5}}))?", head)
    attacks = []
    if reach or not far:
        attacks.append(attack.but(reach=(as_feet(reach[1], reach[2]) or None) if reach else None))
    if far:
        unit = far[2] or ("m" if re.match(r" ?m\b", head[far.end() :]) else None)
        ranged = attack.but(range=as_feet(far[1], unit), long_range=as_feet(far[3] or "0", unit))
        attacks.append(ranged.but(name=f"{name} (ranged)") if reach else ranged)
    return attacks, mixed


def _saved(name: str, text: str, ability: str, dc: int) -> tuple[list[Attack], bool]:
    hurt, area = _DAMAGE.search(text), _AREA.search(text)
    condition = None if hurt else _CONDITION.search(text)
    within = re.search(r"within (\d{1,4}) ?(?:feet|ft)", text)
    distance = int(within[1]) if within else 0
    everyone = bool(re.search(r"each (?:\w+ ){0,2}(?:creature|enemy|humanoid)", text))
    # Without an area or a distance it is something else; "of its choice" needs the GM.
    if not (hurt or condition) or not (area or distance) or (everyone and not area and "choice" in text):
        return [], False
    damage, kind, mixed = _harm(hurt, text) if hurt else ("0", "", False)
    inflicts = condition[1] if condition else ""
    attack = Attack(name, "0", damage, kind, save=ability, dc=dc, half="half" in text, inflicts=inflicts)
    if area and (feet := min(int(area[1]), limits.FEET)):
        shape = _SHAPES.get(area[2], "blast" if distance else "burst")
        return [attack.but(shape=shape, feet=feet, range=distance if shape in ("blast", "cube") else 0)], mixed
    if everyone and distance:
        return [attack.but(shape="burst", feet=distance)], mixed
    return [attack.but(range=distance if distance > 5 else 0)], mixed


def _harm(first: re.Match[str], text: str) -> tuple[str, str, bool]:
    """Damage that follows in the same sentence is added, unless it hangs on something."""
    sentence = re.split(r"\. |saving throw|\bmust\b", text[first.end() :], maxsplit=1)[0]
    matches = (first, *list(_EXTRA.finditer(sentence))[:4])
    parts = [{key.removeprefix("short_"): got for key, got in m.groupdict().items() if got} for m in matches]
    amounts = [part.get("dice") or part["bare"] for part in parts]
    damage = "+".join(filter(None, (str(int(each)) if each.isdecimal() else notation(each) for each in amounts)))
    kinds = list(dict.fromkeys(part["type"] for part in parts if "type" in part))
    return damage or "0", next(iter(kinds), ""), len(kinds) > 1
