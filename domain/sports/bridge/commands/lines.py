"""Recording, correcting and clearing the result of one board at one table."""

from typing import Annotated, ClassVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from roundbook.domain.commands.rounds import round_in_play
from roundbook.domain.model.matches import Match
from roundbook.domain.model.messages import Command, Context, Event, Role, Stamp, with_reason
from roundbook.domain.model.phrases import Phrase, Words, phrase, versus
from roundbook.domain.model.refusal import Conflict, Forbidden, Malformed, Refused
from roundbook.domain.model.section import Section
from roundbook.domain.model.values import EntrantId, MatchId, RoundNumber, TableNumber, Text, one_line, required
from roundbook.domain.sports.bridge import notation
from roundbook.domain.sports.bridge.commands.finding import (
    BoardNumber,
    Found,
    find,
    has_started,
    in_hand,
    own_table,
    place_words,
)
from roundbook.domain.sports.bridge.play import Line, Play, as_sat, by_totals, missing, play_of, slots
from roundbook.domain.sports.bridge.scoring.outcomes import Artificial, Assigned, NotPlayed, Outcome
from roundbook.domain.sports.bridge.secrecy import Secret
from roundbook.domain.sports.bridge.sport import bridge_of
from roundbook.domain.sports.bridge.wording import described, worded

_SAID = phrase("event.board", "{0}: {1}.")
_SEATED = phrase("event.board_seated", "{0} ({1})")
_CORRECTED = phrase(
    "event.board_corrected", "{0} was corrected from {1} to {2}.", note="{0} is like: Table 3, board 7."
)
_CLEARED = phrase("event.board_cleared", "{0} lost its result, {1}.")
_HAS_RESULT = phrase("refusal.board_has_result", "{0} already has a result. Check the table, or have it corrected.")
_HAS_THIS = phrase("refusal.board_has_this", "{0} already has the result {1}. Check the table, or have it corrected.")
_LATER_HALF = phrase("refusal.later_half", "{0} is in the second half, which the director has yet to start.")
_LATER_SEGMENT = phrase(
    "refusal.later_segment", "{0} is in segment {1}, which starts once both tables have finished the one before."
)

Word = Annotated[str, Meta(min_length=1, max_length=12)]
PairNumber = Annotated[int, Meta(ge=1, le=32)]
BoardResult = Annotated[str, Meta(min_length=1, max_length=300, examples=["4SX N -1", "-620", "pass", "A+/A-"])]
Source = Annotated[
    dict[Annotated[str, Meta(max_length=64)], Annotated[str, Meta(max_length=8000)]],
    Meta(max_length=40, description="Text from a file, such as the auction and the play, kept for export."),
]


class OnBoard(Command, frozen=True, kw_only=True):
    """Names a line by `table` and `board`. `round` or `match` narrows it down.

    `ns` and `ew` are guards: who the sender thinks sat there. So are `ns_pair` and `ew_pair`, for a team's pairs.
    """

    board: BoardNumber
    table: TableNumber | None = None
    round: RoundNumber | None = None
    match: MatchId | None = None
    ns: EntrantId | None = None
    ew: EntrantId | None = None
    ns_pair: PairNumber | None = None
    ew_pair: PairNumber | None = None

    def place(self, state: Section, context: Context, entered: bool) -> Found:
        bridge_of(state)
        found = find(state, self.board, own_table(state, context, self.table), self.match, self.round, entered)
        seats = as_sat(*found).seats
        guards = ("ns", "North-South", self.ns, self.ns_pair), ("ew", "East-West", self.ew, self.ew_pair)
        for (field, direction, guard, pair), seat in zip(guards, seats, strict=True):
            if guard is not None and (sent := state.entrant(guard, field)).number != seat.entrant:
                detail = f"{state.name_of(seat.entrant)} sits {direction} there, not {sent.person.name}"
                raise Conflict("sides_differ", f"{_words(state, found)}: {detail}. Check the table.", field)
            if pair not in (None, seat.unit):
                detail = f"pair {pair} of {state.name_of(seat.entrant)} does not sit {direction} there"
                raise Conflict("sides_differ", f"{_words(state, found)}: {detail}. Check the table.", f"{field}_pair")
        return found


