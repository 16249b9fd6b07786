"""Real processes under load. `--long` makes it 100 kills on each store."""

import asyncio
import time

import psutil
import pytest

from tests.service.faults.crowd import NO_RATE_LIMIT, crowd_at
from tests.service.faults.rig import behind_nginx, healthy, small_disk
from tests.support.postgres import Postgres
from tests.support.server import problem_in
from tests.support.stores import need_postgres
from tests.support.writing import eventually

pytestmark = pytest.mark.timeout(1800)


@pytest.mark.long
async def test_after_kill_9_every_acknowledged_result_is_there_and_the_standings_are_the_same(child_server):
    tournament = await child_server.tournament(entrants=8)
    await tournament.play_round(["1-0", "0-1", "1/2-1/2", "1-0"])
    await tournament.do("withdraw", entrant="bo")
    before = await tournament.get("standings")

    await child_server.restart()

    assert await tournament.get("standings") == before
    assert "bo" not in [side for match in await tournament.start_round() for side in match["sides"]]


@pytest.mark.long
async def test_a_kill_while_a_tournament_is_loading_loses_nothing_and_leaves_no_worker(child_server):
    child = child_server
    tournament = await child.tournament(entrants=3000)
    await tournament.play_round()
    before = await tournament.get("standings")
    workers = psutil.Process(child.process.pid).children()
    assert workers
    await child.restart()

    for _ in range(5):
        interrupted = await killed_while_loading(child, f"{tournament.path}/standings")
        await child.start()
        if interrupted:
            break

    assert interrupted, "Each time, the tournament had loaded before the kill."
    assert await tournament.get("standings") == before
    await eventually(lambda: all(map(has_ended, workers)))


async def killed_while_loading(child, path):
    """Kill the service once it has taken up a request, and say whether the request was still unanswered.

    The service reads its connections in turn, so when it answers a later request it has begun on this one.
    """
    reader, writer = await asyncio.open_connection("127.0.0.1", child.port)
    writer.write(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    await writer.drain()
    for _ in range(2):
        await child.ok("GET", "/health/live")
    child.kill()
    answer = await reader.read()  # Had the request not been read, the connection would be reset and this would raise.
    writer.close()
    return not answer


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def test_kills_on_sqlite_lose_and_double_nothing(start_child, tmp_path, long, counts):
    database = tmp_path / "roundbook.sqlite3"
    child = await start_child(*NO_RATE_LIMIT, database=database)

    async with crowd_at(child, database, counts) as crowd:
        crowd.impatience = 0.1
        for _ in range(100 if long else 2):
            await child.restart()
            counts["kills"] += 1
            await crowd.progress()

    assert crowd.trouble["no answer"]


async def test_kills_and_dropped_connections_behind_nginx_lose_and_double_nothing(
    start_child, own_postgres, long, counts
):
    database = own_postgres.new_database()
    hang_up = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'roundbook'"

    async with behind_nginx(start_child, database) as front, crowd_at(front, database, counts) as crowd:
        crowd.impatience = 0.1
        for kill in range(50 if long else 1):
            await front.replicas[kill % 2].restart()
            await crowd.progress()

            await asyncio.to_thread(own_postgres.kill)
            refused = crowd.trouble["database_unavailable"]
            await crowd.until(lambda before=refused: crowd.trouble["database_unavailable"] > before)
            await asyncio.to_thread(own_postgres.start)
            await crowd.progress()

            await asyncio.to_thread(own_postgres.sql, hang_up)
            await crowd.progress()
            counts.update(["kills of a replica", "kills of PostgreSQL", "times all connections were dropped"])


async def test_while_the_database_is_down_screens_keep_the_table_and_all_recovers_unaided(start_server, own_postgres):
    server = await start_server(own_postgres.new_database(), unload_seconds=1)
    tournament = await server.tournament(entrants=4)
    await tournament.start_round()
    before, listed = await tournament.get("standings"), await server.get("tournaments")
    result = {"type": "record_result", "match": "1.1", "result": "1-0"}

    own_postgres.kill()
    await eventually(lambda: not server.service.tournaments.reachable)
    idle_until = time.monotonic() + 1.6
    await eventually(lambda: time.monotonic() > idle_until)

    refused = await tournament.request("POST", "commands", json=result, key="k")
    assert (problem_in(refused)["status"], refused.headers["retry-after"]) == (503, "1")
    assert (await server.problem("GET", "/health"))["status"] == 503
    assert (await tournament.get("standings"), await server.get("tournaments")) == (before, listed)
    await asyncio.to_thread(own_postgres.start)
    await healthy(server)
    assert (await tournament.do(result, key="k"))["position"] == before["position"] + 1


async def refuses_while_full(crowd, disk, counts):
    """Space that the database had claimed earlier lasts a while, and it may give some back, so keep the disk full."""

    def refused():
        disk.fill()
        return crowd.trouble.total() >= before + 12

    before = crowd.trouble.total()
    counts["full disks"] += 1
    await crowd.until(refused)
    assert (await crowd.tournament.get("standings"))["rows"]
    disk.free()


async def test_a_full_disk_under_sqlite_refuses_writes_and_recovers(start_child, long, counts):
    with small_disk(64) as disk:
        database = disk.path / "roundbook.sqlite3"
        child = await start_child(*NO_RATE_LIMIT, database=database)

        async with crowd_at(child, database, counts) as crowd:
            for _ in range(5 if long else 1):
                await refuses_while_full(crowd, disk, counts)
                assert crowd.trouble["disk_full"]
                await crowd.progress()


async def test_a_full_disk_under_postgres_refuses_writes_and_recovers(start_child, long, counts):
    need_postgres()
    with small_disk(128) as disk, Postgres(disk.path) as postgres:
        database = postgres.create("--wal-segsize=1").new_database()

        async with behind_nginx(start_child, database) as front, crowd_at(front, database, counts) as crowd:
            for _ in range(5 if long else 1):
                await refuses_while_full(crowd, disk, counts)
                await asyncio.to_thread(postgres.start)  # it stops if its own log cannot be written; a supervisor's job
                await crowd.progress()
