import asyncio
import gc
import re
import sqlite3
import subprocess
import sys
import weakref
from contextlib import closing
from pathlib import Path

import asyncpg
import pytest
from msgspec.structs import replace

from roundbook.domain.commands.setup import NewTournament
from roundbook.domain.model.refusal import Conflict, Refused, Unknown
from roundbook.service.runtime.submission import Environment
from roundbook.service.store import ledger
from roundbook.service.store.chain import Broken
from roundbook.service.store.errors import Damaged, Unusable
from tests.support.needs import ROOT
from tests.support.writing import ORGANISER, do, eventually, founded, in_play, result

NEW = NewTournament(id="club", name="Club night", preset="chess-monrad")


async def sql(database, *statements):
    """Run statements as the database's owner would, and return the last one's rows."""
    if isinstance(database, Path):
        with closing(sqlite3.connect(database, isolation_level=None)) as db:
            return [db.execute(statement).fetchall() for statement in statements][-1]
    db = await asyncpg.connect(database)
    try:
        return [[tuple(row) for row in await db.fetch(statement)] for statement in statements][-1]
    finally:
        await db.close()


async def tamper(database, statement):
    if isinstance(database, Path):
        unguard = ["DROP TRIGGER events_only_lose_details", "DROP TRIGGER events_go_with_their_tournament"]
    else:
        unguard = ["ALTER TABLE events DISABLE TRIGGER ALL"]
    await sql(database, *unguard, statement)


async def test_creating_twice_is_a_conflict_unless_it_is_a_retry(tournaments):
    (first, ack), (second, again) = await asyncio.gather(*(tournaments.create(NEW, ORGANISER, "k") for _ in range(2)))

    assert (first, ack) == (second, again)
    with pytest.raises(Conflict, match="already a tournament"):
        await tournaments.create(NEW, ORGANISER)
    with pytest.raises(Refused, match="different request"):
        await tournaments.create(replace(NEW, name="Another"), ORGANISER, "k")


async def test_the_list_is_current_and_loads_nothing(tournaments, database, open_hall):
    await do(await founded(tournaments), "edit_tournament", name="Zoë's night", private=True)
    other = await open_hall(database)

    assert [(each.id, each.name, each.private) for each in await other.list()] == [("club", "Zoë's night", True)]
    assert other.loaded == []


@pytest.mark.parametrize("name", ["nope", "a\0b", "\ud800", "' OR 1=1 --"])
async def test_an_id_that_is_not_there_is_unknown(tournaments, name):
    for attempt in (tournaments.get, tournaments.delete):
        with pytest.raises(Unknown):
            await attempt(name)


async def test_deleting_leaves_nothing_of_one_tournament_and_all_of_another(tournaments, database):
    club, other = await in_play(tournaments), await in_play(tournaments, name="other")
    await result(club, "1.1", key="k")
    await club.side_table("links", str).put("a", "b")

    await tournaments.delete("club")

    assert await sql(database, "SELECT tournament, count(*) FROM events GROUP BY 1") == [(other.uuid, other.position)]
    assert await sql(database, "SELECT key FROM answers UNION SELECT key FROM notes") == []


async def test_the_database_refuses_to_change_or_remove_an_event(tournaments, database):
    await in_play(tournaments)
    statements = [
        "UPDATE events SET body = '{}' WHERE position = 2",
        "UPDATE events SET details = '{}' WHERE position = 2",
        "UPDATE events SET details = NULL, details_salt = NULL, time = 0 WHERE position = 2",
        "DELETE FROM events WHERE position = 2",
        "REPLACE INTO events SELECT * FROM events" if isinstance(database, Path) else "TRUNCATE events",
    ]

    for statement in statements:
        with pytest.raises((sqlite3.IntegrityError, asyncpg.PostgresError), match="cannot be changed or removed"):
            await sql(database, statement)


@pytest.mark.parametrize(
    ("change", "position"),
    [
        ("UPDATE events SET body = replace(body, '1-0', '0-1') WHERE position = 12", 12),
        ("UPDATE events SET details = NULL, details_salt = NULL WHERE position = 3", 3),
        ("DELETE FROM events WHERE position = 5", 5),
        ("DELETE FROM events WHERE position = 12", 12),
    ],
)
async def test_a_damaged_log_is_named_and_stops_no_other_tournament(tournaments, database, open_hall, change, position):
    club = await in_play(tournaments)
    assert (await result(club, "1.1")).position == 12
    await in_play(tournaments, name="other")
    await tamper(database, f"{change} AND tournament = '{club.uuid}'")
    restarted = await open_hall(database)

    with pytest.raises(Damaged, match=f"Position {position}:"):
        await restarted.get("club")
    assert (await result(await restarted.get("other"), "1.1")).position == 12
    await restarted.delete("club")


