"""Every read of the API, as the public, searched for what the public must not know."""

import io
import re
import zipfile

import pytest

from roundbook.service.views.screens.datasets import DATASETS
from roundbook.service.views.table import TOPICS

SECRETS = ["2011-03-04", "2011/03/04", "ana@secret.example", "8675309", "Eva Berg", "Hushed"]
PARAMETERS = {"n": 1, "entrant": "ana", "a": "ana", "b": "bo", "match": "1.1", "since": 1, "table": 1, "board": 1}


async def everything_readable(server, t, reader):
    """The text of each answer, by its address. Spreadsheets and websites are unpacked."""
    addresses = [f"/api/v1{each['path']}" for each in (await t.get("exports"))["exports"]]
    addresses += [f"topic?name={name}" for name in (*TOPICS, "entrant:ana", "match:1.1")]
    addresses += [f"graphics/{name}.json" for name in DATASETS]
    addresses += [f"/t/{t.id}/overlay/leaderboard"]
    for path, methods in (await server.get("openapi.json"))["paths"].items():
        if "{t}" in path and "get" in methods and not path.endswith("/simulation"):
            values = {each["name"]: PARAMETERS.get(each["name"], 1) for each in methods["get"]["parameters"]}
            needed = [
                each["name"] for each in methods["get"]["parameters"] if each.get("required") and each["in"] == "query"
            ]
            addresses.append(
                path.format(**values | {"t": t.id}) + "?" + "&".join(f"{name}={values[name]}" for name in needed)
            )

    found = {}
    for address in addresses:
        response = await reader.request("GET", address)
        content = response.content
        if content.startswith(b"PK"):
            packed = zipfile.ZipFile(io.BytesIO(content))
            content = b"".join(map(packed.read, packed.namelist()))
        found[address] = content.decode(errors="replace")
    return found


def holding(answers, secrets):
    return [address for address, text in answers.items() if re.search("|".join(map(re.escape, secrets)), text)]


@pytest.fixture(params=["chess-monrad", "bridge-swiss-teams"])
async def t(request, one_server):
    ana = {"name": "Ana", "born": "2011-03-04", "contact": "ana@secret.example", "member_id": "8675309"}
    t = await one_server.tournament(request.param, [ana, "Bo", "Cy", "Zebedee"])
    eva, result = await t.link("director", "Eva Berg"), (await t.get())["sport"]["example"]
    await eva.play_round(result)
    await eva.do(
        [
            {"type": "adjust_score", "entrant": "ana", "points": -1, "reason": "Hushed"},
            {"type": "lodge_dispute", "match": "1.1", "grounds": "Hushed"},
            {"type": "withdraw", "entrant": "cy", "reason": "Hushed"},
            {"type": "publish_standings"},
        ]
    )
    return t


async def test_no_read_gives_the_public_personal_details_officials_names_or_reasons(one_server, t):
    public, official = [await everything_readable(one_server, t, reader) for reader in (t.public, t)]

    assert holding(public, SECRETS) == []
    reached = " ".join(holding(public, ["Zebedee"]))
    assert all(outlet in reached for outlet in ("exports/", "topic?", "graphics/", "overlay/", "/log", "/crosstable"))
    assert len(holding(official, SECRETS)) > 5


async def test_no_read_gets_ahead_of_the_public_delay(one_server, t):
    await t.ok("PUT", "public-delay", json={"delay": 3600})

    assert holding(await everything_readable(one_server, t, t.public), ["Zebedee", "zebedee"]) == []
