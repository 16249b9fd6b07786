"""The rules of the readers' queues. Work is held up by events, never by time."""

import asyncio
import threading

import pytest

from roundbook.service.refusals import TooMany
from roundbook.service.runtime import right_of_way
from roundbook.service.runtime.queues import Line, Queues, Reader
from tests.support.writing import eventually

ANA, DIRECTOR = Reader("ana"), Reader("director", official=True)


async def settled():
    for _ in range(5):
        await asyncio.sleep(0)


async def served(callers, most_waiting, leaving=()):
    """Each letter is a request by that caller, made while the line is taken. Returns the served and the refused."""
    line, order, refused = Line(most_waiting), [], []

    async def ask(number, caller):
        try:
            async with line.turn(caller):
                order.append(f"{caller}{number}")
                await asyncio.sleep(0)
        except TooMany:
            refused.append(f"{caller}{number}")

    async with line.turn("first"):
        tasks = [asyncio.create_task(ask(*each)) for each in enumerate(callers)]
        await settled()
        assert not order
        assert len(line) == min(most_waiting, len(callers))
    for number in leaving:
        tasks[number].cancel()
    await asyncio.wait(tasks)
    async with line.turn("last"):
        return " ".join(order), " ".join(sorted(refused))


@pytest.mark.parametrize(
    ("callers", "room", "leaving", "order", "refused"),
    [
        ("aaabbc", 9, (), "a0 b3 c5 a1 b4 a2", ""),
        ("aaaa", 3, (), "a0 a1 a2", "a3"),
        ("aaaabbb", 4, (), "a0 b4 a1 b5", "a2 a3 b6"),
        ("abcd", 3, (), "a0 b1 c2", "d3"),
        ("abc", 3, (0,), "b1 c2", ""),
        ("abc", 3, (1, 2), "a0", ""),
    ],
)
async def test_callers_take_turns_and_a_full_line_turns_away_whoever_asks_most(callers, room, leaving, order, refused):
    assert await served(callers, room, leaving) == (order, refused)


@pytest.fixture
def queues(monkeypatch):
    monkeypatch.setattr(right_of_way, "LONGEST_WAIT", 60)
    yield (made := Queues())
    made.close()


def pauses_of(right):
    """An event that is set when a reader's thread begins to wait for this right of way."""
    paused, wait = threading.Event(), right.wait
    right.wait = lambda: paused.set() or wait()
    return paused


async def test_a_reader_pauses_in_the_middle_of_its_work_for_a_write(queues):
    paused, begun, go_on, steps = pauses_of(queues.desk), threading.Event(), threading.Event(), []

    def work():
        begun.set()
        go_on.wait()
        (lambda: steps.append("read"))()

    reading = asyncio.create_task(queues.views.run(DIRECTOR, work))
    await eventually(begun.is_set)
    with queues.desk.held():
        go_on.set()
        await eventually(paused.is_set)
        steps.append("written")
    await reading

    assert steps == ["written", "read"]


async def test_writes_without_end_do_not_starve_a_reader(queues, monkeypatch):
    monkeypatch.setattr(right_of_way, "LONGEST_WAIT", 0)
    with queues.desk.held():
        assert await queues.views.run(ANA, lambda: "answer") == "answer"


async def test_an_official_passes_the_public_who_pause_meanwhile(queues):
    paused, finish, steps = pauses_of(queues.officials), threading.Event(), []

    async with queues.audit.turn(ANA):
        official = asyncio.create_task(queues.audit.run(DIRECTOR, lambda: finish.wait() and steps.append("official")))
        await settled()
        public = asyncio.create_task(queues.views.run(ANA, lambda: steps.append("public")))
        await eventually(paused.is_set)
        finish.set()
        await asyncio.gather(official, public)

    assert steps == ["official", "public"]


async def test_two_readers_who_need_one_lock_do_not_wait_for_each_other_over_the_baton(queues, monkeypatch):
    monkeypatch.setattr(right_of_way, "CALLS_WITH_THE_BATON", 2)
    lock, locked, wanted = threading.Lock(), threading.Event(), threading.Event()

    def first():
        with lock:
            locked.set()
            while not wanted.is_set():
                pass
            return [(lambda: "first")() for _ in range(4)][-1]

    def second():
        wanted.set()
        with lock:
            return "second"

    holding = asyncio.create_task(queues.views.run(ANA, first))
    await eventually(locked.is_set)
    async with asyncio.timeout(30):
        assert await asyncio.gather(holding, queues.audit.run(ANA, second)) == ["first", "second"]
