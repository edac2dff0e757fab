"""Multiattack, and the paragraphs that only use a creature's other actions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from vtt.importers.creatures.prose.effects import COOLDOWN
from vtt.importers.creatures.prose.words import (
    COUNT,
    COUNTS,
    OWNER,
    STOP,
    THEIR,
    Cursor,
    Table,
    pattern,
    sentences,
    unread,
)
from vtt.importers.creatures.sheet import slug

Routine = list[str]

_MOST_SLOTS = 12
_VERB = r"(?:(?:can|then|also|either|instead) )*(?:makes?|uses?|casts?|throws?)"
_WITH = rf"(?:with|using) (?:(?:{THEIR}|an?|the) )?"
_EVERYONES = ("dash", "disengage", "hide", "dodge")


@dataclass
class Repertoire:
    """What a creature can do, by the words that its stat block might use for each."""

    weapons: dict[str, list[str]] = field(default_factory=dict)  # each with its ways of being used
    others: dict[str, list[str]] = field(default_factory=dict)
    melee: list[str] = field(default_factory=list)
    ranged: list[str] = field(default_factory=list)

    def slot(self, words: str, *, weapons_only: bool = False) -> str:
        """The names that the words stand for, parted by |. Empty unless each is known."""
        known = self.weapons if weapons_only else self.others | self.weapons
        kinds = {"melee": self.melee, "ranged": self.ranged}
        kinds |= dict.fromkeys(("", "weapon"), self.melee + self.ranged)
        kinds |= {"melee_weapon": self.melee, "ranged_weapon": self.ranged}
        if stem(words) in known:
            return "|".join(known[stem(words)])
        names = []
        for each in re.split(r",? or |, ", words):
            key = stem(pattern(rf"^(?:\([A-Z]\) )?(?:either )?(?:with )?(?:{THEIR} )?").sub("", each))
            endings = [ways for name, ways in known.items() if f"_{name}".endswith(f"_{key}")]
            if not (found := known.get(key) or kinds.get(key) or (endings[0] if len(endings) == 1 else None)):
                return ""
            names += found
        return "|".join(dict.fromkeys(names))


def stem(name: str) -> str:
    """The same for "Claws (Beast Form Only)", "claw" and "claw attack"."""
    words = slug(re.sub(r"\(.*?\)", "", name)).removesuffix("_attack")
    return re.sub(r"(?:(?<=ch)|(?<=sh)|(?<=ss))es$|(?<!s)s$", "", words.replace("hooves", "hoof"))


def read_multiattack(text: str, known: Repertoire) -> Table:
    routines: list[Routine] = []
    first: Routine = []
    said = sentences(text)
    while said:
        sentence = said[0].rstrip(".")
        lead = pattern(
            rf"{OWNER} (?:can use|uses) (?:{THEIR} )?(?P<name>[^.,]+?)(?:,? if (?:it can|able|available))?$"
        ).match(sentence)
        swap = pattern(
            rf"{OWNER} can (?:replace (?P<count>{COUNT}|any) (?:of (?:the|its|these) )?(?P<old>[\w ]*?) ?attacks? with "
            rf"(?:a use of |an? |one )?(?P<new>.+)|use (?:{THEIR} )?(?P<use>.+) (?:in place"
            r"|instead) of (?:one|its) (?P<of>[\w ]*?)(?: ?attack)?)$"
        ).match(sentence)
        other = pattern(r"(?:alternatively|or),? ").match(sentence)
        if swap and routines:
            new = known.slot(re.sub(r"Spellcasting to cast ", "", swap["new"] or swap["use"]))
            old = known.slot(swap["old"] or swap["of"] or "")
            count = _MOST_SLOTS if swap["count"] == "any" else COUNTS[(swap["count"] or "one").lower()]
            if not (new and old) or (1 < count < _MOST_SLOTS) or "version" in sentence:
                break
            routines = [each for routine in routines for each in _swapped(routine, old, new, count)]
        elif lead and not routines and len(said) > 1 and (slot := known.slot(lead["name"])):
            first.append(slot)
        elif (other or not routines) and (found := _choices(sentence[other.end() if other else 0 :], known)):
            routines += [first + routine for routine in found]
        else:
            break
        said.pop(0)
    if routines and all(len(routine) <= _MOST_SLOTS for routine in routines):
        return {"multiattack": routines[:_MOST_SLOTS], "manual": unread(*said, _either_way(text, routines, known))}
    total = pattern(rf"\bmakes? ({COUNT}) (?:melee |ranged |weapon )*attacks(?! with)").search(text)
    if total and (anything := known.slot("")):
        return {"multiattack": [[anything] * COUNTS[total[1].lower()]], "manual": f"Any attacks are allowed. {text}"}
    return {"manual": text}


def _either_way(text: str, routines: list[Routine], known: Repertoire) -> str:
    """A routine names weapons, and can't say how one is to be used."""
    used = {name for routine in routines for slot in routine for name in slot.split("|")}
    both = [name for name in known.melee if name in known.ranged and name in used]
    if not (both and pattern(r"\b(?:melee|ranged)\b").search(text)):
        return ""
    return f"{' and '.join(both)} may be used here both in melee and at range. {sentences(text)[0]}"


