"""Two sessions with handicaps and hands, from the console to a player's phone."""

from playwright.async_api import expect

from tests.support.bridge_sessions import HANDS
from tests.support.console import PHONE, Console, ctx, press, shows


async def test_a_club_runs_two_sessions_with_handicaps_and_hands(one_server, open_page):
    tournament = await one_server.tournament("bridge-howell", entrants=["A", "B", "C", "D"], rules={"boards": 1})
    for board in (1, 2, 3):
        await tournament.start_round()
        lines = ((1, "4S N ="), (2, "4S N -1"))
        await tournament.do([{"type": "record_board", "table": at, "board": board, "result": r} for at, r in lines])
    console = await Console.of(open_page, tournament)

    await console.press("Load the hands…")
    file = {"name": "hands.pbn", "mimeType": "text/plain", "buffer": f'[Board "1"]\n[Deal "{HANDS}"]\n'.encode()}
    await console.dialog.get_by_label("PBN file").set_input_files(file)
    await console.choose("Load them")
    await shows(console.toast, "The hands of 1 board were added")
    await console.press("Handicaps…")
    await console.dialog.get_by_role("textbox").first.fill("4,5")
    await console.choose("Save")
    await shows(console.toast, "Handicaps were set for 1 pair")
    await console.press("Strata…")
    await console.dialog.get_by_label("Limits").fill("300 1000")
    await console.choose("Save")
    await expect(console.dialog).to_have_count(0)
    await console.press("Add a session or a final…")
    await console.choose("Add it")
    await console.press("Qualify 4 for Session 2")
    await console.page.wait_for_url("**section=session-2*")

    table = await tournament.get("standings", section="session-2", category="Handicap")
    first = next(row for row in table["rows"] if row["name"] == "A")
    assert round(first["score"] - first["tiebreaks"]["session_main"], 1) == 4.5
    assert (await tournament.get(section="session-2"))["categories"][-2:] == ["Stratum B", "Stratum C"]

    phone = await ctx(open_page, tournament, f"/t/{tournament.id}/player/a", PHONE)
    await phone.get_by_text("Board by board").click()
    await press(phone, "Board 1: hands and traveller")
    await shows(phone.get_by_role("group", name="North"), "AKQJ1098765432")


async def test_the_first_sessions_page_leads_to_the_overall_ranking(one_server, open_page):
    t = await one_server.tournament("bridge-howell", 4)
    await t.start_round()
    source = {"from": {"section": "main", "rest": True, "carry_over": "boards"}}
    await t.do("add_section", section="two", name="Evening", preset="bridge-howell", **source)
    page = await ctx(open_page, t.public, f"/t/{t.id}", PHONE)
    await t.do("qualify", section="two", force=True)

    await page.get_by_text("The overall ranking is in").get_by_role("link", name="Evening").click()
    await page.wait_for_url("**section=two#standings")
