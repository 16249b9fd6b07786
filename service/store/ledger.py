"""One tournament's committed log in memory: its sealed records and the history they replay to, always in step."""

import asyncio
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing, suppress

from roundbook.domain.engine import replay
from roundbook.domain.history import History
from roundbook.domain.model.messages import Recorded
from roundbook.domain.model.replay import advance
from roundbook.domain.model.tournament import Tournament
from roundbook.domain.ranking.ranker import Ranking
from roundbook.service.store import chain, codec
from roundbook.service.store.base import Head, Store
from roundbook.service.store.chain import Broken, Sealed

PAGE = 2000
"""Records read and checked between turns of the event loop."""


class Ledger:
    def __init__(self, uuid: str) -> None:
        self.uuid = uuid
        self.records: list[Sealed] = []
        self.history: History
        """This is set when the first event is added."""

    @property
    def hash(self) -> str:
        return self.records[-1].hash if self.records else chain.START

    def holds(self, position: int, hash_: str) -> bool:
        return 0 < position <= len(self.records) and self.records[position - 1].hash == hash_

    def extend(
        self, records: Sequence[Sealed], recorded: Sequence[Recorded], tournament: Tournament | None = None
    ) -> None:
        """Add committed events, with the tournament that they lead to if it is known."""
        if self.records:
            self.history.extend(recorded, tournament)
        else:
            self.history = History(recorded, tournament)
        self.records.extend(records)

    def read(self, records: Sequence[Sealed]) -> list[Recorded]:
        """The events in records that must continue this chain."""
        chain.check(self.uuid, records, self.records[-1] if self.records else None)
        return codec.unseal(records)


async def from_records(uuid: str, records: Sequence[Sealed]) -> Ledger:
    """Check and replay a whole log, dropping any details that it erases."""
    return await _replayed(uuid, _in_pages(records))


async def load(store: Store, head: Head) -> Ledger:
    """Check and replay a whole stored log. Nothing is written, so being killed halfway does no harm."""
    ledger = await _replayed(head.uuid, _stored_pages(store, head.uuid, 0))
    if not ledger.holds(head.position, head.hash):
        raise Broken(min(head.position, len(ledger.records) + 1), "the log does not reach its recorded end")
    return ledger


async def catch_up(ledger: Ledger, store: Store, head: Head) -> Ledger:
    """Bring a ledger up to the store's head. The outcome is a new ledger if the past itself has changed.

    That happens with an erasure, and when a restore or a failover has put the database back to an earlier point.
    """
    if ledger.hash == head.hash:
        return ledger
    if head.position <= len(ledger.records):
        return await load(store, head)
    records = [record async for page in _stored_pages(store, head.uuid, len(ledger.records)) for record in page]
    with suppress(Exception):  # loading from the start copes with anything unusual, or says what is wrong
        recorded = ledger.read(records)
        codec.check_erasures(records, set())
        if len(ledger.records) + len(records) >= head.position and not codec.erased_by(recorded):
            ledger.extend(records, recorded)  # all at once, so that no reader sees half of a batch
            return ledger
    return await load(store, head)


async def _replayed(uuid: str, pages: AsyncGenerator[Sequence[Sealed], None]) -> Ledger:
    ledger = Ledger(uuid)
    recorded: list[Recorded] = []
    async with aclosing(pages):
        async for records in pages:
            recorded += ledger.read(records)
            ledger.records += records
    erased = codec.erased_by(recorded)
    codec.check_erasures(ledger.records, erased)
    for position in erased:
        record = ledger.records[position - 1] = chain.without_details(ledger.records[position - 1])
        (recorded[position - 1],) = codec.unseal([record])
    ledger.history = await asyncio.to_thread(_history, recorded) if len(recorded) > PAGE else _history(recorded)
    return ledger


def _history(recorded: Sequence[Recorded]) -> History:
    try:
        return History(recorded)
    except Exception:
        return checked_history(recorded)


def checked_history(recorded: Sequence[Recorded]) -> History:
    """Replay a log that came from elsewhere, and blame any failure on its event.

    Anyone can seal a chain, so correct hashes do not show that the events make sense.
    """
    position = 1
    try:
        tournament = replay(recorded[:1])
        for position in range(2, len(recorded) + 1):
            tournament = advance(tournament, recorded, position)
            recorded[position - 1].sentence(tournament)
        for section in tournament.sections.values():
            Ranking(section)
    except Exception as error:
        cause = f"the event does not fit those before it ({type(error).__name__}: {error})"
        raise Broken(position, cause if recorded else "the log is empty") from error
    return History(recorded, tournament)


async def _in_pages(records: Sequence[Sealed]) -> AsyncGenerator[Sequence[Sealed], None]:
    for start in range(0, len(records), PAGE):
        yield records[start : start + PAGE]
        await asyncio.sleep(0)


async def _stored_pages(store: Store, uuid: str, after: int) -> AsyncGenerator[Sequence[Sealed], None]:
    """The records up to the log's very end, so that details erased meanwhile come with their erasure."""
    page = await store.records(uuid, after, PAGE)
    while len(page) == PAGE:
        after += PAGE
        coming = asyncio.create_task(store.records(uuid, after, PAGE))
        try:
            for _ in range(3):  # let the query go out, so that the database reads while this page is checked
                await asyncio.sleep(0)
            yield page
        finally:
            page = await coming
    if page:
        yield page