def _swapped(routine: Routine, old: str, new: str, count: int) -> Iterator[Routine]:
    places = [place for place, slot in enumerate(routine) if set(slot.split("|")) <= set(old.split("|"))]
    choices = [places] if count > 1 else [[place] for place in {routine[each]: each for each in places}.values()]
    for chosen in choices or [[]]:
        yield [f"{slot}|{new}" if place in chosen else slot for place, slot in enumerate(routine)]


def _choices(sentence: str, known: Repertoire) -> list[Routine] | None:
    if not (opening := pattern(rf"{OWNER} (?={_VERB} )").match(sentence)):
        return None
    text = pattern(r",? if (?:it can|able|available),?").sub("", sentence[opening.end() :])
    routines: list[Routine] = []
    total = 0
    for choice in pattern(rf",? or (?:(?:it|he|she) )?(?={_VERB} |{COUNT} )").split(text):
        if listed := pattern(rf"{_VERB} (?P<total>{COUNT}) (?:melee |ranged |weapon )*attacks ?[:;-] ?").match(choice):
            total, choice = COUNTS[listed["total"].lower()], choice[listed.end() :]
        elif pattern(_VERB).match(choice):
            total = 0
        routine = _routine(choice, known)
        # In "one bite and two claws or one tail", the choice may be between the last two alone.
        ambiguous = routines and len(set(routines[-1])) > 1 and not total and f", or {choice}" not in text
        if not routine or (total and len(routine) != total) or (ambiguous and not pattern(_VERB).match(choice)):
            return None
        routines.append(routine)
    return routines


def _routine(text: str, known: Repertoire) -> Routine | None:
    mixed = (
        rf"{_VERB} (?P<count>{COUNT}) (?:melee |ranged )?attacks,? (?:using (?P<names>.+?) in any combination"
        r"|either with (?P<either>.+))"
    )
    if found := pattern(rf"{mixed}$").match(text):
        slot = known.slot(found["names"] or found["either"])
        return [slot] * COUNTS[found["count"].lower()] if slot else None
    routine: Routine = []
    for item in pattern(rf"(?:,? and|,) (?:it )?(?={_VERB} |{COUNT} )").split(text):
        forms = (
            rf"(?:{_VERB} )?(?P<count>{COUNT}) (?:(?:melee |ranged |weapon )*attacks? )?{_WITH}(?P<name>.+)",
            rf"(?:{_VERB} )?(?P<count>{COUNT}) (?P<name>.*?) ?attacks?",
            rf"{_VERB} (?:{THEIR} )?(?P<name>.+?)(?: (?P<count>once|twice))?",
            rf"(?:{_VERB} )?(?P<count>{COUNT}) (?:to )?(?P<name>.+)",
        )
        readings = (found for form in forms if (found := pattern(form).fullmatch(item)))
        if not (found := next((each for each in readings if known.slot(each["name"])), None)):
            return None
        routine += [known.slot(found["name"])] * COUNTS[(found["count"] or "one").lower()]
    return routine


def read_errand(text: str, known: Repertoire) -> Table | None:
    """A move, one of everyone's actions, or a use of another of its own."""
    cursor, table = Cursor(text), dict[str, object]()
    if not cursor.take(rf"{OWNER} (?:can )?(?=(?:make|move|use|take|teleport|magically)s? )"):
        return None
    effects: list[Table] = []
    names = f"(?:{'|'.join(_EVERYONES)})"
    if found := cursor.take(rf"takes? the ({names}(?:,? (?:or )?{names})*) action(?: on each of its turns)?{STOP}"):
        chosen = pattern(names).findall(found[1].lower())
        variants = {name: {"label": name.title(), "effects": [{"perform": name}]} for name in chosen}
        table = {"choose": True, "variants": variants}
    elif cursor.take(rf"makes a Wisdom \(Perception\) check{STOP}"):
        effects.append({"perform": "search"})
    elif found := cursor.take(
        rf"(?:magically )?teleports?(?:, along with any equipment it is wearing or carrying,)? up to ([0-9]{{1,3}}) "
        rf"(?:feet|ft) to an unoccupied space (?:that )?it can see{STOP}"
    ):
        table = {"target": "square", "range": found[1], "sighted": True}
        effects.append({"do": "teleport", "level": int(found[1])})
    else:
        if found := cursor.take(
            rf"moves? up to (?P<half>half )?{THEIR} speed(?P<free> without provoking (?:an )?opportunity attacks?)?"
            rf"(?:{STOP}|,? and (?:it )?(?=makes|uses))"
        ):
            speed = "speed / 2" if found["half"] else "speed"
            effects.append({"add": "free to slip away" if found["free"] else "free to move", "level": speed})
        start = cursor.at
        deed = cursor.take(
            rf"(?:makes? (?:one|an?) (?:(?:melee )?attack {_WITH}(?P<with>[^.]+)"
            r"|(?P<name>[^.]*?)(?: ?attack|(?<=strike)))"
            rf"|uses? (?:{THEIR} )?(?P<use>[^.(]+)){STOP}"
        )
        words = (deed["with"] or deed["name"] or deed["use"] or "") if deed else ""
        if deed and not effects and (weapons := known.slot(words, weapons_only=True)):
            table = {"attack": "any", "weapon": weapons}
        elif deed and (slot := known.slot(words)):
            effects.append({"allow": [slot]})
        else:
            cursor.at = start
    if not (table or effects):
        return None
    left = [each for each in sentences(cursor.rest) if not pattern(COOLDOWN).match(each)]
    return table | {"effects": effects, "cooldown": len(left) < len(sentences(cursor.rest)), "manual": unread(*left)}
