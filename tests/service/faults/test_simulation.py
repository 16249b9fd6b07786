import pytest

from roundbook.domain.catalog import PRESETS
from tests.service.faults.simulation import Simulation

pytestmark = pytest.mark.timeout(1800)


async def simulated(seed, preset, database):
    try:
        return await Simulation(seed, preset, database).run()
    except Exception as error:
        error.add_note(f"The preset was {preset}, and the seed {seed}.")
        raise


@pytest.mark.parametrize("preset", PRESETS)
async def test_the_promises_hold_through_races_retries_and_restarts(preset, tmp_path, long):
    for seed in range(50 if long else 1):
        await simulated(seed, preset, tmp_path / f"{seed}.sqlite3")


async def test_the_promises_hold_on_postgres_too(postgres, long):
    url = postgres.new_database()
    for seed, preset in enumerate(PRESETS if long else ["chess-monrad"]):
        await simulated(seed, preset, url)


async def test_one_seed_gives_one_run(tmp_path):
    first, second = [await simulated(7, "chess-monrad", tmp_path / name) for name in "ab"]

    assert [(each.time, each.actor, each.body) for each in first.records] == [
        (each.time, each.actor, each.body) for each in second.records
    ]


async def test_a_few_runs_meet_every_kind_of_fault(tmp_path):
    unmet = {"request lost", "answer lost", "commit delayed", "needless retry", "crash"}
    for seed in range(20):
        run = await simulated(seed, "chess-monrad", tmp_path / str(seed))
        unmet -= {fault for fault, count in run.faults.items() if count}
        if not unmet:
            break

    assert not unmet
