import asyncio
import json
import sqlite3
from contextlib import closing

import pytest

from roundbook.service.runtime import round_backups
from roundbook.service.store.backup import back_up
from roundbook.service.store.connect import open_store
from tests.support.command_line import roundbook
from tests.support.stores import STORES, as_format_1
from tests.support.writing import do, eventually, in_play, next_round, result


def options(database):
    return ["--database-url", database] if isinstance(database, str) else ["--data", database.parent]


@pytest.fixture(params=STORES)
def target(request, tmp_path):
    if request.param == "sqlite":
        return tmp_path / "new folder ø" / "roundbook.sqlite3"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
async def saved(tmp_path, open_hall):
    """A tournament on SQLite, and a backup of it."""
    club = await in_play(await open_hall(tmp_path / "roundbook.sqlite3", poll_seconds=0.02))
    assert (await roundbook("backup", tmp_path / "saved", "--data", tmp_path)).exit_code == 0
    return club, tmp_path / "saved"


async def test_a_backup_of_either_store_restores_into_either_with_all_that_it_held(
    tournaments, database, target, open_hall, tmp_path
):
    club, file = await in_play(tournaments), tmp_path / "backup #1 100%.sqlite3"
    ack = await result(club, "1.1", key="k")
    await club.side_table("links", str).put("scorer", "hash")
    await club.stream("live", str).put("1.2", "3-2")
    await tournaments.side_table("links", str).put("organiser", "hash")

    made = await roundbook("backup", file, *options(database))
    restored = await roundbook("restore", file, *options(target))

    assert made.stdout.splitlines()[0] == restored.stdout.splitlines()[0] == f"club  {ack.receipt}"
    there = await open_hall(target)
    copy = await there.get("club")
    assert (copy.uuid, copy.records, copy.state) == (club.uuid, club.records, club.state)
    assert await result(copy, "1.1", key="k") == ack
    assert copy.stream("live", str).past("1.2") == club.stream("live", str).past("1.2")
    assert (copy.side_table("links", str).get("scorer"), there.side_table("links", str).get("organiser")) == (
        "hash",
        "hash",
    )
    await copy.side_table("links", str).put("another", "hash")


async def test_a_backup_is_consistent_while_play_goes_on(tournaments, database, tmp_path, open_hall):
    club, store = await in_play(tournaments), open_store(database)
    await store.open()

    async def write(first):
        for n in range(first, first + 40):
            await do(club, "announce", text=f"Notice {n}", key=str(n))

    writing = asyncio.gather(write(0), write(100))
    for n in range(4):
        await back_up(store, tmp_path / f"copy-{n}")
    await writing
    await store.close()

    for n in range(4):
        copy = await (await open_hall(tmp_path / f"copy-{n}")).get("club")
        assert copy.records == club.records[: copy.position]
        with closing(sqlite3.connect(tmp_path / f"copy-{n}")) as db:
            assert db.execute("SELECT count(*) FROM answers").fetchone() == (len(copy.state.announcements),)


async def test_a_restore_replaces_a_tournament_only_when_told_to(saved, tmp_path):
    club, file = saved
    before = club.position
    await result(club, "1.1")

    refused = await roundbook("restore", file, "--data", tmp_path)
    await club.refresh()
    assert (refused.exit_code, club.position) == (2, before + 1)
    assert 'already holds "club"' in refused.stderr

    assert (await roundbook("restore", file, "--data", tmp_path, "--replace")).exit_code == 0
    await eventually(lambda: club.position == before)
    assert (await result(club, "1.1", "0-1")).position == before + 1


async def test_a_restore_is_refused_while_a_service_runs_on_that_sqlite_file(start_child, tmp_path):
    service = await start_child()
    t = await service.tournament(entrants=2)
    assert (await roundbook("backup", tmp_path / "saved", "--data", service.data)).exit_code == 0
    later = await t.do("announce", text="Tea")
    restore = ("restore", tmp_path / "saved", "--replace", "--data", service.data)

    refused = await roundbook(*restore)

    assert (refused.exit_code, "Stop it, restore" in refused.stderr) == (2, True), refused.stderr
    assert later["receipt"] in (await roundbook("backup", tmp_path / "later", "--data", service.data)).stdout
    service.kill()
    assert (await roundbook(*restore)).exit_code == 0


async def test_a_service_on_postgres_goes_on_from_a_restore(start_server, postgres, tmp_path):
    database = postgres.new_database()
    t = await (await start_server(database)).tournament(entrants=2)
    await t.start_round()
    await roundbook("backup", tmp_path / "saved", *options(database))
    lost = await t.do("record_result", match="1.1", result="1-0")

    assert (await roundbook("restore", tmp_path / "saved", "--replace", *options(database))).exit_code == 0

    assert (await t.do("record_result", match="1.1", result="0-1"))["position"] == lost["position"]


