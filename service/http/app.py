"""The table of routes, and the Litestar app that serves it."""

import warnings

from litestar import Litestar, Router
from litestar.datastructures import State
from litestar.di import Provide
from litestar.exceptions import LitestarDeprecationWarning

from roundbook.service.audit import routes as audit
from roundbook.service.feed import routes as feed
from roundbook.service.files import routes as files
from roundbook.service.http import bridge
from roundbook.service.http.admission import guarded, visit_of
from roundbook.service.http.edge import Edge
from roundbook.service.http.problems import answer_failure
from roundbook.service.http.routes import bin as bin_routes
from roundbook.service.http.routes import events, links, operations, presets, reference, tournaments, views
from roundbook.service.http.shortcut import with_shortcut
from roundbook.service.live import routes as live
from roundbook.service.pages import routes as pages
from roundbook.service.pages.console import qr
from roundbook.service.parts import Service
from roundbook.service.screens import routes as screens
from roundbook.service.simulation import routes as simulator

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
        dependencies={"visit": Provide(visit_of, sync_to_thread=False)},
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
