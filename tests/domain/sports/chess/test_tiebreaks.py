"""The rules of C.07 one at a time, with values worked out from their text."""

from fractions import Fraction

import pytest

from roundbook.domain.catalog import RULEBOOK
from roundbook.domain.model.refusal import Refused
from roundbook.domain.sports.chess.tiebreaks import CRITERIA
from roundbook.projections.standings import ranking_of, standings
from tests.support.chess import random_round_robin, random_swiss
from tests.support.playing import Play


def event(size, *rounds, preset="chess-dutch", **rules):
    """Rounds such as `1:2=1-0 3`, White first; a lone player has the pairing's bye."""
    play = Play(preset, size, **rules)
    for text in rounds:
        games = [each.partition("=") for each in text.split()]
        play.pair([sides.split(":") for sides, _, _ in games])
        play.results(*(result or None for sides, _, result in games if ":" in sides))
    return play


def values(play, code):
    return {row.entrant: row.tiebreaks[code] for row in standings(play.state, tiebreaks=[code]).rows}


def working(play, code, entrant):
    ranking = ranking_of(play.state, tiebreaks=[code])
    return RULEBOOK.criterion_named(code).working(ranking.field, entrant, list(ranking.field.cards))


@pytest.mark.parametrize(("edition", "buchholz"), [(2024, 3), (2026, 2)])
def test_the_dummy_of_a_bye_has_the_own_score_capped_since_2026_at_a_draw_a_round(edition, buchholz):
    play = event(3, "2:3=1-0 1", "1:2=1-0 3", edition=edition)

    assert values(play, "BH")["1"] == buchholz


@pytest.mark.parametrize(("edition", "buchholz"), [(2024, 3), (2026, 1)])
def test_the_dummy_of_a_forfeit_is_capped_since_2026_at_the_absent_opponents_score(edition, buchholz):
    play = event(4, "1:2=+- 3:4=1-0", "1:3=1-0 2:4=0-1", edition=edition)

    assert values(play, "BH")["1"] == buchholz


def test_rounds_after_a_withdrawal_are_draws_in_the_eyes_of_opponents_and_the_working_says_so():
    play = event(4, "1:2=1-0 3:4=1-0", "1:3=1-0", "1:4=1-0")

    first = working(play, "BH", 1).terms[0]

    assert (first.value, str(first.label)) == (100, "beat {2}: their adjusted score of 1")
    assert [str(part.label) for part in first.parts] == ["lost to {1}", *["absent: counts as a draw"] * 2]


def test_a_cut_takes_a_round_that_the_player_chose_not_to_play_before_a_lower_opponent():
    play = event(6, "1:2=1-0 3:4=1-0 5:6=1-0", "3:2=1-0 4:5=1-0", "1:3=1-0 2:6=0-1 5:4=1-0", edition=2024)

    assert [(term.value, term.counted) for term in working(play, "BH/C1", 1).terms] == [
        (0, True),
        (200, False),
        (200, True),
    ]


def test_a_game_in_play_adds_nothing_to_any_tiebreak():
    play = event(4, "1:2=1-0 3:4=1-0", "3:1= 2:4=")

    assert [values(play, code)["1"] for code in ("BH", "SB", "WIN", "BPG", "REP")] == [0, 0, 1, 0, 1]


def test_direct_encounter_puts_first_only_one_whom_nobody_could_catch():
    play = event(4, "1:2=1-0", "1:3=1-0", "1:4=1-0", "2:3=1/2-1/2")
    field = ranking_of(play.state).field

    assert RULEBOOK.criterion_named("DE").values(field, [1, 2, 3, 4]) == {1: 3, 2: 0, 3: 0, 4: 0}
    assert RULEBOOK.criterion_named("DE").values(field, [2, 3, 4]) == {}


def test_direct_encounter_leaves_out_a_forfeit_in_a_swiss_but_not_in_a_round_robin():
    swiss, all_play_all = (event(2, "1:2=+-", preset=preset) for preset in ("chess-dutch", "chess-round-robin"))

    assert RULEBOOK.criterion_named("DE").values(ranking_of(swiss.state).field, [1, 2]) == {}
    assert RULEBOOK.criterion_named("DE").values(ranking_of(all_play_all.state).field, [1, 2]) == {1: 1, 2: 0}


def test_one_unrated_player_makes_ratings_undefined_for_all_unless_there_is_a_stand_in():
    play = event(4, "1:2=1-0 3:4=1-0")
    play.send([{"type": "edit_entrant", "entrant": each, "rating": 1801} for each in "123"])

    assert set(values(play, "ARO").values()) == {None}
    assert values(play, "ARO/U1400") == {"1": 1801, "2": 1801, "3": 1400, "4": 1801}
    assert values(play, "TPR/U1400")["3"] == 2200


def test_three_points_for_a_win_change_the_order():
    rounds = ("1:2=1/2-1/2 3:4=1-0", "1:4=1/2-1/2 3:2=0-1")
    scores = {row.entrant: row.score for row in standings(event(4, *rounds, win_points=3, draw_points=1).state).rows}

    assert scores == {"2": 4, "3": 3, "1": 2, "4": 1}


@pytest.mark.parametrize(("code", "key"), [("bh-c1", "BH/C1"), ("aro/u1400/c1", "ARO/C1/U1400"), ("SB/C2", "SB/C2")])
def test_a_code_is_read_in_either_of_fides_spellings(code, key):
    assert RULEBOOK.criterion_named(code).key == key


@pytest.mark.parametrize("code", ["BH/C0", "BH/", "BH/C1/M1", "WIN/C1", "BH/U1400", "XYZ"])
def test_an_unknown_code_is_refused_and_not_scored_as_nothing(code):
    with pytest.raises(Refused, match="not a tie-break"):
        RULEBOOK.criterion_named(code)


def test_buchholz_is_barred_from_round_robins_since_2026():
    assert Play("chess-round-robin", tiebreaks=["BH"], edition=2024).state.rules.criteria[1].key == "BH"
    with pytest.raises(Refused, match="round robin"):
        Play("chess-round-robin", tiebreaks=["BH"])


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("make", [random_swiss, random_round_robin])
def test_every_working_adds_up_to_the_value_in_the_table(make, seed):
    field = ranking_of(make(seed).state).field
    everyone = list(field.cards)
    for criterion in CRITERIA:
        table = criterion.values(field, everyone)
        for number in everyone[:8]:
            shown = criterion.working(field, number, everyone)
            counted = [term.value for term in shown.terms if term.counted]
            assert shown.value == table.get(number)
            if shown.method == "sum":
                assert sum(counted) == shown.value
            elif shown.method == "mean" and counted:
                assert abs(Fraction(sum(counted), len(counted)) - shown.value) <= max(criterion.scale / 200, 0.5)
