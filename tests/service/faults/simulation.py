"""One tournament played on two replicas by many hands at once, while commits are lost and replicas crash.

On SQLite one seed gives one run: the store works on the event loop, and the seed decides every wait, fault and command.
"""

import asyncio
import itertools
import random
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from roundbook.domain import engine
from roundbook.domain.history import History
from roundbook.domain.model.messages import Context
from roundbook.domain.model.refusal import Refused
from roundbook.projections.standings import standings
from roundbook.service.runtime.submission import Ack, Environment
from roundbook.service.runtime.tournaments import Tournaments
from roundbook.service.store import chain, codec
from roundbook.service.store.base import Behind
from roundbook.service.store.connect import open_store
from roundbook.service.store.errors import Unavailable, unreachable
from roundbook.service.store.sqlite_file import ConnectionThread
from tests.service.faults.plans import DayPlanner, Planner
from tests.support.playing import START
from tests.support.writing import InlineWorkers, Official, founded, verified

MOST_STEPS = 80
WHOLE_DAY = "a whole day"
"""In place of a preset: several sections, with courts, qualifying, line-ups, parts and undo."""


class InlineLane(ConnectionThread):
    async def run(self, work, *args):
        return self._call(work, args)

    async def close(self):
        self._disconnect()


class FlakyStore:
    """A real store behind a connection that is slow, and that breaks before, during and after commits."""

    def __init__(self, simulation):
        self.simulation, self.real, self.dead = simulation, open_store(simulation.database), False
        if isinstance(simulation.database, Path):
            self.real._reads, self.real._writes = InlineLane(simulation.database), InlineLane(simulation.database)
            self.turn = lambda uuid: asyncio.Lock()  # the real one would block the only thread

    def __getattr__(self, name):
        real = getattr(self.real, name)
        if name not in ("head", "records", "answers"):
            return real

        async def flaky(*args):
            await self.travel()
            answer = await real(*args)
            await self.simulation.dawdle()
            return answer

        return flaky

    async def append(self, batch):
        simulation = self.simulation
        await self.travel()
        if simulation.strikes("commit delayed"):
            simulation.in_flight.append(batch)
            raise unreachable("timed out")
        while simulation.in_flight:
            try:
                await self.real.append(simulation.in_flight.pop())
            except Behind:
                continue
        await self.real.append(batch)
        await self.travel("answer lost")

    async def travel(self, fault="request lost"):
        await self.simulation.dawdle()
        if self.dead or self.simulation.strikes(fault):
            raise unreachable(fault)


@dataclass
class Request:
    commands: list
    who: Official
    outcome: Ack | Refused | None = None


def table(state):
    """The standings without names, which an erasure may change afterwards."""
    return [(row.rank, row.score, row.tiebreaks) for row in standings(state).rows]


def without_details(history, positions):
    """A later erasure must not find the names that an earlier one removed."""
    records = codec.seal("", history.recorded)
    return History(codec.unseal([chain.without_details(r) if r.position in positions else r for r in records]))


