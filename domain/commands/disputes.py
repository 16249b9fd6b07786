"""Disputes: lodged against a result or a ranking, then upheld or rejected."""

from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from roundbook.domain.model.changes import Change
from roundbook.domain.model.messages import Command, Context, Event, Note, Stamp, because, text_of
from roundbook.domain.model.refusal import Conflict, Refused, Unknown
from roundbook.domain.model.rulings import Dispute
from roundbook.domain.model.section import Section
from roundbook.domain.model.values import EntrantId, MatchId, Text, required

DisputeNumber = Annotated[int, Meta(ge=1, le=1_000_000)]


class LodgeDispute(Command, frozen=True, tag="lodge_dispute"):
    """Dispute the result of a `match`, or the places of some `entrants`. The standings mark them meanwhile."""

    after_finish: ClassVar[bool] = True
    grounds: Text
    match: MatchId | None = None
    entrants: Annotated[tuple[EntrantId, ...], Meta(max_length=100)] = ()

    def decide(self, state: Section, context: Context) -> list[Event]:
        if (self.match is None) == (not self.entrants):
            raise Refused("no_subject", "Name either the `match` or the `entrants` in dispute.", "match")
        entrants = state.match(self.match).sides if self.match else state.numbers(self.entrants, "entrants")
        return [DisputeLodged(len(state.disputes) + 1, entrants, self.match, Note(required(self.grounds, "grounds")))]


class DisputeLodged(Event, frozen=True, tag="dispute_lodged"):
    dispute: int
    entrants: tuple[int, ...]
    match: str | None = None
    details: Note | None = None

    def apply(self, state: Section, stamp: Stamp) -> Section:
        lodged = Dispute(
            number=self.dispute,
            entrants=self.entrants,
            match=self.match,
            position=stamp.position,
            grounds=text_of(self.details),
        )
        return replace(state, disputes=(*state.disputes, lodged))

    def sentence(self, state: Section) -> str:
        subject = (
            f"the result of {state.title_of(state.matches[self.match])}"
            if self.match
            else f"the ranking of {state.names_of(self.entrants)}"
        )
        return f"Dispute {self.dispute} was lodged against {subject}.{because(self.details)}"

    def depends_on(self, change: Change) -> bool:
        return change.play


class DecideDispute(Command, frozen=True, tag="decide_dispute"):
    """Uphold or reject a dispute. Send the correction in the same batch, so that both happen or neither."""

    after_finish: ClassVar[bool] = True
    dispute: DisputeNumber
    upheld: bool
    reasons: Text

    def decide(self, state: Section, context: Context) -> list[Event]:
        if self.dispute > len(state.disputes):
            raise Unknown("unknown_dispute", f"There is no dispute {self.dispute}. See the list of them.", "dispute")
        dispute = state.disputes[self.dispute - 1]
        if dispute.status != "open":
            detail = f"Dispute {dispute.number} was already {dispute.status}. To look at it again, lodge a new one."
            raise Conflict("dispute_decided", detail, "dispute")
        return [DisputeDecided(dispute.number, dispute.entrants, self.upheld, Note(required(self.reasons, "reasons")))]


class DisputeDecided(Event, frozen=True, tag="dispute_decided"):
    dispute: int
    entrants: tuple[int, ...]
    upheld: bool
    details: Note | None = None

    def apply(self, state: Section, stamp: Stamp) -> Section:
        disputes = list(state.disputes)
        disputes[self.dispute - 1] = replace(
            disputes[self.dispute - 1],
            status="upheld" if self.upheld else "rejected",
            decided_at=stamp.position,
            reasons=text_of(self.details),
        )
        return replace(state, disputes=tuple(disputes))

    def sentence(self, state: Section) -> str:
        return f"Dispute {self.dispute} was {'upheld' if self.upheld else 'rejected'}.{because(self.details)}"
