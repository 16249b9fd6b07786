"""Entering, seeding, checking in, withdrawing and asking for byes."""

import pytest

from roundbook.domain.model.messages import Limits
from roundbook.projections.standings import standings
from tests.support.playing import Play


def scores(play):
    return {row.entrant: row.score for row in standings(play.state).rows}


def test_an_id_is_the_start_number_unless_someone_has_chosen_that():
    play = Play(entrants=["2"])
    play.do("enter", name="Bo")
    play.do("enter", name="Cy")
    assert [each.person.id for each in play.state.roster()] == ["2", "2b", "3"]


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"entrant": "ana", "name": "Another Ana"}, "already_entered"),
        ({"entrant": "a/b", "name": "Bo"}, "bad_id"),
        ({"entrant": "bo\n", "name": "Bo"}, "bad_id"),
        ({"name": " \n"}, "blank_text"),
        ({"name": "Bo", "born": "23/04/2009"}, "bad_date"),
    ],
)
def test_a_bad_entry_is_refused(fields, code):
    assert Play(entrants=["ana"]).refused("enter", **fields).code == code


def test_a_name_stays_as_it_was_typed_but_on_one_line():
    play = Play()
    for name in ("O'Neil", "Müller, Zoë", "<b>A&B</b>", "李娜", "{1}", "Two\r\nLines"):
        play.do("enter", name=name)
    assert [row.name for row in standings(play.state).rows][2:] == ["<b>A&B</b>", "李娜", "{1}", "Two Lines"]
    assert play.state.worded("{5} met {1}") == "{1} met O'Neil"


def test_the_field_has_a_limit():
    assert Play(entrants=3).refused("enter", name="Di", who={"limits": Limits(entrants=3)}).code == "too_many_entrants"


def test_seeding_by_rating_puts_the_unrated_last_and_a_later_entry_after_them():
    play = Play()
    for name, rating in (("a", None), ("b", 1500), ("c", 1900), ("d", 1500)):
        play.do("enter", entrant=name, name=name, rating=rating)
    play.do("seed", by="rating")
    play.do("enter", entrant="e", name="e", rating=2500)
    assert play.pair() == [("b", "c"), ("a", "d"), ("e",)]
    assert play.refused("seed", by="lot").code == "play_has_begun"


def test_seeding_by_lot_records_its_outcome():
    play = Play(entrants=12)
    (recorded,) = play.do("seed", by="lot").recorded
    assert sorted(recorded.event.order) == list(range(1, 13)) != list(recorded.event.order)
    assert play.order() == [str(number) for number in recorded.event.order]


def test_with_check_in_only_those_present_are_paired():
    play = Play(entrants=4, check_in=True)
    for each in "124":
        play.do("check_in", entrant=each)
    assert play.do("check_in", entrant="3").said == ("Player 3 checked in.",)
    play.do("check_in", entrant="3", present=False)
    assert play.pair() == [("2", "1"), ("4",)]


def test_requested_byes_are_worth_what_was_asked_and_are_no_free_round():
    play = Play(entrants=5)
    for entrant, worth in (("1", "full"), ("2", "half"), ("3", "zero")):
        play.do("request_bye", entrant=entrant, worth=worth)
    assert play.pair() == [("5", "4")]
    assert scores(play) == {"1": 1, "2": 0.5, "3": 0, "4": 0, "5": 0}
    assert play.refused("request_bye", entrant="4", round=1).code == "already_paired"


def test_a_late_entry_starts_from_nothing_unless_given_a_bye_for_a_missed_round():
    play = Play(entrants=2)
    play.pair()
    assert "entered late" in play.do("enter", name="Cy").said[0]
    assert scores(play)["3"] == 0
    play.do("request_bye", entrant="3", round=1)
    assert scores(play)["3"] == 0.5


def test_a_bye_asked_for_in_advance_lapses_on_withdrawal():
    play = Play(entrants=3)
    play.do("request_bye", entrant="3", round=1, worth="full")
    play.do("withdraw", entrant="3")
    play.pair()
    assert scores(play)["3"] == 0
    assert play.refused("request_bye", entrant="3").code == "not_available"


def test_only_someone_never_paired_can_be_removed():
    play = Play(entrants=3)
    play.do("pair_round")
    play.do("remove_entrant", entrant="3")
    assert play.refused("publish_round").code == "no_draft"
    assert play.pair() == [("2", "1")]
    assert list(scores(play)) == ["1", "2"]
    assert play.refused("remove_entrant", entrant="1").code == "already_paired"


def test_a_category_is_a_filter_on_the_one_ranking_and_follows_the_rules():
    play = Play()
    for name, born, rating in (("a", "1980", 2000), ("b", "2012-03-01", 1400), ("c", "2010", None), ("d", "", 1599)):
        play.do("enter", entrant=name, name=name, born=born, rating=rating)
    rules = {"categories": [{"name": "Juniors", "born_from": 2008}, {"name": "U1600", "max_rating": 1599}]}
    play.do("change_rules", rules=rules)
    play.pair([["a", "b"], ["c", "d"]])
    play.results("1-0", "1/2-1/2")
    assert [(r.rank, r.entrant, r.overall_rank) for r in standings(play.state, category="U1600").rows] == [
        (1, "d", 2),
        (2, "b", 4),
    ]  # the unrated are in no rating band
    play.do("edit_entrant", entrant="c", born="1999")
    assert [row.entrant for row in standings(play.state, category="Juniors").rows] == ["b"]
