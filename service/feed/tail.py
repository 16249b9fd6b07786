"""The `events` topic. Other topics may skip positions; this one sends each socket every event, from where it is."""

from typing import Annotated

from msgspec import Meta
from msgspec.json import encode

from roundbook.service.feed.frames import Message
from roundbook.service.feed.messages import Patch, Snapshot
from roundbook.service.feed.patches import Operation
from roundbook.service.views.cache import View, ViewCache
from roundbook.service.views.event_pages import EventPage, event_page
from roundbook.service.views.topics import topic

PAGE = 200


@topic("events")
class Events(View, frozen=True):
    after: Annotated[int, Meta(ge=0, le=2**53)] = 0
    section: str | None = None
    """It is passed over: the sections share one log, which can be checked only as a whole."""

    def show(self, sight: ViewCache) -> EventPage:
        return event_page(sight.tournament, sight.audience, sight.position, self.after, PAGE)


def log_message(sight: ViewCache, name: str, view: Events, sent: int | None) -> tuple[Message, int]:
    """The message for a socket that has been `sent` the log up to a position, or none of it, and where it ends."""
    after = view.after if sent is None else max(sent, view.after)
    page = Events(after).show(sight)
    end = min(sight.position, after + PAGE)
    receipt = sight.tournament.receipt(end)
    if sent is None:
        return Message(encode(Snapshot(name, end, receipt, "", page))), end
    operations: list[Operation] = [
        ["append", ["events"], page.events],
        ["set", ["next"], page.next],
        ["set", ["position"], page.position],
    ]
    return Message(encode(Patch(name, end, receipt, "", operations))), end
