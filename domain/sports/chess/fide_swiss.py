"""What FIDE's Swiss systems for players and for teams share: settings, acceleration, and the form of their reasons."""

import random
from collections.abc import Mapping
from itertools import groupby
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from roundbook.domain.model.cards import Card
from roundbook.domain.model.draw import Draw, Fixture
from roundbook.domain.model.numbers import hundredths, shown
from roundbook.domain.model.pairing import Job, Pairing
from roundbook.domain.model.people import Entrant
from roundbook.domain.model.phrases import Phrase, phrase
from roundbook.domain.model.refusal import Refused
from roundbook.domain.model.rules import Rules
from roundbook.domain.model.section import Section
from roundbook.domain.pairing.monrad import Monrad
from roundbook.domain.sports.chess import columns
from roundbook.domain.sports.chess.sport import Chess, GamePoints

_VIRTUAL = phrase("d.virtual", "Virtual points count in this round's score groups.")
_LENGTH = phrase(
    "d.length", "No number of rounds was set, so there will be {0}, for {1} players. Set `rounds` to change it."
)
_AS_MONRAD = phrase(
    "d.as_monrad", "The Dutch rules allow no pairing, so this round follows the order of the table, as in Monrad."
)
_BYE = phrase("d.bye", "The pairing's bye, on {0}: the lowest that leaves the best pairing of the rest.")
_LEVEL = phrase("d.level", "Both have {0}.")
_BOARD = phrase("d.board", "{0} {1}; {2}.")


Round = Annotated[int, Meta(ge=1, le=999)]
Seed = Annotated[int, Meta(ge=1, le=9999)]
MOST_PLAYERS = 9999


class VirtualPoints(Struct, frozen=True, forbid_unknown_fields=True):
    """Points that some seeds have in some rounds, for pairing only."""

    points: GamePoints
    first_round: Round
    last_round: Round
    first_seed: Seed
    last_seed: Seed