@pytest.mark.parametrize("page", [1, 4, 11, 12])
async def test_a_log_of_several_pages_loads_whole(tournaments, database, open_hall, monkeypatch, page):
    club = await in_play(tournaments)
    monkeypatch.setattr(ledger, "PAGE", page)

    assert (await (await open_hall(database)).get("club")).state == club.state


async def test_an_adopted_log_keeps_its_hashes_and_goes_on(tournaments, tmp_path, open_hall):
    original = await in_play(await open_hall(tmp_path / "elsewhere"))
    with pytest.raises(Broken):
        await tournaments.adopt("copy", original.uuid, [*original.records[:3], *original.records[4:]])

    copy = await tournaments.adopt("copy", original.uuid, original.records)

    assert (copy.records, copy.state) == (original.records, original.state)
    assert (await result(copy, "1.1")).position == original.position + 1
    with pytest.raises(Conflict, match="already here"):
        await tournaments.adopt("again", original.uuid, original.records)


async def test_an_idle_tournament_leaves_memory_and_comes_back_when_asked_for(database, open_hall):
    tournaments = await open_hall(database, idle_seconds=0.05, poll_seconds=0.01)
    idle = weakref.ref(await in_play(tournaments))

    await eventually(lambda: not tournaments.loaded)
    await eventually(lambda: gc.collect() is not None and idle() is None)

    assert len((await tournaments.get("club")).state.open_matches()) == 4


async def test_a_followed_tournament_stays_in_memory(tmp_path, open_hall):
    await in_play(await open_hall(tmp_path / "db"), name="watched")
    tournaments = await open_hall(tmp_path / "db", idle_seconds=0.05, poll_seconds=0.01)
    watched = await tournaments.get("watched")
    watched.listen(lambda: None)
    await founded(tournaments)

    await eventually(lambda: tournaments.loaded == [watched])


async def test_a_side_stream_can_be_read_as_it_was(database, open_hall):
    now = 1000
    club = await founded(await open_hall(database, environment=Environment(clock=lambda: now)))
    for now, match, score in [(2000, "1.1", "1-0"), (3000, "1.2", "0-1"), (4000, "1.1", "2-0")]:  # noqa: B007
        await club.stream("live", str).put(match, score)

    live = (await (await open_hall(database)).get("club")).stream("live", str)

    assert [live.at(1999), live.at(2000), live.at(3999)] == [{}, {"1.1": "1-0"}, {"1.1": "1-0", "1.2": "0-1"}]
    assert (live.get("1.1"), live.past("1.1")) == ("2-0", [(2000, "1-0"), (4000, "2-0")])
    assert (live.next_after(2000), live.next_after(4000)) == (3000, None)
    assert club.position == 1


async def test_data_from_a_newer_release_is_refused(tournaments, database, open_hall):
    await sql(
        database, "PRAGMA user_version = 999" if isinstance(database, Path) else "INSERT INTO migrations VALUES (999)"
    )

    with pytest.raises(Unusable, match="newer release"):
        await open_hall(database)


async def test_a_file_that_is_not_ours_is_refused_and_left_alone(tmp_path, open_hall):
    text, foreign = tmp_path / "notes.txt", tmp_path / "other.db"
    text.write_text("Dear diary, " * 100, encoding="utf-8")
    await sql(foreign, "CREATE TABLE recipes (name)")

    for path in (text, foreign):
        before = path.read_bytes()
        with pytest.raises(Unusable, match=path.name):
            await open_hall(path)
        assert path.read_bytes() == before


async def test_a_wrong_database_url_says_what_is_wrong_without_its_password(postgres, open_hall):
    for url in (postgres.url("absent").replace("roundbook@", "roundbook:s3cret@"), "mysql://me:s3cret@127.0.0.1/x"):
        with pytest.raises(Unusable, match="Check the database URL") as refused:
            await open_hall(url)
        assert "s3cret" not in str(refused.value)


async def test_the_script_in_the_docs_verifies_a_log_and_finds_a_change(tmp_path, open_hall):
    script = re.search(r"```python\n(.*?)```", (ROOT / "docs/log.md").read_text(encoding="utf-8"), re.DOTALL)[1]
    path = tmp_path / "db"
    club = await in_play(await open_hall(path))
    await do(club, "enter", name="李娜")
    ack = await do(club, "erase", entrant="p2")

    def check():
        return subprocess.run([sys.executable, "-I", "-S", "-c", script, path], capture_output=True, encoding="utf-8")

    assert check().stdout == f"club {ack.receipt}\n"
    await tamper(path, "UPDATE events SET actor = 'nobody' WHERE position = 4")
    assert check().stderr == "club: position 4 is wrong\n"
