import pytest

from roundbook.domain.engine import replay
from roundbook.domain.model.messages import Role
from roundbook.projections.clock import clock, next_change
from roundbook.projections.times import iso
from tests.support.playing import Play

MINUTE = 60_000


@pytest.fixture
def play():
    """Round 1 is published, with 55 minutes to play. It is 08:00 UTC, and each command takes a second."""
    play = Play(entrants=4, segment_seconds=3300)
    play.pair()
    return play


def shown(play, later=0):
    return clock(play.state, play.now + later)


def test_a_clock_that_has_not_started_shows_the_full_time(play):
    view = shown(play, 10 * MINUTE)

    assert (view.label, view.state, view.ends_at, view.remaining_ms) == ("R1", "idle", None, 55 * MINUTE)


def test_a_started_clock_runs_to_a_fixed_deadline(play):
    play.do("start_clock")

    view = shown(play, 1000)

    assert (view.state, view.ends_at, view.remaining_ms) == ("running", iso(play.now + 55 * MINUTE), 3_299_000)
    assert view.server_time == iso(play.now + 1000)


def test_a_pause_costs_no_time(play):
    play.do("start_clock")
    play.do("pause_clock")
    paused = shown(play, 90 * MINUTE)
    play.now += 90 * MINUTE
    play.do("resume_clock")

    assert (paused.state, paused.ends_at, paused.remaining_ms) == ("paused", None, 3_299_000)
    assert shown(play).ends_at == iso(play.now + 3_299_000)
    assert clock(replay(play.history.recorded).first, play.now) == shown(play)


@pytest.mark.parametrize("paused", [False, True])
def test_time_can_be_added_and_taken_but_not_more_than_is_left(play, paused):
    play.send([{"type": "start_clock", "seconds": 600}, *([{"type": "pause_clock"}] if paused else [])])
    play.do("adjust_clock", seconds=120)
    play.do("adjust_clock", seconds=-30)

    assert shown(play).remaining_ms == (690_000 if paused else 688_000)
    assert play.refused("adjust_clock", seconds=-691).code == "not_enough_time"


def test_running_out_of_time_is_overtime_and_ends_nothing(play):
    play.do("start_clock", seconds=60)
    play.now += 2 * MINUTE

    assert (shown(play).state, shown(play).remaining_ms) == ("overtime", -MINUTE)
    play.results("1-0", None)
    play.do("adjust_clock", seconds=300)
    assert (shown(play).state, shown(play).remaining_ms) == ("running", 238_000)


def test_each_warning_and_the_expiry_come_at_their_moment(play):
    play.do("start_clock")
    seen, now = [], play.now
    while (now := next_change(play.state, now)) is not None:
        seen.append(((now - play.now) / MINUTE, clock(play.state, now).state, clock(play.state, now).warning))

    assert seen == [(50, "running", 300), (54, "running", 60), (55, "overtime", None)]


def test_a_short_clock_does_not_start_with_a_warning(play):
    play.do("start_clock", seconds=180)

    assert (shown(play).warning, shown(play, 2 * MINUTE).warning) == (None, 60)


@pytest.mark.parametrize("at", ["09:30", "9:30", "2027-01-15T09:30", "2027-01-15 09:30:00+01:00", "2027-01-15T08:30Z"])
def test_a_clock_set_for_a_time_starts_then_in_the_tournaments_zone(play, at):
    play.do("edit_tournament", time_zone="Europe/Oslo")
    said = play.do("start_clock", at=at).said
    start = next_change(play.state, play.now)

    assert said == ("The clock was set to start at 09:30, with 55 minutes to play.",)
    assert (shown(play).state, shown(play).starts_at) == ("idle", "2027-01-15T08:30:00.000Z")
    assert (clock(play.state, start).state, clock(play.state, start).ends_at) == ("running", "2027-01-15T09:25:00.000Z")


@pytest.mark.parametrize(
    ("at", "code"),
    [
        ("07:59", "time_out_of_range"),
        ("2028-01-01T10:00", "time_out_of_range"),
        ("soon", "bad_time"),
        ("25:00", "bad_time"),
    ],
)
def test_a_set_time_must_be_a_time_in_the_coming_week(play, at, code):
    refusal = play.refused("start_clock", at=at)

    assert (refusal.code, refusal.field) == (code, "at")


def test_a_start_that_is_still_to_come_survives_publication():
    play = Play(entrants=4)
    play.do("start_clock", seconds=600, at="09:00")
    play.pair()

    assert shown(play).starts_at == "2027-01-15T09:00:00.000Z"


