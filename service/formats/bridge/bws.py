"""Reads the Access database that Bridgemate and TabScore share with a scoring program.

It holds the whole movement and the results so far. Its table `PlayerNames` lists members, and is never read.
"""

import logging
import re
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

from roundbook.domain.model.people import Member
from roundbook.domain.model.refusal import Malformed, Refused
from roundbook.domain.sports.bridge import notation
from roundbook.domain.sports.bridge.scoring.outcomes import NotPlayed, Outcome
from roundbook.service.formats.bridge.report import Contestant, Meeting, Report, Result, Side

Row = dict[str, Any]
Tables = dict[str, list[Row]]

COLUMNS = {
    "Section": ("ID", "Letter"),
    "RoundData": ("Section", "Table", "Round", "NSPair", "EWPair", "LowBoard", "HighBoard"),
    "ReceivedData": ("ID", "Section", "Table", "Round", "Board", "NS/EW", "Contract", "Result", "Erased"),
    "PlayerNumbers": ("Section", "Table", "Direction"),
}
MOST_BOARDS = 128
_AWARD = re.compile(r"([0-9]{1,3}) ?% ?- ?([0-9]{1,3}) ?%")
_AVERAGES = {"40": "A-", "50": "A", "60": "A+"}
_RULINGS = {
    "arbitral score": "the table asks for an adjusted score. Enter your ruling.",
    "wrong direction": "the pairs sat the wrong way round. Turn the table, and enter the result.",
}


class _Seating(NamedTuple):
    section: int
    table: int
    round: int
    pairs: tuple[int, int]
    boards: tuple[int, ...]


def recognises(data: bytes) -> bool:
    return data[4:19] in (b"Standard Jet DB", b"Standard ACE DB")


def read_report(data: bytes, encoding: str | None = None) -> Report:
    return report_of(read_tables(data))


def read_tables(data: bytes) -> Tables:
    """The library opens only paths, so it gets a copy. It skips what it cannot parse, so the rows are counted."""
    from access_parser import AccessParser

    logging.getLogger("access_parser").disabled = True  # It would quote pages of the file.
    tables: Tables = {}
    try:
        with tempfile.TemporaryDirectory() as folder:
            (copy := Path(folder) / "copy.bws").write_bytes(data)
            database = AccessParser(str(copy))
        if len(data) % database.page_size:
            raise ValueError("the last page is cut short")
        for name in COLUMNS.keys() & database.catalog.keys():
            table = database.get_table(name)
            columns = table.parse()
            tables[name] = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
            if len(tables[name]) < table.table_header.number_of_rows:
                raise ValueError(f"{name} lacks rows")
    except Exception as error:  # The library raises whatever a damaged page leads it to.
        detail = "The database is damaged or only partly written. Let its program finish, or copy it again."
        raise Malformed("bad_file", detail) from error
    for name, needed in COLUMNS.items():
        if name != "PlayerNumbers" and (
            name not in tables or any(set(needed) - row.keys() for row in tables[name][:1])
        ):
            raise Malformed(
                "bad_file", f"This Access database has no {name} as a .bws has it. Check that it is the right file."
            )
    return tables


def report_of(tables: Tables) -> Report:
    seatings = [_seating(row) for row in tables["RoundData"]]
    seatings = sorted(each for each in seatings if any(each.pairs))
    if not any(all(each.pairs) and each.boards for each in seatings):
        raise Malformed("no_results", "The .bws has no movement yet. Start the session in the scoring program.")
    lines = _latest_lines(tables["ReceivedData"])
    field = _Field(tables["Section"], seatings, lines)
    rules = {"scoring": "imps"} if field.teams else {"scoring": "matchpoints", "winners": 1 + bool(field.two_ways)}
    report = Report(program="Bridgemate", teams=field.teams, rules=rules, in_play=True)
    report.rules["rounds"] = len({field.round_of(at) for at in seatings if all(at.pairs) or not field.teams})
    for at in seatings:
        ns, ew = field.ids(at)
        for each in filter(None, (ns, ew)):
            report.contestants.setdefault(each, Contestant(each, 0))
        if not (ns and ew):
            if (ns or ew) and not field.teams:
                report.meetings.append(Meeting(0, 1, at.round, (ns or ew,), (None,)))
            continue
        for board in at.boards:
            line = lines.pop((at.section, at.table, at.round, board), None)
            outcome, ruling = _outcome(line, at, board) if line else (None, "")
            table = field.first_table[at.section] + at.table
            result = Result(0, board, Side(ns), Side(ew), outcome, round=field.round_of(at), table=table)
            result.referred = ruling
            report.add(result)
    for _, table, number, board in lines:
        what = f"Board {board} at table {table} in round {number} is not in the movement, and was left out."
        report.repairs.add(None, what)
    report.contestants = dict(sorted(report.contestants.items(), key=lambda item: _order(item[0])))
    _name(report, field, seatings, tables.get("PlayerNumbers", []))
    return report


def _order(name: str) -> tuple[str, bool, int]:
    letter, number, way = re.split(r"([0-9]+)", name)[-3:]
    return letter, way == "EW", int(number)


def _text(row: Row, column: str) -> str:
    return " ".join(str(row.get(column) or "").split())


