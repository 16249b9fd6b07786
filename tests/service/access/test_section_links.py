"""A link for one section is as good as no link in the others, in every outlet."""

import io
import zipfile

import pytest

from roundbook.service.api.admission import least_role
from roundbook.service.api.route_list import API
from roundbook.service.views.screens.datasets import DATASETS
from roundbook.service.views.table import TOPICS
from tests.support.feed import follow
from tests.support.server import entries

VALUES = {"n": 1, "entrant": "zebedee", "a": "zebedee", "match": "1.1", "since": 1, "table": 1, "board": 1}
OPTIONS = {"entrant": ":zebedee", "match": ":1.1", "table": ":1", "overlay": ":view=leaderboard"}
OPTIONS |= {"court": ":1", "person": ":1"}
FOR_OFFICIALS = ["2011-03-04", "zed@secret.example", "Eva Berg", "Hushed"]

WITHIN_A_SECTION = (
    "bridge pairing players rating-refresh sign-ups "
    "commands preview possible following imports draft next-step live producer links overlay-links qr-codes simulation"
    " mirror"
    " report-check"
)
"""The first part of each route that needs a role, and that a link for one section may call."""


async def weekender(server, own, closed):
    """Zebedee and his secrets are in one section, and the link is a director's for the other."""
    t, other = await server.tournament(private=closed == "private"), "minor" if own == "main" else "main"
    await t.do("add_section", section="minor", name="Minor")
    await t.post("commands", entries([{"name": "Ana", "contact": "ana@own.example"}, "Bo"]), params={"section": own})
    eva = await t.link("director", "Eva Berg")
    zebedee = {"name": "Zebedee", "born": "2011-03-04", "contact": "zed@secret.example"}
    played = [
        *entries([zebedee, "Cy", "Di", "Ed"]),
        {"type": "pair_round"},
        {"type": "publish_round"},
        {"type": "adjust_score", "entrant": "zebedee", "points": -1, "reason": "Hushed"},
        {"type": "lodge_dispute", "match": "1.1", "grounds": "Hushed"},
    ]
    await eva.post("commands", played, params={"section": other})
    both = [
        {"type": "enter", "section": own, "name": "Fi"},
        {"type": "adjust_score", "section": other, "entrant": "zebedee", "points": -1, "reason": "Hushed"},
    ]
    await t.do("undo", position=(await t.do(both))["position"])
    if closed == "delayed":
        await t.ok("PUT", "public-delay", json={"delay": 3600})
    return t, await t.link("director", section=own, broadcast=True, producer=True), other


async def every_address(server, t, other):
    addresses = [f"exports/{each}?" for each in ("trf", "entrants", "site")]
    addresses += [f"graphics/{name}.json?" for name in DATASETS]
    addresses += [f"/t/{t.id}/overlay/leaderboard?"]
    addresses += [
        f"topic?name={name}{OPTIONS.get(name, '')}{more}&" for name in TOPICS for more in ("", f":section={other}")
    ]
    for path, methods in (await server.get("openapi.json"))["paths"].items():
        if "{t}" in path and "get" in methods and not path.endswith("/simulation"):
            needed = [each for each in methods["get"]["parameters"] if each.get("required")]
            values = {each["name"]: VALUES.get(each["name"], 1) for each in needed}
            query = "".join(f"{each['name']}={values[each['name']]}&" for each in needed if each["in"] == "query")
            addresses.append(f"{path.format(**values | {'t': t.id})}?{query}")
    return addresses


def text_of(response):
    content = response.content
    if content.startswith(b"PK"):
        packed = zipfile.ZipFile(io.BytesIO(content))
        content = b"".join(map(packed.read, packed.namelist()))
    return content.decode(errors="replace")


