"""The layer around the whole app: web safety on the way in, headers on the way out, then one log line and a metric."""

import time
from http import HTTPMethod
from typing import Any

import structlog
from litestar.response.base import ASGIResponse
from litestar.types import ASGIApp

from roundbook.domain.model.refusal import Refused
from roundbook.service.access.sites import Sites
from roundbook.service.api.admission import READS
from roundbook.service.api.headers import PREFLIGHT, completed
from roundbook.service.api.problems import as_response, refusal_for
from roundbook.service.api.trace import Trace, begin_trace
from roundbook.service.telemetry.metrics import Metrics

PROBES = ("/health", "/health/reads", "/health/live")
"""Load balancers call these under whatever name they like."""

_METHODS = frozenset(HTTPMethod)


class Edge:
    """One plain ASGI wrapper, since every result passes through it."""

    def __init__(self, app: ASGIApp, sites: Sites, metrics: Metrics) -> None:
        self._app, self._sites, self._metrics = app, sites, metrics
        self._log = structlog.get_logger().bind()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        began, method, status = time.perf_counter(), scope["method"], 500
        if method == "HEAD":
            scope = {**scope, "method": "GET"}  # uvicorn keeps its own scope, and so leaves out the body
        trace = begin_trace(scope)

        def send_completed(message: Any) -> Any:
            nonlocal status
            if message["type"] == "http.response.start":
                status, message["headers"] = message["status"], completed(message["headers"], scope, trace)
            return send(message)

        try:
            await self._answerer(scope, trace.headers)(scope, receive, send_completed)
        finally:
            self._record(scope, method, status, time.perf_counter() - began, trace)

    def _answerer(self, scope: Any, headers: dict[str, str]) -> ASGIApp:
        try:
            if scope["path"] not in PROBES:
                self._sites.check_host(headers.get("host"))
            if scope["method"] not in READS:
                self._sites.check_write(headers.get("host"), headers.get("origin"), headers.get("sec-fetch-site"))
        except Refused as refusal:
            return as_response(refusal_for(scope, refusal))
        if scope["method"] == "OPTIONS" and headers.get("access-control-request-method") in ("GET", "HEAD"):
            return ASGIResponse(status_code=204, headers=PREFLIGHT)
        return self._app

    def _record(self, scope: Any, method: str, status: int, seconds: float, trace: Trace) -> None:
        route = scope.get("path_template", "")  # the path itself may hold an entrant's id, and the query a token
        self._metrics.answered(method if method in _METHODS else "other", route, status, seconds)
        routine = method in READS and (status < 400 or status == 404)
        write = self._log.warning if status >= 500 else self._log.debug if routine else self._log.info
        write("request", method=method, route=route, status=status, ms=int(seconds * 10_000) / 10, **trace.facts())
