"""Same as last week, and the address and table cards that serve every week."""

import hashlib
from typing import Annotated
from uuid import UUID, uuid4

from litestar import Response, delete, get, post
from litestar.params import FromPath
from msgspec import Meta, Struct, json

from roundbook.domain.commands.setup import TournamentId
from roundbook.domain.model.messages import Limits, Role
from roundbook.domain.model.refusal import Conflict
from roundbook.domain.model.values import SectionId, TableNumber
from roundbook.service.access.links import digest_of
from roundbook.service.api.context import RequestContext, ThisRequest
from roundbook.service.api.routes.tournaments import ids_for
from roundbook.service.club.repeats import Repeat, same_settings, sealed_copy
from roundbook.service.club.weekly import MOST_CARDS, TableCard
from roundbook.service.refusals import Unauthorised
from roundbook.service.runtime.loaded import LoadedTournament
from roundbook.service.runtime.submission import context_for
from roundbook.service.wall_clock import server_time

WEEKLY = "/weekly/{name:str}"
SECONDS = 120


class Repeated(Struct):
    id: str
    position: int
    receipt: str
    series: Annotated[list[str], Meta(description="The ids of the series that it has joined.")]
    weekly: Annotated[str | None, Meta(description="The name in its weekly address, `/weekly/{name}`.")]


class WeeklyTournament(Struct, forbid_unknown_fields=True):
    tournament: TournamentId


class WeeklyAddress(Struct):
    name: str
    cards: Annotated[list[str], Meta(description="The ids of the table cards that are in force.")]


class CardsWanted(Struct, forbid_unknown_fields=True):
    tables: Annotated[list[TableNumber], Meta(min_length=1, max_length=MOST_CARDS)]
    section: SectionId | None = None


class NewCard(Struct):
    id: str
    table: int
    code: Annotated[str, Meta(description="Shown this once. The card's address is `/weekly/{name}#card=CODE`.")]


class NewCards(Struct):
    cards: list[NewCard]


class Scan(Struct, forbid_unknown_fields=True):
    code: Annotated[str, Meta(max_length=200)]


class TableAdmission(Struct):
    tournament: str
    table: int
    section: str | None
    token: Annotated[str, Meta(description="A scorer's, for this table in this tournament alone.")]


@post("/repeats", role=Role.ORGANISER, body=Repeat, idempotent=True)
async def repeat_tournament(ctx: ThisRequest) -> Response[Repeated]:
    """Make a tournament with an old one's rules, sections, prizes, courts, look, public delay and privacy."""
    asked, service = await ctx.body(Repeat), ctx.service
    old = await service.tournaments.get(asked.tournament)
    new = await _copy(ctx, old, asked)
    ctx.trace.tournament, ctx.trace.position = new.id, new.position
    series = await service.series.follow(old, new) if asked.series else []
    weekly = await service.weeklies.follow(old, new) if asked.weekly else None
    repeated = Repeated(new.id, new.position, new.receipt(new.position), series, weekly)
    return Response(repeated, headers={"location": f"/api/v1/tournaments/{new.id}"})


async def _copy(ctx: RequestContext, old: LoadedTournament, asked: Repeat) -> LoadedTournament:
    """A request that is sent again with its key gets the same UUID, and so finds the tournament that it made."""
    tournaments, settings, now = ctx.service.tournaments, ctx.service.settings, server_time()
    request = hashlib.sha256(json.encode((ctx.caller.actor, ctx.key, asked))).digest()
    uuid = str(UUID(bytes=request[:16], version=4) if ctx.key else uuid4())
    if ctx.key and (earlier := await tournaments.find(uuid, asked.id or "")):
        return earlier
    name, day = asked.name or old.state.name, (asked.day or old.state.local(now).date()).isoformat()
    context = context_for(ctx.caller, now, 0, Limits(settings.max_entrants, settings.max_rounds))
    work = old.history.tournament, name, day, asked.entrants, context, uuid
    records = await ctx.service.workers.run(sealed_copy, *work, seconds=SECONDS)
    taken = {each.id for each in await tournaments.list()}
    for candidate in [asked.id] if asked.id else ids_for(f"{name[:38]} {day}"):
        if candidate not in taken:
            return await tournaments.adopt(candidate, uuid, records, same_settings(old, now))
    raise Conflict("tournament_exists", f'There is already a tournament "{candidate}". Choose another id.', "id")


@post("/weekly", role=Role.ORGANISER, status_code=200, body=WeeklyTournament)
async def open_weekly_address(ctx: ThisRequest) -> WeeklyAddress:
    """Give a tournament's weekly address, making one if it has none."""
    tournament = await ctx.service.tournaments.get((await ctx.body(WeeklyTournament)).tournament)
    name = await ctx.service.weeklies.begin(tournament)
    return WeeklyAddress(name, [_card_id(digest) for digest in await ctx.service.weeklies.cards(name)])


@get(WEEKLY)
async def read_weekly_address(ctx: ThisRequest, name: FromPath[str]) -> WeeklyTournament:
    """Say which tournament a weekly address leads to now."""
    tournament = await ctx.service.weeklies.current(name)
    if tournament.state.private and ctx.service.access.caller(ctx.caller.actor, tournament).role is None:
        raise Unauthorised("private_tournament", "This event is private. Ask its organiser for a link.")
    return WeeklyTournament(tournament.id)


@post(f"{WEEKLY}/cards", role=Role.ORGANISER, body=CardsWanted)
async def make_weekly_cards(ctx: ThisRequest, name: FromPath[str]) -> NewCards:
    """Make table cards that work in whichever of the weekly tournaments is on."""
    wanted = await ctx.body(CardsWanted)
    codes = await ctx.service.weeklies.add_cards(name, [TableCard(table, wanted.section) for table in wanted.tables])
    return NewCards([NewCard(_card_id(digest_of(c)), table, c) for table, c in zip(wanted.tables, codes, strict=True)])


@delete(f"{WEEKLY}/cards", role=Role.ORGANISER)
async def withdraw_weekly_cards(ctx: ThisRequest, name: FromPath[str]) -> None:
    """End all the table cards of a weekly address, and the links that they have given."""
    await ctx.service.weeklies.withdraw_cards(name)


@post(f"{WEEKLY}/scans", role=None, status_code=200, body=Scan)
async def scan_weekly_card(ctx: ThisRequest, name: FromPath[str]) -> TableAdmission:
    """Turn a table card's code into that table's link for the tournament that is on."""
    tournament, card, token = await ctx.service.weeklies.scan(name, (await ctx.body(Scan)).code)
    return TableAdmission(tournament.id, card.table, card.section, token)


def _card_id(digest: str) -> str:
    return f"card-{digest[:16]}"


ROUTES = [
    repeat_tournament,
    open_weekly_address,
    read_weekly_address,
    make_weekly_cards,
    withdraw_weekly_cards,
    scan_weekly_card,
]
