"""What a knockout's referee should hear. `warnings.py` says when each is looked into."""

from collections.abc import Iterator, Sequence

from roundbook.domain.commands.attendance import Reinstated, expected
from roundbook.domain.commands.entries import EnteredLate
from roundbook.domain.commands.results import ResultCorrected, ResultRecorded
from roundbook.domain.commands.setup import RulesChanged
from roundbook.domain.model.messages import Event
from roundbook.domain.model.section import Section
from roundbook.domain.model.words import listed
from roundbook.domain.pairing.bracket.progress import decision_of, drawn_in, node_of


def about_the_draft(state: Section, events: Sequence[Event] = ()) -> Iterator[str]:
    """Once published, a draw takes a newcomer only on a bye's line or in someone's place."""
    if state.draft is None or not state.rules.pairing.graph(2):
        return
    drawn = state.draft.draw.entrants()
    waiting = [each.number for each in state.roster() if not each.withdrawn and not expected(state, each)]
    if absent := [number for number in waiting if number not in drawn]:
        yield f"Not checked in, and so not in the draw: {state.names_of(absent)}."
    if gone := [number for number in waiting if number in drawn]:
        yield f"In the draw, but not checked in: {state.names_of(gone)}."
    for fixture in state.draft.draw.fixtures:
        if tuple(sorted(fixture.sides)) in state.apart:
            yield f"{state.names_of(fixture.sides)} were to be kept apart, and meet at once. Move one to another line."


def without_a_line(state: Section, events: Sequence[EnteredLate | Reinstated]) -> Iterator[str]:
    for event in events if state.bracket else ():
        if event.entrant not in drawn_in(state)[0].lines:
            name = state.name_of(event.entrant)
            yield f"{name} is not in the draw. They can take a bye's line, or that of someone who has not played."


def retired_but_still_in(state: Section, events: Sequence[ResultRecorded | ResultCorrected]) -> Iterator[str]:
    """Whether they are fit for the lower bracket or the consolation is for the referee to say."""
    for match in (state.matches[event.match] for event in events if state.bracket):
        node = node_of(state, match) if match.status == "finished" else None
        if node and node.index in drawn_in(state)[1].loser_to and node.flight != "final":
            retired = state.sport_of(match).facts(match).get("retired") is not None
            loser = decision_of(state, match).loser if retired else None
            if loser and not state.entrants[loser].withdrawn:
                yield f"{state.name_of(loser)} retired, but is not out of the draw. If they cannot play, withdraw them."


def opened_in_another_format(state: Section, events: Sequence[RulesChanged]) -> Iterator[str]:
    if state.bracket is None or not any("stage_formats" in event.changed for event in events):
        return
    graph, format_at = drawn_in(state)[1], state.rules.pairing.format_at
    kept = [m for m in state.open_matches() if (at := node_of(state, m)) and format_at(graph, at) != (m.format or {})]
    if kept:
        mend = f"To change them too, save the rules again from round {kept[0].round}."
        yield f"These matches keep the format in which they opened: {listed(m.id for m in kept)}. {mend}"
