"""Why one entrant stands above another, down to each term and the event behind it."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from roundbook.domain.model.criterion import Criterion
from roundbook.domain.model.numbers import Exact, shown
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.section import Section
from roundbook.domain.model.words import listed
from roundbook.domain.model.working import Term
from roundbook.domain.ranking.common import SCORE
from roundbook.domain.ranking.ranker import Ranking, Step
from roundbook.projections.audit.past import Past, Source
from roundbook.projections.figures import plain
from roundbook.projections.standings import Number, ranking_of


class TermView(Struct, kw_only=True):
    text: str
    value: Number | None
    counted: bool
    round: int | None
    opponent: str | None
    match: str | None
    positions: tuple[int, ...]
    """The events behind it, which `sources` tells."""
    parts: list["TermView"]


class WorkingView(Struct):
    entrant: str
    value: Number | None
    rule: str
    method: str
    terms: list[TermView]


class StepView(Struct):
    key: str
    title: str
    decides: bool
    tied: int
    """How many were level when this criterion's turn came."""
    workings: list[WorkingView]


class Placed(Struct):
    entrant: str
    name: str
    rank: int | None


class Why(Struct, kw_only=True):
    position: int
    after_round: int
    summary: str
    entrants: list[Placed]
    """The higher first."""
    decided_by: str | None
    steps: list[StepView]
    sources: list[Source]


def why(
    past: Past,
    first: str,
    second: str | None = None,
    *,
    at: int | None = None,
    after_round: int | None = None,
    tiebreaks: Sequence[str] | None = None,
) -> Why:
    """Without a `second`, the comparison is with the entrant just above, or for the leader just below."""
    state = past.state(at)
    ranking = ranking_of(state, after_round, tiebreaks)
    pair = _pair(ranking, first, second)
    steps = [step for step in ranking.steps(*pair) if _has_say(ranking, step.criterion, pair)]
    decider = next((step.criterion for step in steps if len(set(_values(ranking, step.criterion, pair))) > 1), None)
    views = [_step(ranking, step, pair, step.criterion == decider) for step in steps]
    terms = [term for view in views for working in view.workings for term in working.terms]
    return Why(
        position=state.position,
        after_round=ranking.field.rounds,
        summary=_summary(ranking, pair, [step.criterion for step in steps], decider),
        entrants=[Placed(state.id_of(each), state.name_of(each), ranking.place_of(each).rank) for each in pair],
        decided_by=decider.key if decider else None,
        steps=views,
        sources=past.sources(_positions(terms)),
    )


def _pair(ranking: Ranking, first: str, second: str | None) -> tuple[int, int]:
    state = ranking.field.state
    if second is not None:
        lines = [ranking.index[number] for number in state.numbers((first, second), "b")]
    elif len(ranking.places) < 2:
        raise Refused("nobody_to_compare", "There is nobody else in the table to compare with.", "b")
    else:
        line = ranking.index[state.entrant(first, "a").number]
        divisions = [ranking.field.cards[place.entrant].division for place in ranking.places]
        leads = line == 0 or (divisions[line - 1] != divisions[line] and line + 1 < len(divisions))
        lines = [line, line + 1 if leads else line - 1]
    return ranking.places[min(lines)].entrant, ranking.places[max(lines)].entrant


def _values(ranking: Ranking, criterion: Criterion, pair: tuple[int, int]) -> list[Exact | None]:
    return [ranking.value(criterion, number) for number in pair]


def _has_say(ranking: Ranking, criterion: Criterion, pair: tuple[int, int]) -> bool:
    """Lots that were never drawn, and the like, are not worth a line."""
    return criterion.column or _values(ranking, criterion, pair) != [None, None]


def _title(state: Section, criterion: Criterion) -> str:
    return state.rules.sport.score_title if criterion == SCORE else criterion.title


def _summary(ranking: Ranking, pair: tuple[int, int], criteria: list[Criterion], decider: Criterion | None) -> str:
    state = ranking.field.state
    upper, lower = map(state.name_of, pair)
    if not criteria:
        unplaced = [
            f"no place is given to {state.name_of(number)}, because {no_place.reason}"
            for number in pair
            if (no_place := ranking.field.cards[number].no_place)
        ]
        if unplaced:
            return f"{upper} and {lower} are not compared: {'; '.join(unplaced)}."
        return f"{upper} and {lower} are not compared: they are ranked in different divisions."
    level = listed(
        (
            f"{_title(state, each)}{'' if each.relative else f' ({_figures(ranking, each, pair)[0]})'}"
            for each in criteria
            if each != decider and _values(ranking, each, pair) != [None, None]
        ),
        most=20,
    )
    if decider is None:
        return f"{upper} and {lower} share place {ranking.place_of(pair[0]).rank}: they are level on {level}."
    figures = ", {} to {}".format(*_figures(ranking, decider, pair)) if decider.column or decider == SCORE else ""
    return (
        f"{upper} is above {lower} on {_title(state, decider)}{figures}{f'; they are level on {level}' * bool(level)}."
    )


def _figures(ranking: Ranking, criterion: Criterion, pair: tuple[int, int]) -> list[str]:
    """Both values as the table has them, or with more decimals if it takes those to tell them apart."""
    values = _values(ranking, criterion, pair)
    as_posted = [2] if criterion == SCORE else []
    for decimals in (*as_posted, 4, 8, 12):
        figures = ["none" if value is None else plain(shown(value, criterion.scale, decimals)) for value in values]
        if len(set(figures)) == len(set(values)):
            break
    return figures


def _step(ranking: Ranking, step: Step, pair: tuple[int, int], decides: bool) -> StepView:
    state, criterion, workings = ranking.field.state, step.criterion, []
    for number in pair:
        working = criterion.working(ranking.field, number, step.group)
        value = None if working.value is None else shown(working.value, criterion.scale)
        terms = [_term(state, term, criterion.scale) for term in working.terms]
        workings.append(WorkingView(state.id_of(number), value, state.worded(working.rule), working.method, terms))
    return StepView(criterion.key, _title(state, criterion), decides, len(step.group), workings)


def _term(state: Section, term: Term, scale: int) -> TermView:
    return TermView(
        text=state.worded(term.label, term.round),
        value=None if term.value is None else shown(term.value, term.scale or scale),
        counted=term.counted,
        round=term.round,
        opponent=None if term.opponent is None else state.id_of(term.opponent),
        match=term.match,
        positions=term.positions,
        parts=[_term(state, part, term.scale or scale) for part in term.parts],
    )


def _positions(terms: list[TermView]) -> Iterator[int]:
    for term in terms:
        yield from term.positions
        yield from _positions(term.parts)
