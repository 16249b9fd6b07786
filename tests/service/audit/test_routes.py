"""The audit over HTTP: previews, the archive's travels, erasure, and what the public and the delayed may know."""

import asyncio
import json
import random

import pytest
from websockets.asyncio.client import connect

from roundbook.domain.catalog import PRESETS
from roundbook.service.feed.patches import patched
from roundbook.service.formats.registry import write
from roundbook.service.store import archive
from tests.support.chance import SHORT, played_out, results_due

CORRECTION = {"type": "correct_result", "match": "1.1", "result": "0-1", "reason": "Zoë Quist showed her sheet"}
READS = (
    "why?a=ana",
    "why-paired?entrant=ana",
    "difference?since=1",
    "entrants/ana/ranks",
    "log",
    "timeline",
    "disputes",
)


async def test_a_committee_records_its_decision_and_nothing_beside_it(server):
    t = await server.tournament(entrants=4)
    await t.play_round()
    await t.do("lodge_dispute", match="1.1", grounds="Wrong way round")
    committee = await t.link("viewer", "The committee", audit=True)
    decision = {"type": "decide_dispute", "dispute": 1, "upheld": True, "reasons": "The sheets agree"}
    assert (await committee.refused([CORRECTION, decision]))["status"] == 403
    for role in ("viewer", "scorer"):
        assert (await (await t.link(role)).refused(decision))["status"] == 403
    await committee.do(decision)
    assert (await t.get("disputes"))["disputes"][0]["decided"]["by"] == "The committee"


async def test_a_committee_previews_and_reads_but_changes_no_result(server):
    t = await server.tournament(entrants=4)
    await t.play_round()
    committee, before = await t.link("viewer", audit=True), await t.get("standings")
    answer = await committee.post("preview", CORRECTION)
    assert {move["entrant"]: move["rank_after"] for move in answer["moves"]} == {"ana": 1, "bo": 3}
    assert await t.get("standings") == before
    assert (await committee.refused(CORRECTION))["status"] == 403
    assert (await committee.problem("POST", "preview", json=CORRECTION | {"result": "2-0"}))["status"] == 422
    assert (await committee.get("log"))["entries"][0]["by"] == "Organiser"
    for path, method in (("preview", "POST"), ("archive", "GET")):
        assert (await t.public.problem(method, path, json=CORRECTION))["status"] == 401
    for path in ("standings?known=then", "crosstable?known=then", "why?a=ana&known=then"):
        assert (await t.problem("GET", path))["field"] == "known"
    assert (await t.problem("GET", "why?a=ana&at=999"))["code"] == "unknown_position"


async def test_a_publication_keeps_its_rows_and_its_receipt_after_a_correction(server):
    t = await server.tournament(entrants=2)
    await t.play_round()
    posted = await t.do("publish_standings")
    await t.do(CORRECTION)
    table = await t.public.get(f"publications/{posted['position']}")
    assert ([row["entrant"] for row in table["rows"]], table["receipt"]) == (["bo", "ana"], posted["receipt"])
    assert [row["entrant"] for row in (await t.get("standings"))["rows"]] == ["ana", "bo"]
    assert (await t.get("standings", after_round=1, known="now"))["status"] == "provisional"


async def test_after_an_erasure_the_archive_verifies_ranks_the_same_and_holds_no_trace(server):
    zoe = {"entrant": "zq", "name": "Zoë Quist", "born": "2011-05-06", "contact": "zq@example.org", "club": "Quay CC"}
    rules = {"categories": [{"name": "Juniors", "born_from": 2008}]}
    t = await server.tournament(entrants=[zoe, "Bo", "Cy", "Di"], rules=rules)
    await t.play_round()
    await t.do([CORRECTION, {"type": "announce", "text": "zoë quist to the desk"}, {"type": "announce", "text": "Tea"}])
    await t.do("edit_entrant", entrant="zq", name="Zoë Quist-Lind")
    kept, before = await t.do("finish"), await t.get("standings")
    await t.do("erase", entrant="zq")

    content = (await t.request("GET", "archive")).content
    for trace in ("Zoë", "zoë", "zq", "2011-05", "Quay"):
        assert trace.encode() not in content
        assert trace not in json.dumps([await t.get("standings", at=7), await t.get("log")], ensure_ascii=False)
    assert archive.read(content).receipt(kept["position"]) == kept["receipt"]
    after = await t.get("standings")
    figures = [[(row["rank"], row["score"], row["tiebreaks"]) for row in each["rows"]] for each in (before, after)]
    assert (figures[0], after["status"]) == (figures[1], "final")
    assert [row["name"] for row in (await t.get("standings", category="Juniors"))["rows"]] == ["Entrant 1"]
    assert [each["text"] for each in (await t.get("topic", name="announcements"))["announcements"]] == ["Tea"]


