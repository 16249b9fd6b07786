"""What is kept from one state for the next equals what is computed afresh, and patches lead from one to the next."""

import functools
import pickle
import random

import pytest
from msgspec import json
from msgspec.structs import replace

from roundbook.domain.catalog import RULEBOOK
from roundbook.domain.history import History
from roundbook.domain.model.memory import Keeping
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.replay import _InPlace, _MatchesInPlace
from roundbook.domain.ranking.common import SCORE
from roundbook.domain.ranking.ranker import Ranking
from roundbook.projections import bracket, cards, fixtures, overview, rounds, standings
from roundbook.projections.bridge import tables
from roundbook.projections.visibility import OFFICIALS, PUBLIC, Audience, visible
from roundbook.service.feed.patches import difference, patched
from tests.released.samples import samples
from tests.support.chance import any_mishap, attempt, history_of, results_due
from tests.support.playing import Play

AUDIENCES = [PUBLIC, OFFICIALS, Audience(scorer=True), Audience(broadcast=True), Audience(team=1)]
PROJECTIONS = [rounds.by_name, rounds.round_view, rounds.latest_results]
FURTHER = [
    overview.overview,
    overview.next_step,
    cards.crosstable,
    bracket.bracket_view,
    fixtures.fixtures,
    tables.seating,
    functools.partial(tables.table_now, table=1),
    functools.partial(standings.standings, after_round=1),
]


def documents(state, projections):
    ranking = standings.ranking_of(state)
    found = {"table": standings.table_of(ranking)}
    card_of = cards.card_viewer(ranking)
    found |= {f"card {each}": card_of(each) for each in state.ids}
    for number, project in enumerate(projections):
        try:
            found[str(number)] = project(state)
        except Refused as refusal:
            found[str(number)] = str(refusal)
    return found


def check(log, audience, projections):
    """The fresh side replays the log on its own, so the two share no state."""
    kept_log, fresh_log, memory, before = History(log), History(log), Keeping(), {}
    for recorded in log:
        position, section = recorded.stamp.position, recorded.section
        if (state := kept_log.tournament_at(position).sections.get(section)) is None:
            continue
        seen = visible(state, audience, memory=memory)
        afresh = visible(fresh_log.tournament_at(position).sections[section], audience)
        assert seen.matches == afresh.matches
        kept, expected = documents(seen, projections), json.encode(documents(afresh, projections))
        assert json.encode(kept) == expected, (position, recorded.event)
        old, held = before.get(section, (None, None))
        held = patched(held, json.decode(json.encode(difference(old, kept))))
        assert held == json.decode(expected), (position, recorded.event)
        before[section] = kept, held


def test_what_is_kept_equals_what_is_computed_afresh_after_every_kind_of_event_in_every_preset():
    """The samples hold undo and erasure too. The audiences take turns here, and a long run tries each on all."""
    for turn, log in enumerate(samples().values()):
        check(log, AUDIENCES[turn % 2], PROJECTIONS)


@pytest.mark.parametrize("audience", AUDIENCES)
@pytest.mark.long
def test_the_same_for_every_audience_and_more_views(audience):
    for log in samples().values():
        check(log, audience, PROJECTIONS + FURTHER)
    for preset in {log[0].event.preset for log in samples().values()}:
        check(history_of(preset, AUDIENCES.index(audience)).recorded, audience, PROJECTIONS)


def fits(criterion, rules):
    try:
        criterion.check(rules)
    except Refused:
        return False
    return True


@pytest.mark.parametrize(
    ("preset", "size", "rules"),
    [
        ("chess-dutch", 25, {"rounds": 4}),
        ("chess-monrad", 25, {"losses": 3}),
        ("chess-round-robin", 24, {"groups": 6}),
        ("badminton-groups", 24, {"groups": 6}),
        ("chess-team-swiss", 16, {"rounds": 3, "boards": 2}),
    ],
)
def test_a_large_field_that_is_ranked_again_after_each_event_has_every_tiebreak_as_if_ranked_afresh(
    preset, size, rules
):
    """Only in a field that is large beside its rounds does a result reach some entrants and not others."""
    chance, play, memory = random.Random(preset), Play(preset, size, **rules), Keeping()
    criteria = [each for each in RULEBOOK.criteria_for(play.state.rules) if each.local and fits(each, play.state.rules)]
    criteria += [RULEBOOK.revise(play.state.rules.document, {"tiebreaks": ["SB/C1"]}).criteria[-1], SCORE]

    def send(*commands):
        attempt(play, *commands)
        kept, afresh = (Ranking(each, None, criteria) for each in (replace(play.state, memory=memory), play.state))
        assert (kept.values, kept.places) == (afresh.values, afresh.places), commands

    for _ in range(4):
        send({"type": "pair_round", "force": True}, {"type": "publish_round", "force": True})
        for command in results_due(play.state, chance):
            send(command)
            mishap = any_mishap(play.state, chance)  # A bye would stop a fixed schedule from being paired.
            if chance.random() < 0.2 and (mishap["type"] != "request_bye" or play.state.rules.pairing.needs_results):
                send(mishap)
    assert len(play.state.rounds) >= 3


def test_a_result_leaves_the_other_players_lines_as_the_very_same_objects():
    play, memory = Play("chess-monrad", 6), Keeping()
    first, _, last = play.pair()

    def lines():
        card_of = cards.card_viewer(standings.ranking_of(visible(play.state, PUBLIC, memory=memory)))
        return [card_of(sides[0]).lines for sides in (first, last)]

    before = lines()
    play.results("1-0", None, None)
    assert [old is new for old, new in zip(before, lines(), strict=True)] == [False, True]


def test_nothing_is_remembered_of_the_maps_that_a_replay_changes_in_place():
    play = Play("chess-monrad", 80)
    play.pair()
    state = replace(play.state, entrants=_InPlace(play.state.entrants), matches=_MatchesInPlace(play.state.matches))
    first, match = state.roster()[0], state.matches_of(state.rounds[0])[0]
    state = state.with_entrant(replace(first, removed=True)).with_match(replace(match, result="1-0"))
    assert (len(state.roster()), state.matches_of(state.rounds[0])[0].result) == (79, "1-0")


def test_a_memory_does_not_travel_to_a_worker():
    state = visible(Play("chess-monrad", 6).state, PUBLIC, memory=Keeping())
    standings.standings(state)
    assert not isinstance(pickle.loads(pickle.dumps(state.memory)), Keeping)
