"""A dispute, from the complaint to the signed report, in a real browser."""

import pytest
from playwright.async_api import expect

from tests.support.browser import accessibility_faults

expect.set_options(timeout=30_000)


async def test_a_wrong_result_of_round_2_is_found_in_round_5_previewed_and_corrected(one_server, open_page, tmp_path):
    t = await one_server.tournament(entrants=12, name="Winter <b>Open</b>")
    rounds = [await t.play_round() for _ in range(4)]
    posted = await t.do("publish_standings")
    await t.start_round()
    winner, loser = rounds[1][0]["names"]
    scores = {row["name"]: row["score"] for row in (await t.get("standings"))["rows"]}
    director = await t.link("director", "Dagny")
    page = await open_page(f"{one_server.url}/t/{t.id}/audit#token={director.token}")

    def points(name, within="#table"):
        row = page.locator(f'{within} tr[data-entrant="{name.lower()}"]')
        return row.locator("td.strong")

    await page.get_by_label("Entrant").select_option(loser.lower())
    await expect(page.locator(".log")).to_contain_text(f"Match 2.1: {winner} beat {loser}, 1-0.")

    await page.get_by_role("button", name="Disputes").click()
    await page.get_by_role("button", name="Lodge a dispute").click()
    await page.get_by_role("combobox", name="Round", exact=True).select_option("2")
    await page.get_by_role("combobox", name="Match").select_option("2.1")
    await page.get_by_label("Grounds").fill("Both sheets say 0-1")
    await page.get_by_role("button", name="Lodge", exact=True).click()
    await expect(page.locator("#table .badge", has_text="disputed")).to_have_count(2)

    await page.get_by_label("Right result").fill("2-0")
    await page.get_by_role("button", name="Preview").click()
    await expect(page.locator(".dispute")).to_contain_text("is not a chess result")
    await page.get_by_label("Right result").fill("0-1")
    await page.get_by_role("button", name="Preview").click()
    await expect(page.locator(".outcome")).to_contain_text(f"{scores[loser]} → {scores[loser] + 1}")
    await expect(page.locator(".outcome")).to_contain_text("Round 3 would have had")
    await expect(points(loser)).to_have_text(str(scores[loser]))
    assert await accessibility_faults(page) == []
    await page.screenshot(path=tmp_path / "preview.png", full_page=True)

    await page.get_by_label("Reasons for the decision").fill("The sheets agree")
    await page.get_by_role("button", name="Uphold and correct").click()
    await expect(points(loser)).to_have_text(str(scores[loser] + 1))
    await expect(page.locator("#table .badge", has_text="disputed")).to_have_count(0)

    await page.get_by_role("button", name="Posted").click()
    await page.locator("summary", has_text="Posted after round 4").click()
    await expect(points(loser, "details")).to_have_text(str(scores[loser]))
    await expect(page.locator("code")).to_have_text(posted["receipt"])
    await page.get_by_label("Position in the log").fill(str(posted["position"]))
    await expect(points(loser)).to_have_text(str(scores[loser]))
    await page.get_by_role("button", name="Compare from here").click()
    await page.get_by_role("button", name="Now", exact=True).click()
    await expect(page.locator("table.moves")).to_contain_text(loser)
    await page.screenshot(path=tmp_path / "posted.png", full_page=True)

    await page.get_by_role("button", name=f"Why? {loser}").click()
    await expect(page.locator("dialog .verdict")).to_contain_text(loser)
    await expect(page.locator("dialog svg")).to_be_visible()
    assert await accessibility_faults(page) == []
    await page.screenshot(path=tmp_path / "why.png")

    await page.goto(f"{one_server.url}/t/{t.id}/audit?report=1")
    for words in ("Winter <b>Open</b>", "Both sheets say 0-1", "Decision: upheld", "Dagny", posted["receipt"]):
        await expect(page.locator(".report")).to_contain_text(words)
    await page.emulate_media(media="print")
    await page.screenshot(path=tmp_path / "report.png", full_page=True)


async def test_a_committee_tries_another_result_on_one_bridge_board(one_server, open_page):
    t = await one_server.tournament("bridge-head-to-head", entrants=2, rules={"boards": 1})
    await t.start_round()
    await t.do([{"type": "record_board", "table": table, "board": 1, "result": "4S N 10"} for table in (1, 2)])
    committee = await t.link("viewer", audit=True)
    page = await open_page(
        f"{one_server.url}/t/{t.id}/audit#token={committee.token}", viewport={"width": 390, "height": 800}
    )

    await page.get_by_role("button", name="What if").click()
    await page.get_by_role("combobox", name="Board").select_option(label="Board 1 at table 2")
    await page.get_by_label("Right result").fill("4S N 9")
    await page.get_by_role("button", name="Preview").click()
    await expect(page.locator(".outcome table")).to_contain_text("1 → 2")
    assert await page.evaluate("document.documentElement.scrollWidth") <= 390
    await page.get_by_role("button", name="Disputes").click()
    await expect(page.get_by_role("button", name="Lodge a dispute")).to_have_count(0)


