"""The table of routes, and the Litestar app that serves it."""

import warnings

from litestar import Litestar, Router
from litestar.datastructures import State
from litestar.di import Provide
from litestar.exceptions import LitestarDeprecationWarning

from roundbook.service.api.admission import context_of, guarded
from roundbook.service.api.edge import Edge
from roundbook.service.api.problems import answer_failure
from roundbook.service.api.routes import (
    audit,
    bridge,
    events,
    feed,
    files,
    links,
    live,
    operations,
    pages,
    presets,
    qr,
    reference,
    screens,
    simulator,
    tournaments,
    views,
)
from roundbook.service.api.routes import bin as bin_routes
from roundbook.service.api.shortcut import with_shortcut
from roundbook.service.parts import Service

API = {
    "Tournaments": [*tournaments.ROUTES, *bin_routes.ROUTES],
    "Views": [*views.ROUTES, *events.ROUTES],
    "Bridge": bridge.ROUTES,
    "Feed and clock": feed.ROUTES,
    "Live scores": live.ROUTES,
    "Screens": screens.ROUTES,
    "Audit": audit.ROUTES,
    "Files": files.ROUTES,
    "Rules": presets.ROUTES,
    "Simulator": simulator.ROUTES,
    "Access": [*links.ROUTES, *qr.ROUTES],
    "Reference": reference.ROUTES,
}
"""The routes under /api/v1, by their heading in the reference. Every one passes `admit`."""

SITE = [*operations.ROUTES, *pages.ROUTES]
"""The routes at the root. They check access for themselves, if they need to."""


def create_app(service: Service) -> Edge:
    """The whole ASGI app."""
    return Edge(with_shortcut(routed(service), service), service.access.sites, service.metrics)


def routed(service: Service) -> Litestar:
    """The part of it that finds a request's handler."""
    api = Router(
        "/api/v1",
        route_handlers=[Router("/", route_handlers=routes, opt={"heading": name}) for name, routes in API.items()],
        middleware=[guarded],
        dependencies={"ctx": Provide(context_of, sync_to_thread=False)},
    )
    # Handlers name their parameters plainly, which Litestar 3 will no longer take; pyproject.toml stops short of it.
    with warnings.catch_warnings(action="ignore", category=LitestarDeprecationWarning):
        return Litestar(
            [api, *SITE],
            state=State({"service": service}, deep_copy=False),
            exception_handlers={Exception: answer_failure},
            logging_config=None,
            openapi_config=None,
        )
