"""The producer's choices, looks and logos."""

import struct
import zlib

import pytest

from roundbook.service.views.screens.looks import contrast

SVG = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2">%s</svg>'


def png(width, height):
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
    return (
        b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(bytes(width + 1) * height)) + chunk(b"IEND", b"")
    )


async def test_choices_survive_a_restart_and_never_touch_the_log(database, start_server):
    t = await (await start_server(database)).tournament(entrants=4)
    await t.start_round()
    before = (await t.get())["position"]

    await t.ok("PATCH", "producer", json={"match": "1.2", "swapped": True, "hide": ["timer", "ticker"]})
    await t.ok("PATCH", "producer", json={"delay": 30, "show": ["timer"]})
    await t.ok("PUT", "look", json={"theme": "light", "accent": "#c8102e"})
    await t.ok("PUT", "logo", content=png(2, 2))
    later = t.on(await start_server(database))

    choices = await later.get("producer")
    assert [choices[key] for key in ("match", "swapped", "hidden", "delay")] == ["1.2", True, ["ticker"], 30]
    assert [(await later.get("look"))[key] for key in ("theme", "on_accent")] == ["light", "#ffffff"]
    assert (await later.request("GET", "logo")).content == png(2, 2)
    assert (await later.get())["position"] == before


async def test_a_producers_link_runs_the_broadcast_and_nothing_else(one_server):
    t = await one_server.tournament(entrants=2)
    await t.start_round()
    producer = await t.link("viewer", producer=True)
    writes = [("PATCH", "producer"), ("PUT", "look"), ("PUT", "logo"), ("DELETE", "logo")]

    assert (await producer.ok("PATCH", "producer", json={"swapped": True}))["swapped"]
    assert (await producer.refused("record_result", match="1.1", result="1-0"))["status"] == 403
    for other, status in ((t.public, 401), (await t.link("viewer"), 403), (await t.link("scorer"), 403)):
        assert [(await other.problem(method, path, json={}))["status"] for method, path in writes] == [status] * 4


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({"match": "9.9"}, 404),
        ({"match": "1.2"}, 422),
        ({"caption": {"entrant": "nobody"}}, 404),
        ({"delay": -1}, 400),
        ({"hide": ["weather"]}, 400),
    ],
)
async def test_a_bad_choice_changes_nothing(one_server, change, status):
    t = await one_server.tournament(entrants=3)
    await t.start_round([["ana", "bo"], ["cy"]])

    assert (await t.problem("PATCH", "producer", json={"swapped": True, **change}))["status"] == status
    assert not (await t.get("producer"))["swapped"]


@pytest.mark.parametrize(
    ("content", "code"),
    [
        pytest.param(b"", "bad_logo", id="empty"),
        pytest.param(b"%PDF-1.7", "bad_logo", id="pdf"),
        pytest.param(b"<html><body/></html>", "bad_logo", id="html"),
        pytest.param(png(2, 2)[:30], "bad_logo", id="cut-png"),
        pytest.param(b"\xff\xd8\xff\xe0\0\2\xff\xd9", "bad_logo", id="hollow-jpeg"),
        pytest.param(SVG % b"<script>1</script>", "bad_logo", id="script"),
        pytest.param(SVG % b'<g onload="1"/>', "bad_logo", id="handler"),
        pytest.param(b'<!DOCTYPE svg [<!ENTITY a "b">]>' + SVG % b"&a;", "bad_logo", id="entity"),
        pytest.param(png(5000, 1), "bad_logo_size", id="wide"),
        pytest.param(png(2, 2) + bytes(512 * 1024), "logo_too_large", id="heavy"),
    ],
)
async def test_a_bad_logo_is_refused_and_the_old_one_stays(one_server, content, code):
    t = await one_server.tournament()
    await t.ok("PUT", "logo", content=SVG % b"<g/>")

    assert (await t.problem("PUT", "logo", content=content, headers={"content-type": "image/png"}))["code"] == code
    assert (await t.public.request("GET", "logo")).headers["content-type"] == "image/svg+xml"


async def test_a_look_must_be_readable_and_its_colours_must_be_colours(one_server):
    t = await one_server.tournament()

    assert (await t.problem("PUT", "look", json={"background": "#ffffff"}))["code"] == "unreadable_look"
    assert (await t.problem("PUT", "look", json={"accent": "url(x)"}))["status"] == 400


def test_contrast_is_wcags():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#ffffff", "#767676") == pytest.approx(4.54, abs=0.005)
