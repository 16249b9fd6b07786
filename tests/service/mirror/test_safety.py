"""Where a token may go, what a link for mirroring may do, and what a push may carry."""

import asyncio
import json
import ssl

import msgspec
import pytest

from roundbook.service.mirror.line import Line, read_link
from roundbook.service.mirror.messages import MOST_BYTES, Push
from roundbook.service.wall_clock import server_time
from tests.service.mirror.rig import BadLine, assert_same, becomes, mirrored
from tests.support.needs import program


@pytest.mark.parametrize(
    ("url", "code"),
    [
        ("http://results.invalid/#mirror=rb_1", "insecure_url"),
        ("http://localhost.results.invalid/#mirror=rb_1", "insecure_url"),
        ("http://127.0.0.1.results.test/#mirror=rb_1", "insecure_url"),
        ("http://localhost@results.invalid/#mirror=rb_1", "bad_url"),
        ("https://eva:secret@results.invalid/#mirror=rb_1", "bad_url"),
        ("ftp://results.invalid/#mirror=rb_1", "bad_url"),
        ("results.invalid/#mirror=rb_1", "bad_url"),
        ("https://results.invalid:99999/#mirror=rb_1", "bad_url"),
        ("https://res ults.invalid/#mirror=rb_1", "bad_url"),
        ("", "bad_url"),
        ("https://results.invalid/", "no_token"),
        ("https://results.invalid/#mirror=a%0D%0Ab", "no_token"),
    ],
)
async def test_an_unfit_address_is_refused_before_any_call(one_server, monkeypatch, url, code):
    lines = []

    def no_line(_line, site):
        lines.append(site)
        raise AssertionError

    monkeypatch.setattr(Line, "__init__", no_line)
    t = await one_server.tournament()

    assert (await t.problem("PUT", "mirror", json={"url": url}))["code"] == code
    assert (await one_server.problem("POST", "take-overs", json={"url": url, "tournament": "x"}))["code"] == code
    assert lines == []
    assert (await t.get("mirror"))["state"] == "off"


def test_a_link_is_read_as_people_paste_it():
    for pasted in (" https://Results.test/#mirror=rb_1\n", "https://results.test/t/club/console?section=a#token=rb_1"):
        assert read_link(pasted, None) == ("https://results.test", "rb_1")


async def test_a_redirect_is_not_followed(hall):
    reached = []

    async def elsewhere(_reader, writer):
        reached.append(True)
        writer.close()

    async def redirect(reader, writer):
        await reader.readuntil(b"}")
        writer.write(f"HTTP/1.1 307 Moved\r\nlocation: {url_of(other)}/\r\ncontent-length: 0\r\n\r\n".encode())
        writer.close()

    def url_of(server):
        return f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"

    t = await hall.tournament()
    async with (
        await asyncio.start_server(elsewhere, "127.0.0.1", 0) as other,
        await asyncio.start_server(redirect, "127.0.0.1", 0) as first,
    ):
        await t.ok("PUT", "mirror", json={"url": url_of(first), "token": "rb_1"})
        assert "redirects" in (await becomes(t, "refused"))["detail"]
        await t.ok("DELETE", "mirror")

    assert reached == []


async def test_over_tls_the_token_goes_only_to_a_trusted_certificate(hall, one_server, tmp_path, monkeypatch):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "req -x509 -newkey ed25519 -nodes -subj /CN=mirror -addext subjectAltName=IP:127.0.0.1"
    making = await asyncio.create_subprocess_exec(
        program("openssl"), *request.split(), "-keyout", key, "-out", certificate
    )
    await making.wait()
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    t = await hall.tournament(entrants=2)

    async with BadLine(one_server.url, tls=tls) as line:
        copy = await mirrored(t, one_server, line.url)
        assert "not trusted" in (await becomes(t, "behind"))["detail"]
        assert not line.done

        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        await t.ok("PUT", "mirror", json={"url": line.url, "token": copy.link_token})
        await assert_same(t, copy)


