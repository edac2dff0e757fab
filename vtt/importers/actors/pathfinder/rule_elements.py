"""The rule elements of a Foundry pf2e character's items, as far as they always hold and bear on its figures."""

import re
from collections.abc import Collection, Iterator
from typing import Any

from vtt.importers.actors.card import Card, data_of, entries, title, words_in
from vtt.importers.actors.formulas import worked_out
from vtt.importers.common.values import Value
from vtt.model.abilities import ability_key

_ALWAYS = ("feat", "ancestry", "heritage", "background", "class", "action")
_CHOICE = re.compile(r"\{item\|flags\.\w+\.rulesSelections\.(\w+)\}")


def slug(item: Value) -> str:
    return data_of(item)["slug"].words() or ability_key(item["name"].words()).replace("_", "-")


def is_worn(item: Value) -> bool:
    state, data = data_of(item)["equipped"], data_of(item)
    if "invested" in words_in(data["traits"]["value"]) and not state["invested"].flag():
        return False
    slotted = item["type"].raw == "armor" or data["usage"]["value"].words("worn") != "worn"
    return state["carryType"].raw == "held" or (state["carryType"].raw == "worn" and state["inSlot"].flag(not slotted))


class Rules:
    def __init__(self, document: Value, card: Card, level: int) -> None:
        self._card, self._level = card, level
        items = [each for each in entries(document["items"]) if each["type"].raw in _ALWAYS or is_worn(each)]
        self._rules = [(item, rule) for item in items for rule in entries(data_of(item)["rules"])]
        self.options = {f"{kind}:{slug(each)}" for each in items for kind in (each["type"].words(), "feature")}
        self.options.add(f"self:level:{level}")

    def holding(self, key: str, more: Collection[str] = ()) -> Iterator[tuple[Value, Value]]:
        """Each with its item. `more` is what is true of the roll in question."""
        for item, rule in self._rules:
            if rule["key"].raw == key and self.holds(item, rule["predicate"].raw or [], more):
                yield item, rule

    def holds(self, item: Value, test: Any, more: Collection[str]) -> bool:
        """What is not known to be so is taken not to be."""
        if isinstance(test, str):
            return (option := self.text(item, Value(test))) in self.options or option in more
        if isinstance(test, list):
            return all(self.holds(item, each, more) for each in test)
        how, inner = next(iter(test.items()), ("", None)) if isinstance(test, dict) else ("", None)
        parts = inner if isinstance(inner, list) else [inner]
        if how in ("gte", "lt") and len(parts) == 2 and isinstance(parts[1], int):
            stated = (each.rpartition(":") for each in (*self.options, *more))
            return any(
                (int(n) >= parts[1]) == (how == "gte")
                for name, _, n in stated
                if name == parts[0] and re.fullmatch("[0-9]{1,3}", n)
            )
        found = [self.holds(item, each, more) for each in parts if each is not None]
        return {
            "or": any(found),
            "and": all(found),
            "not": not all(found),
            "nand": not all(found),
            "nor": not any(found),
        }.get(how, False)

    def text(self, item: Value, value: Value) -> str:
        """With what the player chose filled in."""

        def chosen(found: re.Match[str]) -> str:
            choices = [each for each in entries(data_of(item)["rules"]) if each["key"].raw == "ChoiceSet"]
            own = next(
                (each for each in choices if each["flag"].raw == found[1]), choices[0] if choices else Value(None)
            )
            return own["selection"].words()

        return _CHOICE.sub(chosen, value.words())

    def number(self, item: Value, value: Value) -> int:
        for bracket in entries(value["brackets"]) if not value["field"].given else ():
            if bracket["start"].whole(0) <= self._level <= bracket["end"].whole(self._level):
                return self.number(item, bracket["value"])
        levels = ("actor.level", "actor.system.details.level.value")
        total = worked_out(value.words("?"), lambda path: self._level if path in levels else None)
        if total is None or total.terms:
            self._card.note(
                "Rules that could not be worked out are not in its figures, so check those", title(item["name"])
            )
            return 0
        return total.constant

    def rank(self, *paths: str) -> int:
        """The highest that any rule gives to one of these."""
        rules = self.holding("ActiveEffectLike")
        named = ((item, rule) for item, rule in rules if self.text(item, rule["path"]).partition(".")[2] in paths)
        return max((self.number(item, rule["value"]) for item, rule in named), default=0)

    def bonus(self, selectors: Collection[str], more: Collection[str] = (), item_bonus: int = 0) -> int:
        """Of one type, only the best bonus and the worst penalty count."""
        amounts: dict[str, list[int]] = {"item": [item_bonus]}
        for item, rule in self.holding("FlatModifier", more):
            chosen = {self.text(item, Value(each)) for each in words_in(rule["selector"])}
            if (
                chosen.isdisjoint(selectors)
                or rule["type"].raw in ("ability", "proficiency")
                or rule["critical"].flag()
            ):
                continue
            amount = self.number(item, rule["value"])
            for other, change in self.holding("AdjustModifier", more):
                if change["slug"].words("none") == rule["slug"].words(slug(item)) and change["value"].given:
                    by = self.number(other, change["value"])
                    ways = {"upgrade": max(amount, by), "override": by, "add": amount + by, "multiply": amount * by}
                    amount = ways.get(change["mode"].words(), amount)
            amounts.setdefault(rule["type"].words("untyped"), []).append(amount)
        return sum(sum(each) if kind == "untyped" else max(0, *each) + min(0, *each) for kind, each in amounts.items())
