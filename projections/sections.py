"""The list of a tournament's sections."""

from typing import Annotated

from msgspec import Meta, Struct

from roundbook.projections.overview import Overview, Phase, SportView


class SectionEntry(Struct, kw_only=True):
    section: str
    name: Annotated[str, Meta(description="The tournament's own name, until a second section is added.")]
    preset: str
    sport: SportView
    phase: Phase
    round: Annotated[int, Meta(description="The one in play.")]
    rounds: int | None
    entrants: int


class SectionList(Struct):
    position: int
    sections: list[SectionEntry]


def entry(seen: Overview) -> SectionEntry:
    return SectionEntry(
        section=seen.section,
        name=seen.section_name or seen.name,
        preset=seen.preset,
        sport=seen.sport,
        phase=seen.phase,
        round=seen.current_round,
        rounds=seen.rounds,
        entrants=seen.entrants,
    )
