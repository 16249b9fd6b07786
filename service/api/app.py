"""The Litestar app that serves the routes."""

from litestar import Litestar, Router
from litestar.datastructures import State
from litestar.di import Provide

from roundbook.service.api.admission import context_of, guarded
from roundbook.service.api.compression import compressing
from roundbook.service.api.edge import Edge
from roundbook.service.api.problems import answer_failure
from roundbook.service.api.route_list import API, SITE
from roundbook.service.parts import Service

_API = Router(
    "/api/v1",
    route_handlers=[Router("/", route_handlers=routes, opt={"heading": name}) for name, routes in API.items()],
    middleware=[guarded],
    dependencies={"ctx": Provide(context_of, sync_to_thread=False)},
)
"""Each app takes a copy of it."""


def create_app(service: Service) -> Edge:
    """The whole ASGI app."""
    return Edge(compressing(routed(service)), service.access.sites, service.metrics)


def routed(service: Service) -> Litestar:
    """The part of the app that finds a request's handler."""
    return Litestar(
        [_API, *SITE],
        state=State({"service": service}, deep_copy=False),
        exception_handlers={Exception: answer_failure},
        logging_config=None,
        openapi_config=None,
    )
