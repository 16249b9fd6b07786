"""The commands and lists in today's manual, and in those of releases, work as printed.

The reference pages have tests beside what they describe.
"""

import json

import pytest

from tests.released.manuals import released, todays

TODAY = todays()
EARLIER = [each for each in released() if each.name != "0.1.0" and each.pages != TODAY.pages]
"""Release 0.1.0 had none of these examples."""


@pytest.fixture(params=[TODAY, *EARLIER], ids=lambda manual: manual.name)
def manual(request):
    return request.param


def commands(manual, page):
    return [json.loads(line) for line in manual.blocks(page, "jsonl")[0].splitlines()]


@pytest.mark.parametrize("page", ["chess", "knockouts"])
async def test_its_tournament_can_be_made(manual, one_server, page):
    new = json.loads(manual.blocks(page, "json")[0])

    rules = (await one_server.open((await one_server.post("tournaments", new))["id"]).get())["rules"]

    assert {key: rules[key] for key in new["rules"]} == new["rules"]


async def test_the_bridge_lines(manual, one_server):
    t = await one_server.tournament("bridge-swiss-teams")

    assert "It was doubled" in (await t.do(commands(manual, "bridge")))["said"][-1]


async def test_the_appeal(manual, one_server):
    t = await one_server.tournament(entrants=10)
    for _ in range(4):
        await t.play_round()

    assert "Both sheets agree" in (await t.do(commands(manual, "appeals")))["said"][-1]


async def test_groups_into_a_knockout(manual, one_server):
    t, (*setting_up, qualify) = await one_server.tournament("badminton-groups", entrants=8), commands(manual, "groups")
    await t.do(setting_up)
    for match in (await t.get("in-play"))["matches"]:
        await t.do("record_result", match=match["match"], result="21-9 21-9")

    await t.do(qualify)

    assert len((await t.get("entrants", section="finals"))["entrants"]) == 8


async def test_a_bridge_clubs_sessions(manual, one_server):
    pairs = [{"entrant": name, "name": name} for name in ("lind", "berg")]
    t = await one_server.tournament("bridge-mitchell", entrants=pairs)

    await t.do(commands(manual, "bridge-clubs"))

    assert [each["section"] for each in (await t.get("sections"))["sections"]] == ["main", "second", "final"]


async def test_the_courts_and_the_substitute(manual, one_server):
    pair = {"entrant": "lind", "name": "Lind / Berg", "members": [{"name": "Ana Lind"}, {"name": "Bo Berg"}]}
    t = await one_server.tournament("badminton-swiss", entrants=[pair])

    said = (await t.do([json.loads(manual.blocks(page, "json")[0]) for page in ("courts", "people")]))["said"]

    assert "Cy Dahl" in said[-1]


@pytest.mark.parametrize("page", ["teams", "leagues"])
async def test_its_roster_enters_a_team(manual, one_server, page):
    t = await one_server.tournament("chess-team-swiss")

    await t.ok("POST", "imports", content=manual.blocks(page, "text")[0])

    assert [(each["name"], len(each["members"])) for each in (await t.get("entrants"))["entrants"]] == [("Oaks", 2)]
