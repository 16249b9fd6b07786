"""The machine's clock is wrong for a while, or leaps."""

import time
from types import SimpleNamespace

import pytest

from roundbook.service import wall_clock
from roundbook.service.mirror import pusher
from roundbook.service.offline import TournamentFile
from roundbook.service.runtime import clock_watch
from roundbook.service.runtime import tournaments as tournaments
from tests.service.mirror.rig import becomes, mirrored
from tests.support.writing import eventually

MINUTE, HOUR, YEAR = 60, 3600, 365 * 86_400


@pytest.fixture
def machine(monkeypatch):
    """`passed` is the seconds that have truly gone by, and `error` how many the machine's clock is fast."""
    machine, start = SimpleNamespace(passed=0, error=0), int(time.time())
    clocks = SimpleNamespace(
        time_ns=lambda: (start + machine.passed + machine.error) * 10**9, monotonic=lambda: machine.passed
    )
    for module in (wall_clock, clock_watch, tournaments):
        monkeypatch.setattr(module, "time", clocks)
    monkeypatch.setattr(wall_clock, "_watch", wall_clock._Watch())
    return machine


async def playing(server):
    t = await server.tournament("badminton-swiss", 6)
    await t.start_round()
    await t.ok("PUT", "public-delay", json={"delay": MINUTE})
    return t


async def left(t):
    clock = await t.get("clock")
    return clock["state"], clock["remaining_ms"] // 1000


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("error", [HOUR, YEAR])
async def test_the_round_clock_and_the_delay_run_on(database, start_server, machine, error, restart):
    t = await playing(await start_server(database))
    await t.do("start_clock", seconds=600)
    machine.passed = 100
    before = (await t.public.get())["position"]
    machine.error = error
    fast = await t.do("record_result", match="1.1", result="21-1 21-2")
    await t.post("live/1.2", {"type": "score", "side": 0})
    machine.error = 0
    if restart:
        t = t.on(await start_server(database))

    async def public():
        return (await t.public.get())["position"], len((await t.public.get("live"))["matches"])

    assert (await left(t), await public()) == (("running", 500), (before, 0))
    machine.passed = 130
    later = await t.do("record_result", match="1.3", result="21-3 21-4")
    await t.post("live/1.2", {"type": "score", "side": 1})
    for machine.passed, seen in [(159, (before, 0)), (160, (fast["position"], 1)), (189, (fast["position"], 1))]:
        assert (await left(t), await public()) == (("running", 600 - machine.passed), seen)
    machine.passed = 190
    assert await public() == (later["position"], 1)

    times = [event["time"] for event in (await t.get("events"))["events"]]
    assert times == sorted(times)
    assert TournamentFile((await t.request("GET", "archive")).content).standings().position == later["position"]


@pytest.mark.parametrize("paused", [False, True])
async def test_a_clock_and_a_countdown_that_were_started_by_the_fast_clock_go_on(
    database, start_server, machine, paused
):
    t = await playing(await start_server(database))
    machine.error = HOUR
    await t.do([{"type": "start_clock", "seconds": 600}, {"type": "start_countdown", "seconds": 900}])
    machine.passed = 50
    if paused:
        await t.do("pause_clock")
    machine.passed, machine.error = 100, 0

    assert await left(t) == (("paused", 550) if paused else ("running", 500))
    await t.do("resume_clock" if paused else "pause_clock")
    machine.passed = 200

    for replica in (t, t.on(await start_server(database))):
        assert await left(replica) == (("running", 450) if paused else ("paused", 500))
        assert (await replica.get("clock"))["countdown"]["remaining_ms"] == 700_000


@pytest.mark.parametrize("error", [-HOUR, -30 * YEAR])
@pytest.mark.parametrize("writes", [False, True])
async def test_a_clock_that_was_slow_for_a_while_lets_nothing_out_early(database, start_server, machine, error, writes):
    t = await playing(await start_server(database))
    started = await t.do("start_clock", seconds=600)
    machine.passed = 100
    await t.do("record_result", match="1.1", result="21-1 21-2")
    machine.error = error
    await t.public.get()
    if writes:
        await t.do("record_result", match="1.2", result="21-1 21-2")
    machine.passed, machine.error = 159, 0

    assert (await t.public.get())["position"] <= started["position"]
    assert await left(t) == ("running", 441)
    machine.passed = 160
    assert await t.public.get("standings") == await t.get("standings")


@pytest.mark.parametrize(("leap", "then"), [(20, 20), (HOUR, YEAR), (HOUR, 600)])
async def test_a_leap_forward_lets_nothing_out_early(start_server, machine, leap, then):
    server = await start_server()
    t = await playing(server)
    await server.post("series", {"id": "winter", "name": "Winter", "tournaments": [t.id]})
    machine.passed = 100
    before = (await t.public.get())["position"]
    first = await t.do("record_result", match="1.1", result="21-1 21-2")
    await t.post("live/1.2", {"type": "score", "side": 0})
    season = await server.public.get("series/winter/standings")

    async def public():
        position = (await t.public.get())["position"]
        assert (await t.public.get("crosstable"))["position"] == position
        return position, len((await t.public.get("live"))["matches"])

    machine.passed, machine.error = 110, leap
    assert await public() == (before, 0)
    assert await server.public.get("series/winter/standings") == season
    machine.passed, machine.error = 130, then
    second = await t.do("record_result", match="1.3", result="21-3 21-4")

    for machine.passed, seen in [(159, (before, 0)), (160, (first["position"], 1)), (189, (first["position"], 1))]:
        assert await public() == seen
    machine.passed = 190
    assert await public() == (second["position"], 1)


async def test_a_mirror_holds_its_delay_when_the_halls_clock_leaps(start_server, machine, monkeypatch):
    hall, mirror = await start_server(), await start_server()
    t = await playing(hall)
    copy = await mirrored(t, mirror)
    machine.passed = 100
    before = (await t.public.get())["position"]
    first = await t.do("record_result", match="1.1", result="21-1 21-2")
    await becomes(t, "current")

    # Both services are in this process, so the hall's leap is given to its sender alone.
    leap = wall_clock.Leap(wall_clock.server_time() + 1000 * HOUR, 1000 * HOUR)
    monkeypatch.setattr(pusher, "server_time", lambda: wall_clock.server_time() + leap.by)
    monkeypatch.setattr(pusher, "leaps", lambda: [leap])
    await t.ok("PUT", "look", json={"theme": "light"})
    await eventually(lambda: mirror.service.tournaments.loaded[0].clock_offset == leap.by)

    for machine.passed, seen in [(101, before), (159, before), (160, first["position"])]:
        assert (await copy.public.get())["position"] == seen
