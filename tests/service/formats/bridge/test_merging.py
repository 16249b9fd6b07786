import pytest

from roundbook.domain.model.refusal import Refused
from roundbook.domain.sports.bridge.play import records_of
from tests.support.bridge import Bridge
from tests.support.bridge_files import (
    DEAL,
    OTHER_DEAL,
    PAIRS_XML,
    TEAMS_PBN,
    event,
    exported,
    merge,
    opened,
    record,
    results,
)


def cup(*names, **rules):
    play = Bridge("bridge-head-to-head", **{"boards": 2, "victory_points": False, **rules})
    play.send([{"type": "enter", "name": name} for name in names or ("Kings", "LØVER")])
    play.pair()
    return play


@pytest.mark.parametrize("names", [("Kings", "LØVER"), ("Løver", "kings")])
def test_results_find_their_place_by_the_teams_names_whatever_the_tables(names):
    play = cup(*names)

    assert merge(play, TEAMS_PBN) == ["4 results added, 0 already here, 0 skipped as RBIMPORT."]
    assert play.scores()["2" if names[0] == "Kings" else "1"] == 11
    assert dict(records_of(play.state).deals.items()) == {(1, 1): DEAL}


def test_merging_the_same_file_again_changes_nothing():
    play = cup()
    merge(play, TEAMS_PBN)
    position = play.state.position

    assert merge(play, TEAMS_PBN) == ["0 results added, 4 already here, 0 skipped as RBIMPORT."]
    assert play.state.position == position


@pytest.mark.parametrize("preset", ["bridge-swiss-teams", "bridge-big-teams", "bridge-howell"])
def test_two_way_exchange_never_doubles_a_result(preset):
    here, there = (event(preset, 4, boards=2, halves=False) if "big" in preset else event(preset, 4) for _ in "ab")
    for each in (here, there):
        each.pair()
    here.fill("A+/A-", tables=[1])
    there.fill(tables=range(2, 9))
    own = len(results(here.state))

    merge(there, exported(here.state, "pbn"))
    sent_back = exported(there.state, "pbn")
    assert sent_back.count("\n% RBIMPORT\n") == own
    assert merge(here, sent_back)[-1].endswith(f"0 already here, {own} skipped as RBIMPORT.")
    assert not here.owed()
    assert results(here.state) == results(there.state)


def test_a_result_that_was_cleared_here_does_not_come_back_as_an_echo():
    play = cup()
    merge(play, TEAMS_PBN.replace("% RBDATA", "% RBIMPORT\n% RBDATA"))

    assert play.owed() == [(1, 2, 1)]


def test_a_new_tournament_keeps_the_results_marked_as_imported():
    file = opened(TEAMS_PBN.replace("% RBDATA", "% RBIMPORT\n% RBDATA"))

    assert len(results(file.state())) == 4
    assert "1 result marked RBIMPORT stayed in" in file.repairs[0]


def test_a_result_or_deal_that_differs_is_listed_and_ours_stands():
    play = cup()
    play.board(2, 1, "4S N +1")
    play.board(1, 1, "-50")
    play.do("record_deal", board=1, deal=OTHER_DEAL)

    difference, deal, tally = merge(play, TEAMS_PBN)
    assert "Board 1 at table 2 in round 1 is 4S N = CA in the file and 4S N +1 here" in difference
    assert "Board 1 has another deal here" in deal
    assert tally.startswith("2 results added, 1 already here")
    assert "4S N +1" in [each[-1] for each in results(play.state)]


def test_a_record_that_an_earlier_file_had_lost_is_filled_in():
    play = cup()
    play.history = opened(TEAMS_PBN.rstrip().rpartition("\n\n")[0], victory_points=False).history
    assert play.scores()["2"] == 10

    merge(play, TEAMS_PBN)
    assert play.scores()["2"] == 11


def test_a_file_of_hands_gives_the_travellers_their_deals():
    play = cup()
    merge(play, record(Board=1, Deal=DEAL) + record(Board=2, Deal=OTHER_DEAL.replace("N:", "E:")))

    assert records_of(play.state).deals[1, 1] == DEAL
    assert records_of(play.state).deals[1, 2].startswith("N:432.AKQJ.T98.765 ")


def test_one_misspelt_team_is_placed_by_its_table_and_reported():
    play = cup("The Kings", "Løver")

    assert "placed by its table" in merge(play, TEAMS_PBN)[0]
    assert play.scores()["2"] == 11


def test_pairs_without_players_are_matched_by_number():
    play = Bridge("bridge-howell", 6, boards=2)
    play.pair()

    assert merge(play, PAIRS_XML)[-1].startswith("6 results added")


@pytest.mark.parametrize(
    ("play", "cause"),
    [
        (lambda: cup("Owls", "Larks"), "Nobody in the file"),
        (lambda: cup(boards=1), "No published round has Løver v Kings, in those directions, on board 2"),
        (lambda: event("bridge-howell", 4), "The file has teams results"),
    ],
)
def test_a_file_that_does_not_fit_is_refused(play, cause):
    with pytest.raises(Refused, match=cause):
        merge(play(), TEAMS_PBN)
