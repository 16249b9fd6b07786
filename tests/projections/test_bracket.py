"""What players and officials read of a knockout."""

import random

import msgspec
import pytest

from roundbook.domain.model.messages import Context
from roundbook.projections.audit.past import Past
from roundbook.projections.audit.preview import preview
from roundbook.projections.audit.why import why
from roundbook.projections.audit.why_paired import why_paired
from roundbook.projections.bracket import bracket_view, draft_bracket
from roundbook.projections.cards import card_view
from roundbook.projections.overview import next_step, overview
from roundbook.projections.prizes import prizes
from roundbook.projections.rounds import by_name, round_view
from roundbook.projections.standings import standings
from roundbook.projections.visibility import OFFICIALS
from roundbook.service.formats.base import Wanted
from roundbook.service.formats.trf.writer import write
from tests.support.playing import Play, commands_from


def cup(entrants, *won, preset="backgammon-knockout", **rules):
    """The first side has won each of the matches named."""
    play = Play(preset, entrants, **rules)
    play.pair()
    for match in won:
        play.do("record_result", match=match, result="1-0")
    return play


def nodes(view):
    return {match.match: match for flight in view.flights for stage in flight.stages for match in stage.matches}


def test_the_tree_has_byes_seeds_and_matches_to_come_and_the_draft_shows_the_same():
    play = Play("backgammon-knockout", 6, third_place=True)
    play.do("pair_round")
    draft = nodes(draft_bracket(play.state))
    assert bracket_view(play.state).flights == []
    view = bracket_view(play.do("publish_round").state)
    assert nodes(view) == draft
    titles = [[stage.title for stage in flight.stages] for flight in view.flights]
    assert titles == [["Quarter-final", "Semi-final", "Final"], ["Third place"]]
    assert [(side.seed, side.line, side.bye) for side in draft["1.1"].sides] == [(1, 1, False), (None, 2, True)]
    assert [side.name or side.awaits for side in draft["2.1"].sides] == [
        "Player 1",
        "the winner of Player 4 v Player 5",
    ]
    assert [side.awaits for side in draft["3.2"].sides] == ["the loser of match 2.1", "the loser of match 2.2"]


def test_a_result_stays_with_its_owner_when_the_sides_are_reversed():
    play = cup(2)
    play.do("record_result", match="1.1", result="7-3")
    view = bracket_view(play.do("correct_result", match="1.1", reverse_sides=True, reason="A slip").state)
    final = nodes(view)["1.1"]
    assert (view.champion, final.result, [(s.entrant, s.place) for s in final.sides]) == (
        "1",
        "7-3",
        [("1", 1), ("2", 2)],
    )


def test_a_final_that_nobody_came_to_has_no_champion():
    assert bracket_view(cup(2).do("record_result", match="1.1", result="--").state).champion is None


def test_everyone_finds_their_next_match_and_nobody_who_is_out_is_absent():
    state = cup(6, "1.2").state
    view = round_view(state)
    assert (view.label, overview(state).label, view.absent, round_view(state, 2).absent) == ("Quarter-final",) * 2 + (
        [],
        [],
    )
    assert {m.match: m.stage for m in view.matches if m.status == "pending"} == {
        "1.4": "Quarter-final",
        "2.1": "Semi-final",
    }
    rows = {row.entrant: row.opponent_name for row in by_name(state).rows}
    assert (rows["1"], rows["2"]) == ("Player 4", card_view(state, "2").to_come.opponent)
    assert rows["2"] == "the winner of Player 3 v Player 6"
    assert [line.text for line in card_view(state, "5").lines] == ["lost to Player 4"]


def test_the_table_and_why_tell_how_far_each_came():
    play = cup(6, "1.2", "1.4", "2.1", "2.2", "3.1")
    past, rows = Past(play.history), standings(play.state).rows
    assert [row.reached for row in rows] == ["Winner", "Final", *["Semi-final"] * 2, *["Quarter-final"] * 2]
    assert [row.out for row in rows] == [False, *[True] * 5]
    answer = why(past, "2", "3")
    assert "Player 2: went no further (Final); Player 3: went no further (Semi-final)" in answer.summary
    assert [term.text for term in answer.steps[0].workings[1].terms][:2] == [
        "beat Player 6: Quarter-final",
        "lost to Player 2: Semi-final",
    ]
    assert "Player 2 is seed 2, whose place is line 5." in why_paired(past, "2", 1).summary
    assert "had ended (Quarter-final)" in why_paired(past, "5", 3).summary
    assert (next_step(play.state).step, next_step(play.state).shared_places) == ("finish", 0)


