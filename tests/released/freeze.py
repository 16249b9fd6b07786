"""Keep what this release stores and promises, for the tests of every later one.

    python -m tests.released.freeze tests/released/format-2

Run it when the stored format gets a new number. A folder that has been released is never written again.
"""

import asyncio
import json
import lzma
import sys
import tempfile
import uuid
import zipfile
from pathlib import Path

from roundbook.service.server import running
from roundbook.service.settings import Settings
from roundbook.service.store import archive, chain, codec
from tests.released.samples import samples
from tests.support.command_line import roundbook
from tests.support.postgres import Postgres
from tests.support.server import TOKEN, Server, new_http

KEPT = {"id": "kept", "name": "Beside the log", "preset": "badminton-swiss", "private": True}
KEYED = {"type": "announce", "text": "Sent once"}
SEASON = {"id": "winter", "name": "Winter", "tournaments": ["eventful-chess", "club-night"], "by": "score"}
BESIDE_THE_LOG = ("links", "producer", "look", "public-delay", "live/1.1", "sign-ups")
LOGO = b'<svg xmlns="http://www.w3.org/2000/svg"><text>Quay</text></svg>'
IN_A_ROW = ("rank", "entrant", "name", "score", "tiebreaks")


def archives():
    written = {}
    for name, recorded in samples().items():
        key = str(uuid.uuid4())
        erased, records = codec.erased_by(recorded), codec.seal(key, recorded)
        kept = [chain.without_details(each) if each.position in erased else each for each in records]
        written[name] = archive.write(name, key, kept)
    return written


async def table_of(t, **query):
    return [[row[key] for key in IN_A_ROW] for row in (await t.get("standings", **query))["rows"]]


async def fill(server, written):
    """Import the archives, add what lives beside a log, and return what the service then says."""
    expected = {"standings": {}, "receipts": {}, "sections": {}}
    for name, content in written.items():
        await server.ok("POST", "imports", content=content)
        expected["standings"][name] = await table_of(server.open(name))
        for each in (await server.open(name).get("sections"))["sections"][1:]:
            later = expected["sections"].setdefault(name, {})
            later[each["section"]] = await table_of(server.open(name), section=each["section"])
        expected["receipts"][name] = (await server.open(name).get("moment"))["receipt"]
    t = await server.tournament(entrants=2, **KEPT)
    await t.start_round()
    await t.post("live/1.1", {"type": "score", "side": 0})
    await t.ok("PATCH", "producer", json={"match": "1.1"})
    await t.ok("PUT", "logo", content=LOGO)
    await t.ok("PUT", "sign-up", json={"mode": "enter"})
    await t.post("sign-ups", {"name": "Cy Dahl"})
    await t.ok("PUT", "public-delay", json={"delay": 30})
    await server.ok("PUT", "screens/foyer", json={"slots": [{"tournament": "chess-monrad", "view": "standings"}]})
    expected["link"] = (await t.link("scorer", table=1)).token
    expected["keyed"] = await t.do(KEYED, key="once")
    expected["beside"] = {path: await t.get(path) for path in BESIDE_THE_LOG}
    expected["club"] = await fill_club(server)
    deleted = await server.tournament(id="deleted", entrants=2)
    expected["deleted"] = (await deleted.get("moment"))["receipt"]
    await deleted.ok("DELETE")
    return expected


async def fill_club(server):
    """Add a register, a series and a weekly address, and return their answers by path."""
    players = [await server.post("players", {"name": name, "member_id": name[0]}) for name in ("Ana Lind", "Bo Lind")]
    t = await server.tournament(id="club-night", rules={"rounds": 1})
    await t.do([{"type": "enter", "player": each["player"]} for each in players])
    await t.play_round()
    await t.do("finish")
    await server.post("series", SEASON)
    weekly = (await server.post("repeats", {"tournament": t.id, "id": "next-week"}))["weekly"]
    paths = ("players?q=lind", "series/winter", "series/winter/standings", f"weekly/{weekly}")
    return {path: await server.get(path) for path in paths}


async def freeze(folder):
    folder.mkdir(parents=True)
    written, expected = archives(), {}
    with zipfile.ZipFile(folder / "archives.zip", "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in written.items():
            packed.writestr(f"{name}.roundbook.jsonl", content)
    with tempfile.TemporaryDirectory() as scratch, Postgres() as postgres:
        url = postgres.create().new_database()
        for store, database_url in (("sqlite", None), ("postgres", url)):
            settings = Settings(port=0, admin_token=TOKEN, data=Path(scratch), database_url=database_url)
            async with running(settings) as started, new_http() as http:
                server = Server(http, started.url, "/api/v1", TOKEN)
                expected[store] = await fill(server, written)
        (folder / "roundbook.sqlite3.xz").write_bytes(lzma.compress((Path(scratch) / "roundbook.sqlite3").read_bytes()))
        await roundbook("backup", Path(scratch) / "backup", "--data", scratch)
        (folder / "backup.xz").write_bytes(lzma.compress((Path(scratch) / "backup").read_bytes()))
        dump = postgres.run("pg_dump", "--no-owner", "--no-privileges", "-d", url).stdout
    portable = "".join(
        line for line in dump.splitlines(keepends=True) if not line.startswith(("\\restrict", "\\unrestrict"))
    )
    (folder / "postgresql.sql.xz").write_bytes(lzma.compress(portable.encode()))
    (folder / "expected.json").write_text(json.dumps(expected, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(freeze(Path(sys.argv[1])))
