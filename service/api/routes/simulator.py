"""The simulator over HTTP, for whoever is setting up a tournament."""

from typing import Annotated, Literal

from litestar import Response, get
from litestar.params import FromQuery, QueryParameter
from msgspec import json
from msgspec.structs import replace

from roundbook.domain.model.messages import Role
from roundbook.domain.simulation.model import Field, as_elo, read_formats, usual_formats, with_unrated
from roundbook.service.api.context import RequestContext, ThisRequest
from roundbook.service.simulation.advice import Advice, advise, affordable_runs
from roundbook.service.simulation.chart import chart

_SMALL_FIELD = 32
"""Up to this size, avoiding rematches changes the answer, and is cheap enough to simulate."""

Formats = Annotated[
    str,
    QueryParameter(max_length=400, description="Such as `swiss-6-rounds,random-3-losses`. By default the usual ones."),
]
Slope = Annotated[
    float | None,
    QueryParameter(
        description="What each rank adds to the chance of winning a match. By default the best beats the worst 9 times "
        "in 10, unless there are ratings to go by."
    ),
]
Output = Annotated[Literal["json", "svg"], QueryParameter(name="format", description="`svg` draws a chart.")]


@get("/simulation", role=Role.DIRECTOR, answer=Advice)
async def simulate_field(
    ctx: ThisRequest, players: FromQuery[int], formats: Formats = "", slope: Slope = None, output: Output = "json"
) -> Response[bytes]:
    """Compare formats for a field of some size: how often the best player wins, and in how many rounds."""
    return await _answer(ctx, _ranked(players, slope), formats, output)


@get("/tournaments/{t:str}/simulation", role=Role.DIRECTOR, answer=Advice)
async def simulate_entrants(
    ctx: ThisRequest, formats: Formats = "", slope: Slope = None, output: Output = "json"
) -> Response[bytes]:
    """Compare formats for a tournament's entrants, by their ratings if at least half have one that reads as Elo."""
    ratings = [as_elo(each.rating) for each in ctx.view_cache().state.roster() if not each.withdrawn]
    rated = slope is None and len(ratings) > 1 and 2 * ratings.count(None) <= len(ratings)
    field = Field.rated(with_unrated(ratings)) if rated else _ranked(len(ratings), slope)
    return await _answer(ctx, field, formats, output)


def _ranked(players: int, slope: float | None) -> Field:
    return Field(players, round(0.4 / max(1, players - 1), 6) if slope is None else slope)


async def _answer(ctx: RequestContext, field: Field, names: str, output: str) -> Response[bytes]:
    small = field.players <= _SMALL_FIELD
    formats = [
        replace(form, avoid_rematches=small, rotate_byes=small)
        for form in read_formats(names) or usual_formats(field.players)
    ]
    runs, workers = affordable_runs(field, formats), ctx.service.workers
    async with ctx.service.queues.files.turn(ctx.reader):
        advice = await workers.run(advise, field, formats, runs, seconds=60)
    if output == "svg":
        return ctx.cached(chart(advice.formats).encode(), "image/svg+xml")
    return ctx.cached(json.encode(advice))
