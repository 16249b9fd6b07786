"""What a record holds beside the result. It is kept as text with the line, and written back on export.

Only known tags are kept, since an unknown one might hold somebody's private details.
"""

import re
from collections.abc import Iterator, Mapping

from roundbook.domain.model.values import one_line
from roundbook.service.formats.bridge.pbn.records import Record, tag

SECTIONS = ("Auction", "Play", "OptimumResultTable")
TAGS = (*SECTIONS, "DoubleDummyTricks", "OptimumScore", "ParContract", "BidSystemNS", "BidSystemEW")

_BREAKING = re.compile(r"[\x00-\x08\x0a-\x1f\x85\u2028\u2029]")


def read(record: Record) -> dict[str, str]:
    source = {}
    for name in TAGS:
        if (found := record.tags.get(name.lower())) and (found.section or name not in SECTIONS):
            source[name] = "\n".join([found.value, *(text for _, text in found.section if name in SECTIONS)])
            if found.notes and name in ("Auction", "Play"):
                source[f"{name}Notes"] = "\n".join(found.notes)
    if record.rbdata:
        source["RBDATA"] = "\n".join(record.rbdata)
    return source


def opening_lead(source: Mapping[str, str]) -> str:
    found = re.match(r"[NESW]\n([SHDC](?:10|[2-9TJQKA]))", source.get("Play", "").upper())
    return found[1] if found else ""


def marks(source: Mapping[str, str]) -> Iterator[str]:
    for text in source["RBDATA"].split("\n") if "RBDATA" in source else ():
        yield "% RBDATA" + _BREAKING.sub(" ", text)


def written_back(source: Mapping[str, str]) -> Iterator[str]:
    """A director can send any text as a line's source, so nothing in it may start a tag, a comment or a record."""
    for name in TAGS:
        if name in source:
            value, *section = map(one_line, source[name].split("\n"))
            yield tag(name, value).replace("\\\\", "\\") if _is_heading(name, value) else tag(name, value)
            rows = (re.sub(r'[\[{;%"]', " ", text).strip() for text in section)
            yield from filter(None, rows)
            notes = source.get(f"{name}Notes", "").split("\n")
            yield from (tag("Note", _BREAKING.sub(" ", note)) for note in notes if note)


def _is_heading(name: str, value: str) -> bool:
    """A table's heading gives column widths after a bare backslash."""
    return name.endswith("Table") and bool(re.fullmatch(r"(?:[\w;+-]|\\[0-9])*", value))
