"""The long-lived parts of a running service, as routes and background tasks see them."""

from dataclasses import dataclass, field

from roundbook.service.access.gate import Access
from roundbook.service.access.rate_limit import RateLimit
from roundbook.service.club.series import AllSeries
from roundbook.service.club.weekly import Weeklies
from roundbook.service.mirror.receiver import Receiver
from roundbook.service.mirror.sender import Sender
from roundbook.service.register.fide_list import FideList
from roundbook.service.register.register import Register
from roundbook.service.register.sign_ups import A_MINUTE
from roundbook.service.runtime.queues import Queues
from roundbook.service.runtime.tournaments import Tournaments
from roundbook.service.runtime.workers import Workers
from roundbook.service.settings import Settings
from roundbook.service.telemetry.metrics import Metrics
from roundbook.service.views.snapshots import Snapshots
from roundbook.service.views.tournament_views import Views


@dataclass(frozen=True, kw_only=True)
class Service:
    """`server.py` builds the one of these."""

    settings: Settings
    tournaments: Tournaments
    workers: Workers
    access: Access
    views: Views
    queues: Queues
    large_views: Snapshots
    audits: Snapshots
    metrics: Metrics
    series: AllSeries
    weeklies: Weeklies
    mirror_sender: Sender
    mirror_receiver: Receiver
    register: Register
    fide: FideList
    sign_up_limit: RateLimit = field(default_factory=lambda: RateLimit(A_MINUTE))
