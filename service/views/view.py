"""What a view must say."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from msgspec import Struct
from msgspec.structs import replace

if TYPE_CHECKING:
    from roundbook.service.views.cache import ViewCache

Subject = tuple[Literal["entrant", "person", "match", "table"], str | int]
Projection = tuple[Callable[..., object], tuple[Hashable, ...]]
"""A function of a state and its further arguments, as `ViewCache.shared` takes them."""


class View(Struct, frozen=True, forbid_unknown_fields=True):
    """A question about a tournament. Its fields are its options, and equal views share one answer."""

    ticking: ClassVar[bool] = False
    """Its document holds the time of asking, so it is never cached and always sent whole. It needs a `gist`."""

    def show(self, cache: ViewCache) -> object:
        """The document, with `position` as its first field. Read the tournament through `cache` alone."""
        raise NotImplementedError

    @property
    def slow_parts(self) -> tuple[Projection, ...]:
        """What `show` asks of `cache.shared` that grows with the field. A feed can work it out on a thread first."""
        return ()

    @property
    def subject(self) -> Subject | None:
        """The one entrant, person, match or table that it shows. A feed tells it first of an event in their match."""
        return None

    @property
    def personal(self) -> bool:
        """Whether everyone in a hall has one of their own. Other people's results then reach it after the walls."""
        return False

    def gist(self, cache: ViewCache, document: Any) -> object:
        """Of a ticking view: whatever, when it changes, is worth a message."""
        return None

    def exists(self, cache: ViewCache) -> bool:
        """A quick way to say that `show` would not find its subject, where that refusal is slow to word."""
        return True


class InSection(View, frozen=True):
    """Any view, asked of one section. With none named, the first is meant."""

    view: View
    section: str | None

    @property
    def ticking(self) -> bool:  # type: ignore[override]
        return self.view.ticking

    @property
    def slow_parts(self) -> tuple[Projection, ...]:
        return self.view.slow_parts

    @property
    def subject(self) -> Subject | None:
        return self.view.subject

    @property
    def personal(self) -> bool:
        return self.view.personal

    def show(self, cache: ViewCache) -> object:
        return self.view.show(cache.in_section(self.section))

    def gist(self, cache: ViewCache, document: Any) -> object:
        return self.view.gist(cache.in_section(self.section), document)

    def exists(self, cache: ViewCache) -> bool:
        return self.view.exists(cache.in_section(self.section))


def asked_of(view: View, section: str | None) -> View:
    """The view for a section, unless it names one already. A view of all sections has a field `section` of its own."""
    if "section" not in view.__struct_fields__:
        return view if section is None else InSection(view, section)
    return view if getattr(view, "section") else replace(view, section=section)  # noqa: B009
