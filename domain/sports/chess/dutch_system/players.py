"""What the Dutch rules know of a player: score, colours, floats and opponents."""

from collections.abc import Collection, Iterable, Mapping
from enum import IntEnum
from itertools import accumulate

from msgspec import Struct

from roundbook.domain.model.cards import FORFEITED, Card, Entry, Kind
from roundbook.domain.model.numbers import Exact
from roundbook.domain.sports.chess.sport import Chess

BYE = 0
"""The pairing number of the dummy who makes an odd field even. Meeting it is the pairing's bye."""
DOWN, UP = -1, 1
_WITHOUT_RESULT = frozenset({Kind.OPEN, Kind.POSTPONED, Kind.ADJOURNED})


class Claim(IntEnum):
    """How strongly a player prefers a colour (article 1.7)."""

    NONE = 0
    MILD = 1
    STRONG = 2
    ABSOLUTE = 3


class Player(Struct, eq=False):
    number: int
    """The pairing number."""
    score: Exact = -1
    """With virtual points. Only the dummy has less than nothing."""
    barred: set[int] = set()
    """The numbers of those whom the player may not meet."""
    colours: str = ""
    wants: str = ""
    claim: Claim = Claim.NONE
    floats: tuple[int, int] = (0, 0)
    """`DOWN`, `UP` or 0, for the previous round and the one before it."""
    unplayed: int = 0
    top_scorer: bool = False
    takes_part: bool = True
    """Whether they are to be paired in this round."""
    has_been_paired: bool = False

    @property
    def lead(self) -> int:
        """The colour difference."""
        return _lead(self.colours)


def may_meet(one: Player, other: Player) -> bool:
    """The absolute criteria, C1 to C3."""
    if other.number in one.barred:
        return False
    clash = one.claim is other.claim is Claim.ABSOLUTE and one.wants == other.wants
    return not clash or one.top_scorer or other.top_scorer


def colours_of(card: Card) -> str:
    """Such as `WBW`. A forfeit has no colour."""
    return "".join("WB"[entry.side or 0] for entry in card.entries if _at_the_board(entry))


def preference(colours: str) -> tuple[str, Claim]:
    """The colour that a player with this record prefers, and how strongly."""
    if not colours:
        return "", Claim.NONE
    lead, twice = _lead(colours), colours[-2:] in ("WW", "BB")
    too_often = colours[-1] if not lead or (twice and abs(lead) < 2) else "W" if lead > 0 else "B"
    claim = Claim.ABSOLUTE if twice or abs(lead) > 1 else Claim.STRONG if lead else Claim.MILD
    return "B" if too_often == "W" else "W", claim


class Records(Struct, frozen=True):
    """The cards before a round, to be read as the Dutch rules read them."""

    sport: Chess
    round: int
    last_round: bool
    cards: Mapping[int, Card]
    numbers: Mapping[int, int]
    """Pairing numbers by start number, in order."""
    virtual_points: Mapping[tuple[int, int], Exact]
    """By pairing number and round."""

    def players(self, playing: Collection[int], apart: Iterable[tuple[int, int]]) -> list[Player]:
        """Everyone, in order of pairing number. The arguments have start numbers."""
        scores = {entrant: self._scores(self.cards[entrant]) for entrant in self.numbers}
        players = {entrant: self._player(self.cards[entrant], scores, entrant in playing) for entrant in self.numbers}
        for one, other in apart:
            if one in players and other in players:
                players[one].barred.add(players[other].number)
                players[other].barred.add(players[one].number)
        return list(players.values())

    def _points(self, entry: Entry) -> Exact:
        """A game without a result is a draw for pairing, whatever it stands at in the table."""
        return self.sport.points_for("draw") if entry.kind in _WITHOUT_RESULT else entry.points

    def _scores(self, card: Card) -> dict[int, Exact]:
        """The score with which the player went into each round, with virtual points and without penalties."""
        gained: list[Exact] = [0] * self.round
        for entry in card.entries:
            gained[entry.round] += self._points(entry)
        number = self.numbers[card.entrant]
        return {n: score + self.virtual_points.get((number, n), 0) for n, score in enumerate(accumulate(gained), 1)}

    def _player(self, card: Card, scores: Mapping[int, Mapping[int, Exact]], takes_part: bool) -> Player:
        number, win, own = self.numbers[card.entrant], self.sport.points_for("win"), scores[card.entrant]
        barred, floats = set[int](), dict[int, int]()
        for entry in card.entries:
            if entry.opponent is not None and _at_the_board(entry):
                barred.add(self.numbers[entry.opponent])
                mine, theirs = own[entry.round], scores[entry.opponent][entry.round]
                floats[entry.round] = DOWN if mine > theirs else UP if mine < theirs else 0
                continue
            if entry.kind is Kind.BYE or entry.points == win:
                barred.add(BYE)
            if entry.kind is Kind.BYE or entry.points > self.sport.points_for("loss"):
                floats[entry.round] = DOWN
        colours = colours_of(card)
        adjusted = own[self.round] + sum(each.points for each in card.adjustments)
        return Player(
            number,
            max(adjusted, self.virtual_points.get((number, self.round), 0)),
            barred,
            colours,
            *preference(colours),
            floats=(floats.get(self.round - 1, 0), floats.get(self.round - 2, 0)),
            unplayed=self.round - 1 - len(colours),
            top_scorer=self.last_round and 2 * own[self.round] > win * (self.round - 1),
            takes_part=takes_part,
            has_been_paired=any(entry.opponent is not None or entry.kind is Kind.BYE for entry in card.entries),
        )


def _at_the_board(entry: Entry) -> bool:
    return entry.opponent is not None and entry.kind not in FORFEITED


def _lead(colours: str) -> int:
    return colours.count("W") - colours.count("B")
