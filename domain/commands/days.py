"""The first and the last day of a tournament, which reports to a federation need as real dates."""

from contextlib import suppress
from datetime import date, datetime

from roundbook.domain.model.refusal import Refused

_SPELLINGS = ("%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y", "%d %B %Y", "%B %d, %Y")


def with_days_read(about: dict[str, str], before: dict[str, str]) -> dict[str, str]:
    """The description with each new date as `2027-03-14`. One that was stored before is left as it is."""
    read = dict(about)
    for key in ("start_date", "end_date"):
        if key in about and about[key] != before.get(key):
            if not (day := _day(about[key])):
                detail = f'"{about[key]}" is not one certain day. Write `{key}` as year-month-day, such as 2027-03-14.'
                raise Refused("bad_date", detail, f"about.{key}")
            read[key] = day.isoformat()
    start, end = (_day(read.get(key, "")) for key in ("start_date", "end_date"))
    moved = any(read.get(key) != before.get(key) for key in ("start_date", "end_date"))
    if moved and start and end and end < start:
        raise Refused("bad_date", f"The last day, {end}, is before the first, {start}. Correct one.", "about.end_date")
    return read


def _day(text: str) -> date | None:
    days = set()
    for spelling in _SPELLINGS:
        with suppress(ValueError):
            days.add(datetime.strptime(text, spelling).date())  # noqa: DTZ007 - a day has no zone
    return days.pop() if len(days) == 1 else None
