"""The demo festival."""

import random

import pytest

from roundbook.service.demo.day import DEMO_DAY, DayPerformer
from roundbook.service.demo.events import DEMO_EVENTS
from roundbook.service.demo.performer import Performer
from roundbook.service.server import running
from roundbook.service.settings import Settings
from tests.support.screens import settles


async def ids(service):
    return [each.id for each in await service.tournaments.list()]


@pytest.mark.parametrize("act", DEMO_EVENTS, ids=lambda act: act.id)
async def test_each_event_plays_to_its_finish_and_starts_again_with_the_producers_choices(start_server, act):
    server = await start_server()
    performer = Performer(server.service, act, random.Random(1))
    first, t = await performer.tournament(), server.open(act.id)
    await t.ok("PATCH", "producer", json={"swapped": True})
    if act.preset != "bridge-round-robin-halves":
        await t.do("change_rules", rules={"rounds": 3}, reason="A short day")

    while not first.state.finished:
        await performer.step()
    final = await t.get("standings")
    await performer.step()
    await performer.step()

    assert final["status"] == "final"
    assert {row["played"] for row in final["rows"]} == {final["after_round"]}
    assert (await t.get())["phase"] == "entries"
    assert (await t.get())["entrants"] == len(final["rows"])
    assert (await t.get("producer"))["swapped"]


async def test_the_day_fills_its_courts_and_plays_through_groups_and_brackets(start_server):
    server = await start_server()
    performer, t = DayPerformer(server.service, DEMO_DAY, random.Random(1)), server.open("demo-day")
    performer.head_start = 0
    for _ in range(3):
        await performer.step()
    assert [bool(row["began"]) for row in (await t.get("schedule"))["playing"]] == [True] * 4

    await t.do("set_courts", rest_minutes=0)
    performer.head_start = 100
    for _ in range(30):
        if (await performer.tournament()).history.tournament.finished:
            break
        await performer.step()
    assert (await t.get("standings", section="finals"))["status"] == "final"


async def test_the_chess_has_one_corrected_result_and_goes_on_after_a_visitors_changes(start_server):
    server = await start_server()
    performer, t = Performer(server.service, DEMO_EVENTS[0], random.Random(2)), server.open("demo-chess")
    tournament = await performer.tournament()
    while len(tournament.state.rounds) < 3:
        await performer.step()
    await t.do([{"type": "pause_clock"}, {"type": "postpone", "match": "3.1"}, {"type": "withdraw", "entrant": "5"}])

    while len(tournament.state.rounds) < 4:
        await performer.step()

    kinds = [each.event.__struct_config__.tag for each in tournament.history.recorded]
    assert kinds.count("result_corrected") == 1


async def test_the_demo_leaves_a_real_tournament_alone_and_is_gone_after_a_start_without_it(tmp_path, start_server):
    database = tmp_path / Settings().database_file.name
    real = await (await start_server(database)).tournament(id="demo-chess", entrants=4)
    before = await real.get("standings")

    async with running(Settings(port=0, data=tmp_path, demo=True)) as demo:
        tournaments = demo.service.tournaments
        own = ["demo-backgammon", "demo-badminton", "demo-bridge", "demo-chess-2"]

        async def rounds():
            return [min(3, len((await tournaments.get(each)).state.rounds)) for each in own]

        await settles(rounds, [3, 3, 3, 3])
    async with running(Settings(port=0, data=tmp_path)) as plain:
        assert await ids(plain.service) == ["demo-chess"]

    assert await real.get("standings") == before
    assert not [*tmp_path.glob("backups/demo-b*")]


async def test_a_start_without_the_demo_keeps_whatever_someone_did_to_it(database, start_server):
    server = await start_server(database)
    for act in DEMO_EVENTS:
        await Performer(server.service, act, random.Random(1)).step()
    await server.open("demo-chess").do("announce", text="Ours now")
    await server.open("demo-bridge").link("scorer")
    await server.open("demo-badminton").ok("PUT", "look", json={"theme": "light"})

    plain = await start_server(database)

    assert await ids(plain.service) == ["demo-chess"]
    assert {each["id"] for each in (await plain.get("bin"))["tournaments"]} == {"demo-badminton", "demo-bridge"}


async def test_the_demo_stops_playing_a_tournament_that_has_someones_own_entrants(start_server):
    server = await start_server()
    performer, t = Performer(server.service, DEMO_EVENTS[0], random.Random(1)), server.open("demo-chess")
    await performer.step()
    ack = await t.do("enter", name="A real player")

    await performer.step()

    assert ((await t.get())["position"], await ids(server.service)) == (ack["position"], ["demo-chess", "demo-chess-2"])
