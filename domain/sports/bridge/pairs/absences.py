"""What the rules on absences need to know of a pairs event: who was due to meet whom, and what an award is worth."""

from collections import defaultdict

from roundbook.domain.model.cards import Field
from roundbook.domain.model.numbers import Exact
from roundbook.domain.model.section import Section
from roundbook.domain.sports.bridge.absences.attendance import Due, format_of
from roundbook.domain.sports.bridge.absences.decisions import Award
from roundbook.domain.sports.bridge.pairs.moving import Moving, boards_in
from roundbook.domain.sports.bridge.pairs.sheet import Sheet
from roundbook.domain.sports.bridge.play import matches_by_session, sessions
from roundbook.domain.sports.bridge.scoring.field import Mark, Method, artificial, vary
from roundbook.domain.sports.bridge.scoring.outcomes import AVERAGE


def due_to_meet(state: Section, boards: int) -> dict[tuple[int, int], Due]:
    """By round and entrant, for the whole of a movement. Any other pairing has no plan."""
    if not isinstance(pairing := state.rules.pairing, Moving):
        return {}
    seated = enumerate(pairing.pairs(state), 1)
    entrants = {number: pair for number, pair in seated if pair and not state.entrants[pair].removed}
    return {
        (number, entrants[own]): Due(entrants.get(other), boards_in(place.board_set, boards))
        for number, places in enumerate(pairing.planned(state), 1)
        for place in places
        for own, other in ((place.ns, place.ew), (place.ew, place.ns))
        if own in entrants
    }


class Awarding:
    """Values awards against the boards that were really played: their top, and each pair's own average."""

    def __init__(self, field: Field, sheet: Sheet, method: Method) -> None:
        self._method, self._sessions = method, sessions(field.state)
        self._real: dict[tuple[int, int], list[Mark]] = defaultdict(list)
        # An award needs a top before any board has two results.
        self._results = dict.fromkeys(self._sessions, 2)
        # In a match that stands alone, an award has no other boards to follow.
        varies = format_of(field.state) != "matches" and not method.for_victory_points
        for session, match in matches_by_session(field.state):
            for marks in sheet[match.id].values():
                self._results[session] = max(self._results[session], marks[0].expected)
                for pair, mark in zip(match.sides, marks, strict=True):
                    if varies and mark.award is None:
                        self._real[pair, session].append(mark)

    def total(self, pair: int, round_number: int, award: Award) -> tuple[Exact, int]:
        """The matchpoints or IMPs of all the award's boards, and their tops."""
        session = self._sessions[round_number - 1]
        given, level = (
            artificial(each, True, self._results[session], self._method) for each in (award.percent, AVERAGE)
        )
        given = vary(given, self._real[pair, session], self._method)
        return award.boards * given.value + (award.of - award.boards) * level.value, award.of * level.top
