"""Penalties, bonuses and carry-overs."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from roundbook.domain.model.messages import Command, Context, Event, Note, Stamp, because, text_of, with_reason
from roundbook.domain.model.numbers import hundredths, shown
from roundbook.domain.model.phrases import Words, phrase
from roundbook.domain.model.refusal import Refused, Unknown
from roundbook.domain.model.rulings import Adjustment
from roundbook.domain.model.section import Section
from roundbook.domain.model.values import EntrantId, Points, Position, Text, required

_BONUS = phrase("event.bonus", "{0:name} was given a bonus of {1}.")
_PENALTY = phrase("event.penalty", "{0:name} was given a penalty of {1}.")


class AdjustScore(Command, frozen=True, tag="adjust_score"):
    """Add points, or take them away, from a round on (by default the latest). Round 0 is a carry-over."""

    entrant: EntrantId
    points: Points
    reason: Text
    round: Annotated[int, Meta(ge=0, le=10_000)] | None = None

    def decide(self, state: Section, context: Context) -> list[Event]:
        entrant, points = state.entrant(self.entrant), hundredths(self.points)
        if not points:
            raise Refused("no_points", "Give points above 0 for a bonus, or below 0 for a penalty.", "points")
        number = len(state.rounds) if self.round is None else self.round and state.round(self.round).number
        return [ScoreAdjusted(entrant.number, points, number, Note(required(self.reason, "reason")))]


class ScoreAdjusted(Event, frozen=True, tag="score_adjusted"):
    entrant: int
    hundredths: int
    round: int
    details: Note | None = None

    def apply(self, state: Section, stamp: Stamp) -> Section:
        added = Adjustment(self.entrant, self.hundredths, self.round, stamp.position, text_of(self.details))
        return replace(state, adjustments=(*state.adjustments, added))

    def sentence(self, state: Section) -> Words:
        said = (_BONUS if self.hundredths > 0 else _PENALTY)(self.entrant, shown(abs(self.hundredths)))
        return with_reason(said, self.details)


class RevokeAdjustment(Command, frozen=True, tag="revoke_adjustment"):
    """Take back the penalty or bonus that was given at a position."""

    position: Position
    reason: Text | None = None

    def decide(self, state: Section, context: Context) -> list[Event]:
        for adjustment in state.adjustments:
            if adjustment.position == self.position:
                return [AdjustmentRevoked(adjustment.entrant, self.position, Note.of(self.reason))]
        detail = f"No penalty or bonus in force was given at position {self.position}. See the entrant's card."
        raise Unknown("unknown_adjustment", detail, "position")


class AdjustmentRevoked(Event, frozen=True, tag="adjustment_revoked"):
    entrant: int
    given_at: int
    details: Note | None = None

    def apply(self, state: Section, stamp: Stamp) -> Section:
        return replace(state, adjustments=tuple(each for each in state.adjustments if each.position != self.given_at))

    def sentence(self, state: Section) -> str:
        return f"A penalty or bonus of {state.name_of(self.entrant)} was taken back.{because(self.details)}"
