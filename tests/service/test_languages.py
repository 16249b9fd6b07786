"""All that players read is a phrase, and a catalogue puts it in another language."""

import io
import re
import zipfile

import msgspec
import pytest
from websockets.asyncio.client import connect

from roundbook.domain.catalog import PRESETS
from roundbook.domain.model.draw import Fixture
from roundbook.domain.model.language import ENGLISH, Language, pieces
from roundbook.domain.model.phrases import DECLARED, Phrase, names, phrase
from roundbook.domain.model.refusal import Refused
from roundbook.projections.audit.past import Past
from roundbook.projections.audit.why import why
from roundbook.projections.audit.why_paired import why_paired
from roundbook.projections.cards import card_view
from roundbook.projections.visibility import Audience
from roundbook.service.languages import Languages
from roundbook.service.pages.phrases import template
from tests.support.chance import history_of

KINDS = {"", "name", "figure", "ordinal", "date", "words", "colours", "lower"}
PROSE = {"summary", "system", "notes", "title", "description", "rule", "text", "reason", "note", "no_place_label"}

SWEDISH = """
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\\n"

msgctxt "unit.points"
msgid "Points"
msgstr "Poäng"

msgctxt "card.win"
msgid "beat {0:name}"
msgstr "vann mot {0:name}"

msgctxt "list.last"
msgid "{0} and {1}"
msgstr "{0} och {1}"

msgctxt "s.losses"
msgid "{0} loss"
msgid_plural "{0} losses"
msgstr[0] "{0} förlust"
msgstr[1] "{0} förluster"

#, fuzzy
msgctxt "card.loss"
msgid "lost to {0:name}"
msgstr "kanske {0:name}"
"""


class Blanked(Language):
    """Words each phrase with its values alone, so that any English which is left came from somewhere else."""

    code = "blank"

    def template(self, said):
        assert said.key in DECLARED, f"{said.key} has no English."
        used = {(index, kind) for form in DECLARED[said.key] for _, index, kind in pieces(form) if index is not None}
        count = {0} if len(DECLARED[said.key]) > 1 else set()
        assert {index for index, _ in used} | count == set(range(len(said.values))), said
        return " ".join(f"{{{index}:{kind}}}" for index, kind in sorted(used))


def prose(document, field=""):
    if isinstance(document, dict):
        for key, value in document.items():
            if key != "entrant":  # An entrant's title is their own.
                yield from prose(value, key)
    elif isinstance(document, list | tuple):
        for each in document:
            yield from prose(each, field)
    elif field in PROSE and isinstance(document, str):
        yield document


@pytest.mark.parametrize("preset", PRESETS)
def test_every_explanation_is_made_of_declared_phrases_with_all_their_values(preset):
    past = Past(history_of(preset, 1), Audience(official=True, language=Blanked()))
    state = past.state()
    ids = [each.person.id for each in state.roster()][:5]
    views = [view for each in ids for view in (why(past, each), card_view(state, each))]
    views += [why_paired(past, each, played.number) for each in ids for played in state.rounds]
    own = {word for each in state.entrants.values() for word in re.findall("[a-z]{4,}", each.person.name)}
    own |= {word for each in state.adjustments for word in re.findall("[a-z]{4,}", each.reason)}
    own |= {"sheet", "says", "traveller"}  # The director's reasons for corrections.
    texts = list(prose(msgspec.to_builtins(views)))

    assert texts
    assert [text for text in texts if set(re.findall("[a-z]{4,}", text)) - own] == []


def test_every_placeholder_is_of_a_known_kind():
    assert {kind for forms in DECLARED.values() for form in forms for _, _, kind in pieces(form)} <= KINDS


def test_a_key_cannot_be_given_to_two_phrases():
    with pytest.raises(ValueError, match="already the phrase"):
        phrase("card.win", "defeated {0:name}")


