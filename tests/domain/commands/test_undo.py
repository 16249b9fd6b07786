"""Undo is exact: doing and undoing leaves the tournament as it was, or the refusal names what depends on it."""

import random

import pytest
from msgspec.structs import replace

from roundbook.domain.catalog import PRESETS
from roundbook.domain.engine import execute, replay
from roundbook.domain.history import History
from roundbook.domain.model.messages import Context, Role
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.replay import advance, evolve, request_at
from roundbook.projections.audit.log import log_page
from roundbook.projections.audit.past import WITHHELD, Past
from roundbook.projections.standings import standings
from roundbook.projections.visibility import PUBLIC
from tests.released.samples import samples
from tests.support.chance import any_mishap, attempt, field_of, results_due
from tests.support.playing import Play, commands_from


def sections(tournament):
    """All that any view is computed from, less the log's own position and time."""
    return [replace(each, position=0, time=0) for each in tournament.sections.values()]


def any_request(play, chance):
    state = play.state
    one, other = (each.person.id for each in chance.choices(state.roster(), k=2))
    match = chance.choice([each.id for each in state.open_matches()] or ["1.1"])
    plain = "pair_round publish_round discard_draft cancel_round finish reopen end_segment continue_round pause_clock"
    due = results_due(state, chance) if state.rounds else []
    return chance.choice(
        [
            *([{"type": kind}] for kind in plain.split()),
            *([{"type": kind, "entrant": one}] for kind in ("check_in", "remove_entrant", "withdraw")),
            *[[{"type": "pair_round"}, {"type": "publish_round"}]] * 4,
            *[due, due, due[:1], due[-1:]],
            *([any_mishap(state, chance)] for _ in range(4)),
            [{"type": "cancel_match", "match": match}],
            [{"type": "add_match", "sides": [one, other]}],
            [{"type": "swap", "entrants": [one, other]}],
            [{"type": "seed", "by": "lot"}],
            [{"type": "edit_entrant", "entrant": one, "club": "Quay", "rating": 1234}],
            [{"type": "enter", "name": f"Pasted {n}", "club": "Quay"} for n in range(2)],
            [{"type": "start_clock", "seconds": 600}],
            [{"type": "announce", "text": "Tea"}],
            [{"type": "change_rules", "rules": {"check_in": not state.rules.general.check_in}}],
            [{"type": "add_section", "section": "b", "name": "B"}],
            [{"type": "move_entrant", "entrant": one, "to": "b"}],
        ]
    )


@pytest.mark.parametrize("preset", PRESETS)
def test_undoing_any_request_leaves_the_tournament_as_it_was_and_undoing_that_brings_it_back(preset):
    chance = random.Random(preset)
    play, done = field_of(preset, chance), 0
    while done < 30 and len(play.state.roster()) > 1:
        before = sections(play.history.tournament)
        outcome = attempt(play, *any_request(play, chance))
        if outcome and outcome.recorded:
            done += 1
            undo = play.do("undo", position=outcome.tournament.position)
            assert sections(undo.tournament) == before
            assert sections(play.do("undo", position=undo.tournament.position).tournament) == sections(
                outcome.tournament
            )
    assert done
    assert replay(play.history.recorded) == play.history.tournament


@pytest.mark.parametrize("preset", PRESETS)
def test_an_earlier_request_is_undone_only_if_the_later_ones_could_have_been_sent_without_it(preset):
    chance = random.Random(preset)
    play, sent, undone = field_of(preset, chance), [], 0
    while len(sent) < 24 and len(play.state.roster()) > 1:
        commands, start = any_request(play, chance), play.state.position
        if (outcome := attempt(play, *commands)) and outcome.recorded:
            sent.append((start, commands_from(commands), Context(now=play.now, seed=play.seed)))
    for index, (start, _, _) in enumerate(sent):
        cut = History(play.history.recorded[: sent[index + 3][0]] if index + 3 < len(sent) else play.history.recorded)
        undo = commands_from([{"type": "undo", "position": start + 1}])
        try:
            after = execute(cut.tournament, undo, Context(now=play.now, log=cut.recorded)).tournament
        except Refused as refusal:
            assert refusal.code == "undo_blocked"  # noqa: PT017
            continue
        undone += 1
        without = play.history.tournament_at(start)
        for _, commands, context in sent[index + 1 : index + 3]:
            without = execute(without, commands, context).tournament
        assert tables(after) == tables(without)
    assert undone


