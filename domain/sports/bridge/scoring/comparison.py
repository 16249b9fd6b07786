"""One board compared between the tables of a teams match. Each side has a score of its own, as rulings need."""

from collections.abc import Sequence
from itertools import product
from typing import Literal, NamedTuple

from roundbook.domain.model.numbers import Exact
from roundbook.domain.sports.bridge.scoring.exact import ratio
from roundbook.domain.sports.bridge.scoring.field import award_imps
from roundbook.domain.sports.bridge.scoring.imps import BigTeamScoring, board_points, compare, imps
from roundbook.domain.sports.bridge.scoring.outcomes import AVERAGE, Artificial, NotPlayed, Outcome, spreads

TeamsScoring = Literal["imps", "board_a_match"]


class Room(NamedTuple):
    """One table's outcome. On a fouled board, only rooms of one `group` held the same cards."""

    outcome: Outcome
    group: int = 0


class Swing(NamedTuple):
    """What a board is worth to each side: signed IMPs, or board-a-match points. `artificial` if an award is in it."""

    first: Exact
    second: Exact
    artificial: bool = False


def swing(
    board: int,
    ours: Sequence[Room | None],
    theirs: Sequence[Room | None],
    scoring: BigTeamScoring | Literal["board_a_match"] = "imps",
    average_plus: int = 3,
) -> Swing | None:
    """Compare a board, or give `None` if there is nothing to compare yet.

    The first side sits North-South in `ours` and East-West in `theirs`. The two lists have a room for each match of
    fours, in the same order, and `None` where the board has yet to be played.
    """
    rooms = product(ours, theirs) if scoring == "ximps" else zip(ours, theirs, strict=True)
    convert = board_points if scoring == "board_a_match" else imps
    parts: list[Swing] = []
    real = []
    for one, other in rooms:
        if one is None or other is None:
            continue
        here, there = one.outcome, other.outcome
        if isinstance(here, Artificial) or isinstance(there, Artificial):
            shares = _shares(here, there)
            worth = [
                ratio(share, 50) if scoring == "board_a_match" else award_imps(share, average_plus) for share in shares
            ]
            parts.append(Swing(worth[0], worth[1], artificial=True))
        elif not isinstance(here, NotPlayed) and not isinstance(there, NotPlayed) and one.group == other.group:
            real.append((spreads(here, board), spreads(there, board)))
    for batch in [real] if scoring == "agg" and real else [[tables] for tables in real]:
        first = compare([here[0] for here, _ in batch], [there[1] for _, there in batch], convert)
        second = compare([there[0] for _, there in batch], [here[1] for here, _ in batch], convert)
        parts.append(Swing(first, second))
    if not parts:
        return None
    return Swing(sum(p.first for p in parts), sum(p.second for p in parts), any(p.artificial for p in parts))


def _shares(here: Outcome, there: Outcome) -> list[int]:
    """Each team's percentage. Awards at both tables offset each other, but two of a kind count once."""
    ours = (here.ns, here.ew) if isinstance(here, Artificial) else (AVERAGE, AVERAGE)
    theirs = (there.ew, there.ns) if isinstance(there, Artificial) else (AVERAGE, AVERAGE)
    return [
        max(min(one, other), min(max(one, other), one + other - AVERAGE))
        for one, other in zip(ours, theirs, strict=True)
    ]
