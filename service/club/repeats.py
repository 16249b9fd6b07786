"""Same as last week: a new tournament from an old one."""

from datetime import date
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from roundbook.domain import engine
from roundbook.domain.commands.setup import TournamentId
from roundbook.domain.model.messages import Context
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.tournament import Tournament
from roundbook.domain.model.values import Name
from roundbook.projections.repeat import same_heading, same_setup
from roundbook.service.access.gate import ACCESS_TABLE
from roundbook.service.runtime.loaded import LoadedTournament
from roundbook.service.store import codec
from roundbook.service.store.base import SideWrite
from roundbook.service.store.chain import Sealed
from roundbook.service.views.screens import logos, looks

_COPIED: dict[str, type[Any]] = {
    ACCESS_TABLE: int,
    "sign_up": str,
    looks.SIDE_TABLE: looks.Look,
    logos.SIDE_TABLE: logos.Logo,
}
"""The side tables that hold settings. The others hold what happened on the day."""


class Repeat(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    tournament: Annotated[TournamentId, Meta(description="The one to copy.")]
    id: Annotated[TournamentId | None, Meta(description="By default, made from the name and the day.")] = None
    name: Annotated[Name | None, Meta(description="By default, the same.")] = None
    day: Annotated[date | None, Meta(description="By default, today.")] = None
    entrants: Annotated[bool, Meta(description="Enter the same field.")] = False
    series: Annotated[bool, Meta(description="Count in the same series.")] = True
    weekly: Annotated[bool, Meta(description="Take over the weekly poster, table cards and screens on its day.")] = True


def sealed_copy(old: Tournament, name: str, day: str, entrants: bool, context: Context, uuid: str) -> list[Sealed]:
    """The new tournament's whole log, so that all of it is stored or none."""
    try:
        founded = engine.found(same_heading(old, name, day), context)
        outcome = engine.execute(founded.tournament, list(same_setup(old, entrants)), context, separately=True)
    except Refused as refusal:
        raise Refused(refusal.code, f"{old.name} cannot be repeated as it stands. {refusal.detail}") from None
    return list(codec.seal(uuid, [*founded.recorded, *outcome.recorded]))


def same_settings(old: LoadedTournament, now: int) -> list[SideWrite]:
    """The look, self-registration and the public delay. They are stored with the log, so a delay has no gap."""
    rows = [(name, *row) for name, kind in _COPIED.items() for row in old.side_table(name, kind).items()]
    return [
        SideWrite(sequence, now, name, key, msgspec.json.encode(value).decode(), False)
        for sequence, (name, key, value) in enumerate(rows, 1)
    ]
