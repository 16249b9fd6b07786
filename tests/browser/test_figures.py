"""The pages write figures as the service does, and read typed ones as their users meant them."""

import random

import msgspec
from playwright.async_api import expect

from roundbook.domain.catalog import PRESETS
from roundbook.projections import figures
from roundbook.projections.standings import standings
from tests.support.chance import history_of
from tests.support.console import Console
from tests.support.figures import WRITTEN, posted, read

ASKS = "asks"
TYPED = {
    "numberIn": {
        **dict.fromkeys(["2.5", "2,5", "2½", "2 ½", "2 1/2", "+2.50", "２．５"], 2.5),
        **dict.fromkeys(["1000", "1 000", "1\u202f000", "1'000", "1,000.00", "1.000,00"], 1000),
        **dict.fromkeys(["1,000", "1.250", "0x10", "1e3", "1,2,3", "1 00", "-", "2.5½", "1,000,5"], ASKS),
        "−½": -0.5,
        "-1,5": -1.5,
        "0,125": 0.125,
        "1,000,000": 1_000_000,
        " ": None,
    },
    "amountIn": {"1,000": 1000, "1.000": 1000, "12,500": 12_500, "12,50": 12.5, "1,000.5": 1000.5, "33.333": ASKS}
    | {"£1,000": 1000, "12,50 €": 12.5, "£": ASKS},
    "ratingIn": {"1,850": 1850, "1.850": 1850, "2 100": 2100, "3,125": 3.125, "4,25": 4.25, "2,100": ASKS},
    "countIn": {"1,000": 1000, "2,5": ASKS, "0": ASKS},
    "wholeIn": {"1,800": 1800, "0": 0, "1,5": ASKS},
}


async def test_the_pages_write_every_figure_as_the_service_does(one_server, open_page):
    page, chance = await open_page(f"{one_server.url}/health"), random.Random(1)
    values = [chance.randint(-20_000, 200_000) / chance.choice([2, 100, 200, 10_000]) for _ in range(3000)]
    cases = [[value, chance.choice([0, 2])] for value in values] + [[value, decimals] for value, decimals, _ in WRITTEN]
    written = await page.evaluate(
        """async (cases) => {
            const { inFull, number, score } = await import("/static/figures.js");
            return cases.map(([value, decimals]) => [inFull(value), number(value, decimals), score(value, decimals)]);
        }""",
        cases,
    )
    assert written == [[figures.in_full(case[0]), figures.number(*case), figures.score(*case)] for case in cases]

    for preset in PRESETS:
        table = standings(history_of(preset, 0).state)
        drawn = await page.evaluate(
            """async (table) => {
                const kit = await import("/static/kit/tables.js"), audit = await import("/static/audit/tables.js");
                return [kit.standingsTable(table, kit.plainName), audit.standingsTable(table)].map((each) =>
                    [...each.querySelectorAll("tbody tr:not(.division)")].map((row) =>
                        [...row.cells].map((td) => td.textContent)));
            }""",
            msgspec.json.decode(msgspec.json.encode(table)),
        )
        wanted = [[posted(read(r.score), table.score_decimals), *map(read, r.tiebreaks.values())] for r in table.rows]
        for rows in drawn:
            if any(row.reached for row in table.rows):  # a knockout says how far each got, in place of a score
                assert [row[-len(wanted[0])] for row in rows] == [row.reached or "" for row in table.rows], preset
                continue
            assert [[read(cell) for cell in row[-len(wanted[0]) :]] for row in rows] == wanted, preset


async def test_a_typed_number_is_read_as_it_was_meant_or_asked_about(one_server, open_page):
    page = await open_page(f"{one_server.url}/health")
    got = await page.evaluate(
        """async (typed) => {
            const forms = await import("/static/kit/typed.js");
            const read = (reader, text) => {
                try { return forms[reader](text, "field"); } catch (error) { return error.field && "asks"; }
            };
            return Object.fromEntries(typed.map(([name, texts]) => [name, texts.map((text) => read(name, text))]));
        }""",
        [[reader, list(cases)] for reader, cases in TYPED.items()],
    )
    assert {reader: dict(zip(TYPED[reader], got[reader], strict=True)) for reader in TYPED} == TYPED


async def test_a_prize_typed_after_the_finish_is_a_thousand_and_is_saved_only_after_a_warning(one_server, open_page):
    t = await one_server.tournament(entrants=2, rules={"prizes": [{"title": "First", "amount": 5}]})
    await t.play_round()
    finished = await t.do("finish")
    console = await Console.of(open_page, t, "Finish")
    await console.page.get_by_text("Edit prizes and categories").click()
    await console.page.get_by_label("Amount").fill("1,000")
    await console.press("Save the prizes")
    await expect(console.dialog).to_contain_text("published anew")
    assert (await t.get("standings"))["position"] == finished["position"]

    await console.choose("Save and publish again")
    await expect(console.dialog).to_have_count(0)
    assert (await t.get("prizes"))["awards"][0]["winners"][0]["amount"] == 1000
