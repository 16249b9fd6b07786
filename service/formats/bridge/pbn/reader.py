"""PBN as a report. A record for one table and a row of a `ScoreTable` are read alike, as named cells.

In PBN, a `ScoreTable` gives all the tables of a board, and a `TotalScoreTable` the names and standings. With `Room`,
`HomeTeam` sits North-South in the open room. Without it, `HomeTeam` sits North-South at that record's table, unless
that would seat both of a board's records alike: then the second is the other room. Any tag can be inherited with `#`
or `##`. A result that leaves out its `Board` or its teams takes them from the record before. In a file that prints
scores, `Pass` with neither `Score` nor `Auction` is a board not played.
"""

import re
from decimal import Decimal

from roundbook.domain.sports.bridge.scoring.contracts import dealer, vulnerability
from roundbook.service.formats.bridge import values, zeros
from roundbook.service.formats.bridge.pbn import contestants, extra_tags, omitted
from roundbook.service.formats.bridge.pbn.records import Record, Records
from roundbook.service.formats.bridge.report import Report, Result
from roundbook.service.formats.repairs import fault
from roundbook.service.formats.text import opening

Cells = dict[str, str]

_START = re.compile(r'(?:\A|[\r\n])[ \t]*+(?:%[ \t]*+PBN\b|\[[ \t]*+(?:Event|Board|Deal)[ \t]*+["“])', re.I)
_ZONES = {"NONE": "None", "LOVE": "None", "NS": "NS", "EW": "EW", "ALL": "All", "BOTH": "All"}
_SCORINGS = ("mp", "mp1", "mp2", "matchpoints", "imp", "imps", "bam", "butler", "cross", "cross1", "mean")
_SHARED = ("round", "section", "session", "table", "hometeam", "visitteam", "awayteam")


def recognises(data: bytes) -> bool:
    start = opening(data)
    return bool(_START.search(start)) and not re.search(r'^\[White "', start, re.M)  # chess games look much alike


def read_report(data: bytes, encoding: str | None) -> Report:
    report = Report()
    records = Records(report.text_of(data, encoding), report.repairs)
    report.embedded = "".join(records.embedded)
    _heading(report, records.all)
    omitted.fill_in(records.all, report)
    reader = _Reader(report, records.all)
    for record in records.all:
        reader.read(record)
    _sessions(report, reader.results)
    contestants.identify(report, reader.results, records.all)
    for result in reader.results:
        report.add(result)
    if not report.embedded:
        zeros.settle(report)
    return report


def _heading(report: Report, records: list[Record]) -> None:
    first: Cells = {}
    for record in records:
        for name, value in record.values().items():
            first.setdefault(name, value)
    report.name = values.tidy(first.get("event", ""))
    day = values.day(first.get("date", ""), report.repairs)
    report.about = {"place": values.tidy(first.get("site", "")), "start_date": day}
    online = report.about["place"] == "RealBridge"
    report.program = "RealBridge" if online else values.tidy(re.split(r"\W", first.get("application", ""))[0], 40)
    columns = first.get("scoretable", "").lower()
    kind, scoring = first.get("competition", "").lower(), first.get("scoring", "").lower()
    report.teams = "team" in kind or (kind != "pairs" and ("hometeam" in first or "teamid" in columns))
    at = records[0].at if records else 1
    if kind.startswith("individual"):
        raise fault(at, "This is an individual event, and roundbook scores pairs and teams.")
    if report.teams:
        report.rules["scoring"] = "board_a_match" if re.match("bam|mp|match", scoring) else "imps"
    elif "butler" in scoring or "butler" in columns:
        report.rules["scoring"] = "butler"
    else:
        at_imps = "imp" in scoring or (not scoring and ("imp_ns" in columns or "scoreimp" in first))
        report.rules["scoring"] = "cross_imps" if at_imps else "matchpoints"
    if re.match("rubber|chicago|total|aggregate", scoring):
        report.repairs.add(at, f"roundbook does not score by total points, and used {report.rules['scoring']}.")
    elif any(word not in _SCORINGS for word in re.findall(r"\w+", scoring)):
        asked = f'The Scoring is "{values.tidy(first["scoring"], 40)}", which roundbook does not offer'
        report.repairs.add(at, f"{asked}. Boards are scored by {report.rules['scoring']}.")


