"""Links, the public's delay, and `me`. Each link route exists for one tournament, and for all of them at once."""

from datetime import UTC, datetime
from typing import Annotated

from litestar import delete, get, patch, post, put
from litestar.params import FromPath
from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from roundbook.domain.model.courts import courts_of
from roundbook.domain.model.messages import Role
from roundbook.domain.model.values import FIRST_SECTION
from roundbook.service.access.gate import public_delay, set_public_delay
from roundbook.service.access.links import Delay, Link, OverlayTerms, Terms
from roundbook.service.api.context import RequestContext, ThisRequest


class Me(Struct, kw_only=True):
    """What a token allows. `role` is null where it allows no more than none would."""

    actor: str
    name: str
    role: Role | None
    tournament: Annotated[str | None, Meta(description="The one tournament that it is for; null for all.")]
    table: int | None
    section: Annotated[str | None, Meta(description="The one section that it is for; null for all.")]
    broadcast: bool
    producer: bool
    audit: bool
    delay: int
    team: Annotated[str | None, Meta(description="The team whose captain holds it.")]
    erasures: Annotated[
        int, Meta(description="For an official: how many the tournament has had. Drop stored names when it rises.")
    ] = 0


class LinkEntry(Struct, kw_only=True):
    """A link, without its token."""

    id: Annotated[str, Meta(description="The actor that the log records.")]
    name: str
    role: Role
    tournament: str | None
    table: int | None
    section: Annotated[str | None, Meta(description="The one section that it is for; null for all.")]
    broadcast: bool
    producer: bool
    audit: bool
    delay: int
    team: Annotated[str | None, Meta(description="The team whose captain holds it.")]
    screen: Annotated[str | None, Meta(description="The screen whose programme is all that it reads.")]
    overlay: Annotated[bool, Meta(description="Whether it was made for overlay addresses.")]
    behind_public: Annotated[bool, Meta(description="Whether the public delay holds it back too.")]
    mirror: Annotated[bool, Meta(description="Whether it can only push a tournament to this mirror.")]
    made_by: str
    made_at: datetime
    revoked_at: datetime | None


class NewLink(LinkEntry, kw_only=True):
    """A link, with the token that is shown this once."""

    token: str
    url: Annotated[str, Meta(description="The sign-in address, as devices at the venue reach it.")]


class LinkList(Struct):
    links: list[LinkEntry]


class Delayed(Struct, forbid_unknown_fields=True):
    delay: Delay


class Addresses(Struct):
    addresses: Annotated[list[str], Meta(description="The likeliest first.")]
    open: Annotated[bool, Meta(description="False while only this machine can connect; --lan opens the service.")]


