"""Matchings in a graph, for every pairing that needs one."""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import TypeVar

import rustworkx

T = TypeVar("T")


def heaviest_matching(size: int, edges: Sequence[tuple[int, int, int]], *, most_pairs: bool) -> list[tuple[int, int]]:
    """The pairs with the greatest sum of weights, in order, and each with its lower node first.

    Nodes are counted from 0, and an edge is two nodes and a weight that fits 128 bits. With `most_pairs`, only the
    matchings with as many pairs as can be are in the running. The order of the edges settles a tie.
    """
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(size))
    graph.add_edges_from(edges)
    matched = rustworkx.max_weight_matching(graph, max_cardinality=most_pairs, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in matched)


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
    return 2 * len(heaviest_matching(len(players), edges, most_pairs=False)) == len(players)


def _fit_in(one: T, other: T, pairs: list[tuple[T, T]], may_meet: Callable[[T, T], bool]) -> bool:
    """Part some pair so that each of its players takes one of these two."""
    for i, pair in enumerate(pairs):
        for first, second in (pair, pair[::-1]):
            if may_meet(one, first) and may_meet(other, second):
                pairs[i : i + 1] = [(one, first), (other, second)]
                return True
    return False
