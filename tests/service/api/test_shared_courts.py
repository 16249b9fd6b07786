"""Shared courts in the service: automatic calls, a court's link, and the views."""

import asyncio
import csv

from roundbook.domain.model.courts import MINUTE
from roundbook.service.runtime.submission import Environment
from roundbook.service.runtime.tournaments import Tournaments
from roundbook.service.runtime.workers import Workers
from roundbook.service.store.connect import open_store
from tests.support.days import WIN
from tests.support.feed import eventually, follow
from tests.support.playing import START
from tests.support.writing import do, founded, next_round, result


async def two_draws(server, **settings):
    """Ana is in both knockouts, and there is a chess section with a table 1 of its own."""
    t = await server.tournament("badminton-knockout")
    await t.do("set_courts", courts=["1"], rest_minutes=0, **settings)
    await t.do("add_section", section="plate", name="Plate")
    await t.do("add_section", section="chess", name="Chess", preset="chess-monrad")
    for section, names in {"main": ["Ana", "Bo", "Cy", "Di"], "plate": ["Ana", "Ed"], "chess": ["Fay", "Gil"]}.items():
        entries = [{"type": "enter", "name": name, "member_id": str(ord(name[0]))} for name in names]
        steps = [*entries, {"type": "pair_round"}, {"type": "publish_round"}]
        await t.do([step | {"section": section} for step in steps])
    return t


async def on_court(t):
    return [row["id"] for row in (await t.public.get("schedule"))["playing"]]


async def test_a_result_brings_the_next_call_and_can_still_be_undone(server):
    t = await two_draws(server, auto=True)
    ack = await t.do("record_result", match="1.1", result=WIN)
    assert await on_court(t) == ["main:1.2"]
    await t.do("undo", position=ack["position"])
    assert await on_court(t) == ["main:1.1"]


async def test_a_courts_link_follows_its_court_through_the_draws_and_no_further(one_server):
    t = await two_draws(one_server, auto=True)
    phone = await t.link("scorer", table=1)
    for section, match, result_ in (("plate", "1.1", WIN), ("main", "1.2", WIN), ("chess", "1.1", "1-0")):
        assert (await phone.refused("record_result", section=section, match=match, result=result_))[
            "code"
        ] == "wrong_table"
    seen = []
    async with follow(phone, "court:1") as feed:
        for _ in range(4):
            court = await feed.until("court:1", lambda now: now["playing"] and now["playing"]["id"] not in seen)
            seen.append((playing := court["playing"])["id"])
            await phone.do("record_result", section=playing["section"], match=playing["match"], result=WIN)
    assert sorted(seen) == ["main:1.1", "main:1.2", "main:2.1", "plate:1.1"]


async def test_a_person_sees_all_their_draws_and_the_first_rally_begins_a_match(one_server):
    t = await two_draws(one_server)
    ana = next(each["person"] for each in (await t.public.get("people"))["people"] if each["name"] == "Ana")
    day = await t.public.get(f"people/{ana}")
    assert [(turn["id"], turn["place"]) for turn in day["waiting"]] == [("main:1.1", 1), ("plate:1.1", 3)]
    assert day["waiting"][1]["words"].startswith("3rd in the queue, about ")
    await t.do("hold_match", match="1.1")
    passed = (await t.public.get(f"people/{ana}"))["waiting"]
    assert [(turn["id"], turn["place"]) for turn in passed] == [("plate:1.1", 2), ("main:1.1", 3)]
    await t.do("hold_match", match="1.1", held=False)
    await t.do("call_matches")
    await t.post("live/1.1", {"type": "score", "side": 0})
    day = await t.public.get(f"people/{ana}")
    assert (day["state"], day["playing"]["court"], bool(day["playing"]["began"])) == ("playing", "1", True)
    assert (await t.get("plan", courts=2, start="2031-03-15T09:00"))["ends"]["likely"]["day"] == "2031-03-15"
    assert (await t.problem("GET", "plan", params={"start": "soon"}))["code"] == "bad_time"


async def test_the_times_of_all_draws_are_one_file_in_the_order_of_the_calls(one_server):
    t = await two_draws(one_server)
    await t.do("move_match", section="plate", match="1.1", table=1)
    await t.do("start_match", section="plate", match="1.1")
    await t.do("record_result", section="plate", match="1.1", result=WIN)
    await t.do("call_matches")
    text = (await t.request("GET", "exports/times")).content.decode("utf-8-sig")
    over, playing = csv.DictReader(text.splitlines())
    assert [over[key] for key in ("Section", "Court", "Result", "Minutes")] == ["Plate", "1", WIN, "0"]
    assert "" < over["Called"] <= over["Began"] <= over["Ended"] <= playing["Called"]
    assert (playing["Match"], playing["Began"], playing["Ended"]) == ("1.1", "", "")


async def test_the_end_of_a_rest_brings_one_call_after_a_restart_with_two_replicas(database):
    now = [START]

    async def replica():
        started = Tournaments(
            open_store(database), Workers(), environment=Environment(clock=lambda: now[0]), poll_seconds=0.02
        )
        await started.open()
        return started

    first = await replica()
    tournament = await founded(first, 3, preset="badminton-knockout")
    await do(tournament, "set_courts", courts=["1"], rest_minutes=20, auto=True)
    await next_round(tournament)
    await result(tournament, "1.2", WIN)
    position = tournament.position
    await first.close()

    replicas = [await replica() for _ in range(2 if isinstance(database, str) else 1)]
    try:
        await eventually(lambda: all(each.loaded for each in replicas))
        await asyncio.sleep(0.1)
        assert replicas[0].loaded[0].position == position
        now[0] += 20 * MINUTE
        await eventually(lambda: all(each.loaded[0].state.matches["2.1"].table for each in replicas))
        await asyncio.sleep(0.1)
        assert {each.loaded[0].position for each in replicas} == {position + 1}
    finally:
        for each in replicas:
            await each.close()


async def test_only_those_who_are_still_in_a_draw_are_promised_another_match(one_server):
    t = await two_draws(one_server)
    await t.do("set_courts", courts=["1"], rest_minutes=30)
    await t.do("add_section", section="cup", name="Cup")
    steps = [{"type": "enter", "name": name} for name in ("Hal", "Ida", "Jon", "Kai")]
    await t.do([step | {"section": "cup"} for step in (*steps, {"type": "pair_round"}, {"type": "publish_round"})])
    await t.do("record_result", section="cup", match="1.1", result=WIN)
    numbers = {each["name"]: each["person"] for each in (await t.public.get("people"))["people"]}
    names = (await t.public.get("rounds/1", section="cup"))["matches"]
    winner, loser = next(each["names"] for each in names if each["match"] == "1.1")

    for name, more in ((winner, True), (loser, False)):
        day = await t.public.get(f"people/{numbers[name]}")
        assert (day["state"], day["more_to_play"], bool(day["rests_until"])) == ("free", more, more)
