"""What every reader here does with its paragraphs, and with text that it found no place for."""

from functools import partial

from vtt.importers.creatures.phrases import tidy
from vtt.importers.creatures.sheet import Paragraph, Sheet, Troubles
from vtt.importers.stat_blocks.prose import with_options

_MOST_KEPT = 20_000  # characters, so that the creature's own text still fits its notes


def set_paragraphs(sheet: Sheet, paragraphs: list[Paragraph], report: Troubles) -> None:
    note = partial(report.note, subject=sheet.text("name"))
    for section, name, text in with_options(paragraphs, note):
        if len(text) > _MOST_KEPT:
            note(f"A paragraph was cut at {_MOST_KEPT:,} characters")
        if name or text:
            sheet.paragraphs.append(Paragraph(section, tidy(name), tidy(text)))


def keep_unplaced(sheet: Sheet, lines: list[str], report: Troubles) -> None:
    if not lines:
        return
    name, text = sheet.text("name") or sheet.place, "\n".join(lines)
    sheet.remarks.append(("Not placed", text[:_MOST_KEPT]))
    first = lines[0] if len(lines[0]) <= 20 else f"{lines[0][:19]}…"
    more = f" ({len(lines):,} lines)" if lines[1:] else ""
    report.note("Lines that fit nowhere in the stat block are in its notes", f"{name[:22]}, “{first}”{more}")
    if len(text) > _MOST_KEPT:
        report.note(f"Only the first {_MOST_KEPT:,} characters of those lines fit the notes", name)
