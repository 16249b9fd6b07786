"""What a table depends on and no TRF record can say. It travels in comment lines, which other programs skip."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

MARK = "### roundbook "
RANKING_SETTINGS = ("losses", "tiebreaks", "edition", "buchholz_cut", "buchholz_bye", "buchholz_no_show")
SETTINGS_WITH_RECORDS = (
    *("win_points", "draw_points", "loss_points", "bye_points"),
    *("first_colour", "acceleration", "virtual_points"),
)

Number = Annotated[int, Meta(ge=1, le=9999)]
Round = Annotated[int, Meta(ge=0, le=99)]
Played = Annotated[int, Meta(ge=1, le=99)]
Result = Annotated[str, Meta(max_length=800)]
Hundredths = Annotated[int, Meta(ge=-(10**7), le=10**7)]
ByeLetter = Annotated[str, Meta(pattern="^[UFHZ]$", max_length=1)]
Status = Literal["pending", "postponed", "adjourned"]


class Notes(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """Each field is given only where a reader would otherwise conclude something else. Players are start numbers."""

    rules: dict[str, Any] = {}
    rounds: Round = 0
    """How many rounds were published, if the last of them has no game."""
    withdrawn: dict[Number, Round | None] = {}
    """After which round a player withdrew, or None for one who is absent and has not withdrawn."""
    absent: dict[Round, list[Number]] = {}
    """By round, the players whose `Z` is neither a rest nor a bye that they asked for."""
    unfinished: dict[Round, dict[Number, Status]] = {}
    """By round and White player, how a game without a result stands."""
    winners: dict[Round, list[Number]] = {}
    """By round, the players who were named the winners of drawn games in an elimination."""
    adjustments: Annotated[list[tuple[Round, Number, Hundredths]], Meta(max_length=1000)] = []
    """The penalties and bonuses of a TRF16, which has no record for them."""
    matches: Annotated[list[tuple[Played, Number, Number, Result]], Meta(max_length=20_000)] = []
    """Matches between teams that the records cannot give: the round, the two teams and the result, if any.

    For a team without members, the result is that of each board, and each is followed by a comma.
    """
    byes: Annotated[list[tuple[Played, Number, ByeLetter]], Meta(max_length=20_000)] = []
    """The byes of teams without members, who have no line to show them on: the round, the team and the letter."""
    orders: Annotated[list[tuple[Literal["lots", "playoff"], list[Number]]], Meta(max_length=1000)] = []

    def lines(self) -> list[str]:
        return [MARK + msgspec.json.encode({key: value}).decode() for key, value in msgspec.to_builtins(self).items()]

    def add(self, line: str) -> None:
        """Take in one comment line. Raises `ValueError` if it is not as `lines` writes it."""
        try:
            found = msgspec.json.decode(line.removeprefix(MARK), type=Notes)
        except (msgspec.DecodeError, RecursionError) as error:
            raise ValueError(line) from error
        for key in self.__struct_fields__:
            setattr(self, key, getattr(found, key) or getattr(self, key))

    def players(self) -> set[int]:
        """Every start number that the notes name."""
        groups = (
            self.withdrawn,
            *self.absent.values(),
            *self.winners.values(),
            *self.unfinished.values(),
            *(each for _, each in self.orders),
        )
        return {number for group in groups for number in group} | {number for _, number, _ in self.adjustments}
