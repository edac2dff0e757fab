"""The least that makes an .xlsx or .ods file, from sheets of rows by title."""

import io
import zipfile
from xml.sax.saxutils import escape


def _zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, text in members.items():
            archive.writestr(zipfile.ZipInfo(name), text)
    return file.getvalue()


def xlsx(sheets, hidden=(), last_row=""):
    def cell(value):
        is_text = isinstance(value, str)
        return f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>' if is_text else f"<c><v>{value}</v></c>"

    members, listed, links = {}, "", ""
    for number, (title, rows) in enumerate(sheets.items(), 1):
        data = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows) + last_row
        members[f"xl/worksheets/{number}.xml"] = f"<worksheet><sheetData>{data}</sheetData></worksheet>"
        listed += f'<sheet name="{title}" state="{"hidden" if title in hidden else "visible"}" r:id="r{number}"/>'
        links += f'<Relationship Id="r{number}" Type="{_LINKS}/worksheet" Target="worksheets/{number}.xml"/>'
    root = f'<Relationship Id="r" Type="{_LINKS}/officeDocument" Target="xl/workbook.xml"/>'
    members["_rels/.rels"] = f"<Relationships>{root}</Relationships>"
    members["xl/workbook.xml"] = f'<workbook xmlns:r="{_LINKS}"><sheets>{listed}</sheets></workbook>'
    return _zipped(members | {"xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>"})


def ods(sheets):
    def cell(value):
        if not isinstance(value, str):
            return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
        return f'<table:table-cell office:value-type="string"><text:p>{escape(value)}</text:p></table:table-cell>'

    tables = ""
    for title, rows in sheets.items():
        data = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        tables += f'<table:table table:name="{title}">{data}</table:table>'
    return _zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content>{tables}</office:document-content>",
        }
    )


_LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
