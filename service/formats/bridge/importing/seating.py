"""The rounds, matches and tables that another program's results imply."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from itertools import count

from roundbook.domain.commands.reporting import RecordResult
from roundbook.domain.sports.bridge.commands.given import GivenMatch, GivenTable, SeatRound
from roundbook.domain.sports.bridge.commands.slips import TurnTable
from roundbook.domain.sports.bridge.scoring.exact import written
from roundbook.service.formats.bridge.embedded import Ruling, Stage
from roundbook.service.formats.bridge.report import Meeting, Report, Result, check_size
from roundbook.service.formats.repairs import fault

MOST_FOURS = 16
MOST_BOARDS = 256
SIT_OUT_VPS = 12

Where = tuple[str, int, int]
"""A match's id, a table and a board."""


@dataclass
class Encounter:
    """One match, with all that the file says of it."""

    at: int
    sides: tuple[str, ...]
    meeting: Meeting | None = None
    results: list[Result] = field(default_factory=list)
    id: str = ""

    @property
    def played(self) -> bool:
        return any(result.outcome for result in self.results)

    @property
    def scored(self) -> bool:
        return self.meeting is not None and any((*self.meeting.scores, *self.meeting.totals))

    def boards(self) -> tuple[int, ...]:
        numbers = tuple(sorted({result.board for result in self.results}))
        if len(numbers) > MOST_BOARDS:
            raise fault(self.at, f"This match has more than {MOST_BOARDS} boards. Give each result its round.")
        return numbers or tuple(self.meeting.boards if self.meeting else ())


@dataclass
class Seating:
    stages: list[Stage] = field(default_factory=list)
    results: dict[Where, Result] = field(default_factory=dict)
    encounters: list[Encounter] = field(default_factory=list)
    fours: int = 1
    size: int = 0


def infer(report: Report) -> Seating:
    """A session whose results name no rounds becomes one round, in which everyone has several matches."""
    rounds: dict[tuple[int, int], dict[tuple[str, ...], Encounter]] = defaultdict(dict)

    def encounter(session: int, number: int, sides: tuple[str, ...], at: int) -> Encounter:
        # Pairs who have a match of their own in the file sat the wrong way round on any line that reverses them.
        reversed_match = rounds[session, number].get(sides[::-1])
        key = (
            tuple(sorted(sides))
            if report.teams
            else sides[::-1]
            if reversed_match and reversed_match.meeting
            else sides
        )
        return rounds[session, number].setdefault(key, Encounter(at, sides))

    for meeting in report.meetings:
        found = encounter(meeting.session, meeting.round, meeting.sides, meeting.at)
        if found.meeting:
            report.repairs.add(meeting.at, "A match is given twice in one round, and was read as one.")
        found.meeting = found.meeting or meeting
    for result in _once(report):
        encounter(result.session, result.round or 1, (result.ns.id, result.ew.id), result.at).results.append(result)
    for each, number, name in _unlisted_sit_outs(report, rounds):
        encounter(each, number, (name,), report.contestants[name].at)

    seating = Seating()
    for number, key in enumerate(sorted(rounds), 1):
        encounters = list(rounds[key].values())
        for index, one in enumerate(encounters, 1):
            one.id = f"{number}.{index}"
        seating.encounters += encounters
        seating.stages.append(_Round(report, seating, encounters).stage())
    return seating


def _once(report: Report) -> list[Result]:
    """The results without those that the file repeats. Nobody has two results on one board."""
    seen: dict[tuple[object, ...], Result] = {}
    results = []
    for result in report.results:
        earlier, name = None, ""
        for index, side in enumerate((result.ns, result.ew)):
            seat = (index, result.ns.pair, result.table) if report.teams else ()
            first = seen.setdefault((result.session, result.round, result.board, side.id, *seat), result)
            if first is not result:
                earlier, name = first, report.contestants[side.id].name or side.id
        if earlier is None:
            results.append(result)
        elif (earlier.ns.id, earlier.ew.id, earlier.outcome) == (result.ns.id, result.ew.id, result.outcome):
            report.repairs.add(result.at, "A result is given a second time, and counts once.")
        else:
            detail = f"Board {result.board} already has another result for {name}, on line {earlier.at}."
            raise fault(result.at, f"{detail} Remove the wrong one, or correct who played it.")
    return results


def _unlisted_sit_outs(
    report: Report, rounds: dict[tuple[int, int], dict[tuple[str, ...], Encounter]]
) -> list[tuple[int, int, str]]:
    """The sit-outs that a file leaves out, but shows by 12 more VPs in a total for each round without a match."""
    if not report.rules.get("victory_points") or len(rounds) > 200:
        return []
    earned: dict[str, Decimal] = defaultdict(Decimal)
    present: dict[str, set[tuple[int, int]]] = defaultdict(set)
    for meeting in report.meetings:
        for side, score in zip(meeting.sides, meeting.scores, strict=True):
            earned[side] += score or 0
            present[side].add((meeting.session, meeting.round))
    found = []
    for name, seated in present.items():
        contestant, free = report.contestants[name], sorted(rounds.keys() - seated)
        if free and contestant.total == earned[name] + (contestant.adjustment or 0) + SIT_OUT_VPS * len(free):
            report.repairs.add(contestant.at, "A total has 12 VPs for a round with no match. It was made a sit-out.")
            found += [(*each, name) for each in free]
    return found


