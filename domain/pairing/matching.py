"""Swiss pairing by weighted matching, for any sport. It sees a ranked field and knows nothing of tournaments.

In order of weight, a round has: no forbidden pair; no second bye; no rematch; the bye as low in the table as can be;
the least sum of squared score gaps; no clubmates; the usual pattern within each score group.

The usual pattern is laid out first. Where nobody in it objects to their opponent it is already the best round.
Otherwise a field of up to `EXACT` entrants is matched as a whole. A larger one is mended a stretch of tables at a time,
widening the stretch while that may help, so that the time grows in step with the field.
"""

from collections.abc import Hashable, Sequence
from itertools import combinations, groupby
from typing import Literal

from msgspec import Struct

from roundbook.domain.pairing.graphs import heaviest_matching

Pattern = Literal["neighbours", "halves", "fold"]
"""Who meets whom among eight on one score: 1-2 3-4 5-6 7-8, or 1-5 2-6 3-7 4-8, or 1-8 2-7 3-6 4-5."""

EXACT = 128
"""Up to this many entrants, the round is the best there is."""

_FIRST_STRETCH = 6
_STRETCH_FOR_WISHES = 24
_STRETCH_FOR_RULES = 96
_WIDEST_GAP = 1 << 15

# What each fault costs. One of a kind outweighs all those below it together, and the sum fits the solver's 128 bits.
_SAME_HALF = 1 << 15
_CLUB = 1 << 26
_GAP = _CLUB << 8
_BYE_PLACE = _GAP << 38
_REMATCH = _BYE_PLACE << 24
_SECOND_BYE = _REMATCH << 11
_FORBIDDEN = _SECOND_BYE << 5
_CEILING = _FORBIDDEN << 1


class Candidate(Struct, frozen=True):
    """An entrant to be paired. `met` lists an opponent once for each meeting; one side's `apart` is enough."""

    entrant: int
    score: int = 0
    met: tuple[int, ...] = ()
    byes: int = 0
    club: Hashable | None = None
    apart: frozenset[int] = frozenset()


class Matching(Struct, frozen=True):
    """Pairs from the top table down, the higher-ranked entrant first, and who is left over in an odd field."""

    pairs: tuple[tuple[Candidate, Candidate], ...]
    bye: Candidate | None
    usual: dict[int, int | None]
    """Whom each entrant would have met by the pattern alone, or `None` for the bye."""


def match_up(field: Sequence[Candidate], pattern: Pattern = "neighbours") -> Matching:
    """Pair a field that is given best first. The same field always gives the same round."""
    return _Round(field, pattern).solve()


def forbidden(one: Candidate, other: Candidate) -> bool:
    return other.entrant in one.apart or one.entrant in other.apart


def meetings(one: Candidate, other: Candidate) -> int:
    """How often the two have met."""
    return max(one.met.count(other.entrant), other.met.count(one.entrant))


def clubmates(one: Candidate, other: Candidate) -> bool:
    return one.club is not None and one.club == other.club


_Pair = tuple[int, int]