def _seating(row: Row) -> _Seating:
    section, table, number, ns, ew, low, high = (int(row[column] or 0) for column in COLUMNS["RoundData"])
    custom = [int(each) for each in re.findall(r"[0-9]{1,4}", _text(row, "CustomBoards"))]
    if high - low >= MOST_BOARDS:
        raise Malformed(
            "bad_file", f"Table {table} has boards {low} to {high} in round {number}. Correct the movement."
        )
    return _Seating(section, table, number, (ns, ew), tuple(dict.fromkeys(custom or range(max(low, 1), high + 1))))


def _latest_lines(rows: list[Row]) -> dict[tuple[int, ...], Row]:
    """The last entry for each board at each table in each round, unless that one was erased."""
    in_order = sorted(rows, key=lambda row: row["ID"] or 0)
    latest = {tuple(int(row[key] or 0) for key in ("Section", "Table", "Round", "Board")): row for row in in_order}
    return {key: row for key, row in latest.items() if not row["Erased"]}


class _Field:
    """What the movement shows of the event: whether it is teams, and how its pairs and tables are numbered."""

    def __init__(self, sections: list[Row], seatings: list[_Seating], lines: dict[tuple[int, ...], Row]) -> None:
        full = [each for each in seatings if all(each.pairs)]
        self._rounds = {(each.section, each.pairs, each.boards): each.round for each in full}
        self.teams = all(
            len(set(each.pairs)) == 2 and (each.section, each.pairs[::-1], each.boards) in self._rounds for each in full
        )
        seated: dict[tuple[int, int, int], set[int]] = defaultdict(set)
        for each in seatings:
            for way, pair in enumerate(each.pairs):
                seated[each.section, each.round, pair].add(way)
        self.two_ways = {key[0] for key, ways in seated.items() if key[2] and len(ways) == 2 and not self.teams}
        """The sections in which a North-South pair and an East-West pair have the same number."""
        used = sorted({each.section for each in seatings})
        letters = {row["ID"]: _text(row, "Letter") for row in sections}
        self._letters = {each: (letters.get(each) or f"S{each}-") * (len(used) > 1) for each in used}
        self.first_table, tables = {}, 0
        for section in used:
            self.first_table[section] = tables
            tables += max(each.table for each in seatings if each.section == section)
        self._missing: set[str] = set()
        entered = {key[:3] for key in lines}
        playing = {name for each in full if each[:3] in entered for name in self.ids(each)}
        for row in sections:
            if (absent := row.get("MissingPair")) and row["ID"] in used:
                # A negative number is an East-West pair. A pair that has a result is not missing after all.
                names = [self._id(row["ID"], abs(absent), way) for way in ((1,) if absent < 0 else (0, 1))]
                self._missing.update([name for name in names if name not in playing][:1])

    def _id(self, section: int, pair: int, way: int) -> str:
        return f"{self._letters[section]}{pair}{('NS', 'EW')[way] * (section in self.two_ways)}"

    def ids(self, at: _Seating) -> list[str]:
        """North-South and East-West. An empty seat has no id."""
        names = (self._id(at.section, pair, way) if pair > 0 else "" for way, pair in enumerate(at.pairs))
        return ["" if name in self._missing else name for name in names]

    def round_of(self, at: _Seating) -> int:
        """Two teams may play their boards in different rounds at the two tables. The match is in the earlier."""
        return min(at.round, self._rounds[at.section, at.pairs[::-1], at.boards]) if self.teams else at.round


def _outcome(line: Row, at: _Seating, board: int) -> tuple[Outcome | None, str]:
    """The line's result, or else what the director is told of it."""
    remark, contract = _text(line, "Remarks").lower(), _text(line, "Contract").upper()
    if remark in _RULINGS:
        return None, _RULINGS[remark]
    if remark == "not played":
        return NotPlayed(), ""
    if award := _AWARD.fullmatch(remark):
        shares = award.groups()
        text = "/".join(map(_AVERAGES.__getitem__, shares) if _AVERAGES.keys() >= set(shares) else shares)
    elif (line.get("PairNS") or at.pairs[0], line.get("PairEW") or at.pairs[1]) != at.pairs:
        return (
            None,
            f"pairs {line['PairNS']} and {line['PairEW']} played it, not as the movement says. Enter the result.",
        )
    elif contract == "PASS":
        text = contract
    else:
        text = f"{contract.replace(' ', '')} {_text(line, 'NS/EW')[:1]} {_text(line, 'Result')}"
    for lead in (_text(line, "LeadCard") * (not award and text != "PASS"), ""):
        try:
            return notation.read(f"{text} {lead}", board), ""
        except Refused:
            continue
    return None, f"“{text.strip()[:40]}” is no result. Ask the table, and enter it."


def _name(report: Report, field: _Field, seatings: list[_Seating], rows: list[Row]) -> None:
    """Players key in their numbers where they first sit. A number that the program gave no name is left out."""
    places = {(each.section, each.table, each.round): each for each in seatings}
    players: dict[str, dict[tuple[int, int], Member]] = defaultdict(dict)
    for row in rows:
        at, seat = places.get((row["Section"], row["Table"], row.get("Round") or 1)), _text(row, "Direction").upper()
        if at and seat in tuple("NSEW") and (name := _text(row, "Name")):
            way, order = divmod("NSEW".index(seat), 2)
            member = Member(name[:200], _text(row, "Number").lstrip("0")[:200])
            players[field.ids(at)[way]].setdefault((way * field.teams, order), member)
    for name, seated in players.items():
        if name in report.contestants:
            report.contestants[name].players = tuple(seated[key] for key in sorted(seated))
