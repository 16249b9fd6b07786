"""Where a file's result belongs in a tournament that is already seated."""

from collections import defaultdict
from collections.abc import Callable

from roundbook.domain.model.section import Section
from roundbook.service.formats.bridge.places import Place, places
from roundbook.service.formats.bridge.report import Result


class Finder:
    def __init__(self, state: Section) -> None:
        self._by_sides: dict[tuple[int, ...], list[Place]] = defaultdict(list)
        self._by_table: dict[tuple[int, int | None], list[Place]] = defaultdict(list)
        for place in places(state):
            self._by_sides[place.board, *(seat.entrant for seat in place.seats)].append(place)
            self._by_table[place.board, place.sitting.table].append(place)

    def candidates(self, result: Result, ns: int | None, ew: int | None, in_session: bool) -> list[Place]:
        """The places that fit best: by who played, or by the table where a side is not known."""
        if ns and ew:
            found = self._by_sides.get((result.board, ns, ew), [])
        else:
            found = [
                place
                for place in self._by_table.get((result.board, result.table), [])
                if all(side in (None, seat.entrant) for side, seat in zip((ns, ew), place.seats, strict=True))
            ]
        preferences: list[Callable[[Place], bool]] = [
            lambda place: not in_session or place.session == result.session,
            lambda place: place.match.round == result.round,
            lambda place: place.sitting.table == result.table,
            lambda place: result.ns.pair.split("-")[1:2] == [str(place.seats[0].unit)],
        ]
        for fits in preferences:
            if len(found) > 1:
                found = list(filter(fits, found)) or found
        return found
