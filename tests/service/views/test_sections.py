"""Every outlet answers for the section that is named."""

import io
import posixpath
import re
import zipfile

import pytest
from click.testing import CliRunner

from roundbook.service.cli.main import main
from roundbook.service.offline import TournamentFile
from tests.support.feed import follow
from tests.support.server import entries


@pytest.fixture
async def weekender(one_server):
    """The main section has Ana and Bo. The minor has Cy and Di, who are playing round 1."""
    t = await one_server.tournament(entrants=["Ana", "Bo"])
    await t.do("add_section", section="minor", name="Minor")
    for name in ("Cy", "Di"):
        await t.do("enter", section="minor", name=name)
    await t.do("pair_round", section="minor")
    await t.do("publish_round", section="minor")
    return t


def names(table):
    return [row["name"] for row in table["rows"]]


async def test_views_answer_for_the_named_section(weekender):
    public = weekender.public

    assert names(await public.get("standings")) == ["Ana", "Bo"]
    assert names(await public.get("standings", section="minor")) == ["Cy", "Di"]
    assert names(await public.get("standings", section="minor", at=5)) == ["Cy"]
    assert names(await public.get("topic", name="standings:top=1:section=minor")) == ["Cy"]
    listed = (await public.get("sections"))["sections"]
    assert [(each["section"], each["name"], each["phase"]) for each in listed] == [
        ("main", "Main", "entries"),
        ("minor", "Minor", "playing"),
    ]


async def test_a_topic_names_its_section(weekender):
    async with follow(weekender.public, "standings,standings:section=minor,clock:section=minor") as feed:
        await feed.until("clock:section=minor", bool)
        await weekender.do("enter", section="minor", name="Ed")
        await feed.until("standings:section=minor", lambda seen: len(seen["rows"]) == 3)

    assert names(feed["standings"]) == ["Ana", "Bo"]
    async with follow(weekender.public, "standings,standings:section=main", section="minor") as feed:
        assert names(await feed.until("standings")) == ["Cy", "Di", "Ed"]
        assert names(await feed.until("standings:section=main")) == ["Ana", "Bo"]


async def test_commands_previews_and_imports_go_to_the_section_in_the_address(weekender):
    minor = {"section": "minor"}
    await weekender.post("commands", {"type": "enter", "name": "Ed"}, params=minor)
    await weekender.ok("POST", "imports", content=b"Name,Rating\nFi,1500\n", params=minor)
    tried = await weekender.post("preview", {"type": "record_result", "match": "1.1", "result": "1-0", **minor})

    assert sorted(names(tried["standings"])) == ["Cy", "Di", "Ed", "Fi"]
    assert tried["standings"]["rows"][0]["score"] == 1
    assert names(await weekender.get("standings")) == ["Ana", "Bo"]


@pytest.mark.parametrize("route", ["standings", "moment", "why?a=cy&", "difference?since=1&"])
async def test_a_position_before_the_section_was_added_is_refused_in_plain_words(weekender, route):
    address = route if "?" in route else f"{route}?"
    problem = await weekender.problem("GET", f"{address}section=minor&at=2")

    assert problem["code"] == "unknown_position"
    assert 'no section "minor" at position' in problem["detail"]


async def test_each_section_has_its_report_and_the_website_has_them_all(weekender):
    await weekender.start_round()
    main, minor = [
        await weekender.request("GET", "exports/trf", params={"section": each}) for each in ("main", "minor")
    ]
    site = zipfile.ZipFile(io.BytesIO((await weekender.request("GET", "exports/site")).content))

    assert "012 Club night: Main" in main.text
    assert "012 Club night: Minor" in minor.text
    assert ("Ana" in minor.text, "Cy" in minor.text) == (False, True)
    assert f'"{weekender.id}-minor.trf"' in minor.headers["content-disposition"]
    assert "Cy" in site.read("2-minor/index.html").decode()
    for page in (name for name in site.namelist() if name.endswith(".html")):
        for link in re.findall(r'href="([^"]+)"', site.read(page).decode()):
            assert posixpath.normpath(posixpath.join(posixpath.dirname(page), link)) in site.namelist()
    assert 'href="2-minor/index.html"' in site.read("index.html").decode()


