"""Cutting a bracket into panels, each of which fits a screen or a sheet of paper."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, Struct

from roundbook.domain.model.bracket import Graph, Node
from roundbook.domain.model.phrases import Words, phrase
from roundbook.domain.model.section import Section
from roundbook.domain.pairing.bracket.titles import FLIGHTS, flight_title, stage_title
from roundbook.projections.draw.boxes import Box, Filled

_PART = phrase("drawn.part", "{0}, part {1} of {2}")
_CLOSING = phrase("drawn.closing", "{0}, last rounds")

Tree = list[list[Node]]
"""Rounds from left to right, in which each node's winner goes to the node beside it."""


class PanelColumn(Struct):
    title: str
    boxes: Annotated[
        list[Box], Meta(description="From the top. The next column has half as many, or as many, for their winners.")
    ]


class Panel(Struct):
    id: str
    title: str
    closing: Annotated[bool, Meta(description="Whether it holds the last match of its flight.")]
    columns: list[PanelColumn]


def panels(state: Section, draw: Filled, rows: int, columns: int) -> list[Panel]:
    """No panel has more than `rows` boxes in a column. A match whose winner leaves a panel is named in the next."""
    found: list[Panel] = []
    for tree in _trees(draw):
        name, parts = _title(draw.graph, tree), list(_parts(tree, rows, columns))
        for number, part in enumerate(parts, 1):
            closing = number == len(parts)
            title = name if len(parts) == 1 else _CLOSING(name) if closing else _PART(name, number, len(parts))
            drawn = [
                PanelColumn(state.worded(stage_title(draw.graph, nodes[0])), [draw.boxes[n.index] for n in nodes])
                for nodes in part
            ]
            if any(box.status != "bye" or tree[0][0].flight == "main" for each in drawn for box in each.boxes):
                found.append(Panel(f"{drawn[0].boxes[0].match}-{len(part)}", state.worded(title), closing, drawn))
    return found


def _trees(draw: Filled) -> list[Tree]:
    """One for each flight, and for each draw for places. The grand final carries on from the upper bracket."""
    graph, roots = draw.graph, dict[int, int]()
    for node in reversed(graph.nodes):
        after = graph.winner_to.get(node.index)
        stays = after and after.index in draw.boxes and not (node.flight == "lower" and after.flight == "final")
        roots[node.index] = roots[after.index] if after and stays else node.index
    trees: dict[int, dict[int, list[Node]]] = defaultdict(lambda: defaultdict(list))
    for node in graph.nodes:
        if node.index in draw.boxes:
            trees[roots[node.index]][node.round].append(node)
    order = list(FLIGHTS)
    whole = [list(rounds.values()) for rounds in trees.values()]
    return sorted(whole, key=lambda tree: (order.index(tree[0][0].flight), tree[0][0].best))


def _title(graph: Graph, tree: Tree) -> Words:
    first = tree[0][0]
    if tree[-1][0].flight in ("final", "second_final"):
        return FLIGHTS["main"]
    return stage_title(graph, first) if first.flight == "places" else flight_title(graph, first.flight)


def _parts(tree: Tree, rows: int, columns: int) -> Iterator[Tree]:
    """Bands of rounds from the left, each cut from the top. The last reaches back to the quarter-finals if they fit."""

    def fits(first: int, last: int) -> bool:
        return last - first < columns and len(tree[first]) <= rows * len(tree[last])

    first, end = 0, len(tree) - 1
    while not fits(first, end):
        last = max(each for each in range(first, end) if fits(first, each))
        count = 1 << ((len(tree[first]) - 1) // rows).bit_length()
        for at in range(count):
            yield [nodes[at * len(nodes) // count : (at + 1) * len(nodes) // count] for nodes in tree[first : last + 1]]
        first = last + 1
    yield tree[min((each for each in range(first) if fits(each, end) and len(tree[each]) <= 4), default=first) :]