def tables(tournament):
    """By name, since a later entrant's start number and id are the ones that they were given at the time."""
    return [sorted((row.name, row.score) for row in standings(each).rows) for each in tournament.sections.values()]


def test_every_kind_of_event_can_be_undone_and_is_replayed_alike_in_place_and_one_at_a_time():
    for log in samples().values():
        stepwise = replay(log[:1])
        for recorded in log[1:]:
            position, undoes = recorded.stamp.position, type(recorded.event).__name__ == "Undone"
            stepwise = advance(stepwise, log, position) if undoes else evolve(stepwise, recorded)
        assert replay(log) == stepwise
    for name in ("eventful-chess", "eventful-bridge", "weekender"):
        history = History(log := samples()[name])
        for request in dict.fromkeys(request_at(log, position) for position in range(2, len(log) + 1)):
            if not any(log[position - 1].event.erased_positions() for position in request):
                undo = commands_from([{"type": "undo", "position": request[-1]}])
                after = execute(history.tournament_at(request[-1]), undo, Context(now=0, log=log[: request[-1]]))
                assert sections(after.tournament) == sections(history.tournament_at(request.start - 1))


@pytest.fixture
def play():
    """Round 1 is published by event 7, and has its two results in events 8 and 9."""
    play = Play(entrants=4)
    play.pair([["1", "2"], ["3", "4"]])
    play.results("1-0", "0-1")
    return play


def test_a_result_is_undone_whatever_other_tables_have_sent(play):
    (said,) = play.do("undo", position=8).said
    assert said == "Event 8 was undone: Match 1.1: Player 1 beat Player 2, 1-0."
    assert [match.result for match in play.matches()] == [None, "0-1"]
    assert play.refused("undo", position=8).code == "already_undone"


def test_a_refusal_names_the_later_events_that_depend_on_the_request(play):
    play.do("announce", text="Tea")
    refusal = play.refused("undo", position=7)
    assert refusal.status == 409
    assert "8 (Match 1.1: Player 1 beat Player 2, 1-0) and 9 (Match 1.2" in refusal.detail
    assert "Tea" not in refusal.detail


def test_an_undone_result_cannot_come_back_once_its_round_is_undone(play):
    first = play.do("undo", position=9).state.position
    play.send([{"type": "undo", "position": 8}, {"type": "undo", "position": 7}])
    assert play.state.draft
    assert play.refused("undo", position=first).code == "undo_blocked"


def test_two_requests_in_one_millisecond_are_undone_one_by_one(play):
    for name in ("Eli", "Fay"):
        play.now -= 1000
        play.do("enter", name=name)
    play.do("undo", position=10)
    play.do("enter", name="Gus")
    assert [(each.number, each.person.name) for each in play.state.roster()[4:]] == [(6, "Fay"), (7, "Gus")]


@pytest.mark.parametrize(
    "command",
    [
        {"type": "edit_tournament", "private": True},
        {"type": "change_rules", "rules": {"public_fields": []}},
    ],
)
def test_a_director_cannot_undo_what_only_the_organiser_can_do(play, command):
    play.send([command])
    assert play.refused("undo", position=10, who={"role": Role.DIRECTOR}).status == 403
    assert play.do("undo", position=10).recorded


def test_the_creation_and_an_erasure_cannot_be_undone(play):
    play.do("erase", entrant="1")
    assert [play.refused("undo", position=at).code for at in (1, 10, 11)] == ["cannot_undo"] * 2 + ["unknown_position"]


def test_the_log_offers_each_undo_that_would_be_accepted_and_hides_what_was_undone_from_the_public(play):
    play.do("undo", position=9)
    entries = {each.position: each for each in log_page(Past(play.history)).entries}
    assert [position for position, each in entries.items() if each.undo] == [10, 8]
    assert [position for position, each in entries.items() if each.undone] == [9]
    assert [each.text for each in log_page(Past(play.history, PUBLIC)).entries[:2]] == ["Event 9 was undone.", WITHHELD]
