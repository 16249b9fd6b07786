"""A knockout through the engine: matches open by themselves, and follow corrections, walkovers and undo."""

import random
from collections import Counter

import pytest
from msgspec.structs import replace

from roundbook.domain.engine import replay
from roundbook.domain.pairing.bracket.places import progress_of
from roundbook.domain.ranking.ranker import Ranking
from roundbook.projections.standings import standings
from tests.support.chance import attempt
from tests.support.playing import Play

WHY = {"reason": "The sheet says so"}


def cup(entrants, **rules):
    play = Play("chess-monrad", entrants, pairing="knockout", tiebreaks=[], **rules)
    play.pair()
    return play


def pending(play):
    return {match.id: "-".join(map(play.state.id_of, match.sides)) for match in play.state.open_matches()}


def places(play):
    return {row.entrant: row.rank for row in standings(play.state).rows}


def win(play, *matches):
    for match in matches:
        play.do("record_result", match=match, result="1-0")


def test_a_match_opens_when_both_its_sides_are_known_and_the_losers_of_a_round_share_a_place():
    play = cup(6)
    assert pending(play) == {"1.2": "4-5", "1.4": "3-6"}
    win(play, "1.2", "2.1")
    assert pending(play) == {"1.4": "3-6"}
    win(play, "1.4", "2.2", "3.1")
    assert places(play) == {"1": 1, "2": 2, "3": 3, "4": 3, "5": 5, "6": 5}
    assert play.do("finish").state.finished


def test_a_correction_moves_the_right_entrant_on_until_the_next_match_is_played():
    play = cup(4)
    win(play, "1.1", "1.2")
    play.do("correct_result", match="1.1", result="0-1", **WHY)
    assert pending(play) == {"2.1": "4-2"}
    win(play, "2.1")
    refusal = play.refused("correct_result", match="1.1", result="1-0", **WHY)
    assert (refusal.status, "match 2.1" in refusal.detail, "back first" in refusal.detail) == (409, True, True)
    play.do("void_result", match="2.1", **WHY)
    play.do("void_result", match="1.1", **WHY)
    assert pending(play) == {"1.1": "1-4"}


def test_a_level_match_waits_for_its_winner_to_be_declared():
    play = cup(2)
    play.do("record_result", match="1.1", result="1/2-1/2")
    assert play.refused("finish").code == "match_level"
    play.do("declare_winner", match="1.1", entrant="2", reason="Blitz")
    assert places(play) == {"2": 1, "1": 2}


def test_two_absentees_send_on_a_bye_and_one_drops_as_a_bye():
    play = cup(8, bracket="double")
    play.do("record_result", match="1.1", result="--")
    play.do("withdraw", entrant="7")
    win(play, "1.2", "1.4")
    assert set(pending(play).values()) == {"2-3"}
    win(play, "2.2")
    assert set(pending(play).values()) == {"4-2", "3-5"}


def test_an_alternate_takes_a_line_before_play_and_keeps_its_table():
    play = cup(4)
    play.do("enter", entrant="alt", name="An alternate")
    play.do("take_line", entrant="alt", instead_of="3")
    assert (pending(play)["1.2"], play.state.matches["1.2"].table, places(play)["3"]) == ("2-alt", 2, None)
    win(play, "1.1")
    play.do("enter", entrant="late", name="Too late")
    assert play.refused("take_line", entrant="late", instead_of="4").code == "play_has_begun"


def test_a_free_court_takes_the_first_match_that_waits():
    play = cup(8, courts=["A", "B"])
    win(play, "1.2")
    assert {match.id: match.table for match in play.state.open_matches()} == {"1.1": 1, "1.3": 2, "1.4": None}


def test_a_match_for_third_place_can_be_added_during_play_but_the_shape_cannot_be_swapped():
    play = cup(4)
    win(play, "1.1", "1.2")
    play.do("change_rules", rules={"third_place": True})
    assert pending(play) == {"2.1": "1-2", "2.2": "4-3"}
    assert play.refused("change_rules", rules={"pairing": "swiss"}).code == "play_has_begun"


def test_a_cancelled_draw_is_drawn_again_under_new_match_ids():
    play = cup(5)
    play.do("cancel_round")
    play.pair()
    assert pending(play) == {"1.6": "4-5", "2.4": "2-3"}


@pytest.mark.parametrize(
    "rules",
    [
        {"third_place": True},
        {"bracket": "double"},
        {"bracket": "double", "second_final": False},
        {"bracket": "placement", "draw": "bwf"},
        {"consolation": "first_round"},
        {"consolation": "first_match", "last_chance": True, "draw": "itf"},
        {"consolation": "progressive", "last_chance": True, "draw": "ittf"},
    ],
    ids=str,
)
def test_any_day_ends_with_nobody_ever_in_two_matches_or_two_matches_at_a_table_and_undo_is_exact(rules, long):
    for entrants in range(2, 34) if long else (2, 3, 5, 8, 11, 16, 23):
        chance, play = random.Random(entrants), cup(entrants, **rules)
        while matches := play.state.open_matches():
            assert max(Counter(side for match in matches for side in match.sides).values()) == 1
            earlier, someone = chance.choice(sorted(play.state.matches)), str(chance.randint(1, entrants))
            result = chance.choices(["1-0", "0-1", "+-", "--"], [6, 6, 1, 1])[0]
            record = {"type": "record_result", "match": chance.choice(matches).id, "result": result}
            mishaps = [
                {"type": "correct_result", "match": earlier, "result": result, **WHY},
                {"type": "void_result", "match": earlier, **WHY},
                *({"type": kind, "entrant": someone} for kind in ("withdraw", "reinstate", "decline_flight")),
            ]
            before, command = play.state, chance.choice([record] * 12 + mishaps)
            if (outcome := attempt(play, command)) and outcome.recorded:
                assert not play.do("check_in", entrant="1", present=not play.state.entrant("1").present).recorded[1:]
                opened = [each.event.fixture.table for each in outcome.recorded if hasattr(each.event, "fixture")]
                tables = Counter(match.table for match in play.state.open_matches())
                assert all(tables[table] == 1 for table in opened if table)
                if chance.random() < 0.2:
                    play.do("undo", position=play.state.position)
                    play.do("undo", position=outcome.tournament.position)
                    assert replace(play.state, position=0, time=0) == replace(before, position=0, time=0)
        assert all(places(play).values())
        assert play.do("finish").tournament == replay(play.history.recorded)


@pytest.mark.parametrize("courts", [[], ["Window", "Door"]])
def test_a_match_that_is_open_again_does_not_share_its_old_table(courts):
    play = cup(8, courts=courts)
    win(play, "1.1")
    if not courts:
        play.do("move_match", match="1.3", table=1)
    play.do("void_result", match="1.1", **WHY)

    tables = {match.id: match.table for match in play.state.open_matches()}
    assert (tables["1.3"], tables["1.1"]) == (1, None if courts else 3)


def test_a_final_with_no_opponent_is_not_called_a_win():
    play = cup(4)
    win(play, "1.1")
    play.do("record_result", match="1.2", result="--")

    assert str(progress_of(Ranking(play.state).field)[1].words) == "had no opponent left (Final)"
    assert standings(play.state).rows[0].entrant == "1"


@pytest.mark.parametrize(("preset", "noun"), [("badminton-knockout", "court"), ("table-tennis-knockout", "table")])
def test_the_log_uses_the_sports_word_for_a_table(preset, noun):
    play = Play(preset, 2)
    play.pair()

    assert f"({noun} 1, " in play.state.title_of(play.state.matches["1.1"])
