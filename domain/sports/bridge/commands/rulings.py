"""Rulings that go beyond one line: fouled boards, penalties within a match, and VPs that are stated outright."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from roundbook.domain.commands.guards import Replaces, check_unchanged
from roundbook.domain.commands.results import guarded_match
from roundbook.domain.model.messages import Command, Context, Event, Note, Stamp, with_reason
from roundbook.domain.model.numbers import hundredths, shown
from roundbook.domain.model.phrases import Words, phrase
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.section import Section
from roundbook.domain.model.titles import titled
from roundbook.domain.model.values import EntrantId, MatchId, Points, RoundNumber, TableNumber, Text, required
from roundbook.domain.sports.bridge.commands.finding import BoardNumber, find
from roundbook.domain.sports.bridge.commands.lines import LineEvent, with_play
from roundbook.domain.sports.bridge.play import Foul, MatchAdjustment, Stated, play_of
from roundbook.domain.sports.bridge.secrecy import Secret
from roundbook.domain.sports.bridge.sport import VictoryPoints, bridge_of

_FOULED = phrase(
    "event.fouled",
    "{0} was fouled, and is scored in group {1}.",
    note="A bridge board whose cards were put back wrongly.",
)
_NOT_FOULED = phrase("event.not_fouled", "{0} is no longer held to be fouled.")
_LOST = phrase("event.match_penalty", "{0:name} lost {1} {2} in match {3}", note="{2} is a unit, such as IMPs.")
_GAINED = phrase("event.match_bonus", "{0:name} gained {1} {2} in match {3}")
_FOR_ONE = phrase("event.for_one_side", "{0}.")
_FOR_BOTH = phrase("event.for_both_sides", "{0}, which counts for the opponents too.")
_WORTH = phrase("event.vps_stated", "The {0} is worth {1} and {2} VPs.", note="{0} is like: match 2.3 (Ana v Bo).")
_SIT_OUT_WORTH = phrase("event.vps_stated_alone", "The {0} is worth {1} VPs.", note="{0} is like: match 2.3 (Ana).")
_BY_SCALE = phrase("event.vps_by_scale", "The {0} is worth what the scale gives.")


class FoulBoard(Command, frozen=True, tag="foul_board"):
    """Say which tables held other cards than the rest on a board. Each `group` is scored apart; 0 undoes it."""

    board: BoardNumber
    tables: Annotated[tuple[TableNumber, ...], Meta(min_length=1, max_length=1000)]
    group: Annotated[int, Meta(ge=0, le=100)] = 1
    round: RoundNumber | None = None
    reason: Text | None = None

    def decide(self, state: Section, context: Context) -> list[Event]:
        bridge_of(state)
        places = [find(state, self.board, table, None, self.round, entered=True) for table in sorted(set(self.tables))]
        return [
            BoardFouled(place.match.id, *place.slot, self.group, Note.of(self.reason))
            for place in places
            if play_of(place.match).group(place.slot) != self.group
        ]


class BoardFouled(LineEvent, frozen=True, tag="board_fouled"):
    group: int
    details: Note | None = None

    def apply(self, state: Section, stamp: Stamp) -> Section:
        match = state.matches[self.match]
        play = play_of(match)
        fouls = play.fouls | {(self.table, self.board): Foul(self.group, stamp.position)}
        return with_play(
            state, match, replace(play, fouls={at: foul for at, foul in fouls.items() if foul.group}), stamp
        )

    def sentence(self, state: Section) -> Words:
        said = _FOULED(self.where(state), self.group) if self.group else _NOT_FOULED(self.where(state))
        return with_reason(said, self.details)


class AdjustMatch(Command, frozen=True, tag="adjust_match"):
    """Add IMPs, matchpoints or board points to one side of a match, before any VPs are worked out.

    A penalty is negative. It counts in full towards who wins the match. With `both_sides` the opponents get the
    opposite, so that their VPs change too. The opposite amount undoes it.
    """

    match: MatchId
    entrant: EntrantId
    amount: Points
    reason: Text
    both_sides: bool = False

    def decide(self, state: Section, context: Context) -> list[Event]:
        in_imps = bridge_of(state).unit == "IMPs"
        match, entrant = guarded_match(state, context, self.match), state.entrant(self.entrant)
        if entrant.number not in match.sides:
            raise Refused("not_in_match", f"{entrant.person.name} does not play in {state.title_of(match)}.", "entrant")
        amount, reason = hundredths(self.amount, "amount"), Note(required(self.reason, "reason"))
        # A match with an adjustment from format 1 keeps that rule, or the opposite amount would not undo it.
        on_margin = in_imps and all(each.on_margin for each in play_of(match).adjustments)
        return [MatchAdjusted(match.id, entrant.number, amount, self.both_sides, reason, on_margin)] if amount else []


class MatchAdjusted(Event, frozen=True, tag="match_adjusted"):
    match: str
    entrant: int
    amount: int
    both_sides: bool = False
    details: Note | None = None
    on_margin: bool = False

    def apply(self, state: Section, stamp: Stamp) -> Section:
        match = state.matches[self.match]
        play, new = (
            play_of(match),
            MatchAdjustment(self.entrant, self.amount, self.both_sides, stamp.position, self.on_margin),
        )
        match = replace(match, play=replace(play, adjustments=(*play.adjustments, new)))
        plan = state.rules.sport.parts  # A penalty can make a knockout match level, or end its tie.
        return state.with_match(plan.settled(match, stamp.position) if plan else match)

    def sentence(self, state: Section) -> Words:
        said = (_LOST if self.amount < 0 else _GAINED)(
            self.entrant, shown(abs(self.amount)), titled(bridge_of(state).unit), self.match
        )
        return with_reason((_FOR_BOTH if self.both_sides else _FOR_ONE)(said), self.details)


class StateVictoryPoints(Command, frozen=True, tag="state_vps"):
    """Give each side of a match, or of a sit-out, these VPs whatever the scale says. `null` goes back to the scale."""

    match: MatchId
    vps: Annotated[tuple[VictoryPoints, ...], Meta(min_length=1, max_length=2)] | None
    reason: Text | None = None
    replaces: Replaces | None = None

    def decide(self, state: Section, context: Context) -> list[Event]:
        match = state.match(self.match)
        if self.vps and not bridge_of(state).in_victory_points:
            raise Refused("no_victory_points", "This event is not scored in VPs. Use `adjust_match`.", "vps")
        if self.vps and len(self.vps) != len(match.sides):
            raise Refused("bad_vps", f"Give one figure for each side of {state.title_of(match)}.", "vps")
        stated, old = tuple(hundredths(each, "vps") for each in self.vps or ()), play_of(match).stated
        was = old.victory_points if old else ()
        now, wanted = ({"vps": list(map(shown, each))} for each in (was, stated))
        check_unchanged(self.replaces, now, wanted, lambda _: "the ruling on the VPs")
        return [] if stated == was else [VictoryPointsStated(match.id, stated, Note.of(self.reason))]


class VictoryPointsStated(Secret, frozen=True, tag="vps_stated"):
    match: str
    vps: tuple[int, ...]
    details: Note | None = None

    def apply(self, state: Section, stamp: Stamp) -> Section:
        match = state.matches[self.match]
        stated = Stated(self.vps, stamp.position) if self.vps else None
        return state.with_match(replace(match, play=replace(play_of(match), stated=stated)))

    def sentence(self, state: Section) -> Words:
        title = state.match_words(state.matches[self.match])
        said = (_BY_SCALE, _SIT_OUT_WORTH, _WORTH)[len(self.vps)](title, *map(shown, self.vps))
        return with_reason(said, self.details)

    def is_open(self, seen: Section) -> bool:
        match = seen.matches[self.match]
        return not match.open and not play_of(match).withheld
