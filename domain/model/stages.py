"""One section leading into another: who is to qualify, and who did."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct

from roundbook.domain.model.groups import Groups
from roundbook.domain.model.values import SectionId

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
        Literal["none", "points", "mutual", "boards"],
        Meta(
            description="`points` is the whole score, and `mutual` what was won against the other qualifiers. "
            "`boards` makes it the next session of a bridge pairs event, ranked on the boards of both."
        ),
    ] = "none"
    carry_percent: Annotated[float, Meta(gt=0, le=100, description="How much of the carry-over is kept.")] = 100

    @property
    def next_session(self) -> bool:
        """Whether the field simply plays on, so that nobody has to qualify."""
        return self.rest and self.carry_over == "boards"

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


class Link(Struct, frozen=True, kw_only=True):
    """Both sections hold it, so that each can be shown without the other."""

    source: Source
    to: str
    title: str
    """The name of the section that it leads to."""
    qualified: tuple[Qualifier, ...] = ()
    position: int | None = None
    """The event that recorded the qualifiers."""


def by_group(qualifiers: Iterable[Qualifier]) -> Groups:
    """Their start numbers in the new section, group by group and each from the top. One field gives no groups."""
    groups: dict[str, list[int]] = {}
    for each in sorted(qualifiers, key=lambda each: each.place):
        groups.setdefault(each.group, []).append(each.number)
    return tuple(map(tuple, groups.values())) if len(groups) > 1 else ()
