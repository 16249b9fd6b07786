"""The bounded values that commands and rules are made of."""

import datetime
import re
from typing import Annotated, Literal

from msgspec import Meta

from roundbook.domain.model.refusal import Refused

EntrantId = Annotated[str, Meta(min_length=1, max_length=64, examples=["ana"])]
EntrantIds = Annotated[tuple[EntrantId, ...], Meta(max_length=100_000)]
SectionId = Annotated[
    str,
    Meta(
        pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*$(?!\n)",
        max_length=32,
        description="A section's id: letters, digits, - and _.",
        examples=["main"],
    ),
]
FIRST_SECTION = "main"
MatchId = Annotated[str, Meta(min_length=1, max_length=16, examples=["1.1"])]
Name = Annotated[str, Meta(min_length=1, max_length=200)]
Label = Annotated[str, Meta(max_length=200)]
PlayerId = Annotated[str, Meta(max_length=64, description="An id from the register. It fills in what is left out.")]
Text = Annotated[str, Meta(min_length=1, max_length=2000)]
ResultText = Annotated[str, Meta(min_length=1, max_length=200, examples=["1-0", "21-15 18-21 21-19"])]
RoundNumber = Annotated[int, Meta(ge=1, le=10_000)]
TableNumber = Annotated[int, Meta(ge=1, le=100_000)]
Position = Annotated[int, Meta(ge=1, le=2**53)]
Points = Annotated[float, Meta(ge=-100_000, le=100_000)]
Rating = Annotated[int, Meta(ge=-100_000, le=100_000)] | Annotated[float, Meta(ge=-100_000, le=100_000)]
KFactor = Annotated[int, Meta(ge=1, le=99, description="The K factor, from the rating list.")]
Sex = Literal["m", "w", ""]
Year = Annotated[int, Meta(ge=1800, le=3000)]

# Control characters, line separators, direction overrides, and what XML or UTF-8 cannot carry.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\ud800-\udfff\ufeff\ufffe\uffff]+")


def one_line(text: str) -> str:
    """Text fit for any screen or file: line breaks and control characters become a space, and the rest stays."""
    return _UNPRINTABLE.sub(" ", text).strip()


def required(text: str, field: str) -> str:
    """The text on one line, refused if nothing is left of it."""
    if line := one_line(text):
        return line
    raise Refused("blank_text", f"The {field} is blank. Write one.", field)


def birth_date(text: str) -> str:
    text = text.strip()
    try:
        if text and not re.fullmatch(r"[12][0-9]{3}", text):
            return datetime.date.fromisoformat(text).isoformat()
    except ValueError:
        raise Refused("bad_date", f'"{text}" is not a date of birth. Write 2009 or 2009-04-23.', "born") from None
    return text
