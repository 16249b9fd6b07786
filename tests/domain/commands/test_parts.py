"""Chess mini-matches: a match in parts, whose result follows from its games."""

import random

import pytest

from roundbook.domain.engine import replay
from roundbook.domain.model.messages import Role
from roundbook.projections.rounds import match_view
from tests.support.chance import attempt
from tests.support.playing import Play

WHY = {"reason": "The sheet says so"}
DRAW = "1/2-1/2"


def cup(system="world_cup_2025", entrants=2, seed=1, **rules):
    play = Play("chess-knockout", entrants, seed=seed, mini_match=system, **rules)
    play.pair()
    return play


def view(play, match="1.1"):
    return match_view(play.state, play.state.matches[match])


def games(play, winners, match="1.1"):
    """Play the next games. Each character is the winner's id, or `=`."""
    for winner in winners:
        game = next(part for part in view(play, match).parts if part.due)
        result = DRAW if winner == "=" else "1-0" if game.sides[0] == winner else "0-1"
        play.do("record_part", match=match, part=game.part, result=result, sides=game.sides)


def test_by_default_a_match_is_one_game_and_a_draw_waits_for_the_director():
    play = Play("chess-knockout", 4)
    play.pair()
    play.results("1-0", DRAW)
    assert play.refused("record_part", match="1.1", part=1, result="1-0").code == "no_parts"
    play.do("declare_winner", match="1.2", entrant="3")
    assert view(play, "2.1").sides == ["1", "3"]


def test_the_first_stage_that_is_not_tied_decides_and_all_games_are_in_the_total():
    play = cup()
    games(play, "12==")
    assert (view(play).status, view(play).facts) == ("pending", {"running": [2, 2]})
    games(play, "1=")
    assert (view(play).result, view(play).winner) == ("3½-2½", "1")
    assert [part.stage for part in view(play).parts] == ["classical"] * 2 + ["15+10"] * 2 + ["10+10"] * 2


def test_colours_alternate_and_each_later_stage_draws_them_by_a_recorded_lot():
    whites = set()
    for seed in range(8):
        play = cup(seed=seed)
        games(play, "==")
        first, second, third, fourth = (part.sides for part in view(play).parts)
        assert (first, second, third) == (["1", "2"], ["2", "1"], fourth[::-1])
        assert play.history.recorded[-1].event.seed is not None
        whites.add(third[0])
    assert whites == {"1", "2"}


def test_a_stage_stops_once_it_cannot_be_tied():
    play = cup("own_stages", stages=[{"games": 4}])
    games(play, "22")
    assert view(play).status == "pending"
    games(play, "=")
    assert (view(play).result, len(view(play).parts)) == ("½-2½", 3)


def test_2015_a_drawn_armageddon_puts_black_through():
    play = cup("world_cup_2015")
    games(play, "=" * 9)
    last = view(play).parts[-1]
    assert (last.title, last.result, view(play).winner) == ("Armageddon", DRAW, last.sides[1])


def test_2023_single_games_alternate_until_one_is_won():
    play = cup("world_cup_2023")
    games(play, "=" * 11 + "2")
    whites = [part.sides[0] for part in view(play).parts[8:]]
    assert (view(play).result, whites) == ("5½-6½", whites[:2] * 2)
    assert whites[0] != whites[1]


def test_2025_the_lower_bid_takes_black_with_that_time():
    play = cup()
    assert play.refused("record_bids", match="1.1", seconds=[200, 190]).code == "no_bids_due"
    games(play, "=" * 10)
    assert play.refused("record_part", match="1.1", part=11, result="1-0").code == "part_not_due"
    assert play.refused("record_bids", match="1.1", seconds=[241, 190]).code == "bid_too_high"
    assert "Lots decided" in play.do("record_bids", match="1.1", seconds=[200, 200]).said[0]
    play.do("record_bids", match="1.1", seconds=[190, 200])
    assert "Player 1 has Black, with 3:10" in view(play).parts[-1].note
    games(play, "=")
    assert view(play).winner == "1"


