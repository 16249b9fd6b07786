import pytest
from hypothesis import given
from hypothesis import strategies as st

from roundbook.domain.model.refusal import Refused
from roundbook.domain.sports.bridge.notation import read, write
from roundbook.domain.sports.bridge.scoring.outcomes import Artificial, NotPlayed, PassedOut, Played, Points


@pytest.mark.parametrize("text", ["4SX N -1", "4sx n 9", "4♠* by North −1", "4SXN-1", "4SX-1 N", " 4 S X\u00a0N - 1 "])
def test_a_contract_is_read_as_scorers_write_it(text):
    assert read(text, 1) == Played(4, "S", "X", "N", 9)


@pytest.mark.parametrize("lead", ["D10", "TD", "10d", "♦T", "lead DT"])
def test_a_lead_may_name_its_suit_first_or_last(lead):
    assert read(f"3N S = {lead}", 1) == Played(3, "NT", "", "S", 9, "DT")


def test_passed_out_not_played_and_artificial_are_three_things():
    assert [read(text, 1) for text in ("pass", "not played", "A/A")] == [
        PassedOut(),
        NotPlayed(),
        Artificial(50, 50, variable=True),
    ]


def test_letters_give_a_variable_average_and_percentages_a_fixed_one():
    assert read("Ave+ / Ave-", 1) == Artificial(60, 40, variable=True)
    assert read("60%/40%", 1) == read("A6040", 1) == Artificial(60, 40, variable=False)


def test_a_raw_score_is_north_souths_unless_it_says_otherwise():
    assert read("-420", 1) == read("EW 420", 1) == Points(-420)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("8S N =", "level of 1 to 7"),
        ("7NT N +1", "0 to 13 tricks"),
        ("1C N -8", "0 to 13 tricks"),
        ("4SXXX N =", "at most redoubled"),
        ("4S N = Z9", "not a card"),
        ("620", "no contract gives North-South 620 with nobody vulnerable"),
        ("425", "no contract gives"),
        ("30% 420, 60% -50", "add up to 100%"),
        ("420, -50", "its weight"),
        ("A+/40", "both sides"),
        ("160/40", "at most 100%"),
        ("4S", "is not a result"),
        ("", "is not a result"),
    ],
)
def test_an_impossible_result_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refused, match=cause):
        read(text, 1)


@pytest.mark.parametrize(
    "text",
    [
        "3NT S +1 H4",
        "7CXX W =",
        "-50",
        "pass",
        "not played",
        "A+/A+",
        "60/40",
        "30% 4S N +1, 70% 4S N -1",
        "1/3 420, 2/3 pass",
        "NS 4S N -1; EW 25% 420, 75% 450",
    ],
)
def test_what_is_written_reads_back_the_same(text):
    assert write(read(text, 1)) == text


@given(st.text(alphabet="0134789ANSEWHTXPV+-=/%,;: ²٣", max_size=16))
def test_any_text_is_read_or_refused(text):
    try:
        outcome = read(text, 3)
    except Refused:
        return
    assert read(write(outcome), 3) == outcome
