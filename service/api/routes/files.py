"""Imports and exports over HTTP. Reading and writing a file is slow work, so a worker process does it."""

import hashlib
from collections.abc import Hashable
from contextlib import nullcontext
from typing import Annotated, Any
from uuid import UUID, uuid4

import msgspec
from cachetools import LRUCache
from litestar import Response, get, post
from litestar.params import FromPath, FromQuery, QueryParameter
from msgspec import Meta, Struct
from msgspec.structs import replace

from roundbook.domain.model.messages import Context, Limits, Role
from roundbook.domain.model.refusal import Conflict, Malformed
from roundbook.projections.visibility import Audience
from roundbook.service.access.gate import public_delay
from roundbook.service.api.context import RequestContext, ThisRequest
from roundbook.service.api.routes.tournaments import ids_for
from roundbook.service.formats import registry
from roundbook.service.formats.base import Hints, Wanted, Writer, Written
from roundbook.service.formats.withheld import withheld
from roundbook.service.runtime import imports
from roundbook.service.runtime.imports import Addition, Import, WholeLog
from roundbook.service.runtime.loaded import LoadedTournament
from roundbook.service.runtime.queues import aside
from roundbook.service.runtime.submission import context_for
from roundbook.service.wall_clock import server_time

TOURNAMENT = "/tournaments/{t:str}"
SECONDS = 120
KEPT_EXPORTS = 8

Preview = Annotated[bool, QueryParameter(description="Say what would happen, and write nothing.")]
Encoding = Annotated[
    str | None, QueryParameter(max_length=30, description="Only if names come out wrong, such as `cp1250`.")
]
ChosenId = Annotated[
    str | None,
    QueryParameter(
        name="id",
        pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*$(?!\n)",
        max_length=64,
        description="By default, made from the name.",
    ),
]
Round = Annotated[
    int | None, QueryParameter(name="round", ge=1, le=10_000, description="One round, or the table after it.")
]
Category = Annotated[str | None, QueryParameter(max_length=200)]
Ascii = Annotated[bool, QueryParameter(name="ascii", description="Write the names of a TRF without accents.")]


@post("/imports", role=Role.ORGANISER, body=bytes, answer=Import, idempotent=True)
async def import_tournament(
    ctx: ThisRequest,
    chosen: ChosenId = None,
    preview: Preview = False,
    private: FromQuery[bool] = False,
    encoding: Encoding = None,
    name: Annotated[
        str | None, QueryParameter(min_length=1, max_length=200, description="For a file that names none.")
    ] = None,
    rules: Annotated[
        str, QueryParameter(max_length=4000, description="A JSON object of settings, over the file's.")
    ] = "{}",
) -> Response[Import]:
    """Make a tournament from the file in the body: TRF, USEBIO, PBN, .bws or an archive. All is stored, or none."""
    data, hints = await ctx.upload(), Hints(name or Hints.name, encoding, settings_in(rules), private)
    uuid = _uuid_for(ctx, data, (chosen, hints))
    log = await ctx.service.workers.run(
        imports.as_new_tournament, data, hints, import_context(ctx), uuid, seconds=SECONDS
    )
    if preview:
        return Response(log.summary, status_code=200)
    tournament = await _store(ctx, log, chosen or log.own_id)
    position = len(log.records)
    ctx.trace.tournament, ctx.trace.position = tournament.id, position
    stored = replace(log.summary, id=tournament.id, position=position, receipt=tournament.receipt(position))
    return Response(stored, status_code=201, headers={"location": f"/api/v1/tournaments/{tournament.id}"})


def settings_in(text: str) -> dict[str, Any]:
    try:
        return msgspec.json.decode(text, type=dict[str, Any])
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        raise Malformed("bad_parameter", '`rules` is a JSON object, such as {"edition": 2024}.', "rules") from None


def _uuid_for(ctx: RequestContext, data: bytes, options: object) -> str:
    """A request that is sent again with its key gets the same UUID, and so finds the tournament that it made."""
    if ctx.key is None:
        return str(uuid4())
    request = repr((ctx.caller.actor, ctx.key, options)).encode(errors="replace")
    return str(UUID(bytes=hashlib.sha256(request + data).digest()[:16], version=4))


async def _store(ctx: RequestContext, log: WholeLog, chosen: str | None) -> LoadedTournament:
    tournaments = ctx.service.tournaments
    taken = {listing.id for listing in await tournaments.list()}
    for candidate in [chosen] if chosen else ids_for(log.summary.name):
        if candidate not in taken:
            return await tournaments.adopt(candidate, log.uuid, log.records)
        if ctx.key and not log.own_id and (earlier := await tournaments.get(candidate)).uuid == log.uuid:
            return earlier
    raise Conflict("tournament_exists", f'There is already a tournament "{candidate}". Choose another id.', "id")


def import_context(ctx: RequestContext) -> Context:
    settings = ctx.service.settings
    return context_for(ctx.caller, server_time(), 0, Limits(settings.max_entrants, settings.max_rounds))