@pytest.mark.parametrize(("own", "closed"), [("minor", None), ("main", "delayed"), ("minor", "private")])
async def test_no_route_or_topic_shows_more_of_another_section_than_no_link_would(one_server, own, closed):
    t, link, other = await weekender(one_server, own, closed)
    secrets = [*FOR_OFFICIALS, *(["Zebedee"] if closed else [])]

    seen = {}
    for address in await every_address(one_server, t, other):
        for section in (own, other):
            token = f"&token={link.token}" if "/overlay/" in address else ""
            response = await link.request("GET", f"{address}section={section}{token}")
            assert response.status_code < 500, address
            seen[address, section] = text_of(response)
    topics = [
        f"{name}{OPTIONS.get(name, '')}" for name in TOPICS if name not in ("comparison", "scorecard", "traveller")
    ]
    for more in ("", f":section={other}"):
        async with follow(link, ",".join(topic + more for topic in topics), section=own) as feed:
            await feed.until(f"events{more}")
            seen["feed", more] = str(feed.documents)

    assert [(where, secret) for where, text in seen.items() for secret in secrets if secret in text] == []
    assert "ana@own.example" in seen[f"{t.path}/entrants?", own]
    assert "ana@own.example" in seen["feed", ""]
    for where in [(f"{t.path}/standings?", other), ("feed", f":section={other}")]:
        assert ("Zebedee" in seen[where]) == (not closed)
    assert ("Zebedee" in str(await link.get("in-play"))) == (not closed)


async def test_it_writes_only_in_its_section(one_server):
    t, link, _ = await weekender(one_server, "minor", None)
    position = (await t.get())["position"]
    elsewhere = [
        {"type": "enter", "name": "Gus"},
        {"type": "announce", "section": "minor", "text": "Lunch"},
        {"type": "move_entrant", "section": "minor", "entrant": "ana", "to": "main"},
        {"type": "add_section", "section": "third", "name": "Third"},
        {"type": "undo", "section": "minor", "position": position},
    ]
    for command in elsewhere:
        assert (await link.refused(command))["code"] == "other_section", command
        assert (await link.problem("POST", "preview", json=command))["code"] == "other_section", command
    for method, path in [
        ("POST", "imports"),
        ("POST", "following"),
        ("POST", "live/1.1"),
        ("PATCH", "producer"),
        ("GET", "draft"),
    ]:
        assert (await link.problem(method, path))["code"] == "other_section"

    assert (await link.do("enter", section="minor", name="Gus"))["position"] == position + 1


def test_every_route_that_needs_a_role_is_for_one_section_or_says_that_it_is_for_the_whole():
    prefix = "/tournaments/{t:str}/"
    open_to_it = {
        path.removeprefix(prefix).partition("/")[0]
        for routes in API.values()
        for each in routes
        for path in each.paths
        if path.startswith(prefix) and not each.opt.get("whole")
        if any(least_role(each.opt, method) not in (None, "organiser") for method in each.http_methods)
    }

    assert open_to_it - set(WITHIN_A_SECTION.split()) == set(), "Give it `whole=True`, or list it here."


async def test_it_makes_and_manages_only_links_for_its_section(one_server):
    t, link, _ = await weekender(one_server, "minor", None)
    wider = await t.link("viewer")

    made = [await link.post("links", {"role": "scorer", "name": "Gus"}), await link.post("overlay-links", {})]

    assert [each["section"] for each in made] == ["minor", "minor"]
    assert {each["section"] for each in (await link.get("links"))["links"]} == {"minor"}
    assert (await link.get("me"))["section"] == "minor"
    assert (await link.problem("POST", "links", json={"role": "viewer", "name": "Gus", "section": "main"}))[
        "status"
    ] == 403
    assert (await link.problem("DELETE", f"links/{wider.link_id}"))["code"] == "unknown_link"
    for method, path in [("GET", "archive"), ("PUT", "public-delay"), ("PUT", "look"), ("PUT", "screens/hall")]:
        assert (await link.problem(method, f"{path}?section=minor"))["code"] == "other_section"
    for terms in [{"role": "viewer", "section": "mnior"}, {"role": "organiser", "section": "minor"}]:
        assert (await t.problem("POST", "links", json={"name": "Gus", **terms}))["field"] == "section"


async def test_a_tables_link_belongs_to_one_section_even_if_it_is_older_than_the_second(one_server):
    t, minor = await one_server.tournament(entrants=2), {"section": "minor"}
    older = await t.link("scorer", table=1)
    await t.start_round()
    await t.do("add_section", name="Minor", **minor)
    await t.post("commands", [*entries(2), {"type": "pair_round"}, {"type": "publish_round"}], params=minor)
    newer = t.using((await t.post("links", {"role": "scorer", "name": "Table 1", "table": 1}, params=minor))["token"])
    result = {"type": "record_result", "match": "1.1", "result": "1-0"}

    assert (await older.refused(result | minor))["code"] == "other_section"
    assert (await newer.refused(result))["code"] == "other_section"
    assert (await older.do(result))["said"]
    assert (await newer.do(result | minor))["said"]
