"""What a named screen is set to show, and so what its link may read."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from roundbook.domain.commands.setup import TournamentId
from roundbook.domain.model.values import Name, SectionId

SIDE_TABLE = "screens"
SEEN_TABLE = "screens_seen"
"""When each screen last asked for its programme."""

Theme = Literal["dark", "light", "contrast"]
WallView = Literal[
    "standings",
    "pairings",
    "names",
    "open",
    "results",
    "fixtures",
    "crosstable",
    "clock",
    "announcements",
    "podium",
    "series",
    "courts",
    "queue",
    "next",
    "draw",
]

_ALWAYS = frozenset({"overview", "sections", "clock", "announcements", "look"})
_TOPICS = {
    "auto": ("standings", "pairings", "names", "live", "schedule", "people", "draw", "fixtures"),
    "standings": ("standings",),
    "pairings": ("pairings", "live"),
    "names": ("names", "pairings"),
    "open": ("pairings", "live"),
    "results": ("results",),
    "fixtures": ("fixtures",),
    "crosstable": ("crosstable",),
    "clock": (),
    "series": (),
    "announcements": (),
    "podium": ("standings",),
    "courts": ("schedule",),
    "queue": ("schedule",),
    "next": ("schedule", "people"),
    "draw": ("draw", "live"),
}
"""The topics that each view draws from, besides those of every wall. `static/screens/panes.js` asks for them."""

Seconds = Annotated[int, Meta(ge=1, le=3600)]


class Slot(Struct, frozen=True, forbid_unknown_fields=True):
    """One view of a tournament, or two side by side. `auto` follows the day."""

    tournament: TournamentId
    view: Literal["auto"] | WallView = "auto"
    beside: WallView | None = None
    category: Name | None = None
    section: Annotated[SectionId | None, Meta(description="Without one, each section in turn.")] = None


class Programme(Struct, frozen=True, forbid_unknown_fields=True):
    """What a screen shows, in turn."""

    slots: Annotated[tuple[Slot, ...], Meta(min_length=1, max_length=24)]
    seconds: Annotated[Seconds, Meta(description="For a slot. A long list is shown to its last page.")] = 20
    page_seconds: Seconds = 10
    theme: Annotated[Theme | None, Meta(description="Instead of each event's own.")] = None

    def topics(self, tournament_id: str) -> frozenset[str]:
        """The names of the topics that it shows of a tournament; none if that tournament is not in it."""
        views = [view for slot in self.slots if slot.tournament == tournament_id for view in (slot.view, slot.beside)]
        return _ALWAYS.union(*(_TOPICS[view] for view in views if view)) if views else frozenset()
