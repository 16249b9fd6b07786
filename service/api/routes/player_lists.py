"""Filling the register from files and past tournaments, and taking new ratings to a tournament."""

import asyncio
import shutil
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Annotated

from litestar import Response, get, post
from litestar.params import QueryParameter
from msgspec import Struct
from msgspec.structs import replace

from roundbook.domain.model.messages import Role
from roundbook.domain.model.refusal import Malformed
from roundbook.domain.model.values import one_line
from roundbook.service.api.context import RequestContext, ThisRequest
from roundbook.service.api.routes.files import SECONDS, Encoding, Preview
from roundbook.service.api.routes.players import TournamentIds
from roundbook.service.formats import fide
from roundbook.service.refusals import TooLarge
from roundbook.service.register import intake, ratings
from roundbook.service.register.fide_list import FideStatus
from roundbook.service.store.errors import Unavailable

FileName = Annotated[
    str, QueryParameter(max_length=200, description="The file's name, which may say `rapid` or `blitz`.")
]


class PastTournaments(Struct, forbid_unknown_fields=True):
    tournaments: TournamentIds


@asynccontextmanager
async def _uploaded(ctx: RequestContext) -> AsyncIterator[Path]:
    """The body as a file in the data folder, since FIDE's list is too large for memory."""
    data = ctx.service.settings.data
    try:
        data.mkdir(parents=True, exist_ok=True)
        folder = Path(tempfile.mkdtemp(prefix=".upload-", dir=data))
        try:
            await ctx.upload_to(folder / "upload", fide.MOST_BYTES)
            yield folder / "upload"
        finally:
            await asyncio.to_thread(shutil.rmtree, folder, ignore_errors=True)
    except OSError as error:
        detail = f"The file cannot be kept in the data folder: {error.strerror}. Make room there."
        raise Unavailable("cannot_write", detail) from error


@post("/players/imports", status_code=200, body=bytes, answer=intake.Intake)
async def import_players(
    ctx: ThisRequest, preview: Preview = False, encoding: Encoding = None, name: FileName = ""
) -> Response[intake.Intake | FideStatus]:
    """Add to or update the register from the spreadsheet in the body, all or nothing.

    FIDE's list is taken too, and answered as at `/players/fide`.
    """
    service, limit = ctx.service, ctx.service.settings.max_file_bytes
    async with _uploaded(ctx) as upload:
        if await asyncio.to_thread(fide.is_fide_list, upload):
            if preview:
                raise Malformed("no_preview", "This is FIDE's list, which has no preview. Load it as that.", "preview")
            service.fide.load(upload, one_line(name))
            return Response(await service.fide.status(), status_code=202)
        if upload.stat().st_size > limit:
            raise TooLarge("too_large", f"This is not FIDE's list, and is over {limit:,} bytes. Send it in parts.")
        data = await asyncio.to_thread(upload.read_bytes)
    listed = await service.workers.run(intake.read_list, data, encoding, seconds=SECONDS)
    return Response(await intake.from_list(service.register, listed, preview))


@post("/players/fide", status_code=202, body=bytes)
async def load_fide_list(ctx: ThisRequest, name: FileName = "") -> FideStatus:
    """Begin to load FIDE's list, as zip, text or XML. The list before it stays in use until this one is whole."""
    async with _uploaded(ctx) as upload:
        if not await asyncio.to_thread(fide.is_fide_list, upload):
            raise Malformed("bad_file", "This is not FIDE's rating list. Import any other list as a spreadsheet.")
        ctx.service.fide.load(upload, one_line(name))
    return await ctx.service.fide.status()


@post("/players/from-tournaments", status_code=200, body=PastTournaments)
async def import_players_from_tournaments(ctx: ThisRequest, preview: Preview = False) -> intake.Intake:
    """Add the people of these tournaments to the register, and link each entry to its record."""
    ids = dict.fromkeys((await ctx.body(PastTournaments)).tournaments)
    loaded = [await ctx.service.tournaments.get(each) for each in ids]
    loaded.sort(key=lambda each: each.records[0].time)
    return await intake.from_tournaments(ctx.service.register, loaded, ctx.caller, preview)


@get("/players/fide", role=Role.DIRECTOR)
async def read_fide_list(ctx: ThisRequest) -> FideStatus:
    """Say which of FIDE's lists is loaded, and how far a new one has come."""
    return await ctx.service.fide.status()


@post("/tournaments/{t:str}/rating-refresh", status_code=200, idempotent=True)
async def refresh_ratings(
    ctx: ThisRequest,
    source: Annotated[
        ratings.Source, QueryParameter(description="One of FIDE's ratings, or the register.")
    ] = "standard",
    preview: Preview = False,
) -> ratings.RatingRefresh:
    """Give a section's entrants their current ratings, K factors and titles, as one request that can be undone."""
    book, state = await ctx.service.register.refresh(), ctx.state
    plan = await ratings.refreshed(state, source, book, ctx.service.fide)
    if preview or not plan.changes:
        return plan
    return replace(plan, position=(await ctx.submit(plan.commands(state.id))).position)
