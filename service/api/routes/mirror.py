"""Mirroring: the routes of the hall that pushes, and those of the mirror that takes the pushes."""

from typing import Annotated

from litestar import delete, get, post, put
from litestar.params import PathParameter
from msgspec import Meta, Struct
from msgspec.structs import asdict

from roundbook.domain.commands.setup import TournamentId
from roundbook.domain.model.messages import Role
from roundbook.domain.model.values import Name
from roundbook.service.api.context import ThisRequest
from roundbook.service.api.routes.links import NewLink, entry_of
from roundbook.service.mirror.line import read_link
from roundbook.service.mirror.messages import MOST_BYTES, Handover, Held, MirrorState, Push
from roundbook.service.mirror.receiver import LINK_NAME, check_mirrored

MIRROR = "/tournaments/{t:str}/mirror"

PushedId = Annotated[str, PathParameter(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*$(?!\n)", max_length=64)]


class MirrorAddress(Struct, kw_only=True, forbid_unknown_fields=True):
    url: Annotated[str, Meta(max_length=2000, description="The mirror's address, or a whole link with its token.")]
    token: Annotated[str, Meta(max_length=1000, description="The mirror's, unless `url` holds it.")] | None = None


class TakeOver(MirrorAddress, kw_only=True):
    tournament: TournamentId


class TakenOver(Struct):
    id: str
    position: int
    receipt: str


class MirrorLinkTerms(Struct, forbid_unknown_fields=True):
    name: Name = LINK_NAME


def _state(ctx: ThisRequest) -> MirrorState:
    if source := ctx.tournament.source:
        return ctx.service.mirror_receiver.state(ctx.tournament, source)
    return ctx.service.mirror_sender.state(ctx.tournament)


@get(MIRROR, role=Role.DIRECTOR, across=True)
async def read_mirror(ctx: ThisRequest) -> MirrorState:
    """Say whether the tournament's mirror is current. On the mirror, say whether a push has been refused."""
    return _state(ctx)


@put(MIRROR, role=Role.ORGANISER, service_wide=True, body=MirrorAddress)
async def set_mirror(ctx: ThisRequest) -> MirrorState:
    """Push the tournament to another roundbook from now on. Only an organiser of the whole service may."""
    wanted = await ctx.body(MirrorAddress)
    await ctx.service.mirror_sender.start(ctx.tournament, *read_link(wanted.url, wanted.token))
    return _state(ctx)


@delete(MIRROR, role=Role.ORGANISER, service_wide=True)
async def stop_mirror(ctx: ThisRequest) -> None:
    """Stop pushing. The mirror keeps what it has, and later erasures do not reach it."""
    await ctx.service.mirror_sender.stop(ctx.tournament)


@post("/take-overs", role=Role.ORGANISER, body=TakeOver)
async def take_over(ctx: ThisRequest) -> TakenOver:
    """Fetch a tournament from its mirror and run it here. The token is an organiser's there."""
    wanted = await ctx.body(TakeOver)
    tournament = await ctx.service.mirror_sender.take_over(wanted.tournament, *read_link(wanted.url, wanted.token))
    ctx.trace.tournament = tournament.id
    return TakenOver(tournament.id, tournament.position, tournament.receipt(tournament.position))


@post(["/mirror-links", "/tournaments/{t:str}/mirror-links"], role=Role.ORGANISER, body=MirrorLinkTerms)
async def make_mirror_link(ctx: ThisRequest) -> NewLink:
    """Make a link that can only push one tournament here: the one named, or else the first new one that it brings."""
    name, links = (await ctx.body(MirrorLinkTerms)).name, ctx.service.access.links
    if tournament := ctx.tournament_if_any:
        check_mirrored(tournament)
        link, token = await links.make_for_mirroring(name, ctx.caller, tournament.id, tournament.uuid)
    else:
        link, token = await links.make_for_mirroring(name, ctx.caller)
    return NewLink(**asdict(entry_of(link)), token=token, url=f"{ctx.sites[0]}/#mirror={token}")


@post("/mirrored/{tournament:str}", role=Role.ORGANISER, mirroring=True, status_code=200, body=Push)
async def take_push(ctx: ThisRequest, tournament: PushedId) -> Held:
    """Take what another roundbook pushes, and say what is held. A link for mirroring may call this and no more."""
    held = await ctx.service.mirror_receiver.take(tournament, await ctx.body(Push, MOST_BYTES), ctx.caller)
    ctx.trace.tournament, ctx.trace.position = tournament, held.position
    return held


@post(f"{MIRROR}/handover", role=Role.ORGANISER, status_code=200)
async def hand_over(ctx: ThisRequest) -> Handover:
    """Give a mirrored tournament to the roundbook that is taking it over, and revoke the links that fed it."""
    return await ctx.service.mirror_receiver.hand_over(ctx.tournament, ctx.caller)
