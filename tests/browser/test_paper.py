"""Every sheet, printed to PDF and read back: no word may be broken or clipped."""

import re
import subprocess
from collections import Counter

import pytest

from tests.support.needs import program

GIVEN = ["Maximiliane", "Jean-Christophe", "Wolfgang", "Konstantinos", "Bo"]
FAMILY = ["Ramachandran", "Featherstonehaugh", "Papadimitrakopoulos", "Wojciechowski-Lindqvist", "Ek", "Nepomniachtchi"]
TIEBREAKS = ["BH/C1", "BH", "SB", "DE", "WIN", "ARO", "PS"]
EVERY_SPORT = ["pairings", "names", "slips", "tables", "standings", "crosstable", "prizes", "poster"]
MARGIN_PT = 12 / 25.4 * 72
WORD = re.compile(r'<word xMin="([\d.]+)" yMin="[\d.]+" xMax="([\d.]+)" yMax="[\d.]+">(.*?)</word>')


def person(n):
    return f"{GIVEN[n % 5]} {FAMILY[n % 6]}{n}"


async def played(server, preset, count, rounds):
    pairs = not preset.startswith("chess")
    field = [
        {
            "name": f"{person(n)} & {person(n + 1)}" if pairs else person(n),
            "club": "Schachgesellschaft Oberschleissheim",
            "rating": 2400 - n,
            "categories": ["Veterans" if n % 3 else "Juniors"],
        }
        for n in range(count)
    ]
    rules = {} if pairs else {"tiebreaks": TIEBREAKS, "rounds": 9}
    name = "Landesschnellschachmannschaftsmeisterschaft Baden-Wurttemberg"
    t = await server.tournament(preset, field, name=name, rules=rules)
    for _ in range(rounds):
        await t.play_round("1/2-1/2")
    await t.start_round()
    return t


async def opened(page, t, sheet):
    await page.goto(f"{t.url}/t/{t.id}/print/{sheet}{'&' if '?' in sheet else '?'}token={t.token}")
    return await page.locator(".paper").inner_text()


async def faults_in_print(page, text, paper):
    """The sheet's words that the PDF lacks, and those that it has outside the margins."""
    pdf = await page.pdf(format=paper, prefer_css_page_size=True)
    read = subprocess.run([program("pdftotext"), "-bbox", "-", "-"], input=pdf, capture_output=True, check=True)  # noqa: ASYNC221
    printed, outside = Counter(), []
    for part in read.stdout.decode().split('<page width="')[1:]:
        width = float(part.partition('"')[0])
        for left, right, word in WORD.findall(part):
            printed.update(words(word.replace("&amp;", "&")))
            if float(left) < MARGIN_PT - 2 or float(right) > width - MARGIN_PT + 2:
                outside.append(word)
    return [*(Counter(words(text)) - printed), *outside]


def words(text):
    return re.findall(r"\w+(?:[-–/]\w+)*", text)


@pytest.mark.parametrize(
    ("preset", "count", "rounds", "quick"),
    [
        ("chess-monrad", 9, 4, {"standings": "A4", "crosstable": "Letter", "cards": "A4", "poster": "A4"}),
        ("bridge-mitchell", 9, 0, {"movement": "A4", "slips": "Letter"}),
        ("bridge-round-robin-halves", 9, 0, {}),
        ("badminton-swiss", 9, 0, {}),
        ("chess-monrad", 500, 8, {}),
        ("bridge-swiss-teams", 500, 0, {}),
    ],
)
async def test_no_word_is_broken_or_clipped(one_server, open_page, long, preset, count, rounds, quick):
    if not (long or quick):
        pytest.skip("runs with --long")
    t, page = await played(one_server, preset, count, rounds), await open_page()
    own = {"chess": ["cards"], "bridge": ["movement"]}.get(preset.partition("-")[0], [])
    found = {}
    for sheet in EVERY_SPORT + own if long else quick:
        text = await opened(page, t, sheet)
        assert "Landesschnellschachmannschaftsmeisterschaft" in text
        for paper in ("A4", "Letter") if long else [quick[sheet]]:
            found[sheet, paper] = (await faults_in_print(page, text, paper))[:5]
    assert {where: faults for where, faults in found.items() if faults} == {}


async def test_standings_print_by_category_and_nothing_says_round_0(one_server, open_page):
    field = [{"name": "Ana", "categories": ["Juniors"]}, {"name": "Bo", "categories": ["Veterans"]}, "Cy", "Di"]
    t, page = await one_server.tournament(entrants=field), await open_page()
    for sheet in ("pairings", "names", "slips", "standings", "crosstable"):
        assert not re.search(r"round (0|\W|$)", await opened(page, t, sheet), re.IGNORECASE), sheet

    await t.play_round("1-0", [["cy", "ana"], ["bo", "di"]])
    await opened(page, t, "standings")
    async with page.expect_navigation():
        await page.get_by_label("Category").select_option("Juniors")
    assert await page.locator(".paper h2").inner_text() == "Standings, round 1 · Juniors"
    assert await page.locator(".paper tbody th").all_inner_texts() == ["Ana"]

    await opened(page, t, "standings?category=*")
    assert await page.locator(".paper tbody th").all_inner_texts() == ["Ana", "Bo"]
    read = subprocess.run([program("pdftotext"), "-", "-"], input=await page.pdf(), capture_output=True, check=True)  # noqa: ASYNC221
    assert ["Veterans" in each for each in read.stdout.decode().split("\f")[:-1]] == [False, True]
