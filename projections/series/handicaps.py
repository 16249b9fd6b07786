"""Bridge handicaps from past evenings: each player's mean percentage, on scratch scores, session by session."""

from collections.abc import Sequence
from datetime import date, timedelta
from fractions import Fraction
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from roundbook.domain.model.numbers import POINT, rounded, shown
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.section import Section
from roundbook.domain.sports.bridge.commands.handicaps import AVERAGE, from_means
from roundbook.projections.series.evenings import Evening, Identities, Identity, Result, players_in
from roundbook.projections.series.members import InRegister, Members, key_of
from roundbook.projections.standings import Number

_TONIGHT = "#"
"""Stands for the event being handicapped. No tournament can have this id."""


class PlayerAverage(Struct):
    name: str
    sessions: int
    mean: Annotated[Number, Meta(description="50 for someone with no session in the period.")]


class PairAverages(Struct):
    entrant: str
    name: str
    handicap: Number
    players: list[PlayerAverage]


class PastAverages(Struct):
    position: int
    first_day: str
    last_day: str
    sessions: Annotated[int, Meta(description="How many sessions of matchpoint pairs the period has.")]
    rows: list[PairAverages]


def period(day: str, months: int, this_month: bool) -> tuple[str, str]:
    """The first and last day of so many whole months before an event's own, and perhaps of that one up to the event."""
    try:
        held = date.fromisoformat(day)
        year, month = divmod(held.year * 12 + held.month - 1 - months, 12)
        last = (held if this_month else held.replace(day=1)) - timedelta(days=1)
        return date(year, month + 1, 1).isoformat(), last.isoformat()
    except (ValueError, OverflowError):
        raise Refused("bad_date", f'The event\'s first day is "{day}". Correct it under Rules.') from None


def past_averages(
    state: Section, known: Identities, evenings: Sequence[Evening], in_register: InRegister, days: tuple[str, str]
) -> PastAverages:
    """Tonight's players are matched with those of the past as a series matches them, by being one more evening."""
    past = [replace(each, results=each.results_by("session")) for each in evenings if each.score_title == "%"]
    past, pairs = [each for each in past if each.results], dict[int, list[Identity]]()
    for entrant in state.roster():
        players = players_in(state, entrant, known)
        pairs[entrant.number] = [who for index in entrant.squad.playing for who in players.get(index, ())][:2]
    percentages: dict[Identity, list[Fraction]] = {who: [] for pair in pairs.values() for who in pair}
    if past:
        results: tuple[Result, ...] = tuple(
            replace(past[0].results[0], who=who, percentage=None) for who in percentages
        )
        members = Members([*past, replace(past[0], tournament=_TONIGHT, results=results)], in_register)
        for who, own in percentages.items():
            appearances = members.by_key[key_of(_TONIGHT, who.number)].appearances
            own += [each.result.percentage for each in appearances if each.result.percentage is not None]
    mean = {who: rounded(Fraction(sum(own) * POINT, len(own))) if own else AVERAGE for who, own in percentages.items()}
    rows = [
        PairAverages(
            state.id_of(number),
            state.name_of(number),
            shown(from_means(tuple(mean[who] for who in pair) or (AVERAGE,))),
            [PlayerAverage(who.name, len(percentages[who]), shown(mean[who])) for who in pair],
        )
        for number, pair in pairs.items()
    ]
    return PastAverages(state.position, *days, len(past), rows)
