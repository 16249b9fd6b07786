"""A short way through a large bracket.

Counting colour preferences tells how good a candidate could be at best, and a large bracket nearly always has one that
good. So each player in turn takes the first opponent who does not spoil that count, and only the last few are matched
as a whole. The answer is used only if it is indeed as good as can be, and it is then the first such candidate.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from roundbook.domain.sports.chess.dutch_system.bracket import Candidate, Pair, best_candidate
from roundbook.domain.sports.chess.dutch_system.players import Claim, Player, may_meet
from roundbook.domain.sports.chess.dutch_system.quality import Criterion, Faults, Judge

LAST_FEW = 6
"""This many pairs are left to the matching at first, and twice as many each time that it falls short."""

_Preferences = Counter[tuple[str, bool]]
"""How many want each colour, by whether they want it only mildly."""


def ideal_candidate(players: Sequence[Player], judge: Judge, may_leave: Callable[[Player], bool]) -> Candidate | None:
    """None if the bracket is small, or has no ideal candidate."""
    moved_down = sum(each.score > judge.score for each in players)
    if len(players) // 2 - moved_down <= LAST_FEW:
        return None
    pairs, left = list(_first_pairs(players, moved_down, judge)), LAST_FEW
    while len(players) // 2 - left >= moved_down <= len(pairs):
        fixed = pairs[: len(players) // 2 - left]
        taken = {each for pair in fixed for each in pair}
        rest = [each for each in players if each not in taken]
        found = best_candidate(rest, judge, may_leave)
        ideal = _colour_faults(_preferences(rest))
        if len(players) % 2:
            ideal[Criterion.DOWNFLOATERS, 0] = 1
        if judge.gives_the_bye:
            ideal[Criterion.BYE_UNPLAYED_GAMES, 0] = min(each.unplayed for each in players if may_leave(each))
        if found and not found.exchanged and found.faults == ideal:
            return replace(found, pairs=fixed + found.pairs)
        left *= 2
    return None


def _first_pairs(players: Sequence[Player], moved_down: int, judge: Judge) -> Iterator[Pair]:
    """The players who were moved down choose first, and then the upper half of the remainder."""
    preferences, residents = _preferences(players), list(players[moved_down:])

    def take(one: Player, among: list[Player]) -> Player | None:
        least = _colour_faults(preferences)
        preferences[_kind(one)] -= 1
        for place, other in enumerate(among):
            if may_meet(one, other):
                preferences[_kind(other)] -= 1
                if Counter(judge.faults(one, other)) + _colour_faults(preferences) == least:
                    return among.pop(place)
                preferences[_kind(other)] += 1
        return None

    for one in players[:moved_down]:
        if (other := take(one, residents)) is None:
            return
        yield one, other
    upper, lower = residents[: len(residents) // 2], residents[len(residents) // 2 :]
    for one in upper:
        if (other := take(one, lower)) is None:
            return
        yield one, other


def _kind(player: Player) -> tuple[str, bool]:
    return player.wants, player.claim is Claim.MILD


def _preferences(players: Sequence[Player]) -> _Preferences:
    """The place of a downfloater counts as an opponent who has no preference."""
    return Counter(map(_kind, players)) + Counter({("", False): len(players) % 2})


def _colour_faults(preferences: _Preferences) -> Faults:
    """The fewest that these players could have, if all might meet."""
    white, black = (preferences[colour, True] + preferences[colour, False] for colour in "WB")
    denied = max(0, abs(white - black) - preferences["", False]) // 2
    strong = max(0, denied - preferences["W" if white > black else "B", True])
    return Counter({(Criterion.PREFERENCE_DENIED, 0): denied, (Criterion.STRONG_PREFERENCE_DENIED, 0): strong})
