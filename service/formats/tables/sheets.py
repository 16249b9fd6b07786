"""Writes tables as CSV and xlsx. Text stays text: no spreadsheet will take a name for a formula."""

import csv
import io
import re
from typing import NamedTuple

Value = str | int | float | None
FORMULA = re.compile(r"\s*'*[=+\-@]")
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Table(NamedTuple):
    """A titled table whose values are ready to show."""

    title: str
    headings: list[str]
    rows: list[list[Value]]

    def lines(self) -> list[list[Value]]:
        return [list(self.headings), *self.rows]


def csv_text(table: Table) -> str:
    """RFC 4180. Text that starts like a formula gets the apostrophe that spreadsheets themselves use."""
    out = io.StringIO()
    csv.writer(out).writerows(map(_guarded, row) for row in table.lines())
    return out.getvalue()


def csv_file(table: Table) -> bytes:
    """The file starts with a byte order mark, as Excel would otherwise read it in the local code page."""
    return csv_text(table).encode("utf-8-sig")


def workbook(tables: list[Table]) -> bytes:
    """An xlsx file with a sheet for each table, headings frozen and columns as wide as their text."""
    from openpyxl import Workbook  # It is slow to load, and most runs never need it.
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    book.remove(book.worksheets[0])
    for table in tables:
        sheet = book.create_sheet(table.title)
        for number, row in enumerate(table.lines(), 1):
            for column, value in enumerate(row, 1):
                if isinstance(value, str):
                    sheet.cell(number, column, NOT_IN_XML.sub("", value)).data_type = "s"
                elif value is not None:
                    sheet.cell(number, column, value)
        for column, values in enumerate(zip(*table.lines(), strict=True), 1):
            sheet.cell(1, column).font = Font(bold=True)
            widest = max(len(str(value or "")) for value in values)
            sheet.column_dimensions[get_column_letter(column)].width = min(widest + 2, 50)
        sheet.freeze_panes = "A2"
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def _guarded(value: Value) -> Value:
    return f"'{value}" if isinstance(value, str) and FORMULA.match(value) else value