@post(f"{TOURNAMENT}/imports", status_code=200, body=bytes, idempotent=True)
async def import_into_tournament(ctx: ThisRequest, preview: Preview = False, encoding: Encoding = None) -> Addition:
    """Bring in an entry list (CSV, TSV, xlsx or pasted text) or results (PBN, USEBIO), skipping what is there.

    A list that names events enters every section.
    """
    data = await ctx.upload()
    work = (
        imports.as_addition,
        data,
        Hints(encoding=encoding),
        ctx.state,
        import_context(ctx),
        ctx.tournament.history.tournament,
    )
    addition, commands = await ctx.service.workers.run(*work, seconds=SECONDS)
    if preview:
        return addition
    commands = ctx.placed(commands)
    position = (await ctx.submit(commands)).position if commands else ctx.tournament.position
    return replace(addition, position=position, receipt=ctx.tournament.receipt(position))


class Export(Struct):
    format: str
    title: str
    file: str
    path: Annotated[
        str,
        Meta(
            description="Relative to /api/v1. Ask with the same `section`. Its `/warnings` says what the file "
            "cannot carry."
        ),
    ]


class Exports(Struct):
    exports: list[Export]


class Warnings(Struct):
    warnings: list[str]


@get(f"{TOURNAMENT}/exports", answer=Exports)
async def list_exports(ctx: ThisRequest) -> Response[bytes]:
    """List the files that this tournament can be written as."""
    state, name = ctx.view_cache().state, ctx.tournament.id
    exports = [
        Export(writer.name, writer.title, _file_name(ctx, writer), f"/tournaments/{name}/exports/{writer.name}")
        for writer in registry.writers().values()
        if writer.fits(state)
    ]
    return ctx.cached(msgspec.json.encode(Exports(exports)))


@get(f"{TOURNAMENT}/exports/{{kind:str}}", answer=bytes)
async def export_file(
    ctx: ThisRequest, kind: FromPath[str], number: Round = None, category: Category = None, plain: Ascii = False
) -> Response[bytes]:
    """Download the tournament as a file, holding only what the caller may see."""
    writer = registry.writer_for(ctx.view_cache().state, kind)
    written = await _written(ctx, kind, Wanted(number, category, plain))
    headers = {
        "content-disposition": f'attachment; filename="{_file_name(ctx, writer)}"',
        "roundbook-warnings": str(len(written.warnings)),
    }
    return ctx.cached(written.content, writer.media_type, headers=headers)


@get(f"{TOURNAMENT}/exports/{{kind:str}}/warnings", answer=Warnings)
async def export_warnings(
    ctx: ThisRequest, kind: FromPath[str], number: Round = None, category: Category = None, plain: Ascii = False
) -> Response[bytes]:
    """Say what the tournament holds that this file cannot carry, or that the caller may not see."""
    written = await _written(ctx, kind, Wanted(number, category, plain))
    return ctx.cached(msgspec.json.encode(Warnings(written.warnings)))


def _file_name(ctx: RequestContext, writer: Writer) -> str:
    """With several sections it holds the section's id, so that one download does not overwrite another."""
    several = len(ctx.tournament.history.tournament.sections) > 1 and not writer.write_all
    return ctx.tournament.id + (f"-{ctx.state.id}" if several else "") + writer.ending


_kept: LRUCache[Hashable, Written] = LRUCache(KEPT_EXPORTS)


async def _written(ctx: RequestContext, kind: str, wanted: Wanted) -> Written:
    """Readers take turns, so that however many download, a worker is left for the director's pairing."""
    own, tournament = ctx.view_cache(), ctx.tournament
    writer, seen, behind = registry.writer_for(own.state, kind), own, []
    if writer.for_public:
        limit = own.audience.section if own.state.private else None
        language = own.audience.language or ctx.service.views.languages.first_of([own.state.hall_language])
        audience = Audience(delay=max(own.audience.delay, public_delay(tournament)), section=limit, language=language)
        seen = ctx.service.views.cache(tournament, audience)
        if seen.position < own.position:
            behind = [f"The public is {audience.delay} seconds behind, and so is this file. Export it again later."]
    states = [each.state for each in seen.sections(None if writer.write_all else own.state.id)]
    unfiltered = ctx.state
    key = (tournament.uuid, seen.position, tournament.position, seen.audience, own.state.id, kind, wanted)
    async with nullcontext() if key in _kept else ctx.service.queues.files.turn(ctx.reader):
        if (written := _kept.get(key)) is None:
            if writer.write_all:
                made = await ctx.service.workers.run_in_turn(writer.write_all, states, seconds=SECONDS)
            else:
                made = await ctx.service.workers.run_in_turn(registry.write, states[0], kind, wanted, seconds=SECONDS)
                left_out = await aside(lambda: withheld(writer, unfiltered, states[0]))
                made = Written(made.content, left_out + made.warnings)
            written = _kept[key] = made
    return Written(written.content, behind + written.warnings)
