"""The graphs and the draws of knockouts, against published draw sheets and the counts that each shape must have."""

import random
from collections import Counter

import pytest

from roundbook.domain.model.bracket import BYE, Decision, Resolver
from roundbook.domain.pairing.bracket.lines import (
    bwf_byes,
    draw_lines,
    seed_lines,
    size_for,
    standard_order,
    usual_seeds,
)
from roundbook.domain.pairing.bracket.shapes import Shape, graph_of


def played(shape, entrants, winner=min):
    """The matches by flight and stage, and each entrant's place."""
    matches, results = {}, {}

    def decided(node, first, second):
        if node.index not in results:
            won = winner(first, second)
            results[node.index] = Decision(won, first + second - won)
            matches.setdefault((node.flight, node.stage), []).append((first, second, won, node.round))
        return results[node.index]

    lines = draw_lines(range(1, entrants + 1), "standard", random.Random(0))
    nominal = Resolver(graph_of(shape, len(lines)), lines, decided).places()
    return matches, {
        each: 1 + sum(other < place for other, _ in nominal.values()) for each, (place, _) in nominal.items()
    }


def written(matches, flight):
    stages = [games for (name, _), games in sorted(matches.items()) if name == flight]
    return " | ".join(" ".join(f"{first}-{second}" for first, second, *_ in games) for games in stages)


def test_the_standard_order_of_sixteen_and_a_draw_of_six():
    assert standard_order(16) == [1, 16, 8, 9, 4, 13, 5, 12, 2, 15, 7, 10, 3, 14, 6, 11]
    assert draw_lines(range(1, 7), "standard", random.Random(0)) == [1, BYE, 4, 5, 2, BYE, 3, 6]


@pytest.mark.parametrize(
    ("method", "size", "groups"),
    [
        ("bwf", 32, [[9, 24], [5, 13, 20, 28]]),
        ("itf", 32, [[9, 24], [8, 16, 17, 25]]),
        ("ittf", 32, [[16, 17], [8, 9, 24, 25]]),
        ("bwf", 64, [[17, 48], [9, 25, 40, 56], [5, 13, 21, 29, 36, 44, 52, 60]]),
    ],
)
def test_each_federations_seed_lines(method, size, groups):
    assert seed_lines(size, method)[: 2 + len(groups)] == [[1], [size], *groups]


def test_the_bwfs_byes_have_fixed_lines():
    assert bwf_byes(32)[:15] == [2, 31, 10, 23, 6, 27, 14, 19, 4, 29, 8, 25, 12, 21, 16]


@pytest.mark.parametrize("method", ["bwf", "itf", "ittf"])
def test_a_draw_by_lot_seats_everyone_once_spreads_its_byes_and_parts_club_mates(method):
    for entrants in [*range(2, 70), 1000]:
        clubs = {entrants: 1, entrants - 1: 1} if entrants > 7 else {}
        lines = draw_lines(range(1, entrants + 1), method, random.Random(entrants), clubs=clubs)
        half = len(lines) // 2
        assert sorted(filter(None, lines)) == list(range(1, entrants + 1))
        assert (lines[0], lines[-1]) == (1, 2)
        assert all(first or second for first, second in zip(lines[::2], lines[1::2], strict=True))
        if method != "bwf" and lines.count(BYE) < usual_seeds(entrants):
            free = [
                first or second for first, second in zip(lines[::2], lines[1::2], strict=True) if BYE in (first, second)
            ]
            assert sorted(free) == list(range(1, len(free) + 1))
        else:
            assert abs(lines[:half].count(BYE) - lines[half:].count(BYE)) <= 1
        assert not clubs or len(clubs.keys() & lines[:half]) == 1


def test_a_double_elimination_of_eight_in_which_the_better_seed_always_wins():
    matches, places = played(Shape(bracket="double"), 8)
    assert written(matches, "main") == "1-8 4-5 2-7 3-6 | 1-4 2-3 | 1-2"
    assert written(matches, "lower") == "8-5 7-6 | 3-5 4-6 | 3-4 | 2-3"
    assert (written(matches, "final"), written(matches, "second_final")) == ("1-2", "")
    assert sorted(places.values()) == [1, 2, 3, 4, 5, 5, 7, 7]


