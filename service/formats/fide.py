"""Reads FIDE's rating list from a file, a player at a time: fixed-width text or XML, zipped or not."""

import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import islice
from operator import itemgetter
from pathlib import Path
from typing import IO, Any, NamedTuple
from xml.etree.ElementTree import ParseError, XMLPullParser

from turbohtml.detect import detect

from roundbook.domain.model.refusal import Malformed
from roundbook.domain.model.values import one_line

KINDS = ("standard", "rapid", "blitz")
MOST_BYTES = 3 * 2**30
MOST_PLAYERS = 5_000_000
SAMPLE, LONGEST_LINE, HEADER_WITHIN = 64 * 1024, 1000, 10

_HEADER = re.compile(r"\s*ID[ _]?Number {2,}Name {10,}.*\bFed\b", re.IGNORECASE)
_HEADING = re.compile(r"ID[ _]?Number|\S+", re.IGNORECASE)
_MONTH = re.compile(r"[a-z]{3}[0-9]{2}")
_AFTER_THE_NAME = re.compile(r"(?<= )[A-Z]{3} [MF ] ")
_HEADINGS = ("idnumber", "name", "fed", "sex", "tit", "wtit", "b-day", "srtng", "sk", "rrtng", "rk", "brtng", "bk")
_TAGS = (
    *("fideid", "name", "country", "sex", "title", "w_title", "birthday"),
    *("rating", "k", "rapid_rating", "rapid_k", "blitz_rating", "blitz_k"),
)
_SEXES = {"M": "m", "F": "w"}
_AGAIN = "Download it again, and load it as it comes."


class Rated(NamedTuple):
    """One line of the list. A rating or a K factor of 0 is none."""

    fide_id: int
    name: str
    federation: str
    sex: str
    title: str
    born: int
    standard: int
    standard_k: int
    rapid: int
    rapid_k: int
    blitz: int
    blitz_k: int


