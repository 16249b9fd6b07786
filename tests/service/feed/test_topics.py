import asyncio

import pytest

from roundbook.service.feed import room
from tests.support.feed import follow

ROUTES = {
    "standings": "standings",
    "standings:top=2": "standings?top=2",
    "standings:category=Under%2018%2C%20girls": "standings?category=Under 18, girls",
    "pairings": "rounds/latest",
    "names": "rounds/latest/by-name",
    "crosstable": "crosstable",
    "bracket": "bracket",
    "draw": "draw",
    "match:1.1": "matches/1.1",
    "table:1": "matches/1.1",
    "entrant:ana": "entrants/ana",
    "overview": "",
    "live": "live",
    "results": "topic?name=results",
    "announcements": "topic?name=announcements",
    "position": "topic?name=position",
}


async def test_every_topic_on_one_socket_is_and_stays_the_get_answer(server):
    t = await server.tournament(entrants=6, rules={"categories": [{"name": "Under 18, girls", "max_rating": 3000}]})
    await t.start_round()

    async with follow(t.public, ",".join(ROUTES)) as feed:
        first = [await feed.next() for _ in ROUTES]
        assert [(each["topic"], each["kind"]) for each in first] == [(topic, "snapshot") for topic in ROUTES]
        assert feed.documents == {topic: await t.public.ok("GET", route) for topic, route in ROUTES.items()}

        await t.do("announce", text="Quiet, please")
        ack = await t.do("record_result", match="1.1", result="0-1")
        await feed.settled(ack["position"])

    for topic, route in ROUTES.items():
        query = {"position": ack["position"]} if "position" in feed[topic] else {}
        assert feed[topic] | query == await t.public.ok("GET", route), topic
    assert feed.messages[-1]["receipt"] == ack["receipt"]
    assert feed["results"]["matches"][0]["result"] == "0-1"


async def test_a_topic_that_did_not_change_sends_nothing_and_a_draft_changes_none(one_server):
    t = await one_server.tournament(entrants=4)
    async with follow(t.public, "standings,pairings,clock") as feed:
        await feed.until("clock")
        await feed.settled((await t.do("pair_round"))["position"])

    assert len(feed.messages) == 3


async def test_one_result_in_a_large_field_is_a_small_patch(one_server):
    t = await one_server.tournament(entrants=200)
    await t.play_round()
    await t.start_round()
    async with follow(t.public) as feed:
        snapshot = await feed.next()
        await t.do("record_result", match="2.60", result="0-1")
        patch = await feed.next()

    assert patch["kind"] == "patch"
    assert len(str(patch)) * 10 < len(str(snapshot))
    assert feed["standings"] == await t.public.get("standings")


async def test_a_batch_is_one_message(one_server):
    t = await one_server.tournament(entrants=8)
    await t.start_round()
    async with follow(t.public) as feed:
        await feed.next()
        ack = await t.do([{"type": "record_result", "match": f"1.{n}", "result": "1-0"} for n in range(1, 5)])

        assert (await feed.next())["position"] == ack["position"]


async def test_a_subject_is_null_until_it_exists_and_after_it_is_cancelled(one_server):
    t = await one_server.tournament(entrants=2)
    async with follow(t.public, "match:1.1,entrant:cy") as feed:
        assert [(await feed.next())["data"] for _ in range(2)] == [None, None]
        assert (await t.problem("GET", "topic?name=match:1.1"))["code"] == "nothing_to_show"
        await t.start_round()
        assert (await feed.until("match:1.1", bool))["status"] == "pending"
        await t.do("cancel_round", round=1, reason="Paired too early")
        await feed.until("match:1.1", lambda match: match is None)


