"""Past each limit the refusal is quick and clear, and the service carries on."""

import asyncio
import json
import sys
from contextlib import suppress

import psutil
import pytest

from roundbook.service.access import rate_limit as allowance
from roundbook.service.access.rate_limit import RateLimit
from tests.support.server import entries

JSON = {"content-type": "application/json"}
MEGABYTE = 1024 * 1024


async def raw(server, *chunks):
    """Send bytes as they are, and return whatever comes back before the connection closes."""
    reader, writer = await asyncio.open_connection("127.0.0.1", int(server.url.rpartition(":")[2]))
    answer = asyncio.create_task(reader.read(65536))
    with suppress(ConnectionError):
        for chunk in chunks:
            if not answer.done():
                writer.write(chunk)
                await writer.drain()
    try:
        return await asyncio.wait_for(answer, 60)
    except ConnectionError:
        return b""
    finally:
        writer.close()


def head(t, *lines):
    first = [f"POST {t.path}/commands HTTP/1.1", "Host: localhost", f"Authorization: Bearer {t.token}"]
    return "\r\n".join([*first, "Content-Type: application/json", *lines, "", ""]).encode()


@pytest.mark.skipif(sys.platform != "linux", reason="caps a running process")
@pytest.mark.long
async def test_each_default_limit_holds_under_a_cap_on_memory_and_time(start_child):
    child = await start_child()
    t = await child.tournament()
    process = psutil.Process(child.process.pid)
    seconds = int(sum(process.cpu_times()[:2])) + 30
    process.rlimit(psutil.RLIMIT_DATA, (process.memory_info().data + 300 * MEGABYTE,) * 2)
    process.rlimit(psutil.RLIMIT_CPU, (seconds, seconds))
    megabyte = b"x" * MEGABYTE

    assert (await raw(child, head(t, f"Content-Length: {10**12}"))).startswith(b"HTTP/1.1 413")
    endless = [head(t, "Transfer-Encoding: chunked"), *[b"100000\r\n" + megabyte + b"\r\n"] * 400]
    assert (await raw(child, *endless)).startswith(b"HTTP/1.1 413")
    assert (await raw(child, b"GET / HTTP/1.1\r\nCookie: ", *[megabyte] * 400))[:12] in (b"HTTP/1.1 431", b"")

    most = 4 * MEGABYTE - 100
    for body, code in [
        (b"[" * most, "too_deep"),
        (b"[" + b"[]," * (most // 3) + b"[]]", "batch_too_large"),
        (b"[" + b'{"type":"finish"},' * 10_000 + b'{"type":"finish"}]', "batch_too_large"),
        (b'{"type":"enter","name":"' + b"x" * most + b'"}', "bad_field"),
        (b'{"type":"enter","name":"X","rating":' + b"9" * most + b"}", "bad_field"),
        (b'{"type":"enter","' + b"x" * most + b'":1}', "unknown_field"),
        (b'{"type":"change_rules","rules":{"' + b"x" * most + b'":1}}', "unknown_rule"),
        (b'{"type":"change_rules","rules":{"courts":[' + b"{}," * (most // 3) + b"{}]}}", "bad_rule"),
    ]:
        response = await t.request("POST", "commands", content=body, headers=JSON)
        assert response.json()["code"] == code
        assert len(response.content) < 5000

    unsigned = await child.public.problem("POST", "presets/chess-monrad/trial", json={"rules": {"x": "x" * 70_000}})
    assert unsigned["code"] == "too_large"

    assert (await t.problem("POST", "imports", content=megabyte * 65))["status"] == 413
    assert (await t.problem("POST", "imports", content=megabyte * 64))["status"] in (400, 413, 422)

    long = await child.tournament(entrants=2)
    again = [{"type": "pair_round", "allow_rematch": True, "force": True}, {"type": "publish_round"}]
    await long.do(again * 200)
    assert (await long.refused(again))["code"] == "no_more_rounds"

    await t.do(entries(10_000))
    assert (await t.refused("enter", name="One too many"))["code"] == "too_many_entrants"
    assert len(await t.play_round()) == 5000
    assert len((await t.public.get("standings"))["rows"]) == 10_000
    assert (await child.request("GET", "/health")).status_code == 200


async def test_each_limit_can_be_set(start_server):
    server = await start_server(
        max_body_bytes=400, max_batch=3, max_nesting=8, max_entrants=2, max_rounds=1, max_links=1
    )
    t = await server.tournament(entrants=2)
    await t.play_round()
    link = await t.link("viewer")

    assert (await t.refused("announce", text="x" * 400))["status"] == 413
    assert (await t.refused([{"type": "finish"}] * 4))["status"] == 413
    assert (await t.refused(json.loads("[" * 9 + "]" * 9)))["code"] == "too_deep"
    assert (await t.refused("enter", name="Cy"))["code"] == "too_many_entrants"
    assert (await t.refused("pair_round", allow_rematch=True))["code"] == "no_more_rounds"
    assert (await t.problem("POST", "links", json={"name": "Two", "role": "viewer"}))["code"] == "too_many_links"
    await t.ok("DELETE", f"links/{link.link_id}")
    await t.link("viewer")


async def test_a_silent_connection_is_closed_at_whatever_point_it_fell_silent(start_server):
    server = await start_server(max_idle_seconds=1)
    t = await server.tournament()

    nothing, half_a_head, half_a_body = await asyncio.gather(
        raw(server), raw(server, b"GET /health HTT"), raw(server, head(t, "Content-Length: 20"), b'{"type"')
    )

    assert (nothing, half_a_head, half_a_body) == (b"", b"", b"")


async def test_what_is_not_http_gets_a_problem_document(one_server):
    answer = await raw(one_server, b"\x16\x03\x01\x02\x00\x01")

    assert json.loads(answer.partition(b"\r\n\r\n")[2])["code"] == "bad_request"


async def test_a_link_that_writes_too_fast_is_slowed_and_others_at_its_address_are_not(start_server):
    server = await start_server(max_writes_per_minute=1)
    t = await server.tournament()
    hasty, other = await t.link("director"), await t.link("director")
    await hasty.do("enter", name="Ana")

    refused = await hasty.request("POST", "commands", json={"type": "enter", "name": "Bo"})

    assert (refused.status_code, refused.json()["code"]) == (429, "too_many_writes")
    assert 1 <= int(refused.headers["retry-after"]) <= 60
    await other.do("enter", name="Cy")
    assert [row["name"] for row in (await hasty.get("standings"))["rows"]] == ["Ana", "Cy"]


async def test_one_phones_wrong_tokens_do_not_shut_out_the_hall_that_shares_its_address(start_server):
    server = await start_server(max_failed_sign_ins=1)
    t = await server.tournament()
    director = await t.link("director")

    assert [(await t.using(f"wrong-{n}").problem("GET", "standings"))["status"] for n in range(3)] == [401, 429, 429]

    await director.do("enter", name="Ana")
    await t.do("enter", name="Bo")
    assert len((await t.public.get("standings"))["rows"]) == 2


async def test_a_short_organisers_token_cannot_be_found_by_guessing(start_server):
    server = await start_server(admin_token="chess", max_failed_sign_ins=1, trusted_proxies=("127.0.0.1",))

    async def status(token, address):
        return (await server.using(token).request("GET", "me", headers={"x-forwarded-for": address})).status_code

    assert await status("chess", "192.0.2.1") == 200
    assert [await status(guess, "192.0.2.1") for guess in ("pawn", "rook", "chess")] == [401, 429, 200]
    assert [await status(guess, "192.0.2.2") for guess in ("pawn", "rook", "chess")] == [401, 429, 429]


def test_an_allowance_refills_evenly_up_to_one_minutes_worth():
    now = [0.0]
    six = RateLimit(6, lambda: now[0])

    assert [six.spend("a") for _ in range(7)] == [0] * 6 + [10]
    now[0] = 10
    assert [six.spend("a") for _ in range(2)] == [0, 10]
    now[0] = 10_000
    assert [six.spend("a") for _ in range(7)] == [0] * 6 + [10]


def test_an_allowance_forgets_its_oldest_key_rather_than_grow(monkeypatch):
    monkeypatch.setattr(allowance, "MOST_KEYS", 2)
    one = RateLimit(1, lambda: 0)
    for key in "abc":
        one.spend(key)

    assert [one.wait(key) for key in "abc"] == [0, 60, 60]


async def test_a_client_that_asks_before_sending_its_body_is_told_to_go_on(one_server):
    t = await one_server.tournament()

    assert (await raw(one_server, head(t, "Content-Length: 20", "Expect: 100-continue"))).startswith(b"HTTP/1.1 100")


async def test_there_are_at_most_500_series_of_500_tournaments(start_server, monkeypatch):
    server = await start_server()
    long = await server.problem("POST", "series", json={"name": "Long", "tournaments": ["a"] * 501})
    assert (long["field"], "500" in long["detail"]) == ("tournaments", True)

    monkeypatch.setattr("roundbook.service.club.series.MOST_SERIES", 1)
    await server.post("series", {"name": "Winter"})
    assert (await server.problem("POST", "series", json={"name": "Spring"}))["code"] == "too_many_series"
