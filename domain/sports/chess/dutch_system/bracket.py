"""A bracket's best candidate, and among equals the one that article 4 generates first."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations

from msgspec import Struct

from roundbook.domain.sports.chess.dutch_system.matching import Candidates, Edge
from roundbook.domain.sports.chess.dutch_system.players import Player, may_meet
from roundbook.domain.sports.chess.dutch_system.quality import Faults, Judge

Pair = tuple[Player, Player]
"""The higher-ranked player is first."""


class Candidate(Struct, frozen=True):
    pairs: list[Pair]
    """Within the bracket."""
    downfloaters: list[Player]
    left_out: list[Player]
    """Those of all the players given who need an opponent from further down."""
    faults: Faults
    exchanged: bool
    """Whether anyone changed halves."""


def best_candidate(players: Sequence[Player], judge: Judge, may_leave: Callable[[Player], bool]) -> Candidate | None:
    """`players` are the bracket and as many of those below it as are to be weighed, in ranking order."""
    size = sum(each.score >= judge.score for each in players)
    moved_down = sum(each.score > judge.score for each in players)
    faults = {
        (a, b): Counter(judge.faults(players[a], players[b]))
        for a, b in combinations(range(len(players)), 2)
        if b >= moved_down and may_meet(players[a], players[b])
    }
    faults |= {(a, a): Counter(judge.faults(each, None)) for a, each in enumerate(players) if may_leave(each)}
    candidates = Candidates(len(players), faults)
    if not candidates.minimise(faults, sorted):
        return None

    def opponent(place: int, partner: int) -> int:
        return size if partner == place else min(partner, size)

    def floats(place: int, partner: int) -> bool:
        return opponent(place, partner) == size

    candidates.choose([(place, partial(rank, place)) for rank in (floats, opponent) for place in range(moved_down)])
    remainder = [place for place in range(moved_down, size) if candidates.partners[place] >= moved_down]
    exchanged = _order_remainder(candidates, remainder)
    partners = list(enumerate(candidates.partners))
    return Candidate(
        [(players[a], players[b]) for a, b in partners if a < b < size],
        [players[a] for a, b in partners[:size] if floats(a, b)],
        [players[a] for a, b in partners if a == b],
        Counter(fault for a, b in partners if a <= b for fault in faults[a, b].elements()),
        exchanged,
    )


def _order_remainder(candidates: Candidates, remainder: list[int]) -> bool:
    """Choose the first exchange (4.3), then the first transposition (4.2). Returns whether an exchange was needed.

    The higher player of each pair is in S1. So an exchange is known by who is the higher player of a pair.
    """
    order = {place: i for i, place in enumerate(remainder)}

    def is_higher(place: int, partner: int) -> bool:
        return place < partner and partner in order

    def is_not_higher(place: int, partner: int) -> bool:
        return not is_higher(place, partner)

    def higher_players() -> list[int]:
        return [place for place in remainder if is_higher(place, candidates.partners[place])]

    half = len(higher_players())
    if not half:
        return False
    within: list[Edge] = [(a, b) for a, b in candidates.costs if a in order and is_higher(a, b)]
    candidates.minimise({(a, b): {0: int(order[a] >= half), 1: order[a]} for a, b in within}, sorted)
    exchanged = higher_players() != remainder[:half]
    if exchanged:
        sent_down = [(place, partial(is_higher, place)) for place in reversed(remainder[:half])]
        candidates.choose(sent_down + [(place, partial(is_not_higher, place)) for place in remainder[half:]])
    candidates.choose([(place, int) for place in higher_players()])
    return exchanged
