"""Choosing the reader for a text by what is in it."""

from vtt.importers.common.opened import CREATURES, Opened
from vtt.importers.creatures import creatures_from
from vtt.importers.creatures.sheet import Troubles
from vtt.importers.stat_blocks import is_fight_club
from vtt.importers.stat_blocks.fantasy_statblocks import sheets_in_note
from vtt.importers.stat_blocks.fight_club import sheets_in_xml
from vtt.importers.stat_blocks.printed import sheets_in_print
from vtt.tactics.wording import counted


def read_stat_blocks(text: str, title: str) -> Opened | None:
    """`title` names a creature that has no name. None if the text holds no stat block."""
    report = Troubles()
    if is_fight_club(text):
        sheets = sheets_in_xml(text, report)
    elif found := sheets_in_note(text, title, report) or sheets_in_print(text, title, report):
        sheets = found
    else:
        return None
    creatures, warnings = creatures_from(sheets, report)
    return Opened(None, CREATURES, creatures, (counted(len(creatures), "creature"),), warnings)
