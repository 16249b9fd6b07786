"""Matches between chess teams, and what their players get from them."""

from itertools import product

import pytest

from roundbook.domain.catalog import RULEBOOK
from roundbook.domain.model.cards import Kind
from roundbook.domain.model.refusal import Refused
from roundbook.domain.ranking.ranker import Ranking
from roundbook.domain.sports.chess.teams import by_board, on_scores
from roundbook.projections.board_prizes import board_prizes
from roundbook.projections.prizes import prizes
from roundbook.projections.ratings import rated_meetings, ratings
from roundbook.projections.report_check import report_check
from roundbook.projections.rounds import round_view
from roundbook.projections.standings import ranking_of, standings
from roundbook.projections.visibility import PUBLIC, visible
from roundbook.service.formats import registry
from roundbook.service.offline import TournamentFile
from tests.support.chess_teams import boards, line_up, random_event, teams
from tests.support.playing import Play


def scores(play):
    return {row.entrant: (row.score, row.tiebreaks["GP"]) for row in standings(play.state, tiebreaks=["GP"]).rows}


def kinds(play):
    return [card.entries[0].kind for card in Ranking(play.state).field.cards.values()]


def two_teams(**rules):
    play = teams(size=2, **rules)
    play.pair()
    return play


def test_the_first_team_has_white_on_odd_boards_and_the_boards_give_the_match():
    play = two_teams()
    boards(play, "1.1", "1-0", "1-0", "1/2", "0-1")

    parts = round_view(play.state, 1).matches[0].parts
    assert [each.names for each in parts] == [["1a", "2a"], ["2b", "1b"], ["1c", "2c"], ["2d", "1d"]]
    assert scores(play) == {"1": (2, 2.5), "2": (0, 1.5)}
    assert play.refused("correct_result", match="1.1", result="2-2", reason="No").code == "played_in_parts"


def test_a_line_up_keeps_the_rosters_order_and_an_empty_board_is_a_forfeit():
    play = two_teams()
    for names, code in ((("1b", "1a", "1c", "1d"), "out_of_order"), (("1a", "1a", "1c", "1d"), "plays_too_often")):
        with pytest.raises(Refused) as refused:
            line_up(play, "1.1", "1", *names)
        assert refused.value.code == code
    line_up(play, "1.1", "1", "1a", "1c", "1e", None)
    boards(play, "1.1", "1-0", "1/2", "1/2")

    assert scores(play) == {"1": (1, 2), "2": (1, 2)}


@pytest.mark.parametrize(
    ("results", "wanted", "first_kind"),
    [
        (("+-", "-+", "+-", "--"), {"1": (2, 3), "2": (0, 0)}, Kind.FORFEIT_WIN),
        (("+-", "-+", "+-", "0-1"), {"1": (2, 4), "2": (0, 0)}, Kind.PLAYED),
        (("--",) * 4, {"1": (0, 0), "2": (0, 0)}, Kind.FORFEIT_LOSS),
    ],
)
def test_one_game_played_makes_a_played_match(results, wanted, first_kind):
    play = two_teams()
    boards(play, "1.1", *results)

    assert (scores(play), kinds(play)[0]) == (wanted, first_kind)


@pytest.mark.parametrize(("rules", "wanted"), [({}, (1, 2)), ({"bye_points": 2, "bye_game_points": 4}, (2, 4))])
def test_the_bye_is_a_draw_unless_set(rules, wanted):
    play = teams(size=3, **rules)
    play.pair()

    assert scores(play)["3"] == wanted


def test_a_total_alone_must_add_up_and_outlasts_the_line_ups():
    play = two_teams()
    for text in ("1-0", "2½-2", "-4", "two-two", "2-1-1"):
        assert play.refused("record_result", match="1.1", result=text).code == "illegal_result"
    play.do("record_result", match="1.1", result="1,5 : 2.5")
    play.do("publish_line_ups", match="1.1")

    assert scores(play) == {"2": (2, 2.5), "1": (0, 1.5)}


def test_baku_for_teams_gives_match_points_and_is_barred_when_game_points_rank():
    play = teams(size=10, rounds=9, acceleration="baku")

    assert {frozenset(each) for each in play.pair()} == set(map(frozenset, ("14", "25", "36", "79", ("8", "10"))))
    assert play.refused("change_rules", rules={"ranked_by": "game_points"}).code == "rules_do_not_fit"


@pytest.mark.parametrize(
    ("results", "winner"),
    [(("0-1", "1/2", "1/2", "0-1"), "2"), (("1-0", "1-0", "0-1", "0-1"), "1"), (("1/2",) * 4, None)],
    ids=["the lower board count", "level count, top board", "all drawn"],
)
def test_a_level_knockout_match_goes_by_board_count_and_then_the_top_boards(results, winner):
    play = two_teams(preset="chess-team-knockout")
    boards(play, "1.1", *results)

    assert round_view(play.state, 1).matches[0].winner == winner


@pytest.mark.parametrize("count", [3, 4])
def test_in_a_double_scheveningen_each_two_players_meet_once_with_each_colour(count):
    play = teams("chess-scheveningen", 2, count, boards=count, cycles=2)
    games = []
    for number in range(1, 2 * count + 1):
        play.pair()
        boards(play, f"{number}.1", *["1-0"] * count)
        games += [tuple(part.names) for part in round_view(play.state, number).matches[0].parts]

    met = list(product(*([f"{team}{letter}" for letter in "abcd"[:count]] for team in "12")))
    assert sorted(games) == sorted([*met, *(each[::-1] for each in met)])
    assert play.refused("pair_round").code == "no_more_rounds"


