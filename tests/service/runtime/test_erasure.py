import asyncio
import re
import sqlite3
from contextlib import closing

import pytest

from roundbook.domain.sports.bridge.play import players_of
from roundbook.service.store.connect import open_store
from tests.support.writing import ORGANISER, command, do, eventually, founded, next_round, result, verified

NAME = "Xanthippe Quirk"


async def with_her(tournaments, others=3):
    club = await founded(tournaments, others)
    await do(club, "enter", entrant="xanthippe", name=NAME, key=f"enter {NAME}")
    await next_round(club)
    await result(club, "1.1")
    await do(club, "correct_result", match="1.1", result="0-1", reason=f"{NAME} saw it")
    return club


def files_naming_her(folder):
    return [path.name for path in folder.rglob("*") if path.is_file() and b"xanthippe" in path.read_bytes().lower()]


async def test_an_erasure_reaches_the_store_and_every_replica_and_keeps_the_hashes(database, open_hall):
    here = await with_her(await open_hall(database))
    there = await (await open_hall(database, poll_seconds=0.02)).get("club")
    hashes = [record.hash for record in here.records]

    await do(here, "erase", entrant="xanthippe")
    await eventually(lambda: there.position == here.position)

    store = open_store(database)
    await store.open()
    stored = await store.snapshot(here.uuid)
    await store.close()
    assert stored.records == here.records == there.records
    assert [record.hash for record in stored.records[:-1]] == hashes
    assert [record.details_salt for record in stored.records if record.details is None] == [None, None]
    assert [answer.fingerprint for answer in stored.answers] == [None]
    assert (here.epoch, there.epoch) == (1, 1)
    for held in (stored, verified(here.uuid, stored.records), there.history.recorded, here.history.state_at(6)):
        assert "xanthippe" not in repr(held).lower()


async def test_a_retry_after_an_erasure_counts_once_and_does_not_name_her(tournaments):
    club = await with_her(tournaments)
    await do(club, "erase", entrant="xanthippe")

    ack = await do(club, "enter", entrant="xanthippe", name=NAME, key=f"enter {NAME}")

    assert (ack.position, len(club.state.entrants)) == (5, 4)
    assert NAME not in ack.said[0]


async def test_an_erasure_covers_what_waited_with_it_for_one_commit(tournaments):
    club = await founded(tournaments, 1)

    await asyncio.gather(
        do(club, "enter", entrant="xanthippe", name=NAME),
        do(club, "erase", entrant="xanthippe"),
        do(club, "enter", name="Bo"),
    )

    assert NAME not in repr(club.records)
    assert club.state.name_of(3) == "Bo"


async def test_erased_details_are_in_no_file_of_the_data_folder(tmp_path, open_hall):
    backups = tmp_path / "backups"
    club = await with_her(await open_hall(tmp_path / "db", backups=backups, poll_seconds=0.02))
    await club.submit([command("enter", name=f"Latecomer {n}") for n in range(500)], ORGANISER)
    await result(club, "1.2")
    await eventually(lambda: list(backups.glob("*/*.sqlite3")))
    (old_backup,) = backups.glob("*/*.sqlite3")
    assert len(files_naming_her(tmp_path)) >= 2

    await do(club, "erase", entrant="xanthippe")

    assert [name for name in ("db", "db-wal") if b"xanthippe" in (tmp_path / name).read_bytes().lower()] == []
    await eventually(lambda: not old_backup.exists())
    assert files_naming_her(tmp_path) == []
    assert len(list(backups.glob("*/*.sqlite3"))) == 1


