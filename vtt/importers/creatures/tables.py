"""Stat blocks in a spreadsheet, one to a row, saved with any separator."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from vtt.errors import FileProblem
from vtt.importers.common.terms import MODES
from vtt.importers.creatures.documents import paragraphs
from vtt.importers.creatures.phrases import tidy, whole, without_markup
from vtt.importers.creatures.sheet import Paragraph, Section, Sheet, Troubles, heading, slug

_SEPARATORS = ",;\t|:"
_TITLE_ROWS, _HEAD_CHARACTERS, _MOST_COLUMNS = 60, 100_000, 2000
_LENGTHS = ("speed", "reach", "range", "darkvision", *MODES)
_FIGURE = re.compile(r"[-+]?\d+(?:[.,]\d+)?")
_TELLING = {"size", "cr", "speed", "dex"}
_HEROES = ("player", "players", "player_name", "hero", "heroes", "pc")
_NOT_NAMES = re.compile("note|comment|remark|desc|text|alignment|language|source|environment|habitat|trait|action")
_SECTIONS: dict[str, Section] = {
    "traits": "traits",
    "special_abilities": "traits",
    "bonus_actions": "bonus_actions",
    "reactions": "reactions",
    "legendary_actions": "legendary_actions",
}
_SUMS = ("total", "totals", "grand_total", "sum", "subtotal", "average", "mean")


def sheets_in_table(text: str, report: Troubles) -> Iterator[Sheet] | None:
    _, row, separator = max(_best_header(text[:_HEAD_CHARACTERS], separator) for separator in _SEPARATORS)
    return _sheets(text, separator, -row, report) if separator else None


def _reader(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)


def _columns(cells: list[str]) -> dict[str, int]:
    """The column of each known heading."""
    found = [
        (known[1], index, known[0]) for index, cell in enumerate(cells[:_MOST_COLUMNS]) if (known := heading(cell[:80]))
    ]
    return {name: index for _, index, name in sorted(found, reverse=True)}


def _best_header(text: str, separator: str) -> tuple[int, int, str]:
    """How many headings the best row has, minus its number so that the first wins a tie, and the separator."""
    best = (0, 0, "")
    try:
        filled = (row for row in enumerate(_reader(text, separator)) if any(row[1]))
        for number, cells in islice(filled, _TITLE_ROWS):
            known = _columns(cells).keys()
            vital = len(known & {"hp", "ac", "hit_dice"})
            if vital + ("name" in known) >= 2 or ("name" in known and len(known & _TELLING) + ("cr" in known) >= 2):
                best = max(best, (len(known), -number, separator))
    except csv.Error:
        pass  # the wrong separator; with the right one the fault is met again, and reported
    return best


def _sheets(text: str, separator: str, header_row: int, report: Troubles) -> Iterator[Sheet]:
    try:
        # A last row of our own comes out as written only if every quotation mark was closed.
        *rows, last = _reader(f"{text}\nend", separator)
    except csv.Error as error:
        raise FileProblem("A cell is far too long. A quotation mark may have been left open.") from error
    if last != ["end"]:
        raise FileProblem(f"A quotation mark in row {len(rows) + 1} is never closed. The file may be cut short.")
    if any(any(row[_MOST_COLUMNS:]) for row in rows):
        raise FileProblem(f"It has more than {_MOST_COLUMNS:,} columns, which is the limit.")
    titles = [" ".join(cell.split()) for cell in rows[header_row][:_MOST_COLUMNS]]
    header, columns = _columns(titles), _columns(titles)
    if "name" not in columns:
        columns["name"] = _likely_names(titles, columns, rows[header_row + 1 :])
        report.note("No column is called Name, so the names were taken from", f"column {columns['name'] + 1}")
    others = [(index, title) for index, title in enumerate(titles) if title and index not in columns.values()]
    heroes = slug(titles[columns["name"]]) in _HEROES or any(slug(title) in _HEROES for _, title in others)
    for number, row in enumerate(rows[header_row + 1 :], header_row + 2):
        cells = [tidy(re.sub(r'^="(.*)"$', r"\1", cell)) for cell in row[:_MOST_COLUMNS]]
        if not any(cell.strip("-: ") for cell in cells) or _columns(cells) == header:
            continue
        if any(cells[len(titles) :]):
            report.note(
                "More cells than the header has, so check them; a separator may lack its quotation marks",
                f"row {number}",
            )
        sheet = _sheet(f"row {number}", cells + [""] * len(titles), titles, columns)
        name = sheet.text("name")
        if slug(name) in _SUMS or (sum(map(bool, cells)) == 1 and name):
            report.note("Left out as a title, a total or a name with no figures", name)
            continue
        if heroes and not sheet.text("side"):
            sheet.cells["side"] = "party"
        for index, title in others:
            if index < len(cells) and (section := _SECTIONS.get(slug(title))):
                sheet.paragraphs += _paragraphs(section, cells[index])
            elif index < len(cells) and cells[index]:
                _keep(sheet, title, cells[index])
                report.note(
                    "Other columns are in the notes, and count as stats where the rules have one so named", title
                )
        yield sheet


def _likely_names(titles: list[str], columns: dict[str, int], rows: list[list[str]]) -> int:
    for index in range(len(titles)):
        if index in columns.values() or _NOT_NAMES.search(slug(titles[index])):
            continue
        if any(re.search(r"[^\W\d]", "".join(row[index : index + 1])) for row in rows):
            return index
    raise FileProblem("The table has no column of names. Add one with the heading Name.")


def _sheet(place: str, cells: list[str], titles: list[str], columns: dict[str, int]) -> Sheet:
    sheet = Sheet(place, {key: cells[index] for key, index in columns.items()})
    for key in _LENGTHS:
        unit = re.search(r"_(m|met[er]+s?|sq[a-z]*)$", slug(titles[columns[key]])) if key in columns else None
        if unit and _FIGURE.fullmatch(sheet.cells[key]):
            sheet.cells[key] += f" {unit[1]}"
    sheet.paragraphs = _paragraphs("actions", sheet.text("actions"))
    if "to hit" in sheet.text("attack").lower():
        sheet.paragraphs += _paragraphs("actions", sheet.cells.pop("attack"))
    return sheet


def _paragraphs(section: Section, cell: str) -> list[Paragraph]:
    return [Paragraph(section, name, text) for name, text in paragraphs(cell)]


def _keep(sheet: Sheet, title: str, cell: str) -> None:
    sheet.remarks.append((title, without_markup(cell) if "</" in cell else cell))
    if _FIGURE.fullmatch(cell) and (value := whole(cell, -9999, 9999)) is not None and (key := slug(title[:80])):
        sheet.numbers[key] = value
    elif "\nActions\n" in cell and not sheet.paragraphs:  # a whole stat block, as printed
        actions = re.split(r"\n(?:Bonus Actions|Reactions|Legendary Actions)\n", cell.partition("\nActions\n")[2])[0]
        sheet.paragraphs = _paragraphs("actions", re.sub(r"(?<!\.)\n", " ", re.sub(r"(?<=\w)-\n", "", actions)))
