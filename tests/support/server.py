"""A real service on loopback, and a small client for tests.

`server` is shared by all tests and runs once for each store; `one_server` is the SQLite one alone. Each test makes its
own tournament in them. `start_server(**settings)` starts a fresh one in this process, and `start_child(*options)` one
in a process that can be killed; `child_server` is such a one on each store.
"""

import asyncio
import itertools
import os
import socket
import subprocess
import sys
from contextlib import AsyncExitStack
from pathlib import Path
from urllib.parse import urlencode

import httpx
import pytest

from roundbook.service.settings import Settings

TOKEN = "the-organisers-token-in-tests"
NAMES = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo", "Kai", "Lu", "Mo", "Nel", "Oz", "Pia"]

_numbers = itertools.count(1)


def problem_in(response):
    """The problem document of a refusal, checked for its form."""
    assert response.status_code >= 400, response.text
    assert response.headers["content-type"].startswith("application/problem+json"), response.text
    problem = response.json()
    assert problem["status"] == response.status_code
    assert problem["code"]
    assert problem["detail"]
    return problem


def entries(entrants):
    """`enter` commands for a count (ids ana, bo, cy, …, then p17), or for a list of names or of fields."""
    if isinstance(entrants, int):
        entrants = [NAMES[i] if i < len(NAMES) else f"P{i + 1}" for i in range(entrants)]
    plain = [{"name": each} if isinstance(each, str) else each for each in entrants]
    ids = [
        {"entrant": each["name"].lower()} if each["name"].isascii() and each["name"].isalnum() else {} for each in plain
    ]
    return [{"type": "enter", **chosen, **each} for chosen, each in zip(ids, plain, strict=True)]


class Client:
    """Calls the routes under one path with one token."""

    def __init__(self, http, url, path, token):
        self.http, self.url, self.path, self.token = http, url, path, token

    async def request(self, method, path="", *, key=None, headers=None, **options):
        """The raw response. A path that begins with a slash is taken from the site's root."""
        sent = {"authorization": f"Bearer {self.token}"} if self.token else {}
        sent |= {"idempotency-key": key} if key else {}
        address = path if path.startswith("/") else f"{self.path}/{path}".rstrip("/")
        return await self.http.request(method, self.url + address, headers=sent | (headers or {}), **options)

    async def ok(self, method, path="", **options):
        response = await self.request(method, path, **options)
        assert response.is_success, response.text
        return response.json() if response.content else None

    async def get(self, path="", **query):
        return await self.ok("GET", path, params=query or None)

    async def post(self, path, body=None, **options):
        return await self.ok("POST", path, json=body, **options)

    async def problem(self, method, path="", **options):
        return problem_in(await self.request(method, path, **options))

    def using(self, token):
        """The same client with another token."""
        return type(self)(self.http, self.url, self.path, token)

    @property
    def public(self):
        return self.using(None)

    async def link(self, role, name=None, **terms):
        """The same client with a new link's token. `link_id` is that link's id."""
        made = await self.post("links", {"role": role, "name": name or role.title(), **terms})
        client = self.using(made["token"])
        client.link_id = made["id"]
        return client


class TournamentClient(Client):
    """Calls one tournament's routes."""

    @property
    def id(self):
        return self.path.rpartition("/")[2]

    def on(self, server):
        """The same tournament and token, on another replica."""
        return TournamentClient(server.http, server.url, self.path, self.token)

    async def do(self, command, /, *, key=None, **fields):
        """Send a command, given as its type and fields, or as a whole body. Returns the acknowledgement."""
        return await self.post(
            "commands", {"type": command, **fields} if isinstance(command, str) else command, key=key
        )

    async def refused(self, command, /, *, key=None, **fields):
        body = {"type": command, **fields} if isinstance(command, str) else command
        return await self.problem("POST", "commands", json=body, key=key)

    async def start_round(self, matches=None):
        """Pair and publish the next round, and return its matches."""
        await self.do([{"type": "pair_round", **({"matches": matches} if matches else {})}, {"type": "publish_round"}])
        return (await self.get("rounds/latest"))["matches"]

    async def play_round(self, results="1-0", matches=None):
        """Start a round and record one result for all its games, or a list of them in order."""
        started = await self.start_round(matches)
        games = [match for match in started if len(match["sides"]) == 2]
        results = [results] * len(games) if isinstance(results, str) else results
        await self.do(
            [
                {"type": "record_result", "match": game["match"], "result": result}
                for game, result in zip(games, results, strict=True)
            ]
        )
        return started

    def feed_url(self, topics="standings", **query):
        query = {"topics": topics, **({"token": self.token} if self.token else {}), **query}
        return f"{self.url.replace('http', 'ws', 1)}{self.path}/feed?{urlencode(query)}"


