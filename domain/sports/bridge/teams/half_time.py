"""Totals that are typed at half time. They stand in for the first half's boards, and settle nothing."""

from msgspec.structs import replace

from roundbook.domain.model.messages import Event, Stamp
from roundbook.domain.model.phrases import Words, phrase
from roundbook.domain.model.section import Section
from roundbook.domain.sports.bridge.play import HalfTime, play_of

_STANDS = phrase("event.half_time", "At half time, {0} stands at {1}.")


class HalfTimeRecorded(Event, frozen=True, tag="half_time_recorded"):
    match: str
    result: str

    def apply(self, state: Section, stamp: Stamp) -> Section:
        match = state.matches[self.match]
        play = replace(play_of(match), half_time=HalfTime(self.result, stamp.position))
        return state.with_match(state.rules.sport.reopened(replace(match, play=play, position=stamp.position)))

    def sentence(self, state: Section) -> Words:
        return _STANDS(state.match_words(state.matches[self.match]), str(self.result))
