"""Every format. A new one is a `Reader`, a `Writer` or both, named in these two lists.

To add a format, write a module with `READERS`, `WRITERS` or both (see `base.py`) and name it here. The commands, the
routes and the console then have it. A writer with a `page` also adds that page to the website.
"""

from collections.abc import Iterable, Iterator
from pkgutil import resolve_name

from roundbook.domain.model.refusal import Malformed, Refused, Unknown
from roundbook.domain.model.section import Section
from roundbook.domain.model.words import listed, nearest
from roundbook.service.formats.base import Reader, Wanted, Writer, Written
from roundbook.service.formats.text import opening

MAX_BYTES = 64 * 2**20

# Formats are imported on first use, so that ranking a TRF does not wait for the libraries of the others to load.
READERS = (
    "roundbook.service.formats.trf.reader:READERS",
    "roundbook.service.formats.bridge.formats:READERS",
)
WRITERS = (
    "roundbook.service.formats.trf.writer:WRITERS",
    "roundbook.service.formats.pgn:WRITERS",
    "roundbook.service.formats.bridge.formats:WRITERS",
    "roundbook.service.formats.tables.exports:WRITERS",
)


def recognise(data: bytes, encoding: str | None = None, also: Iterable[Reader] = ()) -> Reader | None:
    """The format of a file, told from its content."""
    if len(data) > MAX_BYTES:
        raise Malformed("too_large", f"The file is larger than {MAX_BYTES >> 20} MB. Check that it is the right one.")
    if not data.strip():
        raise Malformed("bad_file", "The file is empty. Check that it was saved.")
    start = opening(data, encoding).encode(errors="replace") if encoding else data
    return next((reader for reader in _readers(also) if reader.recognises(start)), None)


def reader_for(data: bytes, encoding: str | None = None, also: Iterable[Reader] = ()) -> Reader:
    if reader := recognise(data, encoding, also):
        return reader
    known = listed(reader.title for reader in _readers(also))
    mend = (
        "If it is an entry list, create the tournament first and import the list into it (--into). "
        "If it is UTF-16 without a byte order mark, state the encoding."
    )
    raise Malformed("unknown_format", f"This is not a tournament's file: roundbook reads {known}. {mend}")


def _readers(also: Iterable[Reader]) -> Iterator[Reader]:
    for name in READERS:
        yield from resolve_name(name)
    yield from also


def writers() -> dict[str, Writer]:
    return {writer.name: writer for name in WRITERS for writer in resolve_name(name)}


def writer_for(state: Section, name: str) -> Writer:
    known = writers()
    if name in known and known[name].fits(state):
        return known[name]
    fitting = [each.name for each in known.values() if each.fits(state)]
    choose = f" Choose from {', '.join(fitting)}."
    if name in known:
        raise Refused("format_does_not_fit", f"{known[name].title} cannot describe this tournament.{choose}", "format")
    raise Unknown("unknown_format", f'There is no export "{name}".{nearest(name, fitting) or choose}', "format")


def write(state: Section, name: str, wanted: Wanted | None = None) -> Written:
    """Write a state, which the caller has already filtered for its reader, in the named format."""
    return writer_for(state, name).write(state, wanted or Wanted())
