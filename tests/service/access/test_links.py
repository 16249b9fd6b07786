"""Links, private tournaments and delays, through HTTP."""

import asyncio

import pytest
from websockets.asyncio.client import connect


async def test_the_log_says_whose_link_did_what(server):
    t = await server.tournament()
    eva = await t.link("director", "Eva Berg")
    await eva.do("enter", name="Ana")

    last = (await t.get("events"))["events"][-1]
    assert (last["actor"], last["by"]) == (eva.link_id, "Eva Berg")
    assert "Eva" not in str(await t.public.get("events"))


async def test_me_says_what_a_token_allows_and_where(one_server):
    t, other = await one_server.tournament(), await one_server.tournament()
    scorer = await t.link("scorer", "Table 3", table=3)

    own = await one_server.using(scorer.token).get("me")
    assert (own["name"], own["role"], own["tournament"], own["table"]) == ("Table 3", "scorer", t.id, 3)
    assert await scorer.get("me") == own
    assert (await other.using(scorer.token).get("me"))["role"] is None
    assert (await one_server.public.get("me"))["role"] is None
    assert (await one_server.get("me"))["role"] == "organiser"


async def test_a_revoked_link_is_refused_and_stays_listed_without_its_token(server):
    t = await server.tournament()
    director = await t.link("director")

    await t.ok("DELETE", f"links/{director.link_id}")

    assert (await director.refused("enter", name="Ana"))["code"] == "link_revoked"
    assert (await director.problem("GET", "standings"))["status"] == 401
    listed = await t.request("GET", "links")
    assert listed.json()["links"][0]["revoked_at"]
    assert director.token not in listed.text


async def test_revoking_a_link_or_going_private_closes_the_sockets_that_relied_on_it(one_server):
    t = await one_server.tournament()
    viewer = await t.link("viewer")

    for client, ending in [
        (viewer, lambda: t.ok("DELETE", f"links/{viewer.link_id}")),
        (t.public, lambda: t.do("edit_tournament", private=True)),
    ]:
        async with connect(client.feed_url(), proxy=None) as socket, asyncio.timeout(60):
            await socket.recv()
            await ending()
            await socket.wait_closed()
            assert socket.close_code >= 4000


async def test_a_link_holds_on_another_replica_at_once_and_its_end_follows(postgres, start_server):
    database = postgres.new_database()
    one, two = await start_server(database), await start_server(database)
    t = await one.tournament()
    director = await t.link("director")

    await director.on(two).do("enter", name="Ana")
    await t.ok("DELETE", f"links/{director.link_id}")

    async with asyncio.timeout(60):
        while (await director.on(two).request("GET", "me")).is_success:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    assert (await director.on(two).refused("enter", name="Bo"))["code"] == "link_revoked"


async def test_a_scorer_for_one_table_can_change_no_other(server):
    t = await server.tournament(entrants=4)
    await t.start_round()
    scorer = await t.link("scorer", table=2)

    assert (await scorer.refused("record_result", match="1.1", result="1-0"))["status"] == 403
    await scorer.do("record_result", match="1.2", result="1-0")
    assert [match["result"] for match in (await t.get("rounds/1"))["matches"]] == [None, "1-0"]


async def test_a_director_cannot_make_or_revoke_a_peer_nor_reach_another_tournaments_links(one_server):
    t, other = await one_server.tournament(), await one_server.tournament()
    director, peer, stranger = await t.link("director"), await t.link("director"), await other.link("viewer")

    for role in ("director", "organiser"):
        assert (await director.problem("POST", "links", json={"role": role, "name": "Me"}))["status"] == 403
    assert (await director.problem("DELETE", f"links/{peer.link_id}"))["status"] == 403
    assert (await director.problem("DELETE", f"links/{stranger.link_id}"))["status"] == 404
    await director.ok("DELETE", f"links/{(await director.link('scorer')).link_id}")


