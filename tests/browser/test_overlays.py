"""Overlays and the producer's page, in a real browser."""

import base64
import time

from tests.support.browser import accessibility_faults
from tests.support.screens import AWKWARD, FULL_HD, address, level_on_points, rows, says, scores, settles

FOUR = [["ana", "bo"], ["cy", "di"]]
VIEWS = ("leaderboard", "scorebug", "timer", "ticker", "lower-third")

_ALPHA = """async ([png, points]) => {
    const bytes = Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0));
    const picture = await createImageBitmap(new Blob([bytes]));
    const pen = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
    pen.drawImage(picture, 0, 0);
    return points.map(([x, y]) => pen.getImageData(x, y, 1, 1).data[3]);
}"""
_LEFT_TO_RIGHT = """() => [...document.querySelectorAll(".side bdi, .side .score")]
    .sort((a, b) => a.getBoundingClientRect().left - b.getBoundingClientRect().left).map((each) => each.textContent)"""


async def test_wall_and_overlay_get_results_without_a_reload_and_recover_from_a_restart(start_child, open_page):
    server = await start_child()
    t = await server.tournament(entrants=4)
    await t.start_round(FOUR)
    await t.ok("PATCH", "producer", json={"match": "1.2", "swapped": True})
    wall = await open_page(address(t, "wall?view=results"))
    board, bug = [await open_page(address(t, f"overlay/{view}")) for view in ("leaderboard?top=1", "scorebug")]
    for page in (wall, board, bug):
        await page.evaluate("window.neverReloaded = true")
    await t.do("record_result", match="1.1", result="0-1")
    await settles(lambda: rows(wall), [["R1", "Ana", "0–1", "Bo"]])
    await settles(lambda: scores(board), [("Bo", "1")])
    picture = await board.inner_text("body")

    server.kill()
    await wall.wait_for_selector(".offline:has-text('Offline since')")
    assert await board.inner_text("body") == picture
    await server.start()
    await t.do("record_result", match="1.2", result="1-0")

    await settles(lambda: rows(wall), [["R1", "Cy", "1–0", "Di"], ["R1", "Ana", "0–1", "Bo"]])
    await settles(lambda: bug.evaluate(_LEFT_TO_RIGHT), ["Di", "0", "1", "Cy"])
    await wall.wait_for_selector(".offline", state="hidden")
    assert [await page.evaluate("window.neverReloaded") for page in (wall, board, bug)] == [True] * 3


async def test_every_overlay_is_whole_with_no_socket_and_transparent_around_its_panel(one_server, open_page):
    t = await level_on_points(one_server)
    page = await open_page(viewport={"width": 960, "height": 540})
    await page.route("**/api/**", lambda route: route.abort())
    await page.route_web_socket("**/feed*", lambda socket: None)

    for view in VIEWS:
        await page.goto(address(t, f"overlay/{view}"))
        assert await page.is_visible(".graphic"), view
        box = await page.locator(".graphic").bounding_box()
        inside = [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]
        shot = base64.b64encode(await page.screenshot(omit_background=True)).decode()
        assert await page.evaluate(_ALPHA, [shot, [[1, 1], [480, 270], [958, 538], inside]]) == [0, 0, 0, 255], view
        if view == "leaderboard":
            assert [name for name, _ in await scores(page) if name in ("Zoe", "Abe")] == ["Zoe", "Abe"]
            assert box["width"] == 520 / 2


async def test_a_delayed_overlay_trails_the_wall_by_its_delay(one_server, open_page):
    t = await one_server.tournament(entrants=2)
    await t.start_round()
    wall, bug = [await open_page(address(t, path)) for path in ("wall?view=results", "overlay/scorebug")]
    await t.ok("PATCH", "producer", json={"delay": 3600})
    await bug.wait_for_selector(".graphic", state="hidden")
    await t.do("record_result", match="1.1", result="1-0")
    await says(wall, ".line[data-key] .middle", "1–0")
    assert not await bug.is_visible(".graphic")

    await t.ok("PATCH", "producer", json={"delay": 2})
    await says(bug, ".side .score", "1", "0")
    sent = time.time()
    await t.do("correct_result", match="1.1", result="0-1", reason="The score sheet")
    await says(bug, ".side .score", "0", "1")

    assert time.time() - sent >= 1.99


async def test_names_are_text_and_long_ones_fit(one_server, open_page):
    long = ["Venkatanarasimharajuvaripeta Subramaniam", "عبد الرحمن بن محمد بن عبد الله الأنصاري"]
    t = await one_server.tournament(entrants=[*AWKWARD, *long], name="</script><b>Cup</b>")
    await t.play_round("1/2-1/2", [["1", "2"], ["3", "4"], ["5", "6"]])
    await t.ok("PATCH", "producer", json={"table": 3})
    page = await open_page(viewport=FULL_HD)
    expected = {"leaderboard": AWKWARD + long, "ticker": long, "scorebug": long}

    for view, names in (expected | {"lower-third": ["</script><b>Cup</b>"]}).items():
        await page.goto(address(t, f"overlay/{view}"))
        assert set(await page.locator(".name bdi").all_text_contents()) - {""} == set(names)
        cut = "all => all.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.textContent)"
        assert await page.eval_on_selector_all(".name", cut) == [], view


