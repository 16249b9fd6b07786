import asyncio
import io
import zipfile

from tests.support.chess import random_swiss, trf_of

REPORT = trf_of(random_swiss(3, size=12, played=3, rounds=5).state).encode()
LIST = b"Name;Rating;Born\nAna Lind;1810;1990-05-17\nBo Berg;1700;2009\n"


async def ids(server):
    return {each["id"] for each in (await server.get("tournaments"))["tournaments"]}


async def test_a_report_becomes_a_tournament_that_can_be_played_on(server):
    made = await server.ok("POST", "imports", content=REPORT)
    tournament = server.open(made["id"])
    stated = {row[4:8].strip(): float(row[80:84]) for row in REPORT.decode().splitlines() if row[:3] == "001"}

    table = await tournament.get("standings")

    assert (made["format"], made["rounds"], made["position"]) == ("trf", 3, table["position"])
    assert {row["entrant"]: row["score"] for row in table["rows"]} == stated
    assert (await tournament.start_round())[0]["match"] == "4.1"


async def test_a_preview_and_a_refusal_write_nothing(one_server):
    before = await ids(one_server)

    preview = await one_server.ok("POST", "imports", content=REPORT, params={"preview": True})
    problem = await one_server.problem("POST", "imports", content=REPORT.replace(b" w ", b" b ", 1))

    assert (preview["id"], preview["rounds"]) == (None, 3)
    assert (problem["status"], problem["detail"][:5]) == (400, "Line ")
    assert await ids(one_server) == before


async def test_an_import_sent_again_with_its_key_counts_once(server):
    first, again, other = [await server.ok("POST", "imports", content=REPORT, key=key) for key in ("a", "a", "b")]

    assert first == again
    assert other["id"] != first["id"]
    assert (await server.problem("POST", "imports", content=REPORT, params={"id": first["id"]}))["status"] == 409


async def test_settings_and_privacy_can_be_given_with_the_file(one_server):
    made = await one_server.ok(
        "POST", "imports", content=REPORT, params={"rules": '{"edition": 2024}', "private": True}
    )
    tournament = one_server.open(made["id"])

    assert (await tournament.get("standings"))["edition"] == 2024
    assert (await tournament.public.problem("GET", "exports/trf"))["status"] in (401, 404)
    assert (await one_server.problem("POST", "imports", content=REPORT, params={"rules": "["}))["field"] == "rules"


async def test_an_archive_keeps_its_receipts(one_server):
    tournament = await one_server.tournament(entrants=3)
    ack = await tournament.do("withdraw", entrant="bo")
    archive = (await tournament.request("GET", "archive")).content
    assert (await one_server.problem("POST", "imports", content=archive, params={"id": "copy"}))["status"] == 409
    await tournament.ok("DELETE")

    made = await one_server.ok("POST", "imports", content=archive)

    assert (made["id"], made["receipt"]) == (tournament.id, ack["receipt"])


async def test_an_entry_list_is_previewed_and_then_entered_once_however_often_it_is_sent(one_server):
    tournament = await one_server.tournament()

    preview = await tournament.ok("POST", "imports", content=LIST, params={"preview": True})
    assert [line["name"] for line in preview["added"]] == ["Ana Lind", "Bo Berg"]
    assert (await tournament.get("entrants"))["entrants"] == []

    await asyncio.gather(*(tournament.request("POST", "imports", content=LIST) for _ in range(3)))
    assert [each["name"] for each in (await tournament.get("entrants"))["entrants"]] == ["Ana Lind", "Bo Berg"]


async def test_a_whole_report_is_not_taken_for_an_entry_list(one_server):
    tournament = await one_server.tournament()

    assert (await tournament.problem("POST", "imports", content=REPORT))["code"] == "cannot_merge"


async def test_every_listed_export_downloads(one_server):
    tournament = await one_server.tournament(entrants=4)
    await tournament.play_round()

    exports = (await tournament.public.get("exports"))["exports"]
    files = {each["format"]: await tournament.public.request("GET", f"/api/v1{each['path']}") for each in exports}

    assert {"trf", "trf16", "xlsx", "standings", "site"} <= set(files)
    assert [files[each["format"]].headers["content-disposition"] for each in exports] == [
        f'attachment; filename="{each["file"]}"' for each in exports
    ]
    assert "index.html" in zipfile.ZipFile(io.BytesIO(files["site"].content)).namelist()
    assert "Buchholz" in " ".join((await tournament.get("exports/trf/warnings"))["warnings"])
    assert (await tournament.problem("GET", "exports/pdf"))["status"] == 404
    assert (await tournament.problem("GET", "exports/pairings", params={"round": 2}))["code"] == "unknown_round"


async def test_an_export_holds_only_what_its_reader_may_see(one_server):
    tournament = await one_server.tournament()
    await tournament.ok("POST", "imports", content=LIST)
    delayed = await tournament.link("viewer", delay=600)

    for kind in ("trf", "entrants"):
        official, public, late = [
            await each.request("GET", f"exports/{kind}") for each in (tournament, tournament.public, delayed)
        ]
        assert ("1990" in official.text, "1990" in public.text, "Ana Lind" in public.text) == (True, False, True)
        assert "Ana Lind" not in late.text


async def test_an_export_says_what_its_reader_may_not_see(one_server):
    tournament = await one_server.tournament()
    await tournament.do("enter", name="Lind, Ana", member_id="1700123")

    for kind in ("trf", "trf16", "entrants", "xlsx"):
        official, public = [
            (await each.get(f"exports/{kind}/warnings"))["warnings"] for each in (tournament, tournament.public)
        ]
        download = await tournament.public.request("GET", f"exports/{kind}")
        assert ("FIDE ids" in " ".join(official), "FIDE ids" in public[0]) == (False, True)
        assert download.headers["roundbook-warnings"] == str(len(public))
    assert (await tournament.public.get("exports/pairings/warnings"))["warnings"] == []
