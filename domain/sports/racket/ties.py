"""A tie between two teams: an ordered list of rubbers, won by a majority."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import ClassVar, Literal

from msgspec import Struct
from msgspec.structs import replace

from roundbook.domain.model.matches import FORFEITS, LineUp, Match
from roundbook.domain.model.numbers import POINT
from roundbook.domain.model.parts import Part, PartsPlan, players_running, totals
from roundbook.domain.model.people import Entrant
from roundbook.domain.model.phrases import Words, phrase
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.section import Section
from roundbook.domain.sports.racket.games import MatchFormat
from roundbook.domain.sports.racket.scores import read_score, stored_score

Order = Literal["none", "swaythling", "swaythling_of_nine", "corbillon", "thomas", "sudirman", "own_order"]

ORDERS: dict[Order, tuple[str, ...]] = {
    "swaythling": ("A-X", "B-Y", "C-Z", "A-Y", "B-X"),
    "swaythling_of_nine": ("A-X", "B-Y", "C-Z", "B-X", "A-Z", "C-Y", "B-Z", "C-X", "A-Y"),
    "corbillon": ("A-X", "B-Y", "Doubles", "A-Y", "B-X"),
    "thomas": ("S1", "D1", "S2", "D2", "S3"),
    "sudirman": ("MD", "WS", "MS", "WD", "XD"),
}

_SINGLES = re.compile(r"[A-Z]|[MW]?S[0-9]*|.*singles.*", re.IGNORECASE)
_DOUBLES = re.compile(r"[MWX]D[0-9]*|D[0-9]+|.*doubles.*", re.IGNORECASE)

_RUBBER = phrase("tie.rubber", "Rubber {0}")
_RUNNING = phrase("tie.running", "Two rubbers running: {0}.", note="Followed by the names of those who get no rest.")


def place_in(rubber: str, side: int) -> str:
    """What a team names players for: its own letter of `A-X`, or else the rubber itself."""
    first, dash, second = rubber.partition("-")
    return (second if side else first).strip() if dash else rubber


class Tie(Struct, PartsPlan, frozen=True):
    """Rubbers can be played side by side, so all of them are due until the tie is over."""

    own_courts: ClassVar[bool] = True
    rubbers: tuple[str, ...]
    form: MatchFormat
    played_out: bool
    most_rubbers: int | None = None
    """For one player."""

    def places(self, side: int) -> tuple[str, ...]:
        return tuple(place_in(rubber, side) for rubber in self.rubbers)

    def players_for(self, place: str) -> tuple[int, ...]:
        """A club's own name for a rubber may not tell singles from doubles."""
        return (2,) if _DOUBLES.fullmatch(place) else (1,) if _SINGLES.fullmatch(place) else (1, 2)

    def check_line_up(self, team: Entrant, match: Match, players: LineUp) -> None:
        side = match.sides.index(team.number)
        named = zip(self.rubbers, self.places(side), players, strict=True)
        letters = {place: own for rubber, place, own in named if "-" in rubber and len(place) == 1}
        _check_at_most(team, letters.values(), 1, "can have only one letter")
        if self.most_rubbers:
            _check_at_most(team, players, self.most_rubbers, f"can play at most {self.most_rubbers} rubbers")

    def parts_of(self, match: Match) -> list[Part]:
        parts = []
        for number, rubber in enumerate(self.rubbers, 1):
            record = match.part(number)
            part = Part(
                number=number,
                title=_RUBBER(number),
                stage=rubber,
                first=record.first or 0,
                result=record.result,
                due=record.result is None,
                players=record.players,
                position=record.position,
                table=record.table,
            )
            parts.append(replace(part, won=self._won(part)))
        return parts

    def note_on(self, state: Section, match: Match, part: Part) -> Words:
        waits = part.result is None and part.players
        names = players_running(state, match, self.parts_of(match), part) if waits else []
        return _RUNNING(" & ".join(names)) if names else ""

    def _won(self, part: Part) -> tuple[int, int] | None:
        if part.result is None:
            return None
        if part.result in FORFEITS:
            won = FORFEITS[part.result]
        else:
            winner = stored_score(part.result, self.form).winner
            won = winner == 0, winner == 1
        return POINT * won[part.order[0]], POINT * won[part.order[1]]

    def read_part(self, text: str, match: Match, part: Part) -> str:
        return str(read_score(text, self.form))

    def is_needed(self, parts: list[Part], part: Part) -> bool:
        first, second = totals(parts)
        left = [each.number for each in parts if each.result is None]
        before = left.index(part.number)
        return self.played_out or max(first - second, second - first) + POINT * before <= POINT * (len(left) - before)

    def decided(self, parts: list[Part]) -> bool:
        first, second = totals(parts)
        left = POINT * sum(part.result is None for part in parts)
        return not left or (not self.played_out and max(first - second, second - first) > left)


def _check_at_most(team: Entrant, places: Iterable[tuple[int, ...]], most: int, rule: str) -> None:
    for index, count in Counter(index for own in places for index in own).items():
        if count > most:
            raise Refused("plays_too_often", f"{team.squad.players[index].name} {rule}. Name another.", "players")
