"""The bridge formats, as the registry knows them."""

from collections.abc import Callable
from functools import partial

from roundbook.domain.model.section import Section
from roundbook.service.formats.base import Hints, Imported, Merge, Reader, Writer
from roundbook.service.formats.bridge import bws, travellers
from roundbook.service.formats.bridge.importing import as_new, merging, sessions
from roundbook.service.formats.bridge.pbn import reader as pbn_reader
from roundbook.service.formats.bridge.pbn import writer as pbn_writer
from roundbook.service.formats.bridge.report import Report
from roundbook.service.formats.bridge.usebio import as_pairs
from roundbook.service.formats.bridge.usebio import reader as usebio_reader
from roundbook.service.formats.bridge.usebio import sessions as usebio_sessions

Reading = Callable[[bytes, str | None], Report]


def _read(reading: Reading, data: bytes, hints: Hints) -> Imported:
    report = reading(data, hints.encoding)
    return sessions.build(report, hints) if report.sessions else as_new.build(report, hints).imported


def _merge(reading: Reading, data: bytes, hints: Hints, state: Section) -> Merge:
    return merging.merge(reading(data, hints.encoding), state)


def _reader(name: str, recognises: Callable[[bytes], bool], reading: Reading) -> Reader:
    return Reader(name, name.upper(), recognises, read=partial(_read, reading), merge=partial(_merge, reading))


def _is_bridge(state: Section) -> bool:
    return state.rules.sport.family == "bridge"


READERS = (
    _reader("usebio", usebio_reader.recognises, usebio_reader.read_report),
    _reader("pbn", pbn_reader.recognises, pbn_reader.read_report),
    _reader("bws", bws.recognises, bws.read_report),
)
_XML, _PBN, _NUMBERS = "application/xml", "text/plain; charset=utf-8", ("member_id",)
WRITERS = (
    Writer("usebio", "USEBIO", ".xml", _XML, usebio_sessions.write, _is_bridge, personal=(*_NUMBERS, "about")),
    Writer(
        "usebio-pairs",
        "USEBIO, rescored as pairs",
        "_pairs.xml",
        _XML,
        as_pairs.write,
        as_pairs.fits,
        personal=(*_NUMBERS, "about"),
    ),
    Writer("pbn", "PBN", ".pbn", _PBN, pbn_writer.write, _is_bridge, personal=_NUMBERS),
    Writer(
        "travellers", "Travellers (CSV)", "-travellers.csv", "text/csv", travellers.write, _is_bridge, travellers.page
    ),
)
