"""Scorers who write without pause and retry until they are answered, and screens that follow, over real sockets."""

import asyncio
import itertools
import random
from collections import Counter
from contextlib import asynccontextmanager

import httpx

from roundbook.service.client import FeedClient
from roundbook.service.store import chain
from roundbook.service.store.connect import open_store
from tests.service.faults.director import Director
from tests.support.server import problem_in
from tests.support.writing import eventually, verified

SCORERS, SCREENS = 6, 4
PATIENCE = 120
NO_RATE_LIMIT = ("--max-writes-per-minute", 1_000_000)


class Crowd:
    """Each request corrects a result and adds a bonus with a reason of its own, so a loss or a double would show."""

    def __init__(self, tournament, retry=True):
        self.director, self.directed = None, []
        self.tournament, self.retry = tournament, retry
        self.acks, self.trouble = {}, Counter()
        self.impatience = 0.0
        """The share of requests on which a scorer hangs up before the answer."""
        self.screens = [FeedClient(tournament.url, tournament.id) for _ in range(SCREENS)]
        self.shown = set()
        self.scorers, self.stopping = [], False
        self.chance = random.Random(1)

    async def score(self, table):
        for count in itertools.count():
            if self.stopping:
                return
            reason, result = f"request {table}-{count}", ("0-1", "1/2-1/2", "1-0")[count % 3]
            commands = [
                {"type": "correct_result", "match": f"1.{table}", "result": result, "reason": reason},
                {"type": "adjust_score", "entrant": "ana", "points": 1, "reason": reason},
            ]
            self.acks[reason] = await self.insist(self.tournament, "commands", commands, reason)
            await asyncio.sleep(self.chance.uniform(0, 0.05))

    async def insist(self, client, path, body, key, method="POST", if_done=None):
        """`if_done` is the refusal by which a route that takes no key tells a retry that the first try counted."""
        done = None
        async with asyncio.timeout(PATIENCE):
            while (ack := await self.attempt(client, method, path, body, key, done)) is None:
                assert self.retry, self.trouble
                done = if_done
                await asyncio.sleep(0.05)
        return ack

    async def direct(self, *request, **options):
        """The director is slower than the scorers, so that one day spans several faults."""
        await asyncio.sleep(0 if self.stopping else 0.02)
        return await self.insist(*request, **options)

    async def attempt(self, client, method, path, body, key, done):
        hang_up = self.chance.uniform(0.002, 0.02) if self.chance.random() < self.impatience else None
        try:
            async with asyncio.timeout(hang_up):
                response = await client.request(method, path, json=body, key=self.retry and key)
        except (httpx.TransportError, TimeoutError):
            self.trouble["no answer"] += 1
            return None
        if response.is_success or (done and problem_in(response)["code"] == done):
            return response.json() if response.content else {}
        assert (response.status_code, "retry-after" in response.headers) == (503, True), response.text
        self.trouble[problem_in(response)["code"]] += 1
        return None

    async def watch(self, screen):
        async for update in screen:
            self.shown.add(update.receipt)

    async def until(self, condition):
        """Wait for something, but fail at once if a scorer has."""
        await eventually(lambda: condition() or any(scorer.done() for scorer in self.scorers), PATIENCE)
        for scorer in self.scorers:
            if scorer.done():
                scorer.result()

    async def progress(self, requests=15):
        target = len(self.acks) + requests
        await self.until(lambda: len(self.acks) >= target)
        if self.director:
            # An erasure takes longer than the time between two faults, so it is left to finish after the third.
            self.directed = [*self.directed[-2:], asked := self.director.requests]
            if self.directed == [asked] * 3:
                await self.until(lambda: self.director.requests > asked)

    async def check(self, database):
        """No acknowledged request is lost or doubled, no screen saw what is not in the log, and all end level."""
        store = open_store(database)
        await store.open()
        whole = await store.snapshot((await store.head(self.tournament.id)).uuid)
        if self.director:
            await self.director.check(store)
        await store.close()
        events = [item.event for item in verified(whole.head.uuid, whole.records)]
        reasons = [getattr(getattr(event, "details", None), "text", None) for event in events]
        assert Counter(filter(None, reasons)) == dict.fromkeys(self.acks, 2)
        for reason, ack in self.acks.items():
            assert reasons[chain.check_receipt(whole.records, ack["receipt"]) - 1] == reason

        final = await self.tournament.public.get("standings", min_position=whole.head.position)
        assert len(self.acks) <= final["rows"][0]["score"] <= len(self.acks) + 1
        await eventually(lambda: all(screen.documents.get("standings") == final for screen in self.screens), PATIENCE)
        for receipt in self.shown:
            chain.check_receipt(whole.records, receipt)


@asynccontextmanager
async def crowd_at(server, database, counts=None, **options):
    """A tournament under load for as long as the block lasts. Afterwards the promises are checked.

    With `counts` to fill in, a director also plays whole days beside it.
    """
    tournament = await server.tournament(entrants=2 * SCORERS)
    results = [{"type": "record_result", "match": f"1.{table}", "result": "1-0"} for table in range(1, SCORERS + 1)]
    await tournament.do([{"type": "pair_round"}, {"type": "publish_round"}, *results])
    crowd = Crowd(tournament, **options)
    watching = [asyncio.create_task(crowd.watch(screen)) for screen in crowd.screens]
    crowd.scorers = [asyncio.create_task(crowd.score(table)) for table in range(1, SCORERS + 1)]
    if counts is not None:
        crowd.director = Director(server, crowd.direct)
        crowd.scorers.append(asyncio.create_task(crowd.director.work(lambda: crowd.stopping)))
    try:
        await crowd.progress()
        yield crowd
        await crowd.progress()
        crowd.stopping = True
        await asyncio.gather(*crowd.scorers)
        await crowd.check(database)
        if counts is not None:
            counts["requests acknowledged"] = len(crowd.acks) + crowd.director.requests
            counts["whole days"] = len(crowd.director.days)
            counts["players erased everywhere"] = len(crowd.director.erased)
            counts.update({f"retries after {cause}": count for cause, count in crowd.trouble.items()})
    finally:
        for task in (*watching, *crowd.scorers):
            task.cancel()
        await asyncio.wait([*watching, *crowd.scorers])
