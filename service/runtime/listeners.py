"""Callbacks for changes that have been committed."""

from collections.abc import Callable
from typing import Generic, ParamSpec

import structlog

P = ParamSpec("P")

log = structlog.get_logger()


class Listeners(Generic[P]):
    def __init__(self) -> None:
        self._callbacks: dict[object, Callable[P, object]] = {}

    def __bool__(self) -> bool:
        return bool(self._callbacks)

    def add(self, callback: Callable[P, object]) -> Callable[[], None]:
        """Add a callback, and return the function that removes it."""
        ticket = object()
        self._callbacks[ticket] = callback

        def stop() -> None:
            self._callbacks.pop(ticket, None)

        return stop

    def tell(self, *args: P.args, **kwargs: P.kwargs) -> None:
        """Call every listener.

        One that fails must not spoil a commit's answer, or keep the others from being called.
        """
        for callback in list(self._callbacks.values()):
            try:
                callback(*args, **kwargs)
            except Exception:
                log.exception("listener failed")
