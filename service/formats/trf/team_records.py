"""Reads the records that only the report of a team event has."""

import re
from collections.abc import Callable

from roundbook.service.formats.repairs import fault
from roundbook.service.formats.trf.players import hundredths, whole
from roundbook.service.formats.trf.report import MAX_ROUNDS, Report, Scheme, Span, Team

MOST_MEMBERS = 64
FORFEITS = {
    **dict.fromkeys(("+-", "10", "WL", "WZ"), "+-"),
    **dict.fromkeys(("-+", "01", "LW", "ZW"), "-+"),
    **dict.fromkeys(("--", "00", "LL", "ZZ"), "--"),
}
# This matches what follows the strength in record 310, if every number is in its columns.
_ALIGNED = re.compile(r" [ 0-9.,-]{6} [ 0-9.,-]{6} (?: {3}|[ 0-9]{2}[0-9]) (?: [ 0-9]{3}[0-9])* *")
_NAME_AND_PLAYERS = re.compile(r"(.*?\S) {2,}([0-9][0-9 ]*)")


def numbers_in(text: str, line: int) -> tuple[int, ...]:
    words = text.replace(",", " ").split()
    for word in words:
        if whole(word) is None:
            raise fault(line, f"“{word[:20]}” stands where a round or a start number belongs.")
    return tuple(map(int, words))


def points_in(text: str, line: int) -> int:
    points = hundredths(text) if text.strip() else 0
    if points is None:
        raise fault(line, f"“{text.strip()}” stands where points belong. Line up the columns.")
    return points


def _members(text: str, line: int) -> tuple[int, ...]:
    members = tuple(filter(None, numbers_in(text, line)))
    if len(members) > MOST_MEMBERS:
        raise fault(line, f"a team takes at most {MOST_MEMBERS} players. Take out those who do not play.")
    return members


def _old_team(report: Report, record: str, line: int) -> None:
    """A name that was padded by byte, or edited, leaves the players outside their columns."""
    name, players = record[4:36], record[36:]
    astray = _NAME_AND_PLAYERS.fullmatch(name.rstrip()) or not re.fullmatch(r"(?:[ 0-9]{3}[0-9](?: |$))*", players)
    if astray and (found := _NAME_AND_PLAYERS.fullmatch(record[4:500])):
        name, players = found[1], found[2]
    report.old_teams.append(Team(line, len(report.old_teams) + 1, " ".join(name.split()), _members(players, line)))


def _team(report: Report, record: str, line: int) -> None:
    number = whole(record[3:8])
    if not number or number > 999:
        raise fault(line, f"columns 5-7 must hold a team's number from 1 to 999, not “{record[3:8].strip()}”.")
    padded = record[:500].ljust(120)
    shift = next((n for n in sorted(range(-32, 33), key=abs) if _ALIGNED.fullmatch(padded, 53 + n)), None)
    if shift is None:
        raise fault(line, "columns 55-71 must hold the team's points and rank, and its players follow. Line them up.")
    if shift:
        report.repairs.add(line, "the columns after the name were out of place, and were moved back.")
    rest = " " * 40 + padded[40 + shift :]
    stated = (hundredths(rest[54:60]), hundredths(rest[61:67]))
    name, members = " ".join(record[8 : 40 + shift].split()), _members(rest[72:], line)
    report.teams.append(Team(line, number, name, members, whole(rest[47:53]) or None, stated, whole(rest[68:71])))


def _pairing_byes(report: Report, record: str, line: int) -> None:
    report.team_bye = points_in(record[3:8], line), points_in(record[8:13], line)
    for number, at in enumerate(range(13, min(len(record), 13 + 4 * MAX_ROUNDS), 4), 1):
        if teams := tuple(filter(None, numbers_in(record[at : at + 4], line))):
            report.byes.append(Span(line, number, number, teams, kind="U"))


def _match(text: str, line: int, what: str) -> tuple[int, ...]:
    numbers = numbers_in(text, line)
    if len(numbers) < 3 or not 0 < numbers[0] <= MAX_ROUNDS or numbers[1] == numbers[2]:
        raise fault(line, f"{what} must give a round and two different teams. Correct it.")
    return numbers


def _forfeit(report: Report, record: str, line: int) -> None:
    if (kind := FORFEITS.get(record[4:6].upper())) is None:
        raise fault(line, f"columns 5-6 must hold +-, -+ or --, not “{record[4:6]}”.")
    number, *teams = _match(record[6:], line, "a forfeited match")
    report.forfeits.append(Span(line, number, number, tuple(teams[:2]), kind=kind))


def _line_up(report: Report, record: str, line: int) -> None:
    """The span's players are the team, its opponent, and then the line-up."""
    number, *named = _match(record[3:500], line, "a line-up")
    report.line_ups.append(Span(line, number, number, tuple(named)))


def _colours(report: Report, record: str, line: int) -> None:
    colours = record[3:].strip().upper()
    if not re.fullmatch("[WB]{1,40}", colours):
        raise fault(
            line, f"“{colours[:20]}” is no list of colours. Give W or B for each of up to 40 boards, as in WBWB."
        )
    report.board_colours = colours


def _match_points(report: Report, record: str, line: int) -> None:
    given = {
        name: points_in(number, line) for name, number in re.findall(r"T([WDL]) *([0-9.,]+)", record[:200].upper())
    }
    draw = given.get("D", 100)
    report.match_scheme = Scheme(given.get("W", 200), draw, given.get("L", 0), draw)


def _repeated(report: Report, record: str, line: int) -> None:
    """Records 801 and 802 only say again, for people, what the others say."""


READERS: dict[str, Callable[[Report, str, int], None]] = {
    "013": _old_team,
    "300": _line_up,
    "310": _team,
    "320": _pairing_byes,
    "330": _forfeit,
    "352": _colours,
    "362": _match_points,
    "801": _repeated,
    "802": _repeated,
}
