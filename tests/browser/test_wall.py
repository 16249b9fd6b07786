"""The wall, in a real browser."""

import asyncio
import sys
import time
from datetime import datetime

import pytest

from tests.support.browser import accessibility_faults
from tests.support.needs import real_file
from tests.support.screens import (
    AWKWARD,
    FULL_HD,
    address,
    level_on_points,
    rows,
    says,
    scores,
    settles,
    two_winner_mitchell,
)

FOUR = [["ana", "bo"], ["cy", "di"]]


async def views(page):
    return await page.eval_on_selector_all("main > section", "all => all.map((each) => each.dataset.view)")


@pytest.mark.long
async def test_the_wall_follows_a_real_open_imported_at_pace_to_the_files_own_points(one_server, open_page):
    report = real_file("chess/open-2018-byes.trf")
    players = [line for line in report.read_text(encoding="utf-8").splitlines() if line.startswith("001")]
    stated = sorted((line[14:47].strip(), float(line[80:84])) for line in players)
    t = one_server.open("open-2018")
    options = ["--id", t.id, "--pace", "0.005", "--url", one_server.url, "--token", one_server.token]
    command = [sys.executable, "-m", "roundbook.service.cli", "import", str(report), *options]
    page = await open_page(viewport=FULL_HD)
    await page.goto(address(t, "wall?view=standings&page_seconds=1"))
    await page.evaluate(
        """() => { const stage = document.querySelector(".stage"); window.stages = new Set();
        new MutationObserver(() => stages.add(stage.textContent)).observe(stage, { childList: true }) }"""
    )

    assert await (await asyncio.create_subprocess_exec(*command)).wait() == 0
    await t.do("finish")
    await says(page, "section h2", "Final standings")
    seen = set()

    async def read_on():
        seen.update((name, float(score.replace("½", ".5"))) for name, score in await scores(page))
        return sorted(seen)

    await settles(read_on, stated)
    assert len(stated) == 137
    assert len(await page.evaluate("[...stages]")) > 2


async def test_the_wall_keeps_the_servers_order_and_marks_a_provisional_score(one_server, open_page):
    t = await level_on_points(one_server)
    page = await open_page(address(t, "wall?view=standings"), viewport=FULL_HD)

    async def level():
        return [pair for pair in await scores(page) if pair[0] in ("Zoe", "Abe")]

    await settles(level, [("Zoe", "1½"), ("Abe", "1½")])
    await t.start_round([["zoe", "abe"]])
    await t.do("postpone", match="3.1")

    await settles(level, [("Zoe", "2*"), ("Abe", "2*")])
    assert "Provisional" in await page.text_content(".remark")
    assert await accessibility_faults(page) == []


async def test_names_and_announcements_are_text_in_every_view(one_server, open_page):
    t = await one_server.tournament(entrants=AWKWARD, name="<i>Cup</i>")
    await t.play_round("1/2-1/2")
    await t.do("announce", text="<img src=x> & lunch")
    page = await open_page(viewport=FULL_HD)

    async def names():
        return set(await page.locator("main bdi").all_text_contents()) - {""}

    for view in ("standings", "pairings&beside=open", "names", "results", "crosstable", "podium"):
        await page.goto(address(t, f"wall?view={view}"))
        await settles(names, set(AWKWARD))
    await says(page, ".announcement", "<img src=x> & lunch")
    await page.goto(address(t, "wall?view=announcements"))
    await says(page, ".proclaimed", "<img src=x> & lunch")
    await says(page, ".event", "<i>Cup</i>")


async def test_an_automatic_wall_follows_the_day_and_the_halves(one_server, open_page):
    t = await one_server.tournament("bridge-round-robin-halves", 2, rules={"segment_seconds": 3600})
    page = await open_page(address(t, "wall?view=weather&theme=plaid&seconds=x"), viewport=FULL_HD)
    await says(page, "section h2", "Entrants")

    await t.start_round()
    await settles(lambda: views(page), ["pairings", "standings"])
    await t.do("start_clock")
    await settles(lambda: views(page), ["open", "standings"])
    await says(page, ".clock .label", "R1a")
    await t.do("end_segment")
    await settles(lambda: views(page), ["pairings", "standings"])
    await says(page, ".clock span", "R1a", "Break")
    await t.do("continue_round")
    await says(page, ".clock .label", "R1b")
    await t.do([{"type": "record_result", "match": "1.1", "result": "34-21"}, {"type": "finish"}])
    await settles(lambda: views(page), ["podium", "standings"])


@pytest.mark.parametrize(("path", "wrong_by"), [("wall?view=clock", 300), ("overlay/timer", -300)])
async def test_the_clock_is_right_to_the_second_in_a_browser_five_minutes_wrong(one_server, open_page, path, wrong_by):
    t = await one_server.tournament(entrants=2, rules={"segment_seconds": 1800})
    await t.start_round()
    await t.do("start_clock")
    ends = datetime.fromisoformat((await t.get("clock"))["ends_at"]).timestamp()
    page = await open_page()
    await page.add_init_script(
        f"""const Real = Date; window.trueTime = Real.now;
        window.Date = class extends Real {{
            constructor(...given) {{ super(...(given.length ? given : [Real.now() + {wrong_by}000])) }}
            static now() {{ return Real.now() + {wrong_by}000 }} }}"""
    )
    await page.goto(address(t, path))
    assert await page.evaluate("Date.now()") / 1000 - time.time() == pytest.approx(wrong_by, abs=30)

    async def right_as_it_turns():
        face, now = await page.evaluate(
            """() => new Promise((resolve) => new MutationObserver(() => {
                const face = document.querySelector(".big-clock .face, .timer .face")?.textContent;
                if (/[0-9]/.test(face)) resolve([face, trueTime()]) })
                .observe(document.body, { childList: true, subtree: true }))"""
        )
        minutes, seconds = map(int, face.split(":"))
        return abs(minutes * 60 + seconds - (ends - now / 1000)) < 0.5

    await settles(right_as_it_turns, True)