async def test_the_log_skips_no_position_and_hides_what_get_hides(server, monkeypatch):
    for module in ("feed.tail", "views.event_pages"):
        monkeypatch.setattr(f"roundbook.service.{module}.FEED_PAGE", 7)
    t = await server.tournament(entrants=16)
    async with follow(t, "events") as official, follow(t.public, "events") as public:
        await t.start_round()
        await asyncio.gather(*(t.do("record_result", match=f"1.{n}", result="1-0") for n in range(1, 9)))
        for feed, reader in [(official, t), (public, t.public)]:
            log = await feed.until("events", lambda log: len(log["events"]) >= 27)

            assert [event["position"] for event in log["events"]] == list(range(1, 28))
            assert log == await reader.get("events")
    assert "Ana" in str(official["events"])
    assert "Ana" not in str(public["events"])


async def test_an_erased_name_leaves_every_open_socket(one_server):
    t = await one_server.tournament(entrants=[{"name": "Zebedee Quist", "entrant": "zq"}, "Bo"])
    async with follow(t, "standings,events") as feed:
        assert "Zebedee" in str(await feed.until("events"))
        await t.do("erase", entrant="zq")
        await feed.until("events", lambda log: log["position"] == 4)

    assert "Zebedee" not in str(feed.documents)


async def test_warnings_and_the_expiry_are_pushed_when_they_happen(one_server):
    t = await one_server.tournament(entrants=2, rules={"warning_seconds": [1]})
    await t.start_round()
    async with follow(t.public, "clock") as feed:
        await feed.next()
        await t.do("start_clock", seconds=2)
        await feed.until("clock", lambda clock: clock["state"] == "overtime")

    pushed = [message["data"] for message in feed.messages[1:]]
    assert [(clock["state"], clock["warning"]) for clock in pushed] == [
        ("running", None),
        ("running", 1),
        ("overtime", None),
    ]
    assert 0 < pushed[1]["remaining_ms"] <= 1000


async def test_heartbeats_carry_the_position_and_the_servers_time(one_server, monkeypatch):
    monkeypatch.setattr(room, "HEARTBEAT_MS", 50)
    t = await one_server.tournament(entrants=2)
    before = (await t.get("clock"))["server_time"]
    async with follow(t.public) as feed:
        await feed.next()
        beat = await feed.next(heartbeats=True)

    assert (beat["kind"], beat["position"], beat["echo"]) == ("heartbeat", 3, None)
    assert before < beat["server_time"] <= (await t.get("clock"))["server_time"]


@pytest.mark.parametrize("topic", ["standings:top=2", "pairings"])
async def test_a_topic_by_get_can_be_cached_until_it_changes(one_server, topic):
    t = await one_server.tournament(entrants=4)
    first = await t.public.request("GET", "topic", params={"name": topic})

    async def again():
        return await t.public.request(
            "GET", "topic", params={"name": topic}, headers={"if-none-match": first.headers["etag"]}
        )

    assert "s-maxage" in first.headers["cache-control"]
    assert (await again()).status_code == 304
    await t.start_round()
    assert (await again()).status_code == 200


async def test_the_clock_is_never_cached(one_server):
    answer = await (await one_server.tournament()).public.request("GET", "clock")

    assert (answer.headers["cache-control"], answer.headers.get("etag")) == ("no-store", None)


async def test_a_bridge_table_hears_of_its_own_lines_and_of_any_correction_but_not_of_other_tables_lines(one_server):
    t = await one_server.tournament("bridge-mitchell", 10)
    boards = {each["table"]: each["sittings"][0]["boards"][0] for each in await t.start_round()}

    async def heads():
        return [(await t.public.get("topic", name=f"position:table={table}"))["head"] for table in (1, 2, 3)]

    published = (await t.get())["position"]
    first = (await t.do("record_board", table=1, board=boards[1], result="4S N ="))["position"]
    second = (await t.do("record_board", table=2, board=boards[2], result="4S N ="))["position"]
    assert await heads() == [first, second, published]
    corrected = await t.do("correct_board", table=1, board=boards[1], result="4S N +1", reason="Misread")
    assert await heads() == [corrected["position"]] * 3
