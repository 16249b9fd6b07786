"""The routes of named screens, the producer's choices, looks, and data for other graphics systems."""

from typing import Annotated

from litestar import Response, delete, get, patch, put
from litestar.params import FromPath, PathParameter, QueryParameter
from msgspec import Struct

from roundbook.domain.model.messages import Role
from roundbook.domain.model.refusal import Malformed, Unknown
from roundbook.domain.model.words import nearest
from roundbook.service.access.programmes import Programme
from roundbook.service.api.context import ThisRequest
from roundbook.service.screens import Screen, Screens
from roundbook.service.views.keys import key_in
from roundbook.service.views.screens import choices, logos, looks
from roundbook.service.views.screens.datasets import DATASETS, Selection
from roundbook.service.views.screens.formats import FORMATS

TOURNAMENT = "/tournaments/{t:str}"
SCREEN = ["/screens/{name:str}", f"{TOURNAMENT}/screens/{{name:str}}"]


class ScreenList(Struct):
    screens: list[Screen]


@get(["/screens", f"{TOURNAMENT}/screens"], whole=True, role=Role.DIRECTOR)
async def list_screens(ctx: ThisRequest) -> ScreenList:
    """List the screens that you may change, and say which are alive."""
    return ScreenList(await Screens(ctx.service, ctx.caller).listed())


@put(SCREEN, whole=True, role=Role.DIRECTOR, body=Programme)
async def set_screen(ctx: ThisRequest, name: FromPath[str]) -> Screen:
    """Add a screen, or change what it shows. Its address is `/screen/{name}`."""
    return await Screens(ctx.service, ctx.caller).set(name, await ctx.body(Programme))


@delete(SCREEN, whole=True, role=Role.DIRECTOR)
async def remove_screen(ctx: ThisRequest, name: FromPath[str]) -> None:
    """Remove a screen, and revoke its links."""
    await Screens(ctx.service, ctx.caller).remove(name)


@get("/screens/{name:str}/pulse", answer=Programme)
async def screen_pulse(ctx: ThisRequest, name: FromPath[str]) -> Response[Programme]:
    """Ask, as a screen, what to show. A screen that keeps asking is listed as alive."""
    programme = await Screens(ctx.service, ctx.caller).pulse(name.lower())
    return Response(programme, headers={"cache-control": "no-store"})


@patch(f"{TOURNAMENT}/producer", producer=True, body=choices.ChoicesChange)
async def change_choices(ctx: ThisRequest) -> choices.Choices:
    """Change what is on air."""
    change = await ctx.body(choices.ChoicesChange)
    seen = ctx.view_cache()
    change.check(seen.state)
    table, key = ctx.tournament.side_table(choices.SIDE_TABLE, choices.Choices), key_in(seen.state.id, choices.KEY)
    return await table.update(key, lambda stored: change.applied(stored or choices.choices_of(seen)))


@put(f"{TOURNAMENT}/look", whole=True, producer=True, body=looks.Look)
async def set_look(ctx: ThisRequest) -> looks.PageTheme:
    """Set the theme and colours."""
    look = await ctx.body(looks.Look)
    look.check()
    await ctx.tournament.side_table(looks.SIDE_TABLE, looks.Look).put(looks.KEY, look)
    return looks.ShowLooks().show(ctx.view_cache())


@get(f"{TOURNAMENT}/logo", across=True, topic="look")
async def read_logo(ctx: ThisRequest) -> Response[bytes]:
    """Fetch the event's logo."""
    if (logo := ctx.tournament.side_table(logos.SIDE_TABLE, logos.Logo).get(logos.KEY)) is None:
        raise Unknown("no_logo", "This tournament has no logo. Add one on the producer's page.")
    return ctx.cached(logo.content, logo.media_type, etag=f'"{logo.digest}"')


@put(f"{TOURNAMENT}/logo", whole=True, producer=True, body=bytes)
async def set_logo(ctx: ThisRequest) -> looks.PageTheme:
    """Set the logo: PNG, JPEG, WebP or SVG, up to 512 KB."""
    await ctx.tournament.side_table(logos.SIDE_TABLE, logos.Logo).put(logos.KEY, logos.read_logo(await ctx.upload()))
    return looks.ShowLooks().show(ctx.view_cache())


@delete(f"{TOURNAMENT}/logo", whole=True, producer=True)
async def remove_logo(ctx: ThisRequest) -> None:
    """Remove the logo."""
    await ctx.tournament.side_table(logos.SIDE_TABLE, logos.Logo).remove(logos.KEY)


@get(f"{TOURNAMENT}/graphics/{{file:str}}")
async def read_graphics(
    ctx: ThisRequest,
    file: Annotated[str, PathParameter(description=f"One of {', '.join(DATASETS)}, then .json, .csv, .xml or .txt.")],
    top: Annotated[int | None, QueryParameter(ge=1, le=100_000, description="Only the first rows.")] = None,
    category: Annotated[
        str | None, QueryParameter(max_length=200, description="Only this category's standings.")
    ] = None,
    match: Annotated[str | None, QueryParameter(max_length=16, description="Instead of the featured match.")] = None,
    table: Annotated[int | None, QueryParameter(ge=1, le=100_000, description="Instead of the featured match.")] = None,
    swap: Annotated[bool | None, QueryParameter(description="Whether the second side is on the left.")] = None,
    delay: Annotated[int, QueryParameter(ge=0, le=86_400, description="At least this many seconds behind.")] = 0,
    column: Annotated[str | None, QueryParameter(max_length=40, description="For .txt: the value's column.")] = None,
    row: Annotated[int, QueryParameter(ge=1, le=100_000, description="For .txt: its row, from 1.")] = 1,
) -> Response[bytes]:
    """Read flat rows of text for a graphics system, or one value as plain text, under the producer's delay."""
    name, _, suffix = file.partition(".")
    if name not in DATASETS or suffix not in (*FORMATS, "txt"):
        detail = f"Ask for one of {', '.join(DATASETS)}, as .json, .csv, .xml or .txt: for example, standings.csv."
        raise Unknown("unknown_dataset", detail, "file")
    dataset = DATASETS[name]
    wanted = Selection(top=top, category=category, match=match, table=table, swap=swap, delay=delay)
    rows = dataset.rows(ctx.view_cache(), wanted)
    if suffix in FORMATS:
        media_type, write = FORMATS[suffix]
        return ctx.cached(write(dataset.columns, rows), media_type)
    if column not in dataset.columns:
        hint = nearest(column or "", dataset.columns) or f" Choose from {', '.join(dataset.columns)}."
        raise Malformed("unknown_column", f"Name a column of {name} with `column=`.{hint}", "column")
    return ctx.cached(rows[row - 1][column].encode() if row <= len(rows) else b"", "text/plain")
