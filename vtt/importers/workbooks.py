"""Creature lists in .xlsx and .ods workbooks. Each sheet is read as the CSV file that it would be saved as."""

import csv
import datetime
import io
import zipfile
from collections.abc import Iterator
from typing import BinaryIO

from vtt.errors import FileProblem
from vtt.importers.common.opened import CREATURES, Opened
from vtt.importers.creatures import creatures_from
from vtt.importers.creatures.sheet import Sheet, Troubles
from vtt.importers.creatures.tables import sheets_in_table
from vtt.tactics.wording import counted

_MOST_BYTES, _MOST_CELLS = 256 << 20, 10_000_000


def read_workbook(file: BinaryIO) -> Opened:
    report = Troubles()
    tables = list(_tables(file, report))
    sheets: list[Sheet] = []
    lists = 0
    for title, text in tables:
        if (found := sheets_in_table(text, report)) is None:
            report.note("Sheets with no header of a creature list were left out", title)
            continue
        lists += 1
        for sheet in found:
            sheet.place = f"{title}, {sheet.place}" if tables[1:] else sheet.place
            sheets.append(sheet)
    if not lists:
        raise FileProblem("It is a spreadsheet, but no sheet has a header with Name, and HP, AC or CR.")
    creatures, warnings = creatures_from(sheets, report)
    return Opened(None, CREATURES, creatures, (counted(len(creatures), "creature"),), warnings)


def _tables(file: BinaryIO, report: Troubles) -> Iterator[tuple[str, str]]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    with zipfile.ZipFile(file) as archive:
        if sum(member.file_size for member in archive.infolist() if member.filename.endswith(".xml")) > _MOST_BYTES:
            raise FileProblem(f"The spreadsheet unpacks to more than {_MOST_BYTES >> 20} MB, which is the limit.")
    file.seek(0)
    if b"opendocument.text" in file.read(100):
        raise FileProblem("It is a text document. Copy a stat block out of it and paste that on the map.")
    file.seek(0)
    try:
        book = CalamineWorkbook.from_filelike(file)
        for index, about in enumerate(book.sheets_metadata):
            if about.visible != SheetVisibleEnum.Visible:
                report.note("Hidden sheets were left out", about.name)
                continue
            sheet = book.get_sheet_by_index(index, load_merged_cells=False)
            if sheet.end is None:
                continue
            if (sheet.end[0] + 1) * (sheet.end[1] + 1) > _MOST_CELLS:
                raise FileProblem(f"The sheet {about.name} spans more than {_MOST_CELLS:,} cells, which is the limit.")
            text = io.StringIO()
            rows = sheet.to_python(skip_empty_area=False)
            csv.writer(text, lineterminator="\n").writerows(map(_shown, row) for row in rows)
            yield about.name, text.getvalue()
    except CalamineError as error:
        raise FileProblem(f"The spreadsheet can't be read: {str(error).rstrip('.')}.") from error


def _shown(cell: object) -> str:
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() else f"{cell:.10g}"
    if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
        return str(cell.date())
    return str(cell)
