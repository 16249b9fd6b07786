import json
from collections import Counter, defaultdict
from itertools import combinations
from statistics import mean, pstdev

import pytest

from roundbook.domain.model.refusal import Refused
from roundbook.domain.sports.bridge.movements import fours
from roundbook.domain.sports.bridge.movements.howell import howell
from roundbook.domain.sports.bridge.movements.mitchell import arrow_switches, mitchell
from roundbook.domain.sports.bridge.movements.plan import from_rows, from_text
from tests.support.needs import real_file

BALANCE_BAR = {3: 1.63, 5: 1.79, 7: 1.85, 9: 1.89, 11: 1.91}


def assert_sound(movement, tables):
    """Everyone sits once a round, and nobody has an opponent or a board twice."""
    for row in movement:
        assert sorted(pair for ns, ew, _ in row for pair in (ns, ew)) == list(range(1, 2 * tables + 1))
    places = [place for row in movement for place in row]
    assert len({frozenset((ns, ew)) for ns, ew, _ in places}) == len(places)
    assert len({(pair, board_set) for ns, ew, board_set in places for pair in (ns, ew)}) == 2 * len(places)


def competition(movement, tables):
    """For each two pairs, over the board sets: +1 sitting the same way, -1 the other way, T-1 when they meet."""
    seats = defaultdict(dict)
    for ns, ew, board_set in (place for row in movement for place in row):
        seats[board_set] |= {ns: (1, ew), ew: (-1, ns)}
    return [
        sum(tables - 1 if seat[a][1] == b else seat[a][0] * seat[b][0] for seat in seats.values())
        for a, b in combinations(range(1, 2 * tables + 1), 2)
    ]


@pytest.mark.parametrize("travelling", [False, True])
@pytest.mark.parametrize("tables", range(2, 13))
def test_a_howell_is_complete_sound_and_balanced(tables, travelling):
    movement = howell(tables, travelling)
    amounts = competition(movement, tables)

    assert_sound(movement, tables)
    assert len(movement) == 2 * tables - 1
    assert [(ns, ew) for ns, ew, _ in movement[0]] == [(2 * table + 1, 2 * table + 2) for table in range(tables)]
    assert mean(amounts) == tables - 1
    assert round(pstdev(amounts), 2) <= BALANCE_BAR.get(tables, 0)
    assert all(abs(amount - (tables - 1)) <= 2 for amount in amounts)


@pytest.mark.parametrize("tables", range(4, 13))
def test_no_two_tables_of_a_howell_need_the_same_travelling_boards(tables):
    assert all(len({place.board_set for place in row}) == tables for row in howell(tables, travelling=True))


@pytest.mark.parametrize("one_winner", [False, True])
@pytest.mark.parametrize("travelling", [False, True])
def test_every_mitchell_is_sound(travelling, one_winner):
    for tables in range(2, 21):
        for rounds in range(1, tables + 1):
            assert_sound(mitchell(tables, rounds, travelling, one_winner), tables)


def test_in_a_mitchell_east_west_move_up_and_the_boards_move_down():
    assert mitchell(3, 2, travelling=True) == (((1, 2, 1), (3, 4, 2), (5, 6, 3)), ((1, 6, 2), (3, 2, 3), (5, 4, 1)))


def test_an_even_mitchell_shares_boards_only_when_every_round_is_played():
    def most_sharing(rounds):
        return {max(Counter(place.board_set for place in row).values()) for row in mitchell(8, rounds, True)}

    assert (most_sharing(7), most_sharing(8)) == ({1}, {2})


def test_one_winner_takes_one_switched_round_up_to_eleven_and_two_up_to_eighteen():
    assert [arrow_switches(rounds) for rounds in (3, 11, 12, 18, 19)] == [1, 1, 2, 2, 3]
    assert [row[0].ns for row in mitchell(3, 3, one_winner=True)] == [1, 1, 4]


