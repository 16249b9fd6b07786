"""Named screens."""

from roundbook.service import screens as named


def showing(t, view="auto"):
    return {"slots": [{"tournament": t.id, "view": view}]}


async def states(client):
    return {screen["name"]: screen["alive"] for screen in (await client.get("screens"))["screens"]}


async def test_a_screen_is_alive_on_every_replica_for_as_long_as_it_asks(database, start_server, monkeypatch):
    first = await start_server(database)
    t = await first.tournament()
    await t.ok("PUT", "screens/foyer", json=showing(t, "clock"))
    assert await states(t) == {"foyer": False}

    programme = await first.public.get("screens/Foyer/pulse")

    assert programme["slots"][0]["view"] == "clock"
    assert await states(await start_server(database)) == {"foyer": True}
    later = named.server_time() + 21_000
    monkeypatch.setattr(named, "server_time", lambda: later)
    assert await states(t) == {"foyer": False}


async def test_a_director_runs_only_the_screens_of_their_own_tournament(one_server):
    mine, theirs = await one_server.tournament(), await one_server.tournament()
    director = await mine.link("director")
    await theirs.ok("PUT", "screens/theirs", json=showing(theirs))

    await director.ok("PUT", "screens/mine", json=showing(mine))

    assert await states(director) == {"mine": False}
    assert (await director.problem("PUT", "screens/theirs", json=showing(mine)))["status"] == 403
    assert (await director.problem("PUT", "screens/mine", json=showing(theirs)))["status"] == 403
    assert (await director.problem("DELETE", "screens/theirs"))["status"] == 403
    await director.ok("DELETE", "screens/mine")
    assert (await one_server.public.problem("GET", "screens/mine/pulse"))["code"] == "unknown_screen"


async def test_a_screen_learns_of_a_private_tournament_only_with_a_link(one_server):
    t = await one_server.tournament(private=True)
    await t.ok("PUT", "screens/back-room", json=showing(t))
    viewer = one_server.using((await t.link("viewer")).token)

    assert (await one_server.public.get("screens/back-room/pulse"))["slots"] == []
    assert (await viewer.get("screens/back-room/pulse"))["slots"][0]["tournament"] == t.id


async def test_a_bad_name_view_or_tournament_is_refused(one_server):
    t = await one_server.tournament()

    assert (await t.problem("PUT", "screens/Main Hall!", json=showing(t)))["code"] == "bad_screen_name"
    assert (await t.problem("PUT", "screens/hall", json=showing(t, "weather")))["status"] == 400
    assert (await t.problem("PUT", "screens/hall", json={"slots": [{"tournament": "gone"}]}))["status"] == 404
    assert "hall" not in await states(t)
