"""Watching and cancelling a pairing that takes a while."""

from litestar import delete, get
from msgspec import Struct
from msgspec.structs import replace

from roundbook.domain.model.messages import Role
from roundbook.domain.model.refusal import Conflict
from roundbook.service.api.context import ThisRequest
from roundbook.service.runtime.slow_pairings import SIDE_TABLE, SlowPairing
from roundbook.service.wall_clock import server_time

PAIRING = "/tournaments/{t:str}/pairing"


class UnderWay(Struct):
    round: int
    entrants: int
    seconds: int
    """How long it has taken so far."""
    limit_seconds: float


class PairingProgress(Struct):
    under_way: UnderWay | None


@get(PAIRING, role=Role.DIRECTOR)
async def read_pairing(ctx: ThisRequest) -> PairingProgress:
    """The pairing that is being worked out, if it has taken over a second."""
    await ctx.tournament.refresh()
    listed = ctx.tournament.side_table(SIDE_TABLE, SlowPairing).get(ctx.state.id)
    if listed is None or listed.cancelled:
        return PairingProgress(None)
    seconds = max(0, server_time() - listed.began) // 1000
    if seconds > 2 * listed.limit_seconds:  # The service that was pairing it has stopped.
        return PairingProgress(None)
    return PairingProgress(UnderWay(listed.round, listed.entrants, seconds, listed.limit_seconds))


@delete(PAIRING, role=Role.DIRECTOR)
async def cancel_pairing(ctx: ThisRequest) -> None:
    """Stop that pairing. Its `pair_round` is refused with `pairing_cancelled`, and nothing changes."""

    def cancelled(listed: SlowPairing | None) -> SlowPairing:
        if listed is None:
            raise Conflict("not_pairing", "No pairing is under way. If it has made a draft, discard that instead.")
        return replace(listed, cancelled=True)

    await ctx.tournament.side_table(SIDE_TABLE, SlowPairing).update(ctx.state.id, cancelled)