class _Round:
    """Seats one round. A table keeps its number from the file where it has one that is free."""

    def __init__(self, report: Report, seating: Seating, encounters: list[Encounter]) -> None:
        self.report, self.seating, self.encounters = report, seating, encounters
        self.stated = {result.table for each in encounters for result in each.results if result.table}
        self.free = (table for table in count(1) if table not in self.stated)
        self.tables: dict[object, int] = {}
        self.used: set[tuple[int, int]] = set()

    def stage(self) -> Stage:
        triples = self._triples() if self.report.teams else {}
        given, rulings, turned = [], list[Ruling](), []
        for each in self.encounters:
            seat = self._teams if self.report.teams else self._pairs
            tables = seat(each) if len(each.sides) == 2 else []
            self.seating.size += sum(len(table.boards) for table in tables)
            check_size(self.seating.size, each.at)
            given.append(GivenMatch(each.sides, tuple(tables), triples.get(each.id)))
            if self.report.teams and len(each.sides) == 2 and each.scored and not each.played:
                rulings.append(RecordResult(each.id, self._totals(each)))
            if not self.report.teams and (boards := [one.board for one in each.results if one.ns.id != each.sides[0]]):
                turned.append(TurnTable(tables[0].table, tuple(boards), match=each.id))
        return Stage(SeatRound(tuple(given)), rulings, turned=turned)

    def _totals(self, encounter: Encounter) -> str:
        """The result of a match that has no travellers. It is 0-0 if the file has only VPs, which are stated later."""
        assert encounter.meeting
        swings, meeting = encounter.meeting.swings, encounter.meeting
        scores = meeting.totals if self.report.rules.get("victory_points") else meeting.scores
        won = [sum(max(sign * each, Decimal(0)) for each in swings) for sign in (1, -1)]
        if not swings and scores:
            won = [max(score or Decimal(0), Decimal(0)) for score in scores]
        self.report.repairs.add(encounter.at, "A match has a score but no travellers. Its score stands.")
        return "-".join(written(Fraction(each)) for each in won)

    def _table(self, encounter: Encounter, results: list[Result], home: object, boards: tuple[int, ...]) -> int:
        stated = next((each.table for each in results if each.table), None)
        table = stated or self.tables.get(home) or self.tables.setdefault(home, next(self.free))
        if not self.used.isdisjoint((table, board) for board in boards):
            table = next(self.free)
        self.used.update((table, board) for board in boards)
        self.seating.results.update(((encounter.id, table, each.board), each) for each in results)
        return table

    def _pairs(self, encounter: Encounter) -> list[GivenTable]:
        # Pairs cannot meet without a board, so a match that names none gets one that no real board has.
        boards = encounter.boards() or (100_000 - len(self.seating.stages),)
        ns, ew = encounter.sides
        return [GivenTable(self._table(encounter, encounter.results, ns, boards), ns, ew, boards)]

    def _teams(self, encounter: Encounter) -> list[GivenTable]:
        """A board's first line in each direction is the first match of fours, its second the next, and so on."""
        rooms: dict[tuple[int, str], list[Result]] = defaultdict(list)
        seen = Counter[tuple[int, str]]()
        for result in encounter.results:
            rooms[seen[result.board, result.ns.id], result.ns.id].append(result)
            seen[result.board, result.ns.id] += 1
        fours, boards = max(seen.values(), default=1), encounter.boards()
        if fours > MOST_FOURS or (fours > 1 and not all((fours - 1, side) in rooms for side in encounter.sides)):
            at = next(results[0].at for (four, _), results in rooms.items() if four == fours - 1)
            detail = "One team sits North-South at more tables than the other on this board."
            raise fault(at, f"{detail} Correct who sat where: in PBN, give each record its Room, Open or Closed.")
        self.seating.fours = max(self.seating.fours, fours)
        return [
            GivenTable(self._table(encounter, rooms[n, ns], (n, ns), boards), ns, ew, boards, 2 * n + 1, 2 * n + 2)
            for n in range(fours if boards else 0)
            for ns, ew in (encounter.sides, encounter.sides[::-1])
        ]

    def _triples(self) -> dict[str, int]:
        """Number the triples: three teams that meet only each other, in short matches or for half the VPs."""
        games = [each for each in self.encounters if len(each.sides) == 2]
        of_team: dict[str, list[Encounter]] = defaultdict(list)
        for each in games:
            for side in each.sides:
                of_team[side].append(each)
        longest = max((len(each.boards()) for each in games), default=0)
        groups: dict[str, int] = {}
        for each in games:
            if each.id in groups or any(len(of_team[side]) != 2 for side in each.sides):
                continue
            teams = {team for side in each.sides for other in of_team[side] for team in other.sides}
            if len(teams) != 3 or any(len(of_team[team]) != 2 for team in teams):
                continue
            pool = sum(score or 0 for score in each.meeting.scores) if each.meeting else 0
            halved = self.report.swiss or (self.report.rules.get("victory_points") and 0 < pool < 15)
            if halved or 2 * len(each.boards()) <= longest:
                groups |= dict.fromkeys((other.id for team in teams for other in of_team[team]), len(groups) // 3 + 1)
        return groups
