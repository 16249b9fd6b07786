"""The sockets that follow the same topics, and what they have been sent."""

import asyncio
from operator import attrgetter

from roundbook.service.feed.channel import Channel
from roundbook.service.feed.frames import Message
from roundbook.service.feed.request import Topics


class Group:
    __slots__ = ("beat", "channels", "key", "look", "members", "personal", "ranked", "subjects", "tags")

    def __init__(self, key: tuple[Topics, int], channels: list[Channel], look: int, beat: int) -> None:
        self.key, self.channels = key, channels
        self.members: dict[asyncio.Transport, None] = {}
        self.tags = [channel.page.tag for channel in channels]
        """Of the documents that its members hold. A channel may have moved on, for the sake of another group."""
        self.look, self.beat = look, beat
        """The room's counts of looks and of heartbeats when it was last served."""
        views = [channel.view for channel in channels]
        self.subjects = {view.subject for view in views if view.subject}
        self.personal = any(view.personal for view in views)
        self.ranked = {getattr(view, "section", None) for view in views if view.ranked}
        """The sections whose ranking it needs."""

    def news(self) -> bytes:
        """The frames that lead from what its members hold to its channels' documents, oldest first."""
        missed: list[Message] = []
        for at, channel in enumerate(self.channels):
            if channel.page.tag != self.tags[at]:
                missed += channel.since(self.tags[at])
                self.tags[at] = channel.page.tag
        if len(missed) > 1:
            missed.sort(key=attrgetter("position"))
        return b"".join([message.frame(self.key[1]) for message in missed]) if missed else b""