async def test_a_wrong_address_is_explained_in_the_preview_and_never_on_air(one_server, open_page):
    t = await one_server.tournament(entrants=12)
    wrong = "overlay/leaderbord?top=ten&them=light&category=Nobody"
    page = await open_page(address(t, wrong))
    assert len(await rows(page)) == 10
    assert await page.locator(".complaints").count() == 0

    await page.goto(address(t, f"{wrong}&preview=1"))
    complaints = await page.inner_text(".complaints")

    for said in ('Did you mean "leaderboard"', "top takes a number", 'Did you mean "theme"', 'no category "Nobody"'):
        assert said in complaints
    private = await one_server.tournament(entrants=2, private=True)
    for broken in (address(one_server.open("nowhere"), "overlay/timer"), address(private, "overlay/leaderboard")):
        assert (await page.goto(broken)).status == 200
        assert (await page.inner_text("body")).strip() == ""


async def test_a_producer_features_a_match_swaps_its_sides_and_hides_it(one_server, open_page):
    t = await one_server.tournament("badminton-swiss", 4, private=True)
    await t.start_round(FOUR)
    producer = await t.link("viewer", producer=True)
    desk = await open_page(address(t, f"producer#token={producer.token}"), viewport=FULL_HD)
    given = await desk.get_by_label("Address of the score bug", exact=True).input_value()
    bug, on_air = await open_page(given), t.using(given.partition("token=")[2])
    assert (await on_air.problem("PATCH", "producer", json={"swapped": True}))["status"] == 403
    await t.ok("PUT", "public-delay", json={"delay": 3600})
    assert (await on_air.get("me"))["delay"] == 3600
    await desk.get_by_label("Run ahead of the public delay").check()

    await desk.get_by_role("button", name="Cy – Di").click()
    await settles(lambda: bug.evaluate(_LEFT_TO_RIGHT), ["Cy", "Di"])
    await desk.get_by_role("button", name="Swap sides").click()
    await settles(lambda: bug.evaluate(_LEFT_TO_RIGHT), ["Di", "Cy"])
    await t.post("live/1.2", {"type": "set", "gains": [[0, 1]] * 21})
    await settles(lambda: bug.evaluate(_LEFT_TO_RIGHT), ["Di", "0", "1", "Cy"])
    assert (await t.get("matches/1.2"))["sides"] == ["cy", "di"]

    await desk.locator("[data-view=scorebug]").get_by_role("button", name="Showing").click()
    await bug.wait_for_selector(".graphic", state="hidden")
    await desk.get_by_label("Options for the timer").fill("scale=big")
    await desk.keyboard.press("Enter")
    await desk.frame_locator("[title='Timer, preview']").get_by_text("scale takes a number").wait_for()
    assert await accessibility_faults(desk) == []


async def test_a_look_and_a_logo_in_any_format_reach_the_wall(one_server, open_page):
    t = await one_server.tournament(entrants=2)
    wall = await open_page(address(t, "wall"))
    await t.ok("PUT", "look", json={"theme": "light", "background": "#fff8e7"})
    await settles(lambda: wall.evaluate("getComputedStyle(document.body).backgroundColor"), "rgb(255, 248, 231)")
    drawn = """([kind, width, quality]) => { const canvas = Object.assign(document.createElement("canvas"), { width });
        canvas.getContext("2d").fillRect(0, 0, 9, 9); return canvas.toDataURL(kind, quality).split(",")[1] }"""

    for width, kind in enumerate(("image/png", "image/jpeg", "image/webp"), 30):
        await t.ok("PUT", "logo", content=base64.b64decode(await wall.evaluate(drawn, [kind, width, 0.8])))
        await settles(lambda: wall.evaluate("document.querySelector('.logo').naturalWidth"), width)
        too_wide = base64.b64decode(await wall.evaluate(drawn, [kind, 4100, 0.8]))
        assert "4100×150" in (await t.problem("PUT", "logo", content=too_wide))["detail"]


async def test_an_enlarged_score_bug_keeps_both_sides_within_the_frame(one_server, open_page):
    t = await one_server.tournament("bridge-swiss-teams", ["Old Town Trumps", "The Northgate Finessers"])
    await t.play_round(["104-60"])

    page = await open_page(address(t, "overlay/scorebug?scale=2"), viewport=FULL_HD)

    await says(page, ".side .score", "104", "60")
    cut = """all => all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.className)"""
    await settles(lambda: page.eval_on_selector_all(".graphic, .side, .side .score", cut), [])
