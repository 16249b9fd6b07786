"""A page of the log as one reader may see it. Whatever is withheld, the chain can be checked from what is given."""

from typing import Annotated, Any

from msgspec import Meta, Struct, to_builtins
from msgspec.structs import asdict

from roundbook.domain.model.messages import Recorded
from roundbook.domain.model.values import FIRST_SECTION
from roundbook.projections.visibility import Audience, Disclosure, disclosure, without_details
from roundbook.service.runtime.loaded import LoadedTournament
from roundbook.service.store import chain
from roundbook.service.views.cache import ViewCache
from roundbook.service.views.view import View

PAGE = 1000
FEED_PAGE = 200


class LoggedEvent(Struct, omit_defaults=True, kw_only=True):
    """An envelope, then as much of the event as the reader may see."""

    position: int
    time: Annotated[int, Meta(description="Milliseconds since 1970, as the hash covers it.")]
    actor: str
    body_digest: str
    details_digest: str
    hash: str
    section: Annotated[str | None, Meta(description="Left out for the first.")] = None
    type: str | None = None
    event: Annotated[dict[str, Any] | None, Meta(description="Entrants are named by start number.")] = None
    body: Annotated[str | None, Meta(description="The exact text that was digested.")] = None
    body_salt: str | None = None
    by: Annotated[str | None, Meta(description="The name on the actor's link.")] = None
    details: Annotated[str | None, Meta(description="The exact text of the personal details.")] = None
    details_salt: str | None = None


class EventPage(Struct):
    position: Annotated[int, Meta(description="The last position that this reader may know of.")]
    uuid: Annotated[str, Meta(description="The tournament's own, which every hash covers.")]
    events: list[LoggedEvent]
    next: Annotated[int | None, Meta(description="The `after` of the next page; null at the end.")]


def event_page(
    tournament: LoadedTournament, audience: Audience, until: int, after: int, limit: int = PAGE
) -> EventPage:
    """The events past `after`. `until` is the reader's own position, which a delay holds back."""
    history, end = tournament.history, min(until, after + limit)
    present = history.tournament_at(until)
    events = [
        _logged(record, recorded, disclosure(recorded, present, audience))
        for record, recorded in zip(tournament.records[after:end], history.recorded[after:end], strict=True)
    ]
    return EventPage(until, tournament.uuid, events, end if end < until else None)


def _logged(record: chain.Sealed, recorded: Recorded, seen: Disclosure) -> LoggedEvent:
    logged = LoggedEvent(**asdict(chain.envelope(record)))
    if seen >= Disclosure.BODY:
        event = to_builtins(recorded.event if seen is Disclosure.DETAILS else without_details(recorded.event))
        logged.type, logged.event = event["type"], event
        logged.section = None if recorded.section == FIRST_SECTION else recorded.section
        logged.body, logged.body_salt = record.body, record.body_salt
    if seen is Disclosure.DETAILS:
        logged.by, logged.details, logged.details_salt = recorded.stamp.by, record.details, record.details_salt
    return logged


class ShowEvents(View, frozen=True):
    after: Annotated[int, Meta(ge=0, le=2**53)] = 0
    section: str | None = None
    """It is passed over: the sections share one log, which can be checked only as a whole."""

    def show(self, cache: ViewCache) -> EventPage:
        return event_page(cache.tournament, cache.audience, cache.position, self.after, FEED_PAGE)
