import random
import subprocess
import sys

import pytest

from roundbook.domain import engine
from roundbook.domain.commands.drafting import PairRound
from roundbook.domain.model.messages import Context
from roundbook.domain.model.refusal import Refused
from roundbook.projections.cards import card_view
from roundbook.service.runtime.opening import open_file
from tests.support.chess import random_swiss, trf_of
from tests.support.needs import real_file
from tests.support.playing import Play


def checker_says(text, folder):
    """The checker exits with 0 whatever it finds, so its verdict is read from what it prints."""
    (folder / "event.trf").write_text(text, encoding="utf-8", newline="")
    command = [sys.executable, "-m", "gacrux.pairingchecker", "-i", str(folder / "event.trf"), "-c", "-dT"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return [line.split()[-1] for line in printed.splitlines() if line.startswith("Check:")][-1]


@pytest.mark.parametrize(
    "rules",
    [{}, {"first_colour": "black"}, {"win_points": 3, "draw_points": 1}, {"acceleration": "baku"}, {"bye_points": 0.5}],
    ids=str,
)
def test_our_rounds_pass_the_pairing_checker(rules, tmp_path):
    play = random_swiss(len(str(rules)), "dutch", size=21, played=6, rounds=6, **rules)

    assert checker_says(trf_of(play.state), tmp_path) == "True"


def test_the_checker_does_notice_rounds_that_are_not_dutch(tmp_path):
    text = trf_of(random_swiss(1, "monrad", size=16, played=3).state).replace("CUSTOM_SWISS", "FIDE_DUTCH")

    assert checker_says(text, tmp_path) == "False"


def test_an_imported_event_is_paired_on_as_vega_paired_it():
    state = open_file(real_file("chess/vega-engine.trf").read_bytes()).state()

    draft = engine.execute_in(state, [PairRound()], Context(now=0)).state.draft

    assert [each.sides for each in draft.draw.fixtures] == [(4, 1), (9, 3), (2, 5), (6, 7), (8,)]


@pytest.mark.parametrize(("name", "number"), [("open-2018-byes", 4), ("open-2026-trfx", 3), ("open-2026-trfx", 8)])
def test_a_real_open_is_paired_as_its_own_program_paired_it(name, number):
    history = open_file(real_file(f"chess/{name}.trf").read_bytes()).history
    played = history.state.round(number)
    before = history.state_at(played.paired_at - 1)

    draft = engine.execute_in(before, [PairRound()], Context(now=0)).state.draft

    assert {each.sides for each in draft.draw.fixtures} == {each.sides for each in history.state.matches_of(played)}


def test_round_one_sets_the_upper_half_against_the_lower_with_colours_in_turn():
    assert Play("chess-dutch", 7).pair() == [("1", "4"), ("5", "2"), ("3", "6"), ("7",)]
    assert Play("chess-dutch", 4, first_colour="black").pair() == [("3", "1"), ("2", "4")]


def test_nobody_is_lost_behind_a_gap_in_the_start_numbers():
    play = Play("chess-dutch", 7)
    play.send([{"type": "remove_entrant", "entrant": each} for each in "356"])

    assert play.pair() == [("1", "4"), ("7", "2")]


def test_the_colour_by_lot_follows_from_the_recorded_seed_and_not_from_global_chance():
    def first_board(seed, noise):
        random.seed(noise)
        return Play("chess-dutch", 4, seed=seed, first_colour="lot").pair()[0]

    assert all(first_board(seed, 1) == first_board(seed, 2) for seed in range(8))
    assert {first_board(seed, 1) for seed in range(8)} == {("1", "3"), ("3", "1")}


def test_the_withdrawn_the_excused_and_the_absent_are_not_paired():
    play = Play("chess-dutch", 7)
    play.do("withdraw", entrant="1")
    play.do("request_bye", entrant="2")
    play.do("check_in", entrant="3", present=False)

    assert play.pair() == [("4", "6"), ("7", "5")]


def test_a_forbidden_pair_does_not_meet():
    play = Play("chess-dutch", 4)
    play.do("keep_apart", entrants=["1", "3"])

    assert {frozenset(sides) for sides in play.pair()} == {frozenset("14"), frozenset("23")}


def test_baku_acceleration_pairs_each_half_within_itself():
    play = Play("chess-dutch", 8, rounds=5, acceleration="baku")

    assert {frozenset(sides) for sides in play.pair()} == {frozenset(each) for each in ("13", "24", "57", "68")}


def second_round(settle, **rules):
    play = Play("chess-dutch", 8, **rules)
    play.pair()
    play.results(None, "1-0", "1/2-1/2", "0-1")
    settle(play)
    return play.pair()


@pytest.mark.parametrize("how", ["postpone", "adjourn"])
def test_a_game_put_off_is_a_draw_for_pairing(how):
    drawn = second_round(lambda play: play.do("record_result", match="1.1", result="1/2-1/2"))

    assert second_round(lambda play: play.do(how, match="1.1"), adjourned_as="win") == drawn


@pytest.mark.parametrize("result", ["0-0", "1/2-0", "0-1/2", "--", "1-0 unrated"])
def test_an_arbiters_ruling_can_be_paired_from(result):
    assert len(second_round(lambda play: play.do("record_result", match="1.1", result=result))) == 4


def test_a_penalty_moves_a_player_to_another_score_group():
    def win_and_penalty(play):
        play.do("record_result", match="1.1", result="1-0")
        play.do("adjust_score", entrant="1", points=-1, reason="Phone")

    won = second_round(lambda play: play.do("record_result", match="1.1", result="1-0"))
    winners = {"1", "4", "6"}

    assert any("1" in sides and set(sides) <= winners for sides in won)
    assert {"4", "6"} in map(set, second_round(win_and_penalty))


@pytest.mark.parametrize("played", [0, 1, 2])
@pytest.mark.parametrize("points", [-0.5, -1, -3])
def test_a_score_below_zero_is_paired_as_zero(played, points):
    def next_round(penalty):
        play = Play("chess-dutch", 7, rounds=5)
        play.do("withdraw", entrant="4")
        for _ in range(played):
            play.pair()
            play.results("1-0", "1-0", "0-1")
        play.do("reinstate", entrant="4")
        if penalty:
            play.do("adjust_score", entrant="4", points=penalty, reason="Late")
        return play.pair()

    assert next_round(points) == next_round(0)


def test_a_carry_over_counts_in_round_one():
    play = Play("chess-dutch", 6)
    play.send([{"type": "adjust_score", "entrant": each, "points": 1, "reason": "Qualifier"} for each in "56"])

    assert set(play.pair()[0]) == {"5", "6"}


def test_when_the_rules_allow_no_pairing_the_director_is_told_and_may_allow_a_rematch():
    play = Play("chess-dutch", 2, rounds=5)
    play.pair()
    play.results("1-0")

    assert play.refused("pair_round").code == "no_legal_pairing"
    assert play.pair(allow_rematch=True) == [("2", "1")]


def test_a_round_beyond_the_last_is_not_paired():
    play = Play("chess-dutch", 4, rounds=1)
    play.pair()
    play.results("1-0", "1-0")

    assert play.refused("pair_round").code == "no_more_rounds"


def test_a_card_says_why_a_player_has_their_colour():
    play = Play("chess-dutch", 4)
    play.pair()
    play.results("1-0", "0-1")
    play.pair()

    assert "Player 1 has had W and strongly prefers Black" in card_view(play.state, "1").lines[1].reason


@pytest.mark.parametrize(
    ("preset", "rules"), [("badminton-swiss", {"pairing": "dutch"}), ("chess-dutch", {"acceleration": "baku"})]
)
def test_rules_that_dutch_pairing_cannot_serve_are_refused(preset, rules):
    with pytest.raises(Refused) as refusal:
        Play(preset, **rules)

    assert refusal.value.code == "rules_do_not_fit"
