"""Matchings, for a bracket's best pairing and for the question whether players can be paired at all."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from itertools import combinations
from typing import TypeVar

import rustworkx

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)

Edge = tuple[int, int]
"""Two places in a list, the earlier first. The same place twice means that this one is left out."""
Choice = tuple[int, Callable[[int], int]]
"""A place, and what ranks its partners, lowest best. One who is left out is their own partner."""

LARGEST_WEIGHT = 1 << 120
"""The compiled solver counts in 128 bits."""


class Candidates:
    """The matchings that are still in the running. Each call narrows them, and never overturns an earlier one."""

    def __init__(self, size: int, edges: Iterable[Edge]) -> None:
        self.size = size
        self.costs = dict.fromkeys(edges, 0)
        self.ceiling = 1
        """More than any matching costs."""
        self.partners: list[int] = []
        """One of the matchings."""

    def minimise(self, amounts: Mapping[Edge, Mapping[K, int]], order: Callable[[set[K]], Sequence[K]]) -> bool:
        """Keep the matchings with the least sum of each kind of amount in turn. Returns whether there is any."""
        most: defaultdict[K, Counter[int]] = defaultdict(Counter)
        for (first, _), kinds in amounts.items():
            for kind, amount in kinds.items():
                most[kind][first] = max(most[kind][first], amount)
        scale, weights = 1, dict[K, int]()
        for kind in reversed(order(set(most))):
            weights[kind] = scale
            scale *= most[kind].total() + 1
        self.ceiling *= scale
        self.costs = {edge: cost * scale for edge, cost in self.costs.items()}
        for edge, kinds in amounts.items():
            self.costs[edge] += sum(weights[kind] * amount for kind, amount in kinds.items())
        self.partners = _cheapest(self.size, self.costs, self.ceiling)
        return bool(self.partners)

    def choose(self, choices: Sequence[Choice]) -> None:
        """Give each place in turn the best partner that it can have. One solving settles as many as fit the weights."""
        waiting = list(reversed(choices))
        while waiting:
            edges_at: defaultdict[int, list[Edge]] = defaultdict(list)
            for edge in self.costs:
                for place in set(edge):
                    edges_at[place].append(edge)
            batch, scale = list[tuple[int, dict[Edge, int]]](), 1
            while waiting:
                place, rank = waiting[-1]
                ranks = {edge: rank(_other(edge, place)) for edge in edges_at[place]}
                digits = {value: digit for digit, value in enumerate(sorted(set(ranks.values())))}
                if batch and self.ceiling * scale * len(digits) > LARGEST_WEIGHT:
                    break
                waiting.pop()
                if len(digits) > 1:
                    batch.append((place, {edge: digits[value] for edge, value in ranks.items()}))
                    scale *= len(digits)
            if batch:
                self._settle(batch, scale)

    def _settle(self, batch: Sequence[tuple[int, dict[Edge, int]]], scale: int) -> None:
        costs, weight = {edge: cost * scale for edge, cost in self.costs.items()}, scale
        for _, digits in batch:
            weight //= max(digits.values()) + 1
            for edge, digit in digits.items():
                costs[edge] += weight * digit
        self.partners = _cheapest(self.size, costs, self.ceiling * scale)
        for place, digits in batch:
            partner = self.partners[place]
            chosen = digits[min(place, partner), max(place, partner)]
            for edge, digit in digits.items():
                if digit != chosen:
                    self.costs.pop(edge, None)


def _other(edge: Edge, place: int) -> int:
    return edge[0] + edge[1] - place


def _cheapest(size: int, costs: Mapping[Edge, int], ceiling: int) -> list[int]:
    """Each place's partner, or nothing if somebody can neither be matched nor left out."""
    alone = [costs.get((place, place), ceiling) for place in range(size)]
    gains = [(a, b, gain) for (a, b), cost in costs.items() if a != b and (gain := alone[a] + alone[b] - cost) > 0]
    if ceiling <= LARGEST_WEIGHT:
        matched = _heaviest(size, gains)
    else:  # Many scores in one bracket need longer numbers. Such a bracket is small.
        import networkx  # It is slow to load.

        matched = networkx.max_weight_matching(networkx.Graph([(a, b, {"weight": gain}) for a, b, gain in gains]))
    partners = list(range(size))
    for a, b in matched:
        partners[a], partners[b] = b, a
    return partners if all(a != b or (a, a) in costs for a, b in enumerate(partners)) else []


def _heaviest(size: int, gains: Sequence[tuple[int, int, int]]) -> set[Edge]:
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(size))
    graph.add_edges_from(gains)
    return rustworkx.max_weight_matching(graph, weight_fn=int)


def all_can_be_paired(players: Sequence[T], may_meet: Callable[[T, T], bool]) -> bool:
    """Pairing neighbours from the foot up nearly always shows it. Only if that fails is every pair looked at."""
    if len(players) % 2:
        return False
    left, pairs, over = list(players), list[tuple[T, T]](), list[T]()
    while left:
        one = left.pop()
        found = next((i for i in reversed(range(len(left))) if may_meet(one, left[i])), None)
        if found is None:
            over.append(one)
        else:
            pairs.append((one, left.pop(found)))
    if all(_fit_in(one, other, pairs, may_meet) for one, other in zip(over[::2], over[1::2], strict=True)):
        return True
    edges = [(a, b, 1) for a, b in combinations(range(len(players)), 2) if may_meet(players[a], players[b])]
    return 2 * len(_heaviest(len(players), edges)) == len(players)


def _fit_in(one: T, other: T, pairs: list[tuple[T, T]], may_meet: Callable[[T, T], bool]) -> bool:
    """Part some pair so that each of its players takes one of these two."""
    for i, pair in enumerate(pairs):
        for first, second in (pair, pair[::-1]):
            if may_meet(one, first) and may_meet(other, second):
                pairs[i : i + 1] = [(one, first), (other, second)]
                return True
    return False
