"""A whole tournament at one position of its log: its sections, and what they have in common."""

import operator
from collections.abc import Callable, Iterable

from msgspec import Struct
from msgspec.structs import astuple, replace

from roundbook.domain.model.clock_steps import Step
from roundbook.domain.model.persons import Person, people_in
from roundbook.domain.model.refusal import Unknown
from roundbook.domain.model.section import Section
from roundbook.domain.model.stages import Link
from roundbook.domain.model.words import listed, nearest

SHARED = ("name", "time_zone", "hall_language", "private", "about", "announcements")
"""The fields that are the same in every section, so that code which works on one section needs nothing else."""


class Tournament(Struct, frozen=True):
    """Immutable, as its sections are."""

    sections: dict[str, Section]
    """By id, in the order in which they were added."""
    undone: frozenset[int] = frozenset()
    """The positions of the events that have been taken back."""

    @staticmethod
    def of(section: Section) -> "Tournament":
        """A tournament that holds only this section."""
        return Tournament({section.id: section})

    @property
    def first(self) -> Section:
        return next(iter(self.sections.values()))

    @property
    def name(self) -> str:
        return self.first.name

    @property
    def private(self) -> bool:
        return self.first.private

    @property
    def position(self) -> int:
        return self.first.position

    @property
    def time(self) -> int:
        return self.first.time

    @property
    def finished(self) -> bool:
        return all(section.finished for section in self.sections.values())

    def section(self, section_id: str | None, field: str = "section") -> Section:
        """Look up an id that a user gave. With none, the first section is meant."""
        if section_id is None:
            return self.first
        if (found := self.sections.get(section_id)) is None:
            hint = nearest(section_id, self.sections) or f" Choose from {listed(self.sections, 30)}."
            raise Unknown("unknown_section", f'There is no section "{section_id[:64]}".{hint}', field)
        return found

    @property
    def people(self) -> dict[int, Person]:
        """Everyone who is or was entered in any section, by number. It is worked out afresh, so keep it for a loop."""
        return people_in(self.sections.values())

    def persons(self, numbers: Iterable[int], field: str) -> list[Person]:
        """Look up the numbers that a user gave."""
        people, wanted = self.people, dict.fromkeys(numbers)
        if unknown := [number for number in wanted if number not in people]:
            raise Unknown(
                "unknown_person", f"There is no person {unknown[0]}. Use a number from the list of people.", field
            )
        return [people[number] for number in wanted]

    def with_section(self, section: Section) -> "Tournament":
        return replace(self, sections=_joined({**self.sections, section.id: section}))

    def with_link(self, to: str, link: Link | None) -> "Tournament":
        """Set or clear how entrants qualify for a section, both there and in the section that they come from."""

        def linked(section: Section) -> Section:
            links = {each.to: each for each in section.leads_to}
            if link and link.source.section == section.id:
                links[to] = link
            else:
                links.pop(to, None)
            return replace(
                section, leads_to=(*links.values(),), led_from=link if section.id == to else section.led_from
            )

        return self.with_each(linked)

    def after_step(self, step: Step | None) -> "Tournament":
        """The tournament once the machine's clock has been corrected, if it has."""
        return self.with_each(lambda section: section.after_step(step)) if step else self

    def with_each(self, change: Callable[[Section], Section]) -> "Tournament":
        return replace(self, sections=_joined({key: change(section) for key, section in self.sections.items()}))


def _joined(sections: dict[str, Section]) -> dict[str, Section]:
    """Bring up to date what sections hold of each other, so that a correction in one session reaches the next."""
    with_records = [each for each in sections.values() if each.records] if len(sections) > 1 else []
    for key, section in sections.items():
        if not (section.led_from or section.records or section.earlier):
            continue
        source = section.led_from.source if section.led_from else None
        if source is None or source.carry_over != "boards":
            earlier = None
        elif source.section in sections:
            earlier = _copy(sections[source.section], section.earlier)
        else:
            earlier = section.earlier  # The section is being tried alone.
        own, alongside = section.records, tuple[Section, ...]()
        if own and with_records:
            sharing = (
                each for each in with_records if each.id != key and each.records and own.shares_secrets(each.records)
            )
            alongside = tuple(replace(each, position=0, time=0, earlier=None, alongside=()) for each in sharing)
        if earlier is not section.earlier or alongside or section.alongside:
            sections[key] = replace(section, earlier=earlier, alongside=alongside)
    return sections


def _copy(section: Section, known: Section | None) -> Section:
    """The section without its position and time, which change with every event. It is `known` if nothing else has."""
    now = replace(section, position=0, time=0)
    return known if known and all(map(operator.is_, astuple(now), astuple(known))) else now
