"""What any release stored still opens, whole."""

import json
import lzma
import subprocess
import zipfile
from pathlib import Path

import pytest

from roundbook.domain.catalog import COMMANDS, EVENTS, PRESETS
from roundbook.projections.audit.posted import discrepancy
from roundbook.service.offline import TournamentFile
from roundbook.service.runtime import bin as bin_module
from roundbook.service.store import archive
from tests.released.freeze import KEPT, KEYED, table_of
from tests.released.samples import plays, samples
from tests.support.command_line import roundbook
from tests.support.postgres import binaries

each_format = pytest.mark.parametrize(
    "folder", sorted(Path(__file__).parent.glob("format-*")), ids=lambda path: path.name
)


def frozen(folder, name):
    return json.loads((folder / f"{name}.json").read_text(encoding="utf-8"))


def holds(old, new):
    """Whether all of an old answer is in the new one, which may have gained fields."""
    if isinstance(old, dict):
        return all(key in new and holds(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(holds, old, new))
    return old == new


def test_the_samples_hold_every_preset_and_every_kind_of_command_and_event():
    logs = samples().values()
    assert {log[0].event.preset for log in logs} == set(PRESETS)
    assert {type(each.event) for log in logs for each in log} == set(EVENTS)
    assert {type(each) for play in plays().values() for batch, _ in play.requests for each in batch} == set(COMMANDS)


@each_format
def test_released_archives_verify_and_rank_as_they_did(folder):
    expected = frozen(folder, "expected")["sqlite"]
    with zipfile.ZipFile(folder / "archives.zip") as packed:
        for name, rows in expected["standings"].items():
            content = packed.read(f"{name}.roundbook.jsonl")
            read, table = archive.read(content), TournamentFile(content).standings()
            assert read.receipt(len(read.records)) == expected["receipts"][name]
            assert [[row.rank, row.entrant, row.name, row.score, row.tiebreaks] for row in table.rows] == rows
            for section in map(read.history.of, read.history.tournament.sections):
                assert not any(discrepancy(section, each) for each in section.state.publications)


@each_format
async def test_a_released_database_opens_whole_and_play_goes_on(folder, database, start_server, monkeypatch):
    monkeypatch.setattr(bin_module, "KEPT_MS", 10**15)  # Its bin was filled more than 30 days ago.
    if isinstance(database, str):
        dump = lzma.decompress((folder / "postgresql.sql.xz").read_bytes())
        restore = [binaries() / "psql", "-Xq", "-v", "ON_ERROR_STOP=1", "-d", database]
        subprocess.run(restore, input=dump, check=True, capture_output=True)  # noqa: ASYNC221
    else:
        database.with_name("roundbook.sqlite3").write_bytes(
            lzma.decompress((folder / "roundbook.sqlite3.xz").read_bytes())
        )
    server = await start_server(database)

    expected = frozen(folder, "expected")["postgres" if isinstance(database, str) else "sqlite"]
    await assert_whole(server, expected)
    if "deleted" in expected:
        (deleted,) = (await server.get("bin"))["tournaments"]
        await server.post(f"bin/{deleted['entry']}/restore", {})
        assert (await server.open(deleted["id"]).get("moment"))["receipt"] == expected["deleted"]


@each_format
async def test_a_released_backup_is_restored_whole(folder, tmp_path, start_server):
    # In format 1, a backup has the database's own layout, and the one file stands for both.
    packed = folder / ("roundbook.sqlite3.xz" if folder.name == "format-1" else "backup.xz")
    (tmp_path / "backup").write_bytes(lzma.decompress(packed.read_bytes()))

    await roundbook("restore", tmp_path / "backup", "--data", tmp_path / "new")

    server = await start_server(tmp_path / "new" / "roundbook.sqlite3")
    await assert_whole(server, frozen(folder, "expected")["sqlite"])


async def assert_whole(server, expected):
    for path, answer in expected.get("club", {}).items():
        assert holds(answer, await server.get(path)), path
    for name, rows in expected["standings"].items():
        t = server.open(name)
        assert await table_of(t) == rows
        for section, own in expected.get("sections", {}).get(name, {}).items():
            assert await table_of(t, section=section) == own
        assert (await t.get("moment"))["receipt"] == expected["receipts"][name]
    t = server.open(KEPT["id"])
    for path, answer in expected["beside"].items():
        assert holds(answer, await t.get(path)), path
    assert "foyer" in json.dumps(await server.get("screens"))
    assert holds(expected["keyed"], await t.do(KEYED, key="once"))
    scored = await t.using(expected["link"]).do("record_result", match="1.1", result="21-1 21-2")
    assert scored["position"] == expected["keyed"]["position"] + 1
