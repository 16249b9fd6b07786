"""What the list of tournaments shows. It is stored beside each log, so that listing loads none of them."""

import msgspec
from msgspec import Struct

from roundbook.domain.state import State
from roundbook.service.log.chain import Sealed
from roundbook.service.log.stores.base import Head


class Listing(Struct, frozen=True):
    id: str
    name: str
    preset: str
    private: bool
    finished: bool = False
    changed_at: int = 0
    """The time of the last event, which tells whether a delayed reader could be behind. No reader is given it."""


def head_of(tournament_id: str, uuid: str, last: Sealed, state: State) -> Head:
    listing = Listing(tournament_id, state.name, state.preset, state.private, state.finished, state.time)
    return Head(uuid, tournament_id, last.position, last.hash, msgspec.json.encode(listing).decode())


def listing_of(head: Head) -> Listing:
    return msgspec.json.decode(head.listing, type=Listing)
