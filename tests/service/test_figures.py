"""Whatever the preset and the points, every outlet shows the figures that the API gives."""

import csv
import io
import random
import re
import zipfile
from fractions import Fraction
from types import SimpleNamespace

import msgspec
import openpyxl
import pytest
from rich.console import Console

from roundbook.domain.catalog import PRESETS
from roundbook.domain.model.numbers import shown
from roundbook.projections import figures
from roundbook.projections.audit.past import Past
from roundbook.projections.audit.why import why
from roundbook.projections.graphics.rows import introduction, standing_rows
from roundbook.projections.standings import standings
from roundbook.service.cli.standings import _aligned
from roundbook.service.client.terminal import picture
from roundbook.service.formats import registry
from roundbook.service.formats.tables.views import for_reading, standings_table
from tests.support.chance import played_out
from tests.support.figures import WRITTEN, posted, read


@pytest.mark.parametrize(("value", "decimals", "text"), WRITTEN)
def test_a_score_is_written_as_its_sport_posts_it(value, decimals, text):
    assert figures.score(value, decimals) == text


def test_a_figure_is_rounded_as_if_once_though_the_api_has_rounded_it_already():
    for hundredths in (Fraction(5382496, 1000), Fraction(53825, 10), Fraction(-5382496, 1000)):
        assert read(figures.plain(shown(hundredths), 2)) == posted(hundredths / 100, 2)


def site_rows(page):
    table = page.split("</table>")[0]
    return [re.findall(r"<t[dh][^>]*>(?:<a[^>]*>)?([^<]*)", row) for row in table.split("<tr>")[2:]]


def terminal_rows(text):
    return [line.split() for line in text.splitlines() if re.search(r"Player \d|A latecomer", line)]


def watched(table):
    clock = {"label": "", "state": "idle", "starts_at": None, "countdown": None}
    documents = dict(enumerate([{"name": "Test"}, clock, msgspec.to_builtins(table)]))
    feed = SimpleNamespace(documents=documents, topics=range(3), stale=False, seconds_left=lambda _: None)
    console = Console(file=io.StringIO(), width=400)
    console.print(picture(feed, None))
    return console.file.getvalue()


@pytest.mark.parametrize("preset", PRESETS)
def test_every_outlet_shows_the_apis_figures(preset):
    play, chance = played_out(preset, 0, rounds=2), random.Random(preset)
    for entrant in play.state.roster():
        points = chance.choice([0.5, 1.5, 2.5, -3.5, 0.25, chance.randint(1, 9999) / 100])
        play.do("adjust_score", entrant=entrant.person.id, points=points, reason="A ruling")
    state = play.state
    table = standings(state)
    exact = [[Fraction(str(v)) for v in (row.score, *row.tiebreaks.values()) if v is not None] for row in table.rows]
    for_people = [[posted(score, table.score_decimals), *rest] for score, *rest in exact]
    site = zipfile.ZipFile(io.BytesIO(registry.write(state, "site").content))
    sheet = csv.reader(io.StringIO(registry.write(state, "standings").content.decode("utf-8-sig")))
    book = openpyxl.load_workbook(io.BytesIO(registry.write(state, "xlsx").content))
    outlets = {
        "standings": (terminal_rows(_aligned(for_reading(standings_table(table), state))), for_people),
        "watch": (terminal_rows(watched(table)), for_people),
        "site": (site_rows(site.read("index.html").decode()), for_people),
        "site's crosstable": (site_rows(site.read("crosstable.html").decode()), for_people),
        "csv": (list(sheet)[1:], exact),
        "xlsx": (list(book["Standings"].values)[1:], exact),
    }
    for outlet, (rows, expected) in outlets.items():
        for row, wanted in zip(rows, expected, strict=True):
            numbers = [number for cell in row if (number := read(cell)) is not None]
            assert numbers[-len(wanted) :] == wanted, outlet

    for row, flat, (score, *_) in zip(table.rows, standing_rows(table), for_people, strict=True):
        assert read(flat.score) == score
        for text, value in zip(
            (flat.tiebreak_1, flat.tiebreak_2, flat.tiebreak_3), row.tiebreaks.values(), strict=False
        ):
            assert read(text) == read(value)
        if row.rank and not row.reached:
            assert read(re.search(r"with (\S+)", introduction(state, table, row).text)[1]) == score
        page = site.read(f"entrant-{state.entrant(row.entrant).number}.html").decode()
        assert read(re.search(rf"{re.escape(table.score_title)}: (\S+)\.", page)[1]) == score

    values = {row.entrant: {"score": row.score, **row.tiebreaks} for row in table.rows}
    for row in table.rows[:3]:
        for step in why(Past(play.history), row.entrant).steps:
            for working in step.workings:
                assert working.value == values[working.entrant].get(step.key, working.value)
