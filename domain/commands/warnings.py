"""What a director should hear about a change that is allowed, but may be a slip or lead to trouble.

Warnings are worked out from a request's events and the state after the last of them. They are never stored.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from itertools import islice
from typing import Any

from roundbook.domain.commands import bracket_warnings
from roundbook.domain.commands.attendance import ByeRequested, KeptApart, Reinstated, Withdrew, excuse, expected
from roundbook.domain.commands.calling import MatchCalled
from roundbook.domain.commands.courts import CourtsSet
from roundbook.domain.commands.deciders import OrderCleared, Ordered
from roundbook.domain.commands.drafting import DraftChanged, RoundPaired, job_for
from roundbook.domain.commands.entries import EnteredLate, Profile
from roundbook.domain.commands.line_ups import LineUpsPublished, PlayersNamed
from roundbook.domain.commands.lines import DraftLineChanged
from roundbook.domain.commands.penalties import AdjustmentRevoked, ScoreAdjusted
from roundbook.domain.commands.results import ResultCorrected, ResultRecorded
from roundbook.domain.commands.rubbers import RubbersOrdered, two_running
from roundbook.domain.commands.setup import RulesChanged
from roundbook.domain.commands.standing import StandingSet
from roundbook.domain.model.draw import Draw
from roundbook.domain.model.matches import FORFEITS
from roundbook.domain.model.messages import Event, Recorded, Retraction
from roundbook.domain.model.people import Details, Entrant
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.section import Section
from roundbook.domain.model.squad import name_words, significant
from roundbook.domain.model.tournament import Tournament
from roundbook.domain.model.words import counted, listed
from roundbook.domain.pairing.monrad import FREE, can_pair
from roundbook.domain.pairing.round_robin import RoundRobin
from roundbook.domain.ranking.qualifying import would_change
from roundbook.domain.ranking.ranker import Ranking

MOST_WARNINGS = 20
SMALL_FIELD = 64
"""A larger Swiss would need over 30 rounds to run out of pairings, and is not looked into."""


def warnings_after(tournament: Tournament, recorded: Sequence[Recorded]) -> tuple[str, ...]:
    asked: dict[str, dict[int, list[Event]]] = {}
    for each in recorded:
        if each.section in tournament.sections:
            checks = asked.setdefault(each.section, {})
            for index in _checks_of(type(each.event)):
                checks.setdefault(index, []).append(each.event)
    found = (
        warning
        for section, checks in asked.items()
        for index in sorted(checks)
        for warning in _CHECKS[index][1](tournament.sections[section], checks[index])
    )
    return tuple(islice(found, MOST_WARNINGS))


@cache
def _checks_of(kind: type) -> list[int]:
    """Which of `_CHECKS` look at this kind of event."""
    return [index for index, (kinds, _) in enumerate(_CHECKS) if issubclass(kind, kinds)]


def _entered_twice(state: Section, events: list[Profile]) -> Iterator[str]:
    holders: dict[tuple[str, str], list[int]] = defaultdict(list)
    for entrant in state.roster():
        for mark in _marks(entrant.person):
            holders[mark].append(entrant.number)
    told = set()
    for event in events:
        for mark, words in _marks(state.entrants[event.entrant].person).items():
            if len(alike := tuple(holders[mark])) > 1 and alike not in told:
                told.add(alike)
                who = listed(f"{state.name_of(number)} (id {state.id_of(number)})" for number in alike)
                yield f"{who} share {words}. If that is one entry made twice, remove the other."


@lru_cache(maxsize=16_384)
def _marks(person: Details) -> dict[tuple[str, str], str]:
    """What an entrant and its players are known by, whatever the case, accents or order of the words."""
    marks = {}
    for name, number in [(person.name, person.member_id), *((each.name, each.member_id) for each in person.members)]:
        marks["name", " ".join(name_words(name))] = f'the name "{name}"'
        if digits := significant(number):
            marks["number", digits] = f"the number {number}"
    return marks


def _repeated_byes(state: Section, events: list[ByeRequested]) -> Iterator[str]:
    for number in dict.fromkeys(event.entrant for event in events if event.worth != "zero"):
        rounds = sorted(bye.round for bye in state.entrants[number].byes if bye.worth != "zero")
        if len(rounds) > 1:
            yield (
                f"{state.name_of(number)} now has {len(rounds)} requested byes that earn points, in rounds "
                f"{listed(map(str, rounds))}. Many events allow one half-point bye: if so, give the rest no points."
            )


def _still_left_out(state: Section, events: list[Reinstated]) -> Iterator[str]:
    for event in events:
        entrant = state.entrants[event.entrant]
        if not entrant.withdrawn and not state.bracket and (why := _why_not_paired(state, entrant)):
            yield f"{entrant.person.name} is back, but {why}"


def _why_not_paired(state: Section, entrant: Entrant) -> str | None:
    """Why someone who has not withdrawn will have no part in the next round."""
    number, pairing, losses = len(state.rounds) + 1, state.rules.pairing, state.rules.general.losses
    if losses and Ranking(state).field.cards[entrant.number].out_in(losses):
        return "is still out on losses, and will not be paired. If a result is wrong, correct it."
    if number > (pairing.total_rounds(state) or number):
        return "no round is left to pair. To play in this one, add a match."
    if not expected(state, entrant):
        return "is not paired until checked in."
    if why := excuse(entrant, number):
        return f"{why}."
    if state.draft and not _has_part(entrant, state.draft.draw):
        return f"is not in the draft of round {number}. Pair it again."
    if state.rounds and not pairing.needs_results:
        with suppress(Refused):
            job = job_for(state, 0)
            if not job.slow and not _has_part(entrant, job.run()):
                return f"the schedule has no place for them in round {number}."
    return None


def _has_part(entrant: Entrant, draw: Draw) -> bool:
    return any(entrant.number in fixture.sides for fixture in draw.fixtures)


def _out_of_rating_order(state: Section, events: list[EnteredLate]) -> Iterator[str]:
    if not state.rules.pairing.reseeds:
        return
    field = state.roster()
    for late in (state.entrants[event.entrant] for event in events):
        if any(each.seed < late.seed and (each.rating or 0) < (late.rating or 0) for each in field):
            yield f"{late.person.name} is numbered below lower-rated players. Seed by rating before the next pairing."


def _changed_rules(state: Section, events: list[RulesChanged]) -> Iterator[str]:
    changed = {setting for event in events for setting in event.changed}
    if not changed.isdisjoint(state.rules.sport.format_settings):
        kept = sorted({match.round for match in state.open_matches() if state.round(match.round).format})
        if kept:
            yield f"The matches still open in round {listed(map(str, kept))} keep the format of their publication."
    if "rounds" in changed:
        try:
            state.rules.pairing.check_length(state)
        except Refused as refusal:
            yield refusal.detail
        if state.draft and state.rounds and state.rules.pairing.reseeds:
            yield "The draft was made for the old number of rounds. Pair again: the last round has rules of its own."


def _qualified_otherwise(state: Section, events: list[Event]) -> Iterator[str]:
    ranked = (ScoreAdjusted, AdjustmentRevoked, Ordered, OrderCleared, RulesChanged, StandingSet, Retraction)
    if state.leads_to and any(event.about_match() or isinstance(event, ranked) for event in events):
        yield from would_change(state)


def _running_out(state: Section, events: list[Event]) -> Iterator[str]:
    return running_out(state)


def running_out(state: Section) -> Iterator[str]:
    """Whether a Swiss can go on without a rematch, once any draft has been played."""
    pairing = state.rules.pairing
    if not pairing.needs_results or state.rules.general.losses or not state.rules.document.get("avoid_rematches", True):
        return
    number, last = len(state.rounds) + (2 if state.draft else 1), pairing.total_rounds(state)
    players = [each.number for each in state.roster() if expected(state, each) and not excuse(each, number)]
    if number == 1 or number > (last or number) or not 2 <= len(players) <= SMALL_FIELD:
        return
    order = players + [FREE] * (len(players) % 2)
    barred: dict[int, set[int]] = {each: set() for each in order}
    meetings = [match.sides for played in state.rounds for match in state.matches_of(played)]
    meetings += [each.sides for each in state.draft.draw.fixtures] if state.draft else []
    for first, second in [*((*sides, FREE)[:2] for sides in meetings), *state.apart]:
        if first in barred and second in barred:
            barred[first].add(second)
            barred[second].add(first)
    most = number - 1 + min(len(order) - 1 - len(others) for others in barred.values())
    if not can_pair(order, barred):
        after = "After this draft, round" if state.draft else "Round"
        mend = "Change the draft, end" if state.draft else "End"
        yield f"{after} {number} cannot be paired without a rematch or a second bye. {mend} earlier, or allow one then."
    elif last and last > most:
        yield (
            f"This field runs out of new opponents after {counted(most, 'round')} at most, and {last} are planned. "
            "Lower `rounds`, or expect rematches."
        )


def _struck_out_but_still_in(state: Section, events: list[ResultRecorded | ResultCorrected]) -> Iterator[str]:
    if not (isinstance(pairing := state.rules.pairing, RoundRobin) and pairing.leavers == "strike"):
        return
    matches = (state.matches[event.match] for event in events)
    given_up = [
        each for each in matches if each.result in FORFEITS or state.sport_of(each).is_retirement(each.result or "")
    ]
    if not given_up:
        return
    cards, rounds_left = Ranking(state).field.cards, len(state.rounds) < (pairing.total_rounds(state) or 0)
    to_play = {side for match in state.open_matches() for side in match.sides}
    for side in dict.fromkeys(side for match in given_up for side in match.sides):
        if cards[side].struck_out and (side in to_play or rounds_left) and not state.entrants[side].withdrawn:
            yield (
                f"{state.name_of(side)} gave up a match, which cancels all their results. Withdraw them, or their "
                "other matches are still to be played. To let the results stand, change the rule `leavers`."
            )


def _overridden(state: Section, events: list[MatchCalled]) -> Iterator[str]:
    for event in events:
        yield from event.warnings()


def _tables_cleared(state: Section, events: list[CourtsSet]) -> Iterator[str]:
    if cleared := sum(event.cleared for event in events):
        had = counted(cleared, "match", "matches")
        yield f"{had} had a table and went into the queue. Move any that is being played to its court."


_CHECKS: tuple[tuple[type | tuple[type, ...], Callable[[Section, list[Any]], Iterator[str]]], ...] = (
    (Event, _qualified_otherwise),
    (Profile, _entered_twice),
    (MatchCalled, _overridden),
    ((LineUpsPublished, PlayersNamed, RubbersOrdered), two_running),
    (CourtsSet, _tables_cleared),
    (ByeRequested, _repeated_byes),
    (Reinstated, _still_left_out),
    (EnteredLate, _out_of_rating_order),
    (RulesChanged, _changed_rules),
    (RulesChanged, bracket_warnings.opened_in_another_format),
    ((RoundPaired, DraftChanged, DraftLineChanged), bracket_warnings.about_the_draft),
    ((EnteredLate, Reinstated), bracket_warnings.without_a_line),
    ((ResultRecorded, ResultCorrected), bracket_warnings.retired_but_still_in),
    ((ResultRecorded, ResultCorrected), _struck_out_but_still_in),
    ((RoundPaired, DraftChanged, Withdrew, KeptApart, RulesChanged), _running_out),
)
