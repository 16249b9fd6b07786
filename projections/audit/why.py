"""Why one entrant stands above another, down to each term and the event behind it."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec import Meta, Struct

from roundbook.domain.model.criterion import Criterion
from roundbook.domain.model.numbers import Exact, shown
from roundbook.domain.model.phrases import Phrase, Words, all_of, joined, phrase
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.section import Section
from roundbook.domain.model.titles import titled
from roundbook.domain.model.working import Term
from roundbook.domain.ranking.common import SCORE
from roundbook.domain.ranking.ranker import Ranking, Step
from roundbook.projections.audit.past import Past, Source
from roundbook.projections.figures import plain
from roundbook.projections.qualification import why_qualified
from roundbook.projections.standings import Number, other_table, ranking_of

_NO_PLACE = phrase("why.no_place", "no place is given to {0:name}, because {1}")
_NOT_COMPARED = phrase("why.not_compared", "{0:name} and {1:name} are not compared: {2}.")
_DIVISIONS = phrase("why.divisions", "they are ranked in different divisions")
_AT = phrase("why.at", "{0} ({1:figure})")
_SHARED = phrase("why.shared", "{0:name} and {1:name} share place {2}: they are level on {3}.")
_MARGIN = phrase("why.margin", "{0}, {1:figure} to {2:figure}")
_ABOVE_LEVEL = phrase("why.above_level", "{0:name} is above {1:name} on {2}; they are level on {3}.")
_ABOVE = phrase("why.above", "{0:name} is above {1:name} on {2}.")
_IN_WORDS = phrase("why.in_words", "{0}. {1:name}: {2}; {3:name}: {4}")
_BOTH = phrase("why.both", "{0}. Both: {1}")
_NONE = phrase("why.none", "none")


class TermView(Struct, kw_only=True):
    text: str
    value: Number | None
    counted: bool
    round: int | None
    opponent: str | None
    match: str | None
    positions: Annotated[tuple[int, ...], Meta(description="The events behind it, which `sources` tells.")]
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
    tied: Annotated[int, Meta(description="How many were level when this criterion's turn came.")]
    workings: list[WorkingView]


class Placed(Struct):
    entrant: str
    name: str
    rank: int | None


class Why(Struct, kw_only=True):
    position: int
    after_round: int
    summary: str
    entrants: Annotated[list[Placed], Meta(description="The higher first.")]
    decided_by: str | None
    steps: list[StepView]
    sources: list[Source]
    qualification: Annotated[list[str], Meta(description="Why each does or does not go on to another section.")]


def why(
    past: Past,
    first: str,
    second: str | None = None,
    *,
    at: int | None = None,
    after_round: int | None = None,
    tiebreaks: Sequence[str] | None = None,
    category: str | None = None,
) -> Why:
    """Without a `second`, the comparison is with the entrant just above, or for the leader just below."""
    state = past.state(at)
    other = other_table(state, category)
    ranking = ranking_of(other or state, after_round, tiebreaks)
    pair = _pair(ranking, first, second)
    steps = [step for step in ranking.steps(*pair) if _has_say(ranking, step.criterion, pair)]
    decider = next((step.criterion for step in steps if len(set(_values(ranking, step.criterion, pair))) > 1), None)
    views = [_step(ranking, step, pair, step.criterion == decider) for step in steps]
    terms = [term for view in views for working in view.workings for term in working.terms]
    return Why(
        position=state.position,
        after_round=ranking.field.rounds,
        summary=state.worded(_summary(ranking, pair, [step.criterion for step in steps], decider)),
        entrants=[Placed(state.id_of(each), state.name_of(each), ranking.place_of(each).rank) for each in pair],
        decided_by=decider.key if decider else None,
        steps=views,
        sources=past.sources(_positions(terms)),
        qualification=[] if other else [line for number in pair for line in why_qualified(ranking, number)],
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
    return state.worded(titled(state.rules.sport.score_title) if criterion == SCORE else criterion.title)


def _summary(ranking: Ranking, pair: tuple[int, int], criteria: list[Criterion], decider: Criterion | None) -> Phrase:
    state = ranking.field.state
    if not criteria:
        unplaced = [
            _NO_PLACE(number, no_place.reason) for number in pair if (no_place := ranking.field.cards[number].no_place)
        ]
        return _NOT_COMPARED(*pair, joined("; ", unplaced) or _DIVISIONS)
    level = all_of(
        (
            _level_on(ranking, each, pair)
            for each in criteria
            if each != decider and _values(ranking, each, pair) != [None, None]
        ),
        most=20,
    )
    if decider is None:
        return _SHARED(*pair, ranking.place_of(pair[0]).rank or 0, level)
    on: Words = _title(state, decider)
    if decider.relative:
        tie = next(tie for tie in ranking.ties_before(decider) if pair[0] in tie)
        on = decider.deciding_title(ranking.field, pair, tie)
    if all(words := [decider.in_words(ranking.field, number) for number in pair]):
        on = _IN_WORDS(on, pair[0], words[0], pair[1], words[1])
    elif decider.column or decider == SCORE:
        on = _MARGIN(on, *_figures(ranking, decider, pair))
    return _ABOVE_LEVEL(*pair, on, level) if level.values else _ABOVE(*pair, on)


def _level_on(ranking: Ranking, criterion: Criterion, pair: tuple[int, int]) -> Words:
    title = _title(ranking.field.state, criterion)
    if words := criterion.in_words(ranking.field, pair[0]):
        return _BOTH(title, words) if words == criterion.in_words(ranking.field, pair[1]) else title
    return title if criterion.relative else _AT(title, _figures(ranking, criterion, pair)[0])


def _figures(ranking: Ranking, criterion: Criterion, pair: tuple[int, int]) -> list[Words]:
    """Both values as the table has them, or with more decimals if it takes those to tell them apart."""
    values = _values(ranking, criterion, pair)
    as_posted = [2] if criterion == SCORE else []
    for decimals in (*as_posted, 4, 8, 12):
        figures: list[Words] = [
            _NONE if value is None else plain(shown(value, criterion.scale, decimals)) for value in values
        ]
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
