"""Creating, listing and deleting tournaments, and the one route by which they change."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated, NewType

from litestar import Response, delete, get, post
from msgspec import Meta, Struct, json
from msgspec.structs import replace

from roundbook.domain.catalog import AnyCommand
from roundbook.domain.messages import Role
from roundbook.domain.refusal import Conflict
from roundbook.domain.tournament.setup import NewTournament
from roundbook.service.http.visit import Visit
from roundbook.service.log.listing import Listing
from roundbook.service.log.submission import Ack

MOST_NAMESAKES = 1000

_commands = AnyCommand | Annotated[list[AnyCommand], Meta(min_length=1)]
Commands = NewType("Commands", _commands)  # type: ignore[valid-newtype,valid-type]
"""Named, because Litestar deep-copies a route's options, and cannot copy a bare `Meta`."""


class TournamentList(Struct):
    tournaments: list[Listing]


class Created(Ack, frozen=True):
    """A new tournament's id, and the promise that it is committed."""

    id: str


@get("/tournaments", answer=TournamentList)
async def list_tournaments(visit: Visit) -> Response[bytes]:
    """List the tournaments. A private one is listed only for those who may read it."""
    link = visit.service.access.links.get(visit.caller.actor)
    own = link.tournament if link else None
    listed = [
        each for each in await visit.service.hall.list() if not each.private or visit.caller.role or each.id == own
    ]
    return visit.cached(json.encode(TournamentList(listed)))


@post("/tournaments", role=Role.ORGANISER, body=NewTournament, idempotent=True)
async def create_tournament(visit: Visit) -> Response[Created]:
    """Create a tournament from a preset. Without an `id`, one is made from the name."""
    new = await visit.body(NewTournament)
    *candidates, last = [new.id] if new.id else ids_for(new.name)
    for candidate in candidates:
        with suppress(Conflict):
            return await _create(visit, replace(new, id=candidate))
    return await _create(visit, replace(new, id=last))


async def _create(visit: Visit, new: NewTournament) -> Response[Created]:
    tournament, ack = await visit.service.hall.create(new, visit.caller, visit.key)
    visit.trace.tournament, visit.trace.position = tournament.id, ack.position
    created = Created(ack.position, ack.receipt, ack.said, tournament.id)
    return Response(created, headers={"location": f"/api/v1/tournaments/{tournament.id}"})


def ids_for(name: str) -> Iterator[str]:
    """Give `club-night`, `club-night-2` and so on."""
    unaccented = unicodedata.normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
    stem = "-".join(re.findall(r"[a-z0-9]+", unaccented))[:50].rstrip("-") or "tournament"
    yield stem
    yield from (f"{stem}-{number}" for number in range(2, MOST_NAMESAKES))


@delete("/tournaments/{t:str}", role=Role.ORGANISER, even_if_damaged=True)
async def delete_tournament(visit: Visit, t: str, purge: bool = False) -> None:
    """Move a tournament and its links to the bin for 30 days. `purge` removes it from everywhere now, for good."""
    await visit.service.hall.delete(t, purge=purge)


@post("/tournaments/{t:str}/commands", role=Role.SCORER, status_code=200, body=Commands, idempotent=True)
async def send_commands(visit: Visit) -> Ack:
    """Apply one command, or an array of them, all or nothing. The answer comes once they are committed."""
    return await visit.submit(await visit.commands())


ROUTES = [list_tournaments, create_tournament, delete_tournament, send_commands]
