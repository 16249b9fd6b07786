"""Commands sent straight to a hall's writer, with no HTTP between."""

import asyncio
import time
from dataclasses import dataclass

import msgspec

from roundbook.domain.catalog import AnyCommand
from roundbook.domain.commands.setup import NewTournament
from roundbook.domain.model.messages import Role
from roundbook.service.store import chain, codec


@dataclass(frozen=True)
class Official:
    actor: str = "organiser"
    name: str = "Olga Organiser"
    role: Role = Role.ORGANISER
    table: int | None = None
    section: str | None = None


ORGANISER = Official()


def verified(uuid, records):
    """The events of a whole log, after the checks that loading it would make."""
    chain.check(uuid, records)
    recorded = codec.unseal(records)
    codec.check_erasures(records, codec.erased_by(recorded))
    return recorded


def command(kind, /, **fields):
    return msgspec.convert({"type": kind, **fields}, AnyCommand)


async def do(tournament, kind, /, *, key=None, who=ORGANISER, **fields):
    return await tournament.submit([command(kind, **fields)], who, key)


async def result(tournament, match, score="1-0", **options):
    return await do(tournament, "record_result", match=match, result=score, **options)


async def founded(tournaments, entrants=0, name="club", preset="chess-monrad", **rules):
    """A tournament whose entrants have the ids p1, p2 and so on."""
    tournament, _ = await tournaments.create(
        NewTournament(id=name, name="Club night", preset=preset, rules=rules), ORGANISER
    )
    entries = [command("enter", entrant=f"p{n}", name=f"Player {n}") for n in range(1, entrants + 1)]
    await tournament.submit(entries, ORGANISER)
    return tournament


async def next_round(tournament):
    await tournament.submit([command("pair_round"), command("publish_round")], ORGANISER)


async def in_play(tournaments, entrants=8, **options):
    """A tournament with round 1 published."""
    tournament = await founded(tournaments, entrants, **options)
    await next_round(tournament)
    return tournament


async def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        await asyncio.sleep(0.01)
    return outcome


class Intercepted:
    """A store whose appends go through `hook(append, batch)` while a hook is set. `batches` lists the committed."""

    def __init__(self):
        self.hook = None
        self.batches = []

    def __call__(self, store):
        self.store = store
        return self

    def __getattr__(self, name):
        return getattr(self.store, name)

    async def append(self, batch):
        await (self.hook(self._append, batch) if self.hook else self._append(batch))

    async def _append(self, batch):
        await self.store.append(batch)
        self.batches.append(batch)


class InlineWorkers:
    """Pairs in this process, after waiting as `dawdle` says."""

    def __init__(self, dawdle=lambda: asyncio.sleep(0)):
        self.dawdle = dawdle

    async def run(self, function, *args, seconds):
        await self.dawdle()
        return function(*args)
