"""The sockets of one audience of one tournament, and the one task that writes to them.

Sockets that follow the same topics form a group, and each gets all its news in a single write. A group knows which
documents it holds, so groups can be served in any order and at any rate. A newcomer joins only a group that has just
been served, so nobody is sent a patch twice or misses one.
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
from roundbook.service.feed.group import Group, Groups, Receipt, SlowPart, slow_parts
from roundbook.service.feed.lane import Lane
from roundbook.service.feed.messages import Close, Echo, Heartbeat
from roundbook.service.feed.news import concerns_all_since, subjects_since
from roundbook.service.feed.pace import WRITES_BEFORE_YIELD, Pace
from roundbook.service.feed.tail import log_message
from roundbook.service.runtime.loaded import LoadedTournament
from roundbook.service.views.cache import ViewCache
from roundbook.service.views.tournament_views import TournamentViews
from roundbook.service.wall_clock import server_time

if TYPE_CHECKING:
    from roundbook.service.feed.socket import Socket

HEARTBEAT_MS, MOMENT_MS = 5000, 20
SHORTEST_WAIT, LONGEST_PAUSE, SCREENS_REST = 0.001, 0.1, 0.5
SPARE_TOPICS, TOPICS_AN_ENTRANT = 500, 3
"""Each different topic is computed after each event, so their number is bounded."""

log = structlog.get_logger()


class FeedRoom:
    def __init__(self, tournament: LoadedTournament, views: TournamentViews, audience: Audience) -> None:
        self.tournament, self.audience = tournament, audience
        self.sockets: set[Socket] = set()
        self._views = views
        self._cache = views.cache(audience)
        self._receipt: Receipt = self._cache.position, self._cache.receipt
        self._epoch = tournament.epoch
        self._groups = Groups()
        self._concerned = Lane(1 / 3, LONGEST_PAUSE)
        self._screens, self._phones = Lane(1 / 20, SCREENS_REST), Lane(1 / 25, 2)
        """In order of priority: those whose own match it was, walls and overlays, and everyone else's own pages."""
        self._in_lane = {self._screens: self._groups.common, self._phones: self._groups.personal}
        self._looks = self._beats = 0
        self._looks_again = 0.0
        self._prepared: set[SlowPart] = set()
        """Since the last look."""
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
        group = self._groups.by_key.get((socket.topics, socket.window))
        if quiet and not self._changed and group and group.look == self._looks:
            self.sockets.add(socket)
            self._seat(socket, group)
        else:
            self.queue(socket)

    def set_aside(self, socket: Socket) -> None:
        """Stop writing to a socket. A write stalls it at once, so it has been sent the newest documents."""
        self._waiting.pop(socket, None)
        self._tails.pop(socket, None)
        group, socket.group = socket.group, None
        if group is None:
            return
        socket.have = tuple(group.tags)
        del group.members[socket.transport]
        if not group.members:
            self._groups.remove(group)

    def close(self) -> None:
        for stop in self._stops:
            stop()
        self.task.cancel()
        del self.task  # Its traceback holds this room, and the ring would keep the tournament in memory.

    def pong(self, socket: Socket, group: Group, echo: Echo) -> None:
        socket.send(self._heartbeat(group.receipt, echo))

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
        """Until a heartbeat is due, some document changes by itself, or a lane has rested."""
        due = self._beaten + HEARTBEAT_MS
        waits = [min(HEARTBEAT_MS, min(due, self._until or due) - self._now()) / 1000]
        waits += [wait for lane in (self._concerned, *self._in_lane) if (wait := lane.due_in) is not None]
        if self._changed:
            waits.append(self._next_look_in())
        return max(SHORTEST_WAIT, min(waits))

    async def _turn(self) -> None:
        """Serves whoever is due. Newcomers are taken in between passes, after a look that follows their arrival."""
        while not self.tournament.deleted:
            waiting = list(self._waiting)
            if self._is_stale() and (waiting or self._next_look_in() <= 0):
                self._look(self._latest())
            if not 0 <= self._now() - self._beaten < HEARTBEAT_MS:
                self._ask_for_beat()
            passed = False
            for lane in (self._concerned, *self._in_lane):
                passed |= await self._pass(lane)
            await self._take_in(waiting)
            await self._follow_log()
            if not passed:
                return

    async def _pass(self, lane: Lane) -> bool:
        """Says whether it served anyone. A result that comes meanwhile goes to its own players at once."""
        if not (group := lane.take()):
            return False
        while group:
            lane.charge(await self._serve(group))
            if self._pace.should_yield():
                await self._pace.give_way()
                if lane is not self._concerned and self._groups.by_subject and self._next_look_in() <= 0:
                    await self._put_first()
            group = lane.take() if lane.passing else None
        return True

    async def _put_first(self) -> None:
        if self._is_stale() and self._whom_it_concerns(cache := self._latest()):
            self._look(cache)
        await self._pass(self._concerned)

    def _latest(self) -> ViewCache:
        began, cache = time.perf_counter(), self._views.cache(self.audience)
        ended = time.perf_counter()
        self._looks_again = ended + min(ended - began, LONGEST_PAUSE)
        return cache

    def _next_look_in(self) -> float:
        """In seconds. A look costs time even if nobody is served, so a burst of events does not get one each."""
        return max(self._concerned.rest_left, self._looks_again - time.perf_counter())

    def _is_stale(self) -> bool:
        return self._changed or (self._until is not None and self._until <= self._now())

    def _whom_it_concerns(self, cache: ViewCache) -> list[Group]:
        return self._groups.following(subjects_since(self._cache.position, cache)) if self._groups.by_subject else []

    def _look(self, cache: ViewCache) -> None:
        """Takes what the audience may see now, and queues every group. Any change from here on brings another look."""
        self._concerned.add(self._whom_it_concerns(cache))
        if concerns_all_since(self._cache.position, cache):
            for lane in self._in_lane:
                lane.hurry()
        self._cache, self._changed, self._until, self._prepared = cache, False, cache.next_event, set()
        self._receipt, self._looks = (cache.position, cache.receipt), self._looks + 1
        if self._epoch != self.tournament.epoch:  # the past has changed, so the log is sent again
            self._epoch = self.tournament.epoch
            for socket in self.sockets:
                socket.logged = None
        if self._now() - self._beaten >= HEARTBEAT_MS / 2:  # It rides with the news, which saves a write to each.
            self._ask_for_beat()
        for lane, groups in self._in_lane.items():
            lane.add(groups)

    def _ask_for_beat(self) -> None:
        self._beaten, self._beats = self._now(), self._beats + 1
        for lane, groups in self._in_lane.items():
            lane.add(groups)

    async def _serve(self, group: Group) -> float:
        """Brings a group up to date. Returns the seconds that it took, less those of writing to a crowd."""
        if not group.members or (group.look, group.beat) == (self._looks, self._beats):
            return 0
        began, beat = time.perf_counter(), group.beat != self._beats
        if not group.slow_parts <= self._prepared:
            await self._prepare(group.slow_parts)
        for channel in group.channels:
            if channel.look != self._looks:
                self._advance(channel)
        group.look, group.beat, news = self._looks, self._beats, group.news()
        computed = time.perf_counter()
        if news or beat:
            await self._write(group, news, beat)
        group.receipt = self._receipt
        return (computed if len(group.members) > 1 else time.perf_counter()) - began

    async def _prepare(self, parts: set[SlowPart]) -> None:
        for section, projection in parts - self._prepared:
            with suppress(Unknown):
                await self._cache.in_section(section).prepare(projection)
        self._prepared |= parts

    async def _write(self, group: Group, news: bytes, beat: bool) -> None:
        """The inner loop of the fan-out. It touches the transports alone, since each object is a cache miss."""
        everyone = list(group.members)
        for start in range(0, len(everyone), WRITES_BEFORE_YIELD):
            frames = news + self._beat() if beat else news
            some = everyone[start : start + WRITES_BEFORE_YIELD]
            if len(group.members) < len(everyone):
                some = [transport for transport in some if transport in group.members]
            for transport in some:
                transport.write(frames)
            if self._pace.should_yield(len(some)) and start + WRITES_BEFORE_YIELD < len(everyone):
                await self._pace.give_way()

    def _advance(self, channel: Channel) -> None:
        channel.look = self._looks
        try:
            channel.advance(self._cache)
        except Exception:
            self._fail(
                channel.name, [socket for socket in self.sockets if socket.group and channel in socket.group.channels]
            )
        if channel.page.until is not None:
            self._expect(channel)

    async def _take_in(self, waiting: list[Socket]) -> None:
        for socket in waiting:
            if group := self._groups.by_key.get((socket.topics, socket.window)):
                await self._serve(group)
            elif socket in self._waiting:
                await self._prepare(slow_parts(socket.topics.views))
            if socket not in self._waiting:
                continue
            del self._waiting[socket]
            try:
                if group := self._groups.by_key.get((socket.topics, socket.window)) or self._new_group(socket):
                    self._seat(socket, group)
                else:
                    socket.close(Close.FULL, "Too many different topics are being followed here. Ask for a common one.")
            except Exception:
                self._fail(",".join(socket.topics.names), [socket])
            if self._pace.should_yield(1):
                await self._pace.give_way()

    def _seat(self, socket: Socket, group: Group) -> None:
        group.members[socket.transport] = None
        socket.group = group
        if socket.topics.log:
            self._tails[socket] = None
        held = zip(group.channels, socket.have, strict=True)
        frames = [message.frame(socket.window) for channel, tag in held for message in channel.catch_up(tag)]
        if socket.unanswered:
            frames.append(self._heartbeat(group.receipt, socket.unanswered.echo))
            socket.unanswered = None
        socket.send(b"".join(frames))

    def _new_group(self, socket: Socket) -> Group | None:
        wanted, known = list(zip(socket.topics.names, socket.topics.views, strict=True)), self._groups.channels
        entrants = sum(len(each.entrants) for each in self.tournament.history.tournament.sections.values())
        if len(known) + sum(key not in known for key in wanted) > SPARE_TOPICS + TOPICS_AN_ENTRANT * entrants:
            return None
        found = {key: known.get(key) or Channel(*key, self._cache, self._looks) for key in set(wanted)}
        channels = [found[key] for key in wanted]
        for channel in channels:
            if channel.look != self._looks:
                channel.advance(self._cache)
                channel.look = self._looks
            self._expect(channel)
        group = Group((socket.topics, socket.window), channels, self._receipt, self._looks, self._beats)
        self._groups.add(group)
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

    def _beat(self) -> bytes:
        """A heartbeat's frame, which all the groups that are served in the same moment share."""
        if (key := (self._looks, self._now() // MOMENT_MS)) != self._last_beat[0]:
            self._last_beat = key, self._heartbeat(self._receipt)
        return self._last_beat[1]

    def _heartbeat(self, receipt: Receipt, echo: Echo = None) -> bytes:
        return Message(encode(Heartbeat(None, *receipt, iso(self._now()), echo))).frame(0)

    def _fail(self, topic: str, sockets: list[Socket]) -> None:
        """A fault in one view closes the sockets that follow it, and no others."""
        log.exception("topic failed", tournament=self.tournament.id, topic=topic.partition(":")[0])
        for socket in sockets:
            socket.close(Close.FAULT, "A topic could not be computed. The server's log has the cause.")
