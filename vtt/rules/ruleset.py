"""A whole ruleset."""

from vtt.rules.conditions import ConditionRule
from vtt.rules.grid import GridRules, Table


class Ruleset(Table, frozen=True):
    name: str
    title: str = ""
    credit: str = ""
    grid: GridRules = GridRules()
    conditions: dict[str, ConditionRule] = {}
