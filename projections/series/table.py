"""A series' table, and the working behind each of its rows."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from roundbook.domain.model.language import ENGLISH, Language
from roundbook.domain.model.numbers import shown
from roundbook.domain.model.phrases import Phrase, Words, phrase, sentences
from roundbook.domain.model.refusal import Unknown
from roundbook.domain.model.words import listed, nearest
from roundbook.projections import figures
from roundbook.projections.series.evenings import Evening, Result, Stage
from roundbook.projections.series.members import Appearance, ClubMember, InRegister, Members
from roundbook.projections.series.terms import Measure, Scoring

Number = int | float

_TABLES = {
    "scratch": phrase("series.scratch", "Scores are without handicaps."),
    "handicap": phrase("series.handicap", "Scores include each event's handicaps."),
}
_GIVES = {
    "score": phrase("series.by_score", "Each event gives its score."),
    "percentage": phrase("series.by_percentage", "Each event gives its percentage."),
    "field": phrase("series.by_field", "Each event gives from 1 for first place down to 0 for last."),
}
_BY_PLACES = phrase("series.by_places", "Places earn {0}. Those who share a place share its points.")
_ADDED = phrase("series.added", "All results are added up.")
_AVERAGED = phrase("series.averaged", "All results are averaged.")
_BEST_ADDED = phrase("series.best_added", "The best result counts.", "The best {0} results are added up.")
_BEST_AVERAGED = phrase("series.best_averaged", "The best result counts.", "The best {0} results are averaged.")
_LEAST = phrase("series.least", "It takes {0} result to be ranked.", "It takes {0} results to be ranked.")
_TIES = phrase("series.ties", "Ties go to the most first places among those that count, then seconds, and so on.")
_TOTAL = phrase("series.total", "Total")
_AVERAGE = phrase("series.average", "Average")
_PLACED = phrase("series.placed", "{0} is {1:ordinal} with {2:figure}.")
_UNPLACED = phrase("series.unplaced", "{0} has no place yet, with {1} of the {2} results that it takes.")
_AHEAD = phrase("series.ahead", "{0} is ahead of {1} on {2:ordinal} places, {3} to {4}.")
_LEVEL = phrase("series.level", "{0} and {1} are level on every count, and share the place.")


class SeriesEvent(Struct, kw_only=True):
    tournament: str
    section: str
    name: str
    day: str
    weight: Number
    status: Annotated[
        Stage, Meta(description="`provisional` counts, but has not been finished. `unfinished` does not count yet.")
    ]
    position: int
    receipt: str


class SeriesCell(Struct, gc=False):
    event: Annotated[int, Meta(description="An index into `events`.")]
    value: Annotated[Number, Meta(description="With its weight in a sum, and without it in an average.")]
    counted: bool


class SeriesRow(Struct, kw_only=True):
    rank: Annotated[int | None, Meta(description="Null with fewer results than `least`.")]
    member: Annotated[str, Meta(description="The key for `why` and for the member's page.")]
    name: str
    score: Number
    played: int
    results: list[SeriesCell]


class SeriesTable(Struct, kw_only=True):
    id: str
    name: str
    by: Measure
    basis: Annotated[str, Meta(description="The rules of the series, in words.")]
    score_title: str
    score_decimals: int
    provisional: bool
    categories: list[str]
    category: str | None
    events: list[SeriesEvent]
    rows: list[SeriesRow]


class SeriesLine(Struct, kw_only=True):
    event: SeriesEvent
    entrant: str
    partners: tuple[str, ...]
    place: int
    shared: bool
    field: int
    earned: Annotated[Number, Meta(description="Before the event's weight.")]
    value: Number
    counted: bool


class SeriesWhy(Struct, kw_only=True):
    member: str
    name: str
    rank: int | None
    score: Number
    score_decimals: int
    summary: str
    basis: str
    results: list[SeriesLine]


class _Mark(Struct):
    """What one appearance is worth."""

    event: int
    result: Result
    earned: Fraction
    weight: Fraction
    value: Fraction
    counted: bool = False


class _Standing(Struct):
    member: ClubMember
    marks: list[_Mark]
    total: Fraction
    places: list[int]
    """Of the results that count, the best first."""

    @property
    def merit(self) -> tuple[Fraction, list[float]]:
        """Lower is better. The last place stands for no result, which any real place beats."""
        return -self.total, [*self.places, float("inf")]


class Season:
    """Everyone's standing in one series. Each evening comes with its weight."""

    def __init__(
        self,
        series_id: str,
        name: str,
        scoring: Scoring,
        weighted: Sequence[tuple[Evening, float]],
        in_register: InRegister,
    ) -> None:
        self.id, self.name, self.scoring = series_id, name, scoring
        # The overall ranking of a later session takes in the one before, which must not count a second time.
        present = {(each.tournament, each.section) for each, _ in weighted}
        counting = (
            (replace(each, results=each.results_by(scoring.table)), weight)
            for each, weight in weighted
            if (each.tournament, each.continued_in) not in present
        )
        ordered = sorted(counting, key=lambda each: each[0].order)
        self.evenings = [evening for evening, _ in ordered]
        self._weights = [Fraction(str(weight)) for _, weight in ordered]
        self._points = [Fraction(str(points)) for points in scoring.points]
        self._index = {(each.tournament, each.section): at for at, each in enumerate(self.evenings)}
        self.members = Members(self.evenings, in_register, scoring.match_names)
        standings = (self._standing(member) for member in self.members.all)
        self._standings = sorted(
            (each for each in standings if each.marks),
            key=lambda each: (not self._placed(each), each.merit, each.member.name.casefold(), each.member.key),
        )
        self.categories = sorted({name for each in self._standings for name in _categories(each)})

    def table(self, category: str | None = None, top: int | None = None, language: Language = ENGLISH) -> SeriesTable:
        """A category is a filter on the one table. Someone is in it if they were in any of their events."""
        return SeriesTable(
            id=self.id,
            name=self.name,
            by=self.scoring.by,
            basis=language.word(self._basis(language)),
            score_title=language.word(_AVERAGE if self.scoring.averaged else _TOTAL),
            score_decimals=self._decimals,
            provisional=any(each.stage == "provisional" for each in self.evenings),
            categories=self.categories,
            category=category,
            events=[self._event(at) for at in range(len(self.evenings))],
            rows=[
                SeriesRow(
                    rank=rank,
                    member=each.member.key,
                    name=each.member.name,
                    score=shown(each.total, 1),
                    played=len(each.marks),
                    results=[SeriesCell(mark.event, shown(mark.value, 1), mark.counted) for mark in each.marks],
                )
                for rank, each in self._ranked(category)[:top]
            ],
        )

    def why(self, key: str, category: str | None = None, language: Language = ENGLISH) -> SeriesWhy:
        member, ranked = self.members.get(key), self._ranked(category)
        at = next((at for at, (_, each) in enumerate(ranked) if each.member is member), None)
        if at is None:
            raise Unknown("unknown_member", f"{member.name} has no result in this table.", "member")
        rank, own = ranked[at]
        said = [_UNPLACED(member.name, len(own.marks), self.scoring.least)]
        if rank:
            said = [_PLACED(member.name, rank, figures.score(shown(own.total, 1), self._decimals))]
            near = [each for place, each in ranked[max(at - 1, 0) : at + 2] if place and each.total == own.total]
            said += map(_tie_break, near, near[1:])
        return SeriesWhy(
            member=member.key,
            name=member.name,
            rank=rank,
            score=shown(own.total, 1),
            score_decimals=self._decimals,
            summary=language.word(sentences(*said)),
            basis=language.word(self._basis(language)),
            results=[
                SeriesLine(
                    event=self._event(mark.event),
                    entrant=mark.result.entrant,
                    partners=mark.result.partners,
                    place=mark.result.place,
                    shared=mark.result.sharing > 1,
                    field=mark.result.field,
                    earned=shown(mark.earned, 1),
                    value=shown(mark.value, 1),
                    counted=mark.counted,
                )
                for mark in own.marks
            ],
        )

    def warnings(self) -> list[str]:
        """For the officials: what may make the table differ from what the club expects."""
        found = []
        for group in self.members.namesakes():
            firsts = (each.appearances[0].evening for each in group)
            where = listed(dict.fromkeys(f"{each.name} ({each.day})" for each in firsts), 4)
            found.append(
                f"{group[0].name} is on {len(group)} rows, which begin in {where}. "
                "Give those entries their member numbers, to say who is who."
            )
        for each in self.evenings:
            if any((each.tournament, later) in self._index for later in each.leads_to):
                found.append(f"{each.name} ({each.day}) counts as well as its next stage. For one, choose its section.")
            if self.scoring.by == "percentage" and each.results and all(r.percentage is None for r in each.results):
                found.append(f"{each.name} ({each.day}) has no percentages, so it gives nothing. Count by places.")
        units = dict.fromkeys(each.score_title for each in self.evenings)
        if self.scoring.by == "score" and len(units) > 1:
            found.append(f"The scores are in {listed(units)}, which do not compare. Count by places.")
        return found

    def _standing(self, member: ClubMember) -> _Standing:
        def better(mark: _Mark) -> tuple[Fraction, int]:
            return -mark.value, mark.result.place

        # Someone who played in two entries of one event has the better result of the two.
        by_event: dict[int, _Mark] = {}
        for mark in sorted(filter(None, map(self._mark, member.appearances)), key=better):
            by_event.setdefault(mark.event, mark)
        counted = list(by_event.values())[: self.scoring.best]
        for mark in counted:
            mark.counted = True
        total = sum((mark.earned * mark.weight for mark in counted), Fraction())
        if counted and self.scoring.averaged:
            total /= sum(mark.weight for mark in counted)
        marks = [by_event[event] for event in sorted(by_event)]
        return _Standing(member, marks, total, sorted(mark.result.place for mark in counted))

    def _mark(self, appearance: Appearance) -> _Mark | None:
        event = self._index[appearance.evening.tournament, appearance.evening.section]
        earned, weight = self._earned(appearance.result), self._weights[event]
        if earned is None:
            return None
        return _Mark(event, appearance.result, earned, weight, earned if self.scoring.averaged else earned * weight)

    def _earned(self, result: Result) -> Fraction | None:
        place, sharing, field = result.place, result.sharing, result.field
        match self.scoring.by:
            case "score":
                return result.score
            case "percentage":
                return result.percentage
            case "places":
                return sum(self._points[place - 1 : place - 1 + sharing], Fraction()) / sharing
            case "field":
                return (field - place - Fraction(sharing - 1, 2)) / (field - 1) if field > 1 else Fraction(1)

    def _placed(self, standing: _Standing) -> bool:
        return len(standing.marks) >= self.scoring.least

    def _ranked(self, category: str | None) -> list[tuple[int | None, _Standing]]:
        if category is not None and category not in self.categories:
            choice = f" Choose from {listed(self.categories, 30)}." if self.categories else " This series shows none."
            detail = f'There is no category "{category}".{nearest(category, self.categories) or choice}'
            raise Unknown("unknown_category", detail, "category")
        ranked: list[tuple[int | None, _Standing]] = []
        for each in self._standings:
            if category is None or category in _categories(each):
                level = ranked and ranked[-1][1].merit == each.merit
                ranked.append(((ranked[-1][0] if level else len(ranked) + 1) if self._placed(each) else None, each))
        return ranked

    def _event(self, at: int) -> SeriesEvent:
        evening = self.evenings[at]
        return SeriesEvent(
            tournament=evening.tournament,
            section=evening.section,
            name=evening.name,
            day=evening.day,
            weight=shown(self._weights[at], 1),
            status=evening.stage,
            position=evening.position,
            receipt=evening.receipt,
        )

    @property
    def _decimals(self) -> int:
        if self.scoring.by == "field":
            return 3
        if self.scoring.averaged or self.scoring.by == "percentage":
            return 2
        return max((each.score_decimals for each in self.evenings), default=0) if self.scoring.by == "score" else 0

    def _basis(self, language: Language) -> Words:
        scoring = self.scoring
        points = " · ".join(language.figure(figures.score(each)) for each in scoring.points)
        best, every = (_BEST_AVERAGED, _AVERAGED) if scoring.averaged else (_BEST_ADDED, _ADDED)
        return sentences(
            _BY_PLACES(points) if scoring.by == "places" else _GIVES[scoring.by],
            *([_TABLES[scoring.table]] if scoring.table in _TABLES else []),
            best(scoring.best) if scoring.best else every,
            *([_LEAST(scoring.least)] if scoring.least > 1 else []),
            _TIES,
        )


def _categories(standing: _Standing) -> set[str]:
    return {name for mark in standing.marks for name in mark.result.categories}


def _tie_break(above: _Standing, below: _Standing) -> Phrase:
    names = above.member.name, below.member.name
    for place in sorted({*above.places, *below.places}):
        if (more := above.places.count(place)) != (fewer := below.places.count(place)):
            return _AHEAD(*names, place, more, fewer)
    return _LEVEL(*names)
