"""The sockets of one audience of one tournament, and the one task that writes to them.

Sockets that follow the same topics form a group, and each gets all its news in a single write. Newcomers wait for
the end of a broadcast, so nobody is sent a patch twice or misses one.
"""

from __future__ import annotations

import asyncio
import time
from contextlib import suppress
from typing import TYPE_CHECKING

import structlog
from msgspec.json import encode

from roundbook.domain.model.refusal import Unknown
from roundbook.projections.times import iso
from roundbook.projections.visibility import Audience
from roundbook.service.feed.channel import Channel
from roundbook.service.feed.frames import Message
from roundbook.service.feed.messages import Close, Echo, Heartbeat
from roundbook.service.feed.pace import WRITES_BEFORE_YIELD, Pace
from roundbook.service.feed.request import Topics
from roundbook.service.feed.tail import log_message
from roundbook.service.runtime.loaded import LoadedTournament
from roundbook.service.views.cache import View, ViewCache
from roundbook.service.views.tournament_views import TournamentViews
from roundbook.service.wall_clock import server_time

if TYPE_CHECKING:
    from roundbook.service.feed.socket import Socket

HEARTBEAT_MS, MOMENT_MS = 5000, 20
SHORTEST_WAIT = 0.001
SPARE_TOPICS, TOPICS_AN_ENTRANT = 500, 3
"""Each different topic is computed after each event, so their number is bounded."""

log = structlog.get_logger()


class Group:
    __slots__ = ("channels", "key", "members", "whose")

    def __init__(self, key: tuple[Topics, int], channels: list[Channel]) -> None:
        self.key, self.channels = key, channels
        self.members: dict[asyncio.Transport, None] = {}
        self.whose = next(filter(None, (channel.view.whose for channel in channels)), None)

    @property
    def tags(self) -> tuple[str, ...]:
        return tuple([channel.page.tag for channel in self.channels])