async def test_a_wall_that_loses_the_network_says_since_when_and_misses_nothing(one_server, open_page):
    t = await one_server.tournament(entrants=6)
    await t.start_round([*FOUR, ["ed", "flo"]])
    page = await open_page(address(t, "wall?view=results"), viewport=FULL_HD)
    await says(page, ".empty", "No results yet.")

    await page.context.set_offline(True)
    await page.wait_for_selector(r".offline:text-matches('^Offline since \\d\\d:\\d\\d')")
    await t.do("record_result", match="1.1", result="1-0")
    await t.do("record_result", match="1.2", result="0-1")
    await page.context.set_offline(False)
    await page.wait_for_selector(".offline", state="hidden")
    await t.do("record_result", match="1.3", result="1/2-1/2")

    await settles(
        lambda: rows(page), [["R1", "Ed", "½–½", "Flo"], ["R1", "Cy", "0–1", "Di"], ["R1", "Ana", "1–0", "Bo"]]
    )


async def test_an_update_never_resets_the_page_and_rows_glide(one_server, open_page):
    t = await one_server.tournament(entrants=120)
    await t.start_round()
    page = await open_page(viewport=FULL_HD)
    await page.clock.install()
    await page.goto(address(t, "wall?view=standings&page_seconds=3600"))
    await page.wait_for_selector(".pages:has-text('1 /')")
    await page.clock.fast_forward("01:00:01")
    await page.wait_for_selector(".pages:has-text('2 /')")
    await page.wait_for_selector(".offline", state="hidden")
    await page.evaluate(
        """() => { const animate = Element.prototype.animate;
        Element.prototype.animate = function (...given) { window.glided = true; return animate.apply(this, given) } }"""
    )

    await t.do("record_result", match="1.60", result="0-1")

    await settles(lambda: page.evaluate("window.glided"), True)
    assert (await page.text_content(".pages")).startswith("2 /")


async def test_the_wall_of_all_tournaments_rotates_and_leaves_out_a_private_one(start_server, open_page):
    server = await start_server()
    for name in ("Chess", "Secret", "Squash"):
        await server.tournament(name=name, private=name == "Secret")
    page = await open_page(f"{server.url}/wall?seconds=1")
    await says(page, ".event", "Chess")
    await page.evaluate(
        """() => { const name = document.querySelector(".event bdi"); window.names = new Set();
        new MutationObserver(() => names.add(name.textContent)).observe(name, { childList: true }) }"""
    )

    await settles(lambda: page.evaluate("[...names].sort()"), ["Chess", "Squash"])


FLOOD = """async ([first, last, field]) => {
    const send = (ops, position) =>
        socket.onmessage({ data: JSON.stringify({ topic: "standings", kind: "patch", position, ops }) });
    for (let n = first; n < last; n++) {
        const from = 1 + ((n * 37) % (field - 1));
        const climb = ["arrange", ["rows"], [[from, 1], [0, from], [from + 1, field - from - 1]]];
        send([climb, ["set", ["rows", 0, "score"], n], ["set", ["rows", 0, "name"], `Update ${n}`]], n);
        if (n % 250 === 249) await new Promise(requestAnimationFrame);
    }
}"""


@pytest.mark.long
async def test_twenty_thousand_updates_leave_the_dom_and_the_heap_steady(one_server, open_page):
    t = await one_server.tournament(entrants=100)
    await t.play_round()
    page = await open_page(viewport={"width": 640, "height": 360})
    await page.add_init_script(
        "window.WebSocket = class extends WebSocket { constructor(url) { super(url); window.socket = this } }"
    )
    await page.goto(address(t, "wall?view=standings&page_seconds=3600"))
    await page.wait_for_selector(".line[data-key]")
    tools = await page.context.new_cdp_session(page)

    async def after(first, last):
        await page.evaluate(FLOOD, [first, last, 100])
        await page.wait_for_selector(f"bdi:text-is('Update {last - 1}')")
        await page.wait_for_function("() => !document.getAnimations().length")
        await tools.send("HeapProfiler.collectGarbage")
        return await tools.send("Memory.getDOMCounters"), (await tools.send("Runtime.getHeapUsage"))["usedSize"]

    dom_before, heap_before = await after(10_000, 15_000)
    dom_after, heap_after = await after(15_000, 35_000)

    assert dom_after["nodes"] <= dom_before["nodes"] + 20
    assert dom_after["jsEventListeners"] <= dom_before["jsEventListeners"]
    assert heap_after < heap_before + 500_000


async def test_a_two_winner_mitchell_has_two_podiums_and_its_results_in_matchpoints(one_server, open_page):
    t = await two_winner_mitchell(one_server)

    page = await open_page(address(t, "wall?view=podium&beside=pairings"), viewport=FULL_HD)

    await says(page, ".steps:first-child .winner bdi", "N1", "N2", "N3")
    await says(page, ".steps:last-child .winner bdi", "E3", "E2", "E1")
    assert [row[2] for row in await rows(page, "pairings")] == ["4–0", "2–2", "0–4"]