@pytest.mark.parametrize(
    ("size", "orders"),
    [
        (16, [[2, 1, 4, 3], [2, 1], [1]]),
        (32, [[8, 7, 6, 5, 4, 3, 2, 1], [3, 4, 1, 2], [1, 2], [1]]),
        (64, [list(range(16, 0, -1)), [5, 6, 7, 8, 1, 2, 3, 4], [4, 3, 2, 1], [1, 2], [1]]),
    ],
)
def test_the_order_in_which_upper_losers_drop(size, orders):
    nodes = graph_of(Shape(bracket="double"), size).nodes
    stages = [
        [each for each in nodes if (each.flight, each.stage) == ("lower", 2 * n)] for n in range(1, len(orders) + 1)
    ]
    assert [[nodes[each.slots[0].index].number for each in stage] for stage in stages] == orders


@pytest.mark.parametrize(
    ("shape", "entrants", "count", "places"),
    [
        (Shape(), 8, 7, [1, 2, 3, 3, 5, 5, 5, 5]),
        (Shape(third_place=True), 8, 8, [1, 2, 3, 4, 5, 5, 5, 5]),
        (Shape(bracket="placement"), 8, 12, list(range(1, 9))),
        (Shape(bracket="placement"), 16, 32, list(range(1, 17))),
        (Shape(consolation="first_round"), 8, 10, [1, 2, 3, 3, 5, 6, 7, 7]),
        (Shape(consolation="progressive"), 16, 15 + 13, [1, 2, 3, 4, 5, 5, 7, 7, 9, 9, 9, 9, 13, 13, 13, 13]),
    ],
)
def test_counts_and_places(shape, entrants, count, places):
    matches, got = played(shape, entrants)
    assert (sum(map(len, matches.values())), sorted(got.values())) == (count, places)


SHAPES = [
    Shape(),
    Shape(third_place=True),
    Shape(bracket="double"),
    Shape(bracket="double", second_final=False),
    Shape(bracket="placement"),
    *(
        Shape(consolation=kind, last_chance=last)
        for kind in ("first_round", "first_match", "progressive")
        for last in (False, True)
    ),
]


@pytest.mark.parametrize("shape", SHAPES, ids=repr)
def test_any_field_plays_out_with_nobody_twice_in_a_round_and_a_place_for_everyone(shape, long):
    for entrants in [*range(2, 130), 255, 256, 257, 512, 513, 1023, 1024] if long else [*range(2, 35), 100]:
        chance = random.Random(entrants)
        matches, places = played(shape, entrants, lambda *sides, chance=chance: chance.choice(sides))
        games = [game for stage in matches.values() for game in stage]
        losses = Counter(first + second - won for first, second, won, _ in games)
        assert max(Counter((side, game[3]) for game in games for side in game[:2]).values()) == 1
        assert sorted(places) == list(range(1, entrants + 1))
        assert sorted(places.values())[:2] == [1, 2]
        by_flight = Counter(flight for (flight, _), stage in matches.items() for _ in stage)
        assert by_flight["main"] == entrants - 1
        if shape.bracket == "single":
            assert by_flight["third_place"] == (shape.third_place and entrants > 3)
        if shape.consolation in ("first_round", "progressive"):
            consoled = entrants - (2 if shape.consolation == "progressive" else size_for(entrants) // 2)
            assert by_flight["consolation"] == max(0, consoled - 1)
        if shape.bracket == "double":
            assert len(games) - by_flight["second_final"] == 2 * entrants - 2
            assert all(losses[each] == 2 for each, place in places.items() if place > 2 - shape.second_final)
        if shape.bracket == "placement":
            assert entrants < size_for(entrants) or len(games) == entrants // 2 * (entrants.bit_length() - 1)
            assert sorted(places.values()) == list(range(1, entrants + 1))
        if shape.consolation == "first_match" and size_for(entrants) > 4 and entrants > 5:
            assert min(Counter(side for game in games for side in game[:2]).values()) >= 2
