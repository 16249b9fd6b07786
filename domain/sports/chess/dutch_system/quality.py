"""The quality criteria, C6 to C21, as the faults of each single pair. A bracket's faults are the sum of its pairs'."""

from collections import Counter
from collections.abc import Iterator
from enum import IntEnum, auto

from msgspec import Struct

from roundbook.domain.model.numbers import Exact
from roundbook.domain.sports.chess.dutch_system.players import DOWN, UP, Claim, Player


class Criterion(IntEnum):
    """In order of weight. Each counts something of which there should be as little as can be."""

    DOWNFLOATERS = auto()  # C6
    DOWNFLOATER_SCORES = auto()  # C7
    NEXT_DOWNFLOATERS = auto()  # C8: C6 in the next bracket
    NEXT_DOWNFLOATER_SCORES = auto()  # C8: C7 in the next bracket
    BYE_UNPLAYED_GAMES = auto()  # C9
    LEAD_OVER_TWO = auto()  # C10
    THREE_RUNNING = auto()  # C11
    PREFERENCE_DENIED = auto()  # C12
    STRONG_PREFERENCE_DENIED = auto()  # C13
    DOWN_AGAIN = auto()  # C14
    UP_AGAIN = auto()  # C15
    DOWN_AS_TWO_AGO = auto()  # C16
    UP_AS_TWO_AGO = auto()  # C17
    DOWN_AGAIN_SCORES = auto()  # C18
    UP_AGAIN_SCORES = auto()  # C19
    DOWN_AS_TWO_AGO_SCORES = auto()  # C20
    UP_AS_TWO_AGO_SCORES = auto()  # C21


Fault = tuple[Criterion, Exact]
"""A criterion, and minus the player's score if higher scores weigh more, or else 0. Worse faults sort first."""
Faults = Counter[Fault]

_DOWN = (Criterion.DOWN_AGAIN, Criterion.DOWN_AS_TWO_AGO)
_DOWN_SCORES = (Criterion.DOWN_AGAIN_SCORES, Criterion.DOWN_AS_TWO_AGO_SCORES)
_UP = (Criterion.UP_AGAIN, Criterion.UP_AS_TWO_AGO)
_UP_SCORES = (Criterion.UP_AGAIN_SCORES, Criterion.UP_AS_TWO_AGO_SCORES)


class Judge(Struct, frozen=True):
    """Judges pairs for the bracket whose residents have `score`."""

    score: Exact
    next_score: Exact | None = None
    """That of the next score group, if C8 is to be weighed."""
    gives_the_bye: bool = False
    """Whether the bracket's one downfloater gets the bye."""

    def faults(self, higher: Player, lower: Player | None) -> Iterator[Fault]:
        """`lower` is None for somebody further down than the judge looks."""
        if lower is not None and lower.score == self.score:
            yield from _colour_faults(higher, lower)
            if higher.score > lower.score:
                for earlier, count, scores in zip(lower.floats, _UP, _UP_SCORES, strict=True):
                    if earlier == UP:
                        yield from ((count, 0), (scores, -higher.score))
            return
        if higher.score >= self.score:
            yield from self._floating(higher)
        if self.next_score is not None and higher.score >= self.next_score > (lower.score if lower else -1):
            yield Criterion.NEXT_DOWNFLOATERS, 0
            if higher.score > self.next_score:
                yield Criterion.NEXT_DOWNFLOATER_SCORES, -higher.score

    def _floating(self, player: Player) -> Iterator[Fault]:
        moved_down = player.score > self.score
        yield Criterion.DOWNFLOATERS, 0
        if moved_down:
            yield Criterion.DOWNFLOATER_SCORES, -player.score
        if self.gives_the_bye:
            yield from [(Criterion.BYE_UNPLAYED_GAMES, 0)] * player.unplayed
        for earlier, count, scores in zip(player.floats, _DOWN, _DOWN_SCORES, strict=True):
            if earlier == DOWN:
                yield (scores, -player.score) if moved_down else (count, 0)


def _colour_faults(one: Player, other: Player) -> Iterator[Fault]:
    if not one.wants or one.wants != other.wants:
        return
    yield Criterion.PREFERENCE_DENIED, 0
    if min(one.claim, other.claim) >= Claim.STRONG:
        yield Criterion.STRONG_PREFERENCE_DENIED, 0
    if min(one.claim, other.claim) is Claim.ABSOLUTE:  # Only a top scorer's pair can be such.
        if one.lead == other.lead and abs(one.lead) >= 2:
            yield Criterion.LEAD_OVER_TWO, 0
        weakest = min(abs(one.lead), abs(other.lead))
        unwanted = "BB" if one.wants == "W" else "WW"
        if all(each.colours.endswith(unwanted) for each in (one, other) if abs(each.lead) == weakest):
            yield Criterion.THREE_RUNNING, 0