async def test_a_committee_decides_and_the_report_credits_only_the_correction(one_server, open_page):
    t = await one_server.tournament(entrants=6)
    first, second, third = await t.start_round()
    await t.do("record_result", match="1.1", result="1-0")
    await t.do("lodge_dispute", match="1.1", grounds="Wrong way round")
    await t.do("correct_result", match="1.1", result="0-1", reason="The sheet")
    await t.do("record_result", match=second["match"], result="1-0")
    await t.do("lodge_dispute", match=second["match"], grounds="This one too")
    committee = await t.link("viewer", "The committee", audit=True)
    page = await open_page(f"{one_server.url}/t/{t.id}/audit?tab=disputes#token={committee.token}")
    for _ in range(2):
        await page.get_by_label("Reasons for the decision").last.fill("The sheets agree")
        left = await page.get_by_role("button", name="Uphold", exact=True).count()
        await page.get_by_role("button", name="Uphold", exact=True).last.click()
        await expect(page.get_by_role("button", name="Uphold", exact=True)).to_have_count(left - 1)

    await t.do("record_result", match=third["match"], result="1-0")
    desk = await open_page(f"{one_server.url}/t/{t.id}/audit?tab=disputes#token={one_server.token}")
    await desk.get_by_label("Right result").fill("1/2-1/2")
    await desk.get_by_role("button", name="Preview").click()
    await expect(desk.locator(".outcome table")).to_be_visible()
    await desk.get_by_role("button", name="Make the correction").click()
    await expect(desk.get_by_text("No correction has been made")).to_have_count(0)

    await page.goto(f"{one_server.url}/t/{t.id}/audit?report=1")
    await expect(page.locator(".report")).to_contain_text("The committee")
    scores = page.locator("table.moves tbody tr").filter(has=page.locator("td:last-child", has_text="→"))
    await expect(scores.locator("th")).to_contain_text(first["names"][::-1])
    await expect(scores).to_have_count(2)
    await page.goto(f"{one_server.url}/t/{t.id}/audit?report=2")
    await expect(page.locator("table.moves")).to_contain_text("1 → ½")


async def test_every_answer_has_an_address_and_a_true_label_on_a_phone(one_server, open_page, tmp_path):
    t = await one_server.tournament("chess-dutch", entrants=6, rules={"rounds": 4})
    winner, loser = (await t.play_round())[0]["names"]
    await t.start_round()
    await t.do("correct_result", match="1.1", result="0-1", reason="The sheet")
    phone = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
    page = await open_page(f"{one_server.url}/t/{t.id}/audit#token={one_server.token}", **phone)
    rounds, score = page.get_by_label("Rounds counted"), f'#table tr[data-entrant="{winner.lower()}"] td.strong'

    await rounds.select_option("1 then")
    await expect(page.locator(score)).to_have_text("1")
    await expect(page.get_by_role("button", name=f"Why? {winner}")).to_be_attached()
    assert await page.evaluate("document.documentElement.scrollWidth") <= 360
    await page.screenshot(path=tmp_path / "phone.png", full_page=True)
    await page.get_by_role("button", name=f"Why? {winner}").click()
    await page.get_by_label("Compare with").select_option(loser.lower())
    await expect(page.locator("dialog .verdict")).to_contain_text(f"{winner} is above {loser}")
    await page.screenshot(path=tmp_path / "why.png")
    assert one_server.token not in page.url
    other = await open_page(page.url)
    await expect(other.locator("dialog .verdict")).to_contain_text(f"{winner} is above {loser}")
    await expect(other.get_by_label("Rounds counted")).to_have_value("1 then")

    await page.get_by_role("button", name="Close").click()
    await page.get_by_role("button", name="Now", exact=True).click()
    await expect(page.locator(score)).to_have_text("0")
    await expect(rounds).to_have_value("1 now")

    await page.get_by_role("button", name="What if").click()
    await page.get_by_label("What if there were").select_option("A penalty or bonus")
    await page.get_by_label("Entrant").select_option(winner.lower())
    await page.get_by_label("Points").fill("2,5")
    await page.get_by_role("button", name="Preview").click()
    await expect(page.locator(".outcome")).to_contain_text("0 → 2½")
    await t.do("adjust_score", entrant=winner.lower(), points=1, reason="A ruling")
    await expect(page.locator(".outcome")).to_contain_text("1 → 3½")
    await page.reload()
    await expect(page.locator(".outcome")).to_contain_text("1 → 3½")
    assert await page.evaluate("document.documentElement.scrollWidth") <= 360
    await page.get_by_label("Points").fill("1")
    await expect(page.locator(".outcome")).to_be_empty()


@pytest.mark.parametrize("chosen", ["", "bo"])
async def test_a_filter_keeps_its_choice_when_the_field_changes(one_server, open_page, chosen):
    t = await one_server.tournament(entrants=4)
    page = await open_page(f"{t.url}/t/{t.id}/audit?entrant={chosen}")
    entrant = page.get_by_role("region", name="Evidence").get_by_role("combobox").first
    await expect(entrant).to_contain_text("Ana")

    await t.do("edit_entrant", entrant="ana", name="Anna")

    await expect(entrant).to_contain_text("Anna")
    await expect(entrant).to_have_value(chosen)
