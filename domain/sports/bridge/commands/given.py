"""Draft a round whose tables and boards are all given, as a result file gives them."""

from collections import Counter
from itertools import product
from typing import Annotated

from msgspec import Meta, Struct

from roundbook.domain.commands.drafting import BY_HAND, RoundPaired, check_available
from roundbook.domain.model.draw import Draw, Fixture, Seat, Sitting
from roundbook.domain.model.messages import Command, Context, Event
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.section import Section
from roundbook.domain.model.values import EntrantId, TableNumber
from roundbook.domain.sports.bridge.commands.finding import BoardNumber
from roundbook.domain.sports.bridge.sport import bridge_of

PairNumber = Annotated[int, Meta(ge=1, le=32)]


class GivenTable(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    table: TableNumber
    ns: EntrantId
    ew: EntrantId
    boards: Annotated[tuple[BoardNumber, ...], Meta(min_length=1, max_length=256)]
    ns_pair: PairNumber = 1
    ew_pair: Annotated[
        PairNumber, Meta(description="Which of each team's pairs sit here. Pairs events ignore them.")
    ] = 2
    half: Annotated[int, Meta(ge=1, le=2)] = 1


class GivenMatch(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """One side and no tables is a sit-out. The three half-matches of a triple share a `triple` number."""

    sides: Annotated[tuple[EntrantId, ...], Meta(min_length=1, max_length=2)]
    tables: Annotated[tuple[GivenTable, ...], Meta(max_length=128)] = ()
    triple: Annotated[int, Meta(ge=1, le=1000)] | None = None


class SeatRound(Command, frozen=True, tag="seat_round"):
    """Draft the next round with every table and board given. An entrant may be in several of its matches."""

    matches: Annotated[tuple[GivenMatch, ...], Meta(min_length=1, max_length=100_000)]
    numbers: Annotated[
        tuple[EntrantId | None, ...],
        Meta(
            max_length=100_000,
            description="In a movement, the entrants that it calls pair 1, pair 2 and so on. An empty seat is `null`.",
        ),
    ] = ()

    def decide(self, state: Section, context: Context) -> list[Event]:
        if state.rules.pairing.graph(2):
            raise Refused("fixed_by_the_draw", "A knockout is seated by its draw. Use `pair_round`.")
        teams, number = bridge_of(state).pairs_each > 1, len(state.rounds) + 1
        if number > (last := min(state.rules.pairing.total_rounds(state) or number, context.limits.rounds)):
            raise Refused("no_more_rounds", f"Round {last} was the last. Change the number of rounds.")
        fixtures = tuple(fixture_of(state, row, given, teams) for row, given in enumerate(self.matches, 1))
        check_boards(state, fixtures)
        segments = max((at.segment for each in fixtures for at in each.sittings), default=1)
        held = iter(state.numbers([each for each in self.numbers if each], "numbers"))
        draw = Draw(fixtures, segments=segments, numbers=tuple(next(held) if each else 0 for each in self.numbers))
        check_available(state, draw.entrants(), number, "Leave them out of the round, or undo that first.")
        return [RoundPaired(number, draw, by_hand=True)]


def check_boards(state: Section, fixtures: tuple[Fixture, ...]) -> None:
    """Within a round, neither a table nor a pair has a board twice."""
    had: dict[int | Seat, set[int]] = {}
    for row, fixture in enumerate(fixtures, 1):
        for sitting in fixture.sittings:
            holders: list[int | Seat] = [sitting.table, *sitting.seats]
            for holder, board in product(holders, sitting.boards):
                if board in had.setdefault(holder, set()):
                    who = state.name_of(holder.entrant) if isinstance(holder, Seat) else f"table {holder}"
                    raise _fault(row, f"gives board {board} to {who} a second time")
                had[holder].add(board)


def fixture_of(state: Section, row: int, given: GivenMatch, teams: bool) -> Fixture:
    sides = state.numbers(given.sides, "matches")
    for at in given.tables:
        if sorted((at.ns, at.ew)) != sorted(given.sides):
            raise _fault(row, f"seats others than its two sides at table {at.table}")
    if teams:
        ours, theirs = (
            Counter(
                (board, at.half) for at in given.tables if (at.ns == given.sides[0]) == first for board in at.boards
            )
            for first in (True, False)
        )
        if odd := (ours - theirs) + (theirs - ours):
            raise _fault(row, f"must have board {min(odd)[0]} played as often in each direction, in the same half")
    elif len(sides) == 2 and [(at.ns, at.half) for at in given.tables] != [(given.sides[0], 1)]:
        raise _fault(row, "needs exactly one table and no halves, with its first side North-South")
    sittings = tuple(
        Sitting(
            at.table,
            tuple(
                Seat(state.ids[who], pair if teams else 0) for who, pair in ((at.ns, at.ns_pair), (at.ew, at.ew_pair))
            ),
            at.boards,
            at.half,
        )
        for at in given.tables
    )
    table = sittings[0].table if sittings else None
    return Fixture(sides, table, sittings, group=given.triple if teams else None, reason=BY_HAND)


def _fault(row: int, cause: str) -> Refused:
    return Refused("bad_pairing", f"Match {row} {cause}.", "matches")
