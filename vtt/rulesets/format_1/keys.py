"""Rewriting the keys that have gone as what they became. A file may mix them with present ones."""

import re
from collections.abc import Callable
from copy import deepcopy
from typing import Any

import msgspec

from vtt.errors import FileProblem
from vtt.rulesets.format_1.effects import direct_type, drop_idle_keys, effects_in
from vtt.rulesets.tables import Tables, table_at, tables_in

_CONDITION_HOOKS = {
    "on_gain": "gained",
    "on_damage": "damaged",
    "turn_start": "turn_start",
    "turn_end": "turn_end",
    "round_end": "round_end",
    "on_expiry": "expired",
    "at_zero": "at_zero",
    "at_limit": "at_limit",
}
_RULESET_HOOKS = {
    ("dying", "on_wound"): "wounded",
    ("dying", "on_drop"): "dropped",
    ("dying", "on_hurt"): "hurt_while_down",
    ("dying", "on_revive"): "revived",
    ("turns", "on_join"): "joined",
}
_LABELLED = ("actions", "modifiers", "fields", "saves", "pools")


class Upgrade:
    """`tables` is the result. For a file that extends another, it holds the changes to `base`, which may
    lose entries.

    `first` is that base as the first release had it. It is given only for a file that may date from then.
    """

    def __init__(self, written: Tables, base: Tables | None = None, first: Tables | None = None) -> None:
        self.tables, self.base, self.first = deepcopy(written), base or {}, first or {}
        self._written = written
        self._moved: dict[str, str] = {}  # what the file wrote, by where that has gone
        self._made: dict[str, str] = {}  # the same for whole rules, which have keys that the file never saw
        self._met_old_key = False
        self._drop_namesakes()
        for key, action in self._entries("actions"):
            self._timing(key, action)
            self._cost(key, action)
            if action.get("range") == "10000":
                action["range"] = "anywhere"
        for name, condition in self._entries("conditions"):
            for old, new in _CONDITION_HOOKS.items():
                self._hook(condition, f"conditions.{name}", old, ("conditions", name, "on"), new)
            self._only_melee(name)
        self._retired_scales()
        self._ruleset_hooks()
        self._needs_sight()
        self._ammunition()
        self._fliers()
        self._effects()
        _forget_removals(self.tables, self.base, self.first)
        if self._met_old_key and not base:
            self._former_defaults()

    def as_written(self, mistake: str) -> str:
        """A message that starts with a key, with the key that the file has."""
        if "'together'" not in repr(self._written):
            mistake = re.sub(r"\.together\[\d+\]", "", mistake)
        for new, old in self._made.items():
            if is_under(mistake, new):
                return f"{old}: {mistake.removeprefix(new).partition(': ')[2]}"
        return next((old + mistake[len(new) :] for new, old in self._moved.items() if is_under(mistake, new)), mistake)

    def _drop_namesakes(self) -> None:
        """The file's own entry replaces one that the bundled rules have since gained, and doesn't merge with it."""
        for table in (*_LABELLED, "conditions") if self.first else ():
            for key, entry in self._entries(table):
                is_whole = len(entry) > 1 and ("label" if table in _LABELLED else "text") in entry
                if is_whole and key not in table_at(self.first, table):
                    table_at(self.base, table).pop(key, None)

    def _entries(self, table: str) -> list[tuple[str, Tables]]:
        return [(key, entry) for key, entry in table_at(self.tables, table).items() if isinstance(entry, dict)]

    def _take(self, table: Tables, path: str, key: str, kind: type) -> Any:
        """An old key's value, or None. As anywhere in a file, `false` turns it off."""
        if key not in table:
            return None
        value, self._met_old_key = table.pop(key), True
        try:
            return kind() if value is False else msgspec.convert(value, kind)
        except msgspec.ValidationError as error:
            raise FileProblem(f"{path}.{key}: {str(error).replace('`', '').replace('object', 'table')}.") from error

    def _open(self, *path: str) -> Tables:
        """The file's table, made if need be. One that is malformed stays as it is, for the decoder to refuse."""
        table, base = self.tables, self.base
        for key in path:
            base = table_at(base, key)
            if table.get(key) is False and base:
                table[key] = dict.fromkeys(base, False)
            table = table.setdefault(key, {})
            if not isinstance(table, dict):
                return {}
        return table

    def _put(self, path: tuple[str, ...], key: str, value: Any) -> None:
        """An empty value takes the key out."""
        if value or key in table_at(self.base, *path):
            self._open(*path)[key] = value or False

    def _timing(self, key: str, action: Tables) -> None:
        any_time, for_gm = (self._take(action, f"actions.{key}", old, bool) for old in ("any_time", "bookkeeping"))
        if any_time is None and for_gm is None:
            return
        timing = table_at(self.base, "actions", key).get("timing", "turn")
        if for_gm or (for_gm is None and timing == "gm"):
            timing = "gm"
        elif any_time or timing == "gm" or any_time is False:
            timing = "reaction" if any_time else "turn"
        action.setdefault("timing", timing)

    def _cost(self, key: str, action: Tables) -> None:
        each, first = (
            self._take(action, f"actions.{key}", "cost_per_number", bool),
            table_at(self.first, "actions", key),
        )
        was = first.get("cost_per_number", False)
        if not isinstance(own := action.get("cost", {}), dict) or not (each or was):
            return
        # The corrected rules may have a formula where there was a number.
        usual = table_at(first, "cost") or table_at(self.base, "actions", key, "cost")
        pools = usual.keys() & table_at(self.base, "actions", key, "cost").keys()
        cost = own if each is None else {pool: usual[pool] for pool in usual if pool in pools} | own
        if cost:
            action["cost"] = {pool: points if each is False else _per_number(points) for pool, points in cost.items()}

    def _retired_scales(self) -> None:
        """An action that has lost its own scale takes it up again if the file has rewritten that."""
        own = {name for name, scale in table_at(self.tables, "degrees").items() if isinstance(scale, list)}
        for key, action in table_at(self.first, "actions").items():
            retired = action["scale"] in own - table_at(self.base, "degrees").keys()
            if retired and key in table_at(self.base, "actions") and self._is_kept("actions", key):
                self._open("actions", key).setdefault("scale", action["scale"])

    def _hook(self, table: Tables, path: str, old: str, home: tuple[str, ...], new: str) -> list[Tables] | None:
        effects = self._take(table, path, old, list)
        if effects is not None:
            also = table_at(self.tables, *home).get(new) or []
            self._put(home, new, effects + also if isinstance(also, list) else also)
            self._moved |= {".".join((*home, new)): f"{path}.{old}"} if effects else {}
            for index in range(len(also) if effects and isinstance(also, list) else 0):
                place = ".".join((*home, new))
                self._moved = {f"{place}[{len(effects) + index}]": f"{place}[{index}]"} | self._moved
        return effects if effects is None else tables_in(effects)

    def _ruleset_hooks(self) -> None:
        for (table, old), new in _RULESET_HOOKS.items():
            effects = self._hook(table_at(self.tables, table), table, old, ("on",), new)
            if effects and table == "dying":
                self._end_on_revival(effects)
            elif effects is not None and table == "turns":
                self._stop_following_facts()

    def _end_on_revival(self, effects: list[Tables]) -> None:
        """The corrected `dying.conditions` leaves out those that have other causes too."""
        if "conditions" not in table_at(self.tables, "dying"):
            was, now = (table_at(rules, "dying").get("conditions", ()) for rules in (self.first, self.base))
            for effect in effects:
                if effect.get("add") in was and effect["add"] not in now and not effect.get("until"):
                    effect["until"] = "revived"

    def _stop_following_facts(self) -> None:
        """What the bundled `on_join` added now follows from its own `when`, which the file's list replaces too."""
        for effect in table_at(self.first, "turns").get("on_join", ()):
            name = effect["add"]
            if "when" in table_at(self.base, "conditions", name) and self._is_kept("conditions", name):
                self._open("conditions", name).setdefault("when", False)

    def _is_kept(self, table: str, key: str) -> bool:
        return table_at(self.tables, table).get(key) is not False

    def _switch(self, path: tuple[str, ...], key: str, kind: type) -> Any:
        """None too if it says what the bundled rules always did."""
        value = self._take(table_at(self.tables, *path), ".".join(path), key, kind)
        return (
            None if value == table_at(self.first, *path).get(key, kind()) and (self.first or not self.base) else value
        )

    def _replace_ban(self, old: str, stands_for: Callable[[list[str]], bool], key: str, ban: Tables | None) -> None:
        for name, other in table_at(self.base, "bans").items():
            if stands_for(other["when"]):
                self._open("bans").setdefault(name, False)
        if ban and not table_at(self.tables, "bans", key):
            self._open("bans")[key], self._made[f"bans.{key}"] = ban, old

    def _replace_effects(self, old: str, happening: str, marked_by: str, effects: list[Tables]) -> None:
        """Those that ask about the fact `marked_by` are what the key became in the bundled rules."""
        inherited = table_at(self.base, "on").get(happening, [])
        kept = table_at(self.tables, "on").get(happening, [e for e in inherited if marked_by not in e.get("when", ())])
        if isinstance(kept := kept or [], list):
            self._put(("on",), happening, deepcopy(kept) + effects)
            self._made |= {f"on.{happening}[{len(kept) + index}]": old for index in range(len(effects))}

    def _only_melee(self, name: str) -> None:
        if (on := self._switch(("conditions", name), "only_melee", bool)) is not None:
            when = [f"self:{name}", "not reaction", "not melee or not harms"]
            ban = {"when": when, "text": f"{{who}} is {name} and can only attack in melee."}
            self._replace_ban(
                f"conditions.{name}.only_melee",
                lambda facts: when[0] in facts and any("melee" in fact for fact in facts),
                name,
                ban if on else None,
            )

    def _needs_sight(self) -> None:
        if (on := self._switch(("attack",), "needs_sight", bool)) is not None:
            when = ["blind", "aimed"]
            ban = {"when": when, "text": "{who} can't see, and so can't pick a target."}
            self._replace_ban("attack.needs_sight", set(when).issubset, "needs_sight", ban if on else None)

    def _ammunition(self) -> None:
        if (field := self._switch(("attack",), "ammunition", str)) is not None:
            ban = {"when": ["ranged", f"not field:{field}"], "text": "{who} is out of ammunition."}
            self._replace_ban(
                "attack.ammunition",
                lambda facts: "ranged" in facts and any(fact.startswith("not field:") for fact in facts),
                "no_ammunition",
                ban if field else None,
            )
            spent = {"when": ["ranged", "rolled_one"], "change": {field: "-1"}}
            self._replace_effects("attack.ammunition", "damage_rolled", "rolled_one", [spent] if field else [])

    def _fliers(self) -> None:
        if (field := self._switch(("movement",), "fliers_must_move", str)) is not None:
            idle = ["flying", "not supported", "not moved", f"not field:{field}"]
            note = {"when": idle, "note": "{who} is in the air, and has neither moved nor hovered."}
            effects = [note, {"when": [*idle, "can_fly"], "do": "fall"}] if field else []
            self._replace_effects("movement.fliers_must_move", "turn_end", "flying", effects)

    def _effects(self) -> None:
        for effect in list(effects_in(self.tables)):
            if name := direct_type(effect):
                group = effect.get("type", "")
                self._open("damage", "types").setdefault(name, {"group": group, "direct": True})
                effect["type"] = name
            drop_idle_keys(effect)
            added, facts = effect.get("add"), effect.get("when")
            condition = table_at(self.tables, "conditions", added) if isinstance(added, str) else {}
            # In format 1 a mount or a summon acts on whatever was granted to it.
            if condition.get("grants") and isinstance(facts, list) and "target_follows" in facts:
                condition.setdefault("commanded", True)

    def _former_defaults(self) -> None:
        """What a whole file got without asking, and now has to say."""
        self._open("attack").setdefault("one_check", True)
        for _, action in self._entries("actions"):
            for effect in effects_in(action) if action.get("target") == "creature" else ():
                added = effect.get("add")
                if isinstance(added, str) and table_at(self.tables, "conditions", added).get("no_provoking"):
                    effect.setdefault("from_threats", True)


def is_under(mistake: str, key: str) -> bool:
    """Whether a message is about that key, or about something inside it."""
    return mistake.startswith((f"{key}.", f"{key}:", f"{key}["))


def _per_number(points: Any) -> Any:
    if type(points) is not int or points <= 0:
        return points
    return "number" if points == 1 else f"number * {points}"


def _forget_removals(changes: Tables, base: Tables, first: Tables) -> None:
    """Taking out what the corrected rules no longer have is no mistake."""
    for key, value in list(changes.items()):
        if value is False and key not in base and not isinstance(first.get(key, False), bool):
            del changes[key]
        elif isinstance(value, dict) and isinstance(first.get(key), dict):
            _forget_removals(value, table_at(base, key), first[key])
