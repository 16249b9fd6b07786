"""`roundbook follow` against a running service."""

import asyncio
import itertools

import pytest
from click.testing import CliRunner

from roundbook.service.cli.follow import FileFollower
from roundbook.service.cli.main import main
from roundbook.service.cli.remote import Remote
from roundbook.service.formats.base import Hints
from tests.support.console import Console, shows
from tests.support.following import pgn, trf

PLAYED = (("Ana Lind", "3 w 1"), ("Bo Ek", "4 b ="), ("Cy Dahl", "1 b 0"), ("Di Moe", "2 w ="))
IN_PLAY = [(name, cell[:3]) for name, cell in PLAYED]
OTHERS = [(f"Other {number}", cell) for number, (_, cell) in enumerate(PLAYED)]
MOVES = "1. e4 {[%clk 01:30:20]} e5 {[%clk 00:09:05]} 2. Nf3 {[%clk 01:29:41]}"
_ids = itertools.count(1)


class Watched:
    """A followed file, with a clock that the test moves."""

    def __init__(self, server, path, tournament=None):
        self.path, self.t, self.now = path, tournament or server.open(f"followed-{next(_ids)}"), 0
        self.follower = FileFollower(Remote(server.url, server.token), path, self.t.id, Hints(), creates=not tournament)

    async def after(self, seconds, data=None):
        if data is not None:
            self.path.write_bytes(data)
        for step in (0.5, 0.5, seconds):
            self.now += step
            await asyncio.to_thread(self.follower.look, self.now)
        return next(each for each in (await self.t.get("following"))["files"] if each["file"] == self.path.name)

    async def position(self):
        return (await self.t.get())["position"]


@pytest.fixture
def watched(server, tmp_path):
    return Watched(server, tmp_path / "open.trf")


async def test_results_come_in_under_the_files_name_and_trouble_changes_nothing(watched):
    await watched.after(1, trf(*IN_PLAY))
    assert (await watched.after(1, trf(*PLAYED)))["state"] == "following"
    position = await watched.position()
    assert "open.trf (followed by Organiser)" in str(await watched.t.get("log"))
    whole = trf(*PLAYED)
    for size in (0, 20, len(whole) - 150, len(whole) - 100, len(whole) - 3):
        await watched.after(1, whole[:size])
    assert (await watched.after(60, whole[: whole.index(b"001    4")]))["state"] == "waiting"
    watched.path.unlink()
    assert "not there" in (await watched.after(60))["detail"]
    watched.path.symlink_to(watched.path)  # Only Windows has locks that stop a reader. This fails to open as they do.
    assert "locked" in (await watched.after(60))["detail"]
    watched.path.unlink()
    assert (await watched.after(1, whole))["state"] == "following"
    assert await watched.position() == position
    assert (await watched.t.public.request("GET", "following")).status_code == 401


async def test_a_result_is_removed_only_once_the_file_has_been_still(watched):
    await watched.after(1, trf(*PLAYED))
    assert (await watched.after(1, trf(IN_PLAY[0], PLAYED[1], IN_PLAY[2], PLAYED[3])))["state"] == "waiting"
    assert (await watched.t.get("matches/1.1"))["result"] == "1-0"
    await watched.after(5)
    assert (await watched.t.get("matches/1.1"))["result"] is None


async def test_someone_who_was_erased_is_not_brought_back_even_under_another_number(watched):
    await watched.after(1, trf(*PLAYED))
    await watched.t.do("erase", entrant="1")
    await watched.after(9, trf(("Bo Ek", "4 b ="), ("Ana Lind", "3 w 0"), ("Cy Dahl", "2 b 1"), ("Di Moe", "1 w =")))
    match = await watched.t.get("matches/1.1")
    assert (match["names"], match["result"]) == (["Entrant 1", "Cy Dahl"], "0-1")
    assert len((await watched.t.get("standings"))["rows"]) == 4


async def test_starting_again_doubles_nothing_and_much_is_removed_only_with_yes(one_server, tmp_path):
    path, taken = tmp_path / "open.trf", await one_server.tournament(entrants=2)

    async def run(players, *options):
        path.write_bytes(trf(*players))
        words = ["follow", str(path), "--once", "--url", one_server.url, "--token", one_server.token, *options]
        return await asyncio.to_thread(CliRunner().invoke, main, words)

    assert "--into" in (await run(PLAYED, "--id", taken.id)).output
    assert (await run(PLAYED, "--id", "again")).exit_code == 0
    position = (await one_server.open("again").get())["position"]
    assert (await run(PLAYED, "--id", "again")).exit_code == 0
    assert "would remove or replace 4 entrants" in (await run(OTHERS, "--into", "again")).output
    assert (await one_server.open("again").get())["position"] == position
    await run(OTHERS, "--into", "again", "--yes")
    assert (await one_server.open("again").get("matches/1.1"))["names"] == ["Other 0", "Other 2"]


async def test_the_console_asks_and_the_overlay_shows_a_livechess_folder(one_server, tmp_path, open_page):
    watched = Watched(one_server, tmp_path / "open.trf")
    await watched.after(1, trf(*IN_PLAY))
    games = tmp_path / "boards" / "round-1" / "games.pgn"
    games.parent.mkdir(parents=True)
    games.write_bytes(pgn("Lind, Ana", "Dahl, Cy", f"{MOVES} *"))
    await Watched(one_server, tmp_path / "boards", watched.t).after(1)
    (board,) = (await watched.t.public.get("live-boards"))["boards"]
    assert (board["last_move"], board["clocks"], board["to_move"]) == ("2. Nf3", [5381, 545], 1)
    late = await watched.t.link("viewer", delay=60)
    assert (await late.get("live-boards"))["boards"] == []
    overlay = await open_page(f"{one_server.url}/t/{watched.t.id}/overlay/scorebug")
    await shows(overlay.locator(".left .time"), "1:29:41")
    await shows(overlay.locator(".right .time.running"), "9:05")
    await shows(overlay.locator(".note"), "2. Nf3")

    assert (await watched.after(9, trf(*OTHERS)))["state"] == "asking"
    console = await Console.of(open_page, watched.t)
    await shows(console.page.locator(".following"), "Following boards")
    await console.press("Allow it")
    await shows(console.page.locator(".following"), "Bringing in open.trf")
    await watched.after(9)
    assert (await watched.after(1))["state"] == "following"
    assert (await watched.t.get("matches/1.1"))["names"] == ["Other 0", "Other 2"]
    await shows(console.page.locator(".next"), "in the program that writes open.trf")


async def test_a_section_follows_a_bridge_file_whose_boards_show_at_the_finish(one_server):
    t = await one_server.tournament()
    await t.do("add_section", section="pairs", name="Pairs", preset="bridge-howell", rules={"pairing": "given"})
    link = await t.link("director", section="pairs")

    def record(board):
        table = '[ScoreTable "PairId_NS;PairId_EW;Contract;Declarer;Result"]\n1 2 4S N 10\n3 4 3NT S 8\n'
        return f'[Event "Tuesday"]\n[Board "{board}"]\n[Scoring "MatchPoints"]\n{table}\n'

    for boards in ([1], [1, 2]):
        query = {"file": "tuesday.pbn", "section": "pairs"}
        await link.ok("POST", "following", params=query, content="".join(map(record, boards)))
    assert "match_reseated" in str(await t.get("events"))
    assert (await t.get())["entrants"] == 0
    assert "3NT" not in (await t.public.request("GET", "bridge/boards/2", params={"section": "pairs"})).text
    await t.do("finish", section="pairs")
    assert "3NT" in str(await t.public.get("bridge/boards/2", section="pairs"))
