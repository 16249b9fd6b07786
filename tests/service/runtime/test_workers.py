import asyncio
import os
import time

import psutil
import pytest

from roundbook.domain.model.refusal import Conflict, Refused
from roundbook.service.runtime.submission import Environment
from roundbook.service.runtime.tournaments import Tournaments
from roundbook.service.runtime.workers import Workers
from roundbook.service.store.connect import open_store
from roundbook.service.store.errors import Unavailable
from tests.support.writing import do, founded

LARGE_FIELD = 3000


async def test_work_runs_in_another_process_and_its_errors_come_back(workers):
    assert await workers.run(os.getpid) != os.getpid()
    with pytest.raises(ValueError, match="invalid literal"):
        await workers.run(int, "x")


async def test_work_past_its_time_is_killed_and_a_lost_worker_is_replaced():
    workers = Workers(1)
    first = await workers.run(os.getpid)

    with pytest.raises(Refused, match=r"stopped after 0\.1 seconds"):
        await workers.run(time.sleep, 600, seconds=0.1)
    assert not psutil.pid_exists(first)
    with pytest.raises(Unavailable):
        await workers.run(os._exit, 1)
    last = await workers.run(os.getpid)

    await workers.close()
    assert not psutil.pid_exists(last)


class Watched:
    """Real workers, with something that happens while each job is away."""

    def __init__(self, workers):
        self.workers, self.jobs, self.meanwhile = workers, 0, None

    async def run(self, function, *args, seconds):
        self.jobs += 1
        await self.meanwhile()
        return await self.workers.run(function, *args, seconds=seconds)


@pytest.fixture
async def pairing(tmp_path, workers):
    watched = Watched(workers)
    tournaments = Tournaments(open_store(tmp_path / "db"), watched)
    await tournaments.open()
    yield await founded(tournaments, 110), watched
    await tournaments.close()


async def test_other_commands_go_on_during_a_slow_pairing(pairing):
    club, watched = pairing
    watched.meanwhile = lambda: asyncio.wait_for(do(club, "edit_tournament", name="Renamed"), 60)

    await do(club, "pair_round")

    assert (watched.jobs, club.state.name, len(club.state.draft.draw.fixtures)) == (1, "Renamed", 55)


async def test_a_slow_pairing_is_made_again_if_its_field_changed(pairing):
    club, watched = pairing
    watched.meanwhile = lambda: do(club, "withdraw", entrant="p7", key="once")

    await do(club, "pair_round")

    assert watched.jobs == 2
    assert club.state.draft.draw.entrants() == set(range(1, 111)) - {7}


async def test_a_pairing_gives_up_if_its_field_never_stands_still(pairing):
    club, watched = pairing
    watched.meanwhile = lambda: do(club, "withdraw", entrant=f"p{watched.jobs}")

    with pytest.raises(Conflict, match="kept changing"):
        await do(club, "pair_round")


async def test_a_pairing_past_its_time_leaves_the_tournament_untouched(tmp_path, open_hall):
    tournaments = await open_hall(tmp_path / "db", environment=Environment(pairing_seconds=0.001))
    club = await founded(tournaments, LARGE_FIELD)
    before = club.position

    with pytest.raises(Refused) as refused:
        await do(club, "pair_round")

    assert (refused.value.code, club.position) == ("too_slow", before)
    assert (await do(club, "withdraw", entrant="p1")).position == before + 1
