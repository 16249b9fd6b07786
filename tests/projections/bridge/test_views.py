import pytest

from roundbook.domain.model.refusal import Unknown
from roundbook.domain.sports.bridge.play import players_of
from roundbook.projections.bridge.scorecards import comparison, scorecard
from roundbook.projections.bridge.tables import movement, seating, still_missing, table_now
from roundbook.projections.bridge.travellers import boards, traveller
from roundbook.projections.rounds import match_view
from roundbook.projections.visibility import PUBLIC, Audience, visible
from tests.support.bridge import Bridge

DEAL = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"


@pytest.fixture
def teams():
    event = Bridge("bridge-head-to-head", 2, boards=8)
    event.do("edit_entrant", entrant="1", members=[{"name": name} for name in ("Ana", "Bo", "Cy", "Di")])
    event.pair()
    event.board(1, 1, "4S N =")
    event.board(2, 1, "4S N -1")
    event.board(1, 2, "pass")
    return event


def test_a_comparison_sets_the_tables_side_by_side_with_running_totals(teams):
    view = comparison(teams.state, "1.1")

    assert [[line.score for line in row.lines] for row in view.boards[:2]] == [[420, -50], [0, None]]
    assert [row.points for row in view.boards[:2]] == [[10, -10], None]
    assert (view.won, view.vps) == ([10, 0], [13.78, 6.22])


def test_a_match_in_the_common_views_carries_its_running_imps_and_vps(teams):
    facts = match_view(teams.state, teams.matches()[0]).facts

    assert (facts["running"], facts["vps"], facts["boards_compared"]) == ([10, 0], [13.78, 6.22], 1)


def test_a_personal_scorecard_is_from_that_pairs_side_of_the_table(teams):
    first = scorecard(teams.state, "1", pair=2).rounds[0].lines[0]

    assert (first.direction, first.score, first.points, first.line.ew.players) == ("EW", 50, 10, ["Cy", "Di"])


def test_what_is_missing_is_listed_by_table_for_the_public_too(teams):
    for state in (teams.state, teams.public()):
        assert [(each.table, each.missing[0]) for each in still_missing(state).tables] == [(1, 3), (2, 2)]


def test_a_traveller_has_every_line_with_its_matchpoints_and_the_deal():
    event = Bridge("bridge-mitchell", 6, boards=1)
    event.pair()
    event.do("record_deal", board=1, deal=DEAL)
    event.board(1, 1, "3NT S +1 H4")
    event.board(2, 1, 400)
    assert [(line.status, line.score) for line in traveller(event.public(), 1).lines] == [
        *[("hidden", None), ("hidden", None), ("missing", None)]
    ]
    assert (boards(event.public()).boards[0].hidden, traveller(event.public(), 1).deal) == (2, None)
    event.board(3, 1, 400)

    view = traveller(event.public(), 1)
    assert [line.points for line in view.lines] == [[4, 0], [1, 3], [1, 3]]
    assert (view.lines[0].contract, view.lines[0].lead, view.hands["E"]) == ("3NT", "H4", ["", "AKQJT98765432", "", ""])


def test_a_board_number_that_comes_again_is_another_sessions_traveller():
    event = Bridge("bridge-swiss-pairs", 4, boards=1, rounds_per_session=1)
    event.play_round("pass")
    event.play_round("50")

    assert [[line.score for line in traveller(event.state, 1, each).lines] for each in (1, None)] == [[0, 0], [50, 50]]
    with pytest.raises(Unknown, match="board 2"):
        traveller(event.state, 2)


def test_a_table_in_a_triple_moves_on_to_its_second_half_by_itself():
    event = Bridge("bridge-swiss-teams", 3, odd_field="triple", boards=2)
    event.pair()
    assert (table_now(event.state, 1).sitting.ew.entrant, table_now(event.state, 1).sitting.half) == ("3", 1)

    event.board(1, 3, "pass")
    assert (table_now(event.state, 1).sitting.ew.entrant, table_now(event.state, 1).sitting.half) == ("2", 2)


@pytest.mark.parametrize(
    ("preset", "entrants"), [("bridge-howell", 7), ("bridge-round-robin-halves", 5), ("bridge-big-teams", 2)]
)
def test_movement_cards_printed_beforehand_are_what_is_then_played(preset, entrants):
    def cards(state):
        return [[(at.table, at.ns, at.ew, at.boards) for at in each.tables] for each in movement(state).rounds]

    event = Bridge(preset, entrants, boards=2)
    printed = cards(event.state)
    event.play_out()

    assert len(printed) == len(event.state.rounds)
    assert printed == cards(event.state)


def test_practice_counts_the_tables_at_which_a_board_was_played():
    event = Bridge("bridge-practice", 6)
    event.pair()
    event.board(2, 7, "pass")
    event.do("mark_not_played")

    assert (seating(event.state).table_count, seating(event.state).tables_used) == (3, 1)


@pytest.mark.parametrize("audience", [PUBLIC, Audience(broadcast=True)])
def test_membership_numbers_in_a_line_up_are_for_officials(teams, audience):
    teams.do("set_line_up", entrant="2", pair=1, players=[{"name": "Ed", "member_id": "4711"}, {"name": "Flo"}])

    seen = [players_of(state, 2, 1, 1, 1)[0] for state in (teams.state, visible(teams.state, audience))]
    assert [(player.name, player.member_id) for player in seen] == [("Ed", "4711"), ("Ed", "")]
