"""What a series counts, and how."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from roundbook.domain.commands.setup import TournamentId
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.values import SectionId

MOST_EVENTS = 500

Measure = Annotated[
    Literal["score", "percentage", "places", "field"],
    Meta(description="What an event gives: the score, a percentage, `points` for the place, or (n - place) / (n - 1)."),
]
Total = Annotated[
    Literal["sum", "average"] | None, Meta(description="By default percentages are averaged, and the rest added.")
]
Table = Annotated[
    Literal["official", "scratch", "handicap"], Meta(description="Which table of a bridge event with handicaps counts.")
]
Count = Annotated[int, Meta(ge=1, le=10_000)]
Points = Annotated[
    tuple[Annotated[float, Meta(ge=0, le=1e6)], ...],
    Meta(min_length=1, max_length=1000, description="For first place, second and so on. Later places get none."),
]
Weight = Annotated[float, Meta(gt=0, le=1000)]


class Counted(Struct, frozen=True, forbid_unknown_fields=True):
    """A tournament's part in a series."""

    tournament: TournamentId
    section: Annotated[SectionId | None, Meta(description="Without one, each section counts as an event.")] = None
    weight: Weight = 1


class Scoring(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    by: Measure = "score"
    points: Points = (10, 9, 8, 7, 6, 5, 4, 3, 2, 1)
    total: Total = None
    table: Table = "official"
    best: Annotated[Count | None, Meta(description="Only so many of each person's results count.")] = None
    least: Annotated[Count, Meta(description="Someone with fewer results is listed without a place.")] = 1
    match_names: Annotated[bool, Meta(description="Whether a name is enough to tell someone who has no number.")] = True

    @property
    def averaged(self) -> bool:
        return self.total == "average" if self.total else self.by == "percentage"

    def check(self) -> None:
        if list(self.points) != sorted(self.points, reverse=True):
            detail = "A lower place cannot be worth more than a higher. List the points from first place down."
            raise Refused("bad_series", detail, "points")
