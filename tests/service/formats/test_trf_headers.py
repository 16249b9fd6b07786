"""What a TRF asks for is either done or reported."""

import pytest

from roundbook.projections.standings import standings
from roundbook.service.formats.base import Hints
from roundbook.service.runtime.opening import open_file
from tests.support.chess import gacrux_reads, line, opened, trf_of
from tests.support.playing import Play

ROUND_ONE = [
    line(1, "Ash, Ana", "1.0", "3 w 1", rating=2000),
    line(2, "Birch, Bo", "0.5", "4 b ="),
    line(3, "Cedar, Cy", "0.0", "1 b 0"),
    line(4, "Elm, Di", "0.5", "2 w ="),
]
UNPAIRED = [line(number, f"Player {number}", "0.0") for number in range(1, 5)]
REPORTED = {
    "192 FIDE_DUBOV": "“FIDE_DUBOV”. Its games stand, and later rounds are paired by FIDE's Dutch",
    "192 FIDE_BURSTEIN_BAKU|142 5": "FIDE_BURSTEIN_BAKU",
    "192 FIDE_DUTCH_2017": "Dutch system of 2026",
    "192 FIDE_DOUBLESWISS": "FIDE_DOUBLESWISS",
    "192 CUSTOM_SWISS": "CUSTOM_SWISS",
    "192 CUSTOM_KNOCKOUT": "CUSTOM_KNOCKOUT",
    "192 BERGER_DOUBLEROUNDROBIN": "paired by FIDE's Berger tables",
    "092 Individual: Swiss Lim": "Swiss Lim",
    "092 Keizer": "Keizer",
    "092 Round robin|192 FIDE_DUTCH": "Record 192 stands",
    "192 FIDE_DUTCH_BAKU": "needs the number of rounds",
    "092 Accelerated Swiss": "acceleration was left out",
    "092 Monrad|XXA    1  1.0": "acceleration was left out",
    "092 Round robin|142 4": "The table has 3",
    "092 Round robin|XXP 1 2": "forbidden pairs have no effect",
    "142 5|XXR 7": "number of rounds differently",
    "152 B|XXC white1": "first colour differently",
    "152 B": "Round 1 stands",
    "042 2026/01/05|042 2026/01/06": "start date differently",
    "042 2026/01/05|052 2025/01/06": "before the start",
    "202 BH|212 PTS,SB": "tie-breaks differently",
    "212 DE,PTS": "by points first",
    "202 NONSENSE": "broken by BH/C1, BH, SB, DE, WIN instead",
    "162  W 1.0    X 0.5": "score for X",
    "XXS PAB=1|XXS PAB=0.5": "PAB differently",
    "XXS WW=one": "is no score",
    "072 4": "4 rated players",
    "082 2": "2 teams",
    f"132{' ' * 88}26/13/45": "not one certain day",
    "172 NOR FIDON": "seeding",
    f"022 {'x' * 201}": "cut to 200",
    "142 3|240 H   4    1": "bye after round 3",
    "299           0.5    3    1": "count already",
    "299     2.0   0.5    1    1": "match points",
    "### roundbook {": "cannot be read",
    '### roundbook {"withdrawn":{"9":1}}': "not in the file",
    '### roundbook {"rules":{"check_in":true}}': "do not fit the records",
    '202 SB|### roundbook {"rules":{"tiebreaks":["BH"]}}': "do not fit the records",
    '### roundbook {"orders":[["playoff",[3,1]]]}': "are not level",
}


@pytest.mark.parametrize("headers", REPORTED, ids=lambda headers: headers[:30])
def test_a_header_that_is_not_followed_is_reported(headers):
    assert REPORTED[headers] in " ".join(opened(*headers.split("|"), *ROUND_ONE).repairs)


@pytest.mark.parametrize(
    ("headers", "settings"),
    [
        ("092 Individual: Swiss-System|192 FIDE_DUTCH_2026|142 5|XXR 5|072 1|082 0|132", {"pairing": "dutch"}),
        ("192 FIDE_DUTCH_BAKU|142 5", {"acceleration": "baku"}),
        ("192 FIDE_DOUBLEROUNDROBIN", {"pairing": "round_robin", "cycles": 2}),
        ("192 BERGER_ROUNDROBIN|142 2", {"cycles": 1, "rounds": 2}),
        ("092 Monrad", {"pairing": "monrad", "tiebreaks": ["buchholz", "wins", "mutual_result", "lots"]}),
        ("212 PTS", {"tiebreaks": []}),
        ("XXS PAB=0.5|XXS WW=1 BW=1", {"bye_points": 0.5}),
    ],
)
def test_a_header_that_is_followed_needs_no_repair(headers, settings):
    file = opened(*headers.split("|"), *ROUND_ONE)

    assert ({key: file.state().rules.document[key] for key in settings}, file.repairs) == (settings, [])


def test_a_first_colour_that_the_system_does_not_take_is_reported():
    assert "first colour was left out" in opened("092 Round robin", "152 B", *UNPAIRED).repairs[0]


def test_a_coded_time_control_is_kept_if_it_is_the_only_one():
    assert opened("222 5400+30", *ROUND_ONE).state().about["time_control"] == "5400+30"


def test_stated_ranks_are_reported_only_where_they_differ():
    def ranked(*ranks):
        return opened(*(f"{row[:85]}{rank:4}{row[89:]}" for row, rank in zip(ROUND_ONE, ranks, strict=True)))

    assert ranked(1, 3, 4, 2).repairs == ranked(1, 2, 4, 2).repairs == []
    assert "Cedar, Cy (3 in the file, 4 here)" in ranked(1, 2, 3, 4).repairs[0]


def test_a_double_round_robin_has_the_code_of_the_table_whose_first_cycle_ends_reversed():
    text = trf_of(Play("chess-round-robin", 4, cycles=2).state)

    assert "\r\n192 FIDE_DOUBLEROUNDROBIN\r\n" in text
    assert len(gacrux_reads(text)["competitors"]) == 4


def test_a_play_off_that_other_tie_breaks_make_needless_does_not_stop_the_import():
    text = "\n".join(['### roundbook {"orders":[["playoff",[4,2]]]}', *ROUND_ONE]).encode()

    assert [row.entrant for row in standings(open_file(text).state()).rows] == ["1", "4", "2", "3"]
    assert "not level" in open_file(text, Hints(rules={"tiebreaks": ["BPG"]})).repairs[0]


@pytest.mark.parametrize("version", ["trf", "trf16"])
def test_the_pairings_bye_given_in_advance_stays_that_bye(version):
    given = opened("142 3", "162  W 1.0    D 0.5    P 0.5", *UNPAIRED, line(5, "Fir, Fay", "0.5", "0000 - U"))
    play = Play()
    play.history = open_file(trf_of(given.state(), version).encode()).history

    assert sorted(side for match in play.pair() for side in match) == ["1", "2", "3", "4"]
    assert (standings(play.state).rows[0].entrant, standings(play.state).rows[0].score) == ("5", 0.5)
    assert " 0.5    1  0000 - U\r\n" in trf_of(play.state, version)
