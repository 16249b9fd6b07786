"""The `events` topic. Other topics may skip positions; this one sends each socket every event, from where it is."""

from msgspec.json import encode

from roundbook.service.feed.frames import Message
from roundbook.service.feed.messages import Patch, Snapshot
from roundbook.service.feed.patches import Operation
from roundbook.service.views.cache import ViewCache
from roundbook.service.views.event_pages import FEED_PAGE, ShowEvents


def log_message(cache: ViewCache, name: str, view: ShowEvents, sent: int | None) -> tuple[Message, int]:
    """The message for a socket that has been `sent` the log up to a position, or none of it, and where it ends."""
    after = view.after if sent is None else max(sent, view.after)
    page = ShowEvents(after).show(cache)
    end = min(cache.position, after + FEED_PAGE)
    receipt = cache.tournament.receipt(end)
    if sent is None:
        return Message(encode(Snapshot(name, end, receipt, "", page))), end
    operations: list[Operation] = [
        ["append", ["events"], page.events],
        ["set", ["next"], page.next],
        ["set", ["position"], page.position],
    ]
    return Message(encode(Patch(name, end, receipt, "", operations))), end
