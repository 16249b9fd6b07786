"""A report's results and deals, added to a tournament that is running. Nothing that is there is overwritten."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from roundbook.domain.model.messages import Command
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.section import Section
from roundbook.domain.model.words import counted, listed
from roundbook.domain.sports.bridge import notation
from roundbook.domain.sports.bridge.commands.lines import ClearBoard
from roundbook.domain.sports.bridge.commands.records import RecordDeal
from roundbook.domain.sports.bridge.play import Deal, by_totals, records_of, sessions
from roundbook.domain.sports.bridge.scoring.outcomes import NotPlayed, Outcome, Points, Real, score_of
from roundbook.domain.sports.bridge.sport import bridge_of
from roundbook.service.formats.base import Merge
from roundbook.service.formats.bridge.embedded import read_embedded
from roundbook.service.formats.bridge.importing.finding import Finder
from roundbook.service.formats.bridge.importing.playing import fitting, recording
from roundbook.service.formats.bridge.places import Key, Place
from roundbook.service.formats.bridge.players import with_players
from roundbook.service.formats.bridge.report import Contestant, Players, Report, Result
from roundbook.service.formats.bridge.values import plain
from roundbook.service.formats.repairs import fault


def merge(report: Report, state: Section) -> Merge:
    teams = bridge_of(state).pairs_each > 1
    results = [each for each in report.results if each.outcome and not each.echoed]
    if results and teams != report.teams:
        ours, theirs = ("teams", "pairs") if teams else ("pairs", "teams")
        raise Refused(
            "wrong_event", f"The file has {theirs} results, and {state.full_name} is for {ours}. Check the file."
        )
    merging = _Merging(report, state)
    commands = [command for result in results for command in merging.result(result)]
    commands += merging.deals()
    if any(each.adjustment or each.handicap for each in report.contestants.values()):
        report.repairs.add(
            None, "The file's penalties and handicaps were not merged. Use `adjust_score` and `set_handicaps`."
        )
    echoed = sum(each.echoed for each in report.results)
    tally = f"{counted(merging.added, 'result')} added, {merging.known} already here, {echoed} skipped as RBIMPORT."
    if report.deals and not report.results:
        tally = f"The hands of {counted(len(commands), 'board')} were added, of {len(report.deals)} in the file."
    return Merge(commands, [*report.told(), tally])


class _Merging:
    def __init__(self, report: Report, state: Section) -> None:
        self.report, self.state, self.finder = report, state, Finder(state)
        self.added = self.known = 0
        self.filled: dict[Key, Result] = {}
        self.dealt: dict[Deal, str] = {}
        self.exact: dict[Key, Outcome] = {}
        if embedded := read_embedded(report):
            for named in embedded.entrants:
                if contestant := report.contestants.get(named.id):
                    contestant.name = contestant.name or named.name
            if embedded.closing or any(stage.rulings for stage in embedded.stages):
                report.repairs.add(None, "Only boards and deals are merged, so the file's other rulings were left out.")
            for each in embedded.exactly:
                self.exact[each.match, (each.table, each.board)] = notation.read(each.result, each.board)
        self.sessions = len({each.session for each in report.results}) > 1
        self.entrants = _recognised(report, with_players(state))

    def result(self, result: Result) -> Iterator[Command]:
        place, repairs = self._place(result), self.report.repairs
        outcome = result.outcome or NotPlayed()
        if (ruling := self.exact.get(place.key)) and plain(ruling, result.board) == outcome:
            outcome = ruling
        if deal := result.deal or self.report.deals.get((result.session, result.board)):
            self.dealt.setdefault((place.session, place.board), deal)
        if (earlier := self.filled.setdefault(place.key, result)) is not result:
            if earlier.outcome != result.outcome:
                raise fault(result.at, f"Line {earlier.at} has another result for this board and table. Remove one.")
            repairs.add(result.at, "A result is given a second time, and counts once.")
            return
        line = place.line
        if by_totals(place.match):
            repairs.add(result.at, f"Match {place.match.id} was settled as a whole, so its boards were skipped.")
        elif line and _alike(line.outcome, outcome, result.board):
            self.known += 1
        elif line and not (line.imported and isinstance(line.outcome, NotPlayed)):
            ours, theirs = (notation.write(each) for each in (line.outcome, outcome))
            where = f"Board {place.board} at table {place.sitting.table} in round {place.match.round}"
            repairs.add(
                result.at, f"{where} is {theirs} in the file and {ours} here. Ours stands until it is corrected."
            )
        else:
            if line:
                yield ClearBoard(match=place.match.id, table=place.sitting.table, board=place.board)
            self.added += 1
            yield recording(place, outcome, fitting(result.source, result.at, repairs))

    def _place(self, result: Result) -> Place:
        ns, ew = (self.entrants.get(side.id) for side in (result.ns, result.ew))
        found = self.finder.candidates(result, ns, ew, self.sessions or bool(self.report.embedded))
        if len(found) == 1:
            if not (ns and ew):
                self.report.repairs.add(result.at, "A name is not an entrant's, so the result was placed by its table.")
            return found[0]
        who = " v ".join(_called(self.report.contestants[side.id]) for side in (result.ns, result.ew))
        if found:
            rounds = listed(dict.fromkeys(str(place.match.round) for place in found))
            raise fault(
                result.at, f"{who} play board {result.board} more than once, in round {rounds}. Give the Round."
            )
        detail = f"No published round has {who}, in those directions, on board {result.board}."
        raise fault(result.at, f"{detail} Publish the round first, or make the names agree with the entrants'.")

    def deals(self) -> Iterator[Command]:
        """A deal that no result places is for the session in play."""
        latest, stored = max(sessions(self.state), default=1), records_of(self.state).deals
        placed = set(self.dealt.values()) | set(stored.values())
        several = len({session for session, _ in self.report.deals}) > 1
        for (session, board), deal in self.report.deals.items():
            if deal not in placed:
                self.dealt.setdefault((session if several else latest, board), deal)
        for (session, board), deal in self.dealt.items():
            if (session, board) not in stored:
                yield RecordDeal(board, deal, session)
            elif stored[session, board] != deal:
                self.report.repairs.add(None, f"Board {board} has another deal here, which stands. Check the file.")


def _alike(ours: Outcome, theirs: Outcome, board: int) -> bool:
    """Whether the file tells us nothing new, though it may lack the lead or the contract."""
    if isinstance(ours, Real) and isinstance(theirs, Real):
        if isinstance(ours, Points) or isinstance(theirs, Points):
            return score_of(ours, board) == score_of(theirs, board)
        return notation.write(ours).split()[:3] == notation.write(theirs).split()[:3]
    return theirs in (ours, plain(ours, board))


def _called(contestant: Contestant) -> str:
    return contestant.name or listed(each.name for each in contestant.players) or contestant.id


def _recognised(report: Report, state: Section) -> dict[str, int]:
    """Each contestant's start number: by name, by the players' names, or else by the file's number."""
    known: dict[object, list[int]] = defaultdict(list)
    for entrant in state.roster():
        for key in _keys(entrant.person.name, entrant.person.members):
            known[key].append(entrant.number)
    found: dict[str, int] = {}
    for each in report.contestants.values():
        if fitting_one := [known[key] for key in _keys(each.name, each.players) if len(known.get(key, ())) == 1]:
            found[each.id] = fitting_one[0][0]
    named = [each for each in report.contestants.values() if each.name or each.players]
    comparable = report.teams or all(each.person.members for each in state.roster())
    namesakes = any(key in known for each in named for key in _keys(each.name, each.players))
    if named and comparable and not namesakes and any(each.outcome and not each.echoed for each in report.results):
        detail = f"Nobody in the file, such as {_called(named[0])}, is an entrant of {state.full_name}."
        raise Refused("wrong_event", f"{detail} Check that it is this event's file, or make the names agree.")
    taken = set(found.values())
    for name in report.contestants.keys() - found.keys() if report.numbered else ():
        number = state.ids.get(name) or (int(name) if name.isascii() and name.isdecimal() else None)
        if number is not None and number in state.entrants and number not in taken:
            found[name] = number
    return found


def _keys(name: str, players: Players) -> Iterable[object]:
    names = frozenset(_folded(each.name) for each in players)
    return [key for key in (_folded(name), names) if key]


def _folded(name: str) -> str:
    return " ".join(name.casefold().split())
