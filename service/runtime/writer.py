"""One tournament's writer: it decides what is waiting, commits it as one transaction, and only then answers.

- There is no timer: a lone command is committed at once, and under load the batches grow by themselves.
- A commit swaps the tournament's last hash for the new one, and fails if another replica got there first. The writer
  then reads what it missed and decides again.
- A commit whose outcome is unknown, as when the connection breaks, is looked up in the log before anything else is
  decided.
"""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from contextlib import AsyncExitStack
from typing import Any

from roundbook.domain.commands.traces import Traces
from roundbook.domain.model.messages import Command
from roundbook.domain.model.pairing import Job
from roundbook.domain.model.refusal import Conflict, Refused
from roundbook.domain.model.values import FIRST_SECTION
from roundbook.service.runtime.decisions import Decisions, acknowledge
from roundbook.service.runtime.follower import Follower
from roundbook.service.runtime.slow_pairings import SlowPairings
from roundbook.service.runtime.submission import Ack, Author, Environment, Key, NeedsDraw, Submission
from roundbook.service.store.base import Behind
from roundbook.service.store.errors import Unavailable

MOST_WAITING = 10_000
MOST_A_BATCH = 256
MOST_LOST_RACES = 50
SPARE_DRAWS = 4
"""How often a slow pairing is made again because the tournament changed meanwhile."""


class Writer:
    def __init__(
        self,
        follower: Follower,
        pairings: SlowPairings,
        environment: Environment,
        before_erasure: Callable[[Traces], Awaitable[None]],
    ) -> None:
        self._before_erasure = before_erasure
        self._follower, self._store = follower, follower.store
        self._pairings, self._environment = pairings, environment
        self._waiting: deque[Submission] = deque()
        self._tasks: set[asyncio.Task[None]] = set()
        self.writing = False
        self._in_doubt = False
        """True if a commit's outcome is unknown. The log must then be read before anything is decided."""

    @property
    def busy(self) -> bool:
        return bool(self._tasks)

    def submit(self, commands: Sequence[Command], author: Author, key: str | None) -> asyncio.Future[Ack]:
        if len(self._waiting) >= MOST_WAITING:
            raise Unavailable("busy", "Too many commands are waiting for this tournament. Try again shortly.")
        answer: asyncio.Future[Ack] = asyncio.get_running_loop().create_future()
        self._enqueue(Submission(commands, author, Key.of(key, author, commands), self._environment.seed(), answer))
        return answer

    async def drain(self) -> None:
        """Wait until everything submitted has its answer."""
        while self._tasks:
            await asyncio.wait(self._tasks)

    def _enqueue(self, submission: Submission) -> None:
        self._waiting.append(submission)
        if not self.writing:
            self.writing = True
            self._start(self._write())

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _write(self) -> None:
        """Commit batches while any submission waits. A batch is whatever arrived during the commit before it."""
        try:
            while self._waiting:
                async with self._follower.lock:
                    group = [self._waiting.popleft() for _ in range(min(len(self._waiting), MOST_A_BATCH))]
                    try:
                        decisions = await self._commit(group)
                        self._publish(decisions)
                        self._waiting.extendleft(reversed(group[len(decisions.verdicts) :]))
                    except Exception as error:
                        self._in_doubt = True
                        for submission in group:
                            _fail(submission, error)
        finally:
            self.writing = False

    async def _commit(self, group: list[Submission]) -> Decisions:
        """Decide and append, again if another replica wrote first.

        Refusals are held back until the append succeeds too, since only that shows that they were made on the latest
        state.
        """
        retried = False
        async with AsyncExitStack() as turn:
            for lost in range(MOST_LOST_RACES):
                try:
                    decisions = await self._decide(group)
                    if decisions.erases:
                        await decisions.prepare_erasure()
                        # The names cannot be known afterwards, so a crash between the two must not skip this step.
                        await self._before_erasure(decisions.traces())
                    await self._store.append(decisions.batch(self._follower.id))
                    return decisions
                except Behind:
                    if lost == 1:  # A busier replica would win every race, so it is made to wait.
                        await turn.enter_async_context(self._store.turn(self._follower.ledger.uuid))
                except Unavailable:
                    if retried:
                        raise
                    # One retry gets past a dead connection, and finds out whether the commit took place.
                    retried = True
                self._in_doubt = True
        raise Unavailable("busy", "Other replicas are keeping this tournament busy. Try again shortly.")

    async def _decide(self, group: list[Submission]) -> Decisions:
        """Decide a group of submissions.

        Nearly every idempotency key is new, so keys are looked up only when something suggests a retry. If a repeated
        command is accepted, its key collides in the store, and the group is decided again.
        """
        doubted = self._in_doubt
        if doubted:
            await self._follower.catch_up()
            self._in_doubt = False
        self._follower.check_exists()
        ledger = self._follower.ledger
        if not doubted:
            decisions = Decisions(self._follower, self._environment, group)
            if not any(submission.key and isinstance(verdict, Exception) for submission, verdict in decisions.verdicts):
                return decisions
        keys = [submission.key.digest for submission in group if submission.key]
        return Decisions(
            self._follower, self._environment, group, await self._store.answers(ledger.uuid, keys) if keys else ()
        )

    def _publish(self, decisions: Decisions) -> None:
        if decisions.records:
            self._follower.advance(decisions.committed())
        ledger = self._follower.ledger
        for submission, verdict in decisions.verdicts:
            if isinstance(verdict, NeedsDraw):
                self._start(self._draw(submission, verdict.job))
            elif isinstance(verdict, Exception):
                _fail(submission, verdict)
            elif not submission.answer.done():
                ack = verdict if isinstance(verdict, Ack) else acknowledge(ledger.records, ledger.history, verdict)
                submission.answer.set_result(ack)

    async def _draw(self, submission: Submission, job: Job) -> None:
        """Pair in a worker while other commands go on, then have the submission decided again."""
        if len(submission.draws) >= len(submission.commands) + SPARE_DRAWS:
            detail = "The tournament kept changing while the round was being paired. Pair it again."
            _fail(submission, Conflict("changed_while_pairing", detail))
            return
        try:
            section = submission.commands[-1].section or FIRST_SECTION
            submission.draws.append((job, await self._pairings.draw(job, section)))
        except Refused as refusal:
            submission.draws.append((job, refusal))
        except Exception as error:
            _fail(submission, error)
            return
        self._enqueue(submission)


def _fail(submission: Submission, error: Exception) -> None:
    if not submission.answer.done():  # its caller may have gone
        submission.answer.set_exception(error)
