"""Deleting, restoring and purging a tournament, and erasing a person from what lies beside the log."""

import asyncio

import asyncpg
import pytest

from roundbook.domain.model.refusal import Unknown
from roundbook.service.runtime.submission import Environment
from roundbook.service.store import postgres_scrub
from roundbook.service.store.backup import back_up
from roundbook.service.store.connect import open_store
from tests.support.stores import as_format_1, files_holding
from tests.support.writing import do, eventually, founded, in_play, result

NAME = "Xanthippe Quirk"
DAY = 24 * 3600 * 1000


async def with_her(server, **fields):
    t = await server.tournament(entrants=[{"name": NAME, "entrant": "xanthippe"}, "Bo"], **fields)
    hers = await t.link("director", f"{NAME} (desk)")
    await t.start_round()
    await hers.do("record_result", match="1.1", result="1-0")
    return t, hers


async def entry_of(server, t):
    return next(each for each in (await server.get("bin"))["tournaments"] if each["id"] == t.id)["entry"]


async def test_a_deleted_tournament_comes_back_whole_with_its_links_and_keys(server):
    t, director = await with_her(server, private=True)
    revoked = await t.link("scorer")
    await t.ok("DELETE", f"links/{revoked.link_id}")
    await t.ok("PUT", "public-delay", json={"delay": 60})
    ack = await t.do("announce", text="Tea", key="once")
    paths = ("standings", "events", "links", "public-delay")
    before = [await t.get(path) for path in paths]

    await t.ok("DELETE")
    assert (await t.problem("GET"))["status"] == 404
    assert (await director.problem("GET", "/api/v1/me"))["status"] == 401
    entry = await entry_of(server, t)
    assert await server.post(f"bin/{entry}/restore", {}) == {"id": t.id}

    assert [await t.get(path) for path in paths] == before
    assert await t.do("announce", text="Tea", key="once") == ack
    assert (await director.do("announce", text="Back"))["position"] == ack["position"] + 1
    assert (await revoked.problem("GET"))["code"] == "link_revoked"
    assert (await server.problem("POST", f"bin/{entry}/restore", json={}))["code"] == "unknown_bin_entry"


async def test_one_whose_id_has_been_taken_is_restored_under_another(server):
    t, director = await with_her(server)
    await t.ok("DELETE")
    entry = await entry_of(server, t)
    await server.tournament(id=t.id)

    assert (await server.problem("POST", f"bin/{entry}/restore", json={}))["field"] == "id"
    await server.post(f"bin/{entry}/restore", {"id": f"{t.id}-old"})

    assert [len((await server.open(each).get("standings"))["rows"]) for each in (t.id, f"{t.id}-old")] == [0, 2]
    assert (await director.get("/api/v1/me"))["tournament"] == f"{t.id}-old"
    assert f"{t.id}-old" in [each["id"] for each in (await server.get("tournaments"))["tournaments"]]


async def test_a_result_that_is_acknowledged_during_a_deletion_is_in_the_bin_too(tournaments):
    club = await in_play(tournaments)

    sent = [result(club, f"1.{table}") for table in range(1, 5)]
    _, *answers = await asyncio.gather(tournaments.delete("club"), *sent, return_exceptions=True)
    await tournaments.restore((await tournaments.bin.entries())[0].entry)

    kept = (await tournaments.get("club")).state.matches.values()
    assert sum(not match.open for match in kept) == sum(not isinstance(each, Unknown) for each in answers)


@pytest.mark.parametrize("at_once", [True, False])
async def test_a_purge_leaves_nothing_in_any_file(database, start_server, request, at_once):
    server = await start_server(database)
    t, _ = await with_her(server, name="Xanthippe Cup")
    other = await server.tournament(entrants=2)
    await other.play_round()
    if not isinstance(database, str):
        await eventually(lambda: len(list(database.parent.glob("backups/*/*.sqlite3"))) == 2)
        (older,) = database.parent.glob(f"backups/{other.id}-*/*.sqlite3")
        store = open_store(database)
        await store.open()
        whole = database.with_name("whole")  # In its own folder, the service would clear it away as unfinished.
        await back_up(store, whole)
        await store.close()
        as_format_1(whole, t.id)
        whole.replace(older)
    assert files_holding("xanthippe", database, request)

    await t.ok("DELETE", params={"purge": "true"} if at_once else None)
    if not at_once:
        await server.ok("DELETE", f"bin/{await entry_of(server, t)}")

    assert files_holding("xanthippe", database, request) == []
    assert (await server.get("bin"), len((await other.get("standings"))["rows"])) == ({"tournaments": []}, 2)
    assert isinstance(database, str) or older.exists()


