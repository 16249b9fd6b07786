"""A report played as commands. Each is decided as it is made, so that a refusal can name its line of the file."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from string import ascii_uppercase
from typing import Any

from msgspec.structs import replace

from roundbook.domain import engine
from roundbook.domain.catalog import RULEBOOK
from roundbook.domain.commands.deferrals import Postpone, ResumeMatch
from roundbook.domain.commands.drafting import awaited
from roundbook.domain.commands.entries import Enter
from roundbook.domain.commands.reporting import RecordResult
from roundbook.domain.commands.rounds import PublishRound
from roundbook.domain.commands.segments import ContinueRound, EndSegment
from roundbook.domain.commands.setup import ChangeRules, NewTournament
from roundbook.domain.history import History
from roundbook.domain.model.messages import Command, Context, Recorded
from roundbook.domain.model.refusal import Malformed, Refused
from roundbook.domain.model.section import Section
from roundbook.domain.model.tournament import Tournament
from roundbook.domain.sports.bridge import notation
from roundbook.domain.sports.bridge.commands.lines import RecordBoard
from roundbook.domain.sports.bridge.commands.records import RecordDeal, SetLineUp
from roundbook.domain.sports.bridge.commands.rulings import FoulBoard
from roundbook.domain.sports.bridge.play import Deal
from roundbook.domain.sports.bridge.scoring.outcomes import Outcome
from roundbook.service.formats.base import within_bounds
from roundbook.service.formats.bridge.embedded import Stage, format_settings
from roundbook.service.formats.bridge.places import Key, Place, places
from roundbook.service.formats.bridge.report import Report, Result, pair_name
from roundbook.service.formats.repairs import Repairs

AS_IMPORTED = "Result"
"""Kept with a line's source, so that an export can tell whether the source still describes the result."""
LONGEST_SOURCE = 8000
MOST_FOULED = 2000
_NOT_IMPORTED = "The file cannot be imported. "


@dataclass
class Script:
    """The rounds to seat, and the outcome to record at each place. `results` has the file's line, if there is one."""

    stages: list[Stage]
    results: dict[Key, Result] = field(default_factory=dict)
    outcomes: dict[Key, Outcome] = field(default_factory=dict)
    opening: Sequence[Command] = ()
    closing: Sequence[Command] = ()


def strata_of(number: int) -> tuple[str, ...]:
    """A pair is placed in its own stratum and in every higher one. The top one is the whole field."""
    return tuple(f"Stratum {letter}" for letter in ascii_uppercase[1:number])


