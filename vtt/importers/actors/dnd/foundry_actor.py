"""A Foundry dnd5e actor's figures. Foundry stores what was chosen, and works the rest out as it loads."""

import copy
import re
from contextlib import suppress
from typing import Any

from vtt.dice.notation import Dice
from vtt.errors import FileProblem
from vtt.importers.actors.card import (
    Card,
    data_of,
    distinct,
    entries,
    level_of,
    title,
    without_trailing_zeros,
    words_in,
)
from vtt.importers.actors.dnd import figures
from vtt.importers.actors.dnd.figures import SENSES, SKILLS, Caster
from vtt.importers.actors.formulas import worked_out
from vtt.importers.common.terms import MODES, PHYSICAL, SCORES
from vtt.importers.common.values import Value
from vtt.model.abilities import ability_key

_SKILL_CODES = "ath acr slt ste arc his inv nat rel ani ins med prc sur dec itm prf per"
_SKILLS = dict(zip(_SKILL_CODES.split(), SKILLS, strict=True))
_DIVISORS = {"full": 1, "half": 2, "artificer": 2, "third": 3}
_BYPASSES = {"mgc": "magical", "sil": "silvered", "ada": "adamantine"}
_UNARMOURED = {"mage": (13, ""), "draconic": (13, ""), "unarmoredMonk": (10, "wis"), "unarmoredBarb": (10, "con")}
_UNARMOURED["unarmoredBard"] = 10, "cha"
_MULTIPLY, _ADD, _DOWNGRADE, _UPGRADE, _OVERRIDE = range(1, 6)
_MODES = {"multiply": _MULTIPLY, "add": _ADD, "downgrade": _DOWNGRADE, "upgrade": _UPGRADE, "override": _OVERRIDE}


def identifier(item: Value) -> str:
    return data_of(item)["identifier"].words() or ability_key(item["name"].words()).replace("_", "-")


def in_use(item: Value) -> bool:
    """Worn, and attuned if it has to be. A feature always is."""
    data = data_of(item)
    unattuned = data["attunement"].raw in (1, "required") and not data["attuned"].flag()
    return data["equipped"].flag(True) and not unattuned


def feet(length: Value, units: Value) -> int:
    return round(length.number(0) / 1.5) * 5 if units.raw == "m" else length.whole(0)