async def test_the_bin_keeps_a_tournament_for_30_days(database, open_hall, request):
    tournaments = await open_hall(database, environment=Environment(clock=lambda: 0))
    await do(await founded(tournaments), "enter", name=NAME)
    await tournaments.delete("club")

    last_day = await open_hall(database, environment=Environment(clock=lambda: 30 * DAY - 1))
    await last_day.bin.purge_expired()
    assert len(await last_day.bin.entries()) == 1

    after = await open_hall(database, environment=Environment(clock=lambda: 30 * DAY), poll_seconds=0.01)
    assert await after.bin.entries() == []
    await asyncio.sleep(0.1)
    await after.close()
    assert (await tournaments.bin.entries(), files_holding(NAME, database, request)) == ([], [])


@pytest.mark.parametrize(
    "caption", [{"title": "Board 1", "text": f"{NAME.upper()}  to move"}, {"entrant": "xanthippe"}]
)
async def test_an_erasure_reaches_captions_links_the_bin_and_the_files(database, start_server, request, caption):
    server = await start_server(database)
    t, hers = await with_her(server)
    archive = (await t.request("GET", "archive")).content
    await t.ok("DELETE")
    await server.ok("POST", "imports", params={"id": t.id}, content=archive)
    hers = await t.link("director", NAME)
    await hers.link("scorer", "Bo")
    await server.link("viewer", f"{NAME}'s tablet")
    await t.ok("PATCH", "producer", json={"caption": {"text": f"Earlier: {NAME}"}})
    await t.ok("PATCH", "producer", json={"caption": caption, "swapped": True})
    if isinstance(database, str):
        request.getfixturevalue("postgres").sql("ANALYZE", database)
    assert files_holding("xanthippe", database, request)

    await t.do("erase", entrant="xanthippe")

    names = [(link["name"], link["made_by"]) for link in (await t.get("links"))["links"]]
    assert names == [("Erased", "Organiser"), ("Bo", "Erased")]
    assert ((await t.get("producer"))["swapped"], (await hers.get("me"))["role"]) == (True, "director")
    await server.service.tournaments.close()
    assert files_holding("xanthippe", database, request) == []


async def test_erasing_one_player_of_a_pair_leaves_the_partners_link(one_server):
    pair = {"name": "North-South", "entrant": "ns", "members": [{"name": NAME}, {"name": "Bo Berg"}]}
    t = await one_server.tournament("bridge-round-robin-halves", [pair])
    for name in (NAME, "Bo Berg"):
        await t.link("scorer", name)

    await t.do("erase", entrant="ns", member=NAME)

    assert {link["name"] for link in (await t.get("links"))["links"]} == {"Erased", "Bo Berg"}


async def test_a_rewrite_that_an_open_transaction_held_up_is_made_later(postgres, open_hall, request, monkeypatch):
    monkeypatch.setattr(postgres_scrub, "PATIENCE_SECONDS", 0.05)
    monkeypatch.setattr(postgres_scrub, "RETRY_SECONDS", 0.05)
    database = postgres.new_database()
    club = await founded(await open_hall(database, poll_seconds=0.02))
    await do(club, "enter", entrant="xanthippe", name=NAME)
    reader = await asyncpg.connect(database)
    await reader.execute("BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1")

    await do(club, "erase", entrant="xanthippe")
    assert files_holding(NAME, database, request)
    await reader.close()

    await eventually(lambda: postgres.sql("SELECT count(*) FROM unscrubbed", database) == "0")
    assert files_holding(NAME, database, request) == []
