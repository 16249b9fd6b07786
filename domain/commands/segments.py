"""Rounds in halves: the break between them, which only the director ends."""

from msgspec.structs import replace

from roundbook.domain.commands.rounds import round_in_play
from roundbook.domain.model.messages import Command, Context, Event, Stamp
from roundbook.domain.model.refusal import Conflict
from roundbook.domain.model.section import Section


def break_if_done(before: Section, after: Section) -> list[Event]:
    """The break starts by itself when a command brings in the last result of a half that another follows."""
    if len(before.rounds) != len(after.rounds) or all(each.segments == 1 for each in after.rounds):
        return []
    was = round_in_play(before)
    played, sport = after.rounds[was.number - 1], after.rules.sport
    if played.segment == played.segments or played.in_break or played.segment != was.segment:
        return []
    if sport.seating.segment_done(after, played) and not sport.seating.segment_done(before, was):
        return [SegmentEnded(played.number)]
    return []


class EndSegment(Command, frozen=True, tag="end_segment"):
    """End the half-round in play and start the break."""

    def decide(self, state: Section, context: Context) -> list[Event]:
        played = round_in_play(state)
        if played.segments == 1:
            raise Conflict("no_halves", f"Round {played.number} is not played in halves, so it has no break.")
        if played.in_break:
            raise Conflict("in_break", f"{played.label} has already ended.")
        return [SegmentEnded(played.number)]


class SegmentEnded(Event, frozen=True, tag="segment_ended"):
    round: int

    def apply(self, state: Section, stamp: Stamp) -> Section:
        state = replace(state, clock=state.clock.at_break(stamp.time))
        return state.with_round(replace(state.rounds[self.round - 1], in_break=True))

    def sentence(self, state: Section) -> str:
        return f"{state.rounds[self.round - 1].label} ended, and the break began."


class ContinueRound(Command, frozen=True, tag="continue_round"):
    """End the break and start the next half, with a full clock."""

    def decide(self, state: Section, context: Context) -> list[Event]:
        played = round_in_play(state)
        if played.segment == played.segments:
            raise Conflict("no_next_half", f"No half follows {played.label}. Pair and publish the next round.")
        if not played.in_break:
            raise Conflict("not_in_break", f"{played.label} is still in play. End it first, with `end_segment`.")
        return [RoundContinued(played.number)]


class RoundContinued(Event, frozen=True, tag="round_continued"):
    round: int

    def apply(self, state: Section, stamp: Stamp) -> Section:
        played = state.rounds[self.round - 1]
        clock = state.clock.for_next_half(stamp.time, state.rules.general.segment_seconds, self.round)
        state = replace(state, clock=clock)
        return state.with_round(replace(played, segment=played.segment + 1, in_break=False))

    def sentence(self, state: Section) -> str:
        return f"{state.rounds[self.round - 1].label} began."


class UndoSegment(Command, frozen=True, tag="undo_segment"):
    """Go one step back: from a break to the half before it, or from a half to the break before it."""

    def decide(self, state: Section, context: Context) -> list[Event]:
        played = round_in_play(state)
        if played.segment == 1 and not played.in_break:
            raise Conflict("nothing_to_undo", f"{played.label} is in play, and no break has come before it.")
        return [SegmentUndone(played.number)]


class SegmentUndone(Event, frozen=True, tag="segment_undone"):
    round: int

    def apply(self, state: Section, stamp: Stamp) -> Section:
        played = state.rounds[self.round - 1]
        if played.in_break:
            state = replace(state, clock=state.clock.break_undone())
            return state.with_round(replace(played, in_break=False))
        state = replace(state, clock=state.clock.at_break(stamp.time))
        return state.with_round(replace(played, segment=played.segment - 1, in_break=True))

    def sentence(self, state: Section) -> str:
        played = state.rounds[self.round - 1]
        return f"The round went back to {'the break after ' if played.in_break else ''}{played.label}."
