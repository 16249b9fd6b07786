"""A pairing in a worker. Once it has taken a while it is listed in a side table, so that any replica can cancel it."""

import asyncio

from msgspec import Struct

from roundbook.domain.model.draw import Draw
from roundbook.domain.model.pairing import Job
from roundbook.domain.model.refusal import Conflict
from roundbook.service.runtime.side_tables import SideTable
from roundbook.service.runtime.submission import Environment
from roundbook.service.runtime.workers import Workers

SIDE_TABLE = "slow-pairings"
"""Its keys are the sections' ids."""
LISTED_AFTER_SECONDS = 1.0


class SlowPairing(Struct, frozen=True):
    round: int
    entrants: int
    began: int
    limit_seconds: float
    cancelled: bool = False


class SlowPairings:
    def __init__(self, workers: Workers, environment: Environment, listed: SideTable[SlowPairing]) -> None:
        self._workers, self._environment, self._listed = workers, environment, listed

    async def draw(self, job: Job, section: str) -> Draw:
        entry = SlowPairing(job.round, len(job.players), self._environment.clock(), self._environment.pairing_seconds)
        work = asyncio.create_task(self._workers.run(job.run, seconds=entry.limit_seconds))
        try:
            await asyncio.wait([work], timeout=LISTED_AFTER_SECONDS)
            if not work.done():
                await self._wait_listed(work, section, entry)
            if work.cancelled():
                raise Conflict("pairing_cancelled", f"The pairing of round {job.round} was cancelled. Nothing changed.")
            return work.result()
        finally:
            work.cancel()

    async def _wait_listed(self, work: asyncio.Task[Draw], section: str, entry: SlowPairing) -> None:
        def cancel_if_asked(key: str) -> None:
            if key == section and (listed := self._listed.get(key)) and listed.cancelled:
                work.cancel()

        await self._listed.put(section, entry)
        stop_listening = self._listed.listen(cancel_if_asked)
        try:
            await asyncio.wait([work])
        finally:
            stop_listening()
        await self._listed.remove(section)
