"""A bridge club's night, at the desk and on the phones."""

from playwright.async_api import expect

from tests.support.console import PHONE, Console, ctx, press, scores, shows, table_phone


async def test_a_new_movement_has_travelling_boards_and_a_card_for_its_half_table(one_server, open_page):
    console = await Console.create(open_page, one_server, "Tuesday", "Bridge", "Mitchell pairs", {})
    await console.paste("\n".join(f"Pair {letter}" for letter in "ABCDEFGHI"), "Pair I")
    await console.start_round(1)
    await console.page.locator('[id="boards-1.2"]').click()
    await expect(console.dialog.get_by_label("Board 4 at table 2")).to_be_visible()

    await console.page.goto(f"{one_server.url}/t/{console.id}/print/tables")
    await expect(console.page.locator(".table-card")).to_have_count(5)


async def test_the_slips_of_a_club_night_are_mended_with_buttons(one_server, open_page):
    tournament = await one_server.tournament("bridge-howell", entrants=["A", "B", "C", "D"], rules={"boards": 2})
    await tournament.start_round()
    lines = [(1, 1, "4S N ="), (2, 2, "3NT N =")]
    await tournament.do([{"type": "record_board", "table": at, "board": n, "result": r} for at, n, r in lines])
    console = await Console.of(open_page, tournament)

    async def mend(button, confirm):
        await console.page.locator('[id="boards-1.1"]').click()
        await console.choose(button)
        await console.choose("Show what changes")
        await shows(console.dialog, "Places that move")
        await console.choose(confirm)
        await expect(console.dialog.get_by_label("Board 1 at table 1")).to_be_visible()
        await console.choose("Close")

    await mend("Entered on the wrong board", "Move the result")
    assert await scores(tournament) == {"A": 100, "B": 0, "C": 0, "D": 100}
    await mend("Sat the wrong way round", "Confirm")
    assert await scores(tournament) == {"A": 0, "B": 100, "C": 0, "D": 100}

    phone = await table_phone(open_page, tournament, 1)
    await press(phone, "Board 2 is wrong")
    await press(phone, "Passed out")
    await press(phone, "Yes, send it")
    await shows(phone, "the director decides")
    await shows(console.page, "board 2: pass, not 4S N = as recorded")
    await console.press("Accept")
    await console.choose("Confirm the correction")
    await expect(console.dialog).to_have_count(0)
    assert await scores(tournament) == {"A": 100, "B": 0, "C": 100, "D": 0}


async def test_at_half_time_every_screen_has_the_score_and_the_next_seats(one_server, open_page):
    tournament = await one_server.tournament("bridge-round-robin-halves", entrants=["Aces", "Kings"])
    await tournament.start_round()
    console = await Console.of(open_page, tournament)
    await shows(console.page, "first half")
    await console.key_in("1.1", "12-5")
    await shows(console.page, "Half time 12–5")

    phone = await table_phone(open_page, tournament, 2)
    await shows(phone, "Kings 5, Aces 12")
    await shows(phone, "Aces, pair 2: table 2 EW, boards 5–8")
    for path, seat in (
        ("/player/aces", "Pair 2: East-West at table 2, boards 5–8"),
        ("#pairings", "Pair 2 at 2 EW"),
        ("/wall?view=pairings", "1 NS, 2 EW"),
    ):
        await phone.goto(f"{tournament.url}/t/{tournament.id}{path}")
        for text in ("Half time 12–5", ", half time", seat):
            await shows(phone, text)


async def test_a_triple_is_listed_in_order_of_play(one_server, open_page):
    tournament = await one_server.tournament("bridge-swiss-teams", entrants=["A", "B", "C"])
    await tournament.start_round([["a", "b", "c"]])
    phone = await ctx(open_page, tournament, f"/t/{tournament.id}/player/a", PHONE)

    await expect(phone.locator(".now li")).to_have_text(
        [
            "Pair 1: North-South at table 1, boards 9–12",
            "Pair 2: East-West at table 2, boards 1–4",
            "Pair 1: North-South at table 1, boards 1–4",
            "Pair 2: East-West at table 3, boards 9–12",
        ]
    )


async def test_the_grid_for_teams_of_eight_fits_a_laptop(one_server, open_page):
    tournament = await one_server.tournament("bridge-big-teams", entrants=["Northumberland", "Gloucestershire"])
    await tournament.start_round()
    console = await Console.of(open_page, tournament)
    await console.page.locator('[id="boards-1.1"]').click()

    assert await console.dialog.locator(".scroll").evaluate("grid => grid.scrollWidth <= grid.clientWidth")


async def test_vps_that_another_desk_has_just_stated_are_not_overwritten(one_server, open_page):
    tournament = await one_server.tournament("bridge-head-to-head", entrants=["A", "B"])
    await tournament.start_round()
    await tournament.do("record_result", match="1.1", result="20-10")
    await tournament.do("state_vps", match="1.1", vps=[12, 8])
    console = await Console.of(open_page, tournament)

    async def begin_to_state():
        await console.press("More for A – B")
        await console.choose("Set the VPs")
        for name, typed in {"vps-0": "15", "vps-1": "5", "reason": "A ruling"}.items():
            await console.dialog.locator(f'[name="{name}"]').fill(typed)

    await begin_to_state()
    await tournament.do("state_vps", match="1.1", vps=[17, 3])
    await console.choose("Show what changes")
    await shows(console.dialog, "is now “17, 3”")
    await console.choose("Cancel")
    await begin_to_state()
    await console.choose("Show what changes")
    await console.choose("Confirm")
    await expect(console.dialog).to_have_count(0)
    assert await scores(tournament) == {"A": 15, "B": 5}
