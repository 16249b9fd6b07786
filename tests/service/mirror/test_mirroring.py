"""A mirror shows what the hall shows, keeps the hall's secrets, and refuses another history."""

import asyncio
import io
from datetime import datetime

import pytest
from PIL import Image

from roundbook.service.mirror import pusher, receiver, sender
from roundbook.service.wall_clock import server_time
from tests.service.access.test_leaks import SECRETS, everything_readable, holding
from tests.service.mirror.rig import BadLine, assert_same, becomes, mirrored
from tests.support.feed import eventually, follow
from tests.support.server import entries
from tests.support.stores import files_holding

RALLY = {"type": "score", "side": 0}


async def test_the_mirror_follows_the_log_the_look_and_live_scores_and_takes_no_change(hall, server):
    t = await hall.tournament("badminton-swiss", 4)
    await t.start_round()
    await t.post("live/1.1", RALLY)
    assert (await t.get("mirror"))["state"] == "off"
    copy = await mirrored(t, server)
    await assert_same(t, copy)
    logo = io.BytesIO()
    Image.new("RGB", (4, 4)).save(logo, "PNG")

    async with follow(copy.public, "standings") as screen:
        await t.do("record_result", match="1.2", result="21-1 21-2")
        await screen.until("standings", lambda table: table["rows"][0]["score"])
    await t.post("live/1.1", RALLY)
    await t.ok("PUT", "look", json={"accent": "#c8102e"})
    await t.ok("PUT", "logo", content=logo.getvalue())
    await assert_same(t, copy)

    for view in ("standings", "live", "look"):
        assert await copy.public.get(view) == await t.public.get(view)
    assert (await copy.public.get("live/1.1"))["gains"] == [[0, 1], [0, 1]]
    assert (await copy.public.request("GET", "logo")).content == logo.getvalue()
    assert (await copy.get("mirror"))["read_only"]
    for method, path, body in [
        ("POST", "commands", {"type": "enter", "name": "Zed"}),
        ("POST", "live/1.1", RALLY),
        ("PUT", "public-delay", {"delay": 5}),
        ("PUT", "look", {}),
        ("PUT", "mirror", {"url": hall.url, "token": hall.token}),
    ]:
        assert (await copy.problem(method, path, json=body))["code"] == "mirror_is_read_only"
    await t.ok("DELETE", "logo")
    await assert_same(t, copy)
    assert (await copy.problem("GET", "logo"))["status"] == 404


async def test_the_allow_list_the_delay_and_privacy_hold_on_the_mirror(hall, one_server):
    ana = {"name": "Ana", "born": "2011-03-04", "contact": "ana@secret.example", "member_id": "8675309"}
    t = await hall.tournament("chess-monrad", [ana, "Bo", "Cy", "Zebedee"])
    copy = await mirrored(t, one_server)
    eva = await t.link("director", "Eva Berg")
    await eva.play_round((await t.get())["sport"]["example"])
    await eva.do([{"type": "adjust_score", "entrant": "ana", "points": -1, "reason": "Hushed"}, {"type": "pair_round"}])
    await assert_same(t, copy)

    public = await everything_readable(one_server, copy, copy.public)
    assert holding(public, SECRETS) == []
    assert len(holding(public, ["Zebedee"])) > 10
    assert await copy.public.get("events") == await t.public.get("events")
    assert (await copy.public.problem("GET", "draft"))["status"] == 401
    assert (await eva.on(one_server).problem("GET"))["code"] == "bad_token"

    await t.ok("PUT", "public-delay", json={"delay": 3600})
    await becomes(t, "current")
    assert holding(await everything_readable(one_server, copy, copy.public), ["Zebedee", "zebedee"]) == []

    await t.do("edit_tournament", private=True)
    await becomes(t, "current")
    assert (await copy.public.problem("GET", "standings"))["code"] == "private_tournament"
    assert t.id not in [each["id"] for each in (await one_server.public.get("tournaments"))["tournaments"]]


async def test_a_hidden_bridge_result_is_hidden_on_the_mirror(hall, one_server):
    t = await hall.tournament("bridge-swiss-teams", 4)
    copy = await mirrored(t, one_server)
    await t.start_round()
    await t.do("record_board", table=1, board=1, result="7NTxx N =")
    await assert_same(t, copy)

    assert holding(await everything_readable(one_server, copy, copy.public), ["7NT"]) == []
    assert "7NT" in str(await copy.get("bridge/boards/1"))


async def test_a_delay_goes_by_the_halls_clock_however_wrong_it_is(hall, mirror, monkeypatch):
    for module in ("mirror.receiver", "views.tournament_views", "views.cache", "feed.room"):
        monkeypatch.setattr(f"roundbook.service.{module}.server_time", lambda: server_time() + 7_200_000)
    t = await hall.tournament(entrants=["Zebedee"])
    await t.ok("PUT", "public-delay", json={"delay": 900})
    copy = await mirrored(t, mirror)
    await becomes(t, "current")

    assert (await copy.public.get())["entrants"] == 0
    async with follow(copy.public) as screen:
        await screen.socket.send('{"kind": "ping"}')
        while (beat := await screen.next(heartbeats=True))["kind"] != "heartbeat":
            pass
    assert abs(datetime.fromisoformat(beat["server_time"]).timestamp() - server_time() / 1000) < 600


