"""However a file is damaged, it is either read or refused, and what it makes is in proportion to its size."""

import random
import re

import msgspec
import pytest

from roundbook.domain.model.refusal import Refused
from roundbook.domain.sports.bridge.play import records_of
from roundbook.service.formats.bridge import report
from roundbook.service.formats.bridge.usebio import tree
from tests.support.bridge_files import (
    DEAL,
    PAIRS_XML,
    TEAMS_PBN,
    as_others_see_it,
    event,
    exported,
    opened,
    record,
    refusal,
    results,
    scores,
)

VALUE = re.compile(r'(?<=>)[^<>\n]*(?=</)|(?<=[ =:]")[^"\n]*(?=")|[0-9]+')
ODD = (
    "",
    "0",
    "-1",
    "2",
    "100000",
    "9" * 5000,
    "A9999",
    "PASS",
    "?",
    "#",
    "²",
    "٣",
    "NaN",
    "EW",
    "\0",
    "&#0;",
    "{",
    '"',
)


def ours(kind):
    play = event("bridge-swiss-teams", 3, boards=1)
    play.play_round("A+/A-")
    return exported(play.state, kind)


def damaged(text, chance):
    if chance.random() < 0.7:
        found = chance.choice(list(VALUE.finditer(text)))
        return text[: found.start()] + chance.choice(ODD) + text[found.end() :]
    lines = text.split("\n")
    at = chance.randrange(len(lines))
    lines[at : at + 1] = chance.choices(lines, k=chance.randrange(3))
    return "\n".join(lines)


@pytest.mark.parametrize(
    "whole",
    [
        lambda: PAIRS_XML,
        lambda: TEAMS_PBN,
        lambda: ours("usebio"),
        lambda: as_others_see_it(ours("usebio")),
        lambda: ours("pbn"),
    ],
    ids=["pairs", "teams", "our USEBIO", "Swiss USEBIO", "our PBN"],
)
def test_a_damaged_file_is_refused_or_read_into_an_event_that_can_be_exported(whole):
    text, chance, read = whole(), random.Random(1), 0
    for _ in range(60):
        try:
            state = opened(damaged(text, chance)).state()
        except Refused:
            continue
        read += 1
        again = opened(exported(state, chance.choice(["usebio", "pbn"]))).state()
        assert list(scores(again).values()) == list(scores(state).values())
    assert 0 < read < 60


def test_damage_to_our_own_notes_is_reported_and_the_results_are_still_read():
    file = opened(ours("pbn").replace('"stages"', '"stages'))

    assert "notes in the file are damaged" in file.repairs[0]
    assert [each[-1] for each in results(file.state())] == ["60/40", "60/40"]


def test_a_pbn_of_ours_that_was_cut_short_is_noticed():
    cut = ours("pbn").rstrip().rpartition("\n\n")[0]

    assert "written with 2 results and now has 1" in opened(cut).repairs[0]


def test_a_boards_text_is_not_copied_to_every_row_of_its_table():
    rows = [f"{2 * n + 1} {2 * n + 2} 420" for n in range(100)]
    text = record(f"% RBDATA {'x' * 7000}", '[ScoreTable "PairId_NS;PairId_EW;Score_NS"]', *rows, Board=1)

    assert msgspec.json.encode(opened(text).imported.steps).count(b"x" * 7000) == 1


def test_a_long_value_is_cut_before_later_records_can_inherit_it():
    tables = (record(Board=1, PairNS=2 * n + 1, PairEW=2 * n + 2, Score=420, OptimumScore="#") for n in range(3))
    file = opened(record(Board=1, OptimumScore="x" * 7000) + "".join(tables))

    assert b"x" * 1001 not in msgspec.json.encode(file.imported.steps)
    assert file.repairs[0] == "Line 2: A tag's value was cut to 1,000 characters."


def test_a_second_session_that_numbers_its_boards_straight_on_has_each_deal_once():
    text = "".join(record(Board=n, Session=n, Deal=DEAL, PairNS=1, PairEW=2, Score=110) for n in (1, 2))

    assert set(records_of(opened(text).state()).deals) == {(1, 1), (1, 2)}


@pytest.mark.parametrize(
    ("module", "limit", "cause"),
    [(report, "MOST_RESULTS", "more than 3 results"), (tree, "MOST_ELEMENTS", "3 elements")],
)
def test_a_file_past_a_limit_is_refused(monkeypatch, module, limit, cause):
    monkeypatch.setattr(module, limit, 3)

    assert cause in refusal(PAIRS_XML)