def is_fide_list(path: Path) -> bool:
    """A zip that is no workbook counts as one, so that whatever is wrong with it is said in those terms."""
    with path.open("rb") as file:
        opening = file.read(SAMPLE)
    if not opening.startswith(b"PK\x03\x04"):
        return _form(opening) is not None
    try:
        with zipfile.ZipFile(path) as archive:
            return not {"[Content_Types].xml", "mimetype"}.intersection(archive.namelist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return b"xl/" not in opening and b"[Content_Types]" not in opening


def _form(opening: bytes) -> str | None:
    text = opening.decode(_encoding(opening), "replace").lstrip("\ufeff").replace("\xa0", " ")
    if (before := text.partition("<playerslist"))[1] and text.lstrip().startswith("<"):
        return None if "<!DOCTYPE" in before[0] else "xml"  # Entities can only be declared there.
    return "text" if any(map(_HEADER.match, text.splitlines()[:HEADER_WITHIN])) else None


def _encoding(opening: bytes) -> str:
    """FIDE writes ASCII, but a list that was saved again may be anything. The sample ends at a line's end."""
    found = detect(opening[: opening.rfind(b"\n") + 1] or opening).encoding or "UTF-8"
    return found if found.startswith(("UTF", "windows-125")) and not opening.isascii() else "utf-8"


class FideReader:
    """`name` is the file's own. Only that says whether a list with one rating is the rapid or the blitz list."""

    def __init__(self, path: Path, name: str = "") -> None:
        self._path, self.name = path, name
        self.progress: Callable[[], float] = lambda: 0.0
        """The share of the file that has been read."""
        self.left_out = 0

    def players(self) -> Iterator[Rated]:
        try:
            with self._opened() as file:
                opening = file.read(SAMPLE)
                file.seek(0)
                if (form := _form(opening)) is None:
                    raise Malformed(
                        "bad_file", "This is not FIDE's rating list. If it is a spreadsheet, unzip it first."
                    )
                text = io.TextIOWrapper(file, _encoding(opening), "replace")
                yield from self._rated(_in_xml(text) if form == "xml" else _in_text(text))
        except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError) as error:
            raise Malformed("bad_file", f"The zip is damaged or cut short. {_AGAIN}") from error
        except ParseError as error:
            raise Malformed("bad_file", f"The XML is damaged or cut short ({error}). {_AGAIN}") from error

    @contextmanager
    def _opened(self) -> Iterator[IO[bytes]]:
        with ExitStack() as stack:
            raw = stack.enter_context(self._path.open("rb"))
            size = self._path.stat().st_size
            self.progress = lambda: raw.tell() / size
            zipped = raw.read(2) == b"PK"
            raw.seek(0)
            if not zipped:
                yield raw
                return
            archive = stack.enter_context(zipfile.ZipFile(raw))
            largest = max(archive.infolist(), key=lambda each: each.file_size, default=None)
            if largest is None or largest.file_size > MOST_BYTES:
                raise Malformed("bad_file", f"The zip is empty, or unpacks to over {MOST_BYTES >> 30} GB. {_AGAIN}")
            self.name = one_line(largest.filename)[-100:]
            yield stack.enter_context(archive.open(largest))

    def _rated(self, rows: Iterator[tuple[str, ...]]) -> Iterator[Rated]:
        kind = next((at for at, each in enumerate(KINDS) if each in self.name.lower()), 0)
        count = 0
        for count, (fide_id, name, federation, sex, title, women, born, *figures) in enumerate(rows, 1):
            if count > MOST_PLAYERS:
                raise Malformed("too_large", f"The list has over {MOST_PLAYERS:,} players. Check that it is FIDE's.")
            try:
                numbers = [int(each) if each else 0 for each in figures]
                if not (name and 0 < int(fide_id) < 2**32 and min(numbers) >= 0 and max(numbers) < 4000):
                    raise ValueError
            except ValueError:
                self.left_out += 1
                continue
            if kind and not any(numbers[2:]):
                numbers = numbers[-2 * kind :] + numbers[: -2 * kind]
            name = name if name.isprintable() else " ".join(one_line(name).split())
            year = int(born[:4]) if born[:4].isdecimal() and "1800" < born < "3" else 0
            yield Rated(
                int(fide_id), name[:200], federation[:3], _SEXES.get(sex, ""), (title or women)[:4], year, *numbers
            )
        if count == self.left_out or self.left_out > max(1, count // 100):
            detail = f"Of the list's {count:,} players, {count - self.left_out:,} can be read. {_AGAIN}"
            raise Malformed("bad_file", detail)


def _in_text(text: IO[str]) -> Iterator[tuple[str, ...]]:
    """The columns are found from the header, since the lists with one rating lay them out differently."""
    lines = iter(lambda: text.readline(LONGEST_LINE).replace("\xa0", " "), "")
    header = next(filter(_HEADER.match, (line.lstrip("\ufeff") for line in islice(lines, HEADER_WITHIN))), "")
    found = list(_HEADING.finditer(header))
    ends = [each.start() for each in found[1:]]
    columns = {_meaning(each[0]): slice(each.start(), end) for each, end in zip(found, [*ends, None], strict=False)}
    if "fed" not in columns:
        raise Malformed("bad_file", f"The list's header cannot be read. {_AGAIN}")
    cells = itemgetter(*(columns.get(heading, slice(0)) for heading in _HEADINGS))
    federation, last = columns["fed"].start, columns.get("b-day", columns["fed"]).start
    for line in lines:
        if line.isspace() or line.startswith("\x1a") or line == header:
            continue
        if not line.endswith("\n") and len(line) < last:
            raise Malformed("bad_file", f"The list ends in the middle of a line. {_AGAIN}")
        if not _AFTER_THE_NAME.match(line, federation) and (after := _AFTER_THE_NAME.search(line, federation - 20)):
            # A name that is too long, or that was padded by bytes and not by letters, has shifted the rest.
            shifted = abs(after.start() - federation) < 20
            line = line[: after.start()].ljust(federation)[:federation] + line[after.start() :] if shifted else line
        yield tuple(map(str.strip, cells(line)))


def _meaning(heading: str) -> str:
    word = re.sub(r"[ _]", "", heading.lower())
    return "srtng" if _MONTH.fullmatch(word) else "sk" if word == "k" else word


def _in_xml(text: IO[str]) -> Iterator[tuple[str, ...]]:
    parser: Any = XMLPullParser(["start", "end"])
    root, unused = None, 0
    for chunk in iter(lambda: text.read(SAMPLE), ""):
        parser.feed(chunk if root is not None else chunk.lstrip("\ufeff \r\n"))
        unused += len(chunk)
        for event, element in parser.read_events():
            if root is None:
                root = element
            elif element.tag == "player" and event == "end":
                unused = 0
                yield tuple((element.findtext(tag) or "").strip() for tag in _TAGS)
        if root is not None:
            del root[:-1]  # The players that have been read would otherwise stay in memory.
        if unused > 16 * SAMPLE:
            raise Malformed("bad_file", f"The XML holds a long stretch without a player. {_AGAIN}")
    parser.close()
