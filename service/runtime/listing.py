"""What the list of tournaments shows. It is stored beside each log, so that listing loads none of them."""

import re

import msgspec
from msgspec import Struct

from roundbook.domain.model.courts import calls_itself
from roundbook.domain.model.section import Section
from roundbook.domain.model.tournament import Tournament
from roundbook.service.store.base import Head
from roundbook.service.store.chain import Sealed

_DAY = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")


class Listing(Struct, frozen=True):
    id: str
    name: str
    preset: str
    private: bool
    finished: bool = False
    changed_at: int = 0
    """The time of the last event. It tells whether a delayed reader could be behind, and is never sent to readers."""
    created_at: int = 0
    days: tuple[str, str] = ("", "")
    calls_itself: bool = False


def days_of(state: Section, created_at: int) -> tuple[str, str]:
    """The first and last day as the public may know them. Without a first day, the day of its creation stands in."""
    first, last = (
        text if key in state.rules.general.public_about and _DAY.fullmatch(text := state.about.get(key, "")) else ""
        for key in ("start_date", "end_date")
    )
    return first or (state.local(created_at).date().isoformat() if created_at else ""), last


def head_of(tournament_id: str, uuid: str, last: Sealed, tournament: Tournament, created_at: int) -> Head:
    listing = Listing(
        tournament_id,
        tournament.name,
        tournament.first.preset,
        tournament.private,
        tournament.finished,
        tournament.time,
        created_at,
        days_of(tournament.first, created_at),
        calls_itself(tournament),
    )
    return Head(uuid, tournament_id, last.position, last.hash, msgspec.json.encode(listing).decode())


def listing_of(head: Head) -> Listing:
    return msgspec.json.decode(head.listing, type=Listing)
