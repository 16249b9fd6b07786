"""A bracket as a graph of slots. Every shape of knockout is data for this one model."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace
from rpds import HashTrieMap

BYE = 0
"""In place of a start number: nobody will come."""

Side = int | None
"""A start number, `BYE`, or `None` while it is not known."""

Flight = Literal["main", "lower", "final", "second_final", "third_place", "places", "consolation", "last_chance"]


class Slot(Struct, frozen=True):
    """Where one side of a match comes from."""

    kind: Literal["line", "bye", "winner", "loser", "first_loss", "upset"]
    """`first_loss` is the loser of a first-round node, or if that was a bye, its holder on losing the next match.
    `upset` is the loser of a final only if they came to it unbeaten.
    """
    index: int = 0
    """A line of the draw or a node, counted from 0."""


class Node(Struct, frozen=True, kw_only=True):
    """A place in the graph for one match. It is played only if both its sides turn out to be entrants."""

    index: int
    flight: Flight
    stage: int
    """Its round within the flight."""
    slots: tuple[Slot, Slot]
    round: int
    """The section's round: one after the latest round that feeds it, so nobody has two matches in a round."""
    number: int
    """Its number within that round."""
    best: int = 1
    """In a draw for places, the best one that is still to be had."""
    winner_place: int | None = None
    loser_place: int | None = None
    """In a full draw, the place of a side that goes no further from here."""


class Graph:
    """Nodes in an order in which each comes after those that feed it."""

    def __init__(self, lines: int, nodes: Sequence[Node]) -> None:
        self.lines, self.nodes = lines, tuple(nodes)
        self.rounds = max(node.round for node in nodes)
        self.at = {(node.round, node.number): node for node in nodes}
        self.last_in = {node.round: node for node in nodes}
        """The last node of each round."""
        self.winner_to: dict[int, Node] = {}
        self.loser_to: dict[int, Node] = {}
        self.feeds: list[list[Node]] = [[] for _ in nodes]
        """For each node, those whose sides depend on it."""
        self.fed_by: list[list[Node]] = [[] for _ in nodes]
        self.stages: dict[Flight, int] = {}
        """How many stages each flight has."""
        for node in nodes:
            self.stages[node.flight] = max(node.stage, self.stages.get(node.flight, 0))
            for slot in node.slots:
                if slot.kind not in ("line", "bye"):
                    (self.winner_to if slot.kind == "winner" else self.loser_to)[slot.index] = node
                    self.feeds[slot.index].append(node)
                if slot.kind == "first_loss":
                    self.feeds[self.winner_to[slot.index].index].append(node)
        for source, fed in zip(nodes, self.feeds, strict=True):
            for node in fed:
                self.fed_by[node.index].append(source)

    def floor(self, node: Node) -> int:
        """The place of someone who loses here, and in any match that this leads to."""
        return node.loser_place or self.floor(self.loser_to[node.index])


class Drawn(Struct, frozen=True):
    """A section's published draw."""

    lines: tuple[int, ...]
    ids_used: dict[int, int]
    """How many match ids each round had used up in earlier draws that were cancelled."""
    seeds: tuple[int, ...] = ()
    """Those who were seeded, from seed 1 down."""
    declined: frozenset[tuple[int, str]] = frozenset()
    """Entrants, each with a flight that they will not play in."""
    at_table: HashTrieMap[int, tuple[str, ...]] = HashTrieMap()
    """The matches that may be in play at each table, so that finding a free one needs no search. There can be
    several, since a match whose result is voided goes back to its table.
    """

    def match_id(self, node: Node) -> str:
        return f"{node.round}.{self.ids_used.get(node.round, 0) + node.number}"

    def place_of(self, match_id: str) -> tuple[int, int]:
        """The round and number of a match's node."""
        played, number = map(int, match_id.split("."))
        return played, number - self.ids_used.get(played, 0)

    def seating(self, table: int | None, *match_ids: str) -> Drawn:
        return self if table is None else replace(self, at_table=self.at_table.insert(table, match_ids))


class Decision(Struct, frozen=True):
    """Who goes on from a node. Someone who did not turn up goes on as `BYE`."""

    winner: Side = None
    loser: Side = None


OPEN = Decision()


class Resolver:
    """Works out the sides of any node from the draw and the matches so far, reading only the nodes that feed it.

    `decided` is asked about nodes between two entrants. `plays_in` says whether someone takes up a flight.
    `played` may give a node's decision at once, which saves reading the nodes behind it.
    """

    def __init__(
        self,
        graph: Graph,
        lines: Sequence[Side],
        decided: Callable[[Node, int, int], Decision],
        plays_in: Callable[[int, Flight], bool] = lambda entrant, flight: True,
        played: Callable[[Node], Decision | None] = lambda node: None,
    ) -> None:
        self._played = played
        self.graph, self._lines, self._decided, self._plays_in = graph, lines, decided, plays_in
        self._sides: dict[int, tuple[Side, Side]] = {}

    def sides(self, node: Node) -> tuple[Side, Side]:
        if (known := self._sides.get(node.index)) is None:
            known = self._sides[node.index] = self._side(node, node.slots[0]), self._side(node, node.slots[1])
        return known

    def decision(self, node: Node) -> Decision:
        """Whoever meets a bye moves on, and the loser is a bye."""
        if (known := self._played(node)) is not None:
            return known
        first, second = self.sides(node)
        if BYE in (first, second):
            return Decision(second if first == BYE else first, BYE)
        return OPEN if first is None or second is None else self._decided(node, first, second)

    def places(self) -> dict[int, tuple[int, Node]]:
        """For each entrant, the place in a full draw that they are sure of, and the last node that they reached.

        Someone who had a bye and then drops to a consolation keeps the better place that they had earned. Once they
        lose there, their node is the one that earned it.
        """
        places: dict[int, tuple[int, Node]] = {}
        best: dict[int, tuple[int, Node]] = {}
        for node in self.graph.nodes:
            winner = self.decision(node).winner
            for side in self.sides(node):
                if side:
                    won = node.winner_place if side == winner else None
                    place = won or self.graph.floor(node)
                    if node.flight == "second_final" and BYE in self.sides(node):
                        places[side] = place, places[side][1]  # It was not needed, so the grand final decided.
                        continue
                    if side not in best or place <= best[side][0]:
                        best[side] = place, node
                    places[side] = (best[side][0], node) if winner in (None, side) else best[side]
        return places

    def _side(self, node: Node, slot: Slot) -> Side:
        if slot.kind in ("line", "bye"):
            return self._lines[slot.index] if slot.kind == "line" else BYE
        source = self.graph.nodes[slot.index]
        decision = self.decision(source)
        if slot.kind == "winner":
            return decision.winner
        side = decision.loser
        if slot.kind == "upset" and side and side != self.sides(source)[0]:
            return BYE
        if slot.kind == "first_loss" and BYE in self.sides(source) and decision.winner:
            side = self.decision(self.graph.winner_to[source.index]).loser
            side = side if side in (None, decision.winner) else BYE
        return side if not side or self._plays_in(side, node.flight) else BYE
