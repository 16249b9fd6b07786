"""When the rounds begin, as the hall's clock and calendar show it."""

import re
from collections.abc import Sequence
from datetime import date, datetime

from roundbook.domain.model.refusal import Refused

UNKNOWN = ("", "-")
_WRITTEN = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}(?:[ T][0-9]{2}:[0-9]{2})?")


def start_of(times: Sequence[str], number: int) -> str | None:
    """`2027-03-14` or `2027-03-14 10:00`, if the round has been given one."""
    text = times[number - 1] if 0 < number <= len(times) else ""
    return None if text in UNKNOWN else text.replace("T", " ")


def day_of(times: Sequence[str], number: int) -> date | None:
    start = start_of(times, number)
    return date.fromisoformat(start[:10]) if start else None


def check_round_times(times: Sequence[str]) -> None:
    for number, text in enumerate(times, 1):
        if text not in UNKNOWN and not _is_real(text):
            detail = f'"{text}" is no start for round {number}. Write 2027-03-14 10:00, the day alone, or - for none.'
            raise Refused("bad_date", detail, "rules.round_times")


def read_start(text: str, field: str) -> str:
    """A typed start, as it is stored."""
    if not _is_real(text := text.strip()) or not "1900" < text < "3000":
        raise Refused("bad_date", f'"{text}" is no date. Write 2027-03-14 19:30, or the day alone.', field)
    return text.replace("T", " ")


def _is_real(text: str) -> bool:
    try:
        return bool(_WRITTEN.fullmatch(text) and datetime.fromisoformat(text))
    except ValueError:
        return False