class Simulation:
    def __init__(self, seed, preset, database):
        self.seed, self.preset, self.database, self.id = seed, preset, database, f"seed-{seed}"
        self.chance = random.Random(f"{preset} {seed}")
        ticks = itertools.count(1_800_000_000_000, 1000)
        self.environment = Environment(clock=lambda: next(ticks) + self.chance.randint(-5000, 5000), seed=lambda: seed)
        self.stormy = False
        self.faults = defaultdict(int)
        self.replicas, self.in_flight, self.requests, self.seen = [], [], [], []
        self.followed = set()

    def strikes(self, fault, odds=0.06):
        struck = self.stormy and self.chance.random() < odds
        self.faults[fault] += struck
        return struck

    async def dawdle(self, most=4):
        for _ in range(self.chance.randint(0, most)):
            await asyncio.sleep(0)

    async def run(self):
        try:
            self.replicas = [await self.start_replica(), await self.start_replica()]
            await self.play()
            self.stormy = False
            await self.check()
        finally:
            for tournaments, _ in self.replicas:
                await tournaments.close()
        return self

    async def play(self):
        planner = DayPlanner(self.chance) if self.preset == WHOLE_DAY else Planner(self.preset, self.chance)
        await founded(self.replicas[0][0], name=self.id, preset=planner.preset, **planner.rules())
        self.stormy = True
        for _ in range(MOST_STEPS):
            whole = (await self.persist(self.current)).history.tournament
            if whole.finished:
                assert len(self.seen) >= 3
                return
            await asyncio.gather(self.maybe_crash(), *map(self.send, planner.next_requests(whole)))
        raise AssertionError(f"It does not end: {[request.outcome for request in self.requests[-5:]]}")

    def accepted(self):
        """The type of each command in an acknowledged request."""
        done = (request for request in self.requests if isinstance(request.outcome, Ack))
        return [each.__struct_config__.tag for request in done for each in request.commands]

    async def start_replica(self):
        store = FlakyStore(self)
        tournaments = Tournaments(store, InlineWorkers(self.dawdle), environment=self.environment, poll_seconds=3600)
        await tournaments.open()
        return tournaments, store

    async def maybe_crash(self):
        if self.strikes("crash", 0.3):
            await self.dawdle(40)
            index = self.chance.randrange(2)
            tournaments, store = self.replicas[index]
            store.dead = True
            self.replicas[index] = await self.start_replica()
            self.replicas.append((tournaments, store))  # kept only to be closed

    async def persist(self, action):
        """Ask any replica, again and again, as a client behind a load balancer does."""
        for _ in range(1000):
            await self.dawdle(20)
            tournaments, store = self.replicas[self.chance.randrange(2)]
            try:
                answer = await action(self.follow(await tournaments.get(self.id)))
            except Unavailable as trouble:
                if trouble.code != "database_unavailable":
                    raise
                continue
            if not store.dead:
                return answer
        raise AssertionError("the service never recovered")

    async def current(self, tournament):
        await tournament.refresh()
        return tournament

    def follow(self, tournament):
        """Be a screen: remember what was shown."""
        if tournament not in self.followed:
            self.followed.add(tournament)
            tournament.listen(lambda: self.seen.append((tournament.receipt(tournament.position), tournament.state)))
        return tournament

    async def send(self, commands, who=None):
        key = f"request-{len(self.requests)}"
        self.requests.append(request := Request(commands, who or Official(key)))

        def once():
            return self.persist(lambda tournament: tournament.submit(commands, request.who, key))

        try:
            request.outcome = await once()
        except Refused as refusal:
            request.outcome = refusal
            return
        if self.strikes("needless retry", 0.2):
            assert (await once()).receipt == request.outcome.receipt

    async def check(self):
        self.replicas[1:1] = [await self.start_replica()]
        live, fresh, other = [
            await self.current(await tournaments.get(self.id)) for tournaments, _ in self.replicas[:3]
        ]
        self.records = fresh.records
        recorded = verified(fresh.uuid, fresh.records)
        assert live.records == fresh.records == other.records
        assert live.history.tournament == fresh.history.tournament == other.history.tournament
        for receipt, _ in self.seen:
            chain.check_receipt(self.records, receipt)
        for _, state in self.chance.sample(self.seen, min(3, len(self.seen))):
            assert table(state) == table(fresh.history.state_at(state.position))
        undisturbed = self.undisturbed(recorded)
        assert [each.body for each in codec.seal("", undisturbed.recorded)] == [each.body for each in self.records]
        assert table(undisturbed.state) == table(fresh.state)

    def undisturbed(self, recorded):
        """What the acknowledged requests give when each is run once, in turn, with no service."""
        acknowledged = [request for request in self.requests if isinstance(request.outcome, Ack)]
        writers = {item.stamp.actor for item in recorded}
        history = History(recorded[:1])
        for request in sorted(acknowledged, key=lambda request: request.outcome.position):
            chain.check_receipt(self.records, request.outcome.receipt)
            if request.who.actor in writers:
                now = recorded[request.outcome.position - 1].stamp.time
                context = Context(now=now, seed=self.seed, actor=request.who.actor, log=history.recorded)
                outcome = engine.execute(history.tournament, request.commands, context)
                history.extend(outcome.recorded, outcome.tournament)
                if erased := codec.erased_by(outcome.recorded):
                    history = without_details(history, erased)
                assert history.state.position == request.outcome.position
        return history


class Retelling(Simulation):
    """A tournament that was played through the domain is sent again, request by request, with its times and seeds."""

    def __init__(self, seed, name, play, database):
        super().__init__(seed, name, database)
        self.id, self.told, self.context = f"{name}-{seed}", play, Context(now=START)
        self.environment = Environment(clock=lambda: self.context.now, seed=lambda: self.context.seed)

    async def play(self):
        await founded(self.replicas[0][0], name=self.id, preset=self.told.preset, **self.told.rules)
        self.stormy = True
        for commands, context in self.told.requests:
            self.context, who = context, Official(context.actor, context.by, context.role)
            await asyncio.gather(self.maybe_crash(), self.send(commands, who))
            assert isinstance(self.requests[-1].outcome, Ack), self.requests[-1]

    def undisturbed(self, recorded):
        return History([recorded[0], *self.told.history.recorded[1:]])
