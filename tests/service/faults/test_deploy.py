import asyncio
import re
import subprocess
import sys
from dataclasses import fields

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from roundbook.service.feed.messages import Close
from roundbook.service.settings import Settings
from tests.service.faults.crowd import crowd_at
from tests.service.faults.rig import behind_nginx
from tests.support import needs
from tests.support.server import problem_in
from tests.support.writing import eventually

DEPLOY = needs.ROOT / "deploy"


@pytest.mark.long
async def test_a_rolling_restart_loses_no_command_even_if_nobody_retries(start_child, postgres):
    database = postgres.new_database()

    async with behind_nginx(start_child, database) as front, crowd_at(front, database, retry=False) as crowd:
        for replica in front.replicas:
            assert await replica.stop() == 0
            await replica.start()
            await crowd.progress()

    assert not crowd.trouble


async def test_nginx_passes_links_and_the_clock_between_replicas_and_logs_no_token(start_child, postgres):
    async with behind_nginx(start_child, postgres.new_database()) as front:
        tournament = await front.tournament(entrants=4, private=True, rules={"segment_seconds": 600})
        await tournament.do([{"type": "pair_round"}, {"type": "publish_round"}])
        first, second = (tournament.on(replica) for replica in front.replicas)
        started = await first.do("start_clock")
        clocks = [await each.get("clock", min_position=started["position"]) for each in (first, second)]
        assert clocks[0]["ends_at"] == clocks[1]["ends_at"] is not None

        viewer = await first.link("viewer")
        async with (
            connect(tournament.using(viewer.token).feed_url(), proxy=None) as through_nginx,
            connect(second.using(viewer.token).feed_url(), proxy=None) as direct,
        ):
            await asyncio.gather(through_nginx.recv(), direct.recv())
            await first.ok("DELETE", f"links/{viewer.link_id}")
            for socket in (through_nginx, direct):
                with pytest.raises(ConnectionClosed) as closed:
                    await asyncio.wait_for(_read_on(socket), 60)
                assert closed.value.rcvd.code == Close.BAD_TOKEN
        assert (await second.using(viewer.token).problem("GET", "standings"))["status"] == 401

        for replica in front.replicas:
            replica.kill()
        nobody = await tournament.public.request("GET", "standings", params={"token": viewer.token})
        assert (problem_in(nobody)["code"], nobody.headers["retry-after"]) == ("no_replica", "1")
        await eventually(lambda: b"/standings 503" in front.output.read_bytes())
        assert viewer.token.encode() not in front.output.read_bytes()


async def _read_on(socket):
    while True:
        await socket.recv()


def test_the_deployment_files_name_only_settings_that_exist():
    named = {name for path in DEPLOY.iterdir() for name in re.findall(r"ROUNDBOOK_(\w+)", path.read_text("utf-8"))}

    assert {"DATABASE_URL", "DATA", "HOST"} <= named <= {field.name.upper() for field in fields(Settings)}


@pytest.mark.skipif(sys.platform != "linux", reason="systemd is Linux's")
def test_systemd_accepts_the_unit(tmp_path):
    unit = tmp_path / "roundbook.service"
    text = (DEPLOY / unit.name).read_text(encoding="utf-8")
    unit.write_text(text.replace("/opt/roundbook/bin/roundbook", sys.executable), encoding="utf-8")

    checked = subprocess.run([needs.program("systemd-analyze"), "verify", unit], capture_output=True, encoding="utf-8")

    assert checked.returncode == 0
    assert unit.name not in checked.stderr
