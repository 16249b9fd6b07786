"""Drafting, publishing, changing and cancelling rounds."""

import pytest

from roundbook.domain.model.refusal import Refused
from roundbook.projections.draft import draft_view
from roundbook.projections.overview import next_step
from roundbook.projections.rounds import by_name, round_view
from roundbook.projections.standings import standings
from tests.support.playing import Play


def test_pairing_too_early_names_the_open_table_and_an_override_records_what_it_assumed():
    play = Play(entrants=8)
    play.pair()
    play.results("1-0", "1-0", None, "1-0")
    assert "match 1.3 (table 3, Player 6 v Player 5)" in play.refused("pair_round").detail
    assert "taken as postponed for this pairing: 1.3" in play.do("pair_round", force=True).said[0]
    play.do("publish_round")
    assert play.state.match("1.3").status == "pending"


def test_a_swap_changes_opponents_colours_or_the_free_round():
    play = Play(entrants=5)
    play.do("pair_round")
    for swap in (["1", "2"], ["3", "5"]):
        play.do("swap", entrants=swap)
    assert [match.sides for match in draft_view(play.state).matches] == [["1", "2"], ["4", "5"], ["3"]]


def test_a_draft_that_has_gone_stale_says_so_and_is_not_published():
    play = Play(entrants=4)
    drafted = play.do("pair_round").state.position
    play.do("withdraw", entrant="2")
    play.do("enter", name="Eli")
    view = draft_view(play.state)
    assert view.notes == ["Player 2 has withdrawn. Pair again, or swap them out."]
    assert [each.name for each in view.unpaired] == ["Eli"]
    assert play.refused("publish_round").code == "not_available"
    play.do("pair_round")
    assert play.refused("publish_round", draft=drafted).code == "draft_changed"


@pytest.mark.parametrize(
    ("matches", "code"),
    [([["1", "1"]], "named_twice"), ([["1", "9"]], "unknown_entrant"), ([["1", "2", "3"]], "bad_pairing")],
)
def test_a_bad_pairing_by_hand_is_refused(matches, code):
    assert Play(entrants=4).refused("pair_round", matches=matches).code == code


def test_cancelling_a_round_takes_back_its_bye_and_never_reuses_its_ids():
    play = Play(entrants=3)
    play.pair()
    play.results("1-0")
    play.do("cancel_round")
    assert {(row.score, row.played) for row in standings(play.state).rows} == {(0, 0)}
    assert play.pair() == [("2", "1"), ("3",)]
    assert [match.id for match in play.matches()] == ["1.3", "1.4"]
    assert play.refused("record_result", match="1.1", result="1-0").code == "match_cancelled"


def test_a_latecomer_can_be_paired_with_whoever_has_the_free_round():
    play = Play(entrants=3)
    play.pair()
    play.do("enter", name="Di")
    play.do("add_match", sides=["4", "3"])
    assert [(m.match, m.table, m.sides) for m in round_view(play.state).matches][1:] == [("1.3", 2, ["4", "3"])]
    assert {row.score for row in standings(play.state).rows} == {0}
    assert play.refused("add_match", sides=["1", "4"]).code == "already_paired"


def test_a_fixed_table_is_kept_and_matches_beyond_the_last_court_wait():
    play = Play(entrants=6, courts=["Centre", "Side"])
    play.do("edit_entrant", entrant="6", table=1)
    play.pair()
    assert [(m.match, m.court) for m in round_view(play.state).matches] == [
        ("1.3", "Centre"), ("1.1", "Side"), ("1.2", None),
    ]  # fmt: skip
    assert [(row.opponent, row.table) for row in by_name(play.state).rows if row.entrant == "3"] == [("4", None)]
    assert play.refused("move_match", match="1.2", table=1).code == "table_in_use"
    play.do("record_result", match="1.3", result="1-0")
    assert play.do("move_match", match="1.2", table=1).said == ("Match 1.2 moved to Centre.",)


def test_a_batch_happens_wholly_or_not_at_all():
    play = Play(entrants=2)
    before = play.state
    with pytest.raises(Refused) as caught:
        play.send([{"type": "pair_round"}, {"type": "publish_round"}, {"type": "withdraw", "entrant": "9"}])
    assert (caught.value.command, play.state) == (2, before)


def test_time_never_runs_backwards_in_a_log():
    play = Play(entrants=2)
    latest, play.now = play.state.time, 5
    assert play.do("pair_round").recorded[0].stamp.time == latest


def test_the_next_step_leads_from_entries_to_the_finish():
    play, steps = Play(rounds=1), []
    for command in (
        [{"type": "enter", "name": "Ana"}, {"type": "enter", "name": "Bo"}],
        [{"type": "pair_round"}],
        [{"type": "publish_round"}],
        [{"type": "adjourn", "match": "1.1"}],
        [{"type": "record_result", "match": "1.1", "result": "1-0"}],
        [{"type": "finish"}],
        [],
    ):
        steps.append(next_step(play.state).step)
        play.send(command)
    assert steps == ["enter", "pair", "publish", "results", "results", "finish", "done"]


def test_the_next_step_does_not_wait_for_rounds_that_were_published_ahead():
    play = Play("chess-round-robin", entrants=4)
    for _ in range(3):
        play.pair()
    assert [match.match for match in next_step(play.state).blocking] == ["1.1", "1.2"]
    for match in ("1.1", "1.2"):
        play.do("record_result", match=match, result="1-0")
    assert next_step(play.state).text == "Waiting for 2 results."


def test_a_forced_pairing_does_not_give_away_the_score_of_an_unfinished_bridge_match():
    draws = set()
    for result in ("7NT N 13", "7NT N 0"):
        play = Play("bridge-swiss-teams", 6, boards=2)
        play.pair([["1", "2"], ["3", "4"], ["5", "6"]])
        for sitting, line in zip(play.matches()[0].sittings, (result, "pass"), strict=True):
            play.do("record_board", table=sitting.table, board=1, result=line)
        draws.add(play.do("pair_round", force=True).state.draft.draw)
    assert len(draws) == 1


def test_the_next_round_does_not_cut_off_a_half_that_is_still_to_come():
    play = Play("bridge-round-robin-halves", 4)
    play.pair()
    play.do("end_segment")
    play.do("pair_round")
    assert play.refused("publish_round").code == "half_to_come"


def test_a_draft_warns_that_it_would_reset_a_running_clock():
    play = Play("chess-monrad", 4, segment_seconds=3600)
    play.pair()
    play.do("start_clock")
    play.do("pair_round", force=True)
    assert draft_view(play.state).notes[-1] == "R1 is still in play, and publishing this round resets its clock."
