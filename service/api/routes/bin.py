"""The bin of deleted tournaments."""

from typing import Annotated

from litestar import delete, get, post
from litestar.params import FromPath
from msgspec import Meta, Struct, json

from roundbook.domain.commands.setup import TournamentId
from roundbook.domain.model.messages import Role
from roundbook.projections.times import iso
from roundbook.service.api.context import ThisRequest
from roundbook.service.runtime.bin import KEPT_MS
from roundbook.service.runtime.listing import Listing


class DeletedTournament(Struct):
    entry: Annotated[str, Meta(description="Names it in the bin, where several may have had the same id.")]
    id: str
    name: str
    preset: str
    deleted_at: str
    kept_until: str


class BinList(Struct):
    tournaments: list[DeletedTournament]


class Restoration(Struct, forbid_unknown_fields=True):
    id: Annotated[TournamentId | None, Meta(description="A new id, if another tournament has taken its own.")] = None


@get("/bin", role=Role.ORGANISER)
async def list_bin(ctx: ThisRequest) -> BinList:
    """List the deleted tournaments that can be restored, the last deleted first."""
    found = [(each, json.decode(each.listing, type=Listing)) for each in await ctx.service.tournaments.bin.entries()]
    return BinList(
        [
            DeletedTournament(
                each.entry, was.id, was.name, was.preset, iso(each.deleted_at), iso(each.deleted_at + KEPT_MS)
            )
            for each, was in found
        ]
    )


@post("/bin/{entry:str}/restore", role=Role.ORGANISER, status_code=200, body=Restoration)
async def restore_from_bin(ctx: ThisRequest, entry: FromPath[str]) -> Restoration:
    """Bring a tournament back, with its receipts and its links. The answer gives its id."""
    wanted = await ctx.body(Restoration)
    return Restoration(await ctx.service.tournaments.restore(entry, wanted.id))


@delete("/bin/{entry:str}", role=Role.ORGANISER)
async def purge_from_bin(ctx: ThisRequest, entry: FromPath[str]) -> None:
    """Purge a deleted tournament from the database's files and the automatic backups. This cannot be undone."""
    await ctx.service.tournaments.bin.purge(entry)
