"""Each action of a director is taken back by the commands that the log offers for it."""

import pytest

from roundbook.projections.audit.log import log_page
from roundbook.projections.audit.past import Past
from roundbook.projections.overview import overview
from roundbook.projections.people import entrants
from roundbook.projections.standings import standings
from tests.support.playing import Play


def what_shows(state):
    clock = state.clock
    countdown = clock.countdown and (clock.countdown.ends_at, clock.countdown.label)
    return (
        standings(state).rows,
        entrants(state).entrants,
        state.apart,
        [(m.sides, m.status, m.result, m.table) for played in state.rounds for m in state.matches_of(played)],
        (state.name, state.about, state.private, overview(state).phase, state.rules.document, state.draft),
        [each.text for each in state.announcements],
        (clock.starts_at is None, clock.paused_at is None, clock.length // 60_000, clock.extra, countdown),
    )


START = ("start_clock", {"seconds": 3630})
RESULT = ("record_result", {"match": "1.1", "result": "1-0"})


@pytest.mark.parametrize(
    "steps",
    [
        [("enter", {"name": "Eli"})],
        [("edit_entrant", {"entrant": "1", "name": "Other", "rating": 1500, "club": "Quay"})],
        [("withdraw", {"entrant": "1"})],
        [("withdraw", {"entrant": "1"}), ("reinstate", {"entrant": "1"})],
        [("request_bye", {"entrant": "1"}), ("request_bye", {"entrant": "1", "worth": "zero"})],
        [("keep_apart", {"entrants": ["1", "3"]})],
        [("pair_round", {"force": True})],
        [("move_match", {"match": "1.1", "table": 9})],
        [("cancel_match", {"match": "1.2"})],
        [("adjourn", {"match": "1.1"}), RESULT],
        [RESULT, ("correct_result", {"match": "1.1", "reverse_sides": True, "reason": "x"})],
        [RESULT, ("void_result", {"match": "1.1", "reason": "x"})],
        [("adjust_score", {"entrant": "1", "points": -1, "reason": "x"}), ("revoke_adjustment", {"position": 8})],
        [("announce", {"text": "Tea"}), ("retract_announcement", {"position": 8})],
        [("change_rules", {"rules": {"pairing": "swiss", "rounds": 4}})],
        [("edit_tournament", {"name": "Other", "private": True, "about": {"place": "Oslo"}})],
        [RESULT, ("record_result", {"match": "1.2", "result": "1-0"}), ("finish", {})],
        [START],
        [START, ("pause_clock", {})],
        [START, ("adjust_clock", {"seconds": 300})],
        [START, ("reset_clock", {})],
        [START, ("set_extra_time", {"table": 1, "seconds": 60})],
        [("start_countdown", {"seconds": 600, "label": "Lunch"}), ("cancel_countdown", {})],
    ],
    ids=lambda steps: steps[-1][0],
)
def test_an_undo_brings_back_what_was_there(steps):
    play = Play(entrants=4)
    play.pair()
    for kind, fields in steps:
        before = what_shows(play.state)
        play.do(kind, **fields)
    assert what_shows(play.state) != before
    play.send(log_page(Past(play.history), limit=1).entries[0].undo)
    assert what_shows(play.state) == before
