"""Self-registration. Anyone may ask while it is open, and only the desk sees the requests."""

from typing import Annotated

from litestar import Response, delete, get, post, put
from litestar.params import FromPath, QueryParameter
from msgspec import Meta, Struct

from roundbook.domain.model.messages import Role
from roundbook.domain.model.phrases import phrase
from roundbook.domain.model.refusal import Forbidden
from roundbook.service.api.context import RequestContext, ThisRequest
from roundbook.service.api.routes.players import RegisteredPlayer, as_listed
from roundbook.service.refusals import TooMany
from roundbook.service.register import sign_ups
from roundbook.service.register.sign_ups import Asked, Mode, SignUp, SignUps
from roundbook.service.runtime.submission import Ack
from roundbook.service.wall_clock import server_time

_TOO_OFTEN = phrase("refusal.too_often", "Too many requests have come from here. Wait a moment, or go to the desk.")

SETTING = "/tournaments/{t:str}/sign-up"
REQUESTS = "/tournaments/{t:str}/sign-ups"
REQUEST = REQUESTS + "/{request_id:str}"
_FRESH = {"cache-control": "no-store"}


class SignUpSetting(Struct, forbid_unknown_fields=True):
    mode: Annotated[Mode, Meta(description="What players may ask for. `enter` allows checking in too.")]


class SignUpStatus(Struct):
    request: str
    status: Annotated[str, Meta(description="`waiting`, `accepted` or `declined`.")]


class WaitingSignUp(Struct):
    request: str
    section: str
    asks: SignUp
    checks_in: Annotated[str | None, Meta(description="The name of the entrant whom accepting checks in.")]
    known: Annotated[list[RegisteredPlayer], Meta(description="Those of the register whom accepting enters.")]


class WaitingSignUps(Struct):
    mode: str
    requests: list[WaitingSignUp]


@get(SETTING, answer=SignUpSetting)
async def read_sign_up(ctx: ThisRequest) -> Response[dict[str, str]]:
    """Say whether players may ask to enter or to check in from their phones."""
    return Response(
        {"mode": "off" if ctx.view_cache().state.finished else SignUps(ctx.tournament).mode}, headers=_FRESH
    )


@put(SETTING, body=SignUpSetting, whole=True)
async def set_sign_up(ctx: ThisRequest) -> SignUpSetting:
    """Open or close self-registration, for all sections. It is off until it is set."""
    setting = await ctx.body(SignUpSetting)
    await SignUps(ctx.tournament).set_mode(setting.mode)
    return setting


@post(REQUESTS, role=None, status_code=202, body=SignUp)
async def ask_to_sign_up(ctx: ThisRequest) -> SignUpStatus:
    """Ask to enter, or to check in. The answer is the same whoever is in the register."""
    asks = await ctx.body(SignUp)
    if wait := ctx.service.sign_up_limit.spend(ctx.address):
        raise TooMany("too_many_requests", _TOO_OFTEN, wait)
    return SignUpStatus(await SignUps(ctx.tournament).ask(asks, ctx.view_cache().state, server_time()), "waiting")


@get(REQUEST, answer=SignUpStatus)
async def read_sign_up_status(ctx: ThisRequest, request_id: FromPath[str]) -> Response[SignUpStatus]:
    """Say whether the desk has decided a request."""
    return Response(SignUpStatus(request_id, SignUps(ctx.tournament).get(request_id).status), headers=_FRESH)


@get(REQUESTS, role=Role.DIRECTOR, across=True)
async def list_sign_ups(ctx: ThisRequest) -> WaitingSignUps:
    """List the requests that wait for the desk, oldest first, each with what accepting it would do."""
    own, listed = SignUps(ctx.tournament), []
    waiting = own.waiting()
    book = await ctx.service.register.refresh() if waiting else ctx.service.register.book
    for request, asked in waiting:
        state, asks = ctx.tournament.history.tournament.sections.get(asked.section), asked.asks
        if state and ctx.caller.section in (None, state.id):
            entrant = sign_ups.already_entered(state, asks)
            name = state.entrant(entrant).person.name if entrant in state.ids and entrant else entrant
            typed = [] if entrant else [(asks.name, asks.member_id), (asks.partner, "")]
            records = filter(None, (sign_ups.recognised(book, *each, asks.club) for each in typed))
            known = [as_listed(each, each.player, brief=True) for each in records]
            listed.append(WaitingSignUp(request, state.id, asks, name, known))
    return WaitingSignUps(own.mode, listed)


def _within_reach(ctx: RequestContext, request: str) -> Asked:
    asked = SignUps(ctx.tournament).get(request)
    if ctx.caller.section not in (None, asked.section):
        raise Forbidden("other_section", "This request is for another section. Ask its director.")
    return asked


@post(f"{REQUEST}/accept", status_code=200, across=True)
async def accept_sign_up(
    ctx: ThisRequest,
    request_id: FromPath[str],
    as_typed: Annotated[bool, QueryParameter(description="They are new, though their name is known.")] = False,
) -> Ack:
    """Enter and check in those who asked, with their details from the register if it knows them."""
    asked, book = _within_reach(ctx, request_id), await ctx.service.register.refresh()
    state = ctx.tournament.history.tournament.section(asked.section)
    commands = await ctx.filled_in(sign_ups.granting(request_id, asked, state, book, as_typed), keep=True)
    ack = await ctx.submit(commands)
    await SignUps(ctx.tournament).decide(request_id, "accepted")
    return ack


@delete(REQUEST, across=True)
async def decline_sign_up(ctx: ThisRequest, request_id: FromPath[str]) -> None:
    """Decline a request, and forget what it said."""
    if _within_reach(ctx, request_id).status == "waiting":
        await SignUps(ctx.tournament).decide(request_id, "declined")
