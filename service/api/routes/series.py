"""Series, members' pages, and the club's results site."""

from collections.abc import Callable
from typing import Annotated, TypeVar
from weakref import WeakKeyDictionary

from litestar import Response, delete, get, patch, post
from litestar.params import FromPath, PathParameter, QueryParameter
from msgspec import Meta, Struct, json
from msgspec.structs import asdict

from roundbook.domain.model.language import ENGLISH, Language
from roundbook.domain.model.messages import Role
from roundbook.domain.model.refusal import Unknown
from roundbook.projections.series.member_page import MemberPage, member_page
from roundbook.projections.series.table import Season, SeriesTable, SeriesWhy
from roundbook.projections.series.terms import Counted, Scoring
from roundbook.service.api.context import RequestContext, ThisRequest
from roundbook.service.api.routes.tournaments import ids_for
from roundbook.service.club.series import NewSeries, SeriesChange
from roundbook.service.club.website import club_site
from roundbook.service.formats.tables.series import series_table
from roundbook.service.formats.tables.sheets import csv_file
from roundbook.service.runtime.queues import aside

T = TypeVar("T")

SERIES = "/series/{series:str}"

Category = Annotated[str | None, QueryParameter(max_length=200, description="Only those in this category.")]
Top = Annotated[int | None, QueryParameter(ge=1, le=100_000, description="Only the first rows.")]
KEY = "A row's `member`: a tournament's id, a dot, and a person's number there."


class ListedSeries(Struct):
    id: str
    name: str
    tournaments: int
    last_day: str


class SeriesList(Struct):
    series: Annotated[list[ListedSeries], Meta(description="The one with the latest tournament first.")]


class SeriesTerms(Scoring, frozen=True, kw_only=True):
    id: str
    name: str
    tournaments: list[Counted]


class SeriesDoubts(Struct):
    warnings: list[str]


@get("/series", answer=SeriesList)
async def list_series(
    ctx: ThisRequest,
    tournament: Annotated[str | None, QueryParameter(max_length=64, description="Only those that count it.")] = None,
) -> Response[bytes]:
    """List the series. One that has no public tournament is listed only for officials."""
    listed = [
        ListedSeries(key, series.name, len(own), own[-1].days[0] if own else "")
        for key, series, own in await ctx.service.series.listed(ctx.caller.audience.official)
        if tournament is None or any(each.id == tournament for each in own)
    ]
    return ctx.cached(json.encode(SeriesList(listed)))


@post("/series", role=Role.ORGANISER, body=NewSeries)
async def create_series(ctx: ThisRequest) -> SeriesTerms:
    """Make a table over several tournaments. Without an `id`, one is made from the name."""
    new = await ctx.body(NewSeries)
    taken = {key for key, _ in ctx.service.series.items()}
    key = new.id or next(each for each in ids_for(new.name) if each not in taken)
    await ctx.service.series.add(key, new)
    return await _terms(ctx, key)


@get(SERIES, role=Role.DIRECTOR)
async def read_series(ctx: ThisRequest, series: FromPath[str]) -> SeriesTerms:
    """Read what a series counts, and how."""
    return await _terms(ctx, series)


@patch(SERIES, role=Role.ORGANISER, body=SeriesChange)
async def change_series(ctx: ThisRequest, series: FromPath[str]) -> SeriesTerms:
    """Change some of a series' terms. `tournaments` replaces the whole list."""
    await ctx.service.series.change(series, await ctx.body(SeriesChange))
    return await _terms(ctx, series)


@delete(SERIES, role=Role.ORGANISER)
async def delete_series(ctx: ThisRequest, series: FromPath[str]) -> None:
    """Delete a series. Its tournaments stay as they are."""
    await ctx.service.series.remove(series)


async def _terms(ctx: RequestContext, key: str) -> SeriesTerms:
    series = await ctx.service.series.get(key)
    ids = {head.uuid: head.id for head in await ctx.service.tournaments.heads()}
    present = (each for each in series.included if each.tournament.uuid in ids)
    tournaments = [Counted(ids[each.tournament.uuid], each.section, each.weight) for each in present]
    return SeriesTerms(id=key, name=series.name, tournaments=tournaments, **asdict(series.scoring))


