"""The handicaps of a pairs event. They are recorded, so that later evenings cannot change them."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from roundbook.domain.model.changes import Change
from roundbook.domain.model.messages import Command, Context, Event, Stamp
from roundbook.domain.model.numbers import POINT, hundredths, rounded
from roundbook.domain.model.phrases import Words, names, phrase, sentences
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.section import Section
from roundbook.domain.model.values import EntrantId
from roundbook.domain.sports.bridge.pairs.overall import by_handicap, handicaps_in
from roundbook.domain.sports.bridge.pairs.sport import Pairs
from roundbook.domain.sports.bridge.play import Handicap, records_of
from roundbook.domain.sports.bridge.scoring.exact import ratio

MOST_HANDICAP = 1000
Points = Annotated[float, Meta(ge=-MOST_HANDICAP, le=MOST_HANDICAP)]
Means = Annotated[tuple[Annotated[float, Meta(ge=0, le=100)], ...], Meta(min_length=1, max_length=2)]
AVERAGE = 50 * POINT

_SET = phrase("handicaps.set", "Handicaps were set for {0} pair.", "Handicaps were set for {0} pairs.")
_CLEARED = phrase("handicaps.cleared", "The handicap of {0} was taken away.")
_BY_HANDICAP = phrase("handicaps.official", "Places go by scores with handicaps.")
_BY_SCRATCH = phrase("handicaps.scratch", "Places go by scratch scores.")


def from_means(means: tuple[int, ...]) -> int:
    """A player's handicap is 50 less their mean percentage, and a pair's is the mean of its players'."""
    return rounded(AVERAGE - ratio(sum(means), len(means)))


def check_percentages(state: Section, field: str | None = None) -> None:
    if state.rules.sport.score_title != "%":
        detail = f"Past averages are percentages, and this event is in {state.rules.sport.score_title}."
        raise Refused("not_percentages", f"{detail} Give each handicap as a number.", field)


class SetHandicaps(Command, frozen=True, tag="set_handicaps"):
    """Give pairs their handicaps, in the event's own score. Pairs that are not named keep theirs."""

    handicaps: Annotated[
        dict[EntrantId, Points | Means | None],
        Meta(description="By entrant: a number, the players' past mean percentages, or `null` to take it away."),
    ] = {}
    official: Annotated[
        bool | None, Meta(description="Whether places and prizes go by handicap. At first they go by scratch scores.")
    ] = None

    def decide(self, state: Section, context: Context) -> list[Event]:
        if not isinstance(state.rules.sport, Pairs):
            detail = "Handicaps are for bridge pairs. Give anyone else a start with `adjust_score` in round 0."
            raise Refused("not_pairs", detail)
        known, given, cleared = handicaps_in(state), [], []
        for entrant, value in self.handicaps.items():
            number = state.entrant(entrant, "handicaps").number
            means = tuple(hundredths(each, "handicaps") for each in value) if isinstance(value, tuple) else ()
            if means:
                check_percentages(state, "handicaps")
            if value is None and number in records_of(state).handicaps:
                cleared.append(number)
            elif value is not None or number in known:
                points = from_means(means) if isinstance(value, tuple) else hundredths(value or 0, "handicaps")
                if number not in known or (known[number].points, known[number].means) != (points, means):
                    given.append((number, points, means))
        official = None if self.official == by_handicap(state) else self.official
        changed = given or cleared or official is not None
        return [HandicapsSet(tuple(given), tuple(cleared), official)] if changed else []


class HandicapsSet(Event, frozen=True, tag="handicaps_set"):
    given: tuple[tuple[int, int, tuple[int, ...]], ...] = ()
    """Start numbers, each with its handicap and the means behind that, in hundredths."""
    cleared: tuple[int, ...] = ()
    official: bool | None = None

    def apply(self, state: Section, stamp: Stamp) -> Section:
        records = records_of(state)
        handicaps = records.handicaps.update({n: Handicap(own, means, stamp.position) for n, own, means in self.given})
        for number in self.cleared:
            handicaps = handicaps.discard(number)
        official = records.by_handicap if self.official is None else self.official
        return replace(state, records=replace(records, handicaps=handicaps, by_handicap=official))

    def sentence(self, state: Section) -> Words:
        return sentences(
            _SET(len(self.given)) if self.given else "",
            _CLEARED(names(self.cleared)) if self.cleared else "",
            "" if self.official is None else _BY_HANDICAP if self.official else _BY_SCRATCH,
        )

    def about_entrants(self, state: Section) -> tuple[int, ...]:
        return (*(number for number, _, _ in self.given), *self.cleared)

    def depends_on(self, change: Change) -> bool:
        named = {*(number for number, _, _ in self.given), *self.cleared}
        return change.stage or not change.fields.isdisjoint(("records", "earlier")) or bool(named & change.entrants)
