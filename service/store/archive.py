"""A whole tournament as one JSON Lines file: a header, its sealed events, and a trailer. See docs/archive.md."""

import json
from collections.abc import Sequence
from typing import Literal

import msgspec
from msgspec import Struct

from roundbook.domain.commands.setup import TournamentId
from roundbook.domain.history import History
from roundbook.domain.model.refusal import Malformed, Refused
from roundbook.service.store import chain, codec
from roundbook.service.store.chain import Broken, Sealed
from roundbook.service.store.ledger import checked_history

FORMAT, VERSION = "roundbook-archive", 1
MEDIA_TYPE = "application/jsonl"


class _Version(Struct):
    format: Literal["roundbook-archive"]
    version: int


class _Header(_Version, forbid_unknown_fields=True):
    id: TournamentId
    uuid: str


class _Trailer(Struct, forbid_unknown_fields=True):
    """The last line. It repeats the id, which the chain does not cover, so that damage to the header is noticed."""

    end: str
    count: int
    last_hash: str


class _Line(Sealed, frozen=True, forbid_unknown_fields=True):
    """An event's line. Unknown fields are refused, since the hash would not cover them."""


class Archive(Struct, frozen=True):
    """An archive whose chain has been checked and whose events have been replayed."""

    id: str
    uuid: str
    records: list[Sealed]
    history: History

    def receipt(self, position: int) -> str:
        return chain.receipt(self.records[position - 1])


def write(tournament_id: str, uuid: str, records: Sequence[Sealed]) -> bytes:
    header = _Header("roundbook-archive", VERSION, tournament_id, uuid)
    trailer = _Trailer(tournament_id, len(records), records[-1].hash)
    return msgspec.json.Encoder().encode_lines([header, *records, trailer])


def recognises(data: bytes) -> bool:
    """Say whether a file is an archive. One that has lost its header counts, so that the damage can be reported."""
    start = _as_utf8(data[:65536]).lstrip()
    return start.startswith(b"{") and (FORMAT.encode() in start or b'"body_salt"' in start)


def read(data: bytes) -> Archive:
    """Raises `Broken`, with the first position that is wrong, unless the file is exactly what was written."""
    if not recognises(data):
        raise Malformed("not_an_archive", "This is not a roundbook archive. Download one from the audit page.")
    first, *lines = [line for line in _as_utf8(data).splitlines() if line.strip()]
    header = _header(first)
    records = _leading_records(lines)
    chain.check(header.uuid, records)
    _check_end(header, records, lines[len(records) :])
    for record in records:
        if record.details is None and record.details_salt is not None:
            raise Broken(record.position, "the personal details are missing, though their salt is not")
    recorded = codec.unseal(records)
    codec.check_erasures(records, codec.erased_by(recorded))
    return Archive(header.id, header.uuid, records, checked_history(recorded))


def _as_utf8(data: bytes) -> bytes:
    """An editor or a shell may have added a byte order mark, or saved the file as UTF-16."""
    return data.decode(json.detect_encoding(data), "replace").encode()


def _header(line: bytes) -> _Header:
    try:
        version = msgspec.json.decode(line, type=_Version).version
        if version > VERSION:
            detail = f"This archive has format {version}, and this release reads up to {VERSION}. Upgrade roundbook."
            raise Refused("newer_format", detail)
        if version == VERSION:
            return msgspec.json.decode(line, type=_Header)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        pass
    raise Broken(1, "the header before it is missing or was altered")


def _leading_records(lines: list[bytes]) -> list[Sealed]:
    """The events up to the first line that is not one."""
    records, decode = [], msgspec.json.Decoder(_Line).decode
    for line in lines:
        try:
            records.append(Sealed(*msgspec.structs.astuple(decode(line))))
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            break
    return records


def _check_end(header: _Header, records: list[Sealed], rest: list[bytes]) -> None:
    following = len(records) + 1
    if not rest:
        raise Broken(following, "the file ends here without its trailer, so it was cut short")
    try:
        trailer = msgspec.json.decode(rest[0], type=_Trailer)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise Broken(following, "the line cannot be read, so it was altered or the file was cut short") from None
    if len(rest) > 1:
        raise Broken(following, "more lines follow the trailer, so the file was reordered or joined to another")
    if trailer.count > len(records) or not records:
        raise Broken(following, f"the trailer counts {trailer.count} events, so the last ones were removed")
    if trailer != _Trailer(header.id, len(records), records[-1].hash):
        raise Broken(len(records), "the trailer does not match the header and this last event, so one was altered")
