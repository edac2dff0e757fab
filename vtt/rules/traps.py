"""The `[traps]` table of a ruleset."""

from vtt.rules.effects import Formula
from vtt.rules.grid import Table


class TrapRules(Table, frozen=True):
    """What is left empty is the GM's to rule."""

    passive: Formula = ""  # what must reach a trap's DC for it to be noticed unasked
    passive_name: str = "passive score"
    disarm: str = ""  # the field that is rolled
    sets_off: tuple[str, ...] = ()  # the degrees of that check that spring it
    dodge: str = ""  # the saves of the ready-made traps
    endure: str = ""
