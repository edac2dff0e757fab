"""The `[conditions]` tables of a ruleset."""

from vtt.rules.grid import Table


class ConditionRule(Table, frozen=True):
    text: str = ""
    icon: str = ""
    speed_factor: float = 1.0
    incapacitated: bool = False
    crawling: bool = False
    blind: bool = False
    invisible: bool = False
