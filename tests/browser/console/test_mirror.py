"""Setting a mirror up, its poster, and taking over from it, by clicks."""

from playwright.async_api import expect

from tests.support.browser import accessibility_faults
from tests.support.console import Console, ctx, press, shows


async def test_a_volunteer_pastes_one_link_and_a_spare_laptop_takes_over(start_server, open_page, one_server, long):
    hall = await start_server(public_url="http://hall.test")
    t = await hall.tournament(entrants=4)
    host = await ctx(open_page, one_server, "/mirrors")
    await host.get_by_label("Whose laptop is it for?").fill("Eva")
    await press(host, "Make a link for mirroring")
    link = await host.get_by_label("Link", exact=True).input_value()

    console = await Console.of(open_page, t, "Screens")
    field = console.page.get_by_label("The mirror’s link")
    await field.fill("http://results.invalid/#mirror=rb_1")
    await console.press("Start mirroring")
    await shows(console.page, "Use https://")
    await field.fill(link)
    assert link.partition("=")[2] not in await console.page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    await console.press("Start mirroring")
    await shows(console.page, "Mirror: current")

    poster = await ctx(open_page, t, f"/t/{t.id}/print/poster")
    await expect(poster.locator(".poster code")).to_have_text(
        [f"{site}/t/{t.id}" for site in (one_server.url, "http://hall.test")]
    )

    if long:
        await take_over(open_page, await start_server(), one_server, t, console)


async def take_over(open_page, spare, one_server, t, console):
    page = await ctx(open_page, spare, "/mirrors")
    await page.get_by_label("sign-in link for the mirror").fill(f"{one_server.url}/#token={one_server.token}")
    await page.get_by_label("The tournament’s id").fill(t.id)
    await press(page, "Take over")
    await press(page, "Take it over")
    await shows(page, "Mirror: current")
    assert await accessibility_faults(console.page) == []
    await t.do("enter", name="Too late")
    await shows(console.page, "another laptop has taken the tournament over")
