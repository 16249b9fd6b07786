"""Commands, which ask for something and may be refused, and events, which are facts and never are."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, Any, ClassVar

from msgspec import Struct

from roundbook.domain.clock.steps import Step
from roundbook.domain.pairing.base import Job
from roundbook.domain.values import one_line

if TYPE_CHECKING:
    from roundbook.domain.draw import Draw
    from roundbook.domain.state import State


class Role(StrEnum):
    """What an official may do. Each role may do all that those before it may."""

    VIEWER = "viewer"
    SCORER = "scorer"
    DIRECTOR = "director"
    ORGANISER = "organiser"

    def covers(self, other: Role) -> bool:
        return _SENIORITY[self] >= _SENIORITY[other]


_SENIORITY = {role: rank for rank, role in enumerate(Role)}


class Limits(Struct, frozen=True):
    """How large a tournament may grow."""

    entrants: int = 10_000
    rounds: int = 200


class Context(Struct, frozen=True, kw_only=True):
    """All that a decision needs from the world: the time, chance, and who is asking."""

    now: int
    """Milliseconds since the epoch."""
    seed: int = 0
    actor: str = "organiser"
    by: str = "Organiser"
    role: Role = Role.ORGANISER
    table: int | None = None
    """The one table that a scorer is confined to."""
    draw: Callable[[Job], Draw] = Job.run
    limits: Limits = Limits()
    log: Sequence[Recorded] = ()
    batch: Sequence[Recorded] = ()
    """The events before this batch, and those of it so far. Only erasure reads them: old details are in no state."""


class Stamp(Struct, frozen=True, gc=False):
    """Where an event stands in its log, when it happened and who caused it. `by` is the actor's name."""

    position: int
    time: int
    actor: str
    by: str = ""
    not_before: int = 0
    """The time of the chain, which never goes back, if the machine's clock has been put back to before it."""
    step: Step | None = None
    """A step of the machine's clock since the event before."""


class Note(Struct, frozen=True):
    """Free text. It may name anyone, so it is always a personal detail."""

    text: str

    @staticmethod
    def of(text: str | None) -> Note | None:
        line = one_line(text or "")
        return Note(line) if line else None


def text_of(note: Note | None) -> str:
    return note.text if note else ""


def because(note: Note | None) -> str:
    """The end of a sentence that has a reason."""
    return f" Reason: {note.text}" if note else ""


class Event(Struct, frozen=True, tag_field="type", omit_defaults=True):
    """A fact. Its tag, its fields and their defaults are stored, so they never change without a new `version`.

    Names, chosen ids and free text go only in a field called `details`, which is `None` once erased.
    The public sees no more than its envelope unless `projections/public.py` lists it.
    """

    version: ClassVar[int] = 1

    def apply(self, state: State, stamp: Stamp) -> State:
        """The state after this event. Never refuses, pairs or draws."""
        raise NotImplementedError

    def sentence(self, state: State) -> str:
        """What happened, in plain words, given the state just after it."""
        raise NotImplementedError

    @classmethod
    def upgrade(cls, version: int, fields: dict[str, Any]) -> dict[str, Any]:
        """Turn the stored fields of an old `version` into those of the next."""
        raise NotImplementedError

    def about_match(self) -> str | None:
        match: str | None = getattr(self, "match", None)
        return match

    def about_entrants(self, state: State) -> tuple[int, ...]:
        """Whom it concerns, for filtering the log and for erasure."""
        if (entrant := getattr(self, "entrant", None)) is not None:
            return (entrant,)
        if match := self.about_match():
            return state.matches[match].sides
        return tuple(getattr(self, "entrants", ()))

    def reveals(self) -> frozenset[str]:
        """The entrants' fields that its body holds. It is public only if they all are."""
        return frozenset()

    def erased_positions(self) -> tuple[int, ...]:
        """The earlier events whose details this one erases."""
        return ()


class Command(Struct, frozen=True, tag_field="type", forbid_unknown_fields=True, omit_defaults=True):
    role: ClassVar[Role] = Role.DIRECTOR
    """The least role that may send it."""
    after_finish: ClassVar[bool] = False
    """Whether a finished tournament takes it."""

    def decide(self, state: State, context: Context) -> list[Event]:
        """The events that this command causes, none if it is already so. Raises `Refused` otherwise."""
        raise NotImplementedError


class Recorded(Struct, frozen=True, gc=False):
    stamp: Stamp
    event: Event
