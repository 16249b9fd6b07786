"""A tournament that is a mirror of one run elsewhere: its mark, and how its log grows by records sealed there."""

from collections.abc import Awaitable, Callable, Sequence

from msgspec import Struct

from roundbook.domain.commands.traces import Traces, traces_of
from roundbook.domain.model.messages import Recorded
from roundbook.domain.model.refusal import Conflict
from roundbook.domain.model.replay import advance
from roundbook.domain.model.tournament import Tournament
from roundbook.service.runtime.follower import Follower
from roundbook.service.runtime.listing import head_of
from roundbook.service.runtime.side_tables import SideTable
from roundbook.service.store import codec
from roundbook.service.store.base import Batch
from roundbook.service.store.chain import Broken, Sealed
from roundbook.service.store.ledger import PAGE, from_records
from roundbook.service.wall_clock import Leap, leaps

SIDE_TABLE, KEY = "mirrored", "source"


class Source(Struct, frozen=True, omit_defaults=True):
    """What a mirror knows of the service that feeds it. A tournament that has one is read-only."""

    clock_offset: int = 0
    """Milliseconds by which the hall's clock is ahead. Delays and round clocks go by the hall's."""
    refusal: str = ""
    """Why a push was refused, until the sender's history fits again."""
    refused_actor: str = ""
    leaps: tuple[Leap, ...] = ()
    """Those of the hall's clock."""
    measured_at: int = 0
    """When `clock_offset` was set, by this machine's clock."""


def leaps_of(source: Source | None) -> Sequence[Leap]:
    """On a mirror, the leaps are the hall's, and those of this machine that `clock_offset` does not allow for yet."""
    if source is None:
        return leaps()
    own = (Leap(each.at + source.clock_offset, each.by) for each in leaps() if each.at > source.measured_at)
    return sorted((*source.leaps, *own), key=lambda leap: leap.at)


def check_writable(sources: SideTable[Source]) -> None:
    if sources.get(KEY):
        raise read_only()


def read_only() -> Conflict:
    detail = "This is a mirror, which only shows the tournament. Make the change in the hall, where it is run."
    return Conflict("mirror_is_read_only", detail)


async def append_sealed(
    follower: Follower, records: Sequence[Sealed], before_erasure: Callable[[Traces], Awaitable[None]]
) -> None:
    """Check records that continue the log, and commit all or none. Call it with the follower's lock held.

    It raises `Broken` if they do not verify or replay, and `Behind` if another replica has written meanwhile.
    """
    ledger = follower.ledger
    recorded = ledger.read(records)
    erased = codec.erased_by(recorded)
    codec.check_erasures(records, erased)
    log = [*ledger.history.recorded, *recorded]
    if erased or len(records) > PAGE:
        grown = await from_records(ledger.uuid, [*ledger.records, *records])
        tournament, records = grown.history.tournament, grown.records[len(ledger.records) :]
    else:
        grown, tournament = ledger, _advanced(ledger.history.tournament, log, len(ledger.records))
    if erased:
        await before_erasure(traces_of((log[position - 1] for position in erased), tournament))
    head = head_of(follower.id, ledger.uuid, records[-1], tournament, log[0].stamp.time)
    await follower.store.append(Batch(ledger.hash, head, records, (), sorted(erased)))
    if grown is ledger:
        ledger.extend(records, recorded, tournament)
    follower.advance(grown)


def _advanced(tournament: Tournament, log: Sequence[Recorded], after: int) -> Tournament:
    """Anyone can seal a chain, so correct hashes do not show that the events make sense."""
    for position in range(after + 1, len(log) + 1):
        try:
            tournament = advance(tournament, log, position)
        except Exception as error:
            raise Broken(position, f"the event does not fit those before it ({type(error).__name__})") from error
    return tournament