class FideSwiss(Pairing, frozen=True):
    """A subclass finds the boards, and words the floats and colour preferences by its own rules."""

    reseeds: ClassVar[bool] = True
    barred: ClassVar[str]
    """What its rules forbid, to be named when they allow no pairing."""

    choose_rounds: Annotated[
        bool,
        Meta(
            title="Choose the number of rounds from the field, if none is set",
            description="The last round has colour rules of its own, so the pairing must know which it is.",
            extra={"unrecorded": False},
        ),
    ] = True
    first_colour: Annotated[Literal["white", "black", "lot"], Meta(title="The top seed's colour in round 1")] = "white"
    acceleration: Annotated[
        Literal["none", "baku"],
        Meta(title="Acceleration", description="Baku gives the upper half virtual points for half of the rounds."),
    ] = "none"
    virtual_points: Annotated[
        tuple[VirtualPoints, ...],
        Meta(title="Virtual points", description="An acceleration of your own, by seed.", max_length=2000),
    ] = ()

    def check_sport(self, rules: Rules) -> None:
        """Refuse a sport that this system is not for."""
        raise NotImplementedError

    def check(self, rules: Rules) -> None:
        self.check_sport(rules)
        if self.acceleration == "baku" and (not rules.general.rounds or self.virtual_points):
            detail = "Baku acceleration needs the number of `rounds`, and cannot be mixed with `virtual_points`."
            raise Refused("rules_do_not_fit", detail, "rules.acceleration")
        for each in self.virtual_points:
            hundredths(each.points, "rules.virtual_points")

    def slow(self, job: Job) -> bool:
        return True

    def total_rounds(self, state: Section) -> int | None:
        chosen = state.draft.draw.last_round if state.draft else None
        return state.rules.general.rounds or ((state.chosen_last_round() or chosen) if self.choose_rounds else None)

    def pair(self, job: Job) -> Draw:
        if job.rules.general.rounds or job.rules.general.losses or job.last_round or not self.choose_rounds:
            return self._paired(job)
        field = sum(not each.withdrawn for each in job.entrants.values())
        last = usual_rounds(field) if usual_rounds(field) >= job.round else job.round + 1
        draw = self._paired(replace(job, last_round=last))
        note = _LENGTH(last, field)
        return replace(draw, notes=(*draw.notes, note), last_round=last)

    def _paired(self, job: Job) -> Draw:
        if len(job.cards) > MOST_PLAYERS:
            raise Refused(
                "too_many_entrants", f"{self.title} pairing takes {MOST_PLAYERS} players. Split the tournament."
            )
        numbers = columns.pairing_numbers(job.cards)
        by_lot = self.first_colour == "lot" and job.round == 1
        chosen = random.Random(job.seed).choice("WB") if by_lot else "B" if self.first_colour == "black" else "W"
        boards = self.boards(job, numbers, columns.first_colour(job.cards) or chosen)
        if boards is None:
            return _without_legal_pairing(job, self.barred)
        entrant = {place: number for number, place in numbers.items()}
        sides = [tuple(entrant[place] for place in board if place) for board in boards]
        if sorted(number for board in sides for number in board) != sorted(job.players):
            raise Refused("pairing_failed", "The engine did not pair every entrant once. Pair this round by hand.")
        fixtures = [
            Fixture(board, reason=self._reason([job.cards[number] for number in board], job)) for board in sides
        ]
        notes = (_VIRTUAL,) if self._accelerated(job) else ()
        return Draw(
            tuple(sorted(fixtures, key=lambda each: len(each.sides) == 1)), notes, seed=job.seed if by_lot else None
        )

    def boards(self, job: Job, numbers: Mapping[int, int], first_colour: str) -> list[tuple[int, int]] | None:
        """White and Black by board, with 0 opposite the bye; None if the rules allow no pairing."""
        raise NotImplementedError

    def _reason(self, cards: list[Card], job: Job) -> Phrase:
        if len(cards) == 1:
            return _BYE(shown(cards[0].score))
        white, black = cards
        high, low = sorted(cards, key=lambda card: -card.score)
        group = _LEVEL(shown(white.score)) if white.score == black.score else self.floating(high, low)
        return _BOARD(group, self.preference(white, job), self.preference(black, job))

    def floating(self, high: Card, low: Card) -> Phrase:
        """Who leaves their score group for this board."""
        raise NotImplementedError

    def preference(self, card: Card, job: Job) -> Phrase:
        """The colour that an entrant wants, and why."""
        raise NotImplementedError

    def acceleration_records(
        self, rules: Rules, entrants: Mapping[int, Entrant], numbers: Mapping[int, int]
    ) -> list[str]:
        return [
            columns.acceleration(
                hundredths(each.points),
                (each.first_round, each.last_round),
                (each.first_seed, min(each.last_seed, len(numbers))),
            )
            for each in self.spans(rules, entrants, numbers)
            if each.first_seed <= len(numbers)
        ]

    def spans(self, rules: Rules, entrants: Mapping[int, Entrant], numbers: Mapping[int, int]) -> list[VirtualPoints]:
        """Baku: the upper half, rounded up to an even number, has a win, then half a win, for half of the rounds."""
        if self.acceleration != "baku" or not isinstance(rules.sport, Chess):
            return [part for each in self.virtual_points for part in _renumbered(each, entrants, numbers)]
        starters = [place for number, place in numbers.items() if entrants[number].first_round == 1]
        last = starters[: 2 * -(-len(starters) // 4)][-1] if starters else 1
        accelerated = -(-(rules.general.rounds or 1) // 2)
        full, win = -(-accelerated // 2), rules.sport.win_points
        halved = [VirtualPoints(round(win / 2, 2), full + 1, accelerated, 1, last)] if accelerated > full else []
        return [VirtualPoints(win, 1, full, 1, last), *halved]

    def _accelerated(self, job: Job) -> bool:
        spans = self.spans(job.rules, job.entrants, columns.pairing_numbers(job.cards))
        return any(each.first_round <= job.round <= each.last_round for each in spans)


def usual_rounds(players: int) -> int:
    """Two more than a knockout would take, up to 11, but no more than a small field can be sure to pair."""
    if players <= 6:
        return 3 if players > 2 else 1
    return min((players - 1).bit_length() + 2, (players + 1) // 2 + 1, 11)


def _renumbered(
    span: VirtualPoints, entrants: Mapping[int, Entrant], numbers: Mapping[int, int]
) -> list[VirtualPoints]:
    """Virtual points stay with the players who had those seeds in round 1, however they are numbered now."""
    if not any(each.opening_seed for each in entrants.values()):
        return [span]
    opening = sorted(numbers, key=lambda number: entrants[number].opening_seed or entrants[number].seed)
    holders = opening[span.first_seed - 1 : span.last_seed]
    places = enumerate(sorted(numbers[number] for number in holders))
    runs = [[place for _, place in run] for _, run in groupby(places, key=lambda each: each[1] - each[0])]
    return [replace(span, first_seed=run[0], last_seed=run[-1]) for run in runs]


def _without_legal_pairing(job: Job, barred: str) -> Draw:
    if not job.allow_rematch:
        raise Refused(
            "no_legal_pairing",
            f"FIDE's rules allow no pairing of round {job.round}: each one needs {barred}. Pair by hand, or allow a "
            "rematch.",
        )
    draw = Monrad().pair(job)
    note = _AS_MONRAD
    return Draw(draw.fixtures, (note, *draw.notes))