class _Round:
    """A round in the making. Entrants are their places in the field; the place after the last stands for the bye."""

    def __init__(self, field: Sequence[Candidate], pattern: Pattern) -> None:
        self.field = field
        self.bye = len(field)
        self.by_halves = pattern != "neighbours"
        self.fewest_byes = min((candidate.byes for candidate in field), default=0)
        scores = [candidate.score for candidate in field]
        self.unit = (max(scores, default=0) - min(scores, default=0)) // _WIDEST_GAP + 1
        self.pairs = self._usual_pairs(pattern)
        self.slot = {place: slot for slot, place in enumerate(place for pair in self.pairs for place in pair)}

    def solve(self) -> Matching:
        entrants = [*(candidate.entrant for candidate in self.field), None]
        usual = {
            self.field[one].entrant: entrants[other]
            for pair in self.pairs
            for one, other in (pair, pair[::-1])
            if one != self.bye
        }
        table = 0
        while table < len(self.pairs):
            table = self._mend(table) if self._objects(self.pairs[table]) else table + 1
        pairs = sorted((min(pair), max(pair)) for pair in self.pairs)
        return Matching(
            tuple((self.field[high], self.field[low]) for high, low in pairs if low != self.bye),
            next((self.field[high] for high, low in pairs if low == self.bye), None),
            usual,
        )

    def _usual_pairs(self, pattern: Pattern) -> list[_Pair]:
        """Each score group by its pattern. The last of an odd group meets the first of the next."""
        places = sorted(range(len(self.field)), key=lambda place: -self.field[place].score)
        resting = None
        if len(places) % 2:
            resting = max(place for place in places if self.field[place].byes == self.fewest_byes)
            resting_table = places.index(resting) // 2
            places.remove(resting)
        pairs: list[_Pair] = []
        left_over = None
        for _, members in groupby(places, key=lambda place: self.field[place].score):
            group = list(members)
            if left_over is not None:
                pairs.append((left_over, group.pop(0)))
            left_over = group.pop() if len(group) % 2 else None
            pairs += _pattern(group, pattern)
        if resting is not None:
            pairs.insert(resting_table, (resting, self.bye))
        return pairs

    def _objects(self, pair: _Pair) -> bool:
        if self.bye in pair:
            return False
        one, other = self.field[pair[0]], self.field[pair[1]]
        return forbidden(one, other) or meetings(one, other) > 0 or clubmates(one, other)

    def _cost(self, first: int, second: int) -> int:
        if self.bye in (first, second):
            place = min(first, second)
            extra_byes = min(self.field[place].byes - self.fewest_byes, 15)
            return extra_byes * _SECOND_BYE + (self.bye - place) * _BYE_PLACE
        one, other = self.field[first], self.field[second]
        distance = self.slot[first] - self.slot[second]
        cost = min(distance * distance, _SAME_HALF) + ((one.score - other.score) ** 2 // self.unit**2) * _GAP
        if self.by_halves and distance % 2 == 0:
            cost += _SAME_HALF
        if clubmates(one, other):
            cost += _CLUB
        if forbidden(one, other):
            cost += _FORBIDDEN
        return cost + min(meetings(one, other), 15) * _REMATCH

    def _mend(self, table: int) -> int:
        """Pair the tables around this one anew, and return the first table after them."""
        tables = len(self.pairs)
        width = tables if len(self.field) <= EXACT else _FIRST_STRETCH
        while True:
            start = max(0, min(table - width // 2, tables - width))
            stretch = range(start, min(start + width, tables))
            before = self._total(self.pairs[start : stretch.stop])
            self._rematch(stretch)
            after = self._total(self.pairs[start : stretch.stop])
            if width >= tables:
                return tables
            if after >= _REMATCH:
                if width >= _STRETCH_FOR_RULES:
                    self._swap_afar(stretch)
                    return stretch.stop
            elif width >= _STRETCH_FOR_WISHES or not self._could_be_closer(stretch, before, after):
                return stretch.stop
            width *= 2

    def _could_be_closer(self, stretch: range, before: int, after: int) -> bool:
        """Whether a stretch that breaks no rule still has clubmates, or paid for it in score gaps or the bye."""
        pairs = self.pairs[stretch.start : stretch.stop]
        if any(map(self._objects, pairs)) or after % _REMATCH // _BYE_PLACE > before % _REMATCH // _BYE_PLACE:
            return True
        playing = [pair for pair in pairs if self.bye not in pair]
        scores = sorted(self.field[place].score for pair in playing for place in pair)
        least = sum((high - low) ** 2 for low, high in zip(scores[::2], scores[1::2], strict=True))
        return sum((self.field[one].score - self.field[other].score) ** 2 for one, other in playing) > least

    def _total(self, pairs: Sequence[_Pair]) -> int:
        return sum(self._cost(*pair) for pair in pairs)

    def _rematch(self, stretch: range) -> None:
        """Replace these tables by the cheapest way to pair the entrants at them."""
        places = [place for table in stretch for place in self.pairs[table]]
        edges = [(i, j, _CEILING - self._cost(places[i], places[j])) for i, j in combinations(range(len(places)), 2)]
        ordered = heaviest_matching(len(places), edges, most_pairs=True)
        self.pairs[stretch.start : stretch.stop] = [(places[i], places[j]) for i, j in ordered]

    def _swap_afar(self, stretch: range) -> None:
        """For someone who may meet nobody nearby: change opponents with the nearest table where that breaks no rule."""
        for table in stretch:
            if self._cost(*self.pairs[table]) < _REMATCH:
                continue
            one, two = self.pairs[table]
            for other in sorted(range(len(self.pairs)), key=lambda other: abs(other - table))[1:]:
                three, four = self.pairs[other]
                swapped = min([(one, three), (two, four)], [(one, four), (two, three)], key=self._total)
                if self._total(swapped) < _REMATCH:
                    self.pairs[table], self.pairs[other] = swapped
                    break


def _pattern(group: list[int], pattern: Pattern) -> list[_Pair]:
    half = len(group) // 2
    if pattern == "neighbours":
        return list(zip(group[::2], group[1::2], strict=True))
    lower = group[half:]
    return list(zip(group[:half], lower if pattern == "halves" else reversed(lower), strict=True))