def test_why_names_no_second_final_that_was_not_played():
    play = cup(2, "1.1", "2.1", bracket="double")
    assert "Player 1: won their last match (Grand final)" in why(Past(play.history), "1", "2").summary
    assert [(row.rank, row.reached) for row in standings(play.state).rows] == [(1, "Winner"), (2, "Grand final")]


def test_a_level_match_is_the_next_step_while_others_play():
    play = cup(4, preset="chess-monrad", pairing="knockout", tiebreaks=[])
    step = next_step(play.do("record_result", match="1.2", result="1/2-1/2").state)
    assert (step.text, step.blocking[0].match) == ("Name the winner of 1 level match.", "1.2")


def test_a_what_if_names_the_matches_that_would_change():
    commands = commands_from([{"type": "correct_result", "match": "1.1", "result": "0-1", "reason": "What if"}])
    play = cup(4, "1.1", "1.2")
    (change,) = preview(Past(play.history, OFFICIALS), commands, Context(now=play.now)).pairings
    assert (change.instead_of, change.would_be) == ([["Player 1", "Player 2"]], [["Player 2", "Player 4"]])


@pytest.mark.parametrize("ties", ["split", "shared"])
def test_beaten_semi_finalists_share_a_prize_whatever_their_byes_and_may_go_home(ties):
    listed = [{"title": str(n), "amount": amount} for n, amount in enumerate((100, 60, 30, 10))]
    play = cup(5, "1.2", "2.1", "2.2", "3.1", prizes=listed, prize_ties=ties)
    play.do("withdraw", entrant="3")
    won = {winner.entrant: winner.amount for award in prizes(play.state).awards for winner in award.winners}
    assert won == {"1": 100, "2": 60, "3": 20, "4": 20}


def test_a_trf_names_the_system_and_says_that_it_lacks_the_draw():
    written = write(cup(4, "1.1", "1.2", preset="chess-monrad", pairing="knockout", tiebreaks=[]).state, Wanted(), 2026)
    assert b"192 CUSTOM_KNOCKOUT" in written.content
    assert any("not its draw" in warning for warning in written.warnings)


def test_an_erased_name_is_nowhere_in_the_tree():
    play = cup(6, "1.2")
    play.do("erase", entrant="3")
    assert b"Player 3" not in msgspec.json.encode([bracket_view(play.state), card_view(play.state, "2")])


@pytest.mark.parametrize(
    "rules",
    [
        {"bracket": "double"},
        {"bracket": "placement"},
        {"consolation": "first_match", "last_chance": True, "third_place": True, "draw": "bwf"},
        {"consolation": "progressive", "last_chance": True},
    ],
    ids=str,
)
def test_at_every_moment_each_entrant_is_playing_waiting_or_placed(rules):
    for entrants in (2, 5, 11, 17):
        chance, play = random.Random(entrants), cup(entrants, **rules)
        while True:
            state, matches = play.state, nodes(bracket_view(play.state)).values()
            playing = [side.entrant for match in matches if match.status == "pending" for side in match.sides]
            waiting = [row.entrant for row in by_name(state).rows if row.status == "waiting"]
            placed = [side.entrant for match in matches for side in match.sides if side.place]
            assert sorted([*playing, *waiting, *placed], key=int) == [str(n) for n in range(1, entrants + 1)]
            assert all(side.entrant or side.bye or side.awaits for match in matches for side in match.sides)
            if not playing:
                break
            result = chance.choices(["1-0", "0-1", "+-", "--"], [6, 6, 1, 1])[0]
            play.do("record_result", match=chance.choice(state.open_matches()).id, result=result)


def test_the_consolation_has_prizes_of_its_own():
    listed = [{"title": "Cup", "amount": 100}, {"title": "Plate", "amount": 20, "category": "Consolation"}]
    play = Play("backgammon-knockout", 4, consolation="first_round", prizes=listed)
    play.pair()
    while waiting := play.state.open_matches():
        first, second = waiting[0].sides
        play.do("record_result", match=waiting[0].id, result="7-0" if first < second else "0-7")
    assert [[each.entrant for each in award.winners] for award in prizes(play.state).awards] == [["1"], ["3"]]
