"""A bracket's best pairing, as a matching that is narrowed by one criterion after another."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import TypeVar

from roundbook.domain.pairing.graphs import heaviest_matching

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
        matched = heaviest_matching(size, gains, most_pairs=False)
    else:  # Many scores in one bracket need longer numbers. Such a bracket is small.
        import networkx  # It is slow to load.

        matched = networkx.max_weight_matching(networkx.Graph([(a, b, {"weight": gain}) for a, b, gain in gains]))
    partners = list(range(size))
    for a, b in matched:
        partners[a], partners[b] = b, a
    return partners if all(a != b or (a, a) in costs for a, b in enumerate(partners)) else []
