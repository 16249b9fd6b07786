"""Files from eight scoring programs. Each prints its own figures, and ours must be the same with no option given."""

import re
from collections import Counter

import pytest

from roundbook.domain.sports.bridge.play import records_of
from roundbook.domain.sports.bridge.scoring.outcomes import PassedOut, Played
from roundbook.service.formats.base import NOBODY, Hints
from roundbook.service.formats.bridge import formats
from roundbook.service.formats.bridge.importing.as_new import build
from roundbook.service.formats.bridge.places import places
from roundbook.service.runtime.opening import played
from tests.support.bridge_files import as_others_see_it, exported, opened, results, scores, table
from tests.support.needs import real_file

# The contracts, and how many of each kind of figure agree.
REPRODUCED = {
    "mp-realbridge-howell-sitout.xml": (180, {"line": 360, "percentage": 19, "place": 19}),
    "mp-ebuscore-average.xml": (214, {"line": 432, "percentage": 18, "place": 18}),
    "mp-ebuscore-two-sections.xml": (302, {"line": 610, "percentage": 35, "place": 35}),
    "mp-scorebridge-neuberg.xml": (175, {"line": 352, "percentage": 17, "place": 17}),
    "mp-compscore-neuberg.xml": (134, {"line": 268, "percentage": 16, "total": 16, "place": 16}),
    "mp-compscore-averages.xml": (560, {"line": 1130, "percentage": 39, "total": 39, "place": 42}),
    "mp-brian-no-neuberg.xml": (141, {"line": 288, "percentage": 13, "place": 13}),
    "butler-mitchell.xml": (244, {"datum": 35, "line": 490, "total": 14, "place": 14}),
    "butler-howell-4-tables.xml": (140, {"datum": 35, "line": 280, "total": 8, "place": 8}),
    "butler-ruter.pbn": (168, {"datum": 21, "line": 336, "total": 16, "place": 16}),
    "ximp-howell-sitout.xml": (106, {"line": 216, "total": 9, "place": 9}),
    "teams-imps-vps.xml": (
        240,
        {"line": 120, "cross_imps": 480, "pair_imps": 19, "match": 80, "total": 10, "wins": 10, "place": 10},
    ),
    "teams-pab-round-robin.xml": (
        336,
        {"line": 336, "cross_imps": 672, "pair_imps": 16, "match": 56, "total": 8, "wins": 8, "place": 8},
    ),
    "teams-realbridge-2021.pbn": (279, {"line": 2 * 278}),
}


def content(name):
    return real_file(f"bridge/{name}").read_bytes()


def built(data):
    reader = formats.usebio_reader if formats.usebio_reader.recognises(data) else formats.pbn_reader
    return build(reader.read_report(data, None), Hints())


@pytest.mark.parametrize("name", REPRODUCED)
def test_the_travellers_give_the_figures_that_the_program_printed(name):
    contracts, agreeing = REPRODUCED[name]
    found = built(content(name))

    kinds = (Played, PassedOut) if name == "teams-realbridge-2021.pbn" else Played
    assert sum(isinstance(at.line.outcome, kinds) for at in places(found.state) if at.line) == contracts
    assert Counter(each.kind for each in found.figures if each.agrees) == agreeing
    assert all(each.agrees for each in found.figures) == (name != "mp-compscore-averages.xml")


def test_rulings_entered_as_matchpoints_are_listed_with_the_pairs_that_they_move():
    found = built(content("mp-compscore-averages.xml"))

    differing = [each for each in found.figures if not each.agrees]
    lines = {(each.result.board, each.who) for each in differing if each.kind == "line"}
    assert lines == {(3, "1NS"), (3, "1EW"), (4, "1NS"), (4, "21EW")}
    assert {each.who for each in differing if each.kind == "percentage"} == {"1NS", "1EW", "21EW"}
    said = "\n".join(found.imported.repairs)
    assert "(21EW) on board 4 is 19 in the file and 21 matchpoints here. It does not follow" in said
    assert "That follows from board 3 and 4." in said


@pytest.mark.parametrize(
    ("name", "program", "setting", "value"),
    [
        ("mp-scorebridge-neuberg.xml", b"ScoreBridge", "board_rounding", "0.1"),
        ("mp-ebuscore-average.xml", b"EBUScore", "board_rounding", "0.01"),
        ("mp-brian-no-neuberg.xml", b"BriAn", "neuberg", False),
    ],
)
def test_an_unknown_programs_convention_is_told_from_its_figures(name, program, setting, value):
    found = built(content(name).replace(program, b"Homemade"))

    assert found.state.rules.document[setting] == value
    assert all(each.agrees for each in found.figures)


def test_a_setting_from_the_user_outranks_the_programs_and_the_differences_are_listed():
    file = opened(content("mp-brian-no-neuberg.xml"), neuberg=True)

    assert sum("The percentage of" in each for each in file.repairs) == 12


def test_a_pbn_of_the_same_evening_scores_as_its_usebio_does():
    from_pbn = opened(content("mp-brian-no-neuberg.pbn"), neuberg=False).state()

    assert scores(from_pbn) == scores(opened(content("mp-brian-no-neuberg.xml")).state())
    assert len(records_of(from_pbn).deals) >= 24


def test_an_unplayed_match_stays_open_and_a_lost_record_is_not_played():
    file = opened(content("teams-realbridge-2021.pbn"))
    state = file.state()

    assert len(file.repairs) == 3  # those two, and that the figures agree: so every dealer is the board's own
    assert [state.names_of(match.sides) for match in state.open_matches()] == ["WALES and ITALY"]
    assert [each[1] for each in results(state) if each[-1] == "not played"] == [20]


@pytest.mark.parametrize("name", [*REPRODUCED, "mp-brian-no-neuberg.pbn"])
@pytest.mark.long
def test_a_real_event_survives_export_and_import(name):
    before = opened(content(name)).state()

    for kind in ("usebio", "pbn"):
        after = opened(exported(before, kind)).state()
        assert (results(after), table(after)) == (results(before), table(before))
        assert records_of(after).deals == records_of(before).deals


def test_endplay_finds_the_same_deals_auctions_and_play_in_our_file_as_in_the_original():
    pbn = pytest.importorskip("endplay.parsers.pbn")
    original = content("teams-realbridge-2021.pbn")

    def seen(text):
        # endplay is slow, so three boards stand for all. It also leaves PBN's escape for a backslash undone.
        records = (each for each in text.split("\n\n") if re.search(r'\[Board "1[135]"', each))
        text = "\n\n".join(records).replace("\\\\", "\\") + "\n\n"
        return {
            (each.board_num, each.info["Table"]): (
                each.deal.to_pbn(),
                str(each.contract),
                [(str(call), call.announcement) for call in each.auction],
                list(map(str, each.play)),
            )
            for each in pbn.loads(text)
            if each.auction
        }

    ours = seen(as_others_see_it(exported(opened(original).state(), "pbn")))
    assert len(ours) == 3 * 28
    assert ours == seen(original.decode().replace("\r\n", "\n"))


@pytest.mark.parametrize("name", ["mp-brian-no-neuberg.xml", "butler-howell-4-tables.xml", "teams-imps-vps.xml"])
def test_the_events_kept_while_reading_are_those_that_the_commands_give_when_sent_one_by_one(name):
    read = opened(content(name))

    assert read.history is read.imported.history
    assert read.history.recorded == played(read.imported, NOBODY).recorded
