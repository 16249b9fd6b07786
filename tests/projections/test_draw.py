"""The layout of a drawn bracket, and the grids of a round robin."""

import itertools

import pytest

from roundbook.projections.draw.boxes import filled
from roundbook.projections.draw.grids import grids
from roundbook.projections.draw.panels import panels
from roundbook.projections.visibility import PUBLIC, visible
from tests.support.playing import Play

SHAPES = [
    {"third_place": True},
    {"bracket": "double"},
    {"bracket": "placement"},
    {"consolation": "first_match"},
    {"consolation": "progressive", "last_chance": True},
]


def cup(entrants, preset="chess-monrad", **rules):
    play = Play(preset, entrants, pairing="knockout", tiebreaks=[], **rules)
    play.pair()
    return play


def names(column):
    return ["-".join(side.name for side in box.sides) for box in column.boxes]


@pytest.mark.parametrize("shape", SHAPES, ids=str)
@pytest.mark.parametrize("entrants", [2, 4, 16, 64])
def test_every_match_is_drawn_within_the_limits_and_each_line_leads_to_where_its_winner_goes(shape, entrants):
    state = cup(entrants, **shape).state
    draw = filled(state)
    ids = {node.index: state.bracket.match_id(node) for node in draw.graph.nodes}
    goes_to = {ids[index]: ids[node.index] for index, node in draw.graph.winner_to.items()}
    for rows, columns in [(2, 2), (5, 4), (8, 4), (16, 3), (16, 7)]:
        drawn = panels(state, draw, rows, columns)
        shown = {box.match for panel in drawn for column in panel.columns for box in column.boxes}
        assert shown >= {box.match for box in draw.boxes.values() if box.status != "bye"}
        assert len({panel.id for panel in drawn}) == len(drawn)
        for panel in drawn:
            assert len(panel.columns) <= columns
            assert len(panel.columns[0].boxes) <= rows
            for left, right in itertools.pairwise(column.boxes for column in panel.columns):
                beside = [right[at * len(right) // len(left)].match for at in range(len(left))]
                assert beside == [goes_to[box.match] for box in left]


def test_six_entrants_stand_as_the_standard_draw_has_them_and_a_blank_sheet_has_no_results():
    play = cup(6)
    play.do("record_result", match="1.2", result="0-1")
    one, two, three, four, five, six = map(play.state.name_of, range(1, 7))
    (panel,) = panels(play.state, filled(play.state), 16, 7)
    (blank,) = panels(play.state, filled(play.state, "blank"), 16, 7)

    assert names(panel.columns[0]) == [f"{one}-Bye", f"{four}-{five}", f"{two}-Bye", f"{three}-{six}"]
    assert names(panel.columns[1]) == [f"{one}-{five}", f"{two}-Winner of 1.4"]
    played = panel.columns[0].boxes[1].sides
    assert [(side.seed, side.score, side.won) for side in played] == [(4, "0", False), (5, "1", True)]
    assert names(blank.columns[1]) == [f"{one}-Winner of 1.2", f"{two}-Winner of 1.4"]
    assert [side.score for side in blank.columns[0].boxes[1].sides] == ["", ""]


def test_only_officials_can_have_a_draft_drawn():
    play = Play("badminton-knockout", 5)
    play.do("pair_round")

    assert len(filled(play.state, "draft").boxes) == 7
    assert filled(play.state) is None
    assert filled(visible(play.state, PUBLIC), "draft") is None
    assert {side.entrant for box in filled(play.state, "blank").boxes.values() for side in box.sides} == {""}


def test_a_grid_gives_each_result_from_the_side_of_its_row():
    play = Play("badminton-swiss", 2, pairing="round_robin", rounds=None)
    play.pair()
    play.do("record_result", match="1.1", result="15-21 21-19 8-21")
    (grid,) = grids(play.state)

    cells = [[[(m.score, m.detail, m.outcome) for m in cell] for cell in row.cells] for row in grid.rows]
    assert cells == [[[], [("2–1", "21–15 19–21 21–8", "win")]], [[("1–2", "15–21 21–19 8–21", "loss")], []]]


def test_the_last_panel_of_a_large_draw_repeats_nothing_before_the_quarter_finals():
    state = cup(64).state
    assert [len(column.boxes) for column in panels(state, filled(state), 16, 7)[-1].columns] == [4, 2, 1]


def test_a_grid_marks_who_goes_on():
    play = Play("badminton-groups", 2)
    play.do("add_section", section="finals", name="Finals", **{"from": {"section": "main", "top": 1}})
    play.pair()
    play.do("record_result", match="1.1", result="21-9 21-9")
    assert [row.qualifies_for for row in grids(play.state)[0].rows] == ["Finals", ""]


def test_a_grid_shows_a_retirement_and_strikes_the_results_that_it_cancels():
    play = Play("badminton-groups", 2)
    play.pair()
    play.do("record_result", match="1.1", result="21-10 5-3 second retired")

    (meeting,) = grids(play.state)[0].rows[0].cells[1]
    assert (meeting.detail, meeting.cancelled) == ("21–10 5–3 Retired", True)


def test_two_holders_of_byes_who_meet_are_told_apart_in_the_consolation():
    play = Play("backgammon-knockout", 5, consolation="first_match")
    play.pair()
    boxes = filled(play.state).boxes.values()
    assert {"Player 2, if beaten in match 2.2", "Player 3, if beaten in match 2.2"} in [
        {side.name for side in box.sides} for box in boxes
    ]
