"""A line from a phone that differs from the recorded one, which goes to the director."""

from roundbook.domain.commands.reporting import MOST_REPORTS, with_report
from roundbook.domain.model.matches import Report
from roundbook.domain.model.messages import Context, Event, Stamp
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.section import Section
from roundbook.domain.sports.bridge import notation
from roundbook.domain.sports.bridge.commands.finding import place_words
from roundbook.domain.sports.bridge.commands.lines import RecordBoard
from roundbook.domain.sports.bridge.play import play_of
from roundbook.domain.sports.bridge.scoring.outcomes import Outcome


class ReportBoard(RecordBoard, frozen=True, tag="report_board", kw_only=True):
    """Like `record_board`, for a table's phone: a line that differs from the recorded one goes to the director."""

    def decide(self, state: Section, context: Context) -> list[Event]:
        found = self.place(state, context, entered=False)
        if found.slot not in play_of(found.match).lines:
            return super().decide(state, context)
        if len(found.match.reports) >= MOST_REPORTS:
            detail = f"Match {found.match.id} has {MOST_REPORTS} reports. Please see the director."
            raise Refused("too_many_reports", detail)
        return [BoardReported(found.match.id, *found.slot, self.outcome(state, found))]


class BoardReported(Event, frozen=True, tag="board_reported"):
    """It is recorded, and worded, alike whether or not it agrees, so that guessing tells nobody a hidden line."""

    match: str
    table: int
    board: int
    outcome: Outcome

    def apply(self, state: Section, stamp: Stamp) -> Section:
        match, slot, result = state.matches[self.match], (self.table, self.board), notation.write(self.outcome)
        line = play_of(match).lines[slot].outcome
        if notation.agree(self.outcome, line) or any((r.line, r.result) == (slot, result) for r in match.reports):
            return state
        return with_report(state, match, Report(result, None, stamp.actor, stamp.by, stamp.position, slot))

    def sentence(self, state: Section) -> str:
        said = f"{place_words(state, self.table, self.board)} was reported as {notation.write(self.outcome)}."
        return f"{said} The recorded line stands, and if it differs the director decides."
