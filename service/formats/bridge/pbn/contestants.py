"""Who played. A PBN file may give numbers, or only the names of teams or players."""

import re
from collections import Counter

from roundbook.service.formats.bridge import values
from roundbook.service.formats.bridge.pbn.records import Record
from roundbook.service.formats.bridge.report import Contestant, Players, Report, Result, Side, pair_name

_SEATS = (("north", "south"), ("east", "west"))
_BY_NAME = "\0"
"""Starts the id of a side that has only a name so far."""


def sides(cells: dict[str, str], report: Report) -> tuple[Side, Side] | None:
    """North-South and East-West, or `None` if the cells do not say."""
    ns, ew = (
        Side("", _first(cells, f"pair{way}", f"pairid_{way}"), _players(cells, way, seats))
        for way, seats in zip(("ns", "ew"), _SEATS, strict=True)
    )
    if not report.teams:
        for side in (ns, ew):
            names = sorted(side.players, key=lambda each: (each.name, each.member_id))
            side.id, side.pair = values.identifier(side.pair) or (_BY_NAME + repr(names) if names else ""), ""
    elif report.embedded and ns.pair and ew.pair:
        ns.id, ew.id = (values.identifier(side.pair.partition("-")[0]) for side in (ns, ew))
    elif "teamid_ns" in cells:
        ns.id, ew.id = (values.identifier(cells.get(f"teamid_{way}", "")) for way in ("ns", "ew"))
    else:
        # Without a room, the home team is the one that sits North-South at this very table.
        home, away = _team(cells, "teamid_home", "hometeam"), _team(cells, "teamid_away", "visitteam", "awayteam")
        ns.id, ew.id = (away, home) if cells.get("room", "").lower().startswith("c") else (home, away)
    return (ns, ew) if ns.id and ew.id else None


def _first(cells: dict[str, str], *names: str) -> str:
    return next((values.tidy(cells[name]) for name in names if name in cells), "")


def _team(cells: dict[str, str], number: str, *names: str) -> str:
    name = _first(cells, *names)
    return values.identifier(cells.get(number, "")) or (_BY_NAME + name if name else "")


def _players(cells: dict[str, str], way: str, seats: tuple[str, str]) -> Players:
    names = [cells[seat] for seat in seats if seat in cells] or _two(cells.get(f"names_{way}", ""))
    found = (re.fullmatch(r"(.*?)(?:#([^#\s]*))?", name[:400], re.S) for name in names)
    return tuple(one for each in found if each for one in values.player(each[1], each[2] or ""))


def _two(names: str) -> list[str]:
    return re.split(r"\s[-–—&]\s|;", names, maxsplit=1)


def identify(report: Report, results: list[Result], records: list[Record]) -> None:
    """Give every side its final id, and fill the report's contestants."""
    by_direction = not report.teams and _numbers_repeat(results)
    by_section = len({result.section for result in results}) > 1 and _sections_repeat(results)
    seated = [(result, index, side) for result in results for index, side in enumerate((result.ns, result.ew))]
    for result, index, side in seated:
        if not side.id.startswith(_BY_NAME):
            side.id = (result.section[:10] if by_section else "") + side.id + (("NS", "EW")[index] * by_direction)
    if by_direction:
        report.rules["winners"] = 2
    numbers = _numbers(report, seated)
    report.numbered = not numbers
    players: dict[str, dict[object, Players]] = {}
    for result, index, side in sorted(seated, key=lambda each: (each[0].round or 0, each[1])):
        name = side.id.removeprefix(_BY_NAME) if report.teams and side.id in numbers else ""
        side.id = numbers.get(side.id, side.id)
        report.contestants.setdefault(side.id, Contestant(side.id, result.at, name))
        players.setdefault(side.id, {}).setdefault(frozenset(side.players) if report.teams else None, side.players)
        if report.teams and not side.pair:
            side.pair = pair_name(side.players) if not index else ""
    for name, contestant in report.contestants.items():
        contestant.players = tuple(dict.fromkeys(one for pair in players[name].values() for one in pair))[:64]
    ordered = sorted(report.contestants, key=lambda name: (len(name), name))
    report.contestants = {name: report.contestants[name] for name in ordered}
    if record := next((each for each in reversed(records) if "totalscoretable" in each.tags), None):
        for at, row in record.table("totalscoretable"):
            _standing(report, at, row, by_section, by_direction)


def _numbers_repeat(results: list[Result]) -> bool:
    """Whether North-South and East-West are numbered apart, so that there are two pairs 1."""
    north = {(each.session, each.section, each.board, each.ns.id) for each in results if each.ns.id[0] != _BY_NAME}
    if any(
        (each.session, each.section, each.board, each.ew.id) in north for each in results if each.ns.id == each.ew.id
    ):
        return True
    both = sum((each.session, each.section, each.board, each.ew.id) in north for each in results)
    return 2 * both > len(results)


def _sections_repeat(results: list[Result]) -> bool:
    seen: dict[tuple[int, int, str], str] = {}
    return any(
        seen.setdefault((each.session, each.board, each.ns.id), each.section) != each.section for each in results
    )


def _numbers(report: Report, seated: list[tuple[Result, int, Side]]) -> dict[str, str]:
    """Numbers for those who have only names: a team's home table, or 2t - 1 and 2t for the pairs that start at t."""
    wanted: dict[str, int | None] = {}
    for result, index, side in sorted(seated, key=lambda each: (each[0].session, each[0].round or 0, each[0].board)):
        if side.id.startswith(_BY_NAME) and wanted.get(side.id) is None:
            table = result.table
            wanted[side.id] = (None if index else table) if report.teams else table and 2 * table - 1 + index
    taken = {side.id for _, _, side in seated}
    uses = Counter(wanted.values())
    free = (str(n) for n in range(1, 2 * len(taken) + 2) if n not in uses and str(n) not in taken)
    numbers = {}
    for name, number in wanted.items():
        numbers[name] = str(number) if number and str(number) not in taken else next(free)
        taken.add(numbers[name])
    return numbers


def _standing(report: Report, at: int, row: dict[str, str], by_section: bool, by_direction: bool) -> None:
    direction = "EW" if row.get("direction", "").upper().startswith("E") else "NS"
    section = values.identifier(row.get("section", ""))[:10] if by_section else ""
    name = section + values.identifier(_first(row, "teamid", "pairid")) + direction * by_direction
    if report.numbered and (contestant := report.contestants.get(name)):
        contestant.at, contestant.name = at, _first(row, "teamname") or contestant.name
        numbers = (row.get("memberid1", ""), row.get("memberid2", ""))
        named = zip(_two(row.get("names", "")), numbers, strict=False)
        contestant.players = contestant.players or tuple(one for each in named for one in values.player(*each))
        contestant.place = values.figure(row.get("rank", ""))
        contestant.percentage = values.figure(row.get("totalpercentage", ""))
        contestant.total = values.figure(_first(row, "totalscorevp", "totalscoreimp", "totalscoremp"))
