"""Games that are put off or broken off."""

from typing import ClassVar, Literal

from msgspec.structs import replace

from roundbook.domain.commands.results import Sides, check_open, guarded_match
from roundbook.domain.model.messages import Command, Context, Event, Note, Stamp, with_reason
from roundbook.domain.model.phrases import Words, phrase
from roundbook.domain.model.section import Section
from roundbook.domain.model.values import MatchId, Text

_SAID = {
    "pending": phrase("event.resumed", "Match {0} ({1}) is in play again."),
    "postponed": phrase("event.postponed", "Match {0} ({1}) was postponed."),
    "adjourned": phrase("event.adjourned", "Match {0} ({1}) was adjourned."),
}


class Deferral(Event, frozen=True):
    status: ClassVar[Literal["pending", "postponed", "adjourned"]]
    match: str
    details: Note | None = None

    def apply(self, state: Section, stamp: Stamp) -> Section:
        match = replace(state.matches[self.match], status=self.status, position=stamp.position)
        return state.with_match(state.sport_of(match).reopened(match) if self.status == "pending" else match)

    def sentence(self, state: Section) -> Words:
        return with_reason(_SAID[self.status](self.match, state.particulars(state.matches[self.match])), self.details)


class MatchPostponed(Deferral, frozen=True, tag="match_postponed"):
    status: ClassVar[Literal["postponed"]] = "postponed"


class MatchAdjourned(Deferral, frozen=True, tag="match_adjourned"):
    status: ClassVar[Literal["adjourned"]] = "adjourned"


class MatchResumed(Deferral, frozen=True, tag="match_resumed"):
    status: ClassVar[Literal["pending"]] = "pending"


class Defer(Command, frozen=True):
    causes: ClassVar[type[Deferral]]
    match: MatchId
    reason: Text | None = None
    sides: Sides | None = None

    def decide(self, state: Section, context: Context) -> list[Event]:
        match = guarded_match(state, context, self.match, self.sides)
        check_open(state, match, context.role)
        return [] if match.status == self.causes.status else [self.causes(match.id, Note.of(self.reason))]


class Postpone(Defer, frozen=True, tag="postpone"):
    """Put a game off. It stands as a draw until its result is recorded, and does not hold up the next round."""

    causes: ClassVar[type[Deferral]] = MatchPostponed


class Adjourn(Defer, frozen=True, tag="adjourn"):
    """Break a game off. Until it has a result it stands as the sport says: in Monrad, as a win for both."""

    causes: ClassVar[type[Deferral]] = MatchAdjourned


class ResumeMatch(Defer, frozen=True, tag="resume_match"):
    """Undo a postponement or an adjournment."""

    causes: ClassVar[type[Deferral]] = MatchResumed
