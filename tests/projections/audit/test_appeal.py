"""One club night, questioned as a committee would."""

import pytest

from roundbook.domain.model.messages import Context
from roundbook.domain.model.refusal import Refused
from roundbook.projections.audit.difference import difference, ranks
from roundbook.projections.audit.log import Filter, log_page
from roundbook.projections.audit.past import WITHHELD, Past, position_of
from roundbook.projections.audit.preview import preview
from roundbook.projections.audit.why import why
from roundbook.projections.audit.why_paired import why_paired
from roundbook.projections.standings import standings
from roundbook.projections.visibility import PUBLIC
from tests.support.playing import Play, commands_from

CORRECTION = {"type": "correct_result", "match": "1.1", "result": "0-1", "reason": "Ana's sheet"}


@pytest.fixture
def play():
    """Round 1: 2 beats 1, and 4 beats 3. Round 2: 2 beats 4, and 1 beats 3."""
    play = Play(entrants=4)
    play.pair()
    play.results("1-0", "1-0")
    assert play.pair() == [("4", "2"), ("3", "1")]
    play.results("0-1", "0-1")
    return play


def test_why_opens_with_one_sentence_and_shows_what_was_cut(play):
    play.do("change_rules", rules={"tiebreaks": ["buchholz", "seed"]})
    answer = why(Past(play.history), "4", "1")
    assert answer.summary == "Player 1 is above Player 4 on Seed; they are level on Points (1) and Buchholz (2)."
    terms = answer.steps[1].workings[0].terms
    assert [(term.opponent, term.value, term.counted) for term in terms] == [("2", 2, True), ("3", 0, False)]
    told = {each.position: each for each in answer.sources}[terms[0].positions[0]]
    assert (told.text, told.by) == ("Match 1.1: Player 2 beat Player 1, 1-0.", "Organiser")


def test_a_round_as_known_then_and_as_known_now_are_different_questions(play):
    play.send([CORRECTION])
    then = play.history.state_at(position_of(play.history, None, known_after=1))
    assert [row.entrant for row in standings(then, 1).rows if row.score] == ["2", "4"]
    assert [row.entrant for row in standings(play.state, 1).rows if row.score] == ["1", "4"]


def test_a_time_of_day_is_read_in_the_tournaments_zone(play):
    play.do("edit_tournament", time_zone="Europe/Oslo")  # the log began at 08:00:00 UTC, with a command each second
    for asked in ("9:00:01", "2027-01-15T09:00:01", "2027-01-15T08:00:01Z", "2027-01-15T09:00:01 01:00", "5"):
        assert position_of(play.history, asked) == 5
    assert position_of(play.history, "14:05") == play.state.position
    for asked, words in (
        ("8:59", "before the tournament"),
        ("99", "runs from 1"),
        ("noon", "neither"),
        ("25:00", "nei"),
    ):
        with pytest.raises(Refused, match=words):
            position_of(play.history, asked)


def test_a_preview_names_the_later_round_that_would_have_been_paired_otherwise(play):
    position = play.state.position
    answer = preview(Past(play.history), commands_from([CORRECTION]), Context(now=0))
    assert (answer.moves[0].entrant, answer.moves[0].rank_before, answer.moves[0].rank_after) == ("1", 2, 1)
    second = answer.pairings[0]
    assert (second.round, second.would_be) == (2, [["Player 1", "Player 4"], ["Player 3", "Player 2"]])
    assert play.state.position == position


def test_a_correction_is_named_as_the_cause_of_the_moves(play):
    before = play.state.position
    play.do("announce", text="Tea")
    play.send([CORRECTION])
    answer = difference(Past(play.history), before)
    assert {move.entrant: move.causes for move in answer.moves} == {each: [before + 2] for each in "124"}
    assert [point.rank for point in ranks(Past(play.history), "1").points][-2:] == [2, 1]


def test_a_pairing_is_explained_by_what_was_known_when_it_was_made(play):
    play.send([CORRECTION])
    answer = why_paired(Past(play.history), "2", 2)
    assert [(each.entrant, each.score) for each in answer.then] == [("2", 1), ("4", 1)]
    assert answer.summary.startswith("Player 2 (1) stood highest")


def test_the_public_reads_the_log_without_drafts_reasons_or_officials(play):
    play.send([CORRECTION])
    entries = log_page(Past(play.history, PUBLIC), limit=100).entries
    assert entries[0].text == "Match 1.1 was corrected from 1-0: Player 1 beat Player 2, 0-1."
    assert [each.text for each in entries if each.type is None] == [WITHHELD] * 2
    assert not any(each.by or each.undo for each in entries)
    assert "Ana's sheet" in log_page(Past(play.history)).entries[0].text


def test_the_log_is_filtered_by_entrant_table_or_official_and_comes_in_pages(play):
    play.send([CORRECTION], actor="deputy", by="Dee")
    past = Past(play.history)

    def matches(**wanted):
        return [each.match for each in log_page(past, Filter(**wanted)).entries if each.match]

    assert (matches(entrant="3"), matches(table=1), matches(actor="deputy")) == (
        ["2.2", "1.2"], ["1.1", "2.1", "1.1"], ["1.1"],
    )  # fmt: skip
    page = log_page(past, before=5, limit=3)
    assert ([each.position for each in page.entries], page.more) == ([4, 3, 2], True)


def test_a_cancelled_round_can_be_brought_back_with_its_results(play):
    before = standings(play.state).rows
    play.do("cancel_round")
    play.send(log_page(Past(play.history)).entries[0].undo)
    assert standings(play.state).rows == before


def test_an_entry_that_is_undone_is_named_in_the_preview_and_in_the_difference(play):
    entered = play.do("enter", entrant="late", name="Late Lou").state.position
    undo = {"type": "undo", "position": entered}
    foreseen = preview(Past(play.history), commands_from([undo]), Context(now=0))
    play.send([undo])
    for found in (foreseen.moves, difference(Past(play.history), entered).moves):
        assert ("Late Lou", None) in [(move.name, move.rank_after) for move in found]


def test_a_result_that_was_since_corrected_offers_no_undo(play):
    play.send([CORRECTION])
    assert [bool(each.undo) for each in log_page(Past(play.history), Filter(match="1.1")).entries] == [True, False]


def test_in_a_round_robin_published_ahead_a_round_was_known_when_its_last_result_came_in():
    play = Play("chess-round-robin", 4)
    for _ in range(3):
        play.pair()
    play.send([{"type": "record_result", "match": match, "result": "1-0"} for match in ("1.1", "1.2")])
    known = play.state.position
    play.send([CORRECTION])
    assert position_of(play.history, None, known_after=1) == known
