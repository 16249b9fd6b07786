"""When each match on the shared courts was called, began and ended, as one table of all sections."""

from collections.abc import Sequence

from roundbook.domain.model.courts import MINUTE
from roundbook.domain.model.matches import Match
from roundbook.domain.model.section import Section
from roundbook.service.formats.base import Written
from roundbook.service.formats.tables.sheets import Table, Value, csv_file

HEADINGS = ["Section", "Match", "Court", "First", "Second", "Result", "Called", "Began", "Ended", "Minutes"]


def write_all(states: Sequence[Section]) -> Written:
    timed = [
        (time, state, match)
        for state in states
        for played in state.rounds
        for match in state.matches_of(played)
        if match.times and (time := match.times.called or match.times.ended)
    ]
    timed.sort(key=lambda each: (each[0], each[2].table or 0))
    return Written(csv_file(Table("Times", HEADINGS, [_row(state, match) for _, state, match in timed])))


def _row(state: Section, match: Match) -> list[Value]:
    assert match.times
    called, began, ended = match.times.called, match.times.began, match.times.ended
    return [
        state.title or state.name,
        match.id,
        state.court(match.table) or match.table,
        *(state.name_of(side, match.round) for side in match.sides),
        match.result,
        *(f"{state.local(time):%Y-%m-%d %H:%M}" if time else None for time in (called, began, ended)),
        (ended - called) // MINUTE if called and ended else None,
    ]
