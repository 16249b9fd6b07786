"""A screen says what it shows, whose it is and how old, in type that can be read."""

from playwright.async_api import expect

from tests.support.screens import FULL_HD, address, says, two_winner_mitchell

PORTRAIT = {"width": 1080, "height": 1920}


async def test_whatever_ranks_a_category_names_it(one_server, open_page):
    field = [{"name": "Ana", "categories": ["U12"]}, "Bo"]
    t = await one_server.tournament(entrants=field, rules={"public_categories": ["U12"]})
    await t.play_round()
    page = await open_page(address(t, "wall?view=podium&beside=standings&category=U12"), viewport=FULL_HD)
    await says(page, "section h2", "Leading · U12", "Standings · U12")
    await page.goto(address(t, "overlay/leaderboard?category=U12"))
    await expect(page.locator(".stage")).to_contain_text("U12 · Standings")


async def test_a_posted_mitchell_keeps_its_two_directions(one_server):
    t = await two_winner_mitchell(one_server)
    await t.do("publish_standings")
    (posted,) = (await t.get("publications"))["publications"]
    rows = (await t.get(f"publications/{posted['position']}"))["rows"]
    assert [(row["division"], row["rank"]) for row in rows] == [(way, n) for way in ("NS", "EW") for n in (1, 2, 3)]


async def test_forfeits_leave_the_names_up_until_a_game_is_played(one_server, open_page):
    t = await one_server.tournament(entrants=27)
    await t.start_round()
    await t.do([{"type": "record_result", "match": f"1.{n}", "result": r} for n, r in enumerate(["+-", "-+", "--"], 1)])
    page = await open_page(address(t, "wall"), viewport=FULL_HD)
    await says(page, "section h2", "Pairings by name")
    await t.do("record_result", match="1.4", result="1-0")
    await says(page, "section h2", "Still playing", "Standings")


async def test_the_longest_announcement_is_whole_and_partners_are_large(one_server, open_page):
    pairs = [f"Maximiliane Ramachandran{n} / Konstantinos Wojciechowski" for n in range(8)]
    t = await one_server.tournament("badminton-swiss", pairs)
    await t.start_round()
    await t.do("announce", text=("Lunch is served downstairs. " * 80)[:2000])
    for viewport in (PORTRAIT, FULL_HD):
        page = await open_page(address(t, "wall"), viewport=viewport)
        await expect(page.locator("[data-view=pairings] .name.fit")).to_have_count(8)
        assert await page.locator(".announcement").evaluate("(box) => box.scrollHeight <= box.clientHeight")
        sizes = await page.locator("main bdi").evaluate_all(
            "(all) => all.map((each) => parseFloat(getComputedStyle(each).fontSize))"
        )
        assert min(sizes) >= 22  # a fiftieth of the screen's shorter side


async def test_a_delayed_screen_says_so_also_after_a_reload_with_nothing_stored(one_server, open_page):
    t = await one_server.tournament(entrants=4)
    late, page = await t.link("viewer", delay=900), await open_page()
    for path, badge in (("/wall", ".behind"), ("", ".connection")):
        await page.goto(f"{t.url}/t/{t.id}{path}#token={late.token}")
        await says(page, badge, "Delayed 15 min")
        await page.evaluate("localStorage.clear()")
        await page.reload()
        await says(page, badge, "Delayed 15 min")

    await page.goto(f"{t.url}/t/{t.id}?x")
    await says(page, ".connection", "Live")
    await t.ok("PUT", "public-delay", json={"delay": 45})
    await says(page, ".connection", "Delayed 45 s")


async def test_the_score_bug_keeps_to_its_table_until_the_delay_lets_the_featured_match_through(one_server, open_page):
    t = await one_server.tournament(entrants=4)
    await t.play_round("1-0", [["ana", "bo"], ["cy", "di"]])
    await t.ok("PATCH", "producer", json={"delay": 2, "match": "1.2"})
    page = await open_page(address(t, "overlay/scorebug"), viewport=FULL_HD)
    await says(page, ".side bdi", "Cy", "Di")
    await page.evaluate(
        """() => { const bug = document.querySelector(".graphic"); window.blank = false;
        new MutationObserver(() => blank ||= bug.matches(".off")).observe(bug, { attributes: true }) }"""
    )
    await t.start_round([["ana", "cy"], ["bo", "di"]])
    await t.ok("PATCH", "producer", json={"match": "2.2"})
    await says(page, ".side bdi", "Bo", "Di")
    assert not await page.evaluate("blank")
