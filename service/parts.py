"""The long-lived parts of a running service, as routes and background tasks see them."""

from dataclasses import dataclass

from roundbook.service.access.gate import Access
from roundbook.service.mirror.receiver import Receiver
from roundbook.service.mirror.sender import Sender
from roundbook.service.runtime.tournaments import Tournaments
from roundbook.service.runtime.workers import Workers
from roundbook.service.settings import Settings
from roundbook.service.telemetry.metrics import Metrics
from roundbook.service.views.tournament_views import Views


@dataclass(frozen=True, kw_only=True)
class Service:
    """`server.py` builds the one of these."""

    settings: Settings
    tournaments: Tournaments
    workers: Workers
    access: Access
    views: Views
    metrics: Metrics
    mirror_sender: Sender
    mirror_receiver: Receiver
