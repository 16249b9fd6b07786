"""The oldest browsers, imitated by taking from today's Chromium what they lack. `npm run floor` checks the syntax."""

from playwright.async_api import expect

from tests.support.screens import address, says

AT_THE_FLOOR = """
for (const name of ["at", "findLast", "toReversed"]) delete Array.prototype[name];
for (const name of ["showModal", "close"]) delete HTMLDialogElement.prototype[name];
for (const each of [Element, DocumentFragment]) delete each.prototype.replaceChildren;
delete HTMLFormElement.prototype.requestSubmit; delete AbortSignal.timeout; delete window.structuredClone;
"""


async def test_the_pages_work_without_the_newer_built_ins(one_server, open_page):
    t, page = await one_server.tournament(entrants=4), await open_page()
    await page.add_init_script(AT_THE_FLOOR)
    await page.goto(address(t, "wall"))
    await says(page, "section h2", "Entrants")

    await page.goto(address(t, f"console?token={t.token}#screens"))
    await page.get_by_role("button", name="Delay the public").click()
    await page.get_by_role("dialog").get_by_label("Seconds").fill("45")
    await page.keyboard.press("Enter")
    await expect(page.locator("dialog, .backdrop")).to_have_count(0)
    assert await t.get("public-delay") == {"delay": 45}


async def test_an_older_browser_is_told_so_except_on_air(one_server, open_page):
    t, page = await one_server.tournament(entrants=4), await open_page()
    await page.add_init_script("delete String.prototype.replaceAll")
    await page.route(lambda url: url.endswith(".js") and "too-old" not in url, lambda route: route.abort())
    for path in ("wall", "console"):
        await page.goto(address(t, path))
        await expect(page.get_by_role("alert")).to_contain_text("too old")
    await page.goto(address(t, "overlay/leaderboard"))
    assert (await page.inner_text("body")).strip() == ""