class WithResult(OnBoard, frozen=True, kw_only=True):
    result: BoardResult | None = None
    contract: Word | None = None
    declarer: Word | None = None
    tricks: Annotated[int, Meta(ge=-99, le=99, description="All the tricks that declarer took.")] | None = None
    lead: Word | None = None
    score: Annotated[int, Meta(ge=-99_999, le=99_999, description="North-South's.")] | None = None

    def outcome(self, state: Section, found: Found) -> Outcome:
        try:
            return notation.read(one_line(self._text()), found.board)
        except Refused as refusal:
            refusal.said = _SAID(_words(state, found), refusal.said)
            raise

    def _text(self) -> str:
        given = [text for text in (self.result, self.contract, self.score) if text is not None]
        if len(given) != 1:
            raise Malformed("one_result", "give exactly one of `result`, `contract` and `score`", "result")
        if self.contract is None and (self.declarer, self.tricks, self.lead) != (None, None, None):
            raise Malformed("one_result", "`declarer`, `tricks` and `lead` go with `contract`", "contract")
        if self.contract is None or self.contract.upper() in notation.PASSES:
            return str(given[0])
        if self.declarer is None or self.tricks is None:
            raise Refused("impossible_result", "a contract needs its declarer and the tricks taken", "tricks")
        if self.tricks < 0:
            raise Refused("impossible_result", f"`tricks` is all that declarer took, not {self.tricks}", "tricks")
        return f"{self.contract} {self.declarer} {self.tricks} {self.lead or ''}"


class RecordBoard(WithResult, frozen=True, tag="record_board", kw_only=True):
    """Enter one table's result on one board: as `result`, as `contract` with `declarer` and `tricks`, or as `score`."""

    role: ClassVar[Role] = Role.SCORER
    imported: bool = False
    source: Source | None = None

    def decide(self, state: Section, context: Context) -> list[Event]:
        found = self.place(state, context, entered=False)
        match, where = found.match, _words(state, found)
        if stored := play_of(match).lines.get(found.slot):
            said = _HAS_THIS(where, worded(stored.outcome)) if _may_see(state, context, found) else _HAS_RESULT(where)
            raise Conflict("result_exists", said, "board")
        if by_totals(match):
            raise Conflict(
                "result_exists", f"{where}: match {match.id} was settled as a whole. Void that result first."
            )
        if not has_started(state, match, found.sitting) and not self.imported:
            said = _LATER_SEGMENT(where, found.sitting.segment) if state.rules.sport.parts else _LATER_HALF(where)
            raise Conflict("half_not_started", said, "board")
        outcome = self.outcome(state, found)
        if not context.role.covers(Role.DIRECTOR) and (
            isinstance(outcome, Artificial | Assigned) or self.imported or self.source
        ):
            raise Forbidden("forbidden", f"{where}: only the director adjusts or imports a score.", "result")
        details = Remarks(source=self.source) if self.source else None
        return [BoardRecorded(match.id, *found.slot, outcome, self.imported, details)]


class CorrectBoard(WithResult, frozen=True, tag="correct_board", kw_only=True):
    """Replace a line, with a ruling or a right result. `replaces` is a guard: the result that the sender saw."""

    reason: Text
    replaces: BoardResult | None = None

    def decide(self, state: Section, context: Context) -> list[Event]:
        found = self.place(state, context, entered=True)
        stored, outcome = stored_outcome(state, found, self.replaces), self.outcome(state, found)
        details = Remarks(required(self.reason, "reason"))
        return [] if outcome == stored else [BoardCorrected(found.match.id, *found.slot, outcome, stored, details)]


class ClearBoard(OnBoard, frozen=True, tag="clear_board", kw_only=True):
    """Take a line away, so that it is missing again."""

    reason: Text | None = None
    replaces: BoardResult | None = None

    def decide(self, state: Section, context: Context) -> list[Event]:
        found = self.place(state, context, entered=True)
        details = Remarks(one_line(self.reason)) if self.reason else None
        return [BoardCleared(found.match.id, *found.slot, stored_outcome(state, found, self.replaces), details)]


