"""The ready-made traps, fitted to a ruleset."""

import difflib
import tomllib
from functools import cache
from typing import Any, NamedTuple

from msgspec.structs import replace

from vtt.errors import Refusal
from vtt.model.fight import Trap
from vtt.resources import ASSETS
from vtt.rules.abilities import Ability
from vtt.rules.ruleset import Ruleset
from vtt.rulesets.compendium import read_ability
from vtt.rulesets.loading import converted


class ReadyTrap(NamedTuple):
    name: str
    trap: Trap
    ability: Ability | None


@cache
def _tables() -> dict[str, dict[str, Any]]:
    return tomllib.loads((ASSETS / "traps.toml").read_text("utf-8"))


def trap_names() -> list[str]:
    return list(_tables())


def ready_trap(rules: Ruleset, given: str) -> ReadyTrap:
    names = {name.casefold(): name for name in _tables()}
    if (name := names.get(given.casefold())) is None:
        close = difflib.get_close_matches(given.casefold()[:40], names, 1)
        hint = f"Did you mean {names[close[0]]}?" if close else f"There are {', '.join(names.values())}."
        raise Refusal(f"No ready-made trap is called {given}. {hint}")
    table = dict(_tables()[name])
    ability = _fitted(rules, read_ability(table.pop("ability"))) if "ability" in table else None
    return ReadyTrap(name, converted(table, Trap), ability)


def _fitted(rules: Ruleset, ability: Ability) -> Ability:
    """A save or a type of damage that these rules lack is left out."""
    save = {"dodge": rules.traps.dodge, "endure": rules.traps.endure}.get(ability.save, "")
    parts = tuple(part if part.type in rules.damage.types else replace(part, type="") for part in ability.damage)
    return replace(ability, save=save if save in rules.saves else "", damage=parts)
