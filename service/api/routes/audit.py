"""The audit routes. Each reads the history through `Past`, cut off at what the caller's delay allows."""

import asyncio
import secrets
from collections.abc import Callable
from functools import partial
from typing import Annotated, Literal

from litestar import Response, get, post
from litestar.params import FromPath, QueryParameter
from msgspec import Struct, json

from roundbook.domain.model.draw import Draw
from roundbook.domain.model.messages import Context, Role
from roundbook.domain.model.pairing import Job
from roundbook.domain.model.values import FIRST_SECTION
from roundbook.projections.audit import chart, difference, log, possible, posted, preview, why, why_paired
from roundbook.projections.audit.past import Past, known_round, position_of
from roundbook.projections.times import iso
from roundbook.service.api.context import RequestContext, ThisRequest
from roundbook.service.api.parameters import AfterRound, At, Known
from roundbook.service.api.routes.tournaments import Commands
from roundbook.service.store import archive
from roundbook.service.views.snapshots import Snapshot
from roundbook.service.wall_clock import server_time

TOURNAMENT = "/tournaments/{t:str}"

Entrant = Annotated[str, QueryParameter(max_length=64, description="An entrant's id.")]
Count = Annotated[int | None, QueryParameter(ge=1, le=2**53)]
Word = Annotated[str | None, QueryParameter(max_length=64)]


async def _answer(ctx: RequestContext, question: Callable[[Past], object]) -> bytes:
    """The answer as JSON, unless it is bytes already."""
    audience, section = ctx.caller.audience, ctx.section

    def work(snapshot: Snapshot) -> bytes:
        position = snapshot.cache(audience).in_section(section).position
        answer = question(Past(snapshot.history.until(position).of(section), audience))
        return answer if isinstance(answer, bytes) else json.encode(answer)

    return await ctx.service.audits.ask(ctx.reader, ctx.tournament, work)


async def _ask(
    ctx: RequestContext, question: Callable[[Past], object], media_type: str = "application/json"
) -> Response[bytes]:
    return ctx.cached(await _answer(ctx, question), media_type)


@get(f"{TOURNAMENT}/why", answer=why.Why)
async def explain_ranking(
    ctx: ThisRequest,
    a: Entrant,
    b: Annotated[
        str | None, QueryParameter(max_length=64, description="By default, the entrant just above `a`.")
    ] = None,
    after_round: AfterRound = None,
    at: At = None,
    known: Known = "now",
    tiebreaks: Annotated[str | None, QueryParameter(max_length=500, description="Try other tie-breaks.")] = None,
    category: Annotated[
        str | None, QueryParameter(max_length=200, description="A further table, as `Handicap`.")
    ] = None,
) -> Response[bytes]:
    """Say why two entrants stand as they do, down to each term and the event behind it."""
    tried = None if tiebreaks is None else tiebreaks.replace(",", " ").split()

    def explain(past: Past) -> why.Why:
        position = position_of(past.history, at, known_round(known, after_round, at))
        return why.why(past, a, b, at=position, after_round=after_round, tiebreaks=tried, category=category)

    return await _ask(ctx, explain)


@get(f"{TOURNAMENT}/why-paired", answer=why_paired.WhyPaired)
async def explain_pairing(
    ctx: ThisRequest,
    entrant: Entrant,
    number: Annotated[int | None, QueryParameter(name="round", ge=1)] = None,
    at: At = None,
) -> Response[bytes]:
    """Say why an entrant had this opponent, colour, free round or triple; by default in the latest round."""
    return await _ask(ctx, lambda past: why_paired.why_paired(past, entrant, number, position_of(past.history, at)))


class Moment(Struct):
    position: int
    time: str
    receipt: str


@get(f"{TOURNAMENT}/moment", answer=Moment)
async def find_moment(
    ctx: ThisRequest,
    at: At = None,
    known_after: Annotated[int | None, QueryParameter(ge=0, description="When this round's table was current.")] = None,
) -> Response[bytes]:
    """Find the position for a time, or for a round's standings as they were known then, and give its receipt."""
    receipt = ctx.tournament.receipt

    def find(past: Past) -> Moment:
        position = position_of(past.history, at, known_after)
        return Moment(position, iso(past.history.recorded[position - 1].stamp.time), receipt(position))

    return await _ask(ctx, find)


@get(f"{TOURNAMENT}/difference", answer=difference.Difference)
async def read_difference(
    ctx: ThisRequest,
    since: Annotated[str, QueryParameter(max_length=64, description="The earlier point, written as `at` is.")],
    at: At = None,
    after_round: AfterRound = None,
) -> Response[bytes]:
    """Say who moved between two points of the log, and which events moved them."""

    def compare(past: Past) -> difference.Difference:
        return difference.difference(past, position_of(past.history, since), position_of(past.history, at), after_round)

    return await _ask(ctx, compare)