@pytest.mark.parametrize("separator", [" ", "\t", ",", ";", "\u00a0"])
def test_a_movement_table_may_be_pasted_from_a_spreadsheet(separator):
    lines = ["\ufeffRound Table NS EW Boards", "1 1 1 2 A", "1 2 3 4 B", "", "2 2 3 2 A", "2 1 1 4 C"]

    with pytest.raises(Refused, match="Round 2, table 2: pair 2 played board set 1 in round 1"):
        from_text("\r\n".join(lines).replace(" ", separator))
    lines[4] = "2 2 3 2 C"
    assert from_text("\r\n".join(lines).replace(" ", separator)) == (((1, 2, 1), (3, 4, 2)), ((1, 4, 3), (3, 2, 3)))


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([[[1, 2], [2, 4]]], "Round 1, table 2: pair 2 already sits at table 1"),
        ([[[1, 2], [3, 5]]], "there is no pair 5"),
        ([[[1, 2], [3, 4]], [[2, 1], [3, 4]]], "Round 2, table 1: pairs 2 and 1 met in round 1"),
        ([[[1, 2], [3, 4]], [[1, 3]]], "Round 2 has 1 tables"),
        ([], "no tables"),
    ],
)
def test_a_faulty_movement_table_is_refused_at_its_round_and_table(rows, cause):
    with pytest.raises(Refused, match=cause):
        from_rows(rows)


@pytest.mark.parametrize(
    ("each", "published"),
    [
        (2, "1-2 3-4 | 1-4 3-2"),
        (3, "1-2 3-4 5-6 | 1-4 3-6 5-2 | 1-6 3-2 5-4"),
        (4, "1-2 3-4 5-6 7-8 | 1-4 3-6 5-8 7-2 | 1-6 3-8 5-2 7-4 | 1-8 3-2 5-4 7-6"),
    ],
)
def test_generated_assignments_for_two_big_teams_are_realbridges(each, published):
    rows = fours.assign(2, each, [[(1, 2)]])

    fours.check(rows, 2, 2 * each)
    assert " | ".join(" ".join(f"{t}-{row[t - 1]}" for t in range(1, 2 * each, 2)) for row in rows) == published


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ((2, 3, 4, 1), "Row 2 of match_assignments is not symmetric: table 1 meets 2, but table 2 meets 3"),
        ((1, 3, 2, 4), "Row 2 of match_assignments has table 1 meeting itself"),
        ((3, 4, 1, 2), "Row 2 of match_assignments has table 1 meeting table 3, which is in its own big team"),
        ((2, 1, 4), "Row 2 of match_assignments has 3 entries"),
        ((2, 1, 4, 9), "opponent 9"),
    ],
)
def test_faulty_assignments_are_refused_by_row(row, cause):
    with pytest.raises(Refused, match=cause):
        fours.check(((2, 1, 4, 3), row), 2, 4)


@pytest.mark.parametrize(
    ("names", "name"),
    [(["Home A", "Home B"], "Home"), (["St Ives - 1", "St Ives - 2"], "St Ives"), (["Homer", "Homes"], "Team 1")],
)
def test_a_big_team_is_named_by_the_whole_words_that_its_fours_start_with(names, name):
    assert fours.common_name(names, "Team 1") == name


def test_realbridges_config_file_is_read_as_it_is_and_as_pasted_from_a_web_page():
    text = real_file("bridge/teams-of-8.json").read_text(encoding="utf-8")
    config = fours.read_config(text)

    assert config.teams() == [("Home", ("Home A", "Home B")), ("Away", ("Away A", "Away B"))]
    assert config.match_assignments == ((2, 1, 4, 3), (4, 3, 2, 1))
    assert fours.read_config("\ufeff" + text.replace(" ", "\u00a0").replace("\n", "\r\n")) == config
    assert fours.read_config(json.loads(text)) == config


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"big_team_size": 8,\n}', "not JSON.*line [12]"),
        ('{"big_team_size": 10}', "big_team_size"),
        ('{"big_team_size": 8, "num_tables": 6}', "num_tables 6, but 2 teams of 8 need 4"),
        ('{"big_team_size": 8, "team_names": ["A"]}', "1 team_names"),
        ('{"big_team_size": 8, "num_rounds": 2, "match_assignments": [[2,1,4,3]]}', "num_rounds 2, but 1 rows"),
        pytest.param("[" * 100_000, "cannot be used", id="deep nesting"),
    ],
)
def test_a_faulty_config_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refused, match=cause):
        fours.read_config(text)