class FeedRoom:
    def __init__(self, tournament: LoadedTournament, views: TournamentViews, audience: Audience) -> None:
        self.tournament, self.audience = tournament, audience
        self.sockets: set[Socket] = set()
        self._views = views
        self._cache = views.cache(audience)
        self._epoch = tournament.epoch
        self._channels: dict[tuple[str, View], Channel] = {}
        """By name and view, since the same name means another view on a socket for another section."""
        self._groups: dict[tuple[Topics, int], Group] = {}
        self._waiting: dict[Socket, None] = {}
        self._tails: dict[Socket, None] = {}
        self._changed, self._idle = True, False
        self._until: int | None = None
        self._beaten = self._now()
        self._last_beat = (0, 0), b""
        self._pace = Pace(self.tournament.committing)
        self._wake = asyncio.Event()
        self._stops = [tournament.listen(self._notice), views.listeners.add(self._notice)]
        self.task = asyncio.create_task(self._run())

    def queue(self, socket: Socket) -> None:
        """Take in a socket, or one that has drained. It is sent what it lacks at the end of the next turn."""
        self.sockets.add(socket)
        self._waiting[socket] = None
        self._wake.set()

    def enter(self, socket: Socket) -> None:
        """Take in a new socket: at once if its group is there and nothing is under way, as when a hall reconnects."""
        quiet = self._idle and not self._wake.is_set() and not socket.topics.log
        if quiet and (socket.topics, socket.window) in self._groups:
            self.sockets.add(socket)
            self._seat(socket)
        else:
            self.queue(socket)

    def set_aside(self, socket: Socket) -> None:
        """Stop writing to a socket. A write stalls it at once, so it has been sent the newest documents."""
        self._waiting.pop(socket, None)
        self._tails.pop(socket, None)
        group, socket.group = socket.group, None
        if group is None:
            return
        socket.have = group.tags
        del group.members[socket.transport]
        if not group.members:
            del self._groups[group.key]
            for channel in group.channels:
                channel.groups -= 1
                if not channel.groups:
                    del self._channels[channel.name, channel.view]

    def close(self) -> None:
        for stop in self._stops:
            stop()
        self.task.cancel()

    def pong(self, socket: Socket, echo: Echo) -> None:
        socket.send(self._heartbeat(self._cache, echo).frame(0))

    def _now(self) -> int:
        return server_time() + self.tournament.clock_offset

    def _notice(self) -> None:
        self._changed = True
        self._wake.set()

    async def _run(self) -> None:
        loop = asyncio.get_running_loop()
        try:
            while not self.tournament.deleted:
                self._wake.clear()
                self._pace = Pace(self.tournament.committing)
                await self._turn()
                if (rest := min(self._pace.rest, self._seconds_free())) > SHORTEST_WAIT:
                    await asyncio.sleep(rest)
                alarm = loop.call_later(self._seconds_free(), self._wake.set)
                self._idle = True
                try:
                    await self._wake.wait()
                finally:
                    self._idle = False
                    alarm.cancel()
            code, reason = Close.UNKNOWN, "This tournament has been deleted."
        except Exception:
            log.exception("feed failed", tournament=self.tournament.id)
            code, reason = Close.FAULT, "The feed failed. The server's log has the cause."
        for socket in list(self.sockets):
            socket.close(code, reason)

    def _seconds_free(self) -> float:
        """Until a heartbeat is due, or some document changes by itself."""
        due = self._beaten + HEARTBEAT_MS
        return max(SHORTEST_WAIT, min(HEARTBEAT_MS, min(due, self._until or due) - self._now()) / 1000)

    async def _turn(self) -> None:
        now = self._now()
        waiting = list(self._waiting)  # a later arrival may know of an event that this turn does not show
        changed = self._changed or (self._until is not None and self._until <= now)
        # A heartbeat that is half due rides with the news, which saves a write to every socket.
        beat = not 0 <= now - self._beaten < (HEARTBEAT_MS / 2 if changed else HEARTBEAT_MS)
        if beat:
            self._beaten = now
        if changed or beat:
            await self._broadcast(beat)
        await self._take_in(waiting)
        await self._follow_log()

    async def _broadcast(self, beat: bool) -> None:
        """A result's own players go first, and then the largest groups, so that walls do not wait for every card."""
        cache, began = self._look(), time.perf_counter()
        for section in {getattr(view, "section", None) for _, view in self._channels if view.ranked}:
            with suppress(Unknown):
                await cache.in_section(section).rank_aside()
        self._pace.computing += time.perf_counter() - began
        news: dict[Channel, Message | None] = {}
        players = cache.players_since(self._cache.position)
        for group in sorted(self._groups.values(), key=lambda group: (group.whose not in players, -len(group.members))):
            if not group.members:
                continue
            told = [news[each] if each in news else self._advance(each, cache, news) for each in group.channels]
            frames = b"".join([message.frame(group.key[1]) for message in told if message])
            if frames or beat:
                await self._write(group, frames, cache if beat else None)
            if self._pace.should_yield():
                await self._pace.give_way()
        self._cache = cache

    async def _write(self, group: Group, news: bytes, beat: ViewCache | None) -> None:
        """The inner loop of the fan-out. It touches the transports alone, since each object is a cache miss."""
        everyone = list(group.members)
        for start in range(0, len(everyone), WRITES_BEFORE_YIELD):
            frames = news + self._beat(beat) if beat else news
            some = everyone[start : start + WRITES_BEFORE_YIELD]
            if len(group.members) < len(everyone):
                some = [transport for transport in some if transport in group.members]
            for transport in some:
                transport.write(frames)
            if self._pace.should_yield(len(some)):
                await self._pace.give_way()

    def _look(self) -> ViewCache:
        """What the audience may see now. Any change from here on brings another turn."""
        self._changed = False
        cache = self._views.cache(self.audience)
        self._until = cache.next_event
        if self._epoch != self.tournament.epoch:  # the past has changed, so the log is sent again
            self._epoch = self.tournament.epoch
            for socket in self.sockets:
                socket.logged = None
        return cache

    def _advance(self, channel: Channel, cache: ViewCache, news: dict[Channel, Message | None]) -> Message | None:
        began, news[channel] = time.perf_counter(), None
        try:
            news[channel] = channel.advance(cache)
        except Exception:
            self._fail(
                channel.name, [socket for socket in self.sockets if socket.group and channel in socket.group.channels]
            )
        self._expect(channel)
        self._pace.computing += time.perf_counter() - began
        return news[channel]

    async def _take_in(self, waiting: list[Socket]) -> None:
        for socket in waiting:
            if socket not in self._waiting:
                continue
            del self._waiting[socket]
            try:
                self._seat(socket)
            except Exception:
                self._fail(",".join(socket.topics.names), [socket])
            if self._pace.should_yield(1):
                await self._pace.give_way()

    def _seat(self, socket: Socket) -> None:
        group = self._groups.get((socket.topics, socket.window)) or self._new_group(socket.topics, socket.window)
        if group is None:
            socket.close(Close.FULL, "Too many different topics are being followed here. Ask for a common one.")
            return
        group.members[socket.transport] = None
        socket.group = group
        if socket.topics.log:
            self._tails[socket] = None
        held = zip(group.channels, socket.have, strict=True)
        frames = [message.frame(socket.window) for channel, tag in held for message in channel.catch_up(tag)]
        if socket.unanswered:
            frames.append(self._heartbeat(self._cache, socket.unanswered.echo).frame(0))
            socket.unanswered = None
        socket.send(b"".join(frames))

    def _new_group(self, topics: Topics, window: int) -> Group | None:
        wanted = list(zip(topics.names, topics.views, strict=True))
        new = [key for key in wanted if key not in self._channels]
        entrants = sum(len(each.entrants) for each in self.tournament.history.tournament.sections.values())
        if len(self._channels) + len(new) > SPARE_TOPICS + TOPICS_AN_ENTRANT * entrants:
            return None
        self._channels |= {key: Channel(*key, self._cache) for key in new}
        group = self._groups[topics, window] = Group((topics, window), [self._channels[key] for key in wanted])
        for channel in group.channels:
            channel.groups += 1
            self._expect(channel)
        return group

    async def _follow_log(self) -> None:
        """Send each follower of the log its next page. Those at the same place share the message."""
        cache, made = self._cache, dict[object, tuple[Message, int]]()
        for socket in list(self._tails):
            if self._epoch != self.tournament.epoch:
                return
            if not socket.group or not socket.topics.log or (socket.logged == cache.position and socket.told):
                continue
            if (key := (socket.topics.log, socket.logged)) not in made:
                made[key] = log_message(cache, *socket.topics.log, socket.logged)
            message, socket.logged = made[key]
            socket.told = True
            socket.send(message.frame(socket.window))
            if socket.logged < cache.position:
                self._wake.set()
            if self._pace.should_yield(1):
                await self._pace.give_way()

    def _expect(self, channel: Channel) -> None:
        """Wake when the channel's document changes by itself."""
        if (until := channel.page.until) is not None and (self._until is None or until < self._until):
            self._until = until

    def _beat(self, cache: ViewCache) -> bytes:
        """A heartbeat's frame, which all the groups that are served in the same moment share."""
        if (key := (cache.position, self._now() // MOMENT_MS)) != self._last_beat[0]:
            self._last_beat = key, self._heartbeat(cache).frame(0)
        return self._last_beat[1]

    def _heartbeat(self, cache: ViewCache, echo: Echo = None) -> Message:
        return Message(encode(Heartbeat(None, cache.position, cache.receipt, iso(self._now()), echo)))

    def _fail(self, topic: str, sockets: list[Socket]) -> None:
        """A fault in one view closes the sockets that follow it, and no others."""
        log.exception("topic failed", tournament=self.tournament.id, topic=topic.partition(":")[0])
        for socket in sockets:
            socket.close(Close.FAULT, "A topic could not be computed. The server's log has the cause.")
