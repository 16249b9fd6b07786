"""What a director can change in a published bracket: an alternate takes a line, or someone declines a flight."""

from typing import Literal

from msgspec.structs import replace

from roundbook.domain.commands.attendance import Withdrew
from roundbook.domain.commands.lines import Line, index_of
from roundbook.domain.model.bracket import BYE, Drawn
from roundbook.domain.model.changes import Change
from roundbook.domain.model.matches import FORFEITS
from roundbook.domain.model.messages import Command, Context, Event, Note, Stamp, because
from roundbook.domain.model.refusal import Conflict, Refused
from roundbook.domain.model.section import Section
from roundbook.domain.model.values import EntrantId, Text
from roundbook.domain.pairing.bracket.progress import drawn_in

Optional = Literal["consolation", "last_chance"]


def _published(state: Section) -> Drawn:
    if state.bracket is None:
        raise Conflict("no_bracket", "This needs a knockout whose draw is published. Until then, change the draft.")
    return state.bracket


class TakeLine(Command, frozen=True, tag="take_line"):
    """Put an alternate in the draw in place of an entrant who has not played. That entrant is withdrawn.

    With `line`, a latecomer takes the place of a bye, until whoever had that bye has played.
    """

    entrant: EntrantId
    instead_of: EntrantId | None = None
    reason: Text | None = None
    line: Line | None = None

    def decide(self, state: Section, context: Context) -> list[Event]:
        lines = _published(state).lines
        coming = state.entrant(self.entrant)
        if (self.line is None) == (self.instead_of is None):
            raise Refused("no_line_named", "Give either `instead_of` or `line`.", "instead_of")
        if coming.number in lines or coming.withdrawn:
            why = "has withdrawn" if coming.withdrawn else "is already in the draw"
            raise Conflict("not_available", f"{coming.person.name} {why}. Enter the alternate first.", "entrant")
        if self.line and lines[index_of(self.line, lines)] == BYE:
            return [LineTaken(coming.number, BYE, Note.of(self.reason), self.line)]
        going = (
            state.entrants[lines[self.line - 1]] if self.line else state.entrant(self.instead_of or "", "instead_of")
        )
        if going.number not in lines:
            raise Refused("not_in_draw", f"{going.person.name} has no line in the draw.", "instead_of")
        for match in (match for played in state.rounds for match in state.matches_of(played)):
            if going.number in match.sides and (match.begun or match.result not in (None, *FORFEITS)):
                detail = f"{going.person.name} has played {state.title_of(match)}, so nobody can take their line."
                raise Conflict("play_has_begun", f"{detail} Withdraw them, which gives a walkover.", "instead_of")
        taken = LineTaken(coming.number, going.number, Note.of(self.reason))
        return [taken] if going.withdrawn else [taken, Withdrew(going.number)]


class LineTaken(Event, frozen=True, tag="line_taken"):
    entrant: int
    instead_of: int
    details: Note | None = None
    line: int | None = None
    """Given when it was a bye's."""

    def apply(self, state: Section, stamp: Stamp) -> Section:
        drawn = _published(state)
        at = self.line - 1 if self.line else drawn.lines.index(self.instead_of)
        lines = (*drawn.lines[:at], self.entrant, *drawn.lines[at + 1 :])
        state = state.with_entrant(replace(state.entrants[self.entrant], first_round=1))
        return replace(state, bracket=replace(drawn, lines=lines))

    def sentence(self, state: Section) -> str:
        line = f"line {self.line}, which was a bye" if self.line else f"the line of {state.name_of(self.instead_of)}"
        return f"{state.name_of(self.entrant)} took {line}.{because(self.details)}"

    def depends_on(self, change: Change) -> bool:
        return change.play


class DeclineFlight(Command, frozen=True, tag="decline_flight"):
    """Leave an entrant out of the consolation or the last chance. With `declined` false, they play in it again."""

    entrant: EntrantId
    flight: Optional = "consolation"
    declined: bool = True

    def decide(self, state: Section, context: Context) -> list[Event]:
        drawn, number = _published(state), state.entrant(self.entrant).number
        if self.flight not in drawn_in(state)[1].stages:
            raise Refused("no_such_flight", f"This draw has no {self.flight.replace('_', ' ')}.", "flight")
        same = ((number, self.flight) in drawn.declined) == self.declined
        return [] if same else [FlightDeclined(number, self.flight, self.declined)]


class FlightDeclined(Event, frozen=True, tag="flight_declined"):
    entrant: int
    flight: Optional
    declined: bool

    def apply(self, state: Section, stamp: Stamp) -> Section:
        drawn, own = _published(state), {(self.entrant, self.flight)}
        declined = drawn.declined | own if self.declined else drawn.declined - own
        return replace(state, bracket=replace(drawn, declined=declined))

    def sentence(self, state: Section) -> str:
        what = "will not play" if self.declined else "will play after all"
        return f"{state.name_of(self.entrant)} {what} in the {self.flight.replace('_', ' ')}."
