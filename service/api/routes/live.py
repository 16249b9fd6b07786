"""Changing live scores. The table of views has the routes that read them."""

import hashlib
from contextlib import suppress
from typing import cast

from litestar import post
from litestar.params import FromPath

from roundbook.domain.commands.calling import StartMatch
from roundbook.domain.commands.results import check_open, guarded_match
from roundbook.domain.model.messages import Context, Role
from roundbook.domain.model.refusal import Conflict, Refused
from roundbook.domain.model.words import counted
from roundbook.projections.live import LiveMatch, live_score
from roundbook.service.api.context import ThisRequest
from roundbook.service.views.keys import key_in
from roundbook.service.views.tally import STREAM, AnyChange, LiveTally, ScoreChange

LIVE = "/tournaments/{t:str}/live"


@post(f"{LIVE}/{{match:str}}", role=Role.SCORER, body=AnyChange, idempotent=True, status_code=200)
async def change_live_score(ctx: ThisRequest, match: FromPath[str]) -> LiveMatch:
    """Score a rally or a board, undo the last one, or set them all. No result is recorded, and nothing is ranked."""
    change, tournament = await ctx.body(cast(type[ScoreChange], AnyChange)), ctx.tournament
    keys = (hashlib.sha256(f"{ctx.caller.actor} {ctx.key}".encode()).hexdigest()[:12],) if ctx.key else ()
    context = Context(now=0, table=ctx.caller.table, follows_court=ctx.caller.follows_court)

    def changed(tally: LiveTally | None) -> LiveTally:
        state = ctx.state
        playing = guarded_match(state, context, match, change.sides)
        if tally and not tally.is_for(playing, state, tournament.history.tournament.undone):
            tally = None
        if tally and keys and keys[0] in tally.keys:
            return tally
        check_open(state, playing)
        gains = tally.gains(playing) if tally else []
        if change.played not in (None, len(gains)):
            detail = f"The score holds {counted(len(gains), 'gain')}, not {change.played}. Read it again first."
            raise Conflict("score_moved", detail, "played")
        gains = change.applied(gains)
        live_score(state, playing, gains)  # refuses what the sport's rules do not allow
        return LiveTally.of(playing, gains, (tally.keys if tally else ()) + keys, tally.since if tally else 0)

    await tournament.refresh()  # another replica may have published the round, or taken the result
    tally = await tournament.stream(STREAM, LiveTally).update(key_in(ctx.state.id, match), changed)
    times = ctx.state.match(match).times
    if times and times.called and not times.began:
        with suppress(Refused):  # The score stands even if the match has just left its court.
            await tournament.submit([StartMatch(match, section=ctx.state.id)], ctx.caller)
    state = ctx.state
    gains = tally.gains(state.match(match))
    return LiveMatch(state.position, live_score(state, state.match(match), gains), gains)
