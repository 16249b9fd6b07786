"""The home page, named screens, and the elements for other sites."""

from roundbook.service.access.programmes import Programme, Slot
from tests.support.browser import accessibility_faults
from tests.support.screens import AWKWARD, address, level_on_points, says, settles


async def test_a_sign_in_link_opens_its_private_tournament_and_leaves_the_address(start_server, open_page):
    server = await start_server()
    await server.tournament(name="<b>Open</b>", entrants=AWKWARD)
    closed = await server.tournament(name="Closed", private=True)
    page = await open_page(f"{server.url}/#token=wrong")
    await page.get_by_text("This token is not known").wait_for()
    await says(page, "article h2", "<b>Open</b>")
    await says(page, "article bdi", *AWKWARD[:3])

    await page.goto(f"{server.url}/#token={(await closed.link('director')).token}")

    await says(page, "article h2", "<b>Open</b>", "Closed")
    assert await page.get_by_role("link", name="Console").get_attribute("href") == f"/t/{closed.id}/console"
    assert page.url == f"{server.url}/"
    assert await accessibility_faults(page) == []
    await page.get_by_role("button", name="Sign out").click()
    await says(page, "article h2", "<b>Open</b>")


async def test_a_director_names_a_screen_sees_it_come_alive_and_changes_what_it_shows(start_server, open_page):
    server = await start_server()
    t = await server.tournament(entrants=4)
    television = await open_page(f"{server.url}/screen/main-hall")
    await television.get_by_text('There is no screen called "main-hall" yet').wait_for()
    console = await open_page(f"{server.url}/#token={(await t.link('director')).token}")
    await console.get_by_role("button", name="Sign out").wait_for()
    await console.evaluate(
        """async (tournament) => { await import("/static/screens/manager.js");
        const manager = document.createElement("screen-manager");
        manager.setAttribute("tournament", tournament); document.querySelector("main").replaceChildren(manager) }""",
        t.id,
    )

    await console.get_by_label("Name a new screen").fill("Main hall")
    await console.keyboard.press("Enter")
    await says(television, "section h2", "Entrants")
    await console.get_by_label("Shows").select_option("announcements")

    await says(television, "section h2", "Announcements")
    await says(console, "screen-manager .badge", "Alive")
    assert await accessibility_faults(console) == []


async def test_two_lines_on_another_site_give_a_live_table_and_clock(one_server, start_server, open_page):
    t = await level_on_points(one_server)
    page = await open_page(f"{(await start_server()).url}/api/v1/docs", bypass_csp=True)
    await page.set_content(
        f"""<script type="module" src="{t.url}/static/embed.js"></script>
        <roundbook-standings tournament="{t.id}"></roundbook-standings>
        <roundbook-pairings tournament="{t.id}"></roundbook-pairings>
        <roundbook-clock tournament="{t.id}"></roundbook-clock>"""
    )

    async def order():
        names = await page.locator("roundbook-standings td.name").all_text_contents()
        return [name for name in names if name in ("Zoe", "Abe", AWKWARD[2])]

    await settles(order, ["Zoe", "Abe"])
    await t.do("edit_entrant", entrant="abe", name=AWKWARD[2])
    await t.start_round([["abe", "zoe"], ["bo", "di"]])
    await t.do("record_result", match="3.1", result="1-0")
    await t.do([{"type": "start_clock", "seconds": 600}, {"type": "pause_clock"}])

    await settles(order, [AWKWARD[2], "Zoe"])
    await says(page, "roundbook-pairings td.middle", "1–0", "")
    await says(page, "roundbook-clock [role=timer]", "R3 · Paused 10:00")

    await page.locator("roundbook-standings").evaluate("(table) => table.setAttribute('top', 'ten')")
    await page.get_by_text("Check its address and its options.").wait_for()


async def test_a_wall_on_the_directors_laptop_shows_a_private_event_but_no_hidden_score(one_server, open_page):
    t = await one_server.tournament("bridge-round-robin", 2, private=True)
    (match,) = await t.start_round()
    await t.do([{"type": "record_board", "table": at["table"], "board": 1, "score": 420} for at in match["sittings"]])
    assert (await t.get("matches/1.1"))["facts"]["running"] == [0, 0]
    page = await open_page(address(t, "wall?view=pairings"))
    await page.get_by_text("This tournament is private.").wait_for()

    await page.goto(f"{address(t, '').partition('/t/')[0]}/#token={t.token}")
    await page.get_by_role("button", name="Sign out").wait_for()
    await page.goto(address(t, "wall?view=pairings"))

    await says(page, "main bdi", *match["names"])
    await says(page, ".line[data-key] .middle", "")


async def test_a_token_left_over_from_another_day_does_not_stop_a_wall(one_server, open_page):
    t = await one_server.tournament(entrants=2)
    page = await open_page()
    await page.add_init_script("""localStorage.setItem("roundbook.tokens", '{"*": "yesterdays"}')""")

    await page.goto(address(t, "wall"))

    await says(page, "main bdi", "Ana", "Bo")


async def test_a_screens_link_serves_every_view_of_a_private_event_until_the_console_revokes_it(
    start_server, open_page
):
    server = await start_server()
    t = await server.tournament(entrants=2, private=True)
    await t.ok("PUT", "screens/foyer", json={"slots": [{"tournament": t.id}]})
    console = await open_page(f"{server.url}/t/{t.id}/console#token={server.token}")
    await console.get_by_role("link", name="Screens").click()
    await console.get_by_role("button", name="Add a viewer's link").click()
    television = await open_page(await console.locator("screen-manager a[href*=token]").get_attribute("href"))
    await says(television, "main bdi", "Ana", "Bo")

    asked = await television.evaluate(
        """async () => { const { VIEWS, AUTOMATIC } = await import("/static/screens/panes.js");
        const topics = (views) => views.flatMap((view) => VIEWS[view].topics());
        return [["auto", topics([...AUTOMATIC, "courts", "next", "fixtures"])],
            ...Object.keys(VIEWS).map((view) => [view, topics([view])])] }"""
    )
    for view, topics in asked:
        needed = {each.partition(":")[0] for each in topics} | {
            "overview",
            "sections",
            "clock",
            "announcements",
            "look",
        }
        assert Programme((Slot(t.id, view),)).topics(t.id) == needed
    await t.ok("PUT", "screens/foyer", json={"slots": [{"tournament": t.id, "view": "crosstable"}]})
    await says(television, "section h2", "Crosstable")

    await console.get_by_role("button", name="Revoke the link of screen foyer").click()
    await television.get_by_text("This link has been revoked").wait_for()
