"""What bridge keeps in the state: each match's lines, and the deals and line-ups that belong to no one match."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace
from rpds import HashTrieMap

from roundbook.domain.model.draw import Sitting
from roundbook.domain.model.matches import Match, Round
from roundbook.domain.model.numbers import Exact
from roundbook.domain.model.people import Member
from roundbook.domain.model.records import MatchRecord, SectionRecords
from roundbook.domain.model.section import Section
from roundbook.domain.sports.bridge.scoring.outcomes import Outcome

Slot = tuple[int, int]
"""A table and a board: the place for one line of a match."""

Deal = tuple[int, int]
"""A session and a board number. Together they name one deal, since numbers start again in a new session."""


class Line(Struct, frozen=True):
    """One table's result on one board."""

    outcome: Outcome
    position: int
    imported: bool = False
    source: dict[str, str] | None = None
    """What a file held beside the result, such as the auction and the play. It is kept for export, and never read."""


class Foul(Struct, frozen=True):
    """A table that held other cards than the rest. Tables of one `group` held the same."""

    group: int
    position: int


class MatchAdjustment(Struct, frozen=True):
    """Hundredths of an IMP, matchpoint or board point, added to one side's total before any VPs are worked out."""

    entrant: int
    amount: int
    both_sides: bool
    position: int
    on_margin: bool = False
    """Whether it counts in full towards who wins a match whose totals are margins, as IMPs are."""


class Stated(Struct, frozen=True):
    """Each side's VPs as a ruling or another program's file gave them, in place of the scale's."""

    victory_points: tuple[int, ...]
    position: int


class HalfTime(Struct, frozen=True):
    """Both sides' totals for the first half, or for a segment of a knockout match, as they were typed."""

    result: str
    position: int


class CarryOver(Struct, frozen=True):
    """The IMPs with which a team starts a knockout match."""

    entrant: int
    imps: Exact
    position: int


class Play(MatchRecord, frozen=True):
    """A match's own record. `sealed` and `withheld` are filled only in the state that players see."""

    lines: dict[Slot, Line] = {}
    fouls: dict[Slot, Foul] = {}
    adjustments: tuple[MatchAdjustment, ...] = ()
    stated: Stated | None = None
    result: str | None = None
    """The result that the lines gave the match. Any other result on it was entered as totals, and prevails."""
    turned: frozenset[Slot] = frozenset()
    """Where the two pairs sat the wrong way round."""
    half_time: HalfTime | None = None
    carry_over: CarryOver | None = None
    conceded: int | None = None
    """The team that gave up."""
    extra: int = 0
    """How many of the last segments are extra boards, which were added because the match was level."""
    sealed: dict[Slot, Line] = {}
    """Lines that count, but may not be shown while someone has yet to play the board."""
    withheld: frozenset[Slot] = frozenset()
    """Lines that are in, but neither count nor show yet."""

    @property
    def begun(self) -> bool:
        return self.carry_over is None or self != Play(carry_over=self.carry_over)

    def counted(self) -> dict[Slot, Line]:
        return self.lines | self.sealed if self.sealed else self.lines

    def has(self, slot: Slot) -> bool:
        return slot in self.lines or slot in self.sealed or slot in self.withheld

    def group(self, slot: Slot) -> int:
        return self.fouls[slot].group if slot in self.fouls else 0

    def positions(self, slot: Slot) -> tuple[int, ...]:
        """The events behind a slot's score."""
        behind = (self.lines.get(slot) or self.sealed.get(slot), self.fouls.get(slot))
        return tuple(each.position for each in behind if each is not None)


class LineUp(Struct, frozen=True):
    """Who plays as an entrant, or as one pair of a team, from a round and half onwards."""

    unit: int
    round: int
    segment: int
    players: tuple[int, ...]
    """Their indexes in the entrant's squad."""
    substitute: bool
    """Whether it holds for that round only."""
    position: int


class Handicap(Struct, frozen=True):
    points: int
    """In hundredths of the event's score."""
    means: tuple[int, ...]
    """The players' past mean percentages in hundredths, if it was worked out from those."""
    position: int


class Records(SectionRecords, frozen=True):
    deals: HashTrieMap[Deal, str] = HashTrieMap()
    """The four hands, as PBN writes them."""
    line_ups: HashTrieMap[int, tuple[LineUp, ...]] = HashTrieMap()
    fours: HashTrieMap[int, tuple[str, ...]] = HashTrieMap()
    """The names of each big team's fours."""
    held: bool = False
    """Whether the latest session's boards stay hidden until the finish, as someone may have yet to play them."""
    handicaps: HashTrieMap[int, Handicap] = HashTrieMap()
    by_handicap: bool | None = None
    """Whether the official table adds the handicaps. `None` follows the session before, and else means no."""

    def shares_secrets(self, other: SectionRecords) -> bool:
        return isinstance(other, Records) and not set(self.deals.values()).isdisjoint(other.deals.values())


_NO_PLAY, _NO_RECORDS = Play(), Records()


