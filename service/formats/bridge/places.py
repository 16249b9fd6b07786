"""Every place for a result in a tournament, and what the results there are worth."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from roundbook.domain.model.cards import Card
from roundbook.domain.model.draw import Seat, Sitting
from roundbook.domain.model.matches import Match
from roundbook.domain.model.numbers import Exact
from roundbook.domain.model.people import Member
from roundbook.domain.model.section import Section
from roundbook.domain.sports.bridge.absences.decisions import decisions_of
from roundbook.domain.sports.bridge.pairs.sport import Pairs
from roundbook.domain.sports.bridge.play import (
    Deal,
    Line,
    Slot,
    as_sat,
    by_totals,
    matches_by_session,
    play_of,
    players_of,
)
from roundbook.domain.sports.bridge.scoring.exact import ratio
from roundbook.domain.sports.bridge.scoring.field import Marks, Method, results_on, score_board
from roundbook.domain.sports.bridge.scoring.outcomes import Outcome
from roundbook.domain.sports.bridge.teams.base import TeamsBase

Key = tuple[str, Slot]
"""A match's id, a table and a board."""

# Pairs within teams are compared as the scoring programs do it: each board rounded before adding up.
_CROSS_IMPS = Method(scoring="cross_imps", board_rounding="0.01")


class Place(NamedTuple):
    """One board at one table of a match, which takes one result."""

    session: int
    match: Match
    sitting: Sitting
    board: int

    @property
    def slot(self) -> Slot:
        return self.sitting.table, self.board

    @property
    def key(self) -> Key:
        return self.match.id, self.slot

    @property
    def seats(self) -> tuple[Seat, ...]:
        """North-South and East-West as they really sat, which may be the wrong way round."""
        return as_sat(self.match, self.sitting, self.board).seats

    @property
    def line(self) -> Line | None:
        """The result, unless it is missing or hidden, or the match was settled as a whole."""
        return None if by_totals(self.match) else play_of(self.match).lines.get(self.slot)

    def players(self, state: Section, side: int) -> tuple[Member, ...]:
        seat = self.seats[side]
        return players_of(state, seat.entrant, seat.unit, self.match.round, self.sitting.segment)


def places(state: Section) -> Iterator[Place]:
    for session, match in matches_by_session(state):
        yield from (Place(session, match, sitting, board) for sitting in match.sittings for board in sitting.boards)


def cancelled(state: Section) -> list[tuple[Place, Line]]:
    """The results that no longer count, because one side left early."""
    matches = decisions_of(state).cancelled
    return [(place, line) for place in places(state) if place.match.id in matches and (line := place.line)]


def counting(state: Section) -> list[tuple[Place, Line]]:
    """The results that count, which are the ones that a file's travellers hold."""
    matches = decisions_of(state).cancelled
    return [(place, line) for place in places(state) if place.match.id not in matches and (line := place.line)]


def marks(state: Section) -> dict[Key, Marks]:
    """Each line against the field: by the event's own method at pairs, and as cross-IMPs at teams."""
    if isinstance(sport := state.rules.sport, Pairs):
        # The sheet has a match's first side first, and a traveller whoever sat North-South.
        return {
            (match, slot): (both[1], both[0]) if slot in play_of(state.matches[match]).turned else both
            for match, lines in sport.sheet(state).items()
            for slot, both in lines.items()
        }
    travellers: dict[Deal, dict[Key, tuple[Outcome, int]]] = defaultdict(dict)
    for place, line in counting(state):
        travellers[place.session, place.board][place.key] = line.outcome, play_of(place.match).group(place.slot)
    found: dict[Key, Marks] = {}
    for (_, board), lines in travellers.items():
        expected = max(1, results_on(outcome for outcome, _ in lines.values()))
        scored = score_board(board, list(lines.values()), expected, _CROSS_IMPS)
        found.update((key, both) for key, both in zip(lines, scored, strict=True) if both)
    return found


def swings(state: Section) -> dict[Key, tuple[Exact, Exact]]:
    """What each line's board is worth to North-South's team and to East-West's, if both rooms may be shown."""
    found: dict[Key, tuple[Exact, Exact]] = {}
    if isinstance(sport := state.rules.sport, TeamsBase):
        for _, match in matches_by_session(state):
            sealed = play_of(match).sealed
            for board in sport.compared(match):
                if sealed.keys().isdisjoint(board.ours + board.theirs):
                    found.update(((match.id, slot), worth) for slot, worth in board.by_slot().items())
    return found


def wins_and_draws(card: Card, *, share_rounds: bool) -> tuple[Exact, Exact]:
    """With `share_rounds`, an entrant's matches in one round count as one together."""
    in_round = Counter(each.round for each in card.entries)
    worths = [(each.outcome, ratio(1, in_round[each.round] if share_rounds else 1)) for each in card.entries]
    won, drawn = (sum(worth for outcome, worth in worths if outcome == kind) for kind in ("win", "draw"))
    return won, drawn