class MarkNotPlayed(Command, frozen=True, tag="mark_not_played"):
    """Mark as not played every board still missing in a round (by default the current one), or at one of its tables."""

    round: RoundNumber | None = None
    table: TableNumber | None = None

    def decide(self, state: Section, context: Context) -> list[Event]:
        bridge_of(state)
        played = state.round(self.round) if self.round else round_in_play(state)
        matches = state.matches_of(played)
        if self.table is not None and not any(self.table in match.tables() for match in matches):
            raise Refused("wrong_table", f"Nobody plays at table {self.table} in round {played.number}.", "table")
        return [
            BoardRecorded(match.id, sitting.table, board, NotPlayed())
            for match in matches
            for sitting in match.sittings
            if self.table in (None, sitting.table) and has_started(state, match, sitting)
            for board in missing(match, sitting)
        ]


def _words(state: Section, found: Found) -> Phrase:
    return place_words(state, *found.slot)


def _may_see(state: Section, context: Context, found: Found) -> bool:
    """A scorer may have yet to play the board, even one that was at their own table in an earlier round."""
    if context.table is None and context.role.covers(Role.DIRECTOR):
        return True
    if context.table is not None and in_hand(state, context.table) == (found.match, found.sitting):
        return True
    return found.slot in play_of(bridge_of(state).conceal(state).matches[found.match.id]).lines


def stored_outcome(state: Section, found: Found, replaces: str | None) -> Outcome:
    line = play_of(found.match).lines.get(found.slot)
    if line is None:
        raise Conflict("no_result", f"{_words(state, found)} has no result yet. Record one instead.", "board")
    if replaces is not None and notation.read(one_line(replaces), found.board) != line.outcome:
        detail = f"{_words(state, found)} now has the result {notation.write(line.outcome)}. Look again."
        raise Conflict("result_changed", detail, "replaces")
    return line.outcome


class Remarks(Struct, frozen=True, omit_defaults=True):
    """Free text about a line."""

    reason: str = ""
    source: dict[str, str] | None = None


def with_play(state: Section, match: Match, play: Play, stamp: Stamp) -> Section:
    return state.with_match(bridge_of(state).settled(replace(match, play=play), stamp.position))


class LineEvent(Secret, frozen=True):
    match: str
    table: int
    board: int

    def is_open(self, seen: Section) -> bool:
        return (self.table, self.board) in play_of(seen.matches[self.match]).lines

    def where(self, state: Section) -> Phrase:
        place = (self.table, self.board)
        match = state.matches[self.match]
        sitting = next((as_sat(match, each, self.board) for each, slot in slots(match) if slot == place), None)
        if sitting is None:  # It was an extra board, which is no longer needed.
            return place_words(state, *place)
        return _SEATED(place_words(state, *place), versus(state.name_of(seat.entrant) for seat in sitting.seats))

    def with_line(self, state: Section, stamp: Stamp, line: Line | None) -> Section:
        match, place = state.matches[self.match], (self.table, self.board)
        play = play_of(match)
        lines = play.lines | {place: line} if line else {slot: old for slot, old in play.lines.items() if slot != place}
        if match.reports:
            match = replace(match, reports=tuple(each for each in match.reports if each.line != place))
        return with_play(state, match, replace(play, lines=lines), stamp)


class BoardRecorded(LineEvent, frozen=True, tag="board_recorded"):
    outcome: Outcome
    imported: bool = False
    details: Remarks | None = None

    def apply(self, state: Section, stamp: Stamp) -> Section:
        source = self.details.source if self.details else None
        return self.with_line(state, stamp, Line(self.outcome, stamp.position, self.imported, source))

    def sentence(self, state: Section) -> Words:
        return _SAID(self.where(state), described(self.outcome, self.board))


class BoardCorrected(LineEvent, frozen=True, tag="board_corrected"):
    outcome: Outcome
    was: Outcome
    details: Remarks | None = None

    def apply(self, state: Section, stamp: Stamp) -> Section:
        old = play_of(state.matches[self.match]).lines[self.table, self.board]
        return self.with_line(state, stamp, replace(old, outcome=self.outcome, position=stamp.position))

    def sentence(self, state: Section) -> Words:
        was, now = (described(outcome, self.board) for outcome in (self.was, self.outcome))
        return with_reason(_CORRECTED(self.where(state), was, now), self.details.reason if self.details else None)


class BoardCleared(LineEvent, frozen=True, tag="board_cleared"):
    was: Outcome
    details: Remarks | None = None

    def apply(self, state: Section, stamp: Stamp) -> Section:
        return self.with_line(state, stamp, None)

    def sentence(self, state: Section) -> Words:
        return with_reason(_CLEARED(self.where(state), worded(self.was)), self.details.reason if self.details else None)
