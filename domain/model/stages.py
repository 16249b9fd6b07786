"""One section leading into another: who is to qualify, and who did."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta, Struct

from roundbook.domain.model.values import SectionId

if TYPE_CHECKING:
    from roundbook.domain.model.section import Section

MOST_MARGIN_CARRIED = 8

_Count = Annotated[int, Meta(ge=1, le=10_000)]


class Source(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Whom a section takes from another. Give one of `top`, `places` and `rest`."""

    section: SectionId
    top: Annotated[_Count | None, Meta(description="So many from the top, in each group where there are groups.")] = (
        None
    )
    places: Annotated[tuple[_Count, _Count] | None, Meta(description="The first and the last place to take.")] = None
    best: Annotated[
        int, Meta(ge=0, le=256, description="Also this many of those in the next place, compared across the groups.")
    ] = 0
    rest: Annotated[bool, Meta(description="Everyone with a place whom no other section takes.")] = False
    carry_over: Annotated[
        Literal["none", "points", "mutual", "margin"],
        Meta(description="The score; the points won against other qualifiers; or in bridge a part of each IMP margin."),
    ] = "none"
    carry_percent: Annotated[float, Meta(gt=0, le=100, description="How much of `points` or `mutual` is kept.")] = 100

    @property
    def span(self) -> tuple[int, int]:
        """The first and the last place that is taken from every group."""
        return self.places or (1, self.top or 0)


class Qualifier(Struct, frozen=True, omit_defaults=True):
    """Someone who goes on. `entrant` is their start number in the section that they come from."""

    entrant: int
    group: str
    place: int
    """Counted among those of the group who could go on."""
    number: int = 0
    """Their start number in the new section. It and the rest are known once they have been entered there."""
    seed: int = 0
    carried: int = 0
    """Hundredths of a point."""
    margins: dict[int, str] = {}
    """The IMPs that they start with against another qualifier, by start number in the new section, such as `13/3`."""


class Link(Struct, frozen=True, kw_only=True):
    """Both sections hold it, so that each can be shown without the other."""

    source: Source
    to: str
    title: str
    """The name of the section that it leads to."""
    qualified: tuple[Qualifier, ...] = ()
    position: int | None = None
    """The event that recorded the qualifiers."""


def part_of_margin(margin: int | Fraction, ranked_higher: bool) -> Fraction:
    """The winner of a qualifying match keeps half of the margin if they also ranked higher, and otherwise a third."""
    return min(Fraction(margin) / (2 if ranked_higher else 3), Fraction(MOST_MARGIN_CARRIED))


def margin_carried(state: Section, first: int, second: int) -> Fraction:
    """The IMPs by which `first` leads `second` before their match begins. It is negative if they trail."""
    margins = {each.number: each.margins for each in state.led_from.qualified} if state.led_from else {}
    return Fraction(margins.get(first, {}).get(second, 0)) - Fraction(margins.get(second, {}).get(first, 0))
