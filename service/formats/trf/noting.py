"""Finds what a reader of a TRF that we wrote would get wrong, by reading it."""

from collections.abc import Iterator, Mapping
from copy import copy
from typing import Literal

from roundbook.domain.catalog import PRESETS, RULEBOOK
from roundbook.domain.model.cards import Card, Kind
from roundbook.domain.ranking.ranker import Ranking
from roundbook.domain.ranking.recorded import LOTS, PLAYOFF
from roundbook.service.formats.trf.inference import status_without_result, withdrawn_after
from roundbook.service.formats.trf.mending import mend
from roundbook.service.formats.trf.notes import Notes, Status
from roundbook.service.formats.trf.records import read_records
from roundbook.service.formats.trf.settings import noted_settings, rules_for
from roundbook.service.formats.trf.system import preset_for
from roundbook.service.formats.trf.team_report import team_event, team_rules

STATUSES: dict[Kind, Status] = {Kind.OPEN: "pending", Kind.POSTPONED: "postponed", Kind.ADJOURNED: "adjourned"}


def notes_on(
    text: str,
    ranking: Ranking,
    cards: Mapping[int, Card],
    numbers: Mapping[int, int],
    notes: Notes,
) -> Notes:
    """The notes that make `text` give `ranking` again. `numbers` gives each entrant's start number in the text."""
    state = ranking.field.state
    report, paired = read_records(text), len(state.rounds)
    notes.rounds = paired if report.paired_rounds() < paired else 0
    report.notes, own = copy(notes), state.rules.document
    # From a TRF16 without these, a reader would have to guess the teams' boards and byes.
    always = ("pairing", "boards", "board_colours", "ranked_by") if report.for_teams else ()
    report.notes.rules = {key: own[key] for key in always}
    if report.for_teams:
        event = team_event(report)
        report, preset, rules = event.report, event.preset, team_rules(event)
    else:
        mend(report)
        preset = preset_for(report)
        rules = rules_for(report, preset)
    read = RULEBOOK.compose(PRESETS[preset].rules | rules)
    round_robin, unsaid = not read.pairing.needs_results, object()
    notes.rules = {
        key: own[key]
        for key in noted_settings(state.rules)
        if own[key] != read.document.get(key, unsaid) or (key in always and not report.teams)
    }
    if notes.rules.get("board_order") == "roster":  # The line-ups do not keep the order of a roster that has changed.
        del notes.rules["board_order"]
    for entrant, number in numbers.items():
        left = state.entrants[entrant].withdrawn_after
        inferred = withdrawn_after(report, report.players[number], paired, round_robin)
        if left != inferred and (left is None or inferred is None or state.rules.general.losses):
            notes.withdrawn[number] = left
        for entry in cards[entrant].entries:
            status = STATUSES.get(entry.kind)
            if status and entry.side == 0 and status != status_without_result(entry.round, paired, round_robin):
                notes.unfinished.setdefault(entry.round, {})[number] = status
            if entry.match and state.rules.general.losses and state.matches[entry.match].named_winner == entrant:
                notes.winners.setdefault(entry.round, []).append(number)
            # Only a round robin's rests and an elimination's order tell an absence from a zero-point bye.
            if (round_robin and entry.kind in (Kind.ABSENT, Kind.ZERO_BYE)) or (
                state.rules.general.losses and entry.kind is Kind.ABSENT
            ):
                notes.absent.setdefault(entry.round, []).append(number)
        if not report.adjustments:
            notes.adjustments += [(each.round, number, int(each.points)) for each in cards[entrant].adjustments]
    notes.orders = [(kind, [numbers[each] for each in order]) for kind, order in _orders_in_force(ranking)]
    return notes


def _orders_in_force(ranking: Ranking) -> Iterator[tuple[Literal["lots", "playoff"], list[int]]]:
    """The lots and play-offs that settle a tie or may yet do so, in the order in which the ranking applies them."""
    state, field = ranking.field.state, set(ranking.field.cards)
    for criterion in (each for each in ranking.criteria if each in (LOTS, PLAYOFF)):
        ties = ranking.ties_before(criterion)
        for order in (each for each in state.orders if each.kind == criterion.key):
            named = field.intersection(order.entrants)
            if criterion == LOTS:
                in_force = named == field or any(map(named.issuperset, ties))
            else:
                in_force = order.round == len(state.rounds) and any(map(named.issubset, ties))
            if in_force and len(named) > 1:
                yield order.kind, [each for each in order.entrants if each in named]
