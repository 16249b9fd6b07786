"""Groups into a knockout, from the console."""

from playwright.async_api import expect

from tests.support.console import Console, shows
from tests.support.screens import address

FIELD = ["Ana", "Bo", "Cy", "Di", "Eva", "Finn"]


async def test_groups_are_set_up_played_and_sent_on_to_a_knockout(one_server, open_page):
    t = await one_server.tournament(entrants=FIELD, preset="badminton-groups", rules={"best_of": 1})
    console = await Console.of(open_page, t)
    await console.press("Groups into a knockout…")
    await console.choose("Add the stage")
    await shows(console.page, "Qualifying for Finals")
    await console.press("Pair round 1")
    await shows(console.page.locator(".draft"), "Group B")
    await console.press("Publish all rounds")
    await shows(console.next, "Waiting for")

    seeds = {name.lower(): seed for seed, name in enumerate(FIELD)}
    matches = [each for n in (1, 2, 3) for each in (await t.get(f"rounds/{n}"))["matches"] if len(each["sides"]) == 2]
    for match in matches:
        first, second = (seeds[side] for side in match["sides"])
        await t.do("record_result", match=match["match"], result="21-10" if first < second else "10-21")

    wall = await open_page()
    await wall.goto(address(t, "wall?view=standings"))
    await shows(wall, "Di → Finals")
    await console.tab("Standings")
    await shows(console.page, "Group B")
    await expect(console.page.get_by_text("→ Finals")).to_have_count(4)

    await console.tab("Run")
    await console.press("Qualify 4 for Finals")
    await console.page.wait_for_url("**/console?section=finals#run")
    await shows(console.page, "Who qualified")
    finals = await t.get("entrants", section="finals")
    assert sorted(each["name"] for each in finals["entrants"]) == ["Ana", "Bo", "Cy", "Di"]
    assert (await t.get("rules", section="finals"))["rules"]["best_of"] == 1
