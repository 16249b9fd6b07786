"""Where the service is put together, started and stopped."""

import asyncio
import gc
import signal
import socket
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, nullcontext, suppress
from dataclasses import dataclass

import structlog
import uvicorn
from uvicorn.server import HANDLED_SIGNALS

from roundbook.domain.model.messages import Limits
from roundbook.domain.model.refusal import Refused
from roundbook.service.access.gate import Access
from roundbook.service.access.organiser import keep_token
from roundbook.service.addresses import own_url
from roundbook.service.api.app import create_app
from roundbook.service.api.connection import Connection
from roundbook.service.club.evenings import Evenings
from roundbook.service.club.series import AllSeries
from roundbook.service.club.weekly import Weeklies
from roundbook.service.demo.festival import festival
from roundbook.service.erasure import erase_beside_the_log
from roundbook.service.event_loop import new_loop
from roundbook.service.feed.hub import Feed
from roundbook.service.languages import Languages
from roundbook.service.mirror.receiver import Receiver
from roundbook.service.mirror.sender import Sender
from roundbook.service.parts import Service
from roundbook.service.register.fide_list import FideList
from roundbook.service.register.register import Register
from roundbook.service.runtime.queues import Queues
from roundbook.service.runtime.submission import Environment
from roundbook.service.runtime.tournaments import Tournaments
from roundbook.service.runtime.workers import Workers
from roundbook.service.settings import Settings
from roundbook.service.store.connect import open_store
from roundbook.service.store.lock import writer_lock
from roundbook.service.telemetry.logs import configure_logging
from roundbook.service.telemetry.metrics import Metrics
from roundbook.service.telemetry.output import unblocked_output
from roundbook.service.views.snapshots import Snapshots
from roundbook.service.views.tournament_views import Views
from roundbook.service.welcome import welcome

BACKLOG = 4096
FINISHING_SECONDS = 15
"""How long requests that are under way get to finish at shutdown."""

log = structlog.get_logger()


class _Server(uvicorn.Server):
    """Leaves signals to `run`, which must close the log after uvicorn has finished."""

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield


@dataclass(frozen=True)
class Running:
    """A service that is taking requests."""

    service: Service
    url: str
    token: str
    server: uvicorn.Server
    finished: asyncio.Task[None]


@asynccontextmanager
async def running(settings: Settings) -> AsyncIterator[Running]:
    """Start a service. On leaving, requests under way are answered, sockets are closed, and then the log."""
    async with AsyncExitStack() as stack:
        listener = stack.enter_context(_listen(settings))
        token = settings.admin_token or _own_token(settings)

        workers = Workers()
        stack.push_async_callback(workers.close)
        queues = Queues()
        stack.callback(queues.close)
        store = open_store(settings.database_url or settings.database_file)
        limits = Limits(entrants=settings.max_entrants, rounds=settings.max_rounds)
        environment = Environment(limits=limits, pairing_seconds=settings.max_pairing_seconds)
        tournaments = Tournaments(
            store,
            workers,
            environment=environment,
            idle_seconds=settings.unload_seconds,
            backups=None if settings.database_url else settings.data / "backups",
        )
        stack.push_async_callback(tournaments.close)
        await tournaments.open()
        register = Register(store)
        fide = FideList(settings.data, workers, register)
        stack.push_async_callback(fide.close)

        access, views, metrics = (
            Access(tournaments, settings, token),
            Views(Languages(settings.data / "languages")),
            Metrics(),
        )
        sender = Sender(tournaments, 4 * settings.max_file_bytes)
        stack.push_async_callback(sender.close)
        service = Service(
            register=register,
            fide=fide,
            settings=settings,
            tournaments=tournaments,
            workers=workers,
            access=access,
            views=views,
            queues=queues,
            large_views=Snapshots(queues.views),
            audits=Snapshots(queues.audit),
            metrics=metrics,
            series=AllSeries(tournaments, Evenings(tournaments), register),
            weeklies=Weeklies(tournaments, access.links),
            mirror_sender=sender,
            mirror_receiver=Receiver(tournaments, access.links, settings.max_file_bytes),
        )
        tournaments.erase_beside_the_log = erase_beside_the_log
        await stack.enter_async_context(festival(service))
        feed = Feed(access, views, settings)
        stack.push_async_callback(feed.close)
        server = _Server(_config(service, feed))
        metrics.gauge("sockets", "Open feed sockets.", lambda: feed.sockets)
        metrics.gauge("readers_waiting", "Costly reads that wait for their turn.", queues.waiting)
        metrics.gauge("ready", "1 while the service can take writes.", lambda: tournaments.ready)
        metrics.gauge("tournaments_loaded", "Tournaments in memory.", lambda: len(tournaments.loaded))
        metrics.gauge("connections", "Open HTTP connections and sockets.", lambda: len(server.server_state.connections))

        finished = asyncio.create_task(server.serve([listener]))
        stack.push_async_callback(_stop, server, finished)
        while not server.started and not finished.done():  # noqa: ASYNC110 - uvicorn has no event for this
            await asyncio.sleep(0.01)
        yield Running(service, own_url(settings, listener.getsockname()[1]), token, server, finished)


