"""Lots and play-offs, which settle what the criteria leave level."""

import random
from typing import Annotated, ClassVar, Literal

from msgspec import Meta
from msgspec.structs import replace

from roundbook.domain.model.messages import Command, Context, Event, Note, Stamp, because, with_reason
from roundbook.domain.model.phrases import Words, names, phrase
from roundbook.domain.model.refusal import Conflict, Refused
from roundbook.domain.model.rulings import Order
from roundbook.domain.model.section import Section
from roundbook.domain.model.values import EntrantId, Text, required
from roundbook.domain.ranking.ranker import Ranking
from roundbook.domain.ranking.recorded import LOTS, PLAYOFF

_LOTS = phrase("event.lots", "Lots were drawn, in the order {0}.")
_PLAYOFF = phrase("event.playoff", "A play-off gave the order {0}.")

Placing = Annotated[tuple[EntrantId, ...], Meta(min_length=2, max_length=100_000, description="First to last.")]


class DrawLots(Command, frozen=True, tag="draw_lots"):
    """Draw lots once for the whole field, or record the `order` in which they were drawn in the hall."""

    order: Placing | None = None

    def decide(self, state: Section, context: Context) -> list[Event]:
        field = [each.number for each in state.roster()]
        if self.order is None:
            return [LotsDrawn(_drawn(state, field, random.Random(context.seed)), context.seed)]
        order = state.numbers(self.order, "order")
        named = set(order)
        if len(order) < len(field) and not any(named.issuperset(tie) for tie in Ranking(state).ties_before(LOTS)):
            raise Refused("not_tied", "These lots would settle no tie. Name everyone who shares the place.", "order")
        return [LotsDrawn(order)]


def _drawn(state: Section, field: list[int], chance: random.Random) -> tuple[int, ...]:
    """Those in the last draw keep their order, so that drawing again for a late entry overturns nothing."""
    earlier = next((each.entrants for each in reversed(state.orders) if each.kind == "lots"), ())
    order = [number for number in earlier if not state.entrants[number].removed]
    new = sorted(set(field) - set(order))
    if not new:
        raise Conflict("lots_drawn", "Lots have been drawn for everyone. To draw again, clear them with a reason.")
    for number in new:
        order.insert(chance.randint(0, len(order)), number)
    return tuple(order)


class Ordered(Event, frozen=True):
    kind: ClassVar[Literal["lots", "playoff"]]
    entrants: tuple[int, ...]

    def apply(self, state: Section, stamp: Stamp) -> Section:
        order = Order(self.kind, self.entrants, len(state.rounds), stamp.position)
        return replace(state, orders=(*state.orders, order))


class LotsDrawn(Ordered, frozen=True, tag="lots_drawn"):
    kind: ClassVar[Literal["lots"]] = "lots"
    seed: int | None = None

    def sentence(self, state: Section) -> Words:
        return _LOTS(names(self.entrants))


class RecordPlayoff(Command, frozen=True, tag="record_playoff"):
    """Record how a play-off among tied entrants came out."""

    order: Placing
    reason: Text | None = None

    def decide(self, state: Section, context: Context) -> list[Event]:
        order = state.numbers(self.order, "order")
        if not any(set(order).issubset(tie) for tie in Ranking(state).ties_before(PLAYOFF)):
            raise Refused(
                "not_tied",
                f"{state.names_of(order)} are not level. For a play-off to come before the other tie-breaks, "
                "put `playoff` first among them.",
                "order",
            )
        return [PlayoffRecorded(order, Note.of(self.reason))]


class PlayoffRecorded(Ordered, frozen=True, tag="playoff_recorded"):
    kind: ClassVar[Literal["playoff"]] = "playoff"
    details: Note | None = None

    def sentence(self, state: Section) -> Words:
        return with_reason(_PLAYOFF(names(self.entrants)), self.details)


class ClearOrder(Command, frozen=True, tag="clear_order"):
    """Take back all lots, or all play-offs."""

    kind: Literal["lots", "playoff"]
    reason: Text

    def decide(self, state: Section, context: Context) -> list[Event]:
        if all(order.kind != self.kind for order in state.orders):
            return []
        return [OrderCleared(self.kind, Note(required(self.reason, "reason")))]


class OrderCleared(Event, frozen=True, tag="order_cleared"):
    kind: str
    details: Note | None = None

    def apply(self, state: Section, stamp: Stamp) -> Section:
        return replace(state, orders=tuple(order for order in state.orders if order.kind != self.kind))

    def sentence(self, state: Section) -> str:
        return f"The {'lots' if self.kind == 'lots' else 'play-offs'} were taken back.{because(self.details)}"
