"""Deciding a group of submissions in turn, into one batch for the store. Nothing here is seen until that commits."""

import asyncio
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import structlog
from msgspec.structs import replace

from roundbook.domain.commands.calling import CallMatches
from roundbook.domain.commands.traces import Traces, traces_of
from roundbook.domain.engine import execute
from roundbook.domain.history import History
from roundbook.domain.model.clock_steps import Step
from roundbook.domain.model.courts import calls_itself
from roundbook.domain.model.messages import Recorded
from roundbook.service.runtime.follower import Follower
from roundbook.service.runtime.listing import head_of
from roundbook.service.runtime.submission import AUTOMATIC, Ack, Attempt, Environment, Submission, context_for
from roundbook.service.store import chain, codec
from roundbook.service.store.base import Answer, Batch
from roundbook.service.store.chain import Sealed
from roundbook.service.store.ledger import Ledger, from_records

log = structlog.get_logger()


class _Joined(Sequence[Recorded]):
    """The committed events and then the pending ones, without a copy of a long log for every command."""

    def __init__(self, committed: Sequence[Recorded], pending: Sequence[Recorded]) -> None:
        self._parts = committed, pending

    def __len__(self) -> int:
        return sum(map(len, self._parts))

    def __iter__(self) -> Iterator[Recorded]:
        for part in self._parts:
            yield from part

    def __getitem__(self, index: Any) -> Any:
        committed = self._parts[0]
        return committed[index] if isinstance(index, int) and 0 <= index < len(committed) else list(self)[index]


class Decisions:
    def __init__(
        self, follower: Follower, environment: Environment, group: Iterable[Submission], known: Iterable[Answer] = ()
    ) -> None:
        ledger = follower.ledger
        self._ledger, self._environment, self._clock_step = ledger, environment, follower.clock_step
        self._known = {answer.key: answer for answer in known}
        self._answers: list[Answer] = []
        self._last = ledger.records[-1]
        self._rebuilt: Ledger | None = None
        self.tournament = ledger.history.tournament
        self.records: list[Sealed] = []
        self.recorded: list[Recorded] = []
        self._log = _Joined(ledger.history.recorded, self.recorded)
        self.erases: set[int] = set()
        self.verdicts: list[tuple[Submission, Ack | range | Exception]] = []
        """For each submission: its answer, the positions that it led to on an earlier try, or why it failed."""
        for submission in group:
            self._decide(submission)
            if self.erases:
                break  # The remaining submissions must be decided on the state without the erased names.
        if calls_itself(self.tournament) and not self.erases:
            self._call_matches()

    def _call_matches(self) -> None:
        """The calls are committed with what made them due, but as a request of their own, apart from its undo."""
        try:
            self._execute(Submission([CallMatches()], AUTOMATIC, None, 0, asyncio.Future()))
        except Exception:  # Results must go on being taken.
            log.exception("matches could not be called")

    def _decide(self, submission: Submission) -> None:
        verdict: Ack | range | Exception | None
        try:
            verdict = self._recall(submission)
            if verdict is None:
                verdict = self._execute(submission)
        except Exception as error:  # One submission's failure must not spoil the others in the batch.
            verdict = error
        self.verdicts.append((submission, verdict))

    async def prepare_erasure(self) -> None:
        """Replay without the erased details before committing, so that no erasure leaves a log that cannot load."""
        self._rebuilt = await from_records(self._ledger.uuid, [*self._ledger.records, *self.records])
        self.tournament = self._rebuilt.history.tournament

    def traces(self) -> Traces:
        """Return the names and details of those whom this batch erases. Call it after `prepare_erasure`."""
        return traces_of((each for each in self._log if each.stamp.position in self.erases), self.tournament)

    def committed(self) -> Ledger:
        """The ledger with this batch in it. Call it once, when the store has taken the batch."""
        if self._rebuilt:
            return self._rebuilt
        self._ledger.extend(self.records, self.recorded, self.tournament)
        return self._ledger

    def batch(self, tournament_id: str) -> Batch:
        head = head_of(tournament_id, self._ledger.uuid, self._last, self.tournament, self._log[0].stamp.time)
        return Batch(self._ledger.hash, head, self.records, self._answers, sorted(self.erases))

    def _recall(self, submission: Submission) -> range | None:
        """Return the positions that an earlier try of this request wrote, or None if it is new."""
        for attempt in submission.attempts:
            if self._ledger.holds(attempt.last, attempt.hash):
                return range(attempt.first, attempt.last + 1)
        if submission.key and (answer := self._known.get(submission.key.digest)):
            submission.key.check(answer)
            return range(answer.first, answer.last + 1)
        return None

    def _execute(self, submission: Submission) -> Ack | range:
        before = self._last
        now = self._environment.clock()
        step = None if self.records else self._clock_step(now)
        tournament = self.tournament.after_step(step) if step else self.tournament
        context = context_for(
            submission.author, now, submission.seed, self._environment.limits, submission.draw, self._log
        )
        outcome = execute(tournament, submission.commands, context)
        recorded = _timed(outcome.recorded, before.time, step)
        records = codec.seal(self._ledger.uuid, recorded, before.hash)
        codec.unseal(records)  # an event that cannot be read back would stop the tournament from ever loading
        erases = codec.erased_by(outcome.recorded)

        self.tournament = outcome.tournament if recorded else self.tournament
        self.recorded += recorded
        self.records += records
        self.erases |= erases
        first = before.position + 1
        if records:
            self._last = records[-1]
            submission.attempts.append(Attempt(first, self._last.position, self._last.hash))
        if submission.key:
            answer = self._known[submission.key.digest] = submission.key.answer(first, self._last.position)
            self._answers.append(answer)
        if erases:
            # The answer is worded later, from the history without the erased names.
            return range(first, self._last.position + 1)
        return Ack(self._last.position, chain.receipt(self._last), outcome.said, outcome.warnings)


def _timed(recorded: Sequence[Recorded], chain_time: int, step: Step | None) -> Sequence[Recorded]:
    """Have the first event record a step of the machine's clock, and keep the chain's own time from going back."""
    if not recorded or (step is None and recorded[0].stamp.time >= chain_time):
        return recorded
    not_before = chain_time if recorded[0].stamp.time < chain_time else 0
    return [
        replace(each, stamp=replace(each.stamp, not_before=not_before, step=None if index else step))
        for index, each in enumerate(recorded)
    ]


def acknowledge(records: Sequence[Sealed], history: History, positions: range) -> Ack:
    """The answer for events that are in the log. It is worded afresh, so no stored answer holds a name."""
    last = positions.stop - 1
    said = history.sentences(positions.start, last)
    return Ack(last, chain.receipt(records[last - 1]), said, history.warnings(positions.start, last))
