"""Line-ups, substitutes and deals."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from roundbook.domain.model.in_play import current_number, current_round
from roundbook.domain.model.messages import Command, Context, Event, Stamp
from roundbook.domain.model.people import Member
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.section import Section
from roundbook.domain.model.squad import Squad, person_number
from roundbook.domain.model.values import EntrantId, RoundNumber
from roundbook.domain.model.words import listed
from roundbook.domain.sports.bridge.commands.finding import BoardNumber
from roundbook.domain.sports.bridge.play import LineUp, records_of, sessions
from roundbook.domain.sports.bridge.secrecy import Secret
from roundbook.domain.sports.bridge.sport import bridge_of

_SEATS, _SUITS, _RANKS = "NESW", "♠♥♦♣", "AKQJT98765432"


class SetLineUp(Command, frozen=True, tag="set_line_up"):
    """Say who plays, North or East first, from a round and half onwards; with `substitute`, in that round only.

    A team's `pair` 1 starts North-South at its home table and pair 2 travels; a big team's next four has 3 and 4.
    """

    entrant: EntrantId
    players: Annotated[tuple[Member, ...], Meta(max_length=2)]
    pair: Annotated[int, Meta(ge=1, le=32)] | None = None
    round: RoundNumber | None = None
    half: Annotated[int, Meta(ge=1, le=2)] | None = None
    substitute: bool = False

    def decide(self, state: Section, context: Context) -> list[Event]:
        pairs, entrant = bridge_of(state).pairs_each, state.entrant(self.entrant)
        if not (1 <= (self.pair or 0) <= pairs if pairs > 1 else self.pair in (None, 1)):
            raise Refused("bad_line_up", f"Say which `pair` of {entrant.person.name} this is: 1 to {pairs}.", "pair")
        players = tuple(each.tidied() for each in self.players)
        number, half = self.round or max(1, current_number(state)), self.half or 1
        if (played := current_round(state)) and self.round is None and self.half is None:
            half = min(played.segments, played.segment + played.in_break)
        unit = self.pair if self.pair and pairs > 1 else 0
        _, indexes = _seated(entrant.squad, players, state.position + 1)
        return [LineUpSet(entrant.number, unit, number, half, self.substitute, Players(players), indexes)]


def _seated(squad: Squad, players: tuple[Member, ...], position: int) -> tuple[Squad, tuple[int, ...]]:
    """The squad with these players in it, and their indexes there."""
    indexes = []
    for nth, member in enumerate(players):
        squad, index = squad.taking_in(member, person_number(position, nth))
        squad = squad.with_player(index, replace(squad.players[index], seated=True))
        indexes.append(index)
    return squad, tuple(indexes)


class Players(Struct, frozen=True):
    players: tuple[Member, ...]


class LineUpSet(Event, frozen=True, tag="line_up_set"):
    entrant: int
    unit: int
    round: int
    half: int
    substitute: bool = False
    details: Players | None = None
    players: tuple[int, ...] = ()
    """Their indexes in the entrant's squad, by which a partner keeps their boards when the details are erased."""

    def apply(self, state: Section, stamp: Stamp) -> Section:
        records, entrant = records_of(state), state.entrants[self.entrant]
        players = self.players
        if self.details:
            squad, players = _seated(entrant.squad, self.details.players, stamp.position)
            state = state.with_entrant(replace(entrant, squad=squad))
        new = LineUp(self.unit, self.round, self.half, players, self.substitute, stamp.position)
        line_ups = records.line_ups.insert(self.entrant, (*records.line_ups.get(self.entrant, ()), new))
        return replace(state, records=replace(records, line_ups=line_ups))

    def sentence(self, state: Section) -> str:
        who = (
            listed(each.name for each in self.details.players)
            if self.details and self.details.players
            else "Unnamed players"
        )
        place = f"{f'pair {self.unit} of ' if self.unit else ''}{state.name_of(self.entrant)}"
        when = f"{'the second half of ' if self.half == 2 else ''}round {self.round}"
        return f"{who} play as {place} {'in' if self.substitute else 'from'} {when}."


class RecordDeal(Command, frozen=True, tag="record_deal"):
    """Keep a board's hands, written as in PBN (`N:AK3.Q9.…`), to show with its traveller. `null` removes them."""

    board: BoardNumber
    deal: Annotated[str, Meta(max_length=120)] | None
    session: RoundNumber | None = None

    def decide(self, state: Section, context: Context) -> list[Event]:
        bridge_of(state)
        session = self.session or max(sessions(state), default=1)
        deal = None if self.deal is None else read_deal(self.deal, self.board)
        return (
            []
            if records_of(state).deals.get((session, self.board)) == deal
            else [DealRecorded(session, self.board, deal)]
        )


def read_deal(text: str, board: int) -> str:
    """A deal in PBN's form, starting with North and with each suit sorted. An unknown hand is `-`."""
    first, _, rest = text.strip().upper().replace("10", "T").partition(":")
    hands = rest.split()
    if first not in tuple(_SEATS) or len(hands) != 4:
        raise _bad_deal(board, "write the first seat, a colon and four hands, as in N:AK3.Q92.T876.J54 …")
    dealt: set[str] = set()
    by_seat = {}
    for offset, hand in enumerate(hands):
        seat, suits = _SEATS[(_SEATS.index(first) + offset) % 4], [suit.strip("-") for suit in hand.split(".")]
        if hand != "-" and (len(suits) != 4 or len("".join(suits)) != 13 or set("".join(suits)) - set(_RANKS)):
            raise _bad_deal(board, f"the hand of {seat} is not 13 cards in four suits parted by dots")
        for card in (sign + rank for sign, suit in zip(_SUITS, suits, strict=False) for rank in suit):
            if card in dealt:
                raise _bad_deal(board, f"{card} is dealt twice")
            dealt.add(card)
        by_seat[seat] = ".".join("".join(sorted(suit, key=_RANKS.index)) for suit in suits) or "-"
    return "N:" + " ".join(by_seat[seat] for seat in _SEATS)


def _bad_deal(board: int, cause: str) -> Refused:
    return Refused("bad_deal", f"Board {board}: {cause}.", "deal")


class DealRecorded(Secret, frozen=True, tag="deal_recorded"):
    session: int
    board: int
    deal: str | None

    def apply(self, state: Section, stamp: Stamp) -> Section:
        records, key = records_of(state), (self.session, self.board)
        deals = records.deals.insert(key, self.deal) if self.deal else records.deals.discard(key)
        return replace(state, records=replace(records, deals=deals))

    def sentence(self, state: Section) -> str:
        return f"The deal of board {self.board} in session {self.session} was {'recorded' if self.deal else 'removed'}."

    def is_open(self, seen: Section) -> bool:
        return (self.session, self.board) in records_of(seen).deals
