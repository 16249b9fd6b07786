"""The links in overlays' and screens' addresses, and the outlets that the public delay must reach too."""

import asyncio
import io
import json
import zipfile

from websockets.asyncio.client import connect

from tests.service.access.test_leaks import everything_readable, holding


async def overlay_link(maker, **terms):
    made = await maker.post("overlay-links", terms)
    client = maker.using(made["token"])
    client.link_id = made["id"]
    return client


async def names(reader):
    return [row["name"] for row in await reader.get("graphics/standings.json")]


async def closing_code(socket):
    await asyncio.wait_for(socket.wait_closed(), 10)
    return socket.close_code


async def test_an_overlay_link_only_reads_and_follows_the_public_delay_until_the_producer_chooses(one_server):
    t = await one_server.tournament(entrants=2, private=True)
    producer = await t.link("viewer", producer=True)
    overlay = await overlay_link(producer)
    assert await names(overlay) == ["Ana", "Bo"]
    for method, path in (("PATCH", "producer"), ("POST", "overlay-links"), ("PUT", f"overlay-links/{overlay.link_id}")):
        assert (await overlay.problem(method, path, json={}))["status"] == 403

    async with connect(overlay.feed_url()) as socket:
        await socket.recv()
        await t.ok("PUT", "public-delay", json={"delay": 3600})
        await closing_code(socket)
    assert await names(overlay) == []
    await producer.ok("PUT", f"overlay-links/{overlay.link_id}", json={"live": True})
    assert await names(overlay) == ["Ana", "Bo"]


async def test_an_overlay_link_never_sees_more_than_the_producer_who_made_it(one_server):
    t = await one_server.tournament(entrants=2)
    producer, viewer = await t.link("viewer", producer=True), await t.link("viewer", delay=60)
    overlay, directors = await overlay_link(producer, live=True), await overlay_link(t)

    assert (await producer.problem("POST", "overlay-links", json={"broadcast": True}))["field"] == "broadcast"
    for other in (viewer, directors):
        assert (await producer.problem("PUT", f"overlay-links/{other.link_id}", json={"live": True}))["status"] == 403
    await t.ok("PATCH", f"links/{producer.link_id}", json={"delay": 3600})
    assert await names(overlay) == []
    await t.ok("DELETE", f"links/{producer.link_id}")
    assert (await overlay.problem("GET", "standings"))["code"] == "link_revoked"


async def test_a_screens_link_reads_only_what_the_screen_is_set_to_show(one_server):
    shown, other = [await one_server.tournament(entrants=["Zebedee", "Bo"], private=True) for _ in range(2)]

    async def show(t, view):
        await one_server.ok("PUT", "screens/annex", json={"slots": [{"tournament": t.id, "view": view}]})

    await show(shown, "clock")
    screen = await one_server.link("viewer", screen="annex")
    here, there = shown.using(screen.token), other.using(screen.token)

    assert (await here.get("clock"))["state"] == "idle"
    assert holding(await everything_readable(one_server, shown, here), ["Zebedee"]) == []
    for twice in ("name=standings&name=clock", "name=clock&name=standings"):
        assert (await here.problem("GET", f"topic?{twice}"))["code"] == "not_on_screen"
    assert (await there.problem("GET", "clock"))["status"] == 403
    assert (await screen.problem("GET", "/metrics"))["status"] == 403
    assert [each["id"] for each in (await screen.get("tournaments"))["tournaments"] if each["private"]] == [shown.id]
    for topics in ("standings", "clock,events"):
        async with connect(here.feed_url(topics)) as socket:
            assert await closing_code(socket) == 4403

    await show(shown, "standings")
    async with connect(here.feed_url("standings")) as socket:
        assert "Zebedee" in json.dumps(json.loads(await socket.recv()))
        await show(other, "standings")
        await closing_code(socket)
    assert (await here.problem("GET", "standings"))["status"] == 403
    assert len((await there.get("standings"))["rows"]) == 2

    await one_server.ok("DELETE", "screens/annex")
    await show(other, "standings")
    assert (await there.problem("GET", "standings"))["code"] == "link_revoked"


async def test_a_directors_screen_link_does_not_follow_the_screen_to_another_tournament(one_server):
    mine, theirs = await one_server.tournament(), await one_server.tournament(private=True)
    director = await mine.link("director")
    await director.ok("PUT", "screens/lobby", json={"slots": [{"tournament": mine.id}]})
    screen = await director.link("viewer", screen="lobby")

    await one_server.ok("PUT", "screens/lobby", json={"slots": [{"tournament": theirs.id}]})

    assert (await theirs.using(screen.token).problem("GET", "standings"))["status"] == 403
    await one_server.ok("DELETE", "screens/lobby")


async def test_the_list_of_tournaments_is_as_far_behind_as_its_reader(one_server):
    t = await one_server.tournament(entrants=2, rules={"rounds": 1})
    await t.play_round("1-0")
    await t.do([{"type": "finish"}, {"type": "edit_tournament", "name": "Won by Ana"}])
    await t.ok("PUT", "public-delay", json={"delay": 3600})

    async def listed(reader):
        found = (await one_server.using(reader.token).get("tournaments"))["tournaments"]
        return [(each["name"], each["finished"]) for each in found if each["id"] == t.id]

    for reader in (t.public, await t.link("viewer", delay=60), await one_server.link("viewer", delay=60)):
        assert await listed(reader) == [("Club night", False)]
    for reader in (t, await t.link("viewer")):
        assert await listed(reader) == [("Won by Ana", True)]


async def test_the_website_is_as_far_behind_as_the_public_whoever_exports_it(one_server):
    t = await one_server.tournament(entrants=["Zebedee", "Bo"])

    async def front_page():
        return zipfile.ZipFile(io.BytesIO((await t.request("GET", "exports/site")).content)).read("index.html")

    assert b"Zebedee" in await front_page()
    await t.ok("PUT", "public-delay", json={"delay": 3600})
    assert b"Zebedee" not in await front_page()
    assert "3600 seconds behind" in (await t.get("exports/site/warnings"))["warnings"][0]
