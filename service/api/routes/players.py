"""The register of players: finding, editing, merging, exporting and erasing them."""

import hashlib
from typing import Annotated, Any

from litestar import delete, get, patch, post
from litestar.params import FromPath, QueryParameter
from msgspec import UNSET, Meta, Struct, UnsetType, defstruct
from msgspec.structs import asdict, fields, replace

from roundbook.domain.model.messages import Role
from roundbook.service.api.context import RequestContext, ThisRequest
from roundbook.service.register import holdings
from roundbook.service.register.book import Book
from roundbook.service.register.fide_list import PREFIX
from roundbook.service.register.records import Particulars, Record

PLAYER = "/players/{player:str}"
LEAST_FOR_FIDE = 3
"""How many letters it takes before FIDE's list is searched too."""

Query = Annotated[str, QueryParameter(max_length=200, description="The first letters of any names, or a number.")]
Limit = Annotated[int, QueryParameter(ge=1, le=500)]
TournamentIds = Annotated[tuple[Annotated[str, Meta(max_length=64)], ...], Meta(max_length=2000)]
PlayerEdit: Any = defstruct(
    "PlayerEdit",
    [(each.name, each.type | UnsetType, UNSET) for each in fields(Particulars)],
    forbid_unknown_fields=True,
    module=__name__,
)


class RegisteredPlayer(Particulars, frozen=True, kw_only=True):
    player: Annotated[str, Meta(description="The id for `enter`. It begins `fide-` for someone only on FIDE's list.")]
    partner: Annotated["RegisteredPlayer | None", Meta(description="Their usual partner.")] = None
    merged: Annotated[list["RegisteredPlayer"], Meta(description="The records merged into this one.")] = []


class FoundPlayers(Struct):
    players: list[RegisteredPlayer]
    total: Annotated[int, Meta(description="How many in the register fit. FIDE's list is not counted.")]


class Merge(Struct, forbid_unknown_fields=True):
    other: Annotated[str, Meta(max_length=64, description="The record that gives way.")]


class Erasure(Struct, forbid_unknown_fields=True):
    also: Annotated[TournamentIds, Meta(description="Tournaments in which a namesake is this player.")] = ()


def as_listed(particulars: Particulars, player: str, *, brief: bool = False) -> RegisteredPlayer:
    """A `brief` one is for the desk of one tournament: it has no contact, and only the year of birth."""
    whole = RegisteredPlayer(player=player, **particulars.given())
    whole = replace(whole, member_id=whole.member_id or whole.fide_id)
    return replace(whole, contact="", born=whole.born[:4]) if brief else whole


def _shown(book: Book, record: Record, *, brief: bool = False) -> RegisteredPlayer:
    partner = book.usual_partner(record)
    return replace(
        as_listed(record, record.player, brief=brief),
        partner=as_listed(partner, partner.player, brief=brief) if partner else None,
        merged=[] if brief else [as_listed(each, each.player) for each in book.family(record.player)[1:]],
    )


async def _search(ctx: RequestContext, query: str, limit: int, *, brief: bool, with_fide: bool) -> FoundPlayers:
    book = await ctx.service.register.refresh()
    total, records = book.search(query, limit)
    players = [_shown(book, each, brief=brief) for each in records]
    if with_fide and len(players) < limit and len(query.strip()) >= LEAST_FOR_FIDE:
        listed = await ctx.service.fide.search(query, limit)
        new = [each for each in listed if not book.resolve("", each.fide_id, each.name)]
        players += [as_listed(each, PREFIX + each.fide_id) for each in new]
    return FoundPlayers(players[:limit], total)


@get("/players", role=Role.DIRECTOR)
async def search_players(ctx: ThisRequest, q: Query = "", limit: Limit = 50) -> FoundPlayers:
    """Search the register, and after it FIDE's list. It takes a link for all tournaments."""
    return await _search(ctx, q, limit, brief=False, with_fide=True)


@get("/tournaments/{t:str}/players", role=Role.DIRECTOR)
async def search_players_to_enter(ctx: ThisRequest, q: Query = "", limit: Limit = 8) -> FoundPlayers:
    """Search for someone to enter, without their contact or date of birth. Only chess searches FIDE's list too."""
    if not q.strip():
        return FoundPlayers([], 0)
    return await _search(ctx, q, min(limit, 20), brief=True, with_fide=ctx.state.rules.sport.family == "chess")


@post("/players", body=Particulars, idempotent=True)
async def add_player(ctx: ThisRequest) -> RegisteredPlayer:
    """Add one player. A namesake is another person; a number that is taken is refused."""
    player = ctx.key and hashlib.sha256(f"{ctx.caller.actor}\n{ctx.key}".encode(errors="replace")).hexdigest()[:16]
    record = await ctx.service.register.add(await ctx.body(Particulars), player)
    return _shown(ctx.service.register.book, record)


@get(PLAYER, role=Role.DIRECTOR)
async def read_player(ctx: ThisRequest, player: FromPath[str]) -> RegisteredPlayer:
    """Read one player. A record that was merged answers as the one that stands for it."""
    book = await ctx.service.register.knowing(player)
    return _shown(book, book.require(player))


@patch(PLAYER, body=PlayerEdit)
async def edit_player(ctx: ThisRequest, player: FromPath[str]) -> RegisteredPlayer:
    """Change the given fields. Tournaments keep what was entered at the time."""
    changes = {key: value for key, value in asdict(await ctx.body(PlayerEdit)).items() if value is not UNSET}
    record = await ctx.service.register.edit(player, changes)
    return _shown(ctx.service.register.book, record)


@delete(PLAYER, role=Role.ORGANISER)
async def remove_player(ctx: ThisRequest, player: FromPath[str]) -> None:
    """Remove a player from the register only. Tournaments keep their name and results."""
    (await ctx.service.register.knowing(player)).require(player)
    await ctx.service.register.remove([player])


@post(f"{PLAYER}/merge", status_code=200, body=Merge)
async def merge_players(ctx: ThisRequest, player: FromPath[str]) -> RegisteredPlayer:
    """Say that another record is this player too. This one's details count, and the other fills its blanks."""
    record = await ctx.service.register.merge(player, (await ctx.body(Merge)).other)
    return _shown(ctx.service.register.book, record)


@post(f"{PLAYER}/part", status_code=200)
async def part_player(ctx: ThisRequest, player: FromPath[str]) -> RegisteredPlayer:
    """Take back a merge: this record is a player of its own again, with the tournaments that it had."""
    record = await ctx.service.register.part(player)
    return _shown(ctx.service.register.book, record)


@get(f"{PLAYER}/export", role=Role.ORGANISER)
async def export_player(
    ctx: ThisRequest,
    player: FromPath[str],
    also: Annotated[
        str, QueryParameter(description="Tournaments in which a namesake is this player, with commas.")
    ] = "",
) -> holdings.Holdings:
    """Export all that the register and every tournament hold on one player."""
    return await holdings.holdings(ctx.service.register, player, also.split(","))


@post(f"{PLAYER}/erase", role=Role.ORGANISER, status_code=200, body=Erasure)
async def erase_player(ctx: ThisRequest, player: FromPath[str]) -> holdings.Erased:
    """Erase a player from every tournament and from the register, for good. Results and places stand."""
    service, also = ctx.service, (await ctx.body(Erasure)).also
    return await holdings.erase_everywhere(service.register, service.tournaments, player, ctx.caller, also)
