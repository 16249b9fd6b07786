"""A round robin in groups, and the orders in which the racket federations rank one."""

import csv
import itertools
from collections import defaultdict

import pytest

from roundbook.domain.engine import replay
from roundbook.projections.audit.past import Past
from roundbook.projections.audit.why import why
from roundbook.projections.draw.grids import grids
from roundbook.projections.standings import standings
from tests.support.groups import group_played, groups_shown
from tests.support.needs import real_file
from tests.support.playing import Play

EXAMPLE = (
    "A B 21-10 21-10; B C 21-15 15-21 21-19; C A 21-19 19-21 21-19; "
    "A D 21-19 10-21 21-19; B D 21-5 21-5; C D 21-18 21-18"
)


def order(play):
    return " ".join(row.entrant for row in standings(play.state).rows if row.rank)


def meetings(play):
    sides = (match.sides for match in play.state.matches.values() if match.status != "cancelled")
    return sorted(tuple(sorted(each)) for each in sides if len(each) == 2)


def test_fourteen_are_dealt_by_snake_and_one_command_publishes_every_match_of_every_group():
    play = Play("badminton-groups", 14, groups=4)
    play.do("publish_schedule")
    expected = {"A": [1, 8, 9], "B": [2, 7, 10], "C": [3, 6, 11, 14], "D": [4, 5, 12, 13]}
    assert groups_shown(play) == expected
    assert meetings(play) == sorted(pair for own in expected.values() for pair in itertools.combinations(own, 2))
    assert len(play.state.rounds) == 3
    assert replay(play.history.recorded).first.groups == play.state.groups
    assert play.refused("change_rules", rules={"groups": 2}).code == "play_has_begun"


@pytest.mark.parametrize(("entrants", "groups", "cycles"), [(9, 2, 1), (7, 3, 2), (11, 2, 1), (4, 2, 1)])
def test_groups_of_unequal_length_all_finish_and_a_latecomer_joins_the_smallest(entrants, groups, cycles):
    play = Play("chess-round-robin", entrants, groups=groups, cycles=cycles)
    play.pair()
    smallest = min(groups_shown(play).items(), key=lambda each: len(each[1]))[0]
    play.do("enter", name="Late")
    play.do("publish_schedule")
    shown = groups_shown(play)
    assert entrants + 1 in shown[smallest]
    assert meetings(play) == sorted(
        pair for own in shown.values() for pair in [*itertools.combinations(own, 2)] * cycles
    )


def test_the_groups_can_be_changed_in_the_draft_and_no_later():
    play = Play("badminton-groups", 8, groups=2)
    play.do("pair_round", groups=[["1", "2", "3"], ["4", "5", "6", "7", "8"]])
    play.do("swap", entrants=["2", "8"])
    play.do("publish_round")
    assert groups_shown(play) == {"A": [1, 3, 8], "B": [2, 4, 5, 6, 7]}
    play.do("pair_round")
    play.do("swap", entrants=[play.state.id_of(play.state.draft.draw.fixtures[0].sides[0]), "4"])
    assert play.refused("publish_round").code == "bad_pairing"


def test_the_atp_draw_heads_the_groups_with_the_top_seeds_and_splits_each_later_pair():
    seen = set()
    for seed in range(12):
        play = Play("tennis-groups", 8, seed=seed, groups=2, group_draw="lot")
        play.pair()
        first = groups_shown(play)["A"]
        assert (first[0], [(each + 1) // 2 for each in first]) == (1, [1, 2, 3, 4])
        seen.add(tuple(first))
    assert len(seen) > 2


def test_the_worked_example_ranks_one_way_for_the_bwf_and_another_for_the_ittf():
    bwf = group_played("badminton-groups", EXAMPLE)
    assert order(bwf) == "C A B D"
    told = why(Past(bwf.history), "A", "C")
    assert "Their own match" in told.summary
    assert [(term.text.split(",")[0], term.value) for term in told.steps[1].workings[0].terms] == [
        ("Game difference", 2),
        ("Their own match", 1),
    ]
    ittf = group_played("badminton-groups", EXAMPLE, tiebreaks=["ittf"], match_points="2-1-0")
    assert order(ittf) == "A C B D"
    assert [each.terms[-1].value for each in why(Past(ittf.history), "A", "C").steps[1].workings] == [60, 50]


def test_the_atp_goes_by_sets_though_the_third_beat_the_first():
    """The sets are those of a group at the Finals of 2019: 5-2, 4-2 and 4-4."""
    results = "C A 6-4 4-6 6-4; A B 6-4 6-4; B C 6-4 6-4; A D 6-4 6-4; B D 6-0 6-0; C D 6-0 6-7 6-0"
    assert order(group_played("tennis-groups", results)) == "A B C D"


@pytest.mark.parametrize(
    ("sport", "key"), [("badminton", "bwf"), ("table-tennis", "ittf"), ("tennis", "atp"), ("squash", "ittf")]
)
def test_any_new_racket_round_robin_has_its_federations_order_unless_another_is_given(sport, key):
    assert Play(f"{sport}-swiss", pairing="round_robin").state.rules.general.tiebreaks[0] == key
    assert Play(f"{sport}-swiss", pairing="round_robin", tiebreaks=["wins"]).state.rules.general.tiebreaks == ("wins",)


def test_forty_real_groups_give_their_real_semi_finalists():
    results, through = defaultdict(list), {}
    with real_file("racket/badminton-groups.tsv").open(encoding="utf-8") as lines:
        for row in csv.DictReader(lines, delimiter="\t"):
            score = {"Normal": row["games"], "Retired": f"{row['games']} second retired", "Walkover": "+-"}[
                row["status"]
            ]
            results[row["year"], row["group"]].append(f"{row['winner']} {row['loser']} {score}")
            through[row["year"], row["group"]] = set(row["semi_finalists"].split())

    def right(**rules):
        played = {key: group_played("badminton-groups", "; ".join(own), **rules) for key, own in results.items()}
        return sum(set(order(play).split()[:2]) == through[key] for key, play in played.items())

    assert (len(results), right()) == (40, 40)
    assert right(leavers="keep") < 40


@pytest.mark.parametrize("result", ["+-", "21-10 5-3 second retired"])
def test_the_referee_hears_when_giving_up_cancels_a_players_results_and_the_grid_says_why_they_have_no_place(result):
    play = Play("badminton-groups", 4, groups=1)
    (_, loser), _ = play.pair()
    (warning,) = play.do("record_result", match="1.1", result=result).warnings
    assert warning.startswith(f"Player {loser} gave up a match, which cancels all their results.")
    assert not play.do("record_result", match="1.2", result="21-1 21-1").warnings
    assert [(row.entrant, row.no_place_label) for row in grids(play.state)[0].rows if not row.rank] == [
        (loser, "left early")
    ]