@pytest.mark.parametrize(
    ("terms", "field"),
    [
        ({"role": "viewer", "table": 1}, "table"),
        ({"role": "scorer", "delay": 30}, "delay"),
        ({"role": "viewer", "name": " \n"}, "name"),
        ({"role": "arbiter"}, "role"),
    ],
)
async def test_a_link_whose_terms_make_no_sense_is_refused(one_server, terms, field):
    t = await one_server.tournament()

    assert (await t.problem("POST", "links", json={"name": "Eva"} | terms))["field"] == field
    assert (await t.get("links"))["links"] == []


async def test_a_token_in_the_address_reads_but_never_writes(server):
    t = await server.tournament(private=True)
    query = {"token": t.token}

    assert (await t.public.get("standings", **query))["rows"] == []
    problem = await t.public.problem("POST", "commands", params=query, json={"type": "enter", "name": "Ana"})
    assert (problem["status"], problem["code"]) == (401, "read_only_token")


async def test_a_wrong_token_is_refused_even_where_none_is_needed(one_server):
    t = await one_server.tournament()

    for header in (b"Bearer wrong", b"Bearer", b"Basic YTpi", b"Bearer \xe5"):
        response = await t.public.request("GET", "standings", headers={"authorization": header})
        assert (response.status_code, response.json()["code"]) == (401, "bad_token")
        assert response.headers["www-authenticate"].startswith("Bearer")


async def test_a_private_tournament_is_listed_and_shown_only_to_its_own_links(server):
    t, other = await server.tournament(private=True), await server.tournament()
    viewer, stranger, everywhere = await t.link("viewer"), await other.link("organiser"), await server.link("viewer")

    for token, status in [(None, 401), (stranger.token, 403), (viewer.token, 200), (everywhere.token, 200)]:
        listed = [each["id"] for each in (await server.using(token).get("tournaments"))["tournaments"]]
        assert (await t.using(token).request("GET", "standings")).status_code == status
        assert (t.id in listed) == (status == 200)


async def test_a_draft_is_for_directors_only_whatever_the_route(server):
    t = await server.tournament(entrants=4)
    ack = await t.do("pair_round")

    assert len((await (await t.link("director")).get("draft"))["matches"]) == 2
    for reader in (t.public, await t.link("viewer", broadcast=True), await t.link("scorer")):
        assert (await reader.problem("GET", "draft"))["status"] in (401, 403)
        assert (await reader.problem("GET", "rounds/1"))["status"] == 404
        assert (await reader.get("rounds/latest", at=ack["position"]))["matches"] == []
        assert "body" not in (await reader.get("events"))["events"][-1]


async def test_a_delay_holds_back_every_view_for_its_link_or_for_the_public(server):
    t = await server.tournament(entrants=2)
    await t.start_round()
    ack = await t.do("record_result", match="1.1", result="1-0")
    wall, stream = await t.link("viewer"), await t.link("viewer", delay=3600)
    await t.ok("PUT", "public-delay", json={"delay": 3600})

    for held in (stream, t.public):
        for view in ("", "standings", "rounds/latest", "crosstable", "events"):
            assert (await held.get(view))["position"] == 1
        assert (await held.problem("GET", f"standings?at={ack['position']}"))["status"] == 404
    assert (await wall.get("standings"))["position"] == ack["position"]

    await t.ok("PATCH", f"links/{stream.link_id}", json={"delay": 0})
    assert (await stream.get("standings"))["position"] == ack["position"]


async def test_as_hall_an_official_sees_what_the_players_may_see_live_and_in_a_private_tournament(one_server):
    t = await one_server.tournament(entrants=[{"name": "Ana", "born": "2011-03-04"}, "Bo"], private=True)
    await t.do("pair_round")
    await t.ok("PUT", "public-delay", json={"delay": 3600})
    viewer, delayed, tournaments = await t.link("viewer"), await t.link("viewer", delay=3600), {"as": "hall"}

    for view in ("entrants", "events"):
        assert await t.get(view, **tournaments) == await viewer.get(view) != await t.get(view)
    assert (await t.problem("GET", "draft", params=tournaments))["status"] == 403
    assert (await delayed.get("standings", **tournaments))["position"] == 1
    assert (await t.public.problem("GET", "standings", params=tournaments))["status"] == 401
    assert (await t.problem("GET", "standings?as=hal"))["field"] == "as"
