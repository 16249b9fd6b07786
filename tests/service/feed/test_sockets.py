"""Bad input, limits, access and the contract with uvicorn."""

import asyncio
import gc
import socket
from urllib.parse import urlsplit

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus
from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory

from roundbook.service.api.connection import Connection
from roundbook.service.feed import room
from roundbook.service.feed import socket as feed_socket
from roundbook.service.views import core as views
from tests.support.feed import eventually, follow


@pytest.fixture
async def t(one_server):
    """A tournament with a bystander, who must still be served after whatever the test does."""
    t = await one_server.tournament(entrants=4)
    async with follow(t, "position") as bystander:
        await bystander.next()
        yield t
        ack = await t.do("announce", text="Still here")
        await bystander.until("position", lambda seen: seen["head"] == ack["position"])


@pytest.mark.parametrize(
    ("topics", "query", "code", "words"),
    [
        ("standings,standngs", {}, 4404, 'Did you mean "standings"'),
        ("李" * 200, {}, 4404, "There is no topic"),
        ("standings:top=0", {}, 4400, ">= 1"),
        ("standings:top=1:top=2", {}, 4400, "twice"),
        ("standings:colour=red", {}, 4400, "top, category, after_round"),
        ("clock:1", {}, 4400, "not an option of clock, which takes section"),
        ("match", {}, 4400, "missing"),
        ("events,events:3", {}, 4400, "once"),
        (",".join(f"table:{n}" for n in range(1, 34)), {}, 4400, "32 topics"),
        ("standings", {"token": "wrong"}, 4401, "not known"),
        ("standings", {"receipt": "41"}, 4412, "`receipt`"),
        ("standings", {"receipt": f"{'9' * 5000}-{'0' * 24}"}, 4412, "`receipt`"),
        ("standings", {"have": "a,b"}, 4412, "`have`"),
    ],
    ids=lambda value: str(value)[:24],
)
async def test_a_bad_address_closes_that_socket_with_a_reason(t, topics, query, code, words):
    async with follow(t.public, topics, **query) as feed:
        closed, reason = await feed.closing()

    assert (closed, feed.messages) == (code, [])
    assert words in reason


@pytest.mark.parametrize(
    ("sent", "code"),
    [
        ("not json", 4400),
        ('{"kind": "subscribe"}', 4400),
        ("[" * 1000, 4400),
        (b"\x00\x01", 1003),
        ("x" * 2000, 1009),
        ("x" * 3_000_000, 1009),
        (["x" * 600] * 2, 1009),
    ],
    ids=["text", "kind", "nested", "binary", "long", "bomb", "fragments"],
)
async def test_a_bad_message_closes_that_socket(t, sent, code):
    async with follow(t.public) as feed:
        await feed.next()
        await feed.socket.send(sent)

        assert (await feed.closing())[0] == code


@pytest.mark.parametrize(
    ("frame", "code"),
    [(b"\x81\x02{}", 1002), (b"\x83\x80\0\0\0\0", 1002), (b"\x81\x82\0\0\0\0\xff\xfe", 1007)],
    ids=["unmasked", "unknown opcode", "not UTF-8"],
)
async def test_a_broken_frame_closes_that_socket(t, frame, code):
    async with follow(t.public) as feed:
        await feed.next()
        feed.socket.transport.write(frame)

        assert (await feed.closing())[0] == code


async def test_both_kinds_of_ping_are_answered_until_they_become_a_flood(t):
    async with follow(t.public) as feed:
        await feed.next()
        await (await feed.socket.ping())
        await feed.socket.send(['{"kind": "ping",', '"echo": 1.5}'])
        assert (await feed.next(heartbeats=True))["echo"] == 1.5
        feed.socket.transport.write(b"\x89\x80\0\0\0\0" * 300)

        assert (await feed.closing())[0] == 4429


async def test_other_addresses_are_not_sockets(t, one_server):
    with pytest.raises(InvalidStatus) as refused:
        await connect(t.feed_url().replace("/feed", "/standings"), proxy=None)

    assert refused.value.response.status_code == 404
    async with follow(one_server.open("nowhere")) as feed:
        assert (await feed.closing())[0] == 4404


@pytest.mark.parametrize("bits", [None, 9, 15])
async def test_compression_fits_the_clients_window(one_server, bits):
    t = await one_server.tournament(entrants=60)
    offers = [ClientPerMessageDeflateFactory(server_max_window_bits=bits)] if bits else None
    async with follow(t.public, options={"compression": None, "extensions": offers}) as feed:
        assert await feed.until("standings") == await t.public.get("standings")
        agreed = [
            (each.remote_max_window_bits, each.remote_no_context_takeover) for each in feed.socket.protocol.extensions
        ]

    assert agreed == ([(bits, True)] if bits else [])


async def test_revoking_a_link_closes_its_sockets_and_no_others(t):
    link, other = await t.link("viewer", "Hall"), await t.link("viewer", "Foyer")
    async with follow(link) as one, follow(link, "clock") as two, follow(other) as kept:
        await asyncio.gather(one.next(), two.next(), kept.next())
        await t.ok("DELETE", f"links/{link.link_id}")

        assert [(await feed.closing())[0] for feed in (one, two)] == [4401, 4401]
        await kept.settled(5)


async def test_a_tournament_that_turns_private_shuts_out_the_public_before_they_hear_more(t):
    async with follow(t.public) as feed:
        await feed.next()
        await t.do([{"type": "edit_tournament", "private": True}, {"type": "enter", "name": "Secret"}])
        assert ((await feed.closing())[0], len(feed.messages)) == (4401, 1)
    async with follow(t.public) as feed:
        assert (await feed.closing())[0] == 4401