def test_stages_that_all_end_level_wait_for_a_declared_winner():
    play = cup("own_stages", stages=[{}])
    games(play, "12")
    assert play.refused("finish").code == "match_level"
    play.do("declare_winner", match="1.1", entrant="2")
    assert view(play).winner == "2"


def test_one_game_is_never_taken_for_the_whole_match_or_for_the_wrong_colours():
    play = cup()
    assert play.refused("record_result", match="1.1", result="1-0").code == "played_in_parts"
    assert play.refused("record_part", match="1.1", part=2, result="1-0").code == "part_not_due"
    assert play.refused("record_part", match="1.1", part=1, result="1-0", sides=["2", "1"]).code == "sides_differ"
    elsewhere = {"role": Role.SCORER, "table": 2}
    assert play.refused("record_part", match="1.1", part=1, result="1-0", who=elsewhere).code == "wrong_table"
    play.do("set_first_side", match="1.1", part=1, entrant="2")
    games(play, "2")
    assert [part.sides[0] for part in view(play).parts] == ["2", "1"]
    assert play.refused("set_first_side", match="1.1", part=1, entrant="1").code == "play_has_begun"


def test_a_corrected_game_moves_the_right_player_on_and_never_drops_a_game_that_was_played():
    play = cup(entrants=3)
    games(play, "2=", "1.2")
    play.do("correct_part", match="1.2", part=1, result="0-1", **WHY)
    assert view(play, "2.1").sides == ["1", "3"]
    games(play, "===", "2.1")
    assert play.refused("correct_part", match="1.2", part=1, result="1-0", **WHY).code == "later_match_played"
    assert play.refused("correct_part", match="2.1", part=1, result="1-0", **WHY).code == "later_part_played"
    for part in (3, 2, 1):
        play.do("void_part", match="2.1", part=part, **WHY)
    play.do("void_result", match="1.2", **WHY)
    assert [match.id for match in play.state.open_matches()] == ["1.2"]
    assert [part.result for part in view(play, "1.2").parts] == [None, None]


def test_a_forfeit_of_the_match_prevails_and_voiding_it_keeps_the_games():
    play = cup()
    games(play, "1")
    play.do("record_forfeit", match="1.1", absent=["1"])
    assert view(play).winner == "2"
    play.do("void_result", match="1.1", **WHY)
    play.do("record_part", match="1.1", part=2, result="-/+")
    assert view(play).result == "2-0"


@pytest.mark.parametrize("seed", range(6))
def test_whatever_is_entered_the_result_is_the_sum_of_the_games_and_replays(seed):
    chance = random.Random(seed)
    play = cup(chance.choice(["world_cup_2015", "world_cup_2023"]), 5, seed)
    for _ in range(120):
        match = chance.choice([each for each in play.state.matches.values() if each.status not in ("bye", "cancelled")])
        parts = view(play, match.id).parts
        about = {"match": match.id, "part": chance.choice([*parts, *(p for p in parts if p.due)]).part if parts else 1}
        result = {"result": chance.choice(["1-0", "0-1", DRAW, DRAW, DRAW, "+-", "--"])}
        choices = [{"type": "record_part", **result}] * 6
        choices += [{"type": "correct_part", **result, **WHY}, {"type": "void_part", **WHY}]
        attempt(play, chance.choice(choices) | about)
        for each in (view(play, m.id) for played in play.state.rounds for m in play.state.matches_of(played)):
            recorded = [part for part in play.state.matches[each.match].parts if part.result]
            assert len(recorded) == sum(part.result is not None for part in each.parts)
            if each.result:
                lead = sum(part.points[0] - part.points[1] for part in each.parts)
                assert each.winner == (each.sides[lead < 0] if lead else None)
    assert replay(play.history.recorded).first.matches == play.state.matches


def test_a_walkover_has_no_part_to_record():
    play = Play("bridge-knockout", 3)
    play.pair()
    play.do("withdraw", entrant="1")
    play.do("record_result", match="1.2", result="+-")
    assert play.refused("record_part", match="2.1", part=1, result="12-5").code == "no_such_part"
