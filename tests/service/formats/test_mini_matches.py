"""A mini-match in every outlet that is not a page."""

from roundbook.projections.audit.past import Past
from roundbook.projections.audit.why import why
from roundbook.projections.graphics.matches import match_row
from roundbook.projections.rounds import match_view
from roundbook.projections.visibility import PUBLIC
from roundbook.service.formats import registry
from tests.support.playing import Play


def played(*results):
    """Player 1 has White in game 1 and, by the director's word, in game 3."""
    play = Play("chess-knockout", 2, mini_match="world_cup_2025")
    play.pair()
    for part, result in enumerate(results, 1):
        if part == 3:
            play.do("set_first_side", match="1.1", part=3, entrant="1")
        play.do("record_part", match="1.1", part=part, result=result)
    return play


def test_a_trf_has_each_classical_game_with_its_colours_and_says_what_it_leaves_out():
    written = registry.write(played("1-0", "1-0", "0-1", "1/2-1/2").state, "trf")
    players = [line[80:].split() for line in written.content.decode().splitlines() if line.startswith("001")]
    assert players == [["1.0", "2", "2", "w", "1", "2", "b", "0"], ["1.0", "1", "1", "b", "0", "1", "w", "1"]]
    assert any("2 tie-break games" in each for each in written.warnings)


def test_the_pairings_export_has_every_game():
    text = registry.write(played("1-0", "1-0", "0-1", "1/2-1/2").state, "pairings").content.decode()
    assert "1½-2½ (1-0, 0-1, 0-1, ½-½)" in text


def test_the_score_bug_has_the_running_total_and_the_colours_of_the_game_in_play():
    state = played("1/2-1/2").state
    row = match_row(state, match_view(state, state.matches["1.1"]))
    assert [row[each] for each in ("left_score", "left_side", "note")] == ["½", "Black", "Game 2 (classical)"]


def test_why_lists_the_games_behind_a_place():
    answer = why(Past(played("1-0", "1/2-1/2").history, PUBLIC), "1", "2")
    games = [part.text for term in answer.steps[0].workings[0].terms for part in term.parts]
    assert games == [
        "Game 1 (classical): Player 1 v Player 2, 1-0.",
        "Game 2 (classical): Player 2 v Player 1, 1/2-1/2.",
    ]
