"""From events to sealed records and back: parting the personal details from the body, and upgrading old versions."""

import secrets
from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar, Union

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from roundbook.domain.catalog import EVENTS
from roundbook.domain.model.clock_steps import Step
from roundbook.domain.model.messages import Event, Recorded, Stamp
from roundbook.domain.model.values import FIRST_SECTION
from roundbook.service.store import chain
from roundbook.service.store.chain import Broken, Sealed, TooNew

E = TypeVar("E")


class _Details(Struct, frozen=True, omit_defaults=True, gc=False):
    by: str = ""
    details: Any = None


class _Body(Struct, Generic[E], gc=False, omit_defaults=True):
    version: int
    event: E
    clock: int | None = None
    """What the machine's clock said, if that was before the record's `time`."""
    step: Step | None = None
    section: str = FIRST_SECTION
    apart: bool = False


_decode_any_body = msgspec.json.Decoder(_Body[dict[str, Any]]).decode
_decode_details = msgspec.json.Decoder(_Details).decode


class Codec:
    """Reads and writes a given set of event types."""

    def __init__(self, events: Iterable[type[Event]]) -> None:
        self._kinds = {kind.__struct_config__.tag: kind for kind in events}
        any_event: Any = Union[tuple(self._kinds.values())]  # noqa: UP007
        self._decode_body: Callable[[str], _Body[Any]] = msgspec.json.Decoder(_Body[any_event]).decode

    def seal(self, uuid: str, recorded: Iterable[Recorded], previous: str = chain.START) -> list[Sealed]:
        """Seal events that follow the hash `previous`, each with fresh salts."""
        records = []
        for item in recorded:
            stamp, event = item.stamp, item.event
            personal = getattr(event, "details", None)
            if personal is not None:
                event = replace(event, details=None)
            clock = stamp.time if stamp.time < stamp.not_before else None
            body = msgspec.json.encode(
                _Body(event.version, event, clock, stamp.step, item.section, item.apart)
            ).decode()
            details = msgspec.json.encode(_Details(stamp.by, personal)).decode()
            salts = secrets.token_hex(chain.SALT_DIGITS)
            body_salt, details_salt = salts[: chain.SALT_DIGITS], salts[chain.SALT_DIGITS :]
            digests = chain.digest(body_salt, body), chain.digest(details_salt, details)
            place = stamp.position, max(stamp.time, stamp.not_before), stamp.actor
            previous = chain.link(uuid, *place, previous, *digests)
            records.append(Sealed(*place, body, body_salt, details, details_salt, digests[1], previous))
        return records

    def unseal(self, records: Iterable[Sealed]) -> list[Recorded]:
        """The events in the records, in their current versions. This does not check the chain."""
        recorded = []
        decode_body = self._decode_body
        # This caches details, since most hold only an official's name.
        known: dict[str | None, _Details] = {None: _Details()}
        for record in records:
            try:
                personal = known.get(record.details)
                if personal is None:
                    personal = known[record.details] = _decode_details(record.details or "")
                try:
                    body = decode_body(record.body)
                    event = body.event
                    plain = body.version == event.version and personal.details is None
                except msgspec.ValidationError:
                    body, plain = _decode_any_body(record.body), False
                if not plain:
                    event = self._assemble(record, personal.details)
            except (msgspec.DecodeError, RecursionError) as error:
                raise Broken(record.position, f"the event cannot be read ({error})") from error
            time, not_before = (record.time, 0) if body.clock is None else (body.clock, record.time)
            stamp = Stamp(record.position, time, record.actor, personal.by, not_before, body.step)
            recorded.append(Recorded(stamp, event, body.section, body.apart))
        return recorded

    def _assemble(self, record: Sealed, details: object) -> Event:
        """Build an event that has personal details to put back, or an older version to upgrade."""
        body = _decode_any_body(record.body)
        fields, name = body.event, str(body.event.get("type"))
        kind = self._kinds.get(name)
        if kind is None or not 1 <= body.version <= kind.version:
            cause = f"version {body.version} of the event {name!r} comes from a newer release. Upgrade roundbook"
            raise TooNew(record.position, cause)
        if details is not None:
            fields["details"] = details
        for version in range(body.version, kind.version):
            fields = kind.upgrade(version, fields)
        return msgspec.json.decode(msgspec.json.encode(fields), type=kind)


_CODEC = Codec(EVENTS)
seal = _CODEC.seal
unseal = _CODEC.unseal


def erased_by(recorded: Iterable[Recorded]) -> set[int]:
    """The positions whose details these events erase. An erasure reaches only backwards."""
    return {
        position
        for item in recorded
        for position in item.event.erased_positions()
        if 0 < position < item.stamp.position
    }


def check_erasures(records: Iterable[Sealed], erased: set[int]) -> None:
    """Raise `Broken` if details are missing though no event erased them, since that means tampering."""
    for record in records:
        if record.details is None and record.position not in erased:
            raise Broken(record.position, "the personal details are missing, and no erasure accounts for them")
