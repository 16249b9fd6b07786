"""The commands that set up a new tournament as an old one was."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import asdict

from roundbook.domain.commands.courts import SetCourt, SetCourts
from roundbook.domain.commands.entries import Enter
from roundbook.domain.commands.sections import AddSection, EditSection
from roundbook.domain.commands.setup import NewTournament
from roundbook.domain.model.courts import courts_of
from roundbook.domain.model.messages import Command
from roundbook.domain.model.section import Section
from roundbook.domain.model.tournament import Tournament


def same_heading(old: Tournament, name: str, day: str) -> NewTournament:
    first = old.first
    about = {key: text for key, text in first.about.items() if key != "end_date"} | {"start_date": day}
    return NewTournament(
        name=name,
        preset=first.preset,
        rules=_rules(first),
        time_zone=first.time_zone,
        language=first.hall_language,
        private=first.private,
        about=about,
    )


def same_setup(old: Tournament, entrants: bool) -> Iterator[Command]:
    """The sections, their stages and the shared courts. Nobody is checked in, has paid or has asked for a bye."""
    first, *others = old.sections.values()
    if first.title:
        yield EditSection(section=first.id, name=first.title)
    for state in others:
        source = state.led_from.source if state.led_from else None
        yield AddSection(section=state.id, name=state.title, preset=state.preset, rules=_rules(state), source=source)
    if courts := courts_of(old):
        minutes = {section: each for section, each in courts.section_minutes.items() if section in old.sections}
        settings: dict[str, Any] = asdict(courts) | {
            "courts": tuple(each.name for each in courts.courts),
            "section_minutes": minutes,
        }
        yield SetCourts(**settings, sections=tuple(each.id for each in old.sections.values() if each.courts))
        for number, court in enumerate(courts.courts, 1):
            if court.kept_for in old.sections:
                yield SetCourt(court=number, kept_for=court.kept_for)
    for state in old.sections.values() if entrants else ():
        if not state.led_from:
            yield from _entries(state)


def _rules(state: Section) -> dict[str, Any]:
    """The rounds' starts are left out, since they are days of the past."""
    return {key: value for key, value in state.rules.document.items() if key != "round_times"}


def _entries(state: Section) -> Iterator[Enter]:
    for each in state.roster():
        own, squad = each.person, each.squad
        if each.moved_to or own.id.startswith("erased-") or any(squad.players[at].erased for at in squad.playing):
            continue
        details = {key: value for key, value in asdict(own).items() if key != "id"}
        yield Enter(
            section=state.id,
            entrant=own.id,
            rating=each.rating,
            categories=each.categories,
            table=each.table,
            **details,
        )
