"""Plays many seeded knockouts at once on the real bracket's graph, perhaps after groups. A column is one run.

Players are their ranks, from 0, and the number after the last is a bye.
"""

from functools import lru_cache
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from roundbook.domain.model.bracket import Slot
from roundbook.domain.model.groups import dealt
from roundbook.domain.pairing.bracket.lines import size_for, standard_order
from roundbook.domain.pairing.bracket.qualifiers import seeded_apart
from roundbook.domain.pairing.bracket.shapes import Shape, graph_of
from roundbook.domain.simulation.batch import Tally
from roundbook.domain.simulation.model import Field, Format

_Players = NDArray[np.intp]


def play_bracket(field: Field, form: Format, runs: int, seed: tuple[int, ...]) -> Tally:
    """Play `runs` tournaments. The same arguments always give the same tally."""
    dice, chances = np.random.Generator(np.random.SFC64(seed)), _chances(field)
    seeded, rounds, matches = np.repeat(np.arange(field.players)[:, None], runs, axis=1), 0, 0
    if form.group_size:
        groups = dealt(range(field.players), -(-field.players // form.group_size))
        tops = [_top_two(np.array(group), chances, runs, dice) for group in groups]
        seeded = np.array([top[0] for top in tops] + [tops[group][1] for group in _runners_up(len(groups))])
        rounds = max(len(group) - 1 + len(group) % 2 for group in groups)
        matches = runs * sum(len(group) * (len(group) - 1) // 2 for group in groups)
    shape = Shape(bracket="double" if form.losses == 2 else "single")
    champions, lengths, played = _knockout(seeded, shape, chances, dice)
    counts = {length + rounds: count for length, count in enumerate(np.bincount(lengths).tolist()) if count}
    return Tally(np.bincount(champions, minlength=field.players), counts, matches + played)


@lru_cache(maxsize=2)
def _chances(field: Field) -> NDArray[np.float64]:
    """With a last row and column for the bye, which everyone beats."""
    chances = np.pad(field.chances(), (0, 1))
    chances[:, -1] = 1
    return chances


def _top_two(group: _Players, chances: NDArray[np.float64], runs: int, dice: np.random.Generator) -> _Players:
    """All play all. Wins decide, then the wins among those who are level, then lots."""
    first, second = np.triu_indices(len(group), 1)
    beat = np.zeros((len(group), len(group), runs), dtype=bool)
    beat[first, second] = dice.random((len(first), runs)) < chances[group[first], group[second], None]
    beat[second, first] = ~beat[first, second]
    wins = beat.sum(axis=1)
    mutual = (beat & (wins[:, None] == wins[None, :])).sum(axis=1)
    return group[np.argsort(-(wins * len(group) + mutual + dice.random(wins.shape)), axis=0)[:2]]


@lru_cache(maxsize=8)
def _runners_up(groups: int) -> list[int]:
    """Whose runner-up takes each seed after the winners', as in a real draw."""
    order = seeded_apart(range(2 * groups), tuple((group, groups + group) for group in range(groups)))
    return [seed - groups for seed in order[groups:]]


def _knockout(
    seeded: _Players, shape: Shape, chances: NDArray[np.float64], dice: np.random.Generator
) -> tuple[_Players, _Players, int]:
    """Each run's champion and its number of rounds, and all the matches played."""
    (entrants, runs), bye = seeded.shape, len(chances) - 1
    graph = graph_of(shape, size_for(entrants))
    starts = {"line": 0, "winner": graph.lines, "loser": graph.lines + len(graph.nodes)}
    sides = np.full((graph.lines + 2 * len(graph.nodes), runs), bye)
    sides[np.argsort(standard_order(graph.lines))[:entrants]] = seeded

    def row(slot: Slot) -> int:
        return starts["loser" if slot.kind == "upset" else slot.kind] + slot.index

    lengths, matches = np.zeros(runs, dtype=np.intp), 0
    for _, group in groupby(sorted(graph.nodes, key=lambda node: node.round), lambda node: node.round):
        nodes = list(group)
        first, second = (sides[[row(node.slots[at]) for node in nodes]] for at in (0, 1))
        if (slot := nodes[0].slots[0]).kind == "upset":
            first = np.where(first == sides[row(graph.nodes[slot.index].slots[0])], first, bye)
        won, at = dice.random(first.shape) < chances[first, second], np.array([node.index for node in nodes])
        sides[starts["winner"] + at] = np.where(won, first, second)
        sides[starts["loser"] + at] = np.where(won, second, first)
        played = (first != bye) & (second != bye)
        lengths += played.any(axis=0)
        matches += int(played.sum())
    return sides[starts["loser"] - 1], lengths, matches
