"""For load balancers and monitoring."""

from litestar import Response, get
from litestar.datastructures import State
from msgspec import Struct
from prometheus_client import CONTENT_TYPE_LATEST

from roundbook.domain.model.messages import Role
from roundbook.service.api.admission import guarded
from roundbook.service.parts import Service
from roundbook.service.refusals import WithStatus


class Health(Struct):
    status: str = "ok"


@get("/health", heading="Operations")
async def health(state: State) -> Health:
    """Say whether the service can take writes."""
    service: Service = state.service
    if service.tournaments.ready:
        return Health()
    if service.tournaments.reachable and service.tournaments.read_only:
        raise WithStatus(503, "read_only", "This replica follows a standby database. It serves reads only.")
    raise WithStatus(503, "not_ready", "The database cannot take writes at present. The service will keep trying.")


@get("/health/reads", heading="Operations")
async def health_for_reads(state: State) -> Health:
    """Say whether the service can reach its database, if only to read. Use it for a replica on a standby."""
    service: Service = state.service
    if not service.tournaments.reachable:
        raise WithStatus(503, "not_ready", "The database cannot be reached at present. The service will keep trying.")
    return Health()


@get("/health/live", heading="Operations")
async def liveness() -> Health:
    """Say whether the process answers. It stays 200 while the database is down, since screens are still served."""
    return Health()


@get("/metrics", middleware=[guarded], role=Role.VIEWER, heading="Operations", media_type="text/plain")
async def metrics(state: State) -> Response[bytes]:
    """Read Prometheus metrics. Give the scraper a viewer's link for all tournaments."""
    service: Service = state.service
    return Response(service.metrics.exposition(), media_type=CONTENT_TYPE_LATEST.removesuffix("; charset=utf-8"))
