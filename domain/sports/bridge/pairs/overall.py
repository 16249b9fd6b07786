"""What a pair's score takes in beside the boards of its own section: earlier sessions, and its handicap."""

import operator
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from roundbook.domain.model.cards import Card, Field, NoPlace
from roundbook.domain.model.numbers import POINT, Exact
from roundbook.domain.model.phrases import Words, phrase, sentences
from roundbook.domain.model.section import Section
from roundbook.domain.model.working import Term, Working
from roundbook.domain.sports.bridge.pairs.sheet import boards_on
from roundbook.domain.sports.bridge.play import Handicap, records_of
from roundbook.domain.sports.bridge.recent import Recent
from roundbook.domain.sports.bridge.scoring.exact import added, ratio, written
from roundbook.domain.sports.bridge.words import BOARDS

HANDICAP, SCRATCH, THIS_SESSION = "Handicap", "Scratch", "This session"
"""The names of the further tables that a pairs event can have."""
TABLE_TITLES = {
    HANDICAP: phrase("overall.table.handicap", "Handicap", note="The standings with handicaps."),
    SCRATCH: phrase("overall.table.scratch", "Scratch", note="The standings without handicaps."),
    THIS_SESSION: phrase("overall.table.this_session", "This session"),
}

_AVERAGED = phrase("overall.averaged", "Each session's score, weighted by the boards that the pair played in it.")
_ADDED = phrase("overall.added", "The scores of the sessions, added up.")
_WITH_HANDICAP = phrase("overall.with_handicap", "The pair's handicap is added.")
_SESSION = phrase("overall.session", "{0}: {1:figure} on {2}")
_CARRIED = phrase("overall.carried", "{0}: {1:figure} on {2}, at {3:figure}% weight")
_GIVEN = phrase("handicap.given", "handicap, as the director gave it")
_FROM_MEANS = phrase("handicap.from_means", "handicap: 50 less the mean of the players' past averages ({0})")


class Session(Struct, frozen=True):
    """One pair's part in one session."""

    state: Section
    entrant: int
    """The pair's start number there."""
    score: Exact
    boards: int
    weight: Exact = 1


def handicaps_in(state: Section) -> dict[int, Handicap]:
    """By start number. A pair keeps its handicap from the session before, unless it is given another."""
    own = dict(records_of(state).handicaps.items())
    before = handicaps_in(state.earlier) if state.earlier else {}
    kept = {number: before[was] for number, was in numbers_before(state).items() if was in before} if before else {}
    return {number: each for number, each in (kept | own).items() if not state.entrants[number].removed}


def by_handicap(state: Section) -> bool:
    """Whether the official table is the one with handicaps."""
    chosen = records_of(state).by_handicap
    return bool(state.earlier and by_handicap(state.earlier)) if chosen is None else chosen


def ranked(state: Section, *, handicap: bool) -> Section:
    """The same event, scored with its handicaps or without."""
    if by_handicap(state) == handicap:
        return state
    return replace(state, records=replace(records_of(state), by_handicap=handicap))


def alone(state: Section) -> Section:
    """The section on its own boards, with no earlier session and no handicap."""
    return ranked(replace(state, earlier=None) if state.earlier else state, handicap=False)


def other_tables(state: Section) -> dict[str, Section]:
    tables = {THIS_SESSION: alone(state)} if state.earlier else {}
    if handicaps_in(state):
        official = by_handicap(state)
        tables[SCRATCH if official else HANDICAP] = ranked(state, handicap=not official)
    return tables


def numbers_before(state: Section) -> dict[int, int]:
    """Each pair's start number in the session before. One entered by hand is known by having the same id and name."""
    if not (before := state.earlier) or not state.led_from:
        return {}
    found = {each.number: each.entrant for each in state.led_from.qualified}
    taken = set(found.values())
    for each in state.roster():
        was = before.ids.get(each.person.id)
        if was is not None and was not in taken and before.name_of(was) == each.person.name:
            found.setdefault(each.number, was)
    return found


