"""Loading a long tournament from PostgreSQL, every hash checked, beside `eventsourcing` on the same server.

Our log is a real one: beside its results it holds 2,000 entries and every round's draft and publication, and all of
that is timed. The peer's log holds only the results, has no hashes, and puts each into a dictionary.
"""

import asyncio
from collections.abc import Iterator

from benchmarks import eventsourcing_peer as peer
from benchmarks.measure import Ratio, interleaved
from roundbook.service.runtime.tournaments import Tournaments
from roundbook.service.runtime.workers import Workers
from roundbook.service.store.connect import open_store
from roundbook.service.store.ledger import load
from tests.support.postgres import Postgres
from tests.support.writing import ORGANISER, command, founded

SCORES = ("1-0", "0-1", "1/2-1/2")
LONG, SHORT = 100, 10
"""Rounds."""


def results(tables: int, number: int) -> list[tuple[str, str]]:
    return [(f"{number}.{table}", SCORES[(number + table) % 3]) for table in range(1, tables + 1)]


async def play(url: str, tables: int) -> None:
    tournaments = Tournaments(open_store(url), Workers())
    await tournaments.open()
    for rounds in (SHORT, LONG):
        tournament = await founded(tournaments, 2 * tables, name=f"rounds-{rounds}", rounds=rounds)
        for number in range(1, rounds + 1):
            sides = [(f"p{1 + table}", f"p{1 + tables + (table + number) % tables}") for table in range(tables)]
            commands = [command("pair_round", matches=sides), command("publish_round")]
            commands += [
                command("record_result", match=match, result=score) for match, score in results(tables, number)
            ]
            await tournament.submit(commands, ORGANISER)
    await tournaments.close()


def run(quick: bool) -> Iterator[Ratio]:
    tables, runs = (100, 2) if quick else (1000, 7)
    with Postgres() as server, asyncio.Runner() as runner:
        url = server.create().new_database()
        runner.run(play(url, tables))
        application, theirs = peer.application(url), peer.Tournament()
        for number in range(1, LONG + 1):
            for match, score in results(tables, number):
                theirs.record(match, score)
            application.save(theirs)
        server.sql("VACUUM ANALYZE", url)
        store = open_store(url)
        runner.run(store.open())

        kept: list[object] = []  # a service keeps what it loads, so freeing it is not timed, for either

        async def ours(rounds: int) -> None:
            ledger = await load(store, await store.head(f"rounds-{rounds}"))
            assert ledger.history.state.matches[f"{rounds}.{tables}"].status == "finished"
            kept.append(ledger)

        def their_load() -> None:
            loaded = application.repository.get(theirs.id)
            assert len(loaded.results) == LONG * tables
            kept.append(loaded)

        long, _, short, _, peers, _ = interleaved(
            runs,
            *(lambda: runner.run(ours(LONG)), kept.clear),
            *(lambda: runner.run(ours(SHORT)), kept.clear),
            *(their_load, kept.clear),
        )
        runner.run(store.close())
        application.close()

    count = LONG * tables
    work = f"Replay of {count:,} results from PostgreSQL, hashes checked"
    yield Ratio(work, "eventsourcing", "results/s", [count / t for t in long], [count / t for t in peers], at_least=5)
    yield Ratio(work, f"the same of {SHORT * tables:,}", "s", long, short, at_most=12)
