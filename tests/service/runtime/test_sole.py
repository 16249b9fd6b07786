"""A second service on one SQLite file is refused, and a killed one leaves no lock behind."""

import asyncio

from tests.support.server import Child


async def test_a_second_service_on_the_same_file_is_refused(start_child, tmp_path):
    first = await start_child()
    second = Child(first.http, tmp_path, database=first.data / "roundbook.sqlite3")
    second.launch()
    try:
        assert await asyncio.to_thread(second.process.wait, 120) == 2
    finally:
        second.kill()
    assert "running already" in second.logged
    await first.restart()
    assert (await first.request("GET", "/health")).status_code == 200