def test_one_table_plays_on_in_its_extra_time(play):
    play.do("start_clock", seconds=60)
    deadline = play.now + MINUTE
    play.do("set_extra_time", table=2, seconds=120)

    view = clock(play.state, deadline + 1000)
    (table,) = view.tables

    assert (view.state, table.table, table.state, table.remaining_ms) == ("overtime", 2, "running", 119_000)
    assert next_change(play.state, deadline) == deadline + 2 * MINUTE
    assert play.refused("set_extra_time", table=3, seconds=60).code == "unknown_table"
    play.do("set_extra_time", table=2, seconds=0)
    assert shown(play).tables == []


def test_the_clock_stops_with_the_last_result_and_the_next_round_has_a_new_one(play):
    play.do("start_clock")
    play.do("set_extra_time", table=1, seconds=60)
    play.results("1-0", "0-1")

    assert (shown(play).state, play.refused("start_clock").code) == ("idle", "wrong_clock_state")
    play.pair()
    view = shown(play)
    assert (view.label, view.state, view.remaining_ms, view.tables) == ("R2", "idle", 55 * MINUTE, [])


def test_a_countdown_outlasts_the_pairing_and_ends_by_itself_or_when_play_starts(play):
    play.results("1-0", "0-1")
    play.do("start_countdown", seconds=600, label="Round 2\nstarts")
    play.pair()

    assert (shown(play).countdown.label, shown(play).countdown.remaining_ms) == ("Round 2 starts", 598_000)
    assert shown(play, 598_000).countdown is None
    play.do("start_clock")
    assert shown(play).countdown is None


def test_a_countdown_takes_one_length_and_can_be_cancelled_once(play):
    assert play.refused("start_countdown").code == "bad_countdown"
    assert play.refused("start_countdown", seconds=5, until="09:00").code == "bad_countdown"
    play.do("start_countdown", until="08:10")
    assert shown(play).countdown.ends_at == "2027-01-15T08:10:00.000Z"
    play.do("cancel_countdown")
    assert play.refused("cancel_countdown").code == "no_countdown"


FIELDS = {"adjust_clock": {"seconds": 5}, "set_extra_time": {"table": 1, "seconds": 5}}
WHEN_SET = {"adjust_clock", "set_extra_time", "reset_clock"}


@pytest.mark.parametrize("command", ["start_clock", "pause_clock", "resume_clock", *sorted(WHEN_SET)])
@pytest.mark.parametrize(
    ("before", "allowed"),
    [
        ([], {"start_clock"}),
        ([{"type": "start_clock", "at": "12:00"}], {"start_clock", *WHEN_SET}),
        ([{"type": "start_clock"}], {"pause_clock", *WHEN_SET}),
        ([{"type": "start_clock", "seconds": 1}], {"pause_clock", *WHEN_SET}),
        ([{"type": "start_clock"}, {"type": "pause_clock"}], {"resume_clock", *WHEN_SET}),
        ([{"type": "start_clock"}, {"type": "reset_clock"}], {"start_clock"}),
    ],
    ids=["idle", "waiting", "running", "overtime", "paused", "reset"],
)
def test_a_command_that_does_not_fit_the_clocks_state_is_refused(play, before, allowed, command):
    play.send(before)

    if command in allowed:
        assert len(play.do(command, **FIELDS.get(command, {})).said) == 1
    else:
        refusal = play.refused(command, **FIELDS.get(command, {}))
        assert (refusal.status, refusal.code) == (409, "wrong_clock_state")


def test_where_the_rules_set_no_time_the_clock_runs_for_an_hour():
    assert Play(entrants=2).do("start_clock").said == ("The clock was started, with 1 hour to play.",)


@pytest.mark.parametrize(("rule", "minutes"), [(1800, 30), (None, 15)])
def test_the_second_half_has_a_full_clock_whatever_was_added_to_the_first(rule, minutes):
    play = Play("bridge-round-robin-halves", 4, segment_seconds=rule)
    play.pair()
    play.do("start_clock", seconds=900)
    play.do("adjust_clock", seconds=120)
    play.do("end_segment")
    play.do("continue_round")

    assert (shown(play).label, shown(play).state, shown(play).remaining_ms) == ("R1b", "running", minutes * MINUTE)


def test_only_a_director_runs_the_clock(play):
    assert play.refused("start_clock", who={"role": Role.SCORER}).status == 403


def test_a_delayed_reader_sees_the_same_time_left_that_much_later(play):
    play.do("start_clock")
    live, held = clock(play.state, play.now + 5000), clock(play.state, play.now + 35_000, delay=30_000)

    assert held.remaining_ms == live.remaining_ms == 3_295_000
    assert held.ends_at == iso(play.now + 55 * MINUTE + 30_000)
