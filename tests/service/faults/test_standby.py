import asyncio
import time

import pytest

from roundbook.service.store import postgres as store_module
from roundbook.service.store import postgres_pool
from roundbook.service.store.errors import Unavailable
from tests.service.faults.crowd import crowd_at
from tests.service.faults.rig import behind_nginx
from tests.support.writing import eventually, in_play, result


@pytest.fixture
def pair(own_postgres):
    """A primary and its standby, and the URL that reaches whichever takes writes."""
    with own_postgres.standby() as standby:
        hosts = f"127.0.0.1:{own_postgres.port},127.0.0.1:{standby.port}"
        yield own_postgres, standby, f"postgresql://roundbook@{hosts}/postgres?target_session_attrs=read-write"


@pytest.fixture
def impatient(monkeypatch):
    """Call it to give up on the database after one second instead of five."""
    return lambda: [monkeypatch.setattr(module, "SECONDS", 1.0) for module in (postgres_pool, store_module)]


async def synchronous(primary):
    primary.configure(synchronous_standby_names="*")
    await eventually(lambda: primary.sql("SELECT sync_state FROM pg_stat_replication") == "sync")


@pytest.mark.long
async def test_a_standby_serves_readers_and_its_promotion_under_load_loses_nothing(pair, start_child, start_server):
    primary, standby, url = pair
    primary.configure(synchronous_commit="off")  # which the service must overrule
    await synchronous(primary)

    async with behind_nginx(start_child, url) as front, crowd_at(front, url) as crowd:
        await eventually(lambda: standby.sql("SELECT count(*) FROM pg_tables WHERE tablename = 'events'") == "1")
        reader = await start_server(standby.url("postgres"))
        there, position = crowd.tournament.on(reader), max(ack["position"] for ack in crowd.acks.values())
        await eventually(lambda: int(standby.sql("SELECT coalesce(max(position), 0) FROM events")) >= position)
        asked = {"at": position, "min_position": position}
        assert await there.get("standings", **asked) == await crowd.tournament.get("standings", **asked)
        assert (await there.refused("announce", text="No"))["code"] == "read_only"
        assert (await reader.problem("GET", "/health"))["code"] == "read_only"
        await reader.get("/health/reads")

        await asyncio.to_thread(primary.kill)
        await asyncio.to_thread(standby.promote)
        await crowd.progress()

        await eventually(lambda: reader.service.tournaments.ready)


async def test_nothing_is_acknowledged_that_the_synchronous_standby_lacks(pair, open_hall, impatient):
    primary, standby, url = pair
    primary.configure(synchronous_commit="off")
    await synchronous(primary)
    club = await in_play(await open_hall(url))
    standby.kill()
    impatient()

    # Cancelling the wait for the standby leaves the commit standing, and visible, on the primary alone.
    cancel = "SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE wait_event = 'SyncRep'"
    with pytest.raises(Unavailable):
        await result(club, "1.1", key="k")
    await eventually(lambda: not primary.sql(cancel))
    assert primary.sql("SELECT count(*) FROM answers") == "1"
    with pytest.raises(Unavailable):
        await result(club, "1.1", key="k")

    await asyncio.to_thread(standby.start)
    assert (await persistently(lambda: result(club, "1.1", key="k"))).position == 12


async def test_a_failover_passes_a_silent_primary_and_drops_what_an_asynchronous_standby_lacked(
    pair, open_hall, impatient
):
    primary, standby, url = pair
    club = await in_play(await open_hall(url))
    await club.side_table("links", str).put("kept", "yes")
    await eventually(lambda: standby.sql("SELECT count(*) FROM pg_tables WHERE tablename = 'notes'") == "1")
    await eventually(lambda: standby.sql("SELECT count(*) FROM notes") == "1")
    standby.kill()
    lost = await result(club, "1.1", "1-0")
    await club.side_table("links", str).put("lost", "yes")
    impatient()
    for process in primary.processes():
        process.suspend()
    (standby.data / "postgresql.auto.conf").write_text("", encoding="utf-8")
    await asyncio.to_thread(standby.start)
    await asyncio.to_thread(standby.promote)

    ack = await persistently(lambda: result(club, "1.1", "0-1", key="k"))

    assert (ack.position, club.state.matches["1.1"].result) == (lost.position, "0-1")
    assert ack.receipt != lost.receipt
    await eventually(lambda: club.side_table("links", str).items() == [("kept", "yes")])
    primary.kill()


async def persistently(action):
    deadline = time.monotonic() + 120
    while True:
        try:
            return await action()
        except Unavailable:
            if time.monotonic() > deadline:
                raise
            await asyncio.sleep(0.05)