async def test_a_restore_does_not_revive_a_revoked_organiser(tmp_path, open_hall):
    tournaments = await open_hall(tmp_path / "roundbook.sqlite3")
    await tournaments.side_table("links", str).put("old", "valid")
    await roundbook("backup", tmp_path / "saved", "--data", tmp_path)
    await tournaments.side_table("links", str).remove("old")

    assert (await roundbook("restore", tmp_path / "saved", "--data", tmp_path, "--replace")).exit_code == 0

    await tournaments.refresh()
    assert tournaments.side_table("links", str).items() == []


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "cannot be read as a backup"),
        (lambda data: b'{"format": 1}\n' * 100, "roundbook import"),
        (lambda data: data[: len(data) // 2], "cannot be read as a backup"),
        (lambda data: data.replace(b"Player 3", b"Player X"), "Position 4: the personal details were altered"),
        (lambda data: data[:63] + b"\x63" + data[64:], "newer release"),
    ],
)
async def test_a_bad_backup_is_refused_with_its_cause_and_nothing_is_restored(saved, tmp_path, open_hall, spoil, cause):
    _, file = saved
    file.write_bytes(spoil(file.read_bytes()))

    refused = await roundbook("restore", file, "--data", tmp_path / "new")

    assert (refused.exit_code, cause in refused.stderr) == (2, True), refused.stderr
    assert await (await open_hall(tmp_path / "new" / "roundbook.sqlite3")).list() == []


async def test_a_backup_harms_no_file_and_says_what_is_wrong(saved, tmp_path):
    _, file = saved
    kept = file.read_bytes()

    for arguments, cause in [
        ([file], "exists already"),
        ([tmp_path / "roundbook.sqlite3", "--replace"], "the service's own file"),
        ([file, "--replace", "--tournament", "nope"], 'no tournament "nope"'),
        ([tmp_path / "absent" / "file"], "cannot be written"),
        ([file, "--replace", "--data", tmp_path / "absent"], "no roundbook data"),
    ]:
        refused = await roundbook("backup", "--data", tmp_path, *arguments)
        assert (refused.exit_code, cause in refused.stderr) == (2, True), refused.stderr
    assert file.read_bytes() == kept


async def test_each_round_is_backed_up_unasked_and_the_oldest_go(tmp_path, open_hall, monkeypatch):
    monkeypatch.setattr(round_backups, "KEPT", 2)
    folder = tmp_path / "backups"
    tournaments = await open_hall(tmp_path / "db", backups=folder, poll_seconds=0.02)
    club = await in_play(tournaments, 4)

    def stages():
        return [path.stem.partition("-")[2] for path in sorted(folder.glob("club-*/*.sqlite3"))]

    await result(club, "1.1")
    await do(club, "postpone", match="1.2")
    await next_round(club)
    await eventually(lambda: stages() == ["after-round-1"])
    for match in ("1.2", "2.1", "2.2"):
        await result(club, match)
    await eventually(lambda: stages() == ["after-round-1", "after-round-2"])
    await do(club, "finish")
    await tournaments.close()

    assert stages() == ["after-round-2", "finished"]
    assert (await (await open_hall(max(folder.glob("*/*.sqlite3")))).get("club")).records == club.records


async def test_a_backup_that_cannot_be_written_does_not_stop_play(tmp_path, open_hall):
    (tmp_path / "backups").touch()
    tournaments = await open_hall(tmp_path / "db", backups=tmp_path / "backups", poll_seconds=0.02)
    club = await in_play(tournaments, 2)

    await result(club, "1.1")
    ack = await do(club, "finish")
    await tournaments.close()

    assert (await (await open_hall(tmp_path / "db")).get("club")).position == ack.position


async def two_clubs(server):
    """Our tournament's link, another tournament's, and one for the whole service, which also has a screen."""
    ours, theirs = await server.tournament(id="ours"), await server.tournament(id="theirs")
    await server.ok("PUT", "screens/foyer", json={"slots": [{"tournament": "theirs"}]})
    return [await ours.link("director"), await theirs.link("director", "Otto"), await server.link("organiser", "Sec")]


async def admitted(server, links):
    return [(await server.using(link.token).request("GET", "me")).is_success for link in links]


async def test_a_backup_of_one_tournament_carries_nothing_of_the_whole_service(database, start_server, tmp_path):
    links, file = await two_clubs(await start_server(database)), tmp_path / "saved"

    await roundbook("backup", file, "--tournament", "ours", *options(database))
    await roundbook("restore", file, "--data", tmp_path / "new")

    assert await admitted(await start_server(tmp_path / "new" / "roundbook.sqlite3"), links) == [True, False, False]
    assert [text for text in (b"Otto", b'"Sec"', b"foyer", b"theirs") if text in file.read_bytes()] == []


@pytest.mark.parametrize(
    ("dropped", "flags", "expected", "screens"),
    [
        ("theirs", [], [True, False, False], 0),
        ("theirs", ["--whole-service"], [True] * 3, 1),
        ("without-links", [], [True, True, False], 1),
    ],
)
async def test_a_backup_in_format_1_grants_nothing_service_wide_unasked(
    start_server, tmp_path, dropped, flags, expected, screens
):
    server = await start_server(tmp_path / "roundbook.sqlite3")
    links, file = await two_clubs(server), tmp_path / "saved"
    await server.tournament(id="without-links")
    await roundbook("backup", file, "--data", tmp_path)
    as_format_1(file, dropped)

    restored = await roundbook("restore", file, "--data", tmp_path / "new", *flags)

    new = await start_server(tmp_path / "new" / "roundbook.sqlite3")
    assert await admitted(new, links) == expected
    assert json.dumps(await new.get("screens")).count("foyer") == screens
    assert ("were left out" in restored.stdout) == (not all(expected))