def test_a_stored_reason_comes_back_equal_whether_it_is_a_phrase_or_old_text():
    for reason in (Phrase("m.free", (7, 2.5, Phrase("m.met", (names([1, 2]),)))), "{7} sits out."):
        fixture = Fixture((7,), reason=reason)
        assert msgspec.json.decode(msgspec.json.encode(fixture), type=Fixture) == fixture
    assert ENGLISH.word("{7} sits out.", {7: "Ana"}.get) == "Ana sits out."


def test_a_name_that_looks_like_a_placeholder_stays_as_it_is():
    said = Phrase("card.noted", (Phrase("card.win", (1,)), names([1, 2, 3])))

    assert ENGLISH.word(said, {1: "{2}", 2: "{0:name}", 3: "%s"}.get) == "beat {2} ({2}, {0:name} and %s)"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_catalogue_gives_plurals_lists_and_decimals_and_leaves_the_rest_in_english(tmp_path, encoding):
    (tmp_path / "sv.po").write_text(SWEDISH, encoding=encoding, newline="\r\n")
    word = Languages(tmp_path).get("sv-FI").word

    assert [word(Phrase("s.losses", (n,))) for n in (1, 2, 1.5)] == ["1 förlust", "2 förluster", "1,5 förluster"]
    assert word(names([1, 2, 3])) == "1, 2 och 3"
    assert word(Phrase("card.loss", (4,))) == "lost to 4"


@pytest.mark.parametrize("wrong", ["vann", "vann mot {0}", "vann mot {1:name}", "vann mot {0.key}", "vann {"])
def test_a_catalogue_with_a_wrong_placeholder_is_refused_by_file_and_key(tmp_path, wrong):
    (tmp_path / "sv.po").write_text(SWEDISH.replace("vann mot {0:name}", wrong), encoding="utf-8")

    with pytest.raises(Refused) as caught:
        Languages(tmp_path).get("sv")
    assert re.search(r'sv\.po.*"card\.win" must have \{0:name\}', caught.value.detail)


def test_a_phrase_that_is_declared_after_its_catalogue_was_read_is_translated_if_it_fits(tmp_path, monkeypatch):
    late = 'msgctxt "late.a"\nmsgid "Board {0}"\nmsgstr "Bricka {0}"\n\nmsgctxt "late.b"\nmsgid "B"\nmsgstr "{3}"\n'
    (tmp_path / "sv.po").write_text(f"{SWEDISH}\n{late}", encoding="utf-8")
    word = Languages(tmp_path).get("sv").word
    monkeypatch.setitem(DECLARED, "late.a", ("Board {0}",))
    monkeypatch.setitem(DECLARED, "late.b", ("Boards",))

    assert [word(Phrase("late.a", (7,))), word(Phrase("late.b"))] == ["Bricka 7", "Boards"]


def test_the_template_holds_every_phrase():
    assert {message.context for message in template()} >= set(DECLARED)


async def test_each_reader_gets_the_language_that_they_ask_for(one_server):
    folder = one_server.service.settings.data / "languages"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "sv.po").write_text(SWEDISH, encoding="utf-8")
    t = await one_server.tournament(entrants=2)

    async def get(path, **query):
        return await t.request("GET", path, params=query)

    titles = [(await get("standings", lang=code)).json()["score_title"] for code in ("sv", "", "sv", "en")]
    assert titles == ["Poäng", "Points", "Poäng", "Points"]
    site = zipfile.ZipFile(io.BytesIO((await get("exports/site", lang="sv")).content)).read("index.html").decode()
    assert '<html lang="sv">' in site
    assert "Poäng" in site
    assert (await get("standings", lang="../sv")).json()["code"] == "unknown_language"
    async with connect(t.feed_url(lang="sv")) as socket:
        first = await socket.recv()
    assert "Poäng" in (first if isinstance(first, str) else first.decode())


async def test_the_rules_form_gives_tiebreaks_as_text(one_server):
    t = await one_server.tournament()

    offered = {each["name"]: each for each in (await t.get("rules"))["tiebreaks"]}
    assert offered["wins"]["title"] == "Wins"
    assert all(isinstance(value, str) for each in offered.values() for value in each.values())
