"""Totals that are typed at half time. They stand in for the first half's boards, and settle nothing."""

from msgspec.structs import replace

from roundbook.domain.messages import Event, Stamp
from roundbook.domain.sports.bridge.play import HalfTime, play_of
from roundbook.domain.state import State


class HalfTimeRecorded(Event, frozen=True, tag="half_time_recorded"):
    match: str
    result: str

    def apply(self, state: State, stamp: Stamp) -> State:
        match = state.matches[self.match]
        play = replace(play_of(match), half_time=HalfTime(self.result, stamp.position))
        return state.with_match(state.rules.sport.reopened(replace(match, play=play, position=stamp.position)))

    def sentence(self, state: State) -> str:
        return f"At half time, {state.title_of(state.matches[self.match])} stands at {self.result}."
