"""Flat rows as JSON, CSV and XML."""

import csv
import io
import re
from collections.abc import Callable, Sequence
from xml.etree.ElementTree import Element, SubElement, tostring

from msgspec import json

from roundbook.service.formats.tables.sheets import FORMULA, NOT_IN_XML

Rows = Sequence[dict[str, str]]

_FIGURE = re.compile(r"[-+]{1,2}[\d:]*")
"""A forfeit or an overtime starts with a sign, but can do no harm in a spreadsheet."""


def _json(_columns: Sequence[str], rows: Rows) -> bytes:
    return json.encode(rows)


def _csv(columns: Sequence[str], rows: Rows) -> bytes:
    """With no byte order mark, which would become part of the first column's name."""
    out = io.StringIO()
    csv.writer(out).writerows([columns, *([_harmless(row[column]) for column in columns] for row in rows)])
    return out.getvalue().encode()


def _harmless(text: str) -> str:
    return f"'{text}" if FORMULA.match(text) and not _FIGURE.fullmatch(text) else text


def _xml(columns: Sequence[str], rows: Rows) -> bytes:
    root = Element("rows")
    for row in rows:
        element = SubElement(root, "row")
        for column in columns:
            SubElement(element, column).text = NOT_IN_XML.sub("", row[column])
    written: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return written


FORMATS: dict[str, tuple[str, Callable[[Sequence[str], Rows], bytes]]] = {
    "json": ("application/json", _json),
    "csv": ("text/csv", _csv),
    "xml": ("application/xml", _xml),
}
