"""Starts and stops the demo, and clears it away when the service is started without it."""

import asyncio
import random
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import structlog

from roundbook.domain.model.refusal import Refused
from roundbook.service.demo.day import DEMO_DAY, DayPerformer
from roundbook.service.demo.events import DEMO_EVENTS
from roundbook.service.demo.performer import Performer, is_customised, is_untouched, remove
from roundbook.service.parts import Service

log = structlog.get_logger()


@asynccontextmanager
async def festival(service: Service) -> AsyncIterator[None]:
    """With `--demo`, the events exist on entering, and play until leaving."""
    if not service.settings.demo:
        with suppress(Refused):  # A standby cannot write, and a damaged log is left alone.
            await _clear_away(service)
        yield
        return
    performers = [Performer(service, event, random.Random()) for event in DEMO_EVENTS]
    performers.append(DayPerformer(service, DEMO_DAY, random.Random()))
    for performer in performers:
        with suppress(Refused):  # another replica may be making it too; the performer tries again
            await performer.tournament()
    tasks = [asyncio.create_task(performer.run()) for performer in performers]
    for task in tasks:
        task.add_done_callback(_report)
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)


def _report(task: asyncio.Task[None]) -> None:
    if not task.cancelled():
        log.error("a demo event has stopped", exc_info=task.exception())


async def _clear_away(service: Service) -> None:
    """Remove the tournaments that the demo alone wrote. One that anyone else has added to stays."""
    for listed in await service.tournaments.list():
        if listed.id.startswith(tuple(event.id for event in (*DEMO_EVENTS, DEMO_DAY))) and is_untouched(
            found := await service.tournaments.get(listed.id)
        ):
            await remove(service, found, customised=is_customised(found))
            log.info("removed a demo tournament", tournament=listed.id)
