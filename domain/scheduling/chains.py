"""How much play must still follow a match, one match after another. The longest chain is first in the order of play.

A chain follows from the shape of the draws and the planned lengths, so the order does not shuffle as results come in.
"""

from collections.abc import Mapping
from functools import lru_cache

from roundbook.domain.model.bracket import Graph
from roundbook.domain.model.courts import MINUTE, Courts
from roundbook.domain.model.matches import Match
from roundbook.domain.model.memory import remembered
from roundbook.domain.model.section import Section
from roundbook.domain.model.stages import Source
from roundbook.domain.pairing.bracket.lines import size_for


@lru_cache(maxsize=64)
def _depths(graph: Graph) -> list[int]:
    """For each node, the most matches on any way from it to the end, with its own."""
    depths = [1] * len(graph.nodes)
    for node in reversed(graph.nodes):
        depths[node.index] += max((depths[fed.index] for fed in graph.feeds[node.index]), default=0)
    return depths


class Chains:
    """One section's chains, in minutes. `field` is how many entrants it has, or will have once they have qualified."""

    def __init__(self, state: Section, courts: Courts, index: int, field: int) -> None:
        self.index, self.field, self._drawn = index, field, state.bracket
        use, pairing = state.rules.sport.court_use, state.rules.pairing
        self.step = (courts.planned_length(state.id, use) + courts.rest_after(use, False)) // MINUTE
        self.graph = pairing.graph(len(state.bracket.lines) if state.bracket else size_for(field))
        planned = max(_depths(self.graph)) if self.graph else _rounds_of(state, field)
        self.rounds, self.open_ended = max(planned, len(state.rounds)), not planned and field > 1
        self.tail = 0
        """The longest chain in the sections that this one feeds."""

    @property
    def key(self) -> tuple[int, ...]:
        return self.index, self.field, self.rounds, self.tail

    def of_round(self, number: int) -> int:
        return (self.rounds - number + 1) * self.step + self.tail

    def of_node(self, index: int) -> int:
        assert self.graph
        return _depths(self.graph)[index] * self.step + self.tail

    def of_match(self, match: Match) -> int:
        if self.graph and self._drawn:
            return self.of_node(self.graph.at[self._drawn.place_of(match.id)].index)
        return self.of_round(match.round)


def _rounds_of(state: Section, field: int) -> int:
    def count() -> int:
        pairing = state.rules.pairing
        return pairing.total_rounds(state) or (0 if pairing.needs_results else field - 1 + field % 2)

    return remembered(("rounds", len(state.rounds), field), (state.entrants, state.rules), count)


def feeders_of(state: Section) -> tuple[str, ...]:
    """The sections whose qualifiers this one still waits for."""
    link = state.led_from
    return (link.source.section,) if link and link.position is None and not state.rounds else ()


def _field_of(state: Section, states: Mapping[str, Section]) -> int:
    """Its entrants, with those who have yet to qualify."""
    own = remembered("field", (state.entrants,), lambda: sum(not each.withdrawn for each in state.roster()))
    if not (state.led_from and feeders_of(state)) or (origin := states.get(state.led_from.source.section)) is None:
        return own
    field = _field_of(origin, {key: each for key, each in states.items() if key != state.id})
    groups = max(len(origin.rules.pairing.divisions), 1)

    def taken(source: Source) -> int:
        first, last = source.span
        return max(0, min(last * groups + source.best, field) - (first - 1) * groups)

    if state.led_from.source.rest:
        return own + max(0, field - sum(taken(link.source) for link in origin.leads_to if not link.source.rest))
    return own + taken(state.led_from.source)


def chains_of(states: Mapping[str, Section], courts: Courts) -> dict[str, Chains]:
    chains = {key: Chains(each, courts, n, _field_of(each, states)) for n, (key, each) in enumerate(states.items())}
    # A section is added after those that feed it.
    for key, state in reversed(list(states.items())):
        for source in filter(None, map(chains.get, feeders_of(state))):
            source.tail = max(source.tail, chains[key].of_round(1))
    return chains
