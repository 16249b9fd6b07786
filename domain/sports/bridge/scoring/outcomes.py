"""What can happen to one board at one table. These are stored in the log, so their names never change."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from roundbook.domain.sports.bridge.scoring.contracts import Compass, Risk, Strain, contract_score, vulnerability
from roundbook.domain.sports.bridge.scoring.exact import ratio
from roundbook.domain.sports.bridge.scoring.imps import Spread

AVERAGE_MINUS, AVERAGE, AVERAGE_PLUS = 40, 50, 60
Percent = Annotated[int, Meta(ge=0, le=100)]


class _Outcome(Struct, frozen=True, tag_field="kind", omit_defaults=True, forbid_unknown_fields=True):
    pass


class Played(_Outcome, frozen=True, tag="contract"):
    """A contract and the tricks that declarer took in all. A lead is a suit and a rank: `HK`, `DT`."""

    level: int
    strain: Strain
    risk: Risk
    declarer: Compass
    tricks: int
    lead: str | None = None


class Points(_Outcome, frozen=True, tag="score"):
    """North-South's score, where the contract was not taken down."""

    score: int


class PassedOut(_Outcome, frozen=True, tag="passed_out"):
    """Nobody bid. This is a real result worth 0, and is compared like any other."""


class NotPlayed(_Outcome, frozen=True, tag="not_played"):
    """No result and no score: both sides have played one board fewer."""


class Artificial(_Outcome, frozen=True, tag="artificial"):
    """A share of the top for each side, which need not add up to 100 (Law 12C2).

    A variable award above average rises to the pair's own average if that is higher, and one below falls to it.
    """

    ns: Percent
    ew: Percent
    variable: bool


Real = Played | Points | PassedOut


class Share(Struct, frozen=True):
    """One outcome of a weighted score. It counts for its `parts` out of the parts of all the shares."""

    parts: int
    outcome: Real


class Assigned(_Outcome, frozen=True, tag="assigned"):
    """A director's ruling (Law 12C1): weighted if it has several shares, and split if `ew` has shares of its own."""

    ns: tuple[Share, ...]
    ew: tuple[Share, ...] | None = None


Outcome = Played | Points | PassedOut | NotPlayed | Artificial | Assigned

CANCELLED_BOARD = Artificial(AVERAGE_PLUS, AVERAGE_PLUS, variable=True)
"""What a table gets for a board that it cannot be scored on, when neither side is at fault."""


def without_lone_fouls(lines: Sequence[tuple[Outcome, int]]) -> list[tuple[Outcome, int]]:
    """A board's outcomes with their groups, where a table that alone held its cards has an artificial score."""
    held = Counter(group for outcome, group in lines if not isinstance(outcome, Artificial | NotPlayed))
    lone = {group for group, tables in held.items() if tables == 1 and (group or len(held) > 1)}
    return [
        (CANCELLED_BOARD if group in lone and not isinstance(outcome, Artificial | NotPlayed) else outcome, group)
        for outcome, group in lines
    ]


def score_of(outcome: Real, board: int) -> int:
    """North-South's score, at the board's vulnerability."""
    if isinstance(outcome, Played):
        zone = vulnerability(board)
        return contract_score(outcome.level, outcome.strain, outcome.risk, outcome.declarer, outcome.tricks, zone)
    return outcome.score if isinstance(outcome, Points) else 0


def spreads(outcome: Real | Assigned, board: int) -> tuple[Spread, Spread]:
    """The table's scores as they count for North-South and as they count for East-West, both signed for North-South."""
    if not isinstance(outcome, Assigned):
        spread = ((score_of(outcome, board), 1),)
        return spread, spread
    return _weighted(outcome.ns, board), _weighted(outcome.ew or outcome.ns, board)


def _weighted(shares: tuple[Share, ...], board: int) -> Spread:
    whole = sum(share.parts for share in shares)
    return tuple((score_of(share.outcome, board), ratio(share.parts, whole)) for share in shares)
