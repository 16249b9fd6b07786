"""A rule set, and the parts that a folder can offer towards one."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from msgspec import Struct
from msgspec.structs import fields

if TYPE_CHECKING:
    from roundbook.domain.model.criterion import Criterion
    from roundbook.domain.model.general import General
    from roundbook.domain.model.messages import Command, Event
    from roundbook.domain.model.pairing import Pairing
    from roundbook.domain.model.rulebook import Rulebook
    from roundbook.domain.model.sport import Sport


class Rules(Struct, frozen=True, kw_only=True):
    book: Rulebook
    """The sports, pairings and criteria from which a change to these rules can choose."""
    sport: Sport
    pairing: Pairing
    general: General
    criteria: tuple[Criterion, ...]
    """Everything that ranks, in order: the score and the tie-breaks, and also play-offs and lots."""
    extra: tuple[Struct, ...] = ()
    """The settings of the folders whose sport or criteria these rules use."""
    document: dict[str, Any]
    """Every setting, defaults included, as the log stores it."""

    def title_of(self, setting: str) -> str:
        """A setting in plain words."""
        parts = (self.general, self.sport, self.pairing, *self.extra)
        annotations = (field.type for part in parts for field in fields(part) if field.name == setting)
        titles = (meta.title for each in annotations for meta in getattr(each, "__metadata__", ()) if meta.title)
        return next(titles, setting.capitalize())


class Preset(Struct, frozen=True):
    """A named rule set. `rules` names a `sport` and a `pairing`, and whatever differs from their defaults."""

    name: str
    title: str
    description: str
    rules: dict[str, Any]
    kind: str = ""
    """Its heading among the sport's presets, such as "Teams". Without one, the heading follows from the rules."""


class Parts(Struct, frozen=True, kw_only=True):
    """What a sport's folder adds to roundbook."""

    sports: tuple[type[Sport], ...] = ()
    pairings: tuple[type[Pairing], ...] = ()
    criteria: tuple[Criterion, ...] = ()
    settings: type[Struct] | None = None
    """Settings of its criteria. Another sport's rules have them only if they borrow a criterion or give a setting."""
    presets: tuple[Preset, ...] = ()
    commands: tuple[type[Command], ...] = ()
    events: tuple[type[Event], ...] = ()
