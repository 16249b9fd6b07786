"""The shipped catalogues are whole, `roundbook phrases` keeps one up to date, and a page is served in the right one."""

import io
import re
from pathlib import Path

import pytest
from babel.messages import pofile
from click.testing import CliRunner

from roundbook.domain.model.refusal import Refused
from roundbook.service import languages
from roundbook.service.cli.phrases import phrases
from roundbook.service.languages import Languages
from roundbook.service.pages.phrases import in_script
from tests.support.catalogues import PSEUDO, disguised, pseudo_catalogue, teach

SHIPPED = sorted((Path(languages.__file__).parent / "catalogues").glob("*.po"))


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def faults(content):
    """Each of today's phrases that a catalogue lacks, or gives with other placeholders than its English has."""
    own, found = pofile.read_po(io.BytesIO(content)), []
    for wanted in filter(lambda each: each.id, pofile.read_po(io.BytesIO(pseudo_catalogue()))):
        english = forms(wanted.id)
        given = own.get(english[0], wanted.context)
        if not given or given.fuzzy or forms(given.id) != english or not all(forms(given.string)):
            found.append(f"missing: {english[0]}")
        elif len({frozenset(re.findall(r"\{.*?\}", " ".join(each))) for each in (english, forms(given.string))}) > 1:
            found.append(f"placeholders: {english[0]}")
    return found


@pytest.mark.parametrize("file", SHIPPED, ids=lambda file: file.stem)
def test_a_shipped_catalogue_has_every_phrase_with_its_placeholders(file, tmp_path):
    assert faults(file.read_bytes()) == [], f"Run `roundbook phrases {file}`, and translate what is new."
    assert Languages(tmp_path).get(file.stem).code == file.stem.lower()


@pytest.mark.parametrize("file", SHIPPED, ids=lambda file: file.stem)
def test_no_two_tabs_of_the_public_page_read_alike(file):
    own = pofile.read_po(io.BytesIO(file.read_bytes()))
    tabs = [own.get(title) for title in ("Fixtures", "Pairings", "Standings", "Bracket", "Groups", "Crosstable")]
    titles = [each.string for each in (*tabs, own.get("Grid", "all-play-all table"))]

    assert len(set(titles)) == len(titles)


def test_a_missing_phrase_and_a_lost_placeholder_are_both_noticed(tmp_path):
    text = pseudo_catalogue().decode().replace(f'"{disguised("Leave it")}"', '""')
    text = text.replace(f'"{disguised("Send as {name}")}"', '"Изпрати"')
    (tmp_path / "bg.po").write_text(text, encoding="utf-8")

    assert sorted(faults(text.encode())) == ["missing: Leave it", "placeholders: Send as {name}"]
    with pytest.raises(Refused, match=r'bg\.po.*"Send as \{name\}" must have \{name\}'):
        Languages(tmp_path).get("bg")


def test_phrases_are_found_among_values_and_inside_templates():
    source = """h(`${say("A {b}", { b: sayAs("c", "D") })}`, sayCounted("{count} e", "{count} es", { count }));"""

    found = [(each.context, each.id) for each in in_script(source, "a.js")]
    assert found == [(None, "A {b}"), ("c", "D"), (None, ("{count} e", "{count} es"))]


@pytest.mark.parametrize("call", ["say(title)", "say(`Round ${n}`)", 'say(over ? "Yes" : "No")', 'sayAs("c", word)'])
def test_english_that_no_translator_would_get_is_refused(call):
    with pytest.raises(ValueError, match=r"a\.js, line 2"):
        list(in_script(f"\n{call};", "a.js"))


OLD = """msgid "Cancel"
msgstr "Avbryt"

msgid "No longer said"
msgstr "Sägs inte längre"

msgctxt "card.win"
msgid "defeated {0:name}"
msgstr "vann mot {0:name}"
"""


