"""The pairs within teams. A pair is who sat together in one of a team's seats, so a substitute makes a new one."""

from dataclasses import dataclass, field

from roundbook.domain.model.draw import Seat
from roundbook.domain.model.section import Section
from roundbook.domain.sports.bridge.sport import bridge_of
from roundbook.service.formats.bridge.places import Key, Place
from roundbook.service.formats.bridge.report import Players


@dataclass
class Partnership:
    number: str
    """The team and the seat, as in `3-1`. Later pairs in that seat are `3-1-2` and so on."""
    players: Players
    lines: list[tuple[Key, int]] = field(default_factory=list)
    """Each line that it played, and the direction: 0 for North-South."""


class Partnerships:
    """Everyone on a team's list is in a pair, even if they never played."""

    def __init__(self, state: Section, shown: list[Place]) -> None:
        self.of_team: dict[int, list[Partnership]] = {}
        self._in_seat: dict[Seat, dict[frozenset[object], Partnership]] = {}
        self._at: dict[tuple[Key, int], Partnership] = {}
        if (seats := bridge_of(state).pairs_each) == 1:
            return
        for team in state.roster():
            members = team.members_in(team.first_round)
            for unit in range(1, max(seats, (len(members) + 1) // 2) + 1):
                self._pair(Seat(team.number, unit), members[2 * unit - 2 : 2 * unit])
        for place in shown:
            for side, seat in enumerate(place.seats):
                pair = self._at[place.key, side] = self._pair(seat, place.players(state, side))
                pair.lines.append((place.key, side))

    def _pair(self, seat: Seat, players: Players) -> Partnership:
        known = self._in_seat.setdefault(seat, {})
        if frozenset(players) not in known:
            number = f"{seat.entrant}-{seat.unit}" + (f"-{len(known) + 1}" if known else "")
            known[frozenset(players)] = Partnership(number, players)
            self.of_team.setdefault(seat.entrant, []).append(known[frozenset(players)])
        return known[frozenset(players)]

    def number(self, place: Place, side: int) -> str:
        """The pair's number on a traveller, which in a pairs event is its start number."""
        pair = self._at.get((place.key, side))
        return pair.number if pair else str(place.seats[side].entrant)
