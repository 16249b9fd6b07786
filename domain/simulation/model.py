"""What is simulated: a field of players with their chances against each other, and a format.

A Swiss pairs by lot within a score group, and gives the bye to a player with the most losses. When it avoids
rematches among more than eight players, it looks for the closest scores only among the four tables around a rematch,
which a real event does not. Groups are dealt by snake and ranked by wins, mutual wins and lots, and the top two of
each go to opposite halves of a knockout.
"""

import re
from collections.abc import Sequence
from typing import Literal

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.words import counted

DEFAULT_SLOPE = 0.0025
MOST_PLAYERS = 2048
MOST_ROUNDS = 100
MOST_LOSSES = 20
GROUP_SIZES = range(3, 17)

PairingName = Literal["random", "swiss", "knockout"]


class Format(Struct, frozen=True):
    """A pairing crossed with an ending: `rounds` for everyone, or out at `losses`.

    A `knockout` is a seeded bracket, at one loss or two. With `group_size`, the top two of each group play it.
    """

    pairing: PairingName
    rounds: int | None = None
    losses: int | None = None
    avoid_rematches: bool = False
    rotate_byes: bool = False
    group_size: int | None = None

    def __post_init__(self) -> None:
        if self.group_size is not None and self.group_size not in GROUP_SIZES:
            detail = f"Simulate groups of {GROUP_SIZES[0]} to {GROUP_SIZES[-1]}, not {self.group_size}."
            raise Refused("bad_format", detail, "formats")
        if (self.rounds is None) == (self.losses is None):
            raise Refused("bad_format", "A format ends after some rounds or at some losses. Give one of the two.")
        if self.rounds is not None and not 1 <= self.rounds <= MOST_ROUNDS:
            raise Refused("bad_format", f"Simulate 1 to {MOST_ROUNDS} rounds, not {self.rounds}.", "rounds")
        if self.losses is not None and not 1 <= self.losses <= MOST_LOSSES:
            raise Refused(
                "bad_format", f"Players can be out at 1 to {MOST_LOSSES} losses, not {self.losses}.", "losses"
            )

    @property
    def label(self) -> str:
        if self.group_size:
            return f"Groups of {self.group_size}, knockout"
        if self.pairing == "knockout":
            return "Seeded knockout" if self.losses == 1 else "Double elimination"
        pairing = self.pairing.capitalize()
        if self.rounds:
            return f"{pairing}, {counted(self.rounds, 'round')}"
        return f"{pairing}, out at {counted(self.losses or 0, 'loss', 'losses')}"


def read_formats(text: str) -> list[Format]:
    """Formats from their short names, as in `swiss-6-rounds,random-3-losses`."""
    return [_read_format(name) for name in text.split(",") if name.strip()]


def _read_format(text: str) -> Format:
    if found := re.fullmatch(r"knockout|(double[- ]elimination)|groups[- ]of[- ]([0-9]{1,6})", text.strip().lower()):
        return Format("knockout", losses=2 if found[1] else 1, group_size=int(found[2]) if found[2] else None)
    found = re.fullmatch(r"(swiss|random)[-: ]+([0-9]{1,6})[-: ]*(rounds?|loss(?:es)?)", text.strip().lower())
    if not found:
        like = "swiss-6-rounds or random-3-losses, or knockout, double-elimination or groups-of-4"
        raise Refused("bad_format", f"{text!r} is not a format. Write it like {like}.")
    pairing: PairingName = "swiss" if found[1] == "swiss" else "random"
    if found[3].startswith("round"):
        return Format(pairing, rounds=int(found[2]))
    return Format(pairing, losses=int(found[2]))


def usual_formats(players: int, pairing: PairingName | None = None) -> list[Format]:
    """The formats worth a look for a field: from just enough rounds to find a winner, to half as many again."""
    fewest = max(1, (players - 1).bit_length())
    lengths = sorted({min(rounds, max(1, players - 1)) for rounds in (fewest, fewest + 1, fewest + (fewest + 1) // 2)})
    brackets = read_formats("knockout,double-elimination" + ",groups-of-4" * (players >= 6))
    return [
        *(Format(pairing or "swiss", rounds=rounds) for rounds in lengths),
        *([] if pairing else [Format("random", rounds=lengths[-1])]),
        *(Format(pairing or "swiss", losses=losses) for losses in (1, 2, 3)),
        *([] if pairing else brackets),
    ]


class Field(Struct, frozen=True):
    """The players, best first. Without `ratings`, the better of two wins with chance 0.5 + `slope` × ranks apart."""

    players: int
    slope: float = DEFAULT_SLOPE
    ratings: tuple[int, ...] | None = None
    match_length: int | None = None
    """Given for backgammon ratings, where a longer match favours the better player. Others are Elo ratings."""

    def __post_init__(self) -> None:
        if not 2 <= self.players <= MOST_PLAYERS:
            raise Refused("bad_field", f"Simulate 2 to {MOST_PLAYERS} players, not {self.players}.", "players")
        if not 0 <= self.slope <= 0.5:
            raise Refused(
                "bad_field", f"The slope is from 0 (all equal) to 0.5 (no upsets), not {self.slope}.", "slope"
            )

    @classmethod
    def rated(cls, ratings: Sequence[int], match_length: int | None = None) -> "Field":
        return cls(len(ratings), ratings=tuple(sorted(ratings, reverse=True)), match_length=match_length)

    def chances(self) -> NDArray[np.float64]:
        """`chances()[a, b]` is the chance that player a beats player b."""
        if self.ratings is None:
            ranks = np.arange(self.players, dtype=np.float64)
            return np.clip(0.5 + self.slope * (ranks[None, :] - ranks[:, None]), 0, 1)
        ratings = np.array(self.ratings, dtype=np.float64)
        tenfold = 2000 / self.match_length**0.5 if self.match_length else 400  # the lead that gives odds of 10 to 1
        behind = np.clip((ratings[None, :] - ratings[:, None]) / tenfold, -30, 30)
        return np.asarray(1 / (1 + np.power(10.0, behind)))

    @property
    def description(self) -> str:
        if self.ratings is None:
            return f"the better of two wins with chance 0.5 + {self.slope:g} × the difference in rank"
        formula = f"the backgammon formula for {self.match_length} points" if self.match_length else "Elo's formula"
        return f"chances from ratings {self.ratings[-1]} to {self.ratings[0]} by {formula}"


def as_elo(rating: float | None) -> int | None:
    """A rating that says something about chances. A 0, or a level such as 3.5, does not."""
    return round(rating) if rating is not None and rating >= 100 else None


def with_unrated(ratings: Sequence[int | None]) -> list[int]:
    """The ratings, with the lowest of them for each player who has none."""
    known = [rating for rating in ratings if rating is not None]
    if not known:
        detail = "Nobody has a rating such as 1850. Add a column of ratings, or give the number of players and a slope."
        raise Refused("bad_field", detail)
    return [min(known) if rating is None else rating for rating in ratings]
