"""Sending a result in. Under the `confirmation` rule a scorer's word is a report, which counts once confirmed."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta
from msgspec.structs import replace

from roundbook.domain.commands.results import Sides, check_open, guarded_match, read_result, recorded, result_words
from roundbook.domain.model.matches import Match, Report
from roundbook.domain.model.messages import Command, Context, Event, Role, Stamp
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.section import Section
from roundbook.domain.model.values import EntrantId, MatchId, ResultText

MOST_REPORTS = 20


class RecordResult(Command, frozen=True, tag="record_result"):
    """Record a result, first side first, or a forfeit (`+-`, `-+`, `--`). It also settles a game that was put off.

    `half_time` says whether totals are a half-time score, which settles nothing. By default they are at half time.
    """

    role: ClassVar[Role] = Role.SCORER
    match: MatchId
    result: ResultText
    sides: Sides | None = None
    half_time: bool | None = None

    def decide(self, state: Section, context: Context) -> list[Event]:
        match = guarded_match(state, context, self.match, self.sides)
        check_open(state, match, context.role)
        return _send(state, context, match, read_result(state, match, self.result), None, self.half_time)


class RecordForfeit(Command, frozen=True, tag="record_forfeit"):
    """Record that one side, or both, did not turn up."""

    role: ClassVar[Role] = Role.SCORER
    match: MatchId
    absent: Annotated[tuple[EntrantId, ...], Meta(min_length=1, max_length=2)]
    sides: Sides | None = None

    def decide(self, state: Section, context: Context) -> list[Event]:
        match = guarded_match(state, context, self.match, self.sides)
        check_open(state, match, context.role)
        absent = state.numbers(self.absent, "absent")
        if strangers := set(absent) - set(match.sides):
            raise Refused("not_in_match", f"{state.names_of(strangers)}: not in {state.title_of(match)}.", "absent")
        return _send(state, context, match, "".join("-" if side in absent else "+" for side in match.sides), None)


class ReportResult(Command, frozen=True, tag="report_result"):
    """Like `record_result`, for a player's phone: a result that differs from an earlier one goes to the director.

    `side` says who is reporting, 0 or 1, so that two players can confirm each other over one table's link. With
    `unconfirmed` it waits to be confirmed whatever the rules say, as the word of an electronic board should.
    """

    role: ClassVar[Role] = Role.SCORER
    match: MatchId
    result: ResultText
    side: Literal[0, 1] | None = None
    sides: Sides | None = None
    unconfirmed: bool = False

    def decide(self, state: Section, context: Context) -> list[Event]:
        match = guarded_match(state, context, self.match, self.sides)
        result = read_result(state, match, self.result)
        if match.status == "finished":
            if state.rules.sport.secrecy.conceal(state).matches[match.id].result is None:
                check_open(state, match, context.role)  # any other answer would tell whether the guess was right
            return [] if result == match.result else _report(context, match, result, self.side)
        if self.unconfirmed:
            return _report(context, match, result, self.side)
        return _send(state, context, match, result, self.side)


def _send(
    state: Section, context: Context, match: Match, result: str, side: int | None, half_time: bool | None = None
) -> list[Event]:
    if (part := state.sport_of(match).half_time_events(state, match, result, half_time)) is not None:
        return part
    confirmation = state.rules.general.confirmation
    if context.role.covers(Role.DIRECTOR):
        return [recorded(match, result)]
    agreed = all(report.result == result for report in match.reports)
    seconded = any(_is_another(report, context, side) for report in match.reports)
    if agreed and (confirmation == "none" or (confirmation == "opponent" and seconded)):
        return [recorded(match, result)]
    return _report(context, match, result, side)


def _is_another(report: Report, context: Context, side: int | None) -> bool:
    return report.actor != context.actor if side is None or report.side is None else report.side != side


def _report(context: Context, match: Match, result: str, side: int | None) -> list[Event]:
    if any(report.result == result and not _is_another(report, context, side) for report in match.reports):
        return []
    if len(match.reports) >= MOST_REPORTS:
        raise Refused("too_many_reports", f"Match {match.id} has {MOST_REPORTS} reports. Please see the director.")
    return [ResultReported(match.id, result, side)]


def with_report(state: Section, match: Match, report: Report) -> Section:
    waiting = (each for each in state.reported if state.matches[each].reports)
    state = replace(state, reported=frozenset([*waiting, match.id]))
    return state.with_match(replace(match, reports=(*match.reports, report)))


class ResultReported(Event, frozen=True, tag="result_reported"):
    match: str
    result: str
    side: int | None = None

    def apply(self, state: Section, stamp: Stamp) -> Section:
        match = state.matches[self.match]
        report = Report(self.result, self.side, stamp.actor, stamp.by, stamp.position)
        return with_report(state, match, report)

    def sentence(self, state: Section) -> str:
        match = state.matches[self.match]
        fate = "It differs from another, so the director decides" if match.contested else "It waits to be confirmed"
        return f"Reported for match {self.match}: {result_words(state, match, self.result)}. {fate}."


class DismissReports(Command, frozen=True, tag="dismiss_reports"):
    """Set aside a match's unconfirmed reports. To confirm one instead, record or correct the result."""

    match: MatchId

    def decide(self, state: Section, context: Context) -> list[Event]:
        return [ReportsDismissed(self.match)] if state.match(self.match).reports else []


class ReportsDismissed(Event, frozen=True, tag="reports_dismissed"):
    match: str

    def apply(self, state: Section, stamp: Stamp) -> Section:
        return state.with_match(replace(state.matches[self.match], reports=()))

    def sentence(self, state: Section) -> str:
        return f"The unconfirmed reports for match {self.match} were set aside."