_recent: Recent[dict[int, tuple[Session, ...]]] = Recent(operator.is_)


def sessions_before(state: Section) -> dict[int, tuple[Session, ...]]:
    """By start number, each pair's earlier sessions from the first, at the weights that they have here."""
    if not (before := state.earlier) or not state.led_from:
        return {}
    played, kept = _recent.get(before, lambda: _sessions(before)), Fraction(str(state.led_from.source.carry_percent))
    return {
        number: tuple(replace(each, weight=ratio(each.weight * kept, 100)) for each in played.get(was, ()))
        for number, was in numbers_before(state).items()
    }


def _sessions(state: Section) -> dict[int, tuple[Session, ...]]:
    own, before = alone(state), sessions_before(state)
    cards = own.rules.sport.score(own, len(own.rounds)).cards
    return {number: (*before.get(number, ()), *_session(own, card)) for number, card in cards.items()}


def _session(state: Section, card: Card) -> tuple[Session, ...]:
    boards = boards_on(card)
    return (Session(state, card.entrant, card.score, boards),) if boards or card.score else ()


def _shares(sessions: tuple[Session, ...], averaged: bool) -> list[Exact]:
    """What each session adds to the overall score. In an average every board counts alike, but for its weight."""
    if not averaged or not (boards := added(each.boards * each.weight for each in sessions)):
        return [each.score * each.weight for each in sessions]
    return [ratio(each.score * each.boards * each.weight, boards) for each in sessions]


def take_in(field: Field, averaged: bool) -> None:
    """Turn the scores of a section's own boards into overall scores, with handicaps if they decide."""
    state = field.state
    if state.earlier and state.led_from:
        before = sessions_before(state)
        for number, card in field.cards.items():
            if earlier := before.get(number):
                field.amend(number, score=added(_shares((*earlier, *_session(state, card)), averaged)))
                if card.no_place is NoPlace.NOT_PLAYED and not state.finished:
                    field.amend(number, no_place=None)
            elif state.led_from.source.rest and card.ranked and state.entrants[number].standing != "kept_in":
                field.amend(number, no_place=NoPlace.MISSED_SESSION)
    if by_handicap(state):
        for number, handicap in handicaps_in(state).items():
            field.amend(number, score=field.cards[number].score + handicap.points)


def overall_working(field: Field, entrant: int, averaged: bool) -> Working:
    """The working of a score that `take_in` has changed: a term for each session, and one for the handicap."""
    own = alone(field.state)
    sport = own.rules.sport
    cards = field.shared(_own_field)
    working = sport.working(cards, entrant)
    terms, rule = working.terms, working.rule
    if earlier := sessions_before(field.state).get(entrant):
        sessions = (*earlier, *_session(own, cards.cards[entrant]))
        terms = tuple(
            Term(_label(each), share, parts=terms if each.state is own else ())
            for each, share in zip(sessions, _shares(sessions, averaged), strict=True)
        )
        rule = _AVERAGED if averaged else _ADDED
    if by_handicap(field.state) and (handicap := handicaps_in(field.state).get(entrant)):
        means = ", ".join(f"{written(ratio(mean, POINT))}%" for mean in handicap.means)
        terms += (Term(_FROM_MEANS(means) if means else _GIVEN, handicap.points, positions=(handicap.position,)),)
        rule = sentences(rule, _WITH_HANDICAP)
    return Working(field.cards[entrant].score, terms, rule)


def _own_field(field: Field) -> Field:
    return field.rules.sport.score(alone(field.state), field.rounds)


def _label(session: Session) -> Words:
    facts = session.state.title, written(ratio(session.score, POINT), 4), BOARDS(session.boards)
    return _SESSION(*facts) if session.weight == 1 else _CARRIED(*facts, written(session.weight * 100, 4))
