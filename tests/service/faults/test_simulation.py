import pytest

from roundbook.domain.catalog import COMMANDS, PRESETS, name_of
from tests.released.samples import plays
from tests.service.faults.simulation import WHOLE_DAY, Retelling, Simulation
from tests.support.whole_day import KINDS

pytestmark = pytest.mark.timeout(3600)

USUAL = [name for name in PRESETS if not name.startswith(("table-tennis", "squash", "pickleball", "tennis", "padel"))]
"""Racket presets differ in little but their scores, so without `--long` badminton stands for them all."""


async def simulated(seed, preset, database, counts=None):
    return await finished(Simulation(seed, preset, database), counts)


async def finished(run, counts):
    try:
        await run.run()
    except Exception as error:
        error.add_note(f"It was {run.preset}, and the seed {run.seed}.")
        raise
    if counts is not None:
        counts.update({"runs": 1, "requests": len(run.requests), **run.faults})
        counts.update(f"{kind} accepted" for kind in run.accepted() if kind in ("undo", "erase", "qualify"))
    return run


async def test_the_promises_hold_through_races_retries_and_restarts(tmp_path, long, counts):
    for number, preset in enumerate(PRESETS if long else USUAL):
        for seed in range(50 if long else 1):
            await simulated(seed, preset, tmp_path / f"{number}-{seed}.sqlite3", counts)


async def test_the_promises_hold_on_postgres_too(postgres, long, counts):
    url = postgres.new_database()
    for seed, preset in enumerate(PRESETS if long else ["chess-monrad"]):
        await simulated(seed, preset, url, counts)


async def test_the_promises_hold_through_a_day_of_many_sections(database, long, counts):
    unmet = {*KINDS, "erase"}
    for seed in range(50):
        unmet -= set((await simulated(seed, WHOLE_DAY, database, counts)).accepted())
        if not (unmet or long):
            break

    assert not unmet


async def test_every_kind_of_command_counts_once_through_lost_answers_and_restarts(database, long, counts):
    unmet = set(map(name_of, COMMANDS))
    for name, play in reversed(plays().items()):
        for seed in range(10 if long else 1 if unmet else 0):
            unmet -= set((await finished(Retelling(seed, name, play, database), counts)).accepted())

    assert not unmet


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
