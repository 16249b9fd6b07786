"""What the flights and the stages of a bracket are called."""

import re

from roundbook.domain.model.bracket import Flight, Graph, Node
from roundbook.domain.model.matches import Match, Round
from roundbook.domain.model.phrases import Phrase, Words, phrase
from roundbook.domain.model.section import Section
from roundbook.domain.pairing.bracket.progress import drawn_in, node_of

SHORT_ROUND = phrase(
    "round.short", "R{0}", note="Round 3, or its half 3a, where there is room for only a letter or two."
)

FLIGHTS: dict[Flight, Phrase] = {
    "main": phrase("bracket.flight.main", "Main draw"),
    "lower": phrase("bracket.flight.lower", "Lower bracket"),
    "final": phrase("bracket.flight.final", "Grand final"),
    "second_final": phrase("bracket.flight.second_final", "Second final"),
    "third_place": phrase("bracket.flight.third_place", "Third place"),
    "places": phrase("bracket.flight.places", "Places"),
    "consolation": phrase("bracket.flight.consolation", "Consolation"),
    "last_chance": phrase("bracket.flight.last_chance", "Last chance"),
}
_FROM_THE_END = (
    phrase("bracket.stage.final", "Final"),
    phrase("bracket.stage.semi", "Semi-final"),
    phrase("bracket.stage.quarter", "Quarter-final"),
    phrase("bracket.stage.last_16", "Round of 16", note="The stage with 16 entrants and 8 matches."),
    phrase("bracket.stage.last_32", "Round of 32", note="The stage with 32 entrants and 16 matches."),
    phrase("bracket.stage.last_64", "Round of 64", note="The stage with 64 entrants and 32 matches."),
    phrase("bracket.stage.last_128", "Round of 128", note="The stage with 128 entrants and 64 matches."),
)
_ROUND_OF = phrase("bracket.stage.round_of", "Round of {0}")
_UPPER = phrase("bracket.stage.upper", "Upper bracket")
_ROUND_IN = phrase("bracket.stage.round_in", "{0}, round {1}")
_FINAL_OF = phrase("bracket.stage.final_of", "{0}, final")
_PLACES = phrase("bracket.stage.places", "Places {0}–{1}")


def flight_title(graph: Graph, flight: Flight) -> Phrase:
    return _UPPER if flight == "main" and "final" in graph.stages else FLIGHTS[flight]


def stage_title(graph: Graph, node: Node) -> Phrase:
    """Such as `Semi-final`, `Lower bracket, round 2` or `Places 5–8`."""
    if node.flight in ("final", "second_final", "third_place"):
        return FLIGHTS[node.flight]
    if node.flight == "places":
        return _PLACES(node.best, node.best + (graph.lines >> (node.stage - 1)) - 1)
    left = graph.stages[node.flight] - node.stage
    if node.flight == "main" and "final" not in graph.stages:
        return _FROM_THE_END[left] if left < len(_FROM_THE_END) else _ROUND_OF(2 << left)
    flight = flight_title(graph, node.flight)
    return _ROUND_IN(flight, node.stage) if left else _FINAL_OF(flight)


def match_stage(state: Section, match: Match) -> Words:
    """The stage of a knockout that a match belongs to. Any other match has none."""
    node = node_of(state, match)
    return stage_title(drawn_in(state)[1], node) if node else ""


def short_round(state: Section, label: str) -> str:
    """A label for showing. Views give `R3a` in every language, since programs take it apart."""
    found = re.fullmatch(r"R(\d+[a-h]?)", label)
    return state.worded(SHORT_ROUND(found[1])) if found else label


def round_label(state: Section, played: Round | None) -> str:
    """`R3`, or a knockout's stage. Where an upper and a lower bracket share a round, neither names it."""
    if played is None or state.bracket is None:
        return played.label if played else ""
    graph = drawn_in(state)[1]
    first, last = graph.at[played.number, 1], graph.last_in[played.number]
    return played.label if first.flight != last.flight == "lower" else state.worded(stage_title(graph, first))