def play_of(match: Match) -> Play:
    return match.play if isinstance(match.play, Play) else _NO_PLAY


def records_of(state: Section) -> Records:
    return state.records if isinstance(state.records, Records) else _NO_RECORDS


def slots(match: Match) -> Iterator[tuple[Sitting, Slot]]:
    """Every place for a line in a match."""
    return ((sitting, (sitting.table, board)) for sitting in match.sittings for board in sitting.boards)


def as_sat(match: Match, sitting: Sitting, board: int) -> Sitting:
    """A sitting with its pairs in the directions that they really had on one board."""
    turned = (sitting.table, board) in play_of(match).turned
    return replace(sitting, seats=sitting.seats[::-1]) if turned else sitting


def typed_half(match: Match) -> HalfTime | None:
    """The totals typed at half time, which stand in for the first half until all its lines are in."""
    play = play_of(match)
    owed = play.half_time and not all(play.has(slot) for sitting, slot in slots(match) if sitting.segment == 1)
    return play.half_time if owed else None


def typed_segments(match: Match) -> dict[int, HalfTime]:
    """By segment, the typed totals that stand in for its boards until all its lines are in."""
    if not match.parts:
        return {1: half} if (half := typed_half(match)) else {}
    owed = {sitting.segment for sitting, slot in slots(match) if not play_of(match).has(slot)}
    return {p.number: HalfTime(p.result, p.position) for p in match.parts if p.result and p.number in owed}


def by_totals(match: Match) -> bool:
    """Whether the match was settled as a whole, by totals or a forfeit, so that its lines decide nothing."""
    return match.result is not None and match.result != play_of(match).result


def missing(match: Match, sitting: Sitting) -> list[int]:
    """The boards for which this table still owes a line."""
    play = play_of(match)
    if (
        not match.open
        or (play.half_time and sitting.segment == 1)
        or (match.parts and match.part(sitting.segment).result)
    ):
        return []
    return [board for board in sitting.boards if not play.has((sitting.table, board))]


def half_of(match: Match, sitting: Sitting) -> int:
    """1 or 2, or a later segment. Halves with no break between them, as in a triple, are told by their order."""
    earlier = match.sittings[: match.sittings.index(sitting)]
    moved_on = any(match.group is not None or each.table == sitting.table for each in earlier)
    return max(1 + moved_on, sitting.segment)


def sessions(state: Section) -> list[int]:
    """Each published round's session, from 1. A new one starts when someone gets a board number for a second time.

    In a bracket, matches open one by one, so each round has deals of its own.
    """
    if state.bracket:
        return [each.number for each in state.rounds]
    return state.keeping(_sessions)(None, state.by_round(_sittings))


def _sittings(_state: Section, _played: Round, matches: Sequence[Match]) -> list[tuple[Sitting, ...]]:
    return [match.sittings for match in matches]


def _sessions(_state: Section, rounds: list[list[tuple[Sitting, ...]]]) -> list[int]:
    numbers: list[int] = []
    session = 1
    played: dict[tuple[int, int], set[int]] = defaultdict(set)
    for matches in rounds:
        seated = [((seat.entrant, seat.unit), at.boards) for own in matches for at in own for seat in at.seats]
        if not all(played[seat].isdisjoint(boards) for seat, boards in seated):
            session, played = session + 1, defaultdict(set)
        for seat, boards in seated:
            played[seat].update(boards)
        numbers.append(session)
    return numbers


def matches_by_session(state: Section) -> Iterator[tuple[int, Match]]:
    """Each match of the published rounds with its session, in order of play."""
    for played, session in zip(state.rounds, sessions(state), strict=True):
        for match in state.matches_of(played):
            yield session, match


def players_of(state: Section, entrant: int, unit: int, round_number: int, segment: int) -> tuple[Member, ...]:
    """Who sat as a pair: the latest line-up that applies, or else the entrant's members, two to each pair."""
    applying = [
        each
        for each in records_of(state).line_ups.get(entrant, ())
        if each.unit == unit
        and (each.round, each.segment) <= (round_number, segment)
        and (each.round == round_number or not each.substitute)
    ]
    own = state.entrants[entrant]
    if not applying:
        first = 2 * max(0, unit - 1)
        return own.members_in(round_number)[first : first + 2]
    line_up = max(applying, key=lambda each: (each.round, each.segment, each.position))
    players, seats = line_up.players, 2 * getattr(state.rules.sport, "pairs_each", 1)
    for spell in () if line_up.substitute else own.squad.former:
        if line_up.round <= spell.until + 1 <= round_number:
            # A substitute also takes the leaver's place in a line-up that was given earlier.
            after = own.squad.playing_in(spell.until + 1)
            taken = {old: new for old, new in zip(spell.playing, after, strict=False) if old not in after[:seats]}
            players = tuple(taken[each] if each in taken and taken[each] not in players else each for each in players)
    # Before an erasure in the log, the squad is not known.
    return own.squad.members([each for each in players if each < len(own.squad.players)])
