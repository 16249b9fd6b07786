"""One section, reduced to what a series and a member's page need: a result for each person who took part."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Literal

from msgspec import Struct

from roundbook.domain.model.cards import Card, Kind, Outcome
from roundbook.domain.model.messages import Recorded
from roundbook.domain.model.numbers import POINT
from roundbook.domain.model.people import Entrant
from roundbook.domain.model.persons import Person
from roundbook.domain.model.section import Section
from roundbook.domain.ranking.ranker import Ranking
from roundbook.domain.sports.bridge.pairs import overall
from roundbook.projections.overview import next_step
from roundbook.projections.standings import table_of

Stage = Literal["final", "provisional", "unfinished"]

_NOT_THERE = frozenset({Kind.ABSENT, Kind.ZERO_BYE, Kind.FORFEIT_LOSS, Kind.OPEN, Kind.REST})
_BETWEEN_PARTNERS = re.compile(r"\s*/\s*|\s+[&+]\s+")


class Identity(Struct, frozen=True):
    """What tells someone in one tournament from everyone else. The last two fields are never shown to anyone."""

    number: int
    """Their number as a person of that tournament."""
    name: str
    member_id: str = ""
    player_id: str = ""


class Game(Struct, frozen=True, gc=False):
    round: int
    opponent: str
    against: tuple[int, ...]
    """The people who played for the opponent in that round."""
    outcome: Outcome | None


class Result(Struct, frozen=True, kw_only=True):
    """How one person did. Each player of a pair or a team has the entry's result."""

    who: Identity
    entrant: str
    partners: tuple[str, ...]
    place: int
    sharing: int
    """How many entries have that place."""
    field: int
    """How many entries were ranked together."""
    score: Fraction
    percentage: Fraction | None
    """The matchpoint percentage, or else the share of games won, with a draw as half. None without either."""
    categories: tuple[str, ...]
    games: tuple[Game, ...]


class Evening(Struct, frozen=True, kw_only=True):
    """A section as one audience may see it. It has no results while it is `unfinished`."""

    tournament: str
    section: str
    name: str
    day: str
    created_at: int
    stage: Stage
    position: int
    receipt: str
    """Of the final standings, or of the latest event while they are provisional."""
    score_title: str
    score_decimals: int
    leads_to: tuple[str, ...]
    """The sections that it is a qualifying stage for."""
    continued_in: str | None = None
    """The next session, if everyone goes on to one whose overall ranking takes this one in."""
    results: tuple[Result, ...]
    other_results: dict[str, tuple[Result, ...]] = {}
    """Of bridge pairs, where they differ from `results`: `scratch`, `handicap`, and the `session` on its own boards."""

    def results_by(self, table: str) -> tuple[Result, ...]:
        return self.other_results.get(table, self.results)

    @property
    def order(self) -> tuple[str, int, str]:
        return self.day, self.created_at, self.tournament


Identities = dict[tuple[int, int], Identity]
"""By an entry's `entered_at` and the player's index in its squad."""


def identities(people: dict[int, Person]) -> Identities:
    """Member numbers tell people apart even where they are private, so give the unfiltered tournament's people."""
    return {
        (part.entrant.entered_at, part.index): Identity(each.number, each.name, each.member_id, each.player_id)
        for each in people.values()
        for part in each.parts
        if not part.player.erased
    }


def evening_of(
    state: Section, known: Identities, tournament: str, day: str, log: Sequence[Recorded], receipt: Callable[[int], str]
) -> Evening:
    """`state` has been through the visibility filter.

    A section counts once all its results are in, and goes on counting while it is reopened for a correction.
    """
    stage: Stage = "unfinished"
    position, results = state.position, tuple[Result, ...]()
    if _is_over(state, log):
        ranking = Ranking(state)
        table, results = table_of(ranking), tuple(_results(ranking, known))
        stage = "final" if table.status == "final" else "provisional"
        position = table.publication or position
    return Evening(
        tournament=tournament,
        section=state.id,
        name=_name(state),
        day=day,
        created_at=log[0].stamp.time,
        stage=stage,
        position=position,
        receipt=receipt(position),
        score_title=state.rules.sport.score_title,
        score_decimals=state.rules.sport.score_decimals,
        continued_in=next((link.to for link in state.leads_to if link.source.next_session), None),
        leads_to=tuple(link.to for link in state.leads_to),
        results=results,
        other_results=_other_results(state, known) if results else {},
    )


