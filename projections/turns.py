"""The schedule from the side of one person, or of one court."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct

from roundbook.domain.model.phrases import phrase
from roundbook.domain.model.refusal import Unknown
from roundbook.domain.model.section import Section
from roundbook.domain.pairing.bracket.progress import resolver
from roundbook.projections.persons import People, PersonEntry
from roundbook.projections.rounds import MatchView, match_view, seen_from
from roundbook.projections.schedule import CourtRow, Playing, Schedule, Time, Waiting

_CALLED = phrase("courts.turn.called", "Called to court: {0}")
_QUEUED = phrase("courts.turn.queued", "{0:ordinal} in the queue")
_QUEUED_AT = phrase("courts.turn.queued_at", "{0:ordinal} in the queue, about {1}")
_QUEUED_ON = phrase("courts.turn.queued_on", "{0:ordinal} in the queue, about {1} on {2:date}")
_NOTHING = phrase("courts.turn.nothing", "No match is waiting.")


class Turn(Struct):
    id: str
    place: Annotated[int, Meta(description="Among the waiting matches, by when they are likely to be called, from 1.")]
    words: Annotated[str, Meta(description="Such as `3rd in the queue, about 14:20`.")]
    match: Waiting


class PersonDay(Struct, kw_only=True):
    position: int
    person: int
    name: str
    state: Literal["playing", "waiting", "free"]
    words: Annotated[str, Meta(description="What comes next for them, in one line.")]
    playing: Playing | None
    waiting: Annotated[list[Turn], Meta(description="The one that is likely to be called first comes first.")]
    rests_until: Time | None
    more_to_play: Annotated[bool, Meta(description="False once they are out of all their draws, or those are over.")]
    entries: list[PersonEntry]


class CourtView(Struct, kw_only=True):
    position: int
    court: CourtRow
    playing: Playing | None
    match: Annotated[MatchView | None, Meta(description="The same match in full. Its section is in `playing`.")]


class Turns:
    """A schedule by person, which all their phones share."""

    def __init__(self, schedule: Schedule, people: People, states: Mapping[str, Section]) -> None:
        self.position, self.states = schedule.position, states
        self._still_in: dict[str, set[int]] = {}
        self.people = {each.person: each for each in people.people}
        self.playing = {number: row for row in reversed(schedule.playing) for number in row.people}
        self.resting = {row.person: row.until for row in schedule.resting}
        self.waiting: dict[int, list[tuple[int, Waiting]]] = {}
        # A ready match passes those that wait for their players, so its number in the order of play would mislead.
        coming = sorted(schedule.waiting, key=lambda row: row.estimate.at if row.estimate else "~")
        for place, row in enumerate(coming, 1):
            for number in set(row.people):
                self.waiting.setdefault(number, []).append((place, row))

    def may_play(self, entry: PersonEntry) -> bool:
        """Whether an entry that has no open match may yet have one, here or in a stage that is still to be filled."""
        state = self.states[entry.section]
        if entry.withdrawn:
            return False
        if state.leads_to:
            return any(link.position is None for link in state.leads_to)
        if state.finished or state.bracket is None:
            return not state.finished
        if state.id not in self._still_in:
            known = resolver(state)
            undecided = (node for node in known.graph.nodes if known.decision(node).winner is None)
            self._still_in[state.id] = {side for node in undecided for side in known.sides(node) if side}
        return state.ids[entry.entrant] in self._still_in[state.id]


def person_day(everyone: Turns, number: int, state: Section, today: str) -> PersonDay:
    """`state` is any section, for the reader's language."""
    person = everyone.people.get(number)
    if person is None:
        raise Unknown("unknown_person", f"There is no person {number}. Use a number from the list of people.", "person")

    def turn(place: int, row: Waiting) -> Turn:
        at = row.estimate
        if at is None:
            return Turn(row.id, place, state.worded(_QUEUED(place)), row)
        said = _QUEUED_AT(place, at.clock) if at.day == today else _QUEUED_ON(place, at.clock, at.day)
        return Turn(row.id, place, state.worded(said), row)

    playing = everyone.playing.get(number)
    turns = [turn(place, row) for place, row in everyone.waiting.get(number, ())]
    more = bool(playing or turns) or any(map(everyone.may_play, person.entries))
    return PersonDay(
        position=everyone.position,
        person=number,
        name=person.name,
        state="playing" if playing else "waiting" if turns else "free",
        words=turns[0].words
        if turns and not playing
        else state.worded(_CALLED(playing.court) if playing else _NOTHING),
        playing=playing,
        waiting=turns,
        rests_until=everyone.resting.get(number) if more else None,
        more_to_play=more,
        entries=person.entries,
    )


def court_view(schedule: Schedule, states: Mapping[str, Section], table: int) -> CourtView:
    if not 1 <= table <= len(schedule.courts):
        raise Unknown("unknown_table", f"There is no shared court {table}. Look it up in the schedule.", "table")
    playing = next((row for row in schedule.playing if row.table == table), None)
    match = match_view(states[playing.section], states[playing.section].matches[playing.match]) if playing else None
    match = match and seen_from(match, table)
    return CourtView(position=schedule.position, court=schedule.courts[table - 1], playing=playing, match=match)
