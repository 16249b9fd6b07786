"""The graph of each shape of knockout, for a draw of 2, 4, 8 or more lines."""

from collections import Counter
from functools import lru_cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from roundbook.domain.model.bracket import Flight, Graph, Node, Slot
from roundbook.domain.pairing.bracket.lines import size_for, standard_order

Bracket = Literal["single", "double", "placement"]
Consolation = Literal["none", "first_round", "first_match", "progressive"]
Stage = list[int]
"""The nodes of one round of one flight."""


class Shape(Struct, frozen=True):
    bracket: Bracket = "single"
    third_place: bool = False
    second_final: bool = True
    consolation: Consolation = "none"
    last_chance: bool = False
    last_chance_rounds: int | None = None
    """How many rounds of the consolation send their losers to the last chance. By default all but the last two."""


@lru_cache(maxsize=64)
def graph_of(shape: Shape, lines: int) -> Graph:
    builder, slots = _Builder(), [Slot("line", index) for index in range(lines)]
    if shape.bracket == "placement":
        builder.placement(slots, "main", 1, 1)
    elif shape.bracket == "double":
        _double(builder, builder.knockout(slots, "main"), shape.second_final)
    else:
        _single(builder, builder.knockout(slots, "main"), shape)
    return Graph(lines, builder.nodes)


def _winners(stage: Stage) -> list[Slot]:
    return [Slot("winner", index) for index in stage]


def _losers(stage: Stage) -> list[Slot]:
    return [Slot("loser", index) for index in stage]


class _Builder:
    def __init__(self) -> None:
        self.nodes: list[Node] = []
        self._in_round: Counter[int] = Counter()
        self._placed = 0

    def stage(self, slots: list[Slot], flight: Flight, stage: int, best: int = 1) -> Stage:
        """Neighbouring slots meet. The whole stage is in one round of the section."""
        number = 1 + max(map(self._round_of, slots))
        first = len(self.nodes)
        for one, other in zip(slots[::2], slots[1::2], strict=True):
            self._in_round[number] += 1
            place = {"round": number, "number": self._in_round[number], "best": best}
            self.nodes.append(Node(index=len(self.nodes), flight=flight, stage=stage, slots=(one, other), **place))
        return list(range(first, len(self.nodes)))

    def _round_of(self, slot: Slot) -> int:
        if slot.kind in ("line", "bye"):
            return 0
        return self.nodes[slot.index].round + (slot.kind == "first_loss")

    def knockout(self, slots: list[Slot], flight: Flight) -> list[Stage]:
        stages: list[Stage] = []
        while len(slots) > 1:
            stages.append(self.stage(slots, flight, len(stages) + 1))
            slots = _winners(stages[-1])
        return stages

    def lower(self, upper: list[Stage], flight: Flight) -> list[Stage]:
        """Rounds alternate: survivors meet each other, and then the losers of the next upper round."""
        stages: list[Stage] = []
        survivors = _losers(upper[0])
        for number, dropping in enumerate(upper[1:], 2):
            stages.append(self.stage(survivors, flight, len(stages) + 1))
            meeting = zip(_losers(_crossed(dropping, 2 * len(upper[0]), number)), _winners(stages[-1]), strict=True)
            stages.append(self.stage([slot for pair in meeting for slot in pair], flight, len(stages) + 1))
            survivors = _winners(stages[-1])
        return stages

    def placement(self, slots: list[Slot], flight: Flight, stage: int, best: int) -> None:
        """Each round splits a draw into its winners and its losers."""
        nodes = self.stage(slots, flight, stage, best)
        if len(nodes) == 1:
            self.place(nodes, winner=True)
            self.place(nodes)
        else:
            self.placement(_winners(nodes), flight, stage + 1, best)
            self.placement(_losers(nodes), "places", stage + 1, best + len(nodes))

    def place(self, stage: Stage, winner: bool = False) -> None:
        """Give the next place to the losers of a stage, who share it, or to its winner."""
        for index in stage:
            place = {"winner_place" if winner else "loser_place": self._placed + 1}
            self.nodes[index] = replace(self.nodes[index], **place)
        self._placed += len(stage)

    def place_flight(self, stages: list[Stage], going_on: int = 0) -> None:
        """Its winner, then the losers from the last round back, but for the first rounds whose losers go on."""
        if stages:
            self.place(stages[-1], winner=True)
        for stage in reversed(stages[going_on:]):
            self.place(stage)


def _crossed(dropping: Stage, lines: int, upper_round: int) -> Stage:
    """The order in which an upper round's losers drop, which puts off rematches."""
    half = len(dropping) // 2
    if (lines, upper_round) == (16, 2):
        return [*dropping[:half][::-1], *dropping[half:][::-1]]
    if upper_round == 2 or (lines, upper_round) == (16, 3) or (lines > 32 and upper_round == 4):
        return dropping[::-1]
    return [*dropping[half:], *dropping[:half]] if upper_round == 3 else dropping


def _double(builder: _Builder, upper: list[Stage], second_final: bool) -> None:
    lower = builder.lower(upper, "lower")
    challenger = _winners(lower[-1]) if lower else _losers(upper[0])
    last = final = builder.stage([*_winners(upper[-1]), *challenger], "final", 1)
    if second_final:
        last = builder.stage([Slot("upset", final[0]), Slot("winner", final[0])], "second_final", 1)
    builder.place(last, winner=True)
    builder.place(last)
    builder.nodes[final[0]] = replace(builder.nodes[final[0]], loser_place=2)
    for stage in reversed(lower):
        builder.place(stage)


def _single(builder: _Builder, main: list[Stage], shape: Shape) -> None:
    """Those who go to another flight are placed by it, after all who went out of the one before without."""
    consolation, consoled = _consolation(builder, main, shape)
    builder.place_flight(main[-1:])
    rest = main[consoled:-1]
    if shape.third_place and rest:
        builder.place_flight([builder.stage(_losers(rest.pop()), "third_place", 1, best=3)])
    for stage in reversed(rest):
        builder.place(stage)
    feeding = min(shape.last_chance_rounds or max(1, len(consolation) - 2), len(consolation) - 1)
    entering = [slot for stage in reversed(consolation[: max(feeding, 0)]) for slot in _losers(stage)]
    if not shape.last_chance or len(entering) < 2:
        builder.place_flight(consolation)
        return
    builder.place_flight(consolation, feeding)
    order = standard_order(size_for(len(entering)))  # the byes go to those who lasted longest
    slots = [entering[seed - 1] if seed <= len(entering) else Slot("bye") for seed in order]
    builder.place_flight(builder.knockout(slots, "last_chance"))


def _consolation(builder: _Builder, main: list[Stage], shape: Shape) -> tuple[list[Stage], int]:
    """Its rounds, and how many rounds of the main flight send it all their losers."""
    kind = shape.consolation
    if kind == "none" or len(main) < 2:
        return [], 0
    if kind == "progressive":
        stages = builder.lower(main[:-1], "consolation")
        survivors = _winners(stages[-1]) if stages else _losers(main[0])
        return [*stages, builder.stage(survivors, "consolation", len(stages) + 1)], len(main) - 1
    # A beaten finalist is second, and a beaten semi-finalist may play for third, even if it was their first match.
    by_first_match = kind == "first_match" and len(main) > 2 + shape.third_place
    slots = [Slot("first_loss" if by_first_match else "loser", index) for index in main[0]]
    return builder.knockout(slots, "consolation"), 1
