"""A knockout as a whole tree, with the matches that are still to come."""

import itertools
from typing import Annotated, Any, Literal, get_args

from msgspec import Meta, Struct

from roundbook.domain.commands.rounds import RoundPublished
from roundbook.domain.model.bracket import BYE, Flight, Node, Resolver
from roundbook.domain.model.matches import Status
from roundbook.domain.model.messages import Stamp
from roundbook.domain.model.refusal import Unknown
from roundbook.domain.model.section import Section
from roundbook.domain.model.titles import titled
from roundbook.domain.pairing.bracket.places import progress_of
from roundbook.domain.pairing.bracket.progress import drawn_in, match_at, resolver
from roundbook.domain.pairing.bracket.prospects import awaited
from roundbook.domain.pairing.bracket.titles import flight_title, stage_title
from roundbook.domain.ranking.ranker import Ranking
from roundbook.projections.people import who
from roundbook.projections.rounds import match_view


class BracketSide(Struct, omit_defaults=True, kw_only=True):
    """Fields from `bye` on are left out when empty or false."""

    entrant: Annotated[str | None, Meta(description="Null for a bye, and while it is not known.")]
    name: Annotated[str, Meta(description="Empty unless there is an entrant.")]
    bye: bool = False
    awaits: Annotated[str, Meta(description="While it is not known, such as `the winner of Berg v Cho`.")] = ""
    seed: int | None = None
    club: str = ""
    federation: str = ""
    line: Annotated[int | None, Meta(description="In the first round, its line of the draw, from 1.")] = None
    winner_of: Annotated[str | None, Meta(description="The match whose winner comes here.")] = None
    loser_of: Annotated[str | None, Meta(description="The match whose loser comes here.")] = None
    won: bool = False
    place: Annotated[int | None, Meta(description="Their place, if they go no further from here.")] = None


class BracketMatch(Struct, omit_defaults=True, kw_only=True):
    """Fields from `result` on are left out when empty."""

    match: Annotated[str, Meta(description="The id that it has, or will have when it opens.")]
    status: Annotated[
        Status | Literal["waiting", "level", "unneeded"],
        Meta(description="Also `waiting` for a side, `level` until a winner is declared, and `unneeded` by anyone."),
    ]
    sides: list[BracketSide]
    result: Annotated[str | None, Meta(description="With the first of these sides first.")] = None
    rulings: str = ""
    facts: dict[str, Any] = {}
    table: int | None = None
    court: str | None = None
    winner_to: str | None = None
    loser_to: str | None = None


class BracketStage(Struct):
    title: str
    round: int
    matches: Annotated[list[BracketMatch], Meta(description="From the top of the sheet down.")]


class BracketFlight(Struct):
    flight: Flight
    title: str
    stages: list[BracketStage]


class BracketView(Struct, kw_only=True):
    position: int
    lines: Annotated[int, Meta(description="The size of the draw. It is 0, with no flights, until one is published.")]
    champion: str | None
    table_title: str
    flights: list[BracketFlight]


def bracket_view(state: Section) -> BracketView:
    view = BracketView(
        position=state.position,
        lines=0,
        champion=None,
        table_title=state.worded(titled(state.rules.sport.table_title)),
        flights=[],
    )
    if state.bracket is None:
        return view
    tree = _Tree(state, resolver(state))
    graph = tree.known.graph
    view.lines = graph.lines
    view.champion = next(
        (state.id_of(n) for n, at in tree.progress.items() if at.place == 1 and at.fate in ("won", "unopposed")), None
    )
    for flight in sorted(graph.stages, key=get_args(Flight).index):
        own = sorted((node for node in graph.nodes if node.flight == flight), key=_stage_of)
        stages = [tree.stage(list(nodes)) for _, nodes in itertools.groupby(own, _stage_of)]
        view.flights.append(BracketFlight(flight, state.worded(flight_title(graph, flight)), stages))
    return view


def draft_bracket(state: Section) -> BracketView:
    """The tree as it would be if the draft were published."""
    draft, pairing = state.draft, state.rules.pairing
    if draft is None or not pairing.graph(2):
        raise Unknown("no_draft", "There is no draft of a knockout's draw to see. Make the draw first.")
    pairing.check_lines(draft.draw)
    published = RoundPublished(draft.round, draft.draw, draft.position)
    return bracket_view(published.apply(state, Stamp(state.position, state.time, "")))


def _stage_of(node: Node) -> tuple[int, int]:
    return node.stage, node.best


class _Tree:
    def __init__(self, state: Section, known: Resolver) -> None:
        self.state, self.known, self.drawn = state, known, drawn_in(state)[0]
        self.seeds = {number: seed for seed, number in enumerate(self.drawn.seeds, 1)}
        self.ranking = Ranking(state)
        self.progress = self.ranking.field.shared(progress_of)

    def stage(self, nodes: list[Node]) -> BracketStage:
        title = self.state.worded(stage_title(self.known.graph, nodes[0]))
        return BracketStage(title, nodes[0].round, [self._match(node) for node in nodes])

    def _match(self, node: Node) -> BracketMatch:
        graph, sides, match = self.known.graph, self.known.sides(node), match_at(self.state, node)
        ahead = (graph.winner_to.get(node.index), graph.loser_to.get(node.index))
        view = BracketMatch(
            match=self.drawn.match_id(node),
            status="waiting" if BYE not in sides else "bye" if sides != (BYE, BYE) else "unneeded",
            sides=[self._side(node, 0), self._side(node, 1)],
        )
        view.winner_to, view.loser_to = (self.drawn.match_id(each) if each else None for each in ahead)
        if node.flight == "second_final" and BYE in sides:
            view.status = "unneeded"
        if match and len(match.sides) == 2:
            shown = match_view(self.state, match if match.sides == sides else self.state.turned(match))
            level = match.status == "finished" and self.known.decision(node).winner is None
            view.status, view.result, view.rulings = "level" if level else match.status, shown.result, shown.rulings
            view.facts, view.table, view.court = shown.facts, shown.table, shown.court
        return view

    def _side(self, node: Node, at: int) -> BracketSide:
        state, number, slot = self.state, self.known.sides(node)[at], node.slots[at]
        side = BracketSide(entrant=None, name="", bye=number == BYE)
        if number is None:
            side.awaits = state.worded(awaited(self.known, self.drawn, node, at))
        elif number != BYE:
            person = who(state, number)
            side.entrant, side.name = person.entrant, state.name_of(number, node.round)
            side.seed, side.club, side.federation = self.seeds.get(number), person.club, person.federation
            side.won = self.known.decision(node).winner == number
            if (last := self.progress[number]).node is node and last.fate != "in":
                side.place = self.ranking.place_of(number).rank
        if slot.kind == "line":
            side.line = slot.index + 1
        elif slot.kind == "winner":
            side.winner_of = self.drawn.match_id(self.known.graph.nodes[slot.index])
        elif slot.kind != "bye":
            side.loser_of = self.drawn.match_id(self.known.graph.nodes[slot.index])
        return side