class Server(Client):
    """Calls the routes under /api/v1. For a server in this process, `service` is its `Service`."""

    service = None

    async def tournament(self, preset="chess-monrad", entrants=0, **fields):
        """Create a tournament with an id of its own, and enter a field."""
        new = {"id": f"numbered-{next(_numbers)}", "name": "Club night", "preset": preset, **fields}
        await self.post("tournaments", new)
        tournament = self.open(new["id"])
        if entrants:
            await tournament.do(entries(entrants))
        return tournament

    def open(self, tournament_id):
        return TournamentClient(self.http, self.url, f"/api/v1/tournaments/{tournament_id}", self.token)


def new_http():
    return httpx.AsyncClient(timeout=120, trust_env=False, verify=False)  # plain HTTP: loading certificates is slow


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def store_settings(database, folder):
    """The settings that choose a store: a URL, a path from the `database` fixture, or none for a new SQLite file."""
    if isinstance(database, str):
        return {"data": folder, "database_url": database}
    return {"data": Path(database).parent if database else folder}


async def _start(stack, folder, database=None, **settings):
    from roundbook.service.server import running

    chosen = {
        "port": 0,
        "admin_token": TOKEN,
        "allowed_hosts": ("*.test",),
        **store_settings(database, folder),
        **settings,
    }
    started = await stack.enter_async_context(running(Settings(**chosen)))
    server = Server(await stack.enter_async_context(new_http()), started.url, "/api/v1", started.token)
    server.service = started.service
    return server


@pytest.fixture(scope="session")
async def one_server(tmp_path_factory):
    async with AsyncExitStack() as stack:
        yield await _start(stack, tmp_path_factory.mktemp("server"), max_failed_sign_ins=100_000)


@pytest.fixture(scope="session")
async def postgres_server(tmp_path_factory, postgres):
    async with AsyncExitStack() as stack:
        yield await _start(
            stack, tmp_path_factory.mktemp("server"), postgres.new_database(), max_failed_sign_ins=100_000
        )


@pytest.fixture(params=["sqlite", "postgres"])
def server(request):
    return request.getfixturevalue("one_server" if request.param == "sqlite" else "postgres_server")


@pytest.fixture
async def start_server(tmp_path_factory):
    async with AsyncExitStack() as stack:
        yield lambda database=None, **settings: _start(stack, tmp_path_factory.mktemp("server"), database, **settings)


class Child(Server):
    """`roundbook serve` in a process of its own. It keeps its port and its data when it is started again."""

    def __init__(self, http, folder, *options, database=None, token=TOKEN, environment=None, **popen):
        self.port, self.folder, self.process, self.popen = free_port(), folder, None, popen
        super().__init__(http, f"http://127.0.0.1:{self.port}", "/api/v1", token)
        settings = {
            "port": self.port,
            "allowed_hosts": "*.test",
            "admin_token": token,
            **store_settings(database, folder),
        }
        self.data, self.options = settings["data"], [str(option) for option in options]
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith("ROUNDBOOK_")}
        self.environment |= {f"ROUNDBOOK_{name.upper()}": str(value) for name, value in settings.items() if value}
        self.environment |= environment or {}

    def using(self, token):
        return Server(self.http, self.url, self.path, token)

    @property
    def printed(self):
        return (self.folder / "stdout.txt").read_text(encoding="utf-8")

    @property
    def logged(self):
        return (self.folder / "stderr.txt").read_text(encoding="utf-8")

    def launch(self):
        """Start the process without waiting for it."""
        command = [sys.executable, "-m", "roundbook.service.cli", "serve", *self.options]
        with (self.folder / "stdout.txt").open("wb") as out, (self.folder / "stderr.txt").open("ab") as err:
            self.process = subprocess.Popen(command, env=self.environment, stdout=out, stderr=err, **self.popen)

    async def start(self):
        self.launch()
        async with asyncio.timeout(120):
            while "Ctrl+C" not in self.printed:
                assert self.process.poll() is None, self.logged
                await asyncio.sleep(0.05)
        return self

    def kill(self):
        """As `kill -9` does."""
        self.process.kill()
        self.process.wait()

    async def stop(self):
        """Ask it to stop, and return its exit status."""
        self.process.terminate()
        return await asyncio.to_thread(self.process.wait, 60)

    async def restart(self):
        self.kill()
        await self.start()


@pytest.fixture
async def start_child(tmp_path_factory):
    async with AsyncExitStack() as stack:

        async def start(*options, **more):
            child = Child(
                await stack.enter_async_context(new_http()), tmp_path_factory.mktemp("child"), *options, **more
            )
            stack.callback(child.kill)
            return await child.start()

        yield start


@pytest.fixture
async def child_server(start_child, database):
    return await start_child(database=database)
