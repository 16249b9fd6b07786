"""The length of a Dutch Swiss, and its pairing numbers after a late entry."""

import random

import pytest

from roundbook.domain.catalog import RULEBOOK
from roundbook.domain.commands.drafting import job_for
from roundbook.domain.sports.chess import columns
from roundbook.projections.overview import overview
from roundbook.projections.rounds import round_view
from tests.support.chance import results_due
from tests.support.dutch import report
from tests.support.playing import Play


@pytest.mark.parametrize(("players", "rounds"), [(2, 1), (4, 3), (6, 3), (8, 5), (16, 6), (17, 7), (40, 8)])
def test_the_first_draw_chooses_the_number_of_rounds_and_says_so(players, rounds):
    play = Play("chess-dutch", players)
    assert f"there will be {rounds}," in play.do("pair_round").said[0]
    assert overview(play.state).rounds == rounds


def test_the_choice_follows_the_field_until_it_is_published_and_then_only_the_director():
    play = Play("chess-dutch", 6)
    play.do("pair_round")
    play.send([{"type": "enter", "name": name} for name in "AB"])
    play.pair()
    play.send([{"type": "enter", "name": name} for name in "CDEF"])
    assert overview(play.state).rounds == 5
    play.do("change_rules", rules={"rounds": 7})
    assert overview(play.state).rounds == 7


def test_every_round_is_paired_as_if_the_number_had_been_set():
    chosen, given = Play("chess-dutch", 8), Play("chess-dutch", 8, rounds=5)
    for number in range(5):
        jobs = [job_for(each.state, 0) for each in (chosen, given)]
        reports = [report(job) for job in jobs]
        assert not number or reports[0] == reports[1]
        assert chosen.pair() == given.pair()
        for each in (chosen, given):
            each.send(results_due(each.state, random.Random(number)))
    assert "change the number of rounds" in chosen.refused("pair_round").detail


def test_a_stored_tournament_without_a_number_of_rounds_stays_open_ended():
    stored = {key: value for key, value in Play("chess-dutch").state.rules.document.items() if key != "choose_rounds"}
    play = Play("chess-dutch", 8, **RULEBOOK.recorded_rules(stored).document)
    play.pair()
    assert overview(play.state).rounds is None


def rated(*ratings):
    return [{"type": "enter", "entrant": str(each), "name": f"Rated {each}", "rating": each} for each in ratings]


@pytest.mark.parametrize("late", [2500, 1850])
def test_a_late_entry_seeded_by_rating_is_paired_as_one_who_was_there_but_missed_round_1(late):
    ratings = list(range(2000, 1100, -100))
    there, joined = Play("chess-dutch", rounds=5), Play("chess-dutch", rounds=5)
    there.send([*rated(*ratings, late), {"type": "seed", "by": "rating"}])
    there.do("request_bye", entrant=str(late), worth="zero")
    joined.send(rated(*ratings))
    there.pair(joined.pair())
    for each in (there, joined):
        each.results("1-0", "0-1", "½-½", "1-0")
    before = round_view(joined.state).matches
    assert "Seed by rating" in joined.send(rated(late)).warnings[0]
    joined.do("pair_round")
    joined.do("seed", by="rating")
    assert joined.state.draft is None
    assert round_view(joined.state).matches == before
    assert joined.refused("seed", by="lot").code == "play_has_begun"
    for number in range(2):
        assert joined.pair() == there.pair()
        for each in (there, joined):
            each.send(results_due(each.state, random.Random(number)))


def test_the_first_colour_and_virtual_points_stay_with_those_who_had_them():
    span = {"points": 1, "first_round": 1, "last_round": 2, "first_seed": 1, "last_seed": 2}
    play = Play("chess-dutch", rounds=5, virtual_points=[span])
    play.send(rated(1900, 2000, 1500, 1400))
    play.pair([["1900", "2000"], ["1500", "1400"]])
    play.send([*rated(1950), {"type": "seed", "by": "rating"}])
    job = job_for(play.state, 0)
    assert columns.first_colour(job.cards) == "W"
    records = job.rules.pairing.acceleration_records(job.rules, job.entrants, columns.pairing_numbers(job.cards))
    assert [each.split()[-2:] for each in records] == [["1", "1"], ["3", "3"]]