async def test_an_erasure_leaves_nothing_in_the_mirrors_files(hall, start_server, database, request):
    mirror = await start_server(database)
    t = await hall.tournament(entrants=[{"entrant": "z", "name": "Zebedee Quill"}, "Bo"])
    await t.ok("PATCH", "producer", json={"caption": {"title": "Zebedee Quill"}})
    copy = await mirrored(t, mirror)
    await becomes(t, "current")
    await copy.link("viewer", "Zebedee Quill")
    assert files_holding("Zebedee", database, request)

    await t.do("erase", entrant="z")

    await assert_same(t, copy)
    assert files_holding("Zebedee", database, request) == []


async def test_a_backlog_is_shown_only_whole_and_goes_on_from_where_the_line_was_cut(hall, mirror, monkeypatch):
    monkeypatch.setattr(pusher, "MOST_BUDGET", pusher.LEAST_BUDGET)
    t = await hall.tournament(entrants=400)
    await t.do("erase", entrant="ana")
    async with BadLine(mirror.url) as line:
        line.bytes_left = 150_000
        copy = await mirrored(t, mirror, line.url)
        assert "does not answer" in (await becomes(t, "behind"))["detail"]
        assert (await copy.problem("GET"))["code"] == "unknown_tournament"
        await t.do(entries(["Late"]))

        line.bytes_left, line.up = 150_000, True  # This is too little for the whole log.

        await assert_same(t, copy)


@pytest.mark.parametrize("more", [0, 1, 3], ids=["shorter", "as long", "longer"])
async def test_a_history_that_differs_is_refused_and_both_sides_say_so(hall, mirror, spare, more):
    t = await hall.tournament(entrants=2)
    await spare.ok("POST", "imports", content=(await t.request("GET", "archive")).content)
    fork = spare.open(t.id)
    await t.do("enter", name="Cy")
    for number in range(more):
        await fork.do("enter", name=f"Forked {number}")
    copy = await mirrored(t, mirror)
    await becomes(t, "current")

    await fork.ok("PUT", "mirror", json={"url": (await copy.post("mirror-links", {}))["url"]})

    assert "differs" in (await becomes(fork, "refused"))["detail"]
    assert "differs" in (await becomes(copy, "refused"))["detail"]
    await fork.ok("DELETE", "mirror")
    await t.do("enter", name="Di")
    await assert_same(t, copy)
    await becomes(copy, "current")


async def test_another_laptop_takes_over_and_the_first_is_shut_out(hall, server, spare):
    t = await hall.tournament("badminton-swiss", 4)
    await t.start_round()
    await t.post("live/1.1", RALLY)
    last = await t.do("enter", name="Ed")
    await t.ok("PUT", "public-delay", json={"delay": 60})
    copy = await mirrored(t, server)
    await assert_same(t, copy)
    wanted = {"url": server.url, "tournament": t.id}

    narrow = await spare.problem("POST", "take-overs", json=wanted | {"token": copy.link_token})
    taken = await spare.post("take-overs", wanted | {"token": server.token})

    assert "only for mirroring" in narrow["detail"]
    assert taken["receipt"] == last["receipt"]
    await t.do("enter", name="Too late")
    assert "taken the tournament over" in (await becomes(t, "refused"))["detail"]
    carried = spare.open(t.id)
    assert await carried.get("public-delay") == {"delay": 60}
    await carried.post("live/1.1", RALLY)
    await carried.do("record_result", match="1.2", result="21-1 21-2")
    await assert_same(carried, copy)
    assert (await copy.get("live/1.1"))["gains"] == [[0, 1], [0, 1]]
    again = await spare.problem("POST", "take-overs", json=wanted | {"token": server.token})
    assert again["code"] == "tournament_exists"


@pytest.mark.long
async def test_two_replicas_of_the_hall_feed_one_mirror(start_server, postgres, mirror):
    database = postgres.new_database()
    one, two = await start_server(database), await start_server(database)
    t = await one.tournament()
    copy = await mirrored(t, mirror)

    await asyncio.gather(*(t.on(each).do("enter", name=f"{each.url} {n}") for n in range(8) for each in (one, two)))

    await t.get(min_position=17)
    await assert_same(t, copy)


async def test_deleting_the_tournament_in_the_hall_forgets_the_link_and_leaves_the_copy(hall, mirror):
    t = await hall.tournament(entrants=2)
    copy = await mirrored(t, mirror)
    targets = hall.service.tournaments.side_table(sender.SIDE_TABLE, pusher.Target)
    assert targets.items()

    await t.ok("DELETE")

    await eventually(lambda: not targets.items())
    assert (await copy.get())["entrants"] == 2


async def test_the_mirror_says_when_the_hall_has_gone_silent(hall, mirror, monkeypatch):
    t = await hall.tournament()
    copy = await mirrored(t, mirror)
    await becomes(copy, "current")

    monkeypatch.setattr(receiver, "SILENT_SECONDS", 0)

    assert "Nothing has come" in (await becomes(copy, "behind"))["detail"]
