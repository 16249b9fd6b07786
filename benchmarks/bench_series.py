"""A club's archive must not slow its season: ten times the stored tournaments in at most twelve times as long."""

import asyncio
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from uuid import uuid4

import httpx

from benchmarks.measure import Ratio
from roundbook.domain import engine
from roundbook.domain.commands.closing import Finish
from roundbook.domain.commands.drafting import PairRound
from roundbook.domain.commands.entries import Enter
from roundbook.domain.commands.reporting import RecordResult
from roundbook.domain.commands.rounds import PublishRound
from roundbook.domain.commands.setup import NewTournament
from roundbook.domain.history import History
from roundbook.domain.model.messages import Command, Context, Role
from roundbook.service.runtime.listing import head_of
from roundbook.service.server import running
from roundbook.service.settings import Settings
from roundbook.service.store import codec
from roundbook.service.store.base import Whole
from roundbook.service.store.connect import open_store
from roundbook.service.telemetry.logs import configure_logging

TOKEN = "the-organisers-token-in-benchmarks"
EVENINGS, PLAYERS, ROUNDS = 40, 20, 5
CONTEXT = Context(now=1_700_000_000_000, seed=1, actor="organiser", role=Role.ORGANISER)


def _evening() -> History:
    founded = engine.found(NewTournament(name="Club night", preset="chess-monrad", rules={"rounds": ROUNDS}), CONTEXT)
    history = History(list(founded.recorded), founded.tournament)

    def send(*commands: Command) -> None:
        outcome = engine.execute(history.tournament, commands, CONTEXT)
        history.extend(outcome.recorded, outcome.tournament)

    send(*(Enter(name=f"Player {n}", member_id=str(n)) for n in range(1, PLAYERS + 1)))
    for _ in range(ROUNDS):
        send(PairRound(), PublishRound())
        send(*(RecordResult(match=each.id, result="1-0") for each in history.state.open_matches()))
    send(Finish())
    return history


async def _fill(settings: Settings, count: int) -> None:
    history, store = _evening(), open_store(settings.database_file)
    wholes = []
    for number in range(count):
        records = list(codec.seal(uuid := str(uuid4()), history.recorded))
        wholes.append(Whole(head_of(f"night-{number}", uuid, records[-1], history.tournament, CONTEXT.now), records))
    await store.open()
    await store.add(wholes)
    await store.close()
    series = {"id": "season", "name": "Season", "tournaments": [each.head.id for each in wholes[-EVENINGS:]]}
    async with running(settings) as started, httpx.AsyncClient(trust_env=False) as http:
        made = await http.post(
            f"{started.url}/api/v1/series", json=series, headers={"authorization": f"Bearer {TOKEN}"}
        )
        made.raise_for_status()


async def _open_and_read(settings: Settings) -> tuple[float, float]:
    """Seconds from the start of the service to the first table, and for one more reading of it."""
    async with httpx.AsyncClient(trust_env=False, timeout=120) as http:
        start = time.perf_counter()
        async with running(settings) as started:
            address = f"{started.url}/api/v1/series/season/standings"
            table = (await http.get(address)).json()
            first = time.perf_counter()
            for _ in range(20):
                (await http.get(address)).raise_for_status()
            again = (time.perf_counter() - first) / 20
            assert [row["played"] for row in table["rows"]] == [EVENINGS] * PLAYERS
            assert not started.service.tournaments.loaded, "No log may be left in memory."
            return first - start, again


def run(quick: bool) -> Iterator[Ratio]:
    runs, small = (2, EVENINGS) if quick else (5, 200)
    configure_logging(Settings(log_level="warning"))
    with tempfile.TemporaryDirectory() as folder:
        both = {
            count: Settings(port=0, admin_token=TOKEN, data=Path(folder) / str(count)) for count in (10 * small, small)
        }
        for count, settings in both.items():
            asyncio.run(_fill(settings, count))
        large, few = zip(
            *([asyncio.run(_open_and_read(each)) for each in both.values()] for _ in range(runs)), strict=True
        )
    works = f"Start the service and read a series of {EVENINGS} evenings", "Read that series again"
    for at, work in enumerate(works):
        ours, theirs = ([1000 * each[at] for each in times] for times in (large, few))
        yield Ratio(f"{work}, with {10 * small:,} stored", f"with {small:,} stored", "ms", ours, theirs, at_most=12)
