"""The draft of the next round, with what a director should look at before publishing it."""

from typing import Annotated

from msgspec import Meta, Struct

from roundbook.domain.commands.attendance import excuse
from roundbook.domain.commands.bracket_warnings import about_the_draft
from roundbook.domain.commands.clock.phase import phase
from roundbook.domain.commands.drafting import to_be_paired
from roundbook.domain.commands.warnings import running_out
from roundbook.domain.model.groups import group_name
from roundbook.domain.model.in_play import current_round, would_be_ahead
from roundbook.domain.model.matches import Match
from roundbook.domain.model.numbers import shown
from roundbook.domain.model.refusal import Unknown
from roundbook.domain.model.section import Draft, Section
from roundbook.domain.ranking.ranker import Ranking
from roundbook.projections.people import Who, who
from roundbook.projections.rounds import SittingView, in_table_order, match_view
from roundbook.projections.standings import Number


class DraftMatch(Struct, kw_only=True):
    table: int | None
    court: str | None
    sides: list[str]
    names: list[str]
    scores: list[Number]
    reason: str
    sittings: list[SittingView]
    group: int | None


class DraftView(Struct, kw_only=True):
    position: int
    round: int
    draft: Annotated[
        int, Meta(description="The position at which it was paired, which `publish_round` takes as a guard.")
    ]
    by_hand: bool
    notes: Annotated[list[str], Meta(description="Compromises, assumptions, and what has changed since it was paired.")]
    warnings: Annotated[
        list[str], Meta(description="Trouble that it leads to, such as a next round that cannot be paired.")
    ]
    unpaired: Annotated[list[Who], Meta(description="Those who could play but are not in it.")]
    matches: list[DraftMatch]
    groups: Annotated[
        dict[str, list[Who]], Meta(description="The groups by name, if this draft makes or adds to them.")
    ]


def draft_view(state: Section) -> DraftView:
    draft = state.draft
    if draft is None:
        raise Unknown("no_draft", f"There is no draft to see. Pair round {len(state.rounds) + 1} first.")
    ranking, drawn = Ranking(state), draft.draw.entrants()
    matches = in_table_order([Match.of(each, draft.round, 0, draft.position) for each in draft.draw.fixtures])
    return DraftView(
        position=state.position,
        round=draft.round,
        draft=draft.position,
        by_hand=draft.by_hand,
        notes=_notes(state, draft),
        warnings=[*running_out(state), *about_the_draft(state)],
        unpaired=[who(state, number) for number in to_be_paired(state, ranking) if number not in drawn],
        matches=[_draft_match(ranking, match) for match in matches],
        groups={group_name(at): [who(state, each) for each in own] for at, own in enumerate(draft.draw.groups)},
    )


def _draft_match(ranking: Ranking, match: Match) -> DraftMatch:
    state, cards = ranking.field.state, ranking.field.cards
    view = match_view(state, match)
    return DraftMatch(
        table=view.table,
        court=view.court,
        sides=view.sides,
        names=view.names,
        scores=[shown(cards[side].score) if side in cards else 0 for side in match.sides],
        reason=state.worded(match.reason),
        sittings=view.sittings,
        group=view.group,
    )


def _notes(state: Section, draft: Draft) -> list[str]:
    notes = [state.worded(note) for note in draft.draw.notes]
    notes += [f"Taken as postponed: {state.title_of(state.matches[each])}." for each in draft.assumed]
    for number in sorted(draft.draw.entrants() if state.rules.pairing.graph(2) else draft.draw.expected()):
        if why := excuse(state.entrants[number], draft.round):
            notes.append(f"{state.name_of(number)} {why}. Pair again, or swap them out.")
    if state.rules.pairing.needs_results and any(each.position > draft.position for each in state.matches.values()):
        notes.append("A result has changed since this draft was made. Pair again to take it into account.")
    played = current_round(state)
    if played and would_be_ahead(state, state.time):
        notes.append(f"{played.label} stays on the screens, with its clock, until it is over.")
    elif played and phase(state, state.time) in ("running", "paused", "overtime"):
        notes.append(f"{played.label} is still in play, and publishing this round resets its clock.")
    return notes
