"""Cards: each entrant's round-by-round record, in terms common to all sports. Pairings and criteria see only these."""

from __future__ import annotations

from collections.abc import Callable
from enum import StrEnum
from typing import TYPE_CHECKING, Any, Literal, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from roundbook.domain.model.numbers import Exact
from roundbook.domain.model.phrases import Phrase, Words, phrase
from roundbook.domain.model.rulings import Adjustment

if TYPE_CHECKING:
    from roundbook.domain.model.section import Section

T = TypeVar("T")

Outcome = Literal["win", "draw", "loss"]


class Kind(StrEnum):
    """How an entrant spent a round."""

    PLAYED = "played"
    OPEN = "open"
    """Paired, with no result yet."""
    POSTPONED = "postponed"
    ADJOURNED = "adjourned"
    FORFEIT_WIN = "forfeit_win"
    FORFEIT_LOSS = "forfeit_loss"
    BYE = "bye"
    """A free round that the pairing gave."""
    REST = "rest"
    """A free round that the schedule gives everyone in turn."""
    FULL_BYE = "full_bye"
    HALF_BYE = "half_bye"
    ZERO_BYE = "zero_bye"
    ABSENT = "absent"
    """Not yet entered, withdrawn or left out."""


FORFEITED = frozenset({Kind.FORFEIT_WIN, Kind.FORFEIT_LOSS})
UNSETTLED = frozenset({Kind.POSTPONED, Kind.ADJOURNED})
FREE = frozenset({Kind.BYE, Kind.REST})

CANCELLED = phrase("card.cancelled", "cancelled, as one side took too little part")
"""The note on a line that no longer counts."""


class NoPlace(StrEnum):
    """Why an entrant is listed after the others, without a place."""

    LEFT_EARLY = "left_early"
    LEFT = "left"
    LATE = "late"
    MISSED_SESSION = "missed_session"
    NOT_PLAYED = "not_played"
    STAND_BY = "stand_by"
    PRACTICE = "practice"

    @property
    def label(self) -> Phrase:
        """A few words to go beside a name in a table."""
        return _NO_PLACE[self][0]

    @property
    def reason(self) -> Phrase:
        """The end of a sentence that starts "They have no place, because"."""
        return _NO_PLACE[self][1]


_NO_PLACE = {
    NoPlace.LEFT_EARLY: (
        phrase("no_place.left_early", "left early"),
        phrase("no_place.left_early.why", "they left too early for results against them to count"),
    ),
    NoPlace.LEFT: (
        phrase("no_place.left", "did not finish"),
        phrase("no_place.left.why", "they left before the end, though results against them stand"),
    ),
    NoPlace.LATE: (
        phrase("no_place.late", "missed over half"),
        phrase("no_place.late.why", "they missed more than half of the play, though results against them stand"),
    ),
    NoPlace.MISSED_SESSION: (
        phrase("no_place.missed_session", "missed a session"),
        phrase("no_place.missed_session.why", "they have no score from the session before"),
    ),
    NoPlace.NOT_PLAYED: (
        phrase("no_place.not_played", "has not played"),
        phrase("no_place.not_played.why", "they have not played"),
    ),
    NoPlace.STAND_BY: (
        phrase("no_place.stand_by", "stand-by"),
        phrase("no_place.stand_by.why", "they play as a stand-by, whose results count only for the opponents"),
    ),
    NoPlace.PRACTICE: (
        phrase("no_place.practice", "practice"),
        phrase("no_place.practice.why", "nobody is ranked in practice"),
    ),
}


class Share(Struct, frozen=True, gc=False):
    """What one side gets from a match or a free round. `figures` follow `Sport.figures`, and are empty for none."""

    points: Exact
    outcome: Outcome | None = None
    figures: tuple[Exact, ...] = ()


class Entry(Struct, frozen=True, gc=False):
    """One line of a card. Every round has at least one, and a triple gives two."""

    round: int
    kind: Kind
    points: Exact
    outcome: Outcome | None = None
    """A forfeit has one too; a bye or an unsettled game has none."""
    figures: tuple[Exact, ...] = ()
    opponent: int | None = None
    side: int | None = None
    """0 for White or the home side, 1 for the other."""
    match: str | None = None
    position: int | None = None
    """The event behind it."""
    lost_playoff: bool = False
    """The match ended level, and the opponent was named its winner."""
    note: Words = ""
    """Why it is worth what it is, where a rule has awarded or cancelled points."""


class Card(Struct, frozen=True, gc=False):
    """States share the cards that an event left alone, so not even its list is ever changed."""

    entrant: int
    seed: int
    entries: list[Entry]
    score: Exact = 0
    """What the event ranks by: usually the entries' points plus the adjustments."""
    adjustments: tuple[Adjustment, ...] = ()
    division: str = ""
    """Divisions are ranked apart, as North-South and East-West are in a two-winner event."""
    no_place: NoPlace | None = None
    """Set for an entrant who is listed last, without a place."""

    @property
    def ranked(self) -> bool:
        return self.no_place is None

    @property
    def struck_out(self) -> bool:
        """Whether results against them are cancelled too."""
        return self.no_place is NoPlace.LEFT_EARLY

    opening_seed: int | None = None

    def opponents(self) -> set[int]:
        """Everyone they have been paired with, whether or not the game took place."""
        return {entry.opponent for entry in self.entries if entry.opponent is not None}

    def firsts(self) -> int:
        """Games with White, or at home. A forfeit has no colour."""
        return sum(entry.side == 0 and entry.kind not in FORFEITED for entry in self.entries)

    def free_rounds(self) -> int:
        return sum(entry.kind in FREE for entry in self.entries)

    def losses(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.outcome == "loss" or entry.lost_playoff]

    def out_in(self, losses: int | None) -> int | None:
        """The round in which they reached that many losses, if they have."""
        if losses is None:
            return None
        lost = self.losses()
        return lost[losses - 1].round if len(lost) >= losses else None


ByEntrant = Callable[[int], T]
"""Something for each start number that is worked out when first asked for, since most results concern few entrants."""


class Field:
    """Everyone's card after some number of rounds, by start number."""

    def __init__(self, state: Section, rounds: int, cards: dict[int, Card]) -> None:
        self.state, self.rules, self.rounds, self.cards = state, state.rules, rounds, cards
        self._shared: dict[object, object] = {}

    def amend(self, number: int, **changes: Any) -> None:
        """Give an entrant a card that differs in some fields. It is for the rules that finish a field's scoring."""
        self.cards[number] = replace(self.cards[number], **changes)

    def put(self, number: int, at: int, entry: Entry) -> None:
        """Put a line in the place of another, and mend the score."""
        card = self.cards[number]
        entries = [*card.entries[:at], entry, *card.entries[at + 1 :]]
        self.amend(number, entries=entries, score=card.score + entry.points - card.entries[at].points)

    def shared(self, compute: Callable[[Field], T]) -> T:
        """`compute(self)`, worked out once however many criteria need it."""
        if compute not in self._shared:
            self._shared[compute] = compute(self)
        return cast(T, self._shared[compute])