def _name(state: Section) -> str:
    """An overall ranking is named after the sessions in it, so that nobody takes it for the last one's own result."""
    titles, earlier = [state.title], state.earlier
    while earlier:
        titles, earlier = [earlier.title, *titles], earlier.earlier
    if len(titles) == 1 or not all(titles):
        return state.full_name
    return f"{state.name}: {' + '.join(titles if len(titles) == 2 else [titles[0], '…', titles[-1]])}"


def _other_results(state: Section, known: Identities) -> dict[str, tuple[Result, ...]]:
    if not (state.earlier or overall.handicaps_in(state)):
        return {}
    tables = {
        "scratch": overall.ranked(state, handicap=False),
        "handicap": overall.ranked(state, handicap=True),
        "session": overall.alone(state),
    }
    return {name: tuple(_results(Ranking(each), known)) for name, each in tables.items() if each is not state}


def _is_over(state: Section, log: Sequence[Recorded]) -> bool:
    if any(each.final for each in state.publications):
        return True
    if not state.rounds or state.open_matches():
        return False
    # An import is recorded at one instant. Most files do not say how long the event is, and hold all of it.
    imported = log[state.rounds[-1].position - 1].stamp.time == log[0].stamp.time
    if imported and state.rules.pairing.total_rounds(state) is None:
        return True
    return next_step(state).step in ("finish", "disputes")


def _results(ranking: Ranking, known: Identities) -> Iterator[Result]:
    """Places are counted among those who came, so that an entry who stayed at home neither earns nor shares points."""
    state, cards = ranking.field.state, ranking.field.cards
    came = [
        (place.rank, cards[place.entrant])
        for place in ranking.places
        if place.rank and any(entry.kind not in _NOT_THERE for entry in cards[place.entrant].entries)
    ]
    ranks: defaultdict[str, list[int]] = defaultdict(list)
    for rank, card in came:
        ranks[card.division].append(rank)
    players = {number: players_in(state, entrant, known) for number, entrant in state.entrants.items()}

    def playing(number: int, in_round: int) -> list[Identity]:
        squad = state.entrants[number].squad
        return [who for index in squad.playing_in(in_round) for who in players[number].get(index, ())]

    for rank, card in came:
        entrant, field = state.entrants[card.entrant], ranks[card.division]
        rounds = {entry.round for entry in card.entries if entry.kind not in _NOT_THERE}
        games = [
            Game(
                entry.round,
                state.name_of(entry.opponent, entry.round),
                tuple(who.number for who in playing(entry.opponent, entry.round)),
                entry.outcome,
            )
            for entry in card.entries
            if entry.kind is Kind.PLAYED and entry.opponent is not None
        ]
        own: defaultdict[Identity, set[int]] = defaultdict(set)
        for number in sorted(rounds):
            for who in playing(card.entrant, number):
                own[who].add(number)
        # A stand-in for a round or two does not take the entry's result into the season.
        credited = [who for who, played in own.items() if 2 * len(played) >= len(rounds)]
        for who in credited:
            yield Result(
                who=who,
                entrant=entrant.person.id,
                partners=tuple(other.name for other in credited if other is not who),
                place=bisect_left(field, rank) + 1,
                sharing=bisect_right(field, rank) - bisect_left(field, rank),
                field=len(field),
                score=Fraction(card.score, POINT),
                percentage=_percentage(state, card),
                categories=entrant.shown_categories(),
                games=tuple(game for game in games if game.round in own[who]),
            )


def players_in(state: Section, entrant: Entrant, known: Identities) -> dict[int, list[Identity]]:
    """An entry's people by their index in its squad. A pair that was typed as one name, `Ana & Bo`, is two people."""
    found = ((index, known.get((entrant.entered_at, index))) for index in range(len(entrant.squad.players)))
    players = {index: [who] for index, who in found if who}
    if len(entrant.squad.players) == 1 and players and not entrant.person.members and _played_by_pairs(state):
        who = players[0][0]
        if len(names := _BETWEEN_PARTNERS.split(who.name)) == 2 and all(names) and not who.player_id:
            return {0: [Identity(who.number + nth, name) for nth, name in enumerate(names)]}
    return players


def _played_by_pairs(state: Section) -> bool:
    """Whether an entrant can be a pair. A team's name, such as `Rook & Pawn`, names no people."""
    sport = state.rules.sport
    return sport.name == "bridge_pairs" or (sport.family == "racket" and sport.parts is None)


def _percentage(state: Section, card: Card) -> Fraction | None:
    if state.rules.sport.score_title == "%":
        return Fraction(card.score, POINT)
    outcomes = [entry.outcome for entry in card.entries if entry.kind is Kind.PLAYED and entry.outcome]
    return Fraction(100 * outcomes.count("win") + 50 * outcomes.count("draw"), len(outcomes)) if outcomes else None
