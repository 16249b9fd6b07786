"""A spreadsheet or a pasted list as rows of text, whatever saved it."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from datetime import date, datetime
from typing import NamedTuple

from roundbook.domain.model.refusal import Malformed
from roundbook.domain.model.values import one_line
from roundbook.service.formats.text import check_size, decode, lines

MAX_ROWS, MAX_COLUMNS, MAX_UNPACKED = 20_000, 200, 50 * 2**20
MAX_LINE, TOP = 50_000, 100
SEPARATORS = "\t;,|"
ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
GUARDED = re.compile(r"'+[=+\-@]")
EXCEL_TEXT = re.compile(r'="([^"]*)"')


class Row(NamedTuple):
    """A row that is not empty, with its number as a spreadsheet or an editor shows it."""

    number: int
    cells: list[str]


class Grid(NamedTuple):
    """One way to see the file as a table: a sheet of a workbook, or text split at one separator."""

    rows: list[Row]
    sheet: str = ""
    separator: str = ""


Choice = Callable[[list[Grid]], Grid]


def grids(data: bytes, encoding: str | None, choose: Choice, most_rows: int = MAX_ROWS) -> tuple[list[Grid], list[str]]:
    """Every way to see the file as a table, and the repairs made. The header will tell which way is right.

    Of a workbook, `choose` is shown the top of each sheet, and only the sheet that it picks is read to its end.
    """
    if data.startswith(ZIP):
        return _sheets(data, choose, most_rows)
    if data.startswith(OLD_EXCEL):
        raise Malformed("bad_file", "This is an old Excel file or has a password. Save it as plain xlsx or as CSV.")
    check_size(data, "An entry list", 16, 2**20)  # Excel sometimes saves every empty row that it has
    text, repairs = decode(data, encoding)
    if re.search(r"[\x00-\x08\x0e-\x19]", text):
        mend = "Save the list as CSV or xlsx. If it is UTF-16 without a byte order mark, state the encoding."
        raise Malformed("bad_file", f"This is neither text nor an xlsx workbook. {mend}")
    # A list that was pasted from a chat may still have its code fences.
    listed = ["" if line.startswith("```") else line for line in lines(text.rstrip("\x1a"))]
    if sum(1 for line in listed if line.strip(SEPARATORS + " ")) > most_rows:
        raise _too_long(most_rows)
    if long := next((number for number, line in enumerate(listed, 1) if len(line) > MAX_LINE), None):
        raise Malformed("too_large", f"Line {long} has over {MAX_LINE:,} characters. Give each entrant a line.")
    separators = [separator for separator in SEPARATORS if separator in text] or ["\t"]
    if stated := re.fullmatch(r'"?sep=([\t;,|])"?', listed[0].strip(" ")):
        separators, listed[0] = [stated[1]], ""
    found = [_split(listed, separator) for separator in separators]
    tables = [grid for grid in found if isinstance(grid, Grid)]
    if not tables:
        raise Malformed("bad_file", f"Line {found[0]}: a quotation mark opens and never closes. Close or remove it.")
    return tables, repairs


def cell_name(row: int, column: int) -> str:
    """`C4`, from a row number and a column's index."""
    letters = "" if column < 26 else chr(64 + column // 26)
    return f"{letters}{chr(65 + column % 26)}{row}"


def _split(listed: list[str], separator: str) -> Grid | int:
    """The table, or the line on which a quotation is left open."""
    # This mark cannot be in the text. It comes back as a row of its own, unless an open quotation swallows it.
    end = "\x00"
    reader = csv.reader((line + "\n" for line in [*listed, end]), delimiter=separator, skipinitialspace=True)
    rows: list[Row] = []
    number = 1
    try:
        for cells in reader:
            if cells == [end]:
                return Grid(rows, separator=separator)
            if cells and end in cells[-1]:
                break
            if any(cleaned := [_clean(cell) for cell in cells[:MAX_COLUMNS]]):
                rows.append(Row(number, cleaned))
            number = reader.line_num + 1
    except csv.Error:
        pass
    return number


def _clean(cell: str) -> str:
    """Tidy the spaces, and undo the two ways in which text is kept from being taken for a formula or a number."""
    cell = _tidy(cell)
    if quoted := EXCEL_TEXT.fullmatch(cell):
        return quoted[1]
    return cell[1:] if GUARDED.match(cell) else cell


def _tidy(text: str) -> str:
    return " ".join(one_line(text.replace("\u200b", "")).split())


def _sheets(data: bytes, choose: Choice, most_rows: int) -> tuple[list[Grid], list[str]]:
    import openpyxl  # It is slow to load, and most runs never need it.

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
                raise Malformed("too_large", f"The workbook unpacks to over {MAX_UNPACKED >> 20} MB. Save it as CSV.")
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            for sheet in sheets:
                sheet.reset_dimensions()  # Some programs state a sheet's size wrongly.
            tops = [Grid(_rows(sheet.iter_rows(max_row=TOP, values_only=True), TOP), sheet.title) for sheet in sheets]
            title = choose(tops).sheet
            others = [f"Only the sheet “{title}” was read."] if sum(bool(top.rows) for top in tops) > 1 else []
            return [Grid(_rows(book[title].iter_rows(values_only=True), most_rows), title)], others
    except Malformed:
        raise
    except Exception as error:  # A damaged workbook can raise almost any error.
        raise Malformed("bad_file", "This is no readable xlsx workbook. Save it again as xlsx or as CSV.") from error


def _rows(values: Iterator[tuple[object, ...]], most_rows: int) -> list[Row]:
    rows = []
    for number, cells in enumerate(values, 1):
        if any(texts := [_text(cell) for cell in cells[:MAX_COLUMNS]]):
            rows.append(Row(number, texts))
        if len(rows) > most_rows or number > 2**20:
            raise _too_long(most_rows)
    return rows


def _text(value: object) -> str:
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else _tidy(str(value))


def _too_long(most_rows: int) -> Malformed:
    return Malformed("too_large", f"The list has more than {most_rows:,} rows. Split it, and import each part.")
