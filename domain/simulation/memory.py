"""What a real event remembers between rounds, for many simulated events at once: who has met, and who has had a bye.

A draw is mended as the real pairing mends it, with the same order of wishes. The four tables around a rematch are
paired in the best of their 105 ways, in all runs at once. Where that is not enough, the real pairing is called.
"""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from roundbook.domain.pairing.matching import Candidate, match_up
from roundbook.domain.simulation.model import Format

_Ints = NDArray[np.intp]
_SEATS = 8

# Costs, each outweighing all below it. They are floats for a fast matrix product, and small enough to stay exact.
_GAP = 2.0**7
_BYE_PLACE = 2.0**23
_REMATCH = 2.0**26
_SECOND_BYE = 2.0**36
_IMPOSSIBLE = 2.0**46


def _ways(seats: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    """Every way to pair the seats. The last seat stays last, so the bye and those who are out keep their places."""
    if not seats:
        yield ()
    for partner in reversed(seats[:-1]):
        for way in _ways(tuple(seat for seat in seats[:-1] if seat != partner)):
            yield (*way, partner, seats[-1])


_WAYS = np.array(list(_ways(tuple(range(_SEATS)))))
_LOW, _HIGH = np.array(list(combinations(range(_SEATS), 2))).T
_USES = ((_WAYS[:, None, ::2] == _LOW[:, None]) & (_WAYS[:, None, 1::2] == _HIGH[:, None])).any(axis=2).T.astype(float)


class Memory:
    def __init__(self, form: Format, runs: int, players: int) -> None:
        self.form = form
        self.runs = np.arange(runs)
        self.byes = np.zeros((runs, players), dtype=np.intp)
        self.met = np.zeros((runs, players, players) if form.avoid_rematches else (0, 0, 0), dtype=np.uint8)

    def keep(self, rows: NDArray[np.bool_]) -> None:
        self.runs = self.runs[rows]

    def redraw(self, ranks: _Ints, losses: _Ints, alive: _Ints) -> _Ints:
        """Mend a draw and remember it. The answer gives, for each seat, the seat that its player comes from."""
        draw = _Draw(self, ranks, losses if self.form.pairing == "swiss" else np.zeros_like(losses), alive)
        if self.form.rotate_byes:
            draw.rotate_bye()
        if self.form.avoid_rematches:
            draw.avoid_rematches()
        draw.remember()
        return draw.order[:, : ranks.shape[1]]


class _Draw:
    """One round in every run. Seats 0 and 1 are a table, and so on; seats from `alive` on are empty."""

    def __init__(self, memory: Memory, ranks: _Ints, losses: _Ints, alive: _Ints) -> None:
        width = max(_SEATS, ranks.shape[1] + ranks.shape[1] % 2)
        padding = ((0, 0), (0, width - ranks.shape[1]))
        self.memory = memory
        self.alive = alive
        self.ranks, self.losses = np.pad(ranks, padding), np.pad(losses, padding)
        self.seats = np.arange(width)
        self.order = np.tile(self.seats, (len(ranks), 1))

    def _move(self, rows: _Ints, seats: _Ints, sources: _Ints) -> None:
        for array in (self.ranks, self.losses, self.order):
            array[rows[:, None], seats] = array[rows[:, None], sources]

    def rotate_bye(self) -> None:
        """Give the bye to the last of those who have had the fewest."""
        rows = np.flatnonzero(self.alive % 2)
        last = self.alive[rows, None] - 1
        byes = self.memory.byes[self.memory.runs[rows, None], self.ranks[rows]]
        claim = np.where(self.seats <= last, self.seats - byes * len(self.seats), np.iinfo(np.intp).min)
        chosen = claim.argmax(axis=1)[:, None]
        closed_up = self.seats + ((chosen <= self.seats) & (self.seats < last))
        self._move(rows, self.seats, np.where(self.seats == last, chosen, closed_up))

    def _rematches(self, rows: _Ints) -> NDArray[np.bool_]:
        met = self.memory.met[self.memory.runs[rows, None], self.ranks[rows, ::2], self.ranks[rows, 1::2]]
        found: NDArray[np.bool_] = (met > 0) & (self.seats[1::2] < self.alive[rows, None])
        return found

    def avoid_rematches(self) -> None:
        rows = np.arange(len(self.ranks))
        mended_up_to = np.zeros_like(rows)
        while len(rows):
            waiting = self._rematches(rows) & (self.seats[::2] >= mended_up_to[rows, None])
            rows, waiting = rows[waiting.any(axis=1)], waiting[waiting.any(axis=1)]
            last_start = np.maximum(self.alive[rows] + self.alive[rows] % 2 - _SEATS, 0)
            start = np.clip(2 * waiting.argmax(axis=1) - 2, 0, last_start)
            self._mend(rows, start[:, None] + np.arange(_SEATS))
            mended_up_to[rows] = start + _SEATS
        larger = np.flatnonzero(self.alive > _SEATS)
        for row in larger[self._rematches(larger).any(axis=1)]:
            self._match_whole(int(row))

    def _mend(self, rows: _Ints, seats: _Ints) -> None:
        """Pair the players in these eight seats of each row in the cheapest way."""
        runs, alive = self.memory.runs[rows, None], self.alive[rows, None]
        ranks, losses = self.ranks[rows[:, None], seats], self.losses[rows[:, None], seats]
        playing = self.memory.met[runs, ranks[:, _LOW], ranks[:, _HIGH]] * _REMATCH
        playing += (losses[:, _LOW] - losses[:, _HIGH]) ** 2 * _GAP + (_HIGH - _LOW) ** 2
        places = np.argsort(np.argsort(self.order[rows[:, None], seats], axis=1), axis=1)
        resting = (_SEATS - 1 - places) * _BYE_PLACE
        if self.memory.form.rotate_byes:
            resting += self.memory.byes[runs, ranks] * _SECOND_BYE
        low, high = seats[:, _LOW], seats[:, _HIGH]
        is_bye = (high == alive) & (alive % 2 == 1)
        costs = np.select([high < alive, is_bye, low >= alive], [playing, resting[:, _LOW], 0], _IMPOSSIBLE)
        best = (costs @ _USES).argmin(axis=1)
        self._move(rows, seats, seats[:, :1] + _WAYS[best])

    def _match_whole(self, row: int) -> None:
        run, alive = self.memory.runs[row], self.alive[row]
        ranks = self.ranks[row, :alive]
        met = self.memory.met[run][np.ix_(ranks, ranks)]
        byes = self.memory.byes[run, ranks] * self.memory.form.rotate_byes
        seats = self.seats[:alive]
        field = [
            Candidate(seat, -int(self.losses[row, seat]), tuple(seats.repeat(met[seat]).tolist()), int(byes[seat]))
            for seat in np.argsort(self.order[row, :alive]).tolist()
        ]
        found = match_up(field)
        sources = [one.entrant for pair in found.pairs for one in pair] + ([found.bye.entrant] if found.bye else [])
        self._move(np.array([row]), seats, np.array(sources))

    def remember(self) -> None:
        odd = np.flatnonzero(self.alive % 2)
        self.memory.byes[self.memory.runs[odd], self.ranks[odd, self.alive[odd] - 1]] += 1
        if self.memory.form.avoid_rematches:
            rows, tables = np.nonzero(self.seats[1::2] < self.alive[:, None])
            runs, first, second = self.memory.runs[rows], self.ranks[rows, 2 * tables], self.ranks[rows, 2 * tables + 1]
            self.memory.met[runs, first, second] += 1
            self.memory.met[runs, second, first] += 1
