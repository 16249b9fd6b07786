"""How far a section's bracket has come, read from its matches."""

from msgspec.structs import replace

from roundbook.domain.model.bracket import BYE, OPEN, Decision, Drawn, Graph, Node, Resolver
from roundbook.domain.model.matches import FORFEITS, Match
from roundbook.domain.model.section import Section


def drawn_in(state: Section) -> tuple[Drawn, Graph]:
    """The published draw of a section that has one, and its graph."""
    assert state.bracket is not None
    graph = state.rules.pairing.graph(len(state.bracket.lines))
    assert graph is not None
    return state.bracket, graph


def node_of(state: Section, match: Match) -> Node | None:
    """The place of a match in the section's bracket, if it has one. A match of a draft or a cancelled draw has none."""
    if state.bracket is None:
        return None
    return drawn_in(state)[1].at.get(state.bracket.place_of(match.id))


def with_stage_format(state: Section, match: Match) -> Match:
    """A match that is opening, in the format that the rules give its stage. It keeps that whatever they say later."""
    if state.bracket is None:
        return match
    drawn, graph = drawn_in(state)
    node = graph.at.get(drawn.place_of(match.id))
    own = node and state.rules.pairing.format_at(graph, node)
    return replace(match, format=own) if own else match


def with_stage_formats_from(state: Section, first: int) -> Section:
    """Give the matches that are already open, from a round on, the formats of the present rules."""
    for played in state.rounds[first - 1 :] if state.bracket and state.rules.pairing.graph(2) else ():
        for match in state.matches_of(played):
            state = state.with_match(with_stage_format(state, replace(match, format=None)))
    return state


def match_at(state: Section, node: Node) -> Match | None:
    match = state.matches.get(state.bracket.match_id(node)) if state.bracket else None
    return match if match and match.status != "cancelled" else None


def decision_of(state: Section, match: Match) -> Decision:
    """A level match is open until its winner is declared. A side that did not turn up goes on as a bye."""
    if match.status != "finished" or match.result is None:
        return OPEN
    if match.result in FORFEITS:
        came = [side for side, present in zip(match.sides, FORFEITS[match.result], strict=True) if present]
        return Decision(came[0] if came else BYE, BYE)
    entries = state.sport_of(match).entries(state, match, {})
    won = [side for side, entry in zip(match.sides, entries, strict=True) if entry.outcome == "win"]
    winner = won[0] if len(won) == 1 else match.named_winner
    return OPEN if winner is None else Decision(winner, sum(match.sides) - winner)


def resolver(state: Section, rounds: int | None = None, *, trusting: bool = False) -> Resolver:
    """With `rounds`, later results are left out. With `trusting`, an open or finished match is taken to have the right
    sides, so that asking about one node costs the same in a draw of any size.
    """
    drawn, graph = drawn_in(state)
    known: dict[int, Decision | None] = {}

    def decided(node: Node, first: int, second: int) -> Decision:
        match = match_at(state, node) if rounds is None or node.round <= rounds else None
        return decision_of(state, match) if match and set(match.sides) == {first, second} else OPEN

    def played(node: Node) -> Decision | None:
        if node.index not in known:
            match = match_at(state, node) if trusting else None
            known[node.index] = decision_of(state, match) if match and match.status != "bye" else None
        return known[node.index]

    return Resolver(graph, drawn.lines, decided, lambda *entry: entry not in drawn.declined, played)
