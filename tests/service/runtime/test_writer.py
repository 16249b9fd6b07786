import asyncio
import itertools

import pytest

from roundbook.domain.engine import replay
from roundbook.domain.model.messages import Command, Role
from roundbook.domain.model.refusal import Conflict, Forbidden, Refused
from roundbook.service.runtime.submission import Environment
from roundbook.service.store.errors import Unavailable, unreachable
from tests.support.writing import (
    ORGANISER,
    Intercepted,
    Official,
    command,
    do,
    founded,
    in_play,
    next_round,
    result,
    verified,
)


@pytest.fixture
def store():
    return Intercepted()


@pytest.fixture
async def tournaments(database, open_hall, store):
    return await open_hall(database, store, poll_seconds=600)


@pytest.fixture
def reloaded(database, open_hall):
    async def load():
        return await (await open_hall(database)).get("club")

    return load


async def test_what_was_acknowledged_loads_to_the_same_state(tournaments, reloaded):
    live = await in_play(tournaments)
    ack = await result(live, "1.1")

    loaded = await reloaded()

    assert (loaded.state, loaded.records) == (live.state, live.records)
    assert loaded.receipt(ack.position) == ack.receipt
    assert replay(verified(loaded.uuid, loaded.records)) == live.history.tournament


async def test_commands_that_wait_together_are_one_commit(tournaments, store):
    club = await in_play(tournaments, 40)
    store.batches.clear()

    acks = await asyncio.gather(*(result(club, f"1.{n}") for n in range(1, 21)))

    assert [len(batch.records) for batch in store.batches] == [20]
    assert [ack.position for ack in acks] == list(range(club.position - 19, club.position + 1))


async def test_no_reader_sees_an_event_before_it_is_committed(tournaments, store):
    club = await in_play(tournaments)
    before, told, seen = club.position, [], []
    club.listen(lambda: told.append(club.position))

    async def look_first(append, batch):
        seen.append((club.position, club.state.matches["1.1"].result, list(told)))
        await append(batch)

    store.hook = look_first
    await result(club, "1.1")

    assert seen == [(before, None, [])]
    assert told == [before + 1]


async def test_a_refused_batch_writes_nothing_and_spoils_no_other(tournaments, reloaded):
    club = await in_play(tournaments)
    bad = [command("record_result", match=match, result="1-0") for match in ("1.2", "1.1")]

    outcomes = await asyncio.gather(
        result(club, "1.1"), club.submit(bad, ORGANISER), result(club, "1.3"), return_exceptions=True
    )

    assert (outcomes[1].code, outcomes[1].command) == ("result_exists", 1)
    assert [match.id for match in (await reloaded()).state.open_matches()] == ["1.2", "1.4"]


async def test_a_fault_in_one_command_spoils_no_other(tournaments):
    class Faulty(Command, frozen=True):
        def decide(self, state, context):
            raise ZeroDivisionError

    club = await in_play(tournaments)

    failed, ack = await asyncio.gather(club.submit([Faulty()], ORGANISER), result(club, "1.1"), return_exceptions=True)

    assert isinstance(failed, ZeroDivisionError)
    assert ack.position == club.position


async def test_a_faulty_listener_does_not_cost_the_answer(tournaments):
    club = await in_play(tournaments)
    club.listen(lambda: 1 / 0)

    assert (await result(club, "1.1")).position == club.position


async def test_a_caller_who_leaves_does_not_stop_the_others(tournaments):
    club = await in_play(tournaments)
    leaving, staying = (asyncio.create_task(result(club, match)) for match in ("1.1", "1.2"))
    await asyncio.sleep(0)
    leaving.cancel()

    assert (await staying).position == club.position


async def test_the_log_says_who_did_it_and_roles_hold(tournaments):
    club = await in_play(tournaments)
    scorer = Official("s1", "Sam Scorer", Role.SCORER, table=1)

    await result(club, "1.1", who=scorer)

    stamp = club.history.recorded[-1].stamp
    assert (stamp.actor, stamp.by) == ("s1", "Sam Scorer")
    for who in (scorer, Official(role=None)):
        with pytest.raises(Forbidden):
            await result(club, "1.2", who=who)


