"""A knockout at the desk, and its bracket in every outlet."""

import io
import zipfile

from playwright.async_api import expect

from tests.browser.test_paper import faults_in_print, opened, person
from tests.support.browser import accessibility_faults
from tests.support.console import Console, ctx, press, shows
from tests.support.screens import AWKWARD, FULL_HD, address, says

KNOCKOUT = {"pairing": "knockout", "tiebreaks": []}
CUT_OFF = """() => [...document.querySelectorAll(".bout-name")].filter((name) => {
    const { right, bottom } = name.getBoundingClientRect();
    return right > innerWidth || bottom > innerHeight || name.scrollWidth > name.clientWidth + 1;
}).map((name) => name.textContent)"""


async def test_a_director_swaps_lines_publishes_and_settles_a_level_match(one_server, open_page):
    t = await one_server.tournament(entrants=["Ana", "Bo", "Cy", "Di", "Ed"], rules=KNOCKOUT)
    console = await Console.of(open_page, t)
    page = console.page
    await console.press("Make the draw")
    for name in ("Ana", "Ed"):
        await page.locator(".draft .branch.first").get_by_role("button", name=name).click()
    await says(page, '.draft [data-match="1.2"] button', "Di", "Ana")
    await console.press("Publish the draw")

    # Bo and Cy have byes, so their second-round match is open beside the only one of the first round.
    await console.key_in("2.2", "0-1")
    await console.key_in("1.2", "1/2-1/2")
    await press(page.get_by_role("group", name="Who goes on?"), "Ana")
    await expect(console.result("2.1")).to_have_accessible_name("Result of Ed – Ana")
    await expect(page.get_by_role("button", name="Pair")).to_have_count(0)
    assert await accessibility_faults(page) == []

    await shows(await ctx(open_page, t.public, f"/t/{t.id}/player/cy"), "the winner of Ed v Ana")


async def test_every_outlet_follows_a_result_and_keeps_names_as_text(one_server, open_page):
    field = [{"entrant": f"p{n}", "name": name} for n, name in enumerate(AWKWARD)]
    t = await one_server.tournament(entrants=field, rules=KNOCKOUT)
    await t.start_round()
    await t.do("record_result", match="1.1", result="1-0")
    pages = [await open_page(viewport=FULL_HD) for _ in range(2)]
    await pages[0].goto(address(t, "wall"))
    await pages[1].goto(address(t, "overlay/draw"))
    public = await ctx(open_page, t.public, f"/t/{t.id}")
    await public.evaluate(
        """async (id) => { await import("/static/embed.js");
        document.body.insertAdjacentHTML("beforeend", `<roundbook-draw tournament="${id}"></roundbook-draw>`) }""",
        t.id,
    )
    await t.do("record_result", match="1.2", result="0-1")

    for page, names in [*((page, "bdi") for page in pages), (public, "a"), (public, "bdi")]:
        await says(page, f'[data-match="2.1"] {names}', AWKWARD[0], AWKWARD[2])
    site = zipfile.ZipFile(io.BytesIO((await t.request("GET", "exports/site")).content))
    assert site.read("draw.html").decode().count("&lt;b&gt;A&amp;B&lt;/b&gt;") == 2


async def test_long_doubles_names_are_whole_on_a_wall_and_on_paper(one_server, open_page):
    field = [f"{person(n)} / {person(n + 1)}" for n in range(40)]
    t = await one_server.tournament("badminton-knockout", field, rules={"bracket": "double"})
    await t.start_round()
    page = await open_page(viewport=FULL_HD)
    await page.goto(address(t, "wall?view=draw"))
    await says(page, "section h2", "Main draw, part 1 of 5")
    assert await page.evaluate(CUT_OFF) == []

    text = await opened(page, t, "draw")
    assert all(name in " ".join(text.split()) for name in field)
    assert await faults_in_print(page, text, "Letter") == []


async def test_a_small_bracket_takes_the_height_of_one_sheet(one_server, open_page):
    t = await one_server.tournament("badminton-knockout", 8)
    await t.start_round()
    page = await open_page()

    await opened(page, t, "draw")

    millimetres = (await page.locator(".draw").bounding_box())["height"] * 25.4 / 96
    assert 200 < millimetres < 279 - 2 * 12  # Letter, less its margins.
