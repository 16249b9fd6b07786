"""The audit's promises, tried on seeded tournaments in every preset."""

import itertools
import random
from fractions import Fraction

import pytest

from roundbook.domain.catalog import PRESETS
from roundbook.domain.model.messages import Context
from roundbook.domain.ranking.ranker import Ranking
from roundbook.projections.audit.difference import difference
from roundbook.projections.audit.past import Past
from roundbook.projections.audit.posted import discrepancy
from roundbook.projections.audit.preview import preview
from roundbook.projections.audit.why import why
from roundbook.projections.audit.why_paired import why_paired
from roundbook.projections.standings import standings
from tests.support.chance import any_correction, any_mishap, attempt, history_of, played_out
from tests.support.playing import commands_from

SEEDS = range(4)
pytestmark = pytest.mark.parametrize("preset", PRESETS)


def test_the_working_adds_up_to_the_value_in_the_table(preset):
    for seed in SEEDS:
        ranking = Ranking(history_of(preset, seed).state)
        for criterion in ranking.criteria:
            groups = ranking.ties_before(criterion) if criterion.relative else [list(ranking.field.cards)]
            for group, entrant in ((tie, each) for tie in groups for each in tie):
                working = criterion.working(ranking.field, entrant, group)
                assert working.value == ranking.value(criterion, entrant), criterion.key
                terms = [term.value or 0 for term in working.terms if term.counted]
                if working.method == "sum":
                    assert sum(terms) == working.value, criterion.key
                elif working.method == "mean" and terms:
                    assert abs(Fraction(sum(terms), len(terms)) - working.value) <= Fraction(criterion.scale, 2)


def test_why_agrees_with_the_order_of_every_adjacent_pair(preset):
    for seed in SEEDS:
        past = Past(history_of(preset, seed))
        for upper, lower in itertools.pairwise(standings(past.present).rows):
            answer = why(past, lower.entrant, upper.entrant)
            assert [each.entrant for each in answer.entrants] == [upper.entrant, lower.entrant]
            if lower.rank is None or upper.division != lower.division:
                assert "not compared" in answer.summary
                continue
            values = [[working.value for working in step.workings] for step in answer.steps]
            if upper.rank == lower.rank:
                assert "share place" in answer.summary
            else:
                assert answer.summary.startswith(f"{upper.name} is above {lower.name} on {answer.steps[-1].title}")
                first, second = values.pop()
                assert second is None or first > second
            assert all(first == second for first, second in values)
            cited = {at for step in answer.steps for w in step.workings for term in w.terms for at in term.positions}
            assert cited <= {each.position for each in answer.sources if each.by and each.text}


def test_every_pairing_and_every_absence_has_a_reason(preset):
    past = Past(history_of(preset, 0))
    for played, entrant in itertools.product(past.present.rounds, past.present.roster()):
        summary = why_paired(past, entrant.person.id, played.number).summary
        assert summary.endswith(".")
        assert "{" not in summary


def test_a_preview_is_the_outcome_of_really_doing_it(preset):
    play, chance, tried = played_out(preset, 5), random.Random(preset), 0
    for _ in range(8):
        command = any_correction(play.state, chance) if not tried else any_mishap(play.state, chance)
        before, position = {row.entrant: row for row in standings(play.state).rows}, play.state.position
        if command is None or not (outcome := attempt(play, command)):
            continue
        context = Context(now=play.now, seed=play.seed)
        foreseen = preview(Past(play.history.until(position)), commands_from([command]), context)
        after = standings(play.state)
        assert (foreseen.said, foreseen.standings) == (outcome.said, after)
        changed = [
            r for r in after.rows if not (was := before.get(r.entrant)) or (was.rank, was.score) != (r.rank, r.score)
        ]
        assert [(move.entrant, move.rank_after) for move in foreseen.moves] == [(r.entrant, r.rank) for r in changed]
        tried += 1
    assert tried


def test_a_difference_names_a_cause_for_every_move(preset):
    past = Past(history_of(preset, 1))
    answer = difference(past, past.present.rounds[0 if past.present.bracket else -1].position)
    assert answer.exact
    assert answer.moves
    for move in answer.moves:
        last = next(row for row in standings(past.state(move.causes[-1])).rows if row.entrant == move.entrant)
        assert (last.rank, last.score) == (move.rank_after, move.score_after)


def test_publications_are_what_a_replay_computes(preset):
    play = played_out(preset, 2)
    play.do("publish_standings", after_round=1)
    attempt(play, any_correction(play.state, random.Random(1)))
    assert {discrepancy(play.history, each) for each in play.state.publications} == {None}
