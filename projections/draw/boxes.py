"""What is written in each box of a bracket."""

from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from roundbook.domain.model.bracket import BYE, OPEN, Drawn, Graph, Node, Resolver, Side
from roundbook.domain.model.matches import FORFEITS, Match, Status
from roundbook.domain.model.phrases import phrase
from roundbook.domain.model.section import Section
from roundbook.domain.pairing.bracket.knockout import LARGEST, Knockout
from roundbook.domain.pairing.bracket.lines import size_for
from roundbook.domain.pairing.bracket.progress import match_at, resolver
from roundbook.domain.pairing.bracket.prospects import awaited, source_of
from roundbook.projections.graphics.matches import MOST_GAMES, match_row
from roundbook.projections.rounds import match_view

_BYE = phrase("drawn.bye", "Bye")
_WINNER = phrase("drawn.winner_of", "Winner of {0}")
_LOSER = phrase("drawn.loser_of", "Loser of {0}")
_IF_NEEDED = phrase("drawn.if_needed", "Only if needed")
_LEVEL = phrase("drawn.level", "Level: a winner is to be named")
_WALKOVER = phrase("drawn.walkover", "Walkover")

Stage = Literal["played", "blank", "draft"]


class BoxSide(Struct, omit_defaults=True, kw_only=True):
    """Fields from `entrant` on are left out when empty."""

    kind: Literal["entrant", "bye", "winner", "loser", "line"]
    name: Annotated[str, Meta(description="The entrant's, or until that is known, where they will come from.")]
    entrant: str = ""
    seed: int = 0
    line: Annotated[int, Meta(description="In the first round, its line of the draw, from 1.")] = 0
    score: str = ""
    games: list[str] = []
    won: bool = False


class Box(Struct, kw_only=True):
    match: Annotated[str, Meta(description="The id that its match has, or will have.")]
    round: int
    status: Annotated[
        Status | Literal["waiting"], Meta(description="`waiting` until its match opens, and `bye` if there is none.")
    ]
    place: Annotated[str, Meta(description="The table or court, while it is to be played.")]
    note: str
    sides: list[BoxSide]


class Filled(NamedTuple):
    graph: Graph
    boxes: dict[int, Box]
    """By node. A second final that turned out to be needless has none."""


def filled(state: Section, stage: Stage = "played") -> Filled | None:
    """`blank` leaves out all results, and before the draw all names. `draft` shows the draft, where there is one."""
    pairing = state.rules.pairing
    if not isinstance(pairing, Knockout) or not (lines := _lines(state, stage)):
        return None
    playing = state.bracket is not None and stage != "blank"
    known = resolver(state) if playing else Resolver(pairing.graph(len(lines)), lines, lambda *_: OPEN)
    seeds = state.bracket.seeds if state.bracket else state.draft.draw.seeds if state.draft and any(lines) else ()
    writer = _Writer(state, known, {number: seed for seed, number in enumerate(seeds, 1)})
    needed = (node for node in known.graph.nodes if node.flight != "second_final" or BYE not in known.sides(node))
    return Filled(known.graph, {n.index: writer.box(n, match_at(state, n) if playing else None) for n in needed})


def _lines(state: Section, stage: Stage) -> tuple[Side, ...]:
    if state.bracket:
        return state.bracket.lines
    if stage == "draft" and state.draft:
        return state.draft.draw.lines()
    field = sum(not each.withdrawn for each in state.roster())
    return (None,) * size_for(field) if stage == "blank" and 2 <= field <= LARGEST else ()


class _Writer:
    def __init__(self, state: Section, known: Resolver, seeds: dict[int, int]) -> None:
        self.state, self.known, self.seeds = state, known, seeds
        self.drawn = state.bracket or Drawn((), dict(state.issued.items()))

    def box(self, node: Node, match: Match | None) -> Box:
        pair = self.known.sides(node)
        box = Box(
            match=self.drawn.match_id(node),
            round=node.round,
            status="bye" if BYE in pair else match.status if match else "waiting",
            place="",
            note=self.state.worded(_IF_NEEDED) if node.flight == "second_final" and not match else "",
            sides=[self._side(node, 0), self._side(node, 1)],
        )
        for side, slot in zip(box.sides, node.slots, strict=True):
            side.line = slot.index + 1 if slot.kind == "line" else 0
        if match and len(match.sides) == 2:
            self._score(box, match)
        return box

    def _side(self, node: Node, at: int) -> BoxSide:
        state, side = self.state, self.known.sides(node)[at]
        if side:
            return BoxSide(
                kind="entrant", name=state.name_of(side), entrant=state.id_of(side), seed=self.seeds.get(side, 0)
            )
        if side == BYE:
            return BoxSide(kind="bye", name=state.worded(_BYE))
        slot, graph = source_of(self.known, node, at), self.known.graph
        if slot.kind == "line":
            return BoxSide(kind="line", name="")
        source, words = graph.nodes[slot.index], _WINNER if slot.kind == "winner" else _LOSER
        if slot.kind == "first_loss" and BYE in self.known.sides(source):
            name = state.worded(awaited(self.known, self.drawn, node, at))
        else:
            name = state.worded(words(self.drawn.match_id(source)))
        return BoxSide(kind="winner" if slot.kind == "winner" else "loser", name=name)

    def _score(self, box: Box, match: Match) -> None:
        """A match may have its sides the other way round from its box, as when colours are reversed."""
        view = match_view(self.state, match)
        row = match_row(self.state, view, swapped=view.sides[0] != box.sides[0].entrant)
        for side, hand in zip(box.sides, ("left", "right"), strict=True):
            side.name, side.score, side.won = row[f"{hand}_name"], row[f"{hand}_score"], side.entrant == view.winner
            side.games = [text for game in range(1, MOST_GAMES + 1) if (text := row[f"{hand}_game_{game}"])]
        if match.status != "finished":
            box.place, box.note = row["place"], view.rulings if match.status == "pending" else row["note"]
        elif match.result in FORFEITS:
            box.note = self.state.worded(_WALKOVER) if view.winner else row["note"]
        elif view.facts.get("retired") is not None:
            box.note = row["note"]
        else:
            box.note = view.rulings if view.winner else self.state.worded(_LEVEL)
