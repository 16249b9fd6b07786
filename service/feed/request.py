"""What a client asks for in the feed's address."""

import re
from collections.abc import Mapping
from functools import lru_cache

from msgspec import Struct

from roundbook.domain.model.refusal import Malformed
from roundbook.service.feed.messages import Close
from roundbook.service.refusals import WithStatus
from roundbook.service.views.core import ShowStandings
from roundbook.service.views.event_pages import ShowEvents
from roundbook.service.views.topics import read_topic
from roundbook.service.views.view import View, asked_of

MOST_TOPICS = 32

_RECEIPT = re.compile(r"([1-9][0-9]{0,15})-[0-9a-f]{24}")
_TAG = re.compile(r"(?:[0-9a-f]{16})?")


class Topics(Struct, frozen=True, cache_hash=True):
    """Those that are documents, with their names as the client spelt them, and apart from them the log."""

    names: tuple[str, ...]
    views: tuple[View, ...]
    log: tuple[str, ShowEvents] | None


class Request(Struct, frozen=True):
    topics: Topics
    have: tuple[str, ...]
    """For each document, the tag of what the client holds, or nothing."""
    receipt: str | None

    @property
    def position(self) -> int:
        return int(self.receipt.partition("-")[0]) if self.receipt else 0


def read_request(query: Mapping[str, str]) -> Request:
    """Raises `Refused` for a bad topic or cursor."""
    return _read(query.get("topics"), query.get("have"), query.get("receipt"), query.get("section"))


@lru_cache(maxsize=256)
def _read(topics: str | None, have: str | None, receipt: str | None, section: str | None) -> Request:
    names = [name.strip() for name in (topics or "").split(",") if name.strip()]
    views = {name: read_topic(name) for name in names[:MOST_TOPICS]} or {"standings": ShowStandings()}
    if len(names) > MOST_TOPICS:
        raise Malformed("too_many_topics", f"One socket carries {MOST_TOPICS} topics at most. Open another.")
    logs = [(name, view) for name, view in views.items() if isinstance(view, ShowEvents)]
    if len(logs) > 1:
        raise Malformed("bad_topic", "One socket follows the events once. Leave out the second.")
    documents = {name: asked_of(view, section) for name, view in views.items() if not isinstance(view, ShowEvents)}
    names = names or list(views)
    tags = have.split(",") if have else [""] * len(names)
    if len(tags) != len(names) or not all(map(_TAG.fullmatch, tags)):
        raise _bad_cursor("`have` lists one `tag` for each topic, or nothing, with commas between.")
    if receipt is not None and not _RECEIPT.fullmatch(receipt):
        raise _bad_cursor("`receipt` is the `receipt` of a message. Leave it out to start afresh.")
    held = dict(zip(names, tags, strict=True))
    wanted = Topics(tuple(documents), tuple(documents.values()), logs[0] if logs else None)
    return Request(wanted, tuple(held[name] for name in documents), receipt)


def _bad_cursor(detail: str) -> WithStatus:
    return WithStatus(Close.BAD_CURSOR - 4000, "bad_cursor", detail)
