"""Bridge knockouts: segments, carry-over, penalties, conceding, extra boards and secrecy."""

from fractions import Fraction

import pytest

from roundbook.domain.engine import replay
from roundbook.domain.sports.bridge.play import play_of
from roundbook.projections.bridge.tables import table_now
from roundbook.projections.rounds import match_view
from roundbook.projections.visibility import PUBLIC, visible
from tests.support.playing import Play

WHY = {"reason": "A ruling"}


def cup(entrants=2, **rules):
    play = Play("bridge-knockout", entrants, **rules)
    play.pair()
    return play


def view(play, match="1.1", state=None):
    return match_view(state or play.state, (state or play.state).matches[match])


def segments(play, *results, match="1.1"):
    for result in results:
        due = next(part for part in view(play, match).parts if part.due)
        play.do("record_part", match=match, part=due.part, result=result)


def boards(play, table, numbers, score=0):
    """With 0 at the other table, a score of 400 is 9 IMPs."""
    result = str(score or "pass")
    play.send([{"type": "record_board", "table": table, "board": n, "result": result} for n in numbers])


def test_the_segments_add_up_and_the_higher_seed_sits_last_in_the_odd_ones():
    play = cup(boards=40, segment_boards=16)
    assert [(part.stage, part.note) for part in view(play).parts] == [
        ("boards 1-16", "Player 1 sits last."),
        ("boards 17-32", "Player 2 sits last."),
        ("boards 33-40", "Player 1 sits last."),
    ]
    segments(play, "30-12", "8-41", "10-3")
    assert (view(play).result, view(play).winner) == ("48-56", "2")


@pytest.mark.parametrize(("length", "extra"), [(12, 2), (24, 3), (32, 4), (36, 5), (48, 6)])
def test_a_tie_gets_an_eighth_of_the_boards_more_until_it_is_broken(length, extra):
    play = cup(boards=length, segment_boards=length)
    segments(play, "20-20", "3-3")
    assert [len(at.boards) for at in view(play).sittings[::2]] == [length, extra, extra]
    assert (view(play).status, view(play).parts[-1].note) == ("pending", "")
    segments(play, "0-1")
    assert (view(play).result, view(play).winner) == ("23-24", "2")


def test_a_penalty_can_make_a_tie_and_a_correction_can_end_it():
    play = cup()
    segments(play, "20-10", "10-17")
    play.do("adjust_match", match="1.1", entrant="1", amount=-3, **WHY)
    assert (view(play).status, view(play).parts[-1].title) == ("pending", "Extra boards")
    play.do("correct_part", match="1.1", part=2, result="10-18", **WHY)
    assert (view(play).winner, len(view(play).parts)) == ("2", 2)


@pytest.mark.parametrize(
    ("margin", "higher", "imps"),
    [(13, True, Fraction(13, 2)), (13, False, Fraction(13, 3)), (23, True, 8), (23, False, Fraction(23, 3))],
)
def test_the_winner_of_the_qualifying_match_carries_part_of_its_margin_over(margin, higher, imps):
    play = Play("bridge-round-robin", 2)
    play.pair([["1", "2"]])
    play.results(f"0-{margin}")
    if not higher:
        play.do("adjust_score", entrant="2", points=-30, **WHY)
    play.do("add_section", section="ko", name="Final", preset="bridge-knockout")
    play.send([{"type": "enter", "section": "ko", "entrant": each, "name": each} for each in "12"])
    play.send([{"type": kind, "section": "ko"} for kind in ("pair_round", "publish_round")])
    play.do("carry_over", section="ko", match="1.1", from_section="main")
    carried = play_of(play.history.tournament.sections["ko"].matches["1.1"]).carry_over
    assert (carried.entrant, carried.imps) == (2, imps)


def test_a_third_of_an_imp_decides():
    play = cup()
    play.do("carry_over", match="1.1", entrant="2", imps="4 1/3")
    segments(play, "14-10", "5-5")
    assert (view(play).winner, view(play).rulings) == ("2", "Player 2 +4.33 IMPs carried over")


def test_a_team_that_concedes_has_lost_and_plays_on_in_a_double_elimination():
    play = cup(4, bracket="double")
    assert play.refused("concede", match="1.1", entrant="1").code == "no_result"
    segments(play, "30-12")
    play.do("concede", match="1.1", entrant="1")
    play.do("record_result", match="1.2", result="50-20")
    assert {frozenset(match.sides) for match in play.state.open_matches()} == {frozenset({4, 2}), frozenset({1, 3})}
    play.do("void_result", match="1.1", **WHY)
    assert [part.result for part in view(play).parts] == ["30-12", None]


def test_each_match_moves_through_its_segments_and_rounds_by_itself():
    play = cup(3, boards=4, segment_boards=2)
    boards(play, 2, [1, 2], 400)
    assert play.refused("record_board", table=2, board=3, result="pass").code == "half_not_started"
    assert view(play, "1.2", visible(play.state, PUBLIC)).parts[0].result is None
    boards(play, 3, [1, 2])
    assert view(play, "1.2", visible(play.state, PUBLIC)).parts[0].result == "18-0"
    assert table_now(play.state, 2).sitting.boards == (3, 4)
    segments(play, "0-5", match="1.2")
    boards(play, 2, [1])
    assert (view(play, "1.2").result, view(play, "2.1").facts["lines_in"]) == ("18-5", 1)
    assert play.refused("void_result", match="1.2", **WHY).code == "later_match_played"
    play.do("clear_board", table=2, board=1)
    play.do("void_result", match="1.2", **WHY)
    assert not play.state.matches["1.2"].begun
    assert replay(play.history.recorded).first.matches == play.state.matches


def test_boards_stay_secret_while_a_match_of_their_round_has_yet_to_open_or_could_need_them():
    play = cup(5, boards=2)

    def seen():
        return set(play_of(visible(play.state, PUBLIC).matches["2.2"]).lines)

    for table in (2, 3):
        boards(play, table, [1, 2])
    for table in (2, 3):
        boards(play, table, [3, 4], 400 * (table == 2))
    assert (view(play, "2.2").winner, seen()) == ("2", set())
    play.do("record_result", match="1.2", result="9-0")
    assert seen() == set()
    for table in (1, 4):
        boards(play, table, [1, 2], 400 * (table == 1))
    assert len(seen()) == 8
