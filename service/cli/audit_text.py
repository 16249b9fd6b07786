"""The audit's answers as plain text, for a terminal."""

from collections.abc import Iterable, Iterator

from roundbook.projections.audit.difference import Difference, Ranks
from roundbook.projections.audit.moves import Move
from roundbook.projections.audit.past import Source
from roundbook.projections.audit.preview import Preview
from roundbook.projections.audit.why import TermView, Why
from roundbook.projections.audit.why_paired import WhyPaired


def _figure(value: float | None) -> str:
    return "-" if value is None else str(value)


def _marks(positions: Iterable[int]) -> str:
    return " ".join(f"#{position}" for position in positions)


def events(sources: Iterable[Source]) -> Iterator[str]:
    """Events from a file that is no archive have no time, and the year 1970 would only confuse."""
    for each in sources:
        time = "" if each.time.startswith("1970") else f"{each.time[:10]} {each.time[11:19]}Z"
        yield "  ".join(filter(None, [f"#{each.position}", time, each.by and f"{each.by}:", each.text]))


def why(answer: Why, full: bool) -> Iterator[str]:
    """The working of the deciding criterion, or with `full` of every one and of each term's own parts."""
    names, cited = {each.entrant: each.name for each in answer.entrants}, set[int]()

    def terms(listed: list[TermView], depth: int) -> Iterator[str]:
        for term in listed:
            cited.update(term.positions)
            words = f"{f'R{term.round} ' if term.round else ''}{term.text}{'' if term.counted else ' (left out)'}"
            yield f"{'    ' * depth}{_figure(term.value):>8}  {words}  {_marks(term.positions)}"
            if full:
                yield from terms(term.parts, depth + 1)

    yield answer.summary
    for step in answer.steps:
        figures = " to ".join(_figure(each.value) for each in step.workings)
        yield ""
        yield f"{step.title}: {figures}, {'which decides' if step.decides else 'level'}."
        if step.decides or full:
            yield from (f"  {rule}" for rule in dict.fromkeys(each.rule for each in step.workings))
            for working in step.workings:
                yield f"  {names[working.entrant]}: {_figure(working.value)}"
                yield from terms(working.terms, 0)
    if cited:
        yield ""
        yield from events(each for each in answer.sources if each.position in cited)


def why_paired(answer: WhyPaired) -> Iterator[str]:
    yield f"Round {answer.round}, {answer.system}: {answer.summary}"
    for each in answer.then:
        yield f"  {each.name} (seed {each.seed}) had {each.score}, and had met {'; '.join(each.had_met) or 'nobody'}."
    yield from (f"  {note}" for note in answer.notes)
    yield from events(answer.sources)


def _moves(moves: list[Move]) -> Iterator[str]:
    def change(before: float | None, after: float | None) -> str:
        return _figure(after) if before == after else f"{_figure(before)} -> {_figure(after)}"

    if not moves:
        yield "Nobody's place or score changes."
    for move in moves:
        place, score = change(move.rank_before, move.rank_after), change(move.score_before, move.score_after)
        yield f"  {move.name}: place {place}, score {score}  {_marks(move.causes)}"


def difference(answer: Difference) -> Iterator[str]:
    yield f"From position {answer.since} to {answer.position}:"
    yield from _moves(answer.moves)
    if not answer.exact:
        yield "Over so many events, only each entrant's own are named."
    yield from events(answer.sources)


def preview(answer: Preview) -> Iterator[str]:
    def games(matches: list[list[str]]) -> str:
        return "; ".join(" v ".join(sides) if len(sides) > 1 else f"{sides[0]} free" for sides in matches) or "none"

    yield from (f"If: {sentence}" for sentence in answer.said)
    yield from _moves(answer.moves)
    for category in answer.categories:
        yield f"In {category.category}:"
        yield from _moves(category.moves)
    for each in answer.pairings:
        would = "would have had" if each.published else "would have"
        yield f"Round {each.round} {would} {games(each.would_be)}, instead of {games(each.instead_of)}."


def ranks(answer: Ranks) -> Iterator[str]:
    """One line for each change of place."""
    yield f"{answer.name}, of {answer.field}:"
    for before, point in zip([None, *answer.points], answer.points, strict=False):
        if before is None or before.rank != point.rank:
            yield f"  #{point.position}  round {point.round}: place {_figure(point.rank)}, score {point.score}"
