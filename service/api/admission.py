"""The check that every request to the API passes before its handler runs.

A route declares the least role that it takes, as in `@post(path, role=Role.SCORER)`. Unless it says otherwise, anyone
who may read the tournament may GET, and anything else takes a director. Two options make a route a director's, and
also open it to one kind of link: `officials=True` to an audit link (such a route must write nothing), and
`producer=True` to a producer's.

A link for one section is as good as none unless the address names that section. A route that concerns the whole
tournament refuses such a link with `whole=True`. One that keeps it to its section by itself says `across=True`.
A screen's link may call only a route whose `topic=` is one that its screen shows.
`mirroring=True` also opens a route to a link for mirroring. `service_wide=True` takes the role in the whole service.
Readers pause for every write, so a POST that only asks a question says `trial=True`.
"""

from collections.abc import Mapping
from contextlib import nullcontext
from typing import Any
from urllib.parse import parse_qs, parse_qsl

from litestar.types import ASGIApp, Receive, Scope, Send
from msgspec.structs import replace

from roundbook.domain.model.messages import Role
from roundbook.domain.model.refusal import Forbidden, Malformed
from roundbook.service.access.caller import ANONYMOUS
from roundbook.service.access.gate import confined, lowered, token_in
from roundbook.service.api.context import RequestContext
from roundbook.service.api.queries import tidied
from roundbook.service.api.trace import trace_of
from roundbook.service.parts import Service
from roundbook.service.refusals import Unauthorised, WithStatus
from roundbook.service.store.errors import Damaged

KEY = "roundbook.context"
READS = ("GET", "HEAD", "OPTIONS")
NAMED_TOPIC = "*"
"""As a route's `topic`: whichever its parameter `name` gives."""
PATIENCE = 2.0
"""How many seconds a read waits to reach its `min_position`."""

Options = Mapping[str, Any]


def least_role(route: Options, method: str) -> Role | None:
    """The role that a route takes; none if anyone may call it."""
    is_open = method in READS and not (route.get("officials") or route.get("producer"))
    role: Role | None = route.get("role", None if is_open else Role.DIRECTOR)
    return role


async def admit(
    service: Service, scope: Any, receive: Receive, route: Options, tournament_id: str | None
) -> RequestContext:
    """Let a request in to a route, or raise `Refused`."""
    access, trace, reading = service.access, trace_of(scope), scope["method"] in READS
    query = dict(parse_qsl(scope["query_string"].decode("latin-1"))) if scope["query_string"] else {}
    address = scope["client"][0] if scope["client"] else ""

    token = token_in(trace.headers, query.get("token") if reading else None)
    if token is None and not reading and "token" in query:
        detail = "A token in the address gives read access only. Send it as `Authorization: Bearer TOKEN`."
        raise Unauthorised("read_only_token", detail)
    tournament = None
    if tournament_id is not None:
        try:
            tournament, caller = await access.admit(tournament_id, token, address)
            trace.tournament = tournament.id
        except Damaged:
            if not route.get("even_if_damaged"):
                raise
    if tournament is None:
        caller = access.caller(await access.sign_in(token, address), None)
    trace.actor = caller.actor
    if reading and query:
        caller = lowered(caller, query.get("as"))
        if query.get("lang"):
            caller = replace(caller, language=service.views.languages.get(query["lang"]))
    if tournament and route.get("whole"):
        caller.require_whole()
    elif tournament and not route.get("across"):
        caller = confined(caller, tournament, query.get("section"), least_role(route, scope["method"]) is not None)
    if caller.topics is not None:
        caller.require_topic(_topic_read(route, scope["query_string"]))

    invited = (caller.audit and route.get("officials")) or (caller.producer and route.get("producer"))
    invited = invited or (caller.team and route.get("captains"))
    invited = invited or (caller.mirror and route.get("mirroring"))
    if not invited and (role := least_role(route, scope["method"])):
        caller.require(role)
        if route.get("service_wide") and not access.caller(caller.actor, None).may_act_as(role):
            raise Forbidden("role_too_low", f"Only the {role} of the whole service may do this. Ask them.")
    ctx = RequestContext(scope, receive, service, tournament, caller, query.get("section"))
    if not reading and caller.actor != ANONYMOUS:
        access.count_write(caller)
    if tournament and reading and "min_position" in query:
        await _reach(ctx, query["min_position"])
    return ctx


def _topic_read(route: Options, query: bytes) -> str:
    """The topic whose content a route gives, or nothing if it gives anything else."""
    if route.get("topic") == NAMED_TOPIC:
        names = parse_qs(query.decode("latin-1")).get("name", [])
        return names[0] if len(names) == 1 else ""
    return route.get("topic") or ""


async def _reach(ctx: RequestContext, wanted: str) -> None:
    if not (wanted.isascii() and wanted.isdigit() and len(wanted) <= 16):
        raise Malformed("bad_parameter", "`min_position` is a position in the log, such as 41.", "min_position")
    await ctx.tournament.reached(int(wanted), PATIENCE)
    if (position := ctx.all_sections().position) < int(wanted):
        detail = f"The log has not reached position {wanted} here; it is at {position}. Ask again in a moment."
        raise WithStatus(503, "position_not_reached", detail, "min_position")


def guarded(app: ASGIApp) -> ASGIApp:
    """`admit` as middleware. As one of Litestar's guards, it would cost a copy of the handler for each request."""

    async def admit_then_handle(scope: Any, receive: Receive, send: Send) -> None:
        service, handler = scope["litestar_app"].state.service, scope["route_handler"]
        scope[KEY] = await admit(service, scope, receive, handler.opt, scope["path_params"].get("t"))
        try:
            if scope["query_string"]:
                scope["query_string"] = tidied(scope["query_string"], handler)
            with service.queues.desk.held() if _is_write(scope, handler.opt) else nullcontext():
                await app(scope, receive, send)
        finally:
            del scope[KEY]  # The two hold each other, and the ring would keep old views until a garbage collection.

    return admit_then_handle


def _is_write(scope: Any, route: Options) -> bool:
    """Whether readers pause for this request. One with no token, or one that only tries commands, has no such right."""
    return scope["method"] not in READS and not route.get("trial") and scope[KEY].caller.actor != ANONYMOUS


def context_of(scope: Scope) -> RequestContext:
    """The provider of a handler's parameter `ctx`."""
    ctx: RequestContext = scope[KEY]  # type: ignore[literal-required]
    return ctx