class Figures:
    def __init__(self, document: Value, card: Card) -> None:
        self.card, self.document = card, document
        self.items = entries(document["items"])
        if any(isinstance(item.raw, str) for item in self.items):
            raise FileProblem("its items are kept in other files. In Foundry, right-click it and choose Export Data.")
        self.data = Value(copy.deepcopy(data_of(document).raw), document, "system")
        self.classes = self.of_type("class")
        self.race = next(map(data_of, self.of_type("race")), Value(None))
        self.level = sum(level_of(data_of(each)["levels"]) for each in self.classes)
        self.proficiency = figures.proficiency(self.level if card.hero else self.data["details"]["cr"].whole(0))
        self.shield = bool(self._worn("shield"))
        self.flags = {key for key, value in document["flags"]["dnd5e"].members() if value.raw is True}
        self.affecting: set[str] = set()  # the names of the items whose effects are in its figures
        self._inherit("movement", MODES)
        self._inherit("senses", SENSES)

    def of_type(self, *types: str) -> list[Value]:
        return [item for item in self.items if item["type"].raw in types]

    def _inherit(self, group: str, keys: tuple[str, ...]) -> None:
        """From its species, before any effect adds to them."""
        own, given = self.data["attributes"][group], self.race[group]
        for key in (*keys, "units"):
            value = own["ranges"][key].otherwise(own[key], given["ranges"][key], given[key])
            self._put(["attributes", group, key], value.raw)

    def _put(self, path: list[str], value: Any) -> None:
        table = self.data.raw
        for key in path[:-1]:
            if not isinstance(table.get(key), dict):
                table[key] = {}
            table = table[key]
        table[path[-1]] = value

    def apply_effects(self, played: list[Value]) -> None:
        """Those that last. The items in `played` get bundled rules, which add their own bonuses to rolls."""
        own = entries(self.document["effects"])
        copied = {each["origin"].words().rpartition(".")[2] for each in own}
        by_id = {item["_id"].words("none"): item for item in self.items}
        effects = [(each, by_id.get(each["origin"].words().rpartition(".")[2], Value(None))) for each in own]
        for item in (item for item in self.items if item["_id"].words("none") not in copied):
            effects += [(each, item) for each in entries(item["effects"]) if each["transfer"].flag()]
        for effect, item in effects:
            if effect["disabled"].flag() or not in_use(item) or effect["type"].raw == "enchantment":
                continue
            name = title(effect["name"].otherwise(effect["label"]), "an effect")
            if any(effect["duration"][unit].raw for unit in ("seconds", "rounds", "turns")) or effect["statuses"].raw:
                self.card.note("Passing effects were left out", name)
                continue
            self.affecting |= {title(item["name"]), name}
            for change in entries(effect["changes"].otherwise(effect["system"]["changes"])):
                root, *path = change["key"].words().replace("senses.ranges", "senses").split(".")[:8]
                self.flags.update(path[-1:] if root == "flags" and change["value"].flag() else ())
                if root in ("system", "data") and path and not (item in played and path[0] == "bonuses"):
                    try:
                        mode = _MODES.get(change["type"].words()) or change["mode"].whole(_ADD)
                        self._change(path, mode, change["value"])
                    except FileProblem:
                        self.card.note("Effects that could not be worked out are not in its figures", name)

    def _change(self, path: list[str], mode: int, by: Value) -> None:
        old = self.at(".".join(path))
        if isinstance(old.raw, list) or (path[0] == "traits" and path[-1] == "value"):
            self._put(path, [*(words_in(old) if mode != _OVERRIDE else ()), by.words()])
        elif mode == _OVERRIDE:
            self._put(path, by.raw)
        elif mode == _ADD and (isinstance(old.raw, str) or not old.given):
            self._put(path, f"{old.words()} + {by.words().lstrip('+')}")
        elif (more := worked_out(by.words(), self.lookup)) and _MULTIPLY <= mode <= _UPGRADE and not more.terms:
            now, number = self.flat(old), more.constant
            self._put(
                path,
                (
                    now * by.number(1)
                    if mode == _MULTIPLY
                    else (now + number, min(now, number), max(now, number))[mode - _ADD]
                ),
            )
        else:
            raise by.wrong("a number")

    def at(self, path: str) -> Value:
        value = self.data
        for key in path.split("."):
            value = value[key]
        return value

    def mod(self, score: str) -> int:
        return (self.data["abilities"][score]["value"].whole(10) - 10) // 2

    def lookup(self, path: str) -> object:
        match path.split("."):
            case ["prof"] | ["attributes", "prof"]:
                return self.proficiency
            case ["abilities", score, "mod"]:
                return self.mod(score)
            case ["abilities", score, "dc"]:
                return 8 + self.proficiency + self.mod(score)
            case ["attributes", "spelldc"] | ["attributes", "spell", "dc"]:
                return 8 + self.proficiency + self.mod(self.casting_score)
            case ["attributes", "spell", "attack"]:
                return self.proficiency + self.mod(self.casting_score)
            case ["details", "level"]:
                return self.level
            case ["classes", name, "levels"]:
                return next(
                    (data_of(each)["levels"].whole() for each in self.classes if identifier(each) == name), None
                )
            case ["scale", owner, name, *part]:
                return self._scale(owner, name, part)
        return found if isinstance(found := self.at(path).raw, int | float) else None

    def _scale(self, owner: str, name: str, part: list[str]) -> object:
        for item in (each for each in self.of_type("class", "subclass", "race") if identifier(each) == owner):
            taken = data_of(item)["classIdentifier"].words(owner)
            level = next((data_of(c)["levels"].whole() for c in self.classes if identifier(c) == taken), self.level)
            for step in entries(data_of(item)["advancement"]):
                own = step["configuration"]["identifier"].words() or ability_key(step["title"].words()).replace(
                    "_", "-"
                )
                reached = {
                    int(n): each
                    for n, each in step["configuration"]["scale"].members()
                    if re.fullmatch("[0-9]{1,2}", n) and int(n) <= level
                }
                if own == name and step["type"].raw == "ScaleValue":
                    now = reached[max(reached)] if reached else Value({"value": 0})
                    faces = now["faces"].otherwise(now["die"]).words()
                    count = now["number"].otherwise(now["n"]).words("1")
                    ways = {"": f"{count}d{faces}", "die": f"d{faces}", "number": count, "faces": faces}
                    return ways.get("".join(part)) if faces else now["value"].words() or None
        return None

    def dice(self, formula: Value, **names: object) -> Dice:
        """What can't be worked out counts as nothing, and is reported."""
        found = worked_out(formula.words(), lambda path: names[path] if path in names else self.lookup(path))
        if found is None:
            self.card.note("Formulas that could not be worked out count as 0", formula.words())
        return found or Dice()

    def flat(self, *formulas: Value) -> int:
        total = sum(map(self.dice, formulas), Dice())
        if total.terms:
            self.card.note("Dice that are added to a figure were left out", str(total))
        return total.constant

    def fields(self) -> dict[str, Any]:
        data, everything = self.data, self.data["bonuses"]["abilities"]
        untrained = 0.5 if "jackOfAllTrades" in self.flags else 0
        fields: dict[str, Any] = {f"{key}_mod": self.mod(key) for key in SCORES} | {"ac": self._armour_class()}
        fields |= {"armoured": True} if self._worn("light", "medium", "heavy") else {}
        for key in SCORES:
            own = data["abilities"][key]
            more = self.flat(own["bonuses"]["save"], everything["save"])
            fields[f"{key}_save"] = self.mod(key) + int(own["proficient"].number(0) * self.proficiency) + more
        for code, skill in _SKILLS.items():
            own = data["skills"][code]
            key = own["ability"].words(SKILLS[skill])
            more = self.flat(own["bonuses"]["check"], data["abilities"][key]["bonuses"]["check"])
            more += self.flat(everything["check"], everything["skill"])
            fields[skill] = self.mod(key) + int((own["value"].number(0) or untrained) * self.proficiency) + more
        first = data["attributes"]["init"]
        fields["initiative"] = self.mod(first["ability"].words("dex")) + self.flat(first["bonus"], everything["check"])
        if self.old:
            fields["initiative"] += int(untrained * self.proficiency) + 5 * ("initiativeAlert" in self.flags)
        if more := self.flat(data["skills"]["prc"]["bonuses"]["passive"]):
            fields["passive_perception"] = 10 + fields["perception"] + more
        if self.of_type("spell"):
            mod = fields["spell_mod"] = self.mod(self.casting_score)
            fields["spell_dc"] = 8 + self.proficiency + mod + self.flat(data["bonuses"]["spell"]["dc"])
            fields["spell_attack"] = self.proficiency + mod + self.flat(data["bonuses"]["rsak"]["attack"])
        return fields | ({"hover": True} if data["attributes"]["movement"]["hover"].flag() else {})

    @property
    def casting_score(self) -> str:
        """The sheet's own choice may be left at Intelligence, whatever its class."""
        chosen = self.data["attributes"]["spellcasting"].words("int")
        own = [data_of(each)["spellcasting"]["ability"].words() for each in self.of_type("class", "subclass")]
        return chosen if chosen in own else next(filter(None, own), chosen)

    def _worn(self, *kinds: str) -> list[Value]:
        worn = (data_of(item) for item in self.of_type("equipment") if data_of(item)["equipped"].flag())
        return [each for each in worn if each["type"]["value"].otherwise(each["armor"]["type"]).raw in kinds]

    def _armour_class(self) -> int:
        own, dex = self.data["attributes"]["ac"], self.mod("dex")
        way = own["calc"].words("flat" if own["value"].given else "default")
        if way == "flat":
            return own["flat"].otherwise(own["value"]).whole()

        def worth(item: Value) -> int:
            return item["armor"]["value"].whole(0) + self.flat(item["armor"]["magicalBonus"])

        worn, armour, capped = self._worn("light", "medium", "heavy"), 10, dex
        if worn:
            armour = worth(worn[0])
            capped = (
                0
                if worn[0].raw in [each.raw for each in self._worn("heavy")]
                else min(dex, worn[0]["armor"]["dex"].whole(dex))
            )
        base = armour + capped
        if way == "natural":
            base = own["flat"].whole(10)
        elif way in _UNARMOURED:
            base = _UNARMOURED[way][0] + dex + self.mod(_UNARMOURED[way][1])
        elif way != "default":
            names = {"attributes.ac.armor": armour, "attributes.ac.dex": capped, "attributes.ac.base": base}
            base = self.dice(own["formula"], **names).constant or base
        return base + max(map(worth, self._worn("shield")), default=0) + self.flat(own["bonus"])

    def slots(self) -> tuple[int, ...]:
        casters, pact = [], 0
        for taken in self.classes:
            subclasses = (s for s in self.of_type("subclass") if data_of(s)["classIdentifier"].raw == identifier(taken))
            ways = (data_of(each)["spellcasting"] for each in (*subclasses, taken))
            way = next((w for each in ways if (w := each["progression"].otherwise(each).words("none")) != "none"), "")
            level = data_of(taken)["levels"].whole()
            pact += level if way == "pact" else 0
            if way in _DIVISORS:
                casters.append(Caster(level, _DIVISORS[way], way == "artificer" or (way == "half" and not self.old)))
        own = self.data["attributes"]["spell"]["level"].otherwise(self.data["details"]["spellLevel"]).whole(0)
        if own > 0 and not casters:
            casters.append(Caster(own, 1))
        if pact and casters:
            self.card.note("Pact slots are counted with its others, so give back only those after a short rest")
        usual = (*figures.spell_slots(casters, pact), *[0] * 9)
        return without_trailing_zeros(
            self.data["spells"][f"spell{n + 1}"]["override"].whole(usual[n]) for n in range(9)
        )

    @property
    def old(self) -> bool:
        return not any(data_of(each)["source"]["rules"].words() == "2024" for each in self.classes)

    def body(self) -> dict[str, Any]:
        """Size, speeds, senses and defences, as a creature's keys."""
        traits, moves, sees = self.data["traits"], self.at("attributes.movement"), self.at("attributes.senses")
        speeds = {mode: self._distance(moves[mode], moves["units"]) for mode in MODES}
        if not any(moves[mode].given for mode in MODES):
            self.card.note("A speed has no figure, so 30 ft")
            speeds["walk"] = 30
        speeds = {mode: far and far + self._distance(moves["bonus"], moves["units"]) for mode, far in speeds.items()}
        self.card.remark("Senses", sees["special"].words())
        if traits["dm"]["amount"].raw:
            self.card.note("Changes to the damage that it takes were left out")
        return {
            "size": self.card.size(traits["size"].words()),
            "resist": self._defences(traits["dr"]),
            "vulnerable": self._defences(traits["dv"]),
            "immune": distinct((*self._defences(traits["di"]), *self._defences(traits["ci"]))),
            **figures.speeds(speeds),
            **figures.senses({name: self._distance(sees[name], sees["units"]) for name in SENSES}),
        }

    def _distance(self, formula: Value, units: Value) -> int:
        with suppress(FileProblem):
            return feet(formula, units)
        walk = Value(self.at("attributes.movement.walk").raw)
        names = {"attributes.movement.walk": self.flat(walk)} if "movement.walk" in formula.words() else {}
        return feet(Value(self.dice(formula, **names).constant), units)

    def _defences(self, trait: Value) -> tuple[str, ...]:
        if custom := trait["custom"].words():
            self.card.remark("Other defences", custom)
            self.card.note("Defences in its own words are only in the notes", custom)
        kinds = [kind.lower() for kind in words_in(trait["value"])]
        unless = [_BYPASSES[each] for each in words_in(trait["bypasses"]) if each in _BYPASSES]
        if "physical" in kinds:  # the old word for all three, from what is not magical
            kinds, unless = [*(kind for kind in kinds if kind != "physical"), *PHYSICAL], unless or ["magical"]
        return distinct(
            f"{kind} unless {' or '.join(unless)}" if unless and kind in PHYSICAL else kind for kind in kinds
        )
