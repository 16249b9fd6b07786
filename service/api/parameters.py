"""The query parameters that several routes share."""

from typing import Annotated, Literal

from litestar.params import QueryParameter

At = Annotated[
    str | None,
    QueryParameter(
        max_length=64,
        description="As it was known at a position, at a time of day such as `14:05`, or at a date and time.",
    ),
]
Known = Annotated[
    Literal["now", "then"],
    QueryParameter(
        description="With `after_round`: as that round is known now, or as it was before the next was published."
    ),
]
AfterRound = Annotated[
    int | None,
    QueryParameter(ge=0, le=10_000, description="Count only the rounds up to this one; 0 is the starting order."),
]
