"""The opening handshake, against the rules and examples of RFC 6455 and RFC 7692."""

import asyncio
from urllib.parse import urlsplit

import pytest

from roundbook.domain.model.refusal import Malformed
from roundbook.service.feed.handshake import read_upgrade

FEED = "/api/v1/tournaments/club/feed"
HEADERS = {
    "host": "localhost",
    "upgrade": "websocket",
    "connection": "Upgrade",
    "sec-websocket-key": "dGhlIHNhbXBsZSBub25jZQ==",
    "sec-websocket-version": "13",
}
AGREED = "permessage-deflate; server_no_context_takeover; client_no_context_takeover"


def request(changes, target=FEED):
    lines = [f"{name}: {value}" for name, value in (HEADERS | changes).items() if value is not None]
    return "\r\n".join([f"GET {target} HTTP/1.1", *lines, "", ""]).encode()


@pytest.mark.parametrize("start", ["", "http://localhost:8000", "HTTPS://localhost"])
def test_the_address_may_be_a_path_or_absolute(start):
    upgrade = read_upgrade(request({}, f"{start}{FEED}?topics=clock"))

    assert (upgrade.tournament, upgrade.query) == ("club", {"topics": "clock"})
    assert b"Sec-WebSocket-Accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo=\r\n" in upgrade.acceptance


@pytest.mark.parametrize("changes", [{"host": None}, {"sec-websocket-extensions": "permessage-deflate; =;"}])
def test_a_handshake_outside_the_grammar_is_refused(changes):
    with pytest.raises(Malformed):
        read_upgrade(request(changes))


@pytest.mark.parametrize(
    ("offer", "window", "answer"),
    [
        ("permessage-deflate; client_max_window_bits", 15, AGREED),
        ("permessage-deflate; server_max_window_bits=10", 10, f"{AGREED}; server_max_window_bits=10"),
        ("permessage-deflate; server_max_window_bits=8", 0, ""),  # zlib has no such window
        ("permessage-deflate; server_max_window_bits=8, permessage-deflate", 15, AGREED),
        ("permessage-deflate; colour=red", 0, ""),
        ("x-webkit-deflate-frame", 0, ""),
    ],
)
def test_the_first_offer_that_can_be_met_is_taken_and_the_rest_declined(offer, window, answer):
    upgrade = read_upgrade(request({"sec-websocket-extensions": offer}))

    assert upgrade.window == window
    assert upgrade.acceptance.decode().partition("Sec-WebSocket-Extensions: ")[2].strip() == answer


async def test_a_client_of_another_version_is_told_ours(one_server):
    reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(one_server.open("club").url).port)
    writer.write(request({"sec-websocket-version": "8"}))
    answer = await asyncio.wait_for(reader.read(), 60)
    writer.close()

    assert answer.startswith(b"HTTP/1.1 400 ")
    assert b"\r\nsec-websocket-version: 13\r\n" in answer.partition(b"\r\n\r\n")[0] + b"\r\n"
