"""PBN's syntax: records of tags, some followed by a section of data, with comments anywhere."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from roundbook.service.formats.repairs import Repairs, fault
from roundbook.service.formats.text import lines

EMBEDDED_PREFIX = "% ROUNDBOOK "
MOST_LINES = 3_000_000
LONGEST_VALUE = 1000
MOST_INHERITED = 50

_TOKEN = re.compile(
    r'\[\s*+(?P<tag>\w++)\s*+"(?P<value>(?:[^"\\]|\\.)*+)"\s*+\]'
    r'|(?P<comment>;.*|\{[^}]*+\})|(?P<opened>\{.*)|(?P<data>(?:"[^"]*+"?|[^\["{;]++)++)'
)
_LOOSE_TAG = re.compile(r'\[\s*+(\w++)\s*+["“”](.*)["“”]\s*+\]')
_MARK = re.compile(r"%\s*+(RBDATA|RBIMPORT)\b", re.I)
_CELL = re.compile(r'"((?:[^"\\]|\\.)*+)"?|(\S+)')


@dataclass(slots=True)
class Tag:
    at: int
    value: str
    section: list[tuple[int, str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """The `Note` tags that follow an auction or a play."""


@dataclass(slots=True)
class Record:
    """The tags between two empty lines, which PBN calls a game. Their names are in small letters here."""

    at: int = 0
    tags: dict[str, Tag] = field(default_factory=dict)
    rbdata: list[str] = field(default_factory=list)
    echoed: bool = False

    def values(self) -> dict[str, str]:
        """The tags whose value is known."""
        return {name: tag.value for name, tag in self.tags.items() if tag.value not in ("", "?", "-")}

    def table(self, name: str) -> Iterator[tuple[int, dict[str, str]]]:
        """Each row of a table with its line, as the cells whose value is known. A row may run over several lines."""
        tag = self.tags.get(name)
        if tag is None:
            return
        columns = [column.partition("\\")[0].strip(" +-").lower() for column in tag.value.rstrip(";").split(";")]
        row: list[str] = []
        for index, (at, text) in enumerate(tag.section, 1):
            row += [bare or _unescaped(quoted).strip() for quoted, bare in _CELL.findall(text)]
            if len(row) > len(columns) or (len(row) < len(columns) and index == len(tag.section)):
                detail = f"This row, or one just above it, does not have the table's {len(columns)} cells."
                raise fault(at, f'{detail} Write - for an empty cell, and put text with spaces in "quotes".')
            if len(row) == len(columns):
                yield at, {key: cell for key, cell in zip(columns, row, strict=True) if cell not in ("", "?", "-")}
                row = []


class Records:
    """A file's records, with roundbook's own comment lines gathered in `embedded`."""

    def __init__(self, text: str, repairs: Repairs) -> None:
        self.repairs = repairs
        self.all: list[Record] = []
        self.embedded: list[str] = []
        self._record = Record()
        self._last: Tag | None = None
        self._inherited: dict[str, Tag] = {}
        self._latest: dict[str, str] = {}
        self._comment_since = 0
        rows = lines(text.rstrip("\x1a"))
        if len(rows) > MOST_LINES:
            raise fault(MOST_LINES, f"The file has more than {MOST_LINES:,} lines. Export one event at a time.")
        # Where every line end has been doubled, it takes two empty lines to end a record.
        doubled = len(rows) > 8 and not any(rows[1::2])
        for at, line in enumerate(rows, 1):
            if at % 2 or not doubled:
                self._line(at, line.strip())
        if self._comment_since:
            raise fault(self._comment_since, "A comment opens here with { and is never closed. Close it with }.")
        self._close()

    def _line(self, at: int, line: str) -> None:
        if self._comment_since:
            if "}" in line:
                self._comment_since = 0
                self._tokens(at, line.partition("}")[2])
        elif not line:
            self._close()
        elif not line.startswith("%"):
            self._tokens(at, line)
        elif line.startswith(EMBEDDED_PREFIX):
            self.embedded.append(line.removeprefix(EMBEDDED_PREFIX))
        elif mark := _MARK.match(line):
            if mark[1].upper() == "RBIMPORT":
                self._record.echoed = True
            else:
                self._record.rbdata.append(line[mark.end() :])

    def _tokens(self, at: int, line: str) -> None:
        position, data = 0, list[str]()
        while position < len(line):
            found = _TOKEN.match(line, position)
            if found is None:
                if not (loose := _LOOSE_TAG.fullmatch(line, position)):
                    raise fault(at, 'This tag cannot be read. Write it as [Name "value"], on one line.')
                self.repairs.add(at, "The quotes of a tag are not as PBN has them. All between the outer two was read.")
                self._tag(at, loose[1], loose[2])
                break
            if found["tag"]:
                self._data(at, data)
                self._tag(at, found["tag"], _unescaped(found["value"]))
            elif found["opened"]:
                self._comment_since = at
            elif found["data"]:
                data.append(found["data"])
            position = found.end()
        self._data(at, data)

    def _data(self, at: int, pieces: list[str]) -> None:
        if text := " ".join(pieces).strip():
            if self._last is None:
                self.repairs.add(at, "Text that belongs to no tag was passed over.")
            else:
                self._last.section.append((at, text))
        pieces.clear()

    def _tag(self, at: int, name: str, value: str) -> None:
        """`#` stands for the tag's latest value, and `##text` also holds for later records until it is changed."""
        if (name := name.lower()) == "note":
            if self._last:
                self._last.notes.append(value)
            return
        if len(value) > LONGEST_VALUE:
            self.repairs.add(at, f"A tag's value was cut to {LONGEST_VALUE:,} characters.")
        value = value[:LONGEST_VALUE].strip()
        if name in ("event", "board") and name in self._record.tags:
            self.repairs.add(at, "A new record starts here without an empty line before it.")
            self._close()
        if value == "#":
            value = self._latest.get(name, "")
        elif value.startswith("##"):
            value = value[2:]
            self._inherited[name] = Tag(at, value)
            if len(self._inherited) > MOST_INHERITED:
                raise fault(at, f"More than {MOST_INHERITED} tags are inherited with ##. Write some of them out.")
        else:
            self._inherited.pop(name, None)
        self._last, self._latest[name] = Tag(at, value), value
        self._record.at = self._record.at or at
        self._record.tags.setdefault(name, self._last)

    def _close(self) -> None:
        """End the record. A `% RBDATA` line that stands alone between empty lines is left for the next one."""
        if self._record.tags:
            for name, shared in self._inherited.items():
                self._record.tags.setdefault(name, shared)
            self.all.append(self._record)
            self._record, self._last = Record(), None


def _unescaped(text: str) -> str:
    return re.sub(r'\\(["\\])', r"\1", text) if "\\" in text else text


def tag(name: str, value: object) -> str:
    escaped = str(value).replace("\\", "\\\\").replace('"', '\\"')
    return f'[{name} "{escaped}"]'
