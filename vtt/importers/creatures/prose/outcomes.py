"""The effects of a hit or a failed save, built up as their clauses are read."""

import re

from vtt import dice
from vtt.importers.creatures.prose.words import (
    CONDITION,
    COUNTS,
    Cursor,
    Match,
    Table,
    amount,
    part,
    pattern,
    save_tags,
    short,
)

_ROUNDS = {"round": 1, "minute": 10, "hour": 600, "day": 14_400}


class Outcome:
    """Each method that takes a match says whether the clause made sense there; if not, it has changed nothing."""

    def __init__(self, table: Table, cursor: Cursor, name: str) -> None:
        self.table, self.cursor, self.name = table, cursor, name
        self.save: Table | None = None  # one that follows a hit
        self.save_at = self.applied_at = 0  # places in the text
        self.when: list[str] = []
        self.labelled = False  # everything after "Failure:" belongs to it
        self.given: list[Table] = []  # the conditions
        self.in_sentence = 0  # where this sentence's start among those
        self.left: list[str] = []

    @property
    def saving(self) -> bool:
        return self.save is not None or "save" in self.table

    @property
    def effects(self) -> list[Table]:
        found: list[Table] = self.save["outcomes"]["failure"] if self.save else self.table.setdefault("on_hit", [])
        return found

    def _aimed(self, effect: Table) -> Table:
        return effect | {"to": "target"} | ({"when": self.when} if self.when else {})

    def happen(self, effect: Table) -> bool:
        self.effects.append(self._aimed(effect))
        return True

    def _rule(self, condition: str) -> Table:
        rule: Table = self.table.setdefault("conditions", {}).setdefault(condition, {})
        return rule

    def rider_save(self, found: Match) -> bool:
        if self.saving:
            return False
        self.happen(
            {"save": short(found["save"]), "dc": int(found["dc"]), "outcomes": {"failure": []}} | save_tags(found)
        )
        self.save, self.when, self.in_sentence = self.effects[-1], [], len(self.given)
        sentence = self.cursor.text.rfind(". ", 0, found.start()) + 2
        self.save_at = found.start() if self.applied_at > sentence or sentence == 1 else sentence
        return True

    def damage(self, found: Match) -> bool:
        harm, edge = part(found["harm"]), found.groupdict().get("edge")
        if not (harm["dice"] and harm["type"]) or (self.save and edge):
            return False
        if self.save:
            return self.happen({"damage": harm["dice"], "type": harm["type"]})
        when = self.when + ["advantage"] * bool(edge)
        self.table.setdefault("damage", []).append(harm | ({"when": when} if when else {}))
        return True

    def halve(self) -> bool:
        self.labelled = False
        if self.save is None:
            if "save" in self.table:
                self.table["half"] = True
            return "save" in self.table
        hurts = [each for each in self.effects if "damage" in each]
        self.save["outcomes"]["success"] = [each | {"damage": _halved(each["damage"])} for each in hurts]
        return bool(hurts)

    def conditions(self, found: Match) -> bool:
        names = pattern(CONDITION).findall((found["names"] or found["named"]).lower())
        if (lasting := _lasting(found)) is None or ("grappled" in names) != bool(found["escape"]):
            return False
        if found["held"] or (names == ["restrained"] and not lasting and self._grappling()):
            return self._imply("grappled", names)
        if (
            self.saving
            and "magically" in found[0]
            and "magical" not in (save := self.save or self.table).get("tags", ())
        ):
            save["tags"] = [*save.get("tags", ()), "magical"]
        for earlier in self.given[self.in_sentence :]:  # "is blinded and is deafened for 1 minute"
            if earlier["add"] not in ("prone", "grappled") and earlier.keys().isdisjoint(("until", "rounds")):
                earlier |= lasting
        for name in names:
            self.happen({"add": name} | ({"dc": int(found["escape"])} if name == "grappled" else {}))
            self.given.append(given := self.effects[-1])
            given |= {} if name == "prone" else lasting
            given |= {"when": [*self.when, f"target.at_most:{found['size'].lower()}"]} if found["size"] else {}
        if "grappled" in names and "restrained" in names:
            self.effects.remove(self.given.pop(names.index("restrained") - len(names)))
            self._imply("grappled", ["restrained"])
        if found["limbs"]:
            self.holds(COUNTS[found["limbs"].lower()])
        return True

    def _grappling(self) -> bool:
        return any(each["add"] == "grappled" for each in self.given[self.in_sentence :])

    def _has_given(self, name: str) -> bool:
        return any(each["add"] == name for each in self.given)

    def _imply(self, held: str, names: list[str]) -> bool:
        if given := self._has_given(held):
            self._rule(held).setdefault("implies", []).extend(name for name in names if name != held)
        return given

    def meanwhile(self, found: Match) -> bool:
        held = (found["held"] or "grappled").lower()
        harm = part(found["harm"] or "")
        if not self._has_given(held) or (found["harm"] and not (harm["dice"] and harm["type"])):
            return False
        if names := found["also"] or found["has"]:
            self._imply(held, pattern(CONDITION).findall(names.lower()))
        elif found["harm"]:
            self._rule(held)["on"] = {"turn_start": [{"damage": harm["dice"], "type": harm["type"]}]}
        else:
            self._rule(held)["no_healing"] = True
        if found["one"]:
            self.holds(1)
        return True

    def holds(self, most: int) -> bool:
        if given := self._has_given("grappled"):
            others = [fact for fact in self.table.get("requires", ()) if "gave:" not in fact]
            self.table["requires"] = [*others, f"made:grappled or not gave:grappled>={most}"]
        return given

    def wakes(self, _: Match) -> bool:
        if alone := len(self.given) == 1:
            self._rule(self.given[0]["add"])["ends_on"] = ["damaged", "shaken"]
        return alone

    def _saved_against(self) -> list[Table]:
        lasting = (each for each in self.given if each["add"] not in ("prone", "grappled"))
        return [each for each in lasting if self.saving and any(each is effect for effect in self.effects)]

    def repeat(self, _: Match) -> bool:
        """One save must end them all, so the rest go with the first."""
        if not (given := self._saved_against()):
            return False
        first, *others = given
        if any(each | {"add": ""} != first | {"add": ""} for each in others):
            return False
        for each in others:
            self.effects.remove(each)
            self.given.remove(each)
            self._imply(first["add"], [each["add"]])
        self._rule(first["add"])["repeat"] = ["turn_end"]
        if self.save:
            self._rule(first["add"])["save"], first["dc"] = self.save["save"], self.save["dc"]
        return True

    def at_most_a_minute(self, _: Match) -> bool:
        for each in (given := self._saved_against()):
            each["rounds"] = 10
        return bool(given)

    def inure(self, found: Match) -> bool:
        if "save" not in self.table:
            return False
        mark = f"inured to {' '.join(re.findall('[a-z]+', self.name.lower())[:4]) or 'it'}"
        self.table["after_save"] = {"success": [{"to": "target", "add": mark, "rounds": _ROUNDS["day"]}]}
        self.table.setdefault("affects", []).append(f"not made:{mark}")
        self._rule(mark).update(icon="mdi6.shield-check", secret=True)
        self.left += ["One for whom the effect ends is immune for 24 hours too."] * bool(found["ends"])
        return True

    def drain(self, found: Match) -> bool:
        kinds = [each["type"] for each in self.table.get("damage", ())]
        if self.save or not kinds or (found["type"] and found["type"].lower() != kinds[-1]):
            return False
        return self.happen({"drain": "max_hp", "level": "last_taken" if found["type"] else "taken"})

    def move(self, found: Match) -> bool:
        if "up to" in found[0].lower():
            self.table["text"] = f"The target is moved the whole {found['feet']} ft; any less is yours to rule."
        return self.happen({"do": found["way"][:4].lower(), "level": int(found["feet"])})

    def slow(self, found: Match) -> bool:
        if not (lasting := _lasting(found)):
            return False
        name, factor = ("held fast", 0) if found["slow"] == "0" else ("at half speed", 0.5)
        self._rule(name).update(icon="mdi6.snail", speed_factor=factor)
        return self.happen({"add": name} | lasting)


def _lasting(found: Match) -> Table | None:
    """None if it can't be counted in rounds."""
    if found["edge"]:
        return {"until": "own_" * (not found["its"]) + ("next_end" if found["edge"].lower() == "end" else "next_start")}
    if not found["span"]:
        return {}
    span, each = str(COUNTS.get(found["span"].lower()) or amount(found["span"])), _ROUNDS[found["unit"].lower()]
    if span.isdecimal():
        return {"rounds": int(span) * each} if int(span) else None
    if each == 1:
        return {"rounds": span} if span else None
    return {"rounds": f"{span}*{each}"} if re.fullmatch(r"\d+d\d+", span) and each < _ROUNDS["day"] else None


def _halved(formula: str) -> str:
    """Each term is rounded by itself, so an odd constant's half goes to the dice."""
    parsed = dice.parse(formula)
    half, odd = divmod(parsed.constant, 2)
    terms = "".join(f"{'-' if term.sign < 0 else '+'}{term}/2{' up' * odd}" for term in parsed.terms)
    return (terms + (f"{half:+}" if half or not terms else "")).removeprefix("+")
