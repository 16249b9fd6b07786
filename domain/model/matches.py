"""Published rounds and their matches."""

from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from roundbook.domain.model.clock_steps import Step
from roundbook.domain.model.courts import Times
from roundbook.domain.model.draw import Fixture, Sitting
from roundbook.domain.model.phrases import Words
from roundbook.domain.model.records import MatchRecord

Status = Literal["pending", "postponed", "adjourned", "finished", "bye", "cancelled"]
OPEN = frozenset({"pending", "postponed", "adjourned"})

FORFEITS = {"+-": (True, False), "-+": (False, True), "--": (False, False)}
"""How every sport writes a forfeit, and whether each side turned up."""


class Report(Struct, frozen=True):
    """A result that was sent in but does not count until it is confirmed."""

    result: str
    side: int | None
    actor: str
    by: str
    position: int
    line: tuple[int, int] | None = None
    """The table and board, if it disputes one line of a match that is entered piece by piece."""


LineUp = tuple[tuple[int, ...], ...]
"""For each part of a match, indexes in one team's squad."""


class SentLineUp(Struct, frozen=True):
    team: int
    players: LineUp = ()


class PartRecord(Struct, frozen=True):
    """What has been recorded about one part of a match. `parts.py` adds what the rules say of it."""

    number: int
    result: str | None = None
    position: int = 0
    first: int | None = None
    """The side that a lot, a bid or the director put first."""
    reason: Words = ""
    players: tuple[tuple[int, ...], ...] = ()
    """For each side of the match, indexes in its squad."""
    table: int | None = None
    times: Times | None = None
    """These two are for a rubber that was called to a shared court."""


class Match(Struct, frozen=True, kw_only=True, gc=False):
    id: str
    round: int
    sides: tuple[int, ...]
    status: Status
    position: int
    """The event behind its present status and result."""
    result: str | None = None
    table: int | None = None
    sittings: tuple[Sitting, ...] = ()
    rest: bool = False
    group: int | None = None
    reason: Words = ""
    reports: tuple[Report, ...] = ()
    named_winner: int | None = None
    """Who won the play-off, if a match of an elimination ended level."""
    play: MatchRecord | None = None
    times: Times | None = None
    """They are kept only on shared courts."""
    parts: tuple[PartRecord, ...] = ()
    line_ups_out: bool = False
    """Whether its teams' line-ups have been published, and so stand in `parts`."""
    order_of_play: tuple[int, ...] = ()
    """The numbers of a tie's rubbers, if a director has reordered them."""
    starts: str | None = None
    """In a league, its own `2027-03-14` or `2027-03-14 19:30`, in the hall's time."""
    home: int | None = None
    format: dict[str, Any] | None = None
    """The settings in which it differs from its round. `Section.sport_of` gives the sport that results."""

    @staticmethod
    def of(fixture: Fixture, round_number: int, n: int, position: int) -> "Match":
        return Match(
            id=f"{round_number}.{n}",
            round=round_number,
            sides=fixture.sides,
            status="bye" if len(fixture.sides) == 1 else "finished" if fixture.result else "pending",
            result=fixture.result,
            position=position,
            table=fixture.table,
            sittings=fixture.sittings,
            rest=fixture.rest,
            group=fixture.group,
            reason=fixture.reason,
        )

    @property
    def open(self) -> bool:
        return self.status in OPEN

    @property
    def begun(self) -> bool:
        """Whether a board or a part of it has been entered."""
        return (self.play is not None and self.play.begun) or any(each.result for each in self.parts)

    def part(self, number: int) -> PartRecord:
        return next((each for each in self.parts if each.number == number), None) or PartRecord(number)

    def with_part(self, record: PartRecord) -> "Match":
        others = (each for each in self.parts if each.number != record.number)
        return replace(self, parts=tuple(sorted((*others, record), key=lambda each: each.number)))

    @property
    def contested(self) -> bool:
        """Whether the reports differ from each other or from the result."""
        results = {self.result, *(report.result for report in self.reports)} - {None}
        return len(results) > 1 or any(report.line for report in self.reports)

    def tables(self) -> set[int]:
        own = set() if self.table is None else {self.table}
        if self.parts and self.open:
            own |= {each.table for each in self.parts if each.table and each.result is None}
        return own | {sitting.table for sitting in self.sittings}

    def turn(self, part: int | None) -> "Match":
        """The match as the courts see one of its parts: with that part's court, times and result."""
        if part is None:
            return self
        own = self.part(part)
        status = "finished" if own.result else self.status
        return replace(self, table=own.table, times=own.times, result=own.result, status=status, parts=())

    def with_turn(self, part: int | None, table: int | None, times: Times | None) -> "Match":
        """The match with another court and times, for itself or for one of its parts."""
        if part is None:
            return replace(self, table=table, times=times)
        return self.with_part(replace(self.part(part), table=table, times=times))

    def after_step(self, step: Step) -> "Match":
        parts = tuple(replace(each, times=each.times and each.times.after_step(step)) for each in self.parts)
        return replace(self, times=self.times and self.times.after_step(step), parts=parts)


class Round(Struct, frozen=True, kw_only=True):
    number: int
    matches: tuple[str, ...]
    position: int
    """The event that published it."""
    paired_at: int
    """The event that drafted it. The pairing saw the state just before."""
    by_hand: bool = False
    notes: tuple[Words, ...] = ()
    away: frozenset[int] = frozenset()
    """Who stood withdrawn at publication, so that a bye they had asked for earlier lapses."""
    segments: int = 1
    segment: int = 1
    in_break: bool = False
    numbers: tuple[int, ...] = ()
    """The numbers in a movement that the round was drawn with."""
    last_round: int | None = None
    """The length of the tournament, if its draw chose one."""
    format: dict[str, Any] = {}
    """The sport's settings as it was published under them. Empty until the tournament moves on to another format."""

    @property
    def label(self) -> str:
        """`R3`, or `R3a` and `R3b` for a round in halves."""
        return f"R{self.number}{'abcdefgh'[self.segment - 1] if self.segments > 1 else ''}"
