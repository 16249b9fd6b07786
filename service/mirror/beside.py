"""The side tables and streams that travel beside the log. Links and named screens are the service's, and never do."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

from roundbook.domain.model.refusal import Malformed
from roundbook.projections.live_boards import BoardState
from roundbook.service.access.gate import ACCESS_TABLE
from roundbook.service.access.links import Delay
from roundbook.service.mirror.messages import StreamWrite, Tables
from roundbook.service.runtime.side_tables import SideTables
from roundbook.service.store.base import SideWrite
from roundbook.service.views import live_boards, tally
from roundbook.service.views.screens import choices, logos, looks

TABLES: dict[str, Any] = {
    ACCESS_TABLE: Delay,
    choices.SIDE_TABLE: choices.Choices,
    looks.SIDE_TABLE: looks.Look,
    logos.SIDE_TABLE: logos.Logo,
}
STREAMS: dict[str, Any] = {tally.STREAM: tally.LiveTally, live_boards.STREAM: BoardState}
MOST_KEYS = 2000


def digests(side: SideTables) -> dict[str, str]:
    return {name: side.digest(name) for name in TABLES if side.texts(name)}


def differing(side: SideTables, held: dict[str, str]) -> Tables:
    """The tables that someone who holds these digests lacks."""
    own = digests(side)
    return {name: dict(side.texts(name)) for name in TABLES if own.get(name) != held.get(name)}


def as_stream_write(row: SideWrite) -> StreamWrite:
    return StreamWrite(row.time, row.side_table, row.key, row.value)


def last_stream_write(side: SideTables) -> StreamWrite | None:
    rows = [row for name, row in side.last_streamed.items() if name in STREAMS]
    return as_stream_write(max(rows, key=lambda row: row.sequence)) if rows else None


def streamed(rows: Iterable[SideWrite]) -> list[SideWrite]:
    return [row for row in rows if row.side_table in STREAMS]


def first_after(writes: Sequence[StreamWrite], last: StreamWrite | None) -> int:
    """The index of the first write that is new to someone who holds `last`.

    If `last` is not among them, as after a restore from a backup, their times decide.
    """
    if last is None:
        return 0
    found = next((index + 1 for index in reversed(range(len(writes))) if writes[index] == last), None)
    return found or next((index for index, each in enumerate(writes) if each.time >= last.time), len(writes))


def check(tables: Tables, stream: Sequence[StreamWrite]) -> None:
    """Refuse whatever this service's own routes would not have stored."""
    for name, texts in tables.items():
        if name not in TABLES or len(texts) > MOST_KEYS:
            raise _unfit(name)
        for text in texts.values():
            value = _decoded(name, text, TABLES[name])
            if isinstance(value, logos.Logo) and logos.read_logo(value.content) != value:
                raise _unfit(name)
    for each in stream:
        if each.stream not in STREAMS:
            raise _unfit(each.stream)
        if each.value is not None:
            _decoded(each.stream, each.value, STREAMS[each.stream])


def _decoded(name: str, text: str, kind: Any) -> object:
    try:
        return msgspec.json.decode(text, type=kind)
    except (msgspec.DecodeError, RecursionError):
        raise _unfit(name) from None


def _unfit(name: str) -> Malformed:
    detail = f'The side table "{name[:40]}" cannot be read here. Run the same release of roundbook on both sides.'
    return Malformed("bad_side_table", detail)


def table_rows(tables: Tables, time: int, side: SideTables | None = None) -> list[SideWrite]:
    """The writes that make the tables in `side` equal to these. Their sequence numbers are still to be given."""
    rows = []
    for name, texts in tables.items():
        had = side.texts(name) if side else {}
        changed = [key for key in {**had, **texts} if had.get(key) != texts.get(key)]
        rows += [SideWrite(0, time, name, key, texts.get(key), False) for key in changed]
    return rows


def stream_rows(writes: Iterable[StreamWrite]) -> list[SideWrite]:
    return [SideWrite(0, each.time, each.stream, each.key, each.value, True) for each in writes]
