"""No English reaches a reader of another language. Every public view is read in one whose phrases have no words."""

import html
import io
import re
import zipfile
from types import SimpleNamespace

import pytest
from babel.messages import Catalog

from roundbook.domain.catalog import PRESETS
from roundbook.domain.model.phrases import DECLARED
from roundbook.service.formats.registry import writers
from roundbook.service.languages import placeholders
from roundbook.service.pages.phrases import written
from roundbook.service.views.screens.datasets import DATASETS
from roundbook.service.views.table import VIEWS
from tests.support.chance import history_of
from tests.support.seasons import stored

UNLIKE = [name for name in PRESETS if not name.startswith(("squash", "padel", "pickleball", "table-tennis"))]
"""The other racket sports have the words of badminton or of tennis."""
TYPED = re.compile(r"Player \d[a-d]?|A latecomer|A ruling|The (sheet|traveller) says so")
"""What the seeded tournaments' director has typed."""
FOR_PROGRAMS = {"rules", "time_zone", "next_step", "look", "result", "vulnerable"}
ENGLISH = re.compile(r"[A-Z][a-z]{2}|[a-z]{2} | [a-z]{2}|\bR\d")
"""A capitalised word, a word among others, or a short round. A word alone in small letters is a code."""


@pytest.fixture(scope="module")
def wordless(one_server):
    writers()  # This declares the phrases of the formats.
    catalogue = Catalog("fi", fuzzy=False)
    for key, forms in DECLARED.items():
        text = " ".join(["§", *sorted(placeholders(forms))])
        catalogue.add(*((forms, (text, text)) if len(forms) > 1 else (forms[0], text)), context=key)
    folder = one_server.service.settings.data / "languages"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "fi.po").write_bytes(written(catalogue))
    return "fi"


def texts(document, field=""):
    if isinstance(document, dict):
        for key, value in document.items():
            if key not in FOR_PROGRAMS:
                yield from texts(value, key)
    elif isinstance(document, list):
        for each in document:
            yield from texts(each, field)
    elif isinstance(document, str) and not (field == "label" and re.fullmatch(r"R\d+[a-h]?", document)):
        yield field, document


def texts_of_site(content):
    site = zipfile.ZipFile(io.BytesIO(content))
    for name in site.namelist():
        if name.endswith(".html"):
            page = site.read(name).decode()
            for text in re.findall(r">([^<]+)<", page) + re.findall(r'aria-label="([^"]*)"', page):
                yield name, html.unescape(text).strip()


@pytest.mark.parametrize("preset", UNLIKE)
async def test_no_public_view_or_page_of_the_website_holds_english(one_server, wordless, preset):
    history = history_of(preset, 1)
    t = (await stored(one_server, SimpleNamespace(history=history))).public
    someone = history.state.roster()[0].person.id
    values = {"n": 1, "match": "1.1", "entrant": someone, "table": 1, "person": 1, "board": 1}
    paths = [each.path.format(**values).lstrip("/") for each in VIEWS if each.path is not None and not each.only]
    paths += [f"topic?name={each.topic}" for each in VIEWS if each.topic and each.path is None]
    paths += [*(f"graphics/{name}.json" for name in DATASETS), "timeline", "publications"]

    found = []
    for path in paths:
        response = await t.request("GET", f"{path}{'&' if '?' in path else '?'}lang={wordless}")
        assert response.status_code < 500
        if response.status_code == 200:
            found += [(path, *each) for each in texts(response.json())]
    found += [
        ("site", *each) for each in texts_of_site((await t.request("GET", f"exports/site?lang={wordless}")).content)
    ]

    assert {path for path, _, text in found if "§" in text} >= {"", "standings", "timeline", "site"}
    english = {
        (path, field, text)
        for path, field, text in found
        if ENGLISH.search(TYPED.sub("", text.replace(history.state.name, "")))
    }
    assert not english, "\n".join(sorted(" / ".join(each) for each in english))


async def test_a_website_is_in_its_tournaments_language_unless_another_is_asked_for(one_server, wordless):
    t = await one_server.tournament(entrants=2, language=wordless)

    own, asked = [(await t.request("GET", f"exports/site{query}")).content for query in ("", "?lang=en")]

    assert ("index.html", "Standings") in set(texts_of_site(asked)) - set(texts_of_site(own))


async def test_a_refusal_that_a_player_can_meet_is_in_their_language(one_server, wordless):
    t = await one_server.tournament("badminton-swiss", entrants=2)
    await t.start_round()

    async def refused(result, **query):
        command = {"type": "record_result", "match": "1.1", "result": result}
        return (await t.request("POST", "commands", params=query, json=command)).json()["detail"]

    assert (await refused("21-20")).startswith("Game 1: 21-20 is not finished.")
    assert re.findall(r"[\w-]+", await refused("21-20", lang=wordless)) == ["1", "21-20", "21", "2", "30", "22-20"]
    assert await refused("21-20", lang="xx") == await refused("21-20")
