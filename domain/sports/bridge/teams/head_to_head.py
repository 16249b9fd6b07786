"""Head-to-head matches."""

from itertools import zip_longest
from typing import ClassVar

from roundbook.domain.model.cards import Card
from roundbook.domain.model.draw import Draw, Fixture
from roundbook.domain.model.pairing import Job, Pairing
from roundbook.domain.model.phrases import phrase

_NEIGHBOURS = phrase("h2h.neighbours", "Neighbours in the entry list.")
_MISSING = phrase("h2h.missing", "The next team in the list is missing.")


class HeadToHead(Pairing, frozen=True):
    """Seeds 1 and 2 meet, as do 3 and 4, and so on. Those who met first go on meeting; a late team is next."""

    name: ClassVar[str] = "head_to_head"
    title: ClassVar[str] = "Head-to-head"
    needs_results: ClassVar[bool] = False

    def pair(self, job: Job) -> Draw:
        playing = set(job.players)
        seats = {number: seat for number, card in job.cards.items() if (seat := _first_seat(card))}
        newcomers = sorted(playing - seats.keys(), key=lambda number: job.entrants[number].seed)
        order = [*sorted(seats, key=seats.__getitem__), *newcomers]
        fixtures = []
        for meeting in zip_longest(order[::2], order[1::2]):
            if sides := tuple(side for side in meeting if side in playing):
                reason = _NEIGHBOURS if len(sides) == 2 else _MISSING
                fixtures.append(Fixture(sides, rest=len(sides) == 1, reason=reason))
        return Draw(tuple(fixtures))


def _first_seat(card: Card) -> tuple[int, ...]:
    """The round, the match's number in it and the side, of the first match that a team was given."""
    seats = ((*map(int, entry.match.split(".")), entry.side or 0) for entry in card.entries if entry.match)
    return next(seats, ())
