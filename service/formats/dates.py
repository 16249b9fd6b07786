"""Reads dates as people write them."""

import re
from datetime import date, datetime

from dateutil import parser

YEAR = re.compile(r"(?<![0-9])(?:19|20)[0-9]{2}(?![0-9])")
# dateutil fills in what a text leaves out. If two different fillers give one day, the text left nothing out.
FILLERS = (datetime.fromisoformat("2000-01-01"), datetime.fromisoformat("2004-03-03"))


class _Words(parser.parserinfo):
    def month(self, name: str) -> int | None:
        """Three letters name a month, so that `Januar` and `novembre` are read too."""
        return super().month(name[:3])


def readings(text: str) -> list[date]:
    """Every day that the text can mean, the likeliest first: `08/04/2018` has two, `May 29, 2020` one, `soon` none.

    A caller that gets more than one must ask the user, or say which it took.
    """
    text = re.sub(r"(?<=[0-9])\. ", "." if re.fullmatch(r"[0-9. ]+", text) else " ", text.strip()[:40])
    if re.match(r"[0-9]{4}", text):
        return _days(text, (True, False))
    if re.match(r"[0-9]+\.", text):  # With dots the day comes first, unless no such day exists.
        return _days(text, (False, True)) if YEAR.search(text) else _days(text, (False, True), (True, False))
    if YEAR.search(text):
        return _days(text, (False, True), (False, False))
    return _days(text, (True, False), (False, True), (True, True), (False, False))


def year_in(text: str) -> int | None:
    """The four-digit year of a date that may be partial, such as `1982/00/00`."""
    found = YEAR.search(text)
    return int(found[0]) if found else None


def _days(text: str, *orders: tuple[bool, bool]) -> list[date]:
    """The days that the text names in these orders. Each order says whether the year, and the day, comes first."""
    days = []
    for year_first, day_first in orders:
        words = _Words(dayfirst=day_first, yearfirst=year_first)
        try:
            first, second = (parser.parse(text, words, default=each, ignoretz=True).date() for each in FILLERS)
        except (ValueError, ArithmeticError):
            continue
        if first == second:
            days.append(first)
    return list(dict.fromkeys(days))
