"""The sockets that follow the same topics, what they have been sent, and the list of a room's such groups."""

import asyncio
from collections.abc import Iterable
from operator import attrgetter

from roundbook.service.feed.channel import Channel
from roundbook.service.feed.frames import Message
from roundbook.service.feed.request import Topics
from roundbook.service.views.view import Projection, Subject, View

Receipt = tuple[int, str]
"""A position, and the receipt for it."""
SlowPart = tuple[str | None, Projection]
"""With the section that it is asked of."""


def slow_parts(views: Iterable[View]) -> set[SlowPart]:
    return {(getattr(view, "section", None), part) for view in views for part in view.slow_parts}


class Group:
    __slots__ = ("beat", "channels", "key", "look", "members", "personal", "receipt", "slow_parts", "subjects", "tags")

    def __init__(
        self, key: tuple[Topics, int], channels: list[Channel], receipt: Receipt, look: int, beat: int
    ) -> None:
        self.key, self.channels = key, channels
        self.members: dict[asyncio.Transport, None] = {}
        self.tags = [channel.page.tag for channel in channels]
        """Of the documents that its members hold. A channel may have moved on, for the sake of another group."""
        self.receipt = receipt
        """The position at which all those documents hold, for a heartbeat to name."""
        self.look, self.beat = look, beat
        """The room's counts of looks and of heartbeats when it was last served."""
        views = [channel.view for channel in channels]
        self.subjects = {view.subject for view in views if view.subject}
        self.personal = any(view.personal for view in views)
        self.slow_parts = slow_parts(views)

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


class Groups:
    """A room's groups, and the channels that they share. A channel lasts as long as one of them follows it."""

    def __init__(self) -> None:
        self.by_key: dict[tuple[Topics, int], Group] = {}
        self.channels: dict[tuple[str, View], Channel] = {}
        """By name and view, since the same name means another view on a socket for another section."""
        self.personal: set[Group] = set()
        self.common: set[Group] = set()
        self.by_subject: dict[Subject, set[Group]] = {}

    def add(self, group: Group) -> None:
        self.by_key[group.key] = group
        (self.personal if group.personal else self.common).add(group)
        for subject in group.subjects:
            self.by_subject.setdefault(subject, set()).add(group)
        for channel in group.channels:
            self.channels[channel.name, channel.view] = channel
            channel.groups += 1

    def remove(self, group: Group) -> None:
        del self.by_key[group.key]
        (self.personal if group.personal else self.common).remove(group)
        for subject in group.subjects:
            self.by_subject[subject].remove(group)
            if not self.by_subject[subject]:
                del self.by_subject[subject]
        for channel in group.channels:
            channel.groups -= 1
            if not channel.groups:
                del self.channels[channel.name, channel.view]

    def following(self, subjects: Iterable[Subject]) -> list[Group]:
        return [group for subject in subjects for group in self.by_subject.get(subject, ())]
