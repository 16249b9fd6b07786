"""Every table says why someone has no place."""

from roundbook.projections.audit.past import Past
from roundbook.projections.audit.why import why
from roundbook.projections.bridge.scorecards import scorecard
from roundbook.projections.cards import card_view, crosstable
from roundbook.projections.graphics.rows import introduction, standing_rows
from roundbook.projections.prizes import prizes
from roundbook.projections.standings import standings
from roundbook.service.formats.tables.views import crosstable_table, standings_table
from tests.support.bridge import Bridge


def evening():
    """Pair 1 has tops on six of nine boards, and then leaves."""
    play = Bridge("bridge-howell", 4, travelling_boards=False, prizes=[{"title": "First", "amount": 10}])
    for _ in range(2):
        play.pair()
        match = next(match for match in play.matches() if 1 in match.sides)
        play.fill("6NT S =" if match.sides[0] == 1 else "6NT W =", tables=[match.table])
        play.fill("pass")
    play.do("withdraw", entrant="1")
    play.pair()
    play.fill("pass")
    return play


def winners(play):
    return [winner.entrant for award in prizes(play.state).awards for winner in award.winners]


def test_a_leaver_is_last_in_every_table_with_the_reason():
    play = evening()
    table = standings(play.state)
    assert (table.rows[-1].entrant, table.rows[-1].score) == ("1", 100)
    assert standing_rows(table)[-1].no_place == introduction(play.state, table, table.rows[-1]).text == "did not finish"
    for export in (standings_table(table), crosstable_table(crosstable(play.state))):
        assert export.rows[-1][export.headings.index("No place")] == "did not finish"
    assert "no place is given to Player 1, because they left" in why(Past(play.history), "1").summary
    assert "1" not in winners(play)


def test_a_leaver_who_is_kept_in_can_win_and_their_card_names_the_award():
    play = evening()
    play.do("set_standing", entrant="1", standing="kept_in")
    assert winners(play) == ["1"]
    assert card_view(play.state, "1").lines[-1].note == "average-minus on 3 boards"
    assert scorecard(play.state, "1").rounds[-1].total == 2.4