async def test_a_retry_gets_the_first_answer_at_once_later_and_after_a_restart(tournaments, reloaded):
    club = await in_play(tournaments)
    before = club.position

    first, twin = await asyncio.gather(result(club, "1.1", key="k"), result(club, "1.1", key="k"))
    await do(club, "edit_entrant", entrant="p1", name="Renamed Since")

    assert first == twin == await result(club, "1.1", key="k") == await result(await reloaded(), "1.1", key="k")
    assert "Player 1" in first.said[0]
    assert club.position == before + 2


async def test_a_key_counts_even_when_its_command_caused_no_event(tournaments, reloaded):
    club = await founded(tournaments, 2)
    first = await do(club, "edit_entrant", entrant="p1", name="Player 1", key="k")
    await do(club, "edit_entrant", entrant="p1", name="Changed")

    restarted = await reloaded()

    assert await do(restarted, "edit_entrant", entrant="p1", name="Player 1", key="k") == first
    assert restarted.state.name_of(1) == "Changed"


async def test_a_key_belongs_to_one_request_actor_and_tournament(tournaments):
    club, other = await in_play(tournaments), await in_play(tournaments, name="other")
    await result(club, "1.1", key="k")

    with pytest.raises(Refused, match="already used for a different request"):
        await result(club, "1.2", key="k")
    await result(club, "1.2", key="k", who=Official("someone-else"))
    await result(other, "1.3", key="k")

    assert (len(club.state.open_matches()), len(other.state.open_matches())) == (2, 3)


async def test_a_refusal_does_not_use_up_its_key(tournaments):
    club = await founded(tournaments, 4)
    with pytest.raises(Refused):
        await result(club, "1.1", key="k")
    await next_round(club)

    await result(club, "1.1", key="k")

    assert club.state.matches["1.1"].result == "1-0"


async def test_event_time_never_runs_backwards(database, open_hall):
    falling = itertools.count(1_000_000, -1000)
    club = await in_play(await open_hall(database, environment=Environment(clock=lambda: next(falling))))

    assert {record.time for record in club.records} == {1_000_000}


@pytest.mark.parametrize("committed", [True, False])
async def test_a_commit_whose_outcome_is_unknown_is_settled_from_the_log(tournaments, store, committed):
    club = await in_play(tournaments)
    before = club.position

    async def lose_the_connection(append, batch):
        store.hook = None
        if committed:
            await append(batch)
        raise unreachable("lost")

    store.hook = lose_the_connection
    ack = await do(club, "enter", name="No Key")

    assert ack.position == club.position == before + 1


async def test_a_commit_that_lands_after_it_was_given_up_counts_once(tournaments, store):
    club = await in_play(tournaments)
    before, in_flight = club.position, []

    async def land_late(append, batch):
        if not in_flight:
            in_flight.append(batch)
            raise unreachable("timed out")
        store.hook = None
        await append(in_flight[0])
        await append(batch)

    store.hook = land_late
    ack = await do(club, "enter", name="No Key")

    assert ack.position == club.position == before + 1


async def test_after_an_outage_the_log_is_read_before_anything_is_decided(tournaments, store):
    club = await in_play(tournaments)

    async def commit_and_vanish(append, batch):
        await append(batch)
        raise unreachable("lost")

    store.hook = commit_and_vanish
    with pytest.raises(Unavailable):
        await result(club, "1.1", key="k")
    store.hook = None

    with pytest.raises(Conflict):
        await result(club, "1.1", "0-1")
    assert (await result(club, "1.1", key="k")).position == club.position


async def test_no_refusal_is_given_while_the_state_cannot_be_confirmed(tournaments, store):
    club = await in_play(tournaments)

    async def away(append, batch):
        raise unreachable("down")

    store.hook = away
    with pytest.raises(Unavailable):
        await result(club, "9.9")


async def test_closing_answers_everything_that_was_submitted(tournaments, reloaded):
    club = await in_play(tournaments)
    waiting = [asyncio.create_task(result(club, f"1.{n}")) for n in range(1, 5)]
    await asyncio.sleep(0)

    await tournaments.close()

    assert max(ack.position for ack in await asyncio.gather(*waiting)) == (await reloaded()).position
