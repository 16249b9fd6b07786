"""What changed between two positions, and how one entrant's place went over time."""

from typing import Annotated

from msgspec import Meta, Struct

from roundbook.domain.model.messages import Recorded, Retraction
from roundbook.domain.model.numbers import shown
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.section import Section
from roundbook.domain.ranking.ranker import Ranking
from roundbook.projections.audit.moves import Move, Standing, moved, moves, standing_of
from roundbook.projections.audit.past import Past, Source
from roundbook.projections.standings import Number
from roundbook.projections.times import iso
from roundbook.projections.visibility import Disclosure

_EFFORT = 400_000
"""How many lines of cards one question may have scored again, which takes about a second."""
_MOST_SOURCES = 500


class Difference(Struct, kw_only=True):
    since: int
    position: int
    moves: list[Move]
    exact: Annotated[
        bool,
        Meta(
            description="False if there were too many events to rank after each. `causes` then holds only an "
            "entrant's own"
            "events."
        ),
    ]
    sources: list[Source]


def difference(past: Past, since: int, until: int | None = None, after_round: int | None = None) -> Difference:
    """With `after_round`, both tables count only so many rounds, which shows what corrections did to them."""
    later = past.state(until)
    if past.history.state_at(since).position > later.position:
        detail = f"Position {since} is after {later.position}. Name the earlier one first."
        raise Refused("backwards", detail, "since")

    def table(position: int) -> dict[int, Standing]:
        state = past.state(position)
        return standing_of(
            Ranking(state, min(len(state.rounds), len(state.rounds) if after_round is None else after_round))
        )

    positions = _scoring_positions(past, since, later.position)
    exact = len(positions) <= _affordable(later)
    first = last = table(since)
    causes: dict[int, list[int]] = {}
    undone = past.history.tournament_at(later.position).undone
    for position in positions:
        recorded = past.history.recorded[position - 1]
        if exact:
            before, last = last, table(position)
            touched = moved(before, last)
        else:
            touched = _named_in(past, recorded, later)
        if position in undone or (isinstance(recorded.event, Retraction) and recorded.event.first > since):
            continue  # an event and its undo cancel out, if both lie between the two tables
        for number in touched:
            causes.setdefault(number, []).append(position)
    last = table(later.position)
    found = moves(past.state(since), later, first, last)
    for move, number in zip(found, moved(first, last), strict=True):
        move.causes = causes.get(number, [])
    named = sorted({position for move in found for position in move.causes})
    return Difference(
        since=since, position=later.position, moves=found, exact=exact, sources=past.sources(named[-_MOST_SOURCES:])
    )


def _named_in(past: Past, recorded: Recorded, state: Section) -> list[int]:
    """The entrants whom the reader may know an event to concern. For an undo, they are those of its events."""
    event = recorded.event
    if recorded.section != state.id or past.disclosure(recorded) is Disclosure.ENVELOPE:
        return []
    if isinstance(event, Retraction):
        taken_back = past.history.recorded[event.first - 1 : event.last]
        return list(dict.fromkeys(number for each in taken_back for number in _named_in(past, each, state)))
    return [*event.about_entrants(state)]


def _affordable(state: Section) -> int:
    """How many times one question may rank this tournament."""
    boards = sum(len(at.boards) for match in state.matches.values() for at in match.sittings)
    return max(10, _EFFORT // (1 + len(state.entrants) * (len(state.rounds) + 3) + 20 * boards))


def _scoring_positions(past: Past, since: int, until: int) -> list[int]:
    """The events that changed anything that a ranking reads."""

    def read(state: Section) -> tuple[object, ...]:
        return state.matches, state.rounds, state.entrants, state.adjustments, state.orders, state.rules, state.records

    before, positions = read(past.history.state_at(since)), []
    for recorded, state in past.history.walk(since, until):
        if any(old is not new for old, new in zip(before, read(state), strict=True)):
            positions.append(recorded.stamp.position)
        before = read(state)
    return positions


class RankPoint(Struct):
    position: int
    time: str
    round: int
    rank: int | None
    score: Number


class Ranks(Struct):
    position: int
    entrant: str
    name: str
    field: int
    points: Annotated[
        list[RankPoint],
        Meta(
            description="The place as it stood at the time: after each result, or in a large event after an even "
            "sample of"
            "them."
        ),
    ]


def ranks(past: Past, entrant_id: str) -> Ranks:
    state = past.state()
    number, points = state.entrant(entrant_id).number, []
    positions = _scoring_positions(past, state.rounds[0].position - 1, state.position) if state.rounds else []
    stride = max(1, -(-len(positions) // min(_affordable(state), 300)))
    round_ends = (played.position - 1 for played in state.rounds[1:])
    for position in sorted({*positions[::stride], *round_ends, state.position}):
        then = past.state(position)
        # An entry that is undone frees its number for someone else.
        if then.ids.get(entrant_id) == number and (standing := standing_of(Ranking(then)).get(number)):
            points.append(RankPoint(position, iso(then.time), len(then.rounds), standing[0], shown(standing[1])))
    return Ranks(state.position, entrant_id, state.name_of(number), len(state.ids), points)
