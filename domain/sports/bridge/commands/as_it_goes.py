"""For an event whose seating is known only as results come in, as when another program runs the movement."""

from msgspec.structs import replace

from roundbook.domain.commands.knockout import check_no_bracket
from roundbook.domain.commands.rounds import MatchAdded
from roundbook.domain.model.changes import Change
from roundbook.domain.model.draw import Fixture, Sitting
from roundbook.domain.model.messages import Command, Context, Event, Stamp
from roundbook.domain.model.refusal import Conflict, Refused
from roundbook.domain.model.section import Section
from roundbook.domain.model.values import MatchId, RoundNumber
from roundbook.domain.sports.bridge.commands.finding import board_ranges
from roundbook.domain.sports.bridge.commands.given import GivenMatch, check_boards, fixture_of
from roundbook.domain.sports.bridge.commands.lines import with_play
from roundbook.domain.sports.bridge.play import play_of, records_of, slots
from roundbook.domain.sports.bridge.sport import bridge_of


class SeatMatch(Command, frozen=True, tag="seat_match"):
    """Add a match with given tables and boards to a published round. With `match`, give that one these instead."""

    round: RoundNumber
    seating: GivenMatch
    match: MatchId | None = None

    def decide(self, state: Section, context: Context) -> list[Event]:
        check_no_bracket(state, "Its seating cannot be given.")
        played = state.round(self.round)
        fixture = fixture_of(state, 1, self.seating, bridge_of(state).pairs_each > 1)
        others = (each for each in state.matches_of(played) if each.id != self.match)
        check_boards(state, (fixture, *(Fixture(each.sides, sittings=each.sittings) for each in others)))
        if any(each.segment > played.segments for each in fixture.sittings):
            raise Refused("bad_pairing", f"Round {played.number} has no second half.", "seating")
        if self.match is None:
            return [MatchAdded(f"{played.number}.{state.issued[played.number] + 1}", played.number, fixture)]
        match = state.match(self.match)
        if (match.round, match.sides) != (played.number, fixture.sides):
            raise Conflict("sides_differ", f"The round or the sides are not those of {state.title_of(match)}.", "match")
        kept = {(at.table, board, at.seats) for at in fixture.sittings for board in at.boards}
        for at, slot in slots(match):
            if slot in play_of(match).lines and (*slot, at.seats) not in kept:
                detail = f"Board {slot[1]} has a result at table {slot[0]}. Keep it in the seating, or clear it first."
                raise Conflict("result_exists", detail, "seating")
        same = (match.sittings, match.group) == (fixture.sittings, fixture.group)
        return [] if same else [MatchReseated(match.id, fixture.sittings, fixture.group)]


class MatchReseated(Event, frozen=True, tag="match_reseated"):
    match: str
    sittings: tuple[Sitting, ...]
    group: int | None = None

    def apply(self, state: Section, stamp: Stamp) -> Section:
        table = self.sittings[0].table if self.sittings else None
        match = replace(state.matches[self.match], sittings=self.sittings, table=table, group=self.group)
        play, own = play_of(match), {slot for _, slot in slots(match)}
        fouls = {slot: foul for slot, foul in play.fouls.items() if slot in own}
        return with_play(state, match, replace(play, fouls=fouls, turned=play.turned & own), stamp)

    def sentence(self, state: Section) -> str:
        boards = board_ranges(board for each in self.sittings for board in each.boards)
        return f"The boards of {state.title_of(state.matches[self.match])} are now {boards or 'none'}."

    def depends_on(self, change: Change) -> bool:
        return change.play


class HoldBoards(Command, frozen=True, tag="hold_boards"):
    """Keep the latest session's travellers and deals from players until the event is finished. Scores still show.

    It is for a movement that roundbook cannot see ahead in. `held: false` lets the boards go.
    """

    held: bool = True

    def decide(self, state: Section, context: Context) -> list[Event]:
        bridge_of(state)
        return [] if records_of(state).held == self.held else [BoardsHeld(self.held)]


class BoardsHeld(Event, frozen=True, tag="boards_held"):
    held: bool

    def apply(self, state: Section, stamp: Stamp) -> Section:
        return replace(state, records=replace(records_of(state), held=self.held))

    def sentence(self, state: Section) -> str:
        return f"The travellers and deals are {'held back until the finish' if self.held else 'no longer held back'}."