async def test_the_mirrors_organisers_token_is_exchanged_and_never_stored_or_shown(hall, mirror):
    t = await hall.tournament(entrants=2)

    state = await t.ok("PUT", "mirror", json={"url": mirror.url, "token": mirror.token})

    await assert_same(t, mirror.open(t.id))
    assert "rb_" not in json.dumps(state)
    assert [link["mirror"] for link in (await mirror.open(t.id).get("links"))["links"]] == [True]
    stored = b"".join(path.read_bytes() for path in hall.service.settings.data.glob("*.sqlite3*"))
    assert mirror.url.encode() in stored
    assert mirror.token.encode() not in stored


async def test_a_link_for_mirroring_touches_no_other_tournament(hall, mirror):
    first, second, own = await hall.tournament(), await hall.tournament(), await mirror.tournament(entrants=2)
    namesake = await hall.tournament(id=own.id)
    copy = await mirrored(first, mirror)
    await becomes(first, "current")
    unused = (await mirror.post("mirror-links", {}))["token"]

    for t, token in ((second, copy.link_token), (namesake, unused), (namesake, mirror.token), (first, unused)):
        await t.ok("PUT", "mirror", json={"url": mirror.url, "token": token})
        await becomes(t, "refused")

    assert (await mirror.open(second.id).problem("GET"))["code"] == "unknown_tournament"
    assert (await own.get())["entrants"] == 2
    for path in ("archive", "draft", "links", "mirror"):
        assert (await copy.using(copy.link_token).problem("GET", path))["status"] == 403
    assert (await mirror.using(copy.link_token).get("me"))["role"] is None


async def test_a_push_is_checked_and_a_bad_one_leaves_nothing(hall, mirror):
    t = await hall.tournament(entrants=2)
    loaded = await hall.service.tournaments.get(t.id)
    good = msgspec.to_builtins(Push(loaded.uuid, server_time(), 3, loaded.records[-1].hash, None, loaded.records))
    link = mirror.using((await mirror.post("mirror-links", {}))["token"])
    path = f"mirrored/{t.id}"

    def altered(**fields):
        return {"records": [good["records"][0], good["records"][1] | fields, good["records"][2]]}

    for change, code in [
        (altered(body=good["records"][2]["body"]), "history_differs"),
        (altered(details='{"by": "Someone"}'), "history_differs"),
        (altered(details=None), "history_differs"),
        (altered(actor="\0"), "bad_record"),
        ({"tables": {"links": {}}}, "bad_side_table"),
        ({"tables": {"access": {"public_delay": "-5"}}}, "bad_side_table"),
        ({"tables": {"logo": {"logo": '{"media_type": "text/html", "digest": "", "content": "PGI+"}'}}}, "bad_logo"),
    ]:
        assert (await link.problem("POST", path, json=good | change))["code"] == code
        assert (await mirror.open(t.id).problem("GET"))["code"] == "unknown_tournament"

    delayed = good | {"tables": {"access": {"public_delay": "900"}}, "turn": ["a", 2]}
    late = good | {"tables": {"access": {}}, "known": [3, good["hash"]], "turn": ["a", 1]}
    assert [(await link.post(path, each))["position"] for each in (delayed, late)] == [3, 3]
    assert await mirror.open(t.id).get("public-delay") == {"delay": 900}


async def test_a_push_past_the_limit_is_refused_unread(one_server):
    reader, writer = await asyncio.open_connection("127.0.0.1", int(one_server.url.rpartition(":")[2]))
    head = f"authorization: Bearer {one_server.token}\r\ncontent-length: {MOST_BYTES + 1}"

    writer.write(f"POST /api/v1/mirrored/large HTTP/1.1\r\nhost: localhost\r\n{head}\r\n\r\n".encode())

    assert b" 413 " in await reader.readline()
    writer.close()


async def test_a_backlog_past_the_limit_is_refused_with_the_mend(hall, mirror, monkeypatch):
    monkeypatch.setattr(mirror.service.mirror_receiver, "_longest_backlog", 5000)
    t = await hall.tournament(entrants=30)

    await mirrored(t, mirror)

    assert "--max-file-bytes" in (await becomes(t, "refused"))["detail"]
