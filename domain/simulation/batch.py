"""Plays many tournaments at once: one row of an array for each, one integer for each player.

A player's integer holds their losses and their rank. To draw a round, fresh random bits are put above those, and above
the random bits whatever must stay together: the losses in a Swiss, or only "is out" in a random draw. Sorting the row
is then the draw: neighbours meet, the last survivor of an odd field has the bye, and those who are out trail behind.
"""

from functools import lru_cache
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from roundbook.domain.simulation.memory import Memory
from roundbook.domain.simulation.model import Field, Format

_Keys = NDArray[Any]
_LEAST_RANDOM_BITS = 15  # with fewer, two players would too often draw the same number and be ordered by rank


class Tally(Struct):
    """What some runs came to: wins by the winner's rank, runs by their number of rounds, and all matches played."""

    wins: NDArray[np.int64]
    lengths: dict[int, int]
    matches: int

    def add(self, other: "Tally") -> None:
        self.wins += other.wins
        self.matches += other.matches
        for rounds, runs in other.lengths.items():
            self.lengths[rounds] = self.lengths.get(rounds, 0) + runs


def play(field: Field, form: Format, runs: int, seed: tuple[int, ...]) -> Tally:
    """Play `runs` tournaments. The same arguments always give the same tally."""
    return _Batch(field, form, runs, seed).play()


@lru_cache(maxsize=2)
def _thresholds(field: Field, rank_bits: int) -> NDArray[np.uint32]:
    """At `a << rank_bits | b`: a beats b when 31 random bits fall below this."""
    table = np.zeros((field.players, 1 << rank_bits), dtype=np.uint32)
    table[:, : field.players] = np.rint(field.chances() * (1 << 31))
    return table.ravel()


class _Batch:
    def __init__(self, field: Field, form: Format, runs: int, seed: tuple[int, ...]) -> None:
        self.form = form
        self.dice = np.random.SFC64(seed)
        self.rank_bits = (field.players - 1).bit_length()
        self.loss_bits = (form.rounds or form.losses or 0).bit_length()
        self.own_bits = self.rank_bits + self.loss_bits
        self.key_bits = 32 if self.own_bits + self.loss_bits + _LEAST_RANDOM_BITS <= 32 else 64
        self.key_type = np.dtype(f"uint{self.key_bits}")
        self.thresholds = _thresholds(field, self.rank_bits)
        self.players: _Keys = np.tile(np.arange(field.players, dtype=self.key_type), (runs, 1))
        self.alive = np.full(runs, field.players)
        self.memory = Memory(form, runs, field.players) if form.avoid_rematches or form.rotate_byes else None
        self.tally = Tally(np.zeros(field.players, dtype=np.int64), {}, 0)

    def play(self) -> Tally:
        rounds = 0
        while len(self.players):
            rounds += 1
            self._draw()
            self._play_round()
            if self.form.losses:
                still_in = self.players < self.form.losses << self.rank_bits
                self.alive = np.einsum("ij->i", still_in.view(np.uint8), dtype=np.int32)  # faster than a sum by row
                self._finish(self.alive == 1, rounds)
            elif rounds == self.form.rounds:
                self._finish(self.alive > 0, rounds)
        return self.tally

    def _random(self, shape: tuple[int, ...], kind: np.dtype[Any]) -> _Keys:
        count = shape[0] * shape[1]
        raw = self.dice.random_raw((count * kind.itemsize + 7) // 8)
        return raw.view(kind)[:count].reshape(shape)

    def _shuffled(self, players: _Keys, by_losses: bool) -> _Keys:
        """Each row in a random order, but with the fewest losses first if asked, and those who are out always last."""
        keys = self._random(players.shape, self.key_type)
        keys &= (1 << self.key_bits - self.loss_bits) - (1 << self.own_bits)
        keys |= players
        if by_losses:
            keys |= players >> self.rank_bits << self.key_bits - self.loss_bits
        elif self.form.losses:
            keys |= (players >= self.form.losses << self.rank_bits) * self.key_type.type(1 << self.key_bits - 1)
        keys.sort(axis=1)
        keys &= (1 << self.own_bits) - 1
        return keys

    def _draw(self) -> None:
        drawn = self._shuffled(self.players, by_losses=self.form.pairing == "swiss")[:, : self.alive.max()]
        if self.memory:
            ranks = (drawn & (1 << self.rank_bits) - 1).astype(np.intp)
            order = self.memory.redraw(ranks, (drawn >> self.rank_bits).astype(np.intp), self.alive)
            drawn = np.take_along_axis(drawn, order, axis=1)
        self.players = np.ascontiguousarray(drawn)

    def _play_round(self) -> None:
        tables = self.players.shape[1] // 2
        first, second = self.players[:, : 2 * tables : 2], self.players[:, 1::2]
        rank = (1 << self.rank_bits) - 1
        pairs = (first & rank) << self.rank_bits
        pairs |= second & rank
        rolls = self._random(pairs.shape, np.dtype(np.uint32))
        rolls >>= 1
        second_loses = rolls < self.thresholds.take(pairs, mode="wrap")
        lost = second_loses.astype("<u2")  # a byte for each side of a table, so that one pass can add the losses
        lost *= 255
        lost += 1
        if self.form.losses:
            lost *= second < self.form.losses << self.rank_bits  # else it is a bye, or both are out
        self.players[:, : 2 * tables] += lost.view(np.uint8) * self.key_type.type(1 << self.rank_bits)
        self.tally.matches += int((self.alive // 2).sum())

    def _finish(self, done: NDArray[np.bool_], rounds: int) -> None:
        """Count these runs, each won by its fewest losses and then by lot, and play on with the rest."""
        if not done.any():
            return
        winners = self._shuffled(self.players[done], by_losses=True)[:, 0] & (1 << self.rank_bits) - 1
        self.tally.wins += np.bincount(winners.astype(np.intp), minlength=len(self.tally.wins))
        self.tally.lengths[rounds] = len(winners)
        self.players, self.alive = self.players[~done], self.alive[~done]
        if self.memory:
            self.memory.keep(~done)
