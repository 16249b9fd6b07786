"""Two services in processes of their own, a line that drops, delays and cuts, and kills on both sides."""

import asyncio
import random

import pytest

from tests.service.access.test_leaks import SECRETS, everything_readable, holding
from tests.service.mirror.rig import BadLine, assert_same, becomes, mirrored
from tests.support.server import NAMES


@pytest.mark.timeout(1800)
@pytest.mark.parametrize("stores", [("sqlite", "postgres"), ("postgres", "sqlite")], ids=" to ".join)
async def test_the_mirror_ends_with_the_same_hashes(start_child, postgres, stores, long):
    if stores[0] == "postgres" and not long:
        pytest.skip("A hall on PostgreSQL is killed only with --long.")
    rounds, chance = 12 if long else 2, random.Random(1)
    databases = [postgres.new_database() if each == "postgres" else None for each in stores]
    hall, mirror = await asyncio.gather(*(start_child(database=each) for each in databases))
    field = [{"name": name, "born": "2011-03-04", "contact": "ana@secret.example"} for name in NAMES]
    t = await hall.tournament("badminton-swiss", field, rules={"rounds": rounds, "pairing": "random"})

    async with BadLine(mirror.url, seed=1, badness=0.15) as line:
        copy = await mirrored(t, mirror, line.url)
        for number in range(rounds):
            matches, killed_at = await t.start_round(), chance.randrange(8)
            for index, match in enumerate(matches):
                await t.post(f"live/{match['match']}", {"type": "score", "side": chance.randrange(2)})
                await asyncio.sleep(chance.uniform(0, 0.05))
                await t.do("record_result", match=match["match"], result="21-9 21-9")
                if index == killed_at:
                    await asyncio.sleep(chance.uniform(0, 0.01))
                    await (hall, mirror)[number % 2].restart()
            await t.do("adjust_score", entrant="ana", points=-1, reason="Hushed")
            if number == rounds // 2:
                await t.do("erase", entrant="pia")
            assert (await t.get("mirror"))["state"] != "refused"

        await assert_same(t, copy)
        await becomes(copy, "current")

    assert line.done["delays"] and line.done["cut requests"] + line.done["cut answers"], line.done  # noqa: PT018
    assert "refused" not in mirror.logged
    assert "Traceback" not in hall.logged + mirror.logged
    assert await copy.public.get("standings") == await t.public.get("standings")
    if long:
        assert holding(await everything_readable(mirror, copy, copy.public), [*SECRETS, '"Pia"']) == []