async def test_live_scores_keep_to_their_section_and_end_with_an_undone_publication(one_server):
    t, doubles = await one_server.tournament("badminton-swiss", ["Ana", "Bo"]), {"section": "doubles"}
    await t.start_round()
    await t.do("add_section", name="Doubles", **doubles)
    await t.post("commands", [*entries(["Cy", "Di"]), {"type": "pair_round"}], params=doubles)
    published = await t.do("publish_round", **doubles)
    await t.post("live/1.1", {"type": "score", "side": 0})
    await t.post("live/1.1", {"type": "set", "gains": [[1, 1], [1, 1]]}, params=doubles)
    assert (await t.get("live/1.1", **doubles))["gains"] == [[1, 1], [1, 1]]

    await t.do("undo", position=published["position"])
    await t.do("publish_round", **doubles)

    assert (await t.get("live", **doubles))["matches"] == []
    assert (await t.post("live/1.1", {"type": "score", "side": 1}, params=doubles))["gains"] == [[1, 1]]
    assert (await t.get("live/1.1"))["gains"] == [[0, 1]]


async def test_a_section_has_its_own_choices_and_overlays_and_starts_with_the_firsts_delay(weekender):
    rows = await weekender.get("graphics/standings.json", section="minor")
    overlay = await weekender.request("GET", f"/t/{weekender.id}/overlay/leaderboard?section=minor")
    await weekender.ok("PATCH", "producer", json={"delay": 600})
    await weekender.ok("PATCH", "producer", json={"match": "1.1"}, params={"section": "minor"})

    assert [row["name"] for row in rows] == ["Cy", "Di"]
    assert ('"Cy"' in overlay.text, '"Ana"' in overlay.text) == (True, False)
    chosen = [await weekender.get("producer", section=each) for each in ("main", "minor")]
    assert [(each["match"], each["delay"]) for each in chosen] == [(None, 600), ("1.1", 600)]


async def test_a_remedy_and_a_difference_leave_out_other_sections_and_what_was_undone(weekender):
    t, minor = weekender, {"section": "minor"}
    await t.start_round()
    await t.do("record_result", match="1.1", result="1-0")
    since = (await t.do("record_result", match="1.1", result="1-0", **minor))["position"]
    await t.do("lodge_dispute", match="1.1", grounds="Wrong way round", **minor)
    await t.do("correct_result", match="1.1", result="0-1", reason="Another game")
    slip = await t.do("correct_result", match="1.1", result="1/2-1/2", reason="A slip", **minor)
    await t.do("undo", position=slip["position"])
    mend = await t.do("correct_result", match="1.1", result="0-1", reason="The sheet", **minor)
    await t.do("decide_dispute", dispute=1, upheld=True, reasons="It was", **minor)

    (dispute,) = (await t.get("disputes", **minor))["disputes"]
    moves = (await t.get("difference", since=since, **minor))["moves"]

    assert [each["position"] for each in dispute["remedy"]] == [mend["position"]]
    assert [each["causes"] for each in moves] == [[mend["position"]]] * 2


async def test_an_undone_move_is_in_both_logs_and_an_undone_entry_is_not_its_successors(weekender):
    moved = await weekender.do("move_entrant", entrant="ana", to="minor")
    undone = await weekender.do("undo", position=moved["position"])
    entered = await weekender.do("enter", entrant="ed", name="Ed", section="minor")

    whole, own = [(await weekender.get("log", section="minor", **more))["entries"] for more in ({}, {"entrant": "ed"})]

    assert undone["position"] in [each["position"] for each in whole]
    assert [each["position"] for each in own] == [entered["position"]]


async def test_an_archive_is_verified_and_ranked_by_section(weekender, tmp_path):
    await weekender.do("record_result", match="1.1", result="1-0", section="minor")
    await weekender.do("publish_standings", section="minor")
    (file := tmp_path / "weekender.jsonl").write_bytes((await weekender.request("GET", "archive")).content)

    def run(command, *more):
        return CliRunner().invoke(main, [command, str(file), *more]).output

    assert re.search("Standings of Minor after round 1, .*: as computed now", run("verify"))
    assert re.search("(?s)Club night: Minor.*Cy", run("standings", "--section", "minor"))
    assert "Di" in run("why", "cy", "--section", "minor")
    assert "sections main, minor" in run("standings")
    assert {row.name for row in TournamentFile(file, section="minor").standings().rows} == {"Cy", "Di"}


async def test_a_tournament_is_listed_as_finished_only_when_every_section_is(one_server, weekender):
    await weekender.play_round()
    await weekender.do("finish")
    await weekender.ok("PUT", "public-delay", json={"delay": 1})
    async with follow(weekender.public, "overview") as feed:
        await feed.until("overview", lambda seen: seen["phase"] == "finished")

    listed = (await one_server.public.get("tournaments"))["tournaments"]

    assert [each["finished"] for each in listed if each["id"] == weekender.id] == [False]
