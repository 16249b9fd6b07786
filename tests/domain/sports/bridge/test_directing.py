"""Whatever a director does to a movement, no pair meets a board twice."""

import contextlib
import random
from collections import Counter

import pytest

from roundbook.domain.model.refusal import Refused
from roundbook.domain.ranking.ranker import Ranking
from tests.support.bridge import Bridge

RULES = {
    "rounds": [None, 2, 3, 4, 5],
    "boards": [1, 2],
    "sections": [1, 2],
    "winners": [1, 2],
    "travelling_boards": [True, False],
    "pairing": ["howell", "mitchell", "swiss", "round_robin", "given"],
}


def travelling(preset, pairs, **rules):
    return Bridge(f"bridge-{preset}", pairs, boards=1, travelling_boards=True, **rules)


def every_seat(event):
    return [seat for number in range(len(event.state.rounds)) for seat in event.seats(number + 1)]


def any_commands(state, chance):
    ids = [each.person.id for each in state.roster()]
    chance.shuffle(ids)
    played = chance.choice([*state.rounds, *state.rounds[-1:] * 2] or [None])
    number, matches = (played.number, state.matches_of(played)) if played else (1, [])
    busy = {state.id_of(side) for match in matches if len(match.sides) == 2 for side in match.sides}
    key = chance.choice(list(RULES))
    table = {"table": 1, "ns": ids[0], "ew": ids[1], "boards": [chance.randint(1, 4)]}
    moving = "travelling_boards" in state.rules.document
    publish = {"type": "publish_round"}
    return chance.choice(
        [
            *[[{"type": "pair_round", "force": True}, publish]] * 3,
            *[[{"type": "cancel_match", "match": chance.choice(matches).id if matches else "1.1"}]] * 2,
            *[[{"type": "add_match", "round": number, "sides": [i for i in ids if i not in busy][:2] or ids[:1]}]] * 3,
            [{"type": "pair_round"}],
            [publish],
            [{"type": "pair_round", "matches": [ids[at : at + 2] for at in range(0, len(ids), 2)]}, publish],
            [{"type": "pair_round", "matches": [ids[:2]]}],
            [{"type": "pair_round"}, {"type": "swap", "entrants": ids[:2]}, publish],
            # Outside a movement, giving the same board numbers again starts a new session, with new deals.
            [{"type": "seat_round", "matches": [{"sides": ids[:2], "tables": [table]}]}, publish] if moving else [],
            [{"type": "enter", "name": f"Late {state.position}"}],
            [{"type": "add_table"}],
            [{"type": chance.choice(["withdraw", "reinstate", "request_bye", "check_in"]), "entrant": ids[0]}],
            [{"type": "remove_entrant", "entrant": ids[0]}] if len(ids) > 4 else [],
            [{"type": "cancel_round"}],
            [{"type": "seed", "by": "lot"}],
            *[[{"type": "change_rules", "rules": {key: chance.choice(RULES[key])}}]] * 2,
        ]
    )


@pytest.mark.parametrize("preset", ["howell", "mitchell"])
def test_no_run_of_commands_gives_a_pair_a_board_twice(preset):
    seated = 0
    for seed in range(30):
        chance = random.Random(seed)
        event = travelling(preset, chance.randint(6, 13))
        event.pair()
        for _ in range(40):
            with contextlib.suppress(Refused):
                event.send(any_commands(event.state, chance))
            had = Counter((p, b) for _, *pairs, a, z in every_seat(event) for p in pairs for b in range(a, z + 1))
            assert max(had.values(), default=1) == 1, seed
        seated += len(every_seat(event))
    assert seated > 250


@pytest.mark.parametrize(("preset", "pairs"), [("howell", 8), ("howell", 9), ("mitchell", 8), ("mitchell", 9)])
@pytest.mark.parametrize("added_again", [True, False])
def test_unpairing_in_round_one_leaves_the_movement_as_it_was(preset, pairs, added_again):
    plain, event = travelling(preset, pairs), travelling(preset, pairs)
    plain.play_out()
    event.pair()
    event.do("cancel_match", match="1.1")
    if added_again:
        event.do("add_match", sides=["1", "2"])
    event.play_out()

    assert sorted(every_seat(event)) == sorted(every_seat(plain)[0 if added_again else 1 :])


def test_a_sit_out_named_first_in_a_hand_made_round_one_keeps_the_directions():
    event = travelling("mitchell", 5)
    event.pair([["5"], ["1", "2"], ["3", "4"]])

    assert [card.division for card in Ranking(event.state).field.cards.values()] == ["NS", "EW", "NS", "EW", "NS"]


def test_a_log_that_records_no_pair_numbers_keeps_the_directions_that_its_order_of_matches_gave():
    event = travelling("mitchell", 3)
    table = {"table": 1, "ns": "1", "ew": "2", "boards": [1]}
    event.do("seat_round", matches=[{"sides": ["3"]}, {"sides": ["1", "2"], "tables": [table]}])
    event.do("publish_round")

    assert [card.division for card in Ranking(event.state).field.cards.values()] == ["EW", "NS", "NS"]


@pytest.mark.parametrize("preset", ["howell", "mitchell"])
@pytest.mark.parametrize("rounds", [1, 2, 3])
@pytest.mark.parametrize("order", [1, -1])
def test_a_late_pair_sits_where_the_movement_puts_it_whichever_is_named_first(preset, rounds, order):
    full, event = travelling(preset, 10), travelling(preset, 9)
    for _ in range(rounds):
        full.pair()
        resting = next(sides[0] for sides in event.pair() if len(sides) == 1)
    event.do("enter", entrant="10", name="Late")
    event.do("add_match", sides=["10", resting][::order])

    assert sorted(event.seats()) == full.seats()
    assert event.pair() == full.pair()


def test_a_table_sits_out_rather_than_replay_boards_that_a_swap_gave_one_of_its_pairs():
    event = travelling("mitchell", 10)
    event.pair()
    event.do("pair_round")
    event.do("swap", entrants=["1", "5"])  # Pair 1 takes board 4 at table 3, which reaches table 1 in round 4.
    assert "{1} is due to play these boards in round 4" in " ".join(map(str, event.state.draft.draw.notes))
    event.do("publish_round")
    event.pair()

    assert ("1",) in event.pair()


def test_more_rounds_than_the_movement_has_are_refused():
    assert "4 tables has 7 rounds, not 14" in travelling("howell", 8, rounds=14).refused("pair_round").detail
    assert travelling("howell", 8).refused("change_rules", rules={"rounds": 14}).code == "too_many_rounds"
    assert travelling("mitchell", 8).refused("change_rules", rules={"rounds": 5}).code == "too_many_rounds"
    with pytest.raises(Refused, match="at most 23 rounds"):
        travelling("howell", 0, rounds=24)
