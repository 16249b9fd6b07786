"""What a racket match pays, as a table that the organiser writes in one line."""

import re
from functools import lru_cache

from msgspec import Struct

from roundbook.domain.model.numbers import hundredths
from roundbook.domain.model.refusal import Refused

_NUMBER = r"[0-9]{1,2}(?:\.[0-9]{1,2})?"
_TABLE = re.compile(rf"{_NUMBER}(?: *[-–/] *{_NUMBER}){{1,3}}")


class PointsTable(Struct, frozen=True):
    """In hundredths. A `default` is a loss by walkover or retirement."""

    one_sided_win: int
    win: int
    loss: int
    one_sided_loss: int
    default: int = 0


@lru_cache(maxsize=64)
def points_table(text: str) -> PointsTable:
    """Two numbers are a win and a loss. A third is a default. Four run from a one-sided win to a one-sided loss."""
    values = [hundredths(float(number)) for number in re.findall(_NUMBER, text)] if _TABLE.fullmatch(text) else []
    if not values or values != sorted(values, reverse=True) or values[0] == values[-1 if len(values) == 4 else 1]:
        raise Refused(
            "bad_rule",
            f'"{text}" is not a table of match points. Give them from the highest down: 1-0 or 2-0 for a win and a '
            "loss, 2-1-0 with a walkover loss, or 3-2-1-0 from a one-sided win to a one-sided loss.",
            "rules.match_points",
        )
    if len(values) == 4:
        return PointsTable(*values)
    win, loss, *default = values
    return PointsTable(win, win, loss, loss, *default)