async def test_deleting_a_tournament_closes_its_sockets(one_server):
    t = await one_server.tournament()
    async with follow(t.public) as feed:
        await feed.next()
        await t.ok("DELETE")

        assert await feed.closing() == (4404, "This tournament has been deleted.")


async def test_a_fault_in_one_view_closes_only_its_followers(t, monkeypatch):
    async with follow(t, "results") as feed:
        await feed.next()
        monkeypatch.setattr(views.ShowResults, "show", lambda *_: 1 / 0)
        await t.start_round()

        assert (await feed.closing())[0] == 1011


async def test_different_topics_are_limited_but_shared_ones_are_not(t, monkeypatch):
    monkeypatch.setattr(room, "SPARE_TOPICS", 0)  # which leaves three for each of the four entrants
    async with follow(t.public, ",".join(f"table:{n}" for n in range(1, 13))) as first:
        await first.next()
        async with follow(t.public, "table:13") as refused, follow(t.public, "table:12") as sharing:
            assert (await refused.closing())[0] == 1013
            assert (await sharing.next())["kind"] == "snapshot"


async def test_sockets_are_limited_and_a_closed_one_frees_its_place_and_its_tournament(start_server):
    server = await start_server(max_sockets=1)
    t = await server.tournament()
    tournament = await server.service.tournaments.get(t.id)
    for _ in range(2):
        async with follow(t.public) as first:
            await first.next()
            async with follow(t.public) as second:
                assert (await second.closing())[0] == 1013
        await eventually(lambda: not tournament.in_use)


def stalled(t, topics):
    """A client that reads nothing until it is asked to."""
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", urlsplit(t.url).port))
    return follow(t, topics, options={"sock": narrow, "compression": None, "max_queue": 1})


async def shout(t, times):
    """Each message is about 50 KB, and waits until the last one has been sent to a reader who keeps up."""
    async with follow(t, "announcements") as lively:
        for n in range(times):
            old = [
                {"type": "retract_announcement", "position": each["id"]}
                for each in (await lively.until("announcements"))["announcements"]
            ]
            ack = await t.do(old + [{"type": "announce", "text": f"{n:04}" * 500}] * 25)
            await lively.until("announcements", lambda seen, ack=ack: seen["position"] == ack["position"])
    return ack


async def test_nothing_queues_for_a_stalled_reader_and_it_ends_on_the_newest_document(one_server):
    t = await one_server.tournament()
    async with stalled(t, "announcements") as slow:
        await slow.next()
        ack = await shout(t, 30)
        await slow.settled(ack["position"])

    assert slow["announcements"] == await t.get("topic", name="announcements")
    assert len(slow.messages) < 15


async def test_a_reader_whom_a_pong_stalls_before_its_turn_in_a_broadcast_still_gets_the_news(one_server, monkeypatch):
    t, stalled_once = await one_server.tournament(), asyncio.Event()

    def stalling_pong(_room, stalling, *_):
        monkeypatch.undo()
        stalling.pause_writing()
        stalling.resume_writing()
        stalled_once.set()

    async with follow(t, "announcements") as first:
        await first.next()
        async with follow(t, "announcements") as second:
            await second.next()
            monkeypatch.setattr(room, "WRITES_BEFORE_YIELD", 1)
            monkeypatch.setattr(room.Pace, "should_yield", lambda *_: True)
            monkeypatch.setattr(room.Pace, "give_way", lambda _: stalled_once.wait())
            monkeypatch.setattr(room.FeedRoom, "pong", stalling_pong)
            ack = await t.do("announce", text="Tea is served")
            await first.next()
            await second.socket.send('{"kind": "ping"}')
            await stalled_once.wait()
            await second.settled(ack["position"])

    assert [each["text"] for each in second["announcements"]["announcements"]] == ["Tea is served"]


async def test_a_reader_that_stays_stalled_is_cut_off(one_server, monkeypatch):
    monkeypatch.setattr(feed_socket, "STALL_SECONDS", 0.05)
    t = await one_server.tournament()
    tournament = await one_server.service.tournaments.get(t.id)
    async with stalled(t, "announcements") as slow:
        await slow.next()
        assert tournament.in_use
        await shout(t, 12)

        await eventually(lambda: not tournament.in_use)


@pytest.mark.parametrize("drain", [0, 1])
async def test_a_server_that_stops_tells_its_sockets_to_reconnect(start_child, drain):
    child = await start_child("--drain-seconds", drain)
    async with follow(await child.tournament()) as feed:
        await feed.next()
        stopped = asyncio.create_task(child.stop())

        assert (await feed.closing())[0] == 1012
    assert await stopped == 0
    assert "Traceback" not in child.logged


async def test_a_directors_socket_for_the_hall_sees_no_more_than_the_hall(one_server):
    t = await one_server.tournament(entrants=[{"name": "Ana", "contact": "555-0100"}], private=True)
    async with follow(t, "entrant:ana") as own, follow(t, "entrant:ana", **{"as": "hall"}) as tournaments:
        assert "555-0100" in str(await own.next())
        assert "555-0100" not in str(await tournaments.until("entrant:ana", bool))


async def test_a_closed_socket_leaves_nothing_for_the_garbage_collector(one_server):
    t = await one_server.tournament()
    gc.collect()
    gc.disable()
    try:
        before = sum(type(each) is Connection for each in gc.get_objects())
        for _ in range(5):
            async with follow(t) as feed:
                await feed.settled(1)

        assert sum(type(each) is Connection for each in gc.get_objects()) <= before
    finally:
        gc.enable()
