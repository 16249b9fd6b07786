"""Who gets which prize, and how much."""

import random
from decimal import Decimal

import pytest
from msgspec.structs import replace

from roundbook.domain.catalog import RULEBOOK
from roundbook.projections.prizes import prizes
from roundbook.projections.standings import standings
from tests.support.bridge import Bridge
from tests.support.playing import Play

UNDER_2000 = {"name": "Under 2000", "max_rating": 1999}


def scored(scores, listed, members=None, **rules):
    """Entrants 1, 2 and so on have these scores. `listed` gives each prize's amount, or its category and amount."""
    listed = [each if isinstance(each, tuple) else (None, each) for each in listed]
    members = members or {}
    play = Play(
        entrants=len(scores),
        tiebreaks=["seed"],
        categories=[{"name": name} for name in members],
        prizes=[{"title": str(at), "category": name, "amount": amount} for at, (name, amount) in enumerate(listed)],
        **{"prize_ties": "shared"} | rules,
    )
    for number, points in enumerate(scores, 1):
        own = [name for name, numbers in members.items() if number in numbers]
        play.do("edit_entrant", entrant=str(number), categories=own)
        play.do("adjust_score", entrant=str(number), points=points, reason="Carried over")
    return play


def paid(state):
    return {int(each.entrant): each.amount for award in prizes(state).awards for each in award.winners}


def as_released(state):
    """The state under the rules of a log that is older than the settings for prizes."""
    newer = ("prize_order", "prizes_for_withdrawn", "unrated_in_bands")
    return replace(
        state, rules=RULEBOOK.recorded_rules({k: v for k, v in state.rules.document.items() if k not in newer})
    )


@pytest.mark.parametrize(
    ("junior_prize", "expected"),
    [
        (60, {1: 50, 2: 50, 3: 60}),
        (44, {1: 48, 2: 48, 3: 48}),
        (30, {1: 33.34, 2: 33.33, 3: 33.33, 4: 30}),
        (0, {1: 33.34, 2: 33.33, 3: 33.33, 4: 0}),
    ],
)
def test_a_junior_in_a_tie_for_first_gets_at_least_the_junior_prize(junior_prize, expected):
    assert paid(scored([3, 3, 3, 1], [100, ("J", junior_prize)], {"J": (3, 4)}).state) == expected


def test_a_prize_further_down_the_list_is_taken_if_it_is_worth_more():
    play = scored([4, 3, 2, 1], [100, 20, ("J", 60)], {"J": (2, 4)}, prize_ties="split")
    assert paid(play.state) == {1: 100, 2: 60, 3: 20}
    assert paid(as_released(play.state)) == {1: 100, 2: 20, 4: 60}


def test_a_cup_at_the_head_of_the_list_goes_to_the_winner():
    assert paid(scored([3, 2, 1], [0, ("J", 20)], {"J": (1, 3)}).state) == {1: 0, 3: 20}


def test_a_hundred_shared_by_seven_is_a_hundred():
    assert list(paid(scored([1] * 7, [100]).state).values()) == [14.29] * 4 + [14.28] * 3


def test_an_amount_finer_than_a_cent_is_refused():
    assert Play().refused("change_rules", rules={"prizes": [{"title": "1st", "amount": 33.333}]}).code == "too_precise"


@pytest.mark.parametrize("ties", ["shared", "split"])
def test_nobody_gets_less_than_a_prize_that_goes_below_them_and_the_fund_adds_up(ties):
    chance = random.Random(ties)
    for _ in range(250):
        size = chance.randint(2, 9)
        scores = dict(enumerate((chance.randint(1, 3) for _ in range(size)), 1))
        members = {name: chance.sample(sorted(scores), chance.randint(0, size)) for name in "JWV"}
        listed = [(chance.choice([None, None, *members]), chance.randint(1, 20_000) / 100) for _ in range(6)]
        state = scored(scores.values(), listed, members, prize_ties=ties).state
        awards, got = prizes(state).awards, paid(state)
        level = {n: (points, -n if ties == "split" else 0) for n, points in scores.items()}
        own = {n: {None, *(name for name in members if n in members[name])} for n in scores}

        assert sorted(int(title) for award in awards for title in award.titles) == list(range(6))
        assert sum(len(award.winners) for award in awards) == len(got)
        for award in awards:
            pooled, winners = [listed[int(title)] for title in award.titles], [int(w.entrant) for w in award.winners]
            if winners:
                assert sum(Decimal(str(got[n])) for n in winners) == sum(Decimal(str(each)) for _, each in pooled)
                assert len(pooled) <= len(winners)
                assert all(any(name in own[n] for name, _ in pooled) for n in winners)
            for n in scores:
                if all(level[n] > level[winner] for winner in winners):
                    assert all(got.get(n, 0) >= amount for name, amount in pooled if name in own[n])
                for winner in winners:
                    if level[n] == level[winner] and own[n] >= own[winner]:
                        assert got.get(n, 0) >= got[winner] - 0.011


def test_a_withdrawn_entrant_wins_nothing_unless_the_rules_say_so():
    play = scored([3, 2, 1], [100, 50])
    play.do("withdraw", entrant="1")
    assert paid(play.state) == {2: 100, 3: 50}
    assert paid(as_released(play.state)) == {1: 100, 2: 50}
    assert paid(play.state.with_entrant(replace(play.state.entrants[1], standing="kept_in"))) == {1: 100, 2: 50}
    play.do("change_rules", rules={"prizes_for_withdrawn": True})
    assert paid(play.state) == {1: 100, 2: 50}


def test_the_unrated_are_in_no_rating_band_unless_the_rules_say_so():
    play = Play(categories=[UNDER_2000, {"name": "Unrated", "unrated": True}])
    play.send([{"type": "enter", "name": str(rating), "rating": rating} for rating in (None, 0, 1999, 2000)])

    def names(category):
        return {row.name for row in standings(play.state, category=category).rows}

    assert (names("Under 2000"), names("Unrated")) == ({"1999"}, {"None", "0"})
    assert as_released(play.state).rules.general.unrated_in_bands
    play.do("change_rules", rules={"unrated_in_bands": True})
    assert names("Under 2000") == {"None", "0", "1999"}


def test_the_winners_of_two_directions_share_the_open_prizes():
    event = Bridge("bridge-mitchell", 4, prizes=[{"title": "1st", "amount": 60}, {"title": "2nd", "amount": 20}])
    event.play_round("pass")
    event.do("adjust_score", entrant="1", points=1, reason="A ruling")
    event.do("adjust_score", entrant="2", points=2, reason="A ruling")
    assert paid(event.state) == {1: 40, 2: 40}


def test_nobody_wins_before_a_result_not_even_with_a_bye():
    play = Play(entrants=3, prizes=[{"title": "First", "amount": 100}])
    assert (prizes(play.state).begun, paid(play.state)) == (False, {})
    play.do("pair_round")
    play.do("publish_round")
    assert [(award.titles, award.winners) for award in prizes(play.state).awards] == [(["First"], [])]
    play.do("record_result", match=play.state.open_matches()[0].id, result="1-0")
    assert (prizes(play.state).begun, sum(paid(play.state).values())) == (True, 100)