def _listen(settings: Settings) -> socket.socket:
    """Take the port first of all, so that a second service stops before it touches the first one's data."""
    family = socket.AF_INET6 if ":" in settings.listen_on else socket.AF_INET
    try:
        listener = socket.create_server((settings.listen_on, settings.port), family=family, backlog=BACKLOG)
    except OSError as error:
        detail = (
            f"Cannot listen on {settings.listen_on}, port {settings.port}: {str(error.strerror).partition(' (')[0]}. "
            "If roundbook is running already, use that one; otherwise choose another --port or --host."
        )
        raise Refused("cannot_listen", detail) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def _own_token(settings: Settings) -> str:
    try:
        return keep_token(settings.data)
    except OSError as error:
        detail = f"Cannot keep the organiser's token in {settings.data}: {error.strerror}. Choose another --data."
        raise Refused("bad_data_folder", detail) from error


def _config(service: Service, feed: Feed) -> uvicorn.Config:
    settings = service.settings
    return uvicorn.Config(
        create_app(service),
        http=Connection,
        ws=feed.protocol,
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=bool(settings.trusted_proxies),
        forwarded_allow_ips=list(settings.trusted_proxies),
        backlog=BACKLOG,
        timeout_keep_alive=settings.max_idle_seconds,
        timeout_lame_duck=settings.drain_seconds,
        timeout_graceful_shutdown=FINISHING_SECONDS,
    )


async def _stop(server: uvicorn.Server, finished: asyncio.Task[None]) -> None:
    server.should_exit = True
    await finished


def run(settings: Settings) -> None:
    """Serve until Ctrl+C or SIGTERM."""
    _tune_process(settings)
    alone = nullcontext() if settings.database_url else writer_lock(settings.database_file)
    with unblocked_output(), alone, suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=new_loop) as runner:
        configure_logging(settings)
        runner.run(_serve(settings))


async def _serve(settings: Settings) -> None:
    async with running(settings) as started:
        for number in HANDLED_SIGNALS:
            signal.signal(number, started.server.handle_exit)
        log.info("started", url=started.url, store="postgresql" if settings.database_url else "sqlite")
        welcome(settings, started.url, started.token, await started.service.tournaments.list())
        await started.finished
    log.info("stopped")


def _tune_process(settings: Settings) -> None:
    """Make room for a hall of sockets: macOS allows 256 open files at first, and each collection walks them all."""
    gc.set_threshold(50_000, 10, 10)
    # During a broadcast the loop lets go of the GIL only for instants, and the thread that commits must get its turn.
    sys.setswitchinterval(0.0005)
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (2 * settings.max_sockets + 1024, hard, 10_240):
            if wanted > soft:
                with suppress(ValueError, OSError):
                    resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                    return
