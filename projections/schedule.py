"""The shared courts: who is on them, who waits and why, and when they are likely to play."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Any
from zoneinfo import ZoneInfo

from msgspec import Meta, Struct

from roundbook.domain.model.courts import MINUTE, DailyLimit, TimeKind
from roundbook.domain.model.memory import remembered
from roundbook.domain.model.phrases import phrase
from roundbook.domain.model.section import Section
from roundbook.domain.pairing.bracket.progress import drawn_in
from roundbook.domain.pairing.bracket.titles import stage_title
from roundbook.domain.scheduling.ahead import foreseen
from roundbook.domain.scheduling.forecast import forecast, usual_lengths
from roundbook.domain.scheduling.hall import NEVER
from roundbook.domain.scheduling.queue import Queue, called_at, queue_over
from roundbook.domain.scheduling.reasons import Cause, Reasons
from roundbook.domain.scheduling.tasks import Cast, Task, Work
from roundbook.projections.parts import part_views
from roundbook.projections.times import iso, moment

STEP = 5 * MINUTE
"""Estimates are rounded to this, since they are no better."""

_RUBBER = phrase("courts.rubber", "{0} of {1:name} v {2:name} ({3})")
_ROUND = phrase("courts.round", "Round {0}")


class Time(Struct, frozen=True, gc=False):
    at: Annotated[str, Meta(description="In UTC.")]
    clock: Annotated[str, Meta(description="As the hall's clock shows it, such as `14:20`.")]
    day: Annotated[str, Meta(description="The hall's date.")]


class Published(Struct, frozen=True):
    kind: TimeKind | None
    time: Time | None
    follows: Annotated[str | None, Meta(description="The `id` of the match before it on its court.")]
    table: Annotated[int | None, Meta(description="The court that it is to have.")]


class Listed(Struct, kw_only=True):
    id: Annotated[str, Meta(description="The section and the match, which together name it in the whole tournament.")]
    section: str
    section_name: str
    match: str
    round: int
    stage: Annotated[str, Meta(description="Such as `Round 2` or `Semi-final`.")]
    sides: list[str]
    names: list[str]
    people: tuple[int, ...]
    part: Annotated[int | None, Meta(description="The rubber of a tie. `names` then has its players.")] = None


class Playing(Listed, kw_only=True):
    table: int
    court: str
    called: Time
    began: Time | None
    ends: Annotated[Time | None, Meta(description="An estimate.")]


class Waiting(Listed, kw_only=True):
    """It has no number of its own, so that one call changes one row. Its place is its index in the list."""

    table: None = None
    ready: Annotated[bool, Meta(description="Whether it lacks only a court or a call.")]
    cause: Cause
    why: str
    estimate: Time | None
    published: Published | None
    moved: Annotated[bool, Meta(description="Whether the referee gave it its place.")]


class Later(Struct, kw_only=True):
    id: str
    section: str
    section_name: str
    match: str
    stage: str
    estimate: Time | None
    published: Published | None


class CourtRow(Struct, kw_only=True):
    id: Annotated[str, Meta(description="Its name.")]
    table: int
    name: str
    closed: bool
    kept_for: str | None
    playing: Annotated[str | None, Meta(description="The `id` of the match on it.")]


class Resting(Struct):
    id: str
    person: int
    name: str
    until: Time


class DrawRow(Struct, kw_only=True):
    section: str
    name: str
    minutes: Annotated[int, Meta(description="The length of a match that the estimates use.")]
    ends: Annotated[Time | None, Meta(description="An estimate; null if nothing is left to play.")]


class Settings(Struct, kw_only=True):
    """As `set_courts` takes them."""

    auto: bool
    rest_minutes: int | None
    doubles_rest_minutes: int | None
    daily_limit: DailyLimit | None
    match_minutes: int | None
    section_minutes: dict[str, int]
    hours: tuple[str, str] | None


class Schedule(Struct):
    position: int
    settings: Annotated[Settings | None, Meta(description="Null while no courts are shared.")]
    courts: list[CourtRow]
    playing: Annotated[list[Playing], Meta(description="By court.")]
    waiting: Annotated[list[Waiting], Meta(description="In order of play.")]
    later: Annotated[list[Later], Meta(description="Matches of a bracket that are not open yet, by estimated start.")]
    resting: Annotated[list[Resting], Meta(description="Those who are ready soonest come first.")]
    sections: Annotated[list[DrawRow], Meta(description="Those that share the courts.")]
    ends: Annotated[Time | None, Meta(description="When the last match is likely to end.")]


@lru_cache(maxsize=4096)
def time_in(time_zone: str, time: int) -> Time:
    local = moment(time).astimezone(ZoneInfo(time_zone))
    return Time(iso(time), f"{local:%H:%M}", local.date().isoformat())


def schedule(position: int, states: Sequence[Section], cast: Cast, now: int) -> tuple[Schedule, int | None]:
    """The schedule of these sections, and the time at which it is due to be worked out again."""
    if (queue := queue_over(states, cast)) is None:
        return Schedule(position, None, [], [], [], [], [], [], None), None
    board = _Board(queue, {state.id: state for state in states}, now)
    return board.schedule(position), board.changes_at


class _Board:
    def __init__(self, queue: Queue, states: dict[str, Section], now: int) -> None:
        self._queue, self._states, self._now, self._hall = queue, states, now, queue.hall()
        self._lengths = lengths = usual_lengths(queue, now)
        self._forecast = forecast(queue, now, lambda task: lengths[task.section])
        self._reasons = Reasons(queue, self._hall, now)
        self._listed = {key: _listed(work, states[key]) for key, work in queue.work.items()}
        self.changes_at = (now // MINUTE + 1) * MINUTE if queue.playing or queue.waiting else None

    def schedule(self, position: int) -> Schedule:
        queue, shared = self._queue, self._queue.courts
        playing = sorted(map(self._playing, queue.playing), key=lambda row: row.table)
        on = {row.table: row.id for row in playing}
        ends = self._ends()
        return Schedule(
            position,
            Settings(**{name: getattr(shared, name) for name in Settings.__struct_fields__}),
            [
                CourtRow(id=c.name, table=n, name=c.name, closed=c.closed, kept_for=c.kept_for, playing=on.get(n))
                for n, c in enumerate(shared.courts, 1)
            ],
            playing,
            [self._waiting(task) for task in queue.in_order(self._hall, self._now)],
            self._later(),
            self._resting(),
            [
                DrawRow(
                    section=key,
                    name=_name(self._states[key]),
                    minutes=round(self._lengths[key] / MINUTE),
                    ends=self._about(ends.get(key)),
                )
                for key in queue.work
            ],
            self._about(max(ends.values())) if ends and self._forecast.whole else None,
        )

    def _ends(self) -> dict[str, int]:
        """The task that closes a section starts when its last match ends."""
        closing = ((key, self._forecast.starts.get(f"{key}:end", 0)) for key in self._queue.work)
        return {key: time for key, time in closing if time > self._now}

    def _time(self, time: int) -> Time:
        return time_in(self._queue.time_zone, time)

    def _about(self, time: int | None, least: int = 0) -> Time | None:
        """An estimate, which is never in the past, nor before a published time."""
        if time is None:
            return None
        return self._time(max((time + STEP // 2) // STEP * STEP, least, -(-self._now // MINUTE) * MINUTE))

    def _playing(self, task: Task) -> Playing:
        began = task.times.began
        return Playing(
            **self._listed[task.section][task.id],
            table=task.table,
            court=self._queue.courts.courts[task.table - 1].name,
            called=self._time(called_at(task)),
            began=self._time(began) if began else None,
            ends=self._about(self._forecast.ends.get(task.id)),
        )

    def _waiting(self, task: Task) -> Waiting:
        reason, booking = self._reasons.of(task), task.booking
        if reason.until and self.changes_at and reason.until < self.changes_at:
            self.changes_at = reason.until
        start = None if task.away or booking.held else self._forecast.starts.get(task.id)
        return Waiting(
            **self._listed[task.section][task.id],
            ready=reason.cause in ("court", "call"),
            cause=reason.cause,
            why=self._states[task.section].worded(reason.words),
            estimate=self._about(start, -(-(reason.until or 0) // MINUTE) * MINUTE),
            published=self._published(task),
            moved=bool(booking.order),
        )

    def _published(self, task: Task) -> Published | None:
        booking = task.booking
        if not (booking.kind or booking.court):
            return None
        return Published(booking.kind, self._time(booking.at) if booking.at else None, booking.follows, booking.court)

    def _later(self) -> list[Later]:
        rows: dict[str, Later] = {}
        for key, work in self._queue.work.items():
            state = self._states[key]
            for task in foreseen(work) if state.bracket else ():
                whole = task.id.partition("/")[0]  # A tie starts with its first rubber.
                if not task.length or whole in rows:
                    continue
                published = self._published(task)
                estimate = self._about(self._forecast.starts.get(task.id), task.booking.at)
                if published or estimate:
                    match = whole.partition(":")[2]
                    rows[whole] = Later(
                        id=whole,
                        section=key,
                        section_name=_name(state),
                        match=match,
                        stage=_stage(state, match),
                        estimate=estimate,
                        published=published,
                    )
        return sorted(rows.values(), key=lambda row: row.estimate.at if row.estimate else "~")

    def _resting(self) -> list[Resting]:
        names, now = self._queue.cast.names, self._now
        resting = sorted((until, person) for person, until in self._hall.rested.items() if now < until < NEVER)
        if resting:
            self.changes_at = min(self.changes_at or NEVER, resting[0][0])
        return [
            Resting(str(person), person, names[person], self._time(-(-until // MINUTE) * MINUTE))
            for until, person in resting
        ]


def _name(state: Section) -> str:
    return state.title or state.name


def _stage(state: Section, match_id: str) -> str:
    if state.bracket:
        drawn, graph = drawn_in(state)
        return state.worded(stage_title(graph, graph.at[drawn.place_of(match_id)]))
    return state.worded(_ROUND(int(match_id.partition(".")[0])))


def _listed(work: Work, state: Section) -> dict[str, dict[str, Any]]:
    """The fields of `Listed` for each open match of a section."""

    def rows() -> dict[str, dict[str, Any]]:
        return {
            task.id: {
                "id": task.id,
                "section": state.id,
                "section_name": _name(state),
                "match": match.id,
                "round": match.round,
                "stage": _stage(state, match.id),
                "sides": [state.id_of(side) for side in match.sides],
                "names": [state.name_of(side, match.round) for side in match.sides],
                "people": task.people,
            }
            | (_rubber(state, match.id, task.part) if task.part else {})
            for task in (*work.playing, *work.waiting)
            if (match := task.match)
        }

    return remembered(("listed", _name(state)), (work, state.language), rows)


def _rubber(state: Section, match_id: str, number: int) -> dict[str, Any]:
    match = state.matches[match_id]
    part = next(each for each in part_views(state, match) if each.part == number)
    stage = state.worded(_RUBBER(part.title, *match.sides, part.stage), match.round)
    return {"part": number, "sides": part.sides, "names": part.names, "stage": stage}
