import random

import pytest

from roundbook.domain import engine
from roundbook.projections.draft import draft_view
from tests.support.playing import Play

WIN, LOSS = "21-0 21-0", "0-21 0-21"


def badminton(entrants, *rounds, **rules):
    """Each round is a string of matches such as `12 34 5`, the winner first."""
    play = Play("badminton-swiss", entrants, **rules)
    for matches in map(str.split, rounds):
        play.pair([list(match) for match in matches])
        play.results(*(WIN for match in matches if len(match) == 2))
    return play


def draft(play):
    play.do("pair_round")
    view = draft_view(play.state)
    return {"".join(match.sides): match.reason for match in view.matches}, view.notes


def test_round_one_pairs_the_top_half_of_the_seeds_with_the_bottom_half():
    reasons, notes = draft(badminton(7))

    assert list(reasons) == ["14", "25", "36", "7"]
    assert "top half" in reasons["14"]
    assert "Player 7 sits out as the lowest-placed" in reasons["7"]
    assert notes == []


def test_an_odd_score_group_sends_its_lowest_down_and_that_is_no_compromise():
    reasons, notes = draft(badminton(6, "14 25 36"))

    assert list(reasons) == ["12", "34", "56"]
    assert reasons["34"].startswith("Player 3 (1 point) meets Player 4 (0 points), as the score group")
    assert notes == []


def test_the_draft_says_where_scores_are_further_apart_to_avoid_a_rematch():
    reasons, notes = draft(badminton(4, "12 34", "13 24", within_group="neighbours"))

    assert sorted(reasons) == ["14", "23"]
    assert "Player 1 would have met Player 2, but they met in round 1" in reasons["14"]
    assert notes == [
        "Player 1 (2 points) meets Player 4 (0 points): "
        "closer scores would mean a rematch or a pair who are kept apart."
    ]


def test_a_rematch_that_cannot_be_avoided_is_made_and_noted():
    assert draft(badminton(2, "12", "21"))[1] == [
        "Player 1 and Player 2 meet again, after rounds 1 and 2: no allowed pairing has fewer rematches."
    ]


@pytest.mark.parametrize("pairing", ["swiss", "random"])
@pytest.mark.parametrize("seed", range(4))
def test_five_players_each_have_one_bye_in_five_rounds_though_one_loses_every_match(pairing, seed):
    play, dice, byes = Play("badminton-swiss", list("ABCDE"), seed, pairing=pairing), random.Random(seed), []
    for _ in range(5):
        *matches, (bye,) = play.pair()
        byes.append(bye)
        play.results(*(LOSS if a == "E" else WIN if b == "E" else dice.choice([WIN, LOSS]) for a, b in matches))

    assert sorted(byes) == list("ABCDE")
    assert "sits out again: everyone has done so as often" in " ".join(draft(play)[1])


def test_rematches_and_second_byes_can_be_allowed():
    play = badminton(5, "12 34 5", "13 25 4", "14 23 5", avoid_rematches=False, rotate_byes=False)
    play.do("adjust_score", entrant="5", points=-2, reason="Late")

    assert list(draft(play)[0]) == ["12", "34", "5"]


def test_clubmates_are_parted_within_a_score_group_only_when_asked():
    def drafted(separate, clubs):
        play = badminton(4, separate_clubs=separate)
        for number, club in enumerate(clubs, 1):
            play.do("edit_entrant", entrant=str(number), club=club)
        return draft(play)

    assert list(drafted(False, "NSNS")[0]) == ["13", "24"]
    reasons, notes = drafted(True, "NSNS")
    assert (list(reasons), notes) == (["14", "23"], [])
    assert "they are from one club" in reasons["14"]
    assert ["are from one club" in note for note in drafted(True, "NNNS")[1]] == [True]


def test_a_forbidden_pair_is_kept_apart_even_at_the_cost_of_a_rematch():
    play = badminton(4, "12 34", "13 24")
    play.do("keep_apart", entrants=["4", "1"])

    reasons, notes = draft(play)

    assert "14" not in reasons
    assert sum("meet again" in note for note in notes) == 2


def test_a_round_that_needs_a_forbidden_pair_is_refused():
    play = badminton(2)
    play.do("keep_apart", entrants=["1", "2"])

    refusal = play.refused("pair_round")

    assert refusal.code == "no_legal_pairing"
    assert "Player 1 and Player 2" in refusal.detail


def test_an_elimination_pairs_by_losses_so_a_late_entrant_meets_the_unbeaten():
    play = badminton(5, "12 34 5", losses=3, within_group="neighbours")
    play.do("enter", entrant="6", name="Player 6")

    reasons, _ = draft(play)

    assert sorted(reasons) == ["13", "24", "56"]
    assert "both have 0 losses" in reasons["56"]


def test_a_random_draw_is_recorded_with_a_seed_that_gives_it_again():
    one, same, other = (Play("backgammon-truncated", 20, seed, pairing="random") for seed in (1, 1, 2))

    assert one.pair() == same.pair() != other.pair()
    assert one.history.recorded[-2].event.draw.seed == one.seed - 7919
    assert engine.replay(one.history.recorded).first == one.state


def test_a_random_draw_gives_every_opponent_the_same_chance():
    play, met = Play("backgammon-truncated", 4, pairing="random"), []
    for _ in range(600):
        play.do("pair_round")
        met += [sum(each.sides) - 1 for each in play.state.draft.draw.fixtures if 1 in each.sides]

    assert [met.count(opponent) for opponent in (2, 3, 4)] == pytest.approx([200] * 3, abs=4 * 11.6)