async def test_an_archive_imported_elsewhere_has_the_same_hashes(one_server, postgres_server):
    t = await one_server.tournament(entrants=5)
    await t.play_round()
    content = (await t.request("GET", "archive")).content
    await postgres_server.ok("POST", "imports", content=content)
    assert (await postgres_server.open(t.id).request("GET", "archive")).content == content


async def test_the_public_learns_no_reason_draft_or_official_from_the_audit(one_server):
    t = await one_server.tournament(entrants=4)
    await t.play_round()
    deputy = await t.link("director", "Dagny")
    await deputy.do([CORRECTION, {"type": "lodge_dispute", "match": "1.2", "grounds": "Quist saw it"}])
    await deputy.do("pair_round")
    told = "".join([(await t.public.request("GET", path)).text for path in READS])
    assert "corrected from 1-0" in told
    assert not [secret for secret in ("Quist", "Dagny", "drafted") if secret in told]


async def test_a_delayed_link_cannot_look_ahead_through_the_audit(one_server):
    t = await one_server.tournament(entrants=4)
    delayed = await t.link("viewer", delay=3600)
    await t.play_round()
    for path in (*READS, "why?a=ana&at=9", "difference?since=1&at=9", "moment?at=9", "log?before=99"):
        assert "1-0" not in (await delayed.request("GET", path)).text
    assert (await delayed.get("moment"))["position"] < 6


@pytest.mark.parametrize("preset", PRESETS)
async def test_the_standings_at_a_position_are_what_the_feed_sent_there(one_server, preset):
    rules, chance, sent = PRESETS[preset].rules, random.Random(preset), {}
    short = {} if rules["pairing"] == "practice" else SHORT.get(rules["sport"], {})
    t = await one_server.tournament(preset, entrants=2 if rules["pairing"] == "big_teams" else 6, rules=short)
    await t.start_round()
    state = (await one_server.service.tournaments.get(t.id)).history.state
    due = results_due(state, chance)
    async with connect(t.feed_url("standings")) as socket, asyncio.timeout(60):
        document = json.loads(await socket.recv())["data"]
        for part in (due[: len(due) // 2], due[len(due) // 2 :]):
            await t.do(part)
            wanted = (await t.get("standings"))["rows"]
            while document["rows"] != wanted:
                message = json.loads(await socket.recv())
                if message["kind"] in ("snapshot", "patch"):
                    document = message["data"] if message["kind"] == "snapshot" else patched(document, message["ops"])
                    sent[message["position"]] = json.loads(json.dumps(document))
    assert sent
    for position, document in sent.items():
        assert await t.get("standings", at=position) == document


async def test_one_player_of_a_pair_is_erased_and_the_audit_still_names_the_official(one_server):
    pair = {"entrant": "p1", "name": "The Owls", "members": [{"name": "Quist, Zoë"}, {"name": "Bo Berg"}]}
    t = await one_server.tournament(entrants=[pair, "Cy"])
    await t.play_round()
    await t.do([CORRECTION, {"type": "announce", "text": "Zoë Quist to the desk"}])
    assert (await t.refused("erase", entrant="p1", member="Zoe"))["code"] == "unknown_member"
    await t.do("erase", entrant="p1", member="Quist, Zoë")

    assert b"Quist" not in (await t.request("GET", "archive")).content
    kept = (await t.get("entrants/p1"))["entrant"]
    assert (kept["name"], [each["name"] for each in kept["members"]]) == ("The Owls", ["Erased", "Bo Berg"])
    assert (await t.get("log", match="1.1"))["entries"][0]["by"] == "Organiser"


@pytest.mark.parametrize(
    ("preset", "kind", "event"),
    [
        ("chess-monrad", "trf", "result_recorded"),
        ("bridge-howell", "usebio", "board_recorded"),
        ("bridge-swiss-teams", "pbn", "board_recorded"),
    ],
)
async def test_a_director_can_undo_a_result_that_came_from_a_file_and_undo_that(one_server, preset, kind, event):
    file = write(played_out(preset, "import", rounds=1).state, kind).content
    t = one_server.open((await one_server.ok("POST", "imports", content=file))["id"])
    director = await t.link("director")
    if (await t.get("standings"))["status"] == "final":
        await director.do("reopen")
    imported = (await t.get("standings"))["rows"]

    for wanted in (event, None):
        entries = (await director.get("log", limit=500))["entries"]
        await director.do(next(each["undo"] for each in entries if each["undo"] and wanted in (None, each["type"])))
        assert ((await t.get("standings"))["rows"] == imported) == (wanted is None)