async def test_a_scrub_that_a_reader_held_up_is_finished_later(tmp_path, open_hall, monkeypatch):
    monkeypatch.setattr("roundbook.service.store.sqlite_file.BUSY_SECONDS", 0.05)
    club = await with_her(await open_hall(tmp_path / "db"))
    with closing(sqlite3.connect(tmp_path / "db", isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM events").fetchall()
        await do(club, "erase", entrant="xanthippe")
    assert files_naming_her(tmp_path)

    await open_hall(tmp_path / "db")

    assert files_naming_her(tmp_path) == []


async def test_erasing_a_name_from_the_tournaments_title_takes_it_off_the_list_too(tournaments):
    club = await with_her(tournaments)
    renamed = await do(club, "edit_tournament", name=f"{NAME} Cup")

    await do(club, "erase", entrant="xanthippe", positions=[renamed.position])

    assert NAME not in repr(await tournaments.list())


HER = {"name": NAME, "member_id": "90417"}


async def with_her_everywhere(tournaments):
    """She is entered, moved, undone, removed, corrected away and substituted, in sections that stay and that go."""
    club = await founded(tournaments, 3)

    async def undone(kind, **fields):
        await do(club, "undo", position=(await do(club, kind, **fields)).position)

    for section in ("xd", "minor", "gone"):
        await do(club, "add_section", section=section, name=section)
    await undone("enter", entrant="xq", name=NAME, contact="quirk@example.org")
    await undone("enter", entrant="stranger", name="Sam Stranger")
    await do(club, "enter", entrant="xanthippe", name="Xanthipe Quirk", member_id="90417")
    await do(club, "edit_entrant", entrant="xanthippe", name=NAME)
    await do(club, "enter", section="gone", entrant="q", name=NAME)
    await do(club, "remove_entrant", section="gone", entrant="q")
    await do(club, "remove_section", section="gone")
    xd = {"section": "xd"}
    await do(club, "enter", **xd, entrant="pair", name="Quirk / Berg", members=[HER, {"name": "Bo Berg"}])
    await do(club, "enter", **xd, entrant="slip", name="Aces", members=[HER, {"name": "Di Eng"}])
    await do(club, "edit_entrant", **xd, entrant="slip", members=[{"name": "Eli Foss"}, {"name": "Di Eng"}])
    await do(club, "substitute", **xd, entrant="pair", member="Bo Berg", by={"name": "Cy Dahl"}, round=2)
    await do(club, "substitute", **xd, entrant="pair", member=NAME, by={"name": "Gus Holm"}, round=3)
    await undone("withdraw", entrant="xanthippe", reason="Quirk has a cold")
    await do(club, "move_entrant", entrant="xanthippe", to="minor")
    await do(club, "announce", text=f"{NAME} to the desk")
    return club


@pytest.mark.parametrize(
    "whom",
    [
        {"entrant": "xanthippe"},
        {"entrant": "xanthippe", "section": "minor"},
        {"entrant": "pair", "section": "xd", "member": NAME},
        None,
    ],
)
async def test_an_erasure_follows_a_person_everywhere_and_keeps_everyone_else(whom, database, open_hall):
    club = await with_her_everywhere(await open_hall(database))
    before = {number: person.name for number, person in club.history.tournament.people.items()}
    (her,) = (number for number, name in before.items() if name == NAME)

    await do(club, "erase", **(whom or {"person": her}))

    store = open_store(database)
    await store.open()
    stored = await store.snapshot(club.uuid)
    await store.close()
    for held in (stored, club.history.tournament):
        assert re.findall(r"xanthip|quirk|\b90417\b", repr(held).lower()) == []
    assert "Sam Stranger" in repr(stored)
    after = (await (await open_hall(database)).get("club")).history.tournament
    assert list(after.people) == list(before)
    assert all(person.name == before[number] for number, person in after.people.items() if number != her)
    pair = after.sections["xd"].entrant("pair")
    assert [[each.name for each in pair.members_in(n)] for n in (1, 2, 3)] == [
        ["Erased", "Bo Berg"],
        ["Erased", "Cy Dahl"],
        ["Gus Holm", "Cy Dahl"],
    ]


async def test_an_entry_that_was_undone_is_erased_by_its_id_and_spares_who_got_its_number(tournaments):
    club = await founded(tournaments, 1)
    await do(club, "undo", position=(await do(club, "enter", entrant="xanthippe", name=NAME)).position)
    await do(club, "enter", name="Bo")

    await do(club, "erase", entrant="xanthippe")

    assert "xanthippe" not in repr(club.records).lower()
    assert club.state.name_of(2) == "Bo"


async def test_someone_who_was_listed_by_mistake_is_not_erased_with_the_right_player(tournaments):
    club = await founded(tournaments, 1)
    await do(club, "enter", entrant="pair", name="Aces", members=[{"name": "Ana Lind"}, {"name": "Bo Berg"}])
    await do(club, "edit_entrant", entrant="pair", members=[HER, {"name": "Bo Berg"}])
    await do(club, "announce", text="Ana Lind to the desk")

    await do(club, "erase", entrant="pair", member=NAME)

    assert [each.text for each in club.state.announcements] == ["Ana Lind to the desk"]
    assert NAME not in repr(club.records)


async def test_a_pair_keeps_the_partners_name_until_they_are_erased_too(tournaments):
    club = await founded(tournaments)
    await do(club, "enter", entrant="p", name=f"{NAME} & Bo Berg", members=[HER, {"name": "Bo Berg"}])

    await do(club, "erase", entrant="p", member=NAME)
    assert (club.state.name_of(1), NAME in repr(club.records)) == ("… & Bo Berg", False)

    await do(club, "erase", entrant="p", member="Bo Berg")
    assert (club.state.name_of(1), "Berg" in repr(club.records)) == ("Entrant 1", False)


@pytest.mark.parametrize("members", [[], [HER, {"name": "Bo Berg"}]])
async def test_a_partner_keeps_their_line_up(members, tournaments):
    club, pairs = await founded(tournaments, 1), {"section": "pairs", "entrant": "p"}
    await do(club, "add_section", section="pairs", name="Pairs", preset="bridge-howell")
    await do(club, "enter", **pairs, name=f"{NAME} & Bo Berg", members=members)
    await do(club, "set_line_up", **pairs, players=[{"name": "Cy Dahl"}, {"name": NAME}], round=2)

    await do(club, "erase", **pairs, member=NAME)

    assert "quirk" not in repr(club.records).lower()
    assert players_of(club.history.tournament.sections["pairs"], 1, 0, 2, 1)[0].name == "Cy Dahl"