@get(f"{TOURNAMENT}/entrants/{{entrant:str}}/ranks", answer=difference.Ranks)
async def read_ranks(
    ctx: ThisRequest,
    entrant: FromPath[str],
    form: Annotated[Literal["json", "svg"], QueryParameter(name="format")] = "json",
) -> Response[bytes]:
    """Read an entrant's place over time, as figures or as a chart."""
    if form == "json":
        return await _ask(ctx, lambda past: difference.ranks(past, entrant))
    return await _ask(
        ctx, lambda past: chart.rank_chart(difference.ranks(past, entrant), past.language).encode(), "image/svg+xml"
    )


@get(f"{TOURNAMENT}/log", answer=log.LogPage)
async def read_log(
    ctx: ThisRequest,
    entrant: Word = None,
    match: Word = None,
    table: Count = None,
    actor: Word = None,
    before: Count = None,
    limit: Annotated[int, QueryParameter(ge=1, le=500)] = 50,
) -> Response[bytes]:
    """Read the log in plain sentences, newest first. Officials also get the commands that undo each event."""
    wanted = log.Filter(entrant=entrant, match=match, table=table, actor=actor)
    return await _ask(ctx, lambda past: log.log_page(past, wanted, before, limit))


@get(f"{TOURNAMENT}/timeline", answer=log.Timeline)
async def read_timeline(ctx: ThisRequest) -> Response[bytes]:
    """List the log's landmarks: rounds, publications, corrections, rule changes and disputes."""
    return await _ask(ctx, log.timeline)


@get(f"{TOURNAMENT}/publications", answer=posted.Publications)
async def list_publications(ctx: ThisRequest) -> Response[bytes]:
    """List the standings that were posted, each with its receipt."""
    return await _ask(ctx, lambda past: posted.publications(past, ctx.tournament.receipt))


@get(f"{TOURNAMENT}/publications/{{position:int}}", answer=posted.PostedTable)
async def read_publication(ctx: ThisRequest, position: FromPath[int]) -> Response[bytes]:
    """Read standings exactly as they were posted."""
    return await _ask(ctx, lambda past: posted.posted_table(past, position, ctx.tournament.receipt))


@get(f"{TOURNAMENT}/disputes", answer=posted.Disputes)
async def list_disputes(ctx: ThisRequest) -> Response[bytes]:
    """List the disputes. Their grounds and reasons are for officials."""
    return await _ask(ctx, posted.disputes)


@post(
    f"{TOURNAMENT}/preview",
    officials=True,
    trial=True,
    across=True,
    status_code=200,
    body=Commands,
    answer=preview.Preview,
)
async def preview_commands(
    ctx: ThisRequest,
    pairings: Annotated[
        bool, QueryParameter(description="Also pair the later rounds again, which can be slow.")
    ] = True,
) -> Response[bytes]:
    """Say what a command or a batch would do to places, categories and later pairings. Nothing is written."""
    commands, context = await ctx.commands(), _trial_context(ctx)
    if ctx.section is None and commands[0].section in ctx.tournament.history.tournament.sections:
        ctx.section = commands[0].section
    context.check_section(ctx.section or FIRST_SECTION)
    body = await _answer(ctx, lambda past: preview.preview(past, commands, context, pairings))
    return Response(body, media_type="application/json")


@post(f"{TOURNAMENT}/possible", officials=True, trial=True, status_code=200, body=Commands, answer=possible.Verdicts)
async def try_commands(ctx: ThisRequest) -> Response[bytes]:
    """Say of each command, taken alone, whether it could be given now, and if not, why. Nothing is written."""
    commands, context = await ctx.commands(), _trial_context(ctx)
    body = await _answer(ctx, lambda past: possible.possible(past, commands, context))
    return Response(body, media_type="application/json")


def _trial_context(ctx: RequestContext) -> Context:
    """The context for commands that are only tried."""
    loop, caller = asyncio.get_running_loop(), ctx.caller

    def draw(job: Job) -> Draw:
        if not job.slow:
            return job.run()
        work = ctx.service.workers.run(Job.run, job, seconds=ctx.service.settings.max_pairing_seconds)
        return asyncio.run_coroutine_threadsafe(work, loop).result()

    return Context(
        now=server_time(),
        seed=secrets.randbits(48),
        actor=caller.actor,
        by=caller.name,
        role=Role.ORGANISER if caller.role is Role.ORGANISER else Role.DIRECTOR,
        section=caller.section,
        draw=draw,
    )


@get(f"{TOURNAMENT}/archive", officials=True, whole=True)
async def download_archive(ctx: ThisRequest) -> Response[bytes]:
    """Download the whole tournament as one JSON Lines file. It holds personal details, so it is for officials."""
    tournament = ctx.tournament
    body = await ctx.service.queues.files.run(
        ctx.reader, partial(archive.write, tournament.id, tournament.uuid, list(tournament.records))
    )
    saved_as = f'attachment; filename="{tournament.id}.roundbook.jsonl"'
    return ctx.cached(body, archive.MEDIA_TYPE, headers={"content-disposition": saved_as})
