"""What must hold in every sport, tried on seeded tournaments."""

import random

import msgspec
import pytest

from roundbook.domain.catalog import PRESETS
from roundbook.domain.engine import replay
from roundbook.domain.history import History
from roundbook.domain.model.messages import Recorded
from roundbook.domain.ranking.ranker import Ranking
from roundbook.projections.standings import standings
from tests.support.chance import field_of, history_of, results_due
from tests.support.playing import AnyEvent

SEEDS = range(4)
every_preset = pytest.mark.parametrize("preset", PRESETS)


@every_preset
def test_replaying_the_stored_events_gives_the_live_state(preset):
    for seed in SEEDS:
        history = history_of(preset, seed)
        stored = msgspec.json.decode(
            msgspec.json.encode([each.event for each in history.recorded]), type=list[AnyEvent]
        )
        assert replay(Recorded(each.stamp, event) for each, event in zip(history.recorded, stored, strict=True)) == (
            history.tournament
        )


@every_preset
def test_the_order_in_which_a_rounds_results_arrive_never_changes_the_table(preset):
    tables = []
    for shuffle in range(3):
        chance = random.Random(preset)
        play = field_of(preset, chance)
        for _ in range(min(2, play.state.rules.pairing.total_rounds(play.state) or 2)):
            if not play.state.bracket:
                play.pair()
            for segment in range(play.state.rounds[-1].segments):
                if segment:
                    play.do("continue_round")
                due = results_due(play.state, chance)
                random.Random(shuffle).shuffle(due)
                play.send(due)
        tables.append(standings(play.state).rows)
    assert tables[0] == tables[1] == tables[2]
    assert any(row.score for row in tables[0])


@every_preset
def test_the_table_is_sorted_by_its_own_criteria(preset):
    for seed in SEEDS:
        state = history_of(preset, seed).state
        for rounds in range(len(state.rounds) + 1):
            ranking = Ranking(state, rounds)
            for division in {card.division for card in ranking.field.cards.values()}:
                places = [p for p in ranking.places if p.rank and ranking.field.cards[p.entrant].division == division]
                values = [
                    [ranking.value(each, place.entrant) for each in ranking.criteria if each.separates]
                    for place in places
                ]
                keys = [[(value is not None, value or 0) for value in row] for row in values]
                assert keys == sorted(keys, reverse=True)
                assert [place.rank for place in places] == [1 + keys.index(key) for key in keys]


def test_any_past_state_of_a_long_log_is_that_of_a_fresh_replay():
    play = field_of("chess-monrad", random.Random(1))
    play.send([{"type": "check_in", "entrant": "1", "present": bool(n % 2)} for n in range(700)])
    history = History(play.history.recorded)
    for position in (700, 1, 256, 257, 258, 513, 512, 300, 299):
        assert history.state_at(position) == replay(history.recorded[:position]).first
        assert history.until(position).state_at(max(1, position - 260)) == history.state_at(max(1, position - 260))
