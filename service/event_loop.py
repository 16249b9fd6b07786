"""The event loop that the service runs on."""

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import Any

import structlog

RETRY_SECONDS = 0.02

log = structlog.get_logger()


def new_loop() -> asyncio.AbstractEventLoop:
    """uvloop, except on Windows. There it is the proactor loop, since the selector loop holds only 512 sockets."""
    if sys.platform == "win32":
        return asyncio.ProactorEventLoop(keep_listening(asyncio.IocpProactor()))
    import uvloop

    return uvloop.new_event_loop()


def keep_listening(proactor: Any) -> Any:
    """Make a proactor try again after a failed accept, which one phone that drops off the network can cause.

    The proactor loop answers such a failure by closing the listening socket for good (CPython issue 93821).
    """
    accept = proactor.accept
    proactor.accept = lambda listener: asyncio.ensure_future(_next_connection(accept, listener))
    return proactor


async def _next_connection(accept: Callable[[socket.socket], Awaitable[Any]], listener: socket.socket) -> Any:
    while True:
        try:
            return await accept(listener)
        except OSError as error:
            if listener.fileno() == -1:
                raise
            log.debug("a connection could not be accepted", cause=str(error))
            await asyncio.sleep(RETRY_SECONDS)
