"""Sections in one hall: table numbers that run on, and a clock that they share."""

import pytest

from roundbook.domain.commands.clock.phase import phase
from tests.support.playing import Play


def seated(play):
    return [(match.sides, [at.boards for at in match.sittings], sorted(match.tables())) for match in play.matches()]


@pytest.mark.parametrize("preset", ["chess-round-robin", "bridge-mitchell", "bridge-howell", "bridge-round-robin"])
def test_a_later_first_table_shifts_the_numbers_and_nothing_else(preset):
    plain, shifted = Play(preset, 10), Play(preset, 10, first_table=21)
    for _ in range(3):
        for play in (plain, shifted):
            play.do("pair_round")
            play.do("publish_round", force=True)
        assert seated(shifted) == [(sides, boards, [20 + n for n in at]) for sides, boards, at in seated(plain)]


def test_a_movement_that_has_begun_keeps_its_numbers():
    play = Play("bridge-mitchell", 10)
    play.pair()
    assert play.refused("change_rules", rules={"first_table": 9}).code == "play_has_begun"


def test_named_tables_take_no_first_number():
    assert Play(courts=["Window"]).refused("change_rules", rules={"first_table": 9}).code == "rules_do_not_fit"


def pair(play, section):
    play.send([{"type": kind, "section": section} for kind in ("pair_round", "publish_round")])


@pytest.fixture
def hall():
    play = Play("chess-monrad", 4, shared_clock=True, segment_seconds=600)
    for section, rules in {"minor": {"segment_seconds": 60}, "late": {}, "apart": {"shared_clock": False}}.items():
        play.do("add_section", section=section, name=section, rules=rules)
        play.send([{"type": "enter", "section": section, "name": f"{section} {n}"} for n in range(4)])
    for section in ("main", "minor", "apart"):
        pair(play, section)
    return play


def clocks(play):
    sections = play.history.tournament.sections.values()
    return [each.clock.left(play.now) // 1000 if phase(each, play.now) != "idle" else None for each in sections]


def test_sections_that_share_a_clock_show_one_time(hall):
    hall.do("start_clock")
    assert clocks(hall) == [600, 600, None, None]
    hall.do("pause_clock", section="minor")
    hall.do("adjust_clock", seconds=60)
    assert clocks(hall) == [659, 659, None, None]
    hall.do("undo", position=hall.state.position)
    assert clocks(hall) == [599, 599, None, None]


def test_a_section_that_is_paired_late_joins_the_running_clock(hall):
    hall.do("start_clock")
    pair(hall, "late")
    hall.do("start_clock", section="late")
    assert clocks(hall) == [598, 598, 598, None]
