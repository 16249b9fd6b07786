"""The servers that the feed is measured beside. Each takes sockets, and sends a POST's body to them all."""

import asyncio
import functools
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from benchmarks.feed.load import HERE, Measured, compiled
from tests.support.server import free_port

NCHAN_MODULE = Path("/usr/lib/nginx/modules/ngx_nchan_module.so")
NGINX = """
load_module {module};
daemon off;
master_process off;
pid {folder}/nginx.pid;
error_log stderr;
events {{ worker_connections 16000; }}
http {{
    access_log off;
    client_body_temp_path {folder};
    server {{
        listen 127.0.0.1:{port} backlog=4096;
        nchan_channel_id news;
        location /feed {{ nchan_subscriber websocket; nchan_subscriber_first_message newest; }}
        location /publish {{ nchan_publisher; }}
    }}
}}
"""


@dataclass(frozen=True)
class Peer:
    name: str
    command: Callable[[int, Path], list[object]]
    path: str = "/feed"
    greetings: int = 0

    @asynccontextmanager
    async def running(self) -> AsyncIterator[Measured]:
        with tempfile.TemporaryDirectory() as folder:
            port = free_port()
            process = await asyncio.create_subprocess_exec(*map(str, self.command(port, Path(folder))))
            try:
                await _listening(port)
                yield Measured(process.pid, port)
            finally:
                with suppress(ProcessLookupError):
                    process.kill()
                await process.wait()


async def _listening(port: int) -> None:
    async with asyncio.timeout(60):
        while True:
            with suppress(ConnectionRefusedError):
                _, writer = await asyncio.open_connection("127.0.0.1", port)
                return writer.close()
            await asyncio.sleep(0.05)


@functools.cache
def _node_peer() -> Path:
    subprocess.run(["npm", "install", "--silent", "--no-package-lock", "--no-audit"], cwd=HERE, check=True)
    return HERE / "node_peer.js"


def _nchan(port: int, folder: Path) -> list[object]:
    if not NCHAN_MODULE.exists():
        sudo = ["sudo"] if os.geteuid() else []
        for arguments in (["update"], ["install", "-y", "nginx-light", "libnginx-mod-nchan"]):
            subprocess.run([*sudo, "apt-get", "-qq", *arguments], check=True, stdout=sys.stderr)
    (folder / "nginx.conf").write_text(NGINX.format(module=NCHAN_MODULE, folder=folder, port=port), encoding="utf-8")
    return [shutil.which("nginx") or "/usr/sbin/nginx", "-e", "stderr", "-c", folder / "nginx.conf"]


WRITE_LOOP = Peer("a C write() loop", lambda port, _: [compiled("write_loop"), port])
WS = Peer("Node's ws", lambda port, _: ["node", _node_peer(), "ws", port])
NCHAN = Peer("nginx with nchan", _nchan)
SOCKET_IO = Peer(
    "socket.io", lambda port, _: ["node", _node_peer(), "socket.io", port], "/socket.io/?EIO=4&transport=websocket", 2
)
