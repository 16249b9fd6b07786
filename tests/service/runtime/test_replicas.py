"""Two halls on one database: two replicas on PostgreSQL, or a service and a restore on one SQLite file."""

import asyncio

import pytest
from msgspec import Struct

from roundbook.domain.model.refusal import Conflict, Unknown
from tests.support.writing import Intercepted, do, eventually, founded, in_play, next_round, result


@pytest.fixture
async def halls(database, open_hall):
    return await asyncio.gather(*(open_hall(database, poll_seconds=0.02) for _ in range(2)))


@pytest.fixture
async def deaf(database, open_hall):
    """Two halls that hear nothing of each other unless they ask."""

    async def never(hint):
        pass

    stores = [Intercepted(), Intercepted()]
    for store in stores:
        store.listen = never
    return [await open_hall(database, store, poll_seconds=600) for store in stores]


async def test_replicas_that_start_together_migrate_once(database, open_hall):
    first, *others = await asyncio.gather(*(open_hall(database) for _ in range(4)))
    await founded(first)

    assert [[listing.id for listing in await tournaments.list()] for tournaments in others] == [["club"]] * 3


async def test_all_replicas_hold_the_same_at_the_same_position(halls):
    here = await in_play(halls[0], 60)
    there = await halls[1].get("club")

    async def enter_results(club, tables):
        return [(await result(club, f"1.{table}")).position for table in tables]

    first = here.position + 1
    written = await asyncio.gather(enter_results(here, range(1, 16)), enter_results(there, range(16, 31)))
    await eventually(lambda: here.position == there.position)

    assert sorted(written[0] + written[1]) == list(range(first, first + 30))
    assert (here.records, here.state) == (there.records, there.state)


async def test_a_busy_replica_cannot_starve_a_quiet_one(deaf):
    busy = await founded(deaf[0], 2)
    quiet = await deaf[1].get("club")
    done = asyncio.Event()

    async def keep_writing():
        for n in range(100_000):
            if done.is_set():
                return
            await do(busy, "edit_entrant", entrant="p1", rating=n)

    writing = asyncio.create_task(keep_writing())
    try:
        for n in range(5):
            await do(quiet, "enter", name=f"Latecomer {n}", key=str(n))
    finally:
        done.set()
        await writing

    assert len(quiet.state.entrants) == 7


async def test_a_stale_replica_neither_refuses_nor_accepts_wrongly(deaf):
    here = await founded(deaf[0], 4)
    there = await deaf[1].get("club")
    await next_round(here)

    await result(there, "1.1")
    with pytest.raises(Conflict, match="already the result 1-0"):
        await result(here, "1.1", "0-1")


async def test_one_key_sent_to_two_replicas_counts_once(deaf):
    clubs = [await founded(deaf[0]), await deaf[1].get("club")]

    first, second = await asyncio.gather(*(do(club, "enter", name="Ana", key="k") for club in clubs))

    assert first == second
    assert [len(club.state.entrants) for club in clubs] == [1, 1]


async def test_a_reader_can_wait_for_a_position_that_another_replica_acknowledged(deaf):
    here = await in_play(deaf[0])
    there = await deaf[1].get("club")

    ack = await result(here, "1.1")

    assert await there.reached(ack.position, 60)
    assert not await there.reached(ack.position + 1, 0.05)


async def test_postgres_wakes_other_replicas_without_polling(postgres, open_hall):
    url = postgres.new_database()
    here = await in_play(await open_hall(url))
    there = await (await open_hall(url, poll_seconds=600)).get("club")

    ack = await result(here, "1.1")

    await eventually(lambda: there.position == ack.position)


async def test_a_deletion_reaches_every_replica_and_frees_the_id(halls):
    await in_play(halls[0])
    there, told = await halls[1].get("club"), []
    there.listen(lambda: told.append(there.deleted))

    await halls[0].delete("club")
    await eventually(lambda: told)

    assert told == [True]
    for attempt in (halls[1].get("club"), result(there, "1.1"), there.side_table("links", str).put("a", "b")):
        with pytest.raises(Unknown):
            await attempt
    assert (await founded(halls[1])).uuid != there.uuid


class Choice(Struct, frozen=True):
    page: int


async def test_shelves_are_followed_by_every_replica_and_survive_a_restart(halls, database, open_hall):
    here, there = (
        (await founded(halls[0])).side_table("screens", Choice),
        (await halls[1].get("club")).side_table("screens", Choice),
    )
    told = []
    there.listen(lambda key: told.append((key, there.get(key))))

    await here.put("foyer", Choice(1))
    await eventually(lambda: told)
    await here.put("stage", Choice(2))
    await here.remove("foyer")
    await halls[0].side_table("screens", Choice).put("all", Choice(3))
    await eventually(lambda: len(told) == 3 and halls[1].side_table("screens", Choice).get("all"))

    assert told == [("foyer", Choice(1)), ("stage", Choice(2)), ("foyer", None)]
    restarted = await open_hall(database)
    assert (await restarted.get("club")).side_table("screens", Choice).items() == [("stage", Choice(2))]
    assert restarted.side_table("screens", Choice).items() == [("all", Choice(3))]


async def test_updates_of_a_shelf_from_two_replicas_all_count(deaf):
    shelves = [tournaments.side_table("counts", int) for tournaments in deaf]

    counts = await asyncio.gather(*(side_table.update("n", lambda n: (n or 0) + 1) for side_table in shelves * 10))

    assert sorted(counts) == list(range(1, 21))


async def test_an_update_is_not_refused_because_of_a_stale_value(deaf):
    here, there = (tournaments.side_table("counts", int) for tournaments in deaf)

    def take_one(count):
        if not count:
            raise Conflict("none_left", "There is none left.")
        return count - 1

    await here.put("n", 1)

    assert await there.update("n", take_one) == 0
    with pytest.raises(Conflict):
        await here.update("n", take_one)
