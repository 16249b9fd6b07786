"""What people read. Each view goes through the reader, which applies the delay and the visibility filter."""

from collections.abc import Callable, Hashable
from typing import Annotated

from litestar import Response, get
from litestar.params import FromPath, PathParameter, QueryParameter

from roundbook.domain.model.in_play import current_number
from roundbook.domain.model.messages import Role
from roundbook.domain.model.refusal import Malformed
from roundbook.domain.model.section import Section
from roundbook.projections import cards, draft, in_play, overview, people, prizes, rounds, standings
from roundbook.projections.audit.past import known_round
from roundbook.service.api.context import RequestContext, ThisRequest
from roundbook.service.api.parameters import AfterRound, At, Known
from roundbook.service.views import core as views

TOURNAMENT = "/tournaments/{t:str}"

Round = Annotated[str, PathParameter(description="A round's number, `current` for the one in play, or `latest`.")]


def _projected(
    ctx: RequestContext, at: str | None, project: Callable[..., object], *arguments: Hashable
) -> Response[bytes]:
    return ctx.page(ctx.sight(at).page(views.Projected(project, arguments)))


def _round_number(text: str, state: Section) -> int | None:
    if text in ("current", "latest"):
        return len(state.rounds) if text == "latest" and len(state.rounds) > current_number(state) else None
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        raise Malformed("bad_parameter", f'"{text[:40]}" is not a round. Give its number, `current` or `latest`.', "n")
    return int(text)


def _standings_under(
    state: Section, tiebreaks: tuple[str, ...], after_round: int | None, top: int | None, category: str | None
) -> standings.Standings:
    return standings.standings(state, after_round, top=top, category=category, tiebreaks=tiebreaks)


@get(TOURNAMENT, answer=overview.Overview)
async def describe_tournament(ctx: ThisRequest, at: At = None) -> Response[bytes]:
    """Describe a tournament: what it is, its rules, and how far it has come."""
    return ctx.page(ctx.sight(at).page(views.Overview()))


@get(f"{TOURNAMENT}/standings", answer=standings.Standings)
async def read_standings(
    ctx: ThisRequest,
    after_round: AfterRound = None,
    at: At = None,
    known: Known = "now",
    top: Annotated[int | None, QueryParameter(ge=1, le=1_000_000, description="Only the first rows.")] = None,
    category: Annotated[
        str | None, QueryParameter(max_length=200, description="Only this category's entrants.")
    ] = None,
    tiebreaks: Annotated[
        str | None, QueryParameter(max_length=500, description="Try other tie-breaks, with commas between.")
    ] = None,
) -> Response[bytes]:
    """Read the table: now, after a round, or as it stood at any moment."""
    sight = ctx.sight(at, known_round(known, after_round, at))
    if tiebreaks is not None:
        tried = tuple(tiebreaks.replace(",", " ").split())
        return ctx.page(sight.page(views.Projected(_standings_under, (tried, after_round, top, category))))
    return ctx.page(sight.page(views.Standings(top=top, category=category, after_round=after_round)))


@get(f"{TOURNAMENT}/rounds/{{n:str}}", answer=rounds.RoundView)
async def read_round(ctx: ThisRequest, n: Round, at: At = None) -> Response[bytes]:
    """Read a published round's pairings and results, by table. A bye has one side."""
    sight = ctx.sight(at)
    return ctx.page(sight.page(views.Pairings(round=_round_number(n, sight.state))))


@get(f"{TOURNAMENT}/rounds/{{n:str}}/by-name", answer=rounds.ByName)
async def read_round_by_name(ctx: ThisRequest, n: Round, at: At = None) -> Response[bytes]:
    """Read a round's pairings in alphabetical order."""
    sight = ctx.sight(at)
    return ctx.page(sight.page(views.Names(_round_number(n, sight.state))))


@get(f"{TOURNAMENT}/in-play", across=True, answer=in_play.InPlay)
async def read_in_play(ctx: ThisRequest, at: At = None) -> Response[bytes]:
    """List the open matches of every round: of all sections, unless one is named."""
    return ctx.page(ctx.all_sections(at).page(views.InPlay(ctx.section)))


@get(f"{TOURNAMENT}/matches/{{match:str}}", answer=rounds.MatchView)
async def read_match(ctx: ThisRequest, match: FromPath[str], at: At = None) -> Response[bytes]:
    """Read one match."""
    return ctx.page(ctx.sight(at).page(views.Match(match)))


@get(f"{TOURNAMENT}/draft", officials=True, answer=draft.DraftView)
async def read_draft(ctx: ThisRequest, at: At = None) -> Response[bytes]:
    """Read the draft of the next round."""
    return _projected(ctx, at, draft.draft_view)


@get(f"{TOURNAMENT}/next-step", role=Role.DIRECTOR, answer=overview.NextStep)
async def read_next_step(ctx: ThisRequest) -> Response[bytes]:
    """Say what the director should do next, and what blocks it."""
    return _projected(ctx, None, overview.next_step)


@get(f"{TOURNAMENT}/entrants", answer=people.Entrants)
async def list_entrants(ctx: ThisRequest, at: At = None) -> Response[bytes]:
    """List the field, in order of seed. Only a director sees birth dates and contacts."""
    return _projected(ctx, at, people.entrants)


@get(f"{TOURNAMENT}/entrants/{{entrant:str}}", answer=cards.CardView)
async def read_card(ctx: ThisRequest, entrant: FromPath[str], at: At = None) -> Response[bytes]:
    """Read an entrant's card: opponents, results, running total and colours."""
    return ctx.page(ctx.sight(at).page(views.Entrant(entrant)))


@get(f"{TOURNAMENT}/crosstable", answer=cards.Crosstable)
async def read_crosstable(
    ctx: ThisRequest, after_round: AfterRound = None, at: At = None, known: Known = "now"
) -> Response[bytes]:
    """Read the table with every round's opponent and result."""
    sight = ctx.sight(at, known_round(known, after_round, at))
    return ctx.page(sight.page(views.Crosstable(after_round)))


@get(f"{TOURNAMENT}/prizes", answer=prizes.Prizes)
async def read_prizes(ctx: ThisRequest, at: At = None) -> Response[bytes]:
    """Read who would get which prize."""
    return _projected(ctx, at, prizes.prizes)


ROUTES = [
    describe_tournament,
    read_standings,
    read_round,
    read_round_by_name,
    read_in_play,
    read_match,
    read_draft,
    read_next_step,
    list_entrants,
    read_card,
    read_crosstable,
    read_prizes,
]