def test_every_working_gives_the_value_in_the_table():
    state = random_event("workings").state
    for code in (each.key for each in (*on_scores.CRITERIA, *by_board.CRITERIA)):
        ranking = ranking_of(state, None, [code])
        criterion = ranking.criteria[1]
        tied = {team: tie for tie in ranking.ties_before(criterion) for team in tie}
        assert tied
        for team, tie in tied.items():
            working = criterion.working(ranking.field, team, tie)
            assert working.value == ranking.value(criterion, team)
            assert all(state.worded(each) for each in (working.rule, *(term.label for term in working.terms)))
            assert working.method != "sum" or sum(t.value for t in working.terms if t.counted) == working.value


def test_team_tiebreaks_and_pairings_are_refused_elsewhere():
    for document, changes in (
        (Play("chess-dutch").state.rules.document, {"tiebreaks": ["EMGSB"]}),
        (Play("chess-dutch").state.rules.document, {"pairing": "team_swiss"}),
        (teams().state.rules.document, {"pairing": "dutch"}),
        (teams("chess-team-round-robin").state.rules.document, {"tiebreaks": ["BH:GP"]}),
    ):
        with pytest.raises(Refused) as refused:
            RULEBOOK.revise(document, changes)
        assert refused.value.code == "rules_do_not_fit"


def test_a_team_without_a_rating_is_seeded_by_its_top_boards():
    play = Play("chess-team-swiss", boards=2)
    for team, ratings_ in (("star", (2400, None, 2300)), ("even", (2000, 1900))):
        members = [{"name": f"{team} {n}", "rating": rating} for n, rating in enumerate(ratings_)]
        play.do("enter", entrant=team, name=team, members=members)
    play.do("seed", by="rating")

    assert play.order() == ["even", "star"]


def test_a_players_particulars_are_kept_by_an_edit_and_shown_only_as_the_rules_allow():
    play = Play("chess-team-swiss", public_fields=["title"])
    ana = {"name": "Ana", "rating": 2050, "title": "WFM", "sex": "w", "born": "2009", "federation": "NOR"}
    play.do("enter", entrant="oaks", name="Oaks", members=[ana, {"name": "Bo"}])
    play.do("edit_entrant", entrant="oaks", members=[{"name": "Bo"}, {"name": "Ana"}])

    assert play.state.entrant("oaks").person.members[1].born == "2009"
    seen = repr(visible(play.state, PUBLIC).entrant("oaks"))
    assert "WFM" in seen
    assert not [secret for secret in ("2050", "2009", "NOR", "'w'") if secret in seen]


def league_night():
    """Team 1 beats 2 with its reserve on the last board, and 3 draws with 4."""
    play = teams("chess-team-round-robin", 4, 3, boards=2, board_prizes=[30, 10])
    play.pair([["1", "2"], ["3", "4"]], force=True)
    line_up(play, "1.1", "1", "1a", "1c")
    boards(play, "1.1", "1-0", "0-1")
    boards(play, "1.2", "1-0", "+-")
    return play


def test_board_prizes_go_by_place_on_the_roster_and_are_shared_by_equals():
    state = league_night().state

    tables = {each.title: [(r.rank, r.name, r.amount) for r in each.rows] for each in board_prizes(state).boards}
    assert tables == {
        "Board 1": [(1, "1a", 20), (1, "3a", 20), (3, "2a", 0), (3, "4a", 0)],
        "Board 2": [(1, "2b", 30)],
        "Reserves": [(1, "1c", 30)],
    }
    award = prizes(state).awards[0]
    assert award.titles == ["Board 1, 1st", "Board 1, 2nd"]
    assert [each.name for each in award.winners] == ["1a (Team 1)", "3a (Team 3)"]
    assert "Reserves,1,1c,Team 1,1,1,100," in registry.write(state, "board-prizes").content.decode()


def test_a_teams_players_have_rating_changes_a_report_check_and_pgn():
    state = league_night().state

    rows = ratings(state, rated_meetings(state), "1", True).rows
    # 1a is 1 point above 2a and expects 0.50. 1c is 9 below 2b and expects 0.49. K is 20.
    assert [(row.name, row.change) for row in rows] == [("1a", 10), ("1b", 0), ("1c", 10.2)]
    lacking = next(each for each in report_check(state).faults if each.fault == "fide_id")
    assert lacking.entrants == ["1.1", "1.3", "2.1", "2.2", "3.1", "3.2", "4.1", "4.2"]
    second = registry.write(state, "pgn").content.decode().split("[Event")[2]
    for tag in ('White "2b"', 'Black "1c"', 'Result "0-1"', 'WhiteTeam "Team 2"', 'BlackElo "2379"', 'Round "1.2"'):
        assert f"[{tag}]" in second


@pytest.mark.parametrize("roster", [["1c", "1b", "1a"], ["1b", "1c"]])
def test_a_later_change_of_roster_moves_no_board_prize_and_the_report_is_still_read(roster):
    play = league_night()
    before = board_prizes(play.state).boards

    play.do("edit_entrant", entrant="1", members=[{"name": name} for name in roster])

    def places(tables):
        return [(each.title, {(row.name, row.amount) for row in each.rows}) for each in tables]

    assert places(board_prizes(play.state).boards) == places(before)
    read = TournamentFile(registry.write(play.state, "trf").content).standings()
    assert [row.score for row in read.rows] == [row.score for row in standings(play.state).rows]