class _Reader:
    def __init__(self, report: Report, records: list[Record]) -> None:
        self.report = report
        self.results: list[Result] = []
        self.prints_scores = any("score" in record.tags for record in records)
        self.at_imps = report.rules["scoring"] in ("imps", "butler", "cross_imps")

    def read(self, record: Record) -> None:
        cells, rows = record.values(), list(record.table("scoretable"))
        if not rows and cells.keys().isdisjoint(("board", "deal", "contract", "score")):
            return
        board = values.whole_number(cells.get("board", ""), record.at, "Board")
        deal = None
        if "deal" in cells:
            deal = values.deal(cells["deal"], board, record.tags["deal"].at, self.report.repairs)
        if deal:
            self.report.deals.setdefault((_session(cells), board), deal)
        shared, source = {name: cells[name] for name in _SHARED if name in cells}, extra_tags.read(record)
        if rows:
            found = [self._result(at, board, shared | row, _row(row)) for at, row in rows]
            source = {name: text for name, text in source.items() if not name.startswith(("Auction", "Play"))}
        else:
            entered = self._single(cells | {"lead": extra_tags.opening_lead(source)})
            found = [self._result(record.at, board, cells, entered)]
        for index, result in enumerate(filter(None, found)):
            # What a record says of the whole board is kept once, with its first table.
            result.deal, result.source, result.echoed = deal, {} if index else source, record.echoed
            self.results.append(result)
        if any(result and result.outcome for result in found):
            self._check_board(record, cells, board)

    def _check_board(self, record: Record, cells: Cells, board: int) -> None:
        zone = vulnerability(board)
        if (given := _ZONES.get(cells.get("vulnerable", "").upper(), zone)) != zone:
            detail = (
                f"Vulnerable is {given}, but on board {board} it is {zone} (Law 2). Correct it or the board's number."
            )
            raise fault(record.tags["vulnerable"].at, detail)
        if cells.get("dealer", dealer(board))[:1].upper() != dealer(board):
            self.report.repairs.add(record.tags["dealer"].at, "The dealer is not the board's own, which is used.")

    def _single(self, cells: Cells) -> values.Entered | None:
        """Where a file prints scores, `Pass` with neither a score nor an auction is a board that was not played."""
        if (
            self.prints_scores
            and cells.get("contract", "").lower() == "pass"
            and not cells.keys() & {"score", "auction"}
        ):
            return None
        if not cells.keys() & {"score", "result"} and cells.get("contract", "")[:1].isdigit():
            return None  # bid, and not yet played
        score = cells.get("score", "").replace("−", "-")
        if found := re.match(r"(NS|EW)?\s*([+-]?[0-9]{1,5})\b", score.upper()):
            side = found[1] or ("EW" if cells.get("declarer", "")[-1:].upper() in ("E", "W") else "NS")
            score = str(int(found[2]) * (1 if side == "NS" else -1))
        return _entered(cells, score)

    def _result(self, at: int, board: int, cells: Cells, entered: values.Entered | None) -> Result | None:
        written = values.outcome(entered, board, at, self.report.repairs) if entered else None
        outcome = written or (values.awarded(*_percentages(cells)) if entered else None)
        sides = contestants.sides(cells, self.report)
        if sides is None:
            if outcome is None:
                return None
            tags = "HomeTeam and VisitTeam" if self.report.teams else "the players' names, or PairNS and PairEW"
            raise fault(at, f"Board {board} has a result, but nothing says who played it. Give {tags}.")
        unit = "imp" if self.at_imps else "mp"
        printed = _both(cells.get(f"score{unit}", ""))
        for side, way, points in zip(sides, ("ns", "ew"), printed, strict=True):
            side.points = points if points is not None else values.figure(cells.get(f"{unit}_{way}", ""))
        result = Result(at, board, *sides, outcome, _session(cells), values.identifier(cells.get("section", "")))
        result.round, result.table = (_leading_number(cells.get(name, "")) for name in ("round", "table"))
        result.zero = bool(entered and entered.zero and outcome is written)
        result.percentages = _percentages(cells)
        result.datum = values.figure(cells.get("butlerdatum", ""))
        return result


def _row(row: Cells) -> values.Entered:
    ns, ew = row.get("score_ns", ""), row.get("score_ew", "")
    if ns and ew and re.match(r"A|[0-9]+%", ns.upper()):
        return _entered(row, f"{ns}/{ew}")
    if ns in ("", "0") and re.fullmatch(r"[+-]?[0-9]{1,5}", ew):
        return _entered(row, str(-int(ew)))
    return _entered(row, ns or ew)


def _entered(cells: Cells, score: str) -> values.Entered:
    contract, declarer, tricks = (cells.get(name, "").lstrip("^") for name in ("contract", "declarer", "result"))
    if found := re.match(r"(NS|EW)\s*([0-9]{1,2})\b", tricks.upper()):
        tricks = found[2] if declarer[:1].upper() in found[1] else str(13 - int(found[2]))
    return values.Entered(contract, declarer, tricks, cells.get("lead", ""), score)


def _percentages(cells: Cells) -> tuple[Decimal | None, Decimal | None]:
    if "scorepercentage" in cells:
        return _both(cells["scorepercentage"])
    return values.figure(cells.get("percentage_ns", "")), values.figure(cells.get("percentage_ew", ""))


def _session(cells: Cells) -> int:
    return _leading_number(cells.get("session", "")) or 1


def _leading_number(text: str) -> int | None:
    """The number in `3`, `3a`, `R3` or `3.1`."""
    found = re.match(r"[A-Za-z ]{0,8}([0-9]{1,4})(?![0-9])", text)
    return int(found[1]) or None if found else None


def _both(text: str) -> tuple[Decimal | None, Decimal | None]:
    """The two figures of `NS 4 EW -4`."""
    found = {way: values.figure(number) for way, number in re.findall(r"(NS|EW)\s*(\S+)", text[:100].upper())}
    return found.get("NS"), found.get("EW")


def _sessions(report: Report, results: list[Result]) -> None:
    """In a file without rounds, a side that meets a board's number again with other cards is in a later session."""
    if report.embedded or any(result.round or result.session > 1 for result in results):
        return
    deals: dict[tuple[object, ...], dict[str | None, int]] = {}
    for result in results:
        seen = deals.setdefault((result.section, result.board, result.table, result.ns.id), {})
        result.session = seen.setdefault(result.deal, len(seen) + 1)
    if any(result.session > 1 for result in results):
        report.repairs.add(None, "Board numbers come again with other cards, so the file was read as several sessions.")
