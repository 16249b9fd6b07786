"""In format 1, IMPs taken from one side counted half towards who won the match. Such a log keeps its winners.

The archive was written by the release of format 1, and the expected figures are what that release answered. Team 1 won
24-20 and lost 5 IMPs; team 3 drew 10-10 with team 4 and lost 3.
"""

from pathlib import Path

from roundbook.projections.audit.posted import discrepancy
from roundbook.projections.standings import standings
from roundbook.service.store import archive
from tests.support.playing import Play

ARCHIVE = Path(__file__).parent / "format-1" / "penalties.roundbook.jsonl"


def table(history):
    return [(row.entrant, row.score, row.tiebreaks["wins"]) for row in standings(history.state).rows]


def test_the_winners_stand_and_the_publication_verifies():
    history = archive.read(ARCHIVE.read_bytes()).history

    assert table(history) == [("4", 10, 1), ("1", 9.56, 1), ("3", 8.73, 0), ("2", 8.33, 0)]
    assert [discrepancy(history, each) for each in history.state.publications] == [None]


def test_the_opposite_amount_still_undoes_a_penalty():
    play = Play()
    play.history = archive.read(ARCHIVE.read_bytes()).history

    play.do("adjust_match", match="1.2", entrant="3", amount=3, reason="Not late after all")

    assert {row for row in table(play.history) if row[0] in "34"} == {("3", 10, 0), ("4", 10, 0)}
