"""What the list of tournaments shows. It is stored beside each log, so that listing loads none of them."""

import msgspec
from msgspec import Struct

from roundbook.domain.model.tournament import Tournament
from roundbook.service.store.base import Head
from roundbook.service.store.chain import Sealed


class Listing(Struct, frozen=True):
    id: str
    name: str
    preset: str
    private: bool
    finished: bool = False
    changed_at: int = 0
    """The time of the last event, which tells whether a delayed reader could be behind. No reader is given it."""


def head_of(tournament_id: str, uuid: str, last: Sealed, tournament: Tournament) -> Head:
    listing = Listing(
        tournament_id,
        tournament.name,
        tournament.first.preset,
        tournament.private,
        tournament.finished,
        tournament.time,
    )
    return Head(uuid, tournament_id, last.position, last.hash, msgspec.json.encode(listing).decode())


def listing_of(head: Head) -> Listing:
    return msgspec.json.decode(head.listing, type=Listing)
