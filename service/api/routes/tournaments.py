"""Creating, listing and deleting tournaments, and the one route by which they change."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated, NewType

from litestar import Response, delete, get, post
from litestar.params import FromPath, FromQuery
from msgspec import Meta, Struct, json
from msgspec.structs import replace

from roundbook.domain.catalog import AnyCommand
from roundbook.domain.commands.disputes import DecideDispute
from roundbook.domain.commands.erasure import Erase
from roundbook.domain.commands.setup import NewTournament
from roundbook.domain.model.messages import Role
from roundbook.domain.model.refusal import Conflict, Forbidden, Unknown
from roundbook.projections.visibility import Audience
from roundbook.service.access.gate import public_delay
from roundbook.service.access.links import LONGEST_DELAY
from roundbook.service.api.context import RequestContext, ThisRequest
from roundbook.service.api.erasing import submit_erasure
from roundbook.service.runtime.listing import Listing, days_of
from roundbook.service.runtime.submission import Ack
from roundbook.service.store.errors import Damaged, Unavailable
from roundbook.service.wall_clock import earlier, leaps, server_time

MOST_NAMESAKES = 1000

_commands = AnyCommand | Annotated[list[AnyCommand], Meta(min_length=1)]
Commands = NewType("Commands", _commands)  # type: ignore[valid-newtype,valid-type]
"""Named, because Litestar deep-copies a route's options, and cannot copy a bare `Meta`."""


class Listed(Struct, frozen=True):
    id: str
    name: str
    preset: str
    private: bool
    finished: bool = False
    first_day: Annotated[str, Meta(description="Its public `start_date`, or else the day of its creation.")] = ""
    last_day: str = ""


class TournamentList(Struct):
    tournaments: list[Listed]


class Created(Ack, frozen=True):
    """A new tournament's id, and the promise that it is committed."""

    id: str


@get("/tournaments", answer=TournamentList)
async def list_tournaments(ctx: ThisRequest) -> Response[bytes]:
    """List the tournaments, each under the caller's delay. A private one is listed only for those who may read it."""
    listed = [seen for each in await ctx.service.tournaments.list() if (seen := await _as_seen(ctx, each))]
    return ctx.cached(json.encode(TournamentList(listed)))


async def _as_seen(ctx: RequestContext, stored: Listing) -> Listed | None:
    """A tournament is loaded only if the answer could depend on its delay or on a link's terms there."""
    service, caller = ctx.service, ctx.caller
    listing = Listed(stored.id, stored.name, stored.preset, stored.private, stored.finished, *stored.days)
    link = service.access.links.get(caller.actor)
    if caller.role and not caller.delay:
        return listing
    if stored.private and not (link and link.tournament in (None, stored.id)):
        return None
    if not stored.private and stored.changed_at < earlier(server_time(), LONGEST_DELAY * 1000, leaps()):
        return listing
    try:
        tournament = await service.tournaments.get(stored.id)
    except (Unknown, Damaged, Unavailable):
        return None if stored.private else replace(listing, finished=False)
    caller = service.access.caller(caller.actor, tournament)
    if stored.private and caller.role is None:
        return None
    delay = max(caller.delay, public_delay(tournament) if caller.section else 0)
    if not delay:
        return listing
    seen = service.views.cache(tournament, Audience(delay=delay))
    first, last = days_of(seen.state, stored.created_at)
    return replace(listing, name=seen.state.name, finished=seen.finished, first_day=first, last_day=last)


@post("/tournaments", role=Role.ORGANISER, body=NewTournament, idempotent=True)
async def create_tournament(ctx: ThisRequest) -> Response[Created]:
    """Create a tournament from a preset. Without an `id`, one is made from the name."""
    new = await ctx.body(NewTournament)
    *candidates, last = [new.id] if new.id else ids_for(new.name)
    for candidate in candidates:
        with suppress(Conflict):
            return await _create(ctx, replace(new, id=candidate))
    return await _create(ctx, replace(new, id=last))


async def _create(ctx: RequestContext, new: NewTournament) -> Response[Created]:
    tournament, ack = await ctx.service.tournaments.create(new, ctx.caller, ctx.key)
    ctx.trace.tournament, ctx.trace.position = tournament.id, ack.position
    created = Created(ack.position, ack.receipt, ack.said, ack.warnings, tournament.id)
    return Response(created, headers={"location": f"/api/v1/tournaments/{tournament.id}"})


def ids_for(name: str) -> Iterator[str]:
    """Give `club-night`, `club-night-2` and so on."""
    unaccented = unicodedata.normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
    stem = "-".join(re.findall(r"[a-z0-9]+", unaccented))[:50].rstrip("-") or "tournament"
    yield stem
    yield from (f"{stem}-{number}" for number in range(2, MOST_NAMESAKES))


@delete("/tournaments/{t:str}", role=Role.ORGANISER, even_if_damaged=True)
async def delete_tournament(ctx: ThisRequest, t: FromPath[str], purge: FromQuery[bool] = False) -> None:
    """Move a tournament and its links to the bin for 30 days. `purge` removes it from everywhere now, for good."""
    await ctx.service.tournaments.delete(t, purge=purge)


@post(
    "/tournaments/{t:str}/commands",
    role=Role.SCORER,
    officials=True,
    captains=True,
    across=True,
    status_code=200,
    body=Commands,
    idempotent=True,
)
async def send_commands(ctx: ThisRequest) -> Ack:
    """Apply one command, or an array of them, all or nothing. The answer comes once they are committed."""
    commands = await ctx.commands(keep=True)
    if ctx.caller.audit:
        if not all(isinstance(each, DecideDispute) for each in commands):
            raise Forbidden("role_too_low", "A committee's link can only decide a dispute. Ask a director.")
        ctx.caller = replace(ctx.caller, role=Role.DIRECTOR)
    if any(isinstance(each, Erase) for each in commands):
        return await submit_erasure(ctx, commands)
    return await ctx.submit(commands)