def test_bringing_a_catalogue_up_to_date_loses_no_translation(tmp_path):
    file = tmp_path / "sv.po"
    file.write_text(OLD, encoding="utf-8-sig", newline="\r\n")

    for _ in range(2):
        assert CliRunner().invoke(phrases, [str(file)]).exit_code == 0
    now = pofile.read_po(io.BytesIO(file.read_bytes()))
    reworded = now.get("beat {0:name}", "card.win")
    assert (now["Cancel"].string, now["Cancel"].fuzzy, now["Close"].string) == ("Avbryt", False, "")
    assert (reworded.string, reworded.fuzzy) == ("vann mot {0:name}", True)
    assert "Sägs inte längre" in [each.string for each in now.obsolete.values()]


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("swedish.po", b"", "such as sv.po"),
        ("sv.po", OLD.encode("cp1252"), "not UTF-8"),
        ("sv.po", b"Name,Rating\nAna,1500\n", "left as it is"),
    ],
)
def test_a_file_that_is_no_catalogue_is_left_as_it_is(tmp_path, name, content, said):
    (tmp_path / name).write_bytes(content)

    result = CliRunner().invoke(phrases, [str(tmp_path / name)])
    assert (result.exit_code, said in result.output, (tmp_path / name).read_bytes()) == (1, True, content)


def test_a_counted_phrase_has_a_form_for_each_of_unicodes_categories(tmp_path):
    rule = "nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);"
    words = "".join(f'msgstr[{at}] "{{count}} {word}"\n' for at, word in enumerate(["para", "pary", "par"]))
    header = f'msgid ""\nmsgstr "Plural-Forms: {rule}\\n"\n\n'
    (tmp_path / "pl.po").write_text(f'{header}msgid "{{count}} pair"\nmsgid_plural "{{count}} pairs"\n{words}')

    given = Languages(tmp_path).get("pl").for_pages["{count} pair"]
    assert [given[each] for each in ("one", "few", "many")] == ["{count} para", "{count} pary", "{count} par"]


async def test_phones_follow_the_browser_screens_the_tournament_and_lang_overrides_both(start_server):
    server = await start_server()
    teach(server)
    teach(server, "nb")
    own, plain, closed = [
        (await server.tournament(**fields)).id
        for fields in ({"language": PSEUDO}, {}, {"language": PSEUDO, "private": True})
    ]
    cases = [
        *((f"/t/{own}", tag, "nb") for tag in ("no", "nn-NO", "nb-NO,en;q=0.5", "xx,no;q=0.9")),
        (f"/t/{own}/table/1", "en-GB,nb;q=0.5", "en"),
        (f"/t/{own}/player/ana", "xx", PSEUDO),
        (f"/t/{own}?lang=nb", "en", "nb"),
        (f"/t/{plain}?lang=%22%3E..%2F", "*", "en"),
        (f"/t/{own}/console?lang=nb", "nb", "en"),
        (f"/t/{closed}/wall", "nb", "en"),
    ]
    for page in ("wall", "overlay/leaderboard", "print/standings"):
        cases += [(f"/t/{own}/{page}", "nb", PSEUDO), (f"/t/{plain}/{page}", "nb", "en")]
        cases += [(f"/t/{own}/{page}?lang=nb", "en", "nb")]

    for path, browser, expected in cases:
        answer = await server.http.get(server.url + path, headers={"accept-language": browser})
        assert re.findall(r'<html lang="(\w+)"', answer.text) == [expected], path
    assert {"code": "nb", "name": "Norsk bokmål"} in (await server.get("languages"))["languages"]


async def test_a_tournaments_language_holds_for_every_section_and_can_be_changed_and_undone(one_server):
    t = await one_server.tournament(language="sv")
    await t.do("add_section", section="b", name="B")
    changed = await t.do("edit_tournament", language="de")
    assert (await t.get(section="b"))["language"] == "de"

    await t.do("undo", position=changed["position"])
    await t.do("edit_tournament", name="Renamed")
    assert (await t.public.get(section="b"))["language"] == "sv"
    assert (await t.refused("edit_tournament", language="Swedish"))["field"].endswith("language")
