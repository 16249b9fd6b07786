"""Reads a club's list of members, or a national rating list: one person to a row."""

from typing import Any, NamedTuple

from roundbook.domain.model.refusal import Malformed
from roundbook.service.formats.entries.columns import Column, Header, find_header, plain
from roundbook.service.formats.entries.grid import Grid, Row, grids
from roundbook.service.formats.entries.listing import RowReader, left_out
from roundbook.service.formats.entries.without_header import assumed_header

MOST_ROWS = 150_000
FIDE_ID = frozenset({"fideid", "fide", "fideno", "fidenumber", "idfide"})
_OF_AN_ENTRY = ("partner", "captain", "table", "paid", "direction", "categories")
"""Columns that say nothing lasting about a person."""


class MemberRow(NamedTuple):
    row: int
    fields: dict[str, Any]
    skipped: str = ""
    """Why the row holds nobody, if it does not."""


def read_members(data: bytes, encoding: str | None = None) -> tuple[list[MemberRow], list[str]]:
    """The people of a list in CSV, TSV, xlsx or pasted text, and the repairs made. A pair's row gives two."""
    tables, repairs = grids(data, encoding, lambda tops: _header(tops, []).grid, MOST_ROWS)
    header = _header(tables, repairs)
    repairs += left_out(header)
    own = _for_people(header)
    reader = RowReader(own, repairs)
    fide = [at for at, heading in enumerate(header.row.cells) if _is_fide_id(heading)]
    fide_reader = RowReader(own._replace(columns={Column("member_id"): fide[0]} if fide else {}, below=[]), repairs)
    rows = [each for row in header.below for each in _people(row, reader, fide_reader.member_id)]
    if all(each.skipped for each in rows):
        raise Malformed("bad_file", "The list has no players. Give each a row of their own below the header.")
    return rows, list(dict.fromkeys(repairs))


def _is_fide_id(heading: str) -> bool:
    return plain(heading) in FIDE_ID


def _header(tables: list[Grid], repairs: list[str]) -> Header:
    return find_header(tables, _is_fide_id) or assumed_header(tables, repairs)


def _for_people(header: Header) -> Header:
    """In a list of members, `ID` is the member number, `Member` is the name and `Team` is the club."""
    columns = {column: at for column, at in header.columns.items() if column.meaning not in _OF_AN_ENTRY}
    named = any(column.meaning in ("name", "first", "last") for column in columns)
    for heading, meant in (("id", "national_id"), ("members", "national_id" if named else "name"), ("team", "club")):
        if Column(heading) in columns:
            columns.setdefault(Column(meant), columns.pop(Column(heading)))
    return header._replace(columns=columns)


def _people(row: Row, reader: RowReader, fide_id_in: Any) -> list[MemberRow]:
    listed = reader.entrant(row)
    if listed is None:
        return [
            MemberRow(
                row.number, {}, "It repeats the header." if row.cells == reader.header.row.cells else "It has no name."
            )
        ]
    if row is reader.total:
        return [MemberRow(row.number, {}, "It is a total.")]
    if listed.members:
        return [MemberRow(row.number, {"name": each.name, "member_id": each.member_id}) for each in listed.members]
    names = ("name", "member_id", "rating", "k", "title", "club", "federation", "sex", "born", "contact")
    fields = {name: getattr(listed, name) for name in names} | {"fide_id": fide_id_in(row)}
    return [MemberRow(row.number, {name: value for name, value in fields.items() if value not in (None, "")})]
