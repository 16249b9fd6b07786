"""One topic as one audience sees it: its newest document, and the messages that lead there."""

from msgspec import Raw
from msgspec.json import encode

from roundbook.service.feed.frames import Message
from roundbook.service.feed.messages import Patch, Snapshot
from roundbook.service.feed.patches import Operation, difference
from roundbook.service.views.cache import ViewCache
from roundbook.service.views.page import EncodedPage
from roundbook.service.views.view import View

POSITION = ["position"]
KEPT_PATCHES = 32
"""A client that is further behind than this, or for whom it would be shorter, gets a snapshot."""


class Channel:
    __slots__ = ("_cache", "_document", "_recent", "_resumed", "_snapshot", "groups", "look", "name", "page", "view")

    def __init__(self, name: str, view: View, cache: ViewCache, look: int) -> None:
        self.name = name
        self.look = look
        """The room's count of looks when it last advanced."""
        self.view = view
        self.groups = 0
        self._document, self.page = cache.followed(view)
        self._cache = cache
        self._snapshot: Message | None = None
        self._resumed: Message | None = None
        self._recent: list[tuple[str, Message]] = []
        """The last patches, each with the tag that it starts from."""

    def advance(self, cache: ViewCache) -> None:
        """Moves to the newest document. A new position alone is no news, and leaves the tag as it was."""
        before, old = self._document, self.page
        if cache is self._cache and not self.view.ticking and not cache.outdated(old):
            return
        if cache.epoch != self._cache.epoch:  # After an erasure, nobody is sent a patch from before it.
            self._recent = []
        (self._document, self.page), self._cache = cache.followed(self.view, (before, old)), cache
        self._snapshot = self._resumed = None
        if self.page.tag == old.tag or self.view.ticking:
            return
        recent, room = [*self._recent, (old.tag, self._patch(difference(before, self._document)))], self.page.size
        self._recent = []
        for each in recent[: -KEPT_PATCHES - 1 : -1]:
            if (room := room - len(each[1].text)) <= 0:
                break
            self._recent.insert(0, each)

    def snapshot(self) -> Message:
        self._snapshot = self._snapshot or self._whole(self.page)
        return self._snapshot

    def catch_up(self, have: str) -> list[Message]:
        """What a client needs that holds the document tagged `have`: the patches it missed, or else a snapshot."""
        if have == self.page.tag and not self.view.ticking:
            self._resumed = self._resumed or self._patch([])
            return [self._resumed]
        return self.since(have)

    def since(self, have: str) -> list[Message]:
        """The same, for a client that is known to hold another document than the newest."""
        if self.view.ticking:
            return [self._whole(self._cache.followed(self.view)[1])]
        missed: list[Message] = []
        for before, patch in reversed(self._recent) if have else ():
            missed.append(patch)
            if before == have:
                return missed[::-1]
        return [self.snapshot()]

    def _whole(self, page: EncodedPage) -> Message:
        return Message(
            encode(Snapshot(self.name, page.position, self._cache.receipt, page.tag, Raw(page.body))), page.position
        )

    def _patch(self, operations: list[Operation]) -> Message:
        page = self.page
        if page.positioned:
            operations = [*(each for each in operations if each[1] != POSITION), ["set", POSITION, page.position]]
        return Message(
            encode(Patch(self.name, page.position, self._cache.receipt, page.tag, operations)), page.position
        )
