"""Whatever is done to a file, it is read or refused in words. Nothing crashes, and nothing runs away."""

import cProfile
import pstats
import random
from contextlib import suppress

import pytest

from roundbook.domain.model.refusal import Refused
from roundbook.projections.standings import standings
from roundbook.service.runtime.opening import open_file
from tests.support.chess import line, opened, random_swiss, trf_of
from tests.support.files import bring_in, xlsx
from tests.support.playing import Play

SCRAPS = [*(bytes([each]) for each in b' 019-+=wbU\n\r\t,;"./\x00\xff\x1b\x7f'), b"0000", "²".encode(), b"9" * 5000]
PLAYER = line(1, "Ana", "0.0")


def damaged(data, chance):
    for _ in range(chance.choice([1, 1, 2, 5])):
        at, scrap = chance.randrange(len(data)), chance.choice(SCRAPS)
        data = data[:at] + scrap + data[at + chance.choice([0, len(scrap), len(scrap), 12]) :]
    return data


def test_a_damaged_report_is_refused_or_gives_a_tournament_that_can_be_written_and_read_again():
    play = random_swiss(2, size=8, played=2, rounds=5)
    play.do("adjust_score", entrant="2", points=-0.5, reason="Late")
    play.do("keep_apart", entrants=["1", "2"])
    report, chance, read = trf_of(play.state).encode(), random.Random(1), []
    for _ in range(300):
        with suppress(Refused):
            read.append(open_file(damaged(report, chance)).state())

    assert 50 < len(read) < 300
    for state in read:
        assert len(standings(open_file(trf_of(state).encode()).state()).rows) == len(state.roster())


@pytest.mark.parametrize(
    "clean",
    [
        b'Id,Name,Rating,Born\n1,"Lind, Ana",1810,1990-05-17\n2,Bo,1.700,2009\n',
        b"Team;Member\nRooks;Ana\n;Bo\n",
        b"Ana\nBo,1500\n",
    ],
)
def test_a_damaged_list_is_refused_or_enters_a_field_that_it_does_not_enter_twice(clean):
    chance, entered = random.Random(1), []
    for _ in range(150):
        play, data = Play(), damaged(clean, chance)
        with suppress(Refused):
            bring_in(play, data)
            entered.append((play, data))

    assert 20 < len(entered) < 150
    assert [data for play, data in entered if bring_in(play, data).commands] == []


def test_a_damaged_workbook_is_refused_or_read():
    clean, chance, counts = xlsx([["Name"], ["Ana"], ["Bo"]]), random.Random(1), set()
    for _ in range(40):
        try:
            counts.add(bring_in(Play(), damaged(clean, chance)).commands)
        except Refused:
            counts.add(0)

    assert counts == {0, 2}


def test_a_run_of_carriage_returns_is_so_many_empty_lines():
    assert len(open_file(PLAYER.encode() + b"\r" * 99_000).state().roster()) == 1


@pytest.mark.parametrize(
    ("tail", "message"),
    [("\n" * 100_001, "at most 16 MB and 100,000 lines"), ("\n299          -0.5    1    1" * 1001, "more penalties")],
    ids=["lines", "penalties"],
)
def test_a_report_past_a_limit_is_refused(tail, message):
    with pytest.raises(Refused, match=message):
        opened(PLAYER + tail)


def test_a_line_past_the_limit_is_not_blamed_on_a_quotation_mark():
    with pytest.raises(Refused, match="Line 2 has over 50,000 characters"):
        bring_in(Play(), "Name\n" + "a" * 200_000)


def test_the_repairs_that_are_told_are_bounded():
    assert opened(PLAYER, *(f"042 day {n}" for n in range(600))).repairs[500:] == ["And 100 more repairs."]


def test_a_large_field_that_calls_itself_a_round_robin_is_read_without_going_through_every_pair():
    def calls_to_read(players):
        with cProfile.Profile() as profile:
            state = opened("092 Round robin", *(line(n, "A", "0.5", "0000 - H") for n in range(1, players + 1))).state()
        assert state.rules.pairing.total_rounds(state) == players - 1
        assert all(each.bye_in(1) for each in state.roster())
        return pstats.Stats(profile).total_calls

    calls_to_read(4)  # The first reading fills caches.

    assert calls_to_read(400) < 4.4 * calls_to_read(100)
