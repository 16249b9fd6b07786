"""Commands, which ask for something and may be refused, and events, which are facts and never are."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from msgspec import Meta, Struct

from roundbook.domain.model.clock_steps import Step
from roundbook.domain.model.language import ENGLISH, Language
from roundbook.domain.model.pairing import Job
from roundbook.domain.model.phrases import Words, phrase, sentences
from roundbook.domain.model.refusal import Conflict, Forbidden
from roundbook.domain.model.values import FIRST_SECTION, SectionId, one_line

if TYPE_CHECKING:
    from roundbook.domain.model.changes import Change
    from roundbook.domain.model.draw import Draw
    from roundbook.domain.model.rulebook import Rulebook
    from roundbook.domain.model.section import Section
    from roundbook.domain.model.tournament import Tournament

_REASON = phrase("event.reason", "Reason: {0}")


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
    section: str | None = None
    """The one section that a link is confined to."""
    team: int | None = None
    """The one entrant whose line-ups a captain may send."""
    follows_court: bool = False
    """Whether `table` is one of the shared courts, in whichever section its match is."""
    draw: Callable[[Job], Draw] = Job.run
    limits: Limits = Limits()
    log: Sequence[Recorded] = ()
    batch: Sequence[Recorded] = ()
    """The events before this batch, and those of it so far. Only undo and erasure need more than the state."""

    def check_section(self, section: str | None) -> None:
        """Refuse a link for another section. `None` stands for the tournament as a whole."""
        if self.section not in (None, section):
            what = "the whole tournament" if section is None else f'"{section}"'
            detail = f'This link is for the section "{self.section}" only, and cannot change {what}.'
            raise Forbidden("other_section", f"{detail} Name that section, or ask the organiser.", "section")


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
    return f" Reason: {_with_stop(note.text)}" if note and note.text else ""


def with_reason(said: Words, reason: Note | str | None) -> Words:
    """The same for a phrase."""
    text = reason.text if isinstance(reason, Note) else reason
    return sentences(said, _REASON(_with_stop(text)) if text else "")


def _with_stop(text: str) -> str:
    """Another sentence may follow."""
    return text if text.endswith((".", "!", "?", "…")) else f"{text}."


class Event(Struct, frozen=True, tag_field="type", omit_defaults=True):
    """A fact. Its tag, its fields and their defaults are stored, so they never change without a new `version`.

    Names, chosen ids and free text go only in a field called `details`, which is `None` once erased.
    The public sees no more than its envelope unless `projections/public.py` lists it.
    """

    version: ClassVar[int] = 1
    wide: ClassVar[bool] = False
    """Whether it reaches beyond its own section. Such an event has an `apply_to` of its own."""

    def apply_to(self, tournament: Tournament, section: str, stamp: Stamp) -> Tournament:
        return tournament.with_section(self.apply(tournament.sections[section], stamp))

    def apply(self, state: Section, stamp: Stamp) -> Section:
        """The state after this event. Never refuses, pairs or draws."""
        raise NotImplementedError

    def sentence(self, state: Section) -> Words:
        """What happened, given the state just after it. It is a phrase if Why can cite the event, or else English."""
        raise NotImplementedError

    def sentence_in(self, tournament: Tournament, state: Section) -> Words:
        """The same, for an event whose sentence names something outside its own section."""
        return self.sentence(state)

    @classmethod
    def upgrade(cls, version: int, fields: dict[str, Any]) -> dict[str, Any]:
        """Turn the stored fields of an old `version` into those of the next."""
        raise NotImplementedError

    def about_match(self) -> str | None:
        match: str | None = getattr(self, "match", None)
        return match

    def about_entrants(self, state: Section) -> tuple[int, ...]:
        """Whom it concerns, for filtering the log and for erasure."""
        if (entrant := getattr(self, "entrant", None)) is not None:
            return (entrant,)
        if match := self.about_match():
            return state.matches[match].sides if match in state.matches else ()
        return tuple(getattr(self, "entrants", ()))

    def reveals(self) -> frozenset[str]:
        """The entrants' fields that its body holds. It is public only if they all are."""
        return frozenset()

    def erased_positions(self) -> tuple[int, ...]:
        """The earlier events whose details this one erases."""
        return ()

    def depends_on(self, change: Change) -> bool:
        """Whether this event might have been decided otherwise without an earlier change to its section.

        If so, that change can no longer be undone. An event that reads more than its match or entrant must say so here.
        """
        if match := self.about_match():
            return change.stage or match in change.matches
        if (entrant := getattr(self, "entrant", None)) is not None:
            return change.stage or entrant in change.entrants
        return change.play

    def depends_on_any(self, changes: Mapping[str, Change], section: str) -> bool:
        """The same, given the changes to all sections. An event that reads another section must say so here."""
        return section in changes and self.depends_on(changes[section])


class SharedEvent(Event, frozen=True):
    """An event that changes what all sections share. It is applied to each of them."""

    wide: ClassVar[bool] = True

    def apply_to(self, tournament: Tournament, section: str, stamp: Stamp) -> Tournament:
        return tournament.with_each(lambda each: self.apply(each, stamp))


class Beginning(Event, frozen=True):
    """The first event of a log."""

    wide: ClassVar[bool] = True

    def start(self, book: Rulebook) -> Section:
        raise NotImplementedError


class Retraction(Event, frozen=True):
    """Takes back the events from `first` to `last`. It is never applied: the log is replayed without them."""

    first: int
    last: int

    def depends_on_any(self, changes: Mapping[str, Change], section: str) -> bool:
        """Events cannot be brought back once something from before them has been taken away."""
        return any(change.restores and self.first < change.positions.start for change in changes.values())


Placed = tuple[str, Event]
"""An event, with the id of the section that it belongs to."""


class Command(Struct, frozen=True, kw_only=True, tag_field="type", forbid_unknown_fields=True, omit_defaults=True):
    role: ClassVar[Role] = Role.DIRECTOR
    """The least role that may send it."""
    after_finish: ClassVar[bool] = False
    """Whether a finished section takes it."""
    section: Annotated[SectionId | None, Meta(description="By default, the first.")] = None

    def check(self, tournament: Tournament, context: Context) -> None:
        """Refuse a sender who may not give this command, before anything is read on their behalf."""
        if not context.role.covers(self.role):
            name = self.__struct_config__.tag
            raise Forbidden("forbidden", f"A {context.role} cannot {name}. Ask the {self.role} to do it.")
        context.check_section(self.section or tournament.first.id)
        if not self.after_finish and (state := tournament.section(self.section)).finished:
            raise Conflict("finished", f"{state.title or 'The tournament'} has finished. Reopen it first.")

    def plan(self, tournament: Tournament, context: Context) -> list[Placed]:
        """The events that this command causes. One that works across sections has this in place of `decide`."""
        state = tournament.section(self.section)
        return [(state.id, event) for event in self.decide(state, context)]

    def decide(self, state: Section, context: Context) -> list[Event]:
        """The events that this command causes, none if it is already so. Raises `Refused` otherwise."""
        raise NotImplementedError


class Recorded(Struct, frozen=True, gc=False):
    stamp: Stamp
    event: Event
    section: str = FIRST_SECTION
    apart: bool = False
    """Whether it begins a request in the same millisecond as the event before. Otherwise the stamps tell."""

    def sentence(self, after: Tournament, language: Language = ENGLISH) -> str:
        """The event in plain words, given the tournament just after it."""
        state = after.sections.get(self.section) or after.first
        said = self.event.sentence_in(after, state)
        return said if isinstance(said, str) else language.word(said, state.name_of)
