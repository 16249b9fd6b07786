"""A list with no header, as it is typed in a message or copied from the middle of a sheet."""

import re

from roundbook.domain.model.refusal import Malformed
from roundbook.service.formats.entries.columns import Column, Header, meaning
from roundbook.service.formats.entries.grid import Grid, Row

DECIMAL = re.compile(r"[0-9]{1,5}(?:[.,][0-9]{1,15})?")
UNRATED = re.compile(r"unrated|unr\.?|n/a|[-–?]", re.IGNORECASE)
NUMBER_OR_BULLET = re.compile(r"(?:[0-9]{1,5}[.)]|[-–*•]) +(?=\S)")
RATING_IN_NAME = re.compile(r"(.*[^\s:–-])(?: [-–]|:)? \(?([1-9][0-9]{2,3})\)?")
NOT_IN_A_NAME = re.compile(r"[@0-9]")
ADD_A_HEADER = "Put a header above the list, such as “Name, Rating, Club”."


def assumed_header(tables: list[Grid], repairs: list[str]) -> Header:
    """Without a header, a line is a name, and perhaps a rating after it."""
    table = next((table for table in tables if table.rows), None)
    if table is None:
        raise Malformed("bad_file", "The file is empty.")
    repairs.append("The list has no header, so each row was read as a name, and a number after it as a rating.")
    rows = [Row(row.number, [cell for cell in row.cells if cell]) for row in table.rows]
    if _has_a_title(rows):
        repairs.append(f"Row {rows.pop(0).number} was left out, as the list's title.")
    if unnumbered := _without_numbering(rows):
        rows = unnumbered
        repairs.append("The numbers or bullets before the names were left out.")
    ratings = [_take_rating(row.cells) for row in rows]
    _check_names(rows, table.separator)
    rows = [Row(row.number, [", ".join(row.cells), rating]) for row, rating in zip(rows, ratings, strict=True)]
    return Header(table, Row(0, ["Name", "Rating"]), {Column("name"): 0, Column("rating"): 1}, _ratings_apart(rows))


def _has_a_title(rows: list[Row]) -> bool:
    """The first line is a title if it ends in a colon, or if it alone has no number or bullet."""
    first = rows[0].cells
    if len(rows) < 2 or len(first) > 1 or NUMBER_OR_BULLET.match(first[0]):
        return False
    return first[0].endswith(":") or _without_numbering(rows[1:]) is not None


def _without_numbering(rows: list[Row]) -> list[Row] | None:
    """The rows without their numbers or bullets, if every row has one. A lone "1. FC Lund" is a team's name."""
    if len(rows) < 2:
        return None
    firsts = [row.cells[0] for row in rows]
    if all(len(row.cells) > 1 and row.cells[0].rstrip(".") == str(count) for count, row in enumerate(rows, 1)):
        return [Row(row.number, row.cells[1:]) for row in rows]
    marks = [f"{count} " for count in range(1, len(rows) + 1)]
    if not all(map(str.startswith, firsts, marks)):
        marks = [mark[0] for first in firsts if (mark := NUMBER_OR_BULLET.match(first))]
    numbers = [mark for mark in marks if mark[0].isdigit()]
    if len(marks) < len(rows) or len(set(numbers)) < len(numbers):
        return None
    return [
        Row(row.number, [row.cells[0].removeprefix(mark), *row.cells[1:]])
        for mark, row in zip(marks, rows, strict=True)
    ]


def _take_rating(cells: list[str]) -> str:
    """Remove the last cell if it is a rating or says that there is none, and give the rating."""
    if len(cells) > 1 and UNRATED.fullmatch(cells[-1]):
        cells.pop()
        return ""
    return cells.pop() if len(cells) > 1 and DECIMAL.fullmatch(cells[-1]) else ""


def _check_names(rows: list[Row], separator: str) -> None:
    """Two cells are one name only as `Lind, Ana`. A club, a partner or an address must not be joined to a name."""
    for row in rows:
        name, *rest = row.cells
        headings = row is rows[0] and any(column and not column.member for column in map(meaning, row.cells))
        too_many = len(rest) > (1 if separator == "," else 0)
        if headings or too_many or any(map(NOT_IN_A_NAME.search, rest)) or not any(map(str.isalpha, name)):
            raise Malformed(
                "ambiguous_file", f"Row {row.number}: nothing says which column holds the name. {ADD_A_HEADER}"
            )
    whole_names = [row for row in rows if len(row.cells) > 1 and " " in row.cells[0]]
    if len(whole_names) > 1 and 2 * len(whole_names) > sum(len(row.cells) > 1 for row in rows):
        number, (name, other) = whole_names[0]
        detail = f"Row {number}: “{other[:30]}” could be part of the name “{name[:30]}”, or a club or a partner."
        raise Malformed("ambiguous_file", f"{detail} {ADD_A_HEADER} Or put each whole name in quotation marks.")


def _ratings_apart(rows: list[Row]) -> list[Row]:
    """Split the rating off `Ana Lind (1810)`, if most rows end in a number and their names differ without it."""
    found = {row.number: match for row in rows if (match := RATING_IN_NAME.fullmatch(row.cells[0]))}
    names = {match[1] for match in found.values()}
    if len(names) < 2 or len(names) * 2 <= len(rows) or any(row.cells[1] for row in rows):
        return rows
    return [Row(row.number, list(found[row.number].groups())) if row.number in found else row for row in rows]
