"""A time control in the code that TRF's record 222 and PGN's tag share, such as `40/5400+30:1800+30`."""

import re
from collections.abc import Mapping

_PERIODS = r"(?:[0-9]+/)?[0-9]+(?:\+[0-9]+)?(?::(?:[0-9]+/)?[0-9]+(?:\+[0-9]+)?)*"
CODE = re.compile(rf"{_PERIODS}|W{_PERIODS}-B{_PERIODS}")
_MINUTES = r" ?(?:'|′|’|m|mins?|minutes?)"
_SECONDS = r" ?(?:\"|''|″|”|s|secs?|seconds?)"
_AND = r" ?(?:\+|,|, then|then|and|with|plus|followed by) ?"
_INCREMENT = (
    rf"{_AND}(?P<increment>[0-9]{{1,2}}){_SECONDS}(?: increment)?(?: ?(?:per |a |/ ?)move)?(?: from move (?:1|one))?"
)
_IN_WORDS = re.compile(
    rf"(?:(?P<first>[0-9]{{1,3}}){_MINUTES} ?(?:for|/) ?(?P<moves>[0-9]{{2}})(?: moves)?{_AND})?"
    rf"(?P<rest>[0-9]{{1,3}}){_MINUTES}(?: for the rest(?: of the game)?| each)?(?:{_INCREMENT})?"
)
_SHORT = re.compile(r"(?P<rest>[0-9]{1,2}|1[01][0-9]|120) ?\+ ?(?P<increment>[0-9]{1,2})")


def coded(about: Mapping[str, str]) -> str | None:
    """`time_control_code` if it is given, or else `time_control` if it can be read for certain."""
    if code := about.get("time_control_code"):
        return code if CODE.fullmatch(code) else None
    text = about.get("time_control", "").strip().lower()
    if found := _SHORT.fullmatch(text) or _IN_WORDS.fullmatch(text):
        given = {key: int(value) for key, value in found.groupdict().items() if value}
        increment = f"+{given['increment']}" if given.get("increment") else ""
        first = f"{given['moves']}/{given['first'] * 60}{increment}:" if "first" in given else ""
        return f"{first}{given['rest'] * 60}{increment}"
    return None
