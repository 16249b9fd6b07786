import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from roundbook.domain.model.refusal import Refused
from roundbook.projections.standings import standings
from roundbook.service.formats import registry
from roundbook.service.formats.base import Wanted
from roundbook.service.runtime.opening import open_file
from tests.support.chess import comings_and_goings, finish_round, gacrux_reads, random_round_robin, random_swiss, trf_of
from tests.support.playing import Play

VERSIONS = st.sampled_from(["trf", "trf16"])
SCHEMES = st.sampled_from(
    [
        {},
        {"win_points": 3, "draw_points": 1},
        {"bye_points": 0.5},
        {"win_points": 3, "draw_points": 2, "loss_points": 1},
    ]
)


def games(state):
    return sorted((match.round, match.sides, match.result or "") for match in state.matches.values())


def table(state):
    return [(row.rank, row.entrant, row.name, row.score, row.tiebreaks) for row in standings(state).rows]


def assert_round_trip(state, version):
    text = trf_of(state, version)
    back = open_file(text.encode())

    assert (games(back.state()), table(back.state())) == (games(state), table(state))
    assert [repair for repair in back.repairs if "withdrawn" not in repair] == []
    assert len(gacrux_reads(text)["competitors"]) == len(state.roster())
    return back.state()


@given(st.integers(0, 10**6), VERSIONS, SCHEMES, st.booleans())
def test_a_swiss_comes_back_with_the_same_results_and_scores(seed, version, scheme, mid_round):
    chance = random.Random(seed)
    play = random_swiss(seed, size=13, played=chance.randrange(1, 5), rounds=7, **scheme)
    play.do("edit_tournament", about={"start_date": "2026-06-01"})
    if mid_round:
        play.pair(allow_rematch=True)
        play.do("record_result", match=play.matches()[0].id, result=chance.choice(["0-0", "1/2-0", "0-1 unrated"]))
    comings_and_goings(play, chance)

    assert_round_trip(play.state, version)


@given(st.integers(0, 10**6), VERSIONS)
def test_a_round_robin_comes_back_with_the_same_results_and_scores(seed, version):
    assert_round_trip(random_round_robin(seed).state, version)


def test_trf_2026_brings_back_all_that_the_next_pairing_needs():
    play = random_swiss(5, "dutch", size=18, played=2, rounds=7, acceleration="baku", tiebreaks=["SB", "ARO/C1"])
    play.do("withdraw", entrant="3")
    play.do("request_bye", entrant="4")
    play.do("keep_apart", entrants=["1", "2"])
    play.do("adjust_score", entrant="5", points=-0.5, reason="Late")
    back = Play()
    back.history = open_file(trf_of(play.state).encode()).history

    assert table(back.state) == table(play.state)
    assert back.pair() == play.pair()


def test_each_field_is_in_its_columns_with_the_rank_and_the_code_of_each_bye():
    play = Play("chess-dutch", rounds=4)
    play.do(
        "enter",
        name="Lind, Ana",
        sex="w",
        title="WIM",
        rating=2201,
        federation="SWE",
        member_id="1700123",
        born="1999-03-04",
    )
    play.do("enter", name="Berg, Bo", born="2001")
    play.do("enter", name="Cole, Cy")
    for number, worth in enumerate(["full", "half", "zero"], 1):
        play.do("request_bye", entrant="1", round=number, worth=worth)
        play.pair([["2", "3"]])
        finish_round(play, random.Random(), ["+-"])
    play.pair([["1"]])

    ana, bo, _ = [row for row in trf_of(play.state, "trf16").split("\r\n") if row.startswith("001")]

    assert ana == (
        "001    1 wWIM Lind, Ana                         2201 SWE     1700123 1999/03/04  2.5    2"
        "  0000 - F  0000 - H  0000 - Z  0000 - U"
    )
    assert (bo[69:79], bo[85:89], bo[91:99], bo[121:]) == ("2001/00/00", "   1", "   3 w +", "0000 - Z")


def test_what_the_file_cannot_carry_is_warned_of():
    play = Play("chess-monrad", 4)
    play.do("edit_entrant", entrant="1", name="A name that is much longer than thirty-three characters")
    play.pair()
    play.results("1-0", None)
    play.do("adjourn", match="1.2")
    play.do("adjust_score", entrant="1", points=1, reason="Bonus")
    play.do("draw_lots")

    warnings = " ".join(registry.write(play.state, "trf16").warnings)

    for subject in ("adjourned", "Lots", "Buchholz", "cut to 33", "penalties", "start_date"):
        assert subject in warnings


def test_names_keep_their_letters_unless_ascii_is_asked_for():
    play = Play("chess-dutch")
    play.send([{"type": "enter", "name": name} for name in ("Müßig, Søren", "李娜")])
    plain = registry.write(play.state, "trf", Wanted(ascii=True))

    assert [row.name for row in standings(open_file(trf_of(play.state).encode()).state()).rows] == [
        "Müßig, Søren",
        "李娜",
    ]
    assert "Mussig, Soren" in plain.content.decode("ascii")
    assert any("李娜" in warning for warning in plain.warnings)


def test_points_in_quarters_are_kept_if_four_columns_hold_them_and_warned_of_if_not():
    play = Play("chess-dutch", 2)
    play.do("adjust_score", entrant="1", points=-0.25, reason="Late")
    assert_round_trip(play.state, "trf")

    play.do("adjust_score", entrant="2", points=10.25, reason="Carried over")

    assert "Player 2 do not fit" in " ".join(registry.write(play.state, "trf").warnings)


def test_another_sport_has_no_trf():
    with pytest.raises(Refused, match="Choose from xlsx"):
        registry.write(Play("badminton-swiss", 2).state, "trf")


def test_a_late_entry_seeded_by_rating_renumbers_every_round_of_the_report():
    play = Play("chess-dutch", rounds=5)
    play.send([{"type": "enter", "name": f"Rated {each}", "rating": each} for each in (2000, 1800, 1600, 1400)])
    play.pair([["1", "3"], ["4", "2"]])
    play.results("1-0", "0-1")
    play.do("enter", name="Rated 1900", rating=1900)
    play.do("seed", by="rating")
    players = [line for line in trf_of(play.state, "trf").splitlines() if line.startswith("001")]
    assert [(line[4:8].strip(), line[48:52], line[91:99].strip()) for line in players] == [
        ("1", "2000", "4 w 1"),
        ("2", "1900", "0000 - Z"),
        ("3", "1800", "5 b 1"),
        ("4", "1600", "1 b 0"),
        ("5", "1400", "3 w 0"),
    ]