def _moment(milliseconds: int) -> datetime:
    return datetime.fromtimestamp(milliseconds // 1000, UTC)


def entry_of(link: Link) -> LinkEntry:
    plain = {name: getattr(link, name) for name in LinkEntry.__struct_fields__}
    plain |= {"made_at": _moment(link.made_at), "revoked_at": link.revoked_at and _moment(link.revoked_at)}
    return LinkEntry(**plain)


@get(["/me", "/tournaments/{t:str}/me"], across=True, topic="overview")
async def me(ctx: ThisRequest) -> Me:
    """Say whose token this is, and what it allows."""
    link = ctx.service.access.links.get(ctx.caller.actor)
    caller = link.caller() if link and ctx.tournament_if_any is None else ctx.caller
    others = ("tournament", "team", "erasures")
    allowed = {name: getattr(caller, name) for name in Me.__struct_fields__ if name not in others}
    allowed["erasures"] = ctx.tournament.erasures() if ctx.tournament_if_any and caller.role else 0
    return Me(**allowed, team=link.team if link and caller.role else None, tournament=link.tournament if link else None)


@get(["/links", "/tournaments/{t:str}/links"], across=True, role=Role.DIRECTOR)
async def list_links(ctx: ThisRequest) -> LinkList:
    """List links, revoked ones too."""
    links = ctx.service.access.links.of(ctx.tournament_if_any)
    return LinkList([entry_of(link) for link in links if ctx.caller.section in (None, link.section)])


@post(["/links", "/tournaments/{t:str}/links"], across=True, role=Role.DIRECTOR, body=Terms)
async def make_link(ctx: ThisRequest) -> NewLink:
    """Make a named link. A director can make them for scorers and viewers; an organiser, for any role."""
    terms = await ctx.body(Terms)
    if terms.table and ctx.tournament_if_any and len((whole := ctx.tournament.history.tournament).sections) > 1:
        named = terms.section or ctx.caller.section
        if named or not (whole.section(ctx.section).courts if ctx.section else courts_of(whole)):
            terms = replace(terms, section=named or ctx.section or FIRST_SECTION)
    if terms.team and ctx.tournament_if_any:
        terms = replace(terms, section=terms.section or ctx.caller.section or ctx.section)
    return _new(ctx, *await ctx.service.access.links.make(terms, ctx.tournament_if_any, ctx.caller))


@post("/tournaments/{t:str}/overlay-links", producer=True, across=True, body=OverlayTerms)
async def make_overlay_link(ctx: ThisRequest) -> NewLink:
    """Make a read-only link for overlay addresses. It is delayed as the public is, unless it is `live`."""
    terms = await ctx.body(OverlayTerms)
    return _new(ctx, *await ctx.service.access.links.make_for_overlays(terms, ctx.tournament, ctx.caller))


@put("/tournaments/{t:str}/overlay-links/{link:str}", producer=True, across=True, body=OverlayTerms)
async def change_overlay_link(ctx: ThisRequest, link: FromPath[str]) -> LinkEntry:
    """Change what an overlay link sees. Its token stays the same."""
    terms = await ctx.body(OverlayTerms)
    return entry_of(await ctx.service.access.links.set_overlay_terms(link, terms, ctx.tournament, ctx.caller))


def _new(ctx: RequestContext, link: Link, token: str) -> NewLink:
    return NewLink(**asdict(entry_of(link)), token=token, url=f"{ctx.sites[0]}/#token={token}")


@patch(["/links/{link:str}", "/tournaments/{t:str}/links/{link:str}"], across=True, role=Role.DIRECTOR, body=Delayed)
async def change_link_delay(ctx: ThisRequest, link: FromPath[str]) -> LinkEntry:
    """Change the delay of a viewer's link. Its token stays the same."""
    delay = (await ctx.body(Delayed)).delay
    return entry_of(await ctx.service.access.links.set_delay(link, delay, ctx.tournament_if_any, ctx.caller))


@delete(
    ["/links/{link:str}", "/tournaments/{t:str}/links/{link:str}"], across=True, role=Role.DIRECTOR, status_code=200
)
async def revoke_link(ctx: ThisRequest, link: FromPath[str]) -> LinkEntry:
    """Revoke a link, and close its sockets."""
    return entry_of(await ctx.service.access.links.revoke(link, ctx.tournament_if_any, ctx.caller))


@get("/tournaments/{t:str}/public-delay")
async def read_public_delay(ctx: ThisRequest) -> Delayed:
    """Say how far behind everything that needs no token is held."""
    return Delayed(public_delay(ctx.tournament))


@put("/tournaments/{t:str}/public-delay", whole=True, role=Role.DIRECTOR, body=Delayed)
async def change_public_delay(ctx: ThisRequest) -> Delayed:
    """Hold everything that needs no token behind. Give the hall's own screens a viewer's link, and they stay live."""
    wanted = await ctx.body(Delayed)
    await set_public_delay(ctx.tournament, wanted.delay)
    return wanted


@get("/addresses")
async def addresses(ctx: ThisRequest) -> Addresses:
    """List the addresses by which phones and screens reach the service, for QR codes."""
    settings = ctx.service.settings
    return Addresses(ctx.sites, open=bool(settings.public_url) or not settings.loopback_only)