_encoded: WeakKeyDictionary[Season, dict[object, bytes]] = WeakKeyDictionary()
"""Open pages ask every few seconds, so each whole table is encoded once for as long as it stands."""


@get(f"{SERIES}/standings", answer=SeriesTable)
async def read_series_standings(
    ctx: ThisRequest, series: FromPath[str], category: Category = None, top: Top = None
) -> Response[bytes]:
    """Read the table. Only a director of all tournaments sees private ones in it, or ahead of a public delay."""
    language = _language(ctx)
    key = category, top, language.code
    async with ctx.service.queues.club.turn(ctx.reader):
        season = await ctx.service.series.season(series, ctx.caller.audience)
        kept = _encoded.setdefault(season, {})
        if key not in kept:
            if len(kept) >= 32:
                kept.clear()
            kept[key] = await aside(lambda: json.encode(season.table(category, top, language)))
        return ctx.cached(kept[key])


@get(f"{SERIES}/why", answer=SeriesWhy)
async def explain_series_place(
    ctx: ThisRequest,
    series: FromPath[str],
    member: Annotated[str, QueryParameter(max_length=100, description=KEY)],
    category: Category = None,
) -> Response[bytes]:
    """Show each of someone's results, whether it counted, and its tournament's receipt."""
    return ctx.cached(await _ask(ctx, series, lambda season: json.encode(season.why(member, category, _language(ctx)))))


@get(f"{SERIES}/warnings", role=Role.DIRECTOR)
async def read_series_warnings(ctx: ThisRequest, series: FromPath[str]) -> SeriesDoubts:
    """Say what may make the table differ from what the club expects, such as one person on two rows."""
    return SeriesDoubts(await _ask(ctx, series, Season.warnings))


@get(f"{SERIES}/exports/standings", answer=bytes)
async def export_series(ctx: ThisRequest, series: FromPath[str], category: Category = None) -> Response[bytes]:
    """Download the table as CSV."""
    content = await _ask(ctx, series, lambda season: csv_file(series_table(season.table(category))))
    return ctx.cached(content, "text/csv", headers=_saved_as(f"{series}-standings.csv"))


@get("/exports/site", role=Role.DIRECTOR, answer=bytes)
async def export_club_site(
    ctx: ThisRequest, series: Annotated[str | None, QueryParameter(max_length=64, description="Only this one.")] = None
) -> Response[bytes]:
    """Download a website of every series, with its tournaments and members, as the public may see them."""
    service = ctx.service
    ids = [series] if series else [key for key, _, _ in await service.series.listed(official=False)]
    if not ids:
        raise Unknown("unknown_series", "No series has a public tournament yet. Make one first.")
    async with service.queues.files.turn(ctx.reader):
        content = await club_site(
            ids, service.series, service.tournaments, service.views, service.workers, _language(ctx)
        )
    return ctx.cached(content, "application/zip", headers=_saved_as(f"{series or 'results'}-site.zip"))


@get("/members/{member:str}", answer=MemberPage)
async def read_member(
    ctx: ThisRequest,
    member: Annotated[str, PathParameter(max_length=100, description=KEY)],
    against: Annotated[str | None, QueryParameter(max_length=100, description="An opponent's `member`.")] = None,
) -> Response[bytes]:
    """Read someone's results in public tournaments, and their score against each opponent."""
    async with ctx.service.queues.club.turn(ctx.reader):
        members = await ctx.service.series.members(member.rpartition(".")[0], ctx.caller.delay)
        return ctx.cached(await aside(lambda: json.encode(member_page(members, member, against, _language(ctx)))))


async def _ask(ctx: RequestContext, series: str, question: Callable[[Season], T]) -> T:
    async with ctx.service.queues.club.turn(ctx.reader):
        season = await ctx.service.series.season(series, ctx.caller.audience)
        return await aside(lambda: question(season))


def _language(ctx: RequestContext) -> Language:
    return ctx.caller.language or ENGLISH


def _saved_as(name: str) -> dict[str, str]:
    return {"content-disposition": f'attachment; filename="{name}"'}


ROUTES = [
    list_series,
    create_series,
    read_series,
    change_series,
    delete_series,
    read_series_standings,
    explain_series_place,
    read_series_warnings,
    export_series,
    export_club_site,
    read_member,
]
