"""A paragraph that calls for a save, or deals damage with no roll."""

from vtt.importers.creatures.prose.aims import is_flavour, read_aim
from vtt.importers.creatures.prose.effects import MUST_SAVE, EffectReader
from vtt.importers.creatures.prose.words import (
    ABILITY,
    FEET,
    HARM,
    OWNER,
    SAVE,
    STOP,
    THEIR,
    Cursor,
    N,
    Table,
    part,
    pattern,
    save_tags,
    sentences,
    short,
    unread,
)

_LABELLED = rf"(?P<save>{ABILITY}) Saving Throw: DC (?P<dc>{N})[,.]? ?(?P<who>[^.]*)"
_HARMS = rf"{HARM}(?:,? (?:and|plus) {HARM})*"
_SAVE_LAST = (
    rf"\btakes? (?P<harm>{_HARMS}),? (?:or )?half(?: as much| that)?(?: damage)? "
    rf"(?:with|on|if (?:it|they) (?:makes?|succeeds? on)) an? (?:successful )?{SAVE}{STOP}"
)
_NO_SAVE = rf"\btakes? (?={HARM})"
_DEATH = rf"when {OWNER} dies, (?=it (?:explodes|bursts))|(?={OWNER} explodes when it dies\.)"
_OWN_TURN = rf"at the (?P<edge>start|end) of each of (?:{THEIR}|{OWNER}'s) turns, "
_NEAR = (
    rf"(?:any|a|each) creature (?:other than {OWNER} )?that starts its turn "
    rf"(?:within (?P<feet>{N}){FEET} of|in an? (?P<round>{N}){FEET} emanation originating from) {OWNER} ?$"
)
_STRUCK = (
    rf"a creature that touches {OWNER} or hits (?:it|him|her) with a melee "
    rf"attack while within 5{FEET} of (?:it|him|her) "
    rf"takes (?P<harm>{HARM})\.?$"
)


def read_power(name: str, text: str) -> Table | None:
    """One that goes off by itself has a `trigger` or is `passive`."""
    if (found := pattern(_STRUCK).match(text)) and all((harm := part(found["harm"])).values()):
        burn = {"when": ["melee", "not distance>=6"], "to": "target", "damage": harm["dice"], "type": harm["type"]}
        return {"passive": {"on": {"was_hit": [burn]}}, "manual": "One that only touches it takes the same damage."}
    table: Table = {}
    cursor = Cursor(text)
    if cursor.take(_DEATH):
        table["trigger"] = "died"
        text = cursor.rest.replace(" when it dies.", ".", 1)
    elif found := cursor.take(_OWN_TURN):
        table["trigger"], text = f"turn_{found['edge'].lower()}", cursor.rest
    if (opened := _opening(table, text)) is None:
        return None
    lead, cursor, left = opened
    if (near := pattern(_NEAR).match(lead)) and "trigger" not in table:
        table |= {"trigger": "turn_start", "whose": "other", "target": "creature", "requires": ["not down"]}
        table["range"] = int(near["feet"] or near["round"])
    elif (aim := read_aim(lead)) and ("area" in aim[0] or "trigger" not in table):
        table |= aim[0]
        left += aim[1]
    else:
        return None
    own = table.pop("requires", [])
    rest = EffectReader(table, cursor, name).read(mid_sentence=True)
    table["requires"] = own + table.get("requires", [])
    if "save" not in table and (not table.get("damage") or pattern(r"\bDC\b|\bsav(?:e|ing)").search(rest)):
        return None
    return table | {"manual": unread(*left, rest)}


def _opening(table: Table, text: str) -> tuple[str, Cursor, list[str]] | None:
    """Takes the save. Gives the words that say whom it is for, a cursor at what it does, and what is left."""
    expected = (_LABELLED, _SAVE_LAST, rf"\b{MUST_SAVE}", _NO_SAVE)
    if not (matches := [found for each in expected if (found := pattern(each).search(text))]):
        return None
    found = min(matches, key=lambda each: each.start())
    keys, lead, cursor = found.groupdict(), text[: found.start()], Cursor(text[found.end() :])
    if "save" in keys:
        table |= {"save": short(found["save"]), "dc": int(found["dc"]), "half": "harm" in keys} | save_tags(found)
    if "who" in keys:
        if "that point" in found["who"]:
            return lead + found["who"], cursor, []
        return found["who"], cursor, [each for each in sentences(lead) if not is_flavour(each)]
    if "harm" in keys:
        table["damage"] = [part(each) for each in pattern(HARM).findall(found["harm"])]
        if not all(each["dice"] and each["type"] for each in table["damage"]):
            return None
    elif "save" in keys and not cursor.take(r",? (?:and must pass )?or |:| against(?= \d)|(?=, taking| ?\.|$)"):
        return None
    return lead, cursor, []
