"""What was waiting for an answer, as the tasks that now do the same."""

import re
from copy import deepcopy

from msgspec.structs import replace

from vtt.model.abilities import ability_key, hazard
from vtt.model.conditions import rule_of
from vtt.rules.ruleset import Ruleset
from vtt.rules.shorthand import spelt_out
from vtt.rulesets.format_1.effects import direct_type, drop_idle_keys
from vtt.rulesets.tables import Tables, table_at
from vtt.storage.format_2.creatures import ended_with_dying
from vtt.storage.plain import plain

_DECLINE = "decline"


def hazard_ability(old: Tables, label: str = "") -> Tables:
    return dict(plain(replace(hazard(**{key: old[key] for key in old if key != "announced"}), label=label)))


class Tasks:
    """Those of one scene, whose `creatures` are as they were saved."""

    def __init__(self, old: Tables, rules: Ruleset, creatures: dict[int, Tables]) -> None:
        self._old, self._rules, self._creatures = old, rules, creatures

    def pending(self, pending: Tables) -> Tables:
        stack = []
        for place, waiting in enumerate(pending["stack"], 1):
            asked = pending["prompt"]["key"] if place == len(pending["stack"]) else ""
            task, replies = waiting["task"], waiting.get("replies", {})
            first, *later = self._tasks(task, replies, asked)
            stack += [{"task": each} for each in reversed(later)]
            stack.append({"task": first, "replies": self._replies(task, replies, asked)})
        typed = [{"faces": pending["typed"], "depth": 0}] if pending.get("typed") else []
        return pending | {"stack": stack, "typed": typed}

    def use(self, deed: Tables) -> Tables:
        """In format 2, `struck` picks the weapon out of those wielded."""
        wielded, struck = self._wielded(deed), deed.get("struck", 0)
        return deed | {"weapon": wielded[struck], "weapons": wielded} if 0 < struck < len(wielded) else deed

    def _wielded(self, deed: Tables) -> list[int]:
        variant = table_at(self._old, "actions", deed["action"], "variants", deed.get("variant", ""))
        first, attacks = deed.get("weapon") or 0, self._creatures.get(deed["who"], {}).get("attacks", ())
        others = [
            n for n, attack in enumerate(attacks) if n != first and not (attack.get("range") or attack.get("shape"))
        ]
        return [first, *others][: max(1, variant.get("weapons", 1))]

    def _tasks(self, task: Tables, replies: Tables, asked: str) -> list[Tables]:
        """In the order in which they run."""
        match task["type"]:
            case "Perform":
                return self._perform(task, is_begun=bool(asked))
            case "Land":
                return [self._land(task, replies, asked)]
            case "Sweep":
                return [self._sweep(task)]
            case "Save":
                return [self._save(task)]
            case "Apply":
                return [self._apply(task)]
        return [task]

    def _perform(self, task: Tables, *, is_begun: bool) -> list[Tables]:
        deed, rest = task["deed"], {key: value for key, value in task.items() if key != "deed"}
        wielded, struck = self._wielded(deed), deed.get("struck", 0)
        if struck >= len(wielded) or len(wielded) < 2 or task.get("slow_die") or not (struck or is_begun):
            return [rest | {"use": deed}]
        uses = (deed | {"weapon": wielded[n], "weapons": wielded, "struck": n} for n in range(struck, len(wielded)))
        return [rest | {"use": use, "one_blow": True} for use in uses]

    def _land(self, task: Tables, replies: Tables, asked: str) -> Tables:
        deed, total = task["deed"], task["total"]
        unrolled = self._creatures.get(deed["who"], {}).get("side", "foe") in self._rules.attack.unrolled_sides
        blow = {"who": deed["target"], "scale": task["scale"], "degree": task["degree"], "extra": task.get("extra", 0)}
        undefended = table_at(replies, "defend").get("option", _DECLINE) == _DECLINE
        is_past_defence = total is None or (undefended and asked not in ("", "defend"))
        return {
            "type": "Deal" if is_past_defence else "Defend",
            **({} if is_past_defence else {"standing": True}),
            "use": self.use(deed),
            "blows": [blow | {"evaded": unrolled and total is None}],
            "total": total or 0,
        }

    def _hazard_use(self, task: Tables) -> Tables:
        given, announced = hazard_ability(task["hazard"], task["name"]), task["hazard"].get("announced", False)
        return {"who": task.get("source") or 0, "given": given, "declared": announced}

    def _sweep(self, task: Tables) -> Tables:
        reached = [(id, False) for id in task["caught"]] + [(id, True) for id in task.get("splashed", ())]
        blows = [{"who": id, "splashed": splashed} for id, splashed in reached if not (task["name"] and self._gone(id))]
        return {"type": "Deal", "use": self._hazard_use(task), "blows": blows}

    def _gone(self, id: int) -> bool:
        return any(rule_of(self._rules, c["name"]).gone for c in self._creatures.get(id, {}).get("conditions", ()))

    def _save(self, task: Tables) -> Tables:
        old, splashed = task["hazard"], task.get("splashed", False)
        amount = task["amount"] // 2 if splashed else task["amount"]
        damage = {"amount": amount, "type": old.get("damage_type", ""), "tops": task.get("tops", 0)}
        return {
            "type": "Suffer",
            "use": self._hazard_use(task),
            "blow": {"who": task["who"], "splashed": splashed},
            "damage": [damage] if old.get("damage") else [],
            "why": ["In the splash: half."] if splashed else [],
        }

    def _apply(self, task: Tables) -> Tables:
        effect, use = deepcopy(task["effect"]), self.use(task["deed"]) | {"critical": task.get("critical", False)}
        bearer = self._creatures.get(use["who"], {})
        if direct_type(effect) in self._rules.damage.types:
            effect["type"] = direct_type(effect)
        drop_idle_keys(effect)
        if bearer.get("hp", 1) <= 0 and ended_with_dying(effect.get("add", ""), self._old, self._rules):
            effect.setdefault("until", "revived")
        # Its formulas still need the level of a condition that it removes first.
        use["cause"] = next((c for c in bearer.get("conditions", ()) if c["name"] in effect.get("remove", ())), None)
        return {"type": "Apply", "effect": spelt_out({"effects": [effect]})["effects"][0], "use": use}

    def _replies(self, task: Tables, replies: Tables, asked: str) -> Tables:
        """Under the keys that are now asked for, but for any dice that a correction has changed."""
        deed = task.get("deed", {})
        variant = table_at(self._old, "actions", deed.get("action", ""), "variants", deed.get("variant", ""))
        damage = f"damage {deed['target']}" if task["type"] == "Land" and variant.get("all_in_reach") else "damage"
        kept = {}
        for key, reply in _help_renumbered(replies, asked, self._creatures).items():
            kept[re.sub(r"^(damage|(extra)) ", lambda m: f"{damage} {'extra ' if m[2] else ''}", key)] = reply
        return kept


def _help_renumbered(replies: Tables, asked: str, creatures: dict[int, Tables]) -> Tables:
    """Each ally was asked in turn, under its id. Now all are asked together, and again after each who helps."""
    kept: Tables = {}
    helpers: dict[str, list[int]] = {}
    for key, reply in replies.items():
        if (found := re.fullmatch(r"(.+ aid) ([0-9]+)( .+)?", key)) is None:
            kept[key] = reply
            continue
        roll, ally, dice = found[1], int(found[2]), found[3] or ""
        helped = helpers.setdefault(roll, [])
        if not dice and reply.get("option") != _DECLINE:
            helped.append(ally)
            reply = reply | {"option": f"{reply['option']}@{ability_key(creatures.get(ally, {}).get('name', ''))}"}
        if ally in helped:
            kept[f"{roll} {helped.index(ally) + 1}{dice}"] = reply
    declined = {f"{roll} {len(helped) + 1}": {"option": _DECLINE} for roll, helped in helpers.items()}
    return kept | {key: reply for key, reply in declined.items() if " aid " not in asked}
