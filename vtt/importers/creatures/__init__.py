"""Creature lists from other tools and from spreadsheets."""

from collections.abc import Iterable

from vtt.encodings import decode_text
from vtt.errors import FileProblem
from vtt.importers.common.text import looks_like_json, parse_json, wrapped_json
from vtt.importers.creatures.building import build
from vtt.importers.creatures.documents import sheets_in_json
from vtt.importers.creatures.sheet import Sheet, Troubles
from vtt.importers.creatures.siblings import Beside, joined
from vtt.importers.creatures.tables import sheets_in_table
from vtt.model.creature import Creature

MOST_CREATURES = 20_000


def read_creatures(data: bytes, beside: Beside | None = None) -> tuple[tuple[Creature, ...], tuple[str, ...]] | None:
    """The creatures and the warnings about them; None if the bytes are not a creature list."""
    if (text := decode_text(data)) is None:
        return None
    report = Troubles()
    text = wrapped_json(text) or text
    if looks_like_json(text):
        sheets = sheets_in_json(joined(parse_json(text), beside, report), report)
    else:
        sheets = sheets_in_table(text, report)
    return None if sheets is None else creatures_from(sheets, report)


def creatures_from(sheets: Iterable[Sheet], report: Troubles) -> tuple[tuple[Creature, ...], tuple[str, ...]]:
    creatures: list[Creature] = []
    for sheet in sheets:
        if not sheet.text("name"):
            report.note("Left out for having no name", sheet.place)
        elif len(creatures) == MOST_CREATURES:
            raise FileProblem(f"It lists more than {MOST_CREATURES:,} creatures, which is the limit.")
        else:
            creatures.append(build(sheet, report))
    if not creatures:
        raise FileProblem(" ".join(("It is a creature list with no creature in it.", *report.warnings)))
    return tuple(creatures), report.warnings
