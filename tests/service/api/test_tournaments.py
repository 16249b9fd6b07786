"""Creating, listing and deleting tournaments; presets; the log's pages; caching; waiting for a position."""

import asyncio
import hashlib

import jsonschema

from roundbook.service.api import admission


async def test_a_created_tournament_is_listed_and_described_with_its_own_rules(server):
    new = {"id": "spring-cup", "name": "Spring cup", "preset": "chess-monrad", "rules": {"rounds": 5}}
    response = await server.request("POST", "tournaments", json=new, key="create-1")

    assert (response.status_code, response.json()["id"], response.json()["position"]) == (201, "spring-cup", 1)
    described = await server.public.get(response.headers["location"])
    assert (described["name"], described["rules"]["rounds"], described["phase"]) == ("Spring cup", 5, "entries")
    listed = {each["id"]: each for each in (await server.public.get("tournaments"))["tournaments"]}
    assert (listed["spring-cup"]["name"], listed["spring-cup"]["preset"]) == ("Spring cup", "chess-monrad")

    assert await server.post("tournaments", new, key="create-1") == response.json()
    assert (await server.problem("POST", "tournaments", json=new))["status"] == 409


async def test_an_id_is_made_from_the_name_and_a_retry_makes_no_second_tournament(server):
    new = {"name": "Åpent Møte: Zoë's Cup!", "preset": "chess-monrad"}

    made = [(await server.post("tournaments", new, key=key))["id"] for key in ("a", "b", "a", "b")]

    assert made == ["apent-mte-zoe-s-cup", "apent-mte-zoe-s-cup-2"] * 2


async def test_a_bad_tournament_is_refused_with_the_field_at_fault(one_server):
    for change, status, field, mention in [
        ({"id": "club night"}, 400, "id", "letters"),
        ({"preset": "chess-monard"}, 422, "preset", "chess-monrad"),
        ({"rules": {"round": 5}}, 422, "rules.round", '"rounds"'),
        ({"rules": {"rounds": "5"}}, 422, "rules.rounds", "rounds"),
        ({"time_zone": "Oslo"}, 422, "time_zone", "Europe/Oslo"),
    ]:
        new = {"id": "never", "name": "Never", "preset": "chess-monrad"} | change
        problem = await one_server.problem("POST", "tournaments", json=new)

        assert (problem["status"], problem["field"]) == (status, field)
        assert mention in problem["detail"]
    assert (await one_server.problem("GET", "tournaments/never"))["status"] == 404


async def test_a_deleted_tournament_is_gone_and_its_links_do_not_pass_to_a_namesake(server):
    t = await server.tournament(entrants=2)
    director = await t.link("director")

    assert (await t.request("DELETE")).status_code == 204
    assert (await t.problem("GET", "standings"))["status"] == 404
    assert t.id not in [each["id"] for each in (await server.get("tournaments"))["tournaments"]]

    await server.tournament(id=t.id)
    assert (await t.get("standings"))["rows"] == []
    assert (await director.refused("enter", name="Ana"))["status"] == 401


async def test_every_preset_fits_the_schema_of_its_own_settings(one_server):
    presets = (await one_server.public.get("presets"))["presets"]

    assert "chess-monrad" in [each["name"] for each in presets]
    for preset in presets:
        form = await one_server.public.get(f"presets/{preset['name']}")
        jsonschema.validate(form["rules"], form["schema"])
        assert set(form["schema"]["properties"]) == set(form["rules"]) - {"sport", "pairing"}
        assert form["rules"]["pairing"] in [each["name"] for each in form["pairings"]]


async def test_rules_can_be_tried_before_a_tournament_is_made(one_server):
    tried = await one_server.post("presets/chess-monrad/trial", {"rules": {"rounds": 7}})
    problem = await one_server.problem("POST", "presets/chess-monrad/trial", json={"rules": {"rounds": 0}})

    assert tried["rules"]["rounds"] == 7
    assert (problem["status"], problem["field"]) == (422, "rules.rounds")


async def test_the_log_comes_in_pages_whose_chain_the_public_can_check(server):
    t = await server.tournament(entrants=[{"name": "Ana", "born": "2011-03-04"}, "Bo", "Cy"])
    ack = await t.do("pair_round")

    events, after = [], 0
    while after is not None:
        page = await t.public.get("events", after=after, limit=2)
        events, after = events + page["events"], page["next"]

    previous = "0" * 64
    for each in events:
        parts = [page["uuid"], each["position"], each["time"], each["actor"], previous]
        previous = hashlib.sha256(
            "\n".join(map(str, [*parts, each["body_digest"], each["details_digest"]])).encode()
        ).hexdigest()
        assert each["hash"] == previous
    assert ack["receipt"] == f"5-{previous[:24]}"
    assert "2011-03-04" not in str(events)
    assert "type" not in events[-1]  # the draft
    assert "2011-03-04" in str(await t.get("events"))
    assert (await t.get("events", after=99))["events"] == []


async def test_a_view_is_not_sent_again_until_it_changes(server):
    t = await server.tournament(entrants=2)
    await t.start_round()

    for view in ("", "standings", "rounds/1", "crosstable", "events"):
        first = await t.public.request("GET", view)
        again = await t.public.request("GET", view, headers={"if-none-match": f'"other", {first.headers["etag"]}'})
        assert (again.status_code, again.content, again.headers["etag"]) == (304, b"", first.headers["etag"])

    await t.do("record_result", match="1.1", result="1-0")
    assert (await t.public.request("GET", view, headers={"if-none-match": first.headers["etag"]})).status_code == 200


async def test_only_an_answer_that_needed_no_token_may_be_shared_by_a_proxy(one_server):
    t = await one_server.tournament(entrants=2)

    async def caching(client, path, **options):
        return (await client.request("GET", path, **options)).headers["cache-control"]

    assert "s-maxage=1" in await caching(t.public, "standings")
    assert await caching(t, "standings") == "private, no-cache"
    assert await caching(t.public, "standings", params={"token": t.token}) == "private, no-cache"
    assert await caching(t, "links") == "no-store"
    assert await caching(t.public, "rounds/9") == "no-store"


async def test_a_long_view_is_compressed_for_those_who_take_that_and_is_the_same_view(one_server):
    t = await one_server.tournament(entrants=100)

    plain, packed = [
        await t.request("GET", "standings", headers={"accept-encoding": each}) for each in ("identity", "br, gzip")
    ]

    assert (plain.headers.get("content-encoding"), packed.headers["content-encoding"]) == (None, "gzip")
    assert (packed.content, packed.headers["etag"]) == (plain.content, plain.headers["etag"])
    assert (await t.request("GET", "standings", headers={"if-none-match": packed.headers["etag"]})).status_code == 304


async def test_head_answers_as_get_does_without_the_body(one_server):
    t = await one_server.tournament(entrants=2)

    head, whole = await t.request("HEAD", "standings"), await t.request("GET", "standings")

    assert (head.status_code, head.content, head.headers["etag"]) == (200, b"", whole.headers["etag"])


async def test_a_read_waits_for_its_min_position(server, monkeypatch):
    t = await server.tournament()
    monkeypatch.setattr(admission, "PATIENCE", 60)
    reading = asyncio.create_task(t.public.get("standings", min_position=2))
    await t.get()
    assert not reading.done()

    await t.do("enter", name="Ana")
    assert [row["name"] for row in (await reading)["rows"]] == ["Ana"]

    monkeypatch.setattr(admission, "PATIENCE", 0.01)
    late = await t.request("GET", "standings?min_position=3")
    assert (late.status_code, late.json()["code"], late.headers["retry-after"]) == (503, "position_not_reached", "1")