class Playing:
    """A new tournament that grows step by step. It keeps the commands, and the events that they led to."""

    def __init__(self, report: Report, new: NewTournament, context: Context) -> None:
        self.report, self.new, self.context = report, within_bounds(new), context
        self.history = History(engine.found(self.new, context).recorded)
        self.steps: list[list[Command]] = []
        self._deals: dict[Deal, str] = {}
        self._versions: dict[tuple[object, int], dict[str, int]] = defaultdict(dict)
        self._sessions: dict[int, int] = {}
        """Our number for each of the file's sessions. Two of those are one of ours if no board number comes again."""
        self._fouled = 0
        self.step(self._entries(range(2)))

    @property
    def state(self) -> Section:
        return self.history.state

    def score_by(self, conventions: dict[str, Any]) -> None:
        """Put scoring conventions into the first rules. They change no later event, so those are only replayed."""
        if conventions:
            self.new = replace(self.new, rules=self.new.rules | conventions)
            self.history = History([*engine.found(self.new, self.context).recorded, *self.history.recorded[1:]])

    def _entries(self, first_rounds: range) -> list[tuple[int | None, Command]]:
        contestants = self.report.contestants.values()
        return [(each.at, self._entry(each.id)) for each in contestants if each.first_round in first_rounds]

    def _entry(self, name: str) -> Enter:
        contestant = self.report.contestants[name]
        unnamed = f"Team {name}" if self.report.teams else pair_name(contestant.players) or f"Pair {name}"
        return Enter(
            entrant=name,
            name=contestant.name or unnamed,
            members=contestant.players,
            categories=strata_of(contestant.stratum),
        )

    def step(self, commands: Sequence[tuple[int | None, Command]]) -> None:
        if commands:
            self.history.extend(*_decided(self.history.tournament, commands, self.context))
            self.steps.append([command for _, command in commands])

    def seated(self, stages: list[Stage]) -> Section:
        """The tournament with every round seated and nothing played, in which to look places up."""
        state = replace(
            self.state, rules=RULEBOOK.compose(self.state.rules.document | {"pairing": "given", "rounds": None})
        )
        rounds = [(None, command) for each in stages for command in _seating(each)]
        commands = [*self._entries(range(2, len(stages) + 2)), *rounds]
        return _decided(Tournament.of(state), commands, self.context)[1].first

    def play(self, script: Script, seated: Section) -> None:
        rounds: dict[int, list[Place]] = defaultdict(list)
        for place in places(seated):
            rounds[place.match.round].append(place)
        self.step([(None, command) for command in script.opening])
        present, unfinished = format_settings(self.state.rules.sport), list[str]()
        for number, stage in enumerate(script.stages, 1):
            # A Swiss seats no round while an earlier one lacks a result, so such a match is put off for the time being.
            waiting = [match.id for match in awaited(self.state)]
            unfinished += waiting
            self.step([(None, command) for command in (*map(Postpone, waiting), *stage.before)])
            self._take_format({key: value for key, value in stage.format.items() if key in present})
            self.step([(None, command) for command in _seating(stage)])
            self.step([(None, totals) for totals in stage.half_time])
            for half in (1, 2):
                self._half(script, [place for place in rounds[number] if place.sitting.segment == half], half)
            self.step([(None, _for_the_whole_match(ruling)) for ruling in stage.rulings])
            self.step(self._entries(range(number + 1, number + 2)))
        self.step([(None, ResumeMatch(match)) for match in unfinished])
        self._take_format(present)
        self.step([(None, RecordDeal(board, deal, session)) for (session, board), deal in self._other_deals()])
        for command in script.closing:
            try:
                self.step([(None, command)])
            except Refused as refusal:
                cause = refusal.detail.removeprefix(_NOT_IMPORTED)
                self.report.repairs.add(None, f"A ruling no longer fits the file's results, and was left out. {cause}")

    def _take_format(self, settings: dict[str, Any]) -> None:
        if settings and settings != format_settings(self.state.rules.sport):
            self.step([(None, ChangeRules(settings))])

    def _half(self, script: Script, here: list[Place], half: int) -> None:
        boards: dict[int, list[Place]] = defaultdict(list)
        for place in here:
            if place.key in script.outcomes:
                boards[place.board].append(place)
        if half == 2 and boards:
            ending = [] if self.state.rounds[-1].in_break else [(None, EndSegment())]
            self.step([*ending, (None, ContinueRound())])
        self.step(list(self._line_ups(script, here)))
        for board in sorted(boards):
            self.step([command for place in boards[board] for command in self._board(script, place)])

    def _line_ups(self, script: Script, here: list[Place]) -> Iterator[tuple[int, Command]]:
        """Set a line-up wherever the file's first players in a seat are not those who would sit there anyway."""
        settled = set()
        for place in here:
            result = script.results.get(place.key)
            for index, side in enumerate((result.ns, result.ew)) if result else ():
                seat = place.seats[index]
                if result and side.players and seat not in settled:
                    settled.add(seat)
                    if set(side.players) != set(place.players(self.state, index)):
                        when = place.match.round, place.sitting.segment
                        yield result.at, SetLineUp(side.id, side.players, seat.unit or None, *when)

    def _board(self, script: Script, place: Place) -> Iterator[tuple[int | None, Command]]:
        result, outcome = script.results.get(place.key), script.outcomes[place.key]
        if result is None:
            yield None, recording(place, outcome, {})
            return
        self._sessions.setdefault(result.session, place.session)
        deal, source = result.deal or self.report.deals.get((result.session, result.board)), dict(result.source)
        if deal and (place.session, place.board) not in self._deals:
            self._deals[place.session, place.board] = deal
            yield result.at, RecordDeal(place.board, deal, place.session)
        if result.deal and result.deal != self._deals[place.session, place.board]:
            source["Deal"] = result.deal
        yield result.at, recording(place, outcome, fitting(source, result.at, self.report.repairs))
        if group := result.group or self._group(place, result):
            yield result.at, FoulBoard(place.board, (place.sitting.table,), group, place.match.round)

    def _group(self, place: Place, result: Result) -> int:
        """The table's group on a fouled board, or 0 if it held the same cards as the first table to play it."""
        if not result.deal or "-" in result.deal or self.report.embedded:
            return 0
        versions = self._versions[place.match.id if self.report.teams else place.session, place.board]
        if group := versions.setdefault(result.deal, len(versions)):
            self.report.repairs.add(
                result.at, "The deal differs from another table's, so the board is scored as fouled."
            )
            self._fouled += 1
            if self._fouled > MOST_FOULED or group > 100:
                detail = (
                    f"Line {result.at}: Too many tables held other cards on the same board. Import each event apart."
                )
                raise Malformed("bad_file", detail)
        return group

    def _other_deals(self) -> list[tuple[Deal, str]]:
        """The deals of the boards that have no result yet."""
        deals = self.report.deals.items()
        ours = (((self._sessions.get(session, session), board), deal) for (session, board), deal in deals)
        return [(key, deal) for key, deal in ours if key not in self._deals]


def _seating(stage: Stage) -> list[Command]:
    return [stage.seating, PublishRound(force=True), *stage.turned]


def _for_the_whole_match(ruling: Command) -> Command:
    """Totals among a round's rulings settle the match, even if the round is in its break."""
    return replace(ruling, half_time=False) if isinstance(ruling, RecordResult) else ruling


def recording(place: Place, outcome: Outcome, source: dict[str, str]) -> RecordBoard:
    text = notation.write(outcome)
    stored = source | {AS_IMPORTED: text} if source else None
    table = place.sitting.table
    return RecordBoard(match=place.match.id, table=table, board=place.board, result=text, imported=True, source=stored)


def fitting(source: dict[str, str], at: int, repairs: Repairs) -> dict[str, str]:
    short = {name: text for name, text in source.items() if len(text) <= LONGEST_SOURCE}
    if len(short) < len(source):
        repairs.add(at, f"An auction, a play or a note of more than {LONGEST_SOURCE:,} characters was left out.")
    return short


def _decided(
    tournament: Tournament, commands: Sequence[tuple[int | None, Command]], context: Context
) -> tuple[list[Recorded], Tournament]:
    """The events that commands lead to, and the tournament after them. Each command is a request of its own."""
    recorded: list[Recorded] = []
    for at, command in commands:
        try:
            outcome = engine.execute(tournament, [within_bounds(command)], context)
        except Refused as refusal:
            where = f"Line {at}: " if at else _NOT_IMPORTED
            raise Refused(refusal.code, where + refusal.detail) from None
        tournament = outcome.tournament
        recorded += outcome.recorded
    return recorded, tournament
